//! Explains a tile that has no drawing, or several with different farms.

use super::amendment::Amendment;
use crate::diag::{Code, Diagnostic};
use crate::model::*;
use crate::syntax::edit;
use crate::text::words;
use crate::topology::{self, Fault, Obstacle};

pub(super) fn explain(tile: &Tile, text: &str, fault: &Fault) -> Diagnostic {
    match fault {
        Fault::TooComplex => {
            Diagnostic::new(Code::TooComplex, tile.id.span, "this tile can be drawn in too many ways to compare")
                .help("remove separators that run side by side, or spread its features over several tiles")
        }
        Fault::Ambiguous(results) => ambiguous(tile, text, results),
        Fault::NoDrawing => match topology::blame(tile) {
            Obstacle::Bridge { upper, bridge } => impossible_bridge(tile, text, upper, bridge),
            Obstacle::Place(part) => misplaced(tile, part),
            Obstacle::NoFarm { part, city } => {
                let city_phrase = tile.phrase(Part::Segment(city));
                let message =
                    format!("{} has no farm to lie in, since {city_phrase} fills the tile", tile.phrase(part));
                let inside = Amendment::Place(part, Place::City(Stretch { segment: city, side: Some(Side(0)) }));
                let diagnostic = Diagnostic::new(Code::Crossing, tile.span_of(part), message);
                offer(
                    diagnostic.label(tile.segments[city].span, "covers every side"),
                    tile,
                    text,
                    vec![("if it lies inside".into(), inside)],
                )
                .unwrap_or_else(|diagnostic| diagnostic.help("remove it, or open one of the city's sides"))
            }
            Obstacle::Crossing(first, second) => crossing(tile, text, first, second),
        },
    }
}

/// Adds the amendments that work, each after its condition, and makes the first one the fix. `Err` if none works.
fn offer(
    mut diagnostic: Diagnostic,
    tile: &Tile,
    text: &str,
    options: Vec<(String, Amendment)>,
) -> Result<Diagnostic, Diagnostic> {
    let mut working =
        options.into_iter().filter(|(_, amendment)| topology::derive(&amendment.applied_to(tile)).is_ok()).peekable();
    let Some((_, first)) = working.peek() else { return Err(diagnostic) };
    diagnostic = diagnostic.edits(first.edit(tile, text));
    Ok(working.take(3).fold(diagnostic, |diagnostic, (condition, amendment)| {
        diagnostic.help(format!("{condition}, {}", amendment.instruction(tile)))
    }))
}

fn impossible_bridge(tile: &Tile, text: &str, upper: usize, bridge: usize) -> Diagnostic {
    let lower = tile.segments[upper].bridges[bridge];
    let [above, beneath] = [upper, lower.segment].map(|segment| tile.phrase(Part::Segment(segment)));
    Diagnostic::new(
        Code::ImpossibleBridge,
        lower.span,
        format!("{above} has a bridge over {beneath}, but does not cross it"),
    )
    .label(tile.segments[lower.segment].ends.span, format!("{beneath} does not lie between its ends"))
    .help("remove this bridge: the two pass each other without one")
    .edits(edit::remove_entry(text, lower.span))
}

fn misplaced(tile: &Tile, part: Part) -> Diagnostic {
    let phrase = tile.phrase(part);
    let place = tile.place_of(part);
    let span = place.map_or(tile.span_of(part), |place| place.span);
    match place.map(|place| place.value) {
        Some(Place::City(city)) => {
            let message = format!(
                "{phrase} cannot lie inside {} without crossing its wall",
                tile.phrase(Part::Segment(city.segment))
            );
            Diagnostic::new(Code::Crossing, span, message)
                .label(tile.segments[city.segment].span, "this wall is in the way")
                .help(
                    "remove `in`; only sites, and roads that join nothing outside and form no ring, can lie in a city",
                )
        }
        Some(Place::Farm(FarmName::With(half))) => {
            let name = tile.shape.half_side_name(half);
            Diagnostic::new(
                Code::Crossing,
                span,
                format!("{phrase} cannot reach the farm at {name} without crossing that farm's border"),
            )
            .help("remove `in`, or name a farm that lies along what it joins")
        }
        _ => Diagnostic::new(Code::Crossing, span, format!("{phrase} cannot lie in the tile's only inner farm")).help(
            "`inner` needs exactly one farm without a half-side, next to what this joins; name a half-side instead",
        ),
    }
}

fn crossing(tile: &Tile, text: &str, first: Part, second: Option<Part>) -> Diagnostic {
    let other = second.map_or_else(|| "something else".into(), |part| tile.phrase(part));
    let mut diagnostic = Diagnostic::new(
        Code::Crossing,
        tile.span_of(first),
        format!("{} would have to cross {other}", tile.phrase(first)),
    );
    if let Some(second) = second {
        diagnostic = diagnostic.label(tile.span_of(second), format!("{other} is in the way"));
    }
    let mut options = Vec::new();
    let mut segments: Vec<usize> = [Some(first), second]
        .into_iter()
        .filter_map(|part| if let Some(Part::Segment(index)) = part { Some(index) } else { None })
        .collect();
    // Roads go over rivers, and either goes under a city.
    segments.sort_by_key(|&index| tile.segments[index].terrain.form() as u8);
    if let [upper, lower] = segments[..]
        && tile.segments[lower].terrain.is_line()
        && tile.bridges().count() < MAX_BRIDGES
        && !tile.bridges().any(|(a, b)| [a, b.segment] == [upper, lower] || [b.segment, a] == [upper, lower])
    {
        let arms = if tile.segments[lower].ends.len() == 2 { 1 } else { usize::MAX };
        options.extend(tile.segments[lower].sides().take(arms).map(|side| {
            (
                "if it crosses on a bridge".into(),
                Amendment::AddBridge { upper, lower: Stretch { segment: lower, side: Some(side) } },
            )
        }));
    }
    if let Part::Separator(index) = first {
        options.push((
            "separators cannot cross anything: make it join something on the near side; if it is not needed".into(),
            Amendment::RemoveSeparator(index),
        ));
    }
    for index in segments.into_iter().filter(|&index| !tile.is_cut(index)) {
        let (level, passes) = match tile.segments[index].terrain.is_area() {
            true if tile.segments[index].ends.len() < 2 => continue,
            true => (Level::Viaduct, "passes overhead"),
            false => (Level::Tunnel, "runs underground"),
        };
        options
            .push((format!("if {} {passes}", tile.phrase(Part::Segment(index))), Amendment::LeaveGround(index, level)));
    }
    offer(diagnostic, tile, text, options).unwrap_or_else(|diagnostic| {
        diagnostic
            .help("say how they cross, with `bridges`, `tunnel = true` or `viaduct = true`, or change what they join")
    })
}

fn ambiguous(tile: &Tile, text: &str, [one, other]: &[Vec<Farm>; 2]) -> Diagnostic {
    // Prefer to blame a city that changes farm, and otherwise the last thing written.
    let farms_of = |farms: &[Farm], city| {
        farms.iter().filter(|farm| farm.cities.contains(city)).map(|farm| farm.sides).collect::<Vec<_>>()
    };
    let moves = |part: &Part| matches!(*part, Part::Segment(city) if tile.segments[city].ends.is_empty() && farms_of(one, city) != farms_of(other, city));
    let mut parts: Vec<Part> = tile.parts().filter(|&part| tile.place_of(part).is_none()).collect();
    parts.sort_by_key(|part| (!moves(part), std::cmp::Reverse(*part)));
    let mut names: Vec<FarmName> = Vec::new();
    for farm in one.iter().chain(other) {
        let name = farm.half_sides().next().map_or(FarmName::Inner, FarmName::With);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let describe = |farms: &[Farm], without: &[Farm]| {
        words::and(farms.iter().filter(|farm| !without.contains(farm)).map(|&farm| tile.farm_entry(farm)))
    };
    let begin = |part: Part| {
        let message = format!("the farms depend on where {} lies", tile.phrase(part));
        let diagnostic = Diagnostic::new(Code::AmbiguousLayout, tile.span_of(part), message);
        match moves(&part) {
            true => diagnostic.help("it fits in more than one farm, and it counts only for the farms around it"),
            false => diagnostic
                .help(format!("drawn one way, the tile has {}", describe(one, other)))
                .help(format!("drawn another way, it has {}", describe(other, one))),
        }
    };
    let settled = parts.iter().take(8).find_map(|&part| {
        let option = |&name: &FarmName| {
            let farm = if name == FarmName::Inner {
                "the inner farm".into()
            } else {
                format!("the farm at {}", tile.farm_name(name))
            };
            (format!("to put it in {farm}"), Amendment::Place(part, Place::Farm(name)))
        };
        offer(begin(part), tile, text, names.iter().map(option).collect()).ok()
    });
    settled.unwrap_or_else(|| {
        begin(parts.first().copied().unwrap_or(Part::Segment(0)))
            .help("say where each loose part lies, with `in` and a half-side of its farm, such as in = \"NL\"")
    })
}
