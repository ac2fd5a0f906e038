//! A second scorer that shares nothing with the first. It finds neighbours by where their sides lie in the plane,
//! floods every feature afresh, and has the rules of the bundled packs written into it.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::Point;

use crate::design::TileRef;
use crate::game::Placement;
use crate::model::{Shape, Side, Spot, Terrain};

/// The different terrains that may lie against each other.
const MEETINGS: [[&str; 2]; 3] = [["gate", "road"], ["gate", "field"], ["crag", "field"]];

/// A point of the table, in quarters of a side.
pub type Key = (i64, i64);
/// A spot on the tile with this number.
pub type Place = (usize, Spot);

#[derive(Default, Clone)]
pub struct Naive {
    pub tiles: Vec<(TileRef, Placement)>,
    /// The sides that have their middle at a point.
    middles: BTreeMap<Key, Vec<(usize, Side)>>,
    /// How many rims pass through a point.
    rims: BTreeMap<Key, usize>,
    /// The spots that reach a point of some rim.
    reaching: BTreeMap<Key, Vec<Place>>,
    /// The tiles on each quarter of a space, by a point inside it.
    ground: BTreeSet<Key>,
    pub spaces: BTreeMap<Key, Vec<usize>>,
    /// Each with its owner and its name.
    pub figures: Vec<(Place, usize, String)>,
}

fn key(placement: Placement, point: Point) -> Key {
    let (mut x, mut y) = ((point.x * 4.0).round() as i64, (point.y * 4.0).round() as i64);
    for _ in 0..placement.rotation.degrees() / 90 {
        (x, y) = (4 - y, x);
    }
    (x + 4 * i64::from(placement.at.x), y + 4 * i64::from(placement.at.y))
}

/// The middle of one of a tile's spaces, by its column and row.
fn space(placement: Placement, (x, y): (usize, usize)) -> Key {
    key(placement, Point::new(x as f64 + 0.5, y as f64 + 0.5))
}

fn own_spaces(shape: Shape) -> Vec<(usize, usize)> {
    let far = shape
        .outline()
        .into_iter()
        .fold(Point::ZERO, |far, corner| Point::new(far.x.max(corner.x), far.y.max(corner.y)));
    (0..far.x as usize).flat_map(|x| (0..far.y as usize).map(move |y| (x, y))).collect()
}

/// The terrain at each of the three points of a side.
fn terrains(tile: &TileRef, placement: Placement, side: Side) -> BTreeMap<Key, Option<Terrain>> {
    let (edge, point) = (tile.tile().edge(side), |along| key(placement, tile.tile().shape.side_point(side, along)));
    BTreeMap::from([
        (point(0.25), edge.grounds[0].clone()),
        (point(0.5), edge.line.clone()),
        (point(0.75), edge.grounds[1].clone()),
    ])
}

pub fn around((x, y): Key) -> impl Iterator<Item = Key> {
    [-4, 0, 4]
        .into_iter()
        .flat_map(move |dx| [-4, 0, 4].map(|dy| (x + dx, y + dy)))
        .filter(move |&other| other != (x, y))
}

fn ground(tile: &TileRef, placement: Placement) -> Vec<Key> {
    let shape = tile.tile().shape;
    let quarters = [(0.5, 0.25), (0.75, 0.5), (0.5, 0.75), (0.25, 0.5)];
    let points = own_spaces(shape)
        .into_iter()
        .flat_map(|own| quarters.map(|(x, y)| Point::new(x + own.0 as f64, y + own.1 as f64)));
    points.filter(|&point| shape.depth(point) > 0.0).map(|point| key(placement, point)).collect()
}

fn rim_points(tile: &TileRef, placement: Placement, spot: Spot) -> Vec<Key> {
    let (design, shape) = (tile.design(), tile.tile().shape);
    let points: Vec<Point> = match spot {
        Spot::Segment(index) if design.tile.segments[index].terrain.is_area() => design.tile.segments[index]
            .halves
            .iter()
            .map(|half| shape.side_point(Side(half / 2), [0.25, 0.75][half % 2]))
            .collect(),
        Spot::Segment(index) => design.tile.segments[index].sides().map(|side| shape.side_point(side, 0.5)).collect(),
        Spot::Site(_) => Vec::new(),
        Spot::Farm(index) => {
            design.topology.farms[index].half_sides().map(|half| shape.side_point(half.side(), half.along())).collect()
        }
    };
    points.into_iter().map(|point| key(placement, point)).collect()
}

pub fn has_mark(tile: &TileRef, name: &str) -> usize {
    tile.tile().all_marks().filter(|mark| mark.name == name).count()
}

impl Naive {
    pub fn is_legal(&self, tile: &TileRef, placement: Placement) -> bool {
        let (own, shape) = (tile.tile(), tile.tile().shape);
        let met = |side| self.middles.get(&key(placement, shape.side_point(side, 0.5))).into_iter().flatten();
        let pairs = || shape.sides().flat_map(|side| met(side).map(move |&(other, theirs)| (side, other, theirs)));
        let agree = |(side, other, theirs): (Side, usize, Side)| {
            let (other, its_placement) = &self.tiles[other];
            let name =
                |terrain: &Option<Terrain>| terrain.as_ref().map_or("field".to_owned(), |terrain| terrain.name.clone());
            let fits = |(a, b): (Option<Terrain>, Option<Terrain>)| {
                let pair = [name(&a), name(&b)];
                a == b
                    || MEETINGS
                        .iter()
                        .any(|meeting| meeting.iter().all(|terrain| pair.contains(&(*terrain).to_owned())))
            };
            let mut parts = terrains(tile, placement, side)
                .into_values()
                .zip(terrains(other, *its_placement, theirs).into_values());
            own.is_abbey() || other.tile().is_abbey() || parts.all(fits)
        };
        let (x, y) = space(placement, (0, 0));
        let is_hole =
            [(x - 4, y), (x + 4, y), (x, y - 4), (x, y + 4)].iter().all(|space| self.spaces.contains_key(space));
        ground(tile, placement).iter().all(|quarter| !self.ground.contains(quarter))
            && pairs().next().is_some()
            && pairs().all(agree)
            && (is_hole || !own.is_abbey())
    }

    pub fn lay(&mut self, tile: TileRef, placement: Placement) {
        let (number, shape) = (self.tiles.len(), tile.tile().shape);
        for side in shape.sides() {
            self.middles.entry(key(placement, shape.side_point(side, 0.5))).or_default().push((number, side));
            for point in terrains(&tile, placement, side).into_keys() {
                *self.rims.entry(point).or_default() += 1;
            }
        }
        for spot in tile.design().spots() {
            for point in rim_points(&tile, placement, spot) {
                self.reaching.entry(point).or_default().push((number, spot));
            }
        }
        for own in own_spaces(shape) {
            self.spaces.entry(space(placement, own)).or_default().push(number);
        }
        self.ground.extend(ground(&tile, placement));
        self.tiles.push((tile, placement));
    }

    pub fn points_of(&self, (tile, spot): Place) -> Vec<Key> {
        rim_points(&self.tiles[tile].0, self.tiles[tile].1, spot)
    }

    pub fn flood(&self, from: Place) -> Vec<Place> {
        let mut found = vec![from];
        let mut next = 0;
        while let Some(&place) = found.get(next) {
            for other in self.points_of(place).iter().flat_map(|point| &self.reaching[point]) {
                if !found.contains(other) && self.kind(*other) == self.kind(place) {
                    found.push(*other);
                }
            }
            next += 1;
        }
        found
    }

    pub fn kind(&self, (tile, spot): Place) -> String {
        self.tiles[tile].0.design().feature_at(spot).to_string()
    }

    /// A segment lies wherever it reaches the rim or a site, and in the further spaces that its tile's `note` gives.
    pub fn spaces_of(&self, (tile, spot): Place) -> Vec<Key> {
        let (own, placement) = (self.tiles[tile].0.tile(), self.tiles[tile].1);
        let of_site = |site: usize| space(placement, (own.sites[site].space.column(), own.sites[site].space.row()));
        let (index, segment) = match spot {
            Spot::Segment(index) => (index, &own.segments[index]),
            Spot::Site(index) => return vec![of_site(index)],
            Spot::Farm(_) => return Vec::new(),
        };
        let all = own_spaces(own.shape);
        let rim = self.points_of((tile, spot));
        let is_reached =
            |(x, y): &Key| all.len() == 1 || rim.iter().any(|point| (point.0 - x).abs().max((point.1 - y).abs()) <= 2);
        let reached = all.iter().map(|&own| space(placement, own)).filter(is_reached);
        let is_noted = |(x, y): &&(usize, usize)| {
            own.note.as_ref().is_some_and(|note| note.contains(&format!("segment {index} in {} {}", x + 1, y + 1)))
        };
        reached
            .chain(segment.sites().map(of_site))
            .chain(all.iter().filter(is_noted).map(|&own| space(placement, own)))
            .collect()
    }

    pub fn neighbours(&self, site: Place) -> usize {
        around(self.spaces_of(site)[0]).filter(|space| self.spaces.contains_key(space)).count()
    }

    pub fn is_complete(&self, feature: &[Place]) -> bool {
        match feature[0].1 {
            Spot::Segment(_) => {
                feature.iter().flat_map(|&place| self.points_of(place)).all(|point| self.rims[&point] == 2)
            }
            Spot::Site(_) => self.neighbours(feature[0]) == 8,
            Spot::Farm(_) => false,
        }
    }

    pub fn marks(&self, feature: &[Place], name: &str) -> usize {
        let on = |&(tile, spot): &Place| self.tiles[tile].0.design().marks_at(spot);
        feature.iter().flat_map(on).filter(|mark| mark.name == name).count()
    }

    fn worth(&self, feature: &[Place], has_pig: bool) -> usize {
        let (done, has) = (self.is_complete(feature), |name| self.marks(feature, name) > 0);
        let size = feature.iter().flat_map(|&place| self.spaces_of(place)).collect::<BTreeSet<_>>().len();
        match &*self.kind(feature[0]) {
            "road" => size * [[1, 1], [0, 2]][usize::from(has("inn"))][usize::from(done)],
            "river" => size * [1, 2][usize::from(done)],
            "city" => {
                let table = [[[1, 0], [2, 1]], [[0, 0], [3, 2]]];
                let rate = table[usize::from(has("cathedral"))][usize::from(done)][usize::from(has("besieged"))];
                rate * (size + self.marks(feature, "pennant"))
            }
            "forest" | "crag" => size * [1, 3][usize::from(done)],
            "monastery" | "abbey" => 1 + self.neighbours(feature[0]),
            "farm" => (3 + usize::from(has_pig) + usize::from(has("pig-herd"))) * self.supplied(feature),
            other => panic!("a follower holds a {other}"),
        }
    }

    pub fn supplied(&self, farm: &[Place]) -> usize {
        let mut cities: Vec<Vec<Place>> = Vec::new();
        for &(tile, spot) in farm {
            let Spot::Farm(index) = spot else { continue };
            for city in self.tiles[tile].0.design().topology.farms[index].cities.iter() {
                let city = (tile, Spot::Segment(city));
                if cities.iter().all(|known| !known.contains(&city)) {
                    cities.push(self.flood(city));
                }
            }
        }
        cities
            .iter()
            .filter(|city| self.kind(city[0]) == "city" && self.is_complete(city))
            .map(|city| 1 + self.marks(city, "besieged").min(1))
            .sum()
    }

    /// Scores and clears the held features that are complete, or at the end all of them.
    pub fn score(&mut self, is_the_end: bool, points: &mut [u64]) {
        for (place, ..) in self.figures.clone() {
            let feature = self.flood(place);
            if !is_the_end && !self.is_complete(&feature) {
                continue;
            }
            let on: Vec<_> = self.figures.extract_if(.., |(place, ..)| feature.contains(place)).collect();
            let count =
                |player, figure| on.iter().filter(|(_, owner, other)| *owner == player && other == figure).count();
            let strength = |player| count(player, "follower") + 2 * count(player, "big");
            let most = (0..points.len()).map(strength).max().filter(|&most| most > 0);
            for player in (0..points.len()).filter(|&player| Some(strength(player)) == most) {
                points[player] += self.worth(&feature, count(player, "pig") > 0) as u64;
            }
        }
    }

    /// The Wetlands bonuses of the last tile.
    pub fn bonus(&self) -> u64 {
        let number = self.tiles.len() - 1;
        let (tile, placement) = &self.tiles[number];
        let own: Vec<Key> = own_spaces(tile.tile().shape).into_iter().map(|own| space(*placement, own)).collect();
        let ring: BTreeSet<Key> =
            own.iter().flat_map(|&space| around(space)).filter(|space| !own.contains(space)).collect();
        let occupied: Vec<&Vec<usize>> = ring.iter().filter_map(|space| self.spaces.get(space)).collect();
        let mut completed: Vec<Vec<Place>> = Vec::new();
        for place in tile.design().spots().map(|spot| (number, spot)) {
            let is_new = ["road", "city", "monastery"].contains(&&*self.kind(place))
                && completed.iter().all(|known| !known.contains(&place));
            if is_new && self.is_complete(&self.flood(place)) {
                completed.push(self.flood(place));
            }
        }
        let is_near = occupied.iter().copied().flatten().any(|&other| has_mark(&self.tiles[other].0, "wetland") > 0);
        let marks = has_mark(tile, "water-tower") + has_mark(tile, "pennant");
        (has_mark(tile, "wetland") * completed.len() * occupied.len() + usize::from(is_near) * 3 * marks) as u64
    }

    pub fn may_escape(&self, from: Place) -> bool {
        let has_refuge = |space: Key| {
            let on = |&tile: &usize| self.tiles[tile].0.design().spots().map(move |spot| (tile, spot));
            let mut places = self.spaces.get(&space).into_iter().flatten().flat_map(on);
            places.any(|place| ["monastery", "abbey"].contains(&&*self.kind(place)) && self.spaces_of(place) == [space])
        };
        let besieged = self.flood(from).into_iter().filter(|&place| self.marks(&[place], "besieged") > 0);
        besieged.flat_map(|place| self.spaces_of(place)).flat_map(around).any(has_refuge)
    }
}
