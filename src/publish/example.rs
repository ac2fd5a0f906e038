//! A board as a rulebook's example: its diagram, what comes of the rules there, and how to read it.

use std::sync::Arc;

use kurbo::Point;

use super::board::bounds;
use super::image::{Image, Subject};
use super::{Block, BoardLabels, Example};
use crate::boards::{Item, PlayedBoard, PlayedTurn, Step};
use crate::language::{Language, Phrase, phrase};
use crate::model::Spot;
use crate::text::words;

/// `number` tells the pack's boards apart.
pub(super) fn example(board: &Arc<PlayedBoard>, number: usize, title: Option<String>, language: &Language) -> Example {
    let title = title.unwrap_or_else(|| words::capitalised(&language.text(&board.name)));
    let is_forbidden = board.turns.last().is_some_and(|turn| turn.refusal.is_some());
    let numbered = numbered_turns(board);
    let mut body = board.description.as_ref().map_or_else(Vec::new, |text| Block::paragraphs(&language.text(text)));
    body.extend(Block::list(story(board, &numbered, language)));

    // With no figure and no points there is nothing for a legend to explain.
    let is_bare =
        board.turns.iter().all(|turn| turn.figure.is_none() && turn.items.is_empty()) && board.closing.is_empty();
    let players =
        board.players.iter().filter(|_| !is_bare).map(|name| words::capitalised(&language.text(name))).collect();
    let subject = Subject::Board(Arc::clone(board), BoardLabels { players, numbered });
    let description = language.say(&phrase!("picture-of-board", name = &*title));
    let kind = if is_forbidden { phrase!("forbidden") } else { phrase!("example") };
    Example {
        image: Image::new(format!("example-{number}"), description, subject),
        title: language.say(&phrase!("titled", title = kind, text = &*title)),
        is_forbidden,
        body,
        key: Vec::from_iter(key(board).into_iter().map(|clause| language.sentence(clause))).join(" "),
    }
}

/// The player of the last turn, whose tile the diagram outlines.
fn outlined(board: &PlayedBoard) -> Option<&String> {
    board.turns.last()?.player.map(|player| &board.players[player])
}

/// Where a feature is that scores at the end, if its player has others to tell it from.
fn place_of(board: &PlayedBoard, item: &Item) -> Option<usize> {
    item.origin.feature.as_ref()?;
    board.closing.iter().filter(|other| other.player == item.player && other.origin.feature.is_some()).nth(1)?;
    let middle = Point::new(f64::from(item.at[0]) + 0.5, f64::from(item.at[1]) + 0.5);
    board.turns.iter().position(|turn| turn.refusal.is_none() && bounds(turn).contains(middle))
}

/// Those that the story names by a number, in the order of play.
fn numbered_turns(board: &PlayedBoard) -> Vec<usize> {
    let is_named = |&index: &usize| {
        let PlayedTurn { items, happenings, note, refusal, .. } = &board.turns[index];
        let is_outlined = index + 1 == board.turns.len() && outlined(board).is_some();
        refusal.is_none() && !is_outlined && (!items.is_empty() || !happenings.is_empty() || note.is_some())
    };
    let mut turns = Vec::from_iter((0..board.turns.len()).filter(is_named));
    turns.extend(board.closing.iter().filter_map(|item| place_of(board, item)));
    turns.sort_unstable();
    turns.dedup();
    turns
}

fn story(board: &PlayedBoard, numbered: &[usize], language: &Language) -> Vec<String> {
    let number = |turn: usize| numbered.binary_search(&turn).ok().map(|index| index + 1);
    let scores = |item: &Item| {
        phrase!(
            "player-scores",
            player = Phrase::text(&item.player),
            points = item.points,
            reason = item.reason.clone()
        )
    };
    let mut lines = Vec::new();
    for (index, turn) in board.turns.iter().enumerate() {
        let when = |what: Phrase| match number(index) {
            Some(number) => phrase!("with-tile", n = number, what = what),
            None => phrase!("with-last-tile", what = what),
        };
        let told = lines.len();
        for clause in turn.items.iter().map(scores).chain(turn.happenings.iter().cloned()) {
            lines.push(language.sentence(when(clause)));
        }
        if let Some(refused) = &turn.refusal {
            let is_crossed_out = index + 1 == board.turns.len() && refused.step != Step::Taking;
            let why = refused.why.clone();
            lines.push(language.sentence(match is_crossed_out {
                true => phrase!("refused", why = why),
                false => phrase!("refused-unseen", why = why),
            }));
        }
        match (&turn.note, number(index)) {
            (Some(note), Some(number)) if lines.len() == told => {
                let tile = phrase!("part", noun = Phrase::word("tile", 1), letter = number).capitalised();
                lines.push(language.say(&phrase!("titled", title = tile, text = Phrase::text(note))));
            }
            (Some(note), _) => lines.push(language.text(note)),
            (None, _) => {}
        }
    }
    for item in &board.closing {
        lines.push(language.sentence(match place_of(board, item).and_then(number) {
            Some(number) => phrase!("in-the-end-at", n = number, what = scores(item)),
            None => phrase!("in-the-end", what = scores(item)),
        }));
    }
    // One score is its own total.
    if board.turns.iter().flat_map(|turn| &turn.items).chain(&board.closing).nth(1).is_some() {
        let total = |(name, total): (&String, &i64)| phrase!("total", player = Phrase::text(name), points = *total);
        let totals = Phrase::joined("comma", board.players.iter().zip(&board.totals).map(total));
        lines.push(language.sentence(phrase!("totals", totals = totals)));
    }
    lines
}

/// What a reader must be told of the diagram's conventions.
fn key(board: &PlayedBoard) -> Vec<Phrase> {
    let is_laid = |turn: &&PlayedTurn| turn.refusal.as_ref().is_none_or(|refused| refused.step != Step::Laying);
    let mut clauses = Vec::new();
    if let Some(name) = outlined(board).filter(|_| board.turns.last().as_ref().is_some_and(is_laid)) {
        clauses.push(phrase!("key-outline", player = Phrase::text(name)));
    }
    let figures = Vec::from_iter(board.shown().filter(is_laid).filter_map(|turn| turn.figure.as_ref()));
    if figures.iter().any(|played| !played.lasted) {
        clauses.push(phrase!("key-white"));
    }
    if figures.iter().any(|played| matches!(played.spot, Spot::Farm(_)) && !played.figure.like.is_helper()) {
        clauses.push(phrase!("key-farmer"));
    }
    let declared = figures.iter().filter(|played| played.figure.declared.is_some()).map(|played| &played.figure.name);
    for name in std::collections::BTreeSet::from_iter(declared) {
        clauses.push(phrase!("key-initials", initials = &*words::initials(name), figure = Phrase::word(name, 1).one()));
    }
    clauses
}
