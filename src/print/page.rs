//! A page as plain data, which every format writes in its own way.

use kurbo::{Affine, Line, Point, Rect, Size};

use super::imprint::Imprint;
use crate::model::Fonts;
use crate::paint::lettering::{Lettering, Weight};

/// The width of cut marks and rulers.
pub(super) const LINE_MM: f64 = 0.15;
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

#[derive(Debug, Clone)]
pub(crate) struct Label {
    pub text: String,
    /// From the start of the baseline to the page.
    pub transform: Affine,
    /// The font size, in millimetres.
    pub size: f64,
    pub fonts: Fonts,
}

impl Page {
    pub(super) fn blank(size: Size) -> Self {
        Self { size, ..Self::default() }
    }
}

impl Label {
    pub(super) fn new(text: impl Into<String>, start: Point, size: f64) -> Self {
        Self { text: text.into(), transform: Affine::translate(start.to_vec2()), size, fonts: Fonts::default() }
    }

    pub(super) fn lettering(&self) -> Lettering {
        Lettering::new(&self.text, Weight::Regular, &self.fonts)
    }
}
