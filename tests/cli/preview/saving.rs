//! What the server makes of each kind of save.

use std::fs;

use serde_json::{Value, json};

use super::{BOARD, HEAD, Preview, TILES, column, desk, save, text};
use crate::harness::Folder;

const SQUARE: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><path d='M0 0H9V9H0Z' fill='red'/></svg>";

fn pictures(state: &Value) -> Value {
    column(&state["tiles"], "picture")
}

fn codes(owner: &Value) -> Value {
    column(&owner["findings"], "code")
}

fn is_clean(state: &Value) -> bool {
    state["can_print"] == true
}

#[test]
fn a_waiting_page_hears_of_a_save_and_only_the_changed_tile_has_a_new_picture() {
    let folder = Folder::with("pack.toml", desk(""));
    let preview = Preview::of(&folder);
    let before = pictures(&preview.settled());
    let version = preview.get("/state").json()["version"].take();
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| preview.get(&format!("/state/{}", text(&version))).json());
        let edited = desk("# Every tile moves down.").replace("count = 2", "count = 7");
        save(&folder, "pack.toml", edited.replace("[\"N\"]", "[\"N\"], marks = [\"pennant\"]"));
        assert_ne!(waiting.join().unwrap()["version"], version);
    });
    let after = pictures(&preview.until(|state| state["tiles"][0]["caption"]["count"] == 7));
    assert_eq!([0, 1, 2].map(|tile| before[tile] == after[tile]), [true, true, false]);
}

#[test]
fn a_broken_tile_keeps_its_place_and_its_last_picture() {
    let folder = Folder::with("pack.toml", desk(""));
    let preview = Preview::of(&folder);
    let before = preview.settled();
    let mistakes =
        [("\"W\"]", "\"W\"", "syntax"), ("count = 3", "cuont = 3", "unknown-key"), ("FRFR", "FRFC", "edge-mismatch")];
    for (right, wrong, code) in mistakes {
        save(&folder, "pack.toml", desk("").replace(right, wrong));
        let state = preview.until(|state| codes(&state["tiles"][1])[0] == code);
        assert_eq!(pictures(&state), pictures(&before));
        assert_eq!(column(&state["tiles"], "is_stale"), json!([false, true, false]));
        assert_eq!(preview.tile_file(&state, 1, "picture.svg").status, 200);
    }
    save(&folder, "pack.toml", desk(""));
    preview.until(|state| *state == before);
}

#[test]
fn a_mistake_in_an_id_line_is_beside_its_tile_even_at_the_top_of_an_included_file() {
    let tiles = TILES.trim_start();
    let folder = Folder::with("pack.toml", format!("{HEAD}include = [\"more.toml\"]")).and("more.toml", tiles);
    let preview = Preview::of(&folder);
    let before = preview.settled();
    let mistakes =
        [(0, "meadow", "meadow"), (0, "meadow", ""), (1, "lane", "\"la"), (2, "cap", "\""), (1, "lane", "7")];
    for (index, id, wrong) in mistakes {
        save(&folder, "more.toml", tiles.replace(&format!("\"{id}\""), wrong));
        let state = preview.until(|state| codes(&state["tiles"][index]) != json!([]));
        assert_eq!((codes(&state), pictures(&state)), (json!([]), pictures(&before)), "{wrong}");
        assert_eq!(column(&state["tiles"], "id"), json!(["meadow", "lane", "cap"]), "{wrong}");
        save(&folder, "more.toml", tiles);
        preview.until(|state| *state == before);
    }
}

#[test]
fn a_pack_that_opens_with_syntax_errors_shows_its_name_and_its_sound_tiles() {
    let rest = "[[tile]]\nid =\n[terrains.forest]\nlike = 'city'\n\
                [[tile]]\nid = 'glade'\nedges = 'forest F F F'\nsegments = [{ kind = 'forest', joins = ['N'] }]";
    let folder = Folder::with("pack.toml", format!("{HEAD}{rest}"));
    let state = Preview::of(&folder).settled();
    assert_eq!((&state["pack"]["name"], codes(&state)), (&json!("Desk"), json!([])));
    assert_eq!(column(&state["tiles"], "id"), json!(["no id", "glade"]));
    assert_eq!(codes(&state["tiles"][0]), json!(["syntax"]));
    assert_eq!(column(&state["tiles"], "is_stale"), json!([true, false]));
}

#[test]
fn mistakes_go_to_the_tile_that_has_them() {
    let pasted = "[[tile]]\nid = \"meadow\"\nedges = \"FFFF\"\n";
    let idle = format!("[[tile]]\nid = \"grove\"\n{}", crate::harness::IDLE);
    let folder = Folder::with("pack.toml", desk("").replace("count = 3", "cuont = 3") + pasted + &idle);
    let state = Preview::of(&folder).settled();
    assert_eq!(column(&state["tiles"], "id"), json!(["meadow", "lane", "cap", "meadow", "grove"]));
    let found: Value = state["tiles"].as_array().unwrap().iter().map(codes).collect();
    assert_eq!(found, json!([[], ["unknown-key"], [], ["duplicate-id"], ["idle-separator"]]));
    assert_eq!((&state["tiles"][1]["picture"], &state["tiles"][4]["is_stale"]), (&json!(null), &json!(false)));
    let excerpt = &state["tiles"][1]["findings"][0]["excerpts"][0];
    assert_eq!(
        [&excerpt["line"], &excerpt["marked"], &excerpt["after"]],
        [&json!(15), &json!("cuont"), &json!(" = 3")]
    );
}

#[test]
fn a_tile_that_cannot_be_laid_out_says_so_at_its_present_line() {
    let folder = Folder::with("pack.toml", desk(""));
    let preview = Preview::of(&folder);
    let before = preview.settled();
    let lakes: String = (1..=16).map(|number| format!(", \"lake:{number}\"")).collect();
    let crowded = desk("").replace("FRFR", "FIFF").replace("road", "river").replace(", \"W\"", &lakes);
    for (above, line) in [("", 14), ("\n\n", 16)] {
        save(&folder, "pack.toml", format!("{above}{crowded}"));
        let state = preview.until(|state| state["tiles"][1]["findings"][0]["excerpts"][0]["line"] == line);
        assert_eq!(codes(&state["tiles"][1]), json!(["no-layout"]));
        assert!(preview.get("/print.pdf").text().contains("the tile `lane` cannot be drawn"));
        assert_eq!((pictures(&state), &state["tiles"][1]["is_stale"]), (pictures(&before), &json!(true)));
    }
}

#[test]
fn a_file_that_is_half_saved_empty_or_gone_blanks_nothing() {
    let pack = desk("");
    let folder = Folder::with("pack.toml", &pack).and("boards/city.toml", BOARD);
    let preview = Preview::of(&folder);
    let before = preview.settled();
    let file = folder.path().join("pack.toml");
    let halves = [&pack[..pack.find("FRFR").unwrap()], &pack[..pack.find("Desk").unwrap()], "", "\0\0\0\0"];
    for contents in halves.map(Some).into_iter().chain([None]) {
        match contents {
            Some(contents) => fs::write(&file, contents).unwrap(),
            None => fs::remove_file(&file).unwrap(),
        }
        let state = preview.until(|state| !is_clean(state));
        assert_eq!(pictures(&state), pictures(&before), "{contents:?}");
        assert_eq!((&state["pack"], &state["boards"][0]["game"]), (&before["pack"], &before["boards"][0]["game"]));
        assert_eq!(preview.tile_file(&state, 2, "picture.svg").status, 200);
        fs::write(&file, &pack).unwrap();
        preview.until(|state| *state == before);
    }
}

#[test]
fn saves_by_rename_are_followed_and_leave_nothing_behind() {
    let folder = Folder::with("pack.toml", desk(""));
    let preview = Preview::of(&folder);
    let first = preview.settled();
    for id in ["heath", "moor", "fen"] {
        save(&folder, ".pack.toml.tmp", desk("").replace("meadow", id));
        fs::rename(folder.path().join("pack.toml"), folder.path().join("pack.toml~")).unwrap();
        fs::rename(folder.path().join(".pack.toml.tmp"), folder.path().join("pack.toml")).unwrap();
        preview.until(|state| column(&state["tiles"], "id") == json!([id, "lane", "cap"]));
    }
    assert_eq!(preview.tile_file(&first, 0, "picture.svg").status, 404);
}

#[test]
fn ids_typed_while_the_pack_is_broken_do_not_pile_up() {
    let folder = Folder::with("pack.toml", desk(""));
    let preview = Preview::of(&folder);
    preview.settled();
    for id in ["h", "he", "heath"] {
        save(&folder, "pack.toml", desk("colour = 1").replace("meadow", id));
        preview.until(|state| column(&state["tiles"], "id") == json!(["meadow", id, "lane", "cap"]));
    }
}

#[test]
fn a_folder_that_is_replaced_is_still_watched() {
    let folder = Folder::with("pack/pack.toml", desk(""));
    let preview = Preview::start(&mut Preview::command(&folder, &["pack", "--port", "0"]));
    preview.settled();
    fs::remove_dir_all(folder.path().join("pack")).unwrap();
    preview.until(|state| !is_clean(state));
    for id in ["heath", "moor"] {
        save(&folder, "pack/pack.toml", desk("").replace("meadow", id));
        preview.until(|state| state["tiles"][0]["id"] == id);
    }
    save(&folder, "pack/boards/city.toml", BOARD);
    preview.until(|state| state["boards"][0]["is_stale"] == false);
    save(&folder, "copy/pack.toml", desk(""));
    save(&folder, "copy/boards/city.toml", BOARD);
    fs::rename(folder.path().join("pack"), folder.path().join("old")).unwrap();
    fs::rename(folder.path().join("copy"), folder.path().join("pack")).unwrap();
    preview.until(|state| state["tiles"][0]["id"] == "meadow");
    for name in ["A town", "A village"] {
        save(&folder, "pack/boards/city.toml", BOARD.replace("A small city", name));
        preview.until(|state| state["boards"][0]["game"]["title"] == name);
    }
}

#[test]
fn included_files_and_pictures_are_watched_even_before_they_exist() {
    let folder = Folder::with("pack.toml", format!("{HEAD}include = [\"tiles/**/*.toml\"]")).and("tiles/a.toml", TILES);
    let preview = Preview::of(&folder);
    preview.settled();
    save(
        &folder,
        "tiles/more/b.toml",
        "[[tile]]\nid = \"painted\"\nedges = \"FFFF\"\nsites = [{ id = \"house\" }]\nimage = \"art/b.svg\"",
    );
    preview.until(|state| codes(&state["tiles"][2]) == json!([]) && state.to_string().contains("missing-picture"));
    save(&folder, "art/b.svg", SQUARE);
    let red = pictures(&preview.until(is_clean));
    save(&folder, "art/b.svg", SQUARE.replace("red", "blue"));
    let blue = pictures(&preview.until(|state| is_clean(state) && pictures(state) != red));
    assert_eq!([0, 1, 2, 3].map(|tile| red[tile] == blue[tile]), [true, true, true, false]);
}

#[test]
fn a_picture_with_broken_pixels_is_an_error_beside_the_last_good_one() {
    let mut bitmap = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(400, 400).write_to(&mut bitmap, image::ImageFormat::Bmp).unwrap();
    let folder = Folder::with("pack.toml", crate::harness::pack("edges = \"FFFF\"\nimage = \"a.bmp\""));
    let preview = Preview::of(&folder);
    preview.settled();
    save(&folder, "a.bmp", bitmap.get_ref());
    let whole = pictures(&preview.until(is_clean));
    save(&folder, "a.bmp", &bitmap.get_ref()[..1000]);
    let state = preview.until(|state| state["tiles"][0].to_string().contains("cut short"));
    assert_eq!((pictures(&state), &state["can_print"]), (whole, &json!(false)));
}

#[test]
fn a_required_pack_is_watched_and_its_mistakes_are_not_put_on_our_tiles() {
    let other = format!("[pack]\nid = \"other\"\nrequires = [\"base\"]\n{TILES}");
    let folder = Folder::with("ours/pack.toml", desk("").replace("\"base\"", "\"../other\""));
    let preview = Preview::start(&mut Preview::command(&folder, &["ours", "--port", "0"]));
    assert_eq!(codes(&preview.settled()), json!(["unknown-name"]));
    save(&folder, "other/pack.toml", &other);
    preview.until(is_clean);
    save(&folder, "other/pack.toml", other.replace("count = 3", "cuont = 3"));
    let state = preview.until(|state| codes(state) == json!(["unknown-key"]));
    assert_eq!(column(&state["tiles"], "findings"), json!([[], [], []]));
}

#[test]
fn boards_come_break_and_go() {
    let folder = Folder::with("pack.toml", desk(""));
    let preview = Preview::of(&folder);
    preview.settled();
    save(&folder, "boards/city.toml", BOARD);
    let game = preview.until(|state| state["boards"][0]["is_stale"] == false)["boards"][0]["game"].take();
    assert!(text(&game["points"]).contains("Totals: red 4."), "{game}");
    save(&folder, "boards/city.toml", BOARD.replace("270", "0"));
    let state = preview.until(|state| state["boards"][0]["findings"][0]["code"] == "illegal-move");
    assert_eq!((&state["boards"][0]["game"], &state["tiles"][2]["findings"]), (&game, &json!([])));
    fs::remove_file(folder.path().join("boards/city.toml")).unwrap();
    preview.until(|state| state["boards"] == json!([]));
}

#[test]
fn theme_files_reload_and_keep_their_last_look_while_broken() {
    let theme = |color: &str| format!("[colors]\nfield = \"{color}\"");
    let folder = Folder::with("pack/pack.toml", desk("[print]\ntheme = \"own.toml\""));
    let folder = folder.and("pack/own.toml", theme("#111111")).and("looks/given.toml", theme("#222222"));
    let preview =
        Preview::start(&mut Preview::command(&folder, &["pack", "--port", "0", "--theme", "looks/given.toml"]));
    let mut state = preview.settled();
    assert_eq!(
        column(&state["themes"], "name"),
        json!(["looks/given.toml", "pack/own.toml", "classic", "flat", "ink", "winter", "mask"])
    );
    for (index, file) in ["looks/given.toml", "pack/own.toml"].into_iter().enumerate() {
        save(&folder, file, theme("#abcdef") + "\n[widths]\nroad = 0.12");
        state = preview.until(|next| next["themes"][index] != state["themes"][index]);
        assert!(preview.tile_file(&state, 1, "picture.svg").text().contains("#abcdef"));
        save(&folder, file, theme("sludge"));
        let broken = preview.until(|next| next["findings"].as_array().unwrap().len() == index + 1);
        assert_eq!(broken["themes"], state["themes"]);
    }
}
