//! Explains how the stated farms differ from the derived ones.

use super::amendment::{self, Amendment};
use super::reconcile::{distance, reconcile, stated_count, unmatched};
use crate::design::Design;
use crate::diag::{Code, Diagnostic, Span, Spanned};
use crate::model::*;
use crate::syntax::edit;
use crate::text::words::{self, counted};
use crate::topology;

pub(super) fn check(design: &Design, text: &str) -> Result<(), Diagnostic> {
    let (tile, farms) = (&design.tile, &design.topology.farms);
    let Some(stated) = tile.stated.as_ref().filter(|stated| distance(stated, farms) > 0) else { return Ok(()) };
    let mend = reconcile(tile, stated, farms);
    let mut diagnostic = difference(design, stated);
    diagnostic.help.extend(explanation(design, stated, &mend));
    if !mend.is_empty() {
        let instructions = words::and(mend.iter().map(|amendment| amendment.instruction(tile)));
        diagnostic = diagnostic.help(format!("{}, {instructions}", condition(tile, &mend[0])));
    }
    let entries: String = farms.iter().map(|&farm| format!("  {},\n", tile.farm_entry(farm))).collect();
    let list = if farms.is_empty() { "[]".into() } else { format!("[\n{entries}]") };
    let (value, remark) = match stated.value {
        StatedFarms::Count(_) => (farms.len().to_string(), format!("; they are {list}")),
        StatedFarms::List(_) => (list, String::new()),
    };
    diagnostic = diagnostic.help(format!("if the tile is right as it is, write farms = {value}{remark}"));
    let fix = match mend.first() {
        Some(Amendment::AddSeparator(_)) => {
            let added = mend.iter().filter_map(Amendment::added).map(|added| tile.separator_entry(added));
            amendment::add_separators(tile, text, &added.collect::<Vec<_>>().join(", "))
        }
        Some(other) => other.edit(tile, text),
        None => edit::replace_value(text, stated.span, value),
    };
    Err(diagnostic.edits(fix))
}

/// The headline: the first of the count, the half-sides and the cities that differs.
fn difference(Design { tile, topology }: &Design, stated: &Spanned<StatedFarms>) -> Diagnostic {
    let farms = &topology.farms;
    let list = match &stated.value {
        StatedFarms::List(list) if list.len() == farms.len() => list,
        other => {
            let message =
                format!("this tile has {}, but `farms` says {}", counted(farms.len(), "farm"), stated_count(other));
            return Diagnostic::new(Code::FarmCount, stated.span, message);
        }
    };
    wrong_sides(tile, list, farms).unwrap_or_else(|| wrong_cities(tile, list, farms))
}

fn wrong_sides(tile: &Tile, list: &[StatedFarm], farms: &[Farm]) -> Option<Diagnostic> {
    let by_sides: Vec<StatedFarm> = list.iter().map(|farm| StatedFarm { sides: farm.sides, cities: None }).collect();
    let (strays, _) = unmatched(&by_sides, farms);
    let sides = list[*strays.first()?].sides;
    let message = if sides.is_empty() {
        "this tile has no such inner farm".into()
    } else if farms.iter().any(|farm| farm.sides == sides.value) {
        "this farm is listed twice".into()
    } else {
        format!("no farm has exactly the half-sides {}", words::and(tile.half_side_names(sides.value)))
    };
    let mut diagnostic = Diagnostic::new(Code::FarmMismatch, sides.span, message);
    for &other in &strays[1..] {
        diagnostic = diagnostic.label(list[other].sides.span, "this differs too");
    }
    Some(diagnostic)
}

/// For a list that differs, although its half-sides are right.
fn wrong_cities(tile: &Tile, list: &[StatedFarm], farms: &[Farm]) -> Diagnostic {
    let (strays, unclaimed) = unmatched(list, farms);
    let entry = &list[strays[0]];
    let derived =
        unclaimed.iter().find(|farm| farm.sides == entry.sides.value).map(|farm| farm.cities).unwrap_or_default();
    let cities = entry.cities.unwrap_or(Spanned::new(Set::default(), Span::default()));
    let phrases = |cities: Set| words::and(cities.iter().map(|city| tile.phrase(Part::Segment(city))));
    let (forgotten, extra) = (derived.without(cities.value), cities.without(derived));
    let message = if forgotten.is_empty() {
        format!("this farm does not lie along {}", phrases(extra))
    } else {
        format!("this farm lies along {}, which `cities` leaves out", phrases(forgotten))
    };
    let mut diagnostic = Diagnostic::new(Code::FarmCityMismatch, cities.span, message);
    for city in forgotten.iter() {
        diagnostic = diagnostic.label(tile.segments[city].span, "borders the farm");
    }
    for city in extra.iter() {
        diagnostic = diagnostic.label(tile.segments[city].span, "does not border the farm");
    }
    diagnostic
}

/// Why two half-sides are, or are not, in one farm.
fn explanation(Design { tile, topology }: &Design, stated: &StatedFarms, mend: &[Amendment]) -> Option<String> {
    let farms = &topology.farms;
    let wanted: Vec<Set> = match stated {
        StatedFarms::List(list) => list.iter().map(|farm| farm.sides.value).collect(),
        StatedFarms::Count(_) => {
            let mut mended = tile.clone();
            for amendment in mend {
                mended = amendment.applied_to(&mended);
            }
            topology::derive(&mended).ok()?.farms.iter().map(|farm| farm.sides).collect()
        }
    };
    let name = |half: usize| tile.shape.half_side_name(HalfSide(half));
    let farm_of = |half: usize| farms.iter().position(|farm| farm.sides.contains(half));
    for half in tile.shape.half_sides().map(|half| half.0) {
        let problem = match (farm_of(half), wanted.iter().filter(|sides| sides.contains(half)).count()) {
            (None, 1..) => format!("is in no farm, since it is {}", tile.ground(HalfSide(half))?),
            (Some(_), 0) => "is field, so it must be in one of the farms".into(),
            (Some(_), 2..) => "is listed in two farms".into(),
            _ => continue,
        };
        return Some(format!("{} {problem}", name(half)));
    }
    let mut pairs = wanted
        .iter()
        .flat_map(|sides| Some((sides.first()?, *sides)))
        .flat_map(|(first, sides)| sides.iter().map(move |half| (first, half)));
    if let Some((a, b)) = pairs.find(|&(a, b)| farm_of(a) != farm_of(b)) {
        let (first, second) = (farm_of(a)?, farm_of(b)?);
        let mut between = topology.dividers(|one, other| one == first && other == second);
        if between.is_empty() {
            between = topology.dividers(|one, _| one == first);
        }
        let dividers = words::and(between.into_iter().map(|part| tile.phrase(part)));
        let (a, b) = (name(a), name(b));
        return Some(format!(
            "{a} and {b} are different farms, divided by {dividers}; going clockwise, L comes before R"
        ));
    }
    let firsts: Vec<usize> = wanted.iter().filter_map(|sides| sides.first()).collect();
    let mut pairs = firsts.iter().flat_map(|&a| firsts.iter().map(move |&b| (a, b)));
    let (a, b) = pairs.find(|&(a, b)| a < b && farm_of(a) == farm_of(b))?;
    let ends = match mend.first().and_then(Amendment::added) {
        Some(separator) => words::and(separator.joins.iter().map(|anchor| stretch_phrase(tile, anchor.value))),
        None => "them".into(),
    };
    Some(format!("{} and {} are one farm, since nothing lies between {ends}", name(a), name(b)))
}

/// Tells the stretches of one segment apart.
fn stretch_phrase(tile: &Tile, anchor: Anchor) -> String {
    match anchor {
        Anchor::Segment(Stretch { segment, side: Some(side) }) if tile.is_cut(segment) => {
            format!("the {} at {}", tile.segments[segment].terrain, tile.shape.side_name(side))
        }
        other => tile.anchor_phrase(other),
    }
}

fn condition(tile: &Tile, amendment: &Amendment) -> String {
    let Some(separator) = amendment.added() else { return "if the farm passes there".into() };
    let [a, b] = [0, 1].map(|end| stretch_phrase(tile, separator.joins[end].value));
    match separator.kind {
        SeparatorKind::Touch => format!("if {a} meets {b}"),
        SeparatorKind::Cliff => "if a cliff runs between them".into(),
        _ => format!("if trees or the like run from {a} to {b}"),
    }
}
