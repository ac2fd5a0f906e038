//! A tileset for the Tiled map editor: a picture for each design, an edge Wang set, and the outlines of the features.

mod features;
mod wang;
mod xml;

use rayon::prelude::*;

use super::bundle::{Drawn, Engine, File, PictureStyle};
use super::loss::{self, Loss, LossKind};
use crate::design::CheckedPack;
use crate::diag::Error;
use crate::model::{About, Tile};
use crate::text::file_stem;
use wang::Palette;
use xml::{Element, Properties};

/// The version of Tiled's format that is written. Tiled reads it from 1.5 on.
const FORMAT_VERSION: &str = "1.8";

pub(crate) struct Tiled;

impl Engine for Tiled {
    fn name(&self) -> &'static str {
        "Tiled"
    }

    fn usual_size(&self) -> u32 {
        256
    }

    fn losses(&self, pack: &CheckedPack) -> Vec<Loss> {
        let palette = Palette::new(pack);
        let of_tile = |tile: &Tile| {
            let back = tile.back.as_ref().map(|_| NO_BACKS.to_owned());
            let outlines = tile.image.as_ref().map(|_| "outlines traced from `image`; they follow the drawn picture");
            [palette.shortfall(tile), back, outlines.map(str::to_owned)].into_iter().flatten().map(LossKind::Without)
        };
        let tiles = pack.designs.iter().map(|design| &design.tile);
        let losses = tiles.flat_map(|tile| of_tile(tile).map(|kind| Loss::of_tile(tile, kind)));
        losses
            .chain(pack.back.as_ref().map(|_| Loss::of_pack(NO_BACKS)))
            .chain(loss::of_rules(pack, "Tiled draws maps, and scores nothing"))
            .collect()
    }

    fn files(&self, pack: &CheckedPack, tiles: &[Drawn<'_>], pictures: PictureStyle<'_>) -> Result<Vec<File>, Error> {
        let stem = file_stem(&pack.about.id);
        let picture = |drawn: &Drawn<'_>| {
            let name = format!("{stem}-pictures/{}.png", file_stem(&drawn.design.tile.id));
            Ok(File { name, bytes: pictures.png(&drawn.art)? })
        };
        let mut files: Vec<File> = tiles.par_iter().map(picture).collect::<Result<_, Error>>()?;
        let size = pictures.size;
        let widest = tiles.iter().map(|drawn| width(&drawn.design.tile, size)).max().unwrap_or(size);
        let entries = tiles.iter().zip(&files).enumerate();
        let tileset = Element::new("tileset")
            .with("version", FORMAT_VERSION)
            .with("name", &pack.about.name)
            .with("tilewidth", widest)
            .with("tileheight", size)
            .with("tilecount", tiles.len())
            // No columns: each tile has a picture of its own.
            .with("columns", 0)
            .child(Element::new("grid").with("orientation", "orthogonal").with("width", size).with("height", size))
            .child(turning_only())
            .children(credits(&pack.about).into_element())
            .children(entries.map(|(number, (drawn, picture))| entry(number, drawn, &picture.name, size)))
            .children(Palette::new(pack).wang_sets(tiles));
        files.push(File { name: format!("{stem}.tsx"), bytes: tileset.to_document().into_bytes() });
        Ok(files)
    }
}

const NO_BACKS: &str = "the picture in `back`, since a tile in Tiled has one face";

fn width(tile: &Tile, size: u32) -> u32 {
    size * tile.shape.spaces() as u32
}

/// A cardboard tile turns, but has no mirror image.
fn turning_only() -> Element {
    Element::new("transformations").with("hflip", 0).with("vflip", 0).with("rotate", 1).with("preferuntransformed", 0)
}

fn credits(about: &About) -> Properties {
    Properties::default()
        .text("id", &about.id)
        .optional("version", about.version.as_deref())
        .optional("description", about.description.as_deref())
        .text("authors", &about.authors.join("\n"))
        .optional("license", about.license.as_deref())
}

fn entry(number: usize, drawn: &Drawn<'_>, picture: &str, size: u32) -> Element {
    let tile = &drawn.design.tile;
    let properties = Properties::default()
        .text("id", &tile.id)
        .optional("name", tile.name.as_deref())
        .optional("note", tile.note.as_deref())
        .number("count", tile.count)
        .flag("start", tile.start.is_some())
        .text("shape", tile.shape.name())
        .list("edges", tile.edges.iter().map(|edge| &edge.name))
        .list("marks", tile.marks.iter().filter(|entry| entry.farm.is_none()).map(|entry| &entry.mark.name));
    Element::new("tile")
        .with("id", number)
        .with("type", &tile.id.value)
        // Tiled has no limited supply, but its random tools can draw each design as often as the bag would.
        .with("probability", tile.count)
        .children(properties.into_element())
        .child(Element::new("image").with("source", picture).with("width", width(tile, size)).with("height", size))
        .child(features::object_group(drawn, size))
}
