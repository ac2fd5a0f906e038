//! The public face of the crate. What is here is promised to every later release, so it holds no type of a stage.

mod export;
mod pack;
mod tile;

use std::path::Path;

pub use export::{Export, ExportOptions, ExportedFile, Target};
pub use pack::Pack;
pub use tile::{Farm, Segment, Side, Tile};

use crate::diag::{Error, Report};
use crate::project::{self, Depth, Loader, Unwatched};
use crate::world::Location;

/// Checks what `tilewright check PATH` does: a pack with its boards, a board, a JCloisterZone file, or a folder.
///
/// # Errors
///
/// Only if there is nothing to check, or it cannot be read. Mistakes in the files are in the report.
pub fn check(path: impl AsRef<Path>) -> Result<Report, Error> {
    let given = [Location::on_disk(path.as_ref())];
    Ok(project::check(&mut Loader::default(), &given, Depth::WithPictures, &Unwatched)?.report)
}

/// Checks a pack that is in memory, as `--skip-pictures` does. It may require bundled packs, but can name no file.
pub fn check_bytes(bytes: &[u8]) -> Report {
    let mut loader = Loader::default();
    loader.load_bytes(bytes);
    loader.report()
}
