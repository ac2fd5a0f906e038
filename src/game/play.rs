//! Taking turns.

use std::sync::Arc;

use super::deck::{Deal, Deck};
use super::grid::Placement;
use super::moves::{Event, Illegal, Laying, Move, Phase};
use super::network::{Meeple, NodeId, Player};
use super::openings::{Opening, Openings};
use super::piece::{Kit, PieceId};
use super::table::Table;
use crate::model::Figure;

/// Room for the moves of most tiles, so that their list seldom grows.
const USUAL_PLACEMENTS: usize = 128;

/// A game in progress. Only [`Self::apply`] changes it.
#[derive(Clone)]
pub(crate) struct Game {
    table: Table,
    players: usize,
    phase: Phase,
    history: Vec<Event>,
    /// None in a game without a deck, which has as many of each tile and figure as it needs.
    deal: Option<Deal>,
    /// Kept only with a deck: nobody asks where a board's tiles could have gone.
    openings: Openings,
}

impl Game {
    /// A game without a deck, as a board is.
    pub fn open(kit: Arc<Kit>, players: usize) -> Self {
        let (table, openings) = (Table::new(kit), Openings::default());
        Self { table, players, phase: Phase::Open, history: Vec::new(), deal: None, openings }
    }

    /// Shuffles, deals and lays the start tile.
    pub fn dealt(deck: &Deck, players: usize, rng: &mut fastrand::Rng) -> Self {
        let mut deal = deck.deal(players, rng);
        let start = deck.start.or_else(|| deal.pile.pop());
        let mut game = Self { deal: Some(deal), ..Self::open(Arc::clone(&deck.kit), players) };
        if let Some(piece) = start {
            game.put_down(Laying { player: None, piece, placement: Placement::default() });
        }
        game.begin_turn(Player(0));
        game
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn players(&self) -> usize {
        self.players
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

    /// Every legal placement of a tile of the deck, each once.
    pub fn placements(&self, piece: PieceId) -> impl Iterator<Item = Placement> {
        self.openings.placements(&self.table, piece)
    }

    pub fn has_room_for(&self, piece: PieceId) -> bool {
        self.openings.has_room_for(&self.table, piece)
    }

    /// The kinds of figure that a player still has.
    pub fn figures_left(&self, owner: Player) -> impl Iterator<Item = Figure> + Clone + use<> {
        let has = |figure| {
            let Some(deal) = &self.deal else { return true };
            let stock = deal.figures.iter().find(|stock| stock.figure == figure);
            let out = || self.table.standing().filter(|&(_, other)| other == Meeple { owner, figure }).count();
            stock.is_some_and(|stock| out() < stock.count as usize)
        };
        let all = [Figure::Follower, Figure::Big, Figure::Pig, Figure::Builder];
        all.map(|figure| has(figure).then_some(figure)).into_iter().flatten()
    }

    /// What the player whose turn it is may do. In the open phase it is nobody's turn, and no tiles are listed.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut add_layings = |player, piece| {
            moves.reserve(USUAL_PLACEMENTS);
            // `for_each` runs the nested iterators as plain loops, and `extend` does not.
            self.placements(piece)
                .for_each(|placement| moves.push(Move::Lay(Laying { player: Some(player), piece, placement })));
        };
        match self.phase {
            Phase::Open => moves.push(Move::End),
            Phase::Choose(player) => {
                for copies in self.hand(player).chunk_by(PartialEq::eq) {
                    add_layings(player, copies[0]);
                }
                moves.push(Move::Draw);
            }
            Phase::Place(player, piece) => add_layings(player, piece),
            Phase::Deploy(player) => {
                let choices = self.table.deployments(player, self.figures_left(player));
                moves.extend(choices.map(|(node, figure)| Move::Deploy(node, figure)));
                moves.push(Move::Pass);
            }
            Phase::Escape(player) => {
                let own = self.table.standing().filter(|(_, meeple)| meeple.owner == player).map(|(node, _)| node);
                moves.extend(own.filter(|&node| self.table.has_way_out(node)).map(Move::Escape));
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
            (Phase::Deploy(player), Move::Pass) => self.score_turn(player),
            (Phase::Escape(player), Move::Escape(node)) => {
                self.escape(node, player)?;
                self.end_turn(player);
            }
            (Phase::Escape(player), Move::Pass) => self.end_turn(player),
            (Phase::Open, Move::End) => self.end(),
            _ => return Err(Illegal::Unavailable),
        }
        Ok(&self.history[first_new..])
    }

    /// Shows `judge` the table with a tile on it, which is much quicker than playing on in a clone.
    pub fn trial<R>(&mut self, laying: Laying, judge: impl FnOnce(&mut Table) -> R) -> R {
        self.table.trial(laying.piece, laying.placement, judge)
    }

    fn draw(&mut self, player: Player) {
        while let Some(piece) = self.deal.as_mut().and_then(|deal| deal.pile.pop()) {
            if self.has_room_for(piece) {
                self.phase = Phase::Place(player, piece);
                return;
            }
            self.history.push(Event::Discarded(piece));
        }
        self.end();
    }

    fn lay(&mut self, laying: Laying) -> Result<(), Illegal> {
        let Laying { player, piece, placement } = laying;
        let is_available = match self.phase {
            Phase::Open => player.is_none_or(|player| player.0 < self.players),
            Phase::Choose(mover) => player == Some(mover) && self.hand(mover).contains(&piece),
            Phase::Place(mover, drawn) => (player, piece) == (Some(mover), drawn),
            _ => false,
        };
        if !is_available {
            return Err(Illegal::Unavailable);
        }
        self.table.check(piece, placement, player).map_err(|misfit| Illegal::Misfit(laying, misfit))?;
        if let (Phase::Choose(player), Some(deal)) = (self.phase, &mut self.deal) {
            deal.take_from_hand(player, piece);
        }
        self.put_down(laying);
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
        if !is_on_tile || !self.figures_left(meeple.owner).any(|figure| figure == meeple.figure) {
            return Err(Illegal::Unavailable);
        }
        self.table.check_figure(node, meeple).map_err(|refusal| Illegal::Refused(node, meeple, refusal))?;
        self.table.deploy(node, meeple);
        self.history.push(Event::Deployed(node, meeple.figure));
        Ok(())
    }

    fn score_turn(&mut self, player: Player) {
        self.history.extend(self.table.settle(player).into_iter().map(Event::Scored));
        self.phase = Phase::Escape(player);
    }

    fn escape(&mut self, node: NodeId, player: Player) -> Result<(), Illegal> {
        let Some(meeple) = self.table.meeple_at(node).filter(|meeple| meeple.owner == player) else {
            return Err(Illegal::NoFigure(node, player));
        };
        if !self.table.has_way_out(node) {
            return Err(Illegal::NoWayOut(node));
        }
        self.table.withdraw(node, player);
        self.history.push(Event::Escaped(node, meeple.figure));
        Ok(())
    }

    fn end_turn(&mut self, player: Player) {
        self.begin_turn(Player((player.0 + 1) % self.players));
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
        self.history.extend(self.table.final_awards().into_iter().map(Event::Scored));
        self.phase = Phase::Over;
    }
}
