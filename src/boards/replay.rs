//! Playing a board, and comparing the points with what it expects.

use schemars::JsonSchema;
use serde::Serialize;

use super::illegal::Referee;
use super::script::{Script, Totals, Turn};
use crate::design::TileRef;
use crate::diag::{Code, Diagnostic};
use crate::game::network::{Meeple, NodeId, Player};
use crate::game::piece::Piece;
use crate::game::scoring::{Award, Origin};
use crate::game::table::Table;
use crate::game::{Placement, Rulebook};
use crate::model::{Figure, Spot};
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
pub(crate) fn replay(script: Script, book: &Rulebook) -> Result<PlayedBoard, Vec<Diagnostic>> {
    let mut pieces = foldhash::HashMap::default();
    for turn in &script.turns {
        pieces.entry(&turn.tile).or_insert_with(|| Piece::new(turn.tile.clone(), book));
    }
    let mut game = Replay { script: &script, table: Table::new(book), played: Vec::new(), errors: Vec::new() };
    for turn in &script.turns {
        if let Err(illegal) = game.play(turn, &pieces[&turn.tile]) {
            game.errors.push(illegal.on_tile(Some(&turn.tile.tile().id)));
            return Err(game.errors);
        }
    }
    let closing = game.items(game.table.final_awards());
    let everything = game.played.iter().flat_map(|turn| &turn.items).chain(&closing);
    let totals = points_in(&script.players, everything.clone());
    // A wrong turn makes the totals wrong too, and that is one mistake.
    if game.errors.is_empty() {
        game.errors.extend(game.mismatch(&script.expect, "the game ends with", everything));
    }
    let Replay { played: turns, errors, .. } = game;
    if !errors.is_empty() {
        return Err(errors);
    }
    let Script { name, description, players, .. } = script;
    Ok(PlayedBoard { name, description, players, turns, closing, totals })
}

struct Replay<'a> {
    script: &'a Script,
    table: Table<'a>,
    played: Vec<PlayedTurn>,
    errors: Vec<Diagnostic>,
}

impl<'a> Replay<'a> {
    fn referee(&self) -> Referee<'_> {
        Referee { script: self.script, table: &self.table }
    }

    fn play(&mut self, turn: &Turn, piece: &'a Piece) -> Result<(), Diagnostic> {
        self.referee().allow_tile(turn, piece)?;
        self.table.lay(piece, turn.placement);
        if self.table.tiles.len() == self.script.turns.len() {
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
        if let Some(owner) = turn.player {
            self.move_figures(turn, owner, &mut played)?;
        }
        let mismatch = self.mismatch(&turn.expect, "this turn scores", played.items.iter());
        self.errors.extend(mismatch.map(|mismatch| mismatch.on_tile(Some(&turn.tile.tile().id))));
        self.played.push(played);
        Ok(())
    }

    fn move_figures(&mut self, turn: &Turn, owner: Player, played: &mut PlayedTurn) -> Result<(), Diagnostic> {
        if let Some(written) = turn.figure {
            let (spot, figure) = written.value;
            let (node, meeple) = (self.node_at(self.played.len(), spot), Meeple { owner, figure });
            self.referee().allow_figure(node, meeple, written.span)?;
            self.table.deploy(node, meeple);
            played.figure = Some(PlayedFigure { spot, figure, lasted: true });
        }
        let awards = self.table.settle(owner);
        played.items = self.items(awards);
        if let Some((space, name)) = &turn.escape {
            let (node, figure) = self.referee().allow_escape(owner, *space, name)?;
            self.table.withdraw(node, owner);
            played.escaped = Some(figure);
        }
        Ok(())
    }

    fn node_at(&self, tile: usize, spot: Spot) -> NodeId {
        let laid = self.table.tiles[tile];
        laid.node(laid.piece.part_at(spot))
    }

    fn note_who_left(&mut self) {
        for tile in 0..self.played.len() {
            if let Some(figure) = self.played[tile].figure {
                let lasted = self.table.network.node(self.node_at(tile, figure.spot)).meeple.is_some();
                self.played[tile].figure = Some(PlayedFigure { lasted, ..figure });
            }
        }
    }

    fn items(&self, awards: Vec<Award<'_>>) -> Vec<Item> {
        let item = |award: Award<'_>| Item {
            player: self.script.players[award.player.0].clone(),
            points: award.points,
            origin: award.source.origin(self.table.book),
            reason: award.reason(self.table.book),
            at: [award.at.x, award.at.y],
        };
        awards.into_iter().map(item).collect()
    }

    fn mismatch<'i>(
        &self,
        expected: &Option<Totals>,
        what: &str,
        items: impl Iterator<Item = &'i Item> + Clone,
    ) -> Option<Diagnostic> {
        const MOST_LISTED: usize = 12;
        let (players, expected) = (&self.script.players, expected.as_ref()?);
        let actual = points_in(players, items.clone());
        let wrong: Vec<usize> = (0..players.len()).filter(|&player| actual[player] != expected[player]).collect();
        wrong.first()?;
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
        Some(diagnostic.help(format!("if the moves and rules are right, write expect = {mended}")).replace_with(mended))
    }
}
