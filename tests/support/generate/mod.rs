//! Seeded tiles such as a designer might write, right or wrong. It knows the format, and nothing of the library.

// The unit tests, the command-line tests and the benchmark each use a part of this module.
#![allow(dead_code, unused_imports)]

mod chance;
mod mixed;
mod plain;
mod spelling;
mod symmetry;

use std::collections::HashSet;

use fastrand::Rng;
pub use symmetry::Symmetry;

pub const HEADER: &str = "format = 1\n\n[pack]\nid = \"generated\"\nname = \"Generated\"\n";

const FOREST: &str = "\n[terrains.forest]\nlike = \"city\"\ncolor = \"#3f7d3f\"\ntexture = \"trees\"\n";

/// Makes one tile: [`Tile::plain`] or [`Tile::mixed`].
pub type Maker = fn(&mut Rng) -> Tile;

/// A pack of tiles `t0`, `t1`, ..., of which some have errors.
pub fn pack(seed: u64, tiles: usize) -> String {
    pack_of(&self::tiles(seed, tiles))
}

/// Like [`pack`], without errors. `check` gives the ids of the tiles of a pack that have one.
pub fn valid_pack(seed: u64, tiles: usize, check: impl Fn(&str) -> Vec<String>) -> String {
    pack_of(&valid_tiles(seed, tiles, check))
}

/// A pack of one tile, `a`, with these keys.
pub fn pack_with(keys: &str) -> String {
    format!("{HEADER}[[tile]]\nid = \"a\"\n{keys}")
}

pub fn tiles(seed: u64, count: usize) -> Vec<Tile> {
    tiles_by(Tile::plain, seed, count)
}

pub fn tiles_by(make: Maker, seed: u64, count: usize) -> Vec<Tile> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(|_| make(&mut rng)).collect()
}

pub fn valid_tiles(seed: u64, count: usize, check: impl Fn(&str) -> Vec<String>) -> Vec<Tile> {
    valid_tiles_by(Tile::plain, seed, count, check)
}

pub fn valid_tiles_by(make: Maker, seed: u64, count: usize, check: impl Fn(&str) -> Vec<String>) -> Vec<Tile> {
    let mut rng = Rng::with_seed(seed);
    let mut valid = Vec::new();
    while valid.len() < count {
        let batch = tiles_by(make, rng.u64(..), (count - valid.len()).clamp(20, 2_000));
        let faulty: HashSet<String> = check(&pack_of(&batch)).into_iter().collect();
        assert!(faulty.len() < batch.len(), "a whole batch of tiles has errors");
        let numbered = batch.into_iter().enumerate();
        valid.extend(numbered.filter(|(index, _)| !faulty.contains(&format!("t{index}"))).map(|(_, tile)| tile));
    }
    valid.truncate(count);
    valid
}

pub fn pack_of(tiles: &[Tile]) -> String {
    let tables = tiles.iter().enumerate().map(|(index, tile)| tile.to_toml(&format!("t{index}")));
    let has_forest = tiles.iter().flat_map(|tile| &tile.edges).any(|edge| edge.contains(&Terrain::Forest));
    tables.fold(HEADER.to_owned() + if has_forest { FOREST } else { "" }, |text, table| text + &table)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Square,
    Double,
    Half,
    Block(usize, usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Terrain {
    Field,
    Road,
    River,
    City,
    Forest,
}

/// Left, middle and right. A middle without a line is field.
pub type Edge = [Terrain; 3];

/// Sides, corners and half-sides are numbered clockwise from the north-west corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Name {
    Side(usize),
    Corner(usize),
    HalfSide(usize),
    /// The line that reaches this side, or else the area that covers it.
    Segment(usize),
    /// The area that covers this half-side.
    Area(usize),
    /// The city that reaches no side.
    Keep,
    Site(&'static str),
}

#[derive(Debug, Clone)]
pub struct Segment {
    pub terrain: Terrain,
    pub joins: Vec<Name>,
    pub bridges: Vec<Name>,
    pub through: Option<Name>,
    /// `tunnel` or `viaduct`.
    pub level: Option<&'static str>,
    pub mark: Option<&'static str>,
    pub claimable: bool,
    pub place: Option<Name>,
}

#[derive(Debug, Clone)]
pub struct Separator {
    pub kind: &'static str,
    pub joins: Vec<Name>,
}

#[derive(Debug, Clone)]
pub struct Site {
    pub id: &'static str,
    pub place: Option<Name>,
    pub is_in_second_half: bool,
    /// On a block, a side of its space.
    pub near: Option<Name>,
}

#[derive(Debug, Clone)]
pub struct Tile {
    pub shape: Shape,
    pub edges: Vec<Edge>,
    pub segments: Vec<Segment>,
    pub separators: Vec<Separator>,
    pub sites: Vec<Site>,
    /// The half-side of the farm with a pig herd.
    pub herd: Option<Name>,
    pub stated_farms: Option<usize>,
}

impl Shape {
    /// In spaces.
    fn size(self) -> (usize, usize) {
        match self {
            Self::Square | Self::Half => (1, 1),
            Self::Double => (2, 1),
            Self::Block(width, height) => (width, height),
        }
    }

    /// Each side's letter, and its number from the west or the north.
    fn rim(self) -> Vec<(&'static str, usize)> {
        if self == Self::Half {
            return vec![("N", 1), ("D", 1), ("W", 1)];
        }
        let (width, height) = self.size();
        let flank = |letter, length| (1..=length).map(move |number| (letter, number));
        flank("N", width)
            .chain(flank("E", height))
            .chain(flank("S", width).rev())
            .chain(flank("W", height).rev())
            .collect()
    }
}

impl Terrain {
    pub fn is_area(self) -> bool {
        matches!(self, Self::City | Self::Forest)
    }

    fn alone(self) -> Edge {
        if self.is_area() { [self, Self::Field, self] } else { [Self::Field, self, Self::Field] }
    }
}

impl Segment {
    fn new(terrain: Terrain, joins: Vec<Name>) -> Self {
        Self {
            terrain,
            joins,
            bridges: Vec::new(),
            through: None,
            level: None,
            mark: None,
            claimable: true,
            place: None,
        }
    }

    pub fn sides(&self) -> Vec<usize> {
        let side = |name: &Name| match *name {
            Name::Side(side) => Some(side),
            Name::HalfSide(half) => Some(half / 2),
            _ => None,
        };
        self.joins.iter().filter_map(side).collect()
    }
}

impl Tile {
    pub fn ground(&self, half: usize) -> Terrain {
        self.edges[half / 2][half % 2 * 2]
    }

    pub fn area_at(&self, half: usize) -> Option<usize> {
        let is_named = |segment: &Segment| {
            [Name::Side(half / 2), Name::HalfSide(half)].iter().any(|name| segment.joins.contains(name))
        };
        self.segments.iter().position(|segment| segment.terrain == self.ground(half) && is_named(segment))
    }

    pub fn area_across(&self, side: usize) -> Option<usize> {
        self.area_at(2 * side).filter(|&area| self.area_at(2 * side + 1) == Some(area))
    }
}
