//! The outlines of a painting's features, and where followers stand on them.

use kurbo::{Circle, Point, Rect};

use super::grid::Grid;
use super::land::{Flood, Land};
use super::painting::CELLS;
use super::parts::Parts;
use super::tracing::Outlines;
use crate::geometry::{Region, convex, simplified};
use crate::layout::{FarmLayout, SegmentLayout, SiteLayout};
use crate::model::{Part, Segment, SiteForm, Tile};

/// The least and the greatest radius of a site.
const SITE_RADII: [f64; 2] = [0.05, 0.24];
/// How much of its thickness a building may lack to be chosen for each length that it is nearer to the site's roads.
const ROAD_PULL: f64 = 0.5;
/// A segment of which less is found is not what the painting shows.
const LEAST_AREA: f64 = 0.001;

/// `pieces` has the piece of the flood for each farm. `None` if something that can be held is not to be found.
pub(super) fn trace(land: &Land<'_>, tile: &Tile, flood: &Flood, pieces: &[usize]) -> Option<Outlines> {
    let parts = Parts::new(land, flood);
    let areas = parts.areas(&Vec::from_iter(tile.segments.iter().map(|segment| segment.halves)));
    // Segments are numbered first, and then farms.
    let seen = parts.field.with(|cell| {
        let line = parts.lines[cell].and_then(|entry| tile.line_at(parts.entries[entry].side));
        let farm = || pieces.iter().position(|&piece| flood.pieces[cell] == Some(piece));
        line.or(areas[cell]).or_else(|| Some(tile.segments.len() + farm()?)).filter(|_| land.interior[cell])
    });
    let sites = place_sites(&parts, tile, &seen)?;
    let owners = with_the_rest(land, &seen, tile.segments.len());

    let mut taken: Vec<Region> = sites.iter().map(|site| site.region.clone()).collect();
    let mut feature = |owner: usize| {
        let region = outline(&owners.with(|cell| owners[cell] == Some(owner)))
            .within(&Region::simple(&tile.shape.outline()))
            .minus(&taken);
        taken.push(region.clone());
        let is_free =
            |cell| sites.iter().all(|site| site.disc.center.distance(land.painting.point(cell)) > site.disc.radius);
        let (follower, _) = land.roomiest(&seen.with(|cell| seen[cell] == Some(owner) && is_free(cell)))?;
        (region.area() > LEAST_AREA && region.contains(follower)).then_some((region, follower))
    };
    let mut segments = Vec::new();
    for (index, segment) in tile.segments.iter().enumerate() {
        let is_never_shown = !segment.claimable && segment.side_set().is_empty();
        let (region, follower) =
            feature(index).or(is_never_shown.then(|| (Region::default(), tile.shape.size().to_rect().center())))?;
        segments.push(SegmentLayout { region, follower, ..SegmentLayout::default() });
    }
    let farms = (0..pieces.len())
        .map(|farm| feature(tile.segments.len() + farm).map(|(region, follower)| FarmLayout { region, follower }));
    Some(Outlines { farms: farms.collect::<Option<_>>()?, segments, sites })
}

/// Gives every other cell to what is nearest. Within the frame, only farms take in ponds, bushes and buildings.
fn with_the_rest(land: &Land<'_>, seen: &Grid<Option<usize>>, segments: usize) -> Grid<Option<usize>> {
    const RELUCTANCE: f64 = 6.0;
    let seeds = seen.cells().filter_map(|cell| Some((cell, seen[cell]?)));
    let step = |owner: usize, cell: usize| if owner < segments && land.interior[cell] { RELUCTANCE } else { 1.0 };
    seen.spread(seeds, |claim, cell| Some(claim.cost + step(claim.owner, cell))).owners()
}

/// Each site goes to the thickest thing that is not accounted for, near the ends of its roads.
fn place_sites(parts: &Parts<'_>, tile: &Tile, seen: &Grid<Option<usize>>) -> Option<Vec<SiteLayout>> {
    let painting = parts.land.painting;
    let mut order = Vec::from_iter(0..tile.sites.len());
    order.sort_by_key(|&site| {
        matches!(tile.sites[site].kind.traits.form, SiteForm::End | SiteForm::Bushes | SiteForm::Garden)
    });
    let mut discs: Vec<(usize, Circle)> = Vec::new();
    for site in order {
        let is_free = |cell: usize| {
            parts.land.interior[cell]
                && discs
                    .iter()
                    .all(|(_, disc)| disc.center.distance(painting.point(cell)) > disc.radius + SITE_RADII[0])
        };
        let ends_here = |segment: &Segment| segment.sites().any(|end| end == site);
        let holder = tile.holder_of(Part::Site(site));
        let is_water = matches!(tile.sites[site].kind.traits.form, SiteForm::Lake | SiteForm::Spring);
        let is_its_ground = |owner: Option<usize>| {
            owner == holder || (is_water && owner.and_then(|it| tile.segments.get(it)).is_some_and(ends_here))
        };
        let thickness = seen.with(|cell| !is_free(cell) || !is_its_ground(seen[cell])).distances();
        let lines = (0..tile.segments.len())
            .filter(|&line| ends_here(&tile.segments[line]) && !tile.segments[line].side_set().is_empty());
        let roads = Vec::from_iter(lines.map(|line| seen.with(|cell| seen[cell] == Some(line)).distances()));
        let worth = |cell: usize| {
            let hint = tile.sites[site].at.map_or(0.0, |at| at.distance(painting.point(cell)) * CELLS);
            let furthest = roads.iter().map(|road| road[cell]).fold(0.0, f64::max);
            // Of a road that just stops, the end is what is furthest in.
            thickness[cell] - ROAD_PULL * furthest - 2.0 * hint + 0.15 * tile.shape.depth(painting.point(cell)) * CELLS
        };
        let cell = seen.cells().filter(|&cell| is_free(cell)).max_by(|&a, &b| worth(a).total_cmp(&worth(b)))?;
        let (centre, most) = (painting.point(cell), if holder.is_some() { SITE_RADII[1] / 2.0 } else { SITE_RADII[1] });
        let room = discs
            .iter()
            .map(|(_, disc)| disc.center.distance(centre) - disc.radius)
            .fold(tile.shape.depth(centre), f64::min);
        discs.push((site, Circle::new(centre, (thickness[cell] / CELLS).clamp(SITE_RADII[0], most).min(room))));
    }
    discs.sort_by_key(|&(site, _)| site);
    Some(
        discs.into_iter().map(|(_, disc)| SiteLayout { region: Region::disc(disc), disc, doors: Vec::new() }).collect(),
    )
}

/// The cells as polygons without steps, which run on past the edge of the grid.
fn outline(cells: &Grid<bool>) -> Region {
    const PAST: f64 = 8.0;
    let stretched = |place: usize, count: usize| match place {
        0 => -PAST / CELLS,
        _ if place == count => (place as f64 + PAST) / CELLS,
        _ => place as f64 / CELLS,
    };
    let members = Vec::from_iter(cells.members().map(|cell| cells.place(cell)));
    let runs = members.chunk_by(|a, b| *b == [a[0] + 1, a[1]]).map(|run| {
        let [x, y] = run[0];
        let [left, right] = [x, x + run.len()].map(|x| stretched(x, cells.width));
        Region::simple(&convex::corners(Rect::new(
            left,
            stretched(y, cells.height),
            right,
            stretched(y + 1, cells.height),
        )))
    });
    let stepped = Region::union(&Vec::from_iter(runs));
    Region::of_rings(stepped.rings().map(|ring| {
        let mut ring: Vec<Point> = ring.collect();
        ring.extend(ring.first().copied());
        simplified(&ring, 1.0 / CELLS)
    }))
}
