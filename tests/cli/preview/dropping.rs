//! Paintings and sheets that are dropped on the editor.

use std::io::Cursor;

use image::{ImageFormat, RgbImage};
use serde_json::{Value, json};

use super::editor::{Editor, edges};
use super::{desk, text};
use crate::harness::Folder;

#[test]
fn a_dropped_painting_goes_into_the_pack_and_undo_takes_it_out() {
    let folder = Folder::with("pack.toml", desk(""));
    let editor = Editor::of(&folder);
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9H0z" fill="green"/></svg>"#;
    editor.drop_file(json!({ "is": "tile", "tile": "meadow" }), "../My meadow.SVG", svg.as_bytes());
    assert_eq!(folder.text("art/my-meadow.svg"), svg);
    assert!(folder.text("pack.toml").contains("image = \"art/my-meadow.svg\""));
    editor.ask(json!({ "ask": "undo" }));
    assert_eq!((folder.text("pack.toml"), folder.names("art").len()), (desk(""), 0));
}

/// Some tiles of a pack side by side, with white paper round each.
fn painted(pack: &str, tiles: &[&str], margin: u32) -> Vec<u8> {
    let folder = Folder::empty();
    let pitch = 300 + margin;
    let mut sheet = RgbImage::from_pixel(pitch * tiles.len() as u32 + 3 * margin, 300 + 2 * margin, [255; 3].into());
    for (column, tile) in (0..).zip(tiles) {
        folder.ok(&["render", pack, "--only", tile, "--size", "300", "-o", "."]);
        let picture = image::open(folder.path().join(format!("{tile}.png"))).unwrap().to_rgb8();
        image::imageops::replace(&mut sheet, &picture, i64::from(2 * margin + pitch * column), margin.into());
    }
    let mut bytes = Cursor::new(Vec::new());
    sheet.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn a_blank_tile_becomes_what_its_painting_shows_and_any_other_is_only_cut_out_of_its_photograph() {
    let folder = Folder::with("pack.toml", desk(""));
    let editor = Editor::of(&folder);
    let before = editor.ask(json!({ "ask": "state" }));
    let photo = painted("base", &["city-cap"], 60);
    let answer = editor.drop_file(json!({ "is": "tile", "tile": "lane" }), "photo.png", &photo);
    assert_eq!(edges(&answer), edges(&before));
    assert!(folder.text("pack.toml").contains("crop = ["));

    editor.edit(&json!({ "do": "add", "shape": "square" }));
    let answer = editor.drop_file(json!({ "is": "tile", "tile": "tile" }), "photo.png", &photo);
    assert_eq!((edges(&answer)[3], folder.names("art").len()), ("CFFF", 1));
    folder.ok(&["check"]);
}

#[test]
fn a_sheet_is_cut_by_its_grid_and_a_doubt_stays_until_it_is_confirmed() {
    let folder = Folder::with("pack.toml", "[pack]\nid = 'p'\nrequires = ['base']\n");
    let editor = Editor::of(&folder);
    let sheet = painted("base", &["monastery", "straight", "city-cap"], 0);
    assert_eq!(editor.drop_file(json!({ "is": "sheet", "grid": [0, 1] }), "scan.png", &sheet)["is"], "refused");
    let answer = editor.drop_file(json!({ "is": "sheet", "grid": [3, 1] }), "scan.png", &sheet);
    assert_eq!(edges(&answer).len(), 3);
    let doubt = &answer["state"]["doubts"][0];
    assert!(doubt["tile"] == "scan" && text(&doubt["question"]).starts_with("something stands"), "{doubt}");
    let doubts = editor.edit(&json!({ "do": "confirm", "tile": "scan" }))["state"]["doubts"].to_string();
    assert!(!doubts.contains("something stands"), "{doubts}");

    editor.drop_file(json!({ "is": "sheet" }), "Back.png", &painted("base", &["monastery"], 0));
    assert!(folder.text("pack.toml").contains("back = \"art/back.png\""));
    folder.ok(&["check"]);
}

#[test]
fn a_sheet_with_a_sea_declares_it_and_takes_no_id_that_is_in_use() {
    let folder = Folder::with("pack.toml", desk(""));
    let editor = Editor::of(&folder);
    let sheet = painted(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/coast"), &["straight", "cove"], 60);
    for _ in 0..2 {
        editor.drop_file(json!({ "is": "sheet", "grid": null }), "lane.png", &sheet);
    }
    let state = editor.state();
    let ids = Vec::from_iter(state["view"]["tiles"].as_array().unwrap().iter().map(|tile| text(&tile["id"])));
    assert_eq!(ids, ["meadow", "lane", "cap", "lane-2", "lane-3", "lane-4", "lane-5"]);
    assert_eq!(state["palette"]["inventions"][0]["id"], "sea");
    folder.ok(&["check"]);
}

#[test]
fn paintings_on_tiles_that_are_not_yet_defined_do_not_vouch_for_each_other() {
    let tiles = ["city-band", "city-gate", "city-bay", "city-corner", "city-centre", "city-cap"];
    let entry = |id| format!("[[tile]]\nid = '{id}'\nedges = 'FFFF'\nimage = '{id}.png'\n");
    let folder = Folder::with("pack.toml", format!("[pack]\nid = 'p'\n{}", tiles.map(entry).concat()));
    folder.ok(&["render", "base", "--size", "300", "-o", "."]);
    let editor = Editor::of(&folder);
    let disputed = |state: &Value| -> Vec<bool> {
        state["view"]["tiles"].as_array().unwrap().iter().map(|it| it.to_string().contains("painting-sides")).collect()
    };
    assert_eq!(disputed(&editor.state()), [true; 6]);

    let gesture = json!({ "is": "set-side", "side": 0, "parts": ["city"] });
    let at_once = editor.edit(&json!({ "do": "draw", "tile": "city-cap", "gesture": gesture }))["state"].take();
    for state in [at_once, editor.state(), Editor::of(&folder).state()] {
        assert_eq!(disputed(&state), [true, true, true, true, true, false]);
    }
}
