//! Regions and polylines.

use std::collections::BinaryHeap;
use std::f64::consts::{SQRT_2, TAU};

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::stroke::offset::StrokeOffset;
use i_overlay::mesh::float::style::{LineCap, LineJoin, OutlineStyle, StrokeStyle};
use kurbo::{Circle, Point, Rect, Vec2};

/// Polygons, each an outer ring followed by its holes. All outer rings wind one way, and all holes the other.
#[derive(Debug, Clone, Default)]
pub(crate) struct Region(Vec<Vec<Vec<[f64; 2]>>>);

/// The angle between the vertices of a rounded corner.
const ARC_STEP: f64 = 0.45;

fn raw(points: &[Point]) -> Vec<[f64; 2]> {
    points.iter().map(|point| [point.x, point.y]).collect()
}

impl Region {
    pub fn polygon(ring: &[Point]) -> Self {
        Self(raw(ring).simplify_shape(FillRule::NonZero))
    }

    pub fn disc(disc: Circle) -> Self {
        const SIDES: usize = 28;
        let corner = |index| disc.center + Vec2::from_angle(TAU * index as f64 / SIDES as f64) * disc.radius;
        Self::polygon(&(0..SIDES).map(corner).collect::<Vec<_>>())
    }

    /// A band along a line, with round ends.
    pub fn band(line: &[Point], width: f64) -> Self {
        let style = StrokeStyle::new(width).line_join(LineJoin::Round(ARC_STEP));
        Self(raw(line).stroke(style.start_cap(LineCap::Round(ARC_STEP)).end_cap(LineCap::Round(ARC_STEP)), false))
    }

    pub fn union<'a>(regions: impl IntoIterator<Item = &'a Self>) -> Self {
        let all: Vec<_> = regions.into_iter().flat_map(|region| region.0.iter().cloned()).collect();
        Self(if all.len() > 1 { all.simplify_shape(FillRule::NonZero) } else { all })
    }

    pub fn minus<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> Self {
        let cut: Vec<_> = others.into_iter().flat_map(|region| region.0.iter().cloned()).collect();
        if cut.is_empty() || self.is_empty() {
            return self.clone();
        }
        Self(self.0.overlay(&cut, OverlayRule::Difference, FillRule::NonZero))
    }

    pub fn within(&self, other: &Self) -> Self {
        Self(self.0.overlay(&other.0, OverlayRule::Intersect, FillRule::NonZero))
    }

    /// Larger by `distance` all round, or smaller if that is negative.
    pub fn grown(&self, distance: f64) -> Self {
        Self(self.0.outline(&OutlineStyle::new(distance).line_join(LineJoin::Round(ARC_STEP))))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn polygons(&self) -> &[Vec<Vec<[f64; 2]>>] {
        &self.0
    }

    pub fn pieces(self) -> impl Iterator<Item = Self> {
        self.0.into_iter().map(|polygon| Self(vec![polygon]))
    }

    pub fn rings(&self) -> impl Iterator<Item = impl Iterator<Item = Point> + Clone> {
        self.0.iter().flatten().map(|ring| ring.iter().map(|&[x, y]| Point::new(x, y)))
    }

    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.rings().flat_map(|ring| ring.clone().zip(ring.cycle().skip(1)).map(|(a, b)| [a, b]))
    }

    pub fn area(&self) -> f64 {
        self.edges().map(|[a, b]| a.to_vec2().cross(b.to_vec2())).sum::<f64>().abs() / 2.0
    }

    pub fn bounds(&self) -> Rect {
        self.edges().map(|[a, b]| Rect::from_points(a, b)).reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    pub fn contains(&self, point: Point) -> bool {
        self.depth(point) > 0.0
    }

    /// The distance to the border: positive inside, negative outside.
    pub fn depth(&self, point: Point) -> f64 {
        let (mut is_inside, mut nearest) = (false, f64::MAX);
        for ring in self.0.iter().flatten() {
            let Some(&[x, y]) = ring.last() else { continue };
            let mut a = Point::new(x, y);
            for &[x, y] in ring {
                let b = Point::new(x, y);
                is_inside ^= crosses_ray(point, a, b);
                nearest = nearest.min(a.lerp(b, nearest_fraction(point, a, b)).distance_squared(point));
                a = b;
            }
        }
        if is_inside { nearest.sqrt() } else { -nearest.sqrt() }
    }

    /// The largest disc inside it, or near enough.
    pub fn widest(&self) -> Circle {
        let bounds = self.bounds();
        // The slight pull to the middle settles ties along a strip.
        let centre = best_point(bounds, |point, reach| {
            let score = self.depth(point) - 0.05 * point.distance(bounds.center());
            (score, score + 1.05 * reach)
        });
        Circle::new(centre, self.depth(centre))
    }
}

/// Whether an edge crosses the ray that runs east from a point.
pub(crate) fn crosses_ray(point: Point, a: Point, b: Point) -> bool {
    (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
}

/// How far along from `a` to `b` the point nearest to `point` lies.
pub(crate) fn nearest_fraction(point: Point, a: Point, b: Point) -> f64 {
    let along = b - a;
    ((point - a).dot(along) / along.hypot2().max(1e-18)).clamp(0.0, 1.0)
}

/// The point with the highest score. `score` gives that of a point, and a bound on it within some reach of there.
pub(crate) fn best_point(bounds: Rect, score: impl Fn(Point, f64) -> (f64, f64)) -> Point {
    const PRECISION: f64 = 0.006;
    // Cells wait in the order of the best score that they might hold.
    let mut cells = vec![(bounds.center(), bounds.width().max(bounds.height()) / 2.0)];
    let mut waiting = BinaryHeap::from([(i64::MAX, 0)]);
    let mut best = (score(bounds.center(), 0.0).0, bounds.center());
    while let Some((hope, cell)) = waiting.pop() {
        if (hope as f64) * 1e-9 <= best.0 + PRECISION {
            break;
        }
        let (centre, half) = (cells[cell].0, cells[cell].1 / 2.0);
        for offset in [(-half, -half), (half, -half), (-half, half), (half, half)] {
            let point = centre + offset;
            let (value, bound) = score(point, half * SQRT_2);
            if value > best.0 {
                best = (value, point);
            }
            waiting.push(((bound * 1e9) as i64, cells.len()));
            cells.push((point, half));
        }
    }
    best.1
}

/// The same direction with length 1, or east if it has none.
pub(crate) fn unit(vector: Vec2) -> Vec2 {
    let length = vector.length();
    if length > 1e-12 { vector / length } else { Vec2::new(1.0, 0.0) }
}

/// Measuring along a line of at least two points.
pub(crate) trait Polyline {
    fn length(&self) -> f64;
    /// The point at a distance from the start, and the heading there.
    fn walk(&self, distance: f64) -> (Point, Vec2);
    /// The distance from the start to the point nearest to `point`, and how far off that is.
    fn nearest(&self, point: Point) -> (f64, f64);
    /// Evenly spaced points between two distances from the start, both included.
    fn section(&self, from: f64, to: f64, pieces: usize) -> Vec<Point>;
}

impl Polyline for [Point] {
    fn length(&self) -> f64 {
        self.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }

    fn walk(&self, mut distance: f64) -> (Point, Vec2) {
        for (index, pair) in self.windows(2).enumerate() {
            let length = pair[0].distance(pair[1]);
            if distance <= length || index + 2 == self.len() {
                let heading = unit(pair[1] - pair[0]);
                return (pair[0] + heading * distance.clamp(0.0, length), heading);
            }
            distance -= length;
        }
        (self.first().copied().unwrap_or_default(), unit(Vec2::ZERO))
    }

    fn nearest(&self, point: Point) -> (f64, f64) {
        let (mut walked, mut best) = (0.0, (0.0, f64::MAX));
        for pair in self.windows(2) {
            let (fraction, length) = (nearest_fraction(point, pair[0], pair[1]), pair[0].distance(pair[1]));
            let off = pair[0].lerp(pair[1], fraction).distance(point);
            if off < best.1 {
                best = (walked + fraction * length, off);
            }
            walked += length;
        }
        best
    }

    fn section(&self, from: f64, to: f64, pieces: usize) -> Vec<Point> {
        (0..=pieces).map(|piece| self.walk(from + (to - from) * piece as f64 / pieces as f64).0).collect()
    }
}

/// A smooth curve through points, leaving and arriving with the given headings where there are any.
pub(crate) fn smooth(points: &[Point], headings: [Option<Vec2>; 2], steps: usize) -> Vec<Point> {
    let last = points.len() - 1;
    let tangent = |index: usize| {
        let given = if index == 0 { headings[0] } else { headings[1].filter(|_| index == last) };
        let before = (index > 0).then(|| unit(points[index] - points[index - 1]));
        let after = (index < last).then(|| unit(points[index + 1] - points[index]));
        given.unwrap_or_else(|| unit(before.unwrap_or_default() + after.unwrap_or_default()))
    };
    let mut curve = vec![points[0]];
    for index in 0..last {
        let (from, to) = (points[index], points[index + 1]);
        let arm = from.distance(to) / 3.0;
        let piece = kurbo::CubicBez::new(from, from + tangent(index) * arm, to - tangent(index + 1) * arm, to);
        curve.extend((1..=steps).map(|step| kurbo::ParamCurve::eval(&piece, step as f64 / steps as f64)));
    }
    curve
}
