//! The spaces that each segment and site of a double tile or block occupies.

use super::mistakes::bad_value;
use super::steiner::{Wanted, pieces};
use crate::diag::{Code, Diagnostic};
use crate::model::{Occupancy, Part, Set, Tile, TileSpace};
use crate::text::words;

/// The parts that say where they lie, with `half`, `space` or `at`.
#[derive(Default)]
pub(super) struct StatedSpaces {
    pub segments: Vec<(usize, TileSpace)>,
    pub sites: Vec<usize>,
}

/// Areas go first, since sites and gates lie in them.
pub(super) fn settle(tile: &mut Tile, stated: &StatedSpaces) -> Result<(), Diagnostic> {
    if tile.shape.space_count() == 1 {
        let mut stating = (0..tile.segments.len()).filter(|&index| tile.segments[index].occupancy.stated.is_some());
        return stating.try_for_each(|index| check_stated(tile, index, &wanted(tile, stated, index)));
    }
    let (areas, lines): (Vec<usize>, Vec<usize>) =
        (0..tile.segments.len()).partition(|&index| tile.segments[index].terrain.is_area());
    for index in areas {
        tile.segments[index].occupancy = occupancy(tile, stated, index)?;
    }
    for site in (0..tile.sites.len()).filter(|site| !stated.sites.contains(site)) {
        if let Some(space) = home_of(tile, site) {
            tile.sites[site].space = space;
        }
    }
    for index in lines {
        tile.segments[index].occupancy = occupancy(tile, stated, index)?;
    }
    Ok(())
}

/// A site that says nothing lies in the first space of its area, or of a line that ends at it and states its own.
fn home_of(tile: &Tile, site: usize) -> Option<TileSpace> {
    let ending = || (0..tile.segments.len()).filter(|&line| tile.segments[line].sites().any(|end| end == site));
    let area =
        tile.holder_of(Part::Site(site)).or_else(|| ending().find_map(|line| tile.holder_of(Part::Segment(line))));
    let stating = || ending().find(|&line| tile.segments[line].occupancy.stated.is_some());
    tile.segments[area.or_else(stating)?].spaces().next()
}

fn wanted(tile: &Tile, stated: &StatedSpaces, index: usize) -> Wanted {
    let (segment, shape) = (&tile.segments[index], tile.shape);
    let spaces_of = |other: usize| tile.segments[other].occupancy.spaces;
    let areas_met = |line: usize| {
        let line = &tile.segments[line];
        line.gates().chain(line.through.map(|area| area.segment))
    };
    let own = stated.segments.iter().filter(|&&(other, _)| other == index).map(|&(_, space)| space);
    let mut all: Set = segment.sides().map(|side| shape.space_of(side)).chain(own).map(|space| space.0).collect();
    let (mut any, mut barred) = (Vec::new(), Set::default());
    if segment.terrain.is_area() {
        let held = stated.sites.iter().filter(|&&site| tile.holder_of(Part::Site(site)) == Some(index));
        all = all.union(held.map(|&site| tile.sites[site].space.0).collect());
        // A line that states its spaces has its gate in one of them.
        let stating = (0..tile.segments.len()).filter(|&line| tile.segments[line].occupancy.stated.is_some());
        any.extend(stating.filter(|&line| areas_met(line).any(|area| area == index)).map(spaces_of));
    } else {
        all = all.union(segment.sites().map(|site| tile.sites[site].space.0).collect());
        any.extend(areas_met(index).map(spaces_of));
        if let Some(area) = tile.area_enclosing(index).or(tile.holder_of(Part::Segment(index))) {
            barred = Set::from_iter(shape.spaces().map(|space| space.0)).without(spaces_of(area).union(all));
        }
    }
    if all.is_empty() && any.is_empty() && segment.occupancy.stated.is_none() {
        all.insert(0);
    }
    Wanted { shape, all, any, barred }
}

fn occupancy(tile: &Tile, stated: &StatedSpaces, index: usize) -> Result<Occupancy, Diagnostic> {
    let (segment, wanted) = (&tile.segments[index], wanted(tile, stated, index));
    if segment.occupancy.stated.is_some() {
        return check_stated(tile, index, &wanted).map(|()| segment.occupancy);
    }
    let unbarred = Wanted { barred: Set::default(), ..wanted.clone() };
    let found = [wanted, unbarred].into_iter().find_map(|wanted| Some((wanted.fewest()?, wanted)));
    let (spaces, wanted) = found.ok_or_else(|| {
        let message = format!("{} has too many ends apart to work out its spaces", tile.phrase(Part::Segment(index)));
        Diagnostic::new(Code::TooComplex, segment.span, message).help("list them: spaces = [[1, 1], [1, 2], ...]")
    })?;
    Ok(Occupancy { spaces, alternative: wanted.rival_of(spaces), stated: None })
}

fn check_stated(tile: &Tile, index: usize, wanted: &Wanted) -> Result<(), Diagnostic> {
    let Occupancy { spaces, stated: Some(span), .. } = tile.segments[index].occupancy else { return Ok(()) };
    let phrase = tile.phrase(Part::Segment(index));
    let missing = wanted.all.without(spaces);
    if !missing.is_empty() {
        let message = format!("`spaces` leaves out {}", words::and(missing.iter().map(TileSpace)));
        let help = format!("a side or a site of {phrase} lies there: add it, or give the site another `space`");
        return Err(bad_value(span, message, help));
    }
    if let Some(apart) = wanted.any.iter().find(|others| others.shared(spaces).is_empty()) {
        let message = format!("{phrase} has a gate, but shares no space with what it meets there");
        return Err(bad_value(span, message, format!("add {}", words::or(apart.iter().map(TileSpace)))));
    }
    match pieces(tile.shape, spaces).len() {
        0 => Err(bad_value(span, "a segment occupies at least one space", "list them, or remove `spaces`")),
        1 => Ok(()),
        _ => {
            Err(bad_value(span, "these spaces do not connect", "add those between them; a corner does not connect two"))
        }
    }
}
