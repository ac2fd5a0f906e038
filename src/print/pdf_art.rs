//! A display list as part of a PDF.

use std::collections::HashMap;

use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Size, Transform};
use krilla::graphic::Graphic;
use krilla::image::Image;
use krilla::num::NormalizedF32;
use krilla::paint::{Fill, FillRule, LineCap, LineJoin, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla_svg::{SurfaceExt, SvgSettings};
use kurbo::{Affine, BezPath, PathEl, Rect};
use resvg::usvg::ImageKind;

use crate::model::Color;
use crate::paint::canvas::Paint;
use crate::paint::{Art, Effect, Step};

/// A graphic's units to a side. Its points are whole numbers, which are short and quickly written.
pub(super) const UNIT: f64 = 5000.0;

pub(super) fn transform(affine: Affine) -> Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs().map(|number| number as f32);
    Transform::from_row(a, b, c, d, e, f)
}

/// `images` has its pictures by their names, and `side_pixels` is the detail for what cannot stay a drawing.
pub(super) fn store(
    surface: &mut Surface<'_>,
    art: &Art,
    images: &HashMap<&str, ImageKind>,
    side_pixels: f64,
) -> Option<Graphic> {
    let mut builder = surface.stream_builder();
    let mut inner = builder.surface();
    let outcome = Writer { images, side_pixels }.steps(&mut inner, &art.steps);
    inner.finish();
    outcome.map(|()| Graphic::new(builder.finish(), false))
}

struct Writer<'a> {
    images: &'a HashMap<&'a str, ImageKind>,
    side_pixels: f64,
}

impl Writer<'_> {
    fn steps(&self, surface: &mut Surface<'_>, steps: &[Step]) -> Option<()> {
        steps.iter().try_for_each(|step| match step {
            Step::Path(outline, paint) => draw_path(surface, outline, paint),
            Step::Picture(name, frame) => self.picture(surface, self.images.get(name.as_str())?, *frame),
            Step::Group(effect, steps) => self.group(surface, effect, steps),
            Step::Remark(_) => Some(()),
        })
    }

    fn group(&self, surface: &mut Surface<'_>, effect: &Effect, steps: &[Step]) -> Option<()> {
        match effect {
            Effect::Transform(affine) => {
                surface.push_transform(&transform(Affine::scale(UNIT) * *affine * Affine::scale(1.0 / UNIT)));
            }
            Effect::Clip(outline) => match path(outline) {
                Some(outline) => surface.push_clip_path(&outline, &FillRule::NonZero),
                None => return Some(()),
            },
            Effect::None | Effect::Crisp | Effect::Label(_) | Effect::Shared(_) => return self.steps(surface, steps),
        }
        let outcome = self.steps(surface, steps);
        surface.pop();
        outcome
    }

    fn picture(&self, surface: &mut Surface<'_>, image: &ImageKind, frame: Rect) -> Option<()> {
        let over_frame = |size: Size| {
            let scale = Affine::scale_non_uniform(
                frame.width() / f64::from(size.width()),
                frame.height() / f64::from(size.height()),
            );
            transform(Affine::scale(UNIT) * scale.then_translate(frame.origin().to_vec2()))
        };
        match image {
            ImageKind::PNG(bytes) => {
                let (image, size) = (Image::from_png(bytes.clone().into(), false).ok()?, Size::from_wh(1.0, 1.0)?);
                surface.push_transform(&over_frame(size));
                surface.draw_image(image, size);
            }
            ImageKind::SVG(tree) => {
                let size = Size::from_wh(tree.size().width(), tree.size().height())?;
                surface.push_transform(&over_frame(size));
                // A PDF has no blur or other filter, so those parts of a designer's SVG become pixels.
                let filter_scale = (self.side_pixels * frame.width()) as f32 / size.width();
                surface.draw_svg(tree, size, SvgSettings { filter_scale, ..SvgSettings::default() });
            }
            _ => return None,
        }
        surface.pop();
        Some(())
    }
}

fn draw_path(surface: &mut Surface<'_>, outline: &BezPath, paint: &Paint) -> Option<()> {
    let Some(outline) = path(outline) else { return Some(()) };
    let [of_fill, of_stroke] = paint.opacities().map(|opacity| NormalizedF32::new(opacity as f32));
    let (of_fill, of_stroke) = (of_fill?, of_stroke?);
    let ink = |Color([red, green, blue]): Color| rgb::Color::new(red, green, blue).into();
    surface.set_fill(paint.fill.map(|color| Fill { paint: ink(color), opacity: of_fill, ..Fill::default() }));
    surface.set_stroke(paint.stroke.map(|(color, width)| Stroke {
        paint: ink(color),
        width: units(width).max(1.0),
        line_cap: if paint.has_square_ends { LineCap::Butt } else { LineCap::Round },
        line_join: LineJoin::Round,
        opacity: of_stroke,
        dash: paint.dash.map(|dash| StrokeDash { array: dash.map(units).into(), offset: 0.0 }),
        ..Stroke::default()
    }));
    surface.draw_path(&outline);
    Some(())
}

fn units(length: f64) -> f32 {
    (length * UNIT).round() as f32
}

fn path(outline: &BezPath) -> Option<Path> {
    let (mut builder, mut from) = (PathBuilder::new(), kurbo::Point::ZERO);
    for element in outline.elements() {
        let mut curve = |points: [kurbo::Point; 3]| {
            let [a, b, to] = points.map(|point| [units(point.x), units(point.y)]);
            builder.cubic_to(a[0], a[1], b[0], b[1], to[0], to[1]);
        };
        match *element {
            // A PDF has only cubic curves, and left to the library they would get fractions.
            PathEl::QuadTo(by, to) => curve([from.lerp(by, 2.0 / 3.0), to.lerp(by, 2.0 / 3.0), to]),
            PathEl::CurveTo(first, second, to) => curve([first, second, to]),
            PathEl::MoveTo(to) => builder.move_to(units(to.x), units(to.y)),
            PathEl::LineTo(to) => builder.line_to(units(to.x), units(to.y)),
            PathEl::ClosePath => builder.close(),
        }
        from = element.end_point().unwrap_or(from);
    }
    builder.finish()
}
