//! The local server.

pub(crate) mod live;
mod routes;
pub(crate) mod server;
pub(crate) mod watch;
