//! Tiles with plain sides, and the steps that every generated tile takes.

use std::collections::HashSet;

use fastrand::Rng;

use super::chance::*;
use super::{Edge, Name, Segment, Separator, Shape, Site, Terrain, Tile};

/// Whether two things that reach these places take turns around the rim.
pub(super) fn cross(own: &[usize], other: &[usize]) -> bool {
    let gap = |place: &usize| own.iter().filter(|&mine| mine < place).count() % own.len().max(1);
    other.iter().map(gap).collect::<HashSet<_>>().len() > 1
}

impl Tile {
    pub fn plain(rng: &mut Rng) -> Self {
        use {Shape::*, Terrain::*};
        let shape = pick(rng, &[Square, Square, Square, Square, Double, Double, Half]);
        let edges =
            shape.rim().iter().map(|_| pick(rng, &[Field, Field, Road, Road, River, City, City]).alone()).collect();
        let mut tile = Self::bare(shape, edges);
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

    pub(super) fn bare(shape: Shape, edges: Vec<Edge>) -> Self {
        let (segments, separators, sites) = (Vec::new(), Vec::new(), Vec::new());
        Self { shape, edges, segments, separators, sites, herd: None, stated_farms: None }
    }

    pub(super) fn sides_of(&self, terrain: Terrain) -> Vec<usize> {
        let has = |edge: Edge| edge == terrain.alone() || (edge[1] == terrain && terrain != Terrain::Field);
        (0..self.edges.len()).filter(|&side| has(self.edges[side])).collect()
    }

    /// A name for each area on each side.
    pub(super) fn areas(&self) -> Vec<Name> {
        let on_side = |side: usize| match self.area_across(side) {
            Some(_) if self.edges[side][1] == Terrain::Field => vec![Name::Segment(side)],
            _ => [2 * side, 2 * side + 1]
                .into_iter()
                .filter(|&half| self.ground(half).is_area())
                .map(Name::Area)
                .collect(),
        };
        (0..self.edges.len()).flat_map(on_side).collect()
    }

    pub(super) fn name_of(&self, segment: usize, rng: &mut Rng) -> Name {
        let Some(side) = pick_if_any(rng, &self.segments[segment].sides()) else { return Name::Keep };
        let half = [2 * side, 2 * side + 1].into_iter().find(|&half| self.area_at(half) == Some(segment));
        half.map(Name::Area).filter(|name| self.areas().contains(name)).unwrap_or(Name::Segment(side))
    }

    pub(super) fn add_segments(&mut self, terrain: Terrain, rng: &mut Rng) {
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
        match pick_if_any(rng, &self.areas()).filter(|_| chance(rng, 35)) {
            Some(area) => area,
            None if terrain == Terrain::River => Name::Site(pick(rng, &["lake", "lake", "spring", "marsh"])),
            None => Name::Site(pick(rng, &["house", "house:2", "monastery", "junction", "end:1", "bushes", "tower"])),
        }
    }

    /// Most crossings get a bridge, tunnel or viaduct. The rest are left as mistakes.
    fn settle_crossings(&mut self, rng: &mut Rng) {
        for later in 0..self.segments.len() {
            for earlier in 0..later {
                let (a, b) = (&self.segments[earlier], &self.segments[later]);
                if !cross(&a.sides(), &b.sides()) || a.level.or(b.level).is_some() || chance(rng, 10) {
                    continue;
                }
                let has_bridges = self.segments.iter().any(|segment| !segment.bridges.is_empty());
                if a.terrain != Terrain::City && (has_bridges || chance(rng, 75)) {
                    let beneath = self.name_of(later, rng);
                    self.segments[earlier].bridges.push(beneath);
                } else if b.terrain == Terrain::City || chance(rng, 30) {
                    self.segments[earlier].level = Some("viaduct");
                } else {
                    self.segments[later].level = Some(pick(rng, &["tunnel", "viaduct"]));
                }
            }
        }
    }

    pub(super) fn add_loose_parts(&mut self, rng: &mut Rng) {
        let open = (0..2 * self.edges.len()).filter(|half| !self.ground(*half).is_area());
        let open: Vec<Name> = open.map(Name::HalfSide).collect();
        if !open.is_empty() && chance(rng, 6) {
            let place = Some(pick(rng, &open)).filter(|_| chance(rng, 85));
            self.segments.push(Segment { place, ..Segment::new(Terrain::City, Vec::new()) });
        }
        if chance(rng, 20) {
            let city = pick_if_any(rng, &self.areas()).filter(|_| open.is_empty() || chance(rng, 15));
            let place = city.or_else(|| Some(pick(rng, &open)).filter(|_| chance(rng, 50)));
            let is_in_second_half = self.shape == Shape::Double && place.is_none() && rng.bool();
            let id = pick(rng, &["monastery:lone", "garden", "tower:lone", "marsh:lone"]);
            self.sites.push(Site { id, place, is_in_second_half, near: None });
        }
        self.herd = pick_if_any(rng, &open).filter(|_| chance(rng, 5));
    }

    pub(super) fn add_separator(&mut self, rng: &mut Rng) {
        let mut things: Vec<Name> = (0..self.segments.len()).map(|segment| self.name_of(segment, rng)).collect();
        for &name in self.segments.iter().flat_map(|segment| &segment.joins) {
            if matches!(name, Name::Site(_)) && !things.contains(&name) {
                things.push(name);
            }
        }
        let count = self.edges.len();
        let is_open = |corner: &usize| {
            [2 * corner, (2 * (corner + count) - 1) % (2 * count)].iter().all(|&half| !self.ground(half).is_area())
        };
        let corners = (0..count).filter(is_open).map(Name::Corner);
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
}
