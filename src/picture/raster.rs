//! A file of pixels: first its header, and then its pixels in sRGB.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use kurbo::Size;
use moxcms::{ColorProfile, DataColorSpace};
use tiff::decoder::ifd;
use tiff::tags::Tag;

use super::fault::PictureFault;
use super::memory::Permit;
use super::{cmyk, profile};
use crate::model::Alteration;

const MAX_PIXELS_A_SIDE: u32 = 12_000;
const FORMATS: [ImageFormat; 5] =
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Tiff, ImageFormat::Bmp];
/// A TIFF's `ExtraSamples` when its colours are multiplied by their opacity, as Photoshop writes them.
const PREMULTIPLIED: u16 = 1;

/// Whether the bytes begin as some format of pixels does, even one that is not taken.
pub(super) fn is_raster(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok()
}

/// A file whose header is sound.
pub(super) struct Raster<'a> {
    bytes: &'a [u8],
    format: ImageFormat,
    decoder: Box<dyn ImageDecoder + 'a>,
    orientation: Orientation,
    is_cmyk: bool,
    /// None for sRGB, and for a profile that cannot be used.
    profile: Option<ColorProfile>,
    pub alteration: Option<Alteration>,
}

/// Pixels in sRGB, not yet turned.
pub(super) struct Decoded {
    pub pixels: DynamicImage,
    pub orientation: Orientation,
    /// Whether the colours are already multiplied by their opacity.
    pub is_premultiplied: bool,
    _permit: Permit,
}

impl<'a> Raster<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, PictureFault> {
        let format = image::guess_format(bytes).map_err(PictureFault::broken)?;
        if !FORMATS.contains(&format) {
            let name = format.extensions_str().first().map_or("wrong".into(), |name| name.to_uppercase());
            return Err(PictureFault::Broken(format!("it is in the {name} format")));
        }
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > MAX_PIXELS_A_SIDE || width.min(height) == 0 {
            return Err(PictureFault::Broken(format!("it is {width} × {height} pixels, and a side has 1 to 12,000")));
        }
        let orientation = decoder.orientation().map_err(unreadable)?;
        let is_cmyk = cmyk::is_cmyk(bytes, format, &decoder);
        let space = match (is_cmyk, decoder.color_type().has_color()) {
            (true, _) => DataColorSpace::Cmyk,
            (false, true) => DataColorSpace::Rgb,
            (false, false) => DataColorSpace::Gray,
        };
        // `image` passes over a TIFF's profile if that is large beside the pixels.
        let icc = match format {
            ImageFormat::Tiff => tiff_tag(bytes, Tag::IccProfile).and_then(|profile| profile.into_u8_vec().ok()),
            _ => decoder.icc_profile().map_err(unreadable)?,
        };
        let (profile, alteration) = match icc {
            Some(icc) => match profile::read(&icc, space) {
                Some(profile) => (Some(profile), None),
                None => (None, Some(profile::unusable())),
            },
            None if is_cmyk => (None, Some(profile::lacking())),
            None if format == ImageFormat::Png => (profile::stated_by_png(bytes), None),
            None => (None, None),
        };
        Ok(Self { bytes, format, decoder: Box::new(decoder), orientation, is_cmyk, profile, alteration })
    }

    /// Once it is upright.
    pub fn size(&self) -> Size {
        let (width, height) = self.decoder.dimensions();
        let [width, height] = turned([width, height], self.orientation);
        Size::new(width.into(), height.into())
    }

    pub fn decode(self) -> Result<Decoded, PictureFault> {
        // The decoder paints what a cut-off JPEG lacks in grey, without a word.
        if self.format == ImageFormat::Jpeg && !reaches_its_end(self.bytes) {
            return Err(PictureFault::broken(CUT_SHORT));
        }
        let (width, height) = self.decoder.dimensions();
        // Even grey pixels come to have four bytes.
        let permit = Permit::wait_for(self.decoder.total_bytes().max(4 * u64::from(width) * u64::from(height)));
        let pixels = if self.is_cmyk {
            let inks = cmyk::decode(self.bytes, self.format)?;
            profile::inks_to_srgb(&inks, [width, height], self.profile.as_ref())?
        } else {
            let pixels = DynamicImage::from_decoder(self.decoder).map_err(unreadable)?;
            match &self.profile {
                Some(profile) => profile::to_srgb(pixels, profile)?,
                None => pixels,
            }
        };
        let is_premultiplied = self.format == ImageFormat::Tiff && has_premultiplied_alpha(self.bytes);
        Ok(Decoded { pixels, orientation: self.orientation, is_premultiplied, _permit: permit })
    }
}

impl Decoded {
    /// Upright pixels whose colours are multiplied by their opacity.
    pub fn of(pixels: image::RgbaImage) -> Self {
        let _permit = Permit::wait_for(0);
        Self { pixels: pixels.into(), orientation: Orientation::NoTransforms, is_premultiplied: true, _permit }
    }
}

const CUT_SHORT: &str = "the file is cut short";

fn unreadable(error: image::ImageError) -> PictureFault {
    match error {
        // The bytes are in memory, so they can only have run out.
        image::ImageError::IoError(_) => PictureFault::broken(CUT_SHORT),
        image::ImageError::Unsupported(error) if error.format_hint() == ImageFormat::Tiff.into() => {
            PictureFault::broken(
                "a TIFF must be RGB, or grey or CMYK without transparency, and compressed in a usual way",
            )
        }
        other => PictureFault::broken(other.to_string().trim_end_matches(['.', '\n'])),
    }
}

/// A width and a height, changed over if the picture lies on its side.
pub(super) fn turned([width, height]: [u32; 2], orientation: Orientation) -> [u32; 2] {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let is_on_its_side = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
    if is_on_its_side { [height, width] } else { [width, height] }
}

fn tiff_tag(bytes: &[u8], tag: Tag) -> Option<ifd::Value> {
    tiff::decoder::Decoder::new(Cursor::new(bytes)).ok()?.find_tag(tag).ok()?
}

fn has_premultiplied_alpha(tiff: &[u8]) -> bool {
    let extras = tiff_tag(tiff, Tag::ExtraSamples).and_then(|extras| extras.into_u16_vec().ok());
    extras.is_some_and(|extras| extras.first() == Some(&PREMULTIPLIED))
}

/// Follows a JPEG's markers to the one that ends the picture. A thumbnail before it has its own, and a phone may
/// append a film after it.
fn reaches_its_end(mut jpeg: &[u8]) -> bool {
    loop {
        jpeg = match jpeg {
            [] => return false,
            [0xFF, 0xD9, ..] => return true,
            // These markers have a length, which counts itself.
            [0xFF, 0xC0..=0xCF | 0xDA..=0xFE, high, low, ..] => {
                jpeg.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
        };
    }
}
