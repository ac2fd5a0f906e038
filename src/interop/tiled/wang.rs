//! The Wang sets, by which Tiled's terrain tools match the sides of tiles.

use crate::design::CheckedPack;
use crate::interop::bundle::Drawn;
use crate::interop::xml::Element;
use crate::model::{Color, Form, Kinds, Shape, Terrain, Tile};
use crate::paint::Theme;

/// With more colours than this, Tiled drops the whole set without a word.
const MOST_COLORS: usize = 254;
/// The value of `tile` that gives a set or a colour no icon.
const NO_ICON: i32 = -1;

/// A terrain for each side and each corner, clockwise from the top. Tiled does not compare what has none.
type Places<'a> = Vec<Option<&'a Terrain>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum SetKind {
    /// One terrain for each side.
    Edge,
    /// The corners too, which tell a sea on the left from one on the right.
    Mixed,
}

struct WangSet<'a> {
    kind: SetKind,
    /// In the order of first use.
    colors: Vec<&'a Terrain>,
}

/// The edge set, and a mixed one if the pack has a square tile with a mixed side.
pub(super) struct Palette<'a>(Vec<WangSet<'a>>);

impl SetKind {
    /// `Err` says why a square tile cannot be in such a set.
    fn places(self, tile: &Tile) -> Result<Places<'_>, &'static str> {
        let mut places = Vec::new();
        for side in tile.shape.sides() {
            let edge = tile.edge(side);
            if self == Self::Edge {
                places.extend([Some(edge.plain().ok_or("has one terrain for each side")?), None]);
                continue;
            }
            let [before, after] = tile.shape.halves_at(tile.shape.corners_of(side)[1]).map(|half| tile.ground(half));
            if before != after {
                return Err("has one terrain for each corner");
            }
            places
                .extend([edge.line.as_ref().or(edge.plain()), before].map(|terrain| terrain.or(Some(Kinds::field()))));
        }
        Ok(places)
    }

    /// The set's name, and its type in Tiled.
    fn names(self) -> [&'static str; 2] {
        if self == Self::Edge { ["edges", "edge"] } else { ["mixed", "mixed"] }
    }
}

impl<'a> WangSet<'a> {
    fn new(kind: SetKind, squares: &[&'a Tile]) -> Self {
        let mut colors = Vec::new();
        for terrain in squares.iter().filter_map(|tile| kind.places(tile).ok()).flatten().flatten() {
            if colors.len() < MOST_COLORS && !colors.contains(&terrain) {
                colors.push(terrain);
            }
        }
        Self { kind, colors }
    }

    /// Eight colours, counted from 1. `Err` completes "exported without ...".
    fn wang_id(&self, tile: &Tile) -> Result<String, String> {
        let places = self
            .kind
            .places(tile)
            .map_err(|why| format!("a place in the Wang set `{}`, which {why}", self.kind.names()[0]))?;
        let number = |place: Option<&Terrain>| match place {
            Some(terrain) => Some((self.colors.iter().position(|&known| known == terrain)? + 1).to_string()),
            None => Some("0".into()),
        };
        let numbers: Option<Vec<String>> = places.into_iter().map(number).collect();
        Ok(numbers
            .ok_or_else(|| format!("a place in the Wang set, which holds only {MOST_COLORS} terrains"))?
            .join(","))
    }

    fn element(&self, tiles: &[Drawn<'_>]) -> Element {
        let colors = self.colors.iter().map(|terrain| {
            let color = Element::new("wangcolor").with("name", terrain).with("color", color_of(terrain));
            // Tiled reads a missing probability as 0, and would never paint with the colour.
            color.with("tile", NO_ICON).with("probability", 1)
        });
        let squares =
            tiles.iter().map(|drawn| &drawn.design.tile).enumerate().filter(|(_, tile)| tile.shape == Shape::SQUARE);
        let members = squares.filter_map(|(number, tile)| {
            Some(Element::new("wangtile").with("tileid", number).with("wangid", self.wang_id(tile).ok()?))
        });
        let [name, kind] = self.kind.names();
        // Tiled drops a set whose tiles come before its colours.
        Element::new("wangset")
            .with("name", name)
            .with("type", kind)
            .with("tile", NO_ICON)
            .children(colors)
            .children(members)
    }
}

impl<'a> Palette<'a> {
    pub fn new(pack: &'a CheckedPack) -> Self {
        let squares =
            Vec::from_iter(pack.designs.iter().map(|design| &design.tile).filter(|tile| tile.shape == Shape::SQUARE));
        let has_mixed = squares.iter().flat_map(|tile| &tile.edges).any(|edge| edge.plain().is_none());
        let kinds = [SetKind::Edge].into_iter().chain(has_mixed.then_some(SetKind::Mixed));
        Self(kinds.map(|kind| WangSet::new(kind, &squares)).collect())
    }

    /// What the sets cannot say about a tile. Each completes "exported without ...".
    pub fn shortfalls(&self, tile: &Tile) -> Vec<String> {
        if tile.shape != Shape::SQUARE {
            return vec!["a place in the Wang set, which matches only squares".into()];
        }
        let mut lacks: Vec<String> = self.0.iter().filter_map(|set| set.wang_id(tile).err()).collect();
        if tile.is_abbey() {
            lacks.push("sides that match any terrain, since a Wang colour matches only itself".into());
        }
        if tile.terrains().any(|terrain| !terrain.traits.meets.is_empty()) {
            lacks.push("`meets`, since a Wang colour matches only itself".into());
        }
        lacks
    }

    /// Nothing, if no set has a tile.
    pub fn wang_sets(&self, tiles: &[Drawn<'_>]) -> Option<Element> {
        let sets: Vec<Element> =
            self.0.iter().filter(|set| !set.colors.is_empty()).map(|set| set.element(tiles)).collect();
        (!sets.is_empty()).then(|| Element::new("wangsets").children(sets))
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
