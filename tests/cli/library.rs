//! The public API, which must give what the program gives.

use std::fs;

use tilewright::{ExportOptions, Pack, Target};

use crate::harness::*;

#[test]
fn a_loaded_pack_tells_its_sides_segments_and_farms() {
    let pack = Pack::load("cathars").unwrap();
    assert_eq!((pack.id(), pack.name(), pack.tiles().len()), ("cathars", "Cathars", 4));
    let base = pack.required().next().unwrap();
    assert_eq!(base.tiles().map(|tile| tile.count()).sum::<u32>(), 72);

    let tile = pack.tile("Siege-Road").unwrap();
    let sides: Vec<_> = tile.sides().iter().map(|side| (side.name, side.terrain)).collect();
    assert_eq!(sides, [("N", "city"), ("E", "road"), ("S", "field"), ("W", "road")]);
    let segments: Vec<_> =
        tile.segments().into_iter().map(|segment| (segment.kind, segment.sides, segment.marks)).collect();
    assert_eq!(segments, [("city", vec!["N"], vec!["besieged"]), ("road", vec!["E", "W"], vec![])]);
    let farms: Vec<_> = tile.farms().into_iter().map(|farm| (farm.sides.join(" "), farm.cities)).collect();
    assert_eq!(farms, [("EL WR".into(), vec![0]), ("ER SL SR WL".into(), vec![])]);
    assert!(pack.tile("nothing").is_none());
}

#[test]
fn mistakes_come_back_as_a_report() {
    let error = Pack::from_bytes(pack("edges = \"RFFF\"").as_bytes()).unwrap_err();
    assert_eq!(
        error.report().unwrap().findings().map(|finding| finding.code).collect::<Vec<_>>(),
        ["unconnected-side"]
    );
    assert!(error.to_string().contains("pack.toml:7:"), "{error}");
    assert_eq!(Pack::from_bytes(pack(IDLE).as_bytes()).unwrap().warnings().findings().len(), 1);

    let missing = Pack::load("fisherman").unwrap_err();
    assert_eq!((missing.report().is_none(), missing.advice()), (true, Some("did you mean `fishermen`?")));
}

#[test]
fn check_plays_the_boards_too() {
    let board = "[board]\nplayers = [\"red\"]\nexpect = { red = 1 }";
    let folder = Folder::with("pack.toml", pack("edges = \"FFFF\"")).and("boards/wrong.toml", board);
    let report = tilewright::check(folder.path()).unwrap();
    assert_eq!(report.findings().map(|finding| finding.code).collect::<Vec<_>>(), ["score-mismatch"]);
    assert!(tilewright::check(folder.path().join("nothing")).is_err());
}

#[test]
fn pictures_and_exports_are_the_programs_own() {
    let folder = Folder::with("pack.toml", pack("edges = \"FFFF\"\nsites = [{ id = \"monastery\" }]"));
    let pack = Pack::load(folder.path()).unwrap();
    let written = |name: &str| fs::read(folder.path().join("out").join(name)).unwrap();
    let tile = pack.tile("a").unwrap();
    ["png", "svg"]
        .into_iter()
        .for_each(|format| drop(folder.ok(&["render", ".", "-o", "out", "--size", "40", "--format", format])));
    assert!(tile.to_png(40).unwrap() == written("a.png") && tile.to_svg(40).unwrap().as_bytes() == written("a.svg"));
    assert!(tile.to_png(0).is_err() && tile.to_svg(u32::MAX).is_err());

    let targets: [(Target, &[&str]); 4] = [
        (Target::Json, &["json", "-o", "out/test.json"]),
        (Target::JCloisterZone, &["jcloisterzone", "-o", "out/test.jca"]),
        (
            Target::TabletopSimulator { base_url: "https://example.org/a".into() },
            &["tts", "-o", "out", "--base-url", "https://example.org/a"],
        ),
        (Target::Tiled, &["tiled", "-o", "out"]),
    ];
    for (target, arguments) in targets {
        folder.ok(&[&["export", ".", "--to"], arguments].concat());
        let files = pack.export(target.clone(), &ExportOptions::default()).unwrap().files;
        assert!(!files.is_empty() && files.iter().all(|file| file.bytes == written(&file.name)), "{target:?}");
    }
}

#[test]
fn a_tile_is_left_out_only_on_request() {
    let text = pack("edges = \"FFFF\"\n[[tile]]\nid = \"wide\"\nshape = \"double\"\nedges = \"FFFFFF\"");
    let pack = Pack::from_bytes(text.as_bytes()).unwrap();
    let refusal = pack.export(Target::JCloisterZone, &ExportOptions::default()).unwrap_err().to_string();
    assert!(refusal.contains("left out") && refusal.ends_with(": wide"), "{refusal}");
    let mut options = ExportOptions::default();
    options.skip_unsupported = true;
    assert_eq!(pack.export(Target::JCloisterZone, &options).unwrap().losses, [refusal]);
}

#[test]
fn packs_and_errors_cross_threads() {
    let pack = std::thread::spawn(|| Pack::load("half-abbeys")).join().unwrap().unwrap();
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| pack.tiles().len()).join().unwrap()), 1);
}
