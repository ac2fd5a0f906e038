//! How far apart the net lets two places be.
//!
//! Things that are joined may come as close as a fair angle at their joint allows, so one rule, by distance along the
//! net, keeps junctions open and curves wide.

use super::net::{Fibre, Knot, Net};

/// Distance apart for each unit of distance along the net: 0.6 keeps the arms of a junction 74° apart.
const OPENING: f64 = 0.6;
/// The same at a corner or a contact, where things part gently.
const GENTLE_OPENING: f64 = 0.2;
/// The share of a contact's length that things keep apart across it, so that they do not push it open.
const ACROSS_CONTACT: f64 = 0.8;

/// Where a point is along the net: its distance to the knots at the two ends of its strand.
#[derive(Clone, Copy)]
pub(super) struct NetPosition {
    pub strand: Option<usize>,
    pub ends: [(usize, f64); 2],
}

pub(super) struct Slack {
    knots: usize,
    gentle_opening: f64,
    /// By pair of knots: the distance along the net.
    along: Vec<f64>,
    /// By pair of knots: how far apart they may be by way of a corner or a contact.
    gentle: Vec<f64>,
}

impl Slack {
    /// `lengths` are those of the strands.
    pub fn new(net: &Net, lengths: &[f64]) -> Self {
        let knots = net.knots.len();
        let mut along = vec![f64::INFINITY; knots * knots];
        for knot in 0..knots {
            along[knot * knots + knot] = 0.0;
        }
        for (strand, &length) in net.strands.iter().zip(lengths).filter(|(strand, _)| strand.fibre != Fibre::Tether) {
            let [a, b] = strand.ends;
            along[a * knots + b] = along[a * knots + b].min(length);
            along[b * knots + a] = along[a * knots + b];
        }
        let mut onward = vec![0.0; knots];
        for via in 0..knots {
            onward.copy_from_slice(&along[via * knots..][..knots]);
            for (row, &to_via) in along.chunks_mut(knots).zip(&onward) {
                lower(row, onward.iter().map(|rest| to_via + rest));
            }
        }
        let (mut gentle, gentle_opening) = (vec![f64::INFINITY; knots * knots], GENTLE_OPENING * net.fit.parting);
        for ([near, far], width) in passes(net) {
            let onward = &along[far * knots..][..knots];
            for (row, &to_near) in gentle.chunks_mut(knots).zip(&along[near * knots..]) {
                lower(row, onward.iter().map(|rest| width + gentle_opening * (to_near + rest)));
            }
        }
        Self { knots, gentle_opening, along, gentle }
    }

    /// The distance along the net, and how far apart that lets the two be.
    pub fn between(&self, a: &NetPosition, b: &NetPosition) -> (f64, f64) {
        let is_one_strand = a.strand.is_some() && a.strand == b.strand;
        let mut along = if is_one_strand { (a.ends[0].1 - b.ends[0].1).abs() } else { f64::INFINITY };
        let mut gentle = f64::INFINITY;
        for (from, to_from) in a.ends {
            for (to, to_to) in b.ends {
                let (pair, extra) = (from * self.knots + to, to_from + to_to);
                along = along.min(self.along[pair] + extra);
                gentle = gentle.min(self.gentle[pair] + self.gentle_opening * extra);
            }
        }
        (along, gentle.min(OPENING * along))
    }
}

fn lower(row: &mut [f64], others: impl Iterator<Item = f64>) {
    for (value, other) in row.iter_mut().zip(others) {
        *value = if other < *value { other } else { *value };
    }
}

/// The corners and contacts at which things part gently: the knots on the two hands, and how far apart those are.
fn passes(net: &Net) -> Vec<([usize; 2], f64)> {
    let is_sharp = |&knot: &usize| match net.knots[knot] {
        Knot::Corner(_) => net.leaving(knot).count() > 2,
        Knot::Middle(_) => net.has_wall(knot),
        _ => false,
    };
    let mut passes: Vec<([usize; 2], f64)> =
        (0..net.knots.len()).filter(is_sharp).map(|knot| ([knot; 2], 0.0)).collect();
    for (index, strand) in net.strands.iter().enumerate() {
        if !matches!(strand.fibre, Fibre::Touch(_)) || (net.is_winding(index) && !net.reaches_rim(index)) {
            continue;
        }
        let [a, b] = strand.ends;
        passes.extend([[a, b], [b, a]].map(|ends| (ends, ACROSS_CONTACT * strand.rest_length)));
    }
    passes
}
