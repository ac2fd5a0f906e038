//! First coordinates for a net, with no crossing.
//!
//! By Tutte's theorem, a triangulated disc with a convex rim is drawn without crossings if every inner point is the
//! average of its neighbours. Each face is triangulated with a ring of helper points around a centre.

use kurbo::Point;

use super::flaw::Flaw;
use super::mesh::{Mesh, Mobility};
use super::net::{Fibre, Knot, Net};
use super::solver::Equations;
use crate::model::Tile;

/// Enough to keep apart two strands between the same knots, and to open a ring.
const PIECES: usize = 3;
const PIECES_OF_RING: usize = 4;
/// The stiffness of the ring of helpers, where a strand's is 1, so that the strands decide the shape.
const HELPER_SPRING: f64 = 0.5;
/// A weak pull to the centre keeps small faces from shrinking to nothing.
const CENTRE_SPRING: f64 = 0.3;

pub(super) fn spread(tile: &Tile, net: &Net) -> Result<Mesh, Flaw> {
    let fixed: Vec<Option<Point>> = (0..net.knots.len()).map(|knot| net.fixed(tile, knot)).collect();
    let mobility = |knot: usize| match fixed[knot] {
        Some(_) => Mobility::Fixed,
        None if net.lone_sites.iter().any(|lone| lone.knot == knot) => Mobility::Absent,
        None => Mobility::Free,
    };
    let knots: Vec<Point> = fixed.iter().map(|point| point.unwrap_or_default()).collect();
    let pieces = |strand: usize| match net.strands[strand].fibre {
        Fibre::Rim | Fibre::Touch(_) => 1,
        _ if net.strands[strand].ends[0] == net.strands[strand].ends[1] => PIECES_OF_RING,
        _ => PIECES,
    };
    let mut mesh = Mesh::divide((knots, (0..net.knots.len()).map(mobility).collect()), net, pieces, |_, _| Point::ZERO);

    let mut springs: Vec<([usize; 2], f64)> = Vec::new();
    springs.extend(mesh.chains.iter().flat_map(|chain| chain.windows(2)).map(|pair| ([pair[0], pair[1]], 1.0)));
    let mut count = mesh.points.len();
    for (knot, kind) in net.knots.iter().enumerate() {
        let Knot::Ball(face) = *kind else { continue };
        let border = &mesh.indexes(&net.faces[face].border, net)[1..];
        for (index, &point) in border.iter().enumerate() {
            let (helper, next) = (count + index, (index + 1) % border.len());
            springs.extend([point, border[next], count + next].map(|other| ([helper, other], HELPER_SPRING)));
            springs.push(([helper, knot], CENTRE_SPRING / border.len() as f64));
        }
        count += border.len();
    }

    // Helpers come first and knots last, which keeps the matrix narrow.
    let is_free = |point: &usize| mesh.mobility.get(*point).is_none_or(|&mobility| mobility == Mobility::Free);
    let free: Vec<usize> = (0..count).rev().filter(is_free).collect();
    let mut unknown = vec![None; count];
    for (index, &point) in free.iter().enumerate() {
        unknown[point] = Some(index);
    }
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
    Ok(mesh)
}
