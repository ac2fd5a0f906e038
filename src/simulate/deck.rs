//! What a game starts with: the start tile, the pile to draw from, the tiles to deal and the figures.

use super::openings::Pattern;
use crate::design::TileRef;
use crate::diag::Error;
use crate::game::Rulebook;
use crate::game::piece::Piece;
use crate::model::{Figure, HandRule, Stock};

/// A turn takes longer the more tiles lie on the table. This keeps a game within seconds.
const MAX_TILES: u64 = 2000;

/// The tiles of a rulebook's packs, sorted by how they come into play. The lists hold indexes into `cards`.
pub(crate) struct Deck<'a> {
    pub(super) book: &'a Rulebook,
    pub(super) cards: Vec<Card>,
    pub(super) start: Option<usize>,
    /// One entry for each copy.
    pub(super) pile: Vec<usize>,
    pub(super) hands: Vec<Hand<'a>>,
    pub(super) figures: Vec<Stock>,
}

/// A design with its sides as the openings compare them.
pub(super) struct Card {
    pub piece: Piece,
    /// By rotation, and then by half.
    pub patterns: [[Pattern; 2]; 4],
}

/// The tiles that one rule deals.
pub(super) struct Hand<'a> {
    pub rule: &'a HandRule,
    /// One entry for each copy.
    pub copies: Vec<usize>,
    pub designs: Vec<usize>,
}

impl<'a> Deck<'a> {
    pub fn new(book: &'a Rulebook) -> Result<Self, Error> {
        let total: u64 = book.packs.iter().map(|pack| pack.total()).sum();
        if total > MAX_TILES {
            return Err(Error::new(format!(
                "these packs have {total} tiles, and a simulated game at most {MAX_TILES}"
            ))
            .help("lower some counts, or leave a pack out"));
        }
        let in_play = book.packs.iter().flat_map(TileRef::all_of).filter(|tile| tile.tile().count > 0);
        let cards: Vec<Card> = in_play.map(|tile| Card::new(Piece::new(tile, book))).collect();
        // Packs come after what they require, so the last start tile is the one that replaces the others.
        let start = cards.iter().rposition(|card| card.piece.source.tile().start.is_some());
        let mut hands: Vec<Hand<'_>> =
            book.rules.hand.iter().map(|rule| Hand { rule, copies: Vec::new(), designs: Vec::new() }).collect();
        let mut pile = Vec::new();
        for (index, card) in cards.iter().enumerate() {
            let source = &card.piece.source;
            let copies = std::iter::repeat_n(index, source.tile().count as usize - usize::from(start == Some(index)));
            match hands.iter_mut().rfind(|hand| source.is_among(&hand.rule.tiles)) {
                Some(hand) => {
                    hand.copies.extend(copies);
                    hand.designs.push(index);
                }
                None => pile.extend(copies),
            }
        }
        hands.retain(|hand| !hand.copies.is_empty());
        if pile.is_empty() {
            return Err(Error::new("these packs have no tiles to draw")
                .help("give a tile a `count`, or add requires = [\"base\"] under [pack]"));
        }
        let last_word = |figure| book.rules.figures.iter().rfind(|stock| stock.figure == figure).copied();
        let figures = [Figure::Follower, Figure::Big, Figure::Pig].into_iter().filter_map(last_word).collect();
        Ok(Self { book, cards, start, pile, hands, figures })
    }

    /// The designs that a player may get to lay. A start tile with no other copy is not among them.
    pub(super) fn playable(&self) -> impl Iterator<Item = &Card> {
        let has_copies =
            |&(index, card): &(usize, &Card)| self.start != Some(index) || card.piece.source.tile().count > 1;
        self.cards.iter().enumerate().filter(has_copies).map(|(_, card)| card)
    }

    /// Whether the players have anything to put on a feature.
    pub fn has_followers(&self) -> bool {
        self.figures.iter().any(|stock| stock.count > 0 && stock.figure.strength() > 0)
    }
}

impl Card {
    fn new(piece: Piece) -> Self {
        Self { patterns: Pattern::of_piece(&piece), piece }
    }
}
