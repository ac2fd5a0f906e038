//! Marks, and the expansion symbol.

use kurbo::{Circle, Rect};

use super::canvas::fill;
use super::lettering::{Lettering, Weight};
use super::{Scene, painted, props};
use crate::design::Symbol;
use crate::model::{Color, Look, Picture};

pub(super) fn marks(scene: &mut Scene<'_>, symbol: Option<&Symbol>) {
    let theme = scene.theme;
    for (mark, disc) in &scene.layout.marks {
        let draw = match mark.traits.look.filter(|_| mark.traits.icon.is_none()) {
            Some(Look::Shield) => props::shield,
            Some(Look::Cathedral) => props::cathedral,
            Some(Look::Inn) => props::inn,
            Some(Look::Pigs) => props::pigs,
            Some(Look::WaterTower) => props::water_tower,
            Some(Look::SiegeCamp) => props::siege_camp,
            Some(Look::Heron) => props::heron,
            None => {
                emblem(scene, *disc, mark.traits.icon.as_deref(), &mark.name);
                continue;
            }
        };
        scene.canvas.prop(*disc, 0.0, |pen| draw(pen, theme));
    }
    let disc = scene.layout.symbol;
    match symbol {
        Some(Symbol::Picture(picture)) => icon(scene, disc, picture),
        Some(Symbol::Letters(letters)) => {
            scene.canvas.disc(
                Circle::new(disc.center, 0.8 * disc.radius),
                fill(Color::WHITE).faint(0.55).edged(theme.colors.outline, 0.003),
            );
            Lettering::new(letters, Weight::Bold, scene.fonts).draw_centred(
                &mut scene.canvas,
                disc.center,
                disc.radius,
                1.2 * disc.radius,
                fill(theme.colors.outline),
            );
        }
        None => {}
    }
}

fn icon(scene: &mut Scene<'_>, disc: Circle, picture: &Picture) {
    // Its corners reach a little past the disc, where an icon is usually empty.
    let side = 1.7 * disc.radius;
    painted::icon(&mut scene.canvas, picture, Rect::from_center_size(disc.center, (side, side)));
}

/// A declared kind's own icon, or else a badge with the initials of its name.
pub(super) fn emblem(scene: &mut Scene<'_>, disc: Circle, picture: Option<&Picture>, name: &str) {
    if let Some(picture) = picture {
        return icon(scene, disc, picture);
    }
    let (theme, radius) = (scene.theme, 0.8 * disc.radius);
    scene.canvas.disc(Circle::new(disc.center, radius), theme.inked(theme.colors.gold));
    scene
        .canvas
        .disc(Circle::new(disc.center, 0.82 * radius), fill(theme.colors.plaster).edged(theme.colors.outline, 0.003));
    Lettering::new(&initials(name), Weight::Bold, scene.fonts).draw_centred(
        &mut scene.canvas,
        disc.center,
        1.1 * radius,
        1.25 * radius,
        fill(theme.colors.shield),
    );
}

/// What the badge of a kind says.
pub(crate) fn initials(name: &str) -> String {
    let firsts = name.split(['-', '_', '.', '+']).filter_map(|word| word.chars().next());
    firsts.take(3).flat_map(char::to_uppercase).collect()
}
