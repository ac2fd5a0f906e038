//! A pack's rules, with every name settled. The doc comments become the descriptions in the export's schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bearer, Figure, Mark, Shape, SiteKind, Terrain, Tile, Unordered};
use crate::diag::Span;

/// The rules that one pack adds to those of the packs that it requires.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Rules {
    /// What features score. A follower may hold only what an entry names.
    pub score: Vec<ScoreRule>,
    /// Cities that count more than once, or not at all, for farms.
    pub supply: Vec<SupplyRule>,
    /// Ways out of a feature.
    pub escape: Vec<EscapeRule>,
    /// Points for whoever places a tile.
    pub bonus: Vec<BonusRule>,
    /// Tiles that may go only in certain places.
    pub place: Vec<PlaceRule>,
    /// Tiles that are held and played in place of a draw.
    pub hand: Vec<HandRule>,
    /// Each player's figures. A number replaces that of a required pack.
    pub figures: Vec<Stock>,
    /// What the builder and the pig may join.
    pub helpers: Vec<HelperRule>,
}

/// A kind of thing that a figure can stand on.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "type", content = "of", rename_all = "lowercase")]
pub(crate) enum Feature {
    Farm,
    Segment(Terrain),
    Site(SiteKind),
}

/// `completed`: closed, or for a site surrounded. `incomplete`: still open at the end of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum State {
    Completed,
    Incomplete,
}

/// What is counted: the whole once, spaces occupied, occupied spaces around, marks, or completed features.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "type", content = "of", rename_all = "lowercase")]
pub(crate) enum Unit {
    Whole,
    Space,
    Neighbour,
    Mark(Mark),
    /// The spaces around a site whose tile has the mark, site or terrain with this name.
    Around(String),
    /// For a farm, those that it borders; for a bonus, those on the tile that the placement completes.
    Completed(Feature),
}

/// Points for each of something.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Rate {
    /// What is counted.
    pub per: Unit,
    /// The points for each.
    pub points: i32,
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

/// Points for a feature. The rates of all the rules that apply add up, and none goes below zero.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct ScoreRule {
    #[serde(flatten)]
    pub subject: Subject,
    /// The one state in which it applies, if not in both.
    pub when: Option<State>,
    /// A figure that the scoring player must have on the feature.
    pub figure: Option<Figure>,
    /// What it adds to the rates.
    pub rates: Unordered<Rate>,
}

/// How often a completed feature counts for the farms beside it. Several rules multiply.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub(crate) struct SupplyRule {
    #[serde(flatten)]
    pub subject: Subject,
    /// How many times it counts.
    pub times: u32,
    /// Where `times` is written.
    #[serde(skip)]
    pub span: Span,
}

impl PartialEq for SupplyRule {
    fn eq(&self, other: &Self) -> bool {
        self.subject == other.subject && self.times == other.times
    }
}

/// A way out for one figure at the end of each of its owner's turns, from a tile on which the feature has the marks.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct EscapeRule {
    #[serde(flatten)]
    pub subject: Subject,
    /// One of these must lie in a space around that tile.
    pub through: Unordered<SiteKind>,
}

/// Some designs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub(crate) struct TileChoice {
    /// They have all of these marks, kinds of site or terrains.
    pub with: Unordered<String>,
    /// They have this shape.
    pub shape: Option<Shape>,
    /// They belong to the pack with this id.
    pub pack: Option<String>,
}

/// Points for whoever places a tile.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct BonusRule {
    /// What a score sheet calls it.
    pub name: String,
    /// The tiles that earn it.
    pub tiles: TileChoice,
    /// What must already lie in a space around the tile.
    pub near: Option<TileChoice>,
    /// What is counted on the tile.
    pub rates: Unordered<Rate>,
    /// What the sum is multiplied by.
    pub times: Option<Multiplier>,
}

/// `neighbours`: the number of occupied spaces around the tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Multiplier {
    Neighbours,
}

/// Where some tiles may go.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct PlaceRule {
    /// The tiles that it is for.
    pub tiles: TileChoice,
    /// The only kind of place that they may go in.
    pub only: Restriction,
}

/// `hole`: every space beside the tile's own is occupied, by a whole tile or at least a half.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Restriction {
    Hole,
}

/// Tiles that are dealt to the players. Those left over stay out of the game.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct HandRule {
    /// The tiles that it is for.
    pub tiles: TileChoice,
    /// The tiles for each player: with one player, with two, and so on. The last holds for any more.
    #[schemars(with = "Vec<u32>")]
    pub each: [u32; 6],
}

/// How many of a figure each player has.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Stock {
    /// Which figure.
    pub figure: Figure,
    /// How many.
    pub count: u32,
}

/// A feature that a builder or pig may join, if its owner holds it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct HelperRule {
    /// The builder or the pig.
    pub figure: Figure,
    /// What it may join.
    pub feature: Feature,
}

impl Rules {
    /// Whether some rule is about something on a tile. `pack` is the id of the tile's pack.
    pub fn single_out(&self, pack: &str, tile: &Tile) -> bool {
        let is_on_tile = |subject: &Subject| {
            (subject.feature == Feature::Farm || tile.has(subject.feature.name()))
                && subject.with.iter().all(|mark| tile.has(&mark.name))
        };
        let mut subjects = (self.score.iter().map(|rule| &rule.subject))
            .chain(self.supply.iter().map(|rule| &rule.subject))
            .chain(self.escape.iter().map(|rule| &rule.subject));
        let mut choices = (self.bonus.iter().map(|rule| &rule.tiles))
            .chain(self.place.iter().map(|rule| &rule.tiles))
            .chain(self.hand.iter().map(|rule| &rule.tiles));
        subjects.any(is_on_tile) || choices.any(|tiles| tiles.admits(pack, tile))
    }
}

impl Feature {
    pub fn name(&self) -> &str {
        match self {
            Self::Farm => "farm",
            Self::Segment(terrain) => &terrain.name,
            Self::Site(kind) => &kind.name,
        }
    }

    pub fn can_bear(&self, mark: &Mark) -> bool {
        mark.traits.on.iter().any(|bearer| *bearer != Bearer::Tile && bearer.name() == self.name())
    }
}

impl std::fmt::Display for Feature {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name())
    }
}

impl Unit {
    /// What one of them is called in a sentence.
    pub fn noun(&self) -> String {
        match self {
            Self::Whole => "whole".into(),
            Self::Space => "space".into(),
            Self::Neighbour => "neighbour".into(),
            Self::Mark(mark) => mark.to_string(),
            Self::Around(thing) => format!("neighbouring {thing}"),
            Self::Completed(feature) => format!("completed {feature}"),
        }
    }
}

impl Subject {
    /// Whether a feature of its kind that bears `marks` is meant.
    pub fn admits(&self, marks: &[&Mark]) -> bool {
        self.with.iter().all(|mark| marks.contains(&mark)) && !self.without.iter().any(|mark| marks.contains(&mark))
    }
}

impl ScoreRule {
    /// Whether some feature could fall under both rules.
    pub fn overlaps(&self, other: &Self) -> bool {
        let excludes =
            |one: &Self, other: &Self| one.subject.with.iter().any(|mark| other.subject.without.contains(mark));
        self.subject.feature == other.subject.feature
            && self.when.zip(other.when).is_none_or(|(one, other)| one == other)
            && !excludes(self, other)
            && !excludes(other, self)
    }
}

impl TileChoice {
    /// "half abbey tiles".
    pub fn phrase(&self) -> String {
        let kinds =
            self.shape.map(Shape::name).into_iter().chain(self.with.iter().chain(&self.pack).map(String::as_str));
        kinds.chain(["tiles"]).collect::<Vec<_>>().join(" ")
    }

    /// `pack` is the id of the tile's pack.
    pub fn admits(&self, pack: &str, tile: &Tile) -> bool {
        self.pack.as_ref().is_none_or(|own| own == pack)
            && self.shape.is_none_or(|shape| shape == tile.shape)
            && self.with.iter().all(|thing| tile.has(thing))
    }
}

impl HandRule {
    pub fn tiles_each(&self, players: usize) -> u32 {
        self.each[players.clamp(1, self.each.len()) - 1]
    }
}
