//! A label in a PDF, with the same glyphs in the same places as in the other formats.

use krilla::geom::{Path, PathBuilder, Point};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use kurbo::{Affine, BezPath, PathEl};

use super::page::Label;
use crate::paint::lettering::Weight;
use crate::paint::shaping::{Glyph, shape};

/// Draws at the origin. `font` is the bundled regular face.
pub(super) fn draw_label(surface: &mut Surface<'_>, label: &Label, font: &Font) {
    for run in shape(&label.text, Weight::Regular, &label.fonts) {
        if run.is_in_usual_face {
            let start = Point::from_xy((run.left * label.size) as f32, 0.0);
            let glyphs: Vec<KrillaGlyph> = run.glyphs.into_iter().map(glyph).collect();
            surface.draw_glyphs(start, &glyphs, font.clone(), &run.text, label.size as f32, false);
        } else if let Some(path) = path(&(Affine::scale(label.size) * run.outline)) {
            // A pack's font is not embedded: its licence may forbid that, and only its outlines have been checked.
            surface.draw_path(&path);
        }
    }
}

fn glyph(Glyph { id, advance, offset, letters }: Glyph) -> KrillaGlyph {
    KrillaGlyph::new(GlyphId::new(id.into()), advance as f32, offset.x as f32, -offset.y as f32, 0.0, letters, None)
}

fn path(outline: &BezPath) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for element in outline {
        match element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(via, to) => builder.quad_to(via.x as f32, via.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32)
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
