//! First coordinates for a net, with no crossing.
//!
//! By Tutte's theorem, a triangulated disc with a convex rim is drawn without crossings if every inner point is the
//! average of its neighbours. Each face is triangulated with a ring of helper points around a centre.

use kurbo::{Point, Vec2};

use super::equations::Equations;
use super::flaw::Flaw;
use super::mesh::{Mesh, Mobility};
use super::net::{Fibre, Knot, Net};

use crate::model::Tile;

/// Enough to keep apart two strands between the same knots, and to open a ring.
const PIECES: usize = 3;
const PIECES_OF_RING: usize = 4;
/// The stiffness of the ring of helpers, where a strand's is 1, so that the strands decide the shape.
const HELPER_SPRING: f64 = 0.5;
/// The pull to the centre, shared among a ring, keeps small faces and loose ends from shrinking to nothing.
const CENTRE_SPRING: f64 = 3.0;
/// The theorem holds for any stiffnesses. A shaken start has each up to this many times more or less.
const SHAKE: f64 = 8.0;

pub(super) fn spread(tile: &Tile, net: &Net) -> Result<Mesh, Flaw> {
    let fixed: Vec<Option<Point>> = (0..net.knots.len()).map(|knot| net.fixed(tile, knot)).collect();
    let mobility = |knot: usize| match fixed[knot] {
        Some(_) => Mobility::Fixed,
        None if net.lone_sites.iter().any(|lone| lone.knot == knot) => Mobility::Absent,
        None => Mobility::Free,
    };
    let knots: Vec<Point> = fixed.iter().map(|point| point.unwrap_or_default()).collect();
    let pieces = |strand: usize| match net.strands[strand].fibre {
        Fibre::Rim | Fibre::Touch(_) if !net.is_winding(strand) => 1,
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

    if let Some(seed) = net.fit.shake {
        let mut rng = fastrand::Rng::with_seed(seed);
        for (_, stiffness) in &mut springs {
            *stiffness *= libm::pow(SHAKE, 2.0 * rng.f64() - 1.0);
        }
    }

    let is_free: Vec<bool> =
        (0..count).map(|point| mesh.mobility.get(point).is_none_or(|&mobility| mobility == Mobility::Free)).collect();
    // A centre is linked to a whole ring, and so says nothing of what is near.
    let is_local = |&[_, other]: &[usize; 2]| !matches!(net.knots.get(other), Some(Knot::Ball(_)));
    let mut equations = Equations::new(&is_free, springs.iter().map(|&(ends, _)| ends).filter(is_local));
    // Every free point starts at the origin.
    let at = |point: usize| mesh.points.get(point).copied().unwrap_or_default();
    for ([a, b], stiffness) in springs {
        let weight = stiffness.sqrt();
        for push in [Vec2::new(weight, 0.0), Vec2::new(0.0, weight)] {
            equations.add(&[(a, push), (b, -push), (b, Vec2::ZERO)], push.dot(at(a) - at(b)));
        }
    }
    for (point, step) in mesh.points.iter_mut().zip(equations.solve(0.0)?) {
        *point += step;
    }
    Ok(mesh)
}
