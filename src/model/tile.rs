//! One design, with every name and default settled.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::jcloisterzone::Extras;
use super::parts::{FarmName, Level, Place, Segment, Separator, Site, Stretch};
use super::{Edge, Form, HalfSide, Levels, Mark, Picture, Set, Shape, Side, Terrain};
use crate::diag::{Span, Spanned};

/// A resolved tile. Every index in it is valid, and `edges` has one entry for each side.
#[derive(Debug, Clone)]
pub(crate) struct Tile {
    pub id: Spanned<String>,
    pub name: Option<String>,
    pub note: Option<String>,
    pub count: u32,
    pub shape: Shape,
    pub edges: Vec<Spanned<Edge>>,
    pub segments: Vec<Segment>,
    pub sites: Vec<Site>,
    pub separators: Vec<Separator>,
    pub marks: Vec<TileMark>,
    /// Where marks are to be drawn.
    pub pins: Vec<Pin>,
    /// Chooses among the ways of decorating it.
    pub variation: u32,
    pub stated: Option<Spanned<StatedFarms>>,
    /// Where the tile says that it is the start tile, if it is.
    pub start: Option<Span>,
    pub image: Option<Spanned<Arc<Picture>>>,
    /// Whether the image is shown as [`Shape::mirror`] turns it.
    pub is_image_mirrored: bool,
    pub back: Option<Spanned<Arc<Picture>>>,
    pub levels: Levels,
    pub jcloisterzone: Option<Box<Extras>>,
    pub places: WrittenPlaces,
    /// For a borrowed tile, the design that it goes back to, as `pack/tile`.
    pub origin: Option<String>,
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

/// A mark's `at`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pin {
    /// `None` for the tile's own list.
    pub holder: Option<Part>,
    /// The mark's index in that list.
    pub rank: usize,
    pub at: Spanned<kurbo::Point>,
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
    /// One that is written nowhere, with nothing on it but segments.
    pub fn bare(
        id: Spanned<String>,
        shape: Shape,
        edges: impl IntoIterator<Item = Edge>,
        segments: Vec<Segment>,
    ) -> Self {
        Self {
            id,
            name: None,
            note: None,
            count: 1,
            shape,
            edges: edges.into_iter().map(|edge| Spanned::new(edge, Span::default())).collect(),
            segments,
            sites: Vec::new(),
            separators: Vec::new(),
            marks: Vec::new(),
            pins: Vec::new(),
            variation: 1,
            stated: None,
            start: None,
            image: None,
            is_image_mirrored: false,
            origin: None,
            back: None,
            levels: Levels::default(),
            jcloisterzone: None,
            places: WrittenPlaces::default(),
        }
    }

    pub fn edge(&self, side: Side) -> &Edge {
        &self.edges[side.0]
    }

    /// The terrain of a half-side, unless that is field.
    pub fn ground(&self, half: HalfSide) -> Option<&Terrain> {
        self.edge(half.side()).ground(half)
    }

    /// Whether it is a field with nothing on it, as a tile is before anything is said of it.
    pub fn is_blank(&self) -> bool {
        self.parts().next().is_none() && self.marks.is_empty() && !self.is_abbey()
    }

    pub fn is_abbey(&self) -> bool {
        self.ground(HalfSide(0)).is_some_and(|ground| ground.form() == Form::Abbey)
    }

    pub fn area_at(&self, half: HalfSide) -> Option<usize> {
        self.segments.iter().position(|segment| segment.halves.contains(half.0))
    }

    /// Whether an area covers all of the rim.
    pub fn is_filled_by(&self, area: usize) -> bool {
        self.segments[area].halves.len() == 2 * self.shape.side_count()
    }

    pub fn line_at(&self, side: Side) -> Option<usize> {
        self.segments.iter().position(|line| line.terrain.is_line() && line.sides().any(|reached| reached == side))
    }

    /// Whether a side is mixed, or shared by two areas.
    pub fn is_mixed(&self, side: Side) -> bool {
        let [left, right] = side.halves().map(|half| self.area_at(half));
        self.edge(side).plain().is_none() || left != right
    }

    /// The terrains of its sides and segments, but for field, with repeats.
    pub fn terrains(&self) -> impl Iterator<Item = &Terrain> {
        self.edges.iter().flat_map(|edge| edge.terrains()).chain(self.segments.iter().map(|segment| &segment.terrain))
    }

    /// The indexes of its cities, and of the segments that cover sides as they do.
    pub fn areas(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.segments.len()).filter(|&index| self.segments[index].terrain.is_area())
    }

    /// Whether a bridge, tunnel, viaduct or an area that it passes through cuts a segment into stretches.
    pub fn is_cut(&self, segment: usize) -> bool {
        self.segments[segment].level != Level::Ground
            || self.segments[segment].through.is_some()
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

    /// The names of the kinds of its marks, sites and segments, with repeats.
    pub fn things(&self) -> impl Iterator<Item = &str> {
        (self.all_marks().map(|mark| mark.name.as_str()))
            .chain(self.sites.iter().map(|site| site.kind.name.as_str()))
            .chain(self.segments.iter().map(|segment| segment.terrain.name.as_str()))
    }

    pub fn has(&self, thing: &str) -> bool {
        self.things().any(|own| own == thing)
    }

    /// Where each `at`, `via` and `size` is written.
    pub fn hints(&self) -> impl Iterator<Item = Span> + '_ {
        let vias = self.segments.iter().map(|segment| &segment.via).chain(self.separators.iter().map(|line| &line.via));
        (self.sites.iter().flat_map(|site| [site.at.map(|at| at.span), site.size.map(|size| size.span)]).flatten())
            .chain(vias.flatten().map(|point| point.span))
    }

    /// Where one mark of a list is to be drawn.
    pub fn pin(&self, holder: Option<Part>, rank: usize) -> Option<Spanned<kurbo::Point>> {
        self.pins.iter().find(|pin| (pin.holder, pin.rank) == (holder, rank)).map(|pin| pin.at)
    }

    /// For each of [`Self::all_marks`], what holds it and its index in that one's list.
    pub fn mark_holders(&self) -> impl Iterator<Item = (Option<Part>, usize)> {
        let of_parts = self.parts().flat_map(|part| (0..self.marks_of(part).len()).map(move |rank| (Some(part), rank)));
        of_parts.chain((0..self.marks.len()).map(|rank| (None, rank)))
    }
}
