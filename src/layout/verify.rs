//! Drawn equals derived: cuts the outlines out of the tile, and compares the pieces with the farms.
//!
//! It looks at nothing but the outlines, so it does not share the mistakes of the steps that made them.

use kurbo::{Circle, Point, Rect, Vec2};

use super::flaw::Flaw;
use super::{FarmLayout, Layout};
use crate::design::Design;
use crate::diag::Spanned;
use crate::geometry::{Border, Polyline, Region};
use crate::model::{Anchor, Farm, Part, Place, SeparatorKind, Set, Tile, TileSpace};

/// Every farm holds a disc this wide.
const FARM_DISC: f64 = 0.08;
/// So does an inner city, unless the designer has drawn its wall.
const INNER_CITY_DISC: f64 = 0.095;
/// A farm may not hang together by a strip narrower than this, which is 1.6 mm.
const NARROWEST_NECK: f64 = 0.036;
/// A speck of ground smaller than this, about a square millimetre, is not a farm.
const CRUMB_AREA: f64 = 0.0006;
/// Where a farm must be to have a half-side, along it from its middle and inward: more than a point or a sliver.
const HALF_SIDE_PROBES: [(f64, f64); 4] = [(-0.06, 0.004), (0.06, 0.004), (0.0, 0.004), (0.0, 0.025)];
/// A farm borders a city if they share this much outline.
const SHORTEST_BORDER: f64 = 0.03;
/// They plainly do not if they share less than this, which is half a millimetre. Between the two lies doubt.
const GLANCING: f64 = 0.012;
/// Outlines this near are shared, and only rounding parts them.
const ON_WALL: f64 = 1e-4;
/// A wall borders the body of a farm where a point half a neck from it is this deep in the farm.
const OPEN_DEPTH: f64 = 0.45 * NARROWEST_NECK;
/// Leaves room for a road's wandering, which is added after it is pulled to its hint.
const HINT_TOLERANCE: f64 = 0.035;
/// The ground between a site and the rim, so that a cut that is a little off does not clip it.
const RIM_MARGIN: f64 = 0.025;
/// A site is in a farm that comes within this many radii and this gap of its centre: a shore or a road may lie between.
const FARM_REACH: (f64, f64) = (1.2, 0.1);
/// A segment may graze a site's yard, but not come within this share of its radius, where the building stands.
const BUILT_ON: f64 = 0.8;
/// Outlines are snapped to a grid that is finer than this.
const ROUNDING: f64 = 1e-7;
/// Cities that touch overlap by a turret at most.
const LARGEST_OVERLAP: f64 = 0.004;

/// Fills in the farms' outlines and trims the others, if the picture shows exactly what the tile says.
pub(super) fn verify(design: &Design, layout: &mut Layout) -> Result<(), Flaw> {
    let tile = &design.tile;
    let whole = Region::simple(&tile.shape.outline());
    check_hints(tile, layout)?;
    cut_farms(design, layout, &whole)?;
    check_sites(design, layout)?;
    check_cities(tile, layout)?;
    check_interiors(tile, layout)?;
    trim(tile, layout, &whole);
    Ok(())
}

fn check_hints(tile: &Tile, layout: &Layout) -> Result<(), Flaw> {
    for (index, (site, placed)) in tile.sites.iter().zip(&layout.sites).enumerate() {
        if site.at.is_some_and(|at| at.distance(placed.disc.center) > HINT_TOLERANCE) {
            return Err(Flaw::MissedHint { part: Part::Site(index), rank: 0 });
        }
    }
    for (index, (segment, placed)) in tile.segments.iter().zip(&layout.segments).enumerate() {
        check_via(Part::Segment(index), &segment.via, placed.lines.iter().chain(&placed.spans))?;
    }
    for (index, (separator, placed)) in tile.separators.iter().zip(&layout.separators).enumerate() {
        check_via(Part::Separator(index), &separator.via, placed.lines.iter())?;
    }
    Ok(())
}

fn check_via<'a>(
    part: Part,
    via: &[Spanned<Point>],
    lines: impl Iterator<Item = &'a Vec<Point>> + Clone,
) -> Result<(), Flaw> {
    for (rank, point) in via.iter().enumerate() {
        if lines.clone().all(|line| line.nearest(point.value).1 > HINT_TOLERANCE) {
            return Err(Flaw::MissedHint { part, rank });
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
    let walls: Vec<(usize, Border)> = tile.areas().map(|city| (city, layout.segments[city].region.border())).collect();
    let mut drawn = Vec::new();
    for piece in pieces {
        drawn.push(read_farm(tile, &walls, piece)?);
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
fn read_farm(tile: &Tile, walls: &[(usize, Border)], region: Region) -> Result<(Farm, FarmLayout), Flaw> {
    let border = region.border();
    let widest = border.widest();
    if widest.radius < FARM_DISC / 2.0 {
        return Err(Flaw::NarrowFarm(widest.center));
    }
    let mut core = None;
    if region.may_have_neck(&border, NARROWEST_NECK) {
        let without_necks = region.grown(-NARROWEST_NECK / 2.0);
        let cores: Vec<Region> = without_necks.pieces().filter(|piece| piece.area() > CRUMB_AREA / 2.0).collect();
        let [only] = &cores[..] else { return Err(Flaw::PinchedFarm(widest.center)) };
        core = Some(only.border());
    }
    let mut farm = Farm::default();
    for half in tile.shape.half_sides() {
        let side = half.side();
        let reached = HALF_SIDE_PROBES.map(|(offset, depth)| {
            border.contains(tile.shape.side_point(side, half.along() + offset) + tile.shape.inward(side) * depth)
        });
        if !reached.contains(&false) {
            farm.sides.insert(half.0);
        } else if reached.contains(&true) {
            return Err(Flaw::DoubtfulHalfSide(half));
        }
    }

    for &(city, ref wall) in walls {
        // Rounding can leave a farm a sliver along a half tile's long side, outside the city that covers it.
        let is_on_wall = |[a, b]: &[Point; 2]| {
            wall.comes_within(a.midpoint(*b), ON_WALL) && tile.shape.depth(a.midpoint(*b)) > ON_WALL
        };
        let along_wall: Vec<[Point; 2]> = region.edges().filter(is_on_wall).collect();
        if along_wall.iter().map(|edge| edge.length()).sum::<f64>() < GLANCING {
            continue;
        }
        if !has_open_border(&border, core.as_ref(), &along_wall) {
            return Err(Flaw::DoubtfulBorder { farm: widest.center, city });
        }
        farm.cities.insert(city);
    }
    Ok((farm, FarmLayout { region, follower: widest.center }))
}

/// Whether the body of a farm comes up to these edges, and not just the tip of a wedge. A farm with a neck comes
/// with its `core`, since a pocket beyond the neck is no part of its body.
fn has_open_border(farm: &Border, core: Option<&Border>, edges: &[[Point; 2]]) -> bool {
    /// A few of these make the shortest border.
    const STEP: f64 = 0.01;
    /// The body may also begin this far along the wall, as it does beside a corner.
    const ASIDE: f64 = 0.012;
    let places = edges.iter().flat_map(|edge| {
        (0..(edge.length() / STEP).round() as u32).map(|step| edge.walk((f64::from(step) + 0.5) * STEP))
    });
    let is_open = |&(point, heading): &(Point, Vec2)| {
        // The farm lies on the right of its edges.
        let probe = point + heading.turn_90() * NARROWEST_NECK / 2.0;
        [0.0, -ASIDE, ASIDE].iter().any(|&aside| farm.depth(probe + heading * aside) > OPEN_DEPTH)
            && core.is_none_or(|core| core.comes_within(point, NARROWEST_NECK))
    };
    places.filter(is_open).nth((SHORTEST_BORDER / STEP) as usize).is_some()
}

fn check_sites(Design { tile, topology }: &Design, layout: &Layout) -> Result<(), Flaw> {
    for (index, site) in layout.sites.iter().enumerate() {
        let Circle { center, radius } = site.disc;
        if tile.shape.depth(center) < radius + RIM_MARGIN {
            return Err(Flaw::SiteAtRim(index));
        }
        let asked = tile.sites[index].at.map_or(center, |at| at.value);
        if !lies_in(tile.sites[index].space, Rect::from_points(asked, asked)) {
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

/// Whether some of a rectangle is in a space. The line between two spaces is in both.
fn lies_in(space: TileSpace, bounds: Rect) -> bool {
    space.square().overlaps(bounds)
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

/// An inner city can be seen and is in its own space, and two cities never overlap, however they touch.
fn check_cities(tile: &Tile, layout: &Layout) -> Result<(), Flaw> {
    for city in tile.areas() {
        let (segment, region) = (&tile.segments[city], &layout.segments[city].region);
        if segment.ends.is_empty() && segment.via.is_empty() && region.widest().radius < INNER_CITY_DISC / 2.0 {
            return Err(Flaw::TinyCity(city));
        }
        if segment.ends.is_empty() && tile.shape.space_count() > 1 {
            // A wall that is led through `via` may straddle two spaces.
            let heart = region.widest().center;
            let place = if segment.via.is_empty() { Rect::from_points(heart, heart) } else { region.bounds() };
            if !segment.spaces().any(|space| lies_in(space, place)) {
                return Err(Flaw::WrongSpace(Part::Segment(city)));
            }
        }
        for other in tile.areas().take_while(|&other| other < city) {
            if region.within(&layout.segments[other].region).area() >= LARGEST_OVERLAP {
                return Err(Flaw::Overlap(Part::Segment(city), Part::Segment(other)));
            }
        }
    }
    Ok(())
}

/// Lines inside an area divide no farm, so the farms do not show whether they are where they should be.
fn check_interiors(tile: &Tile, layout: &Layout) -> Result<(), Flaw> {
    for area in tile.entered_areas().iter() {
        let ground = &layout.segments[area].region;
        let lines: Vec<usize> =
            (0..tile.segments.len()).filter(|&line| tile.areas_entered_by(line).contains(area)).collect();
        let sites = layout.sites.iter().map(|site| &site.region);
        let inside = ground.minus(sites);
        for (rank, &line) in lines.iter().enumerate() {
            let course = &layout.segments[line].region;
            let is_crossed =
                |other: usize| tile.bridges().any(|(a, b)| [[line, other], [other, line]].contains(&[a, b.segment]));
            let overlaps =
                |other: usize| course.within(&layout.segments[other].region).within(&inside).area() > CRUMB_AREA;
            if let Some(&other) = lines[..rank].iter().find(|&&other| !is_crossed(other) && overlaps(other)) {
                return Err(Flaw::Overlap(Part::Segment(line), Part::Segment(other)));
            }
            let on_tile = || course.within(&Region::simple(&tile.shape.outline()));
            if tile.area_enclosing(line).is_some() && on_tile().minus([ground]).area() > CRUMB_AREA {
                return Err(Flaw::Overlap(Part::Segment(line), Part::Segment(area)));
            }
        }
    }
    Ok(())
}

/// Leaves each outline only what shows of it: inside the tile, and outside the cities and sites that it ends at.
fn trim(tile: &Tile, layout: &mut Layout, whole: &Region) {
    let walled: Vec<(usize, Region)> = tile.areas().map(|city| (city, layout.segments[city].region.clone())).collect();
    let sites: Vec<Region> = layout.sites.iter().map(|site| site.region.clone()).collect();
    let on_tile = |region: &Region| {
        let is_inside = region.rings().flatten().all(|point| tile.shape.depth(point) > -ROUNDING);
        if is_inside { region.clone() } else { region.within(whole) }
    };
    let visible = |region: &Region, entered: Set| {
        // A road that lies inside a city keeps its outline.
        let cities = walled.iter().filter(|(city, _)| !entered.contains(*city)).map(|(_, city)| city);
        let outside = cities.filter(|city| !region.rings().flatten().all(|point| city.contains(point)));
        on_tile(region).minus(outside.chain(&sites))
    };
    for (index, (segment, placed)) in tile.segments.iter().zip(&mut layout.segments).enumerate() {
        placed.region = if segment.terrain.is_area() {
            on_tile(&placed.region)
        } else {
            visible(&placed.region, tile.areas_entered_by(index))
        };
    }
    let ways = tile.segments.iter().zip(&layout.segments).filter(|(segment, _)| segment.terrain.is_line());
    for line in &mut layout.separators {
        line.region = visible(&line.region, Set::default()).minus(ways.clone().map(|(_, way)| &way.region));
    }
}
