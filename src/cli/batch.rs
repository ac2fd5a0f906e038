//! Writing files, so that none is lost and none is left half done.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::ledger::{Fingerprinter, Ledger};
use super::output;
use super::paths::{self, folder_of};
use crate::diag::Error;
use crate::project::Loader;
use crate::serve::{remove_unfinished, stage};
use crate::text::printable;
use crate::world::Location;

/// Files that appear together, once all of them are complete.
pub(super) struct Batch<'a> {
    inputs: &'a Loader,
    spool: Mutex<Option<Spool>>,
}

/// The results so far, end to end in a file without a name, which the system removes however the program ends.
struct Spool {
    file: File,
    entries: Vec<Entry>,
}

struct Entry {
    path: PathBuf,
    length: u64,
    fingerprint: Fingerprinter,
}

impl<'a> Batch<'a> {
    pub fn new(inputs: &'a Loader) -> Self {
        Self { inputs, spool: Mutex::default() }
    }

    /// Takes a result, which never has the name of a designer's source. One that is named `-` is printed at once.
    pub fn add(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        if path.extension().is_some_and(|end| ["toml", "xml"].iter().any(|source| end.eq_ignore_ascii_case(source))) {
            return Err(Error::new(format!("`{}` is a name for a pack's own files, not for a result", path.display()))
                .help("give it another ending"));
        }
        self.add_source(path, bytes)
    }

    /// The same for a pack or a board.
    pub fn add_source(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        if paths::is_standard_output(path) {
            return output::print_file(bytes);
        }
        if self.inputs.has_read(&Location::on_disk(path)) {
            return Err(
                Error::new(format!("`{}` is one of the pack's own files", path.display())).help("write somewhere else")
            );
        }
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(Error::new(format!("`{}` exists and is not an ordinary file", path.display()))
                .help("give the name of a file"));
        }
        self.spool(path, bytes).map_err(|error| Error::io("write", path, &error))
    }

    /// Adds to the end of the latest result if that has this name, and otherwise begins another.
    pub fn append(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        if let Some(Spool { file, entries }) = &mut *self.spool.lock().unwrap_or_else(PoisonError::into_inner)
            && let Some(entry) = entries.last_mut().filter(|entry| entry.path == path)
        {
            entry.length += bytes.len() as u64;
            entry.fingerprint.add(bytes);
            return file.write_all(bytes).map_err(|error| Error::io("write", path, &error));
        }
        self.add(path, bytes)
    }

    fn spool(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut fingerprint = Fingerprinter::new(path);
        fingerprint.add(bytes);
        let mut spool = self.spool.lock().unwrap_or_else(PoisonError::into_inner);
        let spool = match &mut *spool {
            Some(spool) => spool,
            none => {
                // Not the system's folder for such files, which may be in memory.
                let nearest = path.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(Path::new("."));
                none.insert(Spool { file: tempfile::tempfile_in(nearest)?, entries: Vec::new() })
            }
        };
        spool.file.write_all(bytes)?;
        spool.entries.push(Entry { path: path.to_owned(), length: bytes.len() as u64, fingerprint });
        Ok(())
    }

    /// Gives every file its name. Whatever had that name is first set aside, unless it is our own unchanged output.
    pub fn commit(self) -> Result<(), Error> {
        let Some(Spool { mut file, entries }) = self.spool.into_inner().unwrap_or_else(PoisonError::into_inner) else {
            return Ok(());
        };
        let mut ledger = Ledger::open();
        // Without the ledger's lock, an unfinished file may belong to a run that still goes on.
        if ledger.trouble().is_none() {
            let folders: BTreeSet<&Path> = entries.iter().map(|entry| folder_of(&entry.path)).collect();
            folders.into_iter().for_each(remove_unfinished);
        }
        file.rewind().map_err(|error| Error::io("write", &entries[0].path, &error))?;
        let staged = entries.iter().map(|Entry { path, length, .. }| {
            stage(folder_of(path), (&file).take(*length)).map_err(|error| Error::io("write", path, &error))
        });
        let staged = staged.collect::<Result<Vec<_>, _>>()?;

        ledger.record(entries.iter().map(|entry| entry.fingerprint.finish()));
        let mut trouble = ledger.trouble();
        for (Entry { path, .. }, temporary) in entries.iter().zip(staged) {
            if holds_something(path) && !ledger.is_own(path) {
                if let Some(trouble) = trouble.take() {
                    output::tell(&format!("warning: {trouble}\n"));
                }
                set_aside(path)?;
            }
            temporary.persist(path).map_err(|failure| Error::io("write", path, &failure.error))?;
        }
        Ok(())
    }
}

/// An empty file, such as a script makes to reserve a name, does not count.
fn holds_something(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.len() > 0 || found.is_symlink() || found.permissions().readonly())
}

/// Renames a file to NAME.bak, NAME.2.bak or so on, which no pattern such as `*.png` or `*.toml` takes for a result.
fn set_aside(path: &Path) -> Result<(), Error> {
    let mut aside = path.with_added_extension("bak");
    let mut number = 1;
    while aside.symlink_metadata().is_ok() {
        number += 1;
        aside = path.with_added_extension(format!("{number}.bak"));
    }
    fs::rename(path, &aside).map_err(|error| Error::io("set aside", path, &error))?;
    // Even --quiet does not keep this from the file's owner.
    let news = format!("Set {} aside as {}, since it may hold your own work", path.display(), aside.display());
    output::tell(&format!("{}\n", printable(&news)));
    Ok(())
}
