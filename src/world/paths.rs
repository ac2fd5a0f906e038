//! Following the paths and globs that are written in a pack.

use super::Location;
use crate::diag::{Code, Diagnostic, Spanned};
use crate::text::{closest, fold};

/// Why a path written in a pack leads to no usable file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PathFault {
    Missing,
    Outside,
    /// `"art\tower.png"` holds a tab.
    Escape,
}

impl Location {
    /// Follows a relative path from this folder. It may lead out of it.
    pub fn follow(&self, written: &str) -> Result<Self, PathFault> {
        steps(written)?.into_iter().try_fold(self.clone(), |folder, step| folder.child(step).ok_or(PathFault::Missing))
    }

    /// Follows a relative path to a file that must lie inside this folder.
    pub fn file_inside(&self, written: &str) -> Result<Self, PathFault> {
        // Judged before looking, so that the answer says nothing of what exists outside.
        let mut depth = 0_usize;
        for step in steps(written)? {
            depth = if step == ".." { depth.checked_sub(1).ok_or(PathFault::Outside)? } else { depth + 1 };
        }
        let file = self.follow(written)?;
        if !file.is_inside(self) {
            return Err(PathFault::Outside);
        }
        if file.is_file() { Ok(file) } else { Err(PathFault::Missing) }
    }

    /// The files inside this folder that a path or a glob names, in the order of their names.
    pub fn files_matching(&self, pattern: &str) -> Result<Vec<Self>, PathFault> {
        match self.file_inside(pattern) {
            Err(PathFault::Missing) if pattern.contains(['*', '?', '[', '{']) => {}
            plain => return plain.map(|file| vec![file]),
        }
        let steps = steps(pattern)?;
        let glob = globset::GlobBuilder::new(&fold(&steps.join("/"))).literal_separator(true).build();
        let glob = glob.map_err(|_| PathFault::Missing)?.compile_matcher();
        let depth = if pattern.contains("**") { usize::MAX } else { steps.len() };
        let files: Vec<Self> = (self.files_below(depth).iter().map(|file| file.path_from(self)))
            .filter(|path| glob.is_match(&*fold(path)))
            .map(|path| self.file_inside(&path))
            .collect::<Result<_, _>>()?;
        if files.is_empty() { Err(PathFault::Missing) } else { Ok(files) }
    }
}

/// The names along a relative path, written with either kind of slash.
fn steps(written: &str) -> Result<Vec<&str>, PathFault> {
    let written = written.trim_matches(' ');
    if written.contains(char::is_control) {
        return Err(PathFault::Escape);
    }
    if written.starts_with(['/', '\\']) || written.contains(':') {
        return Err(PathFault::Outside);
    }
    Ok(written.split(['/', '\\']).map(str::trim).filter(|step| !step.is_empty() && *step != ".").collect())
}

/// Explains why a path, relative to `folder`, leads to no file. `missing` is the code for one that is just not there.
pub(crate) fn path_error(folder: &Location, path: &Spanned<String>, fault: PathFault, missing: Code) -> Diagnostic {
    let written = &path.value;
    match fault {
        PathFault::Escape => {
            Diagnostic::new(Code::BadValue, path.span, "a backslash in this path was read as an escape, such as a tab")
                .help("write forward slashes, as in \"art/tower.png\"; they work on Windows too")
        }
        PathFault::Outside => {
            Diagnostic::new(Code::OutsidePack, path.span, format!("`{written}` leads outside the pack's folder"))
                .help("copy the file into the pack's folder, and give its path from there, as in \"art/mill.png\"")
        }
        PathFault::Missing => {
            let diagnostic = Diagnostic::new(missing, path.span, format!("there is no file `{written}`"));
            let (within, name) = written.rsplit_once(['/', '\\']).unwrap_or(("", written));
            let neighbours = folder.follow(within).map(|within| within.child_names()).unwrap_or_default();
            match closest(name, &neighbours) {
                Some(meant) => diagnostic.help(format!("did you mean `{meant}`?")),
                None => diagnostic.help("paths start from the folder that holds the pack's main file"),
            }
        }
    }
}
