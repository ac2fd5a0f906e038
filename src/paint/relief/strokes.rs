//! Shapes that look drawn by hand, and are exact at the rim.

use std::f64::consts::TAU;

use kurbo::{BezPath, Circle, Point, Vec2};

use crate::geometry::{Polyline, direction, unit};
use crate::paint::canvas::closed_line;
use crate::paint::scene::Scene;

/// The distance between the points of a wavering edge.
const STEP: f64 = 0.018;
/// Nothing wavers this near the rim, and everything does from the second depth on.
const CALM: [f64; 2] = [0.012, 0.09];

/// A value from -1 to 1 that wanders with the distance along a line.
#[derive(Clone, Copy)]
pub(super) struct Wobble([f64; 3]);

impl Wobble {
    pub fn new(scene: &mut Scene<'_>) -> Self {
        Self([(); 3].map(|()| scene.between(0.0, TAU)))
    }

    pub fn at(self, along: f64) -> f64 {
        let waves = [(15.0, 0.5), (41.0, 0.3), (103.0, 0.2)].into_iter().zip(self.0);
        waves.map(|((pace, share), phase)| share * libm::sin(pace * along + phase)).sum()
    }

    /// The same round a circle.
    pub fn around(self, angle: f64) -> f64 {
        let waves = [(3.0, 0.5), (5.0, 0.3), (11.0, 0.2)].into_iter().zip(self.0);
        waves.map(|((pace, share), phase)| share * libm::sin(pace * angle + phase)).sum()
    }
}

/// A point of a [`Track`].
#[derive(Clone, Copy)]
pub(super) struct Station {
    pub point: Point,
    /// Of length 1, to the right.
    pub aside: Vec2,
    pub along: f64,
    /// 0 at the rim, and 1 well inside it.
    pub freedom: f64,
}

/// A line in even steps, for drawing beside.
pub(super) struct Track(pub Vec<Station>);

impl Track {
    /// `beyond` has the points to which its ends run on, if they do.
    pub fn new(scene: &Scene<'_>, line: &[Point], beyond: [Option<Point>; 2]) -> Self {
        let length = line.length();
        let last = ((length / STEP).ceil() as usize).max(2);
        let points = line.section(0.0, length, last);
        let is_ring = line[0] == line[line.len() - 1];
        let station = |index: usize| {
            let before = if index == 0 && is_ring { last - 1 } else { index.saturating_sub(1) };
            let after = if index == last && is_ring { 1 } else { last.min(index + 1) };
            let (point, along) = (points[index], length * index as f64 / last as f64);
            let heading = match beyond {
                [Some(start), _] if index == 0 => point - start,
                [_, Some(end)] if index == last => end - point,
                _ => points[after] - points[before],
            };
            let from_seam = if is_ring { along.min(length - along) } else { f64::MAX };
            let freedom = (scene.tile.shape.depth(point).min(from_seam) - CALM[0]) / (CALM[1] - CALM[0]);
            Station { point, aside: unit(heading).turn_90(), along, freedom: freedom.clamp(0.0, 1.0) }
        };
        let [start, end] =
            [(0, beyond[0]), (last, beyond[1])].map(|(index, to)| Some(Station { point: to?, ..station(index) }));
        Self(start.into_iter().chain((0..=last).map(station)).chain(end).collect())
    }

    /// The border of an area, which is on its right.
    pub fn of_border(scene: &Scene<'_>, line: &[Point]) -> Self {
        Self::new(scene, line, [line[0], line[line.len() - 1]].map(|end| scene.wall_beyond(end)))
    }

    pub fn edge(&self, offset: impl Fn(&Station) -> f64) -> Vec<Point> {
        self.0.iter().map(|station| station.point + station.aside * offset(station)).collect()
    }

    pub fn band(&self, left: impl Fn(&Station) -> f64, right: impl Fn(&Station) -> f64) -> Vec<Point> {
        self.edge(left).into_iter().chain(self.edge(right).into_iter().rev()).collect()
    }

    /// The strip from a border to a wavering edge `width` to its right. It narrows to nothing toward an end that no
    /// other tile carries on.
    pub fn margin(&self, scene: &Scene<'_>, width: f64, waver: f64, wobble: Wobble) -> Vec<Point> {
        let ends = [self.0[0].point, self.0[self.0.len() - 1].point];
        let tips = Vec::from_iter(ends.into_iter().filter(|&end| scene.tile.shape.depth(end).abs() < 1e-5));
        let offset = |station: &Station| {
            let most = tips.iter().map(|tip| 0.42 * tip.distance(station.point)).fold(1.0, f64::min);
            (width + waver * station.freedom * wobble.at(station.along)).clamp(-most, most)
        };
        self.band(|_| -0.002 * width.signum(), offset)
    }
}

/// A ring whose radius at each angle is given.
pub(super) fn lobed(centre: Point, rough_radius: f64, radius: impl Fn(f64) -> f64) -> Vec<Point> {
    let corners = ((TAU * rough_radius / STEP) as usize).max(12);
    let angles = (0..corners).map(|corner| TAU * corner as f64 / corners as f64);
    angles.map(|angle| centre + direction(angle) * radius(angle)).collect()
}

fn rough_ring(scene: &mut Scene<'_>, disc: Circle, corners: usize, least: f64, squash: f64) -> Vec<Point> {
    let turn = scene.between(0.0, TAU);
    let corner = |rank: usize| {
        let angle = turn + TAU * (rank as f64 + scene.between(-0.25, 0.25)) / corners as f64;
        let spoke = direction(angle) * disc.radius * scene.between(least, 1.0);
        disc.center + (spoke.x, spoke.y * squash)
    };
    (0..corners).map(corner).collect()
}

/// A ragged, flattened patch that fits in a disc.
pub(super) fn patch(scene: &mut Scene<'_>, disc: Circle, corners: usize) -> BezPath {
    closed_line(&rough_ring(scene, disc, corners, 0.55, 0.7))
}

/// The same with round edges.
pub(super) fn puddle(scene: &mut Scene<'_>, disc: Circle) -> BezPath {
    let (ring, mut path) = (rough_ring(scene, disc, 7, 0.7, 0.65), BezPath::new());
    path.move_to(ring[6].midpoint(ring[0]));
    for (index, &corner) in ring.iter().enumerate() {
        path.quad_to(corner, corner.midpoint(ring[(index + 1) % 7]));
    }
    path.close_path();
    path
}

/// A scalloped shape, as of leaves.
pub(super) fn foliage(scene: &mut Scene<'_>, disc: Circle, lobes: usize) -> BezPath {
    let (ring, mut path) =
        (rough_ring(scene, Circle::new(disc.center, 0.86 * disc.radius), lobes, 0.8, 0.88), BezPath::new());
    path.move_to(ring[0]);
    for (index, &from) in ring.iter().enumerate() {
        let to = ring[(index + 1) % lobes];
        path.quad_to(from.midpoint(to) - (to - from).turn_90() * 0.55, to);
    }
    path.close_path();
    path
}

/// Adds a sliver that is widest in its middle, as the tip of a brush leaves.
pub(super) fn dash(path: &mut BezPath, from: Point, to: Point, bow: f64) {
    let aside = unit(to - from).turn_90() * bow;
    path.move_to(from);
    path.quad_to(from.midpoint(to) + aside * 2.4, to);
    path.quad_to(from.midpoint(to) + aside * 0.6, from);
}

/// Adds a few blades from one root.
pub(super) fn tuft(scene: &mut Scene<'_>, path: &mut BezPath, root: Point, height: f64) {
    for lean in [-0.6, 0.0, 0.6] {
        let (foot, tall) = (root + (lean * height * 0.45, 0.0), height * scene.between(0.6, 1.1));
        path.move_to(foot - (0.002, 0.0));
        path.line_to(foot + (tall * (0.7 * lean + scene.between(-0.15, 0.3)), -tall));
        path.line_to(foot + (0.002, 0.0));
    }
}
