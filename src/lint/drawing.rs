//! Explains a tile that has no drawing, or several with different farms.

use super::amendment::Amendment;
use crate::diag::{Code, Diagnostic};
use crate::model::*;
use crate::syntax::edit;
use crate::text::words;
use crate::topology::{self, Fault, Obstacle};

const MOST_OFFERED: usize = 3;
/// Each loose part is tried in every farm, so their number needs a bound.
const MOST_MOVED: usize = 8;

/// An amendment, after the condition on which it is the right one.
type Remedy = (String, Amendment);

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
            Obstacle::NoFarm { part, city } => no_farm(tile, text, part, city),
            Obstacle::Crossing(first, second) => crossing(tile, text, first, second),
        },
    }
}

/// The first few remedies that give the tile one set of farms.
fn working(tile: &Tile, remedies: impl IntoIterator<Item = Remedy>) -> Vec<Remedy> {
    let works = |(_, amendment): &Remedy| {
        let amended = amendment.applied_to(tile);
        super::passages::check(&amended).is_ok() && topology::derive(&amended).is_ok()
    };
    remedies.into_iter().filter(works).take(MOST_OFFERED).collect()
}

/// Advises each remedy, and makes the first one the fix. Without any, the advice is `otherwise`.
fn offer(mut diagnostic: Diagnostic, tile: &Tile, text: &str, remedies: &[Remedy], otherwise: &str) -> Diagnostic {
    let Some((_, first)) = remedies.first() else { return diagnostic.help(otherwise) };
    for (condition, amendment) in remedies {
        diagnostic = diagnostic.help(format!("{condition}, {}", amendment.instruction(tile)));
    }
    diagnostic.edits(first.edit(tile, text))
}

fn no_farm(tile: &Tile, text: &str, part: Part, city: usize) -> Diagnostic {
    let [lodger, filler] = [part, Part::Segment(city)].map(|part| tile.phrase(part));
    let message = format!("{lodger} has no farm to lie in, since {filler} fills the tile");
    let diagnostic = Diagnostic::new(Code::Crossing, tile.span_of(part), message)
        .label(tile.segments[city].span, "covers every side");
    let inside = Amendment::Place(part, Place::City(Stretch { segment: city, side: Some(Side(0)) }));
    let remedies = working(tile, [("if it lies inside".into(), inside)]);
    offer(diagnostic, tile, text, &remedies, "remove it, or open one of the city's sides")
}

fn impossible_bridge(tile: &Tile, text: &str, upper: usize, bridge: usize) -> Diagnostic {
    let lower = tile.segments[upper].bridges[bridge];
    let [above, beneath] = [upper, lower.segment].map(|segment| tile.phrase(Part::Segment(segment)));
    let message = format!("{above} has a bridge over {beneath}, but does not cross it");
    Diagnostic::new(Code::ImpossibleBridge, lower.span, message)
        .label(tile.segments[lower.segment].ends.span, format!("{beneath} does not lie between its ends"))
        .help("remove this bridge: the two pass each other without one")
        .edits(edit::remove_entry(text, lower.span))
}

fn misplaced(tile: &Tile, part: Part) -> Diagnostic {
    let phrase = tile.phrase(part);
    let place = tile.place_of(part);
    let span = place.map_or(tile.span_of(part), |place| place.span);
    let cannot = |what: &str| Diagnostic::new(Code::Crossing, span, format!("{phrase} cannot {what}"));
    match place.map(|place| place.value) {
        Some(Place::City(city)) => {
            cannot(&format!("lie inside {} without crossing its wall", tile.phrase(Part::Segment(city.segment))))
                .label(tile.segments[city.segment].span, "this wall is in the way")
                .help(
                    "remove `in`; only sites, and roads that join nothing outside and form no ring, can lie in a city",
                )
        }
        Some(Place::Farm(name @ FarmName::With(_))) => {
            cannot(&format!("reach the farm at {} without crossing that farm's border", tile.farm_name(name)))
                .help("remove `in`, or name a farm that lies along what it joins")
        }
        _ => cannot("lie in the tile's only inner farm").help(
            "`inner` needs exactly one farm without a half-side, next to what this joins; name a half-side instead",
        ),
    }
}

fn crossing(tile: &Tile, text: &str, first: Part, second: Option<Part>) -> Diagnostic {
    let other = second.map_or_else(|| "something else".into(), |part| tile.phrase(part));
    let message = format!("{} would have to cross {other}", tile.phrase(first));
    let mut diagnostic = Diagnostic::new(Code::Crossing, tile.span_of(first), message);
    if let Some(second) = second {
        diagnostic = diagnostic.label(tile.span_of(second), format!("{other} is in the way"));
    }
    let otherwise =
        "say how they cross, with `bridges`, `through`, `tunnel = true` or `viaduct = true`, or change what they join";
    offer(diagnostic, tile, text, &working(tile, ways_to_cross(tile, first, second)), otherwise)
}

fn ways_to_cross(tile: &Tile, first: Part, second: Option<Part>) -> Vec<Remedy> {
    let mut remedies = Vec::new();
    let mut segments: Vec<usize> = [Some(first), second]
        .into_iter()
        .filter_map(|part| if let Some(Part::Segment(index)) = part { Some(index) } else { None })
        .collect();
    // Roads go over rivers, and either goes under a city.
    segments.sort_by_key(|&index| tile.segments[index].terrain.form() as u8);
    if let [upper, lower] = segments[..]
        && tile.segments[lower].terrain.is_line()
        && tile.bridges().count() < MAX_BRIDGES.on(tile.shape)
        && !tile.bridges().any(|(a, b)| [a, b.segment] == [upper, lower] || [b.segment, a] == [upper, lower])
    {
        let arms = if tile.segments[lower].ends.len() == 2 { 1 } else { usize::MAX };
        for side in tile.segments[lower].sides().take(arms) {
            let lower = Stretch { segment: lower, side: Some(side) };
            remedies.push(("if it crosses on a bridge".into(), Amendment::AddBridge { upper, lower }));
        }
    }
    if let Part::Separator(index) = first {
        let condition =
            "separators cannot cross anything: make it join something on the near side; if it is not needed";
        remedies.push((condition.into(), Amendment::RemoveSeparator(index)));
    }
    let passing = passing_through(tile, &segments);
    // A road is more often led through a forest than under it, but seldom through a city.
    let is_likely = |(_, area): &(Remedy, &Terrain)| area.declared.is_some();
    remedies.extend(passing.clone().filter(is_likely).map(|(remedy, _)| remedy));
    for index in segments.into_iter().filter(|&index| !tile.is_cut(index)) {
        let (segment, phrase) = (&tile.segments[index], tile.phrase(Part::Segment(index)));
        if !segment.terrain.is_area() {
            remedies.push((format!("if {phrase} runs underground"), Amendment::LeaveGround(index, Level::Tunnel)));
        } else if segment.ends.len() >= 2 {
            remedies.push((format!("if {phrase} passes overhead"), Amendment::LeaveGround(index, Level::Viaduct)));
        }
    }
    remedies.extend(passing.filter(|passing| !is_likely(passing)).map(|(remedy, _)| remedy));
    remedies
}

/// For a line and an area: leading the one through the other, whose terrain comes with it.
fn passing_through<'a>(tile: &'a Tile, segments: &[usize]) -> Option<(Remedy, &'a Terrain)> {
    let &[line, area] = segments else { return None };
    let (way, passed) = (&tile.segments[line], &tile.segments[area]);
    if way.terrain.is_area() || way.ends.len() != 2 || way.level != Level::Ground || way.through.is_some() {
        return None;
    }
    let side = passed.sides().next().filter(|_| passed.terrain.is_area())?;
    let condition = format!("if it runs through {}", tile.phrase(Part::Segment(area)));
    Some((
        (condition, Amendment::PassThrough { line, area: Stretch { segment: area, side: Some(side) } }),
        &passed.terrain,
    ))
}

fn ambiguous(tile: &Tile, text: &str, [one, other]: &[Vec<Farm>; 2]) -> Diagnostic {
    let farms_of = |farms: &[Farm], city| {
        farms.iter().filter(|farm| farm.cities.contains(city)).map(|farm| farm.sides).collect::<Vec<_>>()
    };
    let changes_farm = |part: Part| {
        let Part::Segment(city) = part else { return false };
        tile.segments[city].ends.is_empty() && farms_of(one, city) != farms_of(other, city)
    };
    // Prefer to blame a city that changes farm, and otherwise the last thing written.
    let mut loose: Vec<Part> = tile.parts().filter(|&part| tile.place_of(part).is_none()).collect();
    loose.sort_by_key(|&part| (!changes_farm(part), std::cmp::Reverse(part)));
    let mut trials = loose.iter().take(MOST_MOVED).map(|&part| (part, working(tile, placings(tile, part, one, other))));
    let first = loose.first().copied().unwrap_or(Part::Segment(0));
    let (part, remedies) = trials.find(|(_, remedies)| !remedies.is_empty()).unwrap_or((first, Vec::new()));

    let only_in = |farms: &[Farm], without: &[Farm]| {
        words::and(farms.iter().filter(|farm| !without.contains(farm)).map(|&farm| tile.farm_entry(farm)))
    };
    let message = format!("the farms depend on where {} lies", tile.phrase(part));
    let diagnostic = Diagnostic::new(Code::AmbiguousLayout, tile.span_of(part), message);
    let diagnostic = if changes_farm(part) {
        diagnostic.help("it fits in more than one farm, and it counts only for the farms around it")
    } else {
        diagnostic
            .help(format!("drawn one way, the tile has {}", only_in(one, other)))
            .help(format!("drawn another way, it has {}", only_in(other, one)))
    };
    let otherwise = "say where each loose part lies, with `in` and a half-side of its farm, such as in = \"NL\"";
    offer(diagnostic, tile, text, &remedies, otherwise)
}

/// Putting a part in each farm of two drawings.
fn placings(tile: &Tile, part: Part, one: &[Farm], other: &[Farm]) -> Vec<Remedy> {
    let (mut names, mut remedies) = (Vec::new(), Vec::new());
    for farm in one.iter().chain(other) {
        let name = farm.half_sides().next().map_or(FarmName::Inner, FarmName::With);
        if !names.contains(&name) {
            names.push(name);
            remedies
                .push((format!("to put it in {}", tile.farm_phrase(name)), Amendment::Place(part, Place::Farm(name))));
        }
    }
    remedies
}
