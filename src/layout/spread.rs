//! First coordinates for a net, with no crossing.
//!
//! By Tutte's theorem, a triangulated disc with a convex rim is drawn without crossings if every inner point is the
//! average of its neighbours. Each face is triangulated with a ring of helper points around a centre.

use kurbo::Point;

use super::mesh::{Mesh, Role};
use super::net::{Fibre, Knot, Net};
use super::solver::Equations;
use crate::model::Tile;

pub(super) fn spread(tile: &Tile, net: &Net) -> Option<Mesh> {
    let fixed: Vec<Option<Point>> = (0..net.knots.len()).map(|knot| net.fixed(tile, knot)).collect();
    let role = |knot: usize| match fixed[knot] {
        Some(_) => Role::Fixed,
        None if net.lone.iter().any(|(lone, _)| *lone == knot) => Role::Absent,
        None => Role::Free,
    };
    let knots: Vec<Point> = fixed.iter().map(|point| point.unwrap_or_default()).collect();
    let pieces = |strand: usize| match net.strands[strand].fibre {
        Fibre::Rim | Fibre::Touch(_) => 1,
        _ if net.strands[strand].ends[0] == net.strands[strand].ends[1] => 4,
        _ => 3,
    };
    let mut mesh = Mesh::divide((knots, (0..net.knots.len()).map(role).collect()), net, pieces, |_, _| Point::ZERO);

    let mut springs: Vec<([usize; 2], f64)> = Vec::new();
    springs.extend(mesh.chains.iter().flat_map(|chain| chain.windows(2)).map(|pair| ([pair[0], pair[1]], 1.0)));
    let mut count = mesh.points.len();
    for (knot, kind) in net.knots.iter().enumerate() {
        let Knot::Ball(face) = *kind else { continue };
        let border = &mesh.indexes(&net.faces[face].border, net)[1..];
        for (index, &point) in border.iter().enumerate() {
            let (helper, next) = (count + index, (index + 1) % border.len());
            springs.extend([([helper, point], 0.5), ([helper, border[next]], 0.5), ([helper, count + next], 0.5)]);
            // A weak pull to the centre keeps small faces from shrinking to nothing.
            springs.push(([helper, knot], 0.3 / border.len() as f64));
        }
        count += border.len();
    }

    // Helpers come first and knots last, which keeps the matrix narrow.
    let is_free = |point: &usize| mesh.roles.get(*point).is_none_or(|&role| role == Role::Free);
    let free: Vec<usize> = (0..count).rev().filter(is_free).collect();
    let mut unknown = vec![None; count];
    free.iter().enumerate().for_each(|(index, &point)| unknown[point] = Some(index));
    for axis in [0, 1] {
        let mut equations = Equations::new(free.len());
        for &(ends, stiffness) in &springs {
            let (weight, mut gradient, mut residual) = (stiffness.sqrt(), Vec::new(), 0.0);
            for (point, sign) in ends.into_iter().zip([weight, -weight]) {
                match unknown[point] {
                    Some(index) => gradient.push((index, sign)),
                    None => residual += sign * [mesh.points[point].x, mesh.points[point].y][axis],
                }
            }
            equations.add(&gradient, residual);
        }
        for (&point, value) in free.iter().zip(equations.solve(0.0)?) {
            if let Some(point) = mesh.points.get_mut(point) {
                *[&mut point.x, &mut point.y][axis] = value;
            }
        }
    }
    Some(mesh)
}
