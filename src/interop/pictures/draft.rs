//! The plainest tile that a sketch allows, and what the designer should confirm about it.

use crate::design::Design;
use crate::diag::Span;
use crate::interop::jcloisterzone::plainest_tile;
use crate::interop::xml::nowhere;
use crate::layout::{self, Widths};
use crate::model::*;
use crate::reading::{Doubt, Sketch};
use crate::text::words;
use crate::topology;

/// How many ways of ending its roads are tried on a tile that is no plain square.
const MOST_ENDINGS: usize = 500;

pub(super) struct Draft {
    pub tile: Tile,
    pub farms: Vec<Farm>,
    pub questions: Vec<String>,
}

pub(super) fn draft(sketch: &Sketch, shape: Shape) -> Draft {
    let mut readings = sketch.farms.clone();
    readings.dedup();
    let is_plain =
        shape == Shape::SQUARE && sketch.edges.iter().flat_map(Edge::terrains).all(|it| it.declared.is_none());
    let inferred = is_plain.then(|| inferred(sketch, &readings)).flatten().filter(has_a_layout);
    let (tile, farms) = inferred.unwrap_or_else(|| assembled(sketch, shape, readings.first()));

    let mut questions = Vec::from_iter(sketch.doubts.iter().map(|doubt| question(&tile, doubt)));
    if readings.first().is_none_or(|painted| outer(painted) != outer(&farms)) {
        questions.push("the farms could not be made out. Are they these?".into());
    }
    for separator in &tile.separators {
        let ends = words::and(separator.joins.iter().map(|anchor| tile.anchor_phrase(anchor.value)));
        questions.push(format!(
            "no field seems to pass between {ends}. Is that meant, and is it `{}`?",
            separator.kind.name()
        ));
    }
    Draft { tile, farms, questions }
}

fn outer(farms: &[Farm]) -> Vec<Set> {
    farms.iter().map(|farm| farm.sides).filter(|sides| !sides.is_empty()).collect()
}

fn has_a_layout((tile, _): &(Tile, Vec<Farm>)) -> bool {
    topology::derive(tile)
        .is_ok_and(|topology| layout::lay_out(&Design { tile: tile.clone(), topology }, Widths::default()).is_ok())
}

/// For a square of the built-in terrains, with whatever gates, bridges and separators give the painted farms.
fn inferred(sketch: &Sketch, readings: &[Vec<Farm>]) -> Option<(Tile, Vec<Farm>)> {
    let areas = sketch.areas.iter().map(|(terrain, halves)| (terrain, halves.iter().map(|half| half / 2).collect()));
    let segments = Vec::from_iter(areas.chain(sketch.lines.iter().map(|(terrain, sides)| (terrain, *sides))));
    let plain = |farms: &Vec<Farm>| {
        // A farm's cities are read less surely than its half-sides, and are no reason for a separator.
        let found = [true, false].into_iter().filter_map(|is_exact| plainest_tile(&segments, farms, is_exact, false));
        found.min_by_key(|(tile, _)| tile.separators.len())
    };
    let odd = || plainest_tile(&segments, readings.first()?, false, true);
    readings.iter().find_map(plain).or_else(odd)
}

/// For any tile. Each road or river that ends on it does so alone, at the one junction, or at a gate.
fn assembled(sketch: &Sketch, shape: Shape, painted: Option<&Vec<Farm>>) -> (Tile, Vec<Farm>) {
    let ways = 2 + sketch.areas.len();
    let loose = sketch.lines.iter().filter(|(_, sides)| sides.len() == 1).count();
    let with_farms = |tile: Tile| topology::derive(&tile).ok().map(|topology| (tile, topology.farms));
    let choices = ways.saturating_pow(loose as u32).min(MOST_ENDINGS);
    let candidates = Vec::from_iter((0..choices).filter_map(|choice| with_farms(with_endings(sketch, shape, choice)?)));
    let is_as_painted = |(_, farms): &&(Tile, Vec<Farm>)| painted.is_some_and(|painted| outer(painted) == outer(farms));
    let chosen = candidates.iter().filter(is_as_painted).chain(candidates.first()).find(|it| has_a_layout(it)).cloned();
    chosen.unwrap_or_else(|| {
        // With nothing on it, a tile has one farm, and the painting's warnings then say what to add.
        let halves = shape.half_sides().map(|half| half.0).collect();
        let meadow = Tile::bare(nowhere(String::new()), shape, shape.sides().map(|_| Edge::default()), Vec::new());
        (meadow, vec![Farm { sides: halves, cities: Set::default() }])
    })
}

/// `choice` has a digit for each loose end. `None` if the tile would break a rule.
fn with_endings(sketch: &Sketch, shape: Shape, mut choice: usize) -> Option<Tile> {
    let area = |(terrain, halves): &(Terrain, Set)| {
        let end = |half: HalfSide| {
            if half.side().halves().iter().all(|it| halves.contains(it.0)) {
                End::Side(half.side())
            } else {
                End::Half(half)
            }
        };
        let mut ends = Vec::from_iter(halves.iter().map(HalfSide).map(end));
        ends.dedup();
        Segment::new(terrain, ends)
    };
    let mut tile =
        Tile::bare(nowhere(String::new()), shape, sketch.edges.clone(), sketch.areas.iter().map(area).collect());
    let site = |kind: &str| Site::new(Kinds::built_in().sites[kind].clone(), None, Span::default());
    let mut junction = None;
    for (terrain, sides) in &sketch.lines {
        let mut line = Segment::new(terrain, sides.iter().map(|side| End::Side(Side(side))));
        if sides.len() == 1 {
            let way = choice % (2 + sketch.areas.len());
            choice /= 2 + sketch.areas.len();
            let mut add = |kind| {
                tile.sites.push(site(kind));
                tile.sites.len() - 1
            };
            line.ends.value.push(nowhere(match way.checked_sub(2) {
                Some(area) => End::Gate(Stretch { segment: area, side: tile.segments[area].sides().next() }),
                None if way == 0 => End::Site(add("end")),
                None => End::Site(*junction.get_or_insert_with(|| add("junction"))),
            }));
        }
        for (lower, other) in tile.segments.iter().enumerate().filter(|(_, other)| other.terrain.is_line()) {
            let is_between = |side: &Side| sides.iter().filter(|&own| own < side.0).count() == 1;
            if sides.len() == 2 && other.sides().count() == 2 && other.sides().filter(is_between).count() == 1 {
                line.bridges.push(nowhere(Stretch { segment: lower, side: other.sides().next() }));
            }
        }
        tile.segments.push(line);
    }
    let fits = tile.segments.len() <= MAX_SEGMENTS.on(shape) && tile.sites.len() <= MAX_SITES.on(shape);
    (fits && tile.bridges().count() <= MAX_BRIDGES.on(shape)).then_some(tile)
}

fn question(tile: &Tile, doubt: &Doubt) -> String {
    let name = |side: Side| tile.shape.side_name(side);
    match *doubt {
        Doubt::Side(side) => format!("side {} is unclear. Is it {}?", name(side), tile.edge(side)),
        Doubt::Areas([a, b]) => format!("are sides {} and {} of one {}, or of two?", name(a), name(b), tile.edge(a)),
        Doubt::Lines(sides) => format!(
            "where those from {} meet, do they go on or end?",
            words::and(sides.iter().map(|side| name(Side(side))))
        ),
        Doubt::Building(at) => {
            format!("something stands at [{:.1}, {:.1}]. If it is a monastery or another site, name it.", at.x, at.y)
        }
    }
}
