//! Seeded tiles such as a designer might write, right or wrong. It knows the format, and nothing of the library.

// The unit tests, the command-line tests and the benchmark each use a part of this file.
#![allow(dead_code)]

use std::collections::HashSet;

use fastrand::Rng;

pub const HEADER: &str = "format = 1\n\n[pack]\nid = \"generated\"\nname = \"Generated\"\n";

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
    let mut rng = Rng::with_seed(seed);
    (0..count).map(|_| Tile::random(&mut rng)).collect()
}

pub fn valid_tiles(seed: u64, count: usize, check: impl Fn(&str) -> Vec<String>) -> Vec<Tile> {
    let mut rng = Rng::with_seed(seed);
    let mut valid = Vec::new();
    while valid.len() < count {
        let batch = tiles(rng.u64(..), (count - valid.len()).clamp(20, 2_000));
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
    tables.fold(HEADER.to_owned(), |text, table| text + &table)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Square,
    Double,
    Half,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Terrain {
    Field,
    Road,
    River,
    City,
}

/// Sides, corners and half-sides are numbered clockwise from the north-west corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Name {
    Side(usize),
    Corner(usize),
    HalfSide(usize),
    /// The segment that reaches this side.
    Segment(usize),
    /// The city that reaches no side.
    Keep,
    Site(&'static str),
}

#[derive(Debug, Clone)]
pub struct Segment {
    pub terrain: Terrain,
    pub joins: Vec<Name>,
    pub bridges: Vec<Name>,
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
}

#[derive(Debug, Clone)]
pub struct Tile {
    pub shape: Shape,
    pub edges: Vec<Terrain>,
    pub segments: Vec<Segment>,
    pub separators: Vec<Separator>,
    pub sites: Vec<Site>,
    /// The half-side of the farm with a pig herd.
    pub herd: Option<Name>,
    pub stated_farms: Option<usize>,
}

/// A way to lay a shape on its own outline: first mirrored, if at all, and then turned by some sides.
#[derive(Debug, Clone, Copy)]
pub struct Symmetry {
    shape: Shape,
    is_mirrored: bool,
    turn: usize,
}

impl Shape {
    pub fn sides(self) -> &'static [&'static str] {
        match self {
            Self::Square => &["N", "E", "S", "W"],
            Self::Double => &["N1", "N2", "E", "S2", "S1", "W"],
            Self::Half => &["N", "D", "W"],
        }
    }

    fn corners(self) -> &'static [&'static str] {
        match self {
            Self::Square => &["NW", "NE", "SE", "SW"],
            Self::Double => &["NW", "NM", "NE", "SE", "SM", "SW"],
            Self::Half => &["NW", "NE", "SW"],
        }
    }

    pub fn symmetries(self) -> Vec<Symmetry> {
        let step = if self == Self::Square { 1 } else { 3 };
        let turns = (0..self.sides().len()).step_by(step);
        turns.flat_map(|turn| [false, true].map(|is_mirrored| Symmetry { shape: self, is_mirrored, turn })).collect()
    }
}

impl Symmetry {
    pub fn half_side(self, half: usize) -> usize {
        let halves = 2 * self.shape.sides().len();
        let image_of_first_side = match self.shape {
            Shape::Square => 0,
            Shape::Double => 1,
            Shape::Half => 2,
        };
        let mirrored = if self.is_mirrored { halves + 2 * image_of_first_side + 1 - half } else { half };
        (mirrored + 2 * self.turn) % halves
    }

    fn side(self, side: usize) -> usize {
        self.half_side(2 * side) / 2
    }

    fn name(self, name: Name) -> Name {
        match name {
            Name::Side(side) => Name::Side(self.side(side)),
            Name::Segment(side) => Name::Segment(self.side(side)),
            Name::HalfSide(half) => Name::HalfSide(self.half_side(half)),
            Name::Corner(corner) => Name::Corner(self.half_side(2 * corner).div_ceil(2) % self.shape.sides().len()),
            Name::Keep | Name::Site(_) => name,
        }
    }
}

fn chance(rng: &mut Rng, percent: u8) -> bool {
    rng.u8(..100) < percent
}

fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.u64(..options.len() as u64) as usize]
}

fn pick_if_any<T: Copy>(rng: &mut Rng, options: &[T]) -> Option<T> {
    (!options.is_empty()).then(|| pick(rng, options))
}

fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    for index in 1..items.len() {
        items.swap(index, rng.u64(..=index as u64) as usize);
    }
}

impl Segment {
    fn new(terrain: Terrain, joins: Vec<Name>) -> Self {
        Self { terrain, joins, bridges: Vec::new(), level: None, mark: None, claimable: true, place: None }
    }

    pub fn sides(&self) -> Vec<usize> {
        self.joins.iter().filter_map(|name| if let Name::Side(side) = *name { Some(side) } else { None }).collect()
    }

    fn name(&self, rng: &mut Rng) -> Name {
        pick_if_any(rng, &self.sides()).map_or(Name::Keep, Name::Segment)
    }

    /// Whether the sides of the two take turns around the rim.
    fn crosses(&self, other: &Self) -> bool {
        let own = self.sides();
        let gap = |side: usize| own.iter().filter(|&&mine| mine < side).count() % own.len().max(1);
        other.sides().into_iter().map(gap).collect::<HashSet<_>>().len() > 1
    }
}

impl Tile {
    pub fn random(rng: &mut Rng) -> Self {
        use {Shape::*, Terrain::*};
        let shape = pick(rng, &[Square, Square, Square, Square, Double, Double, Half]);
        let edges = shape.sides().iter().map(|_| pick(rng, &[Field, Field, Road, Road, River, City, City])).collect();
        let (segments, separators, sites) = (Vec::new(), Vec::new(), Vec::new());
        let mut tile = Self { shape, edges, segments, separators, sites, herd: None, stated_farms: None };
        for terrain in [City, Road, River] {
            tile.add_segments(terrain, rng);
        }
        tile.settle_crossings(rng);
        tile.add_loose_parts(rng);
        for _ in 0..pick(rng, &[0, 0, 0, 0, 1, 1, 1, 2, 2, 3]) {
            tile.add_separator(rng);
        }
        tile
    }

    fn sides_of(&self, terrain: Terrain) -> Vec<usize> {
        (0..self.edges.len()).filter(|&side| self.edges[side] == terrain).collect()
    }

    fn add_segments(&mut self, terrain: Terrain, rng: &mut Rng) {
        let mut sides = self.sides_of(terrain);
        shuffle(rng, &mut sides);
        let has_junction = terrain == Terrain::Road && sides.len() > 2 && chance(rng, 50);
        while !sides.is_empty() {
            let wanted = if has_junction { 1 } else { pick(rng, &[1, 1, 2, 2, 2, 2, 3, 4]) };
            let joins = sides.drain(..wanted.min(sides.len())).map(Name::Side).collect();
            let mut segment = Segment::new(terrain, joins);
            if has_junction {
                segment.joins.push(Name::Site("junction"));
            } else if terrain != Terrain::City && (segment.joins.len() == 1 || chance(rng, 8)) {
                segment.joins.push(self.inner_end(terrain, rng));
            }
            segment.mark = match terrain {
                Terrain::City if chance(rng, 30) => Some(pick(rng, &["pennant", "pennant", "cathedral"])),
                Terrain::Road if chance(rng, 10) => Some("inn"),
                _ => None,
            };
            segment.claimable = terrain == Terrain::City || chance(rng, 94);
            self.segments.push(segment);
        }
    }

    fn inner_end(&self, terrain: Terrain, rng: &mut Rng) -> Name {
        match pick_if_any(rng, &self.sides_of(Terrain::City)).filter(|_| chance(rng, 35)) {
            Some(side) => Name::Segment(side),
            None if terrain == Terrain::River => Name::Site(pick(rng, &["lake", "lake", "spring", "marsh"])),
            None => Name::Site(pick(rng, &["house", "house:2", "monastery", "junction", "end:1", "bushes", "tower"])),
        }
    }

    /// Most crossings get a bridge, tunnel or viaduct. The rest are left as mistakes.
    fn settle_crossings(&mut self, rng: &mut Rng) {
        for later in 0..self.segments.len() {
            for earlier in 0..later {
                let (a, b) = (&self.segments[earlier], &self.segments[later]);
                if !a.crosses(b) || a.level.or(b.level).is_some() || chance(rng, 10) {
                    continue;
                }
                let has_bridges = self.segments.iter().any(|segment| !segment.bridges.is_empty());
                if a.terrain != Terrain::City && (has_bridges || chance(rng, 75)) {
                    let beneath = b.name(rng);
                    self.segments[earlier].bridges.push(beneath);
                } else if b.terrain == Terrain::City || chance(rng, 30) {
                    self.segments[earlier].level = Some("viaduct");
                } else {
                    self.segments[later].level = Some(pick(rng, &["tunnel", "viaduct"]));
                }
            }
        }
    }

    fn add_loose_parts(&mut self, rng: &mut Rng) {
        let open = (0..2 * self.edges.len()).filter(|half| self.edges[half / 2] != Terrain::City);
        let open: Vec<Name> = open.map(Name::HalfSide).collect();
        if !open.is_empty() && chance(rng, 6) {
            let place = Some(pick(rng, &open)).filter(|_| chance(rng, 85));
            self.segments.push(Segment { place, ..Segment::new(Terrain::City, Vec::new()) });
        }
        if chance(rng, 20) {
            let city = pick_if_any(rng, &self.sides_of(Terrain::City)).filter(|_| open.is_empty() || chance(rng, 15));
            let place = city.map(Name::Segment).or_else(|| Some(pick(rng, &open)).filter(|_| chance(rng, 50)));
            let is_in_second_half = self.shape == Shape::Double && place.is_none() && rng.bool();
            let id = pick(rng, &["monastery:lone", "garden", "tower:lone", "marsh:lone"]);
            self.sites.push(Site { id, place, is_in_second_half });
        }
        self.herd = pick_if_any(rng, &open).filter(|_| chance(rng, 5));
    }

    fn add_separator(&mut self, rng: &mut Rng) {
        let mut things: Vec<Name> = self.segments.iter().map(|segment| segment.name(rng)).collect();
        for &name in self.segments.iter().flat_map(|segment| &segment.joins) {
            if matches!(name, Name::Site(_)) && !things.contains(&name) {
                things.push(name);
            }
        }
        let count = self.edges.len();
        let edges_at = |corner: &usize| [*corner, (corner + count - 1) % count].map(|side| self.edges[side]);
        let corners = (0..count).filter(|corner| !edges_at(corner).contains(&Terrain::City)).map(Name::Corner);
        let mut rim: Vec<Name> = corners.chain(self.sides_of(Terrain::Field).into_iter().map(Name::Side)).collect();
        let kind = pick(rng, &["trees", "trees", "bushes", "cliff", "wall", "touch", "touch"]);
        shuffle(rng, &mut things);
        shuffle(rng, &mut rim);
        let wanted = if kind != "touch" && chance(rng, 10) { 3 } else { 2 };
        let mut joins = Vec::from_iter(things.pop());
        while joins.len() < wanted && !(things.is_empty() && rim.is_empty()) {
            joins.extend(if chance(rng, 60) { things.pop() } else { rim.pop() });
        }
        if joins.len() >= 2 && (kind != "touch" || !self.segments.is_empty()) {
            self.separators.push(Separator { kind, joins });
        }
    }

    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut tile = self.clone();
        for (side, &edge) in self.edges.iter().enumerate() {
            tile.edges[symmetry.side(side)] = edge;
        }
        let swaps_halves = self.shape == Shape::Double && symmetry.is_mirrored == (symmetry.turn == 0);
        for site in &mut tile.sites {
            site.is_in_second_half ^= swaps_halves;
        }
        let names = (tile.segments.iter_mut())
            .flat_map(|segment| segment.joins.iter_mut().chain(&mut segment.bridges).chain(&mut segment.place))
            .chain(tile.separators.iter_mut().flat_map(|separator| &mut separator.joins))
            .chain(tile.sites.iter_mut().flat_map(|site| &mut site.place))
            .chain(&mut tile.herd);
        for name in names {
            *name = symmetry.name(*name);
        }
        tile
    }

    /// The same tile, with each of its lists in another order.
    pub fn shuffled(&self, rng: &mut Rng) -> Self {
        let mut tile = self.clone();
        shuffle(rng, &mut tile.segments);
        shuffle(rng, &mut tile.separators);
        for segment in &mut tile.segments {
            shuffle(rng, &mut segment.joins);
            shuffle(rng, &mut segment.bridges);
        }
        for separator in &mut tile.separators {
            shuffle(rng, &mut separator.joins);
        }
        tile
    }

    fn spell(&self, name: Name) -> String {
        let sides = self.shape.sides();
        match name {
            Name::Side(side) => sides[side].to_owned(),
            Name::Corner(corner) => self.shape.corners()[corner].to_owned(),
            Name::HalfSide(half) => format!("{}{}", sides[half / 2], ["L", "R"][half % 2]),
            Name::Segment(side) => format!("{}:{}", lower(self.edges[side]), sides[side]),
            Name::Keep => "city:keep".to_owned(),
            Name::Site(id) => id.to_owned(),
        }
    }

    /// One `[[tile]]` table.
    pub fn to_toml(&self, id: &str) -> String {
        let list = |names: &[Name]| format!("{:?}", names.iter().map(|&name| self.spell(name)).collect::<Vec<_>>());
        let place = |place: Option<Name>| place.map(|name| format!("in = {:?}", self.spell(name)));
        let segment = |segment: &Segment| {
            table([
                Some(format!("kind = {:?}", lower(segment.terrain))),
                segment.joins.is_empty().then(|| "id = \"keep\"".to_owned()),
                Some(format!("joins = {}", list(&segment.joins))),
                (!segment.bridges.is_empty()).then(|| format!("bridges = {}", list(&segment.bridges))),
                segment.level.map(|level| format!("{level} = true")),
                segment.mark.map(|mark| format!("marks = [{mark:?}]")),
                (!segment.claimable).then(|| "claimable = false".to_owned()),
                place(segment.place),
            ])
        };
        let separator = |line: &Separator| {
            table([format!("kind = {:?}", line.kind), format!("joins = {}", list(&line.joins))].map(Some))
        };
        let site = |site: &Site| {
            let half = site.is_in_second_half.then(|| "half = 2".to_owned());
            table([Some(format!("id = {:?}", site.id)), place(site.place), half])
        };
        let herd = |&name: &Name| table([Some("id = \"pig-herd\"".to_owned()), place(Some(name))]);
        let edges: String = self.edges.iter().map(|&edge| ['F', 'R', 'I', 'C'][edge as usize]).collect();
        let lines = [
            Some(format!("\n[[tile]]\nid = {id:?}")),
            (self.shape != Shape::Square).then(|| format!("shape = {:?}", lower(self.shape))),
            Some(format!("edges = {edges:?}")),
            array("segments", self.segments.iter().map(segment)),
            array("sites", self.sites.iter().map(site)),
            array("separators", self.separators.iter().map(separator)),
            array("marks", self.herd.iter().map(herd)),
            self.stated_farms.map(|count| format!("farms = {count}")),
        ];
        lines.into_iter().flatten().map(|line| line + "\n").collect()
    }
}

fn lower(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

fn table(pairs: impl IntoIterator<Item = Option<String>>) -> String {
    format!("{{ {} }}", pairs.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn array(key: &str, entries: impl Iterator<Item = String>) -> Option<String> {
    match &entries.collect::<Vec<_>>()[..] {
        [] => None,
        [only] => Some(format!("{key} = [{only}]")),
        several => Some(format!("{key} = [\n  {},\n]", several.join(",\n  "))),
    }
}
