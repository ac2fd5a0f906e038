//! `import` of pictures.

use std::collections::BTreeSet;

use image::imageops;
use serde_json::{Value, json};

use super::studio::{SIZE, STYLES, base, files, read, restyled};
use super::*;
use crate::harness::{CLEAN, codes, tile_in};

/// Its sides, what joins what, and its farms.
fn gist(tile: &Value) -> Value {
    let sides = |parts: &Value| {
        let of_one = |part: &Value| BTreeSet::from_iter(part["sides"].as_array().unwrap().iter().map(Value::to_string));
        BTreeSet::from_iter(parts.as_array().unwrap().iter().map(of_one))
    };
    json!([tile["edges"], sides(&tile["segments"]), sides(&tile["farms"])])
}

fn tiles(export: &Value) -> &[Value] {
    export["tiles"].as_array().unwrap()
}

#[test]
fn a_folder_of_paintings_becomes_a_pack_that_checks_and_prints() {
    let truth = Folder::empty().exported("base");
    for (name, style) in STYLES {
        let folder = files(&restyled(base(), style));
        folder.ok(&["import", ".", "-o", "drafted"]);
        assert_eq!(codes(&folder.check(&["drafted"])), CLEAN, "{name}");
        folder.ok(&["sheet", "drafted", "--dpi", "30", "-o", "drafted.pdf"]);
        let drafted = folder.exported("drafted");
        assert_eq!(tiles(&drafted).len(), tiles(&truth).len(), "{name}");
        let mut wrong = Vec::new();
        for tile in tiles(&truth) {
            let draft = tile_in(&drafted, tile["id"].as_str().unwrap());
            assert_eq!(draft["edges"], tile["edges"], "{name}: {}", tile["id"]);
            wrong.extend((gist(draft) != gist(tile)).then_some(&tile["id"]));
        }
        assert!(wrong.len() <= 2, "{name}: {wrong:?}");
        let text = read(&folder, "drafted/pack.toml");
        assert!(text.contains("name it.\n[[tile]]\nid = \"monastery\"\n"), "{name}: {text}");
    }
}

/// Lays a painting on paper, with its centre at a place and turned by some degrees.
fn lay(paper: &mut RgbImage, painting: &RgbImage, [left, top]: [f32; 2], degrees: f32) {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    for (x, y, pixel) in paper.enumerate_pixels_mut() {
        let (x, y, half) = (x as f32 - left, y as f32 - top, (SIZE - 1) as f32 / 2.0);
        let seen = imageops::interpolate_bilinear(painting, half + x * cosine + y * sine, half - x * sine + y * cosine);
        *pixel = seen.unwrap_or(*pixel);
    }
}

#[test]
fn loose_tiles_on_a_scanner_are_found_straightened_and_counted() {
    let laid = ["city-cap", "straight", "city-cap", "junction", "city-gate", "city-corner-road"];
    // The light falls off to the right, and the lid has left a dark strip. The roads are as pale as the paper.
    let lit = |x: u32, y: u32| if y < 6 { [40; 3] } else { [246, 240, 228].map(|level| level - (x / 40) as u8) };
    let (paintings, mut paper) = (base(), RgbImage::from_fn(680, 470, |x, y| lit(x, y).into()));
    for (rank, (id, degrees)) in laid.iter().zip([0.0, 3.0, 91.0, -4.0, 1.5, -2.0]).enumerate() {
        lay(&mut paper, &paintings[*id], [125 + 215 * (rank % 3), 125 + 215 * (rank / 3)].map(|it| it as f32), degrees);
    }
    let folder = Folder::with("My scan.jpg", encoded(paper, ImageFormat::Jpeg));
    let said = folder.ok(&["import", "My scan.jpg", "-o", "mine"]).err;
    assert!(said.contains("Found 6 tiles in My scan.jpg") && said.contains("5 designs, 6 tiles"), "{said}");
    assert_eq!(folder.names("mine/art"), ["My-scan.jpg"]);
    assert_eq!(codes(&folder.check(&["mine"])), CLEAN);
    let (drafted, truth) = (folder.exported("mine"), folder.exported("base"));
    for (number, count) in [(1, 2), (2, 1), (4, 1), (5, 1), (6, 1)] {
        let draft = tile_in(&drafted, &format!("My-scan-{number}"));
        assert_eq!((gist(draft), &draft["count"]), (gist(tile_in(&truth, laid[number - 1])), &json!(count)));
    }
}

#[test]
fn tiles_that_touch_are_not_passed_over_in_silence() {
    let (paintings, mut paper) = (base(), RgbImage::from_pixel(1000, 500, WHITE.into()));
    let places = [
        [120.0, 120.0],
        [340.0, 120.0],
        [560.0, 120.0],
        [780.0, 120.0],
        [120.0, 350.0],
        [480.0, 330.0],
        [635.0, 385.0],
    ];
    for (painting, place) in paintings.values().zip(places) {
        lay(&mut paper, painting, place, 0.0);
    }
    let said = Folder::with("a.png", encoded(paper, ImageFormat::Png)).ok(&["import", "a.png", "-o", "a"]).err;
    assert!(said.contains("Found 5 tiles") && said.contains("or several that touch"), "{said}");
}

#[test]
fn a_sheet_with_gutters_and_no_margin_is_cut_at_the_gutters() {
    let mut sheet = RgbImage::new(4 * SIZE + 30, 2 * SIZE + 10);
    for (rank, painting) in (0..7).zip(base().values()) {
        imageops::overlay(&mut sheet, painting, rank % 4 * 170, rank / 4 * 170);
    }
    let folder = Folder::with("a.png", encoded(sheet, ImageFormat::Png));
    assert!(folder.ok(&["import", "a.png", "-o", "a"]).err.contains("7 designs, 7 tiles"));
    assert!(read(&folder, "a/pack.toml").contains("crop = [340, 170, 160, 160]"));
}

#[test]
fn a_printed_page_is_cut_at_its_marks_or_by_a_grid() {
    for (print, import) in [
        (&[][..], &[][..]),
        (&["--bleed", "0"], &[]),
        (&["--gutter", "1", "--bleed", "0", "--cut-marks", "none"], &[]),
        (&["--cut-marks", "none"], &["--grid", "4x6", "--bleed", "1"]),
    ] {
        let folder = Folder::empty();
        folder.ok(&[&["sheet", "base", "--one-each", "--dpi", "100", "-o", "page.png"], print].concat());
        folder.ok(&[&["import", "page-1.png", "-o", "cut"], import].concat());
        let edges = |pack| Vec::from_iter(tiles(&folder.exported(pack)).iter().map(|tile| tile["edges"].clone()));
        assert_eq!(edges("cut"), edges("base"), "{print:?}");
    }
}

#[test]
fn pictures_in_the_packs_own_folder_stay_where_they_are_and_a_back_is_known_by_its_name() {
    let png = |id: &str| encoded(base()[id].clone(), ImageFormat::Png);
    let folder = Folder::with("mine/scans/Mühle #1.png", png("bend"))
        .and("mine/scans/Back.png", encoded(RgbImage::from_pixel(64, 64, [90, 70, 50].into()), ImageFormat::Png));
    folder.ok(&["import", "mine/scans", "-o", "mine"]);
    let text = read(&folder, "mine/pack.toml");
    for line in ["back = \"scans/Back.png\"", "image = \"scans/Mühle #1.png\"", "id = \"Mühle-_1\"", "total = 1"] {
        assert!(text.contains(line), "{text}");
    }
    assert_eq!(folder.names("mine"), ["pack.toml", "scans"]);
    assert!(folder.run(&["import", "mine/scans", "-o", "mine"]).err.contains("exists already"));
}

#[test]
fn a_double_and_a_coast_are_drafted() {
    let root = env!("CARGO_MANIFEST_DIR");
    for pack in ["wetlands".to_owned(), format!("{root}/docs/examples/coast")] {
        let folder = Folder::empty();
        folder.ok(&["render", &pack, "--size", "160", "-o", "art"]);
        folder.ok(&["import", "art", "-o", "drafted"]);
        assert_eq!(codes(&folder.check(&["drafted"])), CLEAN);
        let (drafted, truth) = (folder.exported("drafted"), folder.exported(&pack));
        let is_right = |draft: &&Value| {
            let tile = tile_in(&truth, draft["id"].as_str().unwrap());
            (&draft["shape"], &draft["edges"]) == (&tile["shape"], &tile["edges"])
        };
        let right = tiles(&drafted).iter().filter(is_right).count();
        assert!(3 * right >= 2 * tiles(&truth).len(), "{pack}: {right}");
    }
}

#[test]
fn what_cannot_be_imported_is_refused_and_nothing_is_written() {
    let folder = Folder::with("strip.png", encoded(RgbImage::from_pixel(300, 90, GRASS.into()), ImageFormat::Png))
        .and("cut.png", &encoded(base()["bend"].clone(), ImageFormat::Png)[..900])
        .and("tiles.xml", "<defs/>")
        .and("empty/notes.txt", "");
    for (arguments, words) in [
        ("strip.png", "give its columns and rows"),
        ("cut.png", "the file is cut short"),
        ("absent.png", "there is no file `absent.png`"),
        ("empty", "there is no picture"),
        ("strip.png tiles.xml", "cannot be imported together"),
        ("strip.png --grid 0x3", "each from 1 to 40"),
        ("strip.png --bleed nan", "from 0 to 10"),
        ("strip.png --set basic", "these are pictures"),
        ("tiles.xml --grid 2x2", "are for pictures"),
    ] {
        let run = folder.run(&Vec::from_iter(["import", "-o", "out"].into_iter().chain(arguments.split(' '))));
        assert!(run.status == 2 && run.err.contains(words), "{arguments}: {run:?}");
        assert!(!folder.path().join("out").exists(), "{arguments}");
    }
}
