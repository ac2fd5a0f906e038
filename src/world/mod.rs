//! Where a pack's files lie: on disk, or inside this program.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::diag::{Code, Diagnostic, Spanned};
use crate::text::{closest, fold};

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tiles");

pub(crate) const MAX_FILE_BYTES: usize = 64 * 1024 * 1024;
const PACK_FILE: &str = "pack.toml";

/// A file or a folder.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Location {
    Disk(PathBuf),
    /// A path among the bundled packs.
    Bundled(PathBuf),
    /// Text that came from no file, and so has no neighbours.
    Nowhere,
}

/// Why a path written in a pack leads to no usable file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PathFault {
    Missing,
    Outside,
    /// `"art\tower.png"` holds a tab.
    Escape,
}

impl Location {
    pub fn bundled_names() -> Vec<String> {
        Self::Bundled(PathBuf::new()).children()
    }

    /// The file of the bundled pack with this name.
    pub fn bundled(name: &str) -> Option<Self> {
        Self::Bundled(PathBuf::new()).child(name)?.pack_file()
    }

    /// An id for a new pack. With a bundled pack's id, it could not be played together with that one.
    pub fn unbundled_id(wanted: String) -> String {
        if Self::bundled(&wanted).is_some() { format!("my-{wanted}") } else { wanted }
    }

    fn with_path(&self, change: impl FnOnce(&Path) -> PathBuf) -> Self {
        match self {
            Self::Disk(path) => Self::Disk(change(path)),
            Self::Bundled(path) => Self::Bundled(change(path)),
            Self::Nowhere => Self::Nowhere,
        }
    }

    pub fn folder(&self) -> Self {
        self.with_path(|path| path.parent().unwrap_or(path).to_owned())
    }

    pub fn is_file(&self) -> bool {
        match self {
            Self::Disk(path) => path.is_file(),
            Self::Bundled(path) => BUNDLED.get_file(path).is_some(),
            Self::Nowhere => false,
        }
    }

    /// This file, or this folder's `pack.toml`.
    pub fn pack_file(self) -> Option<Self> {
        if self.is_file() { Some(self) } else { self.child(PACK_FILE).filter(Self::is_file) }
    }

    /// The names in this folder, sorted.
    pub fn children(&self) -> Vec<String> {
        let mut names: Vec<String> = match self {
            Self::Disk(path) => (std::fs::read_dir(or_here(path)).into_iter().flatten().flatten())
                .map(|entry| entry.file_name().to_string_lossy().into_owned())
                .collect(),
            Self::Bundled(path) => {
                let folder = if path.as_os_str().is_empty() { Some(&BUNDLED) } else { BUNDLED.get_dir(path) };
                (folder.iter().flat_map(|folder| folder.entries()))
                    .filter_map(|entry| Some(entry.path().file_name()?.to_string_lossy().into_owned()))
                    .collect()
            }
            Self::Nowhere => Vec::new(),
        };
        names.sort();
        names
    }

    /// Finds a name as Windows and macOS would, so that a pack made there also checks on Linux.
    pub fn child(&self, name: &str) -> Option<Self> {
        if let Self::Disk(path) = self
            && path.join(name).exists()
        {
            return Some(Self::Disk(path.join(name)));
        }
        let found = self.children().into_iter().find(|child| fold(child) == fold(name))?;
        Some(self.with_path(|path| path.join(found)))
    }

    /// Follows a relative path from this folder. It may lead out of it.
    pub fn follow(&self, written: &str) -> Result<Self, PathFault> {
        steps(written)?.into_iter().try_fold(self.clone(), |folder, step| match (step, &folder) {
            ("..", Self::Bundled(_)) => Ok(folder.folder()),
            _ => folder.child(step).ok_or(PathFault::Missing),
        })
    }

    /// Follows a relative path to a file that must lie inside this folder.
    pub fn file_inside(&self, written: &str) -> Result<Self, PathFault> {
        // Judged before looking, so that the answer says nothing of what exists outside.
        steps(written)?.iter().try_fold(0_usize, |depth, &step| {
            if step == ".." { depth.checked_sub(1).ok_or(PathFault::Outside) } else { Ok(depth + 1) }
        })?;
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
        let files: Vec<Self> = (self.paths_below(depth).iter())
            .filter(|path| glob.is_match(&*fold(path)))
            .map(|path| self.file_inside(path))
            .collect::<Result<_, _>>()?;
        if files.is_empty() { Err(PathFault::Missing) } else { Ok(files) }
    }

    /// The relative paths of the files down to `depth` levels, without hidden ones. Links to folders are not followed.
    pub fn paths_below(&self, depth: usize) -> Vec<String> {
        let mut paths = Vec::new();
        for name in self.children().into_iter().filter(|name| !name.starts_with('.')) {
            let child = self.with_path(|path| path.join(&name));
            if child.is_file() {
                paths.push(name);
            } else if depth > 1 && !matches!(&child, Self::Disk(path) if path.is_symlink()) {
                paths.extend(child.paths_below(depth - 1).into_iter().map(|path| format!("{name}/{path}")));
            }
        }
        paths
    }

    /// Whether a file has a table with this name. Judged line by line, so that a syntax error does not hide it.
    pub fn has_table(&self, name: &str) -> io::Result<bool> {
        let starts = [format!("[{name}]"), format!("[[{name}]]"), format!("{name}={{"), format!("{name}.id")];
        Ok(encoding_rs::UTF_8.decode(&self.read()?).0.split(['\n', '\r']).any(|line| {
            let letters = line.chars().filter(|letter| !letter.is_whitespace() && *letter != '\0');
            let line = letters.take(name.len() + 4).collect::<String>().to_ascii_lowercase();
            starts.iter().any(|start| line.starts_with(start))
        }))
    }

    /// Whether a file is meant as a board rather than as a pack.
    pub fn is_board(&self) -> bool {
        let has = |name| self.has_table(name).unwrap_or(false);
        !has("pack") && (has("board") || has("turn"))
    }

    /// Whether it lies in a folder or below it, once links are followed.
    pub fn is_inside(&self, folder: &Self) -> bool {
        match (folder.identity(), self.identity()) {
            (Self::Disk(folder), Self::Disk(target)) => target.starts_with(folder),
            _ => true,
        }
    }

    /// The TOML files in this folder and below it, in the order of their names.
    pub fn toml_files(&self, depth: usize) -> Vec<Self> {
        let paths = self.paths_below(depth).into_iter().filter(|path| fold(path).ends_with(".toml"));
        paths.map(|below| self.with_path(|folder| folder.join(below))).collect()
    }

    /// The same for every path that leads to one file.
    pub fn identity(&self) -> Self {
        match self {
            Self::Disk(path) => Self::Disk(or_here(path).canonicalize().unwrap_or_else(|_| path.clone())),
            other => other.clone(),
        }
    }

    /// Reads the file, but only one byte past the limit on size.
    pub fn read(&self) -> io::Result<Cow<'static, [u8]>> {
        match self {
            Self::Disk(path) => {
                let mut bytes = Vec::new();
                std::fs::File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
                Ok(bytes.into())
            }
            Self::Bundled(path) => Ok(BUNDLED.get_file(path).ok_or(io::ErrorKind::NotFound)?.contents().into()),
            Self::Nowhere => Err(io::ErrorKind::NotFound.into()),
        }
    }

    /// The path for messages, with forward slashes on every system, as editors and CI services expect.
    pub fn name(&self) -> String {
        let tidy = |path: &Path| {
            let path = path.strip_prefix(".").unwrap_or(path);
            path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
        };
        match self {
            Self::Disk(path) => tidy(path),
            Self::Bundled(path) => format!("<bundled>/{}", tidy(path)),
            Self::Nowhere => PACK_FILE.into(),
        }
    }
}

fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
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
            let neighbours = folder.follow(within).map(|within| within.children()).unwrap_or_default();
            match closest(name, &neighbours) {
                Some(meant) => diagnostic.help(format!("did you mean `{meant}`?")),
                None => diagnostic.help("paths start from the folder that holds the pack's main file"),
            }
        }
    }
}
