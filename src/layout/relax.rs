//! From a net to a settled mesh.

use kurbo::{Point, Vec2};

use super::clearance::{self, FIRM};
use super::flaw::Flaw;
use super::mesh::{Mesh, Mobility};
use super::net::{Fibre, Knot, LoneSite, Net};
use super::solver::{self, Goal};
use super::{goals, spread, trace};
use crate::geometry::{Polyline, nearest_fraction, unit};
use crate::model::{Level, Tile};

/// Goals are weighted by the present lengths, so they are set again for each round.
const MOST_ROUNDS: usize = 10;
const STEPS_A_ROUND: usize = 14;
/// The round in which lone sites join in, once the rest has its rough shape.
const LONE_ROUND: usize = 2;
/// A round that moves no point this far is the last.
const SETTLED: f64 = 0.012;

/// The places tried for a lone site are this far apart, which is finer than the narrowest farm.
const GRID: f64 = 0.04;
/// Room counts this much more than being near the wanted place.
const WORTH_OF_ROOM: f64 = 4.0;
/// A site with an `at` only needs to be off the lines: it pushes them away afterwards.
const ROOM_FOR_HINT: f64 = 0.02;
/// Two points in one place would have no direction to part in, so a site is put a hair off a ball or another site.
const OFF_BALL: Vec2 = Vec2::new(0.002, 0.001);
const OFF_SITE: f64 = 1e-4;

/// How far a site keeps from the middle of a viaduct, to be clear of its deck.
const SPAN_CLEARANCE: f64 = 0.07;
/// A site that is clear by less than this is still held, or it would slide back.
const SPAN_HOLD: f64 = 0.02;
/// A site that is nearer than this to the middle is on neither hand.
const UNDER_SPAN: f64 = 0.01;
/// Stronger than a site's pull to the middle, and weaker than any clearance.
const SPAN_STIFFNESS: f64 = 250.0;

/// The mesh, and the largest share by which any gap in it is squeezed.
pub(super) fn relax(tile: &Tile, net: &Net) -> Result<(Mesh, f64), Flaw> {
    let mut mesh = spread::spread(tile, net)?;
    let mut clearances = Vec::new();
    for round in 0..MOST_ROUNDS {
        mesh = mesh.respaced(net).unwrap_or(mesh);
        if round == LONE_ROUND {
            for lone in &net.lone_sites {
                place_lone_site(tile, net, &mut mesh, lone)?;
            }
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
    let stretched = touches.map(|strand| mesh.strand_line(strand).length() - clearance::rest_length(net, strand));
    let strain = squeezed.chain(stretched).fold(0.0, f64::max) / clearance::gap(net);
    Ok((mesh, strain))
}

/// Puts a site where it is asked for, or else where its faces have room and it is near the middle.
fn place_lone_site(tile: &Tile, net: &Net, mesh: &mut Mesh, lone: &LoneSite) -> Result<(), Flaw> {
    let (site, knot) = (&tile.sites[lone.site], lone.knot);
    let wanted = site.at.map_or(tile.shape.centre(site.space), |at| at.value);
    let spans = trace::spans(tile, net, mesh);
    let room = |point: Point| {
        let to_pieces = mesh.pieces(net).map(|(strand, piece)| {
            let [a, b] = piece.map(|end| mesh.points[end]);
            a.lerp(b, nearest_fraction(point, a, b)).distance(point) - net.strands[strand].half_width
        });
        let is_site =
            |other: &usize| matches!(net.knots[*other], Knot::Site(_)) && mesh.mobility[*other] == Mobility::Free;
        let to_sites =
            (0..net.knots.len()).filter(is_site).map(|other| mesh.points[other].distance(point) - net.radii[other]);
        to_pieces.chain(to_sites).chain(spans.iter().map(|span| span.line.nearest(point).1)).fold(f64::MAX, f64::min)
    };
    let enough = if site.at.is_some() { ROOM_FOR_HINT } else { net.radii[knot] + clearance::gap(net) };
    let score = |point: Point| {
        let in_other_half = f64::from(u8::from(tile.shape.space_at(point) != site.space));
        WORTH_OF_ROOM * room(point).min(enough) - point.distance(wanted) - in_other_half
    };

    let grid = (0..(tile.shape.spaces() as f64 / GRID) as usize)
        .flat_map(|x| (0..(1.0 / GRID) as usize).map(move |y| Point::new(x as f64 + 0.5, y as f64 + 0.5)));
    let balls = (0..net.knots.len()).filter(|&other| matches!(net.knots[other], Knot::Ball(_)));
    let candidates = grid
        .map(|cell| (cell.to_vec2() * GRID).to_point())
        .chain([wanted])
        .chain(balls.map(|ball| mesh.points[ball] + OFF_BALL));
    let allowed = candidates.filter(|&point| lone.faces.iter().any(|&face| mesh.is_in_face(point, face, net)));
    let best = allowed.map(|point| (score(point), point)).max_by(|a, b| a.0.total_cmp(&b.0));
    let (_, best) = best.ok_or(Flaw::NoGround(lone.site))?;
    mesh.points[knot] = best + (OFF_SITE * libm::sin(knot as f64), OFF_SITE * libm::cos(knot as f64));
    mesh.mobility[knot] = Mobility::Free;
    Ok(())
}

/// A viaduct would hide a site beneath it, so such a site is nudged aside.
fn out_from_under_spans(tile: &Tile, net: &Net, mesh: &Mesh) -> Vec<Goal> {
    let mut goals = Vec::new();
    for span in trace::spans(tile, net, mesh) {
        let segment = &tile.segments[span.segment];
        if segment.level != Level::Viaduct {
            continue;
        }
        for knot in (0..net.knots.len()).filter(|&knot| mesh.mobility[knot] == Mobility::Free) {
            let Knot::Site(site) = net.knots[knot] else { continue };
            let (along, off) = span.line.nearest(mesh.points[knot]);
            let wanted = net.radii[knot] + SPAN_CLEARANCE;
            if off >= wanted + SPAN_HOLD || tile.sites[site].at.is_some() || segment.sites().any(|end| end == site) {
                continue;
            }
            let (foot, heading) = span.line.walk(along);
            let axis = if off > UNDER_SPAN { unit(mesh.points[knot] - foot) } else { heading.turn_90() };
            let weight = SPAN_STIFFNESS.sqrt();
            let value = weight * (axis.dot(foot.to_vec2()) + wanted);
            goals.push(Goal::Linear { points: [(knot, weight), (knot, 0.0), (knot, 0.0)], axis, value });
        }
    }
    goals
}
