//! The pictures that a pack names, each read once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::read::{self, PictureFault};
use crate::diag::{Code, Diagnostic, Sink, Spanned};
use crate::model::{Picture, Text};
use crate::world::{Location, path_error};

type Outcome = Result<Arc<Picture>, PictureFault>;

pub(crate) struct Album {
    folder: Location,
    read: Mutex<HashMap<Location, Outcome>>,
    /// The pictures that SVG files link to.
    linked: Mutex<Vec<Location>>,
}

impl Album {
    pub fn new(folder: Location) -> Self {
        Self { folder, read: Mutex::default(), linked: Mutex::default() }
    }

    /// The picture that an optional key names, if it can be used.
    pub fn get(&self, path: &Option<Text>, diagnostics: &mut Sink) -> Option<Spanned<Arc<Picture>>> {
        let path = path.as_ref()?;
        Some(Spanned::new(diagnostics.keep(self.load(path))?, path.span))
    }

    /// The identities of the files that have been read.
    pub fn files(&self) -> Vec<Location> {
        let linked = self.linked.lock().unwrap_or_else(PoisonError::into_inner);
        let read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        read.keys().chain(&*linked).map(Location::identity).collect()
    }

    fn load(&self, path: &Text) -> Result<Arc<Picture>, Diagnostic> {
        let file = self.folder.file_inside(path);
        let file = file.map_err(|fault| path_error(&self.folder, path, fault, Code::MissingPicture))?;
        let cache = || self.read.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cache().get(&file).cloned();
        let witness = |linked| self.linked.lock().unwrap_or_else(PoisonError::into_inner).push(linked);
        let outcome = known.unwrap_or_else(|| read::read(&self.folder, path, &file, &witness).map(Arc::new));
        cache().insert(file, outcome.clone());
        outcome.map_err(|fault| match fault {
            PictureFault::Broken(reason) => {
                Diagnostic::new(Code::BrokenPicture, path.span, format!("`{}` cannot be used: {reason}", path.value))
                    .help("export it again from your drawing program, as PNG, JPEG or SVG")
            }
            PictureFault::Refers(link) => {
                let message =
                    format!("`{}` loads `{link}`, which is not a PNG or JPEG in the pack's folder", path.value);
                Diagnostic::new(Code::OutsidePack, path.span, message)
                    .help("embed that picture in the SVG, or copy it into the pack's folder and link it from there")
            }
        })
    }
}
