//! Farmland. Nothing here may look like a barrier, and nothing comes near a rim or a narrow strip.

use std::f64::consts::TAU;

use kurbo::{BezPath, Circle, Point, Vec2};

use crate::geometry::{direction, smooth};
use crate::paint::bleed::outset;
use crate::paint::canvas::{closed_line, disc_path, fill, stroke};
use crate::paint::scene::Scene;

/// Decoration keeps this far from everything, the rim included.
const MARGIN: f64 = 0.045;

pub(super) fn ground(scene: &mut Scene<'_>) {
    let (theme, layout) = (scene.theme, scene.layout);
    let colors = &theme.colors;
    scene.begin("grass", 0);
    let ground = if scene.tile.is_abbey() { colors.sand } else { colors.field };
    scene.canvas.polygon(&outset(scene.tile.shape, scene.reach), fill(ground));
    scene.canvas.region(&layout.crumbs, fill(colors.sand));
    let (mut patches, mut tufts, mut flowers) = ([BezPath::new(), BezPath::new()], BezPath::new(), BezPath::new());
    for farm in &layout.farms {
        let (region, area) = (&farm.region, farm.region.area());
        let in_farm = |_: &Scene<'_>, point| region.depth(point) - 0.02;
        let discs = scene.scatter(region, (area * 9.0).ceil() as usize, [0.05, 0.15], 0.75, in_farm);
        for (index, disc) in discs.into_iter().enumerate() {
            patches[index % 2].extend(blob(scene, disc));
        }
        let in_margin = |_: &Scene<'_>, point| region.depth(point) - MARGIN + 0.012;
        for disc in scene.scatter(region, scene.decorations((area * 24.0).ceil()), [0.012, 0.02], 3.2, in_margin) {
            if scene.rng.u8(..5) == 0 {
                for offset in [(-0.8, 0.3), (0.2, -0.6), (0.8, 0.5)] {
                    flowers.extend(disc_path(Circle::new(disc.center + Vec2::from(offset) * disc.radius, 0.0055)));
                }
            } else {
                tuft(&mut tufts, disc.center + (0.0, disc.radius / 2.0), disc.radius * 1.2);
            }
        }
    }
    scene.canvas.path(&patches[0], fill(theme.lighter(colors.field, 0.13)));
    scene.canvas.path(&patches[1], fill(colors.field.mix(colors.grass, 0.16 * theme.sizes.shading)));
    scene.canvas.path(&tufts, stroke(colors.grass, 0.005));
    scene.canvas.path(&flowers, fill(colors.plaster.mix(colors.grass, theme.line_art())));
}

/// Three blades from one root.
pub(super) fn tuft(path: &mut BezPath, root: Point, height: f64) {
    for lean in [-0.6, 0.05, 0.65] {
        path.move_to(root + (lean * height * 0.4, 0.0));
        path.line_to(root + (lean * height, -height * (1.0 - 0.45 * f64::abs(lean))));
    }
}

/// A soft, flattened shape that fits in a disc.
pub(super) fn blob(scene: &mut Scene<'_>, disc: Circle) -> BezPath {
    const LOBES: usize = 7;
    let mut ring: Vec<Point> = (0..LOBES)
        .map(|lobe| {
            let spoke = direction(TAU * lobe as f64 / LOBES as f64) * disc.radius * scene.between(0.7, 1.0);
            disc.center + (spoke.x, spoke.y * 0.7)
        })
        .collect();
    let heading = Some((ring[1] - ring[LOBES - 1]).normalize());
    ring.push(ring[0]);
    closed_line(&smooth(&ring, [heading; 2], 4))
}

/// A prop or two in each farm that has room to spare.
pub(super) fn props(scene: &mut Scene<'_>) {
    let layout = scene.layout;
    scene.begin("props", 0);
    for farm in &layout.farms {
        let most = (farm.region.area() * 1.7 + scene.between(0.2, 0.9))
            .min(2.0 * (scene.tile.shape.space_count() / 2).max(1) as f64);
        for disc in scene.scatter(&farm.region, scene.decorations(most), [0.05, 0.06], 3.0, |scene, point| {
            farm.region.depth(point).min(scene.free_room(point)) - 0.075
        }) {
            let prop = ["flat/haystack", "flat/fruit-tree", "flat/wheat"][scene.index_below(3)];
            scene.prop(prop, disc, 0.0, None);
        }
    }
}
