//! A design that knows its pack.

use std::sync::Arc;

use super::{CheckedPack, Design};
use crate::model::{Tile, TileChoice};

/// A design, by its place in its pack.
#[derive(Debug, Clone)]
pub(crate) struct TileRef {
    pub pack: Arc<CheckedPack>,
    pub index: usize,
}

impl TileRef {
    pub fn all_of(pack: &Arc<CheckedPack>) -> impl Iterator<Item = Self> {
        (0..pack.designs.len()).map(|index| Self { pack: Arc::clone(pack), index })
    }

    pub fn design(&self) -> &Design {
        &self.pack.designs[self.index]
    }

    pub fn tile(&self) -> &Tile {
        &self.design().tile
    }

    pub fn is_among(&self, choice: &TileChoice) -> bool {
        choice.admits(&self.pack.about.id, self.tile())
    }
}

impl PartialEq for TileRef {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pack, &other.pack) && self.index == other.index
    }
}

impl Eq for TileRef {}

impl std::hash::Hash for TileRef {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (Arc::as_ptr(&self.pack), self.index).hash(state);
    }
}

/// `pack/tile`.
impl std::fmt::Display for TileRef {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}/{}", self.pack.about.id, self.tile().id.value)
    }
}
