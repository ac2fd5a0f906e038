//! The borders of areas.

use kurbo::{Point, Vec2};

use crate::geometry::unit;
use crate::paint::bleed::ON_RIM;
use crate::paint::scene::Scene;

/// A wall narrows toward the rim at this rate, which keeps it off both sides of the corner.
const TAPER: f64 = 0.42;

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
