//! Which packs are in a game, and which boards are a pack's.

use serde_json::json;

use crate::harness::*;

const WRONG_BOARD: &str = "[board]\nplayers = ['red']\nexpect = { red = 1 }\n";

fn meadow(id: &str, rest: &str) -> String {
    format!(
        "[pack]\nid = '{id}'\n{rest}\n[[tile]]\nid = 'meadow'\ncount = 2\nedges = 'FFFF'\nsites = [{{ id = 'garden' }}]\n"
    )
}

#[test]
fn a_pack_does_not_stand_in_for_what_it_requires() {
    let run = Folder::with("pack.toml", meadow("base", "requires = ['base']")).run(&["simulate", ".", "--games", "1"]);
    assert!(run.status == 1 && run.err.contains("two packs of this game have the id `base`"), "{run:?}");
}

#[test]
fn a_stand_in_comes_after_what_it_requires_whatever_its_letter_case() {
    let folder = Folder::with("mine.toml", meadow("Base", "requires = ['z.toml']")).and("z.toml", meadow("z", ""));
    let found = folder.ok(&["simulate", "cathars", "mine.toml", "--games", "2", "--format", "json"]).json();
    assert_eq!(
        [&found["packs"], &found["baseline"]["packs"]],
        [&json!(["z", "Base", "cathars"]), &json!(["z", "Base"])]
    );
}

#[test]
fn the_order_of_a_rules_keys_does_not_make_it_another_rule() {
    let scoring = |id, per| meadow(id, &format!("[[rules.score]]\nfeature = 'garden'\nper = {{ {per} }}"));
    let board = "[board]\npacks = ['a.toml', 'b.toml']\nplayers = ['red']\n\
                 [[turn]]\nplayer = 'red'\ntile = 'a/meadow'\nat = [0, 0]\nmeeple = 'garden'";
    let folder = Folder::with("a.toml", scoring("a", "space = 1, neighbour = 1"))
        .and("b.toml", scoring("b", "neighbour = 1, space = 1"))
        .and("board.toml", board);
    let item = &folder.ok(&["score", "board.toml", "--format", "json"]).json()["end"]["items"][0];
    assert_eq!(
        [&item["points"], &item["feature"], &item["state"]],
        [&json!(1), &json!("garden"), &json!("incomplete")]
    );
}

#[test]
fn the_only_pack_in_a_folder_owns_its_boards_for_every_command() {
    let folder = Folder::with("mine.toml", meadow("mine", "")).and("boards/wrong.toml", WRONG_BOARD);
    for path in ["mine.toml", "boards/wrong.toml", "."] {
        assert_eq!(codes(&folder.check(&[path])), ["score-mismatch"], "{path}");
    }
    assert_only(&folder.and("other.toml", meadow("other", "")).check(&[]), "bad-value", "does not say which packs");
}

#[cfg(unix)]
#[test]
fn no_odd_file_hides_the_boards() {
    let folder =
        Folder::with("p/pack.toml", meadow("p", "")).and("p/boards/12:30.toml", WRONG_BOARD).and("secret.toml", "");
    assert_eq!(codes(&folder.check(&["p/pack.toml"])), ["score-mismatch"]);
    std::os::unix::fs::symlink(folder.path().join("secret.toml"), folder.path().join("p/boards/link.toml")).unwrap();
    let run = folder.run(&["check", "p/pack.toml"]);
    assert!(run.status == 2 && run.err.contains("leads outside"), "{run:?}");
}

fn playtest(folder: &Folder, packs: &[&str]) -> Run {
    folder.ok(&[&["simulate", "--games", "2", "--no-baseline", "--format", "json"], packs].concat())
}

/// The tiles that are drawn in a game.
fn draws(run: &Run) -> f64 {
    let found = run.json();
    found["turns"]["mean"].as_f64().unwrap() + found["discards"]["mean"].as_f64().unwrap()
}

#[test]
fn the_last_number_of_figures_holds_though_an_earlier_pack_gave_it_too() {
    let stock = |id: &str, count: u32| format!("[pack]\nid = '{id}'\n[rules.figures]\nfollower = {count}");
    let folder = Folder::with("b.toml", stock("b", 0)).and("c.toml", stock("c", 7));
    let points = |packs: &[&str]| playtest(&folder, packs).json()["points"]["mean"].as_f64().unwrap();
    assert_eq!(points(&["base", "b.toml", "c.toml"]), points(&["base"]));
    assert_eq!((points(&["base"]) > 0.0, points(&["base", "c.toml", "b.toml"])), (true, 0.0));
}

#[test]
fn the_last_hand_holds_though_an_earlier_pack_gave_it_too() {
    let hand = |id: &str, each: u32| format!("[pack]\nid = '{id}'\n[rules.hand]\nwith = 'monastery'\n2 = {each}");
    let folder = Folder::with("a.toml", hand("a", 2)).and("b.toml", hand("b", 1)).and("c.toml", hand("c", 2));
    let game = |packs: &[&str]| playtest(&folder, packs).json()["turns"].take();
    assert_eq!(game(&["base", "a.toml", "b.toml", "c.toml"]), game(&["base", "a.toml"]));
    assert_ne!(game(&["base", "b.toml"]), game(&["base", "a.toml"]));
}

#[test]
fn declarations_agree_whatever_the_order_of_on() {
    let well = |id: &str, keys: &str, on: &str| format!("[pack]\nid = '{id}'\n{keys}\n[marks.well]\non = [{on}]");
    let found = |on| {
        let folder = Folder::with("a.toml", well("a", "", "'road', 'city'"));
        folder.and("b.toml", well("b", "requires = ['./a.toml']", on)).check(&["b.toml"])
    };
    assert_eq!(codes(&found("'city', 'road'")), CLEAN);
    assert_eq!(codes(&found("'city'")), ["conflicting-declaration"]);
}

#[test]
fn a_copy_of_base_stands_in_for_it_or_is_told_how_to() {
    let folder = Folder::empty();
    folder.ok(&["init", "my-base", "--from", "base"]);
    for packs in [["cathars", "my-base"], ["my-base", "cathars"]] {
        let standing_in = playtest(&folder, &packs);
        assert_eq!((draws(&standing_in), standing_in.err.as_str()), (75.0, ""));
    }
    assert_eq!(draws(&playtest(&folder, &["cathars", "my-base", "base"])), 147.0);
    let text = std::fs::read_to_string(folder.path().join("my-base/pack.toml")).unwrap();
    let folder = folder
        .and("plain.toml", text.replace("stands-in-for", "#"))
        .and("needy.toml", text.replace("stands-in-for", "requires = ['base']\nstands-in-for"));
    let both = playtest(&folder, &["cathars", "plain.toml"]);
    assert!(draws(&both) == 147.0 && both.err.contains("add stands-in-for = \"base\""), "{both:?}");
    assert_eq!(draws(&playtest(&folder, &["cathars", "needy.toml"])), 147.0);
    assert_eq!(codes(&folder.check(&["my-base"])), CLEAN);
    assert_eq!(playtest(&folder, &BUNDLED).err, "");
}

#[test]
fn a_pack_that_is_named_twice_is_said_to_count_once() {
    let folder = Folder::with("pack.toml", meadow("p", ""));
    let (game, sheet) = (playtest(&folder, &["base", "base"]), folder.ok(&["sheet", ".", "pack.toml", "-o", "p.svg"]));
    assert!(game.err.contains("`base` is named again, and counts once") && draws(&game) == 71.0, "{game:?}");
    assert!(sheet.err.contains("`pack.toml` is named again") && sheet.err.contains("2 tiles"), "{sheet:?}");
}
