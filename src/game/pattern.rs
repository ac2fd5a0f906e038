//! The terrains on a space's sides, in the form that is quickest to compare.

use super::grid::Facing;

use super::sides::SideKind;

/// The terrains on the four sides of a space, packed so that one operation compares them all.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pattern {
    /// All ones at each side that asks for a terrain.
    mask: u128,
    terrains: u128,
}

impl Pattern {
    pub(super) fn of(sides: impl IntoIterator<Item = (Facing, SideKind)>) -> Self {
        let mut pattern = Self::default();
        for (facing, edge) in sides {
            if let Some(terrain) = edge
                && facing != Facing::Diagonal
            {
                let shift = u32::BITS * facing as u32;
                pattern.mask |= u128::from(u32::MAX) << shift;
                pattern.terrains |= u128::from(terrain) << shift;
            }
        }
        pattern
    }

    pub fn matches(self, other: Self) -> bool {
        (self.terrains ^ other.terrains) & self.mask & other.mask == 0
    }

    pub fn edges(self) -> [SideKind; 4] {
        let at = |bits: u128, facing| (bits >> (u32::BITS * facing as u32)) as u32;
        Facing::COMPASS.map(|facing| (at(self.mask, facing) != 0).then(|| at(self.terrains, facing)))
    }

    /// The same for every rotation of it, with the sides that ask for nothing as late as can be.
    pub fn upright(self) -> Self {
        let turned = |by| Self { mask: self.mask.rotate_left(by), terrains: self.terrains.rotate_left(by) };
        Facing::COMPASS.map(|facing| turned(u32::BITS * facing as u32)).into_iter().min().unwrap_or(self)
    }
}
