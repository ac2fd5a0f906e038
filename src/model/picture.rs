//! A designer's own picture.

use std::sync::Arc;

use kurbo::{Rect, Size};

use super::{Framing, Shape, TILE_MM, Text};
use crate::text::checksum;
use crate::world::Location;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PictureFormat {
    /// PNG, JPEG, WebP, TIFF or BMP.
    Raster,
    Svg,
}

/// A picture whose header has been read. Its pixels are decoded when something asks for them.
#[derive(Debug, Clone)]
pub(crate) struct Picture {
    /// As the pack names it.
    pub path: Text,
    /// The id of the tile that names it.
    pub tile: Option<String>,
    pub format: PictureFormat,
    /// Of the file: in pixels once it is upright, or in its own units for an SVG.
    pub whole: Size,
    pub framing: Framing,
    /// Of what the framing leaves.
    pub size: Size,
    pub file: PictureFile,
    /// What an SVG links to, by the text of each link.
    pub linked: Vec<(String, PictureFile)>,
    /// A hash of all those files and of the framing, so that comparing pictures is cheap.
    pub fingerprint: u64,
    pub alterations: Vec<Alteration>,
}

#[derive(Debug, Clone)]
pub(crate) struct PictureFile {
    pub location: Location,
    /// Tells whether the file is still the one that was read.
    pub checksum: u64,
    /// None if the pack has too many to keep.
    pub bytes: Option<Arc<[u8]>>,
}

/// A way in which a picture will differ from what its drawing program shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Alteration {
    /// Completes "in `mill.svg`, ...".
    pub what: String,
    pub help: &'static str,
}

impl Picture {
    /// Another part of the same file.
    pub fn framed(&self, framing: Framing) -> Self {
        // Only the lower half changes, so that pictures in the order of their fingerprints come sheet by sheet.
        let variation = |framing: Framing| checksum(framing.written("").as_bytes()) >> 32;
        let fingerprint = self.fingerprint ^ variation(self.framing) ^ variation(framing);
        Self { framing, size: framing.size(self.whole), fingerprint, ..self.clone() }
    }

    /// What it covers on a tile, in sides.
    pub fn frame(&self, shape: Shape) -> Rect {
        shape.size().to_rect().inset(self.framing.bleed / TILE_MM)
    }

    /// By what share it must be stretched one way or the other to cover that.
    pub fn misfit(&self, shape: Shape) -> f64 {
        let frame = self.frame(shape);
        (self.size.width / frame.width() / (self.size.height / frame.height()) - 1.0).abs()
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}
