//! Writing to the terminal and to files.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use clap::ValueEnum;
use tempfile::TempPath;

use crate::diag::Error;
use crate::project::Loader;
use crate::world::Location;

/// Prints a result. A reader that has stopped reading is no failure.
pub(super) fn print(text: &str) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io("write to", Path::new("standard output"), &error))
        }
        _ => Ok(()),
    }
}

/// Only maps with keys that are not text can fail to become JSON, and we have none.
pub(super) fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}

/// Prints to the standard error. If that fails, there is nowhere left to say so.
pub(super) fn tell(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

pub(super) fn wants_color(stream: &impl IsTerminal) -> bool {
    let is_forbidden = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    stream.is_terminal() && !is_forbidden && terminal_can_color()
}

/// Also switches on escape codes in an old Windows console.
fn terminal_can_color() -> bool {
    anstyle_query::windows::enable_ansi_colors().unwrap_or_else(anstyle_query::term_supports_color)
}

/// The folder that holds a file, which for a bare name is the current one.
pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The format that a file's name and `--format` agree on, if either names one. `endings` lists the usual ones.
pub(super) fn format_of<F: ValueEnum + PartialEq>(
    file: &Path,
    asked: Option<F>,
    endings: &str,
) -> Result<Option<F>, Error> {
    let Some(extension) = file.extension() else { return Ok(asked) };
    match (F::from_str(&extension.to_string_lossy(), true).ok(), asked) {
        (Some(named), Some(asked)) if named != asked => {
            Err(Error::new("--format and the file's name disagree").help("leave out --format"))
        }
        (None, None) => Err(Error::new(format!("`{}` does not say which format to write", file.display()))
            .help(format!("end the name with {endings}, or give --format"))),
        (named, asked) => Ok(asked.or(named)),
    }
}

/// Whether `-o` names one file, rather than a folder to put it in.
pub(super) fn names_a_file(path: &Path) -> bool {
    path.extension().is_some() && !path.is_dir()
}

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
        if self.inputs.has_read(&Location::Disk(path.to_owned())) {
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
        staged.into_iter().try_for_each(|(path, temporary)| {
            temporary.persist(&path).map_err(|failure| Error::io("write", &path, &failure.error))
        })
    }
}
