//! What a live preview needs to know of a run: which files to watch, and whose mistakes are whose.

use std::path::Path;
use std::sync::Arc;

use super::Loader;
use crate::design::CheckedPack;
use crate::diag::Report;
use crate::world::Location;

impl Loader {
    /// The files on disk that have been read, pictures included.
    pub fn files_on_disk(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter_map(|file| if let Location::Disk(path) = file { Some(&**path) } else { None })
    }

    /// Takes what was found in one pack's own files. The rest is left for [`Self::report`].
    pub fn report_on(&mut self, pack: &Arc<CheckedPack>) -> Report {
        let own = self.loaded.iter_mut().filter(|loaded| Arc::ptr_eq(&loaded.pack, pack));
        Report::new(self.sources.clone(), own.flat_map(|loaded| loaded.diagnostics.drain(..)).collect())
    }
}
