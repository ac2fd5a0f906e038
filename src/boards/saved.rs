//! A game as a board file.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Value, value};

use crate::game::{Effect, Event, FigureId, Game, Laying, NodeId, Space, Table};

use crate::syntax::FORMAT;

/// How a saved game begins, by which it is told from a board that a designer wrote.
pub(crate) const SAVED_BOARD_HEADING: &str =
    "# Saved by `tilewright simulate`, which may replace it. Delete this line to keep it.";

pub(crate) const PLAYER_NAMES: [&str; 8] = ["red", "blue", "yellow", "green", "black", "pink", "orange", "purple"];

/// Writes a game that is over, with its points as expectations. `packs` are the names by which the file finds them.
pub(crate) fn saved_board(game: &Game, description: &str, packs: &[String]) -> String {
    let mut board = toml_edit::Table::new();
    board["description"] = value(description);
    board["packs"] = value(Array::from_iter(packs));
    format!("{SAVED_BOARD_HEADING}\n\n{}", written(game, game.players(), board))
}

/// Writes a game as an example for its own pack's folder, ended where it stands.
pub(crate) fn example_board(game: &Game, name: &str) -> String {
    let mut board = toml_edit::Table::new();
    board["name"] = value(name);
    let game = game.ended();
    let part_taken = |event: &Event| match event {
        Event::Laid(laying) => laying.player,
        other => other.award().map(|award| award.player),
    };
    // A free table has more seats than an example needs.
    let players = game.history().iter().filter_map(part_taken).map(|player| player.0 + 1).max().unwrap_or_default();
    written(&game, players.max(2).min(game.players()), board).to_string()
}

fn written(game: &Game, players: usize, mut board: toml_edit::Table) -> DocumentMut {
    board["players"] = value(Array::from_iter(PLAYER_NAMES.into_iter().take(players)));
    board["expect"] = value(InlineTable::from_iter(points(game, game.history()).take(players)));

    let played = game.history().split(|event| matches!(event, Event::Ended)).next().unwrap_or_default();
    let turns = played.chunk_by(|_, next| !matches!(next, Event::Laid(_))).map(|events| turn(game, events));
    let mut file = DocumentMut::new();
    file["format"] = value(i64::from(FORMAT));
    file["board"] = board.into();
    file["turn"] = ArrayOfTables::from_iter(turns).into();
    file
}

/// `events` run from the laying of one tile to just before the next.
fn turn(game: &Game, events: &[Event]) -> toml_edit::Table {
    let (table, mut turn) = (game.table(), toml_edit::Table::new());
    for event in events {
        match *event {
            Event::Laid(Laying { player, piece, placement }) => {
                if let Some(player) = player {
                    turn["player"] = value(PLAYER_NAMES[player.0]);
                }
                turn["tile"] = value(table.kit[piece].source.to_string());
                turn["at"] = value(coordinates(placement.at));
                if placement.rotation.degrees() != 0 {
                    turn["rotation"] = value(i64::from(placement.rotation.degrees()));
                }
            }
            Event::Deployed(node, figure) => {
                turn["meeple"] = value(table.spot_name(node));
                if figure != FigureId::default() {
                    turn["figure"] = value(&table.kit.book.figure(figure).name);
                }
            }
            Event::Picked { rule, node, .. } => {
                turn[table.kit.book.events[rule].when.name()] = value(departure(table, node))
            }
            Event::Ruled { effect: Effect::Again, .. } => turn["again"] = value(true),
            Event::Ruled { .. } | Event::Scored(_) | Event::Discarded(_) | Event::Ended => {}
        }
    }
    let scored = InlineTable::from_iter(points(game, events).filter(|&(_, points)| points != 0));
    if !scored.is_empty() {
        turn["expect"] = value(scored);
    }
    turn
}

/// Each player's name, with what they score in some events.
fn points(game: &Game, events: &[Event]) -> impl Iterator<Item = (&'static str, i64)> {
    let mut points = vec![0; game.players()];
    for award in events.iter().filter_map(Event::award) {
        points[award.player.0] += award.points;
    }
    PLAYER_NAMES.into_iter().zip(points)
}

fn coordinates(space: Space) -> Value {
    Value::from_iter([space.x, space.y].map(i64::from))
}

/// Where a figure stands, as a board's `recall` or `escape` says it.
pub(super) fn departure(table: &Table, node: NodeId) -> InlineTable {
    InlineTable::from_iter([
        ("at", coordinates(table.tile_of(node).placement.at)),
        ("from", table.spot_name(node).into()),
    ])
}
