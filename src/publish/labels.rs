//! The numbers and letters on a picture, by which a text refers to its parts.

use kurbo::{Circle, Point, Rect};

use crate::design::{Design, TileRef};
use crate::diag::Diagnostic;
use crate::model::{Color, Fonts, Part};
use crate::paint::canvas::{Canvas, fill, stroke};
use crate::paint::lettering::{Lettering, Weight};
use crate::paint::{self, Art, Effect, Options, Theme};
use crate::reading::Surveys;

pub(super) const INK: Color = Color::hex(0x2a2118);
pub(super) const RADIUS: f64 = 0.085;
const RIM: f64 = 0.01;

/// What labels the part with this index: A to Z, then AA and so on.
pub(super) fn letter(index: usize) -> String {
    char::from(b'A' + (index % 26) as u8).to_string().repeat(index / 26 + 1)
}

/// Dark on white.
pub(super) fn number(canvas: &mut Canvas, at: Point, number: usize) {
    disc(canvas, at, &number.to_string(), [Color::WHITE, INK]);
}

fn disc(canvas: &mut Canvas, at: Point, text: &str, [ground, ink]: [Color; 2]) {
    canvas.disc(Circle::new(at, RADIUS), fill(ground).edged(ink, RIM));
    Lettering::new(text, Weight::Bold, Fonts::NONE).draw_centred(canvas, at, 1.35 * RADIUS, 1.5 * RADIUS, fill(ink));
}

/// A tile with its farms numbered if there are several, and with letters on some parts.
pub(super) fn explained(tile: &TileRef, parts: &[Part], surveys: &Surveys, theme: &Theme) -> Result<Art, Diagnostic> {
    let options = Options::plain(theme, &tile.pack);
    // A painting prints even if its tile has no layout.
    let Ok(layout) = surveys.trace(tile).lay_out(tile.design(), theme.widths()) else {
        return paint::paint(tile.design(), options);
    };
    let mut design: Design = tile.design().clone();
    // On a painting whose outlines are not known, the labels would stand on the wrong things.
    if !layout.is_traced {
        design.tile.image = None;
    }
    let (mut canvas, shape) = (Canvas::default(), design.tile.shape);
    canvas.art(Effect::None, &paint::paint_laid_out(&design, Some(&layout), options));
    let room = shape.size().to_rect().inset(-RADIUS - RIM);
    let inside = |at: Point| Point::new(at.x.clamp(room.x0, room.x1), at.y.clamp(room.y0, room.y1));
    for (index, &part) in parts.iter().enumerate() {
        let at = match part {
            Part::Segment(segment) => layout.segments[segment].follower,
            Part::Site(site) => layout.sites[site].disc.center,
            Part::Separator(_) => continue,
        };
        disc(&mut canvas, inside(at), &letter(index), [INK, Color::WHITE]);
    }
    if layout.farms.len() > 1 {
        for (index, farm) in layout.farms.iter().enumerate() {
            number(&mut canvas, inside(farm.follower), index + 1);
        }
    }
    Ok(canvas.finish(shape, 0.0))
}

/// With a line around it, since a pale piece would not show on paper.
pub(super) fn outlined(art: &Art) -> (Canvas, Rect) {
    let mut canvas = Canvas::default();
    canvas.cut_out(art);
    canvas.polygon(&art.blank.outline(), stroke(INK, RIM / 2.0));
    (canvas, art.blank.size().to_rect().inset(RIM / 2.0))
}
