//! Loading, and the jobs that every front end shares: a new pack, check, sheet, export, doc, translate and release.
//!
//! A job takes packs and settings, and gives files in memory or as a stream. It prints and writes nothing.

mod check;
mod doc;
mod edition;
mod export;
mod job;
mod load;
mod rehearse;
#[cfg(feature = "booklet")]
mod release;
mod search;
mod sheet;
mod starter;
#[cfg(test)]
mod tests;
mod translate;

pub(crate) use check::{Checked, Depth, check};
#[cfg(feature = "booklet")]
pub(crate) use doc::booklets;
pub(crate) use doc::{DocFormat, doc, draw_images};
pub(crate) use edition::Edition;
pub(crate) use export::ExportJob;
pub(crate) use job::{Failure, Progress, Unwatched, draw_all};
pub(crate) use load::Loader;
#[cfg(feature = "booklet")]
pub(crate) use release::{release, release_stem};
pub(crate) use search::{Importable, board_name, boards_of, importable, is_board, locate};
pub(crate) use sheet::{SheetFormat, SheetSettings, sheet, sheet_in_memory};
pub(crate) use starter::{Model, NewPack};
pub(crate) use translate::translation_file;
