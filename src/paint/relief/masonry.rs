//! Stone walls, as straight runs between sections.

use kurbo::{BezPath, Point, Vec2};

use super::houses::Face;
use super::solids::{self, lifted, lit, shows};
use crate::geometry::{convex, unit};
use crate::model::Color;
use crate::paint::canvas::{closed_line, fill, open_line, stroke};
use crate::paint::scene::Scene;
use crate::paint::theme::{DARK, LIGHT};

/// The height of a course of stones, and the length of one.
const COURSE: f64 = 0.016;
const STONE: f64 = 0.028;
/// The distance from one merlon to the next.
const MERLON: f64 = 0.031;

/// A cut across a wall.
#[derive(Clone, Copy)]
pub(super) struct Section {
    /// The feet of its left and right faces.
    pub feet: [Point; 2],
    pub height: f64,
}

impl Section {
    /// Astride a point of a line.
    pub fn across(at: Point, aside: Vec2, thickness: f64, height: f64) -> Self {
        Self { feet: [-0.5, 0.5].map(|hand| at + aside * hand * thickness), height }
    }

    /// Its faces lean in, so that they show even where it runs up the page.
    fn top(&self, hand: usize) -> Point {
        lifted(self.feet[hand].lerp(self.feet[1 - hand], (2.6 * self.height).min(0.22)), self.height)
    }

    pub fn middle(&self) -> Point {
        self.feet[0].midpoint(self.feet[1])
    }
}

/// The joints and the odd stones of a face.
pub(super) fn stones(scene: &mut Scene<'_>, face: &Face) {
    let theme = scene.theme;
    let tallest =
        [0.0, 1.0].map(|along| face.at(along, 0.0).distance(face.at(along, 1.0))).into_iter().fold(0.0, f64::max);
    let (courses, count) = ((tallest / COURSE).round() as usize, (face.width() / STONE).ceil().max(1.0));
    let [mut joints, mut dark, mut pale] = [(); 3].map(|()| BezPath::new());
    for course in (0..courses).filter(|_| {
        (face.0[1] - face.0[0]).cross(face.at(0.5, 1.0) - face.at(0.5, 0.0)).abs() > 0.2 * tallest * face.width()
    }) {
        let [low, high] = [course, course + 1].map(|level| level as f64 / courses as f64);
        for rank in 0..count as usize {
            let [from, to] = [0.0, 1.0].map(|more| ((rank as f64 + more + 0.5 * (course % 2) as f64) / count).min(1.0));
            let stone = [face.at(from, high), face.at(from, low), face.at(to, low), face.at(to, high)];
            match scene.index_below(8) {
                0 => dark.extend(closed_line(&stone)),
                1 => pale.extend(closed_line(&stone)),
                2..6 => joints.extend(open_line(&stone[..3])),
                _ => {}
            }
        }
    }
    scene.canvas.path(&dark, theme.wash(DARK, 0.18));
    scene.canvas.path(&pale, theme.wash(LIGHT, 0.38));
    scene.canvas.path(&joints, stroke(theme.colors.outline, 0.0017).cut_square().faint(0.48));
}

/// Battlements along an edge that is already at its height. `inward` is their thickness.
pub(super) fn merlons(scene: &mut Scene<'_>, [from, to]: [Point; 2], inward: Vec2, color: Color, pitch: f64) {
    let theme = scene.theme;
    let count = (from.distance(to) / pitch).round().max(1.0);
    let [mut bodies, mut tops] = [BezPath::new(), BezPath::new()];
    for rank in 0..count as usize {
        let [a, b] = [0.2, 0.8].map(|share| from.lerp(to, (rank as f64 + share) / count));
        let foot = [a, b, b + inward, a + inward];
        let top = foot.map(|point| lifted(point, 0.42 * pitch));
        if top.iter().all(|&point| scene.tile.shape.depth(point) > 0.008) {
            bodies.extend(closed_line(&convex::hull([foot, top].concat())));
            tops.extend(closed_line(&top));
        }
    }
    scene.canvas.path(&bodies, fill(color).edged(color.mix(theme.colors.outline, 0.75), 0.75 * theme.sizes.outline));
    scene.canvas.path(&tops, fill(theme.snow().unwrap_or(theme.lighter(color, 0.55))).faint(theme.sizes.shading));
}

/// Draws one run at once. Battlements stand on its left.
pub(super) fn run(scene: &mut Scene<'_>, [from, to]: [Section; 2], color: Color, has_battlements: bool) {
    let theme = scene.theme;
    let left = -unit(to.middle() - from.middle()).turn_90();
    let pen = theme.edged(color).hollow();
    // A line in its own colour closes the hairline between two runs.
    let seamless = |color: Color| fill(color).edged(color, 0.001);
    let sides = [
        ([from.feet[0], to.feet[0], to.top(0), from.top(0)], left),
        ([to.feet[1], from.feet[1], from.top(1), to.top(1)], -left),
    ];
    for (corners, facing) in sides.into_iter().filter(|(corners, _)| shows(corners)) {
        let face = Face(corners);
        scene.canvas.polygon(&corners, seamless(lit(theme, color, facing)));
        stones(scene, &face);
        for up in [0.2, 0.45] {
            scene.canvas.polygon(&[corners[0], corners[1], face.at(1.0, up), face.at(0.0, up)], theme.wash(DARK, 0.1));
        }
        scene.canvas.line(&corners[..2], pen);
    }
    let walk = if has_battlements { theme.darker(color, 0.24) } else { theme.lighter(color, 0.18) };
    scene.canvas.polygon(&[from.top(0), to.top(0), to.top(1), from.top(1)], seamless(theme.snow().unwrap_or(walk)));
    if !has_battlements && from.height > 2.0 * COURSE {
        stones(scene, &Face([from.top(0), to.top(0), to.top(1), from.top(1)]));
    }
    let edges: BezPath = [0, 1].into_iter().flat_map(|hand| open_line(&[from.top(hand), to.top(hand)])).collect();
    scene.canvas.path(&edges, pen);
    if has_battlements {
        let facing = if left.y < 0.0 { -left } else { left };
        merlons(scene, [from.top(0), to.top(0)], -left * 0.009, lit(theme, color, facing), MERLON);
    }
}

pub(super) fn shadow(scene: &mut Scene<'_>, [from, to]: [Section; 2]) {
    solids::cast_shadow(scene, &[from.feet, to.feet].concat(), from.height.min(to.height));
}

/// A low wall along a line, with its ends closed. It is drawn at once.
pub(super) fn low_wall(scene: &mut Scene<'_>, line: &[Point], thickness: f64, height: f64, color: Color) {
    let last = line.len() - 1;
    let section = |index: usize| {
        let aside = unit(line[last.min(index + 1)] - line[index.saturating_sub(1)]).turn_90();
        Section::across(line[index], aside, thickness, height)
    };
    let mut sections = Vec::from_iter((0..=last).map(section));
    if line[0].y > line[last].y {
        sections = sections.iter().rev().map(|it| Section { feet: [it.feet[1], it.feet[0]], ..*it }).collect();
    }
    let cap = |scene: &mut Scene<'_>, end: &Section| {
        scene.canvas.polygon(
            &[end.feet[0], end.feet[1], end.top(1), end.top(0)],
            scene.theme.edged(scene.theme.darker(color, 0.1)),
        );
    };
    cap(scene, &sections[0]);
    for pair in sections.windows(2) {
        run(scene, [pair[0], pair[1]], color, false);
    }
    cap(scene, &sections[last]);
}
