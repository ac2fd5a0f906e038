//! A tile as written. The doc comments become the descriptions in the schema.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{NameList, ShortOrLong};
use crate::diag::Spanned;
use crate::model::jcloisterzone::Extras;
use crate::model::{Entries, SeparatorKind, Shape, Text};

pub(crate) type Coordinates = Spanned<[f64; 2]>;
pub(crate) type WrittenSpace = Spanned<[u32; 2]>;
pub(crate) type PartMark = Spanned<ShortOrLong<String, PlacedMark>>;
pub(crate) type WrittenEdges = Spanned<ShortOrLong<String, Entries<NameList>>>;

/// One design. Say what is on it; its farms are derived from that.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Tile")]
#[schemars(extend("anyOf" = [{ "required": ["id", "edges"] }, { "required": ["from"] }]))]
pub(crate) struct WrittenTile {
    /// Letters, digits and `- _ . +`, not starting with `.`. Unique in the pack, ignoring case.
    pub id: Option<Text>,
    /// A tile to borrow, of this pack or of one that it requires: "base/road-bend". Other keys replace the source's.
    pub from: Option<Text>,
    /// Whether the borrowed tile is turned over, east for west.
    pub mirror: Option<Spanned<bool>>,
    /// A title for people.
    pub name: Option<String>,
    /// A remark for people.
    pub note: Option<String>,
    /// The number of copies: 1 unless given. 0 keeps the design out of the deck.
    #[schemars(range(max = 1000))]
    pub count: Option<Spanned<u32>>,
    /// The tile's outline: a square unless given.
    pub shape: Option<Shape>,
    /// The terrain of every side: a table by side, or one text going clockwise, such as "RICI"
    /// (Field, Road, City, rIver, Abbey). In a table, a mixed side is a list: ["forest", "road", "field"].
    pub edges: Option<WrittenEdges>,
    /// The roads, rivers and cities. One entry is one thing that a follower can hold.
    pub segments: Option<Spanned<Vec<Spanned<WrittenSegment>>>>,
    /// Sites that nothing joins, such as a lone monastery, and details for those that something does.
    pub sites: Option<Vec<Spanned<WrittenSite>>>,
    /// What divides farms and is not a segment.
    pub separators: Option<Spanned<Vec<Spanned<WrittenSeparator>>>>,
    /// Marks on the tile as a whole, or on one of its farms.
    pub marks: Option<Vec<Spanned<ShortOrLong<String, WrittenMark>>>>,
    /// The farms that you expect, as a number or a list. They are checked against the derived ones.
    pub farms: Option<Spanned<ShortOrLong<u32, Vec<WrittenFarm>>>>,
    /// Whether one copy of this design is the start tile.
    pub start: Option<Spanned<bool>>,
    /// Another number gives other houses, trees and grass on the same outlines: 1 unless given.
    pub variation: Option<u32>,
    /// Your own PNG, JPEG, WebP, TIFF, BMP or SVG, used in place of the drawn picture: its path, or a table
    /// that also crops or turns it.
    pub image: Option<Spanned<ShortOrLong<String, WrittenImage>>>,
    /// Your own picture for this tile's back.
    pub back: Option<Text>,
    /// Warnings to silence on this tile, by code.
    pub allow: Option<Vec<Text>>,
    /// Warnings to treat as errors on this tile, by code.
    pub deny: Option<Vec<Text>>,
    /// What only JCloisterZone needs to know. `import` writes it, for the way back.
    pub jcloisterzone: Option<Box<Extras>>,
}

/// A part of a file, as a tile's picture. It is cropped, then turned, and then mirrored.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Image")]
pub(crate) struct WrittenImage {
    /// The picture's path. Many tiles may share one.
    pub file: Text,
    /// The part to use, as [left, top, width, height] in the file's pixels.
    #[schemars(with = "Option<[f64; 4]>")]
    pub crop: Option<Spanned<Vec<f64>>>,
    /// Degrees to turn it clockwise: 90, 180 or 270, or a few more or less to straighten a scan.
    #[schemars(range(min = -360, max = 360))]
    pub rotation: Option<Spanned<f64>>,
    /// Whether it is turned over, east for west.
    #[serde(default)]
    pub mirror: bool,
    /// The millimetres of it that lie outside the tile on every side, where a side is 45.
    #[schemars(range(min = 0, max = 10))]
    pub bleed: Option<Spanned<f64>>,
    /// Whether to stretch it to the tile's proportions, by up to 8%.
    #[serde(default)]
    pub fit: bool,
}

/// A road, river or city.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Segment")]
pub(crate) struct WrittenSegment {
    /// `road`, `river`, `city` or a declared terrain.
    pub kind: Text,
    /// The ends of a road or river: sides (`N`), sites (`house`) or gates (`city:N`). For a city, the sides
    /// or half-sides (`NL`) that it covers.
    pub joins: Spanned<Vec<Text>>,
    /// A label, so that a segment that reaches no side can be named.
    pub id: Option<Text>,
    /// Marks such as `pennant`. A repeat counts twice.
    #[serde(default)]
    pub marks: Vec<PartMark>,
    /// `false` if no follower may be placed here. It still connects, and still divides farms.
    pub claimable: Option<bool>,
    /// The roads and rivers that this one crosses on a bridge, such as `river:E`.
    #[serde(default)]
    pub bridges: Vec<Text>,
    /// The area that a road or river with two ends passes through, leaving both whole, such as `forest:E`.
    #[serde(default)]
    #[schemars(length(max = 1))]
    pub through: Vec<Text>,
    /// Whether the middle runs underground, where it divides nothing and crosses anything.
    pub tunnel: Option<Spanned<bool>>,
    /// Whether the middle runs overhead, where it divides nothing and crosses anything.
    pub viaduct: Option<Spanned<bool>>,
    /// Where it lies when nothing else says: a half-side (`SL`), `inner`, or a city (`city:N`).
    #[serde(rename = "in")]
    pub place: Option<Text>,
    /// On a double tile, the half that holds a segment without a side.
    #[schemars(range(min = 1, max = 2))]
    pub half: Option<Spanned<u32>>,
    /// On a block, the space that holds a segment without a side, as [x, y] from [1, 1] at the north-west.
    pub space: Option<WrittenSpace>,
    /// On a double tile or a block, every space that it occupies. Derived unless given.
    pub spaces: Option<Spanned<Vec<WrittenSpace>>>,
    /// Points to draw it through, as [x, y] in side lengths from the top-left corner.
    #[serde(default)]
    pub via: Vec<Coordinates>,
}

/// A place on the tile, such as a monastery, a house or a lake.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Site")]
pub(crate) struct WrittenSite {
    /// Its kind, with a label if the tile has two of that kind: `monastery`, `house:mill`.
    pub id: Text,
    /// Marks on this site.
    #[serde(default)]
    pub marks: Vec<PartMark>,
    /// Where it lies when nothing else says: a half-side (`SL`), `inner`, or a city (`city:N`).
    #[serde(rename = "in")]
    pub place: Option<Text>,
    /// On a double tile, the half that holds it.
    #[schemars(range(min = 1, max = 2))]
    pub half: Option<Spanned<u32>>,
    /// On a block, the space that holds it, as [x, y] from [1, 1] at the north-west.
    pub space: Option<WrittenSpace>,
    /// How large to draw it, as a factor of its usual size.
    #[schemars(range(min = 0.2, max = 5))]
    pub size: Option<Spanned<f64>>,
    /// Where to draw it, as [x, y] in side lengths from the top-left corner.
    pub at: Option<Coordinates>,
}

/// Something that no farm passes.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Separator")]
pub(crate) struct WrittenSeparator {
    /// What it is made of.
    #[schemars(with = "SeparatorKind")]
    pub kind: Text,
    /// What it links: segments (`river:E`), sites (`house`), corners (`NE`) or the middles of field sides (`N`).
    pub joins: Spanned<Vec<Text>>,
    /// Where it lies when nothing else says: a half-side (`SL`), `inner`, or a city (`city:N`).
    #[serde(rename = "in")]
    pub place: Option<Text>,
    /// Points to draw it through, as [x, y] in side lengths from the top-left corner.
    #[serde(default)]
    pub via: Vec<Coordinates>,
}

/// A mark on one farm, or with its place in the picture.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "FarmMark")]
pub(crate) struct WrittenMark {
    /// The mark, such as `pig-herd`.
    pub id: Text,
    /// The farm: one of its half-sides, or `inner`.
    #[serde(rename = "in")]
    pub place: Option<Text>,
    /// Where to draw it, as [x, y] in side lengths from the top-left corner.
    pub at: Option<Coordinates>,
}

/// A mark on a segment or site, with its place in the picture.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlacedMark {
    /// The mark, such as `pennant`.
    pub id: Text,
    /// Where to draw it, as [x, y] in side lengths from the top-left corner.
    pub at: Option<Coordinates>,
}

/// One farm that you expect.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Farm")]
pub(crate) struct WrittenFarm {
    /// Its half-sides, such as `NL`. An inner farm has none.
    pub sides: Spanned<Vec<Text>>,
    /// The cities whose wall it lies along, each by one of its sides or by its id. Unchecked unless given.
    pub cities: Option<Spanned<Vec<Text>>>,
}
