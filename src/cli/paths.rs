//! What the paths on a command line say.

use std::path::{Component, Path, PathBuf};

use clap::ValueEnum;

use crate::diag::Error;

/// The folder that holds a file, which for a bare name is the current one.
pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Refuses the standard output for a result of several files.
pub(super) fn refuse_standard_output(path: &Path, result: &str) -> Result<(), Error> {
    if is_standard_output(path) {
        return Err(
            Error::new(format!("`-o -` means the standard output, which cannot hold {result}")).help("give -o a name")
        );
    }
    Ok(())
}

/// Where a result went, to follow the word "wrote".
pub(super) fn shown(path: &Path) -> String {
    if is_standard_output(path) { "to the standard output".into() } else { path.display().to_string() }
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
    is_standard_output(path) || (path.extension().is_some() && !path.is_dir())
}

/// A path with its links resolved, as far as it exists yet.
pub(super) fn resolved(path: &Path) -> std::io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let existing = path.ancestors().find(|folder| folder.exists()).unwrap_or(&path);
    let mut resolved = existing.canonicalize()?;
    for step in path.strip_prefix(existing).unwrap_or(&path).components() {
        match step {
            Component::ParentDir => _ = resolved.pop(),
            name => resolved.push(name),
        }
    }
    Ok(resolved)
}

/// How a file in `folder` names `target`. It begins with a dot, so that it is not taken for a bundled name.
pub(super) fn relative_path(folder: &Path, target: &Path) -> Result<String, Error> {
    let [from, to] = [folder, target].map(|path| resolved(path).map_err(|error| Error::io("find", path, &error)));
    let (from, to) = (from?, to?);
    let shared = from.components().zip(to.components()).take_while(|(one, other)| one == other).count();
    if shared == 0 {
        return Err(Error::new(format!("a board in `{}` cannot name a pack on another drive", folder.display()))
            .help("save it on the pack's drive"));
    }
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let steps: Vec<_> = up.chain(to.components().skip(shared)).map(|step| step.as_os_str().to_string_lossy()).collect();
    Ok(format!("{}{}", if steps.first().is_some_and(|step| step == "..") { "" } else { "./" }, steps.join("/")))
}
