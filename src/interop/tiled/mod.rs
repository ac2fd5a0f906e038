//! A tileset for the Tiled map editor: a picture for each design, Wang sets, and the outlines of the features.

mod features;
mod properties;
mod wang;

use rayon::prelude::*;

use super::bundle::{Drawn, Engine, File, PictureStyle};
use super::loss::{self, Loss};
use super::xml::{Dialect, Element};
use crate::design::CheckedPack;
use crate::diag::Error;
use crate::model::{About, Tile};
use crate::text::file_stem;
use properties::{list, property, text};
use wang::Palette;

/// The version of Tiled's format that is written. Tiled reads it from 1.5 on.
const FORMAT_VERSION: &str = "1.8";
const DIALECT: Dialect = Dialect { encoding: "UTF-8", indent: 1, line_break: "&#10;" };
const NO_BACKS: &str = "the picture in `back`, since a tile in Tiled has one face";

pub(crate) struct Tiled;

impl Engine for Tiled {
    fn name(&self) -> &'static str {
        "Tiled"
    }

    fn usual_size(&self) -> u32 {
        256
    }

    fn outlines(&self) -> Option<&'static str> {
        Some("outlines")
    }

    fn losses(&self, pack: &CheckedPack) -> Vec<Loss> {
        let palette = Palette::new(pack);
        let mut losses = Vec::new();
        for tile in pack.designs.iter().map(|design| &design.tile) {
            losses.extend(palette.shortfalls(tile).into_iter().map(|what| Loss::without(tile, what)));
            if tile.back.is_some() {
                losses.push(Loss::without(tile, NO_BACKS));
            }
        }
        if pack.back.is_some() {
            losses.push(Loss::of_pack(NO_BACKS));
        }
        losses.extend(loss::of_components(pack));
        losses.extend(loss::of_required_tiles(pack));
        losses.extend(loss::of_rules(pack, "Tiled draws maps, and scores nothing"));
        losses
    }

    fn files(&self, pack: &CheckedPack, tiles: &[Drawn<'_>], pictures: PictureStyle<'_>) -> Result<Vec<File>, Error> {
        let stem = file_stem(&pack.about.id);
        let picture = |drawn: &Drawn<'_>| {
            let name = format!("{stem}-pictures/{}.png", file_stem(&drawn.design.tile.id));
            Ok(File { name, bytes: pictures.png(&drawn.art)? })
        };
        let mut files: Vec<File> = tiles.par_iter().map(picture).collect::<Result<_, Error>>()?;
        let size = pictures.size;
        let [widest, tallest] =
            [0, 1].map(|axis| tiles.iter().map(|drawn| pixels(&drawn.design.tile, size)[axis]).fold(size, u32::max));
        let entries = tiles.iter().zip(&files).enumerate();
        // A cardboard tile turns, but has no mirror image.
        let turning = Element::new("transformations").with("hflip", 0).with("vflip", 0).with("rotate", 1);
        let tileset = Element::new("tileset")
            .with("version", FORMAT_VERSION)
            .with("name", &pack.about.name)
            .with("tilewidth", widest)
            .with("tileheight", tallest)
            .with("tilecount", tiles.len())
            // No columns: each tile has a picture of its own.
            .with("columns", 0)
            .child(Element::new("grid").with("orientation", "orthogonal").with("width", size).with("height", size))
            .child(turning.with("preferuntransformed", 0))
            .children(credits(&pack.about))
            .children(entries.map(|(number, (drawn, picture))| entry(number, drawn, &picture.name, size)))
            .children(Palette::new(pack).wang_sets(tiles));
        files.push(File { name: format!("{stem}.tsx"), bytes: tileset.to_document(&DIALECT)? });
        Ok(files)
    }
}

fn pixels(tile: &Tile, size: u32) -> [u32; 2] {
    [tile.shape.columns(), tile.shape.rows()].map(|sides| size * sides as u32)
}

fn credits(about: &About) -> Option<Element> {
    properties::element(vec![
        text("id", &about.id),
        text("version", about.version.as_deref().unwrap_or_default()),
        text("description", about.description.as_deref().unwrap_or_default()),
        text("authors", about.authors.join("\n")),
        text("license", about.license.as_deref().unwrap_or_default()),
    ])
}

fn entry(number: usize, drawn: &Drawn<'_>, picture: &str, size: u32) -> Element {
    let tile = &drawn.design.tile;
    let [width, height] = pixels(tile, size);
    let own = vec![
        text("id", &tile.id.value),
        text("name", tile.name.as_deref().unwrap_or_default()),
        text("note", tile.note.as_deref().unwrap_or_default()),
        property("count", "int", tile.count),
        property("start", "bool", tile.start.is_some()),
        text("shape", tile.shape.name()),
        list("edges", tile.edges.iter().map(|edge| &edge.value)),
        list("marks", tile.marks.iter().filter(|entry| entry.farm.is_none()).map(|entry| &entry.mark.name)),
    ];
    Element::new("tile")
        .with("id", number)
        .with("type", &tile.id.value)
        // Tiled has no limited supply, but its random tools can draw each design as often as the bag would.
        .with("probability", tile.count)
        .children(properties::element(own))
        .child(Element::new("image").with("source", picture).with("width", width).with("height", height))
        .child(features::object_group(drawn, size))
}
