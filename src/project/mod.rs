//! Loading, and the jobs that every front end shares: check, sheet, export and doc.
//!
//! A job takes packs and settings, and gives files in memory or as a stream. It prints and writes nothing.

mod check;
mod doc;
mod export;
mod job;
mod load;
mod rehearse;
mod search;
mod sheet;
#[cfg(test)]
mod tests;

pub(crate) use check::{Checked, Depth, check};
pub(crate) use doc::{DocFormat, doc};
pub(crate) use export::ExportJob;
pub(crate) use job::{Failure, Progress, Unwatched, draw_all};
pub(crate) use load::Loader;
pub(crate) use search::{Importable, boards_of, importable, is_board, locate};
pub(crate) use sheet::{SheetFormat, SheetSettings, sheet};
