//! Pictures into pages.
//!
//! `run` lists the copies to print, `grid` arranges them in rows, `plan` puts the rows on the paper, and `pages` adds
//! backs, cut marks and footers. On `label_stock` the places are given. `pdf`, `svg` and `png` write a [`Page`].

mod calibration;
mod cut_marks;
mod footer;
mod grid;
mod imprint;
mod label_stock;
mod page;
mod pages;
mod paintings;
pub(crate) mod pdf;
mod pdf_art;
mod pdf_text;
mod plan;
pub(crate) mod png;
mod run;
mod setup;
pub(crate) mod svg;
mod update;

pub(crate) use page::{CUTS_SIGNATURE, Page, SIGNATURE};
pub(crate) use pages::pages;
pub(crate) use run::{PrintRun, Selection};
pub(crate) use setup::Setup;
