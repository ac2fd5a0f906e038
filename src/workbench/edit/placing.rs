//! Putting sites and marks on a tile, moving them, and taking things off.

use kurbo::Point;

use super::command::{Crossing, Place, Refusal, Thing};
use super::sketch::{Mark, Segment, Sketch};
use super::trial::{Sound, Trial, crossings};
use crate::design::Design;
use crate::geometry::Polyline;
use crate::layout::Layout;
use crate::model::{Bearer, Part};
use crate::text::words;

/// A site that is dropped this near the middle of a line lands on it, in sides.
const LINE_REACH: f64 = 0.09;
/// A bend that is taken hold of this near an earlier one moves that.
const BEND_REACH: f64 = 0.25;

/// A tile as it is, with its picture.
#[derive(Clone, Copy)]
pub(super) struct Easel<'a> {
    pub before: &'a Sketch,
    pub design: &'a Design,
    pub layout: &'a Layout,
    pub trial: Trial<'a>,
}

pub(super) fn point([x, y]: Place) -> Point {
    Point::new(x, y)
}

/// As it is written.
fn rounded(place: Place) -> Place {
    place.map(|length| (length * 100.0).round() / 100.0)
}

impl Easel<'_> {
    fn distance(self, segment: usize, at: Place) -> f64 {
        let placed = &self.layout.segments[segment];
        let lines = placed.lines.iter().chain(&placed.spans).map(|line| line.nearest(point(at)).1);
        if placed.region.contains(point(at)) { 0.0 } else { lines.fold(f64::MAX, f64::min) }
    }

    fn site_at(self, at: Place) -> Option<usize> {
        self.layout.sites.iter().position(|site| site.region.contains(point(at)))
    }

    /// As `in` names it.
    pub fn farm_at(self, at: Place) -> Option<String> {
        let farm = self.layout.farms.iter().position(|farm| farm.region.contains(point(at)))?;
        let half = self.design.topology.farms[farm].half_sides().next();
        Some(half.map_or("inner".into(), |half| self.before.shape.half_side_name(half)))
    }

    /// The same, or else the area there. On a tile that is all one farm it needs no saying.
    fn ground_at(self, at: Place) -> Option<String> {
        match self.design.tile.areas().find(|&area| self.layout.segments[area].region.contains(point(at))) {
            Some(area) => self.before.names_of(area).into_iter().next(),
            None => self.farm_at(at).filter(|_| self.layout.farms.len() > 1),
        }
    }

    pub fn place_site(self, kind: &str, at: Place) -> Result<Sound, Refusal> {
        let mut sketch = self.before.clone();
        if let Some(site) = self.site_at(at) {
            sketch.change_site(&self.before.sites[site].id, kind);
            return self.trial.first_loosened([sketch]);
        }
        let lines = (0..sketch.segments.len()).filter(|&index| self.design.tile.segments[index].terrain.is_line());
        let nearest = lines.min_by(|&one, &other| self.distance(one, at).total_cmp(&self.distance(other, at)));
        if let Some(line) = nearest.filter(|&line| self.distance(line, at) < LINE_REACH) {
            return self.place_on_line(line, kind, at);
        }
        sketch.add_site(kind, Some(sketch.shape.space_at(point(at))));
        let last = sketch.sites.len() - 1;
        sketch.sites[last].place = self.ground_at(at);
        let mut pinned = sketch.clone();
        (pinned.sites[last].at, pinned.sites[last].space) = (Some(rounded(at)), None);
        // This one loses its place before the others do.
        self.trial.first([pinned, sketch.clone(), sketch.unhinted()])
    }

    /// It takes the place of the line's own end, or else cuts the line.
    fn place_on_line(self, line: usize, kind: &str, at: Place) -> Result<Sound, Refusal> {
        let (mut sketch, old) = (self.before.clone(), &self.before.segments[line]);
        let is_own_end = |join: &&String| {
            self.before.sites.iter().any(|site| site.id == **join) && self.before.ending_at(join).len() == 1
        };
        if let Some(end) = old.joins.iter().find(is_own_end) {
            sketch.change_site(end, kind);
            return self.trial.first_loosened([sketch]);
        }
        let site = sketch.add_site(kind, Some(sketch.shape.space_at(point(at))));
        let mut arms = old.joins.clone();
        // A bridge or tunnel stays on the arm that is furthest from the site, if it can.
        let reach = |join: &String| {
            sketch.side_of(join).map_or(0.0, |side| sketch.shape.side_point(side, 0.5).distance(point(at)))
        };
        arms.sort_by(|one, other| reach(other).total_cmp(&reach(one)));
        let way = |heir: usize| {
            let mut cut = sketch.clone();
            let arm = |(rank, join): (usize, &String)| match [join.clone(), site.clone()] {
                joins if rank == heir => Segment { joins: joins.into(), via: Vec::new(), spaces: None, ..old.clone() },
                joins => Segment { claimable: old.claimable, ..Segment::new(&old.kind, joins) },
            };
            cut.segments.splice(line..=line, arms.iter().enumerate().map(arm));
            cut
        };
        self.trial.first_loosened((0..arms.len()).map(way))
    }

    /// Where there is no room for it, the layout finds it a place on the same thing.
    pub fn place_mark(self, kind: &str, at: Place) -> Result<Sound, Refusal> {
        self.trial.first(self.marked(self.before, kind, at)?)
    }

    /// A sketch with one more mark: at that very place, and then anywhere on what bears it.
    fn marked(self, sketch: &Sketch, kind: &str, at: Place) -> Result<[Sketch; 2], Refusal> {
        let known = self.trial.kinds.marks.get(kind).ok_or_else(|| format!("there is no mark `{kind}`"))?;
        let (tile, on) = (&self.design.tile, &known.traits.on);
        let suits = |name: &String| on.contains(&Bearer::Kind(name.clone()));
        let segments = (0..tile.segments.len()).filter(|&index| suits(&tile.segments[index].terrain.name));
        let sites = (0..tile.sites.len()).filter(|&index| suits(&tile.sites[index].kind.name));
        let distances = (segments.map(|index| (Part::Segment(index), self.distance(index, at))))
            .chain(sites.map(|index| (Part::Site(index), self.layout.sites[index].disc.center.distance(point(at)))));
        let nearest = distances.min_by(|one, other| one.1.total_cmp(&other.1));
        let farm = self.farm_at(at).filter(|_| on.contains(&Bearer::Farm));
        let is_free = farm.is_some() || on.contains(&Bearer::Tile);
        let holder = nearest.filter(|&(_, distance)| !is_free || distance < LINE_REACH).map(|(part, _)| part);
        if holder.is_none() && !is_free {
            return Err(format!("`{kind}` goes on {}", words::a(&words::or(on.iter().map(Bearer::name)))).into());
        }
        let way = |at: Option<Place>| {
            let mut marked = sketch.clone();
            let place = farm.clone().filter(|_| holder.is_none());
            marks_of(&mut marked, holder).push(Mark { id: kind.to_owned(), place, at });
            marked
        };
        Ok([way(Some(rounded(at))), way(None)])
    }

    /// The sketch without a mark, and that mark.
    fn lift_mark(self, index: usize) -> Result<(Sketch, Mark), Refusal> {
        let (holder, rank) = self.design.tile.mark_holders().nth(index).ok_or("there is no such mark")?;
        let mut sketch = self.before.clone();
        let mark = marks_of(&mut sketch, holder).remove(rank);
        Ok((sketch, mark))
    }

    pub fn move_to(self, thing: Thing, to: Place) -> Result<Sound, Refusal> {
        let mut sketch = self.before.clone();
        let ways = match thing {
            Thing::Mark(index) => {
                let (rest, mark) = self.lift_mark(index)?;
                let [pinned, _] = self.marked(&rest, &mark.id, to)?;
                return self.trial.first([pinned]).map_err(|_| format!("`{}` has no room there", mark.id).into());
            }
            Thing::Site(index) => {
                let is_loose = sketch.ending_at(&sketch.sites[index].id).is_empty();
                (sketch.sites[index].at, sketch.sites[index].space) = (Some(rounded(to)), None);
                let mut elsewhere = sketch.clone();
                if is_loose && self.site_at(to).is_none() {
                    elsewhere.sites[index].place = self.ground_at(to);
                }
                vec![elsewhere, sketch]
            }
            Thing::Segment(_) | Thing::Separator(_) => bent(&sketch, thing, rounded(to)),
            _ => return Err("that cannot be moved".into()),
        };
        self.trial.first(ways).map_err(|_| "it cannot go there: the picture would show other farms".into())
    }

    pub fn straighten(self, thing: Thing) -> Result<Sound, Refusal> {
        let (mut sketch, plain) = (self.before.clone(), self.before.unhinted());
        match thing {
            Thing::Site(index) => {
                (sketch.sites[index].at, sketch.sites[index].space) = (None, plain.sites[index].space)
            }
            Thing::Segment(index) => sketch.segments[index].via.clear(),
            Thing::Separator(index) => sketch.separators[index].via.clear(),
            Thing::Mark(index) => {
                let (holder, rank) = self.design.tile.mark_holders().nth(index).ok_or("there is no such mark")?;
                marks_of(&mut sketch, holder)[rank].at = None;
            }
            _ => {}
        }
        self.trial.first_loosened([sketch])
    }

    pub fn remove(self, thing: Thing) -> Result<Sound, Refusal> {
        let (mut sketch, kinds) = (self.before.clone(), self.trial.kinds);
        match thing {
            Thing::Mark(index) => sketch = self.lift_mark(index)?.0,
            Thing::Separator(index) => _ = sketch.separators.remove(index),
            Thing::Site(index) => remove_site(&mut sketch, &self.before.sites[index].id)?,
            Thing::Segment(index) => {
                let old = sketch.segments.remove(index);
                let on_rim = old.joins.iter().filter(|join| self.before.side_of(join).is_some());
                let mut pieces = Vec::from_iter(on_rim.map(|join| Segment::new(&old.kind, [join.clone()])));
                if let Some(first) = pieces.first_mut() {
                    first.marks = old.marks;
                }
                sketch.segments.splice(index..index, pieces);
            }
            _ => return Err("that cannot be removed".into()),
        }
        sketch.tidy(self.before, kinds);
        let mut grounded = sketch.clone();
        for segment in &mut grounded.segments {
            segment.bridges.clear();
        }
        self.trial.first_loosened([sketch, grounded])
    }

    pub fn set_level(self, segment: usize, crossing: Option<Crossing>) -> Result<Sound, Refusal> {
        let mut sketch = self.before.clone();
        sketch.segments[segment].put_on_the_ground();
        let name_is_its = |name: &str| self.before.segment_named(name) == Some(segment);
        // What crossed it on a bridge no longer needs one, if it now does the crossing.
        for other in sketch.segments.iter_mut().filter(|_| crossing.is_some()) {
            other.bridges.retain(|lower| !name_is_its(lower));
        }
        self.trial.first_loosened(match crossing {
            Some(crossing) => crossings(&sketch, segment, crossing, self.trial.kinds),
            None => vec![sketch],
        })
    }
}

fn marks_of(sketch: &mut Sketch, holder: Option<Part>) -> &mut Vec<Mark> {
    match holder {
        Some(Part::Segment(index)) => &mut sketch.segments[index].marks,
        Some(Part::Site(index)) => &mut sketch.sites[index].marks,
        _ => &mut sketch.marks,
    }
}

/// The lines that end there become one.
fn remove_site(sketch: &mut Sketch, site: &str) -> Result<(), Refusal> {
    let ending = sketch.ending_at(site);
    match ending[..] {
        [] => {}
        [first, _, ..] if ending.iter().all(|&line| sketch.segments[line].kind == sketch.segments[first].kind) => {
            for &line in ending[1..].iter().rev() {
                let (Segment { joins, marks, bridges, .. }, whole) =
                    (sketch.segments.remove(line), &mut sketch.segments[first]);
                whole.joins.extend(joins);
                whole.marks.extend(marks);
                whole.bridges.extend(bridges);
            }
        }
        _ => return Err("a line ends here: put another site in its place, or join the line to something else".into()),
    }
    sketch.remove_site(site);
    Ok(())
}

/// The ways in which a line can pass through one more point.
fn bent(sketch: &Sketch, thing: Thing, to: Place) -> Vec<Sketch> {
    let with = |change: &dyn Fn(&mut Vec<Place>)| {
        let mut changed = sketch.clone();
        match thing {
            Thing::Segment(index) => change(&mut changed.segments[index].via),
            Thing::Separator(index) => change(&mut changed.separators[index].via),
            _ => {}
        }
        changed
    };
    let is_far = |earlier: &Place| point(*earlier).distance(point(to)) > BEND_REACH;
    let added = |is_last: bool| {
        with(&|via| {
            let near = via.iter().position(|earlier| !is_far(earlier));
            via.retain(is_far);
            via.insert(near.unwrap_or(if is_last { via.len() } else { 0 }), to);
        })
    };
    vec![added(true), added(false), with(&|via| *via = vec![to])]
}
