//! From a net to a settled mesh.

use kurbo::{Point, Rect};

use super::clearance::{self, FIRM};
use super::mesh::{Mesh, Role};
use super::net::{Fibre, Knot, Net, Step};
use super::solver::{self, Goal};
use super::{goals, spread, trace};
use crate::geometry::{Polyline, nearest_fraction, unit};
use crate::model::Tile;

/// Goals are weighted by the present lengths, so they are set again for each round.
const MOST_ROUNDS: usize = 10;
const STEPS_A_ROUND: usize = 14;
/// The round in which lone sites join in, once the rest has its rough shape.
const LONE_ROUND: usize = 2;
const SETTLED: f64 = 0.012;

/// The mesh, and the largest share by which any gap in it is squeezed.
pub(super) fn relax(tile: &Tile, net: &Net) -> Option<(Mesh, f64)> {
    let mut mesh = spread::spread(tile, net)?;
    let mut clearances = Vec::new();
    for round in 0..MOST_ROUNDS {
        mesh = mesh.respaced(net).unwrap_or(mesh);
        if round == LONE_ROUND {
            net.lone.iter().try_for_each(|(knot, faces)| place_lone_site(tile, net, &mut mesh, *knot, faces))?;
        }
        let before = mesh.points.clone();
        let mut goals = goals::goals(tile, net, &mesh);
        if round >= LONE_ROUND {
            goals.extend(out_from_under_spans(tile, net, &mesh));
        }
        clearances = clearance::clearances(net, &mesh);
        solver::settle(&mut mesh, &goals, &clearances, STEPS_A_ROUND)?;
        if round > LONE_ROUND && mesh.points.iter().zip(before).all(|(now, before)| now.distance(before) < SETTLED) {
            break;
        }
    }
    let firm = clearances.iter().filter(|clearance| clearance.stiffness >= FIRM);
    let squeezed = firm.map(|clearance| clearance.distance - clearance.measure(&mesh.points).1.length());
    let touches = (0..net.strands.len())
        .filter(|&strand| matches!(net.strands[strand].fibre, Fibre::Touch(_)) && !net.reaches_rim(strand));
    let stretched = touches.map(|strand| {
        mesh.line(&[Step { strand, is_forward: true }], net).length() - clearance::rest_length(net, strand)
    });
    let strain = squeezed.chain(stretched).fold(0.0, f64::max) / clearance::gap(net);
    Some((mesh, strain))
}

/// Puts a site where it is asked for, or else where its faces have room and it is near the middle.
fn place_lone_site(tile: &Tile, net: &Net, mesh: &mut Mesh, knot: usize, faces: &[usize]) -> Option<()> {
    const GRID: f64 = 0.04;
    let Knot::Site(index) = net.knots[knot] else { return None };
    let site = &tile.sites[index];
    let wanted = site.at.map_or(tile.shape.centre(site.space), |at| at.value);
    let spans = trace::spans(tile, net, mesh);
    let room = |point: Point| {
        let to_pieces = mesh.pieces(net).map(|(strand, piece)| {
            let [a, b] = piece.map(|end| mesh.points[end]);
            a.lerp(b, nearest_fraction(point, a, b)).distance(point) - net.strands[strand].half_width
        });
        let is_site = |other: &usize| matches!(net.knots[*other], Knot::Site(_)) && mesh.roles[*other] == Role::Free;
        let to_sites =
            (0..net.knots.len()).filter(is_site).map(|other| mesh.points[other].distance(point) - net.radii[other]);
        to_pieces.chain(to_sites).chain(spans.iter().map(|span| span.line.nearest(point).1)).fold(f64::MAX, f64::min)
    };
    let enough = if site.at.is_some() { 0.02 } else { net.radii[knot] + clearance::gap(net) };
    let score = |point: Point| {
        let in_other_half = f64::from(u8::from(tile.shape.space_at(point) != site.space));
        4.0 * room(point).min(enough) - point.distance(wanted) - in_other_half
    };
    let bounds = Rect::new(0.0, 0.0, tile.shape.spaces() as f64, 1.0);
    let grid = (0..(bounds.width() / GRID) as usize)
        .flat_map(|x| (0..(1.0 / GRID) as usize).map(move |y| Point::new(x as f64 + 0.5, y as f64 + 0.5)));
    let balls = (0..net.knots.len()).filter(|&other| matches!(net.knots[other], Knot::Ball(_)));
    let candidates = grid
        .map(|cell| (cell.to_vec2() * GRID).to_point())
        .chain([wanted])
        .chain(balls.map(|ball| mesh.points[ball] + (0.002, 0.001)));
    let allowed = candidates.filter(|&point| faces.iter().any(|&face| mesh.is_in_face(point, face, net)));
    let (_, best) = allowed.map(|point| (score(point), point)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    // Two points in one place would have no direction to part in.
    (mesh.points[knot], mesh.roles[knot]) =
        (best + (1e-4 * (knot as f64).sin(), 1e-4 * (knot as f64).cos()), Role::Free);
    Some(())
}

/// A viaduct would hide a site beneath it, so such a site is nudged aside.
fn out_from_under_spans(tile: &Tile, net: &Net, mesh: &Mesh) -> Vec<Goal> {
    const STIFFNESS: f64 = 250.0;
    let mut goals = Vec::new();
    for span in trace::spans(tile, net, mesh)
        .iter()
        .filter(|span| tile.segments[span.segment].level == crate::model::Level::Viaduct)
    {
        for knot in (0..net.knots.len()).filter(|&knot| mesh.roles[knot] == Role::Free) {
            let Knot::Site(site) = net.knots[knot] else { continue };
            let (along, off) = span.line.nearest(mesh.points[knot]);
            let wanted = net.radii[knot] + 0.07;
            if off < wanted + 0.02
                && tile.sites[site].at.is_none()
                && !tile.segments[span.segment].sites().any(|end| end == site)
            {
                let (foot, heading) = span.line.walk(along);
                let axis = if off > 0.01 { unit(mesh.points[knot] - foot) } else { heading.turn_90() };
                let weight = STIFFNESS.sqrt();
                goals.push(Goal::Linear {
                    points: [(knot, weight), (knot, 0.0), (knot, 0.0)],
                    axis,
                    value: weight * (axis.dot(foot.to_vec2()) + wanted),
                });
            }
        }
    }
    goals
}
