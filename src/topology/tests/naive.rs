//! Farms by brute force, sharing no code with the library: every order of the links around every node is tried, and
//! the orders that pass Euler's formula are the plane drawings.

use std::collections::BTreeSet;

use super::{Derivation, PlainFarm};
use crate::testing::generate::{Name, Segment, Terrain, Tile};

const MOST_SYSTEMS: usize = 20_000;

/// Node `2h` is where half-side `h` begins, and `2h + 1` its middle. Links `2h` and `2h + 1` are that half-side.
/// Dart `2l` leaves the first end of link `l`, and `2l + 1` the second.
#[derive(Default)]
struct NaiveGraph {
    nodes: usize,
    links: Vec<[usize; 2]>,
    names: Vec<(Name, usize)>,
    /// Each node of a city, with the half-sides of the whole city.
    cities: Vec<(usize, BTreeSet<usize>)>,
    /// The node of the bridge, and the darts that leave it: two above, then two beneath.
    bridge: Option<(usize, Vec<usize>)>,
    touches: Vec<usize>,
    /// The darts from an area along which a line comes in, each with a number that what is joined inside shares.
    entries: Vec<(usize, usize)>,
    /// By half-side: the node of its area.
    grounds: Vec<Option<usize>>,
    /// By side: the node of its line, if that is on the open ground.
    lines: Vec<Option<usize>>,
}

/// `None` for a tile that is too large, or has several bridges, a bridge on a fork or in an area, or a loose ring.
pub(super) fn outcome(tile: &Tile) -> Option<Derivation> {
    let graph = NaiveGraph::of(tile)?;
    let attached = graph.attached_darts()?;
    let rim = 4 * tile.edges.len();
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
            Name::Corner(corner) => 4 * corner,
            Name::Side(side) => 4 * side + 2,
            _ => self.known(name).unwrap_or_else(|| {
                let node = self.add();
                self.names.push((name, node));
                node
            }),
        }
    }

    fn of(tile: &Tile) -> Option<Self> {
        let rim = 4 * tile.edges.len();
        let links = (0..rim).map(|node| [node, (node + 1) % rim]).collect();
        let (grounds, lines) = (vec![None; rim / 2], vec![None; rim / 4]);
        let mut graph = Self { nodes: rim, links, grounds, lines, ..Self::default() };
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
        for area in (0..tile.segments.len()).filter(|&area| tile.segments[area].terrain.is_area()) {
            graph.add_area(tile, area);
        }
        for line in tile.segments.iter().filter(|line| !line.terrain.is_area()) {
            graph.add_line(tile, line, is_bridged(&line))?;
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

    fn add_area(&mut self, tile: &Tile, area: usize) {
        let halves: BTreeSet<usize> =
            (0..self.grounds.len()).filter(|&half| tile.area_at(half) == Some(area)).collect();
        if halves.is_empty() {
            let keep = self.named(Name::Keep);
            return self.cities.push((keep, halves));
        }
        let hub = tile.segments[area].level.is_none().then(|| self.add());
        for side in BTreeSet::from_iter(halves.iter().map(|half| half / 2)) {
            let node = hub.unwrap_or_else(|| self.add());
            let own = Vec::from_iter(halves.iter().copied().filter(|half| half / 2 == side));
            self.links.push([node, if let [half] = own[..] { 2 * half + 1 } else { 4 * side + 2 }]);
            for half in own {
                self.names.push((Name::Area(half), node));
                self.grounds[half] = Some(node);
            }
            if tile.edges[side][1] == Terrain::Field {
                self.names.push((Name::Segment(side), node));
            }
            self.cities.push((node, halves.clone()));
        }
    }

    /// The node of the area in which an end lies.
    fn around(&self, tile: &Tile, end: Name) -> Option<usize> {
        match end {
            Name::Side(side) => tile.area_across(side).and(self.grounds[2 * side]),
            Name::Site(id) => self.known(tile.sites.iter().find(|site| site.id == id)?.place?),
            _ => None,
        }
    }

    /// Notes that the line of a side comes into the area there.
    fn enter_from_rim(&mut self, end: Name, number: usize) {
        if let Name::Side(side) = end {
            let spokes = (2 * self.grounds.len()..self.links.len()).filter(|&link| self.links[link][1] == 4 * side + 2);
            self.entries.extend(spokes.map(|link| (2 * link, number)).collect::<Vec<_>>());
        }
    }

    fn add_line(&mut self, tile: &Tile, line: &Segment, is_bridged: bool) -> Option<()> {
        let around: Vec<Option<usize>> = line.joins.iter().map(|&end| self.around(tile, end)).collect();
        if is_bridged && (line.through.is_some() || around.iter().any(Option::is_some)) {
            return None;
        }
        let number = self.add();
        if around.iter().all(|area| area.is_some() && *area == around[0]) {
            for &end in line.joins.iter().filter(|_| line.level.is_none()) {
                self.enter_from_rim(end, number);
            }
            return Some(());
        }
        let hub = (line.level.is_none() && line.through.is_none() && !is_bridged).then(|| self.add());
        for (&end, area) in line.joins.iter().zip(around) {
            let stretch = hub.unwrap_or_else(|| self.add());
            if area.is_some() {
                let own_number = self.add();
                self.enter_from_rim(end, own_number);
                self.entries.push((2 * self.links.len() + 1, own_number));
            }
            let target = area.unwrap_or_else(|| self.named(end));
            self.links.push([stretch, target]);
            if let Name::Side(side) = end {
                self.names.push((Name::Segment(side), stretch));
                self.lines[side] = Some(stretch).filter(|_| area.is_none());
            }
            if let Some(passed) = line.through {
                self.entries.push((2 * self.links.len() + 1, number));
                self.links.push([stretch, self.known(passed)?]);
            }
            if let Some((bridge, arms)) = self.bridge.as_mut().filter(|_| is_bridged) {
                arms.push(2 * self.links.len());
                self.links.push([*bridge, stretch]);
            }
        }
        Some(())
    }

    /// Whether two lines take turns around an area.
    fn cross_inside(&self, order: &[usize]) -> bool {
        let numbers =
            Vec::from_iter(order.iter().filter_map(|dart| Some(self.entries.iter().find(|entry| entry.0 == *dart)?.1)));
        let take_turns = |a: &usize, b: &usize| {
            let mut both = Vec::from_iter(numbers.iter().filter(|&number| number == a || number == b));
            both.dedup();
            both.len() > 3
        };
        numbers.iter().any(|a| numbers.iter().any(|b| take_turns(a, b)))
    }

    /// The pairs of things that leave one point of the rim side by side, each with a dart of the face between them.
    fn neighbours(&self) -> Vec<(usize, usize, usize)> {
        let (count, mut pairs) = (self.grounds.len(), Vec::new());
        for half in 0..count {
            let (before, after) = ((half + count - 1) % count, self.grounds[half]);
            let line = self.lines[half / 2].filter(|_| half % 2 == 1);
            let both = match line {
                Some(line) => vec![(self.grounds[before], Some(line), 4 * before + 2), (Some(line), after, 4 * half)],
                None => vec![(self.grounds[before], after, 4 * half)],
            };
            // An area that has both halves of a side is linked to its middle, so no face lies there.
            let is_across = half % 2 == 1 && after.is_some() && self.grounds[before] == after;
            pairs.extend(both.into_iter().filter(|_| !is_across).filter_map(|(a, b, dart)| Some((a?, b?, dart))));
        }
        pairs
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

        if rotations.iter().any(|order| self.cross_inside(order)) {
            return None;
        }
        // The outside runs against the clock. Inside a city, and in a shared wall, nothing else may lie.
        let mut no_farms = vec![1];
        for (a, b, dart) in self.neighbours() {
            let is_contact =
                |link: &usize| self.touches.contains(link) && [[a, b], [b, a]].contains(&self.links[*link]);
            let face = faces.iter().find(|face| face.contains(&dart))?;
            if a != b && !self.touches.iter().any(is_contact) {
                continue;
            }
            let off_rim = face.iter().filter(|&dart| dart / 2 >= 4 * tile.edges.len()).count();
            let is_bare =
                if a == b { off_rim == 2 } else { off_rim == 3 && face.iter().any(|dart| is_contact(&(dart / 2))) };
            if !is_bare {
                return None;
            }
            no_farms.push(dart);
        }
        let farm = |face: &Vec<usize>| PlainFarm {
            half_sides: (face.iter().map(|dart| dart / 4))
                .filter(|&half| half < 2 * tile.edges.len() && !tile.ground(half).is_area())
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
