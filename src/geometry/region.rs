//! Regions of the plane.

use std::f64::consts::TAU;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::mesh::float::outline::offset::OutlineOffset;

use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use kurbo::{Circle, Point, Rect, Vec2};

use super::angle::direction;
use super::border::Border;
use super::line::{TINY, crosses_ray, nearest_fraction, unit};

/// Polygons, each an outer ring followed by its holes. All outer rings wind one way, and all holes the other.
#[derive(Debug, Clone, Default)]
pub(crate) struct Region(Vec<Vec<Vec<[f64; 2]>>>);

/// The angle between the vertices of a rounded corner.
const ARC_STEP: f64 = 0.45;

/// The cosine of that: a bend that needs no rounding.
const GENTLE_BEND: f64 = 0.9;
/// Points this near each other give a line no direction.
const SAME_POINT: f64 = 1e-7;

/// Unit vectors from one to another, clockwise by half a turn at most.
fn arc(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    let angle = libm::acos(from.dot(to).clamp(-1.0, 1.0));
    let steps = (angle / ARC_STEP).ceil();
    let turn = direction(angle / steps);
    let turned = move |last: &Vec2| Some(*last * turn.x + last.turn_90() * turn.y);
    std::iter::successors(Some(from), turned).take(steps as usize + 1)
}

fn raw(points: &[Point]) -> Vec<[f64; 2]> {
    points.iter().map(|point| [point.x, point.y]).collect()
}

impl Region {
    pub fn polygon(ring: &[Point]) -> Self {
        Self(raw(ring).simplify_shape(FillRule::NonZero))
    }

    /// Outer rings and holes that wind as those of a region do, and may cross.
    pub fn of_rings(rings: impl Iterator<Item = Vec<Point>>) -> Self {
        Self(Vec::from_iter(rings.map(|ring| raw(&ring))).simplify_shape(FillRule::NonZero))
    }

    /// A polygon that is known not to cross or touch itself, which saves looking.
    pub fn simple(ring: &[Point]) -> Self {
        let mut region = Self(vec![vec![raw(ring)]]);
        if region.signed_area() < 0.0 {
            region.0[0][0].reverse();
        }
        region
    }

    pub fn disc(disc: Circle) -> Self {
        const SIDES: usize = 28;
        let corner = |index| disc.center + direction(TAU * index as f64 / SIDES as f64) * disc.radius;
        Self::simple(&(0..SIDES).map(corner).collect::<Vec<_>>())
    }

    /// A band along a line, with round ends.
    pub fn band(line: &[Point], width: f64) -> Self {
        Self::tapering_band(line, |_| width)
    }

    /// The same, with a width for each point of the line.
    pub fn tapering_band(line: &[Point], width: impl Fn(Point) -> f64) -> Self {
        let mut line = line.to_vec();
        line.dedup_by(|a, b| a.distance_squared(*b) < SAME_POINT * SAME_POINT);
        if let [only] = line[..] {
            return Self::disc(Circle::new(only, width(only) / 2.0));
        }
        // Out along one bank and back along the other. Where a bank folds over itself, filling mends it.
        let tour: Vec<Point> = line.iter().chain(line.iter().rev().skip(1)).chain(line.get(1)).copied().collect();
        let mut ring = Vec::new();
        for corner in tour.windows(3) {
            let (at, radius) = (corner[1], width(corner[1]) / 2.0);
            let (before, after) = (-unit(at - corner[0]).turn_90(), -unit(corner[2] - at).turn_90());
            if before.dot(after) > GENTLE_BEND {
                ring.push(at + (before + after) * (radius / (1.0 + before.dot(after))));
            } else if before.cross(after) < 0.0 && corner[0] != corner[2] {
                ring.extend([at + before * radius, at, at + after * radius]);
            } else {
                ring.extend(arc(before, after).map(|outward| at + outward * radius));
            }
        }
        Self::polygon(&ring)
    }

    pub fn union<'a>(regions: impl IntoIterator<Item = &'a Self>) -> Self {
        let all: Vec<_> = regions.into_iter().flat_map(|region| region.0.iter().cloned()).collect();
        Self(if all.len() > 1 { all.simplify_shape(FillRule::NonZero) } else { all })
    }

    pub fn minus<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> Self {
        let bounds = self.bounds();
        let near = others.into_iter().filter(|other| other.bounds().overlaps(bounds));
        let cut: Vec<_> = near.flat_map(|region| region.0.iter().cloned()).collect();
        if cut.is_empty() || self.is_empty() {
            return self.clone();
        }
        Self(self.0.overlay(&cut, OverlayRule::Difference, FillRule::NonZero))
    }

    pub fn within(&self, other: &Self) -> Self {
        if self.is_empty() || !self.bounds().overlaps(other.bounds()) {
            return Self::default();
        }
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
        self.signed_area().abs()
    }

    /// Positive, as long as the rings wind as they should.
    fn signed_area(&self) -> f64 {
        self.edges().map(|[a, b]| a.to_vec2().cross(b.to_vec2())).sum::<f64>() / 2.0
    }

    pub fn bounds(&self) -> Rect {
        let mut points = self.rings().flatten();
        let first = points.next().unwrap_or_default();
        points.fold(Rect::from_points(first, first), |bounds, point| bounds.union_pt(point))
    }

    pub fn contains(&self, point: Point) -> bool {
        self.edges().filter(|&[a, b]| crosses_ray(point, a, b)).count() % 2 == 1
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

    /// Whether it may be narrower than `width` somewhere, and wider on both hands of that. A wedge is not.
    pub fn may_have_neck(&self, border: &Border, width: f64) -> bool {
        self.rings().any(|ring| {
            let ring: Vec<Point> = ring.collect();
            (0..ring.len()).any(|index| {
                let [before, at, after] = [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()]);
                let is_receding = |across: Vec2| across.dot(before - at) <= TINY && across.dot(after - at) <= TINY;
                border.nearest_points(at, width).any(|(ends, other)| !ends.contains(&at) && is_receding(other - at))
            })
        })
    }

    /// Its outline, for measuring from many points.
    pub fn border(&self) -> Border {
        Border::new(self.edges())
    }

    /// The largest disc inside it, or near enough.
    pub fn widest(&self) -> Circle {
        self.border().widest()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wavy_line(rng: &mut fastrand::Rng) -> Vec<Point> {
        let (mut point, mut angle) = (Point::ZERO, 0.0);
        let mut next = || {
            angle += 2.0 * rng.f64() - 1.0;
            point += direction(angle) * (0.01 + 0.05 * rng.f64());
            point
        };
        (0..30).map(|_| next()).collect()
    }

    #[test]
    fn a_band_holds_what_is_near_its_line_and_its_border_measures_as_it_does() {
        use crate::geometry::Polyline;
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let line = wavy_line(rng);
            let band = Region::band(&line, 0.18);
            let border = band.border();
            for &near in line.iter().cycle().take(120) {
                let point = near + direction(TAU * rng.f64()) * 0.2 * rng.f64();
                let off = line.nearest(point).1;
                assert!((off - 0.09).abs() < 0.004 || band.contains(point) == (off < 0.09), "{point} of {line:?}");
                assert!((border.depth(point) - band.depth(point)).abs() < 1e-12);
            }
        }
    }

    #[test]
    fn no_neck_is_missed_and_a_wedge_has_none() {
        let (rng, mut necks) = (&mut fastrand::Rng::with_seed(2), 0);
        let square = Region::simple(&[(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)].map(Point::from));
        for _ in 0..60 {
            for piece in square.minus([&Region::band(&wavy_line(rng), 0.1)]).pieces() {
                if piece.grown(-0.05).pieces().filter(|core| core.area() > 1e-4).count() > 1 {
                    assert!(piece.may_have_neck(&piece.border(), 0.1), "{piece:?}");
                    necks += 1;
                }
            }
        }
        assert!(necks > 3, "only {necks} were compared");
        let wedge = Region::simple(&[(0.0, 0.0), (0.1, 0.01), (1.0, 0.3), (1.0, 0.0), (0.15, 0.0)].map(Point::from));
        assert!(!wedge.may_have_neck(&wedge.border(), 0.1));
    }
}
