//! The preview's server.
//!
//! One thread waits for a save (`watch`), reads the pack again (`follow`) and publishes the result (`live`). The page
//! holds a request open for the next result. Requests (`server`, `routes`) are answered from memory alone.

mod follow;
mod live;
mod reply;
mod routes;
mod server;
mod watch;

pub(crate) use follow::follow;
pub(crate) use server::{USUAL_PORT, listen, start};
