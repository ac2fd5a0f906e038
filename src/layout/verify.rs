//! Drawn equals derived: cuts the outlines out of the tile, and compares the pieces with the farms.
//!
//! It looks at nothing but the outlines, so it does not share the mistakes of the steps that made them.

use kurbo::{Circle, Point};

use super::{FarmLayout, Layout};
use crate::design::Design;
use crate::diag::Span;
use crate::geometry::{Polyline, Region};
use crate::model::{Anchor, Farm, FarmName, Part, Place, SeparatorKind, Tile};

/// Every farm holds a disc this wide.
const FARM_DISC: f64 = 0.08;
/// A farm may not hang together by a strip narrower than this, which is 1.6 mm.
const NARROWEST_NECK: f64 = 0.036;
/// A speck of ground smaller than this, about a square millimetre, is not a farm.
const CRUMB_AREA: f64 = 0.0006;
/// A farm borders a city if they share this much outline.
const SHORTEST_BORDER: f64 = 0.03;
const HINT_TOLERANCE: f64 = 0.035;

/// The first `at` or `via` that the layout does not obey.
pub(super) fn missed_hint(tile: &Tile, layout: &Layout) -> Option<Span> {
    let sites = tile
        .sites
        .iter()
        .zip(&layout.sites)
        .filter_map(|(site, placed)| site.at.filter(|at| at.distance(placed.disc.center) > HINT_TOLERANCE));
    let segments = tile
        .segments
        .iter()
        .zip(&layout.segments)
        .map(|(segment, placed)| (&segment.via, [&placed.lines[..], &placed.spans]));
    let separators =
        tile.separators.iter().zip(&layout.separators).map(|(line, placed)| (&line.via, [&placed.lines[..], &[]]));
    let vias = segments.chain(separators).flat_map(|(via, lines)| {
        via.iter().copied().filter(move |point| {
            lines.iter().copied().flatten().all(|line| line.nearest(point.value).1 > HINT_TOLERANCE)
        })
    });
    sites.chain(vias).map(|hint| hint.span).next()
}

/// Fills in the farms' outlines and trims the others, if the picture shows exactly the derived farms.
pub(super) fn cut_farms(design: &Design, layout: &mut Layout) -> Option<()> {
    let Design { tile, topology } = design;
    let whole = Region::polygon(&tile.shape.outline());
    let things = layout.segments.iter().map(|segment| &segment.region);
    let things = things
        .chain(layout.sites.iter().map(|site| &site.region))
        .chain(layout.separators.iter().map(|line| &line.region));
    let ground = if tile.is_abbey() { Region::default() } else { whole.minus(things) };
    let (crumbs, pieces): (Vec<Region>, Vec<Region>) = ground.pieces().partition(|piece| piece.area() < CRUMB_AREA);

    let mut drawn: Vec<(Farm, FarmLayout)> = Vec::new();
    for region in pieces {
        let widest = region.widest();
        let cores = region.grown(-NARROWEST_NECK / 2.0).pieces().filter(|piece| piece.area() > CRUMB_AREA / 2.0);
        let [core]: [Region; 1] = cores.collect::<Vec<_>>().try_into().ok()?;
        (widest.radius >= FARM_DISC / 2.0).then_some(())?;
        drawn.push((read_farm(tile, layout, &region, &core)?, FarmLayout { region, follower: widest.center }));
    }
    drawn.sort_by_key(|(farm, _)| *farm);
    drawn.iter().map(|(farm, _)| farm).eq(&topology.farms).then_some(())?;
    layout.farms = drawn.into_iter().map(|(_, farm)| farm).collect();
    layout.crumbs = Region::union(&crumbs);
    (sites_are_in_place(design, layout) && sites_stand_clear(tile, layout) && segments_keep_apart(tile, layout))
        .then_some(())?;
    trim(tile, layout, &whole);
    Some(())
}

/// What a player would take a piece of ground for. `None` if a half-side or a border is in doubt.
///
/// `core` is the piece without its narrow parts.
fn read_farm(tile: &Tile, layout: &Layout, piece: &Region, core: &Region) -> Option<Farm> {
    let mut farm = Farm::default();
    for half in tile.shape.half_sides() {
        let side = half.side();
        let reaches = |(offset, depth): (f64, f64)| {
            piece.contains(tile.shape.side_point(side, half.along() + offset) + tile.shape.inward(side) * depth)
        };
        match [(-0.06, 0.004), (0.06, 0.004), (0.0, 0.004), (0.0, 0.025)].map(reaches) {
            [true, true, true, true] => farm.sides.insert(half.0),
            [false, false, false, false] => {}
            _ => return None,
        }
    }
    for (index, city) in tile.areas().map(|index| (index, &layout.segments[index])) {
        let along_wall: Vec<[Point; 2]> =
            piece.edges().filter(|[a, b]| city.region.depth(a.midpoint(*b)) > -1e-4).collect();
        if along_wall.iter().map(|edge| edge.length()).sum::<f64>() >= SHORTEST_BORDER {
            has_open_border(core, &along_wall).then(|| farm.cities.insert(index))?;
        }
    }
    Some(farm)
}

/// Whether the body of a farm comes up to these edges, and not just the tip of a wedge.
fn has_open_border(core: &Region, edges: &[[Point; 2]]) -> bool {
    const STEP: f64 = 0.01;
    let steps = edges.iter().flat_map(|edge| {
        (0..(edge.length() / STEP).round() as u32).map(|step| edge.walk((f64::from(step) + 0.5) * STEP).0)
    });
    steps.filter(|&point| core.depth(point) > -0.6 * NARROWEST_NECK).nth((SHORTEST_BORDER / STEP) as usize).is_some()
}

fn sites_are_in_place(Design { tile, topology }: &Design, layout: &Layout) -> bool {
    let borders = |name: FarmName, disc: Circle| {
        topology
            .farm_named(name)
            .is_some_and(|farm| layout.farms[farm].region.depth(disc.center) > -1.2 * disc.radius - 0.1)
    };
    let in_half = tile.segments.iter().zip(&layout.segments).all(|(segment, placed)| {
        !(segment.terrain.is_area() && segment.ends.is_empty())
            || tile.shape.space_at(placed.region.widest().center) == segment.space
    });
    in_half
        && layout.sites.iter().enumerate().all(|(index, site)| {
            let is_on_tile = tile.shape.depth(site.disc.center) >= site.disc.radius + 0.025;
            let obeys = match tile.place_of(Part::Site(index)).map(|place| place.value) {
                Some(Place::City(city)) => {
                    layout.segments[city.segment].region.depth(site.disc.center) >= site.disc.radius
                }
                Some(Place::Farm(name)) => borders(name, site.disc),
                None => true,
            };
            is_on_tile && obeys && tile.shape.space_at(site.disc.center) == tile.sites[index].space
        })
}

/// A site lies on nothing but what ends at it, touches it or holds it.
fn sites_stand_clear(tile: &Tile, layout: &Layout) -> bool {
    let touch = |site: usize, is_other: &dyn Fn(Anchor) -> bool| {
        let mut touches = tile.separators.iter().filter(|separator| separator.kind == SeparatorKind::Touch);
        touches.any(|touch| {
            touch.joins.iter().any(|end| end.value == Anchor::Site(site))
                && touch.joins.iter().any(|end| is_other(end.value))
        })
    };
    layout.sites.iter().enumerate().all(|(index, site)| {
        let Circle { center, radius } = site.disc;
        let clears_segment = |(other, placed): (usize, &super::SegmentLayout)| {
            let depth = placed.region.depth(center);
            depth < -0.8 * radius
                || (depth > radius && tile.segments[other].terrain.is_area())
                || tile.segments[other].sites().any(|end| end == index)
                || touch(index, &|end| matches!(end, Anchor::Segment(stretch) if stretch.segment == other))
        };
        let clears_site = |(other, placed): (usize, &super::SiteLayout)| {
            placed.disc.center.distance(center) > radius + placed.disc.radius
                || touch(index, &|end| end == Anchor::Site(other))
        };
        layout.segments.iter().enumerate().all(clears_segment)
            && layout.sites[..index].iter().enumerate().all(clears_site)
    })
}

/// Two cities never overlap, however they touch.
fn segments_keep_apart(tile: &Tile, layout: &Layout) -> bool {
    let cities: Vec<&Region> = cities(tile, layout).collect();
    cities.iter().enumerate().all(|(index, city)| cities[..index].iter().all(|other| city.within(other).area() < 0.004))
}

fn cities<'a>(tile: &'a Tile, layout: &'a Layout) -> impl Iterator<Item = &'a Region> {
    tile.segments
        .iter()
        .zip(&layout.segments)
        .filter(|(segment, _)| segment.terrain.is_area())
        .map(|(_, city)| &city.region)
}

/// Leaves each outline only what shows of it: inside the tile, and outside the cities and sites that it ends at.
fn trim(tile: &Tile, layout: &mut Layout, whole: &Region) {
    let walled: Vec<Region> = cities(tile, layout).cloned().collect();
    let sites: Vec<Region> = layout.sites.iter().map(|site| site.region.clone()).collect();
    let visible = |region: &Region| {
        // A road that lies inside a city keeps its outline.
        let outside = walled.iter().filter(|city| !region.minus([*city]).is_empty());
        region.within(whole).minus(outside.chain(&sites))
    };
    for (segment, placed) in tile.segments.iter().zip(&mut layout.segments) {
        placed.region = if segment.terrain.is_area() { placed.region.within(whole) } else { visible(&placed.region) };
    }
    let ways = || {
        tile.segments
            .iter()
            .zip(&layout.segments)
            .filter(|(segment, _)| segment.terrain.is_line())
            .map(|(_, way)| &way.region)
    };
    layout.separators.iter_mut().for_each(|line| line.region = visible(&line.region).minus(ways()));
}
