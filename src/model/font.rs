//! The fonts that packs bring, for the letters that the bundled one lacks.

use std::sync::Arc;

use crate::text::bulk_checksum;

/// A font file that has been read and found whole.
#[derive(Debug)]
pub(crate) struct Font {
    pub bytes: Vec<u8>,
    /// A hash of `bytes`, so that comparing fonts is cheap.
    pub fingerprint: u64,
}

/// Fonts in the order in which they are tried, each once.
#[derive(Debug, Clone, Default)]
pub(crate) struct Fonts(Vec<Arc<Font>>);

impl Fonts {
    pub const NONE: &'static Self = &Self(Vec::new());

    pub fn of_file(bytes: Vec<u8>) -> Self {
        Self(vec![Arc::new(Font { fingerprint: bulk_checksum(&bytes), bytes })])
    }

    pub fn joined<'a>(lists: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all: Vec<Arc<Font>> = Vec::new();
        for font in lists.into_iter().flat_map(|list| &list.0) {
            if all.iter().all(|known| known.fingerprint != font.fingerprint) {
                all.push(Arc::clone(font));
            }
        }
        Self(all)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Font> {
        self.0.iter().map(Arc::as_ref)
    }
}
