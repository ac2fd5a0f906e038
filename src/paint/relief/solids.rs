//! The view and the light, and the solids that everything with height is made of.

use std::f64::consts::TAU;

use kurbo::{Point, Vec2};

use crate::geometry::{convex, direction, unit};
use crate::model::Color;
use crate::paint::canvas::{closed_line, fill};
use crate::paint::scene::Scene;
use crate::paint::theme::Theme;

/// A building's plan is this much shorter from north to south, as the raised view would have it.
pub(super) const SQUASH: f64 = 0.66;
/// Toward the sun, along the ground.
const SUN: Vec2 = Vec2::new(-0.85, 0.53);
/// Where the shadow of something falls, for each length of its height.
const CAST: Vec2 = Vec2::new(0.5, 0.1);

pub(super) fn lifted(point: Point, height: f64) -> Point {
    Point::new(point.x, point.y - height)
}

/// The colour of a face that looks this way.
pub(super) fn lit(theme: &Theme, color: Color, facing: Vec2) -> Color {
    match facing.dot(SUN) - 0.42 {
        sun @ 0.0.. => theme.lighter(color, 0.42 * sun),
        shade => theme.darker(color, -0.44 * shade),
    }
}

/// Whether a face shows, given its corners from the left end of its foot as it is seen from within.
pub(super) fn shows(corners: &[Point]) -> bool {
    let following = corners.iter().cycle().skip(1);
    corners.iter().zip(following).map(|(a, b)| a.to_vec2().cross(b.to_vec2())).sum::<f64>() > 1e-7
}

/// Where a building stands, and which way its length runs.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub centre: Point,
    pub heading: Vec2,
}

impl Plan {
    pub fn new(centre: Point, angle: f64) -> Self {
        Self { centre, heading: direction(angle) }
    }

    /// The direction on the ground of a step along it and across it.
    pub fn facing(self, along: f64, across: f64) -> Vec2 {
        self.heading * along + self.heading.turn_90() * across
    }

    pub fn at(self, along: f64, across: f64, height: f64) -> Point {
        let step = self.facing(along, across);
        self.centre + (step.x, step.y * SQUASH - height)
    }

    pub fn moved(self, along: f64, across: f64) -> Self {
        Self { centre: self.at(along, across, 0.0), ..self }
    }

    pub fn turned(self) -> Self {
        Self { heading: self.heading.turn_90(), ..self }
    }

    /// Clockwise, as are all rings.
    pub fn rectangle(self, [length, width]: [f64; 2], height: f64) -> Vec<Point> {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        corners.map(|(along, across)| self.at(along * length, across * width, height)).into()
    }

    pub fn ring(self, corners: usize, radius: f64, height: f64) -> Vec<Point> {
        let spokes = (0..corners).map(|corner| direction(TAU * (corner as f64 + 0.5) / corners as f64) * radius);
        spokes.map(|spoke| self.at(spoke.x, spoke.y, height)).collect()
    }
}

/// The faces between two rings that show, each with the way that it looks.
pub(super) fn faces<'a>(foot: &'a [Point], top: &'a [Point]) -> impl Iterator<Item = ([Point; 4], Vec2)> + 'a {
    let face = |corner: usize| {
        let next = (corner + 1) % foot.len();
        let edge = foot[next] - foot[corner];
        ([foot[corner], foot[next], top[next], top[corner]], -unit(Vec2::new(edge.x, edge.y / SQUASH)).turn_90())
    };
    (0..foot.len()).map(face).filter(|(corners, _)| shows(corners))
}

/// A prism, a cone or anything between, with a line around it and none at its creases.
pub(super) fn solid(scene: &mut Scene<'_>, foot: &[Point], top: &[Point], color: Color) {
    let theme = scene.theme;
    let outline = convex::hull([foot, top].concat());
    scene.canvas.polygon(&outline, fill(color));
    for (corners, facing) in faces(foot, top).filter(|_| theme.sizes.shading > 0.0) {
        scene.canvas.polygon(&corners, fill(lit(theme, color, facing)));
    }
    scene.canvas.polygon(&outline, theme.edged(color).hollow());
}

/// Adds the shadow of a solid that stands on a ring.
pub(super) fn cast_shadow(scene: &mut Scene<'_>, foot: &[Point], height: f64) {
    // Past the rim, the next tile would cut it off.
    let room = foot.iter().map(|&point| scene.tile.shape.depth(point)).fold(f64::MAX, f64::min);
    let reach = (CAST * height + Vec2::new(0.004, 0.006)) * (room / (0.6 * height + 0.012)).clamp(0.0, 1.0);
    let points = foot.iter().flat_map(|&point| [point + (0.0, reach.y.min(0.004)), point + reach]);
    scene.shadows.extend(closed_line(&convex::hull(points.collect())));
}

/// A boulder, or with more `height` for its radius a crag.
pub(super) fn rock(scene: &mut Scene<'_>, at: Point, radius: f64, height: f64, color: Color) {
    let plan = Plan::new(at, scene.between(0.0, TAU));
    let foot = Vec::from_iter(plan.ring(6, radius, 0.0).iter().map(|&point| at.lerp(point, scene.between(0.8, 1.15))));
    let crown = at + (radius * scene.between(-0.2, 0.2), -height);
    let top = Vec::from_iter(foot.iter().map(|&point| crown + (point - at) * scene.between(0.4, 0.65)));
    cast_shadow(scene, &foot, height);
    scene.stand(at.y, |scene| {
        let theme = scene.theme;
        solid(scene, &foot, &top, color);
        let cap = theme.snow().unwrap_or(theme.lighter(color, 0.38));
        scene.canvas.polygon(&top, fill(cap).edged(theme.as_line(cap), 0.6 * theme.sizes.outline));
    });
}
