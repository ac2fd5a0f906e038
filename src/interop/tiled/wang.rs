//! The Wang set, by which Tiled's terrain tools match the sides of tiles.

use crate::design::CheckedPack;
use crate::interop::bundle::Drawn;
use crate::interop::xml::Element;
use crate::model::{Color, Form, Shape, Terrain, Tile};
use crate::paint::Theme;

/// With more colours than this, Tiled drops the whole set without a word.
const MOST_COLORS: usize = 254;
/// The value of `tile` that gives a set or a colour no icon.
const NO_ICON: i32 = -1;

/// The terrains on the sides of a pack's square tiles, in the order of first use. Each is a Wang colour.
pub(super) struct Palette<'a>(Vec<&'a Terrain>);

impl<'a> Palette<'a> {
    pub fn new(pack: &'a CheckedPack) -> Self {
        let squares = pack.designs.iter().map(|design| &design.tile).filter(|tile| tile.shape == Shape::Square);
        let mut terrains = Vec::new();
        for edge in squares.flat_map(|tile| &tile.edges) {
            if terrains.len() < MOST_COLORS && !terrains.contains(&&edge.value) {
                terrains.push(&edge.value);
            }
        }
        Self(terrains)
    }

    /// Eight colours clockwise from the top, counted from 1, with 0 for each corner.
    fn wang_id(&self, tile: &Tile) -> Option<String> {
        if tile.shape != Shape::Square {
            return None;
        }
        let side = |edge: &Terrain| Some(format!("{},0", self.0.iter().position(|&known| known == edge)? + 1));
        let sides: Vec<String> = tile.edges.iter().map(|edge| side(edge)).collect::<Option<_>>()?;
        Some(sides.join(","))
    }

    /// What the set cannot say about a tile. It completes "exported without ...".
    pub fn shortfall(&self, tile: &Tile) -> Option<String> {
        if tile.shape != Shape::Square {
            Some("a place in the Wang set, which matches only squares".into())
        } else if self.wang_id(tile).is_none() {
            Some(format!("a place in the Wang set, which holds only {MOST_COLORS} terrains"))
        } else {
            tile.is_abbey().then(|| "sides that match any terrain, since a Wang colour matches only itself".into())
        }
    }

    /// Nothing, if the pack has no square tile.
    pub fn wang_sets(&self, tiles: &[Drawn<'_>]) -> Option<Element> {
        if self.0.is_empty() {
            return None;
        }
        let colors = self.0.iter().map(|terrain| {
            let color = Element::new("wangcolor").with("name", terrain).with("color", color_of(terrain));
            // Tiled reads a missing probability as 0, and would never paint with the colour.
            color.with("tile", NO_ICON).with("probability", 1)
        });
        let members = tiles.iter().enumerate().filter_map(|(number, drawn)| {
            Some(Element::new("wangtile").with("tileid", number).with("wangid", self.wang_id(&drawn.design.tile)?))
        });
        let set = Element::new("wangset").with("name", "edges").with("type", "edge").with("tile", NO_ICON);
        // Tiled drops a set whose tiles come before its colours.
        Some(Element::new("wangsets").child(set.children(colors).children(members)))
    }
}

/// The colour by which Tiled's editor shows a terrain. It is the same in every theme, as `ink` would make all white.
fn color_of(terrain: &Terrain) -> Color {
    let colors = Theme::default().colors;
    let built_in = match terrain.form() {
        Form::Field => colors.field,
        Form::Road => colors.road,
        Form::River => colors.water,
        Form::City => colors.city,
        Form::Abbey => colors.roof,
    };
    terrain.traits.coat.map_or(built_in, |coat| coat.color)
}
