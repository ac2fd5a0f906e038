//! A checked tile and a checked pack: what every picture, game and export starts from.

mod deck;
mod pack;
mod select;
mod spots;
mod start;
mod tile_ref;
mod translatable;

pub(crate) use deck::copies_in_play;
pub(crate) use pack::{CheckedPack, DeckEntry, Symbol};
pub(crate) use select::select;
pub(crate) use start::start_tile;
pub(crate) use tile_ref::TileRef;

use crate::model::Tile;
use crate::topology::Topology;

/// A tile that has passed every check, with what was derived from it.
#[derive(Debug, Clone)]
pub(crate) struct Design {
    pub tile: Tile,
    pub topology: Topology,
}
