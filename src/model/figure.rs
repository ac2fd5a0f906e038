//! The figures that a player puts on tiles.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A `follower`, a `big` one that counts as two, or a `pig` or `builder`, which join their owner's follower.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Figure {
    #[default]
    Follower,
    Big,
    Pig,
    Builder,
}

impl Figure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Follower => "follower",
            Self::Big => "big",
            Self::Pig => "pig",
            Self::Builder => "builder",
        }
    }

    /// What a sentence calls it.
    pub fn noun(self) -> &'static str {
        if self == Self::Big { "big follower" } else { self.name() }
    }

    /// What it counts for in a majority.
    pub fn strength(self) -> u32 {
        match self {
            Self::Follower => 1,
            Self::Big => 2,
            Self::Pig | Self::Builder => 0,
        }
    }
}
