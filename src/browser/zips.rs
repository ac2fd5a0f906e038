//! A pack into a zip and out of one. A link holds a zip too.

use std::path::{Path, PathBuf};

use super::store::Folder;
use crate::diag::Error;
use crate::interop::bundle::{File, archive};
use crate::syntax::kind;
use crate::text::{file_stem, printable, words};
use crate::workbench::{Editor, with_advice};
use crate::world::{Memory, PACK_FILE};

/// As Base64 that is 30,000 letters, which a forum's post still holds.
const LARGEST_LINK: usize = 22_500;

/// A zip, and what its maker should know of it.
type Made = Result<(File, Vec<String>), String>;

fn slashed(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|step| step.to_string_lossy())).join("/")
}

/// What a zip program or a repository has put there, and is no part of a pack.
fn is_litter(path: &Path) -> bool {
    path.iter().any(|step| ["__MACOSX", ".DS_Store", ".git"].iter().any(|litter| step == *litter))
}

/// Adds the folder of the archive's pack. Gives a notice if the archive holds more than that.
pub(super) fn unzip(name: &str, bytes: &[u8], folder: &Folder) -> Result<Option<String>, Error> {
    let unpacked = Memory::unzipped(&printable(name), bytes)?;
    let unpacked = unpacked.files();
    let files = Vec::from_iter(unpacked.iter().filter(|(path, _)| !is_litter(path)));

    let is_named = |path: &Path| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(PACK_FILE));
    let is_toml = |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
    let packs = files.iter().filter(|(path, bytes)| is_named(path) || is_toml(path) && kind::is_pack(bytes));
    let Some((main, _)) = packs.min_by_key(|(path, _)| (!is_named(path), path.components().count())) else {
        return Err(Error::new(format!("`{}` holds no pack", printable(name))).help(
            "open the one that Download zip gives, or zip the folder that has the pack.toml; Everything is for players",
        ));
    };
    let top = main.parent().unwrap_or(main);
    let within =
        |path: &PathBuf| if path == *main { Some(PACK_FILE.into()) } else { path.strip_prefix(top).ok().map(slashed) };
    folder.add(files.iter().filter_map(|(path, bytes)| Some((within(path)?, bytes.to_vec()))))?;

    let left_out = words::counted(files.iter().filter(|(path, _)| within(path).is_none()).count(), "file");
    let notice = format!("Opened {}. Left out {left_out} outside its folder.", printable(&slashed(main)));
    Ok(files.iter().any(|(path, _)| within(path).is_none()).then_some(notice))
}

fn files_of(folder: &Folder) -> Vec<File> {
    folder.memory.files().iter().map(|(path, bytes)| File { name: slashed(path), bytes: bytes.to_vec() }).collect()
}

fn zipped(stem: &str, files: &[File]) -> Result<File, String> {
    Ok(File { name: format!("{stem}.zip"), bytes: archive(files).map_err(|error| with_advice(&error))? })
}

/// Every file, in a folder that is named for the pack.
pub(super) fn whole(folder: &Folder, id: &str) -> Made {
    let (stem, mut files) = (file_stem(if id.is_empty() { "pack" } else { id }), files_of(folder));
    for file in &mut files {
        file.name = format!("{stem}/{}", file.name);
    }
    // A release without a version has the plain name.
    Ok((zipped(&format!("{stem}-source"), &files)?, Vec::new()))
}

fn linked(files: &[File], remarks: Vec<String>) -> Made {
    let zip = zipped("link", files)?;
    if zip.bytes.len() > LARGEST_LINK {
        let (size, most) = (zip.bytes.len().div_ceil(1000), LARGEST_LINK / 1000);
        return Err(format!("that comes to {size} kB, and a link holds {most}: send the zip, or a link to one tile"));
    }
    Ok((zip, remarks))
}

/// Without what only serves a text editor or a repository.
pub(super) fn for_link(folder: &Folder) -> Made {
    let mut files = files_of(folder);
    let is_needless = |name: &str| name.starts_with('.') || name.ends_with(".schema.json") || name.ends_with(".bak");
    files.retain(|file| !is_needless(&file.name));
    linked(&files, Vec::new())
}

pub(super) fn of_tile(editor: &Editor, tile: &str) -> Made {
    let excerpt = editor.excerpt(tile).map_err(|refusal| refusal.reason)?;
    let remarks = Vec::from_iter(excerpt.lacks_pictures.then(|| "Your own pictures are left out.".to_owned()));
    linked(&[File { name: PACK_FILE.into(), bytes: excerpt.text.into_bytes() }], remarks)
}
