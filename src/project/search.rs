//! Finding the files that a command is given by their folder.

use std::path::{Path, PathBuf};

use crate::diag::Error;
use crate::interop::jcloisterzone::looks_like_tiles;
use crate::world::Location;

/// Folders that hold other people's files.
const SKIPPED: [&str; 2] = ["target", "node_modules"];

/// The files in a folder and below it, without the hidden ones.
fn files_in(folder: &Path) -> Result<Vec<Location>, Error> {
    let is_searched = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || SKIPPED.contains(&&*name))
    };
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).into_iter().filter_entry(is_searched) {
        let entry = entry.map_err(|error| Error::io("search", folder, &error.into()))?;
        files.extend(Some(Location::Disk(entry.into_path())).filter(Location::is_file));
    }
    Ok(files)
}

pub(super) fn is_xml(file: &Location) -> bool {
    file.name().to_lowercase().ends_with(".xml")
}

/// Whether a file that was found, and not named, is JCloisterZone's. Other programs write XML too.
fn is_jcloisterzone(file: &Location) -> bool {
    // Without its zeros, UTF-16 that lacks a byte-order mark is still known, and gets its message.
    let is_ours = |bytes: &[u8]| looks_like_tiles(&encoding_rs::UTF_8.decode(bytes).0.replace('\0', ""));
    is_xml(file) && file.read().is_ok_and(|bytes| is_ours(&bytes))
}

/// The files named, and JCloisterZone's files in the folders named, in the order of their names.
pub(crate) fn xml_files(paths: &[PathBuf]) -> Result<Vec<Location>, Error> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(Location::Disk(path.clone()));
            continue;
        }
        let found: Vec<Location> = files_in(path)?.into_iter().filter(is_jcloisterzone).collect();
        if found.is_empty() {
            let error = Error::new(format!("there is no JCloisterZone file in `{}`", path.display()));
            return Err(error.help("such a file ends in .xml, and holds `<tile>` elements"));
        }
        files.extend(found);
    }
    files.sort_by_cached_key(Location::name);
    Ok(files)
}

/// What `check` is given by one path: that file or bundled pack, or the packs, boards and XML files in that folder.
pub(super) fn files_to_check(path: &Path) -> Result<Vec<Location>, Error> {
    if !path.is_dir() {
        return Ok(vec![super::locate_any(path)?]);
    }
    let is_ours = |file: &Location| {
        let name = file.name().to_lowercase();
        // One that cannot be read is kept, so that it gets its message.
        let is_pack = || name.rsplit('/').next() == Some("pack.toml") || file.has_table("pack").unwrap_or(true);
        (name.ends_with(".toml") && (is_pack() || file.is_board())) || is_jcloisterzone(file)
    };
    let mut files: Vec<Location> = files_in(path)?.into_iter().filter(is_ours).collect();
    if files.is_empty() {
        let none = || {
            Error::new(format!("there is no pack in `{}`", path.display()))
                .help("a pack is a .toml file with a [pack] table; `tilewright init my-pack` starts one")
        };
        // A folder of pictures named after a bundled pack does not hide that pack.
        files.push(Location::bundled(&path.to_string_lossy()).ok_or_else(none)?);
    }
    Ok(files)
}
