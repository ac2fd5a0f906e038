//! What joins what on paintings that have no definitions.

use kurbo::Point;
use rayon::prelude::*;

use super::grid::Grid;
use super::guess::{Guesser, built_in};
use super::land::{Flood, LEVELS, Land};
use super::painting::{CELLS, Painting};
use super::parts::Parts;
use super::profile::Profile;
use super::sides::{Opinion, Rim};
use crate::diag::Diagnostic;
use crate::model::{Edge, Farm, Form, HalfSide, Picture, Set, Shape, Side, Terrain};

/// Two sides are of one area if the neck between them is thicker than this. Within a quarter of it, that is doubtful.
const NECK: f64 = 0.17;
/// A bush may hide this much of a road that goes on. Up to twice as much is doubtful.
const ROAD_GAP: f64 = 0.07;
/// Roads that end at one village are no further apart than this.
const VILLAGE: f64 = 0.3;
/// A thing in the field that is thicker than this from its middle is a building or a lake, and no bush.
const BUILDING: f64 = 0.1;
/// A farm borders an area if it lies along this much of it.
const LEAST_BORDER: f64 = 0.12;

/// What a painting seems to show.
pub(crate) struct Sketch {
    pub edges: Vec<Edge>,
    /// Each with its half-sides.
    pub areas: Vec<(Terrain, Set)>,
    /// Each with its sides. One that has a single side ends on the tile.
    pub lines: Vec<(Terrain, Set)>,
    /// The ways in which its farms may be read, the likeliest first. Their cities are indexes into `areas`.
    pub farms: Vec<Vec<Farm>>,
    pub doubts: Vec<Doubt>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Doubt {
    Side(Side),
    /// Whether the areas at these sides are one.
    Areas([Side; 2]),
    /// Whether the lines from these sides go on or end.
    Lines(Set),
    /// What stands there.
    Building(Point),
}

/// Reads pictures together, so that each is read by the colours of all.
pub(crate) fn sketch_all(pictures: &[(&Picture, Shape)]) -> Result<Vec<Sketch>, Diagnostic> {
    let painting = |&(picture, shape): &(&Picture, Shape)| Painting::new(picture, shape, false);
    let profiles: Vec<Vec<Profile>> =
        pictures.par_iter().map(|it| Ok(Profile::all(&painting(it)?))).collect::<Result<_, Diagnostic>>()?;
    let guesser = Guesser::new(&Vec::from_iter(profiles.iter().flatten()));
    let sides = pictures.iter().zip(&profiles).map(|((picture, _), sides)| (picture.fingerprint, &sides[..]));
    let palette = guesser.palette(&Vec::from_iter(sides));
    pictures.par_iter().map(|it| Ok(sketch(&Rim::new(&painting(it)?, &palette), &guesser))).collect()
}

fn sketch(rim: &Rim<'_>, guesser: &Guesser) -> Sketch {
    let mut doubts = Vec::new();
    let edges: Vec<Edge> = rim.painting.shape.sides().map(|side| edge(rim, guesser, side, &mut doubts)).collect();
    let mut areas = stretches(rim.painting.shape, &edges);
    let mut lines = Vec::from_iter(
        edges.iter().enumerate().filter_map(|(side, edge)| Some((edge.line.clone()?, Set::from_iter([side])))),
    );
    let mut farms = Vec::new();
    if let Some(land) = Land::new(rim, &edges) {
        let floods = LEVELS.map(|level| land.flood(&land.field_below(level)));
        let parts = Parts::new(&land, &floods[0]);
        areas = joined_areas(&parts, areas, &mut doubts);
        lines = joined_lines(&parts, &mut doubts);
        let cells = parts.areas(&Vec::from_iter(areas.iter().map(|&(_, halves)| halves)));
        farms.extend(floods.iter().filter_map(|flood| farms_of(&land, flood, &cells, areas.len())));
        let is_known = |cell: usize| cells[cell].is_some() || parts.lines[cell].is_some() || parts.field[cell];
        let building = land.roomiest(&cells.with(|cell| !is_known(cell) && land.interior[cell]).grown(2.0).shrunk(2.0));
        let is_a_village = lines.iter().filter(|(_, sides)| sides.len() == 1).count() > 2;
        doubts
            .extend(building.filter(|&(_, room)| room > BUILDING && !is_a_village).map(|(at, _)| Doubt::Building(at)));
    }
    Sketch { edges, areas, lines, farms, doubts }
}

fn edge(rim: &Rim<'_>, guesser: &Guesser, side: Side, doubts: &mut Vec<Doubt>) -> Edge {
    let guess = guesser.edge(&rim.profiles[side.0]);
    let learnt = |half: HalfSide| rim.palette.ground(rim.tint(half), rim.painting.fingerprint);
    let mut grounds = side.halves().map(|half| learnt(half).or(guess.ground(half)).filter(|it| it.is_area()).cloned());
    // Half a city is nearly always a whole one with a tree at its rim, or a field with a wall near it.
    let is_split = grounds[0] != grounds[1] && grounds.iter().flatten().all(|area| area.declared.is_none());
    if is_split {
        let middle = guesser.ground(rim.profiles[side.0].middle());
        grounds = [(); 2].map(|()| middle.filter(|&it| it == built_in("city")).cloned());
    }
    let line = rim.likeliest_line(side).filter(|_| grounds == [None, None]).cloned();
    let edge = Edge { grounds, line };
    let is_strange = side.halves().iter().all(|&half| guesser.ground(rim.tint(half)).is_none());
    if is_split || is_strange || edge != guess || rim.opinions(side, &edge)[1] != Opinion::Agrees {
        doubts.push(Doubt::Side(side));
    }
    edge
}

/// The areas on each side, each on its own.
fn stretches(shape: Shape, edges: &[Edge]) -> Vec<(Terrain, Set)> {
    let halves = Vec::from_iter(shape.half_sides().filter_map(|half| Some((half, edges[half.side().0].ground(half)?))));
    let runs = halves.chunk_by(|a, b| a.0.side() == b.0.side() && a.1 == b.1);
    runs.map(|run| (run[0].1.clone(), run.iter().map(|(half, _)| half.0).collect())).collect()
}

/// Merges the sets that hold `a` and `b`.
fn merge(groups: &mut Vec<(Terrain, Set)>, [a, b]: [Set; 2]) {
    let holder = |members: Set| groups.iter().position(|(_, group)| !group.shared(members).is_empty());
    if let Some((a, b)) = holder(a).zip(holder(b)).filter(|(a, b)| a != b) {
        let (_, later) = groups.remove(a.max(b));
        groups[a.min(b)].1 = groups[a.min(b)].1.union(later);
    }
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = [&T; 2]> {
    items.iter().enumerate().flat_map(|(index, a)| items[index + 1..].iter().map(move |b| [a, b]))
}

fn joined_areas(parts: &Parts<'_>, stretches: Vec<(Terrain, Set)>, doubts: &mut Vec<Doubt>) -> Vec<(Terrain, Set)> {
    let mut areas = stretches.clone();
    for [(terrain, a), (_, b)] in pairs(&stretches).filter(|[a, b]| a.0 == b.0) {
        if areas.iter().any(|(_, area)| a.union(*b).without(*area).is_empty()) {
            continue;
        }
        // A sea has no walls that could meet in a corner.
        let least = if terrain.declared.is_some() { NECK / 3.0 } else { NECK };
        let neck = parts.neck([*a, *b]);
        if neck > least {
            merge(&mut areas, [*a, *b]);
        }
        if let Some((a, b)) = a.first().zip(b.first()).filter(|_| (neck / least - 1.0).abs() < 0.25) {
            doubts.push(Doubt::Areas([a, b].map(|half| HalfSide(half).side())));
        }
    }
    areas
}

fn joined_lines(parts: &Parts<'_>, doubts: &mut Vec<Doubt>) -> Vec<(Terrain, Set)> {
    let entries = &parts.entries;
    let alone = |side: Side| Set::from_iter([side.0]);
    let singles = Vec::from_iter(entries.iter().map(|entry| (entry.terrain.clone(), alone(entry.side))));
    let rivers: Set =
        entries.iter().filter(|entry| entry.terrain.form() == Form::River).map(|entry| entry.side.0).collect();
    let alike = pairs(entries).filter(|[a, b]| a.terrain == b.terrain);
    let gaps = Vec::from_iter(alike.filter_map(|[a, b]| Some(([a.side, b.side], parts.gap(a, b)?))));
    // What hides a line that has another to cross is a bridge, and a river is seldom ended by anything.
    let most = |[a, b]: [Side; 2]| {
        let between = rivers.iter().filter(|&side| a.0 < side && side < b.0).count();
        if rivers.contains(a.0) || (between > 0 && between < rivers.len()) { f64::MAX } else { ROAD_GAP }
    };
    let mut near = singles.clone();
    for &(sides, gap) in &gaps {
        if gap < most(sides).max(VILLAGE) {
            merge(&mut near, sides.map(alone));
        }
    }
    let mut lines = singles;
    for (_, group) in near.into_iter().filter(|(_, group)| group.len() > 1) {
        let within = || gaps.iter().filter(|(sides, _)| sides.iter().all(|side| group.contains(side.0)));
        let through = Vec::from_iter(within().filter(|&&(sides, gap)| gap < most(sides)).map(|&(sides, _)| sides));
        // Three that meet nearly always end there, whether or not a house hides it.
        let are_paired =
            2 * through.len() == group.len() && through.iter().flatten().map(|side| side.0).collect::<Set>() == group;
        if are_paired {
            for sides in through {
                merge(&mut lines, sides.map(alone));
            }
        }
        let is_narrow = |&&(sides, gap): &&([Side; 2], f64)| gap < 2.0 * most(sides).min(ROAD_GAP);
        let is_doubtful = if are_paired {
            within().any(|&(_, gap)| gap > ROAD_GAP / 2.0) && group.len() == 2
        } else {
            within().any(|it| is_narrow(&it))
        };
        if is_doubtful {
            doubts.push(Doubt::Lines(group));
        }
    }
    lines
}

/// `None` if some half-side of field has none of it.
fn farms_of(land: &Land<'_>, flood: &Flood, areas: &Grid<Option<usize>>, count: usize) -> Option<Vec<Farm>> {
    land.open_halves().try_for_each(|half| flood.piece_at(half).map(drop))?;
    const REACH: f64 = 4.0;
    let near = Vec::from_iter((0..count).map(|area| areas.with(|cell| areas[cell] == Some(area)).grown(REACH)));
    let farm = |piece: usize| {
        let border =
            |area: usize| near[area].members().filter(|&cell| flood.pieces[cell] == Some(piece)).count() as f64;
        let cities = (0..count).filter(|&area| border(area) > LEAST_BORDER * CELLS * REACH / 2.0);
        Farm { sides: flood.halves[piece], cities: cities.collect() }
    };
    // Ground that is closed in by anything but cities is a yard.
    let inner = flood.inner().into_iter().map(farm).filter(|farm| farm.cities.len() > 1);
    let mut farms = Vec::from_iter(flood.outer().into_iter().map(farm).chain(inner));
    farms.sort();
    Some(farms)
}
