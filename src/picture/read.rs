//! Bytes into a picture that is known to be whole and safe to embed.

use std::io::Cursor;
use std::sync::{Arc, LazyLock, Mutex};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use kurbo::Size;
use resvg::usvg::{self, ImageHrefResolver, ImageKind, fontdb};

use crate::model::{Picture, PictureFormat};
use crate::world::{Location, MAX_FILE_BYTES};

const MAX_PIXELS_A_SIDE: u32 = 12_000;
/// Drawing an SVG recurses once for each level of nesting.
const MAX_SVG_DEPTH: usize = 100;

const FONT: &str = "DejaVu Sans";

/// Options that load no file and no system font, so that a picture is the same on every machine.
pub(crate) fn svg_options() -> usvg::Options<'static> {
    static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
        let mut fonts = fontdb::Database::new();
        for face in [dejavu::sans::regular(), dejavu::sans::bold()] {
            fonts.load_font_source(fontdb::Source::Binary(Arc::new(face)));
        }
        // Text in an unknown family falls back to serif, and would vanish if that named no font.
        fonts.set_serif_family(FONT);
        fonts.set_sans_serif_family(FONT);
        Arc::new(fonts)
    });
    usvg::Options {
        font_family: FONT.into(),
        fontdb: Arc::clone(&FONTS),
        image_href_resolver: ImageHrefResolver {
            resolve_data: ImageHrefResolver::default_data_resolver(),
            resolve_string: Box::new(|_, _| None),
        },
        ..usvg::Options::default()
    }
}

#[derive(Debug, Clone)]
pub(crate) enum PictureFault {
    Broken(String),
    /// An SVG refers to this, which is not a PNG or JPEG in the pack's folder.
    Refers(String),
}

/// Is told of each file that an SVG links to.
type Witness<'a> = &'a (dyn Fn(Location) + Sync);

/// Reads the picture at `path`, relative to the pack's folder.
pub(crate) fn read(
    folder: &Location,
    path: &str,
    file: &Location,
    witness: Witness<'_>,
) -> Result<Picture, PictureFault> {
    let bytes = file.read().map_err(|error| PictureFault::Broken(error.to_string()))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(PictureFault::Broken("it is larger than 64 MB".into()));
    }
    match image::guess_format(&bytes) {
        Ok(format) => read_raster(bytes.into_owned(), format).map_err(PictureFault::Broken),
        Err(_) => read_svg(folder, path, &bytes, witness),
    }
}

/// Decodes a PNG or JPEG, turned upright as a camera's tag asks.
fn decode(bytes: &[u8]) -> image::ImageResult<(DynamicImage, Orientation)> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_PIXELS_A_SIDE), Some(MAX_PIXELS_A_SIDE));
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut pixels = DynamicImage::from_decoder(decoder)?;
    pixels.apply_orientation(orientation);
    Ok((pixels, orientation))
}

fn read_raster(mut bytes: Vec<u8>, format: ImageFormat) -> Result<Picture, String> {
    let mut format = match format {
        ImageFormat::Png => PictureFormat::Png,
        ImageFormat::Jpeg => PictureFormat::Jpeg,
        other => return Err(format!("it is in the {} format", other.extensions_str()[0].to_uppercase())),
    };
    // The decoder paints what a cut-off JPEG lacks in grey, without a word. A whole one ends its last scan.
    let last = |marker: [u8; 2]| bytes.windows(2).rposition(|pair| pair == marker);
    if format == PictureFormat::Jpeg && last([0xFF, 0xD9]) < last([0xFF, 0xDA]) {
        return Err("the file is cut short".into());
    }
    let (pixels, orientation) = decode(&bytes).map_err(|error| error.to_string())?;
    if orientation != Orientation::NoTransforms {
        // Some viewers obey the tag and some do not, so the turn is made here, once.
        bytes.clear();
        pixels.write_to(Cursor::new(&mut bytes), ImageFormat::Png).map_err(|error| error.to_string())?;
        format = PictureFormat::Png;
    }
    Ok(Picture::new(format, bytes, Size::new(pixels.width().into(), pixels.height().into())))
}

/// Parses an SVG down to its drawing and writes that out again, which leaves scripts and links behind.
fn read_svg(folder: &Location, path: &str, bytes: &[u8], witness: Witness<'_>) -> Result<Picture, PictureFault> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    if !text.trim_start().starts_with('<') {
        return Err(PictureFault::Broken("it is not a PNG, JPEG or SVG file".into()));
    }
    if nesting_depth(&text) > MAX_SVG_DEPTH {
        return Err(PictureFault::Broken("its elements are nested too deeply".into()));
    }
    // The parser drops a picture that it cannot load, so the first such is noted here.
    let refused = Mutex::new(None);
    let refuse = |fault: PictureFault| {
        refused.lock().ok()?.get_or_insert(fault);
        None
    };
    let beside = path.rfind(['/', '\\']).map_or("", |slash| &path[..=slash]);
    let linked = |link: &str| {
        let file = folder.file_inside(&format!("{beside}{link}")).ok().filter(|_| !link.starts_with(['/', '\\']))?;
        witness(file.clone());
        inner_raster(file.read().ok()?.into_owned())
    };
    let mut options: usvg::Options<'_> = svg_options();
    options.image_href_resolver.resolve_string = Box::new(|link, _| {
        // Drawing programs write a link to `my picture.png` as `my%20picture.png`.
        let decoded = percent_encoding::percent_decode_str(link).decode_utf8_lossy().into_owned();
        linked(link).or_else(|| linked(&decoded)).or_else(|| refuse(PictureFault::Refers(decoded)))
    });
    let embedded_svg = ImageHrefResolver::default_data_resolver();
    options.image_href_resolver.resolve_data = Box::new(move |mime, bytes, options| {
        let is_svg = mime == "image/svg+xml" && nesting_depth(&String::from_utf8_lossy(&bytes)) <= MAX_SVG_DEPTH;
        let picture = if is_svg { embedded_svg(mime, bytes, options) } else { inner_raster(bytes.to_vec()) };
        picture
            .or_else(|| refuse(PictureFault::Broken("a picture embedded in it is not a whole PNG, JPEG or SVG".into())))
    });
    let tree = usvg::Tree::from_str(&text, &options).map_err(|error| PictureFault::Broken(error.to_string()))?;
    if let Some(fault) = refused.lock().ok().and_then(|mut fault| fault.take()) {
        return Err(fault);
    }
    let size = Size::new(tree.size().width().into(), tree.size().height().into());
    let written = tree.to_string(&usvg::WriteOptions { indent: usvg::Indent::None, ..Default::default() });
    Ok(Picture::new(PictureFormat::Svg, written.into_bytes(), size))
}

fn inner_raster(bytes: Vec<u8>) -> Option<ImageKind> {
    let format = image::guess_format(&bytes).ok()?;
    let picture = read_raster(bytes, format).ok()?;
    let kind = if picture.format == PictureFormat::Png { ImageKind::PNG } else { ImageKind::JPEG };
    Some(kind(Arc::new(picture.bytes)))
}

/// How deeply XML elements nest, judged from the brackets alone: the XML parser recurses, so this comes first.
fn nesting_depth(xml: &str) -> usize {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().check_end_names = false;
    let (mut depth, mut deepest) = (0_usize, 0);
    loop {
        match reader.read_event() {
            Ok(quick_xml::events::Event::Start(_)) => depth += 1,
            Ok(quick_xml::events::Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(quick_xml::events::Event::Eof) | Err(_) => return deepest,
            Ok(_) => {}
        }
        deepest = deepest.max(depth);
    }
}
