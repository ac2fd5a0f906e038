//! Finds the plane drawings of a graph, as far as it takes to tell whether they all have the same farms.
//!
//! It draws the rim and then adds one path at a time, always from the piece of the graph that fits the fewest faces.

use std::collections::VecDeque;
use std::sync::Arc;

use super::embedding::{Dart, Embedding};
use super::faces::{Faces, Pruned, Room, Sketch};
use super::graph::Graph;
use super::interior::ways_in;
use super::{Fault, Topology, build};
use crate::model::{Farm, Set, Tile};

/// Far more than a tile that can be printed needs, and still over in a blink.
const MAX_STEPS: usize = 50_000;
/// Layout gains little from more drawings than this to choose from.
const KEPT_SKETCHES: usize = 6;

pub(super) struct Search<'a> {
    tile: &'a Tile,
    steps: usize,
    found: Option<Topology>,
    /// Whether any one drawing is answer enough.
    stops_at_first: bool,
}

/// The next links to place: a path between two placed nodes, or one link that leads away from a placed node.
struct Path {
    darts: Vec<Dart>,
    closes: bool,
    /// The faces that everything connected to it can reach.
    faces: Set,
}

impl<'a> Search<'a> {
    pub fn new(tile: &'a Tile) -> Self {
        Self { tile, steps: 0, found: None, stops_at_first: false }
    }

    /// Whether a graph has any drawing. One that takes too long counts as having none.
    pub fn can_draw(&mut self, graph: Graph) -> bool {
        (self.found, self.stops_at_first) = (None, true);
        let _ = self.draw(graph);
        self.found.is_some()
    }

    pub fn draw(&mut self, graph: Graph) -> Result<(), Fault> {
        // Building a graph costs as much as several steps, and there can be very many variants.
        self.steps += 4;
        let embedding = Embedding::new(&graph);
        self.extend(&Arc::new(Pruned::new(graph)), embedding)
    }

    pub fn finish(self) -> Result<Topology, Fault> {
        self.found.ok_or(Fault::NoDrawing)
    }

    fn step(&mut self) -> Result<(), Fault> {
        self.steps += 1;
        if self.steps > MAX_STEPS { Err(Fault::TooComplex) } else { Ok(()) }
    }

    fn extend(&mut self, pruned: &Arc<Pruned>, embedding: Embedding) -> Result<(), Fault> {
        if self.stops_at_first && self.found.is_some() {
            return Ok(());
        }
        self.step()?;
        let graph = &pruned.graph;
        let faces = Faces::trace(&embedding, graph.nodes.len()).ok_or(Fault::TooComplex)?;
        if let Some(path) = most_constrained_path(pruned, &embedding, &faces) {
            return self.place_everywhere(pruned, &embedding, &faces, &path);
        }
        // What is left is not linked to the rim. Any node of it may face outward, into any face.
        let is_loose = |node: &usize| pruned.branch_of[*node].is_none() && faces.at_node[*node].is_empty();
        let loose: Vec<usize> = (0..graph.nodes.len()).filter(is_loose).collect();
        for &node in loose.iter().filter(|&&node| !matches!(graph.nodes[node], super::GraphNode::Bridge { .. })) {
            for face in 0..faces.first.len() {
                let mut tethered = embedding.clone();
                tethered.tether(faces.mooring(face, &embedding, graph), node);
                self.extend(pruned, tethered)?;
            }
        }
        if loose.is_empty()
            && let Some(mut sketch) = Sketch::new(self.tile, pruned, embedding, faces)
            && let Some(interiors) = self.interiors(&sketch)?
        {
            sketch.interiors = interiors;
            self.settle_cities(sketch, 0)?;
        }
        Ok(())
    }

    /// One drawing of each area that lines run in, if they all have one. No farm depends on which.
    fn interiors(&mut self, outside: &Sketch) -> Result<Option<Vec<Sketch>>, Fault> {
        let (tile, graph) = (self.tile, &outside.pruned.graph);
        let mut interiors = Vec::new();
        for area in graph.entered.iter() {
            let Some(graph) = build::interior(tile, graph, area, ways_in(tile, outside, area)) else { return Ok(None) };
            let mut inside = Self { tile, steps: self.steps, found: None, stops_at_first: true };
            inside.draw(graph)?;
            self.steps = inside.steps;
            let Some(found) = inside.found else { return Ok(None) };
            interiors.extend(found.sketches.into_iter().take(1));
        }
        Ok(Some(interiors))
    }

    fn place_everywhere(
        &mut self,
        pruned: &Arc<Pruned>,
        embedding: &Embedding,
        faces: &Faces,
        path: &Path,
    ) -> Result<(), Fault> {
        let (first, last) = (path.darts[0], path.darts[path.darts.len() - 1]);
        for face in path.faces.iter() {
            let angles_at =
                |node| embedding.face(faces.first[face]).filter(move |&dart| embedding.origin(dart) == node);
            for start in angles_at(embedding.origin(first)) {
                let closing = angles_at(embedding.target(last)).map(Some);
                let dangling: &[Option<Dart>] = if path.closes { &[] } else { &[None] };
                for end in closing.chain(dangling.iter().copied()) {
                    let mut extended = embedding.clone();
                    let mut before = start;
                    for &dart in &path.darts {
                        extended.place(dart, Some(before), end.filter(|_| dart == last));
                        before = dart.reversed();
                    }
                    self.extend(pruned, extended)?;
                }
            }
        }
        Ok(())
    }

    /// Tries each face for each branch that holds a city, from branch `from` on. Other branches change no farm.
    fn settle_cities(&mut self, mut sketch: Sketch, from: usize) -> Result<(), Fault> {
        for index in from..sketch.rooms.len() {
            let cities = sketch.pruned.branches[index].cities;
            let (Room::Faces(open), false) = (sketch.rooms[index], cities.is_empty()) else { continue };
            let settle = |sketch: &mut Sketch, face: usize| {
                sketch.rooms[index] = Room::Faces(Set::from_iter([face]));
                if let Some(farm) = &mut sketch.farms[face] {
                    farm.cities = farm.cities.union(cities);
                }
            };
            for face in open.iter().skip(1) {
                self.step()?;
                let mut other = sketch.clone();
                settle(&mut other, face);
                self.settle_cities(other, index + 1)?;
            }
            if let Some(face) = open.first() {
                settle(&mut sketch, face);
            }
        }
        self.record(sketch)
    }

    fn record(&mut self, sketch: Sketch) -> Result<(), Fault> {
        let mut farms: Vec<Farm> = sketch.farms.iter().flatten().copied().collect();
        farms.sort();
        match &mut self.found {
            None => self.found = Some(Topology { farms, sketches: vec![sketch] }),
            Some(found) if found.farms != farms => return Err(Fault::Ambiguous([found.farms.clone(), farms])),
            Some(found) if found.sketches.len() < KEPT_SKETCHES => found.sketches.push(sketch),
            Some(_) => {}
        }
        Ok(())
    }
}

/// Looks at each connected piece of the core that is not yet drawn but hangs from what is.
fn most_constrained_path(pruned: &Pruned, embedding: &Embedding, faces: &Faces) -> Option<Path> {
    let is_pending = |link: &usize| !embedding.is_placed(*link) && pruned.is_core(*link);
    let mut pending: Vec<Dart> = (0..pruned.graph.links.len())
        .filter(is_pending)
        .flat_map(|link| [Dart::along(link), Dart::along(link).reversed()])
        .collect();
    let is_drawn = |node: usize| !faces.at_node[node].is_empty();
    let mut best: Option<Path> = None;
    while let Some(&first) = pending.iter().find(|&&dart| is_drawn(embedding.origin(dart))) {
        pending.retain(|dart| dart.link() != first.link());
        let start = embedding.origin(first);
        let mut path = Path { darts: vec![first], closes: false, faces: faces.at_node[start] };
        let mut routes = VecDeque::from([vec![first]]);
        while let Some(route) = routes.pop_front() {
            let node = embedding.target(route[route.len() - 1]);
            if is_drawn(node) {
                path.faces = path.faces.shared(faces.at_node[node]);
                if node != start && !path.closes {
                    (path.darts, path.closes) = (route, true);
                }
                continue;
            }
            while let Some(&onward) = pending.iter().find(|&&dart| embedding.origin(dart) == node) {
                pending.retain(|dart| dart.link() != onward.link());
                routes.push_back([&route[..], &[onward]].concat());
            }
        }
        let rank = |path: &Path| (path.faces.len(), !path.closes);
        if best.as_ref().is_none_or(|best| rank(&path) < rank(best)) {
            best = Some(path);
        }
    }
    best
}
