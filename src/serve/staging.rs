//! Writing a file beside its final place, so that it is whole once it has its name. The commands do the same.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use tempfile::TempPath;

/// How the name of a file begins and ends in the moment before it gets its own.
const UNFINISHED: (&str, &str) = (".tilewright-", ".unfinished");

pub(crate) fn stage(folder: &Path, mut contents: impl Read) -> io::Result<TempPath> {
    fs::create_dir_all(folder)?;
    // Made as any new file is: the usual temporary file is readable by its owner alone.
    let staged = tempfile::Builder::new()
        .prefix(UNFINISHED.0)
        .suffix(UNFINISHED.1)
        .make_in(folder, |path| File::create_new(path));
    let (mut file, temporary) = staged?.into_parts();
    io::copy(&mut contents, &mut file)?;
    Ok(temporary)
}

/// Clears away what a run left that was stopped while it named its files.
pub(crate) fn remove_unfinished(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(|name| name.starts_with(UNFINISHED.0) && name.ends_with(UNFINISHED.1))
        {
            // One that cannot be removed is in nobody's way, and the next run tries again.
            let _ = fs::remove_file(entry.path());
        }
    }
}
