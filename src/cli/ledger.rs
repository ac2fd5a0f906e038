//! Which files Tilewright wrote, so that it can tell them from a designer's work.
//!
//! The list lies in the user's cache, since a result should hold nothing but itself. It has a fingerprint of each
//! file's name and contents, and no path, so a folder may move. Losing it only means that more is set aside.

use std::collections::HashSet;
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use etcetera::BaseStrategy;
use siphasher::sip128::{Hasher128, SipHasher13};

use crate::diag::Error;

/// With more than this, the older half is forgotten. They fill 4 MB.
const MOST_ENTRIES: usize = 250_000;

pub(super) type Fingerprint = [u8; 16];

/// While one run has it open, every other waits before it names, moves or removes a file.
pub(super) struct Ledger {
    file: Result<File, Error>,
    known: HashSet<Fingerprint>,
}

impl Ledger {
    pub fn open() -> Self {
        match open_and_read() {
            Ok((file, known)) => Self { file: Ok(file), known: known.into_iter().collect() },
            Err(error) => Self { file: Err(failed(&error)), known: HashSet::new() },
        }
    }

    /// Why it knows only what this run writes.
    pub fn trouble(&self) -> Option<&Error> {
        self.file.as_ref().err()
    }

    pub fn record(&mut self, fingerprints: impl Iterator<Item = Fingerprint>) {
        let new: Vec<Fingerprint> = fingerprints.filter(|&fingerprint| self.known.insert(fingerprint)).collect();
        if let Ok(file) = &mut self.file
            && let Err(error) = file.write_all(new.as_flattened())
        {
            self.file = Err(failed(&error));
        }
    }

    /// Whether a file is as Tilewright wrote it. Making it a link or read-only is a change too.
    pub fn is_own(&self, path: &Path) -> bool {
        let is_plain = path.symlink_metadata().is_ok_and(|file| file.is_file() && !file.permissions().readonly());
        let is_known = |fingerprint| self.known.contains(&fingerprint);
        is_plain && File::open(path).and_then(|file| fingerprint(path, BufReader::new(file))).is_ok_and(is_known)
    }
}

/// A fingerprint in the making.
pub(super) struct Fingerprinter(SipHasher13);

impl Fingerprinter {
    pub fn new(path: &Path) -> Self {
        let mut hasher = SipHasher13::new();
        // On Windows, a name in other letter case is the same file.
        hasher.write(path.file_name().unwrap_or_default().to_string_lossy().to_lowercase().as_bytes());
        hasher.write(b"/");
        Self(hasher)
    }

    pub fn add(&mut self, contents: &[u8]) {
        self.0.write(contents);
    }

    pub fn finish(&self) -> Fingerprint {
        self.0.finish128().as_bytes()
    }
}

fn fingerprint(path: &Path, mut contents: impl BufRead) -> io::Result<Fingerprint> {
    let mut fingerprinter = Fingerprinter::new(path);
    while let part @ [_, ..] = contents.fill_buf()? {
        fingerprinter.add(part);
        let length = part.len();
        contents.consume(length);
    }
    Ok(fingerprinter.finish())
}

/// Gives the file, locked and ready for more, and its entries from the oldest on.
fn open_and_read() -> io::Result<(File, Vec<Fingerprint>)> {
    let folder = etcetera::choose_base_strategy().map_err(io::Error::other)?.cache_dir().join("tilewright");
    fs::create_dir_all(&folder)?;
    let mut file = File::options().read(true).write(true).create(true).truncate(false).open(folder.join("written"))?;
    file.lock()?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let (mut entries, _cut_short) = bytes.as_chunks();
    if entries.len() > MOST_ENTRIES {
        entries = &entries[entries.len() - MOST_ENTRIES / 2..];
        file.set_len(0)?;
        file.rewind()?;
        file.write_all(entries.as_flattened())?;
    }
    file.seek(SeekFrom::Start(size_of_val(entries) as u64))?;
    Ok((file, entries.to_vec()))
}

fn failed(error: &io::Error) -> Error {
    Error::new(format!("the list of earlier output cannot be kept in your cache folder: {error}"))
}
