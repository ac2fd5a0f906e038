//! Keeps each segment of a double tile or block to the spaces that it occupies, and tells where it has come to lie.

use kurbo::{Point, Rect};

use super::Layout;
use super::mesh::{Mesh, Mobility};
use super::net::{Fibre, Net};
use super::solver::Goal;
use crate::geometry::{Region, TINY, unit};
use crate::model::{Level, Segment, Set, Shape, Tile, TileSpace};

/// Stronger than any goal of looks, and weaker than a clearance.
const STIFFNESS: f64 = 500.0;
/// Between the edge of a segment and a space that is not its own.
const MARGIN: f64 = 0.04;
/// How far a segment goes into each of its spaces.
const VISIT: f64 = 0.22;
/// A point that is within this of a limit is still held, or it would slide back.
const HOLD: f64 = 0.02;
/// A player would count a space that holds this much of a line, or of an area: about 3 mm of road.
const SHOWN_OF_LINE: f64 = 0.006;
const SHOWN_OF_AREA: f64 = 0.015;

/// The space of a segment that is nearest to the middle of them all.
pub(super) fn heart(segment: &Segment) -> TileSpace {
    let spread = |&space: &TileSpace| -> usize {
        segment.spaces().map(|other| other.column().abs_diff(space.column()) + other.row().abs_diff(space.row())).sum()
    };
    segment.spaces().min_by_key(spread).unwrap_or_default()
}

pub(super) fn goals(tile: &Tile, net: &Net, mesh: &Mesh) -> Vec<Goal> {
    let mut goals = Vec::new();
    if tile.shape.space_count() == 1 || !net.fit.keeps_to_spaces {
        return goals;
    }
    for (index, segment) in tile.segments.iter().enumerate() {
        if segment.level != Level::Ground || !segment.via.is_empty() {
            continue;
        }
        let is_its = |&strand: &usize| match net.strands[strand].fibre {
            Fibre::Wall => net.areas_along(strand).any(|city| city == index),
            fibre => fibre == Fibre::Course(index),
        };
        let chains = (0..net.strands.len()).filter(is_its).flat_map(|strand| &mesh.chains[strand]);
        let points: Vec<usize> = chains.copied().filter(|&point| mesh.mobility[point] == Mobility::Free).collect();
        let margin = MARGIN + if segment.terrain.is_line() { net.tapers[index].narrow() / 2.0 } else { 0.0 };
        for &point in &points {
            goals.extend(keep_within(tile.shape, segment, point, mesh.points[point], margin));
        }
        let is_covered = |space: TileSpace| {
            let mut faces = (0..net.faces.len()).filter(|&face| net.faces[face].city == Some(index));
            faces.any(|face| mesh.is_in_face(tile.shape.centre(space), face, net))
        };
        let is_reached = |space: TileSpace| segment.sides().any(|side| tile.shape.space_of(side) == space);
        for space in segment.spaces().filter(|&space| !is_reached(space) && !is_covered(space)) {
            goals.extend(visit(space, &points, mesh));
        }
    }
    goals
}

fn nearest_in(square: Rect, point: Point) -> Point {
    Point::new(point.x.clamp(square.x0, square.x1), point.y.clamp(square.y0, square.y1))
}

/// Asks that a point come level with `to`, going in the direction from `from` to `toward`.
fn push(point: usize, to: Point, [from, toward]: [Point; 2]) -> Goal {
    let (axis, weight) = (unit(toward - from), STIFFNESS.sqrt());
    Goal::Linear { points: [(point, weight), (point, 0.0), (point, 0.0)], axis, value: weight * axis.dot(to.to_vec2()) }
}

fn keep_within(shape: Shape, segment: &Segment, point: usize, at: Point, margin: f64) -> Option<Goal> {
    let is_own = |space: &TileSpace| segment.occupancy.spaces.contains(space.0);
    let is_inside = is_own(&shape.space_at(at));
    let across = shape.spaces().filter(|space| is_own(space) != is_inside).map(|space| nearest_in(space.square(), at));
    let border = across.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))?;
    let way_in = if is_inside { [border, at] } else { [at, border] };
    let is_held = border.distance(at) > TINY && (!is_inside || border.distance(at) < margin + HOLD);
    is_held.then(|| push(point, border + unit(way_in[1] - way_in[0]) * margin, way_in))
}

/// Draws the nearest of some points well into a space, unless it is there.
fn visit(space: TileSpace, points: &[usize], mesh: &Mesh) -> Option<Goal> {
    let (square, centre) = (space.square(), space.square().center());
    let point = *points
        .iter()
        .min_by(|&&a, &&b| mesh.points[a].distance(centre).total_cmp(&mesh.points[b].distance(centre)))?;
    let at = mesh.points[point];
    let safe = nearest_in(square.inset(-VISIT - HOLD), at);
    (safe != at).then(|| push(point, safe - unit(safe - at) * HOLD, [at, safe]))
}

/// Each segment that a player would count in other spaces than the scorer does, with those spaces.
pub(super) fn strays(tile: &Tile, layout: &Layout) -> Vec<(usize, Set)> {
    if tile.shape.space_count() == 1 {
        return Vec::new();
    }
    let shown = |index: usize| -> Set {
        let (segment, region) = (&tile.segments[index], &layout.segments[index].region);
        let least = if segment.terrain.is_area() { SHOWN_OF_AREA } else { SHOWN_OF_LINE };
        let holds_some = |space: &TileSpace| {
            let Rect { x0, y0, x1, y1 } = space.square();
            region.within(&Region::simple(&[(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from))).area() > least
        };
        let at_ends = segment.sides().map(|side| tile.shape.space_of(side));
        let at_ends = at_ends.chain(segment.sites().map(|site| tile.sites[site].space));
        tile.shape.spaces().filter(holds_some).chain(at_ends).map(|space| space.0).collect()
    };
    // Nothing shows where a tunnel runs, and a viaduct takes the straight way.
    let on_ground = (0..tile.segments.len()).filter(|&index| tile.segments[index].level == Level::Ground);
    let drawn = on_ground.map(|index| (index, shown(index)));
    drawn.filter(|&(index, spaces)| spaces != tile.segments[index].occupancy.spaces).collect()
}
