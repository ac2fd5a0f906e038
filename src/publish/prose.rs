//! A tile in the sentences that a rulebook would print, generated from its topology.

use crate::design::{CheckedPack, DeckEntry, Design};
use crate::model::*;
use crate::text::words::{self, and};
use crate::topology::wagon_links;

fn sentence(text: &str) -> String {
    words::capitalised(text) + "."
}

fn number(count: usize) -> String {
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
fn marks_phrase<'a>(marks: impl Iterator<Item = &'a Mark>) -> String {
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

/// What a player needs to be told about a tile.
pub(crate) fn clarifications(design: &Design) -> Vec<String> {
    let tile = &design.tile;
    let mut lines = vec![division(design)];
    for touch in tile.separators.iter().filter(|separator| separator.kind == SeparatorKind::Touch) {
        let [one, other] = [0, 1].map(|end| tile.anchor_phrase(touch.joins[end].value));
        lines.push(format!("{one} meets {other}"));
    }
    for (upper, lower) in tile.bridges() {
        let [upper, lower] = [upper, lower.segment].map(|segment| tile.phrase(Part::Segment(segment)));
        lines.push(format!("{upper} crosses {lower} on a bridge"));
        lines.push(format!("{lower} is continuous under the bridge"));
    }
    for side in tile.shape.sides() {
        clarify_side(tile, side, &mut lines);
    }
    for index in 0..tile.segments.len() {
        clarify_segment(design, index, &mut lines);
    }
    for index in 0..tile.sites.len() {
        clarify_site(tile, index, &mut lines);
    }
    for entry in &tile.marks {
        let bearer = entry.farm.map_or_else(|| "the tile".into(), |farm| tile.farm_phrase(farm.value));
        lines.push(format!("{bearer} has {}", marks_phrase([&entry.mark.value].into_iter())));
    }
    lines.iter().map(|line| sentence(line)).collect()
}

fn clarify_side(tile: &Tile, side: Side, lines: &mut Vec<String>) {
    let (name, edge) = (tile.shape.side_name(side), tile.edge(side));
    if let ([Some(left), Some(right)], Some(terrain)) = (side.halves().map(|half| tile.area_at(half)), &edge.grounds[0])
        && left != right
        && edge.grounds[0] == edge.grounds[1]
    {
        let (several, one) = (words::plural(&terrain.name), words::a(&terrain.name));
        lines.push(format!(
            "the two {several} on side {name} are apart, until {one} that covers the whole side is laid there"
        ));
    }
    for terrain in edge.terrains().filter(|terrain| !terrain.traits.meets.is_empty()) {
        let others = words::or(terrain.traits.meets.iter().map(|other| words::a(other)));
        let line = format!("the {terrain} may also lie against {others}, and then ends there");
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
}

fn clarify_segment(Design { tile, topology }: &Design, index: usize, lines: &mut Vec<String>) {
    let (segment, phrase) = (&tile.segments[index], tile.phrase(Part::Segment(index)));
    // Something else, such as a cliff along its course, may keep the farms on its two hands apart.
    let passing = |way: &str| {
        let is_passed = !topology.farms.is_empty() && !topology.dividers(|_, _| true).contains(&Part::Segment(index));
        if is_passed { format!(", and farms pass {way} it") } else { String::new() }
    };
    match segment.level {
        Level::Ground if segment.terrain.is_line() && segment.ends.len() > 2 => {
            lines.push(format!("{phrase} forks, and is one {}", segment.terrain));
        }
        Level::Ground => {}
        Level::Tunnel => lines.push(format!("{phrase} is continuous through the tunnel{}", passing("above"))),
        Level::Viaduct => lines.push(format!("{phrase} is continuous over the viaduct{}", passing("beneath"))),
    }
    for area in tile.areas_entered_by(index).iter().map(|area| tile.phrase(Part::Segment(area))) {
        lines.push(format!("{phrase} runs through {area}, and both stay whole"));
    }
    if !segment.claimable {
        let mut claimed = tile.clone();
        claimed.segments[index].claimable = true;
        let neighbours = wagon_links(&claimed).iter().filter(|pair| pair.contains(&Part::Segment(index))).count();
        let wagon = if neighbours > 1 { "; a wagon may cross it" } else { "" };
        lines.push(format!("no follower may be placed on {phrase}{wagon}"));
    }
}

fn clarify_site(tile: &Tile, index: usize, lines: &mut Vec<String>) {
    let (site, phrase) = (&tile.sites[index], tile.phrase(Part::Site(index)));
    let ending: Vec<String> = (0..tile.segments.len())
        .filter(|&segment| tile.segments[segment].sites().any(|end| end == index))
        .map(|segment| tile.phrase(Part::Segment(segment)))
        .collect();
    if ending.len() > 1 {
        lines.push(format!("{} are separate, and each ends at {phrase}", and(ending)));
    }
    if let Some(Place::City(city)) = site.place.map(|place| place.value) {
        lines.push(format!("{phrase} lies inside {}", tile.phrase(Part::Segment(city.segment))));
    }
    if !site.marks.is_empty() {
        lines.push(format!("{phrase} has {}", marks_phrase(site.marks.iter().map(|mark| &mark.value))));
    }
}

fn division(Design { tile, topology }: &Design) -> String {
    match topology.farms.len() {
        0 if tile.is_abbey() => {
            return "its sides match any terrain and close whatever meets them; it has no farm".into();
        }
        0 => return "this tile has no farm".into(),
        1 => return "all the farmland on this tile is one farm".into(),
        _ => {}
    }
    // Separators come first, then rivers, roads and cities. A contact is no thing; the two that meet stand for it.
    let mut dividers = topology.dividers(|_, _| true);
    dividers
        .retain(|&part| !matches!(part, Part::Separator(index) if tile.separators[index].kind == SeparatorKind::Touch));
    let rank = |part: &Part| match *part {
        Part::Segment(index) => {
            [Form::River, Form::Road, Form::City].iter().position(|&form| form == tile.segments[index].terrain.form())
        }
        _ => None,
    };
    dividers.sort_by_key(rank);
    let noun = |part: &Part| match *part {
        Part::Segment(index) => tile.segments[index].terrain.name.clone(),
        _ => tile.phrase(*part).trim_start_matches("the ").to_owned(),
    };
    let mut nouns: Vec<String> = Vec::new();
    for (name, count) in tally(dividers.iter().map(|part| (noun(part), 1))) {
        nouns.push(if count > 1 { words::plural(&name) } else { name });
    }
    let areas = number(topology.farms.len());
    match &nouns[..] {
        [] => format!("the farms make {areas} areas"),
        [only] if dividers.len() == 1 && !only.ends_with('s') => {
            format!("the {only} separates the farms into {areas} areas")
        }
        _ => format!("{} separate the farms into {areas} areas", and(nouns.iter().map(|noun| format!("the {noun}")))),
    }
}

/// What a pack's `[deck]` says, a sentence for each line.
pub(super) fn deck(pack: &CheckedPack) -> Vec<String> {
    let line = |entry: &DeckEntry| {
        let owner = pack.required.iter().find(|required| required.about.id == entry.pack);
        let (name, count) = (owner.map_or(&entry.pack, |owner| &owner.about.name), entry.count as usize);
        let noun = |noun: &str| if count == 1 { noun.to_owned() } else { words::plural(noun) };
        let has_exceptions = pack.deck.iter().any(|other| other.pack == entry.pack && other.tile.is_some());
        let others = if has_exceptions { "other " } else { "" };
        sentence(&match &entry.tile {
            Some(tile) => format!("play with {} {} of the tile \"{tile}\" of {name}", number(count), noun("copy")),
            None if count == 0 => format!("play with none of the {others}tiles of {name}"),
            None => format!("play with {} {} of the {others}tiles of {name}", number(count), noun("set")),
        })
    };
    let (of_designs, of_packs): (Vec<_>, Vec<_>) = pack.deck.iter().partition(|entry| entry.tile.is_some());
    of_designs.into_iter().chain(of_packs).map(line).collect()
}
