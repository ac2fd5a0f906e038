//! Where results go: never over a designer's files, and never in a format that was guessed.

use std::fs;

use crate::harness::*;

fn starter() -> Folder {
    let folder = Folder::empty();
    folder.ok(&["init", "p"]);
    folder
}

#[track_caller]
fn assert_refused(folder: &Folder, command: &str, words: &str) {
    let run = folder.run(&command.split(' ').collect::<Vec<_>>());
    assert!(run.status == 2 && run.err.contains(words), "{command}: {run:?}");
}

#[test]
fn no_result_takes_the_name_of_a_source() {
    let folder = starter().and("other/pack.toml", "mine").and("tiles.XML", "mine");
    for command in [
        "export p --to json",
        "export p --to jcloisterzone",
        "doc p --format html",
        "simulate p --games 1 --format json",
    ] {
        for file in ["other/pack.toml", "p/boards/market.toml", "tiles.XML"] {
            let before = fs::read(folder.path().join(file)).unwrap();
            assert_refused(&folder, &format!("{command} -o {file}"), "not for a result");
            assert_eq!(fs::read(folder.path().join(file)).unwrap(), before);
        }
    }
}

#[test]
fn a_picture_that_an_svg_links_to_is_one_of_the_packs_files() {
    let svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><image href='a.png' width='9' height='9'/></svg>";
    let folder = Folder::with("pack.toml", pack("edges = 'FFFF'\nimage = 'art/a.svg'")).and("art/a.svg", svg);
    image::RgbImage::new(9, 9).save(folder.path().join("art/a.png")).unwrap();
    assert_refused(&folder, "render . -o art", "one of the pack's own files");
}

#[test]
fn a_files_name_must_agree_with_its_format() {
    let folder = starter();
    assert_refused(&folder, "simulate p --games 1 -o report.pdf", "does not say which format");
    assert_refused(&folder, "simulate p --games 1 -o report.html --format json", "disagree");
    assert_refused(&folder, "render p/boards/market.toml -o board.jpg", "end the name with .png or .svg");
    assert_refused(&folder, "render p -o all.png", "there are 3 designs");
    folder.ok(&["render", "p", "--only", "orchard", "-o", "one.svg"]);
    assert!(fs::read_to_string(folder.path().join("one.svg")).unwrap().starts_with("<svg"));
}

#[test]
fn render_names_its_output_unless_told() {
    let folder = starter();
    folder.ok(&["render", "p", "--size", "16"]);
    folder.ok(&["render", "p/boards/market.toml", "--size", "16"]);
    assert!(["p-pictures/orchard.png", "market.png"].iter().all(|file| folder.path().join(file).is_file()));
}

#[test]
fn the_pack_is_the_current_folder_unless_named() {
    let folder = Folder::with("pack.toml", pack("edges = 'FFFF'"));
    for command in ["show", "render", "sheet", "doc"] {
        folder.ok(&[command]);
        assert_refused(&Folder::empty(), command, "has no pack.toml");
    }
    assert_refused(&starter(), "score p", "`p/boards/market.toml`");
}

#[test]
fn pages_and_their_cuts_do_not_replace_each_other() {
    let folder = starter();
    folder.ok(&["sheet", "p", "-o", "pages.svg"]);
    folder.ok(&["sheet", "p", "--cutter", "-o", "cuts.svg"]);
    assert_refused(&folder, "sheet p --cutter -o pages.svg", "would replace each other");
    assert_refused(&folder, "sheet p -o cuts.svg", "would replace each other");
}

#[test]
fn print_settings_that_clash_or_do_nothing_are_refused() {
    for flag in ["--sticker-size 43", "--core 1", "--back-offset 1,1"] {
        assert_refused(&Folder::empty(), &format!("sheet cathars {flag}"), "does nothing without");
    }
    let clash = check(pack("edges = 'FFFF'\n[print]\nmake = 'stickers'\nduplex = 'long'"));
    assert_only(&clash, "bad-value", "printed on one side");
}

#[test]
fn a_file_of_the_wrong_kind_gets_one_message() {
    let folder = starter().and("tiles.xml", "<defs/>");
    for command in ["show", "sheet", "doc", "preview"] {
        assert_refused(&folder, &format!("{command} p/boards/market.toml"), "is a board, not a pack");
        assert_refused(&folder, &format!("{command} tiles.xml"), "`tilewright import`");
        assert_refused(&folder, &format!("{command} p/pak.toml"), "there is no file or folder");
    }
}

#[test]
fn every_engine_lists_the_tiles_whose_rules_it_does_not_get() {
    let folder = starter();
    for engine in ["jcloisterzone", "tts", "tiled"] {
        let said = folder.ok(&["export", "p", "--to", engine, "--size", "16"]).err;
        let notice = said.split_once("2 tiles are exported without the `[rules]` of `p`").map(|(_, rest)| rest);
        assert_eq!(notice.and_then(|rest| rest.lines().nth(1)), Some("    market, market-gate"), "{said}");
    }
}

#[test]
fn a_dash_is_the_standard_output() {
    let tiles = "<defs><tiles><tile id='a'><field>NL NR EL ER SL SR WL WR</field></tile></tiles></defs>";
    let folder = starter().and("tiles.xml", tiles);
    let results: [(&str, &[u8]); 9] = [
        ("export p --to json -o -", b"{"),
        ("export p --to jcloisterzone --size 16 -o -", b"PK"),
        ("sheet p -o -", b"%PDF"),
        ("doc p -o -", b"<!DOCTYPE html>"),
        ("render p --only orchard -o -", b"\x89PNG"),
        ("render p --contact --format svg -o -", b"<svg"),
        ("simulate p --games 1 --format json -o -", b"{"),
        ("simulate p --games 1 -o report.txt --save-board -", b"#"),
        ("import tiles.xml -o -", b"format = 1"),
    ];
    for (command, start) in results {
        let run = folder.command().args(command.split(' ')).assert().success();
        assert!(run.get_output().stdout.starts_with(start), "{command}: {run}");
    }
    assert_refused(&folder, "render p -o -", "there are 3 designs");
    assert_refused(&folder, "export p --to tiled -o -", "cannot hold a folder");
    assert_refused(&folder, "doc p --format markdown -o -", "cannot hold a page and its folder");
    assert_refused(&folder, "simulate p --save-board -", "the same file");
    assert_eq!(folder.names("."), ["p", "report.txt", "tiles.xml"]);
}
