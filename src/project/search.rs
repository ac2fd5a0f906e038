//! Finding the files that a path or a name stands for.

use crate::diag::Error;
use crate::interop::jcloisterzone::looks_like_tiles;
use crate::syntax::{Foreign, kind};
use crate::text::fold;
use crate::world::{Location, PACK_FILE, PathKind};

const BOARDS_FOLDER: &str = "boards";
/// Folders that hold other people's files.
const SKIPPED: [&str; 2] = ["target", "node_modules"];

/// The file of a pack given by path or by bundled name. An existing path wins.
pub(crate) fn locate(given: &Location) -> Result<Location, Error> {
    let file = locate_any(given)?;
    if is_board(&file) {
        return Err(Error::new(format!("`{}` is a board, not a pack", file.name()))
            .help("give the pack's folder; a board goes to `score`, `render` or `check`"));
    }
    if is_add_on(&file) {
        return Err(Error::new(format!(
            "`{}` is a zip archive, as a JCloisterZone add-on is, and not a pack",
            file.name()
        ))
        .help("`tilewright import` turns an add-on into a pack"));
    }
    if file.has_extension("xml") {
        return Err(Error::new(format!("`{}` is an XML file, not a pack", file.name()))
            .help("`tilewright import` turns JCloisterZone's XML into a pack"));
    }
    Ok(file)
}

/// The same, but a file may be of any kind.
fn locate_any(given: &Location) -> Result<Location, Error> {
    let name = given.path().to_string_lossy();
    if let Some(file) = given.clone().pack_file().or_else(|| Location::bundled(&name)) {
        return Ok(file);
    }
    if given.is_folder() {
        return Err(Error::new(format!("the folder `{name}` has no pack.toml"))
            .help("name a pack's file or folder, or a bundled pack such as `base`"));
    }
    if name.contains(['.', '/', '\\']) {
        return Err(Error::new(format!("there is no file or folder `{name}`"))
            .help("check the spelling, and which folder your terminal is in"));
    }
    Err(Error::unknown("pack", &name, &Location::bundled_names(), "or the path of a pack's file or folder"))
}

/// Whether a file is meant as a board rather than as a pack.
pub(crate) fn is_board(file: &Location) -> bool {
    file.is_file() && file.read().is_ok_and(|bytes| kind::is_board(&bytes))
}

/// Whether a file is meant as a JCloisterZone add-on.
pub(super) fn is_add_on(file: &Location) -> bool {
    let is_zipped = || file.read().is_ok_and(|bytes| matches!(Foreign::of(&file.name(), &bytes), Some(Foreign::Zip)));
    file.has_extension("jca") || (file.has_extension("zip") && is_zipped())
}

/// The TOML files in the `boards` folder beside a pack's file, in the order of their names.
pub(crate) fn boards_of(pack_file: &Location) -> Vec<Location> {
    let Some(folder) = pack_file.folder().child(BOARDS_FOLDER) else { return Vec::new() };
    folder.files_below(usize::MAX).into_iter().filter(|file| file.has_extension("toml")).collect()
}

/// A board's path in that folder, without its ending.
pub(crate) fn board_name(pack_file: &Location, board: &Location) -> String {
    let path = board.path_from(&pack_file.folder());
    let within = path.split_once('/').map_or(&*path, |(_, within)| within);
    within.rsplit_once('.').map_or(within, |(stem, _)| stem).to_owned()
}

/// The file of the pack in whose `boards` folder a board lies: the `pack.toml` beside that, or the only pack there.
pub(super) fn home_of(board: &Location) -> Option<Location> {
    let mut folder = board.identity();
    while fold(&folder.path().file_name()?.to_string_lossy()) != BOARDS_FOLDER {
        folder = folder.folder();
    }
    let home = folder.folder();
    home.clone().pack_file().or_else(|| {
        let is_pack =
            |file: &Location| file.has_extension("toml") && file.read().is_ok_and(|bytes| kind::is_pack(&bytes));
        let [only] = Vec::from_iter(home.files_below(1).into_iter().filter(is_pack)).try_into().ok()?;
        Some(only)
    })
}

/// The files in a folder and below it, without hidden ones and other people's.
fn files_in(top: &Location) -> Result<Vec<Location>, Error> {
    let (mut files, mut folders) = (Vec::new(), vec![top.clone()]);
    while let Some(folder) = folders.pop() {
        for (child, kind) in folder.contents().map_err(|error| Error::io("search", folder.path(), &error))? {
            if kind == PathKind::File {
                files.push(child);
            } else if !SKIPPED.iter().any(|name| child.path().ends_with(name)) {
                folders.push(child);
            }
        }
    }
    Ok(files)
}

/// Whether a file that was found, and not named, is JCloisterZone's. Other programs write XML too.
fn is_jcloisterzone(file: &Location) -> bool {
    // Without its zeros, UTF-16 that lacks a byte-order mark is still known, and gets its message.
    let is_ours = |bytes: &[u8]| looks_like_tiles(&encoding_rs::UTF_8.decode(bytes).0.replace('\0', ""));
    file.has_extension("xml") && file.read().is_ok_and(|bytes| is_ours(&bytes))
}

/// The same for a pack or a board. One that cannot be read is kept, so that it gets its message.
fn is_pack_or_board(file: &Location) -> bool {
    let is_ours = || file.read().map_or(true, |bytes| kind::has_table(&bytes, &["pack", "board", "turn"]));
    file.path().file_name().is_some_and(|name| name.eq_ignore_ascii_case(PACK_FILE))
        || (file.has_extension("toml") && is_ours())
}

/// What `import` is given.
pub(crate) enum Importable {
    Xml(Vec<Location>),
    AddOn(Location),
    Pictures(Vec<Location>),
}

fn is_picture(file: &Location) -> bool {
    ["png", "jpg", "jpeg", "webp", "tif", "tiff", "bmp", "svg"]
        .into_iter()
        .any(|extension| file.has_extension(extension))
}

/// The files given, and in the folders given JCloisterZone's files or else the pictures, in the order of their names.
pub(crate) fn importable(given: &[Location]) -> Result<Importable, Error> {
    let mut files = Vec::new();
    for place in given {
        if !place.is_folder() {
            files.push(place.clone());
            continue;
        }
        let (xml, mut others): (Vec<Location>, Vec<Location>) =
            files_in(place)?.into_iter().partition(is_jcloisterzone);
        others.retain(is_picture);
        if xml.is_empty() && others.is_empty() {
            let error =
                Error::new(format!("there is no picture and no JCloisterZone file in `{}`", place.path().display()));
            return Err(error.help("a picture is a PNG, JPEG, WebP, TIFF, BMP or SVG; the game's files end in .xml, and hold `<tile>` elements"));
        }
        files.extend(if xml.is_empty() { others } else { xml });
    }
    files.sort_by_cached_key(Location::name);
    match (&files[..], files.iter().find(|file| is_picture(file) || is_add_on(file))) {
        (_, None) => Ok(Importable::Xml(files)),
        ([only], _) if is_add_on(only) => Ok(Importable::AddOn(only.clone())),
        _ if files.iter().all(is_picture) => Ok(Importable::Pictures(files)),
        (_, Some(odd)) => Err(Error::new(format!("`{}` cannot be imported together with the other files", odd.name()))
            .help("give pictures, or XML files, or one add-on")),
    }
}

/// What `check` is given by one path: that file or bundled pack, or the packs, boards and XML files in that folder.
pub(super) fn files_to_check(given: &Location) -> Result<Vec<Location>, Error> {
    if !given.is_folder() {
        return Ok(vec![locate_any(given)?]);
    }
    let mut files = files_in(given)?;
    files.retain(|file| is_pack_or_board(file) || is_jcloisterzone(file));
    if files.is_empty() {
        let name = given.path().to_string_lossy();
        let none = || {
            Error::new(format!("there is no pack in `{name}`"))
                .help("a pack is a .toml file with a [pack] table; `tilewright init my-pack` starts one")
        };
        // A folder of pictures named after a bundled pack does not hide that pack.
        files.push(Location::bundled(&name).ok_or_else(none)?);
    }
    Ok(files)
}
