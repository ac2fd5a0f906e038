//! Running what meets the rim on past it.

use kurbo::Point;

use super::scene::Scene;
use crate::geometry::Region;
use crate::model::{Blank, Edge, Shape, Side};

/// A point nearer than this to the rim is on it.
pub(super) const ON_RIM: f64 = 1e-5;
/// A strip begins this far inside, so that rounding leaves no crack along the rim.
const HAIR: f64 = 1e-4;
/// An area runs this far under the edge of a line beside it.
const LAP: f64 = 0.002;

impl Scene<'_> {
    /// A road's or river's centre line, run on past the rim where it leaves the tile.
    pub(super) fn run_on(&self, line: &[Point]) -> Vec<Point> {
        let shape = self.tile.shape;
        let beyond = |end: Point| {
            let side = shape.sides().find(|&side| shape.side_point(side, 0.5).distance(end) < ON_RIM)?;
            Some(end - shape.inward(side) * self.reach)
        };
        beyond(line[0]).into_iter().chain(line.iter().copied()).chain(beyond(line[line.len() - 1])).collect()
    }

    /// Where a wall that ends here goes on to, if the next tile carries it on: at a shore, or beside a line. But where
    /// both grounds are the same, that tile may have one area on both hands, and so no wall.
    pub(super) fn wall_beyond(&self, end: Point) -> Option<Point> {
        let (tile, shape) = (self.tile, self.tile.shape);
        let carries_on = |edge: &Edge| edge.is_shore() || (edge.line.is_some() && edge.grounds[0] != edge.grounds[1]);
        let is_near = |&side: &Side| shape.depth(end).abs() < ON_RIM && shape.side_point(side, 0.5).distance(end) < 0.4;
        let side = shape.sides().find(is_near).filter(|&side| carries_on(tile.edge(side)))?;
        Some(end - shape.inward(side) * self.reach)
    }

    /// A city's ground, run on past each of its sides and half-sides.
    pub(super) fn city_ground(&self, city: usize) -> Region {
        let (tile, halves) = (self.tile, self.tile.segments[city].halves);
        let strip = |side: Side| {
            let clear = tile.edge(side).line.as_ref().map_or(0.0, |line| self.theme.widths().of(line) / 2.0 - LAP);
            let stretch = match side.halves().map(|half| halves.contains(half.0)) {
                [true, false] => [0.0, 0.5 - clear],
                [false, true] => [0.5 + clear, 1.0],
                _ => [0.0, 1.0],
            };
            Region::polygon(&strip(tile.shape, side, stretch, [-HAIR, self.reach]))
        };
        let strips: Vec<Region> = tile.segments[city].sides().map(strip).collect();
        Region::union(strips.iter().chain([&self.layout.segments[city].region]))
    }
}

/// The rim, moved outward by `distance`.
pub(crate) fn outset(shape: Shape, distance: f64) -> Vec<Point> {
    Blank::Tile(shape).outset(distance)
}

/// The ground between two distances outside a stretch of one side. At a corner it is mitred to meet that of the next.
pub(super) fn strip(shape: Shape, side: Side, [from, to]: [f64; 2], [near, far]: [f64; 2]) -> [Point; 4] {
    let [first, last] = shape.corners_of(side);
    let at = |along: f64, distance: f64| match along {
        ..=0.0 => outset(shape, distance)[first.0],
        1.0.. => outset(shape, distance)[last.0],
        _ => shape.side_point(side, along) - shape.inward(side) * distance,
    };
    [at(from, near), at(from, far), at(to, far), at(to, near)]
}
