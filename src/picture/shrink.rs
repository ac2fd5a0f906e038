//! Decoded pixels into the PNG that an output needs.

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::{DynamicImage, RgbaImage};
use kurbo::Size;

use super::fault::PictureFault;
use super::raster::{Decoded, turned};

/// Where a viewer will scale a picture again, shrinking it by less than this costs more sharpness than it saves room.
const WORTH_SHRINKING: f64 = 1.5;

/// What an output asks of a picture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Need {
    /// How many of the output's pixels it covers. It is never enlarged.
    pub pixels: Size,
    /// Whether it goes into a PDF or an SVG, and not straight into pixels.
    pub is_scaled_again: bool,
    /// Whether it lies on white paper, and so keeps no transparency.
    pub is_on_paper: bool,
}

impl Need {
    /// The width and height to give a picture of this size.
    pub(super) fn size_for(self, own: Size) -> [u32; 2] {
        let most = self.pixels * WORTH_SHRINKING;
        let is_near = self.is_scaled_again && own.width <= most.width && own.height <= most.height;
        let size = if is_near { own } else { self.pixels.min(own).round() };
        [size.width, size.height].map(|length| (length as u32).max(1))
    }
}

/// The pixels with their colours multiplied by their opacity, and whether all are opaque.
///
/// Otherwise the colour that lies hidden under clear pixels would tinge their neighbours.
pub(super) fn premultiplied(decoded: &mut Decoded) -> (RgbaImage, bool) {
    let mut rgba = std::mem::take(&mut decoded.pixels).into_rgba8();
    let is_opaque = rgba.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == u8::MAX);
    if !is_opaque && !decoded.is_premultiplied {
        recolor(&mut rgba, |color, alpha| (color * alpha + 127) / 255);
    }
    (rgba, is_opaque)
}

/// An upright PNG of this size, in 8-bit RGB. It has an alpha channel only if something shows through.
pub(super) fn to_png(mut decoded: Decoded, size: [u32; 2], is_on_paper: bool) -> Result<Vec<u8>, PictureFault> {
    let (rgba, is_opaque) = premultiplied(&mut decoded);
    let mut pixels = DynamicImage::from(resized(rgba, turned(size, decoded.orientation))?);
    pixels.apply_orientation(decoded.orientation);
    if is_opaque {
        return encode(&pixels.into_rgb8().into());
    }
    let mut rgba = pixels.into_rgba8();
    if is_on_paper {
        recolor(&mut rgba, |color, alpha| color + 255 - alpha);
        return encode(&DynamicImage::from(rgba).into_rgb8().into());
    }
    recolor(&mut rgba, |color, alpha| (color * 255 + alpha / 2) / alpha.max(1));
    encode(&rgba.into())
}

fn resized(pixels: RgbaImage, [width, height]: [u32; 2]) -> Result<RgbaImage, PictureFault> {
    if pixels.dimensions() == (width, height) {
        return Ok(pixels);
    }
    let mut resized = RgbaImage::new(width, height);
    let from =
        TypedImageRef::<U8x4>::from_buffer(pixels.width(), pixels.height(), &pixels).map_err(PictureFault::broken)?;
    let mut to = TypedImage::from_buffer(width, height, &mut resized).map_err(PictureFault::broken)?;
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Lanczos3)).use_alpha(false);
    Resizer::new().resize_typed(&from, &mut to, &options).map_err(PictureFault::broken)?;
    Ok(resized)
}

/// Changes red, green and blue, given each with its pixel's opacity.
fn recolor(pixels: &mut RgbaImage, change: impl Fn(u32, u32) -> u32) {
    for [colors @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        for color in colors {
            *color = change((*color).into(), (*alpha).into()).min(255) as u8;
        }
    }
}

fn encode(pixels: &DynamicImage) -> Result<Vec<u8>, PictureFault> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
    encoder.set_color(if pixels.color().has_alpha() { png::ColorType::Rgba } else { png::ColorType::Rgb });
    // Harder compression would take longer than decoding and shrinking together.
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header().map_err(PictureFault::broken)?;
    writer.write_image_data(pixels.as_bytes()).map_err(PictureFault::broken)?;
    writer.finish().map_err(PictureFault::broken)?;
    Ok(bytes)
}
