//! Drawn equals derived: cuts the outlines out of the tile, and compares the pieces with the farms.
//!
//! It looks at nothing but the outlines, so it does not share the mistakes of the steps that made them.

use kurbo::{Circle, Point};

use super::flaw::Flaw;
use super::{FarmLayout, Layout};
use crate::design::Design;
use crate::diag::Spanned;
use crate::geometry::{Polyline, Region};
use crate::model::{Anchor, Farm, Part, Place, SeparatorKind, Tile};

/// Every farm holds a disc this wide.
const FARM_DISC: f64 = 0.08;
/// A farm may not hang together by a strip narrower than this, which is 1.6 mm.
const NARROWEST_NECK: f64 = 0.036;
/// A speck of ground smaller than this, about a square millimetre, is not a farm.
const CRUMB_AREA: f64 = 0.0006;
/// Where a farm must be to have a half-side, along it from its middle and inward: more than a point or a sliver.
const HALF_SIDE_PROBES: [(f64, f64); 4] = [(-0.06, 0.004), (0.06, 0.004), (0.0, 0.004), (0.0, 0.025)];
/// A farm borders a city if they share this much outline.
const SHORTEST_BORDER: f64 = 0.03;
/// Outlines this near are shared, and only rounding parts them.
const ON_WALL: f64 = 1e-4;
/// A wall this near to a farm's core borders its body. The core is half a neck inside the farm.
const NEAR_CORE: f64 = 0.6 * NARROWEST_NECK;
/// Leaves room for a road's wandering, which is added after it is pulled to its hint.
const HINT_TOLERANCE: f64 = 0.035;
/// The ground between a site and the rim, so that a cut that is a little off does not clip it.
const RIM_MARGIN: f64 = 0.025;
/// A site is in a farm that comes within this many radii and this gap of its centre: a shore or a road may lie between.
const FARM_REACH: (f64, f64) = (1.2, 0.1);
/// A segment may graze a site's yard, but not come within this share of its radius, where the building stands.
const BUILT_ON: f64 = 0.8;
/// Cities that touch overlap by a turret at most.
const LARGEST_OVERLAP: f64 = 0.004;

/// Fills in the farms' outlines and trims the others, if the picture shows exactly what the tile says.
pub(super) fn verify(design: &Design, layout: &mut Layout) -> Result<(), Flaw> {
    let tile = &design.tile;
    let whole = Region::polygon(&tile.shape.outline());
    check_hints(tile, layout)?;
    cut_farms(design, layout, &whole)?;
    check_sites(design, layout)?;
    check_cities(tile, layout)?;
    trim(tile, layout, &whole);
    Ok(())
}

fn check_hints(tile: &Tile, layout: &Layout) -> Result<(), Flaw> {
    for (site, placed) in tile.sites.iter().zip(&layout.sites) {
        if let Some(at) = site.at
            && at.distance(placed.disc.center) > HINT_TOLERANCE
        {
            return Err(Flaw::MissedHint(at.span));
        }
    }
    for (segment, placed) in tile.segments.iter().zip(&layout.segments) {
        check_via(&segment.via, placed.lines.iter().chain(&placed.spans))?;
    }
    for (separator, placed) in tile.separators.iter().zip(&layout.separators) {
        check_via(&separator.via, placed.lines.iter())?;
    }
    Ok(())
}

fn check_via<'a>(via: &[Spanned<Point>], lines: impl Iterator<Item = &'a Vec<Point>> + Clone) -> Result<(), Flaw> {
    for point in via {
        if lines.clone().all(|line| line.nearest(point.value).1 > HINT_TOLERANCE) {
            return Err(Flaw::MissedHint(point.span));
        }
    }
    Ok(())
}

fn cut_farms(Design { tile, topology }: &Design, layout: &mut Layout, whole: &Region) -> Result<(), Flaw> {
    let things = (layout.segments.iter().map(|segment| &segment.region))
        .chain(layout.sites.iter().map(|site| &site.region))
        .chain(layout.separators.iter().map(|line| &line.region));
    let ground = if tile.is_abbey() { Region::default() } else { whole.minus(things) };
    let (crumbs, pieces): (Vec<Region>, Vec<Region>) = ground.pieces().partition(|piece| piece.area() < CRUMB_AREA);
    let mut drawn = Vec::new();
    for piece in pieces {
        drawn.push(read_farm(tile, layout, piece)?);
    }
    drawn.sort_by_key(|(farm, _)| *farm);
    let (farms, outlines): (Vec<Farm>, Vec<FarmLayout>) = drawn.into_iter().unzip();
    if farms != topology.farms {
        return Err(Flaw::OtherFarms(farms));
    }
    layout.farms = outlines;
    layout.crumbs = Region::union(&crumbs);
    Ok(())
}

/// What a player would take a piece of ground for, if that is beyond doubt.
fn read_farm(tile: &Tile, layout: &Layout, region: Region) -> Result<(Farm, FarmLayout), Flaw> {
    let widest = region.widest();
    if widest.radius < FARM_DISC / 2.0 {
        return Err(Flaw::NarrowFarm(widest.center));
    }
    let without_necks = region.grown(-NARROWEST_NECK / 2.0);
    let cores: Vec<Region> = without_necks.pieces().filter(|piece| piece.area() > CRUMB_AREA / 2.0).collect();
    let [core] = &cores[..] else { return Err(Flaw::PinchedFarm(widest.center)) };
    let mut farm = Farm::default();
    for half in tile.shape.half_sides() {
        let side = half.side();
        let reached = HALF_SIDE_PROBES.map(|(offset, depth)| {
            region.contains(tile.shape.side_point(side, half.along() + offset) + tile.shape.inward(side) * depth)
        });
        if !reached.contains(&false) {
            farm.sides.insert(half.0);
        } else if reached.contains(&true) {
            return Err(Flaw::DoubtfulHalfSide(half));
        }
    }
    for city in tile.areas() {
        let is_on_wall = |[a, b]: &[Point; 2]| layout.segments[city].region.depth(a.midpoint(*b)) > -ON_WALL;
        let along_wall: Vec<[Point; 2]> = region.edges().filter(is_on_wall).collect();
        if along_wall.iter().map(|edge| edge.length()).sum::<f64>() < SHORTEST_BORDER {
            continue;
        }
        if !has_open_border(core, &along_wall) {
            return Err(Flaw::DoubtfulBorder { farm: widest.center, city });
        }
        farm.cities.insert(city);
    }
    Ok((farm, FarmLayout { region, follower: widest.center }))
}

/// Whether the body of a farm comes up to these edges, and not just the tip of a wedge.
fn has_open_border(core: &Region, edges: &[[Point; 2]]) -> bool {
    /// A few of these make the shortest border.
    const STEP: f64 = 0.01;
    let steps = edges.iter().flat_map(|edge| {
        (0..(edge.length() / STEP).round() as u32).map(|step| edge.walk((f64::from(step) + 0.5) * STEP).0)
    });
    steps.filter(|&point| core.depth(point) > -NEAR_CORE).nth((SHORTEST_BORDER / STEP) as usize).is_some()
}

fn check_sites(Design { tile, topology }: &Design, layout: &Layout) -> Result<(), Flaw> {
    for (index, site) in layout.sites.iter().enumerate() {
        let Circle { center, radius } = site.disc;
        if tile.shape.depth(center) < radius + RIM_MARGIN {
            return Err(Flaw::SiteAtRim(index));
        }
        if tile.shape.space_at(center) != tile.sites[index].space {
            return Err(Flaw::WrongSpace(Part::Site(index)));
        }
        let is_near = |farm: usize| layout.farms[farm].region.depth(center) > -FARM_REACH.0 * radius - FARM_REACH.1;
        let is_in_place = match tile.place_of(Part::Site(index)).map(|place| place.value) {
            Some(Place::City(city)) => layout.segments[city.segment].region.depth(center) >= radius,
            Some(Place::Farm(name)) => topology.farm_named(name).is_some_and(is_near),
            None => true,
        };
        if !is_in_place {
            return Err(Flaw::SiteOutOfPlace(index));
        }
        check_stands_clear(tile, layout, index)?;
    }
    Ok(())
}

/// A site lies on nothing but what ends at it, touches it or holds it.
fn check_stands_clear(tile: &Tile, layout: &Layout, site: usize) -> Result<(), Flaw> {
    let Circle { center, radius } = layout.sites[site].disc;
    let touches = tile.separators.iter().filter(|separator| separator.kind == SeparatorKind::Touch);
    let own = touches.filter(|touch| touch.joins.iter().any(|end| end.value == Anchor::Site(site)));
    let touched: Vec<Anchor> = own.flat_map(|touch| &touch.joins).map(|end| end.value).collect();
    for (index, (segment, placed)) in tile.segments.iter().zip(&layout.segments).enumerate() {
        let depth = placed.region.depth(center);
        let is_clear = depth < -BUILT_ON * radius
            || (depth > radius && segment.terrain.is_area())
            || segment.sites().any(|end| end == site)
            || touched.iter().any(|end| matches!(end, Anchor::Segment(stretch) if stretch.segment == index));
        if !is_clear {
            return Err(Flaw::Overlap(Part::Site(site), Part::Segment(index)));
        }
    }
    for (index, other) in layout.sites[..site].iter().enumerate() {
        if other.disc.center.distance(center) <= radius + other.disc.radius && !touched.contains(&Anchor::Site(index)) {
            return Err(Flaw::Overlap(Part::Site(site), Part::Site(index)));
        }
    }
    Ok(())
}

/// An inner city is on its own half, and two cities never overlap, however they touch.
fn check_cities(tile: &Tile, layout: &Layout) -> Result<(), Flaw> {
    for city in tile.areas() {
        let (segment, region) = (&tile.segments[city], &layout.segments[city].region);
        if segment.ends.is_empty() && tile.shape.space_at(region.widest().center) != segment.space {
            return Err(Flaw::WrongSpace(Part::Segment(city)));
        }
        for other in tile.areas().take_while(|&other| other < city) {
            if region.within(&layout.segments[other].region).area() >= LARGEST_OVERLAP {
                return Err(Flaw::Overlap(Part::Segment(city), Part::Segment(other)));
            }
        }
    }
    Ok(())
}

/// Leaves each outline only what shows of it: inside the tile, and outside the cities and sites that it ends at.
fn trim(tile: &Tile, layout: &mut Layout, whole: &Region) {
    let walled: Vec<Region> = tile.areas().map(|city| layout.segments[city].region.clone()).collect();
    let sites: Vec<Region> = layout.sites.iter().map(|site| site.region.clone()).collect();
    let visible = |region: &Region| {
        // A road that lies inside a city keeps its outline.
        let outside = walled.iter().filter(|city| !region.minus([*city]).is_empty());
        region.within(whole).minus(outside.chain(&sites))
    };
    for (segment, placed) in tile.segments.iter().zip(&mut layout.segments) {
        placed.region = if segment.terrain.is_area() { placed.region.within(whole) } else { visible(&placed.region) };
    }
    let ways = tile.segments.iter().zip(&layout.segments).filter(|(segment, _)| segment.terrain.is_line());
    for line in &mut layout.separators {
        line.region = visible(&line.region).minus(ways.clone().map(|(_, way)| &way.region));
    }
}
