//! Colour profiles, and the conversion to sRGB.

use std::io::Cursor;

use image::{DynamicImage, ImageBuffer, RgbImage};
use moxcms::{
    Chromaticity, ColorPrimaries, ColorProfile, DataColorSpace, Layout, TransferCharacteristics, TransformOptions, XyY,
};

use super::fault::PictureFault;
use crate::model::Alteration;

/// The gamma that programs write in a PNG to mean sRGB, and how far off they may be.
const SRGB_GAMMA: f32 = 2.2;
const GAMMA_TOLERANCE: f32 = 0.05;
const PRIMARY_TOLERANCE: f32 = 0.005;

/// Mid grey. No press has a paler black.
const LIGHTEST_BLACK: u8 = 119;

const CONVERT: &str = "convert it to sRGB in your drawing program, and export it again";

pub(super) fn unusable() -> Alteration {
    Alteration {
        what: "the colour profile is damaged or does not fit the pixels, and is ignored".into(),
        help: CONVERT,
    }
}

pub(super) fn lacking() -> Alteration {
    Alteration { what: "the CMYK inks have no colour profile, so their colours are a guess".into(), help: CONVERT }
}

/// An embedded profile, if it can convert pixels of this kind.
pub(super) fn read(icc: &[u8], pixels: DataColorSpace) -> Option<ColorProfile> {
    let profile = ColorProfile::new_from_slice(icc).ok()?;
    // Programs that save a grey picture compactly leave its RGB profile in.
    let fits =
        profile.color_space == pixels || (profile.color_space == DataColorSpace::Rgb && pixels == DataColorSpace::Gray);
    let (from, to) = layouts(&profile);
    let converts =
        profile.create_transform_8bit(from, &ColorProfile::new_srgb(), to, TransformOptions::default()).is_ok();
    (fits && converts).then_some(profile)
}

/// The profile that a PNG's gamma and primaries amount to, unless that is sRGB.
pub(super) fn stated_by_png(bytes: &[u8]) -> Option<ColorProfile> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let info = reader.info();
    let mut profile = ColorProfile::new_srgb();
    // It would take the place of the curves.
    profile.cicp = None;
    let gamma = info.gamma().map(|gamma| gamma.into_value().recip());
    let gamma = gamma.filter(|gamma| gamma.is_finite() && (gamma - SRGB_GAMMA).abs() > GAMMA_TOLERANCE);
    if let Some(gamma) = gamma {
        let curve = Some(moxcms::curve_from_gamma(gamma));
        (profile.red_trc, profile.green_trc, profile.blue_trc) = (curve.clone(), curve.clone(), curve);
    }
    let primaries = info.chromaticities().and_then(other_primaries);
    if let Some((white, primaries)) = primaries {
        profile.update_rgb_colorimetry(white, primaries);
    }
    let converts = || {
        profile.create_transform_8bit(
            Layout::Rgba,
            &ColorProfile::new_srgb(),
            Layout::Rgba,
            TransformOptions::default(),
        )
    };
    ((gamma.is_some() || primaries.is_some()) && converts().is_ok()).then_some(profile)
}

/// None for those of sRGB, and for zeros.
fn other_primaries(stated: png::SourceChromaticities) -> Option<(XyY, ColorPrimaries)> {
    let [white, red, green, blue] = [stated.white, stated.red, stated.green, stated.blue]
        .map(|(x, y)| Chromaticity { x: x.into_value(), y: y.into_value() });
    let usual = ColorPrimaries::BT_709;
    let is_near = |(a, b): (Chromaticity, Chromaticity)| (a.x - b.x).abs().max((a.y - b.y).abs()) < PRIMARY_TOLERANCE;
    let is_srgb = [(red, usual.red), (green, usual.green), (blue, usual.blue)].into_iter().all(is_near);
    if is_srgb || [white, red, green, blue].iter().any(|point| point.y <= 0.0) {
        return None;
    }
    Some((XyY { x: white.x.into(), y: white.y.into(), yb: 1.0 }, ColorPrimaries { red, green, blue }))
}

/// How pixels are laid out before and after a conversion. Four inks count as RGBA.
fn layouts(profile: &ColorProfile) -> (Layout, Layout) {
    match profile.color_space {
        DataColorSpace::Gray => (Layout::GrayAlpha, Layout::Rgba),
        DataColorSpace::Cmyk => (Layout::Rgba, Layout::Rgb),
        _ => (Layout::Rgba, Layout::Rgba),
    }
}

/// Converts grey or RGB. Sixteen bits are kept until afterwards, since a linear profile needs them in the shadows.
pub(super) fn to_srgb(pixels: DynamicImage, profile: &ColorProfile) -> Result<DynamicImage, PictureFault> {
    let (width, height, color) = (pixels.width(), pixels.height(), pixels.color());
    let ((from, to), srgb) = (layouts(profile), ColorProfile::new_srgb());
    let (is_grey, length) = (from == Layout::GrayAlpha, 4 * width as usize * height as usize);
    let converted = if color.bytes_per_pixel() > color.channel_count() {
        let source = if is_grey { pixels.into_luma_alpha16().into_raw() } else { pixels.into_rgba16().into_raw() };
        let mut target = vec![0; length];
        let transform = profile.create_transform_16bit(from, &srgb, to, TransformOptions::default()).map_err(failed)?;
        transform.transform(&source, &mut target).map_err(failed)?;
        ImageBuffer::from_raw(width, height, target).map(DynamicImage::ImageRgba16)
    } else {
        let source = if is_grey { pixels.into_luma_alpha8().into_raw() } else { pixels.into_rgba8().into_raw() };
        let mut target = vec![0; length];
        let transform = profile.create_transform_8bit(from, &srgb, to, TransformOptions::default()).map_err(failed)?;
        transform.transform(&source, &mut target).map_err(failed)?;
        ImageBuffer::from_raw(width, height, target).map(DynamicImage::ImageRgba8)
    };
    converted.ok_or_else(|| PictureFault::broken("it has too few pixels"))
}

/// Converts CMYK. Without a profile, each ink simply takes away its share of the light.
pub(super) fn inks_to_srgb(
    inks: &[u8],
    [width, height]: [u32; 2],
    profile: Option<&ColorProfile>,
) -> Result<DynamicImage, PictureFault> {
    let mut pixels = RgbImage::new(width, height);
    if inks.len() / 4 != pixels.len() / 3 {
        return Err(PictureFault::broken("its inks are stored one after another, not pixel by pixel"));
    }
    if let Some(profile) = profile {
        let (from, to) = layouts(profile);
        let transform = profile
            .create_transform_8bit(from, &ColorProfile::new_srgb(), to, TransformOptions::default())
            .map_err(failed)?;
        transform.transform(inks, &mut pixels).map_err(failed)?;
        let mut darkest = [0; 3];
        transform.transform(&[u8::MAX; 4], &mut darkest).map_err(failed)?;
        let levels = with_black_at(darkest[1]);
        for level in pixels.iter_mut() {
            *level = levels[usize::from(*level)];
        }
        return Ok(pixels.into());
    }
    for (pixel, &[cyan, magenta, yellow, black]) in pixels.pixels_mut().zip(inks.as_chunks().0) {
        pixel.0 = [cyan, magenta, yellow].map(|ink| (u16::from(!ink) * u16::from(!black) / 255) as u8);
    }
    Ok(pixels.into())
}

/// The sRGB levels, stretched so that this one is black. Drawing programs show the darkest that a press can print as
/// black ("black point compensation"), and without it every colour looks washed out.
fn with_black_at(darkest: u8) -> [u8; 256] {
    let curve = TransferCharacteristics::Srgb;
    let light = |level: usize| curve.linearize(level as f64 / 255.0);
    let black = light(darkest.min(LIGHTEST_BLACK).into());
    std::array::from_fn(|level| (255.0 * curve.gamma(((light(level) - black) / (1.0 - black)).max(0.0))).round() as u8)
}

fn failed(error: moxcms::CmsError) -> PictureFault {
    PictureFault::Broken(format!("its colours cannot be converted: {error}"))
}
