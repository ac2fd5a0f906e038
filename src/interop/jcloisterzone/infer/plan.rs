//! What the XML leaves unsaid about a tile, and the tile that results once it is said.

use super::super::location::{INNER_NAMES, Location, SQUARE};
use super::super::read::Definition;
use crate::diag::{Span, Spanned};
use crate::model::*;

const COMPASS: [&str; 4] = ["north", "east", "south", "west"];

/// One guess. Numbers are indexes into the definition's segments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Bridge {
        upper: usize,
        lower: usize,
    },
    LeaveGround(usize, Level),
    AtMonastery(usize),
    /// Two roads, or two rivers, end at one site.
    Meet(usize, usize),
    Gate(usize, Stretch),
    /// An unclaimable road runs from the site at which this one ends to a gate.
    Lane(usize, Stretch),
    Divide {
        kind: SeparatorKind,
        ends: [Point; 2],
        within: Option<HalfSide>,
    },
    /// A hedge runs around an inner farm, and joins nothing.
    Ring,
}

/// What a separator can join.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Point {
    /// The site at which a road or river ends.
    Stop(usize),
    Along(Stretch),
    Corner(Corner),
    Middle(Side),
}

impl Point {
    pub fn segment(self) -> Option<usize> {
        match self {
            Self::Stop(segment) | Self::Along(Stretch { segment, .. }) => Some(segment),
            Self::Corner(_) | Self::Middle(_) => None,
        }
    }
}

pub(in super::super) fn nowhere<T>(value: T) -> Spanned<T> {
    Spanned::new(value, Span::default())
}

pub(in super::super) fn new_site(kind: SiteKind) -> Site {
    let (half, span) = (TileSpace::default(), Span::default());
    Site { kind, label: None, marks: Vec::new(), place: None, space: half, size: None, at: None, span }
}

fn new_segment(terrain: &str, ends: impl IntoIterator<Item = End>) -> Segment {
    Segment {
        terrain: Kinds::built_in().terrains[terrain].clone(),
        id: None,
        ends: nowhere(ends.into_iter().map(nowhere).collect()),
        marks: Vec::new(),
        claimable: true,
        level: Level::Ground,
        bridges: Vec::new(),
        place: None,
        space: TileSpace::default(),
        via: Vec::new(),
        span: Span::default(),
    }
}

/// The tile with only what its definition states. Its roads and rivers may still lack ends.
pub(super) fn bare_tile(definition: &Definition) -> Tile {
    let mut segments: Vec<Segment> = Vec::new();
    for (index, feature) in definition.segments.iter().enumerate() {
        let mut segment = new_segment(&feature.element.name, feature.sides().map(End::Side));
        if let Location::Inner(_) = feature.location {
            let rank = segments.iter().filter(|other| other.id.is_some() && other.terrain == segment.terrain).count();
            let is_taken = |id: &String| segments.iter().any(|other| other.id.as_ref() == Some(id));
            let id = Some(INNER_NAMES[rank].to_lowercase()).filter(|id| !is_taken(id));
            segment.id = id.or_else(|| Some(format!("{}-{}", segment.terrain, rank + 1)));
            let farm =
                definition.fields.iter().map(|field| field.farm()).filter(|farm| farm.cities.contains(index)).min();
            let name = farm.map(|farm| farm.half_sides().next().map_or(FarmName::Inner, FarmName::With));
            segment.place = name.map(|name| nowhere(Place::Farm(name)));
        }
        segments.push(segment);
    }
    let edge = |side| definition.segment_at(side).map_or("field", |segment| &segment.element.name);
    Tile {
        id: definition.id.clone(),
        name: None,
        note: None,
        count: 1,
        shape: SQUARE,
        edges: SQUARE.sides().map(|side| nowhere(Kinds::built_in().terrains[edge(side)].clone())).collect(),
        segments,
        sites: Vec::new(),
        separators: Vec::new(),
        marks: Vec::new(),
        stated: None,
        start: None,
        image: None,
        back: None,
        levels: Levels::default(),
        jcloisterzone: None,
        places: WrittenPlaces::default(),
    }
}

/// The tile with these links. `None` if one of them starts from a site that the others leave no need for.
pub(super) fn build(bare: &Tile, links: &[Link]) -> Option<Tile> {
    let mut tile = bare.clone();
    for &link in links {
        match link {
            Link::Bridge { upper, lower } => {
                let side = tile.segments[lower].sides().next();
                tile.segments[upper].bridges.push(nowhere(Stretch { segment: lower, side }));
            }
            Link::LeaveGround(segment, level) => tile.segments[segment].level = level,
            Link::Gate(line, city) => tile.segments[line].ends.value.push(nowhere(End::Gate(city))),
            _ => {}
        }
    }
    let stops = add_stops(&mut tile, links);
    for &link in links {
        match link {
            Link::Lane(line, city) => {
                let lane = new_segment("road", [End::Site(stops[line]?), End::Gate(city)]);
                tile.segments.push(Segment { claimable: false, ..lane });
            }
            Link::Divide { kind, ends, within } => {
                let [from, to] = ends.map(|point| match point {
                    Point::Stop(line) => stops[line].map(Anchor::Site),
                    Point::Along(stretch) => Some(Anchor::Segment(stretch)),
                    Point::Corner(corner) => Some(Anchor::Corner(corner)),
                    Point::Middle(side) => Some(Anchor::Middle(side)),
                });
                let place = within.map(|half| nowhere(Place::Farm(FarmName::With(half))));
                let ends = Some([from?, to?]).filter(|[from, to]| from != to)?;
                tile.separators.push(Separator { place, ..Separator::between(kind, ends) });
            }
            Link::Ring => {
                let posts = [0, 1].map(|post| Anchor::Site(tile.sites.len() + post));
                tile.sites.extend(posts.map(|_| new_site(Kinds::built_in().sites["bushes"].clone())));
                tile.separators.extend([(); 2].map(|()| Separator::between(SeparatorKind::Bushes, posts)));
            }
            _ => {}
        }
    }
    label_sites(&mut tile);
    let fits = tile.segments.len() <= MAX_SEGMENTS && tile.sites.len() <= MAX_SITES;
    (fits && tile.separators.len() <= MAX_SEPARATORS).then_some(tile)
}

/// Ends the roads and rivers at sites, and gives the site of each.
fn add_stops(tile: &mut Tile, links: &[Link]) -> Vec<Option<usize>> {
    // Whatever ends at one site has one number. The last entry is the monastery's.
    let monastery = tile.segments.len();
    let mut group: Vec<usize> = (0..=monastery).collect();
    for &link in links {
        let [kept, merged] = match link {
            Link::Meet(a, b) => [group[a], group[b]],
            Link::AtMonastery(line) => [group[monastery], group[line]],
            _ => continue,
        };
        group.iter_mut().filter(|number| **number == merged).for_each(|number| *number = kept);
    }
    let mut stops: Vec<Option<usize>> = vec![None; monastery];
    for line in 0..monastery {
        let is_shared = group.iter().filter(|&&number| number == group[line]).count() > 1;
        let is_joined =
            links.iter().any(|link| matches!(link, Link::Divide { ends, .. } if ends.contains(&Point::Stop(line))));
        let Segment { terrain, ends, .. } = &tile.segments[line];
        if terrain.is_area() || (ends.len() > 1 && !is_shared) {
            continue;
        }
        let (kind, far_kind) = match terrain.form() {
            _ if group[line] == group[monastery] => ("monastery", "end"),
            Form::River => (if is_shared { "lake" } else { "spring" }, "lake"),
            _ if is_shared => ("junction", "end"),
            _ => (if is_joined { "house" } else { "end" }, "end"),
        };
        let far_end = ends.is_empty().then_some(far_kind);
        let mut add = |kind: &str| {
            tile.sites.push(new_site(Kinds::built_in().sites[kind].clone()));
            tile.sites.len() - 1
        };
        let earlier = (0..line).find(|&other| group[other] == group[line]).and_then(|other| stops[other]);
        stops[line] = Some(earlier.unwrap_or_else(|| add(kind)));
        let sites = stops[line].into_iter().chain(far_end.map(add));
        tile.segments[line].ends.value.extend(sites.map(|site| nowhere(End::Site(site))));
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
