//! The faces of a drawing, and the farms that they are.

use std::sync::Arc;

use super::embedding::{Dart, Embedding};
use super::graph::{Graph, GraphNode, LinkKind};
use super::shared_walls::shared_walls;
use crate::model::{Farm, FarmName, Part, Place, Set, Tile};

/// The faces of an embedding, which need not be complete.
#[derive(Debug, Clone)]
pub(super) struct Faces {
    /// By dart.
    pub of_dart: Vec<Option<usize>>,
    /// By node: the faces that it lies along. Empty for a node that is not placed.
    pub at_node: Vec<Set>,
    /// By face: one of its darts.
    pub first: Vec<Dart>,
}

impl Faces {
    /// `None` if there are too many to tell apart.
    pub fn trace(embedding: &Embedding, nodes: usize) -> Option<Self> {
        let of_dart = vec![None; 2 * embedding.links.len()];
        let mut faces = Self { of_dart, at_node: vec![Set::default(); nodes], first: Vec::new() };
        for first in embedding.placed_darts() {
            if faces.of_dart[first.0].is_none() {
                let face = faces.first.len();
                if face >= Set::CAPACITY {
                    return None;
                }
                faces.first.push(first);
                for dart in embedding.face(first) {
                    faces.of_dart[dart.0] = Some(face);
                    faces.at_node[embedding.origin(dart)].insert(face);
                }
            }
        }
        Some(faces)
    }

    /// A dart of a face from whose origin a tether can hang.
    pub fn mooring(&self, face: usize, embedding: &Embedding, graph: &Graph) -> Dart {
        let rank = |dart: &Dart| match graph.nodes[embedding.origin(*dart)] {
            GraphNode::Corner(_) => 0,
            GraphNode::Front { .. } | GraphNode::Bridge { .. } => 2,
            _ => 1,
        };
        embedding.face(self.first[face]).min_by_key(rank).unwrap_or(self.first[face])
    }
}

/// A tree of nodes that closes no region. It lies wholly in one face, so the search sets it aside.
#[derive(Debug, Clone)]
pub(super) struct Branch {
    /// Parents first, each with the dart from its parent. Only the first of a loose branch has none.
    pub nodes: Vec<(usize, Option<Dart>)>,
    /// The node that it hangs from, unless it is loose.
    pub root: Option<usize>,
    pub cities: Set,
}

/// Where a branch may lie.
#[derive(Debug, Clone, Copy)]
pub(super) enum Room {
    Faces(Set),
    /// Inside the city with this node.
    City(usize),
    /// On a tile that has no farm, it is the tile.
    Everywhere,
}

/// A graph split into the core that the search draws and the branches that it sets aside.
#[derive(Debug)]
pub(super) struct Pruned {
    pub graph: Graph,
    pub branches: Vec<Branch>,
    /// By node.
    pub branch_of: Vec<Option<usize>>,
}

impl Pruned {
    pub fn new(graph: Graph) -> Self {
        let mut degree = vec![0_usize; graph.nodes.len()];
        // The exclusive-or of a node's remaining darts is the dart itself once only one is left.
        let mut darts_in = vec![0; graph.nodes.len()];
        let mut is_pinned: Vec<bool> = (0..graph.nodes.len()).map(|node| node < graph.rim).collect();
        for (index, link) in graph.links.iter().enumerate() {
            // A bridge needs its four arms in order, dangling or not.
            let is_at_bridge = link.ends.iter().any(|&end| matches!(graph.nodes[end], GraphNode::Bridge { .. }));
            for (end, dart) in [(link.ends[1], Dart::along(index)), (link.ends[0], Dart::along(index).reversed())] {
                degree[end] += 1;
                darts_in[end] ^= dart.0;
                is_pinned[end] |= is_at_bridge;
            }
        }
        // So does an area need its passages.
        for end in graph.passages.iter().flat_map(|&(link, _)| graph.links[link].ends) {
            is_pinned[end] = true;
        }
        let origin = |dart: Dart| graph.links[dart.link()].ends[dart.0 % 2];
        let mut removed: Vec<(usize, Option<Dart>)> = Vec::new();
        for leaf in 0..graph.nodes.len() {
            let mut node = leaf;
            while !is_pinned[node] && degree[node] <= 1 {
                is_pinned[node] = true;
                let from_parent = (degree[node] == 1).then_some(Dart(darts_in[node]));
                removed.push((node, from_parent));
                let Some(dart) = from_parent else { break };
                node = origin(dart);
                degree[node] -= 1;
                darts_in[node] ^= dart.reversed().0;
            }
        }

        let (mut branches, mut branch_of) = (Vec::<Branch>::new(), vec![None; graph.nodes.len()]);
        for (node, from_parent) in removed.into_iter().rev() {
            let parent = from_parent.map(origin);
            let branch = parent.and_then(|parent| branch_of[parent]).unwrap_or_else(|| {
                branches.push(Branch { nodes: Vec::new(), root: parent, cities: Set::default() });
                branches.len() - 1
            });
            branch_of[node] = Some(branch);
            branches[branch].nodes.push((node, from_parent));
            if let GraphNode::City(city) = graph.nodes[node] {
                branches[branch].cities.insert(city);
            }
        }
        Self { graph, branches, branch_of }
    }

    pub fn is_core(&self, link: usize) -> bool {
        self.graph.links[link].ends.iter().all(|&end| self.branch_of[end].is_none())
    }
}

/// A drawing of the core, and the faces that are open to each branch.
#[derive(Debug, Clone)]
pub(super) struct Sketch {
    pub pruned: Arc<Pruned>,
    pub embedding: Embedding,
    pub faces: Faces,
    /// By face. `None` where a city shares a wall with another, or with a line.
    pub farms: Vec<Option<Farm>>,
    /// By branch.
    pub rooms: Vec<Room>,
    /// A drawing of each area that lines run in.
    pub interiors: Vec<Sketch>,
}

impl Sketch {
    /// `None` if this drawing of the core breaks a rule. The farms do not yet have the branches' cities.
    pub fn new(tile: &Tile, pruned: &Arc<Pruned>, embedding: Embedding, faces: Faces) -> Option<Self> {
        let graph = &pruned.graph;
        let mut farms = vec![Some(Farm::default()); faces.first.len()];
        for dart in embedding.placed_darts() {
            let farm = farms[faces.of_dart[dart.0]?].as_mut()?;
            if let LinkKind::Rim(Some(half)) = embedding.kind(dart) {
                farm.sides.insert(half.0);
            }
            match graph.nodes[embedding.origin(dart)] {
                GraphNode::City(city) => farm.cities.insert(city),
                GraphNode::Bridge { .. } if !alternates(&embedding, dart) => return None,
                _ => {}
            }
        }
        for face in shared_walls(graph, &embedding, &faces.of_dart)?.iter() {
            farms[face] = None;
        }
        let open: Set = (0..farms.len()).filter(|&face| farms[face].is_some()).collect();
        let room = |branch: &Branch| match branch.root {
            Some(root) => Room::Faces(faces.at_node[root].shared(open)),
            None if graph.rim == 0 && fills_tile(tile, branch) => Room::Everywhere,
            None => Room::Faces(open),
        };
        let rooms = pruned.branches.iter().map(room).collect();
        let mut sketch = Self { pruned: Arc::clone(pruned), embedding, faces, farms, rooms, interiors: Vec::new() };
        for part in tile.parts().filter(|_| graph.area.is_none()) {
            if let Some(place) = tile.place_of(part)
                && tile.area_hiding(part).is_none()
            {
                let wanted = sketch.room_named(place.value)?;
                if !sketch.confine(part, wanted) {
                    return None;
                }
            }
        }
        sketch.rooms.iter().all(|room| !matches!(room, Room::Faces(faces) if faces.is_empty())).then_some(sketch)
    }

    /// What an `in` names, if this drawing has just one such place.
    fn room_named(&self, place: Place) -> Option<Room> {
        match place {
            Place::Farm(name) => Some(Room::Faces(Set::from_iter([find_named(self.farms.iter().copied(), name)?]))),
            Place::City(city) => self.pruned.graph.segment(city).map(Room::City),
        }
    }

    /// Keeps a part to the room that its `in` names, and tells whether this drawing allows that.
    fn confine(&mut self, part: Part, wanted: Room) -> bool {
        let pruned = Arc::clone(&self.pruned);
        let graph = &pruned.graph;
        let touch = (0..graph.links.len())
            .find(|&link| matches!(graph.links[link].kind, LinkKind::Touch(index) if Part::Separator(index) == part));
        let nodes: Vec<usize> = match touch {
            Some(link) => {
                graph.links[link].ends.into_iter().filter(|&end| pruned.branch_of[end].is_some()).take(1).collect()
            }
            None => (0..graph.nodes.len()).filter(|&node| graph.nodes[node].part() == Some(part)).collect(),
        };
        let lies_along = |faces: Set| matches!(wanted, Room::Faces(wanted) if !wanted.shared(faces).is_empty());
        let sides_of_touch = touch.into_iter().flat_map(|link| [2 * link, 2 * link + 1]);
        let mut is_obeyed = lies_along(sides_of_touch.filter_map(|dart| self.faces.of_dart[dart]).collect());
        for &node in &nodes {
            let Some(index) = pruned.branch_of[node] else {
                is_obeyed |= lies_along(self.faces.at_node[node]);
                continue;
            };
            let branch = &pruned.branches[index];
            let fits = match (wanted, self.rooms[index]) {
                (Room::City(city), Room::City(earlier)) => city == earlier,
                (Room::City(_), Room::Faces(_)) => branch.root.is_none() && branch.cities.is_empty(),
                (_, Room::Faces(open)) => lies_along(open),
                _ => false,
            };
            if fits {
                self.rooms[index] = wanted;
                is_obeyed = true;
            }
        }
        is_obeyed
    }

    /// The place of a face's farm in the sorted list of farms.
    pub fn farm_index(&self, face: usize) -> Option<usize> {
        let key = (self.farms[face]?, face);
        Some(
            self.farms.iter().enumerate().filter(|&(other, farm)| farm.is_some_and(|farm| (farm, other) < key)).count(),
        )
    }

    /// Each link that belongs to a part, with the farms on its two hands.
    pub fn borders(&self) -> impl Iterator<Item = (Part, [usize; 2])> + '_ {
        self.embedding.links.iter().enumerate().filter_map(|(index, link)| {
            let farm = |dart: Dart| self.farm_index(self.faces.of_dart[dart.0]?);
            Some((link.kind.part()?, [farm(Dart::along(index))?, farm(Dart::along(index).reversed())?]))
        })
    }
}

/// The index of the one farm that has this name.
pub(super) fn find_named(farms: impl Iterator<Item = Option<Farm>>, name: FarmName) -> Option<usize> {
    let is_named = |farm: Farm| match name {
        FarmName::With(half) => farm.sides.contains(half.0),
        FarmName::Inner => farm.is_inner(),
    };
    let mut named = farms.enumerate().filter(|(_, farm)| farm.is_some_and(is_named));
    match (named.next(), named.next()) {
        (Some((index, _)), None) => Some(index),
        _ => None,
    }
}

fn fills_tile(tile: &Tile, branch: &Branch) -> bool {
    branch.nodes.len() == 1 && (tile.is_abbey() || branch.cities.iter().any(|city| tile.is_filled_by(city)))
}

/// Two segments cross, and do not merely meet, if their arms take turns around the bridge.
fn alternates(embedding: &Embedding, leaving: Dart) -> bool {
    embedding.kind(leaving) != embedding.kind(embedding.next(leaving.reversed()))
}
