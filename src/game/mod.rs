//! Checked packs and a board into points, and many games into statistics.
//!
//! The rules are data (`rulebook`) over a few mechanisms: `table` lays tiles and joins their parts, `figures` puts
//! figures on them and `scoring` counts. A board file (`script`, `replay`) and `simulate` drive the same table.

pub(crate) mod figures;
pub(crate) mod grid;
pub(crate) mod network;
pub(crate) mod piece;
pub(crate) mod rulebook;
pub(crate) mod scoring;
pub(crate) mod table;

pub(crate) use grid::Placement;

pub(crate) use rulebook::{Circumstances, FeatureRules, Rulebook};
