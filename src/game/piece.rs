//! A design, prepared for play under one rulebook.

use super::Rulebook;
use super::grid::Facing;
use crate::design::{Design, TileRef};
use crate::model::*;

/// What a side must meet: a terrain, by its place among the rulebook's. An abbey's side has none, and meets anything.
pub(crate) type Edge = Option<u32>;

pub(crate) fn edges_match(one: Edge, other: Edge) -> bool {
    one.is_none() || other.is_none() || one == other
}

#[derive(Debug)]
pub(crate) struct Piece {
    pub source: TileRef,
    pub shape: Shape,
    pub sides: Vec<PieceSide>,
    /// Its segments, then its sites, then its farms.
    pub parts: Vec<PiecePart>,
    pub site_parts: std::ops::Range<usize>,
    pub needs_hole: bool,
    /// For each bonus of the rulebook, what the piece has to do with it.
    pub bonuses: Vec<BonusRole>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct PieceSide {
    pub space: TileSpace,
    pub facing: Facing,
    pub edge: Edge,
    /// The part that reaches the side.
    pub segment: Option<usize>,
    /// The parts that have its left and right half-side.
    pub farms: [Option<usize>; 2],
}

#[derive(Debug)]
pub(crate) struct PiecePart {
    pub spot: Spot,
    /// An index into the rulebook's features.
    pub feature: usize,
    pub marks: Vec<Mark>,
    pub halves: Set,
    /// How many of the tile's sides a segment reaches.
    pub sides: u32,
    pub is_claimable: bool,
    /// For a farm, the parts whose wall it lies along.
    pub borders: Set,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct BonusRole {
    pub earns: bool,
    /// Whether tiles laid around it are `near`.
    pub radiates: bool,
}

impl Piece {
    pub fn new(source: TileRef, book: &Rulebook) -> Self {
        let design = source.design();
        let Design { tile, topology } = design;
        let parts: Vec<PiecePart> = design.spots().map(|spot| PiecePart::new(design, spot, book)).collect();
        let site_parts = tile.segments.len()..tile.segments.len() + tile.sites.len();
        let farm_at = |half| topology.farm_named(FarmName::With(half)).map(|farm| site_parts.end + farm);
        let side = |side| {
            let terrain = tile.edge(side);
            let number = book.kinds.terrains.values().position(|known| known == terrain);
            PieceSide {
                space: tile.shape.space_of(side),
                facing: Facing::of(tile.shape, side),
                edge: number.filter(|_| terrain.form() != Form::Abbey).map(|number| number as u32),
                segment: tile.segment_at(side),
                farms: side.halves().map(farm_at),
            }
        };
        let role = |rule: &BonusRule| BonusRole {
            earns: source.is_among(&rule.tiles),
            radiates: rule.near.as_ref().is_some_and(|near| source.is_among(near)),
        };
        let is_for_holes = |rule: &PlaceRule| rule.only == Restriction::Hole && source.is_among(&rule.tiles);
        Self {
            shape: tile.shape,
            sides: tile.shape.sides().map(side).collect(),
            parts,
            site_parts,
            needs_hole: book.rules.place.iter().any(is_for_holes),
            bonuses: book.rules.bonus.iter().map(role).collect(),
            source,
        }
    }

    pub fn part_at(&self, spot: Spot) -> usize {
        match spot {
            Spot::Segment(index) => index,
            Spot::Site(index) => self.site_parts.start + index,
            Spot::Farm(index) => self.site_parts.end + index,
        }
    }
}

impl PiecePart {
    fn new(design: &Design, spot: Spot, book: &Rulebook) -> Self {
        let tile = &design.tile;
        let mut part = Self {
            spot,
            feature: book.feature_index(&design.feature_at(spot)),
            marks: design.marks_at(spot).into_iter().cloned().collect(),
            halves: Set::default(),
            sides: 0,
            is_claimable: true,
            borders: Set::default(),
        };
        match spot {
            Spot::Segment(index) => {
                let segment = &tile.segments[index];
                part.halves = tile.occupied_by(segment);
                part.sides = segment.sides().count() as u32;
                part.is_claimable = segment.claimable;
            }
            Spot::Site(index) => part.halves.insert(tile.sites[index].space.0),
            Spot::Farm(index) => {
                let farm = design.topology.farms[index];
                let halves = farm.half_sides().map(|half| tile.shape.space_of(half.side()).0);
                part.halves = halves.chain(farm.is_inner().then_some(0)).collect();
                part.borders = farm.cities;
            }
        }
        part
    }
}
