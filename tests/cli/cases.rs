//! The tiles in `tests/cases`, the bundled packs, and misspellings.

use crate::harness::*;

#[test]
fn the_valid_cases_have_their_stated_farms() {
    assert_eq!(codes(&check(VALID)), CLEAN);
}

#[test]
fn each_invalid_case_gets_its_own_code_and_no_other() {
    let cases: toml::Table = toml::from_str(INVALID).unwrap();
    let tiles = cases["tile"].as_array().unwrap();
    let expected: Vec<_> = tiles.iter().map(|tile| (tile["id"].as_str(), tile["name"].as_str())).collect();
    let found = check(INVALID);
    let found: Vec<_> = found.iter().map(|found| (found.tile.as_deref(), Some(found.code.as_str()))).collect();
    assert_eq!(found, expected);
}

#[test]
fn the_invalid_cases_are_explained() {
    insta::assert_snapshot!(Folder::with("invalid.toml", INVALID).run(&["check"]).out);
}

#[test]
fn the_bundled_packs_are_clean_in_any_folder() {
    let folder = Folder::empty();
    for name in BUNDLED {
        assert_eq!(codes(&folder.check(&[name])), CLEAN, "{name}");
    }
}

#[test]
fn the_base_game_has_72_tiles_in_24_designs() {
    let export = Folder::empty().ok(&["export", "base", "--to", "json"]).json();
    let tiles = export["tiles"].as_array().unwrap();
    assert_eq!(tiles.len(), 24);
    assert_eq!(tiles.iter().map(|tile| tile["count"].as_u64().unwrap()).sum::<u64>(), 72);
    assert_eq!(tiles.iter().filter(|tile| tile["start"] == true).count(), 1);
}

#[test]
fn misspellings_in_a_file_get_a_suggestion_that_mends_them() {
    let right = pack_with(
        "requires = [\"base\"]",
        r#"count = 2
        shape = "square"
        allow = ["duplicate-tile"]
        edges = { N = "city", E = "field", S = "road", W = "field" }
        segments = [{ kind = "city", joins = ["N"], marks = ["pennant"] }, { kind = "road", joins = ["S", "house"] }]
        separators = [{ kind = "trees", joins = ["house", "city:N"] }]"#,
    );
    assert_eq!(codes(&check(&right)), CLEAN);
    for (meant, written) in [
        ("count", "cuont"),
        ("joins", "join"),
        ("requires", "require"),
        ("base", "bsae"),
        ("square", "sqare"),
        ("duplicate-tile", "duplicate-tiles"),
        ("field", "feild"),
        ("pennant", "penant"),
        ("trees", "tree"),
        ("city:N", "ctiy:N"),
    ] {
        let wrong = right.replacen(meant, written, 1);
        let found = check(&wrong);
        assert_eq!(found.len(), 1, "{found:#?}");
        assert!(found[0].help.contains(&format!("did you mean `{meant}`?")), "{found:#?}");
        assert_eq!(crate::fixes::apply(&wrong, &found), right);
    }
}

#[test]
fn misspellings_on_the_command_line_get_a_suggestion() {
    for (arguments, meant) in [
        (&["check", "fishermn"][..], "fishermen"),
        (&["show", "base", "monastry"], "monastery"),
        (&["check", "base", "--deny", "idle-seperator"], "idle-separator"),
    ] {
        let run = Folder::empty().run(arguments);
        assert_eq!(run.status, 2);
        assert!(run.err.contains(&format!("did you mean `{meant}`?")), "{run:?}");
    }
}

#[test]
fn a_syntax_error_in_one_tile_hides_no_other() {
    let found = check(pack("edges = [\"field\"\n[[tile]]\nid = \"b\"\nedges = \"RFFF\""));
    assert_eq!(codes(&found), ["syntax", "unconnected-side"]);
    assert_eq!([found[0].tile.as_deref(), found[1].tile.as_deref()], [Some("a"), Some("b")]);
}

#[test]
fn a_turned_copy_of_any_tile_is_a_duplicate() {
    let mut rng = fastrand::Rng::with_seed(1);
    // Sites on a double tile default to its first half, which a turn would have to spell out.
    let squares = crate::fixes::valid_tiles(1, 300).into_iter().filter(|tile| tile.edges.len() == 4);
    for tile in squares {
        let quarter_turn = tile.shape.symmetries()[2];
        let text = crate::generate::pack_of(&[tile.transformed(quarter_turn).shuffled(&mut rng), tile]);
        let report = tilewright::check_bytes(text.as_bytes());
        assert!(report.findings().any(|finding| finding.code == "duplicate-tile"), "{text}");
    }
}
