//! The declared terrains that are like cities: their borders, their textures and what ends at them.

use kurbo::{BezPath, Circle};

use super::borders::{band, beside};
use super::ways;
use crate::layout::Entrance;
use crate::model::{Coat, Form, Texture};
use crate::paint::canvas::{disc_path, fill};
use crate::paint::courses::is_river;
use crate::paint::scene::Scene;

const BORDER: f64 = 0.022;
/// How far out from a shore the water is paler.
const SHALLOWS: f64 = 0.06;

pub(super) fn declared(scene: &mut Scene<'_>, city: usize, coat: Coat) {
    let (theme, placed) = (scene.theme, &scene.layout.segments[city]);
    let (color, is_water) = (theme.toned(coat.color), coat.texture == Texture::Waves);
    for line in &placed.lines {
        if is_water {
            scene.canvas.polygon(&band(scene, line, |_| [0.0, SHALLOWS]), fill(theme.lighter(color, 0.22)));
        }
        let border = band(scene, line, |_| [0.0, if is_water { BORDER / 3.0 } else { BORDER }]);
        scene.canvas.polygon(&border, fill(theme.toned(coat.border)));
        scene.canvas.line(&beside(scene, line, |_| 0.0), theme.pen());
    }
    let (density, radii) = if coat.texture == Texture::Trees { (85.0, [0.035, 0.068]) } else { (40.0, [0.03, 0.05]) };
    let prop = match coat.texture {
        Texture::Plain | Texture::Ruts => None,
        Texture::Trees => Some("flat/tree"),
        Texture::Rocks => Some("flat/boulder"),
        Texture::Waves | Texture::Dunes => Some("flat/wave"),
        Texture::Crops => Some("flat/ear"),
        Texture::Reeds => Some("flat/reeds"),
    };
    let most = prop.map_or(0, |_| (placed.region.area() * density) as usize + 1);
    let clear = if is_water { SHALLOWS } else { 0.0 };
    for disc in scene.scatter(&placed.region, most, radii, 0.78, |scene, point| scene.room(city, point, clear) + 0.012)
    {
        let tone = theme.lighter(color, scene.between(0.08, 0.25));
        scene.prop(prop.unwrap_or_default(), disc, 0.0, Some(tone));
    }
    for gate in scene.layout.gates.iter().filter(|gate| placed.region.depth(gate.at).abs() < 0.01) {
        let terrain = &scene.tile.segments[gate.segment].terrain;
        if is_water && is_river(terrain) {
            estuary(scene, gate, coat);
        } else if terrain.form() == Form::Road {
            posts(scene, gate);
        }
    }
}

/// A road that ends here stops at a pair of posts.
fn posts(scene: &mut Scene<'_>, gate: &Entrance) {
    let reach = gate.heading.turn_90() * (scene.width_at(gate.segment, gate.at) / 2.0 + 0.006);
    let posts: BezPath =
        [gate.at + reach, gate.at - reach].into_iter().flat_map(|post| disc_path(Circle::new(post, 0.016))).collect();
    scene.canvas.path(&posts, scene.theme.inked(scene.theme.colors.wood));
}

/// A river breaks through the shore, and its water takes on the colour of the shallows.
fn estuary(scene: &mut Scene<'_>, mouth: &Entrance, coat: Coat) {
    const STEPS: u32 = 8;
    let theme = scene.theme;
    let half_width = scene.width_at(mouth.segment, mouth.at) / 2.0 - ways::BANK - theme.sizes.outline;
    let shallows = theme.lighter(theme.toned(coat.color), 0.22);
    let bank = |share: f64, hand: f64| {
        let flare = 0.03 * share * share * share;
        mouth.at + mouth.heading * (0.075 * share - 0.045) + mouth.heading.turn_90() * hand * (half_width + flare)
    };
    for step in 0..STEPS {
        let share = f64::from(step) / f64::from(STEPS);
        let shares = (step..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
        let outline = shares.clone().map(|share| bank(share, -1.0)).chain(shares.rev().map(|share| bank(share, 1.0)));
        scene.canvas.polygon(&Vec::from_iter(outline), fill(theme.colors.water.mix(shallows, (1.3 * share).min(1.0))));
    }
}
