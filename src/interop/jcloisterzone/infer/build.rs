//! The tile that results from a definition and some links.

use super::super::definition::TileDefinition;
use super::super::location::{INNER_NAMES, SQUARE, TileLocation};
use super::link::{Endpoint, HiddenLink};
use crate::diag::Span;
use crate::interop::xml::nowhere;
use crate::model::*;

const COMPASS: [&str; 4] = ["north", "east", "south", "west"];

pub(in super::super) fn new_site(kind: SiteKind) -> Site {
    Site::new(kind, None, Span::default())
}

fn built_in(terrain: &str) -> &'static Terrain {
    &Kinds::built_in().terrains[terrain]
}

/// The tile with only what its definition states. Its roads and rivers may still lack ends.
pub(super) fn bare_tile(definition: &TileDefinition) -> Tile {
    let mut segments: Vec<Segment> = Vec::new();
    for (index, feature) in definition.segments.iter().enumerate() {
        let mut segment = Segment::new(built_in(&feature.element.name), feature.sides().map(End::Side));
        if let TileLocation::Inner(_) = feature.location {
            let rank = segments.iter().filter(|other| other.id.is_some() && other.terrain == segment.terrain).count();
            let id = INNER_NAMES[rank].to_lowercase();
            let is_taken = segments.iter().any(|other| other.id.as_ref() == Some(&id));
            segment.id = Some(if is_taken { format!("{}-{}", segment.terrain, rank + 1) } else { id });
            let farm =
                definition.fields.iter().map(|field| field.farm()).filter(|farm| farm.cities.contains(index)).min();
            let name = farm.map(|farm| farm.half_sides().next().map_or(FarmName::Inner, FarmName::With));
            segment.place = name.map(|name| nowhere(Place::Farm(name)));
        }
        segments.push(segment);
    }
    let edge = |side| definition.segment_at(side).map_or("field", |segment| &segment.element.name);
    Tile::bare(definition.id.clone(), SQUARE, SQUARE.sides().map(|side| Edge::of(built_in(edge(side)))), segments)
}

/// `None` if a link starts from a site that the others leave no need for, or ends where it starts, or if the tile
/// has no room for them all.
pub(super) fn linked_tile(bare: &Tile, links: &[HiddenLink]) -> Option<Tile> {
    let mut tile = bare.clone();
    for &link in links {
        match link {
            HiddenLink::Bridge { upper, lower } => {
                let side = tile.segments[lower].sides().next();
                tile.segments[upper].bridges.push(nowhere(Stretch { segment: lower, side }));
            }
            HiddenLink::LeaveGround(segment, level) => tile.segments[segment].level = level,
            HiddenLink::Gate(line, city) => tile.segments[line].ends.value.push(nowhere(End::Gate(city))),
            _ => {}
        }
    }
    let stops = add_stops(&mut tile, links);
    for &link in links {
        match link {
            HiddenLink::Lane(line, city) => {
                let lane = Segment::new(built_in("road"), [End::Site(stops[line]?), End::Gate(city)]);
                tile.segments.push(Segment { claimable: false, ..lane });
            }
            HiddenLink::Divide { kind, ends, within } => {
                let [from, to] = ends.map(|point| match point {
                    Endpoint::Stop(line) => stops[line].map(Anchor::Site),
                    Endpoint::Along(stretch) => Some(Anchor::Segment(stretch)),
                    Endpoint::Corner(corner) => Some(Anchor::Corner(corner)),
                    Endpoint::Middle(side) => Some(Anchor::Middle(side)),
                });
                let place = within.map(|half| nowhere(Place::Farm(FarmName::With(half))));
                if from == to {
                    return None;
                }
                tile.separators.push(Separator { place, ..Separator::between(kind, [from?, to?]) });
            }
            HiddenLink::Ring => {
                let posts = [0, 1].map(|post| Anchor::Site(tile.sites.len() + post));
                tile.sites.extend(posts.map(|_| new_site(Kinds::built_in().sites["bushes"].clone())));
                tile.separators.extend([(); 2].map(|()| Separator::between(SeparatorKind::Bushes, posts)));
            }
            _ => {}
        }
    }
    label_sites(&mut tile);
    let fits = tile.segments.len() <= MAX_SEGMENTS.on(SQUARE) && tile.sites.len() <= MAX_SITES.on(SQUARE);
    (fits && tile.separators.len() <= MAX_SEPARATORS.on(SQUARE)).then_some(tile)
}

/// Ends the roads and rivers at sites, and gives the site of each.
fn add_stops(tile: &mut Tile, links: &[HiddenLink]) -> Vec<Option<usize>> {
    // Whatever ends at one site has one number. The last entry is the monastery's.
    let monastery = tile.segments.len();
    let mut group: Vec<usize> = (0..=monastery).collect();
    for &link in links {
        let [kept, merged] = match link {
            HiddenLink::Meet(a, b) => [group[a], group[b]],
            HiddenLink::AtMonastery(line) => [group[monastery], group[line]],
            _ => continue,
        };
        for number in group.iter_mut().filter(|number| **number == merged) {
            *number = kept;
        }
    }
    let mut stops: Vec<Option<usize>> = vec![None; monastery];
    for line in 0..monastery {
        let is_shared = group.iter().filter(|&&number| number == group[line]).count() > 1;
        let is_joined = links
            .iter()
            .any(|link| matches!(link, HiddenLink::Divide { ends, .. } if ends.contains(&Endpoint::Stop(line))));
        let Segment { terrain, ends, .. } = &tile.segments[line];
        if terrain.is_area() || (ends.len() > 1 && !is_shared) {
            continue;
        }
        let (kind, far_kind) = if group[line] == group[monastery] {
            ("monastery", "end")
        } else if terrain.form() == Form::River {
            (if is_shared { "lake" } else { "spring" }, "lake")
        } else if is_shared {
            ("junction", "end")
        } else {
            (if is_joined { "house" } else { "end" }, "end")
        };
        let has_no_end = ends.is_empty();
        let mut add = |kind: &str| {
            tile.sites.push(new_site(Kinds::built_in().sites[kind].clone()));
            tile.sites.len() - 1
        };
        let earlier = (0..line).find(|&other| group[other] == group[line]).and_then(|other| stops[other]);
        let stop = earlier.unwrap_or_else(|| add(kind));
        stops[line] = Some(stop);
        let ends = &mut tile.segments[line].ends.value;
        ends.push(nowhere(End::Site(stop)));
        if has_no_end {
            ends.push(nowhere(End::Site(add(far_kind))));
        }
    }
    stops
}

/// Tells sites of one kind apart, by the side from which each is reached.
fn label_sites(tile: &mut Tile) {
    for index in 0..tile.sites.len() {
        let kind = &tile.sites[index].kind;
        if kind.traits.form != SiteForm::End && tile.sites.iter().filter(|site| site.kind == *kind).count() > 1 {
            let lines = tile.segments.iter().filter(|line| line.sites().any(|site| site == index));
            let side = lines.flat_map(Segment::sides).next();
            tile.sites[index].label = Some(side.map_or_else(|| (index + 1).to_string(), |side| COMPASS[side.0].into()));
        }
    }
}
