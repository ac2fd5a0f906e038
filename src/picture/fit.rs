//! The one way from a picture to an output.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::{DynamicImage, RgbImage, RgbaImage};
use kurbo::Size;
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{self, ImageKind};

use super::fault::PictureFault;
use super::memory::{Outcome, RECENT_BYTES, Recent};
use super::options::svg_options;

use super::shrink::{self, Need};
use super::{cut, svg};
use crate::diag::Diagnostic;
use crate::model::{Framing, Picture, PictureFile, PictureFormat};
use crate::text::bulk_checksum;

/// Results are named by a picture's content, so every pack of a process can share them.
static RECENT: Recent<(u64, Option<Need>)> = Recent::new(RECENT_BYTES);

/// Decodes all of a picture, and keeps nothing.
pub(crate) fn try_decoding(picture: &Picture) -> Result<(), Diagnostic> {
    let attempt = || {
        if picture.format == PictureFormat::Svg {
            let speck = Need { pixels: Size::new(1.0, 1.0), is_scaled_again: false, is_on_paper: false };
            parse(&fit(picture, speck)?)?;
        } else {
            cut::pixels(picture, || bytes_of(&picture.file))?;
        }
        Ok(Vec::new())
    };
    RECENT.get((picture.fingerprint, None), attempt).map(drop).map_err(|fault| locate(picture, &fault))
}

/// For the `href` of an SVG file.
pub(crate) fn data_url(picture: &Picture, need: Need) -> Result<String, Diagnostic> {
    let bytes = fitted(picture, need).map_err(|fault| locate(picture, &fault))?;
    let kind = if picture.format == PictureFormat::Svg { "svg+xml" } else { "png" };
    Ok(format!("data:image/{kind};base64,{}", STANDARD.encode(&*bytes)))
}

/// For a tree that is about to be drawn.
pub(crate) fn image(picture: &Picture, need: Need) -> Result<ImageKind, Diagnostic> {
    let image = fitted(picture, need).and_then(|bytes| match picture.format {
        PictureFormat::Raster => Ok(ImageKind::PNG(bytes)),
        PictureFormat::Svg => parse(&bytes).map(ImageKind::SVG),
    });
    image.map_err(|fault| locate(picture, &fault))
}

/// A picture of pixels as an 8-bit PNG, which is RGB if it lies on paper.
pub(crate) fn png(picture: &Picture, need: Need) -> Result<Arc<Vec<u8>>, Diagnostic> {
    fitted(picture, need).map_err(|fault| locate(picture, &fault))
}

/// A picture as it looks on white paper, with at most this many pixels.
pub(crate) fn pixels(picture: &Picture, most: Size) -> Result<RgbImage, Diagnostic> {
    let attempt = || {
        let bytes = fitted(picture, Need { pixels: most, is_scaled_again: false, is_on_paper: true })?;
        let pixels = match picture.format {
            PictureFormat::Raster => image::load_from_memory(&bytes).map_err(PictureFault::broken)?,
            PictureFormat::Svg => drawn(&parse(&bytes)?, most).ok_or_else(|| PictureFault::broken("it has no size"))?,
        };
        // It has now been decoded in full, so `try_decoding` need not.
        RECENT.get((picture.fingerprint, None), || Ok(Vec::new()))?;
        Ok(pixels.into_rgb8())
    };
    attempt().map_err(|fault| locate(picture, &fault))
}

fn drawn(tree: &usvg::Tree, size: Size) -> Option<DynamicImage> {
    let mut pixels = Pixmap::new(size.width.round() as u32, size.height.round() as u32)?;
    pixels.fill(Color::WHITE);
    let scale = Transform::from_scale(
        pixels.width() as f32 / tree.size().width(),
        pixels.height() as f32 / tree.size().height(),
    );
    resvg::render(tree, scale, &mut pixels.as_mut());
    RgbaImage::from_raw(pixels.width(), pixels.height(), pixels.take()).map(DynamicImage::from)
}

fn locate(picture: &Picture, fault: &PictureFault) -> Diagnostic {
    fault.located(&picture.path).on_tile(picture.tile.as_deref())
}

fn parse(svg: &[u8]) -> Result<usvg::Tree, PictureFault> {
    usvg::Tree::from_data(svg, &svg_options()).map_err(PictureFault::broken)
}

fn fitted(picture: &Picture, need: Need) -> Outcome {
    RECENT.get((picture.fingerprint, Some(need)), || fit(picture, need))
}

fn fit(picture: &Picture, need: Need) -> Result<Vec<u8>, PictureFault> {
    if picture.format == PictureFormat::Raster {
        let pixels = cut::pixels(picture, || bytes_of(&picture.file))?;
        return shrink::to_png(pixels, need.size_for(picture.size), need.is_on_paper);
    }
    if !picture.framing.is_whole() {
        let need = Need { pixels: picture.whole * (need.pixels.width / picture.size.width), ..need };
        return Ok(cut::drawing(picture, &fitted(&picture.framed(Framing::default()), need)?));
    }
    let follow = |link: &str| match picture.linked.iter().find(|(known, _)| known == link) {
        Some((_, file)) => bytes_of(file),
        None => Err(PictureFault::Refers(link.to_owned())),
    };
    svg::rewrite(&bytes_of(&picture.file)?, &follow, need).map(String::into_bytes)
}

/// The bytes that were there when the pack was loaded.
fn bytes_of(file: &PictureFile) -> Result<Arc<[u8]>, PictureFault> {
    if let Some(bytes) = &file.bytes {
        return Ok(Arc::clone(bytes));
    }
    match file.location.read() {
        Ok(bytes) if bulk_checksum(&bytes) == file.checksum => Ok(bytes.into()),
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(PictureFault::broken(error)),
        _ => Err(PictureFault::Changed(file.location.name())),
    }
}
