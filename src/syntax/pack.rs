//! A pack file as written. The doc comments become the descriptions in the schema.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{NameList, PrintSettings, WrittenComponent, WrittenRules, WrittenTile};
use crate::diag::Spanned;
use crate::language::{LanguageCode, Plural};
use crate::model::jcloisterzone::Mapping;
use crate::model::{Color, Entries, Look, SiteForm, Text, Texture};

/// A pack of Carcassonne tiles, or a file of further tiles that a pack includes.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Tilewright pack")]
pub(crate) struct PackFile {
    /// The version of this format: 1.
    #[schemars(range(min = 1, max = 1))]
    pub format: Option<Spanned<u32>>,
    /// What the pack is, and what it is played with.
    pub pack: Option<Spanned<WrittenPack>>,
    /// New marks, by name.
    #[serde(default)]
    pub marks: Entries<MarkDeclaration>,
    /// New kinds of site, by name.
    #[serde(default)]
    pub sites: Entries<SiteDeclaration>,
    /// New terrains, by name.
    #[serde(default)]
    pub terrains: Entries<TerrainDeclaration>,
    /// Counters, cards and overlays, by id.
    #[serde(default)]
    pub pieces: Entries<WrittenComponent>,
    /// The path of the file that translates the pack, by the code of each further language.
    #[serde(default)]
    pub translations: Entries<Text>,
    /// How many tiles of the required packs are in play: sets by pack ("base"), or copies by design ("base/monastery").
    #[serde(default)]
    pub deck: Entries<Spanned<u32>>,
    /// How the pack is played and scored.
    pub rules: Option<WrittenRules>,
    /// How the pack is printed, unless a flag says otherwise.
    pub print: Option<Spanned<PrintSettings>>,
    /// What the pack's marks and sites are in JCloisterZone, and which of its switches the pack needs.
    pub jcloisterzone: Option<Mapping>,
    /// The designs.
    #[serde(default)]
    // Tiles are read one by one. This is for the schema, and for "did you mean".
    #[serde(rename = "tile")]
    _tiles: Vec<WrittenTile>,
}

/// The pack's identity, and what it is played with.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Pack")]
pub(crate) struct WrittenPack {
    /// The name by which boards and other packs refer to it. Letters, digits and `- _ . +`.
    pub id: Text,
    /// Its title: the id unless given.
    pub name: Option<Text>,
    /// Your own version number, such as "1.0".
    pub version: Option<String>,
    /// What it is, with its credits and notes.
    pub description: Option<String>,
    /// Who made it.
    #[serde(default)]
    pub authors: Vec<String>,
    /// The terms on which others may use it.
    pub license: Option<String>,
    /// The language that it is written in, and that its rulebook and sheets are made in: "en" unless given.
    pub language: Option<Spanned<LanguageCode>>,
    /// The path of its rulebook, a Markdown file. Without one, `doc` generates a page.
    pub rulebook: Option<Text>,
    /// Packs that this one is played with: a bundled name such as "base", or a relative path.
    #[serde(default)]
    pub requires: Vec<Text>,
    /// The id of a pack that this one is a version of. A game that names this one plays it where the other is required.
    #[serde(rename = "stands-in-for")]
    pub stands_in_for: Option<Text>,
    /// Further files of tiles, as relative paths or patterns such as "tiles/*.toml".
    #[serde(default)]
    pub include: Vec<Text>,
    /// The number of tiles that you expect, checked against the counts.
    pub total: Option<Spanned<u32>>,
    /// Your own picture for the backs of the tiles.
    pub back: Option<Text>,
    /// The expansion symbol, drawn small on each tile: a picture's path, or up to three letters.
    pub symbol: Option<Text>,
    /// The path of a .ttf or .otf file, for the letters that the bundled font lacks.
    pub font: Option<Text>,
    /// Warnings to silence in this pack, by code.
    #[serde(default)]
    pub allow: Vec<Text>,
    /// Warnings to treat as errors in this pack, by code.
    #[serde(default)]
    pub deny: Vec<Text>,
}

/// A new mark.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MarkDeclaration {
    /// What players call one: its id unless given.
    pub name: Option<String>,
    /// What they call several.
    pub plural: Option<Plural>,
    /// What it is and does, for the rulebook.
    pub description: Option<String>,
    /// What it can be on: "tile", "farm", a terrain or a kind of site; or a list of those.
    pub on: NameList,
    /// Your own picture for it. With neither this nor `look`, it is a badge with its initials.
    pub icon: Option<Text>,
    /// One of the stock pictures, which `tilewright looks` shows.
    pub look: Option<Look>,
    /// A tint for that picture, or for its badge.
    pub color: Option<Color>,
}

/// A new kind of site.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SiteDeclaration {
    /// What players call one: its id unless given.
    pub name: Option<String>,
    /// What they call several.
    pub plural: Option<Plural>,
    /// What it is and does, for the rulebook.
    pub description: Option<String>,
    /// The built-in site whose size and ground it has: a house unless given.
    #[schemars(with = "Option<SiteForm>")]
    pub like: Option<Text>,
    /// Your own picture for it. With neither this nor `look`, it bears a badge with its initials.
    pub icon: Option<Text>,
    /// One of the stock pictures, which `tilewright looks` shows.
    pub look: Option<Look>,
    /// A tint for that picture, or for its badge.
    pub color: Option<Color>,
}

/// A new terrain.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TerrainDeclaration {
    /// What players call one: its id unless given.
    pub name: Option<String>,
    /// What they call several.
    pub plural: Option<Plural>,
    /// What it is and does, for the rulebook.
    pub description: Option<String>,
    /// "city" if it covers sides or halves of them; "road" or "river" if it runs through their middles.
    #[schemars(extend("enum" = ["city", "road", "river"]))]
    pub like: Text,
    /// The colour of its ground: one that suits its `texture` unless given.
    pub color: Option<Color>,
    /// The colour of its edge: a darker shade of `color` unless given.
    pub border: Option<Color>,
    /// What is drawn on its ground.
    pub texture: Option<Texture>,
    /// The other terrains that it may lie against, where both are closed. For a line, "field" means no line.
    #[serde(default)]
    pub meets: Vec<Text>,
}
