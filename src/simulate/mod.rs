//! Whole games, played many times, into what a designer wants to know about a deck.
//!
//! `playout` plays one game, with `greedy` as the better of its players. `tally` adds games up in whole numbers, so
//! that their order cannot matter, and `findings` makes estimates of that.

mod changes;
mod estimate;
mod findings;
mod glance;
mod greedy;
mod outlook;
mod playout;
mod settings;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use changes::{Change, Quantity};
pub(crate) use estimate::Estimate;
pub(crate) use findings::{FeatureFindings, Findings, HandFindings, Usage};
pub(crate) use playout::Opponent;
pub(crate) use settings::{Settings, Strategy};

use crate::boards;
use crate::design::CheckedPack;
use crate::diag::Diagnostic;
use crate::game::{Deck, Rulebook};
use outlook::Stakes;
use playout::Playout;
use tally::Tally;

pub(crate) const MAX_PLAYERS: usize = boards::PLAYER_NAMES.len();

/// Two versions are compared within this many batches of their games: enough for an interval, and few enough to keep.
const BATCHES: u32 = 50;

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
    /// The same number of games with the required packs alone, if there are any, or with the other version of a pack.
    pub baseline: Option<Findings>,
    /// What differs from the baseline.
    pub changes: Vec<Change>,
}

impl Simulation {
    pub fn new(settings: Settings, findings: Findings, baseline: Option<Findings>) -> Self {
        let changes =
            baseline.as_ref().map(|baseline| changes::changes(baseline, &findings, false)).unwrap_or_default();
        Self { format: 1, settings, findings, baseline, changes }
    }
}

/// Plays the games. `finished` is called after each.
pub(crate) fn simulate(deck: &Deck, settings: &Settings, finished: impl Fn() + Sync) -> Result<Findings, Diagnostic> {
    Ok(Findings::new(deck, &play(deck, settings, 0..settings.games, &finished)?))
}

/// Plays a deck and its `other` version on the same shuffles. `finished` is called after each game of either.
pub(crate) fn compare(
    deck: &Deck,
    other: &Deck,
    settings: Settings,
    finished: impl Fn() + Sync,
) -> Result<Simulation, Diagnostic> {
    let (decks, count) = ([other, deck], settings.games.min(BATCHES));
    let (mut totals, mut batches) = (decks.map(|deck| Tally::new(deck, settings.players.len())), Vec::new());
    let first_game = |batch: u32| (u64::from(settings.games) * u64::from(batch) / u64::from(count)) as u32;
    for games in (0..count).map(|batch| first_game(batch)..first_game(batch + 1)) {
        let tallies = [play(other, &settings, games.clone(), &finished)?, play(deck, &settings, games, &finished)?];
        batches.push([0, 1].map(|side| Findings::new(decks[side], &tallies[side])));
        totals = [0, 1].map(|side| std::mem::take(&mut totals[side]).merged(&tallies[side]));
    }
    let [baseline, findings] = [0, 1].map(|side| Findings::new(decks[side], &totals[side]));
    let changes = changes::paired_changes(&baseline, &findings, &batches);
    Ok(Simulation { format: 1, settings, findings, baseline: Some(baseline), changes })
}

fn play(
    deck: &Deck,
    settings: &Settings,
    games: Range<u32>,
    finished: &(impl Fn() + Sync),
) -> Result<Tally, Diagnostic> {
    let (stakes, empty) = (Stakes::new(deck), || Tally::new(deck, settings.players.len()));
    let play = |mut tally: Tally, number| {
        tally.add_game(deck, Playout::new(deck, &stakes, settings, number));
        finished();
        tally
    };
    let mut tally = games.into_par_iter().fold(empty, play).reduce(empty, |one, other| one.merged(&other));
    tally.failure.take().map_or(Ok(tally), Err)
}

/// The first game of a simulation, as a board file. `packs` are the names by which that finds them.
pub(crate) fn saved_board(deck: &Deck, settings: &Settings, packs: &[String]) -> String {
    let game = Playout::new(deck, &Stakes::new(deck), settings, 0).play(|_| ());
    let description = format!("A game with seed {}, played by {}.", settings.seed, settings.describe_players());
    boards::saved_board(&game, &description, packs)
}

/// The game that some packs change: those of them that others require. Mere rules or kinds are no game of their own.
pub(crate) fn baseline_deck(packs: &[Arc<CheckedPack>]) -> Result<Option<Deck>, Diagnostic> {
    let is_required = |pack: &&Arc<CheckedPack>| packs.iter().any(|other| other.requires(pack));
    Ok(Deck::new(Rulebook::new(&Vec::from_iter(packs.iter().filter(is_required).cloned()))?).ok())
}
