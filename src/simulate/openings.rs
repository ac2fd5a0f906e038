//! The spaces where a tile could go, kept up to date so that finding the legal moves is one quick scan.

use super::deck::Card;
use crate::game::grid::{Facing, Placement, Rotation, Space};
use crate::game::piece::{Edge, Piece};
use crate::game::table::Table;
use crate::model::{Shape, TileSpace};

/// The terrains on the four sides of a space, packed so that one operation compares them all.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Pattern {
    /// All ones at each side that asks for a terrain.
    mask: u128,
    terrains: u128,
}

impl Pattern {
    fn with(self, facing: Facing, edge: Edge) -> Self {
        let (Some(terrain), false) = (edge, facing == Facing::Diagonal) else { return self };
        let shift = u32::BITS * facing as u32;
        Self { mask: self.mask | u128::from(u32::MAX) << shift, terrains: self.terrains | u128::from(terrain) << shift }
    }

    pub fn of_piece(piece: &Piece) -> [[Self; 2]; 4] {
        let of_half = |rotation, half| {
            let sides = piece.sides.iter().filter(|side| side.space == half);
            sides.fold(Self::default(), |pattern, side| pattern.with(side.facing.turned(rotation), side.edge))
        };
        Rotation::ALL.map(|rotation| [TileSpace(0), TileSpace(1)].map(|half| of_half(rotation, half)))
    }

    pub fn matches(self, other: Self) -> bool {
        (self.terrains ^ other.terrains) & self.mask & other.mask == 0
    }

    pub fn edges(self) -> [Edge; 4] {
        let at = |bits: u128, facing| (bits >> (u32::BITS * facing as u32)) as u32;
        Facing::COMPASS.map(|facing| (at(self.mask, facing) != 0).then(|| at(self.terrains, facing)))
    }

    /// The same for every rotation of it, with the sides that ask for nothing as late as can be.
    pub fn upright(self) -> Self {
        let turned = |by| Self { mask: self.mask.rotate_left(by), terrains: self.terrains.rotate_left(by) };
        Facing::COMPASS.map(|facing| turned(u32::BITS * facing as u32)).into_iter().min().unwrap_or(self)
    }
}

/// A space with room in it, and a side of some tile to meet.
#[derive(Debug, Clone, Copy)]
pub(super) struct Opening {
    pub space: Space,
    pub wants: Pattern,
    pub is_empty: bool,
    /// Whether all four spaces beside it are occupied.
    is_hole: bool,
}

#[derive(Default)]
pub(super) struct Openings(Vec<Opening>);

impl Openings {
    pub fn iter(&self) -> impl Iterator<Item = &Opening> {
        self.0.iter()
    }

    /// Takes account of the tile that was laid last.
    pub fn update(&mut self, table: &Table<'_>) {
        let Some(laid) = table.tiles.last() else { return };
        for own in laid.placement.spaces(laid.piece.shape) {
            for space in own.beside().into_iter().chain([own]) {
                match (self.0.iter().position(|opening| opening.space == space), Self::at(table, space)) {
                    (Some(known), Some(opening)) => self.0[known] = opening,
                    (Some(known), None) => _ = self.0.swap_remove(known),
                    (None, opening) => self.0.extend(opening),
                }
            }
        }
    }

    fn at(table: &Table<'_>, space: Space) -> Option<Opening> {
        if table.is_full(space) {
            return None;
        }
        let met = Facing::COMPASS.map(|facing| table.side_met(space, facing));
        let is_empty = !table.is_occupied(space);
        let sides = Facing::COMPASS.into_iter().zip(met);
        let wants =
            sides.fold(Pattern::default(), |wants, (facing, met)| wants.with(facing, met.and_then(|met| met.edge)));
        let is_hole = space.beside().into_iter().all(|space| table.is_occupied(space));
        (!is_empty || met.iter().any(Option::is_some)).then_some(Opening { space, wants, is_empty, is_hole })
    }

    /// Each opening with each rotation in which one half of a tile matches it.
    ///
    /// This is a random game's innermost loop, and the processor cannot foresee which will match. So the answers are
    /// gathered as bits, without a branch.
    fn matches<'s>(&'s self, card: &'s Card, half: TileSpace) -> impl Iterator<Item = (&'s Opening, Rotation)> {
        const ROTATIONS: usize = Rotation::ALL.len();
        let patterns = card.patterns.map(|halves| halves[half.0]);
        self.0.chunks(u64::BITS as usize / ROTATIONS).flat_map(move |chunk| {
            let mut bits = 0_u64;
            for opening in chunk.iter().rev() {
                bits =
                    patterns.iter().rfold(bits, |bits, pattern| bits << 1 | u64::from(pattern.matches(opening.wants)));
            }
            std::iter::from_fn(move || {
                let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some((&chunk[lowest / ROTATIONS], Rotation::ALL[lowest % ROTATIONS]))
            })
        })
    }

    /// Every legal placement of a tile, each once.
    pub fn placements<'s>(&'s self, table: &'s Table<'_>, card: &'s Card) -> impl Iterator<Item = Placement> + 's {
        let piece = &card.piece;
        (0..piece.shape.spaces()).map(TileSpace).flat_map(move |half| {
            self.matches(card, half).filter_map(move |(opening, rotation)| {
                let placement = Placement::with_half_at(half, opening.space, rotation);
                let may_enter = opening.is_hole || !piece.needs_hole;
                let is_legal = match piece.shape {
                    // The opening says everything about a square. Other shapes have more to check.
                    Shape::Square => opening.is_empty && may_enter,
                    Shape::Half => may_enter && table.check_move(piece, placement).is_ok(),
                    // With both of its halves in openings, it is found from the first.
                    Shape::Double => {
                        (half.0 == 0 || Self::at(table, placement.at).is_none())
                            && table.check_move(piece, placement).is_ok()
                    }
                };
                is_legal.then_some(placement)
            })
        })
    }
}
