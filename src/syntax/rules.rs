//! A pack's rules as written. The doc comments become the descriptions in the schema.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    NameList, ShortOrLong, WrittenAmount, WrittenCondition, WrittenEvent, WrittenFootprint, WrittenRates, WrittenTerm,
    WrittenTiles,
};
use crate::diag::Spanned;
use crate::language::Plural;
use crate::model::{Entries, FigureForm, Multiplier, Restriction, Shape, State, Text};

/// How the pack is played and scored. Its rules add to those of the packs that it requires.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Rules")]
pub(crate) struct WrittenRules {
    /// What features score. A follower may hold only what an entry here names.
    #[serde(default)]
    pub score: Vec<Spanned<WrittenScore>>,
    /// Cities that count more than once, or not at all, for the farms beside them.
    #[serde(default)]
    pub supply: Vec<Spanned<WrittenSupply>>,
    /// Features out of which a player may take a figure at the end of a turn.
    #[serde(default)]
    pub escape: Vec<Spanned<WrittenEscape>>,
    /// Points for whoever places a tile.
    #[serde(default)]
    pub bonus: Vec<Spanned<WrittenBonus>>,
    /// Tiles that may go only in certain places.
    #[serde(default)]
    pub place: Vec<Spanned<WrittenPlacing>>,
    /// Tiles that are held and played in place of a draw: how many each player gets, by the number of players.
    pub hand: Option<Spanned<WrittenHand>>,
    /// How many "follower", "big", "pig" and "builder" each player has in a simulated game, and new figures by name.
    #[serde(default)]
    pub figures: Entries<Spanned<ShortOrLong<u32, WrittenFigure>>>,
    /// What the builder and the pig may join.
    pub helpers: Option<WrittenHelpers>,
    /// What happens when a tile is laid, a feature is completed, a figure is taken or the game ends.
    #[serde(default)]
    pub event: Vec<Spanned<WrittenEvent>>,
    /// Kinds of site that are not completed by the eight spaces around them.
    #[serde(default)]
    pub complete: Vec<Spanned<WrittenCompletion>>,
    /// New footprints to count in, by name.
    #[serde(default)]
    pub footprints: Entries<WrittenFootprint>,
    /// Tiles that are drawn before the pile, a shuffled stack at a time. A tile that two choose is in the later.
    #[serde(default)]
    pub stack: Vec<Spanned<WrittenTiles>>,
    /// The tiles that a game starts with, in place of a start tile.
    #[serde(default)]
    pub tableau: Vec<Spanned<WrittenTableauTile>>,
    /// Rules that the other tables cannot say. They are printed, and no score or playtest follows them.
    #[serde(default, rename = "by-hand")]
    pub by_hand: Vec<Spanned<WrittenManualRule>>,
}

/// Points for a feature. The rates of all the entries that apply add up, and no rate goes below zero.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Score")]
pub(crate) struct WrittenScore {
    /// "farm", a terrain or a kind of site; or a list of those.
    pub feature: NameList,
    /// Only if the feature bears all of these marks.
    pub with: Option<NameList>,
    /// Only if the feature bears none of these marks.
    pub without: Option<NameList>,
    /// Only in this state. Without it, in both.
    pub when: Option<Spanned<State>>,
    /// Only for a player who has this figure on the feature.
    pub figure: Option<Text>,
    /// Only if all of these hold.
    #[serde(default, rename = "if")]
    pub conditions: Vec<Spanned<WrittenCondition>>,
    /// Points for each `space`, each of a mark, a site's each occupied `neighbour`, or a farm's each completed `city`.
    #[serde(default)]
    pub per: WrittenRates,
    /// For a site: points for each space around it whose tile has a mark, site or terrain, by its name.
    #[serde(default)]
    pub around: WrittenRates,
    /// Points for each of anything else.
    #[serde(default)]
    pub each: Vec<Spanned<WrittenTerm>>,
    /// Points for the feature as a whole.
    pub points: Option<Spanned<i32>>,
    /// What the feature's whole score, from all entries, is multiplied by.
    pub times: Option<WrittenAmount>,
    /// What the feature's whole score is then divided by, rounding up.
    pub divide: Option<Spanned<u32>>,
}

/// When a kind of site is completed.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Completion")]
pub(crate) struct WrittenCompletion {
    /// A kind of site, or a list of those.
    pub feature: NameList,
    /// It is completed by the first tile after which all of these hold.
    #[serde(default, rename = "if")]
    pub conditions: Vec<Spanned<WrittenCondition>>,
    /// Whether it is never completed, and so scores at the end.
    #[serde(default)]
    pub never: bool,
}

/// A tile that lies on the table when a game starts. It is one of its design's copies.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "TableauTile")]
pub(crate) struct WrittenTableauTile {
    /// The id of one of this pack's tiles, or "pack/tile".
    pub tile: Text,
    /// Its space, [x, y]: x grows east and y south.
    pub at: Spanned<[i32; 2]>,
    /// Degrees clockwise.
    #[schemars(extend("enum" = [0, 90, 180, 270]))]
    pub rotation: Option<Spanned<i32>>,
}

/// A rule that players follow by themselves.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "ByHand")]
pub(crate) struct WrittenManualRule {
    /// What it is called.
    pub name: Text,
    /// What it says, for the pack's page.
    pub text: Text,
}

/// How often a completed city counts for the farms beside it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Supply")]
pub(crate) struct WrittenSupply {
    /// "city", or a terrain like it; or a list of those.
    pub feature: NameList,
    /// Only if it bears all of these marks.
    pub with: Option<NameList>,
    /// Only if it bears none of these marks.
    pub without: Option<NameList>,
    /// How many times it counts. Where several entries apply, they multiply.
    pub times: Spanned<u32>,
}

/// A way out of a feature, for one figure at the end of each of its owner's turns.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Escape")]
pub(crate) struct WrittenEscape {
    /// "farm", a terrain or a kind of site; or a list of those.
    pub feature: NameList,
    /// The way out is from a tile on which the feature bears all of these marks.
    pub with: Option<NameList>,
    /// The kinds of site, one of which must lie in a space around that tile.
    pub through: NameList,
}

/// Points for whoever places a tile.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Bonus")]
pub(crate) struct WrittenBonus {
    /// What a score sheet calls it.
    pub name: Option<String>,
    /// Only if the tile has all of these marks, sites or terrains.
    pub with: Option<NameList>,
    /// Only if the tile has this shape.
    pub shape: Option<Shape>,
    /// Only if an earlier tile with all of these marks, sites or terrains lies in a space around it.
    pub near: Option<NameList>,
    /// Points for each of a mark on the tile, or each occupied `neighbour` of it.
    #[serde(default)]
    pub per: WrittenRates,
    /// Points for each feature of a kind that lies on the tile and that the placement completes, held or not.
    #[serde(default)]
    pub completes: WrittenRates,
    /// Points for the placement as a whole.
    pub points: Option<Spanned<i32>>,
    /// What the sum is multiplied by.
    pub times: Option<Multiplier>,
}

/// Where some tiles may go. With neither `with` nor `shape`, it is for this pack's own tiles.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Placing")]
pub(crate) struct WrittenPlacing {
    /// For the tiles that have all of these marks, sites or terrains.
    pub with: Option<NameList>,
    /// For the tiles of this shape.
    pub shape: Option<Shape>,
    /// The only kind of place that they may go in.
    pub only: Restriction,
}

/// Tiles in hand. A number also holds for more players, up to the next that is given.
/// With neither `with` nor `shape`, it is for this pack's own tiles.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Hand")]
pub(crate) struct WrittenHand {
    /// For the tiles that have all of these marks, sites or terrains.
    pub with: Option<NameList>,
    /// For the tiles of this shape.
    pub shape: Option<Shape>,
    /// Tiles for a lone player.
    #[serde(rename = "1")]
    pub one: Option<u32>,
    /// Tiles for each of two players.
    #[serde(rename = "2")]
    pub two: Option<u32>,
    /// Tiles for each of three players.
    #[serde(rename = "3")]
    pub three: Option<u32>,
    /// Tiles for each of four players.
    #[serde(rename = "4")]
    pub four: Option<u32>,
    /// Tiles for each of five players.
    #[serde(rename = "5")]
    pub five: Option<u32>,
    /// Tiles for each of six players.
    #[serde(rename = "6")]
    pub six: Option<u32>,
}

/// A new kind of figure.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Figure")]
pub(crate) struct WrittenFigure {
    /// What players call one: its id unless given.
    pub name: Option<String>,
    /// What they call several.
    pub plural: Option<Plural>,
    /// How many each player has: one unless given.
    pub count: Option<u32>,
    /// The built-in figure that it is played and drawn like: a follower unless given.
    pub like: Option<FigureForm>,
    /// The only features that it may go on.
    pub on: Option<NameList>,
    /// The features that no other figure may go on.
    pub reserves: Option<NameList>,
    /// How many followers it counts as: a number, or so many for each `space` or mark of its feature.
    pub strength: Option<Spanned<ShortOrLong<u32, Entries<Spanned<u32>>>>>,
}

/// The figures that join a feature which their owner holds, and count for no majority.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Helpers")]
pub(crate) struct WrittenHelpers {
    /// The features that a builder may join.
    pub builder: Option<NameList>,
    /// The features that a pig may join.
    pub pig: Option<NameList>,
}
