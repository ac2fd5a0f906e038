//! Taking turns.

use std::sync::Arc;

use super::deck::{Deal, Deck};
use super::features::Few;
use super::grid::Placement;
use super::moves::{Event, Illegal, Laying, Move, Phase};
use super::network::{FigureId, Meeple, NodeId, Player};
use super::openings::{Opening, Openings};
use super::piece::{Kit, PieceId};
use super::table::Table;
use crate::model::Moment;

/// Room for the moves of most tiles, so that their list seldom grows.
const USUAL_PLACEMENTS: usize = 128;

/// A game in progress. Only [`Self::apply`] changes it.
#[derive(Clone)]
pub(crate) struct Game {
    table: Table,
    phase: Phase,
    history: Vec<Event>,
    /// The points for the tile that was just laid. A score sheet has them after those for features.
    bonuses: Vec<Event>,
    /// None in a game without a deck, which has as many of each tile and figure as it needs.
    deal: Option<Deal>,
    /// Kept only with a deck: nobody asks where a board's tiles could have gone.
    openings: Openings,
}

impl Game {
    /// A game without a deck, as a board is.
    pub fn open(kit: Arc<Kit>, players: usize) -> Self {
        let (table, openings) = (Table::new(kit, players), Openings::default());
        Self { table, phase: Phase::Open, history: Vec::new(), bonuses: Vec::new(), deal: None, openings }
    }

    /// Shuffles, deals and lays what the game starts with.
    pub fn dealt(deck: &Deck, players: usize, shuffle: impl FnMut(&mut [PieceId])) -> Self {
        let mut deal = deck.deal(players, shuffle);
        let drawn = if deck.start.is_empty() { deal.pile.pop() } else { None };
        let drawn = drawn.map(|piece| Laying { player: None, piece, placement: Placement::default() });
        let mut game = Self { deal: Some(deal), ..Self::open(Arc::clone(&deck.kit), players) };
        for laying in deck.start.iter().copied().chain(drawn) {
            game.put_down(laying);
        }
        game.begin_turn(Player(0));
        game
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn players(&self) -> usize {
        self.table.ledger.players
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn history(&self) -> &[Event] {
        &self.history
    }

    /// The tiles that are still to be drawn, with the next one last.
    pub fn pile(&self) -> &[PieceId] {
        self.deal.as_ref().map_or(&[], |deal| &deal.pile)
    }

    pub fn hand(&self, player: Player) -> &[PieceId] {
        self.deal.as_ref().map_or(&[], |deal| &deal.hands[player.0])
    }

    pub fn openings(&self) -> impl Iterator<Item = &Opening> {
        self.openings.iter()
    }

    /// The tiles that a player may lay now in place of a draw.
    pub fn playable_hand(&self, player: Player) -> &[PieceId] {
        self.deal.as_ref().map_or(&[], |deal| deal.playable_hand(player))
    }

    /// Every placement of a tile of the deck that is legal for a player, each once.
    pub fn placements(&self, player: Player, piece: PieceId) -> impl Iterator<Item = Placement> {
        let mut scratch = self.table.kit[piece].may_be_banned.then(|| Box::new(self.table.clone()));
        let is_allowed = move |&placement: &Placement| {
            scratch.as_mut().is_none_or(|table| table.ban(player, piece, placement).is_none())
        };
        self.openings.placements(&self.table, piece).filter(is_allowed)
    }

    pub fn has_room_for(&self, player: Player, piece: PieceId) -> bool {
        if self.table.kit[piece].may_be_banned {
            return self.placements(player, piece).next().is_some();
        }
        self.openings.has_room_for(&self.table, piece)
    }

    /// The kinds of figure that a player still has.
    pub fn figures_left(&self, owner: Player) -> Few<FigureId> {
        let Some(deal) = &self.deal else { return (0..self.table.kit.book.figures.len()).map(FigureId).collect() };
        let out = |figure| self.table.standing().filter(|&(_, other)| other == Meeple { owner, figure }).count();
        deal.figures
            .iter()
            .filter(|&&(figure, stock)| out(figure) < stock as usize)
            .map(|&(figure, _)| figure)
            .collect()
    }

    /// What the player whose turn it is may do. In the open phase it is nobody's turn, and no tiles are listed.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut add_layings = |player, piece| {
            moves.reserve(USUAL_PLACEMENTS);
            // `for_each` runs the nested iterators as plain loops, and `extend` does not.
            self.placements(player, piece)
                .for_each(|placement| moves.push(Move::Lay(Laying { player: Some(player), piece, placement })));
        };
        match self.phase {
            Phase::Open => moves.push(Move::End),
            Phase::Choose(player) => {
                for copies in self.playable_hand(player).chunk_by(PartialEq::eq) {
                    add_layings(player, copies[0]);
                }
                moves.push(Move::Draw);
            }
            Phase::Place(player, piece) => add_layings(player, piece),
            Phase::Deploy(player) => {
                let choices = self.table.deployments(player, &self.figures_left(player));
                moves.extend(choices.into_iter().map(|(node, figure)| Move::Deploy(node, figure)));
                moves.extend(
                    self.table.ways_home(Moment::Recall, player).into_iter().map(|(node, _)| Move::Recall(node)),
                );
                moves.push(Move::Pass);
            }
            Phase::Escape(player) => {
                moves.extend(
                    self.table.ways_home(Moment::Escape, player).into_iter().map(|(node, _)| Move::Escape(node)),
                );
                moves.push(Move::Pass);
            }
            Phase::Over => {}
        }
        moves
    }

    /// Makes a move, and gives what came of it.
    pub fn apply(&mut self, made: Move) -> Result<&[Event], Illegal> {
        let first_new = self.history.len();
        match (self.phase, made) {
            (Phase::Choose(player), Move::Draw) => self.draw(player),
            (_, Move::Lay(laying)) => self.lay(laying)?,
            (Phase::Deploy(owner), Move::Deploy(node, figure)) => {
                self.deploy(node, Meeple { owner, figure })?;
                self.score_turn(owner);
            }
            (Phase::Deploy(player), Move::Recall(node)) => {
                self.pick(Moment::Recall, node, player)?;
                self.score_turn(player);
            }
            (Phase::Deploy(player), Move::Pass) => self.score_turn(player),
            (Phase::Escape(player), Move::Escape(node)) => {
                self.pick(Moment::Escape, node, player)?;
                self.end_turn(player);
            }
            (Phase::Escape(player), Move::Pass) => self.end_turn(player),
            (Phase::Open, Move::End) => self.end(),
            _ => return Err(Illegal::Unavailable),
        }
        Ok(&self.history[first_new..])
    }

    /// The same game with its turn finished without a figure, and then its final scoring.
    pub fn ended(&self) -> Self {
        let mut game = self.clone();
        if let Phase::Deploy(player) = game.phase {
            game.score_turn(player);
        }
        if game.phase != Phase::Over {
            game.end();
        }
        game
    }

    /// Shows `judge` the table with a tile on it, which is much quicker than playing on in a clone.
    pub fn trial<R>(&mut self, laying: Laying, judge: impl FnOnce(&mut Table) -> R) -> R {
        self.table.trial(laying.piece, laying.placement, judge)
    }

    /// The same with no tile.
    pub fn suppose<R>(&mut self, judge: impl FnOnce(&mut Table) -> R) -> R {
        self.table.suppose(judge)
    }

    fn draw(&mut self, player: Player) {
        while let Some(piece) = self.deal.as_mut().and_then(|deal| deal.pile.pop()) {
            if self.has_room_for(player, piece) {
                self.phase = Phase::Place(player, piece);
                return;
            }
            self.history.push(Event::Discarded(piece));
        }
        self.end();
    }

    fn lay(&mut self, laying: Laying) -> Result<(), Illegal> {
        let Laying { player, piece, .. } = laying;
        let is_available = match self.phase {
            Phase::Open => player.is_none_or(|player| player.0 < self.players()),
            Phase::Choose(mover) => player == Some(mover) && self.playable_hand(mover).contains(&piece),
            Phase::Place(mover, drawn) => (player, piece) == (Some(mover), drawn),
            _ => false,
        };
        if !is_available {
            return Err(Illegal::Unavailable);
        }
        self.table.check(laying).map_err(|misfit| Illegal::Misfit(laying, misfit))?;
        if let (Phase::Choose(player), Some(deal)) = (self.phase, &mut self.deal) {
            deal.take_from_hand(player, piece);
        }
        self.put_down(laying);
        if let Some(player) = player {
            self.table.after_laying(player, &mut self.bonuses);
            self.history.extend(self.bonuses.extract_if(.., |event| event.award().is_none()));
        }
        self.phase = player.map_or(Phase::Open, Phase::Deploy);
        Ok(())
    }

    fn put_down(&mut self, laying: Laying) {
        self.table.lay(laying.piece, laying.placement);
        if self.deal.is_some() {
            self.openings.update(&self.table);
        }
        self.history.push(Event::Laid(laying));
    }

    fn deploy(&mut self, node: NodeId, meeple: Meeple) -> Result<(), Illegal> {
        let is_on_tile = self.table.newest_nodes().any(|own| own == node);
        if !is_on_tile || !self.figures_left(meeple.owner).contains(&meeple.figure) {
            return Err(Illegal::Unavailable);
        }
        self.table.check_figure(node, meeple).map_err(|refusal| Illegal::Refused(node, meeple, refusal))?;
        self.table.deploy(node, meeple);
        self.history.push(Event::Deployed(node, meeple.figure));
        Ok(())
    }

    fn score_turn(&mut self, player: Player) {
        self.table.settle(player, &mut self.history);
        self.history.append(&mut self.bonuses);
        self.phase = Phase::Escape(player);
    }

    fn pick(&mut self, moment: Moment, node: NodeId, player: Player) -> Result<(), Illegal> {
        self.table.meeple_at(node).ok_or(Illegal::NoFigure(node, player, moment))?;
        let occasion = self.table.way_home(moment, player, node).ok_or(Illegal::NoWayOut(node, player, moment))?;
        self.table.take_home(node, occasion, &mut self.history);
        Ok(())
    }

    fn end_turn(&mut self, player: Player) {
        self.begin_turn(self.table.ledger.again.unwrap_or(Player((player.0 + 1) % self.players())));
    }

    /// Tiles that are still in a hand when the pile is empty stay there.
    fn begin_turn(&mut self, player: Player) {
        match &self.deal {
            None => self.phase = Phase::Open,
            Some(deal) if deal.pile.is_empty() => self.end(),
            Some(_) => self.phase = Phase::Choose(player),
        }
    }

    fn end(&mut self) {
        self.history.push(Event::Ended);
        self.table.finish(&mut self.history);
        self.phase = Phase::Over;
    }
}
