//! Pictures into pixels, and pixels into PNG.

use kurbo::Affine;
use resvg::tiny_skia::Pixmap;

use super::canvas::Art;
use super::document::Document;
use super::pixels;
pub(crate) use super::pixels::to_skia_path;
use crate::diag::Error;
use crate::model::TILE_MM;

pub(crate) fn blank(width: u32, height: u32) -> Result<Pixmap, Error> {
    Pixmap::new(width, height).ok_or_else(|| Error::new(format!("cannot draw a picture of {width} × {height} pixels")))
}

/// Draws a document whose size is in pixels.
pub(crate) fn rasterize(document: &Document) -> Result<Pixmap, Error> {
    let Document { steps, pictures, frame, size, .. } = document;
    let mut pixels = blank(size.width.round() as u32, size.height.round() as u32)?;
    let scale = Affine::scale_non_uniform(size.width / frame.width(), size.height / frame.height());
    pixels::draw(steps, pictures, scale * Affine::translate(-frame.origin().to_vec2()), &mut pixels)?;
    Ok(pixels)
}

/// Draws all of some art, uncut.
pub(crate) fn draw(art: &Art, to_pixels: Affine, pixels: &mut Pixmap) -> Result<(), Error> {
    pixels::draw(&art.steps, &art.pictures, to_pixels, pixels)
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

/// Draws a document that has `size` pixels to a tile's side.
pub(crate) fn true_size_png(svg: &Document, size: u32) -> Result<Vec<u8>, Error> {
    to_png(rasterize(svg)?, true_size_dpi(size))
}
