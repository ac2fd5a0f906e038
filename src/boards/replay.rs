//! Playing a board, and comparing the points with what it expects.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::illegal::Referee;
use super::script::{Script, ScriptedTurn, Totals};
use crate::design::TileRef;
use crate::diag::{Code, Diagnostic, Sink, Span};
use crate::game::{Event, Game, Kit, Laying, Move, Origin, PieceId, Placement, Rulebook};
use crate::model::{Figure, Fonts, Spot};
use crate::text::{inline_table, words};

/// A board that was legal and scored as it expected.
#[derive(Debug)]
pub(crate) struct PlayedBoard {
    pub name: String,
    pub description: Option<String>,
    pub players: Vec<String>,
    pub turns: Vec<PlayedTurn>,
    /// Final scoring.
    pub closing: Vec<Item>,
    pub totals: Vec<u64>,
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
    /// The figure that the player took back.
    pub escaped: Option<Figure>,
    pub items: Vec<Item>,
    pub note: Option<String>,
}

#[derive(Debug, Clone, Copy)]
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
    /// How many points. It can be 0.
    pub points: u32,
    #[serde(flatten)]
    pub origin: Origin,
    /// What for, in words.
    pub reason: String,
    /// The space of a tile of the feature, or of the tile that earned a bonus.
    pub at: [i32; 2],
}

impl PlayedBoard {
    /// The designs on it, each once.
    pub fn designs(&self) -> Vec<TileRef> {
        let mut seen = foldhash::HashSet::default();
        self.turns.iter().map(|turn| &turn.tile).filter(|&tile| seen.insert(tile)).cloned().collect()
    }

    /// The sum of some items for each player.
    pub fn points_in(&self, items: &[Item]) -> Vec<u64> {
        points_in(&self.players, items.iter())
    }
}

fn points_in<'a>(players: &[String], items: impl Iterator<Item = &'a Item> + Clone) -> Vec<u64> {
    let sum =
        |name: &String| items.clone().filter(|item| item.player == *name).map(|item| u64::from(item.points)).sum();
    players.iter().map(sum).collect()
}

/// Plays a board. An illegal move ends the game, so nothing after it is judged.
pub(crate) fn replay(script: Script, book: Rulebook, errors: &mut Sink) -> Option<PlayedBoard> {
    let (mut ids, mut designs) = (foldhash::HashMap::default(), Vec::new());
    for turn in &script.turns {
        ids.entry(&turn.tile).or_insert_with(|| {
            designs.push(turn.tile.clone());
            PieceId(designs.len() - 1)
        });
    }
    let fonts = Fonts::joined(book.packs.iter().rev().map(|pack| &pack.fonts));
    let game = Game::open(Arc::new(Kit::new(book, designs)), script.players.len());
    let mut replay = Replay { script: &script, game, turns: Vec::new() };
    let known_errors = errors.len();
    for turn in &script.turns {
        let on_tile = |mistake: Diagnostic| mistake.on_tile(Some(&turn.tile.tile().id));
        let played = errors.keep(replay.play(turn, ids[&turn.tile]).map_err(on_tile))?;
        errors.keep(replay.compare(&turn.expect, "this turn scores", played.items.iter()).map_err(on_tile));
        replay.turns.push(played);
    }
    // A wrong turn makes the totals wrong too, and that is one mistake.
    if errors.len() > known_errors {
        return None;
    }
    let closing = errors.keep(replay.make(Move::End, Span::default()))?;
    let everything = replay.turns.iter().flat_map(|turn| &turn.items).chain(&closing);
    errors.keep(replay.compare(&script.expect, "the game ends with", everything.clone()))?;
    let totals = points_in(&script.players, everything);
    let turns = replay.turns;
    let Script { name, description, players, .. } = script;
    Some(PlayedBoard { name, description, players, turns, closing, totals, fonts })
}

struct Replay<'a> {
    script: &'a Script,
    game: Game,
    turns: Vec<PlayedTurn>,
}

impl Replay<'_> {
    fn referee(&self) -> Referee<'_> {
        Referee { script: self.script, table: self.game.table() }
    }

    /// Makes the move that is written at `span`, and gives what it scores.
    fn make(&mut self, made: Move, span: Span) -> Result<Vec<Item>, Diagnostic> {
        let first_new = self.game.history().len();
        if let Err(illegal) = self.game.apply(made) {
            return Err(self.referee().explain(illegal, span));
        }
        let book = &self.game.table().kit.book;
        let awards = self.game.history()[first_new..].iter().filter_map(Event::award);
        for award in awards.clone() {
            award.check(book)?;
        }
        let items = awards.map(|award| Item {
            player: self.script.players[award.player.0].clone(),
            points: award.points,
            origin: award.source.origin(book),
            reason: award.reason(book),
            at: [award.at.x, award.at.y],
        });
        Ok(items.collect())
    }

    fn play(&mut self, turn: &ScriptedTurn, piece: PieceId) -> Result<PlayedTurn, Diagnostic> {
        self.make(Move::Lay(Laying { player: turn.player, piece, placement: turn.placement }), turn.span)?;
        if self.turns.len() + 1 == self.script.turns.len() {
            self.note_who_left();
        }
        let mut played = PlayedTurn {
            player: turn.player.map(|player| player.0),
            tile: turn.tile.clone(),
            placement: turn.placement,
            figure: None,
            escaped: None,
            items: Vec::new(),
            note: turn.note.clone(),
        };
        let Some(player) = turn.player else { return Ok(played) };
        played.items = match turn.figure {
            Some(written) => {
                let (spot, figure) = written.value;
                played.figure = Some(PlayedFigure { spot, figure, lasted: true });
                self.make(Move::Deploy(self.game.table().node_at(self.turns.len(), spot), figure), written.span)?
            }
            None => self.make(Move::Pass, turn.span)?,
        };
        match &turn.escape {
            Some((space, name)) => self.make(Move::Escape(self.referee().escapee(player, *space, name)?), name.span)?,
            None => self.make(Move::Pass, turn.span)?,
        };
        if let Some(&Event::Escaped(_, figure)) = self.game.history().last() {
            played.escaped = Some(figure);
        }
        Ok(played)
    }

    fn note_who_left(&mut self) {
        let table = self.game.table();
        for (tile, turn) in self.turns.iter_mut().enumerate() {
            if let Some(figure) = &mut turn.figure {
                figure.lasted = table.meeple_at(table.node_at(tile, figure.spot)).is_some();
            }
        }
    }

    fn compare<'i>(
        &self,
        expected: &Option<Totals>,
        what: &str,
        items: impl Iterator<Item = &'i Item> + Clone,
    ) -> Result<(), Diagnostic> {
        const MOST_LISTED: usize = 12;
        let Some(expected) = expected else { return Ok(()) };
        let players = &self.script.players;
        let actual = points_in(players, items.clone());
        let wrong: Vec<usize> = (0..players.len()).filter(|&player| actual[player] != expected[player]).collect();
        if wrong.is_empty() {
            return Ok(());
        }
        let scores = words::and(wrong.iter().map(|&player| format!("{} for {}", actual[player], players[player])));
        let stated = words::and(wrong.iter().map(|&player| expected[player]));
        let mut diagnostic =
            Diagnostic::new(Code::ScoreMismatch, expected.span, format!("{what} {scores}, not {stated}"));
        let concerned = items.filter(|item| wrong.iter().any(|&player| players[player] == item.player));
        for item in concerned.clone().take(MOST_LISTED) {
            diagnostic = diagnostic.help(format!("{} scores {}: {}", item.player, item.reason, item.points));
        }
        if concerned.count() > MOST_LISTED {
            diagnostic = diagnostic.help("without `expect`, `tilewright score` lists the rest");
        }
        let mended = inline_table(players.iter().zip(&actual).filter(|(_, points)| **points > 0));
        Err(diagnostic.help(format!("if the moves and rules are right, write expect = {mended}")).replace_with(mended))
    }
}
