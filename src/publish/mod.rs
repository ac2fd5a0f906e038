//! Results into pages for people: a score sheet, a playtest's report, the page that a pack is published with,
//! and the text of `show`.
//!
//! Each of the first three is an [`Article`], which holds plain text only. The writers alone know markup, and
//! escape everything.

mod article;
mod board;
mod chart;
mod diagram;
mod headlines;
pub(crate) mod html;
pub(crate) mod markdown;
pub(crate) mod mediawiki;
mod pack;
pub(crate) mod plain;
mod playtest;
pub(crate) mod prose;
mod rules;
mod score;
mod scoring;
pub(crate) mod summary;

pub(crate) use article::*;
pub(crate) use board::{BoardArt, paint_board};
pub(crate) use pack::pack_article;
pub(crate) use playtest::playtest_article;
pub(crate) use score::score_article;
