//! From a net to a settled mesh.

use kurbo::{Point, Vec2};

use super::clearance::{FIRM, Rules};
use super::flaw::Flaw;
use super::lengths::gap;
use super::mesh::{Mesh, Mobility};
use super::net::{Fibre, Knot, LoneSite, Net};
use super::solver::{self, Effort, Goal};
use super::watch::Watch;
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
/// Points slide along their lines, only to be spaced evenly again. So it is also the last if no knot moves that far,
/// and the energy changes by less than this share.
const SETTLED_ENERGY: f64 = 0.03;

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

pub(super) struct Relaxed {
    pub mesh: Mesh,
    /// The gaps that are too narrow and the contacts that are too wide: a point on each hand, and by how much.
    pub strains: Vec<([usize; 2], f64)>,
}

impl Relaxed {
    /// The worst strain, as a share of a gap.
    pub fn strain(&self, net: &Net) -> f64 {
        self.strains.iter().map(|&(_, strain)| strain).fold(0.0, f64::max) / gap(net)
    }
}

pub(super) fn relax(tile: &Tile, net: &Net, effort: &mut Effort) -> Result<Relaxed, Flaw> {
    let mut mesh = spread::spread(tile, net)?;
    let has_viaduct = tile.segments.iter().any(|segment| segment.level == Level::Viaduct);
    let has_latecomers = has_viaduct || !net.lone_sites.is_empty();
    let (mut near, mut last_energy) = (Vec::new(), f64::INFINITY);
    for round in 0..MOST_ROUNDS {
        mesh = mesh.respaced(net).unwrap_or(mesh);
        if round == LONE_ROUND {
            for lone in &net.lone_sites {
                place_lone_site(tile, net, &mut mesh, lone)?;
            }
        }
        let before = mesh.points.clone();
        let mut goals = goals::goals(tile, net, &mesh);
        if round >= LONE_ROUND && has_viaduct {
            goals.extend(out_from_under_spans(tile, net, &mesh));
        }
        let mut watch = Watch::new(Rules::new(net, &mesh), &mesh.points);
        let energy = solver::settle(&mut mesh, &goals, &mut watch, STEPS_A_ROUND, effort)?;
        near = watch.near().to_vec();
        let is_steady = (energy - last_energy).abs() < SETTLED_ENERGY * energy;
        let watched = if is_steady { &before[..net.knots.len()] } else { &before };
        let is_settled = watched.iter().zip(&mesh.points).all(|(before, &now)| before.distance(now) < SETTLED);
        last_energy = energy;
        if (is_settled || effort.spent() >= 1.0) && (round >= LONE_ROUND || !has_latecomers) {
            break;
        }
    }
    let mut strains = Vec::new();
    for clearance in near.iter().filter(|clearance| clearance.stiffness >= FIRM) {
        let (fraction, offset) = clearance.measure(&mesh.points);
        let nearest = clearance.piece[usize::from(fraction > 0.5)];
        strains.push(([clearance.point, nearest], clearance.distance - offset.length()));
    }
    for (index, strand) in net.strands.iter().enumerate() {
        if matches!(strand.fibre, Fibre::Touch(_)) && !net.reaches_rim(index) && !net.is_winding(index) {
            strains.push((strand.ends, mesh.length(index) - strand.rest_length));
        }
    }
    strains.retain(|&(_, strain)| strain > 0.0);
    Ok(Relaxed { mesh, strains })
}

/// Puts a site where it is asked for, or else where its faces have room and it is near the middle.
fn place_lone_site(tile: &Tile, net: &Net, mesh: &mut Mesh, lone: &LoneSite) -> Result<(), Flaw> {
    let (site, knot) = (&tile.sites[lone.site], lone.knot);
    let wanted = site.at.map_or(tile.shape.centre(site.space), |at| at.value);
    // Whatever is in the way: the ends of a piece or the centre of a site, and how far it reaches.
    let mut things: Vec<([Point; 2], f64)> = (mesh.pieces(net))
        .map(|(strand, piece)| (piece.map(|end| mesh.points[end]), net.strands[strand].half_width))
        .collect();
    for other in (0..net.knots.len()).filter(|&other| mesh.mobility[other] == Mobility::Free) {
        if matches!(net.knots[other], Knot::Site(_)) {
            things.push(([mesh.points[other]; 2], net.radii[other]));
        }
    }
    for span in trace::spans(tile, net, mesh) {
        things.extend(span.line.windows(2).map(|pair| ([pair[0], pair[1]], 0.0)));
    }
    let enough = if site.at.is_some() { ROOM_FOR_HINT } else { net.radii[knot] + gap(net) };

    let size = tile.shape.size();
    let grid = (0..(size.width / GRID) as usize)
        .flat_map(|x| (0..(size.height / GRID) as usize).map(move |y| Point::new(x as f64 + 0.5, y as f64 + 0.5)));
    let balls = (0..net.knots.len()).filter(|&other| matches!(net.knots[other], Knot::Ball(_)));
    let candidates = ([wanted].into_iter())
        .chain(balls.map(|ball| mesh.points[ball] + OFF_BALL))
        .chain(grid.map(|cell| (cell.to_vec2() * GRID).to_point()));
    let (mut best, mut best_score, mut last_in_the_way) = (None, f64::NEG_INFINITY, 0);
    for point in candidates {
        let cost = point.distance(wanted) + f64::from(u8::from(tile.shape.space_at(point) != site.space));
        let (mut room, needed) = (enough, (best_score + cost) / WORTH_OF_ROOM);
        // What ruled out one place is likely to rule out the next.
        for index in (last_in_the_way..things.len()).chain(0..last_in_the_way) {
            if room <= needed {
                break;
            }
            let ([a, b], reach) = things[index];
            room = room.min(a.lerp(b, nearest_fraction(point, a, b)).distance(point) - reach);
            last_in_the_way = index;
        }
        if room > needed && lone.faces.iter().any(|&face| mesh.is_in_face(point, face, net)) {
            (best, best_score) = (Some(point), WORTH_OF_ROOM * room - cost);
        }
    }
    let best = best.ok_or(Flaw::NoGround(lone.site))?;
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
