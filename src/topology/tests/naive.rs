//! Farms by brute force, sharing no code with the library: every order of the links around every node is tried, and
//! the orders that pass Euler's formula are the plane drawings.

use std::collections::BTreeSet;

use super::{Derivation, PlainFarm};
use crate::testing::generate::{Name, Segment, Terrain, Tile};

const MOST_SYSTEMS: usize = 20_000;

/// Node `2s` is the corner before side `s`, and `2s + 1` its middle. Link `h` is half-side `h`.
/// Dart `2l` leaves the first end of link `l`, and `2l + 1` the second.
#[derive(Default)]
struct NaiveGraph {
    nodes: usize,
    links: Vec<[usize; 2]>,
    names: Vec<(Name, usize)>,
    /// Each node of a city, with the sides of the whole city.
    cities: Vec<(usize, BTreeSet<usize>)>,
    /// The node of the bridge, and the darts that leave it: two above, then two beneath.
    bridge: Option<(usize, Vec<usize>)>,
    touches: Vec<usize>,
}

/// `None` for a tile that is too large, or has several bridges, a bridge on a fork, or a loose ring.
pub(super) fn outcome(tile: &Tile) -> Option<Derivation> {
    let graph = NaiveGraph::of(tile)?;
    let attached = graph.attached_darts()?;
    let rim = 2 * tile.edges.len();
    let darts_at =
        |node: usize| attached[2 * rim..].iter().copied().filter(|&dart| graph.origin(dart) == node).collect();
    let inner: Vec<Vec<usize>> = (0..graph.nodes).map(darts_at).collect();
    let free = |node: usize| if node < rim { &inner[node][..] } else { inner[node].get(1..).unwrap_or_default() };
    let systems = (0..graph.nodes).flat_map(|node| 1..=free(node).len()).fold(1, usize::saturating_mul);
    if systems > MOST_SYSTEMS {
        return None;
    }
    // A node of the rim has all its other links on the inside.
    let fixed = |node: usize| {
        if node < rim {
            vec![2 * node, 2 * ((node + rim - 1) % rim) + 1]
        } else {
            Vec::from_iter(inner[node].first().copied())
        }
    };
    let mut results = Vec::new();
    for mut system in 0..systems {
        let mut rotations: Vec<Vec<usize>> = Vec::new();
        for node in 0..graph.nodes {
            let (mut order, mut left) = (fixed(node), free(node).to_vec());
            while !left.is_empty() {
                let choice = system % left.len();
                system /= left.len();
                order.push(left.remove(choice));
            }
            rotations.push(order);
        }
        if let Some(farms) = graph.farms(tile, &attached, &rotations) {
            results.extend(graph.with_keep(tile, farms));
        }
    }
    results.dedup();
    Some(if results.len() > 1 { Derivation::Ambiguous } else { results.pop().unwrap_or(Derivation::NoDrawing) })
}

impl NaiveGraph {
    fn add(&mut self) -> usize {
        self.nodes += 1;
        self.nodes - 1
    }

    fn origin(&self, dart: usize) -> usize {
        self.links[dart / 2][dart % 2]
    }

    fn known(&self, name: Name) -> Option<usize> {
        self.names.iter().find(|(known, _)| *known == name).map(|&(_, node)| node)
    }

    fn named(&mut self, name: Name) -> usize {
        match name {
            Name::Corner(corner) => 2 * corner,
            Name::Side(side) => 2 * side + 1,
            _ => self.known(name).unwrap_or_else(|| {
                let node = self.add();
                self.names.push((name, node));
                node
            }),
        }
    }

    fn of(tile: &Tile) -> Option<Self> {
        let rim = 2 * tile.edges.len();
        let links = (0..rim).map(|node| [node, (node + 1) % rim]).collect();
        let mut graph = Self { nodes: rim, links, ..Self::default() };
        let bridges: Vec<Name> = tile.segments.iter().flat_map(|segment| segment.bridges.clone()).collect();
        let is_bridged = |segment: &&Segment| {
            !segment.bridges.is_empty()
                || segment.sides().into_iter().any(|side| bridges.contains(&Name::Segment(side)))
        };
        if bridges.len() > 1 || tile.segments.iter().filter(is_bridged).any(|segment| segment.joins.len() > 2) {
            return None;
        }
        graph.bridge = (!bridges.is_empty()).then(|| (graph.add(), Vec::new()));
        // Cities come first, since roads end at them.
        let (cities, lines): (Vec<_>, Vec<_>) = tile.segments.iter().partition(|part| part.terrain == Terrain::City);
        for segment in cities.into_iter().chain(lines) {
            graph.add_segment(segment, is_bridged(&segment));
        }
        for separator in &tile.separators {
            let ends: Vec<usize> = separator.joins.iter().map(|&name| graph.named(name)).collect();
            if separator.kind == "touch" {
                graph.touches.push(graph.links.len());
                graph.links.push([ends[0], ends[1]]);
            } else {
                let hub = graph.add();
                graph.links.extend(ends.into_iter().map(|end| [hub, end]));
            }
        }
        Some(graph)
    }

    fn add_segment(&mut self, segment: &Segment, is_bridged: bool) {
        if segment.joins.is_empty() {
            let keep = self.named(Name::Keep);
            return self.cities.push((keep, BTreeSet::new()));
        }
        let hub = (segment.level.is_none() && !is_bridged).then(|| self.add());
        for &end in &segment.joins {
            let stretch = hub.unwrap_or_else(|| self.add());
            let target = self.named(end);
            self.links.push([stretch, target]);
            if let Name::Side(side) = end {
                self.names.push((Name::Segment(side), stretch));
            }
            if segment.terrain == Terrain::City {
                self.cities.push((stretch, segment.sides().into_iter().collect()));
            }
            if let Some((bridge, arms)) = self.bridge.as_mut().filter(|_| is_bridged) {
                arms.push(2 * self.links.len());
                self.links.push([*bridge, stretch]);
            }
        }
    }

    /// The darts that are connected with the rim. The rest enclose nothing, or else this is `None`.
    fn attached_darts(&self) -> Option<Vec<usize>> {
        let mut piece: Vec<usize> = (0..self.nodes).collect();
        let mut on_rings = Vec::new();
        for &[from, to] in &self.links {
            let (kept, merged) = (piece[from], piece[to]);
            if kept == merged {
                on_rings.push(from);
            }
            for piece in piece.iter_mut().filter(|piece| **piece == merged) {
                *piece = kept;
            }
        }
        let darts = (0..2 * self.links.len()).filter(|&dart| piece[self.origin(dart)] == piece[0]);
        on_rings.iter().all(|&node| piece[node] == piece[0]).then(|| darts.collect())
    }

    /// `None` unless these orders are a plane drawing that obeys the format.
    fn farms(&self, tile: &Tile, darts: &[usize], rotations: &[Vec<usize>]) -> Option<Vec<PlainFarm>> {
        let mut next = vec![0; 2 * self.links.len()];
        for order in rotations {
            for (index, dart) in order.iter().enumerate() {
                next[dart ^ 1] = order[(index + 1) % order.len()];
            }
        }
        let mut faces: Vec<Vec<usize>> = Vec::new();
        let mut is_seen = vec![false; next.len()];
        for &first in darts {
            let face = std::iter::successors(Some(first), |&dart| Some(next[dart]));
            let face: Vec<usize> = face.take_while(|&dart| !std::mem::replace(&mut is_seen[dart], true)).collect();
            if !face.is_empty() {
                faces.push(face);
            }
        }
        let linked_nodes = rotations.iter().filter(|order| !order.is_empty()).count();
        if linked_nodes + faces.len() != darts.len() / 2 + 2 {
            return None;
        }
        if let Some((bridge, arms)) = &self.bridge
            && rotations[*bridge][2] != arms[1]
        {
            return None;
        }

        // The outside runs against the clock. Inside a city, and in a shared wall, nothing else may lie.
        let mut no_farms = vec![1];
        let count = tile.edges.len();
        for side in 0..count {
            let city = |side: usize| self.known(Name::Segment(side)).filter(|_| tile.edges[side] == Terrain::City);
            let (Some(a), Some(b)) = (city(side), city((side + count - 1) % count)) else { continue };
            let is_contact =
                |link: &usize| self.touches.contains(link) && [[a, b], [b, a]].contains(&self.links[*link]);
            let face = faces.iter().find(|face| face.contains(&(4 * side)))?;
            if a != b && !self.touches.iter().any(is_contact) {
                continue;
            }
            let is_bare = if a == b {
                face.len() == 4
            } else {
                face.len() == 5 && face.iter().any(|dart| is_contact(&(dart / 2)))
            };
            if !is_bare {
                return None;
            }
            no_farms.push(4 * side);
        }
        let farm = |face: &Vec<usize>| PlainFarm {
            half_sides: (face.iter().map(|dart| dart / 2))
                .filter(|&half| tile.edges.get(half / 2).is_some_and(|&edge| edge != Terrain::City))
                .collect(),
            cities: (self.cities.iter())
                .filter(|(node, _)| face.iter().any(|&dart| self.origin(dart) == *node))
                .map(|(_, sides)| sides.clone())
                .collect(),
        };
        Some(faces.iter().filter(|face| !no_farms.iter().any(|dart| face.contains(dart))).map(farm).collect())
    }

    /// Puts an inner city that joins nothing in each farm in turn, and keeps what obeys its `in`.
    fn with_keep(&self, tile: &Tile, farms: Vec<PlainFarm>) -> Vec<Derivation> {
        let Some(keep) = tile.segments.iter().find(|segment| segment.joins.is_empty()) else {
            return vec![Derivation::farms(farms)];
        };
        let borders_keep = |farm: &PlainFarm| farm.cities.contains(&BTreeSet::new());
        let placed = |index: usize| {
            let mut farms = farms.clone();
            farms[index].cities.insert(BTreeSet::new());
            farms
        };
        let options =
            if farms.iter().any(borders_keep) { vec![farms.clone()] } else { (0..farms.len()).map(placed).collect() };
        let is_obeyed = |farms: &Vec<PlainFarm>| match keep.place {
            Some(Name::HalfSide(half)) => {
                farms.iter().any(|farm| borders_keep(farm) && farm.half_sides.contains(&half))
            }
            _ => true,
        };
        options.into_iter().filter(is_obeyed).map(Derivation::farms).collect()
    }
}
