//! A designer's own picture.

use crate::text::bulk_checksum;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PictureFormat {
    Png,
    Jpeg,
    /// Rewritten from its drawing alone, so it holds no script and refers to no other file.
    Svg,
}

/// A picture that has been read and found whole.
#[derive(Debug)]
pub(crate) struct Picture {
    pub format: PictureFormat,
    pub bytes: Vec<u8>,
    /// In pixels, or in its own units for an SVG.
    pub size: kurbo::Size,
    /// A hash of `bytes`, so that comparing pictures is cheap. It also names the picture in an SVG page.
    pub fingerprint: u64,
}

impl Picture {
    pub fn new(format: PictureFormat, bytes: Vec<u8>, size: kurbo::Size) -> Self {
        Self { fingerprint: bulk_checksum(&bytes), format, bytes, size }
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}
