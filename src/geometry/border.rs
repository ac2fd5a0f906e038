//! The outline of a region, arranged for measuring from many points.

use kurbo::{Circle, Point, Rect, Vec2};

use super::line::crosses_ray;
use super::search::best_point;

/// The edges in a run: enough that most of a border is passed over, and few enough to measure them all.
const RUN: usize = 8;

pub(crate) struct Border {
    edges: Vec<Edge>,
    /// The bounds of each run of edges.
    runs: Vec<Rect>,
}

struct Edge {
    from: Point,
    to: Point,
    /// Gives the fraction along it of an offset from its start.
    gauge: Vec2,
}

impl Edge {
    fn nearest(&self, point: Point) -> Point {
        self.from.lerp(self.to, greater(lesser((point - self.from).dot(self.gauge), 1.0), 0.0))
    }
}

impl Border {
    pub(super) fn new(edges: impl Iterator<Item = [Point; 2]>) -> Self {
        let edge = |[from, to]: [Point; 2]| Edge { from, to, gauge: (to - from) / (to - from).hypot2().max(1e-18) };
        let edges: Vec<Edge> = edges.map(edge).collect();
        let bounds =
            |run: &[Edge]| run.iter().map(|edge| Rect::from_points(edge.from, edge.to)).reduce(|a, b| a.union(b));
        Self { runs: edges.chunks(RUN).filter_map(bounds).collect(), edges }
    }

    pub fn bounds(&self) -> Rect {
        self.runs.iter().copied().reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    /// The distance to it: positive inside, negative outside.
    pub fn depth(&self, point: Point) -> f64 {
        let mut first = (f64::MAX, 0);
        for (index, &bounds) in self.runs.iter().enumerate() {
            let off = squared_distance(bounds, point);
            first = if off < first.0 { (off, index) } else { first };
        }
        let mut nearest = self.edges.chunks(RUN).nth(first.1).map_or(f64::MAX, |run| nearest_of(run, point));
        for (index, (&bounds, run)) in self.runs.iter().zip(self.edges.chunks(RUN)).enumerate() {
            if index != first.1 && squared_distance(bounds, point) < nearest {
                nearest = lesser(nearest, nearest_of(run, point));
            }
        }
        if self.contains(point) { nearest.sqrt() } else { -nearest.sqrt() }
    }

    pub fn contains(&self, point: Point) -> bool {
        let mut is_inside = false;
        for (bounds, run) in self.runs.iter().zip(self.edges.chunks(RUN)) {
            if bounds.y0 <= point.y && point.y < bounds.y1 && point.x < bounds.x1 {
                for edge in run {
                    is_inside ^= crosses_ray(point, edge.from, edge.to);
                }
            }
        }
        is_inside
    }

    /// Each edge that comes within `distance` of a point: its ends, and its nearest point.
    pub fn nearest_points(&self, point: Point, distance: f64) -> impl Iterator<Item = ([Point; 2], Point)> {
        let most = distance * distance;
        let runs = self.runs.iter().zip(self.edges.chunks(RUN));
        let edges = runs.filter(move |&(&bounds, _)| squared_distance(bounds, point) < most).flat_map(|(_, run)| run);
        let nearest = edges.map(move |edge| ([edge.from, edge.to], edge.nearest(point)));
        nearest.filter(move |(_, nearest)| nearest.distance_squared(point) < most)
    }

    /// Whether a point is inside, or less than `distance` outside.
    pub fn comes_within(&self, point: Point, distance: f64) -> bool {
        self.nearest_points(point, distance).next().is_some() || self.contains(point)
    }

    /// The largest disc inside it, or near enough.
    pub fn widest(&self) -> Circle {
        /// A slight pull to the middle settles ties along a strip.
        const PULL: f64 = 0.05;
        let bounds = self.bounds();
        let centre = best_point(bounds, bounds.center(), |point, reach| {
            let score = self.depth(point) - PULL * point.distance(bounds.center());
            (score, score + (1.0 + PULL) * reach)
        });
        Circle::new(centre, self.depth(centre))
    }
}

/// Unlike `f64::min` and `f64::max`, these need not look for NaN, and so are one instruction each.
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

fn squared_distance(bounds: Rect, point: Point) -> f64 {
    let x = greater(lesser(point.x, bounds.x1), bounds.x0);
    let y = greater(lesser(point.y, bounds.y1), bounds.y0);
    point.distance_squared(Point::new(x, y))
}

/// Squared.
fn nearest_of(run: &[Edge], point: Point) -> f64 {
    run.iter().map(|edge| edge.nearest(point).distance_squared(point)).fold(f64::MAX, lesser)
}
