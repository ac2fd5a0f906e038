//! `image` as a table.

use super::*;
use crate::fixes::apply;
use crate::harness::{CLEAN, assert_only, codes};

const RED: [u8; 3] = [200, 30, 30];
const BLUE: [u8; 3] = [30, 30, 200];
const GOLD: [u8; 3] = [220, 180, 20];
const UNREAD: &str = "allow = ['low-resolution', 'painting-sides', 'painting-farms']";

fn pack(image: &str) -> String {
    pack_with(UNREAD, &format!("edges = 'FFFF'\nimage = {image}"))
}

/// White, but for a square of 40 pixels at 60, 20, whose quarters are red, blue, gold and green, clockwise.
fn sheets() -> Folder {
    let quarters = [(60, 20, RED), (80, 20, BLUE), (80, 40, GOLD), (60, 40, GRASS)];
    let (mut pixels, mut svg) = (RgbImage::from_pixel(120, 80, WHITE.into()), String::new());
    for (x, y, color @ [red, green, blue]) in quarters {
        image::imageops::overlay(&mut pixels, &RgbImage::from_pixel(20, 20, color.into()), x, y);
        svg += &format!("<rect x='{x}' y='{y}' width='20' height='20' fill='rgb({red},{green},{blue})'/>");
    }
    Folder::with("sheet.png", encoded(pixels, ImageFormat::Png))
        .and("sheet.svg", format!("<svg xmlns='http://www.w3.org/2000/svg' width='120' height='80'>{svg}</svg>"))
}

#[test]
fn a_picture_is_cropped_then_turned_and_then_mirrored() {
    for (keys, wanted) in [
        ("", [RED, BLUE, GOLD, GRASS]),
        (", rotation = 90", [GRASS, RED, BLUE, GOLD]),
        (", rotation = -90", [BLUE, GOLD, GRASS, RED]),
        (", mirror = true", [BLUE, RED, GRASS, GOLD]),
        (", rotation = 90, mirror = true", [RED, GRASS, GOLD, BLUE]),
    ] {
        for file in ["sheet.png", "sheet.svg"] {
            let image = format!("{{ file = '{file}', crop = [60, 20, 40, 40]{keys} }}");
            let pixels = rendered(&sheets().and("pack.toml", pack(&image)), 40);
            for (corner, wanted) in [(0, 0), (39, 0), (39, 39), (0, 39)].into_iter().zip(wanted) {
                assert_near(pixels[corner].0, wanted, &image);
            }
        }
    }
}

#[test]
fn a_small_rotation_straightens_the_sheet_under_the_crop() {
    // The edge between red and blue leans by 10° anticlockwise.
    let is_left = |x: u32, y: u32| f64::from(x) - 99.5 < (f64::from(y) - 99.5) * 10f64.to_radians().tan();
    let leaning = RgbImage::from_fn(200, 200, |x, y| if is_left(x, y) { RED } else { BLUE }.into());
    let folder = Folder::with("scan.png", encoded(leaning, ImageFormat::Png))
        .and("pack.toml", pack("{ file = 'scan.png', crop = [50, 50, 100, 100], rotation = 10 }"));
    let pixels = rendered(&folder, 100);
    for (place, wanted) in [((46, 0), RED), ((53, 0), BLUE), ((46, 99), RED), ((53, 99), BLUE), ((0, 0), RED)] {
        assert_near(pixels[place].0, wanted, &format!("{place:?}"));
    }
}

#[test]
fn a_pictures_own_bleed_is_printed_outside_the_tile_and_shown_nowhere_else() {
    // 4 pixels to a millimetre.
    let is_tile = |place: u32| (12..192).contains(&place);
    let pixels = RgbImage::from_fn(204, 204, |x, y| if is_tile(x) && is_tile(y) { GRASS } else { RED }.into());
    let folder = Folder::with("a.png", encoded(pixels, ImageFormat::Png))
        .and("pack.toml", pack("{ file = 'a.png', bleed = 3 }"));
    let face = rendered(&folder, 180);
    assert!([(1, 1), (178, 178), (90, 1)].iter().all(|&place| is_near(face[place].0, GRASS)));
    // Past its own bleed, the tile is mirrored.
    for (bleed, furthest) in [("2", RED), ("5", GRASS)] {
        let page = &printed(&folder, "png", &[&ONE_TILE[..], &["--bleed", bleed]].concat())[0];
        let at = |millimetres: f64| {
            page[(((bleed.parse::<f64>().unwrap() + millimetres) * 100.0 / 25.4) as u32, page.height() / 2)].0
        };
        assert_near(at(1.0), GRASS, bleed);
        assert_near(at(-1.5), RED, bleed);
        assert_near(page[(0, 0)].0, furthest, bleed);
    }
}

#[test]
fn a_scan_that_is_off_square_or_on_its_side_is_refused_with_a_fix() {
    for (shape, [width, height], offer) in [
        ("edges = 'FFFF'", [606, 597], "or stretch it by 1.5%: image = { file = \"a.png\", fit = true }"),
        ("shape = 'double'\nedges = 'FFFFFF'", [50, 100], "or turn it: image = { file = \"a.png\", rotation = 90 }"),
    ] {
        let text = pack_with(SMALL, &format!("{shape}\nimage = 'a.png'"));
        let scan = encoded(RgbImage::from_pixel(width, height, GRASS.into()), ImageFormat::Png);
        let folder = Folder::with("pack.toml", &text).and("a.png", scan);
        let found = folder.check(&[]);
        assert_only(&found, "wrong-aspect-ratio", offer);
        let folder = folder.and("pack.toml", apply(&text, &found));
        assert_eq!(codes(&folder.check(&[])), CLEAN);
        assert!(rendered(&folder, 32).pixels().all(|pixel| is_near(pixel.0, GRASS)));
    }
}

#[test]
fn mistakes_in_the_table_are_named() {
    for (keys, code, words) in [
        ("crop = [100, 20, 40, 40]", "bad-value", "reaches outside `sheet.png`, which is 120 × 80 pixels"),
        ("crop = [-1, 20, 40, 40]", "bad-value", "reaches outside"),
        ("crop = [0, 0, 40]", "bad-value", "has 3 numbers, and needs 4"),
        ("crop = [40, 40, -20, -20]", "bad-value", "no width or no height"),
        ("crop = [0, 0, 1e300, 1e300]", "bad-value", "reaches outside"),
        ("crop = [0, 0, nan, 40]", "bad-value", "number"),
        ("rotation = 400", "bad-value", "between -360 and 360"),
        ("rotation = inf", "bad-value", "number"),
        ("bleed = 36", "bad-value", "it is in millimetres"),
        ("rotate = 90", "unknown-key", "rotation"),
        ("fit = true", "wrong-aspect-ratio", "by 8% at most"),
        ("mirror = true", "wrong-aspect-ratio", "crop = [0, 0, 80, 80]"),
    ] {
        let folder = sheets().and("pack.toml", pack(&format!("{{ file = 'sheet.png', {keys} }}")));
        assert_only(&folder.check(&[]), code, words);
    }
}
