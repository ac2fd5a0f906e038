//! One design, with every name and default settled.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::jcloisterzone::Extras;
use super::parts::{FarmName, Level, Place, Segment, Separator, Site, Stretch};
use super::{Form, Levels, Mark, Picture, Set, Shape, Side, Terrain};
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

    /// The spaces that a segment occupies: those of its sides and of the sites that it ends at.
    pub fn occupied_by(&self, segment: &Segment) -> Set {
        let own = segment.sides().next().is_none().then_some(segment.space);
        (segment.sides().map(|side| self.shape.space_of(side)))
            .chain(segment.sites().map(|site| self.sites[site].space))
            .chain(own)
            .map(|space| space.0)
            .collect()
    }

    /// Where each `at`, `via` and `size` is written.
    pub fn hints(&self) -> impl Iterator<Item = Span> + '_ {
        let vias = self.segments.iter().map(|segment| &segment.via).chain(self.separators.iter().map(|line| &line.via));
        (self.sites.iter().flat_map(|site| [site.at.map(|at| at.span), site.size.map(|size| size.span)]).flatten())
            .chain(vias.flatten().map(|point| point.span))
    }
}
