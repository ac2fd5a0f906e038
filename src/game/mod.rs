//! The game, as moves and events. Boards and simulated players both drive a [`Game`].
//!
//! The rules are data (`rulebook`) over a few mechanisms: `table` lays tiles and joins their parts, `figures` puts
//! figures on them and `scoring` counts. `play` takes turns with those, and deals from a `deck`.

mod award;
mod deck;
mod figures;
mod grid;
mod moves;
mod network;
mod openings;
mod pattern;
mod piece;
mod play;
mod rulebook;
mod scoring;
mod sides;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use award::{Origin, Source};
pub(crate) use deck::Deck;
pub(crate) use figures::Refusal;
pub(crate) use grid::{Placement, Rotation, Space};
pub(crate) use moves::{Event, Illegal, Laying, Move, Phase};
pub(crate) use network::{Meeple, NodeId, Player};
pub(crate) use pattern::Pattern;
pub(crate) use piece::{Kit, PieceId};
pub(crate) use play::Game;
pub(crate) use rulebook::{Circumstances, FeatureRules, Rulebook};
pub(crate) use table::{LaidSide, Misfit, Table};
