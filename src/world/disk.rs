//! The computer's own files.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::{Location, MAX_FILE_BYTES, PathKind, World};

struct Disk;

static DISK: LazyLock<Arc<dyn World>> = LazyLock::new(|| Arc::new(Disk));

impl Location {
    pub fn on_disk(path: impl Into<PathBuf>) -> Self {
        Self::new(Arc::clone(&DISK), path)
    }

    pub fn is_on_disk(&self) -> bool {
        self.is_in(&DISK)
    }
}

fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

impl World for Disk {
    fn kind(&self, path: &Path) -> Option<PathKind> {
        Some(match fs::metadata(or_here(path)).ok()? {
            found if found.is_file() => PathKind::File,
            found if found.is_dir() => PathKind::Folder,
            _ => PathKind::Other,
        })
    }

    fn children(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
        let child = |entry: fs::DirEntry| Ok((entry.file_name(), entry.file_type()?.is_symlink()));
        fs::read_dir(or_here(folder))?.map(|entry| child(entry?)).collect()
    }

    fn read(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        let mut bytes = Vec::new();
        fs::File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes.into())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        or_here(path).canonicalize().unwrap_or_else(|_| path.to_owned())
    }

    fn shown(&self, path: &Path) -> PathBuf {
        path.strip_prefix(".").unwrap_or(path).to_owned()
    }
}
