//! Tiles with mixed and shared sides, with lines through areas, and blocks.

use fastrand::Rng;

use super::chance::*;
use super::plain::cross;
use super::{Name, Segment, Shape, Site, Terrain, Tile};

impl Tile {
    pub fn mixed(rng: &mut Rng) -> Self {
        use {Shape::*, Terrain::*};
        let block =
            pick(rng, &[Block(2, 2), Block(2, 2), Block(2, 2), Block(1, 2), Block(3, 1), Block(3, 2), Block(3, 3)]);
        let shape = pick(rng, &[Square, Square, Square, Square, Square, Square, Double, Half, block, block]);
        // A large tile has more sides, but not much more on it.
        let count = shape.rim().len();
        let calm = |percent: usize| (percent * 4 / count.max(4)) as u8;
        let mut ground = Field;
        let mut next_ground = |rng: &mut Rng| {
            if chance(rng, calm(50)) {
                ground = pick(rng, &[Field, Field, City, Forest]);
            }
            ground
        };
        let edge = |_| {
            [
                next_ground(rng),
                if chance(rng, calm(45)) { pick(rng, &[Road, Road, River]) } else { Field },
                next_ground(rng),
            ]
        };
        let mut tile = Self::bare(shape, (0..count).map(edge).collect());
        tile.add_areas(rng);
        for terrain in [Road, River] {
            tile.add_segments(terrain, rng);
        }
        tile.end_some_inside(rng);
        tile.lead_across(rng);
        tile.add_loose_parts(rng);
        for _ in 0..pick(rng, &[0, 0, 0, 0, 1, 1, 2]) {
            tile.add_separator(rng);
        }
        if let Block(..) = shape {
            tile.spread_sites(rng);
        }
        tile
    }

    /// Most runs of one terrain along the rim are one area, and some runs are joined across the tile.
    fn add_areas(&mut self, rng: &mut Rng) {
        let mut areas: Vec<(Terrain, Vec<usize>)> = Vec::new();
        for half in (0..2 * self.edges.len()).filter(|&half| self.ground(half).is_area()) {
            let terrain = self.ground(half);
            let goes_on = |halves: &[usize]| halves.last().is_some_and(|&last| last + 1 == half);
            match areas.iter_mut().rfind(|(other, _)| *other == terrain) {
                Some((_, halves)) if chance(rng, if goes_on(halves) { 88 } else { 50 }) => halves.push(half),
                _ => areas.push((terrain, vec![half])),
            }
        }
        for (terrain, halves) in areas {
            let has_all = |half: usize| halves.contains(&(half ^ 1)) || self.ground(half ^ 1) != terrain;
            let mut joins: Vec<Name> = halves
                .iter()
                .map(|&half| if has_all(half) { Name::Side(half / 2) } else { Name::HalfSide(half) })
                .collect();
            joins.dedup();
            let mark = Some("pennant").filter(|_| terrain == Terrain::City && chance(rng, 25));
            self.segments.push(Segment { mark, ..Segment::new(terrain, joins) });
        }
    }

    /// Some lines that begin in an area end there too.
    fn end_some_inside(&mut self, rng: &mut Rng) {
        for (line, id) in (0..self.segments.len()).rev().zip(["house:in", "tower:in", "junction:in"]) {
            let [Name::Side(side), Name::Site(_) | Name::Segment(_) | Name::Area(_)] = self.segments[line].joins[..]
            else {
                continue;
            };
            if self.area_across(side).is_some() && chance(rng, 60) {
                self.segments[line].joins[1] = Name::Site(id);
                self.sites.push(Site { id, place: Some(Name::Area(2 * side)), is_in_second_half: false, near: None });
            }
        }
    }

    /// Most crossings get a bridge, a way through or a tunnel. The rest are left as mistakes.
    fn lead_across(&mut self, rng: &mut Rng) {
        for line in 0..self.segments.len() {
            for other in 0..line {
                let sides = self.segments[line].sides();
                let begins_inside = sides.iter().any(|&side| self.area_across(side) == Some(other));
                let crosses = cross(&self.places(other), &self.places(line)) && !begins_inside;
                if self.segments[line].terrain.is_area() || !crosses || chance(rng, 8) {
                    continue;
                }
                let (name, is_area) = (self.name_of(other, rng), self.segments[other].terrain.is_area());
                let is_raised = self.segments[other].level.is_some();
                let segment = &mut self.segments[line];
                if is_raised || segment.level.is_some() {
                    continue;
                } else if !is_area {
                    segment.bridges.push(name);
                } else if segment.joins.len() == 2 && segment.through.is_none() && chance(rng, 85) {
                    segment.through = Some(name);
                } else if segment.bridges.is_empty() && segment.through.is_none() {
                    segment.level = Some("tunnel");
                }
            }
        }
    }

    /// Where a segment meets the rim, counting three places to a side.
    fn places(&self, segment: usize) -> Vec<usize> {
        if !self.segments[segment].terrain.is_area() {
            return self.segments[segment].sides().iter().map(|side| 3 * side + 1).collect();
        }
        let halves = (0..2 * self.edges.len()).filter(|&half| self.area_at(half) == Some(segment));
        halves.map(|half| half / 2 * 3 + half % 2 * 2).collect()
    }

    /// Puts each site in a space where what leads to it lies, as a designer would.
    fn spread_sites(&mut self, rng: &mut Rng) {
        for segment in &self.segments {
            for &end in &segment.joins {
                if let Name::Site(id) = end
                    && self.sites.iter().all(|site| site.id != id)
                {
                    let near = pick_if_any(rng, &segment.sides()).map(Name::Side);
                    self.sites.push(Site { id, place: None, is_in_second_half: false, near });
                }
            }
        }
        for site in &mut self.sites {
            match site.place {
                Some(Name::HalfSide(half) | Name::Area(half)) => site.near = Some(Name::Side(half / 2)),
                Some(Name::Segment(side)) => site.near = Some(Name::Side(side)),
                _ => {}
            }
        }
    }
}
