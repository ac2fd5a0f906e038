//! What a game starts with: the tiles on the table, the pile to draw from, the tiles to deal and the figures.

use std::ops::Range;
use std::sync::Arc;

use super::moves::Laying;
use super::network::{FigureId, Player};
use super::piece::{Kit, PieceId};
use super::rulebook::Rulebook;
use super::tableau;
use crate::design::{self, TileRef};
use crate::diag::{Diagnostic, Error};
use crate::model::{Figure, HandRule};

/// A turn takes longer the more tiles lie on the table. This keeps a game within seconds.
pub(crate) const MAX_TILES: usize = 2000;

/// The tiles of a rulebook's packs, sorted by how they come into play.
pub(crate) struct Deck {
    pub kit: Arc<Kit>,
    /// The start tile or the tableau.
    pub start: Vec<Laying>,
    /// One entry for each copy, with the stacks at the back, from where it is drawn.
    pub pile: Vec<PieceId>,
    /// The stretches of the pile that are shuffled apart: what is in no stack, and then the stacks from the last.
    stacks: Vec<Range<usize>>,
    pub hands: Vec<Hand>,
    /// What each player has, of the kinds that they have any of.
    pub figures: Vec<(FigureId, u32)>,
    /// The designs that a player may get to lay.
    pub playable: Vec<PieceId>,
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
    pub figures: Vec<(FigureId, u32)>,
    /// How many tiles of the pile are in no stack.
    unstacked: usize,
}

impl Deck {
    pub fn new(book: Rulebook) -> Result<Self, Error> {
        let refusal =
            |mistake: Diagnostic| Error::new(mistake.message.clone()).help("these packs cannot be played together");
        let starters = tableau::starters(&book).map_err(refusal)?;
        let lineup: Vec<_> = book.packs.iter().map(Arc::as_ref).collect();
        let starting = |tile: &TileRef| starters.iter().filter(|starter| starter.tile == *tile).count();
        let counted = |tile: TileRef| {
            ((design::copies_in_play(&lineup, &tile.pack, tile.tile()) as usize).max(starting(&tile)), tile)
        };
        let (counts, in_play): (Vec<usize>, Vec<TileRef>) =
            book.packs.iter().flat_map(TileRef::all_of).map(counted).filter(|&(count, _)| count > 0).unzip();
        let total: usize = counts.iter().sum();
        if total > MAX_TILES {
            let message = format!("these packs have {total} tiles, and a simulated game at most {MAX_TILES}");
            return Err(Error::new(message).help("lower some counts, or leave a pack out"));
        }
        let kit = Arc::new(Kit::new(book, in_play));
        let start: Vec<Laying> = (starters.iter())
            .filter_map(|starter| Some((kit.ids().find(|&id| kit[id].source == starter.tile)?, starter.placement)))
            .map(|(piece, placement)| Laying { player: None, piece, placement })
            .collect();
        tableau::check_fit(Arc::clone(&kit), &starters, |index| start[index].piece).map_err(refusal)?;
        let left = |id: PieceId| counts[id.0] - starting(&kit[id].source);
        let playable = kit.ids().filter(|&id| left(id) > 0).collect();
        let (hands, stacks) = sort_out(&kit, left);
        let mut pile = Vec::new();
        let mut add = |stack: Vec<PieceId>| {
            let first = pile.len();
            pile.extend(stack);
            first..pile.len()
        };
        let stacks = stacks.into_iter().map(&mut add).collect();
        if pile.is_empty() {
            return Err(Error::new("these packs have no tiles to draw")
                .help("give a tile a `count`, or add requires = [\"base\"] under [pack]"));
        }
        let stock = |(index, figure): (usize, &Figure)| {
            let last_word = kit.book.rules.figures.iter().rfind(|stock| stock.figure == figure.name)?;
            (last_word.count > 0).then_some((FigureId(index), last_word.count))
        };
        let figures = kit.book.figures.iter().enumerate().filter_map(stock).collect();
        Ok(Self { kit, start, pile, stacks, hands, figures, playable })
    }

    /// Whether the players have anything to put on a feature.
    pub fn has_followers(&self) -> bool {
        self.figures.iter().any(|&(figure, _)| !self.kit.book.figure(figure).like.is_helper())
    }

    /// How many tiles are drawn before the pile proper.
    pub fn stacked(&self) -> usize {
        self.pile.len() - self.stacks[0].len()
    }

    pub(super) fn deal(&self, players: usize, mut shuffle: impl FnMut(&mut [PieceId])) -> Deal {
        let mut hands = vec![Vec::new(); players];
        for hand in &self.hands {
            // Everybody gets the same number, even if that is fewer than the rule asks for.
            let each = (hand.rule.tiles_each(players) as usize).min(hand.copies.len() / players);
            let mut copies = hand.copies.clone();
            shuffle(&mut copies);
            for (index, piece) in copies.into_iter().take(each * players).enumerate() {
                hands[index % players].push(piece);
            }
        }
        for hand in &mut hands {
            hand.sort_unstable();
        }
        let mut pile = self.pile.clone();
        for stack in &self.stacks {
            shuffle(&mut pile[stack.clone()]);
        }
        Deal { pile, hands, figures: self.figures.clone(), unstacked: self.stacks[0].len() }
    }
}

/// The hands, and the stretches of the pile. `copies` are those of a piece that are not on the table.
fn sort_out(kit: &Kit, copies: impl Fn(PieceId) -> usize) -> (Vec<Hand>, Vec<Vec<PieceId>>) {
    let rules = &kit.book.rules;
    let empty = |rule: &HandRule| Hand { rule: rule.clone(), copies: Vec::new(), designs: Vec::new() };
    let mut hands: Vec<Hand> = rules.hand.iter().map(empty).collect();
    let mut stacks = vec![Vec::new(); rules.stack.len() + 1];
    for id in kit.ids() {
        let (source, copies) = (&kit[id].source, std::iter::repeat_n(id, copies(id)));
        if let Some(hand) = hands.iter_mut().rfind(|hand| source.is_among(&hand.rule.tiles)) {
            hand.copies.extend(copies);
            hand.designs.push(id);
        } else {
            let from_the_last = rules.stack.iter().rev().position(|tiles| source.is_among(tiles));
            stacks[from_the_last.map_or(0, |position| position + 1)].extend(copies);
        }
    }
    hands.retain(|hand| !hand.copies.is_empty());
    (hands, stacks)
}

impl Deal {
    /// The tiles that a player may lay in place of a draw. The stacks go before all others.
    pub fn playable_hand(&self, player: Player) -> &[PieceId] {
        if self.pile.len() > self.unstacked { &[] } else { &self.hands[player.0] }
    }

    pub fn take_from_hand(&mut self, player: Player, piece: PieceId) {
        if let Ok(index) = self.hands[player.0].binary_search(&piece) {
            self.hands[player.0].remove(index);
        }
    }
}
