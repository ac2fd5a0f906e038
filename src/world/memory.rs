//! Files that are held in memory.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use super::{Location, PathKind, World};

/// A folder exists as long as some file lies in it.
#[derive(Default)]
pub(crate) struct Memory {
    /// What messages call the top folder.
    label: String,
    files: RwLock<Contents>,
}

type Contents = BTreeMap<PathBuf, Cow<'static, [u8]>>;

impl Memory {
    pub fn labelled(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn insert(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Cow<'static, [u8]>>) {
        self.replace(path.into(), Some(bytes.into()));
    }

    /// Changes or removes a file, under any [`Location`] that leads here.
    pub fn replace(&self, path: PathBuf, bytes: Option<Cow<'static, [u8]>>) {
        let mut files = self.files.write().unwrap_or_else(PoisonError::into_inner);
        match bytes {
            Some(bytes) => files.insert(path, bytes),
            None => files.remove(&path),
        };
    }

    /// All of them, the hidden ones too.
    pub fn files(&self) -> RwLockReadGuard<'_, Contents> {
        self.files.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn into_folder(self) -> Location {
        Arc::new(self).folder()
    }

    pub fn folder(self: Arc<Self>) -> Location {
        Location::new(self, "")
    }
}

/// The files at or below a plain path, as paths from there.
fn below(files: &Contents, top: PathBuf) -> impl Iterator<Item = &Path> {
    files.range(top.clone()..).map_while(move |(file, _)| file.strip_prefix(&top).ok())
}

impl World for Memory {
    fn kind(&self, path: &Path) -> Option<PathKind> {
        let kind = |rest: &Path| if rest == Path::new("") { PathKind::File } else { PathKind::Folder };
        below(&self.files(), self.identity(path)).next().map(kind)
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
        let files = self.files();
        let names: BTreeSet<_> = below(&files, self.identity(folder)).filter_map(|rest| rest.iter().next()).collect();
        Ok(names.into_iter().map(|name| (name.to_owned(), false)).collect())
    }

    fn read(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        self.files().get(&self.identity(path)).cloned().ok_or(io::ErrorKind::NotFound.into())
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
