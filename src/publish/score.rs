//! A board's points, turn by turn.

use super::{Article, Block, Table, number, text};
use crate::boards::{Item, PlayedBoard, PlayedTurn};
use crate::text::words::{self, counted};

/// "red scores city, 2 spaces and 1 pennant, besieged: 3".
fn line(item: &Item) -> String {
    format!("{} scores {}: {}", item.player, item.reason, item.points)
}

/// What happened in a turn besides the tile.
fn events(turn: &PlayedTurn) -> Vec<String> {
    let figure =
        turn.figure.map(|played| format!("{} on {}", played.figure.noun(), turn.tile.design().spot_name(played.spot)));
    let escape = turn.escaped.map(|figure| format!("{} escapes", words::a(figure.noun())));
    figure.into_iter().chain(turn.items.iter().map(line)).chain(escape).chain(turn.note.clone()).collect()
}

/// What a rulebook would say under the diagram: the turns in which points were scored or a figure escaped.
pub(super) fn story(board: &PlayedBoard) -> Vec<String> {
    let clause = |item: &Item| format!("{} scores {} ({})", item.player, item.points, item.reason);
    let mut lines = Vec::new();
    for (index, turn) in board.turns.iter().enumerate() {
        let is_last = index + 1 == board.turns.len();
        let when = if is_last { "With the last tile".into() } else { format!("With tile {}", index + 1) };
        let escape = turn
            .escaped
            .zip(turn.player)
            .map(|(figure, player)| format!("{} takes back {}", board.players[player], words::a(figure.noun())));
        lines.extend(
            turn.items
                .iter()
                .map(clause)
                .chain(escape)
                .map(|event| format!("{when}, {event}."))
                .chain(turn.note.clone()),
        );
    }
    lines.extend(board.closing.iter().map(|item| format!("At the end, {}.", clause(item))));
    lines.extend((!board.players.is_empty()).then(|| totals(board)));
    lines
}

fn totals(board: &PlayedBoard) -> String {
    let totals = board.players.iter().zip(&board.totals).map(|(player, total)| format!("{player} {total}"));
    match board.players.is_empty() {
        true => format!("{} laid, and no players.", counted(board.turns.len(), "tile")),
        false => format!("Totals: {}.", totals.collect::<Vec<_>>().join(", ")),
    }
}

pub(crate) fn score_article(board: &PlayedBoard) -> Article {
    let mut rows = Vec::new();
    let mut add = |head: [String; 4], events: Vec<String>| {
        let heads = [head].into_iter().chain(std::iter::repeat_with(Default::default));
        let events = if events.is_empty() { vec![String::new()] } else { events };
        for ([turn, player, tile, place], event) in heads.zip(events) {
            rows.push(vec![number(turn), text(player), text(tile), text(place), text(event)]);
        }
    };
    for (index, turn) in board.turns.iter().enumerate() {
        let player = turn.player.map_or("-", |player| &board.players[player]);
        let degrees = turn.placement.rotation.degrees();
        let place =
            format!("{}{}", turn.placement.at, if degrees == 0 { String::new() } else { format!(" {degrees}°") });
        add([(index + 1).to_string(), player.to_owned(), turn.tile.to_string(), place], events(turn));
    }
    if !board.closing.is_empty() {
        add(["End", "", "", ""].map(String::from), board.closing.iter().map(line).collect());
    }
    let table = Block::Table(Table::new(&["Turn", "Player", "Tile", "At", "What happens"], rows));
    let blocks =
        board.description.clone().map(Block::Paragraph).into_iter().chain([table, Block::Paragraph(totals(board))]);
    Article { title: words::capitalised(&board.name), blocks: blocks.collect() }
}
