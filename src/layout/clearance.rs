//! How far apart things must stay.
//!
//! Unrelated things keep a strip of farm between them. Things that are joined may come as close as a fair angle at
//! their joint allows, so one rule, by distance along the net, keeps junctions open and curves wide.

use super::mesh::{Mesh, Mobility};
use super::net::{Fibre, Knot, Net};
use super::solver::Clearance;
use crate::geometry::Polyline;

/// The strip of farm between two things, before any shrinking.
const GAP: f64 = 0.1;
/// Even when squeezed, a strip this wide still reads as farm.
const NARROWEST_GAP: f64 = 0.06;
/// Distance apart for each unit of distance along the net: 0.6 keeps the arms of a junction 74° apart.
const OPENING: f64 = 0.6;
/// The same at a corner or a contact, where things part gently.
const GENTLE_OPENING: f64 = 0.2;
/// The share of a contact's length that things keep apart across it, so that they do not push it open.
const ACROSS_CONTACT: f64 = 0.8;
/// The stiffness of an ordinary gap: more than any goal of looks.
pub(super) const FIRM: f64 = 1500.0;
/// A farm that is squeezed shut is a wrong picture, where a narrow gap is only a poor one.
const UNYIELDING: f64 = 12_000.0;
/// Sites like a little more room than they need.
const ELBOW_ROOM: f64 = 0.1;
const SOFT: f64 = 25.0;

/// What touches the rim reaches it by a spur, since running off the tile would look like an exit.
const SPUR_LENGTH: f64 = 0.14;
/// Two roads or rivers that touch keep their own edges, or they would read as joined.
const SEAM: f64 = 0.008;
/// Other things that touch overlap, so that no farm slips between them.
const OVERLAP: f64 = 0.03;
/// A contact with no length would have no direction.
const SHORTEST_CONTACT: f64 = 0.025;
/// Long enough to go round a farm.
const RING_LENGTH: f64 = 0.6;
/// How much of a line shows between the things at its ends, before and after shrinking. A separator needs more, to
/// hold a tree or two.
const LINE_SHOWN: (f64, f64) = (0.12, 0.07);
const BARRIER_SHOWN: (f64, f64) = (0.17, 0.09);

pub(super) fn gap(net: &Net) -> f64 {
    (GAP * net.scale).max(NARROWEST_GAP)
}

/// The length that a `touch` has, and the least that any other strand needs to be seen.
pub(super) fn rest_length(net: &Net, index: usize) -> f64 {
    let strand = &net.strands[index];
    let reach: f64 = strand.ends.iter().map(|&knot| net.radii[knot]).sum();

    let met = |&knot: &usize| {
        let others = net
            .leaving(knot)
            .filter(|&step| net.fibre(step) != strand.fibre)
            .map(|step| net.strands[step.strand].half_width);
        if matches!(net.knots[knot], Knot::Site(_) | Knot::Mouth(_)) {
            net.radii[knot]
        } else {
            others.fold(0.0, f64::max)
        }
    };
    let showing =
        |(usual, least): (f64, f64)| strand.ends.iter().map(met).sum::<f64>() + (usual * net.scale).max(least);
    let is_on_course = |&knot: &usize| net.leaving(knot).any(|step| matches!(net.fibre(step), Fibre::Course(_)));
    match strand.fibre {
        Fibre::Rim | Fibre::Tether => 0.0,
        Fibre::Touch(_) if net.reaches_rim(index) => reach + SPUR_LENGTH * net.scale,
        Fibre::Touch(_) if strand.ends.iter().all(is_on_course) => reach + SEAM,
        Fibre::Touch(_) => (reach - OVERLAP).max(SHORTEST_CONTACT),
        _ if strand.ends[0] == strand.ends[1] => RING_LENGTH * net.scale,
        Fibre::Barrier(_) => showing(BARRIER_SHOWN),
        Fibre::Wall | Fibre::Course(_) => showing(LINE_SHOWN),
    }
}

/// How far apart the net lets each pair of knots be.
struct Slack {
    along: Vec<Vec<f64>>,
    gentle: Vec<Vec<f64>>,
}

impl Slack {
    fn new(net: &Net, lengths: &[f64]) -> Self {
        let count = net.knots.len();
        let mut along = vec![vec![f64::INFINITY; count]; count];
        for (knot, row) in along.iter_mut().enumerate() {
            row[knot] = 0.0;
        }
        for (strand, &length) in net.strands.iter().zip(lengths).filter(|(strand, _)| strand.fibre != Fibre::Tether) {
            let [a, b] = strand.ends;
            along[a][b] = along[a][b].min(length);
            along[b][a] = along[a][b];
        }
        for via in 0..count {
            for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
                along[a][b] = along[a][b].min(along[a][via] + along[via][b]);
            }
        }
        let is_sharp = |&knot: &usize| match net.knots[knot] {
            Knot::Corner(_) => net.leaving(knot).count() > 2,
            Knot::Middle(_) => net.has_wall(knot),
            _ => false,
        };
        let mut passes: Vec<([usize; 2], f64)> = (0..count).filter(is_sharp).map(|knot| ([knot; 2], 0.0)).collect();
        for (index, strand) in
            net.strands.iter().enumerate().filter(|(_, strand)| matches!(strand.fibre, Fibre::Touch(_)))
        {
            let [a, b] = strand.ends;
            passes.extend([[a, b], [b, a]].map(|ends| (ends, ACROSS_CONTACT * rest_length(net, index))));
        }
        let through = |a: usize, b: usize| {
            passes
                .iter()
                .map(|&([near, far], width)| width + GENTLE_OPENING * (along[a][near] + along[far][b]))
                .fold(f64::INFINITY, f64::min)
        };
        Self { gentle: (0..count).map(|a| (0..count).map(|b| through(a, b)).collect()).collect(), along }
    }

    fn between(&self, a: &NetPosition, b: &NetPosition) -> f64 {
        let is_one_strand = a.strand.is_some() && a.strand == b.strand;
        let mut slack = if is_one_strand { OPENING * (a.ends[0].1 - b.ends[0].1).abs() } else { f64::INFINITY };
        for ((from, to_from), (to, to_to)) in a.ends.iter().flat_map(|&a| b.ends.map(|b| (a, b))) {
            let extra = to_from + to_to;
            slack =
                slack.min(OPENING * (self.along[from][to] + extra)).min(self.gentle[from][to] + GENTLE_OPENING * extra);
        }
        slack
    }
}

/// Where a point is along the net: its distance to the knots at the two ends of its strand.
#[derive(Clone, Copy)]
struct NetPosition {
    strand: Option<usize>,
    ends: [(usize, f64); 2],
    radius: f64,
}

pub(super) fn clearances(net: &Net, mesh: &Mesh) -> Vec<Clearance> {
    let lengths: Vec<f64> =
        (0..net.strands.len()).map(|strand| mesh.strand_line(strand).length().max(rest_length(net, strand))).collect();
    let slack = Slack::new(net, &lengths);
    let at = |strand: usize, fraction: f64| {
        let [a, b] = net.strands[strand].ends;
        let ends = [(a, lengths[strand] * fraction), (b, lengths[strand] * (1.0 - fraction))];
        NetPosition { strand: Some(strand), ends, radius: net.strands[strand].half_width }
    };
    let mut positions: Vec<NetPosition> = (0..net.knots.len())
        .map(|knot| NetPosition { strand: None, ends: [(knot, 0.0); 2], radius: net.radii[knot] })
        .collect();
    let mut clearances = Vec::new();
    for (strand, chain) in mesh.chains.iter().enumerate() {
        let pieces = chain.len() - 1;
        positions.extend((1..pieces).map(|piece| at(strand, piece as f64 / pieces as f64)));
        if net.strands[strand].fibre.is_drawn() {
            let distance = rest_length(net, strand) / pieces as f64;
            clearances.extend(chain.windows(2).map(|pair| Clearance {
                point: pair[0],
                piece: [pair[1]; 2],
                distance,
                stiffness: FIRM,
            }));
        }
    }

    let kind = |point: usize| net.knots.get(point).copied();
    let is_site = |point: usize| matches!(kind(point), Some(Knot::Site(_)));
    let is_ball = |point: usize| matches!(kind(point), Some(Knot::Ball(_)));
    let mut is_solid: Vec<bool> = mesh.mobility.iter().map(|&mobility| mobility != Mobility::Absent).collect();
    for (chain, _) in mesh.chains.iter().zip(&net.strands).filter(|(_, strand)| strand.fibre == Fibre::Tether) {
        for &point in &chain[1..chain.len() - 1] {
            is_solid[point] = false;
        }
    }
    let discs: Vec<usize> = (0..net.knots.len())
        .filter(|&knot| is_solid[knot] && matches!(net.knots[knot], Knot::Site(_) | Knot::Mouth(_)))
        .collect();
    let pieces: Vec<(usize, [usize; 2])> = mesh.pieces(net).collect();
    for point in (0..mesh.points.len()).filter(|&point| is_solid[point]) {
        let own = &positions[point];
        let mut keep = |piece: [usize; 2], other: NetPosition| {
            let is_site_at_rim =
                is_site(point) && other.strand.is_some_and(|strand| net.strands[strand].fibre == Fibre::Rim);
            let needed = own.radius + other.radius + if is_ball(point) { 0.0 } else { gap(net) };
            // However it is joined to the rim, a site stays wholly on the tile.
            let slack = slack.between(own, &other).max(if is_site_at_rim { own.radius + NARROWEST_GAP } else { 0.0 });
            let stiffness = if is_ball(point) || is_site_at_rim { UNYIELDING } else { FIRM };
            clearances.push(Clearance { point, piece, distance: needed.min(slack), stiffness });
            if is_site(point) && slack > needed {
                let distance = (needed + ELBOW_ROOM).min(slack);
                clearances.push(Clearance { point, piece, distance, stiffness: SOFT });
            }
        };
        for &(strand, piece) in &pieces {
            if !piece.contains(&point)
                && [point, piece[0], piece[1]].iter().any(|&end| mesh.mobility[end] == Mobility::Free)
            {
                let chain = &mesh.chains[strand];
                let rank = chain.iter().position(|&other| other == piece[0]).unwrap_or(0) as f64;
                let (fraction, _) = Clearance { point, piece, distance: 0.0, stiffness: 0.0 }.measure(&mesh.points);
                keep(piece, at(strand, (rank + fraction) / (chain.len() - 1) as f64));
            }
        }
        if is_ball(point) || discs.contains(&point) {
            for &disc in discs.iter().filter(|&&disc| disc < point) {
                keep([disc; 2], positions[disc]);
            }
        }
    }
    clearances
}
