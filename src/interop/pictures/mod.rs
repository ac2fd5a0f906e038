//! Pictures into a pack: finding the tiles in them, counting the copies, and drafting a definition for each.

mod draft;
mod finding;

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use super::imported::{ImportedPack, ImportedTile, pack_id, safe_id, unique_ids};
use super::values::{inline, section, text};
use super::xml::nowhere;
use crate::diag::{Diagnostic, Error};
use crate::model::{MAX_COPIES, Picture, Shape};
use crate::picture::Album;
use crate::reading::{self, Likeness, Painting};
use crate::text::fold;
use crate::text::words::{self, counted};
use crate::world::Location;
use finding::Found;
pub(crate) use finding::Settings;

/// Each is compared with all the others.
const MOST_TILES: usize = 2000;
/// Of a grid that is given, either way.
pub(crate) const MOST_IN_A_ROW: usize = 40;
const PREFACE: &str = "\
# Drafted from pictures. Read each comment that begins with CONFIRM, mend its tile if need be, and remove it.
# Marks and sites are not read from a picture: add your pennants, inns and monasteries.
";

/// A picture is named by no file yet, so there is no line to point to.
fn refusal(mistake: Diagnostic) -> Error {
    Error::new(&mistake.message).help(mistake.help.join("; "))
}

fn stem(file: &Location) -> String {
    file.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn import(files: &[Location], settings: &Settings<'_>) -> Result<ImportedPack, Error> {
    check_count(files.len())?;
    let folder_name = settings.folder.identity().path().file_name().map(|name| name.to_string_lossy().into_owned());
    let id = settings.id.map_or_else(|| pack_id(folder_name.as_deref().unwrap_or("imported")), str::to_owned);
    let mut pack = ImportedPack { id, requires: Some("base"), preface: PREFACE, ..ImportedPack::default() };

    let names = unique_ids(&Vec::from_iter(files.iter().map(|file| safe_id(&stem(file)))));
    let searched = files.par_iter().zip(&names).map(|(file, name)| {
        let picture = open(file)?;
        finding::tiles_in(&picture, name, settings).map_err(refusal)
    });
    let mut found: Vec<Found> = Vec::new();
    for (file, (tiles, strays)) in files.iter().zip(searched.collect::<Result<Vec<_>, _>>()?) {
        pack.warnings.extend(strays.into_iter().map(|stray| format!("in `{}`, {stray}", file.name())));
        if tiles.len() > 1 {
            pack.remarks.push(format!("Found {} tiles in {}", tiles.len(), file.name()));
        }
        match &tiles[..] {
            [only]
                if fold(&stem(file)) == "back"
                    && only.picture.framing == Default::default()
                    && pack.back.is_none()
                    && only.shape == Shape::SQUARE =>
            {
                pack.back = Some(place(&mut pack, only, settings.folder).path.value);
                pack.remarks.push(format!("Took {} for the back of the tiles", file.name()));
            }
            _ => found.extend(tiles),
        }
    }
    check_count(found.len())?;
    if found.is_empty() {
        let causes = pack.warnings.iter().map(|warning| format!("; {warning}")).take(3).collect::<String>();
        return Err(Error::new(format!("found no tile in the pictures{causes}"))
            .help("for a sheet, give its columns and rows, as in --grid 4x6, or under More… in the editor; or scan the tiles apart, on paper of another colour"));
    }
    let designs = copies(found).map_err(refusal)?;
    add_tiles(&mut pack, &designs, settings.folder)?;
    Ok(pack)
}

fn check_count(count: usize) -> Result<(), Error> {
    if count <= MOST_TILES {
        return Ok(());
    }
    Err(Error::new(format!("there are {count} pictures of tiles; the most is {MOST_TILES}"))
        .help("import them as several packs"))
}

fn open(file: &Location) -> Result<Picture, Error> {
    if !file.is_file() {
        return Err(Error::new(format!("there is no file `{}`", file.name()))
            .help("check the spelling, and which folder your terminal is in"));
    }
    let name = file.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
    let picture = Album::new(file.folder()).load(&nowhere(name)).map_err(refusal)?;
    if let Some((link, _)) = picture.linked.first() {
        return Err(Error::new(format!("`{}` loads `{link}`", file.name()))
            .help("embed that picture in the SVG, or export a PNG"));
    }
    Ok(picture)
}

/// The tile's picture, with its path in the pack.
fn place(pack: &mut ImportedPack, found: &Found, folder: &Location) -> Picture {
    let file = &found.picture.file.location;
    if folder.is_folder() && file.is_inside(folder) {
        pack.pictures.insert(file.identity().path_from(&folder.identity()), file.clone());
    }
    pack.adopt(&found.picture, &found.file_name)
}

/// Gathers the tiles that look the same.
fn copies(found: Vec<Found>) -> Result<Vec<Vec<Found>>, Diagnostic> {
    let likeness = |found: &Found| Ok(Likeness::of(&Painting::new(&found.picture, found.shape, false)?));
    let likenesses = found.par_iter().map(likeness).collect::<Result<Vec<_>, Diagnostic>>()?;
    let mut designs: Vec<(Likeness, Vec<Found>)> = Vec::new();
    for (tile, likeness) in found.into_iter().zip(likenesses) {
        match designs
            .iter_mut()
            .find(|(known, copies)| copies.len() < MAX_COPIES as usize && likeness.is_copy_of(known))
        {
            Some((_, copies)) => copies.push(tile),
            None => designs.push((likeness, vec![tile])),
        }
    }
    Ok(designs.into_iter().map(|(_, copies)| copies).collect())
}

fn add_tiles(pack: &mut ImportedPack, designs: &[Vec<Found>], folder: &Location) -> Result<(), Error> {
    let pictures = Vec::from_iter(designs.iter().map(|copies| (&copies[0].picture, copies[0].shape)));
    let sketches = reading::sketch_all(&pictures).map_err(refusal)?;
    let drafts: Vec<_> =
        sketches.par_iter().zip(&pictures).map(|(sketch, &(_, shape))| draft::draft(sketch, shape)).collect();
    let ids = unique_ids(&Vec::from_iter(designs.iter().map(|copies| copies[0].id.clone())));
    let mut doubtful = 0;
    for ((copies, id), draft::Draft { mut tile, farms, questions }) in designs.iter().zip(ids).zip(drafts) {
        (tile.id.value, tile.count) = (id, copies.len() as u32);
        tile.image = Some(nowhere(Arc::new(place(pack, &copies[0], folder))));
        doubtful += usize::from(!questions.is_empty());
        let others = words::and(copies[1..].iter().map(|copy| &copy.id));
        let counted = (!others.is_empty()).then(|| format!("The count takes in {others}, which look the same."));
        let comments = questions.iter().map(|question| format!("CONFIRM: {question}")).chain(counted).collect();
        pack.tiles.push(ImportedTile { tile, farms, comments, jcloisterzone: Default::default() });
    }
    let declared =
        pack.tiles.iter().flat_map(|imported| imported.tile.terrains()).filter(|terrain| terrain.declared.is_some());
    let names: BTreeSet<String> = declared.map(|terrain| terrain.name.clone()).collect();
    let water = || inline([("like", text("city")), ("color", text("#4a90cc")), ("texture", text("waves"))]);
    let terrains = section("# CONFIRM: blue ground is taken for a sea.\n", names.iter().map(|name| (name, water())));
    pack.tables.push(("terrains", terrains));
    if doubtful > 0 {
        pack.remarks.push(format!("Marked {} with CONFIRM, where a picture left a doubt", counted(doubtful, "design")));
    }
    Ok(())
}
