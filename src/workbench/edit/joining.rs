//! Dragging from one thing on a tile to another.

use super::command::{Crossing, Grip, Refusal, Thing};
use super::placing::{Easel, point};
use super::plainest::{clear_side, line_on};
use super::sketch::{Segment, Separator, Sketch};
use super::trial::{Sound, crossings};
use crate::model::{SeparatorKind, Side};

/// What is at one end of a drag.
enum Hold {
    /// With the terrain of its line, if it has one.
    Side(Side, Option<String>),
    Area(usize),
    Site(String),
}

impl Easel<'_> {
    /// The entry of a segment's `joins` that is on the rim and nearest the pointer.
    fn nearest_join(&self, segment: usize, grip: Grip) -> Option<(&String, Side)> {
        let on_rim =
            self.before.segments[segment].joins.iter().filter_map(|join| Some((join, self.before.side_of(join)?)));
        let distance = |side: Side| self.before.shape.side_point(side, 0.5).distance(point(grip.at));
        on_rim.min_by(|one, other| distance(one.1).total_cmp(&distance(other.1)))
    }

    /// A name for a segment at the pointer. One that reaches no side is given a label for it.
    fn name_at(self, sketch: &mut Sketch, segment: usize, grip: Grip) -> String {
        let label = match self.nearest_join(segment, grip) {
            Some((join, _)) => join.clone(),
            None => sketch.segments[segment].id.get_or_insert_with(|| format!("inner{}", segment + 1)).clone(),
        };
        format!("{}:{label}", self.before.segments[segment].kind)
    }

    /// The segment on a side: its line, or else an area.
    fn segment_on(self, side: Side) -> Option<usize> {
        let tile = &self.design.tile;
        tile.line_at(side).or_else(|| side.halves().into_iter().find_map(|half| tile.area_at(half)))
    }

    fn hold(self, grip: Grip) -> Result<Hold, Refusal> {
        let line = |side: Side| Hold::Side(side, line_on(self.before, side, self.trial.kinds).cloned());
        let is_area = |&index: &usize| self.design.tile.segments[index].terrain.is_area();
        Ok(match grip.thing {
            Thing::Side(side) => {
                self.segment_on(Side(side)).filter(is_area).map_or_else(|| line(Side(side)), Hold::Area)
            }
            Thing::Segment(index) if is_area(&index) => Hold::Area(index),
            Thing::Segment(index) => {
                line(self.nearest_join(index, grip).ok_or("take hold of one of its ends instead")?.1)
            }
            Thing::Site(index) => Hold::Site(self.before.sites[index].id.clone()),
            _ => {
                return Err(
                    "a road or river runs between sides, sites and cities: put a house or a lake where it should end"
                        .into(),
                );
            }
        })
    }

    pub fn join(self, grips: [Grip; 2], line: Option<&str>, crossing: Option<Crossing>) -> Result<Sound, Refusal> {
        let (holds, mut sketch) = ([self.hold(grips[0])?, self.hold(grips[1])?], self.before.clone());
        let kind_of = |area: usize| &self.before.segments[area].kind;
        let mut joined = match holds {
            [Hold::Area(one), Hold::Area(other)] if one == other => {
                return Err("that is one area already: to make it two, click it and press Cut apart".into());
            }
            [Hold::Area(one), Hold::Area(other)] if line.is_none() && kind_of(one) == kind_of(other) => {
                let gone = sketch.segments.remove(one.max(other));
                let mut whole = sketch.segments.remove(one.min(other));
                whole.joins.extend(gone.joins);
                whole.marks.extend(gone.marks);
                Segment { place: None, space: None, ..whole }
            }
            _ => self.new_line(&mut sketch, holds, grips, line)?,
        };
        joined.joins.dedup();
        sketch.segments.push(joined.clone());
        sketch.tidy(self.before, self.trial.kinds);
        let mover = sketch.segments.iter().rposition(|segment| segment.joins == joined.joins);
        let mover = mover.ok_or("drag from one thing to another")?;
        let attempt = |crossing| self.trial.first_loosened(crossings(&sketch, mover, crossing, self.trial.kinds));
        if let Some(crossing) = crossing {
            return attempt(crossing);
        }
        let mut freed = sketch.clone();
        for segment in &mut freed.segments {
            segment.bridges.clear();
        }
        self.trial.first_loosened([sketch.clone(), freed]).map_err(|refusal| {
            let all = [Crossing::Bridge, Crossing::Tunnel, Crossing::Through, Crossing::Viaduct];
            Refusal { crossings: all.into_iter().filter(|&crossing| attempt(crossing).is_ok()).collect(), ..refusal }
        })
    }

    /// Frees the sides that a new line takes, and gives that line.
    fn new_line(
        self,
        sketch: &mut Sketch,
        holds: [Hold; 2],
        grips: [Grip; 2],
        line: Option<&str>,
    ) -> Result<Segment, Refusal> {
        let own = Vec::from_iter(
            holds.iter().filter_map(|hold| if let Hold::Side(_, line) = hold { line.as_deref() } else { None }),
        );
        if let (None, [one, other]) = (line, &own[..])
            && one != other
        {
            return Err(
                format!("a {one} and a {other} cannot become one: use Touch, or let them end at one site").into()
            );
        }
        let mut joined = Segment::new(line.or(own.first().copied()).unwrap_or("road"), []);
        for (hold, grip) in holds.iter().zip(grips) {
            joined.joins.push(match hold {
                Hold::Site(name) => name.clone(),
                Hold::Area(area) => self.name_at(sketch, *area, grip),
                Hold::Side(side, own) => {
                    let name = sketch.shape.side_name(*side).to_owned();
                    if own.as_ref() != Some(&joined.kind) {
                        clear_side(sketch, *side);
                        sketch.edges[side.0] = vec![joined.kind.clone()];
                    }
                    for old in
                        sketch.segments.iter_mut().filter(|old| old.kind == joined.kind && old.joins.contains(&name))
                    {
                        old.joins.retain(|join| *join != name);
                        // A line that keeps no side will be gone, and its marks go with the side.
                        if old.joins.iter().all(|join| self.before.side_of(join).is_none()) {
                            joined.marks.append(&mut old.marks);
                        }
                    }
                    name
                }
            });
        }
        Ok(joined)
    }

    fn anchor(self, sketch: &mut Sketch, grip: Grip) -> Result<String, Refusal> {
        let shape = sketch.shape;
        Ok(match grip.thing {
            Thing::Side(side) => match self.segment_on(Side(side)) {
                Some(segment) => self.name_at(sketch, segment, grip),
                None => shape.side_name(Side(side)).to_owned(),
            },
            Thing::Corner(corner) => {
                shape.corners().nth(corner).map(|it| shape.corner_name(it)).unwrap_or_default().to_owned()
            }
            Thing::Segment(segment) => self.name_at(sketch, segment, grip),
            Thing::Site(site) => sketch.sites[site].id.clone(),
            _ => return Err("begin and end on a side, corner, site, road, river or city".into()),
        })
    }

    pub fn separate(self, [from, to]: [Grip; 2], kind: SeparatorKind) -> Result<Sound, Refusal> {
        let mut sketch = self.before.clone();
        let index = match (from, to) {
            (Grip { thing: Thing::Separator(index), .. }, other)
            | (other, Grip { thing: Thing::Separator(index), .. }) => {
                let name = self.anchor(&mut sketch, other)?;
                sketch.separators[index].joins.push(name);
                sketch.separators[index].via.clear();
                index
            }
            _ => {
                let joins = vec![self.anchor(&mut sketch, from)?, self.anchor(&mut sketch, to)?];
                sketch.separators.push(Separator { kind, joins, place: None, via: Vec::new() });
                sketch.separators.len() - 1
            }
        };
        // Where it could lie in several farms, it lies in the one that the pointer went through.
        let (mut placed, middle) = (sketch.clone(), point(from.at).midpoint(point(to.at)));
        placed.separators[index].place = self.farm_at([middle.x, middle.y]);
        self.trial.first([sketch.clone(), placed.clone()]).or_else(|_| self.trial.first_loosened([sketch, placed]))
    }
}
