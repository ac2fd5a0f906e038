#![doc = include_str!("../docs/library.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]
// The library offers less than the program does, and the rest is left to the linker.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The order of the folders, each of which uses only those before it, is in `docs/architecture.md`.
mod api;
mod boards;
#[cfg(feature = "booklet")]
mod browser;
#[cfg(feature = "cli")]
mod cli;
mod design;
mod diag;
mod game;
mod geometry;
mod interop;
mod language;
mod layout;
mod lint;
mod model;
mod paint;
mod picture;
mod print;
mod project;
mod publish;
mod reading;
mod resolve;
#[cfg(feature = "cli")]
mod serve;
mod simulate;
mod syntax;
#[cfg(test)]
mod testing;
mod text;
mod topology;
mod workbench;
mod world;

pub use api::{Export, ExportOptions, ExportedFile, Farm, Pack, Segment, Side, Target, Tile, check, check_bytes};
pub use diag::{Error, Finding, Report, Severity};

/// What the site's WebAssembly calls. It is no part of the API.
#[cfg(feature = "booklet")]
#[doc(hidden)]
pub use browser::BrowserHost;
/// The program's `main`. It is no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{run as run_command_line, run_start_page};
