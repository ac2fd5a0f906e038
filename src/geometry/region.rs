//! Regions of the plane.

use std::collections::BinaryHeap;
use std::f64::consts::{SQRT_2, TAU};

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::stroke::offset::StrokeOffset;
use i_overlay::mesh::float::style::{LineCap, LineJoin, OutlineStyle, StrokeStyle};
use kurbo::{Circle, Point, Rect};

use super::angle::direction;
use super::line::{crosses_ray, nearest_fraction};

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
        let corner = |index| disc.center + direction(TAU * index as f64 / SIDES as f64) * disc.radius;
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
        /// A slight pull to the middle settles ties along a strip.
        const PULL: f64 = 0.05;
        let bounds = self.bounds();

        let centre = best_point(bounds, |point, reach| {
            let score = self.depth(point) - PULL * point.distance(bounds.center());
            (score, score + (1.0 + PULL) * reach)
        });
        Circle::new(centre, self.depth(centre))
    }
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
