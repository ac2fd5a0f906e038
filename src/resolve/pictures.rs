//! The pictures that a pack names, each read once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::diag::words::closest;
use crate::diag::{Code, Diagnostic, Spanned};
use crate::model::Picture;
use crate::source::picture::{self, PictureFault};
use crate::source::{Location, PathFault, Text};

type Outcome = Result<Arc<Picture>, PictureFault>;

pub(crate) struct Pictures {
    folder: Location,
    read: Mutex<HashMap<Location, Outcome>>,
    /// The pictures that SVG files link to.
    linked: Mutex<Vec<Location>>,
}

impl Pictures {
    pub fn new(folder: Location) -> Self {
        Self { folder, read: Mutex::default(), linked: Mutex::default() }
    }

    /// The picture that an optional key names, if it can be used.
    pub fn get(&self, path: &Option<Text>, diagnostics: &mut Vec<Diagnostic>) -> Option<Spanned<Arc<Picture>>> {
        let path = path.as_ref()?;
        self.load(path).map(|picture| Spanned::new(picture, path.span)).map_err(|error| diagnostics.push(error)).ok()
    }

    /// The identities of the files that have been read.
    pub fn files(&self) -> Vec<Location> {
        let linked = self.linked.lock().unwrap_or_else(PoisonError::into_inner);
        self.read
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .keys()
            .chain(&*linked)
            .map(Location::identity)
            .collect()
    }

    fn load(&self, path: &Text) -> Result<Arc<Picture>, Diagnostic> {
        let file = self.folder.file_inside(path);
        let file = file.map_err(|fault| path_error(&self.folder, path, fault, Code::MissingPicture))?;
        let cache = || self.read.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cache().get(&file).cloned();
        let witness = |linked| self.linked.lock().unwrap_or_else(PoisonError::into_inner).push(linked);
        let outcome = known.unwrap_or_else(|| picture::read(&self.folder, path, &file, &witness).map(Arc::new));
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

/// Explains why a path, relative to `folder`, leads to no file. `missing` is the code for one that is just not there.
pub(crate) fn path_error(folder: &Location, path: &Text, fault: PathFault, missing: Code) -> Diagnostic {
    let written = &path.value;
    match fault {
        PathFault::Escape => {
            Diagnostic::new(Code::BadValue, path.span, "a backslash in this path was read as an escape, such as a tab")
                .help("write forward slashes, as in \"art/tower.png\"; they work on Windows too")
        }
        PathFault::Outside => {
            Diagnostic::new(Code::OutsidePack, path.span, format!("`{written}` leads outside the pack's folder"))
                .help("copy the file into the pack's folder, and give its path from there, as in \"art/mill.png\"")
        }
        PathFault::Missing => {
            let diagnostic = Diagnostic::new(missing, path.span, format!("there is no file `{written}`"));
            let (within, name) = written.rsplit_once(['/', '\\']).unwrap_or(("", written));
            let neighbours = folder.follow(within).map(|within| within.children()).unwrap_or_default();
            match closest(name, &neighbours) {
                Some(meant) => diagnostic.help(format!("did you mean `{meant}`?")),
                None => diagnostic.help("paths start from the folder that holds the pack's main file"),
            }
        }
    }
}
