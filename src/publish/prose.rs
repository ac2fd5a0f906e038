//! The parts of a tile in words, for its designer.

use crate::design::Design;
use crate::model::*;
use crate::text::words::{self, and};
use crate::topology::wagon_links;

fn sentence(text: &str) -> String {
    words::capitalised(text) + "."
}

pub(super) fn number(count: usize) -> String {
    const WORDS: [&str; 10] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// Adds up the counts of each thing, in the order in which things first come.
pub(super) fn tally<T: PartialEq>(counts: impl IntoIterator<Item = (T, usize)>) -> Vec<(T, usize)> {
    let mut totals: Vec<(T, usize)> = Vec::new();
    for (thing, count) in counts {
        match totals.iter_mut().find(|(known, _)| *known == thing) {
            Some((_, total)) => *total += count,
            None => totals.push((thing, count)),
        }
    }
    totals
}

/// "a pennant", "two pennants and a cathedral". Declared marks are not always nouns, so those are quoted.
pub(super) fn marks_phrase<'a>(marks: impl Iterator<Item = &'a Mark>) -> String {
    and(tally(marks.map(|mark| (mark, 1))).into_iter().map(|(mark, count)| match (mark.declared, count) {
        (None, 1) => words::a(&mark.name.replace('-', " ")),
        (None, _) => format!("{} {}", number(count), words::plural(&mark.name.replace('-', " "))),
        (Some(_), 1) => format!("the mark \"{mark}\""),
        (Some(_), _) => format!("the mark \"{mark}\" {} times", number(count)),
    }))
}

/// Where one segment runs, and what it bears.
pub(super) fn segment_summary(tile: &Tile, segment: &Segment) -> String {
    let end = |end: &End| {
        if end.side().is_some() { tile.end_name(*end) } else { tile.anchor_phrase((*end).into()) }
    };
    let ends: Vec<String> = segment.ends.iter().map(|named| end(named)).collect();
    let course = match &ends[..] {
        [] => "inside the tile".into(),
        _ if segment.terrain.is_area() => format!("covers {}", and(&ends)),
        [from, to] => format!("from {from} to {to}"),
        _ => format!("forks to {}", and(&ends)),
    };
    let spaces = space_list(segment.occupancy.spaces);
    let course = if tile.shape.space_count() > 2 { format!("{course}, in the spaces {spaces}") } else { course };
    let marks = marks_phrase(segment.marks.iter().map(|mark| &mark.value));
    if marks.is_empty() { course } else { format!("{course}, with {marks}") }
}

/// A farm's half-sides and the cities that it supplies.
pub(super) fn farm_summary(tile: &Tile, farm: Farm) -> String {
    let sides = if farm.is_inner() { "reaches no side".into() } else { tile.half_side_names(farm.sides).join(" ") };
    let cities = and(farm.cities.iter().map(|city| tile.phrase(Part::Segment(city))));
    if cities.is_empty() { sides } else { format!("{sides}, along {cities}") }
}

/// One segment, site or farm, in a sentence that can stand alone.
pub(crate) fn spot_sentence(design: &Design, spot: Spot) -> String {
    let tile = &design.tile;
    let marks = marks_phrase(design.marks_at(spot).into_iter());
    let marks = if marks.is_empty() { marks } else { format!(", with {marks}") };
    sentence(&match spot {
        Spot::Segment(index) => {
            let segment = &tile.segments[index];
            // "covers N" and "forks to N, E and S" begin with a verb, and "from N to S" does not.
            let has_verb = segment.ends.len() > 2 || (segment.terrain.is_area() && !segment.ends.is_empty());
            let that = if has_verb { "that " } else { "" };
            format!("{} {that}{}", words::a(&segment.terrain.name), segment_summary(tile, segment))
        }
        Spot::Site(index) => format!("{}{marks}", tile.phrase(Part::Site(index))),
        Spot::Farm(index) => {
            let farm = design.topology.farms[index];
            format!("a farm {} {}{marks}", if farm.is_inner() { "that" } else { "at" }, farm_summary(tile, farm))
        }
    })
}

/// Each pair of things that a wagon may move between, as "road:N and city:E".
pub(crate) fn wagon_moves(tile: &Tile) -> Vec<String> {
    let name = |part: Part| if let Part::Segment(index) = part { tile.segment_name(index) } else { tile.phrase(part) };
    wagon_links(tile).into_iter().map(|pair| and(pair.map(name))).collect()
}
