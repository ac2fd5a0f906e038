//! How much a tile and a pack may hold.

use super::Shape;

pub(crate) const MAX_VIA_POINTS: usize = 8;
pub(crate) const MAX_COPIES: u32 = 1000;
pub(crate) const MAX_TILES: usize = 100_000;

pub(crate) const MAX_SEGMENTS: Limit = Limit { on_one_space: 16, for_each_further: 4, most: 60 };
pub(crate) const MAX_SITES: Limit = Limit { on_one_space: 16, for_each_further: 4, most: 60 };
pub(crate) const MAX_SEPARATORS: Limit = Limit { on_one_space: 12, for_each_further: 3, most: 48 };
pub(crate) const MAX_BRIDGES: Limit = Limit { on_one_space: 4, for_each_further: 1, most: 12 };
pub(crate) const MAX_MARKS: Limit = Limit { on_one_space: 32, for_each_further: 4, most: 128 };

/// A limit that grows with the spaces of a tile.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    on_one_space: usize,
    for_each_further: usize,
    most: usize,
}

impl Limit {
    pub fn on(self, shape: Shape) -> usize {
        (self.on_one_space + self.for_each_further * (shape.space_count() - 1)).min(self.most)
    }
}
