//! The plainest tile with some sides, and what becomes of a tile when one side changes.

use super::command::{Crossing, Refusal};
use super::sketch::{Segment, Sketch};
use super::trial::{Sound, Trial, crossings};
use crate::model::{Form, HalfSide, Kinds, Side};

/// A way of making a tile from its sides alone.
#[derive(Clone, Copy)]
struct Manner {
    /// Whether all of an area's terrain is one area, even across the tile.
    spans: bool,
    /// Whether a lone road ends at a city.
    has_gates: bool,
    /// Whether the lines of one terrain meet at all.
    joins_lines: bool,
}

fn form_of(name: &str, kinds: &Kinds) -> Option<Form> {
    kinds.terrains.get(name).map(|terrain| terrain.form())
}

/// The terrain of the area on a half-side.
fn area_on<'a>(sketch: &'a Sketch, half: HalfSide, kinds: &Kinds) -> Option<&'a String> {
    let parts = &sketch.edges[half.side().0];
    let ground = if half == half.side().halves()[0] { parts.first() } else { parts.last() };
    ground.filter(|ground| form_of(ground, kinds) == Some(Form::City))
}

pub(super) fn line_on<'a>(sketch: &'a Sketch, side: Side, kinds: &Kinds) -> Option<&'a String> {
    sketch.edges[side.0].iter().find(|part| matches!(form_of(part, kinds), Some(Form::Road | Form::River)))
}

/// What an area's `joins` has for a side: all of it, or a half. Each comes with its terrain and its first half-side.
fn area_joins(sketch: &Sketch, side: Side, kinds: &Kinds) -> Vec<(String, String, HalfSide)> {
    let [left, right] = side.halves();
    match [left, right].map(|half| area_on(sketch, half, kinds)) {
        [Some(one), Some(other)] if one == other => vec![(one.clone(), sketch.shape.side_name(side).into(), left)],
        both => (both.into_iter().zip([left, right]))
            .filter_map(|(kind, half)| Some((kind?.clone(), sketch.shape.half_side_name(half), half)))
            .collect(),
    }
}

fn drafted(blank: &Sketch, manner: Manner, kinds: &Kinds) -> Sketch {
    let (mut sketch, shape) = (blank.clone(), blank.shape);
    if blank.edges.iter().flatten().any(|part| form_of(part, kinds) == Some(Form::Abbey)) {
        sketch.add_site("abbey", None);
        return sketch;
    }
    for (kind, join, half) in shape.sides().flat_map(|side| area_joins(blank, side, kinds)) {
        let runs_on = area_on(blank, shape.half_before(half), kinds) == Some(&kind);
        match sketch.segments.iter_mut().rfind(|segment| segment.kind == kind).filter(|_| manner.spans || runs_on) {
            Some(segment) => segment.joins.push(join),
            None => sketch.segments.push(Segment::new(&kind, [join])),
        }
    }
    // The last run may go on round the first corner.
    let ends = [HalfSide(0), shape.half_before(HalfSide(0))].map(|half| area_on(blank, half, kinds));
    if sketch.segments.len() > 1
        && ends[0].is_some()
        && ends[0] == ends[1]
        && !manner.spans
        && let Some(last) = sketch.segments.pop()
    {
        sketch.segments[0].joins.extend(last.joins);
    }
    let gate = sketch.segments.iter().position(|area| area.kind == "city").and_then(|city| sketch.names_of(city).pop());
    let mut done: Vec<&String> = Vec::new();
    for kind in shape.sides().filter_map(|side| line_on(blank, side, kinds)) {
        if !done.contains(&kind) {
            done.push(kind);
            let gate = gate.clone().filter(|_| manner.has_gates && form_of(kind, kinds) == Some(Form::Road));
            let sides = Vec::from_iter(shape.sides().filter(|&side| line_on(blank, side, kinds) == Some(kind)));
            add_lines(&mut sketch, kind, &sides, (gate, manner.joins_lines), kinds);
        }
    }
    sketch
}

fn add_lines(sketch: &mut Sketch, kind: &str, sides: &[Side], (gate, joins): (Option<String>, bool), kinds: &Kinds) {
    let names = Vec::from_iter(sides.iter().map(|&side| sketch.shape.side_name(side).to_owned()));
    match (&names[..], gate) {
        ([only], Some(gate)) => sketch.segments.push(Segment::new(kind, [only.clone(), gate])),
        ([_, _], _) if joins => sketch.segments.push(Segment::new(kind, names)),
        ([_, _, _, ..], _) if joins => {
            let junction = sketch.add_site("junction", None);
            sketch.segments.extend(names.into_iter().map(|side| Segment::new(kind, [side, junction.clone()])));
        }
        _ => {
            for &side in sides {
                sketch.add_stub(kind, side, kinds);
            }
        }
    }
}

pub(super) fn plainest(sides: &Sketch, trial: Trial<'_>) -> Result<Sound, Refusal> {
    let (blank, kinds) = (Sketch::blank(sides.shape, sides.edges.clone()), trial.kinds);
    let manners = [(true, true), (true, false), (false, true), (false, false)];
    let level =
        manners.map(|(spans, has_gates)| drafted(&blank, Manner { spans, has_gates, joins_lines: true }, kinds));
    let bridged = [&level[1], &level[3]].into_iter().flat_map(|sketch| {
        let mut lines = Vec::from_iter(0..sketch.segments.len());
        // A road bridges a river, and not the other way round.
        lines.sort_by_key(|&index| form_of(&sketch.segments[index].kind, kinds) != Some(Form::Road));
        lines.into_iter().flat_map(|line| crossings(sketch, line, Crossing::Bridge, kinds))
    });
    let apart = drafted(&blank, Manner { spans: false, has_gates: false, joins_lines: false }, kinds);
    trial.first(level.iter().cloned().chain(bridged).chain([apart]))
}

/// Takes a side out of every segment.
pub(super) fn clear_side(sketch: &mut Sketch, side: Side) {
    let names = [
        vec![sketch.shape.side_name(side).to_owned()],
        side.halves().map(|half| sketch.shape.half_side_name(half)).into(),
    ]
    .concat();
    for segment in &mut sketch.segments {
        segment.joins.retain(|join| !names.contains(join));
    }
}

/// A tile that is still the plainest stays so. Any other keeps all that does not touch the side.
pub(super) fn set_side(before: &Sketch, side: Side, parts: &[String], trial: Trial<'_>) -> Result<Sound, Refusal> {
    let (mut sketch, kinds) = (before.clone(), trial.kinds);
    let is_abbey = |parts: &[String]| parts == ["abbey"];
    if is_abbey(parts) || is_abbey(&before.edges[side.0]) {
        // A tile has that terrain on all sides or on none.
        sketch.edges.fill(vec![if is_abbey(parts) { "abbey" } else { "field" }.into()]);
        sketch.edges[side.0] = parts.to_vec();
        return plainest(&sketch, trial);
    }
    if before.edges[side.0] == parts {
        return trial.first([sketch]);
    }
    sketch.edges[side.0] = parts.to_vec();
    if plainest(before, trial).is_ok_and(|plain| Sketch::of(&plain.design.tile) == *before) {
        return plainest(&sketch, trial);
    }
    clear_side(&mut sketch, side);
    sketch.tidy(before, kinds);
    let (mut apart, mut joined) = (sketch.clone(), sketch.clone());
    for (kind, join, _) in area_joins(&sketch, side, kinds) {
        apart.segments.push(Segment::new(&kind, [join.clone()]));
        match joined.segments.iter_mut().find(|segment| segment.kind == kind && !segment.joins.is_empty()) {
            Some(area) => area.joins.push(join),
            None => joined.segments.push(Segment::new(&kind, [join])),
        }
    }
    let mut ways = vec![joined, apart];
    if let Some(kind) = line_on(&sketch, side, kinds) {
        for way in &mut ways {
            way.add_stub(kind, side, kinds);
        }
    }
    let grounded = ways.clone().into_iter().map(|mut way| {
        for segment in &mut way.segments {
            segment.put_on_the_ground();
        }
        way
    });
    trial.first_loosened(ways.into_iter().chain(grounded))
}
