//! SVG into pixels, and pixels into PNG.

use resvg::tiny_skia::{Pixmap, Transform};

use super::document::{Detail, Document};
use crate::diag::Error;
use crate::model::TILE_MM;

pub(crate) fn blank(width: u32, height: u32) -> Result<Pixmap, Error> {
    Pixmap::new(width, height).ok_or_else(|| Error::new(format!("cannot draw a picture of {width} × {height} pixels")))
}

/// Draws an SVG whose size is in pixels.
pub(crate) fn rasterize(svg: &Document) -> Result<Pixmap, Error> {
    let tree = svg.tree(Detail::Pixels(svg.side))?;
    let mut pixels = blank(tree.size().width().round() as u32, tree.size().height().round() as u32)?;
    resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
    Ok(pixels)
}

/// A PNG encoder whose file says how many pixels make an inch.
pub(crate) fn encoder<W: std::io::Write>(
    into: W,
    [width, height]: [u32; 2],
    color: png::ColorType,
    dpi: f64,
) -> png::Encoder<'static, W> {
    let per_metre = (dpi / 0.0254).round() as u32;
    let mut encoder = png::Encoder::new(into, width, height);
    encoder.set_color(color);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }));
    encoder
}

pub(crate) fn to_png(pixels: Pixmap, dpi: f64) -> Result<Vec<u8>, Error> {
    let size = [pixels.width(), pixels.height()];
    let mut image = image::RgbaImage::from_raw(size[0], size[1], pixels.take_demultiplied())
        .map(image::DynamicImage::from)
        .unwrap_or_default();
    if image.as_bytes().chunks_exact(4).all(|pixel| pixel[3] == u8::MAX) {
        image = image.into_rgb8().into();
    }
    let mut bytes = Vec::new();
    let color = if image.color().has_alpha() { png::ColorType::Rgba } else { png::ColorType::Rgb };
    let failed = |error| Error::new(format!("cannot make a PNG: {error}"));
    let mut writer = encoder(&mut bytes, size, color, dpi).write_header().map_err(failed)?;
    writer.write_image_data(image.as_bytes()).map_err(failed)?;
    writer.finish().map_err(failed)?;
    Ok(bytes)
}

/// The resolution at which a picture with `size` pixels to a side is as large as a real tile.
pub(crate) fn true_size_dpi(size: u32) -> f64 {
    f64::from(size) / TILE_MM * 25.4
}

/// Draws an SVG that has `size` pixels to a tile's side.
pub(crate) fn true_size_png(svg: &Document, size: u32) -> Result<Vec<u8>, Error> {
    to_png(rasterize(svg)?, true_size_dpi(size))
}

pub(crate) fn to_skia(transform: kurbo::Affine) -> Transform {
    let [a, b, c, d, e, f] = transform.as_coeffs().map(|number| number as f32);
    Transform::from_row(a, b, c, d, e, f)
}
