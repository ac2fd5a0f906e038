//! Which roads, rivers and pools are painted together, and when. Both drawn styles go by this.

use kurbo::Point;

use super::canvas::region_path;
use super::list::Effect;
use super::scene::Scene;
use crate::layout::Layout;
use crate::model::{Form, Part, SiteForm, Terrain, Tile};

/// Things that flow into each other. Those that only touch are in different courses, so that each keeps its edge.
#[derive(Default)]
pub(super) struct Course<'a> {
    /// Each with its segment.
    pub lines: Vec<(usize, &'a [Point])>,
    /// The indexes of sites.
    pub pools: Vec<usize>,
}

pub(super) type PaintCourse = fn(&mut Scene<'_>, &Course<'_>);

/// Whether a site is part of the water that runs into it.
pub(super) fn is_pool(scene: &Scene<'_>, site: usize) -> bool {
    let tile = scene.tile;
    let is_on_river =
        || tile.segments.iter().any(|segment| is_river(&segment.terrain) && segment.sites().any(|end| end == site));
    match tile.sites[site].kind.traits.form {
        SiteForm::Lake | SiteForm::Spring => true,
        SiteForm::Junction | SiteForm::End => is_on_river(),
        _ => false,
    }
}

pub(super) fn is_river(terrain: &Terrain) -> bool {
    terrain.form() == Form::River && terrain.traits.coat.is_none()
}

/// Whether a point lies well inside an area.
pub(super) fn is_walled(tile: &Tile, layout: &Layout, point: Point) -> bool {
    tile.areas().any(|city| layout.segments[city].region.depth(point) > 0.02)
}

/// Whether a line lies inside an area without coming from its edge or from the rim.
fn is_cut_off(tile: &Tile, layout: &Layout, segment: usize, line: &[Point]) -> bool {
    tile.areas_entered_by(segment).is_empty() && is_walled(tile, layout, line[line.len() / 2])
}

/// Paints the ways and pools that the areas are then painted over.
pub(super) fn in_the_open(scene: &mut Scene<'_>, paint: PaintCourse) {
    let (tile, layout) = (scene.tile, scene.layout);
    let has_line = |segment, line: &[Point]| !is_cut_off(tile, layout, segment, line);
    on_ground(scene, paint, has_line, |pool| !is_walled(tile, layout, pool));
}

/// Paints what lies inside the areas, and what runs through them once more, within their walls.
pub(super) fn in_areas(scene: &mut Scene<'_>, paint: PaintCourse) {
    let (tile, layout) = (scene.tile, scene.layout);
    on_ground(
        scene,
        paint,
        |segment, line| is_cut_off(tile, layout, segment, line),
        |pool| is_walled(tile, layout, pool),
    );
    for area in tile.entered_areas().iter() {
        // Past its shadow or its beach, which would otherwise lie across the line.
        let ground = scene.city_ground(area).grown(0.032);
        scene.group(Effect::Clip(region_path(&ground)), |scene| {
            on_ground(
                scene,
                paint,
                |segment, _| tile.areas_entered_by(segment).contains(area),
                |pool| ground.contains(pool),
            );
        });
    }
}

/// `has_line` is given a segment and one of its lines, and `has_pool` the middle of a pool.
fn on_ground(
    scene: &mut Scene<'_>,
    paint: PaintCourse,
    has_line: impl Fn(usize, &[Point]) -> bool,
    has_pool: impl Fn(Point) -> bool,
) {
    let layout = scene.layout;
    for group in connected_ways(scene) {
        let mut course = Course::default();
        for part in group {
            match part {
                Part::Segment(index) => {
                    course.lines.extend(layout.segments[index].lines.iter().map(|line| (index, &line[..])))
                }
                Part::Site(index) => course.pools.push(index),
                Part::Separator(_) => {}
            }
        }
        course.lines.retain(|&(segment, line)| has_line(segment, line));
        course.pools.retain(|&pool| has_pool(layout.sites[pool].disc.center));
        paint(scene, &course);
    }
}

/// The water comes last, so that a road ends at its shore.
fn connected_ways(scene: &Scene<'_>) -> Vec<Vec<Part>> {
    let tile = scene.tile;
    let mut groups: Vec<Vec<Part>> =
        (0..tile.sites.len()).filter(|&site| is_pool(scene, site)).map(|site| vec![Part::Site(site)]).collect();
    let mut dry = Vec::new();
    for (index, segment) in tile.segments.iter().enumerate().filter(|(_, segment)| segment.terrain.is_line()) {
        if is_river(&segment.terrain) {
            let fed = groups.extract_if(.., |group| segment.sites().any(|site| group.contains(&Part::Site(site))));
            let joined = fed.flatten().chain([Part::Segment(index)]).collect();
            groups.push(joined);
        } else {
            dry.push(vec![Part::Segment(index)]);
        }
    }
    [dry, groups].concat()
}
