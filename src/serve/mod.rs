//! The servers of the preview and the editor.
//!
//! One thread waits for a save (`watch`), reads the pack again (`follow`) and publishes the result (`live`). The page
//! holds a request open for the next result. Requests (`server`, `routes`) are answered from memory alone.
//!
//! The editor (`editing`) answers one kind of request, and writes through `store`.

mod editing;
mod follow;
mod live;
mod reply;
mod routes;
mod server;
mod staging;
mod store;
mod watch;

pub(crate) use editing::{Editing, Shelf};
pub(crate) use follow::follow;
pub(crate) use server::{USUAL_PORT, listen, start, start_editing};
pub(crate) use staging::{remove_unfinished, stage};
