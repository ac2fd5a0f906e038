//! What can be put on a pack's tiles.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::edit::Invention;
use super::key::Key;
use crate::design::{CheckedPack, TileRef};
use crate::diag::{Diagnostic, Span, Spanned};
use crate::model::{Edge, Form, Kinds, Look, Shape, Site, Tile};
use crate::paint::{self, Theme};
use crate::{design::Design, topology};

/// The length of a side, for a browser that is given a picture on its own.
const SIDE_PIXELS: f64 = 128.0;

#[derive(Clone, Default, Serialize, JsonSchema)]
pub(crate) struct Palette {
    terrains: Vec<TerrainView>,
    sites: Vec<String>,
    marks: Vec<String>,
    looks: &'static [Look],
    inventions: Vec<Invention>,
    /// The tiles of the packs that it requires.
    borrowable: Vec<DesignView>,
    languages: Vec<String>,
    /// Changes when the picture of a site or mark does.
    revision: Option<Key>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct TerrainView {
    id: String,
    like: Form,
    /// Only a declared terrain has one of its own.
    color: Option<String>,
}

/// A design of any pack in the game.
#[derive(Clone, Serialize, JsonSchema)]
pub(super) struct DesignView {
    /// As `pack/tile`.
    pub name: String,
    pub picture: Key,
    pub size: [usize; 2],
}

impl DesignView {
    pub fn of(tile: &TileRef) -> Self {
        let shape = tile.tile().shape;
        Self { name: tile.to_string(), picture: Key::of_tile(tile), size: [shape.columns(), shape.rows()] }
    }
}

/// The designs of a pack, and then those of what it requires.
pub(super) fn all_designs(pack: &Arc<CheckedPack>) -> impl Iterator<Item = TileRef> {
    [pack].into_iter().chain(&pack.required).flat_map(TileRef::all_of)
}

impl Palette {
    pub fn of(pack: &CheckedPack) -> Self {
        let terrain = |kind: &crate::model::Terrain| TerrainView {
            id: kind.name.clone(),
            like: kind.form(),
            color: kind.traits.coat.as_ref().map(|coat| coat.color.to_string()),
        };
        let mut terrains = Vec::from_iter(pack.kinds.terrains.values().map(terrain));
        terrains.sort_by_key(|terrain| (terrain.like == Form::Abbey, terrain.color.is_some(), terrain.like as u8));
        Self {
            terrains,
            sites: pack.kinds.sites.keys().filter(|id| *id != "abbey").cloned().collect(),
            marks: pack.kinds.marks.keys().cloned().collect(),
            looks: Look::ALL,
            inventions: Invention::all_of(pack),
            borrowable: pack.required.iter().flat_map(TileRef::all_of).map(|tile| DesignView::of(&tile)).collect(),
            revision: Some(Key::of_emblems(&pack.kinds)),
            languages: pack.languages().iter().map(ToString::to_string).collect(),
        }
    }
}

/// The picture of `mark:ID`, `site:ID` or `look:ID`, as SVG.
pub(super) fn swatch(name: &str, pack: &CheckedPack, theme: &Theme) -> Option<Result<String, Diagnostic>> {
    let art = match name.split_once(':')? {
        ("mark", id) => Ok(paint::lone_emblem(&pack.kinds.marks.get(id)?.traits.emblem, id, theme, &pack.fonts)),
        ("look", id) => Ok(paint::sample(*Look::ALL.iter().find(|look| look.name() == id)?, theme)),
        ("site", id) => {
            let (name, edges) = (Spanned::new(id.to_owned(), Span::default()), vec![Edge::of(Kinds::field()); 4]);
            let mut tile = Tile::bare(name, Shape::SQUARE, edges, Vec::new());
            tile.sites.push(Site::new(pack.kinds.sites.get(id)?.clone(), None, Span::default()));
            let design = Design { topology: topology::derive(&tile).ok()?, tile };
            paint::paint(&design, paint::Options { symbol: None, ..paint::Options::plain(theme, pack) })
        }
        _ => return None,
    };
    Some(art.and_then(|art| art.to_svg(SIDE_PIXELS, "").text()))
}
