//! The segments, sites and separators of a tile.

use kurbo::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Corner, HalfSide, Mark, Set, Side, SiteForm, SiteKind, Terrain, TileSpace};
use crate::diag::{Span, Spanned};

/// A road, river or city: one thing that a follower can hold.
#[derive(Debug, Clone)]
pub(crate) struct Segment {
    pub terrain: Terrain,
    pub id: Option<String>,
    pub ends: Spanned<Vec<Spanned<End>>>,
    /// The half-sides that an area covers.
    pub halves: Set,
    pub marks: Vec<Spanned<Mark>>,
    pub claimable: bool,
    pub level: Level,
    /// What it crosses on a bridge.
    pub bridges: Vec<Spanned<Stretch>>,
    /// The area that it passes through.
    pub through: Option<Spanned<Stretch>>,
    pub place: Option<Spanned<Place>>,
    pub occupancy: Occupancy,
    pub via: Vec<Spanned<Point>>,
    pub span: Span,
}

/// The spaces that a segment occupies, which are what a rule counts.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Occupancy {
    /// Never empty, and always connected.
    pub spaces: Set,
    /// Others that would do as well, if the tile leaves a choice.
    pub alternative: Option<Set>,
    /// Where the tile states them.
    pub stated: Option<Span>,
}

/// The first space, which is all that most tiles have.
impl Default for Occupancy {
    fn default() -> Self {
        Self { spaces: Set::from_iter([0]), alternative: None, stated: None }
    }
}

/// Where the middle of a segment runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    Ground,
    Tunnel,
    Viaduct,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ground => "ground",
            Self::Tunnel => "tunnel",
            Self::Viaduct => "viaduct",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    /// For an area, all of its terrain on that side.
    Side(Side),
    /// Only for an area.
    Half(HalfSide),
    Site(usize),
    Gate(Stretch),
}

/// A segment and, unless it was named by its id, the side that picks one of its stretches or arms.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stretch {
    pub segment: usize,
    pub side: Option<Side>,
}

/// Where a part lies when nothing else says so.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Farm(FarmName),
    City(Stretch),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum FarmName {
    With(HalfSide),
    /// The tile's only inner farm.
    Inner,
}

#[derive(Debug, Clone)]
pub(crate) struct Site {
    pub kind: SiteKind,
    pub label: Option<String>,
    pub marks: Vec<Spanned<Mark>>,
    pub place: Option<Spanned<Place>>,
    pub space: TileSpace,
    pub size: Option<Spanned<f64>>,
    pub at: Option<Spanned<Point>>,
    /// Where it is first named.
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) struct Separator {
    pub kind: SeparatorKind,
    pub joins: Vec<Spanned<Anchor>>,
    pub place: Option<Spanned<Place>>,
    pub via: Vec<Spanned<Point>>,
    pub span: Span,
}

/// What divides the farms: `trees`, `bushes`, `cliff`, `wall`, or `touch`, where the two things themselves meet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SeparatorKind {
    Trees,
    Bushes,
    Cliff,
    Wall,
    Touch,
}

impl SeparatorKind {
    pub const ALL: [Self; 5] = [Self::Trees, Self::Bushes, Self::Cliff, Self::Wall, Self::Touch];

    pub fn name(self) -> &'static str {
        match self {
            Self::Trees => "trees",
            Self::Bushes => "bushes",
            Self::Cliff => "cliff",
            Self::Wall => "wall",
            Self::Touch => "touch",
        }
    }
}

/// Something that a separator can join.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Anchor {
    Middle(Side),
    Corner(Corner),
    Site(usize),
    Segment(Stretch),
}

impl Segment {
    /// One that is written nowhere, of which nothing is said but its ends.
    pub fn new(terrain: &Terrain, ends: impl IntoIterator<Item = End>) -> Self {
        let ends = Vec::from_iter(ends.into_iter().map(|end| Spanned::new(end, Span::default())));
        let covered = ends.iter().filter(|_| terrain.is_area()).flat_map(|end| match end.value {
            End::Side(side) => side.halves().to_vec(),
            End::Half(half) => vec![half],
            End::Site(_) | End::Gate(_) => Vec::new(),
        });
        Self {
            terrain: terrain.clone(),
            id: None,
            halves: covered.map(|half| half.0).collect(),
            ends: Spanned::new(ends, Span::default()),
            marks: Vec::new(),
            claimable: true,
            level: Level::Ground,
            bridges: Vec::new(),
            place: None,
            through: None,
            occupancy: Occupancy::default(),
            via: Vec::new(),
            span: Span::default(),
        }
    }

    /// The sides that it reaches, in the order written.
    pub fn sides(&self) -> impl Iterator<Item = Side> + '_ {
        let mut seen = Set::default();
        self.ends.iter().filter_map(|end| end.side()).filter(move |side| {
            let is_new = !seen.contains(side.0);
            seen.insert(side.0);
            is_new
        })
    }

    pub fn spaces(&self) -> impl Iterator<Item = TileSpace> + Clone + use<> {
        self.occupancy.spaces.iter().map(TileSpace)
    }

    /// The areas at whose gates it ends.
    pub fn gates(&self) -> impl Iterator<Item = usize> + '_ {
        self.ends.iter().filter_map(|end| if let End::Gate(area) = end.value { Some(area.segment) } else { None })
    }

    pub fn side_set(&self) -> Set {
        self.sides().map(|side| side.0).collect()
    }

    pub fn sites(&self) -> impl Iterator<Item = usize> + '_ {
        self.ends.iter().filter_map(|end| if let End::Site(site) = end.value { Some(site) } else { None })
    }
}

impl Site {
    /// A site of which nothing is said but its name.
    pub fn new(kind: SiteKind, label: Option<String>, span: Span) -> Self {
        Self { kind, label, marks: Vec::new(), place: None, space: TileSpace(0), size: None, at: None, span }
    }

    /// Whether it is a built-in site of this form, without a label.
    pub fn is_plain(&self, form: SiteForm) -> bool {
        self.label.is_none() && self.kind.declared.is_none() && self.kind.traits.form == form
    }
}

impl Separator {
    /// A separator that is not written anywhere, to try what it would do.
    pub fn between(kind: SeparatorKind, ends: [Anchor; 2]) -> Self {
        let joins = ends.iter().map(|&anchor| Spanned::new(anchor, Span::default())).collect();
        Self { kind, joins, place: None, via: Vec::new(), span: Span::default() }
    }
}

impl End {
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Side(side) => Some(side),
            Self::Half(half) => Some(half.side()),
            Self::Site(_) | Self::Gate(_) => None,
        }
    }
}

impl From<End> for Anchor {
    fn from(end: End) -> Self {
        match end {
            End::Side(side) => Self::Middle(side),
            End::Half(half) => Self::Middle(half.side()),
            End::Site(site) => Self::Site(site),
            End::Gate(city) => Self::Segment(city),
        }
    }
}
