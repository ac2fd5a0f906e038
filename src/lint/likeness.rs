//! A fingerprint that is equal for two tiles that are the same up to rotation.
//!
//! Each part starts from a hash of what it is, and takes in the hashes of its neighbours over a few rounds. Sums
//! make the order of entries and the choice of labels irrelevant.

use std::hash::{BuildHasher, Hash};

use kurbo::Point;

use crate::design::Design;
use crate::diag::Spanned;
use crate::model::*;

/// Enough for a hash to travel from the rim to a site, along a separator, and on to another site.
const ROUNDS: usize = 3;

fn hash(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

fn sum(hashes: impl IntoIterator<Item = u64>) -> u64 {
    hashes.into_iter().fold(0, u64::wrapping_add)
}

pub(super) fn fingerprint(design: &Design) -> u64 {
    let tile = &design.tile;
    let count = tile.shape.side_count();
    let edges = |turn: usize| {
        (0..count).map(move |side| {
            tile.edges[(side + count - turn) % count].parts().map(|part| part.map(|terrain| &terrain.name))
        })
    };
    // Only the turns that put the edges first in the alphabet can give the smallest form.
    let best = tile.shape.turns().min_by(|&a, &b| edges(a).cmp(edges(b))).unwrap_or(0);
    let turns = tile.shape.turns().filter(|&turn| edges(turn).eq(edges(best)));
    let pictures = [&tile.image, &tile.back].map(|picture| picture.as_ref().map(|picture| picture.fingerprint));
    let plainest = turns.map(|turn| Turned { design, turn }.fingerprint()).min();
    hash((tile.shape, sum(edges(best).enumerate().map(hash)), pictures, tile.is_image_mirrored, plainest))
}

struct Turned<'a> {
    design: &'a Design,
    /// By how many sides.
    turn: usize,
}

impl Turned<'_> {
    fn side(&self, number: usize) -> usize {
        (number + self.turn) % self.design.tile.shape.side_count()
    }

    fn space(&self, space: TileSpace) -> TileSpace {
        self.design.tile.shape.space_at(self.turned(space.square().center()))
    }

    fn turned(&self, point: Point) -> Point {
        let shape = self.design.tile.shape;
        let centre = shape.size().to_rect().center();
        let mut arm = point - centre;
        for _ in 0..4 * self.turn / shape.side_count() {
            arm = arm.turn_90();
        }
        centre + arm
    }

    fn point(&self, point: &Spanned<Point>) -> u64 {
        let turned = self.turned(point.value);
        hash([turned.x, turned.y].map(|coordinate| (coordinate * 1000.0).round() as i64))
    }

    fn half_sides(&self, halves: Set) -> Set {
        halves.iter().map(|half| 2 * self.side(half / 2) + half % 2).collect()
    }

    fn farm(&self, name: FarmName) -> u64 {
        let topology = &self.design.topology;
        hash(topology.farm_named(name).map(|farm| self.half_sides(topology.farms[farm].sides)))
    }

    fn own(&self, part: Part) -> u64 {
        let tile = &self.design.tile;
        let marks = sum(tile.marks_of(part).iter().map(|mark| hash(&mark.name)));
        let place = tile.place_of(part).map(|place| match place.value {
            Place::Farm(name) => self.farm(name),
            Place::City(city) => sum(tile.segments[city.segment].sides().map(|side| hash(self.side(side.0)))),
        });
        let via = |points: &[Spanned<Point>]| sum(points.iter().map(|point| self.point(point)));
        let traits = match part {
            Part::Segment(index) => {
                let segment = &tile.segments[index];
                let spaces: Set = segment.spaces().map(|space| self.space(space).0).collect();
                let ground = (spaces, self.half_sides(segment.halves));
                hash((&segment.terrain.name, segment.claimable, segment.level, ground, via(&segment.via)))
            }
            Part::Site(index) => {
                let site = &tile.sites[index];
                let size = site.size.map(|size| size.to_bits());
                hash((&site.kind.name, self.space(site.space), size, via(site.at.as_slice())))
            }
            Part::Separator(index) => hash((tile.separators[index].kind, via(&tile.separators[index].via))),
        };
        hash((traits, marks, place))
    }

    fn fingerprint(&self) -> u64 {
        let Design { tile, topology } = self.design;
        let (first_site, first_separator) = (tile.segments.len(), tile.segments.len() + tile.sites.len());
        let mut hashes: Vec<u64> = tile.parts().map(|part| self.own(part)).collect();
        // What each part names, and whether as an end, a bridge or a way through. An area is known by its half-sides.
        let mut named: Vec<(usize, Anchor, u64)> = Vec::new();
        for (index, segment) in tile.segments.iter().enumerate() {
            let ends = segment.ends.iter().filter(|_| segment.terrain.is_line());
            named.extend(ends.map(|end| (index, end.value.into(), 0)));
            named.extend(segment.through.map(|area| (index, Anchor::Segment(area.value), 2)));
        }
        for (index, separator) in (first_separator..).zip(&tile.separators) {
            named.extend(separator.joins.iter().map(|anchor| (index, anchor.value, 0)));
        }
        for (upper, lower) in tile.bridges() {
            named.push((upper, Anchor::Segment(Stretch { side: None, ..lower.value }), 1));
        }
        let mut links: Vec<(usize, usize, u64)> = Vec::new();
        for (from, anchor, role) in named {
            match anchor {
                Anchor::Middle(side) => hashes[from] = sum([hashes[from], hash(("side", self.side(side.0)))]),
                Anchor::Corner(corner) => hashes[from] = sum([hashes[from], hash(("corner", self.side(corner.0)))]),
                Anchor::Site(site) => links.push((from, first_site + site, role)),
                Anchor::Segment(Stretch { segment, side }) => {
                    let stretch = side.filter(|_| tile.is_cut(segment)).map(|side| self.side(side.0));
                    links.push((from, segment, hash((role, stretch))));
                }
            }
        }
        for _ in 0..ROUNDS {
            let before = hashes.clone();
            for &(from, to, role) in &links {
                hashes[from] = sum([hashes[from], hash((0, role, before[to]))]);
                hashes[to] = sum([hashes[to], hash((1, role, before[from]))]);
            }
        }
        let cities = |farm: Farm| sum(farm.cities.iter().map(|city| hashes[city]));
        let farms = topology.farms.iter().map(|&farm| hash((self.half_sides(farm.sides), cities(farm))));
        let marks =
            tile.marks.iter().map(|entry| hash((&entry.mark.name, entry.farm.map(|farm| self.farm(farm.value)))));
        hash((sum(farms), sum(marks), sum(hashes.iter().map(hash))))
    }
}
