//! What a rule counts, and where. The doc comments become the descriptions in the export's schema.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Feature, Figure, Mark, State, Unordered};
use crate::text::words;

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

    /// What one of them is called on a score sheet.
    pub fn noun(&self) -> String {
        match self {
            Self::Whole => "whole".into(),
            Self::Space => "space".into(),
            Self::Neighbour => "neighbour".into(),
            Self::Mark(mark) => mark.to_string(),
            Self::Around(thing) => format!("neighbouring {thing}"),
            Self::Completed(feature) => format!("completed {feature}"),
            Self::Count(count) => count.noun(false),
        }
    }

    /// "3 spaces".
    pub fn counted(&self, number: u32) -> String {
        match self {
            Self::Count(count) => format!("{number} {}", count.noun(number != 1)),
            _ => words::counted(number as usize, &self.noun()),
        }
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

    /// What one or `several` of the things are called, without where they are: "completed city", "river spaces".
    pub fn noun(&self, several: bool) -> String {
        if self.every > 1 {
            let things = Self { every: 1, ..self.clone() }.noun(true);
            return format!("{} of {} {things}", if several { "sets" } else { "set" }, self.every);
        }
        let inflect = |noun: &str| if several { words::plural(noun) } else { noun.to_owned() };
        let or = |names: Vec<&str>, any| {
            if names.is_empty() { inflect(any) } else { words::or(names.into_iter().map(inflect)) }
        };
        let having: String = self.with.iter().map(|thing| format!("{thing} ")).collect();
        let noun = match self.count {
            Counted::Spaces if having.is_empty() && matches!(self.region, Region::Footprint(_)) => {
                inflect("occupied space")
            }
            Counted::Spaces => having + &inflect("space"),
            Counted::EmptySpaces => inflect("empty space"),
            Counted::Tiles => having + &inflect("tile"),
            Counted::Marks => or(self.of.iter().map(String::as_str).collect(), "mark"),
            Counted::Features => {
                let state = self.state.map(|state| format!("{} ", state.name())).unwrap_or_default();
                state + &or(self.on.iter().map(Feature::name).collect(), "feature")
            }
            Counted::Figures => {
                let whose = ["own ", "rival ", ""][self.whose as usize];
                whose.to_owned() + &or(self.of.iter().map(|name| Figure::noun_for(name)).collect(), "follower")
            }
            Counted::Counters if self.is_of_a_title => words::or(&self.of),
            Counted::Counters => inflect(format!("{} counter", words::or(&self.of)).trim_start()),
            Counted::OpenSides => inflect("open side"),
            Counted::UTurns => inflect("U-turn"),
            Counted::Points => inflect("point"),
        };
        if self.different { format!("different {noun}") } else { noun }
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

    /// "at most 2 spaces".
    pub fn amount(&self) -> String {
        let things = |number: u32| format!("{number} {}", self.count.noun(number != 1));
        match (self.at_least, self.at_most) {
            (_, Some(0)) => format!("no {}", self.count.noun(false)),
            (least, Some(most)) if least == most => format!("exactly {}", things(most)),
            (0, Some(most)) => format!("at most {}", things(most)),
            (least, Some(most)) => format!("{least} to {}", things(most)),
            (0, None) => format!("any number of {}", self.count.noun(true)),
            (1, None) if self.count.is_of_a_title => format!("the {}", self.count.noun(false)),
            (1, None) if self.rank.is_none() => words::a(&self.count.noun(false)),
            (least, None) => format!("at least {}", things(least)),
        }
    }

    /// How far a number lies outside the bounds.
    pub fn shortfall(&self, number: u32) -> u32 {
        self.at_least.saturating_sub(number).max(number.saturating_sub(self.at_most.unwrap_or(u32::MAX)))
    }
}
