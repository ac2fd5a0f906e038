//! A board's points, turn by turn.

use super::{Article, Block, DataTable, number, text};
use crate::boards::{Item, PlayedBoard, PlayedTurn};
use crate::text::words::{self, counted};

/// "red scores city, 2 spaces and 1 pennant, besieged: 3".
fn line(item: &Item) -> String {
    format!("{} scores {}: {}", item.player, item.reason, item.points)
}

/// What happened in a turn besides the tile.
fn events(turn: &PlayedTurn) -> Vec<String> {
    let mut events = Vec::new();
    if let Some(played) = &turn.figure {
        events.push(format!("{} on {}", played.figure.noun(), turn.tile.design().spot_name(played.spot)));
    }
    events.extend(turn.items.iter().map(line));
    events.extend(turn.happenings.iter().map(ToString::to_string));
    events.extend(turn.refusal.iter().map(|refused| format!("refused: {}", refused.reason)));
    events.extend(turn.note.clone());
    events
}

fn totals(board: &PlayedBoard) -> String {
    if board.players.is_empty() {
        return format!("{} laid, and no players.", counted(board.turns.len(), "tile"));
    }
    let totals = board.players.iter().zip(&board.totals).map(|(player, total)| format!("{player} {total}"));
    format!("Totals: {}.", totals.collect::<Vec<_>>().join(", "))
}

pub(crate) fn score_article(board: &PlayedBoard) -> Article {
    let mut rows = Vec::new();
    let mut add = |mut head: [String; 4], mut events: Vec<String>| {
        if events.is_empty() {
            events.push(String::new());
        }
        for event in events {
            // Only a turn's first row says which turn it is.
            let [turn, player, tile, place] = std::mem::take(&mut head);
            rows.push(vec![number(turn), text(player), text(tile), text(place), text(event)]);
        }
    };
    for (index, turn) in board.turns.iter().enumerate() {
        let player = turn.player.map_or("-", |player| &board.players[player]);
        let place = match turn.placement.rotation.degrees() {
            0 => turn.placement.at.to_string(),
            degrees => format!("{} {degrees}°", turn.placement.at),
        };
        add([(index + 1).to_string(), player.to_owned(), turn.tile.to_string(), place], events(turn));
    }
    if !board.closing.is_empty() {
        add(["End", "", "", ""].map(String::from), board.closing.iter().map(line).collect());
    }
    let mut blocks = Vec::new();
    if let Some(description) = &board.description {
        blocks.push(Block::paragraph(description.clone()));
    }
    blocks.push(Block::Table(DataTable::new(&["Turn", "Player", "Tile", "At", "What happens"], rows)));
    blocks.push(Block::paragraph(totals(board)));
    if !board.left_out.is_empty() {
        blocks.push(Block::paragraph(format!("Played by hand, and so left out: {}.", words::and(&board.left_out))));
    }
    Article { title: words::capitalised(&board.name), language: Default::default(), blocks }
}
