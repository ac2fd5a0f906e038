//! One whole game.

use super::openings::Openings;
use super::{Deck, Settings};
use crate::game::grid::Placement;
use crate::game::network::{Meeple, NodeId, Player};
use crate::game::scoring::Award;
use crate::game::table::Table;

/// A game from the deal to the last tile of the pile.
pub(super) struct Playout<'a> {
    pub deck: &'a Deck<'a>,
    pub settings: &'a Settings,
    pub table: Table<'a>,
    pub openings: Openings,
    pub rng: fastrand::Rng,
    /// Drawn from the back.
    pub pile: Vec<usize>,
    /// The cards that each player holds.
    pub held: Vec<Vec<usize>>,
    /// The number of turns that have been played.
    pub turn: usize,
}

/// What was done in one turn.
#[derive(Debug, Clone, Copy)]
pub(super) struct Move {
    /// None for the start tile.
    pub player: Option<Player>,
    pub card: usize,
    pub placement: Placement,
    pub figure: Option<(NodeId, Meeple)>,
    pub escape: Option<NodeId>,
}

/// Hears what happens in a game.
pub(super) trait Observer {
    fn before_turn(&mut self, _game: &Playout<'_>) {}
    fn discarded(&mut self, _card: usize) {}
    fn moved(&mut self, game: &Playout<'_>, made: Move, awards: &[Award<'_>]);
}

/// `fastrand` shuffles with `usize`, which would deal other games on a 32-bit machine.
fn shuffled(cards: &[usize], rng: &mut fastrand::Rng) -> Vec<usize> {
    let mut cards = cards.to_vec();
    (1..cards.len()).for_each(|last| cards.swap(last, rng.u32(..=last as u32) as usize));
    cards
}

impl<'a> Playout<'a> {
    /// Shuffles and deals the game with this number.
    pub fn new(deck: &'a Deck<'a>, settings: &'a Settings, game: u32) -> Self {
        let mut rng = settings.rng_for(game);
        let players = settings.players.len();
        let mut held = vec![Vec::new(); players];
        for hand in &deck.hands {
            // Everybody gets the same number, even if that is fewer than the rule asks for.
            let each = (hand.rule.tiles_each(players) as usize).min(hand.copies.len() / players);
            let dealt = shuffled(&hand.copies, &mut rng).into_iter().take(each * players);
            dealt.enumerate().for_each(|(index, card)| held[index % players].push(card));
        }
        let pile = shuffled(&deck.pile, &mut rng);
        Self { deck, settings, table: Table::new(deck.book), openings: Openings::default(), rng, pile, held, turn: 0 }
    }

    pub fn player(&self) -> Player {
        Player(self.turn % self.settings.players.len())
    }

    /// Plays until the pile is empty. Tiles that are still in a hand then stay there.
    pub fn play(&mut self, observer: &mut impl Observer) {
        let Some(card) = self.deck.start.or_else(|| self.pile.pop()) else { return };
        let start = Move { player: None, card, placement: Placement::default(), figure: None, escape: None };
        self.lay(start);
        observer.moved(self, start, &[]);
        while !self.pile.is_empty() {
            observer.before_turn(self);
            let Some(mut made) = self.tile_from_hand().or_else(|| self.tile_from_pile(observer)) else { return };
            self.lay(made);
            made.figure = self.choose_figure();
            made.figure.into_iter().for_each(|(node, meeple)| self.table.deploy(node, meeple));
            let awards = self.table.settle(self.player());
            made.escape = self.choose_escape();
            made.escape.into_iter().for_each(|node| self.table.withdraw(node, self.player()));
            self.turn += 1;
            observer.moved(self, made, &awards);
        }
    }

    fn lay(&mut self, made: Move) {
        self.table.lay(&self.deck.cards[made.card].piece, made.placement);
        self.openings.update(&self.table);
    }

    pub fn placements(&self, card: usize) -> impl Iterator<Item = Placement> {
        self.openings.placements(&self.table, &self.deck.cards[card])
    }

    fn choose_among(&mut self, cards: &[usize]) -> Option<Move> {
        let mut options = Vec::with_capacity(128);
        cards.iter().for_each(|&card| self.placements(card).for_each(|placement| options.push((card, placement))));
        (!options.is_empty()).then(|| self.choose_placement(&options))
    }

    fn tile_from_hand(&mut self) -> Option<Move> {
        let player = self.player().0;
        if self.held[player].is_empty() || !self.prefers_hand(self.held[player].len()) {
            return None;
        }
        let mut designs = self.held[player].clone();
        designs.sort_unstable();
        designs.dedup();
        let made = self.choose_among(&designs)?;
        let hand = &mut self.held[player];
        hand.remove(hand.iter().position(|&card| card == made.card)?);
        Some(made)
    }

    /// Draws until a tile fits.
    fn tile_from_pile(&mut self, observer: &mut impl Observer) -> Option<Move> {
        loop {
            let card = self.pile.pop()?;
            match self.choose_among(&[card]) {
                None => observer.discarded(card),
                made => return made,
            }
        }
    }
}
