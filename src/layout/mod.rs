//! A plane drawing into verified outlines.
//!
//! The drawing becomes a net of strands (`weave`), which is spread out without a crossing (`spread`) and then relaxed
//! toward familiar shapes without ever letting one strand pass another (`goals`, `clearance`, `solver`). The outlines
//! are traced from that (`trace`), cut out of the tile and compared with the derived farms (`verify`). Where that
//! fails it is tried again (`attempts`), and in the end something is blamed (`blame`). Lengths are in sides.

mod attempts;
mod banks;
mod blame;
mod clearance;
mod equations;
mod flaw;
mod goals;
mod lengths;
mod memory;
mod mesh;
mod net;
mod relax;
mod seals;
mod sizes;
mod slack;
mod solver;
mod spaces;
mod spots;
mod spread;
mod taper;
#[cfg(test)]
mod tests;
mod trace;
mod verify;
mod walls;
mod watch;
mod weave;

use std::sync::LazyLock;

use kurbo::{Circle, Point, Vec2};

pub(crate) use taper::Taper;

use crate::design::Design;
use crate::diag::Diagnostic;
use crate::geometry::{Region, direction};
use crate::model::{Form, Mark, Set, Terrain};
use blame::Impasse;
use memory::Memory;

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
    /// Where roads and rivers go into areas, and on.
    pub passages: Vec<Entrance>,
    /// Where tunnels and viaducts leave the ground.
    pub mouths: Vec<Entrance>,
    pub bridges: Vec<Bridge>,
    pub marks: Vec<(Mark, Circle)>,
    /// A free place for the expansion symbol.
    pub symbol: Circle,
    /// The segments that could not be kept to their spaces, each with those that it is seen in.
    pub strays: Vec<(usize, Set)>,
    /// Whether the segments, sites and farms are those of the tile's painting.
    pub is_traced: bool,
    /// Where that painting differs from the tile.
    pub disputed: Vec<Point>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct SegmentLayout {
    /// What is on the ground.
    pub region: Region,
    /// The centre lines of a road or river on the ground, or a city's walls with the city on their right.
    pub lines: Vec<Vec<Point>>,
    /// The centre lines of what runs underground or overhead.
    pub spans: Vec<Vec<Point>>,
    /// How wide a road or river is.
    pub taper: Taper,
    pub follower: Point,
}

#[derive(Debug, Clone)]
pub(crate) struct SiteLayout {
    pub region: Region,
    pub disc: Circle,
    /// The directions in which roads and rivers leave it.
    pub doors: Vec<Vec2>,
}

impl SiteLayout {
    /// The directions that lie farthest from the doors and from each other.
    pub fn free_directions(&self, count: usize) -> Vec<Vec2> {
        let mut taken = self.doors.clone();
        for _ in 0..count {
            let room = |direction: &Vec2| taken.iter().map(|other| (*other - *direction).length()).fold(2.0, f64::min);
            let all = (0..24).map(|step| direction(std::f64::consts::TAU * (f64::from(step) + 19.0) / 24.0));
            taken.extend(all.max_by(|a, b| room(a).total_cmp(&room(b))));
        }
        let mut directions = taken.split_off(self.doors.len());
        directions.sort_by(|a, b| a.y.total_cmp(&b.y));
        directions
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct SeparatorLayout {
    /// For a `touch`, the sliver of ground that seals the contact.
    pub region: Region,
    /// The centre lines. A `touch` has one only if it winds.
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

/// A layout without its marks, which belong to a pack, and the places for those.
type Outcome = Result<(Layout, Vec<Circle>), Impasse>;

static MEMORY: LazyLock<Memory<Outcome>> = LazyLock::new(|| Memory::new(memory::MOST_LAYOUTS));

/// Lays out a tile, or recalls how it was. The result is always verified: a picture with other farms is an error.
pub(crate) fn lay_out(design: &Design, widths: Widths) -> Result<Layout, Diagnostic> {
    let tile = &design.tile;
    let outcome = MEMORY.recall(tile, widths, || lay_out_afresh(design, widths));
    let (layout, places) = outcome.map_err(|impasse| impasse.diagnostic(tile))?;
    spots::check_pins(tile, &places)?;
    Ok(Layout { marks: tile.all_marks().map(|mark| mark.value.clone()).zip(places).collect(), ..layout })
}

fn lay_out_afresh(design: &Design, widths: Widths) -> Outcome {
    let mut layout = attempts::best_attempt(design, widths)?;
    let places = spots::place(design, &mut layout);
    Ok((layout, places))
}
