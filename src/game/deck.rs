//! What a game starts with: the start tile, the pile to draw from, the tiles to deal and the figures.

use std::sync::Arc;

use super::network::Player;
use super::piece::{Kit, PieceId};
use super::rulebook::Rulebook;
use crate::design::{self, TileRef};
use crate::diag::Error;
use crate::model::{Figure, HandRule, Stock};

/// A turn takes longer the more tiles lie on the table. This keeps a game within seconds.
const MAX_TILES: u64 = 2000;

/// The tiles of a rulebook's packs, sorted by how they come into play.
pub(crate) struct Deck {
    pub kit: Arc<Kit>,
    pub start: Option<PieceId>,
    /// One entry for each copy.
    pub pile: Vec<PieceId>,
    pub hands: Vec<Hand>,
    figures: Vec<Stock>,
    /// By piece.
    counts: Vec<u32>,
}

/// The tiles that one rule deals.
pub(crate) struct Hand {
    pub rule: HandRule,
    pub designs: Vec<PieceId>,
    /// One entry for each copy.
    copies: Vec<PieceId>,
}

/// What is not on the table yet, in one game.
#[derive(Clone)]
pub(super) struct Deal {
    /// Drawn from the back.
    pub pile: Vec<PieceId>,
    /// Each player's tiles, sorted.
    pub hands: Vec<Vec<PieceId>>,
    /// What each player began with.
    pub figures: Vec<Stock>,
}

impl Deck {
    pub fn new(book: Rulebook) -> Result<Self, Error> {
        let lineup: Vec<_> = book.packs.iter().map(Arc::as_ref).collect();
        let counted = |tile: TileRef| (design::copies_in_play(&lineup, &tile.pack, tile.tile()), tile);
        let (counts, in_play): (Vec<u32>, Vec<TileRef>) =
            book.packs.iter().flat_map(TileRef::all_of).map(counted).filter(|&(count, _)| count > 0).unzip();
        let total: u64 = counts.iter().copied().map(u64::from).sum();
        if total > MAX_TILES {
            let message = format!("these packs have {total} tiles, and a simulated game at most {MAX_TILES}");
            return Err(Error::new(message).help("lower some counts, or leave a pack out"));
        }
        let kit = Kit::new(book, in_play);
        let (packs, rules) = (&kit.book.packs, &kit.book.rules);
        let start = design::start_tile(packs.iter().map(Arc::as_ref));
        let start = start.and_then(|start| kit.ids().find(|&id| std::ptr::eq(kit[id].source.design(), start)));
        let mut hands: Vec<Hand> = rules
            .hand
            .iter()
            .map(|rule| Hand { rule: rule.clone(), copies: Vec::new(), designs: Vec::new() })
            .collect();
        let mut pile = Vec::new();
        for id in kit.ids() {
            let source = &kit[id].source;
            let copies = std::iter::repeat_n(id, counts[id.0] as usize - usize::from(start == Some(id)));
            match hands.iter_mut().rfind(|hand| source.is_among(&hand.rule.tiles)) {
                Some(hand) => {
                    hand.copies.extend(copies);
                    hand.designs.push(id);
                }
                None => pile.extend(copies),
            }
        }
        hands.retain(|hand| !hand.copies.is_empty());
        if pile.is_empty() {
            return Err(Error::new("these packs have no tiles to draw")
                .help("give a tile a `count`, or add requires = [\"base\"] under [pack]"));
        }
        // A builder earns only a further turn, which no game here gives.
        let last_word = |figure| rules.figures.iter().rfind(|stock| stock.figure == figure).copied();
        let figures = [Figure::Follower, Figure::Big, Figure::Pig].into_iter().filter_map(last_word).collect();
        Ok(Self { kit: Arc::new(kit), start, pile, hands, figures, counts })
    }

    /// The designs that a player may get to lay. A start tile with no other copy is not among them.
    pub fn playable(&self) -> impl Iterator<Item = PieceId> {
        self.kit.ids().filter(|&id| self.start != Some(id) || self.counts[id.0] > 1)
    }

    /// Whether the players have anything to put on a feature.
    pub fn has_followers(&self) -> bool {
        self.figures.iter().any(|stock| stock.count > 0 && stock.figure.strength() > 0)
    }

    pub(super) fn deal(&self, players: usize, rng: &mut fastrand::Rng) -> Deal {
        let mut hands = vec![Vec::new(); players];
        for hand in &self.hands {
            // Everybody gets the same number, even if that is fewer than the rule asks for.
            let each = (hand.rule.tiles_each(players) as usize).min(hand.copies.len() / players);
            for (index, piece) in shuffled(&hand.copies, rng).into_iter().take(each * players).enumerate() {
                hands[index % players].push(piece);
            }
        }
        for hand in &mut hands {
            hand.sort_unstable();
        }
        Deal { pile: shuffled(&self.pile, rng), hands, figures: self.figures.clone() }
    }
}

impl Deal {
    pub fn take_from_hand(&mut self, player: Player, piece: PieceId) {
        if let Ok(index) = self.hands[player.0].binary_search(&piece) {
            self.hands[player.0].remove(index);
        }
    }
}

/// `fastrand` shuffles with `usize`, which would deal other games on a 32-bit machine.
fn shuffled(pieces: &[PieceId], rng: &mut fastrand::Rng) -> Vec<PieceId> {
    let mut pieces = pieces.to_vec();
    for last in 1..pieces.len() {
        pieces.swap(last, rng.u32(..=last as u32) as usize);
    }
    pieces
}
