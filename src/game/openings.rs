//! The spaces where a tile could go, kept up to date so that finding the legal moves is one quick scan.

use super::grid::{Facing, Placement, Rotation, Space};
use super::pattern::Pattern;
use super::piece::{Piece, PieceId};
use super::table::Table;
use crate::model::TileSpace;

/// A space with room in it, and a side of some tile to meet.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Opening {
    pub space: Space,
    pub wants: Pattern,
    pub is_empty: bool,
    /// Whether all four spaces beside it are occupied.
    is_hole: bool,
}

#[derive(Clone, Default)]
pub(super) struct Openings(Vec<Opening>);

impl Openings {
    pub fn iter(&self) -> impl Iterator<Item = &Opening> {
        self.0.iter()
    }

    /// Takes account of the tile that was laid last.
    pub fn update(&mut self, table: &Table) {
        let Some(laid) = table.tiles.last() else { return };
        for own in laid.spaces() {
            for space in own.beside().into_iter().chain([own]) {
                match (self.0.iter().position(|opening| opening.space == space), Self::at(table, space)) {
                    (Some(known), Some(opening)) => self.0[known] = opening,
                    (Some(known), None) => _ = self.0.swap_remove(known),
                    (None, opening) => self.0.extend(opening),
                }
            }
        }
    }

    fn at(table: &Table, space: Space) -> Option<Opening> {
        let is_empty = !table.is_occupied(space);
        if !is_empty && table.is_full(space) {
            return None;
        }
        let met = Facing::COMPASS.map(|facing| table.side_met(space, facing));
        let wants = Pattern::of(Facing::COMPASS.into_iter().zip(met.map(|met| met?.wants)));
        let is_closed = |facing: Facing| met[facing as usize].is_some() || table.is_occupied(space.across(facing));
        let is_hole = Facing::COMPASS.into_iter().all(is_closed);
        (!is_empty || met.iter().any(Option::is_some)).then_some(Opening { space, wants, is_empty, is_hole })
    }

    /// Each opening with each rotation in which one space of a tile matches it.
    ///
    /// This is a random game's innermost loop, and the processor cannot foresee which will match. So the answers are
    /// gathered as bits, without a branch.
    fn matches(&self, patterns: [Pattern; 4]) -> impl Iterator<Item = (&Opening, Rotation)> {
        const ROTATIONS: usize = Rotation::ALL.len();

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
    pub fn placements<'s>(&'s self, table: &'s Table, id: PieceId) -> impl Iterator<Item = Placement> + 's {
        let piece = &table.kit[id];
        piece.patterns.iter().flat_map(move |&(space, patterns)| {
            self.matches(patterns)
                .filter_map(move |(opening, rotation)| Self::placement(table, piece, space, opening, rotation))
        })
    }

    /// Whether a tile has a legal placement. One of the first few openings nearly always takes it.
    pub fn has_room_for(&self, table: &Table, id: PieceId) -> bool {
        let piece = &table.kit[id];
        let fits = |(space, patterns): &(TileSpace, [Pattern; 4]), opening: &Opening| {
            Rotation::ALL.into_iter().zip(patterns).any(|(rotation, pattern)| {
                pattern.matches(opening.wants) && Self::placement(table, piece, *space, opening, rotation).is_some()
            })
        };
        piece.patterns.iter().any(|space| self.0.iter().any(|opening| fits(space, opening)))
    }

    /// What puts one space of a tile in an opening that it matches, if that is legal.
    #[inline]
    fn placement(
        table: &Table,
        piece: &Piece,
        space: TileSpace,
        opening: &Opening,
        rotation: Rotation,
    ) -> Option<Placement> {
        let placement = Placement::covering(space, opening.space, rotation);
        if piece.is_simple {
            return (opening.is_empty && (opening.is_hole || !piece.needs_hole)).then_some(placement);
        }
        // With several of its spaces in openings, it is found from the first.
        let mut earlier = piece.patterns.iter().take_while(|(other, _)| *other != space);
        let mut is_first = || earlier.all(|&(other, _)| Self::at(table, placement.on_table(other)).is_none());
        (table.check_move(piece, placement).is_ok() && is_first()).then_some(placement)
    }
}
