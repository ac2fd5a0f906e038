//! Buildings with pitched roofs.

use kurbo::{BezPath, Point, Vec2};

use super::solids::{self, Plan, faces, lifted, lit, shows};
use crate::geometry::unit;
use crate::model::Color;
use crate::paint::canvas::{closed_line, fill, open_line, stroke};
use crate::paint::scene::Scene;
use crate::paint::theme::{DARK, LIGHT, Theme};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Finish {
    Plain,
    Timbered,
    /// With tall, arched windows.
    Holy,
}

#[derive(Clone, Copy)]
pub(super) struct House {
    pub plan: Plan,
    /// Its length and its width.
    pub size: [f64; 2],
    pub eaves: f64,
    /// From the eaves to the ridge.
    pub rise: f64,
    /// The share of its length by which the ridge is shorter, from 0 for gables to 1 for a pyramid.
    pub hip: f64,
    pub walls: Color,
    pub roof: Color,
    pub finish: Finish,
}

/// A wall that shows.
pub(super) struct Face(pub [Point; 4]);

impl Face {
    /// `along` and `up` run from 0 to 1.
    pub fn at(&self, along: f64, up: f64) -> Point {
        self.0[0].lerp(self.0[1], along).lerp(self.0[3].lerp(self.0[2], along), up)
    }

    pub fn width(&self) -> f64 {
        self.0[0].distance(self.0[1])
    }

    /// A door or window of this width, between two heights.
    pub fn opening(&self, along: f64, width: f64, [low, high]: [f64; 2], is_arched: bool) -> BezPath {
        let half = width / 2.0 / self.width().max(width);
        let spring = if is_arched { low + 0.62 * (high - low) } else { high };
        let mut path = open_line(&[
            self.at(along - half, spring),
            self.at(along - half, low),
            self.at(along + half, low),
            self.at(along + half, spring),
        ]);
        if is_arched {
            let top = spring + 1.33 * (high - spring);
            path.curve_to(self.at(along + half, top), self.at(along - half, top), self.at(along - half, spring));
        }
        path.close_path();
        path
    }
}

impl House {
    /// One of about this length, with no other quite like it.
    pub fn any(scene: &mut Scene<'_>, plan: Plan, length: f64) -> Self {
        let (theme, colors) = (scene.theme, &scene.theme.colors);
        let roof = match scene.index_below(12) {
            0 => colors.roof.mix(colors.wood, 0.6),
            1..5 => colors.roof.mix(colors.gold, scene.between(0.05, 0.17)),
            _ => theme.darker(colors.roof, scene.between(0.0, 0.12)),
        };
        let width = length * scene.between(0.56, 0.72);
        Self {
            plan,
            size: [length, width],
            eaves: length * scene.between(0.4, 0.6),
            rise: width * scene.between(0.42, 0.56),
            hip: if scene.index_below(5) == 0 { 0.45 } else { 0.0 },
            walls: colors.plaster.mix(colors.sand, scene.between(0.1, 0.65)),
            roof,
            finish: if scene.rng.bool() { Finish::Timbered } else { Finish::Plain },
        }
    }

    pub fn height(&self) -> f64 {
        self.eaves + self.rise
    }

    pub fn stand(self, scene: &mut Scene<'_>) {
        solids::cast_shadow(scene, &self.plan.rectangle(self.size, 0.0), self.eaves + self.rise / 2.0);
        // The ground darkens close to its walls.
        for more in [0.036, 0.016] {
            let around = self.plan.rectangle(self.size.map(|length| length + more), 0.0);
            if around.iter().all(|&point| scene.tile.shape.depth(point) > 0.008) {
                scene.canvas.polygon(&around, scene.theme.wash(DARK, 0.11));
            }
        }
        scene.stand(self.plan.centre.y, |scene| self.draw(scene));
    }

    pub fn draw(&self, scene: &mut Scene<'_>) {
        let (foot, top) = (self.plan.rectangle(self.size, 0.0), self.plan.rectangle(self.size, self.eaves));
        let mut has_door = false;
        for (corners, facing) in faces(&foot, &top) {
            let is_gable = self.hip == 0.0 && facing.dot(self.plan.heading).abs() > 0.7;
            let wants_door = !has_door && facing.y > 0.55 && (is_gable || self.finish != Finish::Holy);
            self.wall(scene, &Face(corners), facing, is_gable, wants_door);
            has_door |= wants_door;
        }
        self.roof(scene);
    }

    fn wall(&self, scene: &mut Scene<'_>, face: &Face, facing: Vec2, is_gable: bool, has_door: bool) {
        let theme = scene.theme;
        let (color, [a, b, c, d]) = (lit(theme, self.walls, facing), face.0);
        let apex = lifted(c.midpoint(d), if is_gable { self.rise } else { 0.0 });
        scene.canvas.polygon(&[a, b, c, apex, d], theme.edged(color));
        if (b.x - a.x).abs() < 0.016 {
            return;
        }
        scene.canvas.polygon(&[a, b, face.at(1.0, 0.16), face.at(0.0, 0.24)], theme.wash(DARK, 0.13));
        if !is_gable {
            scene.canvas.polygon(&[face.at(0.0, 0.72), face.at(1.0, 0.72), c, d], theme.wash(DARK, 0.22));
        }
        let bays = ((face.width() / if self.finish == Finish::Holy { 0.045 } else { 0.03 }) as usize).max(1);
        let bay = |rank: f64| rank / bays as f64;
        if self.finish == Finish::Timbered {
            let mut beams = open_line(&[face.at(0.0, 0.52), face.at(1.0, 0.52)]);
            for post in (1..bays).map(|rank| bay(rank as f64)) {
                beams.extend(open_line(&[face.at(post, 0.52), face.at(post, 1.0)]));
            }
            if is_gable {
                beams.extend(open_line(&[
                    face.at(0.0, 0.52),
                    face.at(0.3, 1.0),
                    d,
                    c,
                    face.at(0.7, 1.0),
                    face.at(1.0, 0.52),
                ]));
                beams.extend(open_line(&[c.midpoint(d), apex]));
            }
            scene
                .canvas
                .path(&beams, stroke(theme.as_line(theme.darker(theme.colors.wood, 0.25)), 0.0032).cut_square());
        }
        let (mut openings, door) = (BezPath::new(), has_door.then(|| scene.index_below(bays)));
        for rank in 0..bays {
            let along = bay(rank as f64 + 0.5);
            openings.extend(match self.finish {
                Finish::Holy if has_door => face.opening(0.5, 0.3 * face.width(), [0.0, 0.62], true),
                Finish::Holy => face.opening(along, 0.015, [0.28, 0.7], true),
                _ if door == Some(rank) => face.opening(along, 0.014, [0.0, 0.5], true),
                Finish::Timbered => face.opening(along, 0.009, [0.22, 0.42], false),
                Finish::Plain => face.opening(along, 0.009, [0.42, 0.64], false),
            });
        }
        if is_gable && self.finish != Finish::Timbered {
            let is_holy = self.finish == Finish::Holy;
            openings.extend(face.opening(
                0.5,
                if is_holy { 0.018 } else { 0.008 },
                [0.98, 0.98 + 0.32 * self.rise / self.eaves],
                is_holy,
            ));
        }
        scene.canvas.path(&openings, fill(theme.colors.outline).faint(0.88));
    }

    fn roof(&self, scene: &mut Scene<'_>) {
        let (theme, [length, width]) = (scene.theme, self.size);
        let overhang = 0.09 * width.min(0.1);
        let eaves = self.plan.rectangle([length + 1.4 * overhang, width + 2.0 * overhang], self.eaves - 0.6 * overhang);
        let ridge = self.plan.rectangle([(length + 1.4 * overhang) * (1.0 - self.hip), 0.0], self.height());
        for side in (0..4).filter(|side| side % 2 == 0 || self.hip > 0.0) {
            let corners = [eaves[side], eaves[(side + 1) % 4], ridge[(side + 1) % 4], ridge[side]];
            let [along, across] = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]][side];
            if shows(&corners) {
                tiles(scene, &Face(corners), roof_color(theme, self.roof, self.plan.facing(along, across)));
            }
        }
        if self.hip < 1.0 {
            scene.canvas.line(&ridge[..2], theme.streak(LIGHT, 0.003, 0.45));
        }
        if self.finish != Finish::Holy && self.hip < 1.0 && scene.index_below(3) == 0 {
            let stack = self.plan.moved(length * scene.between(-0.22, 0.22), 0.0);
            let [foot, top] = [-0.006, 0.014].map(|more| stack.rectangle([0.013; 2], self.height() + more));
            solids::solid(scene, &foot, &top, theme.colors.stone);
        }
    }
}

/// A slope gets light from above as well, and the sun warms tiles more than it pales them.
fn roof_color(theme: &Theme, roof: Color, facing: Vec2) -> Color {
    let warmth = 0.12 * (-facing.x).max(0.0) * theme.sizes.shading;
    lit(theme, roof.mix(theme.colors.gold, warmth), facing * 0.6 + Vec2::new(-0.02, 0.02))
}

/// One slope of a roof.
fn tiles(scene: &mut Scene<'_>, slope: &Face, color: Color) {
    let theme = scene.theme;
    scene.canvas.polygon(&slope.0, theme.edged(color));
    let (depth, mut joints, mut pale) =
        (slope.at(0.5, 0.0).distance(slope.at(0.5, 1.0)), BezPath::new(), BezPath::new());
    let courses = (depth / 0.014) as usize;
    for up in (1..courses).map(|course| course as f64 / courses as f64) {
        joints.extend(open_line(&[slope.at(scene.between(0.02, 0.2), up), slope.at(scene.between(0.75, 0.98), up)]));
        let from = slope.at(scene.between(0.05, 0.7), up + 0.5 / courses as f64);
        pale.extend(open_line(&[from, from + unit(slope.0[1] - slope.0[0]) * 0.2 * (1.0 - 0.6 * up) * slope.width()]));
    }
    scene.canvas.path(&joints, stroke(theme.colors.outline, 0.0018).cut_square().faint(0.32));
    scene.canvas.path(&pale, theme.streak(theme.colors.gold.mix(LIGHT, 0.5), 0.006, 0.24).cut_square());
    if let Some(snow) = theme.snow() {
        let lower = [0.02, 0.25, 0.5, 0.75, 0.98].map(|along| slope.at(along, scene.between(0.22, 0.5)));
        let cover = closed_line(&[&lower[..], &[slope.0[2], slope.0[3]]].concat());
        scene.canvas.path(&cover, fill(snow.mix(color, 0.08)));
    }
}
