//! What a rule counts, and where. The doc comments become the descriptions in the export's schema.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Feature, Mark, State, Unordered};

/// What is counted: the whole once, spaces occupied, occupied spaces around, marks, completed features, or any count.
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
    #[serde(serialize_with = "shared")]
    Count(Arc<Count>),
}

fn shared<S: serde::Serializer>(count: &Arc<Count>, serializer: S) -> Result<S::Ok, S::Error> {
    Count::serialize(count, serializer)
}

/// Points for each of something.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Rate {
    /// What is counted.
    pub per: Unit,
    /// The points for each.
    pub points: i32,
}

/// Something that can be counted on the table.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Count {
    /// The sort of thing.
    pub count: Counted,
    /// Only the marks, figures or counters with one of these names. With none, any mark, or any follower.
    pub of: Unordered<String>,
    /// Only features of these kinds, or what is on them. With none, any.
    pub on: Unordered<Feature>,
    /// Only tiles that have, or features that bear, all of these.
    pub with: Unordered<String>,
    /// Only features in this state, or what is on them.
    pub state: Option<State>,
    /// Whose figures.
    pub whose: Whose,
    /// Where they are looked for.
    #[serde(rename = "in")]
    pub region: Region,
    /// What that is reckoned from.
    pub from: Centre,
    /// Only from those of its parts that bear all of these marks.
    pub marked: Unordered<Mark>,
    /// Whether each kind counts once, however many there are of it.
    pub different: bool,
    /// How many make one.
    pub every: u32,
    /// The most that it comes to.
    pub up_to: Option<u32>,
    /// Whether it counts one title, which a sentence calls otherwise than a counter.
    #[serde(skip)]
    pub is_of_a_title: bool,
}

/// `spaces` are occupied ones. `figures` are followers unless others are named. `counters` are the player's counters
/// and titles. `u-turns` are pairs of touching bends that turn the same way. `points` are what features are worth now.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Counted {
    Spaces,
    EmptySpaces,
    Tiles,
    Marks,
    Features,
    Figures,
    Counters,
    OpenSides,
    UTurns,
    Points,
}

/// The figures of the player whom the rule is for (`own`), of the `others`, or of `any` player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Whose {
    Own,
    Others,
    Any,
}

/// Where things are looked for: on the feature, on the centre's tiles, in a footprint around the centre, on linked
/// features, or on the whole table.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "type", content = "of", rename_all = "lowercase")]
pub(crate) enum Region {
    Feature,
    Tiles,
    Footprint(Footprint),
    Linked {
        /// The kinds that count. With none, any.
        to: Unordered<Feature>,
        /// The kinds whose own links are followed too.
        through: Unordered<Feature>,
    },
    Table,
}

/// The part on which the `figure` stands, the `feature`, the whole of each `tile` that the feature lies on, or the
/// tile that was just `laid`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Centre {
    Figure,
    Feature,
    Tile,
    Laid,
}

/// Some spaces, as steps east and south from each space of a centre. They turn with its tile.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Footprint {
    /// What rules call it.
    pub name: String,
    /// One step each.
    pub spaces: Unordered<[i32; 2]>,
    /// Steps that are repeated for as long as they land on tiles.
    pub lines: Unordered<[i32; 2]>,
    /// Whether the centre's own spaces are left out, where a step from one lands on another.
    pub leaves_out_centre: bool,
}

/// A count that must lie within bounds.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Condition {
    #[serde(flatten)]
    pub count: Count,
    /// The lower bound.
    pub at_least: u32,
    /// The upper bound.
    pub at_most: Option<u32>,
    /// How the player's count must compare with those of the others.
    pub rank: Option<Rank>,
}

/// Nobody has more than the player (`most`), or nobody has fewer (`fewest`).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rank {
    Most,
    Fewest,
}

impl Unit {
    pub fn count(&self) -> Option<&Count> {
        if let Self::Count(count) = self { Some(count) } else { None }
    }
}

impl Count {
    /// All there are of something, in a region.
    pub fn new(count: Counted, region: Region, from: Centre) -> Self {
        let (of, on, with, marked) = Default::default();
        let (state, whose) = (None, Whose::Any);
        Self {
            count,
            of,
            on,
            with,
            state,
            whose,
            region,
            from,
            marked,
            different: false,
            every: 1,
            up_to: None,
            is_of_a_title: false,
        }
    }

    /// Whether it may come to another number for each player.
    pub fn is_personal(&self) -> bool {
        self.count == Counted::Counters || self.whose != Whose::Any
    }
}

impl Footprint {
    const BESIDE: [[i32; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];
    const DIAGONALS: [[i32; 2]; 4] = [[-1, -1], [1, -1], [1, 1], [-1, 1]];

    pub fn around() -> Self {
        Self::new("around", &[Self::BESIDE, Self::DIAGONALS].concat(), &[])
    }

    pub fn built_in() -> [Self; 5] {
        [
            Self::around(),
            Self::new("nearby", &[&[[0, 0]], &*Self::around().spaces].concat(), &[]),
            Self::new("beside", &Self::BESIDE, &[]),
            Self::new("diagonals", &Self::DIAGONALS, &[]),
            Self::new("cross", &[], &Self::BESIDE),
        ]
    }

    pub fn new(name: &str, spaces: &[[i32; 2]], lines: &[[i32; 2]]) -> Self {
        let leaves_out_centre = !spaces.contains(&[0, 0]);
        Self {
            name: name.into(),
            spaces: Unordered(spaces.to_vec()),
            lines: Unordered(lines.to_vec()),
            leaves_out_centre,
        }
    }
}

impl Condition {
    /// That there is at least one.
    pub fn any(count: Count) -> Self {
        Self { count, at_least: 1, at_most: None, rank: None }
    }

    /// How far a number lies outside the bounds.
    pub fn shortfall(&self, number: u32) -> u32 {
        self.at_least.saturating_sub(number).max(number.saturating_sub(self.at_most.unwrap_or(u32::MAX)))
    }
}
