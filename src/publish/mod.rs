//! Results into pages for people: a score sheet, a playtest's report, a pack's rulebook, and the text of `show`.
//!
//! Each of the first three is an [`Article`], which holds no markup and only names its pictures. The writers alone
//! know markup, and escape everything.

mod article;
mod board;
#[cfg(feature = "booklet")]
pub(crate) mod booklet;
mod chart;
pub(crate) mod clarifications;
mod contents;
mod diagram;
mod drawings;
mod example;
mod headlines;
pub(crate) mod html;
mod image;
mod labels;
mod links;
mod manuscript;
pub(crate) mod markdown;
pub(crate) mod mediawiki;
pub(crate) mod plain;
mod playtest;
pub(crate) mod prose;
mod references;
mod rulebook;
mod rules;
mod score;
mod scoring;
pub(crate) mod summary;

pub(crate) use article::*;
pub(crate) use board::{BoardArt, BoardLabels, paint_board};
pub(crate) use contents::{Contents, ExampleBoard};
pub(crate) use drawings::{Drawings, Medium, Studio};
pub(crate) use image::{Image, Prominence};
pub(crate) use playtest::playtest_article;
pub(crate) use references::Manuscript;
pub(crate) use rulebook::rulebook;
pub(crate) use score::score_article;
