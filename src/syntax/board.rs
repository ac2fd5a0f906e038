//! A board file as written. The doc comments become the descriptions in the schema.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::diag::Spanned;
use crate::model::{Entries, Text};

/// Points by player. A player who is left out has none.
pub(crate) type Expected = Spanned<Entries<i64>>;

/// Tiles laid on a table, turn by turn: an example that is checked, scored and drawn.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Tilewright board")]
pub(crate) struct BoardFile {
    /// The version of this format: 1.
    #[schemars(range(min = 1, max = 1))]
    pub format: Option<Spanned<u32>>,
    /// What is played, and by whom.
    pub board: Option<Spanned<WrittenBoard>>,
    /// The tiles, in the order in which they are laid.
    #[serde(default)]
    // Turns are read one by one. This is for the schema, and for "did you mean".
    #[serde(rename = "turn")]
    _turns: Vec<WrittenTurn>,
}

/// What is played, and by whom.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Board")]
pub(crate) struct WrittenBoard {
    /// Its title: the file's name unless given.
    pub name: Option<String>,
    /// What it shows.
    pub description: Option<String>,
    /// Where the tiles and rules come from: bundled names, or paths from this file's folder.
    /// In a pack's `boards` folder, that pack unless given.
    #[serde(default)]
    pub packs: Vec<Text>,
    /// The players' names. One who is named after a colour is drawn in it.
    #[serde(default)]
    pub players: Vec<Text>,
    /// The totals after final scoring. A player who is left out has no points.
    pub expect: Option<Expected>,
}

/// One tile laid.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Turn")]
pub(crate) struct WrittenTurn {
    /// Whose turn it is. Without one the tile is scenery: it need touch nothing, and scores nothing.
    pub player: Option<Text>,
    /// The tile, as "pack/tile".
    pub tile: Text,
    /// Its space, [x, y]: x grows east and y south. For a double tile, the space of its half 1.
    pub at: Spanned<[i32; 2]>,
    /// Degrees clockwise.
    #[schemars(extend("enum" = [0, 90, 180, 270]))]
    pub rotation: Option<Spanned<i32>>,
    /// Where a figure goes, as the unrotated tile names it: "city:N", "monastery", "farm:EL".
    pub meeple: Option<Text>,
    /// Which figure that is: "follower" unless given, "big", "pig", "builder", or one that a pack declares.
    pub figure: Option<Text>,
    /// A figure that the player sends home in place of setting one.
    pub recall: Option<Spanned<WrittenDeparture>>,
    /// A figure that the player takes back at the end of the turn.
    pub escape: Option<Spanned<WrittenDeparture>>,
    /// All the points scored in this turn. A player who is left out scores none.
    pub expect: Option<Expected>,
    /// Whether the turn is expected to earn a further one.
    pub again: Option<Spanned<bool>>,
    /// That the turn must be refused: true, or the name of the rule that refuses it. Its tile is then not laid.
    pub illegal: Option<Spanned<WrittenRefusal>>,
    /// A remark for people.
    pub note: Option<String>,
}

/// Where a figure is taken from.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Departure")]
pub(crate) struct WrittenDeparture {
    /// The space of the tile that it stands on.
    pub at: Spanned<[i32; 2]>,
    /// What it stands on, as the unrotated tile names it.
    pub from: Text,
}

/// True or false, or the name of a rule.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    rename = "Refusal",
    expecting = "`illegal` must be true or false, or text\nwrite true, or the name of a rule between double quotes"
)]
pub(crate) enum WrittenRefusal {
    Any(bool),
    By(String),
}
