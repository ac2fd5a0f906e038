//! Cutting a picture out of its file.

use std::sync::Arc;

use image::{DynamicImage, RgbaImage};
use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, PixmapRef, Transform};

use super::fault::PictureFault;
use super::memory::Recent;
use super::raster::{Decoded, Raster};
use super::shrink;
use crate::model::Picture;

/// The pixels of the files that were last cropped, by checksum. There is room for one of the largest size.
static SHEETS: Recent<u64> = Recent::new(560 << 20);

/// What the framing leaves of a file of pixels. `bytes` is asked only if that has not been decoded lately.
pub(super) fn pixels(
    picture: &Picture,
    bytes: impl FnOnce() -> Result<Arc<[u8]>, PictureFault>,
) -> Result<Decoded, PictureFault> {
    let Picture { framing, whole, size, .. } = picture;
    let decode = || Raster::open(&bytes()?)?.decode();
    if framing.is_whole() {
        return decode();
    }
    let upright = || {
        let mut decoded = decode()?;
        let mut pixels = DynamicImage::from(shrink::premultiplied(&mut decoded).0);
        pixels.apply_orientation(decoded.orientation);
        Ok(pixels.into_bytes())
    };
    // A file with room for no second tile is no sheet.
    let is_a_sheet = 2.0 * size.area() <= whole.area() + size.max_side();
    let sheet = if is_a_sheet { SHEETS.get(picture.file.checksum, upright)? } else { Arc::new(upright()?) };
    let cut = || {
        let mut piece = Pixmap::new(size.width as u32, size.height as u32)?;
        let quality = if framing.is_askew() { FilterQuality::Bicubic } else { FilterQuality::Nearest };
        let [a, b, c, d, e, f] = framing.transform(*whole).as_coeffs().map(|number| number as f32);
        let sheet = PixmapRef::from_bytes(&sheet, whole.width as u32, whole.height as u32)?;
        piece.draw_pixmap(
            0,
            0,
            sheet,
            &PixmapPaint { quality, ..PixmapPaint::default() },
            Transform::from_row(a, b, c, d, e, f),
            None,
        );
        RgbaImage::from_raw(piece.width(), piece.height(), piece.take())
    };
    cut().map(Decoded::of).ok_or_else(|| PictureFault::broken("it cannot be cropped"))
}

/// The same of an SVG that we have written.
pub(super) fn drawing(picture: &Picture, svg: &[u8]) -> Vec<u8> {
    let [a, b, c, d, e, f] =
        picture.framing.transform(picture.whole).as_coeffs().map(|number| (number * 1e6).round() / 1e6);
    let (width, height) = (picture.size.width, picture.size.height);
    let start = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'><g transform='matrix({a} {b} {c} {d} {e} {f})'>"
    );
    [start.as_bytes(), svg, b"</g></svg>"].concat()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::io::Cursor;

    use kurbo::Rect;

    use super::*;
    use crate::diag::{Span, Spanned};
    use crate::model::Framing;
    use crate::picture::Album;
    use crate::world::Memory;

    #[test]
    fn a_sheet_is_decoded_once_for_all_its_tiles() {
        let (mut png, mut folder, reads) = (Cursor::new(Vec::new()), Memory::default(), Cell::new(0));
        let sheet = RgbaImage::from_fn(30, 10, |x, y| [x as u8, y as u8, 77, 255].into());
        sheet.write_to(&mut png, image::ImageFormat::Png).unwrap();
        folder.insert("sheet.png", png.get_ref().clone());
        let whole = Album::new(folder.into_folder()).load(&Spanned::new("sheet.png".into(), Span::default())).unwrap();
        let read = || {
            reads.set(reads.get() + 1);
            Ok(png.get_ref()[..].into())
        };
        for left in [0.0, 10.0, 20.0] {
            let crop = Some(Rect::new(left, 0.0, left + 10.0, 10.0));
            assert!(pixels(&whole.framed(Framing { crop, ..Framing::default() }), read).is_ok());
        }
        assert_eq!(reads.get(), 1);
    }
}
