//! A plane drawing into verified outlines.
//!
//! The drawing becomes a net of strands (`weave`), which is spread out without a crossing (`spread`) and then relaxed
//! toward familiar shapes without ever letting one strand pass another (`goals`, `solver`). The outlines are traced
//! from that (`trace`), cut out of the tile and compared with the derived farms (`verify`). Lengths are in sides.

mod clearance;
mod flaw;
mod goals;
mod mesh;
mod net;
mod relax;
mod sizes;
mod solver;
mod spots;
mod spread;
#[cfg(test)]
mod tests;
mod trace;
mod verify;
mod walls;
mod weave;

use kurbo::{Circle, Point, Vec2};

use crate::design::Design;
use crate::diag::{Code, Diagnostic};
use crate::geometry::Region;
use crate::model::{Form, Mark, Terrain, Tile};
use crate::text::{checksum, fold};
use flaw::Flaw;

/// The widths that a theme may change. Layout needs them, so that the outlines are the ones that are painted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Widths {
    pub road: f64,
    pub river: f64,
    pub separator: f64,
}

impl Default for Widths {
    fn default() -> Self {
        Self { road: 0.085, river: 0.18, separator: 0.085 }
    }
}

impl Widths {
    pub fn of(self, terrain: &Terrain) -> f64 {
        if terrain.form() == Form::River { self.river } else { self.road }
    }
}

/// Where everything on a tile is. The lists follow those of the tile and of its topology.
#[derive(Debug, Clone, Default)]
pub(crate) struct Layout {
    pub segments: Vec<SegmentLayout>,
    pub sites: Vec<SiteLayout>,
    pub separators: Vec<SeparatorLayout>,
    pub farms: Vec<FarmLayout>,
    /// Specks of ground where things meet. They are no farm's.
    pub crumbs: Region,
    pub gates: Vec<Entrance>,
    /// Where tunnels and viaducts leave the ground.
    pub mouths: Vec<Entrance>,
    pub bridges: Vec<Bridge>,
    pub marks: Vec<(Mark, Circle)>,
    /// A free place for the expansion symbol.
    pub symbol: Circle,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct SegmentLayout {
    /// What is on the ground.
    pub region: Region,
    /// The centre lines of a road or river on the ground, or a city's walls with the city on their right.
    pub lines: Vec<Vec<Point>>,
    /// The centre lines of what runs underground or overhead.
    pub spans: Vec<Vec<Point>>,
    pub follower: Point,
}

#[derive(Debug, Clone)]
pub(crate) struct SiteLayout {
    pub region: Region,
    pub disc: Circle,
    /// The directions in which roads and rivers leave it.
    pub doors: Vec<Vec2>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct SeparatorLayout {
    /// For a `touch`, the sliver of ground that seals the contact.
    pub region: Region,
    pub lines: Vec<Vec<Point>>,
}

#[derive(Debug, Clone)]
pub(crate) struct FarmLayout {
    pub region: Region,
    pub follower: Point,
}

/// Where a road or river leaves the open ground.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Entrance {
    pub segment: usize,
    pub at: Point,
    /// The way that it is heading as it goes in.
    pub heading: Vec2,
}

#[derive(Debug, Clone)]
pub(crate) struct Bridge {
    pub upper: usize,
    /// The upper segment's centre line, from one bank to the other.
    pub deck: Vec<Point>,
}

/// How much sites and gaps shrink in the first attempts. Repeats try other drawings with the same farms.
const FIRST_SCALES: [f64; 8] = [1.0, 1.0, 0.85, 0.85, 0.7, 0.7, 0.6, 0.6];
const LATER_SCALES: std::ops::Range<f64> = 0.3..0.75;
const MOST_ATTEMPTS: usize = 48;
/// After this many attempts, the best so far will do.
const ENOUGH_ATTEMPTS: usize = 6;
/// A layout whose gaps are squeezed by less than this share is not worth bettering.
const EASY_STRAIN: f64 = 0.2;
/// Past this size, a net takes seconds to relax and cannot fit on a tile anyway.
const MOST_STRANDS: usize = 110;

/// Lays out a tile. The result is always verified: a picture with other farms is an error, never a result.
pub(crate) fn lay_out(design: &Design, widths: Widths) -> Result<Layout, Diagnostic> {
    let tile = &design.tile;
    let mut layout = best_attempt(design, widths).map_err(|flaws| failure(tile, &flaws).on_tile(Some(&tile.id)))?;
    spots::place(design, &mut layout, widths);
    Ok(layout)
}

/// The least strained layout that passes verification, or else the flaw of each attempt.
fn best_attempt(design: &Design, widths: Widths) -> Result<Layout, Vec<Flaw>> {
    let tile = &design.tile;
    let mut rng = rng_for(tile);
    let (mut best, mut least_cost, mut flaws) = (None, f64::INFINITY, Vec::new());
    for attempt in 0..MOST_ATTEMPTS {
        if attempt >= ENOUGH_ATTEMPTS && best.is_some() {
            break;
        }
        let scale = match FIRST_SCALES.get(attempt) {
            Some(&scale) => scale,
            None => LATER_SCALES.start + (LATER_SCALES.end - LATER_SCALES.start) * rng.f64(),
        };
        let net = weave::weave(tile, &design.topology.drawing(&mut rng), widths, scale, &mut rng);
        if net.strands.len() > MOST_STRANDS {
            flaws.push(Flaw::TooManyStrands(net.strands.len()));
            break;
        }
        let (mesh, strain) = match relax::relax(tile, &net) {
            Ok(relaxed) => relaxed,
            Err(flaw) => {
                flaws.push(flaw);
                continue;
            }
        };
        let cost = strain + (1.0 - scale);
        if least_cost <= cost {
            continue;
        }
        let mut layout = trace::trace(tile, &net, &mesh, widths, &mut rng);
        match verify::verify(design, &mut layout) {
            Ok(()) if strain < EASY_STRAIN => return Ok(layout),
            Ok(()) => (best, least_cost) = (Some(layout), cost),
            Err(flaw) => flaws.push(flaw),
        }
    }
    best.ok_or(flaws)
}

/// Blames the hint that was missed last, or else any hint, or else the tile.
fn failure(tile: &Tile, flaws: &[Flaw]) -> Diagnostic {
    let missed = flaws.iter().rev().find_map(|flaw| if let Flaw::MissedHint(hint) = *flaw { Some(hint) } else { None });
    let Some(hint) = missed.or(tile.hints().next()) else {
        return Diagnostic::new(Code::NoLayout, tile.id.span, "no picture was found that shows this tile's farms").help(
            "steer it with `at` and `size` on its sites and `via` on its segments and separators, or put less on it",
        );
    };
    let mut diagnostic =
        Diagnostic::new(Code::ImpossibleHint, hint, "no picture that follows this hint has the tile's farms")
            .help("move it away from the rim and from what lies near, make the site smaller, or remove the hint");
    for other in tile.hints().filter(|&other| other != hint) {
        diagnostic = diagnostic.label(other, "or this hint is in the way");
    }
    diagnostic
}

/// Variation is seeded by the id alone, so that adding a tile changes no other.
pub(crate) fn rng_for(tile: &Tile) -> fastrand::Rng {
    fastrand::Rng::with_seed(checksum(fold(&tile.id).as_bytes()))
}
