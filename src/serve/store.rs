//! Writing the editor's changes to a pack's folder.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::staging::stage;
use crate::diag::Error;
use crate::workbench::{Change, Store};

pub(super) struct Folder(pub PathBuf);

impl Folder {
    /// A file's place, once any link is followed.
    fn place(&self, path: &str) -> Result<PathBuf, Error> {
        let outside = || Error::new(format!("`{path}` lies outside the pack's folder"));
        let top = Path::new(".").join(&self.0).canonicalize().map_err(|error| Error::io("find", &self.0, &error))?;
        let mut place = top.clone();
        for step in Path::new(path).components() {
            let Component::Normal(name) = step else { return Err(outside()) };
            place.push(name);
            if place.is_symlink() {
                place = place.canonicalize().map_err(|_| outside())?;
            }
        }
        if place.starts_with(&top) && place != top { Ok(place) } else { Err(outside()) }
    }
}

impl Store for Folder {
    fn apply(&self, changes: &[Change]) -> Result<(), Error> {
        let places = changes.iter().map(|change| self.place(&change.path)).collect::<Result<Vec<_>, _>>()?;
        for (change, place) in changes.iter().zip(&places) {
            let now = match fs::read(place) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(Error::io("read", place, &error)),
                read => read.ok(),
            };
            change.follows(now.as_deref())?;
        }
        for (change, place) in changes.iter().zip(&places) {
            let written = change.after.as_ref().map_or_else(|| fs::remove_file(place), |bytes| replace(place, bytes));
            written.map_err(|error| Error::io("write", place, &error))?;
        }
        Ok(())
    }
}

/// The file is whole at every moment.
fn replace(place: &Path, bytes: &[u8]) -> io::Result<()> {
    let (folder, old) = (place.parent().unwrap_or(place), place.metadata().ok().map(|old| old.permissions()));
    if old.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let new = stage(folder, bytes)?;
    if let Some(permissions) = old {
        fs::set_permissions(&new, permissions)?;
    }
    new.persist(place).map_err(|failure| failure.error)
}
