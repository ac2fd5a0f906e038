//! Board files: what they forbid, `score`, and their pictures. What the rules allow is in the packs' own boards.

use std::path::Path;

use serde_json::{Value, json};

use crate::harness::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// In a test's text, it stands just before where the one diagnostic must point.
const HERE: char = '»';

/// A board for red and blue. Each turn is its keys, with `; ` between them.
pub fn board(packs: &str, turns: &[&str]) -> String {
    let turns: String = turns.iter().map(|turn| format!("[[turn]]\n{}\n", turn.replace("; ", "\n"))).collect();
    format!("[board]\npacks = [{packs}]\nplayers = ['red', 'blue']\n{turns}")
}

/// Asserts that a file has one fault, with this code and these words, at the place that is marked in it.
#[track_caller]
pub fn assert_fault(marked: &str, code: &str, words: &str) {
    let (before, after) = marked.split_once(HERE).expect("the place is marked");
    let found = Folder::with("file.toml", [before, after].concat()).check(&["file.toml"]);
    assert_only(&found, code, words);
    let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
    assert_eq!((found[0].line, found[0].column), (before.matches('\n').count() + 1, column), "{found:#?}");
}

#[track_caller]
pub fn assert_follows_schema(name: &str, value: &Value) {
    let schema = Folder::empty().ok(&["schema", name]).json();
    jsonschema::validate(&schema, value).unwrap_or_else(|error| panic!("{}: {error}", error.instance_path));
}

#[track_caller]
fn assert_illegal(packs: &str, turns: &[&str], words: &str) {
    assert_fault(&board(packs, turns), "illegal-move", words);
}

#[track_caller]
fn score(text: String) -> Value {
    Folder::with("board.toml", text).ok(&["score", "board.toml", "--format", "json"]).json()
}

const CAP: &str = "tile = 'base/city-cap'; at = [0, 0]";
const KNIGHT: &str = "player = 'red'; tile = 'base/city-cap'; at = [0, 0]; meeple = 'city:N'";
const BESIEGED_KNIGHT: &str = "player = 'red'; tile = 'siege-cap'; at = [0, 0]; meeple = 'city:N'";
const CLOSING_CAP: &str = "player = 'blue'; tile = 'base/city-cap'; at = [0, -1]; rotation = 180";

#[test]
fn the_bundled_packs_pass_their_boards_both_bundled_and_on_disk() {
    for name in BUNDLED.into_iter().chain(MODELS) {
        let folder = Path::new(ROOT).join("tiles").join(name);
        let boards = std::fs::read_dir(folder.join("boards")).unwrap().count();
        for pack in [name, folder.to_str().unwrap()] {
            let said = Folder::empty().ok(&["check", pack, "--deny", "warnings"]).out;
            assert!(said.contains(&format!(" and {boards} boards")), "{said}");
        }
    }
}

#[test]
fn the_bundled_boards_say_what_they_show_and_expect() {
    let files =
        walkdir::WalkDir::new(Path::new(ROOT).join("tiles")).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |file| toml::from_str::<Value>(&std::fs::read_to_string(file).unwrap()).unwrap();
    let boards: Vec<Value> = files.filter(|file| file.parent().unwrap().ends_with("boards")).map(read).collect();
    let schema = jsonschema::validator_for(&Folder::empty().ok(&["schema", "board"]).json()).unwrap();
    assert!(!boards.is_empty());
    for board in boards {
        let is_complete = ["name", "description", "expect"].iter().all(|key| !board["board"][key].is_null());
        assert!(is_complete && schema.is_valid(&board), "{board}");
    }
}

#[test]
fn a_tile_must_touch_match_and_have_room() {
    let base = |turn, words| assert_illegal("'base'", &[CAP, turn], words);
    base("player = 'red'; tile = 'monastery'; at = »[1, 1]", "touches no other tile along a side");
    let sides = "side S of `base/bend` is road, but it meets side N of `base/city-cap`, which is city";
    base("player = 'red'; tile = 'bend'; at = »[0, -1]", sides);
    base("tile = 'city-cap'; at = »[0, -1]", "it fits here with rotation = 180");
    base("tile = 'monastery'; at = »[0, 0]", "the space [0, 0] is already taken by `base/city-cap`");
}

#[test]
fn a_double_tile_needs_both_of_its_spaces() {
    let double = |turn, words| assert_illegal("'wetlands'", &[CAP, turn], words);
    double("tile = 'long-road'; at = »[0, -1]; rotation = 90", "the space [0, 0] is already taken");
    double("tile = 'long-road'; at = »[-1, -1]", "side S2 of `wetlands/long-road` is field");
}

#[test]
fn a_half_abbey_needs_a_hole_and_a_free_half() {
    let sides = ["[0, -1]", "[1, 0]", "[-1, 0]", "[0, 1]"].map(|at| format!("tile = 'monastery'; at = {at}"));
    let [north, east, west, south] = sides.each_ref().map(String::as_str);
    let abbey = "player = 'red'; tile = 'half-abbey'; at = »[0, 0]";
    assert_illegal("'half-abbeys'", &[north, east, west, abbey], "only in a hole, and the space [0, 1] is empty");
    let first = "tile = 'half-abbey'; at = [0, 0]; rotation = 90";
    assert_illegal("'half-abbeys'", &[north, east, west, south, first, abbey], "it fits here with rotation = 270");
    assert_illegal("'half-abbeys'", &[first, "tile = 'monastery'; at = »[0, 0]"], "already taken");
}

#[test]
fn the_long_sides_of_two_halves_join() {
    let half = pack_with(
        "requires = ['base']",
        "shape = 'half'\nedges = 'RRF'\nsegments = [{ kind = 'road', joins = ['N', 'D'] }]",
    );
    let turns = [
        "tile = 'monastery-road'; at = [0, -1]",
        "tile = 'monastery-road'; at = [0, 1]; rotation = 180",
        "player = 'red'; tile = 'a'; at = [0, 0]; meeple = 'road:N'; expect = {}",
        "player = 'blue'; tile = 'a'; at = [0, 0]; rotation = 180; expect = { red = 3 }",
    ];
    let folder = Folder::with("pack.toml", half).and("boards/halves.toml", board("", &turns));
    assert!(folder.ok(&["check"]).out.contains("1 board"));
}

#[test]
fn a_follower_needs_a_feature_that_is_free_and_scores() {
    assert_illegal("'base'", &[KNIGHT, &format!("{CLOSING_CAP}; meeple = »'city:N'")], "already held by red");
    let bridge = "player = 'red'; tile = 'wagon-bridge'; at = [0, 0]; meeple = »'road'";
    assert_illegal("'fishermen'", &[bridge], "no figure may be placed on this road");
    let junction = "player = 'red'; tile = 'junction'; at = [0, 0]; meeple = »'junction'";
    assert_illegal("'base'", &[junction], "no rule of these packs lets a follower hold a junction");
}

#[test]
fn nobody_may_hold_a_river_without_fishermen() {
    let keys = "requires = ['base']\nallow = ['never-completes']";
    let river = pack_with(keys, "edges = 'FIFI'\nsegments = [{ kind = 'river', joins = ['E', 'W'] }]");
    let turn = "player = 'red'; tile = 'a'; at = [0, 0]; meeple = 'river:E'";
    let folder = Folder::with("pack.toml", river).and("boards/river.toml", board("", &[turn]));
    assert_only(&folder.check(&[]), "illegal-move", "lets a follower hold a river");
    assert_eq!(codes(&folder.and("boards/river.toml", board("'..', 'fishermen'", &[turn])).check(&[])), CLEAN);
}

#[test]
fn a_builder_or_pig_joins_only_its_own_kind_and_its_owner() {
    let second = |keys, words| assert_illegal("'base'", &[KNIGHT, &format!("{CLOSING_CAP}; {keys}")], words);
    second("meeple = »'city:N'; figure = 'builder'", "blue has no follower on this city");
    second("meeple = »'city:N'; figure = 'pig'", "a pig cannot join a city");
    second("meeple = »'farm'; figure = 'builder'", "it joins a city or a road");
}

#[test]
fn an_escape_needs_a_siege_a_refuge_and_a_figure() {
    let escape = "at = [1, 0]; escape = { at = [0, 0], from = »'city:N' }";
    let [by_monastery, by_cap] =
        ["monastery", "city-cap"].map(|tile| format!("player = 'red'; tile = '{tile}'; {escape}"));
    assert_illegal("'base'", &[KNIGHT, &by_monastery], "no rule of these packs lets a figure leave a city");
    assert_illegal("'cathars'", &[KNIGHT, &by_monastery], "only a city marked besieged has a way out");
    let far = "tile = 'monastery'; at = [2, 1]";
    assert_illegal("'cathars'", &[BESIEGED_KNIGHT, far, &by_cap], "no monastery or abbey is near enough");
    assert_illegal("'cathars'", &[BESIEGED_KNIGHT, &by_monastery.replace("red", "blue")], "blue has no figure there");
    let nowhere = "player = 'red'; tile = 'monastery'; at = [1, 0]; escape = { at = »[5, 5], from = 'city:N' }";
    assert_illegal("'cathars'", &[BESIEGED_KNIGHT, nowhere], "there is no tile at [5, 5]");
}

#[test]
fn the_refuge_must_lie_by_the_besieged_tile_itself() {
    let turns = [
        BESIEGED_KNIGHT,
        "tile = 'monastery'; at = [1, -2]",
        "player = 'red'; tile = 'city-band'; at = [0, -1]; rotation = 90; escape = { at = [0, 0], from = »'city' }",
    ];
    assert_illegal("'cathars'", &turns, "there is no way out of this city");
    let wrong_tile = turns[2].replace("[0, 0], from", "[0, -1], from");
    assert_illegal("'cathars'", &[turns[0], &wrong_tile], "write escape = { at = [0, 0], from = \"city:N\" }");
}

#[test]
fn a_builder_leaves_with_the_last_follower() {
    let turns = [
        BESIEGED_KNIGHT,
        "player = 'red'; tile = 'city-band'; at = [0, -1]; rotation = 90; meeple = 'city'; figure = 'builder'",
        "player = 'red'; tile = 'monastery'; at = [1, 0]; escape = { at = [0, 0], from = 'city' }",
        "player = 'red'; tile = 'monastery'; at = [2, 0]; escape = { at = [0, -1], from = »'city' }",
    ];
    assert_illegal("'cathars'", &turns, "red has no figure there");
}

#[test]
fn names_are_looked_up_with_help() {
    let unknown = |packs, turn, words| assert_fault(&board(packs, &[turn]), "unknown-name", words);
    unknown("»'bsae'", CAP, "did you mean `base`?");
    unknown("'base'", "tile = »'city-cpa'; at = [0, 0]", "did you mean `city-cap`?");
    unknown("'base'", "tile = »'cathars/siege-cap'; at = [0, 0]", "no pack of this board has the id `cathars`");
    unknown("'cathars'", "tile = »'cathars/bend'; at = [0, 0]", "did you mean `base/bend`?");
    unknown("'fishermen'", "tile = »'bend'; at = [0, 0]", "write `base/bend` or `fishermen/bend`");
    unknown("'base'", "player = »'green'; tile = 'bend'; at = [0, 0]", "there is no player `green`");
    unknown("'base'", "tile = 'bend'; at = [0, 0]; expect = { »rde = 0 }", "did you mean `red`?");
    let turned = "player = 'red'; tile = 'city-cap'; at = [0, 0]; rotation = 90; meeple = »'city:E'";
    unknown("'base'", turned, "before the tile is turned: `city:N`");
    let lake = "player = 'red'; tile = 'lake-at-the-wall'; at = [0, 0]; meeple = »'lake'";
    unknown("'fishermen'", lake, "write `river:E` or `river:W`");
}

#[test]
fn values_that_make_no_sense_are_refused() {
    let turn = |keys, words| assert_fault(&board("'base'", &[&format!("{CAP}; {keys}")]), "bad-value", words);
    turn("rotation = »-90", "did you mean 270?");
    turn("rotation = »2", "did you mean 180?");
    turn("rotation = »45", "a tile lies square");
    turn("meeple = »'city:N'", "a turn without a player is scenery");
    turn("player = 'red'; figure = »'big'", "does not say where the figure goes");
    turn("expect = { red = 0, »Red = 0 }", "given twice");
    let head = |text: &str, words| assert_fault(text, "bad-value", words);
    head("»[board]\nplayers = ['red']", "does not say which packs");
    head(&format!("»[[turn]]\n{}", CAP.replace("; ", "\n")), "no [board] table");
    head("[board]\npacks = ['base']\nplayers = ['red', »'RED']", "two players are called `RED`");
    head("[board]\npacks = ['base']\nplayers = [»' ']", "a player needs a name");
    let twelve: String = (1..=12).map(|number| format!("'p{number}', ")).collect();
    head(&format!("[board]\npacks = ['base']\nplayers = [{twelve}»'last']"), "at most 12 players");
}

#[test]
fn a_pack_is_not_taken_for_a_board() {
    let run = Folder::with("pack.toml", pack("edges = 'FFFF'")).run(&["score", "pack.toml"]);
    assert!(run.status == 1 && run.err.contains("is a pack, not a board") && run.err.contains("1 error"), "{run:?}");
    assert_eq!(Folder::empty().run(&["score", "base"]).status, 2);
}

#[test]
fn a_wrong_expectation_is_told_once_with_the_reasons() {
    let wrong_turn = board("'base'", &[KNIGHT, &format!("{CLOSING_CAP}; expect = »{{ red = 3 }}")]);
    assert_fault(&wrong_turn, "score-mismatch", "this turn scores 4 for red, not 3\nred scores city, 2 spaces: 4");
    let with_totals = |text: &str, totals| text.replacen("players", &format!("expect = {totals}\nplayers"), 1);
    assert_fault(&with_totals(&wrong_turn, "{ red = 3 }"), "score-mismatch", "write expect = { red = 4 }");
    let left_out = with_totals(&board("'base'", &[KNIGHT]), "»{ blue = 0 }");
    assert_fault(&left_out, "score-mismatch", "the game ends with 1 for red, not 0");
}

#[test]
fn score_itemises_each_turn() {
    let turns = [
        "tile = 'city-corner-pennant'; at = [0, -1]; rotation = 180",
        "tile = 'city-cap'; at = [1, -1]; rotation = 270",
        BESIEGED_KNIGHT,
        "player = 'blue'; tile = 'monastery'; at = [1, 0]; meeple = 'monastery'",
    ];
    let folder = Folder::with("board.toml", board("'cathars'", &turns));
    let said = folder.ok(&["score", "board.toml"]).out;
    assert!(said.contains("red scores city, 3 spaces and 1 pennant, besieged: 4\n"), "{said}");
    assert!(said.ends_with("Totals: red 4, blue 4.\n"), "{said}");
    let sheet = folder.ok(&["score", "board.toml", "--format", "json"]).json();
    assert_follows_schema("score", &sheet);
    let points: Vec<&Value> = sheet["turns"].as_array().unwrap().iter().map(|turn| &turn["points"]).collect();
    assert_eq!(json!(points), json!([{}, {}, { "red": 4 }, {}]));
    assert_eq!([&sheet["end"]["points"], &sheet["totals"]], [&json!({ "blue": 4 }), &json!({ "red": 4, "blue": 4 })]);
}

#[test]
fn what_scenery_completes_scores_at_the_end() {
    let sheet = score(board("'base'", &[KNIGHT, "tile = 'city-cap'; at = [0, -1]; rotation = 180"]));
    assert_eq!([&sheet["turns"][1]["points"], &sheet["end"]["points"]], [&json!({}), &json!({ "red": 4 })]);
}

#[test]
fn boards_ignore_turn_order_and_supply_and_begin_anywhere() {
    let turn = |x| format!("player = 'blue'; tile = 'city-cap'; at = [{x}, -70]; meeple = 'city:N'");
    let turns: Vec<String> = (40..49).map(turn).collect();
    let sheet = score(board("'base'", &turns.iter().map(String::as_str).collect::<Vec<_>>()));
    assert_eq!(sheet["totals"], json!({ "red": 0, "blue": 9 }));
}

#[test]
fn a_board_with_errors_is_neither_scored_nor_drawn() {
    let folder = Folder::with("board.toml", board("'base'", &[CAP, CAP]));
    for command in [&["score", "board.toml"][..], &["render", "board.toml", "-o", "board.png"]] {
        let run = folder.run(command);
        assert!(run.status == 1 && run.out.is_empty() && run.err.contains("illegal-move"), "{run:?}");
    }
    assert!(!folder.path().join("board.png").exists());
}

/// The mean place, in sides from the picture's corner, of what is drawn above the legend in a player's colour.
fn centre_of(picture: &image::RgbImage, color: [u8; 3], size: f64) -> [f64; 2] {
    let is_on_table = |y: u32| f64::from(picture.height() - y) > 0.38 * size;
    let own: Vec<_> = picture.enumerate_pixels().filter(|(_, y, pixel)| is_on_table(*y) && pixel.0 == color).collect();
    let sums = own.iter().fold([0, 0], |[east, south], (x, y, _)| [east + x, south + y]);
    sums.map(|sum| f64::from(sum) / own.len() as f64 / size)
}

#[test]
fn the_diagram_puts_each_figure_on_its_turned_tile() {
    let turns = [
        "player = 'red'; tile = 'city-cap'; at = [7, 7]; rotation = 180; meeple = 'city:N'",
        "player = 'blue'; tile = 'marsh-monastery'; at = [8, 7]; rotation = 270; meeple = 'monastery'",
        "tile = 'monastery'; at = [7, 6]",
    ];
    let folder = Folder::with("board.toml", board("'wetlands'", &turns));
    folder.ok(&["render", "board.toml", "--size", "100", "-o", "board.png"]);
    let picture = image::open(folder.path().join("board.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (228, 252));
    for (color, expected) in [([0xd9, 0x2b, 0x2b], [0.64, 2.0]), ([0x22, 0x60, 0xd8], [1.64, 0.64])] {
        let found = centre_of(&picture, color, 100.0);
        assert!((found[0] - expected[0]).hypot(found[1] - expected[1]) < 0.2, "{found:?} is not {expected:?}");
    }
}

#[test]
fn a_players_name_stays_text_in_the_diagram() {
    let folder = Folder::with("board.toml", board("'base'", &[KNIGHT]).replace("'red'", "'<b a=\"&'"));
    let draw = || {
        folder.ok(&["render", "board.toml", "-o", "board.svg"]);
        std::fs::read_to_string(folder.path().join("board.svg")).unwrap()
    };
    let svg = draw();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(document.descendants().any(|node| node.attribute("aria-label") == Some("<b a=\"&")));
    assert!(svg == draw());
}
