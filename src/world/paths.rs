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
        let is_named = matcher(&fold(&steps.join("/"))).ok_or(PathFault::Missing)?;
        let depth = if pattern.contains("**") { usize::MAX } else { steps.len() };
        let files: Vec<Self> = (self.files_below(depth).iter().map(|file| file.path_from(self)))
            .filter(|path| is_named(&fold(path)))
            .map(|path| self.file_inside(&path))
            .collect::<Result<_, _>>()?;
        if files.is_empty() { Err(PathFault::Missing) } else { Ok(files) }
    }
}

/// None if it is no glob.
fn matcher(glob: &str) -> Option<impl Fn(&str) -> bool + use<>> {
    let glob = globset::GlobBuilder::new(glob).literal_separator(true).build().ok()?;
    let pattern = regex_lite::RegexBuilder::new(glob.regex()).dot_matches_new_line(true).build().ok()?;
    // The pattern is written for bytes.
    Some(move |path: &str| pattern.is_match(&String::from_iter(path.bytes().map(char::from))))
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_glob_matches_what_its_own_library_would() {
        let pieces = ["*", "**", "?", "/", "a", "ř", ".", "[a-c]", "[!a]", "[]&-]", "{a,b*}", "+", "(", "^", " ", "#"];
        let (mut random, mut matches) = (fastrand::Rng::with_seed(1), 0);
        let mut any = |pieces: &[&str]| -> String {
            (0..random.u64(1..4)).map(|_| pieces[random.u64(..pieces.len() as u64) as usize]).collect()
        };
        for _ in 0..300 {
            let glob = any(&pieces);
            let theirs = globset::GlobBuilder::new(&glob).literal_separator(true).build().unwrap().compile_matcher();
            let ours = super::matcher(&glob).unwrap();
            for path in (0..40).map(|_| any(&["a", "b", "ř", "/", ".", "+", "(", "^", " ", "#", "&"])) {
                assert_eq!(ours(&path), theirs.is_match(&path), "{glob} {path}");
                matches += usize::from(ours(&path));
            }
        }
        assert!(matches > 300);
    }
}
