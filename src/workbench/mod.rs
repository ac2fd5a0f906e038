//! An open pack, with what the preview shows of it.
//!
//! Each reading of its files gives a [`Snapshot`]. Pictures are named by a [`Key`] made from what shows in them, so
//! only the tiles that changed are laid out and fetched again.

mod boards;
mod drawing;
mod finding;
mod key;
mod snapshot;
mod themes;
mod tiles;

pub(crate) use key::Key;
pub(crate) use snapshot::{Snapshot, Viewed};
