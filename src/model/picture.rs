//! A designer's own picture.

use std::hash::{Hash, Hasher};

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
    /// A hash of `bytes`, so that comparing pictures is cheap.
    pub fingerprint: u64,
}

impl Picture {
    pub fn new(format: PictureFormat, bytes: Vec<u8>, size: kurbo::Size) -> Self {
        let mut hasher = std::hash::DefaultHasher::new();
        bytes.hash(&mut hasher);
        Self { format, bytes, size, fingerprint: hasher.finish() }
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}
