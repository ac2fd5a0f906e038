//! Diagnostics as plain data. Every stage makes them; only the command line prints them.

mod code;
mod diagnostic;
mod error;
mod report;
mod sink;
mod sources;
mod spanned;

pub use code::Severity;
pub(crate) use code::{Code, Stage};
pub(crate) use diagnostic::{Diagnostic, Edit};
pub use error::Error;
pub use report::{Finding, Report};
pub(crate) use sink::Sink;
pub(crate) use sources::{FileId, Sources, Span};
pub(crate) use spanned::Spanned;
