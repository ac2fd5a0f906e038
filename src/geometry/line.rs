//! Lines through points.

use kurbo::{Point, Vec2};

/// A length that counts as none, and is still safe to divide by.
pub(crate) const TINY: f64 = 1e-9;

/// Whether an edge crosses the ray that runs east from a point.
pub(crate) fn crosses_ray(point: Point, a: Point, b: Point) -> bool {
    (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
}

/// How far along from `a` to `b` the point nearest to `point` lies.
pub(crate) fn nearest_fraction(point: Point, a: Point, b: Point) -> f64 {
    let along = b - a;
    ((point - a).dot(along) / along.hypot2().max(1e-18)).clamp(0.0, 1.0)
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
    let tangent = |index: usize| match headings {
        [Some(leaving), _] if index == 0 => leaving,
        [_, Some(arriving)] if index == last => arriving,
        _ => {
            let before = if index > 0 { unit(points[index] - points[index - 1]) } else { Vec2::ZERO };
            let after = if index < last { unit(points[index + 1] - points[index]) } else { Vec2::ZERO };
            unit(before + after)
        }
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

/// A line with as few of its points as keep it within `tolerance` of itself, by Douglas and Peucker's method.
pub(crate) fn simplified(line: &[Point], tolerance: f64) -> Vec<Point> {
    let [first, .., last] = *line else { return line.to_vec() };
    let off = |index: usize| first.lerp(last, nearest_fraction(line[index], first, last)).distance(line[index]);
    match (1..line.len() - 1).max_by(|&a, &b| off(a).total_cmp(&off(b))).filter(|&index| off(index) > tolerance) {
        Some(index) => [&simplified(&line[..=index], tolerance), &simplified(&line[index..], tolerance)[1..]].concat(),
        None => vec![first, last],
    }
}
