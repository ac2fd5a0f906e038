//! Whole games, played many times, into what a designer wants to know about a deck.
//!
//! `deck` sets a game up and `playout` plays one, with the moves that `openings` finds and `players` choose.
//! `tally` adds games up in whole numbers, so that their order cannot matter, and `report` makes estimates of that.

mod changes;
mod deck;
mod estimate;
mod openings;
mod players;
mod playout;
mod report;
mod saved;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rayon::prelude::*;

pub(crate) use changes::Quantity;
pub(crate) use deck::Deck;
pub(crate) use estimate::Estimate;
pub(crate) use players::Strategy;
pub(crate) use report::*;
pub(crate) use saved::{SAVED_BOARD_HEADING, saved_board};

use crate::design::CheckedPack;
use crate::text::words;
use playout::Playout;

pub(crate) const MAX_PLAYERS: usize = 8;

/// How the games are played.
#[derive(Debug, Clone, serde::Serialize, schemars::JsonSchema)]
pub(crate) struct Settings {
    /// The number of games.
    pub games: u32,
    /// The same seed gives the same games.
    pub seed: u64,
    /// How each player plays, in the order of play.
    pub players: Vec<Strategy>,
}

impl Settings {
    /// "2 random players", or "3 players (greedy, random and greedy)".
    pub fn describe_players(&self) -> String {
        match self.players[..] {
            [first, ..] if self.players.iter().all(|&other| other == first) => {
                words::counted(self.players.len(), &format!("{} player", first.name()))
            }
            _ => {
                let strategies = words::and(self.players.iter().map(|strategy| strategy.name()));
                format!("{} ({strategies})", words::counted(self.players.len(), "player"))
            }
        }
    }

    /// Each game has its own random numbers, whichever thread plays it.
    fn rng_for(&self, game: u32) -> fastrand::Rng {
        let stream = fastrand::Rng::with_seed(self.seed).u64(..);
        fastrand::Rng::with_seed(fastrand::Rng::with_seed(stream ^ u64::from(game)).u64(..))
    }
}

/// Plays the games. `finished` is called after each.
pub(crate) fn simulate(deck: &Deck<'_>, settings: &Settings, finished: impl Fn() + Sync) -> Findings {
    let empty = || tally::Tally::new(deck, settings.players.len());
    let play = |mut tally: tally::Tally, game| {
        tally.add_game(Playout::new(deck, settings, game));
        finished();
        tally
    };
    let tally = (0..settings.games).into_par_iter().fold(empty, play).reduce(empty, tally::Tally::merged);
    Findings::new(deck, &tally)
}

/// The packs that others among them require, which is the game that those others change.
pub(crate) fn required_among(packs: &[Arc<CheckedPack>]) -> Vec<Arc<CheckedPack>> {
    let is_required = |pack: &&Arc<CheckedPack>| packs.iter().any(|other| other.requires(pack));
    packs.iter().filter(is_required).cloned().collect()
}
