//! `multi-edge` and `city-gate` as sides of our own.

use super::super::definition::TileDefinition;
use super::super::location::SQUARE;

use crate::diag::Span;
use crate::interop::xml::nowhere;
use crate::model::*;

/// The attributes of a city that become sides.
pub(in super::super) const AS_SIDES: [&str; 2] = ["multi-edge", "city-gate"];
/// The terrain that an import declares for `city-gate`, and what that meets.
pub(in super::super) const GATE: (&str, [&str; 2]) = ("gate", ["road", "field"]);

/// `None` if the tile has no such side, or one that cannot be said.
pub(super) fn with_sides(definition: &TileDefinition, mut tile: Tile) -> Option<Tile> {
    let named = |key| {
        let lists = definition.segments.iter().enumerate().filter_map(move |(city, it)| Some((city, it.known(key)?)));
        lists.flat_map(|(city, list)| {
            list.split_ascii_whitespace().filter_map(move |name| Some((city, SQUARE.side_named(name)?)))
        })
    };
    let [shared, gates] = AS_SIDES.map(|key| Vec::from_iter(named(key)));
    for &(guest, side) in &shared {
        share(&mut tile, guest, side)?;
    }
    for &(city, side) in &gates {
        if !tile.edge(side).is_field() {
            return None;
        }
        let meets = GATE.1.map(String::from).into_iter().collect();
        let gate = Terrain::new(
            GATE.0,
            Some(Span::default()),
            TerrainTraits { form: Form::Road, letter: None, coat: None, meets },
        );
        tile.edges[side.0].value = Edge::of(&gate);
        let ends = [End::Side(side), End::Gate(definition.whole(city))];
        tile.segments.push(Segment { claimable: false, ..Segment::new(&gate, ends) });
    }
    (shared.len() + gates.len() > 0).then_some(tile)
}

/// The guest takes the half that is nearer to it.
fn share(tile: &mut Tile, guest: usize, side: Side) -> Option<()> {
    let host = tile.area_across(side)?;
    let [left, right] = side.halves();
    let clockwise = SQUARE.halves_between(right, left).position(|half| tile.segments[guest].halves.contains(half.0))?;
    let [taken, kept] = if clockwise == 1 { [right, left] } else { [left, right] };
    tile.segments[host].ends.value.iter_mut().find(|end| end.value == End::Side(side))?.value = End::Half(kept);
    tile.segments[host].halves = tile.segments[host].halves.without(Set::from_iter([taken.0]));
    tile.segments[guest].ends.value.push(nowhere(End::Half(taken)));
    tile.segments[guest].halves.insert(taken.0);
    Some(())
}

/// Whether a pack could say this. The guesses that made it know only plain sides.
pub(super) fn can_be_said(tile: &Tile) -> bool {
    let mut anchors = tile.separators.iter().flat_map(|separator| &separator.joins);
    let is_raised_and_shared =
        |area: &Segment| area.level != Level::Ground && area.sides().any(|side| tile.is_mixed(side));
    !anchors.any(|anchor| matches!(anchor.value, Anchor::Middle(side) if !tile.edge(side).is_field()))
        && !tile.segments.iter().any(is_raised_and_shared)
}
