//! What can be done to a pack by pointing. The doc comments become those of the page's types.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::invention::Invention;
use crate::model::SeparatorKind;

/// [x, y], in sides from a tile's top left corner.
pub(crate) type Place = [f64; 2];

/// An edit to the pack's TOML. Tiles go by their ids.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(crate) enum Command {
    /// Says what the pack is. An empty text or list removes its key.
    Credit {
        name: String,
        description: String,
        authors: Vec<String>,
    },
    /// Adds a field.
    Add {
        shape: String,
    },
    Copy {
        tile: String,
    },
    /// Adds its mirror image.
    Mirror {
        tile: String,
    },
    /// Adds a tile of a required pack, given as `pack/tile`.
    Borrow {
        from: String,
    },
    Delete {
        tile: String,
    },
    Rename {
        tile: String,
        id: String,
    },
    /// An empty text removes the key.
    Describe {
        tile: String,
        name: String,
        note: String,
    },
    Count {
        tile: String,
        count: u32,
    },
    RemovePainting {
        tile: String,
    },
    /// Takes away the doubts that an import has written above a tile.
    Confirm {
        tile: String,
    },
    Draw {
        tile: String,
        gesture: Gesture,
    },
    Declare {
        invention: Invention,
    },
    /// Changes its looks and its points.
    Redeclare {
        invention: Invention,
    },
    /// Deletes one that no tile has, with its points.
    Undeclare {
        invention: Invention,
    },
}

/// Something done on a tile's picture.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub(crate) enum Gesture {
    /// `parts` are as in a list of `edges`.
    SetSide {
        side: usize,
        parts: Vec<String>,
    },
    /// Joins two things with a `line` of some terrain, or else with whatever they are.
    Join {
        from: Grip,
        to: Grip,
        line: Option<String>,
        crossing: Option<Crossing>,
    },
    Separate {
        from: Grip,
        to: Grip,
        kind: SeparatorKind,
    },
    PlaceSite {
        kind: String,
        at: Place,
    },
    PlaceMark {
        kind: String,
        at: Place,
    },
    /// Moves a site or a mark, or bends a line.
    Move {
        thing: Thing,
        to: Place,
    },
    /// Takes back what moving has done.
    Straighten {
        thing: Thing,
    },
    /// A segment that reaches a side is cut apart instead.
    Remove {
        thing: Thing,
    },
    /// Without a crossing it lies on the ground.
    SetLevel {
        segment: usize,
        crossing: Option<Crossing>,
    },
    SetClaimable {
        segment: usize,
        claimable: bool,
    },
}

/// Something on a tile, by its index among its like.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "is", content = "index", rename_all = "kebab-case")]
pub(crate) enum Thing {
    Side(usize),
    Corner(usize),
    Segment(usize),
    Site(usize),
    Separator(usize),
    Mark(usize),
    Farm(usize),
}

/// A thing, and where on it the pointer is.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
pub(crate) struct Grip {
    pub thing: Thing,
    pub at: Place,
}

/// How one thing gets past another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Crossing {
    Bridge,
    Tunnel,
    Viaduct,
    /// On the ground, across an area.
    Through,
}

/// Why an edit is not made.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Refusal {
    pub reason: String,
    /// With any of these, the same gesture would do.
    pub crossings: Vec<Crossing>,
}

impl<T: Into<String>> From<T> for Refusal {
    fn from(reason: T) -> Self {
        Self { reason: reason.into(), crossings: Vec::new() }
    }
}
