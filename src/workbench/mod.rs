//! An open pack: what the preview and the editor show of it, and what the editor does to it.
//!
//! Each reading of its files gives a [`Snapshot`]. Pictures are named by a [`Key`] made from what shows in them, so
//! only the tiles that changed are laid out and fetched again. An [`Editor`] answers the page's requests, and leaves
//! all writing to its host.

mod boards;
mod drawing;
mod edit;
#[cfg(feature = "booklet")]
mod editor;
mod finding;
mod history;
#[cfg(feature = "booklet")]
mod jobs;
mod key;
mod palette;
#[cfg(feature = "booklet")]
mod protocol;
mod readings;
mod scene;
mod snapshot;
mod table;
mod themes;
mod tiles;

#[cfg(feature = "booklet")]
pub(crate) use editor::Editor;
pub(crate) use history::{Change, Store};
#[cfg(feature = "booklet")]
pub(crate) use jobs::with_advice;
pub(crate) use key::Key;
#[cfg(feature = "booklet")]
pub(crate) use protocol::{Answer, Call, Errand, Files, Reply, Request, StartPage, protocol_schema};
pub(crate) use snapshot::{Snapshot, Viewed};
