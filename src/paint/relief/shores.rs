//! Seas, with their beaches, river mouths and jetties.

use kurbo::BezPath;

use super::strokes::{self, Track, Wobble};
use super::{crossings, ground, ways};
use crate::layout::Entrance;
use crate::model::{Coat, Color, Form};
use crate::paint::canvas::{fill, region_path, stroke};
use crate::paint::list::Effect;
use crate::paint::scene::Scene;
use crate::paint::theme::SHADOW;

/// It lies on the land, so that the water keeps the outline of the layout.
pub(super) fn beach(scene: &mut Scene<'_>, sea: usize) {
    let (theme, wobbles) = (scene.theme, [(); 2].map(|()| Wobble::new(scene)));
    let sand = theme.lighter(theme.colors.sand, 0.3);
    for line in &scene.layout.segments[sea].lines {
        let track = Track::of_border(scene, line);
        scene.canvas.polygon(&track.margin(scene, -0.05, 0.016, wobbles[0]), theme.wash(SHADOW, 0.1));
        scene.canvas.polygon(&track.margin(scene, -0.034, 0.016, wobbles[0]), fill(sand));
        scene.canvas.polygon(&track.margin(scene, -0.01, 0.006, wobbles[1]), fill(theme.darker(sand, 0.16)));
    }
}

pub(super) fn sea(scene: &mut Scene<'_>, sea: usize, coat: Coat) {
    let (theme, placed) = (scene.theme, &scene.layout.segments[sea]);
    let color = theme.toned(coat.color);
    ground::grain_of(scene, sea, color, 0.5);
    scene.begin("sea", sea);
    let (shallows, wobbles) = (ways::shallows(theme, color), [(); 3].map(|()| Wobble::new(scene)));
    let outline = region_path(&scene.city_ground(sea));
    scene.group(Effect::Clip(outline), |scene| {
        for line in &placed.lines {
            let track = Track::of_border(scene, line);
            for (rank, width) in [0.115, 0.085, 0.058, 0.034].into_iter().enumerate() {
                scene.canvas.polygon(&track.margin(scene, width, 0.016, wobbles[rank % 2]), theme.wash(shallows, 0.42));
            }
            scene.canvas.polygon(&track.margin(scene, 0.009, 0.007, wobbles[2]), fill(theme.colors.ripple).faint(0.9));
            let mut surf = BezPath::new();
            for run in track.0.chunks_exact(5).filter(|run| run[0].freedom.min(run[3].freedom) > 0.5) {
                let out = scene.between(0.024, 0.05);
                strokes::dash(&mut surf, run[0].point + run[0].aside * out, run[3].point + run[3].aside * out, -0.004);
            }
            scene.canvas.path(&surf, fill(theme.colors.ripple).faint(0.8));
        }
    });
    for line in &placed.lines {
        scene.canvas.line(
            &Track::of_border(scene, line).edge(|_| 0.0),
            stroke(theme.as_line(coat.border), 0.6 * theme.sizes.outline).faint(0.4 + 0.6 * theme.line_art()),
        );
    }
    let mut waves = BezPath::new();
    for wave in
        scene.scatter(&placed.region, (placed.region.area() * 42.0) as usize, [0.02, 0.04], 1.3, |scene, point| {
            scene.room(sea, point, 0.08) + 0.02
        })
    {
        let [left, crest, right] =
            [(-1.0, 0.12), (0.0, -0.1), (1.0, 0.12)].map(|(x, y)| wave.center + (x * wave.radius, y * wave.radius));
        strokes::dash(&mut waves, left, crest, 0.003);
        strokes::dash(&mut waves, crest, right, 0.003);
    }
    scene.canvas.path(&waves, fill(theme.colors.ripple).faint(0.6));
    for gate in scene.layout.gates.iter().filter(|gate| placed.region.depth(gate.at).abs() < 0.01) {
        match scene.tile.segments[gate.segment].terrain.form() {
            Form::River => estuary(scene, gate, shallows),
            _ => crossings::jetty(
                scene,
                gate.at - gate.heading * 0.01,
                gate.heading,
                (placed.region.depth(gate.at + gate.heading * 0.1) + 0.03).clamp(0.04, 0.12),
            ),
        }
    }
}

/// A river breaks through the beach, and its water spreads into the shallows.
fn estuary(scene: &mut Scene<'_>, mouth: &Entrance, shallows: Color) {
    let (theme, terrain) = (scene.theme, &scene.tile.segments[mouth.segment].terrain);
    let (half_width, water) = (scene.width_at(mouth.segment, mouth.at) / 2.0, ways::surface(theme, terrain));
    let at = |along: f64, across: f64| mouth.at + mouth.heading * along + mouth.heading.turn_90() * across;
    let tongue = |half: f64, flare: f64, length: f64| {
        let mut path = BezPath::new();
        path.move_to(at(-0.075, -half));
        path.quad_to(at(-0.01, -half), at(0.012, -half - flare));
        path.curve_to(at(length, -half - flare), at(length, half + flare), at(0.012, half + flare));
        path.quad_to(at(-0.01, half), at(-0.075, half));
        path
    };
    scene
        .canvas
        .path(&tongue(half_width - ways::BANK, 0.055, 0.04), fill(shallows.mix(ways::shallows(theme, water), 0.7)));
    // The river's own coats run on, each a little further than the one around it.
    let coats = ways::coats(theme, terrain).into_iter().filter(|coat| coat.inset > ways::BANK);
    for (rank, coat) in coats.enumerate() {
        let half = (half_width - coat.inset).max(0.004);
        let length = 0.012 * rank as f64;
        scene.canvas.path(
            &tongue(half, 0.04, 0.07 + length),
            theme.wash(coat.paint.fill.unwrap_or(water).mix(shallows, 0.6), 0.3),
        );
        scene.canvas.path(&tongue(half, 0.03 - length, 0.02 - length), coat.paint);
    }
}
