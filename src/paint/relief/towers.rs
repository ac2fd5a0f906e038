//! Towers and gatehouses.

use kurbo::{BezPath, Point, Vec2};

use super::houses::{Face, Finish, House};
use super::masonry;
use super::solids::{self, Plan, SQUASH, faces, lifted, lit};
use crate::geometry::{convex, unit};
use crate::model::Color;
use crate::paint::canvas::{fill, open_line, stroke};
use crate::paint::scene::Scene;
use crate::paint::theme::DARK;

const ROUND: usize = 10;

#[derive(Clone, Copy)]
pub(super) struct Tower {
    pub plan: Plan,
    pub radius: f64,
    pub height: f64,
    pub is_round: bool,
    /// Its colour and its rise. Without one, it has battlements.
    pub roof: Option<(Color, f64)>,
}

impl Tower {
    /// The point of it that is furthest up the page.
    pub fn tip(&self) -> Point {
        lifted(self.plan.centre, self.height + self.roof.map_or(self.radius * SQUASH + 0.01, |(_, rise)| rise))
    }

    fn ring(&self, share: f64, height: f64) -> Vec<Point> {
        let (corners, radius) = if self.is_round { (ROUND, self.radius) } else { (4, 1.22 * self.radius) };
        self.plan.ring(corners, radius * share, height)
    }

    /// `south` is where it comes among the things that stand.
    pub fn stand(self, scene: &mut Scene<'_>, south: f64) {
        solids::cast_shadow(scene, &self.ring(1.05, 0.0), self.height);
        scene.stand(south, |scene| self.draw(scene));
    }

    pub fn draw(&self, scene: &mut Scene<'_>) {
        let (theme, stone) = (scene.theme, scene.theme.colors.stone);
        let (foot, top) = (self.ring(1.06, 0.0), self.ring(0.96, self.height));
        solids::solid(scene, &foot, &top, stone);
        let (mut slits, mut under_eaves) = (BezPath::new(), BezPath::new());
        for (corners, facing) in faces(&foot, &top) {
            let face = Face(corners);
            masonry::stones(scene, &face);
            under_eaves.extend(open_line(&[face.at(0.0, 0.8), face.at(1.0, 0.8), corners[2], corners[3]]));
            if !self.is_round {
                scene.canvas.line(&corners[1..3], theme.streak(DARK, 0.002, 0.4));
            }
            if facing.y > if self.is_round { 0.94 } else { 0.5 } {
                slits.extend(face.opening(0.5, 0.007, [0.5, 0.7], false));
            }
        }
        scene.canvas.path(&under_eaves, theme.wash(DARK, 0.2));
        scene.canvas.path(&slits, fill(theme.colors.outline));
        match self.roof {
            Some((color, rise)) => self.spire(scene, color, rise),
            None => self.platform(scene),
        }
    }

    fn spire(&self, scene: &mut Scene<'_>, color: Color, rise: f64) {
        let (theme, tip) = (scene.theme, self.tip());
        let eaves = self.ring(1.2, self.height - 0.003);
        solids::solid(scene, &eaves, &vec![tip; eaves.len()], color);
        let mut courses = BezPath::new();
        for (corners, _) in faces(&eaves, &vec![tip; eaves.len()]) {
            for up in [0.25, 0.5] {
                courses.extend(open_line(&[corners[0].lerp(tip, up), corners[1].lerp(tip, up)]));
            }
        }
        scene.canvas.path(&courses, stroke(theme.colors.outline, 0.0017).cut_square().faint(0.35));
        if let Some(snow) = theme.snow() {
            let cap = Vec::from_iter(eaves.iter().map(|&point| point.lerp(tip, 0.4)).chain([tip]));
            scene.canvas.polygon(&convex::hull(cap), fill(snow));
        }
        scene.canvas.line(&[tip, lifted(tip, 0.12 * rise)], theme.pen());
    }

    fn platform(&self, scene: &mut Scene<'_>) {
        let (theme, stone) = (scene.theme, scene.theme.colors.stone);
        let (corbels, rim) = (self.ring(1.08, self.height - 0.014), self.ring(1.1, self.height));
        solids::solid(scene, &corbels, &rim, stone);
        scene.canvas.polygon(&rim, theme.edged(theme.lighter(stone, 0.25)));
        scene.canvas.polygon(&self.ring(0.8, self.height), fill(theme.snow().unwrap_or(theme.darker(stone, 0.36))));
        let mut edges = Vec::from_iter((0..rim.len()).map(|corner| [rim[corner], rim[(corner + 1) % rim.len()]]));
        edges.sort_by(|a, b| (a[0].y + a[1].y).total_cmp(&(b[0].y + b[1].y)));
        for edge in edges {
            let inward = unit(edge[1] - edge[0]).turn_90();
            masonry::merlons(
                scene,
                edge,
                inward * 0.007,
                lit(theme, stone, if inward.y > 0.0 { inward } else { -inward }),
                0.026,
            );
        }
    }
}

/// A hall with an arch through it. `outward` is the way that its road leaves it, and `width` is that road's.
pub(super) fn gatehouse(
    scene: &mut Scene<'_>,
    centre: Point,
    outward: Vec2,
    width: f64,
    height: f64,
    way_color: Color,
) {
    let (theme, colors) = (scene.theme, &scene.theme.colors);
    // One that looks east or west is turned a little, or its arch would not show.
    let front = if outward.y < -0.35 { -outward } else { unit(Vec2::new(outward.x, outward.y.max(0.9))) };
    let (plan, size) = (Plan { centre, heading: -front.turn_90() }, [width + 0.05, 0.06]);
    let (foot, top) = (plan.rectangle(size, 0.0), plan.rectangle(size, height));
    for (corners, facing) in faces(&foot, &top) {
        let face = Face(corners);
        scene.canvas.polygon(&corners, theme.edged(lit(theme, colors.stone, facing)));
        masonry::stones(scene, &face);
        if facing.dot(front) > 0.9 {
            scene.canvas.path(
                &face.opening(0.5, 1.02 * width, [0.0, 0.84], true),
                theme.edged(theme.lighter(colors.stone, 0.4)),
            );
            scene.canvas.path(&face.opening(0.5, 0.82 * width, [0.0, 0.72], true), fill(colors.outline));
            let half = 0.41 * width / face.width();
            let way = [
                face.at(0.5 - half, 0.0),
                face.at(0.5 + half, 0.0),
                face.at(0.5 + 0.6 * half, 0.2),
                face.at(0.5 - 0.6 * half, 0.2),
            ];
            scene.canvas.polygon(&way, fill(theme.darker(way_color, 0.14)));
        }
    }
    let plan = Plan { centre: lifted(centre, height), ..plan };
    let (walls, roof) = (colors.stone, colors.slate);
    House { plan, size, eaves: 0.0, rise: 0.032, hip: 0.3, walls, roof, finish: Finish::Holy }.draw(scene);
}
