//! The general rule as written. The doc comments become the descriptions in the schema.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{NameList, ShortOrLong, WrittenAmount, WrittenCondition, WrittenCount, WrittenTerm};
use crate::diag::Spanned;
use crate::model::{Audience, Entries, Moment, Shape, Text, Whose};

/// Points for each of something, by its name.
pub(crate) type WrittenRates = Entries<Spanned<i32>>;

/// What happens at some moment of a game: when, for whom, if what, and then what.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Event", rename_all = "kebab-case")]
pub(crate) struct WrittenEvent {
    /// What score sheets, playtests and boards call it. Several entries may share one.
    pub name: Text,
    /// The moment.
    pub when: Spanned<Moment>,
    /// It is tried for each feature of these kinds: "farm", terrains and kinds of site.
    pub feature: Option<NameList>,
    /// Only if the feature bears all of these marks.
    pub with: Option<NameList>,
    /// Only if the feature bears none of these marks.
    pub without: Option<NameList>,
    /// Only if the figure's tile, or else the tile just laid, has this mark, site or terrain, or is as this table says.
    pub tile: Option<Spanned<ShortOrLong<String, WrittenTiles>>>,
    /// Only for these figures, or for a player who has one of them on the feature.
    pub figure: Option<NameList>,
    /// For "recall" and "escape": whose figure the player may send home. Their own unless given.
    pub whose: Option<Spanned<Whose>>,
    /// Whom it is for. Unless given the holders if a feature is scored, each player at the end, and else the player.
    #[serde(rename = "for")]
    pub audience: Option<Spanned<Audience>>,
    /// Only if all of these hold.
    #[serde(default, rename = "if")]
    pub conditions: Vec<Spanned<WrittenCondition>>,
    /// Points. They may be negative.
    pub points: Option<Spanned<i32>>,
    /// Points for each `space`, `neighbour` or mark of the feature, or without one of the tile just laid.
    #[serde(default)]
    pub per: WrittenRates,
    /// Points for each of anything else.
    #[serde(default)]
    pub each: Vec<Spanned<WrittenTerm>>,
    /// What the sum of those points is multiplied by.
    pub times: Option<WrittenAmount>,
    /// The counters that are gained, by their names.
    #[serde(default)]
    pub gain: Entries<WrittenAmount>,
    /// The counters that are lost, as far as the player has them.
    #[serde(default)]
    pub lose: Entries<WrittenAmount>,
    /// A title that passes to the player: a counter of which there is only one.
    pub title: Option<Text>,
    /// The title passes only if this is greater than whenever it passed before.
    pub record: Option<Spanned<WrittenCount>>,
    /// Whether the player takes a further turn, unless this is one.
    pub again: Option<Spanned<bool>>,
    /// The figures that go home, as a count of "figures".
    pub send_home: Option<Spanned<WrittenCount>>,
    /// Whether the tile may not be laid so.
    pub illegal: Option<Spanned<bool>>,
}

/// Some designs.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Tiles")]
pub(crate) struct WrittenTiles {
    /// They have all of these marks, sites or terrains.
    pub with: Option<NameList>,
    /// They have none of these.
    pub without: Option<NameList>,
    /// They have this shape.
    pub shape: Option<Shape>,
    /// They are this pack's own designs with these ids.
    pub id: Option<NameList>,
    /// Whether they are only this pack's own: in a stack they are unless this says otherwise, and elsewhere not.
    pub own: Option<bool>,
}
