//! `release`.

use std::io::Read;

use crate::harness::*;

fn unzipped(folder: &Folder, name: &str) -> std::collections::BTreeMap<String, Vec<u8>> {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(folder.path().join(name)).unwrap()).unwrap();
    let indexes = 0..archive.len();
    let entry = |index| {
        let (mut entry, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (String::from_utf8_lossy(entry.name_raw()).into_owned(), bytes)
    };
    indexes.map(entry).collect()
}

#[test]
fn the_zip_has_what_the_single_commands_make() {
    let more =
        "[translations]\nde = 'de.toml'\n[print]\ntheme = 'flat'\nmargin-left = 40\n[pieces.coin]\nlook = 'chest'";
    let folder = starter().appending("fair/pack.toml", more).and("fair/de.toml", "");
    folder.ok(&["release", "fair", "--base-url", "https://a.example/fair"]);
    let files = unzipped(&folder, "fair-0.1.zip");
    let same = [
        ("fair-rules-en-a4.pdf", "doc fair -o made.pdf"),
        ("fair-rules-de-letter.pdf", "doc fair --language de --paper letter -o made.pdf"),
        // The designer's margin is for their own printer.
        ("fair-tiles-letter.pdf", "sheet fair --paper letter --margin 5 -o made.pdf"),
        ("jcloisterzone/fair.jca", "export fair --to jcloisterzone --theme flat -o made.jca"),
        ("json/fair.json", "export fair --to json --theme flat -o made.json"),
    ];
    for (name, command) in same {
        let arguments = Vec::from_iter(command.split(' '));
        folder.ok(&arguments);
        assert!(files[name] == std::fs::read(folder.path().join(arguments.last().unwrap())).unwrap(), "{name}");
    }
    let others = ["fair-rules-en-letter.pdf", "fair-rules-de-a4.pdf", "fair-tiles-a4.pdf", "tiled/fair.tsx"];
    assert!(others.iter().all(|&name| files.contains_key(name)), "{:?}", files.keys());
    let width = |name: &str| image::load_from_memory(&files[name]).unwrap().width();
    assert_eq!([width("pictures/market-gate.png"), width("pictures/pieces/coin.png")], [600, 267]);
    assert!(String::from_utf8_lossy(&files["tts/fair.json"]).contains("https://a.example/fair/"));
}

#[test]
fn an_export_that_cannot_hold_the_pack_is_left_out_with_the_reason() {
    let folder = Folder::with("pack.toml", pack_with("version = '../1 beta'", "shape = 'double'\nedges = 'FFFFFF'"));
    let run = folder.ok(&["release", "-o", "out"]);
    assert_says(&run.err, &["the export to JCloisterZone is left out", "give --base-url"]);
    let [name] = &folder.names("out")[..] else { panic!("{run:?}") };
    let files = unzipped(&folder, &format!("out/{name}"));
    assert!(files.contains_key("tts/test.json") && !files.keys().any(|name| name.starts_with("jcloisterzone")));
    // Nothing of the designer's own computer is published.
    assert!(!String::from_utf8_lossy(&files["tts/test.json"]).contains("file:"));
    assert!(folder.run(&["release", "-o", "out.pdf"]).err.contains(".zip"));
}
