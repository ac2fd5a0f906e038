//! One whole game, between simulated players.

use super::greedy::Greedy;
use super::{Settings, Strategy};
use crate::game::{Deck, Game, Move, Phase, Player};

pub(super) struct Playout<'a> {
    deck: &'a Deck,
    strategies: &'a [Strategy],
    game: Game,
    rng: fastrand::Rng,
}

impl<'a> Playout<'a> {
    /// Shuffles and deals the game with this number.
    pub fn new(deck: &'a Deck, settings: &'a Settings, number: u32) -> Self {
        let mut rng = settings.rng_for(number);
        let game = Game::dealt(deck, settings.players.len(), &mut rng);
        Self { deck, strategies: &settings.players, game, rng }
    }

    /// Plays to the end. `before_turn` sees the game as each turn begins.
    pub fn play(mut self, mut before_turn: impl FnMut(&Game)) -> Game {
        loop {
            let made = match self.game.phase() {
                Phase::Choose(player) => {
                    before_turn(&self.game);
                    self.tile_from_hand(player).unwrap_or(Move::Draw)
                }
                Phase::Place(player, _) => self.choose_laying(player, self.game.legal_moves()),
                Phase::Deploy(player) => self.choose_figure(player),
                Phase::Escape(player) => self.choose_escape(player),
                Phase::Open | Phase::Over => return self.game,
            };
            self.game.apply(made).expect("the players choose among the legal moves");
        }
    }

    fn pick(&mut self, moves: &[Move]) -> Move {
        // `usize` would draw other numbers on a 32-bit machine.
        moves[self.rng.u32(..moves.len() as u32) as usize]
    }

    /// None for a player who moves at random.
    fn greedy(&self, player: Player) -> Option<Greedy> {
        (self.strategies[player.0] == Strategy::Greedy).then(|| Greedy::new(&self.game, self.deck, player))
    }

    /// Whatever their strategy, players spread their hand over the turns that are left.
    fn tile_from_hand(&mut self, player: Player) -> Option<Move> {
        let in_hand = self.game.hand(player).len() as u32;
        // Only those draws count after which the turn comes round again.
        let draws_left = ((self.game.pile().len() - 1) / self.strategies.len()) as u32;
        if in_hand == 0 || self.rng.u32(..draws_left + in_hand) >= in_hand {
            return None;
        }
        let mut layings = self.game.legal_moves();
        layings.retain(|&made| made != Move::Draw);
        (!layings.is_empty()).then(|| self.choose_laying(player, layings))
    }

    fn choose_laying(&mut self, player: Player, mut layings: Vec<Move>) -> Move {
        if let Some(greedy) = self.greedy(player) {
            layings = greedy.best_layings(&mut self.game, layings);
        }
        self.pick(&layings)
    }

    fn choose_figure(&mut self, player: Player) -> Move {
        match self.greedy(player) {
            Some(greedy) => greedy.figure(&self.game),
            None => self.pick(&self.game.legal_moves()),
        }
    }

    fn choose_escape(&mut self, player: Player) -> Move {
        let moves = self.game.legal_moves();
        if moves == [Move::Pass] {
            return Move::Pass;
        }
        match self.greedy(player) {
            Some(greedy) => greedy.escape(self.game.table(), &moves),
            None => self.pick(&moves),
        }
    }
}
