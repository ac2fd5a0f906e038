//! Mistakes in how a tile's parts name each other, which show only once all of them are resolved.

use super::mistakes::bad_value;
use crate::diag::{Diagnostic, Sink, Spanned};
use crate::model::{Anchor, End, HalfSide, Level, Part, Place, Separator, Stretch, Tile};

pub(super) fn check(tile: &Tile, diagnostics: &mut Sink) {
    for segment in &tile.segments {
        // The halves of one side are two things, and `shared-side` finds one that is named twice.
        let ends = segment.ends.iter().filter(|end| !matches!(end.value, End::Half(_)));
        check_joins(tile, ends.map(|end| Spanned::new(end.value.into(), end.span)), diagnostics);
    }
    for separator in &tile.separators {
        check_joins(tile, separator.joins.iter().copied(), diagnostics);
        diagnostics.keep(check_corners(tile, separator));
    }
    for place in tile.parts().filter_map(|part| tile.place_of(part)) {
        if let Place::City(city) = place.value {
            diagnostics.keep(check_stretch(tile, Spanned::new(Anchor::Segment(city), place.span)));
        }
    }
    for (index, (upper, lower)) in tile.bridges().enumerate() {
        diagnostics.keep(check_bridge(tile, index, upper, lower));
    }
}

/// `index` counts among all of the tile's bridges.
fn check_bridge(tile: &Tile, index: usize, upper: usize, lower: Spanned<Stretch>) -> Result<(), Diagnostic> {
    if upper == lower.segment {
        return Err(bad_value(lower.span, "a segment cannot bridge itself", "name the road or river beneath it"));
    }
    let pair = [upper, lower.segment];
    for segment in pair {
        let level = tile.segments[segment].level;
        if level != Level::Ground {
            let message =
                format!("{} is a {}, which needs no bridge", tile.phrase(Part::Segment(segment)), level.name());
            return Err(bad_value(lower.span, message, "remove this bridge: a tunnel or viaduct crosses anything"));
        }
    }
    for (other, earlier) in tile.bridges().take(index) {
        if pair == [other, earlier.segment] || pair == [earlier.segment, other] {
            let help = "keep the bridge of the one that is on top";
            let twice = bad_value(lower.span, "these two segments cross only once", help);
            return Err(twice.label(earlier.span, "they already cross here"));
        }
    }
    Ok(())
}

fn check_joins(tile: &Tile, joins: impl Iterator<Item = Spanned<Anchor>> + Clone, diagnostics: &mut Sink) {
    for (index, anchor) in joins.clone().enumerate() {
        diagnostics.keep(check_stretch(tile, anchor));
        let is_same = |other: &Spanned<Anchor>| match (other.value, anchor.value) {
            (Anchor::Segment(a), Anchor::Segment(b)) if !tile.is_cut(a.segment) => a.segment == b.segment,
            (a, b) => a == b,
        };
        if let Some(earlier) = joins.clone().take(index).find(is_same) {
            let help = match anchor.value {
                Anchor::Site(site) => {
                    format!("if there are two, give each a label, as in \"{}:2\"", tile.sites[site].kind)
                }
                _ => "name each thing once".into(),
            };
            let message = format!("this `joins` names {} twice", tile.anchor_phrase(anchor.value));
            diagnostics.push(bad_value(anchor.span, message, help).label(earlier.span, "first named here"));
        }
    }
}

/// An id names a whole segment, which is not enough where that is cut.
fn check_stretch(tile: &Tile, anchor: Spanned<Anchor>) -> Result<(), Diagnostic> {
    let segment = match anchor.value {
        Anchor::Segment(Stretch { segment, side: None }) if tile.is_cut(segment) => segment,
        _ => return Ok(()),
    };
    let phrase = tile.phrase(Part::Segment(segment));
    let help = match tile.segments[segment].sides().next() {
        Some(_) => format!("name the stretch by its side, as in \"{}\"", tile.segment_name(segment)),
        None => "it reaches no side, so join a site at one of its ends instead".into(),
    };
    Err(bad_value(anchor.span, format!("{phrase} is cut into stretches, and its id does not say which one"), help))
}

/// A separator cannot run from a city to a corner that the city covers.
fn check_corners(tile: &Tile, separator: &Separator) -> Result<(), Diagnostic> {
    for anchor in &separator.joins {
        let Anchor::Corner(corner) = anchor.value else { continue };
        let covers = |other: &&Spanned<Anchor>| {
            let Anchor::Segment(stretch) = other.value else { return false };
            let city = &tile.segments[stretch.segment];
            let is_its_ground = |half: &HalfSide| city.level == Level::Ground || Some(half.side()) == stretch.side;
            tile.shape.halves_at(corner).into_iter().filter(is_its_ground).any(|half| city.halves.contains(half.0))
        };
        let Some(city) = separator.joins.iter().find(covers) else { continue };
        let message = format!("{} already covers {}", tile.anchor_phrase(city.value), tile.anchor_phrase(anchor.value));
        let help = "a city covers its sides from corner to corner: leave this corner out";
        return Err(bad_value(anchor.span, message, help).label(city.span, "covers it"));
    }
    Ok(())
}
