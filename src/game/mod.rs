//! The game, as moves and events. Boards and simulated players both drive a [`Game`].
//!
//! The rules are data (`rulebook`) over a few mechanisms: `table` lays tiles and joins their parts, `figures` puts
//! figures on them, `counting` and `scoring` count, and `effects` carries out the general rules. `turn` puts those in
//! order, and `play` takes turns and deals from a `deck`.

mod award;
mod counting;
mod deck;
mod effects;
mod features;
mod figures;
mod grid;
mod ledger;
mod moves;
mod network;
mod openings;
mod pattern;
mod piece;
mod play;
mod regions;
mod rulebook;
mod scoring;
mod short_forms;
mod sides;
mod table;
mod tableau;
mod tariff;
#[cfg(test)]
mod tests;
mod turn;

pub(crate) use award::{Origin, Source};
pub(crate) use deck::{Deck, MAX_TILES};
pub(crate) use effects::Occasion;
pub(crate) use features::Few;
pub(crate) use figures::Refusal;
pub(crate) use grid::{Facing, Placement, Rotation, Space};
pub(crate) use moves::{Effect, Event, Illegal, Laying, Move, Phase};
pub(crate) use network::{FigureId, Meeple, NodeId, Player};
pub(crate) use pattern::Pattern;
pub(crate) use piece::{Kit, PieceId};
pub(crate) use play::Game;
pub(crate) use rulebook::Rulebook;
pub(crate) use table::{Laid, LaidSide, Misfit, Table};
pub(crate) use tableau::check_tableau;
pub(crate) use tariff::{FeatureRules, ScoreEntry};
