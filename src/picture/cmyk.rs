//! The inks of a CMYK file. `image` gives only its own guess at their colours.

use std::io::Cursor;

use image::{ExtendedColorType, ImageDecoder, ImageFormat};
use tiff::decoder::DecodingResult;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::fault::PictureFault;

pub(super) fn is_cmyk(bytes: &[u8], format: ImageFormat, decoder: &impl ImageDecoder) -> bool {
    if format != ImageFormat::Jpeg {
        return matches!(decoder.original_color_type(), ExtendedColorType::Cmyk8 | ExtendedColorType::Cmyk16);
    }
    let mut jpeg = jpeg_decoder(bytes);
    jpeg.decode_headers().is_ok() && jpeg.info().is_some_and(|info| info.components == 4)
}

/// Four bytes to a pixel, with 0 for no ink.
pub(super) fn decode(bytes: &[u8], format: ImageFormat) -> Result<Vec<u8>, PictureFault> {
    if format == ImageFormat::Jpeg {
        let mut inks = jpeg_decoder(bytes).decode().map_err(PictureFault::broken)?;
        // Adobe's programs write 255 for no ink, and the others follow them.
        for ink in &mut inks {
            *ink = !*ink;
        }
        return Ok(inks);
    }
    let decoder = tiff::decoder::Decoder::new(Cursor::new(bytes)).map_err(PictureFault::broken)?;
    // Its size is known to be within our own limit.
    match decoder.with_limits(tiff::decoder::Limits::unlimited()).read_image().map_err(PictureFault::broken)? {
        DecodingResult::U8(inks) => Ok(inks),
        DecodingResult::U16(inks) => Ok(inks.into_iter().map(|ink| ink.to_be_bytes()[0]).collect()),
        _ => Err(PictureFault::broken("its inks have neither 8 nor 16 bits")),
    }
}

fn jpeg_decoder(bytes: &[u8]) -> JpegDecoder<ZCursor<&[u8]>> {
    let options = DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(ColorSpace::CMYK);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options)
}
