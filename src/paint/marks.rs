//! Marks, and the expansion symbol.

use kurbo::{Circle, Rect};

use super::canvas::{Art, Canvas, fill};
use super::lettering::{Lettering, Weight};
use super::props::{self, Prop};
use super::scene::Scene;
use super::theme::{Style, Theme};
use super::{bleed, painted};
use crate::design::Symbol;
use crate::model::{Color, Emblem, Fonts, Look, Picture, Shape};
use crate::text::words::initials;

pub(super) fn marks(scene: &mut Scene<'_>, symbol: Option<&Symbol>) {
    let theme = scene.theme;
    let mut marks = Vec::from_iter(&scene.layout.marks);
    marks.sort_by(|a, b| a.1.center.y.total_cmp(&b.1.center.y));
    for (mark, disc) in marks {
        emblem(scene, *disc, &mark.traits.emblem, &mark.name);
    }
    let disc = scene.layout.symbol;
    match symbol {
        Some(Symbol::Picture(picture)) => icon(&mut scene.canvas, disc, picture),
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

fn icon(canvas: &mut Canvas, disc: Circle, picture: &Picture) {
    // Its corners reach a little past the disc, where an icon is usually empty.
    let side = 1.7 * disc.radius;
    painted::icon(canvas, picture, Rect::from_center_size(disc.center, (side, side)));
}

pub(super) fn draw_look(canvas: &mut Canvas, theme: &Theme, look: Look, disc: Circle, color: Option<Color>) {
    // The flat style has its own of a few.
    let flat = format!("flat-looks/{}", look.name());
    let is_flat = theme.style == Style::Flat && Prop::named(&flat).is_some();
    let name = if is_flat { flat } else { format!("looks/{}", look.name()) };
    props::draw(canvas, theme, &name, disc, 0.0, color.map(|color| theme.as_tint(color)));
}

/// A stock picture on a square of field.
pub(crate) fn sample(look: Look, theme: &Theme) -> Art {
    let mut canvas = Canvas::default();
    canvas.polygon(&bleed::outset(Shape::SQUARE, super::OVERSCAN), fill(theme.colors.field));
    draw_look(&mut canvas, theme, look, Circle::new((0.5, 0.5), 0.4), None);
    canvas.finish(Shape::SQUARE, 0.0)
}

/// The picture of a mark or of a declared site by itself, on nothing.
pub(crate) fn lone_emblem(emblem: &Emblem, name: &str, theme: &Theme, fonts: &Fonts) -> Art {
    let mut canvas = Canvas::default();
    draw_emblem(&mut canvas, theme, fonts, Circle::new((0.5, 0.5), 0.47), emblem, name);
    canvas.finish(Shape::SQUARE, 0.0)
}

/// The same on its tile.
pub(super) fn emblem(scene: &mut Scene<'_>, disc: Circle, emblem: &Emblem, name: &str) {
    draw_emblem(&mut scene.canvas, scene.theme, scene.fonts, disc, emblem, name);
}

fn draw_emblem(canvas: &mut Canvas, theme: &Theme, fonts: &Fonts, disc: Circle, emblem: &Emblem, name: &str) {
    if let Some(picture) = &emblem.icon {
        return icon(canvas, disc, picture);
    }
    if let Some(look) = emblem.look {
        return draw_look(canvas, theme, look, disc, emblem.color);
    }
    let radius = 0.8 * disc.radius;
    let (ring, inside) = emblem.color.map_or((theme.colors.gold, 0.82), |color| (theme.as_tint(color), 0.72));
    canvas.disc(Circle::new(disc.center, radius), theme.inked(ring));
    canvas
        .disc(Circle::new(disc.center, inside * radius), fill(theme.colors.plaster).edged(theme.colors.outline, 0.003));
    let (size, ink) = (1.34 * inside * radius, fill(theme.colors.shield));
    Lettering::new(&initials(name), Weight::Bold, fonts).draw_centred(canvas, disc.center, size, 1.14 * size, ink);
}
