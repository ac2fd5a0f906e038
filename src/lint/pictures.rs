//! Whether a designer's pictures and hints fit the tile.

use std::sync::Arc;

use crate::design::Design;
use crate::diag::{Code, Diagnostic, Sink, Spanned};
use crate::layout;
use crate::model::{Picture, PictureFormat, Shape, Tile};

/// 200 dpi on a 45 mm side. Below that, a print looks blurred.
const LEAST_PIXELS: f64 = 354.0;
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
    let good_size = format!("{} × 532 pixels", spaces * 532.0);
    if (size.width / size.height / spaces - 1.0).abs() > RATIO_TOLERANCE {
        let message = format!("this picture is {width} × {height}, but a {} tile needs {spaces} : 1", shape.name());
        let help = format!("crop it to the tile, without bleed; {good_size} or more prints well");
        return Some(Diagnostic::new(Code::WrongAspectRatio, picture.span, message).help(help));
    }
    (picture.format != PictureFormat::Svg && size.height < LEAST_PIXELS).then(|| {
        let dpi = (size.height * 25.4 / 45.0).round();
        Diagnostic::new(
            Code::LowResolution,
            picture.span,
            format!("this picture is {width} × {height} pixels, which prints at only {dpi} dpi"),
        )
        .help(format!("export it at {good_size} or more, which is 300 dpi"))
    })
}

/// Lays out a tile that has hints, since a hint can ask for a picture with other farms.
pub(super) fn check_hints(design: &Design) -> Option<Diagnostic> {
    design.tile.hints().next()?;
    layout::lay_out(design, layout::Widths::default()).err()
}
