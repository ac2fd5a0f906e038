//! Separators. Each is an unbroken band from end to end, under whatever is drawn on it.

use kurbo::Point;

use crate::geometry::{Polyline, Region};
use crate::model::SeparatorKind;
use crate::paint::canvas::{open_line, stroke};
use crate::paint::rows::{row, showing};
use crate::paint::scene::Scene;

const STONE: f64 = 0.022;

/// The bare ground where two things touch, or where one reaches out to the rim.
pub(super) fn seals(scene: &mut Scene<'_>) {
    let theme = scene.theme;
    scene.begin("seals", 0);
    for (separator, placed) in scene.tile.separators.iter().zip(&scene.layout.separators) {
        if separator.kind == SeparatorKind::Touch && !placed.region.is_empty() {
            scene.canvas.region(&placed.region.grown(0.003), theme.inked(theme.darker(theme.colors.sand, 0.08)));
            // Left bare, a long spur would be taken for a road.
            for line in &placed.lines {
                for stone in row(scene, line, &placed.region, STONE, 1.8 * STONE) {
                    let tone = theme.lighter(theme.colors.rock, scene.between(0.0, 0.4));
                    scene.canvas.disc(stone, theme.inked(tone));
                }
            }
        }
    }
}

pub(super) fn barriers(scene: &mut Scene<'_>) {
    let (theme, colors) = (scene.theme, &scene.theme.colors);
    scene.begin("barriers", 0);
    for (separator, placed) in scene.tile.separators.iter().zip(&scene.layout.separators) {
        let base = match separator.kind {
            SeparatorKind::Touch => continue,
            SeparatorKind::Trees => theme.darker(colors.tree, 0.35),
            SeparatorKind::Bushes => theme.darker(colors.bush, 0.35),
            SeparatorKind::Cliff => theme.darker(colors.rock, 0.3),
            SeparatorKind::Wall => theme.darker(colors.rock, 0.15),
        };
        scene.canvas.region(&placed.region, theme.inked(base));
        let mut crowns = Vec::new();
        for line in &placed.lines {
            match separator.kind {
                SeparatorKind::Trees => crowns.extend(row(scene, line, &placed.region, 0.062, 0.07)),
                SeparatorKind::Bushes => crowns.extend(row(scene, line, &placed.region, 0.046, 0.046)),
                SeparatorKind::Cliff => cliff(scene, line, &placed.region),
                SeparatorKind::Wall | SeparatorKind::Touch => stone_wall(scene, line, &placed.region),
            }
        }
        crowns.sort_by(|a, b| a.center.y.total_cmp(&b.center.y));
        for crown in crowns {
            let tone = scene.between(0.0, 0.14);
            let (prop, leaves) = match separator.kind {
                SeparatorKind::Trees => ("flat/tree", colors.tree),
                _ => ("flat/bush", colors.bush),
            };
            scene.prop(prop, crown, 0.0, Some(theme.lighter(leaves, tone)));
        }
    }
}

fn cliff(scene: &mut Scene<'_>, line: &[Point], region: &Region) {
    let (theme, half) = (scene.theme, scene.theme.sizes.separator / 2.0);
    let Some([from, to]) = showing(line, region) else { return };
    let crags = (((to - from) / 0.055).round() as usize).max(1);
    let at = |crag: f64, across: f64| {
        let (point, heading) = line.walk(from + (to - from) * (crag / crags as f64).clamp(0.0, 1.0));
        point + heading.turn_90() * half * across
    };
    for crag in (0..crags).map(|crag| crag as f64) {
        let [top, foot, ridge] = [scene.between(1.0, 1.3), scene.between(1.0, 1.3), scene.between(-0.45, 0.1)];
        let (peak, left, right) = (at(crag + 0.5, ridge), at(crag - 0.15, 0.1), at(crag + 1.15, -0.1));
        let outline =
            [left, at(crag + 0.1, -0.9), at(crag + 0.7, -top), right, at(crag + 0.95, 0.9), at(crag + 0.35, foot)];
        scene.canvas.polygon(&outline, theme.inked(theme.lighter(theme.colors.rock, 0.35)));
        scene.canvas.polygon(&[left, peak, right, outline[4], outline[5]], theme.inked(theme.colors.rock));
        scene
            .canvas
            .polygon(&[peak, right, outline[4], outline[5]], theme.inked(theme.darker(theme.colors.rock, 0.28)));
    }
}

fn stone_wall(scene: &mut Scene<'_>, line: &[Point], region: &Region) {
    let (theme, half) = (scene.theme, scene.theme.sizes.separator * 0.36);
    let Some([from, to]) = showing(line, region) else { return };
    let top = line.section(from, to, 16);
    scene.canvas.line(&top, stroke(theme.lighter(theme.colors.rock, 0.5), 2.0 * half).cut_square());
    let mut joints = open_line(&top);
    for course in 1..((to - from) / 0.024) as usize {
        let (point, heading) = line.walk(from + course as f64 * 0.024);
        joints.move_to(point);
        joints.line_to(point + heading.turn_90() * if course.is_multiple_of(2) { half } else { -half });
    }
    scene.canvas.path(&joints, stroke(theme.colors.outline, 0.7 * theme.sizes.outline));
}
