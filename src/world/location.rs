//! A file or folder in some world.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{PACK_FILE, PathKind, World};
use crate::diag::Error;
use crate::text::fold;

#[derive(Clone)]
pub(crate) struct Location {
    world: Arc<dyn World>,
    path: PathBuf,
}

impl Location {
    pub(super) fn new(world: Arc<dyn World>, path: impl Into<PathBuf>) -> Self {
        Self { world, path: path.into() }
    }

    pub(super) fn is_in(&self, world: &Arc<dyn World>) -> bool {
        Arc::ptr_eq(&self.world, world)
    }

    fn at(&self, path: impl Into<PathBuf>) -> Self {
        Self::new(Arc::clone(&self.world), path)
    }

    /// The path within its world, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path for messages, with forward slashes on every system, as editors and CI services expect.
    pub fn name(&self) -> String {
        self.world.shown(&self.path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    pub fn join(&self, path: impl AsRef<Path>) -> Self {
        self.at(self.path.join(path))
    }

    pub fn folder(&self) -> Self {
        self.at(self.path.parent().unwrap_or(&self.path))
    }

    /// The same for every path that leads to one file.
    pub fn identity(&self) -> Self {
        self.at(self.world.identity(&self.path))
    }

    pub fn is_file(&self) -> bool {
        self.world.kind(&self.path) == Some(PathKind::File)
    }

    pub fn is_folder(&self) -> bool {
        self.world.kind(&self.path) == Some(PathKind::Folder)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// Whether it lies in a folder or below it, once links are followed.
    pub fn is_inside(&self, folder: &Self) -> bool {
        self.is_in(&folder.world) && self.identity().path.starts_with(folder.identity().path)
    }

    /// Reads the file, but only one byte past the limit on size.
    pub fn read(&self) -> io::Result<Cow<'static, [u8]>> {
        self.world.read(&self.path)
    }

    /// The same, for a file without which a job cannot go on.
    pub fn read_or_fail(&self) -> Result<Cow<'static, [u8]>, Error> {
        self.read().map_err(|error| Error::io("read", Path::new(&self.name()), &error))
    }

    /// This file, or this folder's `pack.toml`.
    pub fn pack_file(self) -> Option<Self> {
        if self.is_file() { Some(self) } else { self.child(PACK_FILE).filter(Self::is_file) }
    }

    /// The names in this folder, sorted. One that cannot be listed has none.
    pub fn child_names(&self) -> Vec<String> {
        let children = self.world.children(&self.path).unwrap_or_default();
        let mut names: Vec<String> = children.iter().map(|(name, _)| name.to_string_lossy().into_owned()).collect();
        names.sort();
        names
    }

    /// Finds a name as Windows and macOS would, so that a pack made there also checks on Linux.
    pub fn child(&self, name: &str) -> Option<Self> {
        if self.world.kind(&self.path.join(name)).is_some() {
            return Some(self.join(name));
        }
        Some(self.join(self.child_names().into_iter().find(|child| fold(child) == fold(name))?))
    }

    /// The files and the folders in this one, in the order of their names. Hidden ones and links to folders are left out.
    pub fn contents(&self) -> io::Result<Vec<(Self, PathKind)>> {
        let mut children = self.world.children(&self.path)?;
        children.sort();
        let mut contents = Vec::new();
        for (name, is_link) in children.into_iter().filter(|(name, _)| !name.as_encoded_bytes().starts_with(b".")) {
            let child = self.join(name);
            match self.world.kind(&child.path) {
                Some(PathKind::File) => contents.push((child, PathKind::File)),
                Some(PathKind::Folder) if !is_link => contents.push((child, PathKind::Folder)),
                _ => {}
            }
        }
        Ok(contents)
    }

    /// The files among the [`Self::contents`], down to `depth` levels. A folder that cannot be listed has none.
    pub fn files_below(&self, depth: usize) -> Vec<Self> {
        let mut files = Vec::new();
        for (child, kind) in self.contents().unwrap_or_default() {
            if kind == PathKind::File {
                files.push(child);
            } else if depth > 1 {
                files.extend(child.files_below(depth - 1));
            }
        }
        files
    }

    /// Its path from a folder in which it was found, with forward slashes.
    pub fn path_from(&self, folder: &Self) -> String {
        let path = self.path.strip_prefix(&folder.path).unwrap_or(&self.path);
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.is_in(&other.world) && self.path == other.path
    }
}

impl Eq for Location {}

impl Hash for Location {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}

impl std::fmt::Debug for Location {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.name())
    }
}
