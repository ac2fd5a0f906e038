//! Tilewright reads Carcassonne tiles described in TOML, derives their farms, checks them and draws them.
//!
//! Data flows one way: `source` (text as written), `resolve` (names settled), `topology` (farms), `lint`
//! (diagnostics), `layout` (outlines), `paint` (pictures), and from there `print` and `interop`.
//!
//! ```
//! let report = tilewright::check_bytes(br#"
//!     [pack]
//!     id = "demo"
//!
//!     [[tile]]
//!     id = "ford"
//!     edges = "RIRI"
//!     segments = [{ kind = "road", joins = ["N", "S"] }, { kind = "river", joins = ["E", "W"] }]
//! "#);
//! let codes: Vec<&str> = report.findings().map(|finding| finding.code).collect();
//! assert_eq!(codes, ["crossing"]);
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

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

pub use diag::{Finding, Report, Severity};
use error::Error;

#[doc(hidden)]
pub use cli::run as run_command_line;

/// Checks a pack that is in memory. It may require bundled packs, but can name no file.
pub fn check_bytes(bytes: &[u8]) -> Report {
    let mut loader = load::Loader::default();
    loader.load_bytes(bytes);
    loader.report()
}
