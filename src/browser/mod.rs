//! The editor's host in a browser. `site/` makes WebAssembly of it, and the page runs that in a worker.
//!
//! A pack's files are in memory here. The page hands over those that have changed, and keeps those that come back.

mod host;
mod store;
#[cfg(test)]
mod tests;
mod zips;

pub use host::BrowserHost;
