//! A board that has been played.

use schemars::JsonSchema;
use serde::Serialize;

use crate::design::TileRef;
use crate::game::{Origin, Placement};
use crate::language::Phrase;
use crate::model::{Figure, Fonts, Spot};

/// A board that was legal and scored as it expected.
#[derive(Debug)]
pub(crate) struct PlayedBoard {
    pub name: String,
    pub description: Option<String>,
    pub players: Vec<String>,
    pub turns: Vec<PlayedTurn>,
    /// Final scoring.
    pub closing: Vec<Item>,
    pub totals: Vec<i64>,
    /// For each player, the counters and titles that they end with.
    pub counters: Vec<Vec<(String, u32)>>,
    /// The names of the rules that are played by hand.
    pub left_out: Vec<String>,
    /// Those of all its packs, for the names of the players.
    pub fonts: Fonts,
}

#[derive(Debug)]
pub(crate) struct PlayedTurn {
    /// An index into the players. None for scenery.
    pub player: Option<usize>,
    pub tile: TileRef,
    pub placement: Placement,
    pub figure: Option<PlayedFigure>,
    pub items: Vec<Item>,
    /// What else came of it, each as a clause: "red takes back a follower".
    pub happenings: Vec<Phrase>,
    pub earns_a_turn: bool,
    /// Why it was refused, as the board expected. Its tile is then not on the table.
    pub refusal: Option<Refused>,
    pub note: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Refused {
    /// For the designer.
    pub reason: String,
    /// The same for players.
    pub why: Phrase,
    pub step: Step,
}

/// The steps of a turn that can be refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Laying,
    Setting,
    Taking,
}

#[derive(Debug, Clone)]
pub(crate) struct PlayedFigure {
    pub spot: Spot,
    pub figure: Figure,
    /// Whether it was still on the table when the last tile was laid.
    pub lasted: bool,
}

/// One line of a score sheet.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub(crate) struct Item {
    /// Who scores.
    pub player: String,
    /// How many points. It can be 0, or negative.
    pub points: i64,
    #[serde(flatten)]
    pub origin: Origin,
    /// What for, in words.
    #[schemars(with = "String")]
    pub reason: Phrase,
    /// The space of a tile of the feature, or of the tile that earned a bonus.
    pub at: [i32; 2],
}

impl PlayedBoard {
    /// The designs on it, each once.
    pub fn designs(&self) -> Vec<TileRef> {
        let mut seen = foldhash::HashSet::default();
        self.turns.iter().map(|turn| &turn.tile).filter(|&tile| seen.insert(tile)).cloned().collect()
    }

    /// The turns that its diagram shows: one that was refused only if it is the last.
    pub fn shown(&self) -> impl Iterator<Item = &PlayedTurn> {
        let earlier = &self.turns[..self.turns.len().saturating_sub(1)];
        earlier.iter().filter(|turn| turn.refusal.is_none()).chain(self.turns.last())
    }

    /// What of it a translation's `[texts]` can translate.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        let notes = self.turns.iter().flat_map(|turn| &turn.note);
        [&self.name].into_iter().chain(&self.description).chain(&self.players).chain(notes)
    }

    /// The sum of some items for each player.
    pub fn points_in(&self, items: &[Item]) -> Vec<i64> {
        points_in(&self.players, items.iter())
    }
}

pub(super) fn points_in<'a>(players: &[String], items: impl Iterator<Item = &'a Item> + Clone) -> Vec<i64> {
    let sum = |name: &String| items.clone().filter(|item| item.player == *name).map(|item| item.points).sum();
    players.iter().map(sum).collect()
}
