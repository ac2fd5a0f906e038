//! An open pack.

mod boards;
mod drawing;
mod finding;
mod key;
mod snapshot;
mod themes;
mod tiles;

pub(crate) use key::Key;
pub(crate) use snapshot::{Snapshot, Subject};
