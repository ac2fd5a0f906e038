//! What a tile cannot say of the lines that run in its areas. Each of these has no one plain reading.

use crate::diag::{Code, Diagnostic, Span};
use crate::model::{Anchor, End, Level, Part, Set, Tile};

fn refusal(span: Span, message: String, help: &str) -> Result<(), Diagnostic> {
    Err(Diagnostic::new(Code::BadValue, span, message).help(help))
}

pub(super) fn check(tile: &Tile) -> Result<(), Diagnostic> {
    let entered = tile.entered_areas();
    tile.areas().try_for_each(|area| check_viaduct(tile, area, entered))?;
    if entered.is_empty() {
        return Ok(());
    }
    for index in 0..tile.segments.len() {
        check_ends(tile, index, entered)?;
        check_place(tile, index, entered)?;
    }
    (0..tile.separators.len()).try_for_each(|index| check_separator(tile, index, entered))
}

fn phrase(tile: &Tile, segment: usize) -> String {
    tile.phrase(Part::Segment(segment))
}

fn check_viaduct(tile: &Tile, index: usize, entered: Set) -> Result<(), Diagnostic> {
    let area = &tile.segments[index];
    if area.level == Level::Ground || !(entered.contains(index) || area.sides().any(|side| tile.is_mixed(side))) {
        return Ok(());
    }
    let message = format!("{} is a viaduct, so it needs whole sides, and nothing can run in it", phrase(tile, index));
    refusal(area.span, message, "remove `viaduct`; a road or river can pass it with `through` or `tunnel = true`")
}

fn check_ends(tile: &Tile, index: usize, entered: Set) -> Result<(), Diagnostic> {
    let line = &tile.segments[index];
    if line.terrain.is_area() {
        return Ok(());
    }
    let (own, enclosing) = (phrase(tile, index), tile.area_enclosing(index));
    for end in line.ends.iter() {
        let Some(area) = tile.area_around(end.value, entered) else { continue };
        let around = phrase(tile, area);
        if let Some(gate) = line.ends.iter().find(|end| matches!(end.value, End::Gate(at) if at.segment == area)) {
            let help = format!("let it end at a site, and add in = \"{}\" to that in `sites`", tile.segment_name(area));
            return refusal(gate.span, format!("{own} already runs in {around}, so it cannot end at its gate"), &help);
        }
        if let Some(passed) = line.through.filter(|passed| passed.segment == area || enclosing.is_some()) {
            let help = "remove `through`: it is for a line that comes to an area from the open ground";
            return refusal(passed.span, format!("{own} already runs in {around}"), help);
        }
        if line.level != Level::Ground && enclosing.is_none() && end.side().is_some() {
            let message = format!("{own} begins in {around}, so it is unclear where its {} would", line.level.name());
            return refusal(end.span, message, "keep it on the ground, and let the other thing pass it");
        }
    }
    Ok(())
}

fn check_place(tile: &Tile, index: usize, entered: Set) -> Result<(), Diagnostic> {
    let Some(place) = tile.segments[index].place else { return Ok(()) };
    match (tile.area_enclosing(index), tile.holder_of(Part::Segment(index))) {
        (Some(area), holder) if holder != Some(area) => {
            refusal(place.span, format!("{} lies in {}", phrase(tile, index), phrase(tile, area)), "remove `in`")
        }
        (None, Some(area)) if entered.contains(area) => {
            let message = format!("in {}, a segment lies where its ends do", phrase(tile, area));
            refusal(place.span, message, "remove `in` here; for a road or river, put it on the sites at its ends")
        }
        _ => Ok(()),
    }
}

fn check_separator(tile: &Tile, index: usize, entered: Set) -> Result<(), Diagnostic> {
    const HELP: &str = "remove the separator, or let it join the area itself from outside";
    let separator = &tile.separators[index];
    for anchor in &separator.joins {
        let part = match anchor.value {
            Anchor::Segment(stretch) => Part::Segment(stretch.segment),
            Anchor::Site(site) => Part::Site(site),
            Anchor::Middle(_) | Anchor::Corner(_) => continue,
        };
        if let Some(area) = tile.area_hiding(part) {
            let message =
                format!("{} lies in {}, where there is no farm to divide", tile.phrase(part), phrase(tile, area));
            return refusal(anchor.span, message, HELP);
        }
    }
    match tile.holder_of(Part::Separator(index)).filter(|&area| entered.contains(area)) {
        Some(area) => refusal(separator.span, format!("{} has no farm to divide", phrase(tile, area)), HELP),
        None => Ok(()),
    }
}
