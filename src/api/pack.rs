//! A pack that has been loaded.

use std::path::Path;
use std::sync::Arc;

use crate::world::Location;

use crate::design::CheckedPack;
use crate::diag::{Diagnostic, Error, Report};
use crate::project::{self, Failure, Loader};

/// A pack without errors. It is cheap to clone, and can be shared between threads.
#[derive(Clone)]
pub struct Pack {
    pub(super) checked: Arc<CheckedPack>,
    warnings: Arc<Report>,
}

impl Pack {
    /// Loads a pack's file, a folder with a `pack.toml`, or a bundled pack such as `"base"`. Its boards are not played.
    ///
    /// Pictures are decoded when they are drawn, so damage past a picture's header is an error only then. A pack keeps
    /// up to 32 MB of their files. It reads the rest again, and reports `missing-picture` if one has changed or gone.
    ///
    /// # Errors
    ///
    /// If there is no such pack, or it has errors. [`Error::report`] lists those.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut loader = Loader::default();
        let checked = loader.load(&project::locate(&Location::on_disk(path.as_ref()))?)?;
        Self::new(checked, loader.report())
    }

    /// Loads a pack that is in memory. It may require bundled packs, but can name no file.
    ///
    /// # Errors
    ///
    /// If it has errors. [`Error::report`] lists them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut loader = Loader::default();
        let checked = loader.load_bytes(bytes);
        Self::new(checked, loader.report())
    }

    fn new(checked: Arc<CheckedPack>, report: Report) -> Result<Self, Error> {
        if report.has_errors() {
            Err(Error::of_report(report))
        } else {
            Ok(Self { checked, warnings: Arc::new(report) })
        }
    }

    /// The name by which boards and other packs refer to it.
    pub fn id(&self) -> &str {
        &self.checked.about.id
    }

    /// Its title.
    pub fn name(&self) -> &str {
        &self.checked.about.name
    }

    /// What its check warned of.
    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// The packs that it is played with, directly or not, each before whatever requires it.
    pub fn required(&self) -> impl ExactSizeIterator<Item = Pack> {
        let unwarned = Arc::new(Report::new(self.warnings.sources.clone(), Vec::new()));
        self.checked
            .required
            .iter()
            .map(move |pack| Self { checked: Arc::clone(pack), warnings: Arc::clone(&unwarned) })
    }

    pub(super) fn failure(&self, failure: Failure) -> Error {
        match failure {
            Failure::Mistakes(mistakes) => self.error(mistakes),
            Failure::Error(error) => error,
        }
    }

    /// Mistakes that show only when tiles are drawn.
    pub(super) fn error(&self, mistakes: Vec<Diagnostic>) -> Error {
        Error::of_report(Report::new(self.warnings.sources.clone(), mistakes))
    }
}

impl std::fmt::Debug for Pack {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Pack").field(&self.id()).finish()
    }
}
