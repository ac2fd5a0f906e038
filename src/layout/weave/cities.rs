//! Opens the node of a city out into its walls.

use super::loom::Loom;
use crate::layout::net::{Fibre, Gate, Knot, Step};
use crate::topology::{Dart, GraphNode, LinkKind};

/// The part of a city's border that one of its darts takes up.
pub(super) struct Contact {
    dart: Dart,
    steps: Vec<Step>,
    /// The knots at its two ends. `None` where the city lies along a line, whose knot it shares.
    ends: Option<[usize; 2]>,
}

pub(super) fn contact(loom: &mut Loom<'_>, dart: Dart) -> Contact {
    let drawing = loom.drawing;
    let target = drawing.origin(dart.reversed());
    let is_touch = matches!(drawing.kind(dart), LinkKind::Touch(_));
    let steps = match drawing.nodes[target] {
        GraphNode::Front { first, last } => {
            loom.tile.shape.halves_between(first, last).map(|half| Step::along(half.0)).collect()
        }
        GraphNode::City(_) if is_touch => vec![shared_wall(loom, dart)],
        _ if is_touch && [dart, dart.reversed()].iter().any(|&hand| shared_point(loom, hand).is_some()) => {
            loom.set_along(dart, Vec::new(), Vec::new());
            return Contact { dart, steps: Vec::new(), ends: None };
        }
        _ => Vec::new(),
    };
    let ends = match (steps.first().zip(steps.last()), loom.rim_knot(target).filter(|_| is_touch)) {
        (Some((&first, &last)), _) => [loom.net.start(first), loom.net.end(last)],
        (None, Some(on_rim)) => {
            loom.set_along(dart, Vec::new(), Vec::new());
            [on_rim; 2]
        }
        (None, None) => [loom.knot(Knot::Joint, 0.0); 2],
    };
    loom.ports[dart.0] = Some(ends[0]);
    Contact { dart, steps, ends: Some(ends) }
}

/// Makes the walls between a city's contacts, once the lines are there, and gives its border.
pub(super) fn close(loom: &mut Loom<'_>, contacts: &[Contact]) -> Vec<Step> {
    if contacts.is_empty() {
        return loom.whole_rim();
    }
    let ends_of = |contact: &Contact| contact.ends.unwrap_or([loom.port(contact.dart.reversed()); 2]);
    let ends: Vec<[usize; 2]> = contacts.iter().map(ends_of).collect();
    let mut border = Vec::new();
    for (index, &Contact { dart, ref steps, .. }) in contacts.iter().enumerate() {
        border.extend(steps);
        if shared_point(loom, dart).is_some() {
            border.extend(loom.walk(dart));
        } else {
            let wall = loom.strand([ends[index][1], ends[(index + 1) % contacts.len()][0]], Fibre::Wall);
            loom.before[dart.0] = vec![wall.reversed()];
            border.push(wall);
        }
        if let LinkKind::Course(_) = loom.drawing.kind(dart) {
            let (knot, passage) = (ends[index][0], GraphNode::Passage(dart.link()));
            let is_passage = loom.drawing.interiors.iter().any(|(_, inside)| inside.nodes.contains(&passage));
            let outward = loom.net.leaving(knot).find(|&step| loom.net.fibre(step) != Fibre::Wall);
            loom.net.gates.extend(outward.map(|outward| Gate { knot, outward, is_passage }));
        }
    }
    border
}

/// The point of the rim to which a shared wall runs, if the face on the right of `dart` is such a wall.
fn shared_point(loom: &Loom<'_>, dart: Dart) -> Option<usize> {
    let mut face = loom.drawing.face(dart);
    if !face.clone().any(|dart| loom.drawing.shared_walls.contains(&dart)) {
        return None;
    }
    face.find_map(|dart| loom.rim_knot(loom.drawing.origin(dart)))
}

/// The wall of two cities that touch, as the one that `dart` leaves has it.
fn shared_wall(loom: &mut Loom<'_>, dart: Dart) -> Step {
    // The other city left the strand's number here, if it came first.
    if let Some(&[step]) = loom.along[dart.0].as_deref() {
        loom.along[dart.0] = Some(Vec::new());
        return step;
    }
    let ends =
        [dart.reversed(), dart].map(|dart| shared_point(loom, dart).unwrap_or_else(|| loom.knot(Knot::Joint, 0.0)));
    let step = loom.strand(ends, Fibre::Wall);
    loom.set_along(dart, Vec::new(), vec![step.reversed()]);
    step
}
