//! Pictures into pages.
//!
//! `run` lists the copies to print, `grid` arranges them in rows, and `pages` adds backs, cut marks and footers.
//! A [`Page`] is plain data in millimetres, which `pdf`, `svg` and `png` each write in their own way.

mod calibration;

mod cut_marks;
mod footer;
mod grid;
mod pages;
pub(crate) mod pdf;
pub(crate) mod png;
mod run;
mod setup;
pub(crate) mod svg;

use kurbo::{Affine, Line, Point, Rect, Size};

pub(crate) use pages::pages;
pub(crate) use run::PrintRun;
pub(crate) use setup::Setup;

const LINE_MM: f64 = 0.15;
/// Written near the start of every PNG and SVG page, so that a later job knows which files are ours to remove.
pub(crate) const SIGNATURE: &str = "tilewright sheet";
/// The same for the cuts of a page.
pub(crate) const CUTS_SIGNATURE: &str = "tilewright cuts";

/// One side of one piece of paper, in millimetres from its top-left corner.
#[derive(Debug, Clone, Default)]
pub(crate) struct Page {
    pub size: Size,
    /// In the order of painting.
    pub imprints: Vec<Imprint>,
    pub lines: Vec<Line>,
    pub labels: Vec<Label>,
    /// Where a print shop cuts, on a page that is one tile.
    pub trim_box: Option<Rect>,
}

/// A face or a back on a page.
#[derive(Debug, Clone)]
pub(crate) struct Imprint {
    /// An index into the run's faces.
    pub face: usize,
    /// From the tile's own frame, in sides, to the page.
    pub transform: Affine,
    /// Where it is cut.
    pub trim: Vec<Point>,
    /// How far it is painted: the trim and the bleed.
    pub clip: Vec<Point>,
}

#[derive(Debug, Clone)]
pub(crate) struct Label {
    pub text: String,
    /// From the start of the baseline to the page.
    pub transform: Affine,
    /// The font size, in millimetres.
    pub size: f64,
}

impl Label {
    fn new(text: impl Into<String>, start: Point, size: f64) -> Self {
        Self { text: text.into(), transform: Affine::translate(start.to_vec2()), size }
    }
}
