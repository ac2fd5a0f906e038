//! Where a wagon may move.

use std::collections::BTreeSet;

use crate::model::{End, Part, Tile};

/// The pairs of segments and sites between which a wagon may move, each in order, and sorted.
///
/// A wagon cannot stop on an unclaimable segment, so that is in no pair; it links its neighbours to each other.
pub(crate) fn wagon_links(tile: &Tile) -> Vec<[Part; 2]> {
    let mut links = BTreeSet::new();
    let link_all = |links: &mut BTreeSet<[Part; 2]>, parts: &[Part]| {
        links.extend(parts.iter().flat_map(|&a| parts.iter().filter(move |&&b| a < b).map(move |&b| [a, b])));
    };
    for site in 0..tile.sites.len() {
        let ending = (0..tile.segments.len()).filter(|&index| tile.segments[index].sites().any(|end| end == site));
        link_all(&mut links, &ending.map(Part::Segment).chain([Part::Site(site)]).collect::<Vec<_>>());
    }
    for (index, segment) in tile.segments.iter().enumerate() {
        for end in segment.ends.iter() {
            if let End::Gate(city) = end.value {
                link_all(&mut links, &[Part::Segment(index), Part::Segment(city.segment)]);
            }
        }
    }
    for crossed in (0..tile.segments.len()).filter(|&index| !tile.segments[index].claimable).map(Part::Segment) {
        let neighbours: Vec<Part> =
            links.extract_if(.., |pair| pair.contains(&crossed)).flatten().filter(|&part| part != crossed).collect();
        link_all(&mut links, &neighbours);
    }
    links.into_iter().collect()
}
