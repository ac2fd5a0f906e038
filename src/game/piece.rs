//! Designs, prepared for play under one rulebook.

use super::grid::{Facing, Rotation};
use super::pattern::Pattern;
use super::rulebook::Rulebook;
use super::sides::{SideKind, SideKinds};
use crate::design::{Design, TileRef};
use crate::model::*;

/// A rulebook, and the designs that may be laid under it. Any number of games can share one.
#[derive(Debug)]
pub(crate) struct Kit {
    pub book: Rulebook,
    pieces: Vec<Piece>,
}

/// A piece, by its place in its kit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PieceId(pub usize);

impl Kit {
    /// The tiles are of the rulebook's packs, and get their ids in this order.
    pub fn new(mut book: Rulebook, tiles: impl IntoIterator<Item = TileRef>) -> Self {
        let pieces: Vec<Piece> = tiles.into_iter().map(|tile| Piece::new(tile, &book)).collect();
        // Most games have no tile for most entries, and each would be tried whenever a player weighs a feature.
        let marks = pieces.iter().flat_map(|piece| &piece.parts).flat_map(|part| &part.marks);
        let present: foldhash::HashSet<&str> = marks.map(|mark| mark.name.as_str()).collect();
        for rules in &mut book.features {
            rules.score.retain(|entry| entry.rule.subject.with.iter().all(|mark| present.contains(mark.name.as_str())));
        }
        Self { book, pieces }
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = PieceId> + use<> {
        (0..self.pieces.len()).map(PieceId)
    }
}

impl std::ops::Index<PieceId> for Kit {
    type Output = Piece;

    fn index(&self, id: PieceId) -> &Piece {
        &self.pieces[id.0]
    }
}

#[derive(Debug)]
pub(crate) struct Piece {
    pub source: TileRef,
    pub shape: Shape,
    pub sides: Vec<PieceSide>,
    /// The spaces along its rim, each with its sides as the openings compare them, by rotation.
    pub patterns: Vec<(TileSpace, [Pattern; 4])>,
    /// Whether an empty opening that matches is all that it needs. Otherwise the table must be asked.
    pub is_simple: bool,
    /// Its segments, then its sites, then its farms.
    pub parts: Vec<PiecePart>,
    pub site_parts: std::ops::Range<usize>,
    pub needs_hole: bool,
    things: Vec<String>,
    /// For each of the rulebook's events, whether its `tile` admits this one.
    pub suits: Vec<bool>,
    /// Whether some rule may forbid a placement that fits.
    pub may_be_banned: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct PieceSide {
    pub space: TileSpace,
    pub facing: Facing,
    pub kind: SideKind,
    /// The kind of side that matches it.
    pub wants: SideKind,
    /// The part that is its line.
    pub line: Option<usize>,
    /// The farms or areas that have its left and right half-side.
    pub grounds: [Option<usize>; 2],
    /// The segments that reach it, each once.
    pub segments: Set,
}

#[derive(Debug)]
pub(crate) struct PiecePart {
    pub spot: Spot,
    /// An index into the rulebook's features.
    pub feature: usize,
    pub marks: Vec<Mark>,
    /// The tile's spaces that it occupies.
    pub spaces: Set,
    /// How many of the tile's sides a segment reaches.
    pub sides: u32,
    pub is_claimable: bool,
    /// For a farm, the parts whose wall it lies along.
    pub borders: Set,
    /// The parts at which it ends or that end at it, that it lies in or that lie in it, and that it borders.
    pub links: Vec<usize>,
}

impl Piece {
    fn new(source: TileRef, book: &Rulebook) -> Self {
        let design = source.design();
        let Design { tile, topology } = design;
        let mut parts: Vec<PiecePart> = design.spots().map(|spot| PiecePart::new(design, spot, book)).collect();
        let site_parts = tile.segments.len()..tile.segments.len() + tile.sites.len();
        link(tile, &mut parts);
        let farm_at = |half| topology.farm_named(FarmName::With(half)).map(|farm| site_parts.end + farm);
        let side = |side: Side| {
            let (line, areas) = (tile.line_at(side), side.halves().map(|half| tile.area_at(half)));
            PieceSide {
                space: tile.shape.space_of(side),
                facing: Facing::of(tile.shape, side),
                kind: book.sides.of(tile.edge(side)),
                wants: book.sides.of(&tile.edge(side).mirrored()),
                line,
                grounds: side.halves().map(|half| tile.area_at(half).or_else(|| farm_at(half))),
                segments: areas.into_iter().chain([line]).flatten().collect(),
            }
        };
        let sides: Vec<PieceSide> = tile.shape.sides().map(side).collect();
        // A pattern tells only whether sides are the same, so where others fit too it must rule nothing out.
        let pattern = |space, rotation| {
            let own = sides.iter().filter(|side| side.space == space && !book.sides.is_lenient);
            Pattern::of(own.map(|side| (side.facing.turned(rotation), side.kind)))
        };
        let on_rim = tile.shape.spaces().filter(|&space| sides.iter().any(|side| side.space == space));
        let suits = Vec::from_iter(
            book.events.iter().map(|rule| rule.tile.as_ref().is_none_or(|tiles| source.is_among(tiles))),
        );
        let may_ban = |&index: &usize| {
            let rule = &book.events[index];
            let kinds = rule
                .features
                .as_ref()
                .filter(|_| rule.when == Moment::Laid)
                .map_or(&[][..], |features| &features.kinds);
            (suits[index] || rule.is_about_a_figure())
                && parts.iter().any(|part| book.features[part.feature].feature.is_among(kinds))
        };
        let may_be_banned = book.bans.iter().any(may_ban);
        let is_for_holes = |rule: &PlaceRule| rule.only == Restriction::Hole && source.is_among(&rule.tiles);
        Self {
            shape: tile.shape,
            patterns: on_rim.map(|space| (space, Rotation::ALL.map(|rotation| pattern(space, rotation)))).collect(),
            is_simple: tile.shape == Shape::SQUARE && !book.sides.is_lenient,
            sides,
            parts,
            site_parts,
            needs_hole: book.rules.place.iter().any(is_for_holes),
            suits,
            may_be_banned,
            things: tile.things().map(str::to_owned).collect(),
            source,
        }
    }

    /// Whether it is a square that fits, in some rotation, where these sides are wanted.
    pub fn fills(&self, wants: Pattern, kinds: &SideKinds) -> bool {
        let wanted = wants.edges();
        let fits = |rotation| {
            self.sides.iter().all(|side| kinds.fits(side.kind, wanted[side.facing.turned(rotation) as usize]))
        };
        self.shape == Shape::SQUARE && Rotation::ALL.into_iter().any(fits)
    }

    /// Whether a mark, site or terrain with this name is on it.
    pub fn has(&self, thing: &str) -> bool {
        self.things.iter().any(|own| own == thing)
    }

    pub fn part_at(&self, spot: Spot) -> usize {
        match spot {
            Spot::Segment(index) => index,
            Spot::Site(index) => self.site_parts.start + index,
            Spot::Farm(index) => self.site_parts.end + index,
        }
    }
}

fn link(tile: &Tile, parts: &mut [PiecePart]) {
    let first_site = tile.segments.len();
    let mut pairs = Vec::new();
    for (index, segment) in tile.segments.iter().enumerate() {
        for end in segment.ends.iter() {
            match end.value {
                End::Site(site) => pairs.push([index, first_site + site]),
                End::Gate(area) => pairs.push([index, area.segment]),
                End::Side(_) | End::Half(_) => {}
            }
        }
        pairs.extend(tile.areas_entered_by(index).iter().map(|area| [index, area]));
    }
    for (index, site) in tile.sites.iter().enumerate() {
        if let Some(Place::City(area)) = site.place.map(|place| place.value) {
            pairs.push([first_site + index, area.segment]);
        }
    }
    for (index, part) in parts.iter().enumerate() {
        pairs.extend(part.borders.iter().map(|area| [index, area]));
    }
    for [one, other] in pairs {
        parts[one].links.push(other);
        parts[other].links.push(one);
    }
}

impl PiecePart {
    fn new(design: &Design, spot: Spot, book: &Rulebook) -> Self {
        let tile = &design.tile;
        let mut part = Self {
            spot,
            feature: book.feature_index(&design.feature_at(spot)),
            marks: design.marks_at(spot).into_iter().cloned().collect(),
            spaces: Set::default(),
            sides: 0,
            is_claimable: true,
            borders: Set::default(),
            links: Vec::new(),
        };
        match spot {
            Spot::Segment(index) => {
                let segment = &tile.segments[index];
                part.spaces = segment.occupancy.spaces;
                part.sides = segment.sides().count() as u32;
                part.is_claimable = segment.claimable;
            }
            Spot::Site(index) => part.spaces.insert(tile.sites[index].space.0),
            Spot::Farm(index) => {
                let farm = design.topology.farms[index];
                part.spaces = farm.half_sides().map(|half| tile.shape.space_of(half.side()).0).collect();
                if farm.is_inner() {
                    part.spaces.insert(0);
                }
                part.borders = farm.cities;
            }
        }
        part
    }
}
