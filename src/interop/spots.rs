//! What the marks and the wagon links of a design are on, in the terms that engines have.

use crate::design::Design;
use crate::model::{Mark, Part, Spot};

/// `None` for a separator, which nothing stands on.
pub(super) fn spot_of(part: Part) -> Option<Spot> {
    match part {
        Part::Segment(index) => Some(Spot::Segment(index)),
        Part::Site(index) => Some(Spot::Site(index)),
        Part::Separator(_) => None,
    }
}

/// Each mark in the order written, with its spot, or `None` if it is on the tile as a whole.
pub(super) fn placed_marks(Design { tile, topology }: &Design) -> Vec<(&Mark, Option<Spot>)> {
    let mut marks = Vec::new();
    for part in tile.parts() {
        marks.extend(tile.marks_of(part).iter().map(|mark| (&mark.value, spot_of(part))));
    }
    for entry in &tile.marks {
        marks.push((&entry.mark, entry.farm.and_then(|name| topology.farm_named(name.value)).map(Spot::Farm)));
    }
    marks
}
