//! The general rule: when, for whom, if what, and then what. The doc comments become the descriptions in the
//! export's schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, Count, Feature, Mark, Rate, TileChoice, Unit, Unordered, Whose};

/// What happens at some moment of a game.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct EventRule {
    /// What a score sheet calls it.
    pub name: String,
    /// The moment.
    pub when: Moment,
    /// The features that it is tried for, one by one. Null for a rule that is tried once.
    pub features: Option<FeatureChoice>,
    /// The figure's tile, or without a figure the tile just laid, must be one of these.
    pub tile: Option<TileChoice>,
    /// The figures that it is about, or one of which the player must have on the feature.
    pub figures: Unordered<String>,
    /// Whose figures a player may send home, at the moments `recall` and `escape`.
    pub whose: Whose,
    /// Whom it is for.
    #[serde(rename = "for")]
    pub audience: Audience,
    /// All of these must hold.
    #[serde(rename = "if")]
    pub conditions: Unordered<Condition>,
    /// The points, which add up and may be negative.
    pub rates: Unordered<Rate>,
    /// What their sum is multiplied by: `points` for each.
    pub times: Option<Rate>,
    /// The counters that are gained or lost.
    pub gains: Unordered<Gain>,
    /// A title that passes to the player.
    pub title: Option<Title>,
    /// Whether the player takes a further turn, unless this is one.
    pub again: bool,
    /// The figures that go home.
    pub send_home: Option<Count>,
    /// Whether the tile may not be laid so.
    pub illegal: bool,
}

/// A tile is `laid`; a feature is `completed`; the game ends, for each feature still `incomplete` or as a whole (`end`);
/// or the player chooses to send one figure home, in place of setting one (`recall`) or after scoring (`escape`).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Moment {
    Laid,
    Completed,
    Incomplete,
    End,
    Recall,
    Escape,
}

/// The `player` whose turn it is, the `other-players`, `each-player`, the `holders` who have the majority on the
/// feature, or the owner of `each-figure` on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Audience {
    Player,
    OtherPlayers,
    EachPlayer,
    Holders,
    EachFigure,
}

/// Some features.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub(crate) struct FeatureChoice {
    /// They are of one of these kinds. With none, of any.
    pub kinds: Unordered<Feature>,
    /// They bear all of these.
    pub with: Unordered<Mark>,
    /// They bear none of these.
    pub without: Unordered<Mark>,
}

/// Counters of one kind. Nobody has fewer than none.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Gain {
    /// Their name.
    pub counter: String,
    /// What they are given for.
    pub per: Unit,
    /// How many for each. Negative if they are lost.
    pub each: i32,
}

/// A counter of which there is only one.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Title {
    /// Its name.
    pub name: String,
    /// It passes only if this is greater than whenever it passed before.
    pub record: Option<Count>,
}

impl Moment {
    pub const COUNT: usize = Self::Escape as usize + 1;

    pub fn name(self) -> &'static str {
        ["laid", "completed", "incomplete", "end", "recall", "escape"][self as usize]
    }

    /// Whether it is in somebody's turn, and so after a tile has been laid.
    pub fn is_in_a_turn(self) -> bool {
        !matches!(self, Self::Incomplete | Self::End)
    }

    /// Whether it comes only if a player picks a figure.
    pub fn is_chosen(self) -> bool {
        matches!(self, Self::Recall | Self::Escape)
    }
}

impl EventRule {
    /// One for the player whose turn it is, that does nothing.
    pub fn new(name: String, when: Moment) -> Self {
        Self {
            name,
            when,
            features: None,
            tile: None,
            figures: Unordered::default(),
            whose: Whose::Own,
            audience: Audience::Player,
            conditions: Unordered::default(),
            rates: Unordered::default(),
            times: None,
            gains: Unordered::default(),
            title: None,
            again: false,
            send_home: None,
            illegal: false,
        }
    }

    /// Whether it is tried for one figure at a time.
    pub fn is_about_a_figure(&self) -> bool {
        self.when.is_chosen() || self.audience == Audience::EachFigure
    }

    /// What its points and counters are given for.
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.rates.iter().chain(&self.times).map(|rate| &rate.per).chain(self.gains.iter().map(|gain| &gain.per))
    }

    pub fn counts(&self) -> impl Iterator<Item = &Count> {
        let record = self.title.iter().flat_map(|title| &title.record);
        let conditions = self.conditions.iter().map(|condition| &condition.count);
        self.units().filter_map(Unit::count).chain(conditions).chain(record).chain(&self.send_home)
    }

    /// The counters and titles that it hands out.
    pub fn counters(&self) -> impl Iterator<Item = &String> {
        let gained = self.gains.iter().filter(|gain| gain.each > 0).map(|gain| &gain.counter);
        gained.chain(self.title.iter().map(|title| &title.name))
    }
}
