//! Whether a designer's pictures fit the tile.

use std::sync::Arc;

use crate::diag::{Code, Diagnostic, Sink, Spanned};
use crate::model::{MM_PER_INCH, Picture, PictureFormat, Shape, TILE_MM, Tile};

/// 200 dpi on a 45 mm side. Below that, a print looks blurred.
const LEAST_PIXELS: f64 = 354.0;
/// 300 dpi.
const GOOD_PIXELS: f64 = 532.0;
/// A pixel or two of rounding, which nobody sees.
const RATIO_TOLERANCE: f64 = 0.01;

pub(super) fn check(tile: &Tile, diagnostics: &mut Sink) {
    diagnostics.extend([&tile.image, &tile.back].into_iter().flatten().filter_map(|picture| fit(picture, tile.shape)));
}

/// A pack's back is square. A double tile has it twice, and a half tile has half of it.
pub(crate) fn check_back(picture: &Spanned<Arc<Picture>>) -> Option<Diagnostic> {
    fit(picture, Shape::Square)
}

fn fit(picture: &Spanned<Arc<Picture>>, shape: Shape) -> Option<Diagnostic> {
    let (size, spaces) = (picture.size, shape.spaces() as f64);
    let (width, height) = (size.width.round(), size.height.round());
    let good_size = format!("{} × {GOOD_PIXELS} pixels", spaces * GOOD_PIXELS);
    if (size.width / size.height / spaces - 1.0).abs() > RATIO_TOLERANCE {
        let message = format!("this picture is {width} × {height}, but a {} tile needs {spaces} : 1", shape.name());
        let help = format!("crop it to the tile, without bleed; {good_size} or more prints well");
        return Some(Diagnostic::new(Code::WrongAspectRatio, picture.span, message).help(help));
    }
    if picture.format == PictureFormat::Svg || size.height >= LEAST_PIXELS {
        return None;
    }
    let dpi = (size.height * MM_PER_INCH / TILE_MM).round();
    let message = format!("this picture is {width} × {height} pixels, which prints at only {dpi} dpi");
    let help = format!("export it at {good_size} or more, which is 300 dpi");
    Some(Diagnostic::new(Code::LowResolution, picture.span, message).help(help))
}
