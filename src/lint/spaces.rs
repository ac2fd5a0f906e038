//! Warnings where a player might count other spaces for a segment than the scorer does.

use super::amendment::Amendment;
use crate::diag::{Code, Diagnostic};
use crate::layout::Layout;
use crate::model::{Part, Tile, space_list};

/// The segments whose spaces could be connected in more than one way.
pub(super) fn choices<'a>(tile: &'a Tile, text: &'a str) -> impl Iterator<Item = Diagnostic> + 'a {
    tile.segments.iter().enumerate().filter_map(move |(index, segment)| {
        let (taken, other) = (segment.occupancy.spaces, segment.occupancy.alternative?);
        let message = format!("{} could occupy more than one set of spaces", tile.phrase(Part::Segment(index)));
        let warning = Diagnostic::new(Code::UnclearSpaces, segment.span, message)
            .help(format!("to keep those that are counted now, add spaces = {}", space_list(taken)))
            .help(format!("or choose others, such as spaces = {}", space_list(other)));
        Some(warning.edits(Amendment::Occupy(index, taken).edit(tile, text)))
    })
}

/// The segments that the picture shows in other spaces than their own.
pub(crate) fn strays(tile: &Tile, layout: &Layout) -> Vec<Diagnostic> {
    let warning = |&(index, shown): &(usize, _)| {
        let (segment, phrase) = (&tile.segments[index], tile.phrase(Part::Segment(index)));
        let message = format!(
            "{phrase} counts for {}, but is drawn in {}",
            space_list(segment.occupancy.spaces),
            space_list(shown)
        );
        Diagnostic::new(Code::UnclearSpaces, segment.occupancy.stated.unwrap_or(segment.span), message)
            .help(format!("to count what the picture shows, write spaces = {}", space_list(shown)))
            .help("or make room for it, by moving what is in its way")
    };
    // A painting takes the place of our picture, and a choice has had its warning.
    let is_news =
        |&&(index, _): &&(usize, _)| tile.image.is_none() && tile.segments[index].occupancy.alternative.is_none();
    layout.strays.iter().filter(is_news).map(warning).collect()
}
