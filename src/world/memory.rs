//! Files that are held in memory.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{Location, PathKind, World};

/// A folder exists as long as some file lies in it.
#[derive(Default)]
pub(crate) struct Memory {
    /// What messages call the top folder.
    label: String,
    files: BTreeMap<PathBuf, Cow<'static, [u8]>>,
}

impl Memory {
    pub fn labelled(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn insert(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Cow<'static, [u8]>>) {
        self.files.insert(path.into(), bytes.into());
    }

    pub fn into_folder(self) -> Location {
        Location::new(Arc::new(self), "")
    }

    /// The files at or below a path, as paths from there.
    fn below(&self, path: &Path) -> impl Iterator<Item = &Path> {
        let top = self.identity(path);
        self.files.range(top.clone()..).map_while(move |(file, _)| file.strip_prefix(&top).ok())
    }
}

impl World for Memory {
    fn kind(&self, path: &Path) -> Option<PathKind> {
        self.below(path).next().map(|rest| if rest == Path::new("") { PathKind::File } else { PathKind::Folder })
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
        let names: BTreeSet<_> = self.below(folder).filter_map(|rest| rest.iter().next()).collect();
        Ok(names.into_iter().map(|name| (name.to_owned(), false)).collect())
    }

    fn read(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        self.files.get(&self.identity(path)).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for step in path.components() {
            match step {
                Component::CurDir => {}
                Component::ParentDir => _ = plain.pop(),
                name => plain.push(name),
            }
        }
        plain
    }

    fn shown(&self, path: &Path) -> PathBuf {
        Path::new(&self.label).join(self.identity(path))
    }
}
