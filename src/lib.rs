#![doc = include_str!("../docs/library.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Data flows one way: `source` (text as written), `resolve` (names settled), `topology` (farms), `lint`
// (diagnostics), `layout` (outlines), `paint` (pictures), and from there `print`, `game`, `publish` and `interop`.
// `load` drives the first steps; `api` and `cli` are the two ways in.

mod api;
mod checksum;
mod cli;
mod diag;
mod error;
mod game;
mod interop;
mod layout;
mod lint;
mod load;
mod model;
mod paint;
mod print;
mod prose;
mod publish;
mod resolve;
mod source;
#[cfg(test)]
mod testing;
mod topology;

pub use api::{Export, ExportOptions, ExportedFile, Farm, Pack, Segment, Side, Target, Tile, check, check_bytes};
pub use diag::{Finding, Report, Severity};
pub use error::Error;

/// The program's `main`. It is no part of the API.
#[doc(hidden)]
pub use cli::run as run_command_line;
