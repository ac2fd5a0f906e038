//! `[deck]`, in every command that counts tiles.

use serde_json::json;

use crate::harness::*;

/// Three more straight roads, and none of the four monasteries.
const CHANGES: &str = "'base/straight' = 11\n'base/monastery' = 0";

fn deck(lines: &str) -> String {
    format!("[pack]\nid = 'mine'\nrequires = ['base']\n[deck]\n{lines}\n[[tile]]\nfrom = 'base/bend'\ncount = 2\n")
}

/// The tiles of a game, with the one that starts it.
fn played(folder: &Folder, packs: &[&str]) -> f64 {
    let found = folder.ok(&[&["simulate", "--games", "2", "--no-baseline", "--format", "json"], packs].concat()).json();
    found["turns"]["mean"].as_f64().unwrap() + found["discards"]["mean"].as_f64().unwrap() + 1.0
}

fn printed(lines: &str, packs: &[&str]) -> usize {
    let folder = Folder::with("pack.toml", deck(lines));
    folder.ok(&[&["sheet", "--make", "singles", "--dpi", "30", "-o", "out/tile.png"], packs].concat());
    folder.names("out").len()
}

#[test]
fn a_playtest_plays_the_deck() {
    for (lines, tiles) in
        [(CHANGES, 73.0), ("base = 2", 146.0), ("base = 0", 2.0), ("base = 0\n'base/straight' = 5", 7.0)]
    {
        assert_eq!(played(&Folder::with("pack.toml", deck(lines)), &["."]), tiles, "{lines}");
    }
}

#[test]
fn the_last_pack_that_speaks_of_a_design_decides() {
    let folder = Folder::with("a.toml", deck("base = 2")).and("b.toml", deck("base = 0").replace("mine", "other"));
    assert_eq!([played(&folder, &["a.toml", "b.toml"]), played(&folder, &["b.toml", "a.toml"])], [4.0, 148.0]);
}

#[test]
fn a_sheet_holds_what_is_added_or_the_whole_deck() {
    assert_eq!([printed(CHANGES, &["."]), printed(CHANGES, &[".", "base"])], [5, 73]);
}

#[test]
fn the_page_tells_players_what_to_play_with() {
    let page = Folder::with("pack.toml", deck(CHANGES)).ok(&["doc", ".", "-o", "-"]).out;
    assert!(page.contains("Play with 11 copies of the tile") && page.contains("Play with no copies"), "{page}");
}

#[test]
fn an_export_holds_what_is_added_and_lists_what_is_taken_out() {
    let folder = Folder::with("pack.toml", deck(CHANGES));
    assert_eq!(folder.exported(".")["deck"][0], json!({ "pack": "base", "tile": "straight", "count": 11 }));
    for target in ["jcloisterzone", "tts", "tiled"] {
        let said = folder.ok(&["export", ".", "--to", target, "--size", "8"]).err;
        assert!(said.contains("set aside 4 × `monastery` of `base`"), "{said}");
    }
    let tileset = std::fs::read_to_string(folder.path().join("mine-tiled/mine.tsx")).unwrap();
    assert!(tileset.contains("\"straight\" probability=\"3\""), "{tileset}");
}

#[test]
fn each_mistake_in_a_deck_is_named_with_its_mend() {
    for (lines, code, words) in [
        ("straight = 2", "unknown-name", "write \"base/straight\""),
        ("'base/strait' = 2", "unknown-name", "did you mean `base/straight`?"),
        ("cathars = 2", "unknown-name", "add it to `requires`"),
        ("'mine/bend' = 2", "bad-value", "a `count`"),
        ("base = 1\nBase = 2", "bad-value", "twice"),
        ("base = 500", "too-complex", "1000 copies"),
    ] {
        assert_only(&check(deck(lines)), code, words);
    }
}
