//! Whole games, played many times, into what a designer wants to know about a deck.
//!
//! `playout` plays one game, with `greedy` as the better of its players. `tally` adds games up in whole numbers, so
//! that their order cannot matter, and `findings` makes estimates of that.

mod changes;
mod estimate;
mod findings;
mod greedy;
mod playout;
mod settings;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use changes::Quantity;
pub(crate) use estimate::Estimate;
pub(crate) use findings::{FeatureFindings, Findings, HandFindings};
pub(crate) use settings::{Settings, Strategy};

use crate::boards;
use crate::design::CheckedPack;
use crate::diag::Diagnostic;
use crate::game::Deck;
use changes::Change;
use playout::Playout;
use tally::Tally;

pub(crate) const MAX_PLAYERS: usize = boards::PLAYER_NAMES.len();

/// How a deck behaved over many games.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename = "Tilewright simulation")]
pub(crate) struct Simulation {
    /// The version of this format. Later releases may add keys without changing it.
    format: u32,
    #[serde(flatten)]
    pub settings: Settings,
    #[serde(flatten)]
    pub findings: Findings,
    /// The same number of games with the required packs alone, if there are any.
    pub baseline: Option<Findings>,
    /// What differs from the baseline.
    pub changes: Vec<Change>,
}

impl Simulation {
    pub fn new(settings: Settings, findings: Findings, baseline: Option<Findings>) -> Self {
        let changes = baseline.as_ref().map(|baseline| changes::changes(baseline, &findings)).unwrap_or_default();
        Self { format: 1, settings, findings, baseline, changes }
    }
}

/// Plays the games. `finished` is called after each.
pub(crate) fn simulate(deck: &Deck, settings: &Settings, finished: impl Fn() + Sync) -> Result<Findings, Diagnostic> {
    let empty = || Tally::new(deck, settings.players.len());
    let play = |mut tally: Tally, number| {
        tally.add_game(deck, Playout::new(deck, settings, number));
        finished();
        tally
    };
    let tally = (0..settings.games).into_par_iter().fold(empty, play).reduce(empty, Tally::merged);
    match tally.failure {
        Some(failure) => Err(failure),
        None => Ok(Findings::new(deck, &tally)),
    }
}

/// The first game of a simulation, as a board file. `packs` are the names by which that finds them.
pub(crate) fn saved_board(deck: &Deck, settings: &Settings, packs: &[String]) -> String {
    let game = Playout::new(deck, settings, 0).play(|_| ());
    let description = format!("A game with seed {}, played by {}.", settings.seed, settings.describe_players());
    boards::saved_board(&game, &description, packs)
}

/// The packs that others among them require, which is the game that those others change.
pub(crate) fn required_among(packs: &[Arc<CheckedPack>]) -> Vec<Arc<CheckedPack>> {
    let is_required = |pack: &&Arc<CheckedPack>| packs.iter().any(|other| other.requires(pack));
    packs.iter().filter(is_required).cloned().collect()
}
