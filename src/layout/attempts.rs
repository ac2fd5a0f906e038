//! Tries one drawing of a tile after another, with things ever smaller, until one is verified.

use std::ops::Range;

use super::blame::{Blame, Impasse};
use super::flaw::Flaw;
use super::net::{Fit, Net, Winding};
use super::solver::Effort;
use super::{Layout, Widths, relax, spaces, trace, verify, weave};
use crate::design::Design;
use crate::model::{Form, Terrain, Tile};
use crate::text::checksum;

/// How much sites and gaps shrink in the first attempts. Repeats try other drawings with the same farms.
const FIRST_SCALES: [f64; 8] = [1.0, 1.0, 0.85, 0.85, 0.7, 0.7, 0.6, 0.6];
const LATER_SCALES: Range<f64> = 0.3..0.75;
const LATER_PARTINGS: Range<f64> = 1.0..2.5;
const MOST_ATTEMPTS: usize = 64;
/// From this attempt on, things that are said to touch may be joined from afar, and segments may leave their spaces.
const LAST_RESORT: usize = 24;
/// After this many attempts, the best so far will do.
const ENOUGH_ATTEMPTS: usize = 6;
/// A layout whose gaps are squeezed by less than this share is not worth bettering.
const EASY_STRAIN: f64 = 0.2;
/// Past this size, a net cannot fit on a tile. Each side past a double's six has room for some more.
const MOST_STRANDS: usize = 110;
const STRANDS_A_SIDE: usize = 12;
/// A picture in which a segment has left its spaces is worse than any squeezed one that is tried as soon.
const COST_OF_STRAYING: f64 = 0.5;

/// The least strained layout that passes verification.
pub(super) fn best_attempt(design: &Design, widths: Widths) -> Result<Layout, Impasse> {
    let tile = &design.tile;
    let (mut rng, mut effort, mut blame) = (rng_for_outlines(tile), Effort::for_shape(tile.shape), Blame::new(tile));
    let (mut best, mut least_cost, mut last_net) = (None, f64::INFINITY, Net::default());
    for attempt in 0..MOST_ATTEMPTS {
        if effort.spent() >= 1.0 || (attempt >= ENOUGH_ATTEMPTS && best.is_some()) {
            break;
        }
        // A large net can afford few attempts, so it skips ahead to the smaller scales.
        let fit = fit_for(attempt.max((effort.spent() * MOST_ATTEMPTS as f64) as usize), &mut rng);
        if least_cost <= 1.0 - fit.scale {
            break;
        }
        let net = weave::weave(tile, &design.topology.drawing(&mut rng), widths, fit, &mut rng);
        if net.strands.len() > MOST_STRANDS + STRANDS_A_SIDE * tile.shape.side_count().saturating_sub(6) {
            blame.add_flaw(Flaw::TooManyStrands(net.strands.len()));
            break;
        }
        if net == last_net {
            continue;
        }
        last_net = net;
        let net = &last_net;
        let relaxed = match relax::relax(tile, net, &mut effort) {
            Ok(relaxed) => relaxed,
            Err(flaw) => {
                blame.add_flaw(flaw);
                continue;
            }
        };
        let strain = relaxed.strain(net);
        let cost = strain + (1.0 - fit.scale);
        if least_cost <= cost {
            continue;
        }
        let mut layout = trace::trace(tile, net, &relaxed.mesh, &mut rng);
        if let Err(flaw) = verify::verify(design, &mut layout) {
            blame.add_strains(net, &relaxed);
            blame.add_flaw(flaw);
            continue;
        }
        layout.strays = spaces::strays(tile, &layout);
        if strain < EASY_STRAIN && layout.strays.is_empty() {
            return Ok(layout);
        }
        let cost = cost + COST_OF_STRAYING * layout.strays.len() as f64;
        if cost < least_cost {
            (best, least_cost) = (Some(layout), cost);
        }
    }
    best.ok_or_else(|| blame.finish())
}

fn fit_for(attempt: usize, rng: &mut fastrand::Rng) -> Fit {
    if let Some(&scale) = FIRST_SCALES.get(attempt) {
        return Fit { scale, ..Fit::default() };
    }
    let mut within = |range: Range<f64>| range.start + (range.end - range.start) * rng.f64();
    let (scale, parting) = (within(LATER_SCALES), within(LATER_PARTINGS));
    let winding = if attempt >= LAST_RESORT && rng.bool() { Winding::All } else { Winding::ToRim };
    Fit {
        scale,
        parting,
        winding,
        shake: rng.bool().then(|| rng.u64(..)),
        keeps_to_spaces: attempt < LAST_RESORT || attempt.is_multiple_of(2),
    }
}

/// Seeded by the sides alone, so that tiles differ, and a new id or mark moves nothing.
pub(super) fn rng_for_outlines(tile: &Tile) -> fastrand::Rng {
    let forms: Vec<u8> =
        tile.edges.iter().map(|edge| edge.terrains().next().map_or(Form::Field, Terrain::form) as u8).collect();
    fastrand::Rng::with_seed(checksum(&forms))
}
