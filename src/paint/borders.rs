//! The borders of areas, and the room inside them.

use kurbo::{Point, Vec2};

use super::Scene;
use super::bleed::ON_RIM;
use crate::geometry::{Polyline, unit};

/// A wall narrows toward the rim at this rate, which keeps it off both sides of the corner.
const TAPER: f64 = 0.42;
/// Houses keep this far from the rim, so that any two city sides join on plain ground.
const MARGIN: f64 = 0.035;

/// A wall moved to its right by `offset(point)`. Where the next tile carries it on, it runs on past the rim. Where it
/// ends on the rim, it is moved less.
pub(super) fn beside(scene: &Scene<'_>, line: &[Point], offset: impl Fn(Point) -> f64) -> Vec<Point> {
    let [first, end] = [line[0], line[line.len() - 1]].map(|end| scene.wall_beyond(end));
    let line: Vec<Point> = first.into_iter().chain(line.iter().copied()).chain(end).collect();
    let last = line.len() - 1;
    let is_ring = line[0] == line[last];
    let rim_ends: Vec<Point> =
        [line[0], line[last]].into_iter().filter(|&end| scene.tile.shape.depth(end).abs() < ON_RIM).collect();
    let moved = |index: usize| {
        let point = line[index];
        let before = if is_ring && index == 0 { line[last - 1] } else { line[index.saturating_sub(1)] };
        let after = if is_ring && index == last { line[1] } else { line[last.min(index + 1)] };
        let heading = |from: Point, to: Point| if from == to { Vec2::ZERO } else { unit(to - from) };
        let most = rim_ends.iter().map(|end| end.distance(point) * TAPER).fold(1.0, f64::min);
        point + unit(heading(before, point) + heading(point, after)).turn_90() * offset(point).clamp(-most, most)
    };
    (0..=last).map(moved).collect()
}

/// The strip between two offsets of a line.
pub(super) fn band(scene: &Scene<'_>, line: &[Point], offsets: impl Fn(Point) -> [f64; 2]) -> Vec<Point> {
    let [outer, inner] = [0, 1].map(|hand| beside(scene, line, |point| offsets(point)[hand]));
    outer.into_iter().chain(inner.into_iter().rev()).collect()
}

/// How far a point is inside the walls and the rim.
pub(super) fn room(scene: &Scene<'_>, city: usize, point: Point, wall: f64) -> f64 {
    let placed = &scene.layout.segments[city];
    let from_rim = scene.tile.shape.depth(point) - MARGIN;
    if from_rim < 0.0 || !placed.region.contains(point) {
        return -1.0;
    }
    let ways = scene.tile.segments.iter().zip(&scene.layout.segments).filter(|(segment, _)| segment.terrain.is_line());
    let others = ways.map(|(_, way)| &way.region).chain(scene.layout.separators.iter().map(|line| &line.region));
    let from_walls = placed.lines.iter().map(|line| line.nearest(point).1 - wall);
    from_walls.chain(others.map(|region| -region.depth(point))).fold(from_rim, f64::min)
}
