//! Checked packs and a board into points, and many games into statistics.
//!
//! The rules are data (`rulebook`) over a few mechanisms: `table` lays tiles and joins their parts, `figures` puts
//! figures on them and `scoring` counts. A board file (`script`, `replay`) and `simulate` drive the same table.

mod figures;
mod grid;
mod illegal;
mod network;
mod piece;
mod replay;
mod rulebook;
mod scoring;
mod script;
pub(crate) mod simulate;
mod table;

pub(crate) use grid::Placement;
pub(crate) use piece::TileRef;
pub(crate) use replay::{Item, PlayedBoard, PlayedTurn, replay};
pub(crate) use rulebook::{Circumstances, FeatureRules, Rulebook};
pub(crate) use script::Script;
