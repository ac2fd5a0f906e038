//! A complete plane drawing: a sketch with its branches hung back in.

use super::embedding::{Dart, Embedding};
use super::faces::{Room, Sketch};
use super::graph::{GraphNode, LinkKind};
use crate::model::Set;

/// What a region of the drawing is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ground {
    /// Any one of these farms.
    Farms(Set),
    /// The city with this node.
    City(usize),
    /// The whole of an abbey tile.
    Abbey,
}

/// Everything on a tile, with the order of the links around each node but no coordinates.
#[derive(Debug)]
pub(crate) struct PlaneDrawing {
    pub nodes: Vec<GraphNode>,
    embedding: Embedding,
    /// By farm: a dart that has it on its right.
    pub farms: Vec<Dart>,
    /// Darts that have a shared wall's empty face on their right.
    pub shared_walls: Vec<Dart>,
    /// Linked parts inside a city: the city's node, and a dart of the walk around them.
    pub islands: Vec<(usize, Dart)>,
    /// Sites that are linked to nothing, and where they may stand.
    pub lone_sites: Vec<(usize, Ground)>,
    /// Each area that lines run in, with a drawing whose farms are the pieces into which they cut it.
    pub interiors: Vec<(usize, PlaneDrawing)>,
}

impl PlaneDrawing {
    pub(super) fn new(sketch: &Sketch, rng: &mut fastrand::Rng) -> Self {
        let graph = &sketch.pruned.graph;
        let mut embedding = sketch.embedding.clone();
        let (mut islands, mut lone_sites) = (Vec::new(), Vec::new());
        for (branch, &room) in sketch.pruned.branches.iter().zip(&sketch.rooms) {
            let top = branch.nodes[0].0;
            if let (GraphNode::Site(site), None, 1) = (graph.nodes[top], branch.root, branch.nodes.len()) {
                let ground = match room {
                    Room::Faces(faces) => {
                        Ground::Farms(faces.iter().filter_map(|face| sketch.farm_index(face)).collect())
                    }
                    Room::City(city) => Ground::City(city),
                    Room::Everywhere => Ground::Abbey,
                };
                lone_sites.push((site, ground));
                continue;
            }
            let face = match room {
                Room::Faces(faces) => pick(&faces.iter().collect::<Vec<_>>(), rng),
                Room::City(_) | Room::Everywhere => None,
            };
            if let (Some(face), None) = (face, branch.root) {
                embedding.tether(sketch.faces.mooring(face, &embedding, graph), top);
            }
            for dart in branch.nodes.iter().filter_map(|&(_, from_parent)| from_parent) {
                let darts: Vec<Dart> = match face {
                    Some(face) => embedding.face(sketch.faces.first[face]).collect(),
                    None => embedding.placed_darts().collect(),
                };
                let angles: Vec<Dart> =
                    darts.into_iter().filter(|&angle| embedding.origin(angle) == embedding.origin(dart)).collect();
                embedding.place(dart, pick(&angles, rng), None);
            }
            if let (Room::City(city), Some(&(_, Some(dart)))) = (room, branch.nodes.get(1)) {
                islands.push((city, dart));
            }
        }
        let mut faces: Vec<(Option<usize>, Dart)> =
            sketch.faces.first.iter().enumerate().map(|(face, &dart)| (sketch.farm_index(face), dart)).collect();
        faces.sort_by_key(|&(farm, _)| farm);
        let darts =
            |is_farm: bool| faces.iter().filter(|(farm, _)| farm.is_some() == is_farm).map(|&(_, dart)| dart).collect();
        let interior = |inside: &Sketch| Some((inside.pruned.graph.area?, Self::new(inside, rng)));
        Self {
            interiors: sketch.interiors.iter().filter_map(interior).collect(),
            nodes: graph.nodes.clone(),
            embedding,
            farms: darts(true),
            shared_walls: darts(false),
            islands,
            lone_sites,
        }
    }

    pub fn link_count(&self) -> usize {
        self.embedding.links.len()
    }

    pub fn kind(&self, dart: Dart) -> LinkKind {
        self.embedding.kind(dart)
    }

    pub fn origin(&self, dart: Dart) -> usize {
        self.embedding.origin(dart)
    }

    /// The darts around the face on the right of `first`, clockwise.
    pub fn face(&self, first: Dart) -> impl Iterator<Item = Dart> + Clone + '_ {
        self.embedding.face(first)
    }

    /// The darts that leave a node inside the rim, clockwise.
    pub fn around(&self, node: usize) -> Vec<Dart> {
        let first = self.embedding.placed_darts().find(|&dart| self.origin(dart) == node);
        let mut darts: Vec<Dart> = first.into_iter().flat_map(|first| self.embedding.around(first)).collect();
        darts.reverse();
        darts
    }
}

fn pick<T: Copy>(options: &[T], rng: &mut fastrand::Rng) -> Option<T> {
    if options.is_empty() {
        return None;
    }
    Some(options[rng.u64(..options.len() as u64) as usize])
}
