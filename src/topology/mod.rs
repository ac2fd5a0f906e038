//! A tile into its plane drawing, its farms and its wagon links.
//!
//! The tile becomes a graph (`build`), the graph is drawn in every way that matters (`search`), and the faces of a
//! drawing are the farms (`faces`). No step knows any particular tile, shape or terrain.

mod blame;
mod bridges;
mod build;
mod drawing;
mod embedding;
mod faces;
mod graph;
mod interior;
mod links;
mod search;
mod shared_walls;
#[cfg(test)]
mod tests;

pub(crate) use blame::{Obstacle, blame};
pub(crate) use drawing::{Ground, PlaneDrawing};
pub(crate) use embedding::Dart;
pub(crate) use graph::{GraphNode, LinkKind};
pub(crate) use links::wagon_links;

use crate::model::{Farm, FarmName, Part, Tile};
use faces::Sketch;
use search::Search;

/// The farms of a tile, with drawings that give them.
#[derive(Debug, Clone)]
pub(crate) struct Topology {
    /// Sorted: clockwise from `NL`, then the inner ones.
    pub farms: Vec<Farm>,
    /// Never empty. Layout starts from these.
    sketches: Vec<Sketch>,
}

/// Why a tile has no one set of farms.
#[derive(Debug, Clone)]
pub(crate) enum Fault {
    /// [`blame`] says why.
    NoDrawing,
    /// The farms of two drawings.
    Ambiguous([Vec<Farm>; 2]),
    TooComplex,
}

/// Derives the farms of a tile whose sides and segments agree.
pub(crate) fn derive(tile: &Tile) -> Result<Topology, Fault> {
    let mut search = Search::new(tile);
    bridges::for_each_order(tile, &mut |cuts| {
        build::open_ground(tile, cuts).map_or(Ok(()), |graph| search.draw(graph))
    })?;
    search.finish()
}

impl Topology {
    pub fn farm_named(&self, name: FarmName) -> Option<usize> {
        faces::find_named(self.farms.iter().copied().map(Some), name)
    }

    /// The parts that have one farm on one hand and another on the other, for the pairs of farms that `wanted` accepts.
    pub fn dividers(&self, wanted: impl Fn(usize, usize) -> bool) -> Vec<Part> {
        let mut parts: Vec<Part> = (self.sketches[0].borders())
            .filter(|&(_, [a, b])| a != b && (wanted(a, b) || wanted(b, a)))
            .map(|(part, _)| part)
            .collect();
        parts.sort();
        parts.dedup();
        parts
    }

    /// One complete drawing. Where the farms leave a choice, such as the bank on which a house stands, `rng` makes it.
    pub fn drawing(&self, rng: &mut fastrand::Rng) -> PlaneDrawing {
        PlaneDrawing::new(&self.sketches[rng.u64(..self.sketches.len() as u64) as usize], rng)
    }
}
