//! Opens the node of a city out into its walls.

use super::loom::Loom;
use crate::layout::net::{Fibre, Knot, Step};
use crate::model::Side;
use crate::topology::{Dart, GraphNode, LinkKind};

/// Makes a city's walls, and gives its border.
pub(super) fn open_city(loom: &mut Loom<'_>, darts: &[Dart]) -> Vec<Step> {
    let sides = loom.tile.shape.side_count();
    if darts.is_empty() {
        return loom.front(Side(0), sides);
    }
    // For each dart, the part of the border that it takes up, and the knots at the two ends of that.
    let mut contacts: Vec<(Vec<Step>, [usize; 2])> = Vec::new();
    for &dart in darts {
        let target = loom.drawing.origin(dart.reversed());
        let is_touch = matches!(loom.drawing.kind(dart), LinkKind::Touch(_));
        let steps = match loom.drawing.nodes[target] {
            GraphNode::Front { first, last } => loom.front(first, (last.0 + sides - first.0) % sides + 1),
            GraphNode::City(_) if is_touch => vec![shared_wall(loom, dart)],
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
        contacts.push((steps, ends));
    }
    let mut border = Vec::new();
    for (index, &dart) in darts.iter().enumerate() {
        border.extend(&contacts[index].0);
        if shared_corner(loom, dart).is_none() {
            let wall = loom.strand([contacts[index].1[1], contacts[(index + 1) % darts.len()].1[0]], Fibre::Wall);
            loom.before[dart.0] = vec![wall.reversed()];
            border.push(wall);
        }
    }
    border
}

/// The corner to which a shared wall runs, if the face on the right of `dart` is such a wall.
fn shared_corner(loom: &Loom<'_>, dart: Dart) -> Option<usize> {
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
        [dart.reversed(), dart].map(|dart| shared_corner(loom, dart).unwrap_or_else(|| loom.knot(Knot::Joint, 0.0)));
    let step = loom.strand(ends, Fibre::Wall);
    loom.set_along(dart, Vec::new(), vec![step.reversed()]);
    step
}
