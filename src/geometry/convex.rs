//! Convex polygons, wound either way.

use kurbo::{Line, Point, Rect, Vec2};

use super::angle::rotation_about;
use super::line::TINY;

pub(crate) fn corners(rect: Rect) -> Vec<Point> {
    vec![(rect.x0, rect.y0).into(), (rect.x1, rect.y0).into(), (rect.x1, rect.y1).into(), (rect.x0, rect.y1).into()]
}

pub(crate) fn bounds(polygon: &[Point]) -> Rect {
    polygon.iter().fold(Rect::from_points(polygon[0], polygon[0]), |bounds, &point| bounds.union_pt(point))
}

/// Each edge, with the unit vector that points inward from it.
pub(crate) fn edges(polygon: &[Point]) -> impl Iterator<Item = (Line, Vec2)> + '_ {
    let middle = polygon.iter().map(|point| point.to_vec2()).sum::<Vec2>() / polygon.len() as f64;
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1)).filter(|(from, to)| from.distance(**to) > TINY);
    edges.map(move |(&from, &to)| {
        let normal = (to - from).normalize().turn_90();
        (Line::new(from, to), normal * normal.dot(middle - from.to_vec2()).signum())
    })
}

/// The same with an arc for each corner. The radius is less where two arcs would overlap.
pub(crate) fn rounded(polygon: &[Point], radius: f64) -> Vec<Point> {
    /// No corner between two pieces of an arc shows, if it turns by no more than this.
    const STEP: f64 = std::f64::consts::PI / 24.0;
    let (sides, mut points) = (Vec::from_iter(edges(polygon)), Vec::new());
    for (&(before, inward), &(after, _)) in sides.iter().zip(sides.iter().cycle().skip(1)) {
        let [coming, going] = [before, after].map(|side| side.p1 - side.p0);
        let turn = libm::atan2(coming.cross(going), coming.dot(going));
        if radius == 0.0 || turn.abs() < STEP {
            points.push(before.p1);
            continue;
        }
        let tangent = libm::tan(turn.abs() / 2.0);
        let reach = (radius * tangent).min(coming.length() / 2.0).min(going.length() / 2.0);
        let start = before.p1 - coming.normalize() * reach;
        let (centre, steps) = (start + inward * (reach / tangent), (turn.abs() / STEP).round());
        points.extend((0..=steps as u32).map(|step| rotation_about(turn * f64::from(step) / steps, centre) * start));
    }
    points
}

/// The part of a polygon on the inward side of a line through `point`.
pub(crate) fn cut(polygon: &[Point], point: Point, inward: Vec2) -> Vec<Point> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [before, after] = [from, to].map(|end| inward.dot(end - point));
        if before >= -TINY {
            kept.push(from);
        }
        if before * after < -1e-12 {
            kept.push(from.lerp(to, before / (before - after)));
        }
    }
    kept
}

pub(crate) fn within(polygon: Vec<Point>, frame: Rect) -> Vec<Point> {
    edges(&corners(frame)).fold(polygon, |polygon, (edge, inward)| cut(&polygon, edge.p0, inward))
}

/// The distances along a line, from `start`, between which it is more than `depth` inside a polygon.
pub(crate) fn passage(polygon: &[Point], start: Point, heading: Vec2, depth: f64) -> Option<[f64; 2]> {
    let (mut enters, mut leaves) = (f64::NEG_INFINITY, f64::INFINITY);
    for (edge, inward) in edges(polygon) {
        let (inside, gaining) = (inward.dot(start - edge.p0) - depth, inward.dot(heading));
        if gaining > TINY {
            enters = enters.max(-inside / gaining);
        } else if gaining < -TINY {
            leaves = leaves.min(-inside / gaining);
        } else if inside < 0.0 {
            return None;
        }
    }
    (enters < leaves).then_some([enters, leaves])
}

/// The smallest convex polygon around some points, clockwise on the page.
pub(crate) fn hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let half = |points: &mut dyn Iterator<Item = &Point>| {
        let mut chain: Vec<Point> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if (b - a).cross(point - b) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}
