//! Writing files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::TempPath;

use super::paths::folder_of;
use crate::diag::Error;
use crate::project::Loader;
use crate::world::Location;

/// Files that appear together, once all of them are complete. Dropping a batch leaves none of them behind.
pub(super) struct Batch<'a> {
    inputs: &'a Loader,
    staged: Mutex<Vec<(PathBuf, TempPath)>>,
}

impl<'a> Batch<'a> {
    pub fn new(inputs: &'a Loader) -> Self {
        Self { inputs, staged: Mutex::default() }
    }

    /// Writes a result beside its final place, under a temporary name. It never takes the name of a designer's source.
    pub fn add(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        if path.extension().is_some_and(|end| ["toml", "xml"].iter().any(|source| end.eq_ignore_ascii_case(source))) {
            return Err(Error::new(format!("`{}` is a name for a pack's own files, not for a result", path.display()))
                .help("give it another ending"));
        }
        self.add_source(path, bytes)
    }

    /// The same for a pack or a board. The caller sees to it that it replaces nothing of the designer's.
    pub fn add_source(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        if self.inputs.has_read(&Location::on_disk(path)) {
            return Err(
                Error::new(format!("`{}` is one of the pack's own files", path.display())).help("write somewhere else")
            );
        }
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(Error::new(format!("`{}` exists and is not an ordinary file", path.display()))
                .help("give the name of a file"));
        }
        let failed = |error: io::Error| Error::io("write", path, &error);
        let folder = folder_of(path);
        std::fs::create_dir_all(folder).map_err(failed)?;
        // Made as any new file is: the usual temporary file is readable by its owner alone.
        let staged =
            tempfile::Builder::new().prefix(".tilewright-").make_in(folder, |path| std::fs::File::create_new(path));
        let (mut file, temporary) = staged.map_err(failed)?.into_parts();
        file.write_all(bytes).map_err(failed)?;
        self.staged.lock().unwrap_or_else(PoisonError::into_inner).push((path.to_owned(), temporary));
        Ok(())
    }

    /// Gives every file its name.
    pub fn commit(self) -> Result<(), Error> {
        let staged = self.staged.into_inner().unwrap_or_else(PoisonError::into_inner);
        for (path, temporary) in staged {
            temporary.persist(&path).map_err(|failure| Error::io("write", &path, &failure.error))?;
        }
        Ok(())
    }
}
