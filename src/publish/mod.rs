//! Results into pages for people: a score sheet, a playtest's report, and the page that a pack is published with.
//!
//! Each is first a [`Page`], which holds plain text only. The writers alone know markup, and escape everything.

mod chart;
pub(crate) mod html;
pub(crate) mod markdown;
pub(crate) mod mediawiki;
mod pack;
mod page;
mod playtest;
mod rules;
mod score;
pub(crate) mod text;

pub(crate) use pack::pack_page;
pub(crate) use page::*;
pub(crate) use playtest::playtest_page;
pub(crate) use score::score_page;
