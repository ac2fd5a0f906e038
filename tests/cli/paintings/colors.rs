//! Formats, colour profiles, orientation and shrinking.

use image::codecs::png::PngEncoder;
use image::codecs::tiff::TiffEncoder;
use image::codecs::webp::WebPEncoder;
use image::{GrayImage, ImageBuffer, ImageEncoder, Rgb, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, LutDataType, LutStore, LutType, LutWarehouse, Matrix3d, ProfileClass};
use tiff::encoder::colortype::{CMYK8, RGBA8};

use super::*;
use crate::harness::{CLEAN, assert_only, codes};

/// Nothing but cyan ink, with no profile.
const CYAN_JPEG: &[u8] = include_bytes!("../../cases/cyan.jpg");
const GRASS_IN_ADOBE_RGB: [u8; 3] = [115, 159, 70];
const GRASS_IN_PRO_PHOTO: [u8; 3] = [97, 135, 64];
/// Half of the light, in sRGB.
const HALF_LIGHT: [u8; 3] = [188; 3];

fn tagged(mut encoder: impl ImageEncoder, pixels: impl Into<DynamicImage>, profile: Vec<u8>) {
    let pixels = pixels.into();
    encoder.set_icc_profile(profile).unwrap();
    encoder.write_image(pixels.as_bytes(), pixels.width(), pixels.height(), pixels.color().into()).unwrap();
}

fn png_with(pixels: impl Into<DynamicImage>, profile: Vec<u8>) -> Vec<u8> {
    let mut bytes = Vec::new();
    tagged(PngEncoder::new(&mut bytes), pixels, profile);
    bytes
}

fn jpeg_with(jpeg: &[u8], profile: &[u8]) -> Vec<u8> {
    with_segment(jpeg, 0xE2, &[b"ICC_PROFILE\0\x01\x01", profile].concat())
}

/// A press whose cyan ink prints as grass, and whose other inks print a grey of this lightness, from 0 to 255.
fn press(darkest: u16) -> Vec<u8> {
    let lab = |inks: u8| match inks {
        0b0000 => [255, 128, 128],
        0b1000 => [152, 91, 171],
        _ => [darkest, 128, 128],
    };
    let unchanged = |channels| LutStore::Store16([0, u16::MAX].repeat(channels));
    let mut profile = ColorProfile::default();
    (profile.color_space, profile.pcs) = (DataColorSpace::Cmyk, DataColorSpace::Lab);
    profile.profile_class = ProfileClass::OutputDevice;
    profile.lut_a_to_b_perceptual = Some(LutWarehouse::Lut(LutDataType {
        num_input_channels: 4,
        num_output_channels: 3,
        num_clut_grid_points: 2,
        matrix: Matrix3d::IDENTITY,
        num_input_table_entries: 2,
        num_output_table_entries: 2,
        input_table: unchanged(4),
        clut_table: LutStore::Store16((0..16).flat_map(lab).map(|level| 256 * level).collect()),
        output_table: unchanged(3),
        lut_type: LutType::Lut16,
    }));
    profile.encode().unwrap()
}

fn cmyk_tiff(inks: [u8; 4], profile: &[u8]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = tiff::encoder::TiffEncoder::new(&mut bytes).unwrap();
    let mut image = encoder.new_image::<CMYK8>(16, 16).unwrap();
    image.encoder().write_tag(tiff::tags::Tag::IccProfile, profile).unwrap();
    image.write_data(&inks.repeat(16 * 16)).unwrap();
    bytes.into_inner()
}

/// Half-clear grass, stored as Photoshop does: with its colours multiplied by their opacity.
fn premultiplied_tiff() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = tiff::encoder::TiffEncoder::new(&mut bytes).unwrap();
    let mut image = encoder.new_image::<RGBA8>(16, 16).unwrap();
    image.encoder().write_tag(tiff::tags::Tag::ExtraSamples, 1_u16).unwrap();
    image.write_data(&[45, 80, 30, 128].repeat(16 * 16)).unwrap();
    bytes.into_inner()
}

fn adobe_jpeg() -> Vec<u8> {
    jpeg_with(&encoded(flat(GRASS_IN_ADOBE_RGB), ImageFormat::Jpeg), &ColorProfile::new_adobe_rgb().encode().unwrap())
}

#[test]
fn every_format_and_profile_gives_its_colour_in_srgb() {
    let adobe = || ColorProfile::new_adobe_rgb().encode().unwrap();
    let (mut webp, mut tiff, mut linear) = (Vec::new(), Cursor::new(Vec::new()), Vec::new());
    tagged(WebPEncoder::new_lossless(&mut webp), flat(GRASS_IN_ADOBE_RGB), adobe());
    tagged(TiffEncoder::new(&mut tiff), flat(GRASS_IN_ADOBE_RGB), adobe());
    let mut encoder = png::Encoder::new(&mut linear, 16, 16);
    encoder.set_source_gamma(png::ScaledFloat::new(1.0));
    encoder.write_header().unwrap().write_image_data(&[128; 16 * 16]).unwrap();
    let deep: ImageBuffer<Rgb<u16>, _> =
        ImageBuffer::from_pixel(16, 16, GRASS_IN_PRO_PHOTO.map(|level| 257 * u16::from(level)).into());
    let grey = GrayImage::from_pixel(16, 16, [128].into());
    // Adobe's segment with a last 0 says that the three channels are red, green and blue as they stand.
    let half = encoded(flat([200; 3]), ImageFormat::Jpeg);
    let (jfif_end, adobe_segment) = (4 + usize::from(half[5]), b"Adobe\0\x64\0\0\0\0\0");
    let untransformed = with_segment(&[&half[..2], &half[jfif_end..]].concat(), 0xEE, adobe_segment);
    for (name, bytes, wanted) in [
        ("plain.bmp", encoded(flat(GRASS), ImageFormat::Bmp), GRASS),
        ("adobe.jpg", adobe_jpeg(), GRASS),
        ("adobe.webp", webp, GRASS),
        ("adobe.tif", tiff.into_inner(), GRASS),
        ("deep.png", png_with(deep, ColorProfile::new_pro_photo_rgb().encode().unwrap()), GRASS),
        ("grey.png", png_with(grey, ColorProfile::new_gray_with_gamma(1.0).encode().unwrap()), HALF_LIGHT),
        ("gamma.png", linear, HALF_LIGHT),
        ("cmyk.jpg", jpeg_with(CYAN_JPEG, &press(0)), GRASS),
        ("cmyk.tif", cmyk_tiff([255, 0, 0, 0], &press(0)), GRASS),
        ("black.tif", cmyk_tiff([255; 4], &press(40)), [0; 3]),
        ("clear.tif", premultiplied_tiff(), [172, 207, 157]),
        ("rgb.jpg", untransformed, [200, 128, 128]),
    ] {
        let folder = painted(name, bytes);
        assert_eq!(codes(&folder.check(&[])), CLEAN, "{name}");
        assert_near(middle(&rendered(&folder, 8)), wanted, name);
    }
}

#[test]
fn colours_that_are_a_guess_are_a_warning() {
    let inks = painted("art.jpg", CYAN_JPEG);
    assert_only(&inks.check(&[]), "altered-picture", "CMYK inks have no colour profile");
    assert_near(middle(&rendered(&inks, 8)), [0, 255, 255], "cyan");
    for profile in [b"not a profile".repeat(20), press(0)] {
        let folder = painted("art.png", png_with(flat(GRASS), profile));
        assert_only(&folder.check(&[]), "altered-picture", "profile is damaged or does not fit");
        assert_eq!(middle(&rendered(&folder, 8)), GRASS);
    }
}

#[test]
fn pages_and_exports_agree_in_colour() {
    let folder = painted("art.jpg", adobe_jpeg());
    assert_near(middle(&printed(&folder, "png", &ONE_TILE)[0]), GRASS, "page");
    folder.ok(&["doc", ".", "-o", "doc/page.md"]);
    for engine in ["tiled", "tts"] {
        folder.ok(&["export", ".", "--to", engine, "--size", "16", "-o", engine]);
    }
    for output in ["doc", "tiled", "tts"] {
        let files = walkdir::WalkDir::new(folder.path().join(output)).into_iter();
        let mut pictures = files.filter_map(|file| image::open(file.unwrap().path()).ok());
        assert!(pictures.any(|pixels| is_near(pixels.into_rgb8().get_pixel(8, 8).0, GRASS)), "{output}");
    }
}

#[test]
#[ignore = "needs poppler and rsvg-convert; .ci/run runs it"]
fn pdf_and_svg_pages_agree_in_colour() {
    for bytes in [adobe_jpeg(), jpeg_with(CYAN_JPEG, &press(0))] {
        let folder = painted("art.jpg", bytes);
        for format in ["pdf", "svg"] {
            assert_near(middle(&printed(&folder, format, &ONE_TILE)[0]), GRASS, format);
        }
    }
}

#[test]
fn a_picture_is_turned_as_its_camera_says() {
    let on_its_side = RgbImage::from_fn(32, 64, |_, y| if y < 32 { GRASS } else { WHITE }.into());
    // One tag: turn a quarter clockwise.
    let exif = b"Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let folder =
        Folder::with("pack.toml", pack_with(SMALL, "shape = \"double\"\nedges = \"FFFFFF\"\nimage = \"a.jpg\""))
            .and("a.jpg", with_segment(&encoded(on_its_side, ImageFormat::Jpeg), 0xE1, exif));
    let pixels = rendered(&folder, 16);
    assert_near(pixels.get_pixel(4, 8).0, WHITE, "left");
    assert_near(pixels.get_pixel(28, 8).0, GRASS, "right");
}

#[test]
fn a_jpeg_may_go_on_after_its_end_but_not_stop_before_it() {
    let whole = encoded(flat(GRASS), ImageFormat::Jpeg);
    let with_film = painted("art.jpg", [&whole[..], b"ftypmp42 \xFF\xDA film"].concat());
    assert_near(middle(&rendered(&with_film, 8)), GRASS, "film");
    // The end of its thumbnail is not its own.
    let with_thumbnail = with_segment(&whole[..whole.len() - 4], 0xED, &whole);
    assert_only(&painted("art.jpg", with_thumbnail).check(&[]), "broken-picture", "cut short");
}

#[test]
fn fine_lines_shrink_evenly_also_inside_an_svg() {
    let lines =
        encoded(GrayImage::from_fn(300, 300, |x, _| [if x % 3 == 0 { 0 } else { 255 }].into()), ImageFormat::Png);
    // Without a size of its own, the `<image>` has that of the file.
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 300 300'><image href='lines.png'/></svg>";
    for folder in [painted("lines.png", &lines), painted("art.svg", svg).and("lines.png", &lines)] {
        let pixels = rendered(&folder, 47);
        for x in 3..44 {
            assert_near(pixels.get_pixel(x, 20).0, [170; 3], "lines");
        }
    }
}

#[test]
fn what_hides_under_clear_pixels_never_shows() {
    let speckled =
        RgbaImage::from_fn(256, 256, |x, _| if x % 2 == 0 { [0, 0, 255, 255] } else { [255, 0, 0, 0] }.into());
    let speckled = encoded(speckled, ImageFormat::Png);
    assert_near(middle(&rendered(&painted("art.png", &speckled), 32)), [127, 127, 255], "painting");

    let tile = "edges = \"FFFF\"\nsites = [{ id = \"well\", at = [0.5, 0.5] }]\n[sites.well]\nicon = \"art.png\"";
    let folder = Folder::with("pack.toml", pack_with("", tile)).and("art.png", speckled);
    folder.ok(&["render", ".", "--theme", "ink", "--size", "128", "-o", "out"]);
    assert_near(middle(&open(&folder, "out/a.png")), [127, 127, 255], "icon");
}
