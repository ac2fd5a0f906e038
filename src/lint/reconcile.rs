//! How far the stated farms are from the derived ones, and which separators would close the gap.

use super::amendment::Amendment;
use crate::model::*;
use crate::topology;

/// More changes than this are a different tile, not a slip.
const MOST_ADDED: usize = 3;
/// Bounds the work on a tile with very many parts.
const MOST_TRIED: usize = 80;

pub(super) fn stated_count(stated: &StatedFarms) -> usize {
    match stated {
        StatedFarms::Count(count) => *count,
        StatedFarms::List(list) => list.len(),
    }
}

/// Pairs stated farms with derived ones, and gives what is left of each.
pub(super) fn unmatched(list: &[StatedFarm], farms: &[Farm]) -> (Vec<usize>, Vec<Farm>) {
    let (mut strays, mut unclaimed) = (Vec::new(), farms.to_vec());
    // Entries that name their cities choose first, since an inner farm is known by nothing else.
    for names_cities in [true, false] {
        for (index, entry) in list.iter().enumerate().filter(|(_, entry)| entry.cities.is_some() == names_cities) {
            let fits = |farm: &Farm| {
                farm.sides == entry.sides.value && entry.cities.is_none_or(|cities| cities.value == farm.cities)
            };
            match unclaimed.iter().position(fits) {
                Some(found) => drop(unclaimed.remove(found)),
                None => strays.push(index),
            }
        }
    }
    (strays, unclaimed)
}

/// How far the farms are from what is stated. It is 0 only if they agree.
pub(super) fn distance(stated: &StatedFarms, farms: &[Farm]) -> usize {
    let in_count = stated_count(stated).abs_diff(farms.len());
    let StatedFarms::List(list) = stated else { return in_count };
    let (strays, unclaimed) = unmatched(list, farms);
    in_count + strays.len() + unclaimed.len()
}

/// The fewest separators to add, or the one to remove, that give the stated farms. Empty if none is found.
pub(super) fn reconcile(tile: &Tile, stated: &StatedFarms, farms: &[Farm]) -> Vec<Amendment> {
    let distance_with = |tile: &Tile, amendment: &Amendment| {
        let amended = topology::derive(&amendment.applied_to(tile)).ok()?.farms;
        // A loop around a new inner farm mends any count, and is hardly ever what was meant.
        if matches!(stated, StatedFarms::Count(_)) && Farm::count_inner(&amended) > Farm::count_inner(farms) {
            return None;
        }
        Some(distance(stated, &amended))
    };
    let missing = stated_count(stated).saturating_sub(farms.len());
    if missing == 0 {
        let mut removals = (0..tile.separators.len()).map(Amendment::RemoveSeparator);
        return removals.find(|removal| distance_with(tile, removal) == Some(0)).into_iter().collect();
    }
    if missing > MOST_ADDED || tile.separators.len() + missing > MAX_SEPARATORS.on(tile.shape) {
        return Vec::new();
    }
    let candidates = [inner_separators(tile), rim_separators(tile)].concat();
    let (mut amended, mut chosen, mut left) = (tile.clone(), Vec::new(), distance(stated, farms));
    while left > 0 && chosen.len() < missing {
        let mut best = None;
        for addition in candidates.iter().take(MOST_TRIED).cloned().map(Amendment::AddSeparator) {
            if let Some(distance) = distance_with(&amended, &addition)
                && distance < left
            {
                (left, best) = (distance, Some(addition));
            }
            if left == 0 {
                break;
            }
        }
        let Some(addition) = best else { break };
        amended = addition.applied_to(&amended);
        chosen.push(addition);
    }
    if left == 0 { chosen } else { Vec::new() }
}

/// Every site and stretch that a separator can name.
fn things(tile: &Tile) -> Vec<Anchor> {
    let is_in_the_open = |part| tile.area_hiding(part).is_none();
    let sites = (0..tile.sites.len()).filter(|&site| tile.site_is_nameable(site) && is_in_the_open(Part::Site(site)));
    let mut anchors: Vec<Anchor> = sites.map(Anchor::Site).collect();
    let mut segments: Vec<usize> =
        (0..tile.segments.len()).filter(|&index| is_in_the_open(Part::Segment(index))).collect();
    segments.sort_by_key(|&segment| tile.segments[segment].terrain.is_area());
    for segment in segments {
        let is_cut = tile.is_cut(segment);
        let mut sides = tile.segments[segment].sides().take(if is_cut { usize::MAX } else { 1 }).peekable();
        if sides.peek().is_none() && !is_cut && tile.segments[segment].id.is_some() {
            anchors.push(Anchor::Segment(Stretch { segment, side: None }));
        }
        anchors.extend(sides.map(|side| Anchor::Segment(Stretch { segment, side: Some(side) })));
    }
    anchors
}

fn likely_kind(tile: &Tile, ends: [Anchor; 2]) -> SeparatorKind {
    let segments = ends.map(|end| if let Anchor::Segment(stretch) = end { Some(stretch.segment) } else { None });
    match segments {
        [Some(a), Some(b)] if a == b => SeparatorKind::Cliff,
        _ if segments.iter().flatten().any(|&segment| tile.segments[segment].terrain.is_area()) => SeparatorKind::Touch,
        _ => SeparatorKind::Trees,
    }
}

/// The separators that could be added between two things on the tile, plainest first.
fn inner_separators(tile: &Tile) -> Vec<Separator> {
    let things = things(tile);
    let pairs = things.iter().enumerate().flat_map(|(index, &a)| things[index + 1..].iter().map(move |&b| [a, b]));
    pairs.map(|ends| Separator::between(likely_kind(tile, ends), ends)).collect()
}

/// The separators that could be added from a thing on the tile to the rim.
fn rim_separators(tile: &Tile) -> Vec<Separator> {
    let middles = tile.shape.sides().filter(|&side| tile.edge(side).is_field()).map(Anchor::Middle);
    let rim: Vec<Anchor> = tile.shape.corners().map(Anchor::Corner).chain(middles).collect();
    let is_covered = |ends: &[Anchor; 2]| match *ends {
        [Anchor::Segment(city), Anchor::Corner(corner)] => {
            tile.shape.halves_at(corner).iter().any(|half| tile.segments[city.segment].halves.contains(half.0))
        }
        _ => false,
    };
    let pairs = things(tile).into_iter().flat_map(|thing| rim.iter().map(move |&place| [thing, place]));
    pairs.filter(|ends| !is_covered(ends)).map(|ends| Separator::between(likely_kind(tile, ends), ends)).collect()
}
