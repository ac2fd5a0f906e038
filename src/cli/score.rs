//! `score`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use super::{Session, Stop, output};
use crate::boards::{Item, PlayedBoard};
use crate::publish;

/// Play a board file, and list the points of each turn
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tilewright score my-pack/boards/example.toml\n  tilewright score game.toml --format json"
)]
pub(super) struct Score {
    /// A board's file
    board: PathBuf,
    /// How to print the points
    #[arg(long, value_enum, default_value_t = Format::Human, ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Human,
    Json,
}

/// Points by player.
#[derive(Serialize, JsonSchema)]
struct Points(#[schemars(with = "std::collections::BTreeMap<String, i64>")] Map<String, Value>);

/// A board's points.
#[derive(Serialize, JsonSchema)]
#[serde(rename = "Tilewright score")]
pub(super) struct ScoreSheet<'a> {
    /// The version of this format. Later releases may add keys without changing it.
    format: u32,
    /// One entry for each turn of the board.
    turns: Vec<Turn<'a>>,
    /// Final scoring.
    end: Scoring<'a>,
    /// Every player's points, with final scoring.
    totals: Points,
    /// For each player, the counters and titles that they end with.
    #[schemars(with = "std::collections::BTreeMap<String, std::collections::BTreeMap<String, u32>>")]
    counters: Map<String, Value>,
    /// The names of the rules that are played by hand, and that no score here follows.
    left_out: &'a [String],
}

/// One tile laid.
#[derive(Serialize, JsonSchema)]
struct Turn<'a> {
    /// Null for scenery.
    player: Option<&'a str>,
    /// `pack/tile`.
    tile: String,
    #[serde(flatten)]
    scoring: Scoring<'a>,
    /// Whether it earns a further turn.
    again: bool,
    /// Why it is refused, in words, if the board expects that. Its tile is then not laid.
    illegal: Option<&'a str>,
}

/// What was scored at one time.
#[derive(Serialize, JsonSchema)]
struct Scoring<'a> {
    /// The points of the players who scored any.
    points: Points,
    /// What they are for.
    items: &'a [Item],
}

impl<'a> ScoreSheet<'a> {
    fn new(board: &'a PlayedBoard) -> Self {
        let by_player = |points: Vec<i64>| board.players.iter().cloned().zip(points.into_iter().map(Value::from));
        let scoring = |items: &'a [Item]| Scoring {
            points: Points(by_player(board.points_in(items)).filter(|(_, points)| points != 0).collect()),
            items,
        };
        let turns = board.turns.iter().map(|turn| Turn {
            player: turn.player.map(|player| board.players[player].as_str()),
            tile: turn.tile.to_string(),
            scoring: scoring(&turn.items),
            again: turn.earns_a_turn,
            illegal: turn.refusal.as_ref().map(|refused| refused.reason.as_str()),
        });
        let totals = Points(by_player(board.totals.clone()).collect());
        let held = board.counters.iter().map(|held| Value::from_iter(held.iter().cloned()));
        let counters = board.players.iter().cloned().zip(held).collect();
        Self {
            format: 1,
            turns: turns.collect(),
            end: scoring(&board.closing),
            totals,
            counters,
            left_out: &board.left_out,
        }
    }
}

impl Score {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let board = session.board(&self.board)?;
        Ok(output::print(&match self.format {
            Format::Human => publish::plain::write(&publish::score_article(&board)),
            Format::Json => output::json(&ScoreSheet::new(&board)),
        })?)
    }
}
