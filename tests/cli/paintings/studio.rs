//! The bundled tiles as if somebody had painted and scanned them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use image::imageops;

use super::*;

pub const SIZE: u32 = 160;

/// By the ids of their tiles.
pub type Paintings = BTreeMap<String, RgbImage>;

pub type Style = fn(&RgbImage) -> RgbImage;

pub const STYLES: [(&str, Style); 4] =
    [("as drawn", RgbImage::clone), ("pale and blurred", faded), ("framed", framed), ("in other hues", recolored)];

pub fn drawn(pack: &str, flags: &[&str]) -> Paintings {
    let folder = Folder::empty();
    folder.ok(&[&["render", pack, "--size", &SIZE.to_string(), "-o", "out"], flags].concat());
    let painting = |name: String| (name.replace(".png", ""), open(&folder, &format!("out/{name}")));
    folder.names("out").into_iter().map(painting).collect()
}

pub fn base() -> Paintings {
    static BASE: LazyLock<Paintings> = LazyLock::new(|| drawn("base", &[]));
    BASE.clone()
}

pub fn restyled(paintings: Paintings, style: Style) -> Paintings {
    paintings.into_iter().map(|(id, painting)| (id, style(&painting))).collect()
}

fn faded(painting: &RgbImage) -> RgbImage {
    let mut faded = imageops::blur(painting, 1.2);
    faded.iter_mut().for_each(|level| *level += (255 - *level) / 3);
    faded
}

fn framed(painting: &RgbImage) -> RgbImage {
    let is_frame = |place: u32| !(3..SIZE - 3).contains(&place);
    RgbImage::from_fn(SIZE, SIZE, |x, y| if is_frame(x) || is_frame(y) { [20; 3].into() } else { painting[(x, y)] })
}

fn recolored(painting: &RgbImage) -> RgbImage {
    imageops::huerotate(painting, 150)
}

/// Has each painting as `ID.png`.
pub fn files(paintings: &Paintings) -> Folder {
    let add = |folder: Folder, (id, painting): (&String, &RgbImage)| {
        folder.and(&format!("{id}.png"), encoded(painting.clone(), ImageFormat::Png))
    };
    paintings.iter().fold(Folder::empty(), add)
}

/// Repaints the tiles of a bundled pack.
pub fn pack_text(pack: &str, paintings: &Paintings) -> String {
    let tile = |id: &String| format!("[[tile]]\nid = '{id}'\nfrom = '{pack}/{id}'\nimage = '{id}.png'\n");
    format!("[pack]\nid = 'test'\nrequires = ['{pack}']\n{SMALL}\n{}", String::from_iter(paintings.keys().map(tile)))
}

pub fn repainted(pack: &str, paintings: &Paintings) -> Folder {
    files(paintings).and("pack.toml", pack_text(pack, paintings))
}

/// Paints a disc, given in shares of a side.
pub fn dab(painting: &mut RgbImage, [x, y]: [f64; 2], radius: f64, color: image::Rgb<u8>) {
    let share = |pixel: u32| f64::from(pixel) / f64::from(SIZE);
    for (column, row, pixel) in painting.enumerate_pixels_mut() {
        if (share(column) - x).hypot(share(row) - y) < radius {
            *pixel = color;
        }
    }
}

pub fn read(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}
