//! Compares the stated farms with the derived ones, and works out what would reconcile them.

use super::amendment::{self, Amendment};
use crate::design::Design;
use crate::diag::{Code, Diagnostic, Span, Spanned};
use crate::model::*;
use crate::syntax::edit;
use crate::text::words::{self, counted};
use crate::topology;

/// More changes than this are a different tile, not a slip.
const MOST_ADDED: usize = 3;
/// Bounds the work on a tile with very many parts.
const MOST_TRIED: usize = 80;

pub(super) fn check(design: &Design, text: &str) -> Option<Diagnostic> {
    let Design { tile, topology } = design;
    let stated = tile.stated.as_ref()?;
    let farms = &topology.farms;
    if distance(stated, farms) == 0 {
        return None;
    }
    let mend = reconcile(tile, stated, farms);
    let mut diagnostic = difference(design, stated);
    let reason = mend.first().and_then(|first| match first {
        Amendment::AddSeparator(separator) => {
            let ends = separator.joins.iter().map(|anchor| stretch_phrase(tile, anchor.value));
            Some(format!("nothing lies between {}", words::and(ends)))
        }
        _ => None,
    });
    diagnostic.help.extend(explanation(design, stated, &mend, reason));
    if !mend.is_empty() {
        let instructions = words::and(mend.iter().map(|amendment| amendment.instruction(tile)));
        diagnostic = diagnostic.help(format!("{}, {instructions}", condition(tile, &mend[0])));
    }
    let entries: String = farms.iter().map(|&farm| format!("  {},\n", tile.farm_entry(farm))).collect();
    let list = if farms.is_empty() { "[]".into() } else { format!("[\n{entries}]") };
    let number = matches!(stated.value, StatedFarms::Count(_)).then(|| farms.len().to_string());
    diagnostic = diagnostic.help(match &number {
        Some(number) => format!("if the tile is right as it is, write farms = {number}; they are {list}"),
        None => format!("if the tile is right as it is, write farms = {list}"),
    });
    let added: Vec<String> = (mend.iter())
        .filter_map(|amendment| {
            if let Amendment::AddSeparator(added) = amendment { Some(tile.separator_entry(added)) } else { None }
        })
        .collect();
    let fix = match mend.first() {
        Some(Amendment::AddSeparator(_)) => amendment::add_separators(tile, text, &added.join(", ")),
        Some(other) => other.edit(tile, text),
        None => edit::replace_value(text, stated.span, number.unwrap_or(list)),
    };
    Some(diagnostic.edits(fix))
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
    let by_sides = |farm: &StatedFarm| StatedFarm { cities: None, ..farm.clone() };
    let (strays, unclaimed) = unmatched(&list.iter().map(by_sides).collect::<Vec<_>>(), farms);
    if let Some(&index) = strays.first() {
        let sides = list[index].sides;
        let message = match sides.is_empty() {
            true => "this tile has no such inner farm".into(),
            false if farms.iter().any(|farm| farm.sides == sides.value) => "this farm is listed twice".into(),
            false => format!("no farm has exactly the half-sides {}", words::and(tile.half_side_names(sides.value))),
        };
        let also = strays[1..].iter().map(|&other| list[other].sides.span);
        return also.fold(Diagnostic::new(Code::FarmMismatch, sides.span, message), |diagnostic, span| {
            diagnostic.label(span, "this differs too")
        });
    }
    debug_assert!(unclaimed.is_empty());
    let (strays, unclaimed) = unmatched(list, farms);
    let entry = &list[strays[0]];
    let derived =
        unclaimed.iter().find(|farm| farm.sides == entry.sides.value).map(|farm| farm.cities).unwrap_or_default();
    let cities = entry.cities.unwrap_or(Spanned::new(Set::default(), Span::default()));
    let phrases = |cities: Set| words::and(cities.iter().map(|city| tile.phrase(Part::Segment(city))));
    let (forgotten, extra) = (derived.without(cities.value), cities.without(derived));
    let message = match forgotten.is_empty() {
        true => format!("this farm does not lie along {}", phrases(extra)),
        false => format!("this farm lies along {}, which `cities` leaves out", phrases(forgotten)),
    };
    let diagnostic = Diagnostic::new(Code::FarmCityMismatch, cities.span, message);
    let diagnostic = forgotten
        .iter()
        .fold(diagnostic, |diagnostic, city| diagnostic.label(tile.segments[city].span, "borders the farm"));
    extra
        .iter()
        .fold(diagnostic, |diagnostic, city| diagnostic.label(tile.segments[city].span, "does not border the farm"))
}

/// Why two half-sides are, or are not, in one farm.
fn explanation(
    Design { tile, topology }: &Design,
    stated: &StatedFarms,
    mend: &[Amendment],
    reason: Option<String>,
) -> Option<String> {
    let farms = &topology.farms;
    let wanted: Vec<Set> = match stated {
        StatedFarms::List(list) => list.iter().map(|farm| farm.sides.value).collect(),
        StatedFarms::Count(_) => {
            let mended = mend.iter().fold(tile.clone(), |tile, amendment| amendment.applied_to(&tile));
            topology::derive(&mended).ok()?.farms.iter().map(|farm| farm.sides).collect()
        }
    };
    let name = |half: usize| tile.shape.half_side_name(HalfSide(half));
    let farm_of = |half: usize| farms.iter().position(|farm| farm.sides.contains(half));
    for half in tile.shape.half_sides().map(|half| half.0) {
        let problem = match (farm_of(half), wanted.iter().filter(|sides| sides.contains(half)).count()) {
            (None, 1..) => format!("is in no farm, since that side is {}", tile.edge(HalfSide(half).side())),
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
        return Some(format!(
            "{} and {} are different farms, divided by {dividers}; going clockwise, L comes before R",
            name(a),
            name(b)
        ));
    }
    let firsts: Vec<usize> = wanted.iter().filter_map(|sides| sides.first()).collect();
    let (a, b) = firsts
        .iter()
        .flat_map(|&a| firsts.iter().map(move |&b| (a, b)))
        .find(|&(a, b)| a < b && farm_of(a) == farm_of(b))?;
    Some(format!(
        "{} and {} are one farm, since {}",
        name(a),
        name(b),
        reason.unwrap_or("nothing lies between them".into())
    ))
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
    match amendment {
        Amendment::AddSeparator(separator) => {
            let [a, b] = [0, 1].map(|end| stretch_phrase(tile, separator.joins[end].value));
            match separator.kind {
                SeparatorKind::Touch => format!("if {a} meets {b}"),
                SeparatorKind::Cliff => "if a cliff runs between them".into(),
                _ => format!("if trees or the like run from {a} to {b}"),
            }
        }
        _ => "if the farm passes there".into(),
    }
}

fn stated_count(stated: &StatedFarms) -> usize {
    match stated {
        StatedFarms::Count(count) => *count,
        StatedFarms::List(list) => list.len(),
    }
}

/// Pairs stated farms with derived ones, and gives what is left of each.
fn unmatched(list: &[StatedFarm], farms: &[Farm]) -> (Vec<usize>, Vec<Farm>) {
    let (mut strays, mut unclaimed) = (Vec::new(), farms.to_vec());
    // Entries that name their cities choose first, since an inner farm is known by nothing else.
    for names_cities in [true, false] {
        for (index, entry) in list.iter().enumerate().filter(|(_, entry)| entry.cities.is_some() == names_cities) {
            let fits = |farm: &Farm| {
                farm.sides == entry.sides.value && entry.cities.is_none_or(|cities| cities.value == farm.cities)
            };
            match unclaimed.iter().position(fits) {
                Some(found) => drop(unclaimed.remove(found)),
                None => strays.push(index),
            }
        }
    }
    (strays, unclaimed)
}

/// How far the farms are from what is stated. It is 0 only if they agree.
fn distance(stated: &StatedFarms, farms: &[Farm]) -> usize {
    let in_count = stated_count(stated).abs_diff(farms.len());
    let StatedFarms::List(list) = stated else { return in_count };
    let (strays, unclaimed) = unmatched(list, farms);
    in_count + strays.len() + unclaimed.len()
}

/// The fewest separators to add, or the one to remove, that give the stated farms. Empty if none is found.
fn reconcile(tile: &Tile, stated: &StatedFarms, farms: &[Farm]) -> Vec<Amendment> {
    let distance_with = |tile: &Tile, amendment: &Amendment| {
        let amended = topology::derive(&amendment.applied_to(tile)).ok()?.farms;
        // A loop around a new inner farm mends any count, and is hardly ever what was meant.
        let inner = |farms: &[Farm]| farms.iter().filter(|farm| farm.is_inner()).count();
        (matches!(stated, StatedFarms::List(_)) || inner(&amended) <= inner(farms)).then(|| distance(stated, &amended))
    };
    let Some(missing) = stated_count(stated).checked_sub(farms.len()).filter(|&missing| missing > 0) else {
        let mut removals = (0..tile.separators.len()).map(Amendment::RemoveSeparator);
        return removals.find(|removal| distance_with(tile, removal) == Some(0)).into_iter().collect();
    };
    if missing > MOST_ADDED || tile.separators.len() + missing > MAX_SEPARATORS {
        return Vec::new();
    }
    let candidates = [amendment::inner_separators(tile), amendment::rim_separators(tile)].concat();
    let (mut amended, mut chosen, mut left) = (tile.clone(), Vec::new(), distance(stated, farms));
    while left > 0 && chosen.len() < missing {
        let mut best: Option<(usize, Amendment)> = None;
        for addition in candidates.iter().take(MOST_TRIED).cloned().map(Amendment::AddSeparator) {
            let to_beat = best.as_ref().map_or(left, |(distance, _)| *distance);
            if to_beat == 0 {
                break;
            }
            best = distance_with(&amended, &addition)
                .filter(|&distance| distance < to_beat)
                .map(|distance| (distance, addition))
                .or(best);
        }
        let Some((distance, addition)) = best else { break };
        (amended, left) = (addition.applied_to(&amended), distance);
        chosen.push(addition);
    }
    if left == 0 { chosen } else { Vec::new() }
}
