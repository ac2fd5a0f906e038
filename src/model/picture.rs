//! A designer's own picture.

use std::sync::Arc;

use super::Text;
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
    /// In pixels once it is upright, or in its own units for an SVG.
    pub size: kurbo::Size,
    pub file: PictureFile,
    /// What an SVG links to, by the text of each link.
    pub linked: Vec<(String, PictureFile)>,
    /// A hash of all those files, so that comparing pictures is cheap.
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

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}
