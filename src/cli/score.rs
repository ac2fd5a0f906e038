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
struct Points(#[schemars(with = "std::collections::BTreeMap<String, u64>")] Map<String, Value>);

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
        let by_player = |points: Vec<u64>| board.players.iter().cloned().zip(points.into_iter().map(Value::from));
        let scoring = |items: &'a [Item]| Scoring {
            points: Points(by_player(board.points_in(items)).filter(|(_, points)| points != 0).collect()),
            items,
        };
        let turns = board.turns.iter().map(|turn| Turn {
            player: turn.player.map(|player| board.players[player].as_str()),
            tile: turn.tile.to_string(),
            scoring: scoring(&turn.items),
        });
        let totals = Points(by_player(board.totals.clone()).collect());
        Self { format: 1, turns: turns.collect(), end: scoring(&board.closing), totals }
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
