//! The two kinds of side that the game has besides its plain ones: one that two cities share, and a city's gate.

use crate::model::{Form, Level, Segment, Set, Side, Terrain, Tile};

/// Whether a terrain fits where the game's `city-gate` does.
pub(super) fn is_gate(terrain: &Terrain) -> bool {
    let meets = &terrain.traits.meets;
    terrain.form() == Form::Road
        && meets.len() == 2
        && ["road", "field"].iter().all(|name| meets.contains(&(*name).into()))
}

/// The side and the city of a segment that does no more than join the two by a gate.
pub(super) fn city_gate(segment: &Segment) -> Option<(Side, usize)> {
    let is_plain = is_gate(&segment.terrain) && segment.ends.len() == 2 && segment.level == Level::Ground;
    segment.sides().next().zip(segment.gates().next()).filter(|_| is_plain)
}

/// For each side that two cities share, the one that is its guest: the other has the side, and this one names it in
/// `multi-edge`. A city is a guest only once, and keeps a side of its own. `None` if that cannot be done.
pub(super) fn guests(tile: &Tile) -> Option<Vec<(usize, Side)>> {
    let cities = |side: Side| side.halves().map(|half| tile.area_at(half));
    let shared: Vec<Side> = tile.shape.sides().filter(|&side| cities(side)[0] != cities(side)[1]).collect();
    (0..1_usize << shared.len()).find_map(|hands| {
        let guest = |(rank, &side): (usize, &Side)| Some((cities(side)[1 - (hands >> rank & 1)]?, side));
        let guests: Vec<(usize, Side)> = shared.iter().enumerate().map(guest).collect::<Option<_>>()?;
        let housed = guests.iter().map(|&(city, _)| city).filter(|&city| tile.segments[city].sides().count() > 1);
        (housed.collect::<Set>().len() == guests.len()).then_some(guests)
    })
}
