//! The one way to files.
//!
//! Every stage reads through a [`Location`], which is a path in some [`World`]: the disk, the packs that are bundled
//! with this program, or files in memory. Nothing here writes.

mod archive;
mod bundled;
mod disk;
mod location;
mod memory;
mod paths;

use std::borrow::Cow;
use std::ffi::OsString;
use std::io;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};

pub(crate) use archive::MAX_UNPACKED_BYTES;
pub(crate) use location::Location;
pub(crate) use memory::Memory;
pub(crate) use paths::{PathFault, path_error};

pub(crate) const MAX_FILE_BYTES: usize = 64 * 1024 * 1024;
pub(crate) const PACK_FILE: &str = "pack.toml";

/// A tree of files. The empty path is the folder from which relative paths start.
///
/// The library's types hold one, and have been promised to be unwind safe.
pub(crate) trait World: Send + Sync + RefUnwindSafe {
    /// What lies at a path, once links are followed.
    fn kind(&self, path: &Path) -> Option<PathKind>;

    /// The names in a folder, in any order, each with whether it is a link.
    fn children(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>>;

    /// A file's bytes. It may stop one byte past [`MAX_FILE_BYTES`].
    fn read(&self, path: &Path) -> io::Result<Cow<'static, [u8]>>;

    /// The same for every path that leads to one file.
    fn identity(&self, path: &Path) -> PathBuf;

    /// The path as messages show it.
    fn shown(&self, path: &Path) -> PathBuf;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PathKind {
    File,
    Folder,
    /// A device or a pipe, which might never end.
    Other,
}
