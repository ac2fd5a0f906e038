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
