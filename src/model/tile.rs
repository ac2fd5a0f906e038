//! One design, with every name and default settled.

use std::sync::Arc;

use kurbo::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::jcloisterzone::Extras;
use super::{Corner, Form, HalfSide, Levels, Mark, Picture, Set, Shape, Side, SiteKind, Terrain, TileSpace};
use crate::diag::{Span, Spanned};

pub(crate) const MAX_SEGMENTS: usize = 16;
pub(crate) const MAX_SITES: usize = 16;
pub(crate) const MAX_SEPARATORS: usize = 12;
pub(crate) const MAX_BRIDGES: usize = 4;
pub(crate) const MAX_MARKS: usize = 32;
pub(crate) const MAX_VIA_POINTS: usize = 8;
pub(crate) const MAX_COPIES: u32 = 1000;
pub(crate) const MAX_TILES: usize = 100_000;

/// A resolved tile. Every index in it is valid, and `edges` has one terrain for each side.
#[derive(Debug, Clone)]
pub(crate) struct Tile {
    pub id: Spanned<String>,
    pub name: Option<String>,
    pub note: Option<String>,
    pub count: u32,
    pub shape: Shape,
    pub edges: Vec<Spanned<Terrain>>,
    pub segments: Vec<Segment>,
    pub sites: Vec<Site>,
    pub separators: Vec<Separator>,
    pub marks: Vec<TileMark>,
    pub stated: Option<Spanned<StatedFarms>>,
    /// Where the tile says that it is the start tile, if it is.
    pub start: Option<Span>,
    pub image: Option<Spanned<Arc<Picture>>>,
    pub back: Option<Spanned<Arc<Picture>>>,
    pub levels: Levels,
    pub jcloisterzone: Option<Box<Extras>>,
    pub places: WrittenPlaces,
}

/// Where a tile's lists are written, so that a suggestion can add to them.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct WrittenPlaces {
    pub table: Span,
    pub segments: Option<Span>,
    pub separators: Option<Span>,
}

/// A road, river or city: one thing that a follower can hold.
#[derive(Debug, Clone)]
pub(crate) struct Segment {
    pub terrain: Terrain,
    pub id: Option<String>,
    pub ends: Spanned<Vec<Spanned<End>>>,
    pub marks: Vec<Spanned<Mark>>,
    pub claimable: bool,
    pub level: Level,
    /// What it crosses on a bridge.
    pub bridges: Vec<Spanned<Stretch>>,
    pub place: Option<Spanned<Place>>,
    /// Only for a segment without a side.
    pub space: TileSpace,
    pub via: Vec<Spanned<Point>>,
    pub span: Span,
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
    Side(Side),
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

/// A mark on the tile as a whole, or on one of its farms.
#[derive(Debug, Clone)]
pub(crate) struct TileMark {
    pub mark: Spanned<Mark>,
    pub farm: Option<Spanned<FarmName>>,
}

/// What the designer says that the farms are.
#[derive(Debug, Clone)]
pub(crate) enum StatedFarms {
    Count(usize),
    List(Vec<StatedFarm>),
}

#[derive(Debug, Clone)]
pub(crate) struct StatedFarm {
    pub sides: Spanned<Set>,
    /// `None` leaves the cities unchecked.
    pub cities: Option<Spanned<Set>>,
}

/// Something on a tile, by its index in the tile's list of such things.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Part {
    Segment(usize),
    Site(usize),
    Separator(usize),
}

/// Something on a tile that a figure can stand on, by its index in the list of such things.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spot {
    Segment(usize),
    Site(usize),
    Farm(usize),
}

impl Segment {
    /// The sides that it reaches, in the order written.
    pub fn sides(&self) -> impl Iterator<Item = Side> + '_ {
        self.ends.iter().filter_map(|end| if let End::Side(side) = end.value { Some(side) } else { None })
    }

    pub fn side_set(&self) -> Set {
        self.sides().map(|side| side.0).collect()
    }

    pub fn sites(&self) -> impl Iterator<Item = usize> + '_ {
        self.ends.iter().filter_map(|end| if let End::Site(site) = end.value { Some(site) } else { None })
    }
}

impl Separator {
    /// A separator that is not written anywhere, to try what it would do.
    pub fn between(kind: SeparatorKind, ends: [Anchor; 2]) -> Self {
        let joins = ends.iter().map(|&anchor| Spanned::new(anchor, Span::default())).collect();
        Self { kind, joins, place: None, via: Vec::new(), span: Span::default() }
    }
}

impl Tile {
    pub fn edge(&self, side: Side) -> &Terrain {
        &self.edges[side.0]
    }

    pub fn is_abbey(&self) -> bool {
        self.edges.iter().all(|edge| edge.form() == Form::Abbey)
    }

    pub fn segment_at(&self, side: Side) -> Option<usize> {
        self.segments.iter().position(|segment| segment.sides().any(|reached| reached == side))
    }

    /// The indexes of its cities, and of the segments that cover sides as they do.
    pub fn areas(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.segments.len()).filter(|&index| self.segments[index].terrain.is_area())
    }

    /// Whether a bridge, tunnel or viaduct cuts a segment into stretches.
    pub fn is_cut(&self, segment: usize) -> bool {
        self.segments[segment].level != Level::Ground
            || self.bridges().any(|(upper, lower)| upper == segment || lower.segment == segment)
    }

    /// Each bridge, as the segment above and the stretch beneath.
    pub fn bridges(&self) -> impl Iterator<Item = (usize, Spanned<Stretch>)> + '_ {
        self.segments
            .iter()
            .enumerate()
            .flat_map(|(upper, segment)| segment.bridges.iter().map(move |&lower| (upper, lower)))
    }

    pub fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        (0..self.segments.len())
            .map(Part::Segment)
            .chain((0..self.sites.len()).map(Part::Site))
            .chain((0..self.separators.len()).map(Part::Separator))
    }

    pub fn place_of(&self, part: Part) -> Option<Spanned<Place>> {
        match part {
            Part::Segment(index) => self.segments[index].place,
            Part::Site(index) => self.sites[index].place,
            Part::Separator(index) => self.separators[index].place,
        }
    }

    pub fn place_mut(&mut self, part: Part) -> &mut Option<Spanned<Place>> {
        match part {
            Part::Segment(index) => &mut self.segments[index].place,
            Part::Site(index) => &mut self.sites[index].place,
            Part::Separator(index) => &mut self.separators[index].place,
        }
    }

    pub fn span_of(&self, part: Part) -> Span {
        match part {
            Part::Segment(index) => self.segments[index].span,
            Part::Site(index) => self.sites[index].span,
            Part::Separator(index) => self.separators[index].span,
        }
    }

    pub fn marks_of(&self, part: Part) -> &[Spanned<Mark>] {
        match part {
            Part::Segment(index) => &self.segments[index].marks,
            Part::Site(index) => &self.sites[index].marks,
            Part::Separator(_) => &[],
        }
    }

    /// The marks on the tile and on everything in it.
    pub fn all_marks(&self) -> impl Iterator<Item = &Spanned<Mark>> {
        self.parts().flat_map(|part| self.marks_of(part)).chain(self.marks.iter().map(|entry| &entry.mark))
    }

    /// Whether a mark, site or segment of the kind with this name is on the tile.
    pub fn has(&self, kind: &str) -> bool {
        self.all_marks().any(|mark| mark.name == kind)
            || self.sites.iter().any(|site| site.kind.name == kind)
            || self.segments.iter().any(|segment| segment.terrain.name == kind)
    }

    /// The halves that a segment occupies: those of its sides and of the sites that it ends at.
    pub fn occupied_by(&self, segment: &Segment) -> Set {
        let own = segment.sides().next().is_none().then_some(segment.space);
        (segment.sides().map(|side| self.shape.space_of(side)))
            .chain(segment.sites().map(|site| self.sites[site].space))
            .chain(own)
            .map(|half| half.0)
            .collect()
    }

    /// Where each `at`, `via` and `size` is written.
    pub fn hints(&self) -> impl Iterator<Item = Span> + '_ {
        let vias = self.segments.iter().map(|segment| &segment.via).chain(self.separators.iter().map(|line| &line.via));
        (self.sites.iter().flat_map(|site| [site.at.map(|at| at.span), site.size.map(|size| size.span)]).flatten())
            .chain(vias.flatten().map(|point| point.span))
    }
}
