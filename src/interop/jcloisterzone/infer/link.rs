//! What the XML leaves unsaid about a tile.

use super::super::definition::TileDefinition;
use super::super::location::SQUARE;
use crate::model::{Corner, HalfSide, Level, SeparatorKind, Set, Side, Stretch};

/// Numbers are indexes into the definition's segments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum HiddenLink {
    Bridge {
        upper: usize,
        lower: usize,
    },
    LeaveGround(usize, Level),
    AtMonastery(usize),
    /// Two roads, or two rivers, end at one site.
    Meet(usize, usize),
    Gate(usize, Stretch),
    /// An unclaimable road runs from the site at which this one ends to a gate.
    Lane(usize, Stretch),
    Divide {
        kind: SeparatorKind,
        ends: [Endpoint; 2],
        within: Option<HalfSide>,
    },
    /// A hedge runs around an inner farm, and joins nothing.
    Ring,
}

/// What a separator can join.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Endpoint {
    /// The site at which a road or river ends.
    Stop(usize),
    Along(Stretch),
    Corner(Corner),
    Middle(Side),
}

impl Endpoint {
    pub fn segment(self) -> Option<usize> {
        match self {
            Self::Stop(segment) | Self::Along(Stretch { segment, .. }) => Some(segment),
            Self::Corner(_) | Self::Middle(_) => None,
        }
    }
}

impl HiddenLink {
    /// The segments that it ties to something.
    pub fn tied(self) -> Set {
        match self {
            Self::Divide { ends, .. } => ends.into_iter().filter_map(Endpoint::segment).collect(),
            Self::Gate(line, city) | Self::Lane(line, city) => Set::from_iter([line, city.segment]),
            Self::Meet(a, b) => Set::from_iter([a, b]),
            _ => Set::default(),
        }
    }

    /// Whether two links would give one road two far ends, which only `wagon-move` is reason enough for.
    pub fn forks_a_road(self, other: Self) -> bool {
        match (self, other) {
            (Self::Gate(road, _), Self::Gate(other, _)) => road == other,
            (Self::Gate(road, _), Self::Meet(x, y)) | (Self::Meet(x, y), Self::Gate(road, _)) => road == x || road == y,
            _ => false,
        }
    }

    /// A far-fetched guess or unheeded evidence, as the end of "only if ...".
    pub fn clause(self, definition: &TileDefinition) -> Option<String> {
        let segments = &definition.segments;
        let phrase = |point: Endpoint| match point {
            Endpoint::Stop(line) => format!("the end of {}", segments[line].phrase()),
            Endpoint::Along(stretch) => segments[stretch.segment].phrase(),
            Endpoint::Corner(corner) => format!("the corner {}", SQUARE.corner_name(corner)),
            Endpoint::Middle(side) => format!("the middle of side {}", SQUARE.side_name(side)),
        };
        let falls_short = |line: usize, other: String| {
            format!("{} does not reach {other}, although `wagon-move` links them", segments[line].phrase())
        };
        Some(match self {
            Self::LeaveGround(segment, level) => format!("{} is a {}", segments[segment].phrase(), level.name()),
            Self::Divide { kind: SeparatorKind::Touch, ends: [from, to], .. } => {
                format!("{} reaches {}", phrase(from), phrase(to))
            }
            Self::Divide { ends: [from, to], .. } => {
                format!("a barrier runs from {} to {}", phrase(from), phrase(to))
            }
            Self::Ring => "a hedge runs around an inner field".into(),
            Self::Gate(line, city) | Self::Lane(line, city) => falls_short(line, segments[city.segment].phrase()),
            Self::Meet(line, other) => falls_short(line, segments[other].phrase()),
            Self::AtMonastery(line) => falls_short(line, "the monastery".into()),
            Self::Bridge { .. } => return None,
        })
    }
}
