//! The links that a tile might have, and how readily each is believed.

use super::super::definition::TileDefinition;
use super::super::location::{SQUARE, interleave};
use super::super::vocabulary::{is_off, is_on};
use super::link::{Endpoint, HiddenLink};
use crate::model::{Corner, Level, SeparatorKind, Set, Stretch};

/// How much a guess adds to a picture. The drawing with the least is the plainest.
pub(super) type Cost = u32;

const JUNCTION_OR_GATE: Cost = 2;
const TOUCH: Cost = 3;
const BARRIER: Cost = 4;
const BRIDGE: Cost = 5;
const OFF_THE_GROUND: Cost = 6;
/// For each link that `wagon-move` speaks for and the drawing lacks.
pub(super) const UNHEEDED: Cost = 6;
/// Guesses that cost this much are seldom on a real tile, and often the trace of a mistake.
pub(super) const FAR_FETCHED: Cost = 20;

#[derive(Debug, Clone, Copy)]
pub(super) struct Guess {
    pub link: HiddenLink,
    pub cost: Cost,
}

fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = [T; 2]> + '_ {
    items.iter().enumerate().flat_map(|(index, &a)| items[index + 1..].iter().map(move |&b| [a, b]))
}

/// The links that the `wagon-move` labels speak for.
pub(super) fn evidence(definition: &TileDefinition) -> Vec<HiddenLink> {
    let monastery = definition.segments.len();
    let mut links = Vec::new();
    for group in definition.wagon_groups() {
        let (cities, lines): (Vec<usize>, Vec<usize>) =
            group.iter().filter(|&stop| stop != monastery).partition(|&stop| definition.segments[stop].is_city());
        let Some((&first, others)) = lines.split_first() else { continue };
        if group.contains(monastery) {
            links.extend(lines.iter().map(|&line| HiddenLink::AtMonastery(line)));
        } else {
            links.extend(others.iter().map(|&other| HiddenLink::Meet(first, other)));
        }
        let to_city = if others.is_empty() && !group.contains(monastery) { HiddenLink::Gate } else { HiddenLink::Lane };
        links.extend(cities.into_iter().map(|city| to_city(first, definition.whole(city))));
    }
    let is_new = |&(index, link): &(usize, &HiddenLink)| !links[..index].contains(link);
    links.iter().enumerate().filter(is_new).map(|(_, &link)| link).collect()
}

/// The ways in which up to two things can cross, cheapest first. A road that says it is a tunnel is one in each.
pub(super) fn crossings(definition: &TileDefinition) -> Vec<Vec<Guess>> {
    let segments = &definition.segments;
    let sides = |segment: usize| segments[segment].location.rim();
    let (mut stated, mut single, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    for (index, segment) in segments.iter().enumerate().filter(|&(index, _)| !sides(index).is_empty()) {
        let runs_through = sides(index).len() > 1;
        if runs_through && segment.known("tunnel").is_some_and(|flag| is_on(flag)) {
            stated.push(Guess { link: HiddenLink::LeaveGround(index, Level::Tunnel), cost: 0 });
            continue;
        }
        if !segment.is_city() {
            lines.push(index);
        }
        if !runs_through {
            continue;
        }
        let must_cross = (0..segments.len()).any(|other| other != index && interleave(sides(index), sides(other)));
        // The game gives a road's tunnel a meaning, so only a river is put underground unasked.
        let level = if segment.element.is("river") { Level::Tunnel } else { Level::Viaduct };
        let cost = if must_cross { OFF_THE_GROUND } else { FAR_FETCHED };
        single.push(Guess { link: HiddenLink::LeaveGround(index, level), cost });
    }
    let labelled = definition.wagon_groups().into_iter().fold(Set::default(), Set::union);
    single.extend(pairs(&lines).map(|[a, b]| {
        let (upper, lower) = if segments[a].element.is("river") { (b, a) } else { (a, b) };
        // A road that leads somewhere crosses a river sooner than it stops at the bank.
        let leads_on = labelled.contains(upper) && segments[lower].element.is("river");
        Guess { link: HiddenLink::Bridge { upper, lower }, cost: if leads_on { TOUCH } else { BRIDGE } }
    }));
    let agree = |[a, b]: &[Guess; 2]| match (a.link, b.link) {
        (HiddenLink::LeaveGround(lifted, _), HiddenLink::Bridge { upper, lower }) => lifted != upper && lifted != lower,
        _ => true,
    };
    let mut ways = vec![Vec::new()];
    ways.extend(single.iter().map(|&guess| vec![guess]).chain(pairs(&single).filter(agree).map(Vec::from)));
    for way in &mut ways {
        way.extend(&stated);
    }
    ways.sort_by_key(|way| way.iter().map(|guess| guess.cost).sum::<Cost>());
    ways
}

/// The junctions and gates that could end the roads and rivers. Each lets a wagon pass, so if the labels are
/// heeded, the roads have none besides those. Hardly any tile labels its rivers.
pub(super) fn endings(definition: &TileDefinition, crossings: &[HiddenLink], heeded: &[HiddenLink]) -> Vec<Guess> {
    let segments = &definition.segments;
    let is_free =
        |&line: &usize| has_loose_end(definition, line) && (heeded.is_empty() || segments[line].element.is("river"));
    let loose: Vec<usize> = (0..segments.len()).filter(is_free).collect();
    let meets = pairs(&loose).filter(|&[a, b]| segments[a].element.is(&segments[b].element.name));
    let mut links: Vec<HiddenLink> = meets.map(|[a, b]| HiddenLink::Meet(a, b)).collect();
    for &line in &loose {
        let cities = stretches(definition, crossings).into_iter().filter(|it| segments[it.segment].is_city());
        links.extend(cities.map(|city| HiddenLink::Gate(line, city)));
    }
    links.into_iter().map(|link| Guess { link, cost: JUNCTION_OR_GATE }).collect()
}

fn has_loose_end(definition: &TileDefinition, segment: usize) -> bool {
    let segment = &definition.segments[segment];
    !segment.is_city() && segment.location.rim().len() < 2
}

fn stretches(definition: &TileDefinition, crossings: &[HiddenLink]) -> Vec<Stretch> {
    let of_segment = |segment: usize| {
        let is_cut = crossings.iter().any(|&link| match link {
            HiddenLink::Bridge { upper, lower } => upper == segment || lower == segment,
            other => matches!(other, HiddenLink::LeaveGround(lifted, _) if lifted == segment),
        });
        if !is_cut {
            return vec![definition.whole(segment)];
        }
        definition.segments[segment].sides().map(|side| Stretch { segment, side: Some(side) }).collect()
    };
    (0..definition.segments.len()).flat_map(of_segment).collect()
}

/// The separators that could run between any two things on the tile or places on its rim.
pub(super) fn separators(definition: &TileDefinition, crossings: &[HiddenLink]) -> Vec<Guess> {
    let stops = (0..definition.segments.len()).filter(|&line| has_loose_end(definition, line)).map(Endpoint::Stop);
    let mut along = stretches(definition, crossings);
    along.sort_by_key(|stretch| definition.segments[stretch.segment].is_city());
    let middles = SQUARE.sides().filter(|&side| definition.segment_at(side).is_none()).map(Endpoint::Middle);
    let points: Vec<Endpoint> = stops
        .chain(along.into_iter().map(Endpoint::Along))
        .chain(SQUARE.corners().map(Endpoint::Corner))
        .chain(middles)
        .collect();
    let guesses = |ends: [Endpoint; 2]| {
        // Where a road's end will do, its side is the worse place to start from.
        let is_beside_stop =
            |end: &&Endpoint| matches!(end, Endpoint::Along(it) if has_loose_end(definition, it.segment));
        let extra = ends.iter().filter(is_beside_stop).count() as Cost;
        let guess =
            move |(kind, cost)| Guess { link: HiddenLink::Divide { kind, ends, within: None }, cost: cost + extra };
        kinds(definition, ends).into_iter().map(guess)
    };
    pairs(&points).flat_map(guesses).chain([Guess { link: HiddenLink::Ring, cost: FAR_FETCHED + BARRIER }]).collect()
}

/// What could lie between two points. If only one is on the rim, it is the second.
fn kinds(definition: &TileDefinition, [from, to]: [Endpoint; 2]) -> Vec<(SeparatorKind, Cost)> {
    use SeparatorKind::{Cliff, Touch, Trees, Wall};
    let city = |point: Endpoint| point.segment().map(|it| &definition.segments[it]).filter(|it| it.is_city());
    let cities_at = |corner: Corner| SQUARE.sides_at(corner).map(|side| definition.city_at(side));
    let to_rim = if city(from).is_some() { Touch } else { Trees };
    match (from, to) {
        (_, Endpoint::Corner(corner)) => match (city(from), cities_at(corner)) {
            (Some(own), around) if around.iter().flatten().any(|it| it.location == own.location) => Vec::new(),
            (Some(_), [None, None]) => vec![(Touch, BARRIER)],
            // This hides the other city from a farm, as a forgotten name would. But a cap that is no castle's base
            // says that it is larger than it seems.
            (Some(own), [None, _] | [_, None]) if own.element.get("castle-base").is_some_and(|flag| is_off(flag)) => {
                vec![(Touch, BARRIER)]
            }
            _ => vec![(to_rim, FAR_FETCHED)],
        },
        (_, Endpoint::Middle(side)) if from.segment().is_some() && definition.has_gate_at(side) => {
            vec![(to_rim, TOUCH)]
        }
        // A middle is as odd as a corner, and explains less.
        (_, Endpoint::Middle(_)) => vec![(to_rim, FAR_FETCHED + Cost::from(from.segment().is_none()))],
        (Endpoint::Stop(_), _) if from.segment() == to.segment() => vec![(Trees, FAR_FETCHED)],
        _ if from.segment() == to.segment() => vec![(if city(from).is_some() { Wall } else { Cliff }, BARRIER)],
        _ if city(from).or(city(to)).is_some() => vec![(Touch, TOUCH), (Wall, FAR_FETCHED)],
        _ => vec![(Trees, BARRIER)],
    }
}
