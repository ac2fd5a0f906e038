//! The figures that a player puts on tiles.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Feature, Mark, Unordered};
use crate::diag::Span;

/// A `follower`, a `big` one that counts as two, or a `pig` or `builder`, which join their owner's follower.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FigureForm {
    #[default]
    Follower,
    Big,
    Pig,
    Builder,
}

/// A kind of figure.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub(crate) struct Figure {
    /// What rules and boards call it.
    pub name: String,
    /// The built-in figure that it is played like.
    pub like: FigureForm,
    /// The only features that it may go on. If there are none, it goes wherever that built-in figure does.
    pub on: Unordered<Feature>,
    /// The features that only figures which reserve them may go on.
    pub reserves: Unordered<Feature>,
    /// What it counts for in a majority.
    pub strength: Strength,
    /// Where a pack declares it.
    #[serde(skip)]
    pub declared: Option<Span>,
}

/// A number of followers: the sum of these.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Strength {
    /// Wherever it stands.
    pub fixed: u32,
    /// For each space of its feature.
    pub per_space: u32,
    /// For each of these marks on its feature.
    pub per_mark: Unordered<(Mark, u32)>,
}

impl FigureForm {
    pub const ALL: [Self; 4] = [Self::Follower, Self::Big, Self::Pig, Self::Builder];

    pub fn name(self) -> &'static str {
        ["follower", "big", "pig", "builder"][self as usize]
    }

    /// Whether it only joins its owner's follower, and holds nothing.
    pub fn is_helper(self) -> bool {
        matches!(self, Self::Pig | Self::Builder)
    }

    pub fn figure(self) -> Figure {
        let strength = Strength { fixed: [1, 2, 0, 0][self as usize], ..Strength::default() };
        let (on, reserves) = Default::default();
        Figure { name: self.name().into(), like: self, on, reserves, strength, declared: None }
    }
}

impl Figure {
    /// What a sentence calls the figure with this name.
    pub fn noun_for(name: &str) -> &str {
        if name == FigureForm::Big.name() { "big follower" } else { name }
    }

    pub fn noun(&self) -> &str {
        Self::noun_for(&self.name)
    }
}

impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.like, &self.on, &self.reserves, &self.strength)
            == (&other.name, other.like, &other.on, &other.reserves, &other.strength)
    }
}
