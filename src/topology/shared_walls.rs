//! Where two things leave one point of the rim side by side and touch, there is no farm between them.

use super::embedding::{Dart, Embedding};

use super::graph::{Graph, GraphNode, Link, LinkKind};
use crate::model::Set;

/// Around such a face run the contact and, for a city, half of a front and a spoke, or for a line, its one link.
const BETWEEN_CITIES: usize = 5;
const BESIDE_LINE: usize = 4;

/// The faces between such things, or `None` if anything lies in one.
pub(super) fn shared_walls(graph: &Graph, embedding: &Embedding, face_of_dart: &[Option<usize>]) -> Option<Set> {
    let mut walls = Set::default();
    if !graph.links.iter().any(|link| matches!(link.kind, LinkKind::Touch(_))) {
        return Some(walls);
    }
    let reaching = |node: usize| {
        let is_segment = |link: &&Link| matches!(link.kind, LinkKind::Spoke(_) | LinkKind::Course(_));
        graph.links.iter().filter(is_segment).find(|link| link.ends[1] == node).map(|link| link.ends[0])
    };
    let is_front = |node: usize| matches!(graph.nodes[node], GraphNode::Front { .. });
    let city_of = |node: usize| reaching(node).filter(|_| is_front(node));
    for point in (0..graph.rim).filter(|&node| !is_front(node)) {
        let previous = (point + graph.rim - 1) % graph.rim;
        let (before, line, after) = (city_of(previous), reaching(point), city_of((point + 1) % graph.rim));
        let neighbours = [
            (before.zip(after).filter(|_| line.is_none()), point, BETWEEN_CITIES),
            (before.zip(line), previous, BESIDE_LINE),
            (line.zip(after), point, BESIDE_LINE),
        ];
        for (pair, rim_link, darts) in neighbours {
            let Some((a, b)) = pair else { continue };
            let is_contact = |link: &Link| {
                matches!(link.kind, LinkKind::Touch(_)) && link.ends.contains(&a) && link.ends.contains(&b)
            };
            if !graph.links.iter().any(is_contact) {
                continue;
            }
            let mut face = embedding.face(Dart::along(rim_link));
            let is_bare = face.clone().count() == darts && face.any(|dart| is_contact(&embedding.links[dart.link()]));
            walls.insert(face_of_dart[Dart::along(rim_link).0].filter(|_| is_bare)?);
        }
    }
    Some(walls)
}
