//! Files as people save them.

use crate::harness::*;

const CHATEAU: &str = r#"format = 1
[pack]
id = "château"
description = """
Two
lines"""
[[tile]]
id = "pré"
shape = "square"
edges = "CFRF"
segments = [{ kind = "city", joins = ["N"], marks = ["pennant"] }, { kind = "road", joins = ["S", "house:é"] }]
separators = [{ kind = "trees", joins = ["house:é", "city:N"] }]
farms = [{ sides = ["EL", "ER", "SL"], cities = ["N"] }, { sides = ["SR", "WL", "WR"] }]
"#;

fn export(bytes: impl AsRef<[u8]>) -> String {
    Folder::with("pack.toml", bytes).ok(&["export", ".", "--to", "json"]).out
}

fn encodings(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        format!("\u{feff}{text}").into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn encodings_and_line_ends_change_neither_tiles_nor_diagnostics() {
    let (exported, found) = (export(CHATEAU), check(INVALID));
    for bytes in encodings(CHATEAU) {
        assert_eq!(export(bytes), exported);
    }
    for bytes in encodings(INVALID) {
        assert_eq!(Folder::with("pack.toml", &bytes).check(&[]), found);
        assert_eq!(Folder::with("other.toml", &bytes).check(&[]).len(), found.len());
    }
}

#[test]
fn letter_case_spaces_and_accents_change_nothing() {
    let clean = export(CHATEAU);
    for (tidy, untidy) in [
        ("[[tile]]", "[[Tile]]"),
        ("[pack]", "[ PACK ]"),
        ("joins", "Joins"),
        ("\"CFRF\"", "\" c f r f \""),
        ("\"square\"", "\" Square\""),
        ("\"road\"", "\"ROAD \""),
        ("\"pennant\"", "\" Pennant \""),
        ("\"trees\"", "\"Trees\""),
        ("\"city:N\"", "\" City : n \""),
        ("\"EL\"", "\"el \""),
        ("[\"house:é\"", "[\"HOUSE:E\u{301}\""),
        ("\"pré\"", "\" pre\u{301} \""),
    ] {
        assert!(CHATEAU.contains(tidy));
        assert_eq!(export(CHATEAU.replace(tidy, untidy)), clean, "{untidy}");
    }
}

#[test]
fn paths_are_found_as_windows_and_macos_would() {
    for path in [r"'Forêt\Tiles.TOML'", r#""forêt\\tiles.toml""#, "\" ./fore\u{302}t/tiles.toml \"", r"'FORÊT\*.toml'"]
    {
        let folder = Folder::with("pack.toml", pack_with(&format!("include = [{path}]"), "edges = \"FFFF\""));
        let found = folder.and("forêt/tiles.toml", format!("[[tile]]\nid = \"b\"\n{IDLE}")).check(&[]);
        assert_eq!(codes(&found), ["idle-separator"], "{path}");
    }
}

#[test]
fn slips_of_typing_are_named() {
    for (line, code, cause) in [
        ("name = “Mill”", "syntax", "curly quotes"),
        ("name = \"Mill”", "syntax", "curly quotes"),
        ("name =\u{a0}\"Mill\"", "syntax", "no-break"),
        ("name = Mill", "syntax", "must be in quotes"),
        ("count: 2", "syntax", "not a colon"),
        ("sites = [{ id: \"lake\" }]", "syntax", "not a colon"),
        ("[tile.sites]\nid = \"lake\"", "bad-value", "double brackets"),
        ("start = True", "syntax", "small letters"),
        ("sites = [{ id = \"lake\", size = 1,5 }]", "syntax", "decimal comma"),
        ("sites = [{ id = \"lake\", size = \"1,5\" }]", "bad-value", "decimal comma"),
        ("sites = [{ id = \"lake\", at = [0,5, 0,5] }]", "bad-value", "decimal"),
        ("count = \"2\"", "bad-value", "without quotes"),
        (r#"image = "art\mill.png""#, "syntax", "backslash"),
        (r#"image = "art\tower.png""#, "bad-value", "backslash"),
        ("edges = \"FFFF\"", "syntax", "given twice"),
    ] {
        assert_only(&check(pack(&format!("edges = \"FFFF\"\n{line}"))), code, cause);
    }
}

#[test]
fn single_brackets_are_named() {
    assert_only(&check(CHATEAU.replace("[[tile]]", "[tile]")), "syntax", "double brackets");
    let found = check(pack("edges = \"FFFF\"\n[[tile]]\nid = \"b\"\nedges = \"FFFF\"").replace("[[tile]]", "[tile]"));
    assert!(!found.is_empty() && found.iter().all(|found| found.message.contains("double brackets")), "{found:#?}");
}

#[test]
fn other_encodings_are_named() {
    let windows_1252: Vec<u8> = CHATEAU.chars().map(|letter| u8::try_from(letter).unwrap()).collect();
    let found = check(windows_1252);
    assert_only(&found, "syntax", "Windows-1252");
    assert_eq!((found[0].line, found[0].column), (3, 9));
    assert_only(&check(Vec::from_iter(VALID.encode_utf16().flat_map(u16::to_le_bytes))), "syntax", "UTF-16");
}

#[test]
fn an_empty_file_is_told_how_to_begin() {
    assert_only(&check(""), "bad-value", "[pack]");
}

#[test]
fn a_missing_key_comes_with_an_example() {
    assert_only(&check(pack("")), "bad-value", "edges = \"CRFR\"");
}

#[test]
fn a_newer_format_asks_only_for_a_newer_release() {
    assert_only(&check(INVALID.replace("format = 1", "format = 2")), "newer-format", "newer release");
}

#[test]
fn slips_of_the_keyboard_name_their_cause() {
    assert_only(&check(pack("edges = 'FFFF'\n[sites.château]")), "syntax", "write \"château\"");
    assert_only(&check(pack("edges = 'FFFF'\nsites = [{ id = 'lake', at = (0.5, 0.5) }]")), "syntax", "square ones");
    assert_only(&check(pack("edges = 'FFFF'\n[[rules.score]]\n[rules.score]")), "syntax", "double brackets every time");
    assert_only(&check(pack("edges = 'FFFF'\n```")), "syntax", "delete it");
    let cut_in_two = check(pack("[marks.grape]\non = 'farm'\nedges = 'FFFF'"));
    assert!(
        cut_in_two.len() == 2 && cut_in_two.iter().all(|found| found.help[0].contains("heading")),
        "{cut_in_two:?}"
    );
}

#[test]
fn letters_may_run_together_beside_a_terrains_name() {
    let tile = |edges| check(pack(&format!("edges = '{edges}'\nsegments = [{{ kind = 'city', joins = ['N'] }}]")));
    assert_eq!(codes(&tile("city FFF")), CLEAN);
    assert_only(&tile("citty FFF"), "unknown-name", "did you mean `city`?");
    assert_only(&tile("city"), "bad-value", "this gives 1 edge");
}

#[test]
fn a_board_is_found_however_its_tables_are_written() {
    let dotted = "board.packs = ['base']\nboard.players = ['red']\nboard.expect = { red = 99 }\n\
        turn = [{ player = 'red', tile = 'base/city-cap', at = [0, 0] }]";
    let quoting = "[board]\npacks = ['base']\nplayers = ['red']\nexpect = { red = 99 }\ndescription = '''\n[pack]\n'''";
    for board in [dotted, quoting] {
        assert_only(&Folder::with("game.toml", board).check(&[]), "score-mismatch", "not 99");
    }
}

#[test]
fn a_merge_conflict_is_named_in_a_pack_and_in_its_rulebook() {
    for file in ["pack.toml", "rules.md"] {
        let folder = Folder::empty();
        folder.ok(&["init", "."]);
        let found = folder.appending(file, "<<<<<<< HEAD\nfarms = 1\n=======\nfarms = 3\n>>>>>>> theirs\n").check(&[]);
        assert!(found[0].message.contains("merge conflict that is not resolved"), "{found:?}");
    }
}
