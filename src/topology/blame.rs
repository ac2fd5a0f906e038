//! Why a tile has no drawing.

use super::graph::{Graph, GraphNode, LinkKind};
use super::search::Search;
use super::{Fault, bridges, build, derive};
use crate::diag::{Span, Spanned};
use crate::model::{Anchor, Part, Set, Stretch, Tile};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Obstacle {
    /// There is a drawing without this bridge: the one with index `bridge` on segment `upper`.
    Bridge { upper: usize, bridge: usize },
    /// There is a drawing without this part's `in`.
    Place(Part),
    /// A city fills the tile, and this part is not said to lie in it.
    NoFarm { part: Part, city: usize },
    /// The first, which is the later in the file, would have to cross the second, where one can be singled out.
    Crossing(Part, Option<Part>),
}

fn has_drawing(tile: &Tile) -> bool {
    !matches!(derive(tile), Err(Fault::NoDrawing))
}

/// Finds the smallest thing to point at on a tile for which [`derive`] finds no drawing.
pub(crate) fn blame(tile: &Tile) -> Obstacle {
    let full_city = tile.shape.corners().find_map(|corner| build::city_around(tile, corner));
    let full_city = full_city.filter(|&city| tile.is_filled_by(city));
    let has_side = |part: Part| matches!(part, Part::Segment(index) if tile.segments[index].sides().next().is_some());
    let unplaced = |&part: &Part| !has_side(part) && tile.place_of(part).is_none() && tile.area_hiding(part).is_none();
    if let Some(city) = full_city
        && let Some(part) = tile.parts().find(unplaced)
    {
        return Obstacle::NoFarm { part, city };
    }
    let bridges: Vec<(usize, usize)> = (tile.segments.iter().enumerate())
        .flat_map(|(upper, segment)| (0..segment.bridges.len()).map(move |bridge| (upper, bridge)))
        .collect();
    let remove_bridge = |tile: &mut Tile, (upper, bridge): (usize, usize)| {
        tile.segments[upper].bridges.remove(bridge);
    };
    if let Some((upper, bridge)) = last_to_spare(tile, &bridges, remove_bridge) {
        return Obstacle::Bridge { upper, bridge };
    }
    if let Some(obstacle) = crossing_inside(tile) {
        return obstacle;
    }
    let placed: Vec<Part> = tile.parts().filter(|&part| tile.place_of(part).is_some()).collect();
    match last_to_spare(tile, &placed, |tile, part| *tile.place_mut(part) = None) {
        Some(part) => Obstacle::Place(part),
        None if full_city.is_some() && !placed.is_empty() => Obstacle::Place(placed[placed.len() - 1]),
        None => crossing(tile, &placed),
    }
}

/// An item whose removal leaves a drawing: alone if possible, or else together with the later ones.
fn last_to_spare<T: Copy>(tile: &Tile, items: &[T], remove: impl Fn(&mut Tile, T)) -> Option<T> {
    let works_without = |trial: &mut Tile, item: T| {
        remove(trial, item);
        has_drawing(trial)
    };
    let mut stripped = tile.clone();
    let mut items = items.iter().rev().copied();
    items
        .clone()
        .find(|&item| works_without(&mut tile.clone(), item))
        .or_else(|| items.find(|&item| works_without(&mut stripped, item)))
}

/// Each pair has the later first.
fn lines_in_one_area(tile: &Tile) -> impl Iterator<Item = (usize, usize)> {
    let pairs = (0..tile.segments.len()).flat_map(|later| (0..later).map(move |earlier| (later, earlier)));
    pairs.filter(|&(later, earlier)| tile.area_of_bridge(later, earlier).is_some())
}

/// Two lines in one area that lack only a bridge.
fn crossing_inside(tile: &Tile) -> Option<Obstacle> {
    /// Each trial may take as long as the search that has just failed.
    const MOST_TRIED: usize = 24;
    let needs_bridge = |&(upper, lower): &(usize, usize)| {
        let mut bridged = tile.clone();
        bridged.segments[upper].bridges.push(Spanned::new(Stretch { segment: lower, side: None }, Span::default()));
        has_drawing(&bridged)
    };
    let (later, earlier) = lines_in_one_area(tile).take(MOST_TRIED).find(needs_bridge)?;
    Some(Obstacle::Crossing(Part::Segment(later), Some(Part::Segment(earlier))))
}

fn crossing(tile: &Tile, placed: &[Part]) -> Obstacle {
    for (index, separator) in tile.separators.iter().enumerate() {
        for anchor in &separator.joins {
            if let Anchor::Corner(corner) = anchor.value
                && let Some(city) = build::city_around(tile, corner)
            {
                return Obstacle::Crossing(Part::Separator(index), Some(Part::Segment(city)));
            }
        }
    }
    let mut free = tile.clone();
    for &part in placed {
        *free.place_mut(part) = None;
    }
    let mut first_variant = None;
    let _ = bridges::for_each_order(&free, &mut |cuts| {
        first_variant = build::open_ground(&free, cuts);
        if first_variant.is_some() { Err(Fault::NoDrawing) } else { Ok(()) }
    });
    let last_part = tile.parts().last().unwrap_or(Part::Segment(0));
    first_variant.and_then(|graph| crossing_in(&free, graph)).unwrap_or(Obstacle::Crossing(last_part, None))
}

/// Strips the graph down to links that are all needed for the fault, then finds two that can resolve it by crossing.
fn crossing_in(tile: &Tile, mut graph: Graph) -> Option<Obstacle> {
    // Bridges become plain meetings, so that their links can be taken away one by one.
    let meeting = GraphNode::Separator(usize::MAX);
    for node in graph.nodes.iter_mut().filter(|node| matches!(node, GraphNode::Bridge { .. })) {
        *node = meeting;
    }
    (graph.entered, graph.passages) = (Set::default(), Vec::new());
    let mut search = Search::new(tile);
    if search.can_draw(graph.clone()) {
        let bridged = tile.bridges().map(|(upper, lower)| (upper, lower.segment));
        let (first, second) = bridged.chain(lines_in_one_area(tile)).next()?;
        return Some(Obstacle::Crossing(Part::Segment(first), Some(Part::Segment(second))));
    }
    for link in (graph.rim..graph.links.len()).rev() {
        let mut without = graph.clone();
        without.links.remove(link);
        if !search.can_draw(without.clone()) {
            graph = without;
        }
    }
    let mut suspects: Vec<(Part, usize)> =
        graph.links.iter().enumerate().filter_map(|(index, link)| Some((link.kind.part()?, index))).collect();
    // A city has no course to cross, so it is suspected last.
    suspects
        .sort_by_key(|&(part, link)| (matches!(graph.links[link].kind, LinkKind::Spoke(_)), std::cmp::Reverse(part)));
    let pairs = suspects.iter().flat_map(|a| suspects.iter().map(move |b| (*a, *b))).filter(|(a, b)| a.0 != b.0);
    for ((first, first_link), (second, second_link)) in pairs {
        let mut crossed = graph.clone();
        let node = crossed.add(meeting);
        for link in [first_link, second_link] {
            let far_end = std::mem::replace(&mut crossed.links[link].ends[0], node);
            crossed.link(far_end, node, LinkKind::Tether);
        }
        if search.can_draw(crossed) {
            return Some(Obstacle::Crossing(first.max(second), Some(first.min(second))));
        }
    }
    let (first, _) = *suspects.first()?;
    Some(Obstacle::Crossing(first, suspects.iter().map(|&(part, _)| part).find(|&part| part != first)))
}
