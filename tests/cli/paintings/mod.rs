//! A designer's pictures, from their files to every output.

mod colors;
mod comparing;
mod framing;
mod importing;
mod jobs;
mod studio;
mod svg;
mod tracing;

use std::io::Cursor;
use std::process::Command;

use image::{DynamicImage, ImageFormat, RgbImage};

use crate::harness::{Folder, pack_with};

const GRASS: [u8; 3] = [90, 160, 60];
const WHITE: [u8; 3] = [255; 3];
/// Small pictures keep the tests quick.
const SMALL: &str = "allow = [\"low-resolution\"]";
/// A page for each tile, at the resolution that `printed` gives the other formats.
const ONE_TILE: [&str; 4] = ["--make", "singles", "--dpi", "100"];

fn painted(name: &str, bytes: impl AsRef<[u8]>) -> Folder {
    Folder::with("pack.toml", pack_with(SMALL, &format!("edges = \"FFFF\"\nimage = \"{name}\""))).and(name, bytes)
}

fn flat(color: [u8; 3]) -> RgbImage {
    RgbImage::from_pixel(16, 16, color.into())
}

fn encoded(pixels: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    pixels.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A JPEG with a further segment at its start.
fn with_segment(jpeg: &[u8], marker: u8, content: &[u8]) -> Vec<u8> {
    [&jpeg[..2], &[0xFF, marker], &(content.len() as u16 + 2).to_be_bytes(), content, &jpeg[2..]].concat()
}

fn open(folder: &Folder, name: &str) -> RgbImage {
    image::open(folder.path().join(name)).unwrap().into_rgb8()
}

fn rendered(folder: &Folder, size: u32) -> RgbImage {
    folder.ok(&["render", ".", "--size", &size.to_string(), "-o", "out"]);
    open(folder, "out/a.png")
}

/// The pages of a sheet, as pixels. A PDF needs poppler, and an SVG `rsvg-convert`.
fn printed(folder: &Folder, format: &str, flags: &[&str]) -> Vec<RgbImage> {
    let pages = tempfile::tempdir().unwrap();
    let output = pages.path().join(format!("out.{format}"));
    folder.ok(&[&["sheet", ".", "-o", output.to_str().unwrap()], flags].concat());
    let convert = match format {
        "pdf" => "pdftoppm -r 100 -png out.pdf out",
        "svg" => "rsvg-convert -d 100 -p 100 out-1.svg -o out-1.png",
        _ => "",
    };
    if let Some((program, arguments)) = convert.split_once(' ') {
        let run = Command::new(program).args(arguments.split(' ')).current_dir(pages.path()).output().unwrap();
        assert!(run.status.success() && run.stderr.is_empty(), "{run:?}");
    }
    let files =
        walkdir::WalkDir::new(pages.path()).sort_by_file_name().into_iter().map(|file| file.unwrap().into_path());
    files
        .filter(|file| file.extension().is_some_and(|end| end == "png"))
        .map(|file| image::open(file).unwrap().into_rgb8())
        .collect()
}

fn middle(pixels: &RgbImage) -> [u8; 3] {
    pixels.get_pixel(pixels.width() / 2, pixels.height() / 2).0
}

fn is_near(got: [u8; 3], wanted: [u8; 3]) -> bool {
    got.iter().zip(wanted).all(|(got, wanted)| got.abs_diff(wanted) <= 4)
}

#[track_caller]
fn assert_near(got: [u8; 3], wanted: [u8; 3], case: &str) {
    assert!(is_near(got, wanted), "{case}: {got:?} is not {wanted:?}");
}
