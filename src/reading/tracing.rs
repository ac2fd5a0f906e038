//! A layout that follows a painting.

use kurbo::Point;

use crate::design::Design;
use crate::diag::Diagnostic;
use crate::geometry::Region;
use crate::layout::{self, FarmLayout, Layout, SegmentLayout, SeparatorLayout, SiteLayout, Widths};

/// What a painting adds to its tile's layout. For a tile without one, that is nothing.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tracing {
    pub(super) outlines: Option<Outlines>,
    /// Where the painting differs from the tile.
    pub(super) disputed: Vec<Point>,
}

/// The lists follow those of a layout.
#[derive(Debug, Clone)]
pub(super) struct Outlines {
    pub segments: Vec<SegmentLayout>,
    pub sites: Vec<SiteLayout>,
    pub farms: Vec<FarmLayout>,
}

impl Tracing {
    pub fn has_outlines(&self) -> bool {
        self.outlines.is_some()
    }

    /// The outlines of the painting if it agrees with its tile, and otherwise those that would be drawn.
    pub fn lay_out(&self, design: &Design, widths: Widths) -> Result<Layout, Diagnostic> {
        let drawn = Layout { disputed: self.disputed.clone(), ..layout::lay_out(design, widths)? };
        let Some(Outlines { segments, sites, farms }) = self.outlines.clone() else { return Ok(drawn) };
        // Trees and walls go with the farms beside them.
        let separators = vec![SeparatorLayout::default(); drawn.separators.len()];
        Ok(Layout {
            segments,
            sites,
            farms,
            separators,
            bridges: Vec::new(),
            crumbs: Region::default(),
            is_traced: true,
            ..drawn
        })
    }
}
