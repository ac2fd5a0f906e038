//! One whole game, between simulated players.

use super::greedy::Greedy;
use super::outlook::{Outlook, Stakes};
use super::{Settings, Strategy};
use crate::game::{Deck, Game, Move, Phase, PieceId, Player};
use crate::text::{checksum, fold};

pub(super) struct Playout<'a> {
    stakes: &'a Stakes,
    strategies: &'a [Strategy],
    game: Game,
    rng: fastrand::Rng,
}

/// `fastrand` shuffles with `usize`, which would deal other games on a 32-bit machine.
fn shuffle(pieces: &mut [PieceId], rng: &mut fastrand::Rng) {
    for last in 1..pieces.len() {
        pieces.swap(last, rng.u32(..=last as u32) as usize);
    }
}

/// Each copy draws a lot by its id alone, so the tiles that two decks share come in the same order in both.
fn shuffle_by_name(pieces: &mut [PieceId], deck: &Deck, seed: u64) {
    let mut copies: foldhash::HashMap<u64, fastrand::Rng> = foldhash::HashMap::default();
    let mut lot = |piece: PieceId| {
        let name = checksum(fold(&deck.kit[piece].source.tile().id).as_bytes());
        copies.entry(name).or_insert_with(|| fastrand::Rng::with_seed(seed ^ name)).u64(..)
    };
    let mut lots: Vec<(u64, PieceId)> = pieces.iter().map(|&piece| (lot(piece), piece)).collect();
    lots.sort_unstable();
    for (place, (_, piece)) in pieces.iter_mut().zip(lots) {
        *place = piece;
    }
}

impl<'a> Playout<'a> {
    /// Shuffles and deals the game with this number.
    pub fn new(deck: &Deck, stakes: &'a Stakes, settings: &'a Settings, number: u32) -> Self {
        let (mut rng, players) = (settings.rng_for(number), settings.players.len());
        let game = if settings.paired {
            let seed = rng.u64(..);
            Game::dealt(deck, players, |pieces| shuffle_by_name(pieces, deck, seed))
        } else {
            Game::dealt(deck, players, |pieces| shuffle(pieces, &mut rng))
        };
        Self { stakes, strategies: &settings.players, game, rng }
    }

    /// Plays to the end. `before_turn` sees the game as each turn begins.
    pub fn play(mut self, mut before_turn: impl FnMut(&Game)) -> Game {
        loop {
            if matches!(self.game.phase(), Phase::Choose(_)) {
                before_turn(&self.game);
            }
            let Some(made) = self.choose() else { return self.game };
            self.game.apply(made).expect("the players choose among the legal moves");
        }
    }

    /// None if it is nobody's turn.
    fn choose(&mut self) -> Option<Move> {
        Some(match self.game.phase() {
            Phase::Choose(player) => self.tile_from_hand(player).unwrap_or(Move::Draw),
            Phase::Place(player, _) => self.choose_laying(player, self.game.legal_moves()),
            Phase::Deploy(player) => self.choose_figure(player),
            Phase::Escape(player) => self.choose_escape(player),
            Phase::Open | Phase::Over => return None,
        })
    }

    fn pick(&mut self, moves: &[Move]) -> Move {
        // `usize` would draw other numbers on a 32-bit machine.
        moves[self.rng.u32(..moves.len() as u32) as usize]
    }

    /// None for a player who moves at random.
    fn greedy(&self, player: Player) -> Option<Greedy<'a>> {
        let is_greedy = self.strategies[player.0] == Strategy::Greedy;
        is_greedy.then(|| Greedy::new(&self.game, Outlook::new(&self.game, self.stakes, player)))
    }

    /// Whatever their strategy, players spread their hand over the turns that are left.
    fn tile_from_hand(&mut self, player: Player) -> Option<Move> {
        let in_hand = self.game.playable_hand(player).len() as u32;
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
        if let Some(mut greedy) = self.greedy(player) {
            greedy.keep_best(&mut self.game, &mut layings);
        }
        self.pick(&layings)
    }

    fn choose_figure(&mut self, player: Player) -> Move {
        match self.greedy(player) {
            Some(mut greedy) => greedy.figure(&mut self.game),
            None => self.pick(&self.game.legal_moves()),
        }
    }

    fn choose_escape(&mut self, player: Player) -> Move {
        let moves = self.game.legal_moves();
        if moves == [Move::Pass] {
            return Move::Pass;
        }
        match self.greedy(player) {
            Some(mut greedy) => greedy.escape(&mut self.game),
            None => self.pick(&moves),
        }
    }
}

/// The greedy player, for a game with people in it.
pub(crate) struct Opponent {
    stakes: Stakes,
    settings: Settings,
}

impl Opponent {
    pub fn new(deck: &Deck, players: usize, seed: u64) -> Self {
        let settings = Settings { games: 1, seed, players: vec![Strategy::Greedy; players], paired: true };
        Self { stakes: Stakes::new(deck), settings }
    }

    /// A change to one design leaves the others in their order.
    pub fn deal(&self, deck: &Deck) -> Game {
        Playout::new(deck, &self.stakes, &self.settings, 0).game
    }

    /// The same position gets the same move.
    pub fn choose(&self, game: &Game) -> Option<Move> {
        let rng = self.settings.rng_for(game.history().len() as u32);
        Playout { stakes: &self.stakes, strategies: &self.settings.players, game: game.clone(), rng }.choose()
    }
}
