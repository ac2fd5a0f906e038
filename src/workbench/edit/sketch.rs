//! A tile as it would be written, in which things refer to each other by name.
//!
//! A name such as `road:N` stays true while segments are merged and split, which an index would not.

use kurbo::Point;
use serde::Serialize;

use super::command::Place;
use crate::model::{self, End, Kinds, Level, Part, SeparatorKind, Shape, Side, Tile, TileSpace};

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Sketch {
    pub shape: Shape,
    /// The parts of each side.
    pub edges: Vec<Vec<String>>,
    pub segments: Vec<Segment>,
    /// All of them, in the tile's order. Only those that need it are written.
    pub sites: Vec<Site>,
    pub separators: Vec<Separator>,
    pub marks: Vec<Mark>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(super) struct Segment {
    pub kind: String,
    pub id: Option<String>,
    pub joins: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bridges: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub through: Vec<String>,
    /// Each of these three is given only where it is not the usual.
    pub claimable: Option<bool>,
    pub tunnel: Option<bool>,
    pub viaduct: Option<bool>,
    #[serde(rename = "in")]
    pub place: Option<String>,
    pub space: Option<[usize; 2]>,
    pub spaces: Option<Vec<[usize; 2]>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub via: Vec<Place>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(super) struct Site {
    pub id: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
    #[serde(rename = "in")]
    pub place: Option<String>,
    pub space: Option<[usize; 2]>,
    pub at: Option<Place>,
    pub size: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(super) struct Separator {
    pub kind: SeparatorKind,
    pub joins: Vec<String>,
    #[serde(rename = "in")]
    pub place: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub via: Vec<Place>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(into = "toml::Value")]
pub(super) struct Mark {
    pub id: String,
    pub place: Option<String>,
    pub at: Option<Place>,
}

impl From<Mark> for toml::Value {
    fn from(Mark { id, place, at }: Mark) -> Self {
        if place.is_none() && at.is_none() {
            return id.into();
        }
        let details = [("id", Some(id.into())), ("in", place.map(Self::from)), ("at", at.map(|at| at.to_vec().into()))];
        Self::Table(details.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect())
    }
}

impl Segment {
    pub fn new(kind: &str, joins: impl IntoIterator<Item = String>) -> Self {
        Self { kind: kind.to_owned(), joins: joins.into_iter().collect(), ..Self::default() }
    }

    pub fn put_on_the_ground(&mut self) {
        (self.bridges, self.through, self.tunnel, self.viaduct) = Default::default();
    }
}

pub(super) fn kind_of(name: &str) -> &str {
    name.split(':').next().unwrap_or(name)
}

fn coordinates(point: Point) -> Place {
    [point.x, point.y]
}

impl Sketch {
    pub fn blank(shape: Shape, edges: Vec<Vec<String>>) -> Self {
        Self { shape, edges, segments: Vec::new(), sites: Vec::new(), separators: Vec::new(), marks: Vec::new() }
    }

    pub fn of(tile: &Tile) -> Self {
        let place = |part: Part| {
            tile.place_of(part).map(|place| match place.value {
                model::Place::Farm(farm) => tile.farm_name(farm),
                model::Place::City(area) => tile.stretch_name(area),
            })
        };
        let pin = |holder, rank| tile.pin(holder, rank).map(|at| coordinates(at.value));
        let marks = |part: Part| {
            let mark = |(rank, id): (usize, String)| Mark { id, place: None, at: pin(Some(part), rank) };
            tile.marks_of(part).iter().map(|mark| mark.name.clone()).enumerate().map(mark).collect()
        };
        let unusual = |space: TileSpace| (space.0 != 0).then(|| space.numbers());
        let segment = |(index, segment): (usize, &model::Segment)| Segment {
            kind: segment.terrain.name.clone(),
            id: segment.id.clone(),
            joins: segment.ends.iter().map(|end| end_name(tile, end.value)).collect(),
            marks: marks(Part::Segment(index)),
            bridges: segment.bridges.iter().map(|lower| tile.stretch_name(lower.value)).collect(),
            through: segment.through.iter().map(|area| tile.stretch_name(area.value)).collect(),
            claimable: (!segment.claimable).then_some(false),
            tunnel: (segment.level == Level::Tunnel).then_some(true),
            viaduct: (segment.level == Level::Viaduct).then_some(true),
            place: place(Part::Segment(index)),
            space: segment.spaces().next().filter(|_| segment.ends.is_empty()).and_then(unusual),
            spaces: segment.occupancy.stated.map(|_| segment.spaces().map(TileSpace::numbers).collect()),
            via: segment.via.iter().map(|point| coordinates(point.value)).collect(),
        };
        let site = |(index, site): (usize, &model::Site)| Site {
            id: site_name(tile, index),
            marks: marks(Part::Site(index)),
            place: place(Part::Site(index)),
            space: unusual(site.space).filter(|_| site.at.is_none()),
            at: site.at.map(|at| coordinates(at.value)),
            size: site.size.map(|size| size.value),
        };
        let separator = |(index, separator): (usize, &model::Separator)| Separator {
            kind: separator.kind,
            joins: separator.joins.iter().map(|anchor| tile.anchor_name(anchor.value)).collect(),
            place: place(Part::Separator(index)),
            via: separator.via.iter().map(|point| coordinates(point.value)).collect(),
        };
        let mark = |(rank, entry): (usize, &model::TileMark)| Mark {
            id: entry.mark.name.clone(),
            place: entry.farm.map(|farm| tile.farm_name(farm.value)),
            at: pin(None, rank),
        };
        Self {
            shape: tile.shape,
            edges: tile.edges.iter().map(|edge| edge.words().into_iter().map(String::from).collect()).collect(),
            segments: tile.segments.iter().enumerate().map(segment).collect(),
            sites: tile.sites.iter().enumerate().map(site).collect(),
            separators: tile.separators.iter().enumerate().map(separator).collect(),
            marks: tile.marks.iter().enumerate().map(mark).collect(),
        }
    }

    /// The keys of its `[[tile]]`. An empty list is among them.
    pub fn keys(&self, kinds: &Kinds) -> toml::Table {
        fn list<T: Serialize>(items: impl IntoIterator<Item = T>) -> toml::Value {
            toml::Value::try_from(Vec::from_iter(items)).expect("a sketch holds only texts, numbers and lists")
        }
        let is_written =
            |site: &&Site| **site != Site { id: site.id.clone(), ..Site::default() } || !self.is_joined(&site.id);
        let keys = [
            ("edges", self.written_edges(kinds)),
            ("segments", list(&self.segments)),
            ("sites", list(self.sites.iter().filter(is_written))),
            ("separators", list(&self.separators)),
            ("marks", list(&self.marks)),
        ];
        keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }

    fn written_edges(&self, kinds: &Kinds) -> toml::Value {
        if self.edges.iter().any(|parts| parts.len() != 1) {
            let parts =
                |parts: &Vec<String>| if let [only] = &parts[..] { only.clone().into() } else { parts.clone().into() };
            return toml::Value::Table(
                self.shape.side_names().into_iter().map(String::from).zip(self.edges.iter().map(parts)).collect(),
            );
        }
        let letter = |parts: &Vec<String>| kinds.terrains.get(&parts[0])?.traits.letter;
        self.edges
            .iter()
            .map(letter)
            .collect::<Option<String>>()
            .unwrap_or_else(|| self.edges.concat().join(" "))
            .into()
    }

    fn is_joined(&self, name: &str) -> bool {
        let joins =
            self.segments.iter().map(|segment| &segment.joins).chain(self.separators.iter().map(|it| &it.joins));
        joins.flatten().any(|join| join == name)
    }

    /// The segments that end at a site.
    pub fn ending_at(&self, site: &str) -> Vec<usize> {
        (0..self.segments.len()).filter(|&index| self.segments[index].joins.iter().any(|join| join == site)).collect()
    }

    /// The side that an entry of `joins` is, or is half of.
    pub fn side_of(&self, join: &str) -> Option<Side> {
        self.shape.side_named(join).or_else(|| Some(self.shape.half_side_named(join)?.side()))
    }

    /// The names by which others may refer to a segment.
    pub fn names_of(&self, index: usize) -> Vec<String> {
        let segment = &self.segments[index];
        let on_rim = segment.joins.iter().filter(|join| self.side_of(join).is_some());
        on_rim.chain(&segment.id).map(|label| format!("{}:{label}", segment.kind)).collect()
    }

    /// The segment that a name such as `road:N` stands for.
    pub fn segment_named(&self, name: &str) -> Option<usize> {
        let (kind, label) = name.split_once(':')?;
        let side = self.shape.side_named(label);
        let has = |segment: &Segment| {
            segment.id.as_deref() == Some(label)
                || segment.joins.iter().any(|join| join == label || (side.is_some() && self.side_of(join) == side))
        };
        self.segments.iter().position(|segment| segment.kind == kind && has(segment))
    }

    /// Adds a site, with a label if there is another of its kind, and gives its name.
    pub fn add_site(&mut self, kind: &str, space: Option<TileSpace>) -> String {
        // Only with a label can an `end` be named again.
        let mut names =
            [kind.to_owned()].into_iter().filter(|_| kind != "end").chain((2..).map(|n| format!("{kind}:{n}")));
        let id = names.find(|name| self.sites.iter().all(|site| site.id != *name)).unwrap_or_default();
        let space = space.filter(|space| space.0 != 0).map(TileSpace::numbers);
        self.sites.push(Site { id: id.clone(), space, ..Site::default() });
        id
    }

    /// A line from a side to an end of its own.
    pub fn add_stub(&mut self, kind: &str, side: Side, kinds: &Kinds) {
        let end = self.add_site(usual_end(kind, kinds), Some(self.shape.space_of(side)));
        self.segments.push(Segment::new(kind, [self.shape.side_name(side).to_owned(), end]));
    }

    /// Changes each reference, or drops it for None.
    pub fn rename(&mut self, new: impl Fn(&str) -> Option<String>) {
        let in_list = |names: &mut Vec<String>| {
            let mut kept: Vec<String> = Vec::new();
            for name in names.iter().filter_map(|name| new(name)) {
                if !kept.contains(&name) {
                    kept.push(name);
                }
            }
            *names = kept;
        };
        for segment in &mut self.segments {
            for names in [&mut segment.joins, &mut segment.bridges, &mut segment.through] {
                in_list(names);
            }
        }
        for separator in &mut self.separators {
            in_list(&mut separator.joins);
        }
        let of_segments = self.segments.iter_mut().map(|it| &mut it.place);
        let places = of_segments.chain(self.sites.iter_mut().map(|it| &mut it.place));
        for place in places.chain(self.separators.iter_mut().map(|it| &mut it.place)) {
            *place = place.as_deref().and_then(&new);
        }
    }

    pub fn remove_site(&mut self, name: &str) {
        self.sites.retain(|site| site.id != name);
        self.rename(|other| (other != name).then(|| other.to_owned()));
    }

    /// Mends what an edit has left hanging. `before` is the sketch as it was.
    pub fn tidy(&mut self, before: &Self, kinds: &Kinds) {
        // Each round may leave something else hanging, and a chain of gates is never longer than this.
        for _ in 0..=before.segments.len() {
            self.tidy_segments(before, kinds);
            for site in before.sites.iter().filter(|site| !before.ending_at(&site.id).is_empty()) {
                match self.ending_at(&site.id)[..] {
                    [] => self.remove_site(&site.id),
                    [only] if kind_of(&site.id) == "junction" && before.ending_at(&site.id).len() > 1 => {
                        let end = usual_end(&self.segments[only].kind, kinds);
                        self.change_site(&site.id, end);
                    }
                    _ => {}
                }
            }
            let now = self.clone();
            self.rename(|name| now.surviving(name, before, kinds));
        }
        let (shape, edges) = (self.shape, self.edges.clone());
        for separator in &mut self.separators {
            separator.joins.retain(|join| shape.side_named(join).is_none_or(|side| edges[side.0] == ["field"]));
        }
        self.separators.retain(|separator| separator.joins.len() > 1);
    }

    fn tidy_segments(&mut self, before: &Self, kinds: &Kinds) {
        for mut segment in std::mem::take(&mut self.segments) {
            let is_line = kinds.terrains.get(&segment.kind).is_some_and(|terrain| terrain.is_line());
            match &segment.joins[..] {
                [] if is_line || !before.segments.contains(&segment) && segment.id.is_none() => continue,
                [only] if is_line => {
                    let Some(side) = self.side_of(only) else { continue };
                    segment.joins.push(self.add_site(usual_end(&segment.kind, kinds), Some(self.shape.space_of(side))));
                    segment.put_on_the_ground();
                    segment.via.clear();
                }
                _ => {}
            }
            self.segments.push(segment);
        }
    }

    /// What a reference has become. One to a segment follows it to another of its sides.
    fn surviving(&self, name: &str, before: &Self, kinds: &Kinds) -> Option<String> {
        if !name.contains(':') || !kinds.terrains.contains_key(kind_of(name)) || self.segment_named(name).is_some() {
            return Some(name.to_owned());
        }
        before.names_of(before.segment_named(name)?).into_iter().find(|other| self.segment_named(other).is_some())
    }

    /// Puts a site of another kind in the place of one.
    pub fn change_site(&mut self, name: &str, kind: &str) {
        let Some(index) = self.sites.iter().position(|site| site.id == name) else { return };
        let old = self.sites.remove(index);
        let id = self.add_site(kind, None);
        self.sites.pop();
        self.sites.insert(index, Site { id: id.clone(), ..old });
        self.rename(|other| Some(if other == name { &id } else { other }.to_owned()));
    }

    /// The same without `at` and `via`.
    pub fn unhinted(&self) -> Self {
        let mut plain = self.clone();
        for segment in &mut plain.segments {
            (segment.via, segment.spaces) = Default::default();
        }
        for separator in &mut plain.separators {
            separator.via.clear();
        }
        for site in &mut plain.sites {
            let space = site.at.take().map(|[x, y]| self.shape.space_at(Point::new(x, y)));
            site.space = site.space.or(space.filter(|space| space.0 != 0).map(TileSpace::numbers));
        }
        let of_parts =
            plain.segments.iter_mut().map(|it| &mut it.marks).chain(plain.sites.iter_mut().map(|it| &mut it.marks));
        for mark in of_parts.chain([&mut plain.marks]).flatten() {
            mark.at = None;
        }
        plain
    }
}

/// Each plain `end` is another site, so all but the first of several get labels.
pub(super) fn site_name(tile: &Tile, site: usize) -> String {
    let is_a_further_end = !tile.site_is_nameable(site) && (0..site).any(|earlier| !tile.site_is_nameable(earlier));
    if is_a_further_end { format!("end:no{}", site + 1) } else { tile.site_name(site) }
}

fn end_name(tile: &Tile, end: End) -> String {
    if let End::Site(site) = end { site_name(tile, site) } else { tile.end_name(end) }
}

/// The kind of site at which a line of some terrain ends by itself.
fn usual_end(terrain: &str, kinds: &Kinds) -> &'static str {
    let is_water = kinds.terrains.get(terrain).is_some_and(|terrain| terrain.form() == model::Form::River);
    if is_water { "spring" } else { "house" }
}
