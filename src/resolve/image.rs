//! A tile's `image`, in either spelling.

use std::sync::Arc;

use kurbo::{Rect, Size};

use super::mistakes::bad_value;
use crate::diag::{Diagnostic, Sink, Spanned};
use crate::model::{Framing, MOST_BLEED_MM, Picture, PictureFormat};
use crate::picture::Album;
use crate::syntax::{ShortOrLong, WrittenImage};

pub(super) fn image(
    tile: &str,
    written: &Spanned<ShortOrLong<String, WrittenImage>>,
    pictures: &Album,
    diagnostics: &mut Sink,
) -> Option<Spanned<Arc<Picture>>> {
    let table = match &written.value {
        ShortOrLong::Short(path) => {
            return pictures.for_tile(Some(tile), &Some(Spanned::new(path.clone(), written.span)), diagnostics);
        }
        ShortOrLong::Long(table) => table,
    };
    let whole = pictures.for_tile(Some(tile), &Some(table.file.clone()), diagnostics)?;
    let framing = diagnostics.keep(framing(table, &whole))?;
    Some(Spanned::new(Arc::new(whole.framed(framing)), written.span))
}

fn framing(written: &WrittenImage, whole: &Picture) -> Result<Framing, Diagnostic> {
    if let Some(rotation) = written.rotation.filter(|rotation| rotation.abs() > 360.0) {
        return Err(bad_value(
            rotation.span,
            "`rotation` is between -360 and 360",
            "write degrees clockwise, such as 90",
        ));
    }
    if let Some(bleed) = written.bleed.filter(|bleed| !(0.0..=MOST_BLEED_MM).contains(&bleed.value)) {
        let help = "it is in millimetres: at 300 dpi, 36 pixels are 3.05";
        return Err(bad_value(bleed.span, format!("`bleed` is between 0 and {MOST_BLEED_MM}"), help));
    }
    let number = |number: Option<Spanned<f64>>| number.map_or(0.0, |number| number.value);
    let crop = written.crop.as_ref().map(|crop| self::crop(crop, whole)).transpose()?;
    let unturned = Framing { crop, bleed: number(written.bleed), is_fitted: written.fit, ..Framing::default() };
    Ok(unturned.turned(number(written.rotation), written.mirror))
}

fn crop(written: &Spanned<Vec<f64>>, whole: &Picture) -> Result<Rect, Diagnostic> {
    const FORM: &str = "write [left, top, width, height] in pixels, as your drawing program shows a selection";
    let [left, top, width, height] = written.value[..] else {
        return Err(bad_value(written.span, format!("`crop` has {} numbers, and needs 4", written.len()), FORM));
    };
    let mut crop = Rect::new(left, top, left + width, top + height);
    if whole.format == PictureFormat::Raster {
        crop = crop.round();
    }
    if crop.width() < 1.0 || crop.height() < 1.0 {
        return Err(bad_value(written.span, "`crop` has no width or no height", FORM));
    }
    if !whole.size.ceil().to_rect().contains_rect(crop) {
        let Size { width, height } = whole.size.round();
        let message = format!("`crop` reaches outside `{}`, which is {width} × {height} pixels", whole.path.value);
        return Err(bad_value(written.span, message, FORM));
    }
    Ok(crop)
}
