//! Playing a board, and comparing the points with what it expects.

use std::sync::Arc;

use super::illegal::Referee;
use super::played::{Item, PlayedBoard, PlayedFigure, PlayedTurn, Refused, Step, points_in};
use super::script::{Departure, Script, ScriptedTurn, Totals};
use super::telling;
use crate::diag::{Code, Diagnostic, Sink, Span, Spanned};
use crate::game::{Effect, Event, Game, Illegal, Kit, Laying, Misfit, Move, NodeId, PieceId, Player, Rulebook};
use crate::model::{Fonts, Moment};
use crate::text::{inline_table, words};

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
    let left_out = book.rules.by_hand.iter().map(|rule| rule.name.clone()).collect();
    let game = Game::open(Arc::new(Kit::new(book, designs)), script.players.len());
    let mut replay = Replay { script: &script, game, turns: Vec::new(), laid: Vec::new(), illegal: None };
    let known_errors = errors.len();
    for turn in &script.turns {
        let on_tile = |mistake: Diagnostic| mistake.on_tile(Some(&turn.tile.tile().id));
        let played = errors.keep(replay.play(turn, ids[&turn.tile]).map_err(on_tile))?;
        errors.keep(replay.compare(&turn.expect, "this turn scores", played.items.iter()).map_err(on_tile));
        errors.keep(check_again(turn, &played).map_err(on_tile));
        replay.turns.push(played);
    }
    // A wrong turn makes the totals wrong too, and that is one mistake.
    if errors.len() > known_errors {
        return None;
    }
    let first_closing = replay.game.history().len();
    let closing = errors.keep(replay.make(Move::End, Span::default()).and_then(|()| replay.items(first_closing)))?;
    let everything = replay.turns.iter().flat_map(|turn| &turn.items).chain(&closing);
    errors.keep(replay.compare(&script.expect, "the game ends with", everything.clone()))?;
    let totals = points_in(&script.players, everything);
    let (counters, turns) = (replay.counters(), replay.turns);
    let Script { name, description, players, .. } = script;
    Some(PlayedBoard { name, description, players, turns, closing, totals, counters, left_out, fonts })
}

fn check_again(turn: &ScriptedTurn, played: &PlayedTurn) -> Result<(), Diagnostic> {
    let Some(again) = turn.again.filter(|again| again.value != played.earns_a_turn) else { return Ok(()) };
    let message = if again.value { "this turn earns no further one" } else { "this turn earns a further one" };
    let help = format!("a further turn never earns a third; if the moves and rules are right, write {}", !again.value);
    Err(Diagnostic::new(Code::ScoreMismatch, again.span, message).help(help).replace_with((!again.value).to_string()))
}

struct Replay<'a> {
    script: &'a Script,
    game: Game,
    turns: Vec<PlayedTurn>,
    /// The turn of each tile on the table, and of the one that is being laid.
    laid: Vec<&'a ScriptedTurn>,
    /// What the game has last refused.
    illegal: Option<Illegal>,
}

impl<'a> Replay<'a> {
    fn referee(&self) -> Referee<'_> {
        Referee { players: &self.script.players, turns: &self.laid, table: self.game.table() }
    }

    fn book(&self) -> &Rulebook {
        &self.game.table().kit.book
    }

    /// Makes the move that is written at `span`.
    fn make(&mut self, made: Move, span: Span) -> Result<(), Diagnostic> {
        let Err(illegal) = self.game.apply(made) else { return Ok(()) };
        self.illegal = Some(illegal);
        Err(self.referee().explain(illegal, span))
    }

    fn play(&mut self, turn: &'a ScriptedTurn, piece: PieceId) -> Result<PlayedTurn, Diagnostic> {
        let mut played = PlayedTurn {
            player: turn.player.map(|player| player.0),
            tile: turn.tile.clone(),
            placement: turn.placement,
            figure: turn.figure.map(|Spanned { value: (spot, id), .. }| PlayedFigure {
                spot,
                figure: self.book().figure(id).clone(),
                lasted: true,
            }),
            items: Vec::new(),
            happenings: Vec::new(),
            earns_a_turn: false,
            refusal: None,
            note: turn.note.clone(),
        };
        if self.turns.len() + 1 == self.script.turns.len() {
            self.note_who_left();
        }
        if let Some(expected) = &turn.illegal {
            played.refusal = Some(self.attempt(turn, piece, expected)?);
            return Ok(played);
        }
        let first_new = self.game.history().len();
        self.take_turn(turn, piece).map_err(|(_, mistake)| mistake)?;
        let events = &self.game.history()[first_new..];
        played.items = self.items(first_new)?;
        let happening = |event| telling::happening(event, turn.player?, &self.script.players, self.book());
        played.happenings = events.iter().filter_map(happening).collect();
        played.earns_a_turn = events.iter().any(|event| matches!(event, Event::Ruled { effect: Effect::Again, .. }));
        Ok(played)
    }

    fn take_turn(&mut self, turn: &'a ScriptedTurn, piece: PieceId) -> Result<(), (Step, Diagnostic)> {
        self.laid.push(turn);
        let laying = Laying { player: turn.player, piece, placement: turn.placement };
        self.make(Move::Lay(laying), turn.span).map_err(|mistake| (Step::Laying, mistake))?;
        let Some(player) = turn.player else { return Ok(()) };
        match turn.figure {
            Some(Spanned { value: (spot, figure), span }) => {
                let node = self.game.table().node_at(self.laid.len() - 1, spot);
                self.make(Move::Deploy(node, figure), span).map_err(|mistake| (Step::Setting, mistake))?;
            }
            None => self.take(Moment::Recall, &turn.recall, player).map_err(|mistake| (Step::Taking, mistake))?,
        }
        self.take(Moment::Escape, &turn.escape, player).map_err(|mistake| (Step::Taking, mistake))
    }

    /// Sends a figure home, or passes.
    fn take(&mut self, moment: Moment, from: &Option<Departure>, player: Player) -> Result<(), Diagnostic> {
        let Some((space, name)) = from else { return self.make(Move::Pass, Span::default()) };
        let made: fn(NodeId) -> Move = if moment == Moment::Recall { Move::Recall } else { Move::Escape };
        self.make(made(self.referee().picked(moment, player, *space, name)?), name.span)
    }

    /// Tries a turn that must be refused, and leaves the game as it was.
    fn attempt(
        &mut self,
        turn: &'a ScriptedTurn,
        piece: PieceId,
        rule: &Spanned<Option<String>>,
    ) -> Result<Refused, Diagnostic> {
        let before = self.game.clone();
        let outcome = self.take_turn(turn, piece);
        self.game = before;
        self.laid.pop();
        let illegal = self.illegal.take();
        let ban = match illegal {
            Some(Illegal::Misfit(_, Misfit::Banned(ban))) => Some(&self.book().events[ban].name),
            _ => None,
        };
        match (outcome, &rule.value) {
            (Ok(()), _) => Err(Diagnostic::new(Code::LegalMove, rule.span, "this turn is legal")
                .help("if it should not be, write a [[rules.event]] with illegal = true; otherwise remove this line")),
            (Err((_, mistake)), _) if mistake.code != Code::IllegalMove => Err(mistake),
            (Err((_, mistake)), Some(name)) if ban != Some(name) => {
                Err(mistake.label(rule.span, "it is refused, but not by this rule"))
            }
            (Err((step, mistake)), _) => {
                Ok(Refused { reason: mistake.message.clone(), why: telling::why(illegal, self.book()), step })
            }
        }
    }

    /// What has been scored from an event on.
    fn items(&self, first: usize) -> Result<Vec<Item>, Diagnostic> {
        let mut items = Vec::new();
        for award in self.game.history()[first..].iter().filter_map(Event::award) {
            award.check(self.book())?;
            items.push(Item {
                player: self.script.players[award.player.0].clone(),
                points: award.points,
                origin: award.source.origin(self.book()),
                reason: award.reason(self.book()),
                at: [award.at.x, award.at.y],
            });
        }
        Ok(items)
    }

    fn counters(&self) -> Vec<Vec<(String, u32)>> {
        let ledger = &self.game.table().ledger;
        let of = |player| {
            let held =
                self.book().counters.iter().enumerate().map(|(index, name)| (name.clone(), ledger.held(player, index)));
            held.filter(|&(_, count)| count > 0).collect()
        };
        ledger.everybody().map(of).collect()
    }

    fn note_who_left(&mut self) {
        let table = self.game.table();
        for (tile, turn) in self.turns.iter_mut().filter(|turn| turn.refusal.is_none()).enumerate() {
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
        let mended = inline_table(players.iter().zip(&actual).filter(|(_, points)| **points != 0));
        Err(diagnostic.help(format!("if the moves and rules are right, write expect = {mended}")).replace_with(mended))
    }
}
