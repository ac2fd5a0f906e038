//! Things that grow.

use kurbo::{BezPath, Circle, Point};

use super::solids::{self, Plan, lifted};
use super::strokes::foliage;
use crate::model::Color;
use crate::paint::canvas::{fill, stroke};
use crate::paint::scene::Scene;

/// Leaves in three tones, lit from the left.
pub(super) fn crown(scene: &mut Scene<'_>, disc: Circle, leaves: Color) {
    let theme = scene.theme;
    let part =
        |x: f64, y: f64, share: f64| Circle::new(disc.center + (x * disc.radius, y * disc.radius), share * disc.radius);
    let sunlit = theme.snow().unwrap_or(theme.lighter(leaves.mix(theme.colors.gold, 0.2 * theme.sizes.shading), 0.2));
    let is_large = disc.radius > 0.03;
    let outline = foliage(scene, disc, if is_large { 9 } else { 6 });
    scene.canvas.path(&outline, theme.edged(theme.darker(leaves, 0.3)));
    let body = foliage(scene, part(-0.13, -0.16, 0.78), if is_large { 7 } else { 5 });
    scene.canvas.path(&body, fill(leaves));
    let spots: &[[f64; 3]] =
        if is_large { &[[-0.36, -0.3, 0.36], [0.12, -0.46, 0.26], [-0.1, 0.14, 0.24]] } else { &[[-0.25, -0.3, 0.42]] };
    let lights: BezPath = spots.iter().flat_map(|&[x, y, share]| foliage(scene, part(x, y, share), 5)).collect();
    scene.canvas.path(&lights, fill(sunlit).edged(theme.colors.outline, 0.5 * theme.sizes.outline * theme.line_art()));
}

/// No two are of quite the same green.
fn varied(scene: &mut Scene<'_>, leaves: Color) -> Color {
    let theme = scene.theme;
    let warmed = leaves.mix(theme.colors.gold, scene.between(0.0, 0.16) * theme.sizes.shading);
    theme.darker(warmed, scene.between(0.0, 0.14))
}

/// It fills the disc.
pub(super) fn bush(scene: &mut Scene<'_>, disc: Circle, leaves: Color) {
    let (foot, leaves) = (disc.center + (0.0, 0.45 * disc.radius), varied(scene, leaves));
    solids::cast_shadow(scene, &Plan::new(foot, 0.0).ring(8, 0.8 * disc.radius, 0.0), disc.radius);
    scene.stand(foot.y, |scene| crown(scene, disc, leaves));
}

/// Its crown fills the disc, and its trunk shows below that.
pub(super) fn tree(scene: &mut Scene<'_>, disc: Circle, leaves: Color) {
    let (foot, leaves, radius) = (disc.center + (0.0, 1.2 * disc.radius), varied(scene, leaves), disc.radius);
    solids::cast_shadow(
        scene,
        &Plan::new(foot + (0.2 * radius, -0.3 * radius), 0.0).ring(8, 0.7 * radius, 0.0),
        1.2 * radius,
    );
    scene.stand(foot.y, |scene| {
        let trunk =
            [(-0.17, 0.0), (-0.08, -0.7), (0.1, -0.7), (0.17, 0.0)].map(|(x, y)| foot + (x * radius, y * radius));
        scene.canvas.polygon(&trunk, scene.theme.edged(scene.theme.darker(scene.theme.colors.wood, 0.2)));
        crown(scene, disc, leaves);
    });
}

pub(super) fn fir(scene: &mut Scene<'_>, disc: Circle, leaves: Color) {
    let (theme, radius) = (scene.theme, disc.radius);
    let (foot, leaves) = (disc.center + (0.0, 0.9 * radius), theme.darker(varied(scene, leaves), 0.12));
    solids::cast_shadow(scene, &Plan::new(foot, 0.0).ring(6, 0.6 * radius, 0.0), 1.6 * radius);
    scene.stand(foot.y, |scene| {
        for (height, width) in [(0.1, 0.8), (0.62, 0.62), (1.12, 0.42)] {
            let at = |x: f64, y: f64| lifted(foot, height * radius) + (x * width * radius, y * radius);
            let tip = at(0.0, -0.98);
            let skirt =
                [(-1.0, 0.0), (-0.55, -0.04), (-0.35, 0.16), (0.05, 0.04), (0.42, 0.17), (0.6, -0.04), (1.0, 0.0)]
                    .map(|(x, y)| at(x, y));
            scene.canvas.polygon(&[&skirt[..], &[tip]].concat(), theme.edged(theme.darker(leaves, 0.25)));
            scene.canvas.polygon(
                &[&skirt[..4], &[tip]].concat(),
                fill(theme.snow().unwrap_or(theme.lighter(leaves, 0.1))).faint(theme.sizes.shading),
            );
        }
    });
}

pub(super) fn reeds(scene: &mut Scene<'_>, root: Point, height: f64) {
    scene.stand(root.y, |scene| {
        let (theme, mut stalks, mut heads) = (scene.theme, BezPath::new(), BezPath::new());
        for (rank, lean) in [-0.55, -0.25, 0.0, 0.28, 0.6].into_iter().enumerate() {
            let tall = height * scene.between(0.75, 1.1) * (1.0 - 0.5 * f64::abs(lean));
            let (foot, tip) = (root + (0.3 * lean * height, 0.0), root + (lean * height, -tall));
            stalks.move_to(foot);
            stalks.quad_to(lifted(foot, 0.6 * tall), tip);
            if rank == 2 || rank == 3 {
                heads.move_to(tip);
                heads.line_to(tip.lerp(foot, 0.22));
            }
        }
        scene.canvas.path(
            &stalks,
            stroke(theme.as_line(theme.darker(theme.colors.tree, 0.4)), 0.002 + 0.0025 * theme.sizes.shading),
        );
        scene.canvas.path(&stalks, theme.streak(theme.colors.field.mix(theme.colors.gold, 0.45), 0.002, 1.0));
        scene.canvas.path(&heads, stroke(theme.as_line(theme.darker(theme.colors.wood, 0.35)), 0.0065));
    });
}

/// A clump or two in each farm that has room to spare. None is near enough to anything to seem part of it.
pub(super) fn in_the_fields(scene: &mut Scene<'_>) {
    let (colors, layout) = (&scene.theme.colors, scene.layout);
    for (index, farm) in layout.farms.iter().enumerate() {
        scene.begin("clumps", index);
        let (border, usual) = (farm.region.border(), farm.region.area() * 2.6 + scene.between(0.3, 0.9));
        let room = |scene: &Scene<'_>, point| border.depth(point).min(scene.free_room(point)) - 0.06;
        for Circle { center, radius } in scene.scatter(&farm.region, scene.decorations(usual), [0.025, 0.06], 3.0, room)
        {
            let hand = if scene.rng.bool() { 1.0 } else { -1.0 };
            let part =
                |x: f64, y: f64, share: f64| Circle::new(center + (hand * x * radius, y * radius), share * radius);
            match scene.index_below(5) {
                0 if radius > 0.05 => tree(scene, part(-0.15, -0.3, 0.9), colors.tree.mix(colors.bush, 0.5)),
                1 => {
                    let stone = colors.rock.mix(colors.stone, 0.4);
                    solids::rock(scene, part(-0.3, 0.3, 0.0).center, 0.36 * radius, 0.26 * radius, stone);
                }
                _ => bush(scene, part(-0.2, -0.1, 0.5), colors.bush.mix(colors.field, 0.15)),
            }
            let shade = super::strokes::patch(scene, Circle::new(center + (0.0, 0.3 * radius), 1.35 * radius), 11);
            scene.canvas.path(&shade, scene.theme.wash(colors.grass, 0.3));
            for _ in 0..1 + scene.index_below(4) {
                let shrub = part(scene.between(-0.9, 0.9), scene.between(0.1, 0.6), scene.between(0.2, 0.38));
                bush(scene, shrub, colors.bush.mix(colors.field, 0.35));
            }
        }
    }
}
