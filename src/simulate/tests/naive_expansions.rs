//! The model packs and the manual's examples of rules, each written out by itself on the naive table.

use std::collections::{BTreeMap, BTreeSet};

use super::naive::{Key, Naive, Place, around, has_mark};
use crate::design::TileRef;
use crate::game::Placement;
use crate::model::{End, Spot};

#[derive(Default, Clone)]
pub struct Expanded {
    pub table: Naive,
    pub has_trade_routes: bool,
    /// One place of each feature that has been completed.
    completed: Vec<Place>,
    goods: BTreeMap<(&'static str, usize), usize>,
    /// By kind of feature: the largest so far, and who completed it.
    records: BTreeMap<String, (usize, usize)>,
}

const GOODS: [&str; 3] = ["wine", "grain", "cloth"];

impl Expanded {
    pub fn newest(&self) -> Vec<Place> {
        self.places_on(self.table.tiles.len() - 1)
    }

    fn places_on(&self, tile: usize) -> Vec<Place> {
        self.table.tiles[tile].0.design().spots().map(|spot| (tile, spot)).collect()
    }

    fn of_kind(&self, places: impl IntoIterator<Item = Place>, kind: &str) -> Vec<Place> {
        places.into_iter().filter(|&place| self.table.kind(place) == kind).collect()
    }

    fn size(&self, feature: &[Place]) -> usize {
        feature.iter().flat_map(|&place| self.table.spaces_of(place)).collect::<BTreeSet<_>>().len()
    }

    fn tiles_in(&self, spaces: impl IntoIterator<Item = Key>) -> BTreeSet<usize> {
        spaces.into_iter().filter_map(|space| self.table.spaces.get(&space)).flatten().copied().collect()
    }

    pub fn figures_on(&self, feature: &[Place]) -> Vec<(Place, usize, String)> {
        self.table.figures.iter().filter(|(place, ..)| feature.contains(place)).cloned().collect()
    }

    /// Which way a river's two ends point from the middle of its tile, added up. It is 0 unless the river bends.
    fn lean(&self, river: Place) -> Key {
        let middle = self.table.spaces_of(river)[0];
        match self.table.points_of(river)[..] {
            [one, other] => (one.0 + other.0 - 2 * middle.0, one.1 + other.1 - 2 * middle.1),
            _ => (0, 0),
        }
    }

    pub fn is_legal(&self, tile: &TileRef, placement: Placement) -> bool {
        if !self.table.is_legal(tile, placement) {
            return false;
        }
        let mut next = self.clone();
        next.table.lay(tile.clone(), placement);
        let is_feud = |city: Place| {
            ["pennant", "red-pennant"].iter().all(|name| next.table.marks(&next.table.flood(city), name) > 0)
        };
        let is_astray = |river: Place| {
            let touches = |other: &Place| {
                other.0 != river.0
                    && next.table.points_of(*other).iter().any(|point| next.table.points_of(river).contains(point))
            };
            let upstream: Vec<Place> = next.table.flood(river).into_iter().filter(touches).collect();
            // Two bends that touch lean towards each other. In a U-turn, they lean the same way across that.
            let is_u_turn = |&other: &Place| {
                let (ours, theirs) = (next.lean(river), next.lean(other));
                ours != (0, 0) && theirs != (0, 0) && (ours.0 + theirs.0, ours.1 + theirs.1) != (0, 0)
            };
            upstream.is_empty() || upstream.iter().any(is_u_turn)
        };
        !next.of_kind(next.newest(), "city").into_iter().any(is_feud)
            && (tile.pack.about.id != "river" || !next.of_kind(next.newest(), "river").into_iter().any(is_astray))
    }

    /// The sites and cities at which a road ends, and the roads that end at a site or city.
    fn ends(&self, feature: &[Place]) -> Vec<Place> {
        let mut found = Vec::new();
        for &(tile, spot) in feature {
            for (index, road) in self.table.tiles[tile].0.tile().segments.iter().enumerate() {
                for end in road.ends.iter() {
                    let end = match end.value {
                        End::Site(site) => Spot::Site(site),
                        End::Gate(city) => Spot::Segment(city.segment),
                        _ => continue,
                    };
                    found.extend(
                        [(Spot::Segment(index), end), (end, Spot::Segment(index))]
                            .into_iter()
                            .filter(|pair| pair.0 == spot)
                            .map(|pair| (tile, pair.1)),
                    );
                }
            }
        }
        found
    }

    fn features(&self, places: impl IntoIterator<Item = Place>) -> Vec<Vec<Place>> {
        let mut features: Vec<Vec<Place>> = Vec::new();
        for place in places {
            if features.iter().all(|known| !known.contains(&place)) {
                features.push(self.table.flood(place));
            }
        }
        features
    }

    fn corners(&self, site: Place) -> [Key; 4] {
        let (x, y) = self.table.spaces_of(site)[0];
        [(x - 4, y - 4), (x + 4, y - 4), (x - 4, y + 4), (x + 4, y + 4)]
    }

    fn around_tile(&self, tile: usize) -> usize {
        let own: Vec<Key> =
            self.table.spaces.iter().filter(|(_, tiles)| tiles.contains(&tile)).map(|(&space, _)| space).collect();
        let ring: BTreeSet<Key> = own.iter().flat_map(|&space| around(space)).collect();
        ring.iter().filter(|space| !own.contains(space) && self.table.spaces.contains_key(space)).count()
    }

    fn is_complete(&self, feature: &[Place]) -> bool {
        match &*self.table.kind(feature[0]) {
            "fish-hut" => self.corners(feature[0]).iter().all(|corner| self.table.spaces.contains_key(corner)),
            "castle" => self.around_tile(feature[0].0) == 10,
            "minster" => self.features(self.ends(feature)).iter().all(|road| self.table.is_complete(road)),
            _ => self.table.is_complete(feature),
        }
    }

    pub fn worth(&self, feature: &[Place], player: usize) -> i64 {
        let (done, size, marks) =
            (self.is_complete(feature), self.size(feature), |name| self.table.marks(feature, name));
        let tiles: BTreeSet<usize> = feature.iter().map(|place| place.0).collect();
        let having = |thing| tiles.iter().filter(|&&tile| self.table.tiles[tile].0.tile().has(thing)).count();
        let extras = 3 * having("castle") + having("shed");
        let points = match &*self.table.kind(feature[0]) {
            "road" => {
                size * (1 + usize::from(done && !self.of_kind(self.ends(feature), "minster").is_empty())) + extras
            }
            "city" => {
                let points = (size + marks("pennant") + marks("red-pennant")) * (1 + usize::from(done)) + extras;
                if done && size <= 2 { points.div_ceil(2) } else { points }
            }
            "monastery" | "shrine" | "garden" => 1 + self.table.neighbours(feature[0]),
            "fish-hut" if done => {
                let has_river = |corner: &&Key| {
                    self.tiles_in([**corner]).iter().any(|&tile| self.table.tiles[tile].0.tile().has("river"))
                };
                7 + 2 * self.corners(feature[0]).iter().filter(has_river).count()
            }
            "fish-hut" => 0,
            "castle" => 2 + self.around_tile(feature[0].0),
            "minster" => self.features(self.ends(feature)).iter().map(|road| self.size(road)).sum(),
            "farm" => {
                let has_pig = self.figures_on(feature).iter().any(|(_, owner, name)| *owner == player && name == "pig");
                (3 + usize::from(has_pig)) * self.table.supplied(feature) + having("shed")
            }
            other => panic!("a follower holds a {other}"),
        };
        points as i64
    }

    fn winners(&self, feature: &[Place]) -> Vec<usize> {
        let mut strengths: BTreeMap<usize, usize> = BTreeMap::new();
        for (_, owner, name) in self.figures_on(feature) {
            *strengths.entry(owner).or_default() += match &*name {
                "follower" | "abbot" => 1,
                "big" => 2,
                "mayor" => self.table.marks(feature, "pennant"),
                _ => 0,
            };
        }
        let most = strengths.values().copied().max().filter(|&most| most > 0);
        strengths.into_iter().filter(|&(_, strength)| Some(strength) == most).map(|(player, _)| player).collect()
    }

    pub fn take_home(&mut self, place: Place) {
        let (_, player, _) = self.table.figures.extract_if(.., |figure| figure.0 == place).next().unwrap();
        let feature = self.table.flood(place);
        if self.figures_on(&feature).iter().all(|(_, owner, name)| *owner != player || is_helper(name)) {
            self.table.figures.retain(|(place, owner, _)| *owner != player || !feature.contains(place));
        }
    }

    fn watchtower(&self, stand: Place) -> i64 {
        let tower = |mark| has_mark(&self.table.tiles[stand.0].0, mark);
        if !self.table.tiles[stand.0].0.tile().has("watchtower") {
            return 0;
        }
        let middle = self.table.spaces_of(stand)[0];
        let nine: Vec<Key> = around(middle).chain([middle]).collect();
        let tiles = self.tiles_in(nine.clone());
        let having = |thing| tiles.iter().filter(|&&tile| self.table.tiles[tile].0.tile().has(thing)).count();
        // A farm on a double tile lies in both its spaces.
        let is_seen = |place: Place| match place.1 {
            Spot::Farm(_) => tiles.contains(&place.0),
            _ => self.table.spaces_of(place).iter().any(|space| nine.contains(space)),
        };
        let followers =
            self.table.figures.iter().filter(|(place, _, name)| !is_helper(name) && is_seen(*place)).count();
        let pennants: usize = tiles.iter().map(|&tile| has_mark(&self.table.tiles[tile].0, "pennant")).sum();
        let points =
            tower("1-road") * having("road") + tower("1-city") * having("city") + tower("2-pennant") * 2 * pennants;
        (points + tower("2-follower") * 2 * followers + tower("3-monastery") * 3 * having("monastery")) as i64
    }

    fn other_cities_by_road(&self, city: &[Place]) -> usize {
        let (mut reached, mut next) = (vec![city.to_vec()], 0);
        while let Some(feature) = reached.get(next).cloned() {
            if next == 0 || ["road", "junction"].contains(&&*self.table.kind(feature[0])) {
                let known = reached.concat();
                reached.extend(self.features(self.ends(&feature).into_iter().filter(|end| !known.contains(end))));
            }
            next += 1;
        }
        self.of_kind(reached.iter().map(|feature| feature[0]), "city").len() - 1
    }

    /// The features that the last tile has completed.
    pub fn take_completed(&mut self) -> Vec<Vec<Place>> {
        let all = (0..self.table.tiles.len()).flat_map(|tile| self.places_on(tile));
        let sites = all.filter(|place| matches!(place.1, Spot::Site(_)) && !self.completed.contains(place));
        let mut features =
            self.features(self.newest().into_iter().filter(|place| matches!(place.1, Spot::Segment(_))).chain(sites));
        features.retain(|feature| self.is_complete(feature));
        self.completed.extend(features.iter().map(|feature| feature[0]));
        features
    }

    pub fn score_turn(&mut self, player: usize, points: &mut [i64]) {
        let features = self.take_completed();
        for (place, owner, name) in self.figures_on(&features.concat()) {
            points[owner] += if is_helper(&name) { 0 } else { self.watchtower(place) };
        }
        for feature in &features {
            let (kind, size) = (self.table.kind(feature[0]), self.size(feature));
            for good in GOODS {
                *self.goods.entry((good, player)).or_default() += self.table.marks(feature, good);
            }
            if self.records.get(&kind).is_none_or(|&(record, _)| size > record) {
                self.records.insert(kind.clone(), (size, player));
            }
            let rival = [("shrine", "monastery"), ("monastery", "shrine")].into_iter().find(|pair| pair.0 == kind);
            if let Some((_, rival)) = rival.filter(|_| !self.winners(feature).is_empty()) {
                let near = self.tiles_in(around(self.table.spaces_of(feature[0])[0]));
                let rivals = self.of_kind(near.into_iter().flat_map(|tile| self.places_on(tile)), rival);
                self.table.figures.retain(|(place, ..)| !rivals.contains(place) || self.completed.contains(place));
            }
            for winner in self.winners(feature) {
                let routes =
                    if self.has_trade_routes && kind == "city" { self.other_cities_by_road(feature) } else { 0 };
                points[winner] += self.worth(feature, winner) + 2 * routes as i64;
            }
            self.table.figures.retain(|(place, ..)| !feature.contains(place));
        }
    }

    pub fn score_end(&self, points: &mut [i64]) {
        for feature in self.features(self.table.figures.iter().map(|figure| figure.0)) {
            for winner in self.winners(&feature) {
                points[winner] +=
                    self.worth(&feature, winner) - 5 * i64::from(self.table.marks(&feature, "plague") > 0);
            }
        }
        for good in GOODS {
            let held: Vec<usize> =
                (0..points.len()).map(|player| self.goods.get(&(good, player)).copied().unwrap_or(0)).collect();
            for (points, own) in points.iter_mut().zip(&held) {
                *points += 10 * i64::from(*own > 0 && held.iter().all(|other| other <= own));
            }
        }
        for kind in ["city", "road"] {
            if let Some(&(_, holder)) = self.records.get(kind) {
                points[holder] += self.of_kind(self.completed.clone(), kind).len() as i64;
            }
        }
    }
}

pub fn is_helper(figure: &str) -> bool {
    ["pig", "builder"].contains(&figure)
}
