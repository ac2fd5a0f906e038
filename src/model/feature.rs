//! What a rule is about: kinds of feature, and choices of tiles.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bearer, Mark, Shape, SiteKind, Terrain, Tile, Unordered};
use crate::text::{fold, words};

/// A kind of thing that a figure can stand on.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "type", content = "of", rename_all = "lowercase")]
pub(crate) enum Feature {
    Farm,
    Segment(Terrain),
    Site(SiteKind),
}

/// `completed`: closed, or for a site surrounded. `incomplete`: still open.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum State {
    Completed,
    Incomplete,
}

/// The features of one kind that bear certain marks.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Subject {
    /// Their kind.
    pub feature: Feature,
    /// They bear all of these.
    pub with: Unordered<Mark>,
    /// They bear none of these.
    pub without: Unordered<Mark>,
}

/// Some designs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub(crate) struct TileChoice {
    /// They have all of these marks, kinds of site or terrains.
    pub with: Unordered<String>,
    /// They have none of these.
    pub without: Unordered<String>,
    /// They have this shape.
    pub shape: Option<Shape>,
    /// They belong to the pack with this id.
    pub pack: Option<String>,
    /// They have one of these ids, if any are given.
    pub ids: Unordered<String>,
}

impl Feature {
    pub fn name(&self) -> &str {
        match self {
            Self::Farm => "farm",
            Self::Segment(terrain) => &terrain.name,
            Self::Site(kind) => &kind.name,
        }
    }

    /// Whether it is a city or the like, which farms count.
    pub fn is_area(&self) -> bool {
        matches!(self, Self::Segment(terrain) if terrain.is_area())
    }

    pub fn can_bear(&self, mark: &Mark) -> bool {
        mark.traits.on.iter().any(|bearer| *bearer != Bearer::Tile && bearer.name() == self.name())
    }

    /// In a rule, an empty list of features stands for all of them.
    pub fn is_among(&self, features: &[Self]) -> bool {
        features.is_empty() || features.contains(self)
    }
}

impl std::fmt::Display for Feature {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name())
    }
}

impl State {
    pub fn name(self) -> &'static str {
        if self == Self::Completed { "completed" } else { "incomplete" }
    }
}

impl Subject {
    /// Whether a feature of its kind is meant, given which marks it `bears`.
    pub fn admits(&self, bears: impl Fn(&Mark) -> bool) -> bool {
        self.with.iter().all(&bears) && !self.without.iter().any(&bears)
    }
}

impl TileChoice {
    /// "half abbey tiles": what a playtest and a diagnostic call them.
    pub fn phrase(&self) -> String {
        format!("{}tiles{}", self.adjectives(), self.exceptions())
    }

    fn adjectives(&self) -> String {
        // The things on a tile say more than the id of its pack does.
        let pack = self.pack.iter().filter(|_| self.with.is_empty() && self.ids.is_empty());
        let kinds = self.shape.map(Shape::name).into_iter().chain(self.with.iter().chain(pack).map(String::as_str));
        kinds.map(|word| format!("{word} ")).collect()
    }

    fn exceptions(&self) -> String {
        let mut text = String::new();
        if !self.ids.is_empty() {
            text += &format!(" called {}", words::or(self.ids.iter().map(|id| format!("\"{id}\""))));
        }
        if !self.without.is_empty() {
            text += &format!(" with no {}", words::or(&self.without));
        }
        text
    }

    /// `pack` is the id of the tile's pack.
    pub fn admits(&self, pack: &str, tile: &Tile) -> bool {
        self.pack.as_ref().is_none_or(|own| own == pack)
            && self.shape.is_none_or(|shape| shape == tile.shape)
            && self.with.iter().all(|thing| tile.has(thing))
            && !self.without.iter().any(|thing| tile.has(thing))
            && (self.ids.is_empty() || self.ids.iter().any(|id| fold(id) == fold(&tile.id)))
    }
}
