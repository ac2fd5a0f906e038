//! Packs of several files, and packs that require others.

use crate::harness::*;

const FIELD: &str = "edges = \"FFFF\"";
const WINDY: &str = "edges = \"FFFF\"\nmarks = [\"windy\"]";

fn monastery(id: &str) -> String {
    format!(
        "[[tile]]\nid = \"{id}\"\nedges = \"FFFF\"\nsites = [{{ id = \"monastery\" }}]\nallow = [\"duplicate-tile\"]\n"
    )
}

fn requiring(path: &str, tile: &str) -> String {
    pack_with(&format!("requires = [\"{path}\"]"), tile)
}

#[test]
fn kinds_come_from_what_is_required_however_indirectly() {
    let folder = Folder::with("top/pack.toml", requiring("../middle.toml", WINDY))
        .and("middle.toml", requiring("kinds", FIELD))
        .and("kinds/pack.toml", "[pack]\nid = \"kinds\"\n[marks.windy]\non = \"tile\"");
    assert_eq!(codes(&folder.check(&["top"])), CLEAN);
    assert_only(&check(pack(WINDY)), "unknown-name", "windy");
}

#[test]
fn a_required_pack_shows_its_errors_once_and_keeps_its_warnings() {
    let folder = Folder::with("a.toml", requiring("c.toml", FIELD)).and("b.toml", requiring("c.toml", FIELD));
    let folder = folder.and("c.toml", pack(IDLE));
    assert_eq!(codes(&folder.check(&["a.toml"])), CLEAN);
    assert_eq!(codes(&folder.check(&[])), ["idle-separator"]);
    let found = folder.and("c.toml", pack("edges = \"FFF\"")).check(&["a.toml", "b.toml"]);
    assert_eq!((codes(&found), found[0].file.as_str()), (vec!["bad-value"], "c.toml"));
}

#[test]
fn a_circle_of_requirements_is_reported_once() {
    let folder = Folder::with("a.toml", requiring("b.toml", FIELD)).and("b.toml", requiring("a.toml", FIELD));
    assert_only(&folder.check(&[]), "requires-cycle", "leads back");
    assert_only(&check(requiring(".", FIELD)), "requires-cycle", "leads back");
}

#[test]
fn included_files_come_once_each_in_the_order_of_their_names() {
    let folder = Folder::with("pack.toml", pack_with(r#"include = ["z.toml", "more/**/*.toml", "*.toml"]"#, FIELD))
        .and("z.toml", monastery("z"))
        .and("more/c.toml", monastery("c"))
        .and("more/b/deep.toml", monastery("b"))
        .and("more/notes.txt", "not a tile");
    assert_eq!(codes(&folder.check(&[])), CLEAN);
    let export = folder.ok(&["export", ".", "--to", "json"]).json();
    let ids: Vec<_> = export["tiles"].as_array().unwrap().iter().map(|tile| &tile["id"]).collect();
    assert_eq!(ids, ["a", "z", "b", "c"]);
}

#[test]
fn faults_of_an_included_file_point_into_it() {
    let folder = Folder::with("pack.toml", pack_with("include = [\"more.toml\"]", FIELD));
    assert_only(&folder.check(&[]), "missing-include", "more.toml");
    let found = folder.and("more.toml", monastery("A")).check(&[]);
    assert_eq!((codes(&found), found[0].file.as_str(), found[0].line), (vec!["duplicate-id"], "more.toml", 2));
}

#[test]
fn a_pattern_that_matches_nothing_is_an_error() {
    assert_only(&check(pack_with("include = [\"tiles/*.toml\"]", FIELD)), "missing-include", "tiles/*.toml");
}

#[test]
fn an_existing_path_wins_over_a_bundled_name() {
    assert_eq!(codes(&Folder::with("base/pack.toml", pack(IDLE)).check(&["base"])), ["idle-separator"]);
}

#[test]
fn a_search_skips_hidden_and_build_folders() {
    let folder = Folder::with("deep/er/mine.toml", pack(IDLE)).and(".git/pack.toml", "?").and("target/pack.toml", "?");
    assert_eq!(codes(&folder.check(&[])), ["idle-separator"]);
}
