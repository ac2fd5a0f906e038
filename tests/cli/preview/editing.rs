//! Edits, undo and the editor's guards.

use std::fs;

use serde_json::{Value, json};

use super::editor::{Editor, edges};
use super::{desk, http, save, text};
use crate::harness::Folder;

fn bytes(folder: &Folder) -> Vec<u8> {
    fs::read(folder.path().join("pack.toml")).unwrap()
}

fn count(count: u32) -> Value {
    json!({ "do": "count", "tile": "lane", "count": count })
}

fn any_gesture(random: &mut fastrand::Rng) -> Value {
    let [from, to] = [0, 1].map(|_| {
        let kind = random.choice(["side", "side", "segment", "site", "separator", "mark", "corner"]);
        let thing = json!({ "is": kind, "index": random.usize(..if kind == Some("side") { 4 } else { 2 }) });
        json!({ "thing": thing, "at": [random.f64(), random.f64()] })
    });
    let (thing, at) = (&from["thing"], &to["at"]);
    let crossing = random.choice([None, None, Some("bridge"), Some("tunnel")]).flatten();
    match random.usize(..11) {
        0..=2 => {
            json!({ "is": "set-side", "side": random.usize(..4), "parts": [random.choice(["field", "road", "river", "city"])] })
        }
        3 | 4 => json!({ "is": "join", "from": from, "to": to, "crossing": crossing }),
        5 => json!({ "is": "separate", "from": from, "to": to, "kind": random.choice(["trees", "touch"]) }),
        6 => json!({ "is": "place-site", "kind": random.choice(["house", "monastery", "lake"]), "at": at }),
        7 => json!({ "is": "place-mark", "kind": "pennant", "at": at }),
        8 => json!({ "is": "move", "thing": thing, "to": at }),
        9 => json!({ "is": "set-level", "segment": random.usize(..2), "crossing": crossing }),
        _ => json!({ "is": "remove", "thing": thing }),
    }
}

fn any_command(random: &mut fastrand::Rng) -> Value {
    let tile = random.choice(["lane", "lane", "cap", "tile"]);
    let invention = json!({
        "id": "well",
        "sort": { "is": "mark", "on": "road", "look": random.choice(["barrel", "gem"]) },
        "color": random.bool().then_some("#123456"),
        "points": { "completed": random.u32(..3), "at_the_end": random.u32(..3) },
    });
    match random.usize(..28) {
        0 => json!({ "do": "add", "shape": "square" }),
        1 => json!({ "do": random.choice(["copy", "mirror"]), "tile": tile }),
        2 => json!({ "do": "delete", "tile": "lane-2" }),
        3 => json!({ "do": "describe", "tile": tile, "name": "\"Příliš\" \\ '''", "note": "[[tile]] # no" }),
        4 => count(random.u32(1..9)),
        5..=8 => json!({ "do": random.choice(["declare", "redeclare", "undeclare"]), "invention": invention }),
        _ => json!({ "do": "draw", "tile": tile, "gesture": any_gesture(random) }),
    }
}

/// A text as each of three programs saves it.
fn as_saved(text: &str) -> [Vec<u8>; 3] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [text.into(), windows.clone().into(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect()]
}

#[test]
fn any_run_of_commands_gives_a_sound_pack_that_keeps_its_comments_and_is_undone_to_the_byte() {
    let original = desk("# The head.").replace("id = \"lane\"", "# Above.\nid = \"lane\"  # Beside.");
    for seed in 0..6 {
        let folder = Folder::with("pack.toml", &as_saved(&original)[seed % 3]);
        let (editor, mut random) = (Editor::of(&folder), fastrand::Rng::with_seed(seed as u64));
        let mut versions = vec![bytes(&folder)];
        for _ in 0..40 {
            let command = any_command(&mut random);
            let answer = editor.edit(&command);
            if answer["is"] == "refused" {
                assert_eq!(versions.last(), Some(&bytes(&folder)), "{command}");
                continue;
            }
            let now = text(&answer["state"]["files"][0]["text"]);
            now.parse::<toml::Table>().unwrap();
            assert!(!answer["state"]["view"].to_string().contains(r#""severity":"error""#), "{command}\n{now}");
            assert!(["# The head.", "# Above.", "  # Beside."].iter().all(|comment| now.contains(comment)), "{now}");
            assert_eq!(bytes(&folder), as_saved(now)[seed % 3], "{command}");
            versions.push(bytes(&folder));
            versions.dedup();
        }
        assert!(versions.len() > 5, "seed {seed} made only {} changes", versions.len());
        let backwards = versions.iter().rev().skip(1).map(|version| ("undo", version));
        for (step, version) in backwards.chain(versions.iter().skip(1).map(|version| ("redo", version))) {
            editor.ask(json!({ "ask": step }));
            assert_eq!(bytes(&folder), *version, "{step}, with seed {seed}");
        }
    }
}

#[test]
fn an_edit_touches_only_its_own_line() {
    let original = desk("").replace("count = 3", "count   =   3 # Enough?");
    let folder = Folder::with("pack.toml", &original);
    Editor::of(&folder).edit(&count(5));
    assert_eq!(folder.text("pack.toml"), original.replace("3 # Enough?", "5 # Enough?"));
}

#[test]
fn a_mark_is_kept_when_its_inner_farm_opens_and_is_not_dragged_where_it_has_no_room() {
    let cities = ["N", "E", "S", "W"].map(|side| format!("{{ kind = 'city', joins = ['{side}'] }}")).join(", ");
    let tile =
        format!("id = 'yard'\nedges = 'CCCC'\nsegments = [{cities}]\nmarks = [{{ id = 'pig-herd', in = 'inner' }}]");
    let folder = Folder::with("pack.toml", format!("[pack]\nid = 'p'\n[[tile]]\n{tile}\n"));
    let editor = Editor::of(&folder);
    let draw = |gesture: Value| editor.edit(&json!({ "do": "draw", "tile": "yard", "gesture": gesture }));
    assert_eq!(draw(json!({ "is": "set-side", "side": 0, "parts": ["field"] }))["is"], "state");
    let opened = folder.text("pack.toml");
    assert!(opened.contains("pig-herd") && !opened.contains("inner"), "{opened}");
    folder.ok(&["check"]);

    let answer = draw(json!({ "is": "move", "thing": { "is": "mark", "index": 0 }, "to": [0.5, 0.001] }));
    assert_eq!(answer["refusal"]["reason"], "`pig-herd` has no room there", "{answer}");
    assert_eq!(folder.text("pack.toml"), opened);
}

#[test]
fn a_mirror_image_follows_a_new_name_and_keeps_its_source_from_being_deleted() {
    let folder = Folder::with("pack.toml", desk(""));
    let editor = Editor::of(&folder);
    editor.edit(&json!({ "do": "mirror", "tile": "lane" }));
    editor.edit(&json!({ "do": "rename", "tile": "lane", "id": "long way" }));
    assert!(folder.text("pack.toml").contains("from = \"long-way\""));
    let answer = editor.edit(&json!({ "do": "delete", "tile": "long-way" }));
    assert!(text(&answer["refusal"]["reason"]).starts_with("`lane-mirrored` is made from this tile"), "{answer}");
}

#[test]
fn a_change_made_elsewhere_is_never_overwritten_and_typed_text_is_kept() {
    let folder = Folder::with("pack.toml", desk(""));
    let editor = Editor::of(&folder);
    let seen = editor.edit(&count(5))["state"].take();
    save(&folder, "pack.toml", desk("# Theirs."));
    assert_eq!(editor.ask(json!({ "ask": "edit", "version": seen["version"], "command": count(6) }))["is"], "refused");
    assert_eq!(editor.ask(json!({ "ask": "undo" }))["is"], "refused");
    editor
        .ask(json!({ "ask": "type", "file": "pack.toml", "version": seen["files"][0]["version"], "text": "# Ours." }));
    assert_eq!(folder.text("pack.toml"), desk("# Theirs."));
    assert_eq!(folder.text("pack.toml.typed.bak"), "# Ours.");
}

#[test]
fn a_request_needs_the_token_and_our_origin_and_has_a_limit() {
    let folder = Folder::with("pack.toml", desk(""));
    let editor = Editor::of(&folder);
    let body = json!({ "ask": "edit", "version": editor.state()["version"], "command": count(5) }).to_string();
    let (origin, token, wrong) = (editor.origin(), &editor.token, "0".repeat(32));
    for (origin, token) in [(&*origin, ""), (&origin, &wrong), ("http://example.test", token), ("null", token)] {
        assert_eq!(editor.post(origin, token, body.len(), &body).status, 403, "{origin} {token}");
    }
    assert_eq!(editor.post(&origin, token, 89 << 20, "").status, 413);
    assert_eq!(folder.text("pack.toml"), desk(""));
    assert_eq!(editor.post(&origin, token, body.len(), &body).json()["is"], "state");
}

#[test]
fn nothing_is_written_outside_the_packs_folder() {
    let outer = Folder::with("mine/pack.toml", desk("")).and("other.txt", "");
    let editor = Editor::of(&outer);
    editor.ask(json!({ "ask": "create", "name": "../new one", "from": "empty" }));
    for file in ["../other.txt", "../mine/pack.toml", outer.path().join("other.txt").to_str().unwrap()] {
        let answer =
            editor.ask(json!({ "ask": "type", "file": file, "version": editor.state()["version"], "text": "x" }));
        assert!(text(&answer["refusal"]["reason"]).contains("outside the pack's folder"), "{answer}");
    }
    assert_eq!(editor.ask(json!({ "ask": "open", "path": outer.path().join("mine/pack.toml") }))["is"], "refused");
    assert_eq!(outer.names("."), ["mine", "new-one", "other.txt"]);
}

#[test]
fn a_wrong_count_of_farms_is_still_drawn_and_its_fix_is_one_request() {
    let folder = Folder::with("pack.toml", desk("") + "farms = 3\n");
    let editor = Editor::of(&folder);
    let tile = editor.state()["view"]["tiles"][2].take();
    assert!(tile["picture"].is_string() && tile["is_stale"] == false, "{tile}");
    editor.ask(json!({ "ask": "fix", "fix": tile["findings"][0]["fix"] }));
    assert_eq!(editor.state()["view"]["tiles"][2]["findings"], json!([]));
    folder.ok(&["check"]);
}

#[test]
fn examples_and_the_rulebook_follow_a_new_id_and_an_example_can_be_deleted() {
    let folder = Folder::empty();
    folder.ok(&["init", "."]);
    let rules = folder.text("rules.md") + "\n![market](tile:market) ![](tile:market-gate) `![](tile:market)`\n";
    save(&folder, "rules.md", &rules);
    let editor = Editor::of(&folder);
    let answer = editor.edit(&json!({ "do": "rename", "tile": "market", "id": "fair" }));
    assert_eq!(folder.text("rules.md"), rules.replace("[market](tile:market)", "[market](tile:fair)"));
    folder.ok(&["check"]);

    editor.ask(json!({ "ask": "delete-board", "file": answer["state"]["view"]["boards"][0]["file"] }));
    assert!(folder.names("boards").is_empty());
    folder.ok(&["check"]);
    for _ in 0..2 {
        editor.ask(json!({ "ask": "undo" }));
    }
    assert_eq!(folder.text("rules.md"), rules);
    folder.ok(&["check"]);
}

#[test]
fn an_example_from_a_free_table_has_only_the_players_who_took_part() {
    let folder = Folder::with("pack.toml", desk(""));
    let lay = |x: i32, player: Option<usize>| json!({ "is": "lay", "tile": "desk/lane", "at": [x, 0], "rotation": 0, "player": player });
    let play = json!({ "computers": vec![false; 5], "moves": [lay(0, None), lay(1, Some(2))] });
    Editor::of(&folder).ask(json!({ "ask": "save-board", "play": play, "name": "Lanes" }));
    let board: toml::Table = folder.text("boards/lanes.toml").parse().unwrap();
    assert_eq!([&board["board"]["players"], &board["turn"]].map(|list| list.as_array().unwrap().len()), [3, 2]);
    folder.ok(&["check"]);
}

#[test]
fn a_tile_that_is_renamed_beside_an_error_leaves_no_ghost() {
    let folder = Folder::with("pack.toml", desk(""));
    let editor = Editor::of(&folder);
    save(&folder, "pack.toml", desk("") + "[[rules.score]]\nfeature = 'moon'\n");
    assert_eq!(edges(&editor.edit(&json!({ "do": "rename", "tile": "lane", "id": "way" }))).len(), 3);
}

#[test]
fn the_pages_types_come_from_the_current_protocol() {
    let folder = Folder::empty();
    let editor = Editor::of(&folder);
    let served = http::send(editor.port, "GET", "/protocol.schema.json", "").json();
    let kept: Value = serde_json::from_str(include_str!("../../../editor/protocol.schema.json")).unwrap();
    assert!(served == kept, "save the editor's /protocol.schema.json in editor/, and run `npm run build` there");
}
