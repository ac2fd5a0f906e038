//! A display list as pixels.

use std::collections::HashMap;

use kurbo::{Affine, BezPath, Cap, PathEl, Rect, Shape, Stroke};
use resvg::tiny_skia::{self, FillRule, FilterQuality, Mask, Pattern, Pixmap, PixmapPaint, SpreadMode, Transform};
use resvg::usvg::{self, ImageKind};
use vello_cpu::color::AlphaColor;
use vello_cpu::{PixmapMut, RasterizerSettings, RenderContext, Resources, TargetInit};

use super::document::{Detail, PlacedPictures, each_picture};
use super::list::{Effect, Paint, Step};
use crate::diag::Error;
use crate::model::Color;
use crate::picture;

/// Paths are drawn in windows of at most this many pixels a side, since the library counts in 16 bits.
const WINDOW: usize = 4096;

enum Image {
    Pixels(Pixmap),
    Drawing(Box<usvg::Tree>),
}

/// `to_pixels` places the steps.
pub(super) fn draw(
    steps: &[Step],
    pictures: &PlacedPictures,
    to_pixels: Affine,
    pixels: &mut Pixmap,
) -> Result<(), Error> {
    let detail = Detail::Pixels(to_pixels.determinant().abs().sqrt());
    let mut images = HashMap::new();
    for (name, image) in each_picture(pictures, |_, placed| picture::image(&placed.picture, placed.need(detail)))? {
        let image = match image {
            ImageKind::SVG(tree) => Some(Image::Drawing(Box::new(tree))),
            ImageKind::PNG(bytes) => Pixmap::decode_png(&bytes).ok().map(Image::Pixels),
            _ => None,
        };
        images.insert(name, image.ok_or_else(|| Error::new("cannot draw a picture"))?);
    }
    Painter { images, is_smooth: true, sprites: HashMap::new() }.steps(steps, to_pixels, pixels);
    Ok(())
}

struct Painter<'a> {
    images: HashMap<&'a str, Image>,
    is_smooth: bool,
    /// What is shared and cut out, as on a board, by its name and by how it lies on the pixels.
    sprites: HashMap<(&'a str, [i64; 6]), Pixmap>,
}

impl<'a> Painter<'a> {
    fn steps(&mut self, steps: &'a [Step], place: Affine, pixels: &mut Pixmap) {
        for run in steps.chunk_by(|a, b| matches!((a, b), (Step::Path(..), Step::Path(..)))) {
            match &run[0] {
                Step::Path(..) => self.paths(run, place, pixels),
                Step::Picture(name, frame) => self.images[name.as_str()].draw(*frame, place, pixels),
                Step::Group(effect, steps) => self.group(effect, steps, place, pixels),
                Step::Remark(_) => {}
            }
        }
    }

    fn group(&mut self, effect: &'a Effect, steps: &'a [Step], place: Affine, pixels: &mut Pixmap) {
        match (effect, steps) {
            (Effect::Transform(transform), _) => self.steps(steps, place * *transform, pixels),
            (Effect::Crisp, _) => {
                self.is_smooth = false;
                self.steps(steps, place, pixels);
                self.is_smooth = true;
            }
            (Effect::Clip(outline), _) => self.clipped(outline, steps, None, place, pixels),
            (Effect::Shared(name), [Step::Group(Effect::Clip(outline), steps)]) => {
                self.clipped(outline, steps, Some(name), place, pixels)
            }
            (Effect::None | Effect::Label(_) | Effect::Shared(_), _) => self.steps(steps, place, pixels),
        }
    }

    fn clipped(
        &mut self,
        outline: &BezPath,
        steps: &'a [Step],
        name: Option<&'a str>,
        place: Affine,
        pixels: &mut Pixmap,
    ) {
        let whole = place.transform_rect_bbox(outline.bounding_box()).expand();
        let bounds = whole.intersect(area_of(pixels));
        let inner = place.then_translate(-bounds.origin().to_vec2());
        let key =
            name.filter(|_| bounds == whole).map(|name| (name, inner.as_coeffs().map(|it| (it * 64.0).round() as i64)));
        let known = key.and_then(|key| self.sprites.remove(&key));
        let Some(layer) = known.or_else(|| self.layer(outline, steps, inner, bounds)) else { return };
        let [x, y] = [bounds.x0 as i32, bounds.y0 as i32];
        pixels.draw_pixmap(x, y, layer.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
        self.sprites.extend(key.map(|key| (key, layer)));
    }

    /// `None` if nothing of it is in view.
    fn layer(&mut self, outline: &BezPath, steps: &'a [Step], place: Affine, bounds: Rect) -> Option<Pixmap> {
        let [width, height] = [bounds.width(), bounds.height()].map(|length| length as u32);
        let (mut layer, mut mask) = (Pixmap::new(width, height)?, Mask::new(width, height)?);
        mask.fill_path(&to_skia_path(&(place * outline))?, FillRule::Winding, true, Transform::identity());
        self.steps(steps, place, &mut layer);
        layer.apply_mask(&mask);
        Some(layer)
    }

    fn paths(&self, run: &[Step], place: Affine, pixels: &mut Pixmap) {
        let paths = Vec::from_iter(
            run.iter().filter_map(|step| if let Step::Path(path, paint) = step { Some((path, paint)) } else { None }),
        );
        if !self.is_smooth {
            for (path, paint) in paths {
                draw_crisply(path, paint, place, pixels);
            }
            return;
        }
        let reach = |&(path, paint): &(&BezPath, &Paint)| {
            path.control_box().inset(paint.stroke.map_or(0.0, |(_, width)| width))
        };
        let Some(bounds) = paths.iter().map(reach).reduce(|a, b| a.union(b)) else { return };
        let bounds = place.transform_rect_bbox(bounds).expand().intersect(area_of(pixels));
        let [left, top, right, bottom] = [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(|edge| edge as usize);
        let stride = 4 * pixels.width() as usize;
        for (x, y) in (top..bottom).step_by(WINDOW).flat_map(|y| (left..right).step_by(WINDOW).map(move |x| (x, y))) {
            let (width, height) = (WINDOW.min(right - x), WINDOW.min(bottom - y));
            let mut context = RenderContext::new(width as u16, height as u16);
            for &(path, paint) in &paths {
                add_path(&mut context, path, paint, place.then_translate((-(x as f64), -(y as f64)).into()));
            }
            context.flush();
            let rows = (y..y + height).map(|row| row * stride + 4 * x..row * stride + 4 * (x + width));
            let mut window = Vec::from_iter(rows.clone().map(|row| &pixels.data()[row])).concat();
            if let Some(target) = PixmapMut::new(width as u16, height as u16, &mut window) {
                let settings = RasterizerSettings { target_init: TargetInit::SrcOver, ..RasterizerSettings::default() };
                context.render_with(target, &mut Resources::new(), settings);
            }
            for (row, drawn) in rows.zip(window.chunks_exact(4 * width)) {
                pixels.data_mut()[row].copy_from_slice(drawn);
            }
        }
    }
}

fn area_of(pixels: &Pixmap) -> Rect {
    Rect::new(0.0, 0.0, pixels.width().into(), pixels.height().into())
}

/// Takes the pixels whose centres it covers, so that two shapes with one edge leave none between them.
fn draw_crisply(path: &BezPath, paint: &Paint, place: Affine, pixels: &mut Pixmap) {
    let outline = paint.stroke.map(|(color, width)| {
        (kurbo::stroke(path, &pen(paint, width, 1.0), &kurbo::StrokeOpts::default(), width / 100.0), color)
    });
    for (shape, Color([red, green, blue])) in paint.fill.map(|color| (path.clone(), color)).into_iter().chain(outline) {
        let mut ink = tiny_skia::Paint { anti_alias: false, ..tiny_skia::Paint::default() };
        ink.set_color_rgba8(red, green, blue, u8::MAX);
        if let Some(shape) = to_skia_path(&(place * shape)) {
            pixels.fill_path(&shape, &ink, FillRule::Winding, Transform::identity(), None);
        }
    }
}

fn pen(paint: &Paint, width: f64, scale: f64) -> Stroke {
    let pen = Stroke::new(width * scale).with_caps(if paint.has_square_ends { Cap::Butt } else { Cap::Round });
    pen.with_dashes(0.0, paint.dash.into_iter().flatten().map(|length| length * scale))
}

fn add_path(context: &mut RenderContext, path: &BezPath, paint: &Paint, place: Affine) {
    // In pixels, which is what the library's tolerances are in.
    let (path, scale, [of_fill, of_stroke]) = (place * path, place.determinant().abs().sqrt(), paint.opacities());
    let ink = |Color([red, green, blue]): Color, opacity: f64| {
        AlphaColor::from_rgba8(red, green, blue, (opacity * 255.0).round() as u8)
    };
    if let Some(color) = paint.fill {
        context.set_paint(ink(color, of_fill));
        context.fill_path(&path);
    }
    if let Some((color, width)) = paint.stroke {
        context.set_stroke(pen(paint, width, scale));
        context.set_paint(ink(color, of_stroke));
        context.stroke_path(&path);
    }
}

impl Image {
    fn draw(&self, frame: Rect, place: Affine, pixels: &mut Pixmap) {
        let over_frame = |width: f32, height: f32| {
            let scale = Affine::scale_non_uniform(frame.width() / f64::from(width), frame.height() / f64::from(height));
            to_skia(place * scale.then_translate(frame.origin().to_vec2()))
        };
        match self {
            Self::Drawing(tree) => {
                resvg::render(tree, over_frame(tree.size().width(), tree.size().height()), &mut pixels.as_mut());
            }
            Self::Pixels(image) => {
                let bounds =
                    tiny_skia::IntSize::from_wh(image.width(), image.height()).map(|size| size.to_int_rect(0, 0));
                let Some(bounds) = bounds.map(|bounds| bounds.to_rect()) else { return };
                let shader =
                    Pattern::new(image.as_ref(), SpreadMode::Pad, FilterQuality::Bicubic, 1.0, Transform::identity());
                let ink = tiny_skia::Paint { shader, ..tiny_skia::Paint::default() };
                pixels.fill_rect(bounds, &ink, over_frame(bounds.width(), bounds.height()), None);
            }
        }
    }
}

fn to_skia(transform: Affine) -> Transform {
    let [a, b, c, d, e, f] = transform.as_coeffs().map(|number| number as f32);
    Transform::from_row(a, b, c, d, e, f)
}

/// `None` for an empty path.
pub(crate) fn to_skia_path(path: &BezPath) -> Option<tiny_skia::Path> {
    let mut builder = tiny_skia::PathBuilder::with_capacity(path.elements().len(), 2 * path.elements().len());
    let at = |length: f64| length as f32;
    for element in path.elements() {
        match *element {
            PathEl::MoveTo(to) => builder.move_to(at(to.x), at(to.y)),
            PathEl::LineTo(to) => builder.line_to(at(to.x), at(to.y)),
            PathEl::QuadTo(by, to) => builder.quad_to(at(by.x), at(by.y), at(to.x), at(to.y)),
            PathEl::CurveTo(a, b, to) => builder.cubic_to(at(a.x), at(a.y), at(b.x), at(b.y), at(to.x), at(to.y)),
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
