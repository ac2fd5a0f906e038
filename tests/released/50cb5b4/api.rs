//! A program that uses the whole public API of this release. It must go on compiling, and passing, as it is.

use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tilewright::{
    Error, Export, ExportOptions, ExportedFile, Farm, Finding, Pack, Report, Segment, Severity, Side, Target, Tile,
    check, check_bytes,
};

use crate::compare::Comparison;
use crate::release::Release;

const MISSPELT: &[u8] = include_bytes!("inputs/errors/unknown-key.toml");
const STARTED: &[u8] = include_bytes!("inputs/started/pack.toml");

fn release() -> Release {
    Release::named("50cb5b4")
}

fn load(path: &str) -> Pack {
    Pack::load(release().copy_of_inputs().path().join(path)).unwrap()
}

#[test]
fn types_keep_their_traits() {
    fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn comparable<T: Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn copied<T: Copy>() {}
    fn ordered<T: Ord + Display>() {}
    fn error<T: std::error::Error + 'static>() {}

    plain::<(Pack, Tile, Report, Error, Export, ExportedFile, ExportOptions)>();
    comparable::<(Side, Segment, Farm, Finding, Severity, Target)>();
    copied::<(Tile, Severity)>();
    ordered::<Severity>();
    error::<Error>();
    assert!(Severity::Warning < Severity::Error);
    assert_ne!(Target::Json, Target::Tiled);
}

#[test]
fn a_pack_loads_by_name_by_path_and_from_memory() {
    let base: Result<Pack, Error> = Pack::load("base");
    assert_eq!(base.unwrap().name(), release().answer("export-base")["pack"]["name"]);
    assert_eq!(Pack::load(PathBuf::from("cathars")).unwrap().id(), "cathars");
    assert_eq!(Pack::from_bytes(STARTED).unwrap().id(), load("started/pack.toml").id());

    let (pack, recorded) = (load("everything"), release().answer("export-everything"));
    let names: [&str; 2] = [pack.id(), pack.name()];
    assert_eq!(json!(names), json!([recorded["pack"]["id"], recorded["pack"]["name"]]));
    let required: Vec<Pack> = pack.required().collect();
    assert_eq!(pack.required().len(), required.len());
    assert_eq!(json!(required.iter().map(Pack::id).collect::<Vec<_>>()), recorded["requires"]);
    assert_eq!(pack.tile("GLADE").map(Tile::id), Some("glade"));
    assert!(pack.tile("no-such-tile").is_none());
}

/// In the form of the JSON export. The patterns give each field its type.
fn as_exported<'a>(tile: Tile<'a>) -> Value {
    let (id, count): (&'a str, u32) = (tile.id(), tile.count());
    let (sides, segments, farms): (Vec<Side<'a>>, Vec<Segment<'a>>, Vec<Farm<'a>>) =
        (tile.sides(), tile.segments(), tile.farms());
    let side = |Side { name, terrain, .. }: Side<'a>| -> (&'a str, &'a str) { (name, terrain) };
    let segment = |Segment { kind, sides, marks, claimable, .. }: Segment<'a>| {
        let _: (&'a str, &Vec<&'a str>, &Vec<&'a str>, bool) = (kind, &sides, &marks, claimable);
        json!({ "kind": kind, "sides": sides, "marks": marks, "claimable": claimable })
    };
    let farm = |Farm { sides, cities, marks, .. }: Farm<'a>| {
        let _: (&Vec<String>, &Vec<usize>, &Vec<&'a str>) = (&sides, &cities, &marks);
        json!({ "sides": sides, "cities": cities, "marks": marks })
    };
    json!({
        "id": id,
        "count": count,
        "edges": Value::from_iter(sides.into_iter().map(side)),
        "segments": Value::from_iter(segments.into_iter().map(segment)),
        "farms": Value::from_iter(farms.into_iter().map(farm)),
    })
}

#[test]
fn tiles_hold_what_the_release_exported() {
    let (pack, recorded) = (load("everything"), release().answer("export-everything"));
    let recorded = recorded["tiles"].as_array().unwrap();
    assert_eq!(pack.tiles().len(), recorded.len());
    for (tile, recorded) in pack.tiles().zip(recorded) {
        // The recording says more than a `Tile` does, so it takes the place of the later answer.
        assert_eq!(Comparison::differences(&as_exported(tile), recorded, &Value::Null), [""; 0], "{tile:?}");
        let clockwise = recorded["edges"].as_object().unwrap().keys();
        assert!(tile.sides().iter().map(|side| side.name).eq(clockwise), "{tile:?}");
    }
}

#[test]
fn a_tile_is_drawn_at_the_size_asked_for() {
    let pack = Pack::from_bytes(STARTED).unwrap();
    let tile: Tile<'_> = pack.tile("market").unwrap();
    let (svg, png): (Result<String, Error>, Result<Vec<u8>, Error>) = (tile.to_svg(8192_u32), tile.to_png(16_u32));
    assert!(roxmltree::Document::parse(&svg.unwrap()).unwrap().root_element().has_tag_name("svg"));
    assert_eq!(crate::answer::Form::Pixels.read(&png.unwrap()).unwrap(), release().answer("pixels-16"));

    let error: Error = tile.to_png(0).unwrap_err();
    let advice: Option<&str> = error.advice();
    assert!(advice.is_some() && error.report().is_none() && tile.to_svg(0).is_err());
}

#[test]
fn every_target_gets_its_files() {
    let pack = Pack::from_bytes(STARTED).unwrap();
    let tabletop = Target::TabletopSimulator { base_url: String::from("https://example.org/started") };
    let targets = [
        (Target::Json, "started.json"),
        (Target::JCloisterZone, "started.jca"),
        (tabletop, "started.json"),
        (Target::Tiled, "started.tsx"),
    ];
    for (target, main_file) in targets {
        let export: Result<Export, Error> = pack.export(target.clone(), &ExportOptions::default());
        let Export { files, losses, .. } = export.unwrap();
        let (files, losses): (Vec<ExportedFile>, Vec<String>) = (files, losses);
        let ExportedFile { name, bytes, .. } = files.into_iter().find(|file| file.name == main_file).unwrap();
        let (name, bytes): (String, Vec<u8>) = (name, bytes);
        assert!(!bytes.is_empty(), "{name}");
        assert_eq!(losses.is_empty(), target == Target::Json, "{losses:?}");
        if let Target::TabletopSimulator { base_url } = &target {
            assert!(String::from_utf8_lossy(&bytes).contains(base_url));
        }
        if target == Target::Json {
            let (recorded, given) = (release().answer("export-started"), serde_json::from_slice(&bytes).unwrap());
            assert_eq!(Comparison::differences(&recorded, &given, &Value::Null), [""; 0]);
        }
    }
}

#[test]
fn a_tile_is_left_out_only_if_the_options_allow_it() {
    let (pack, mut options) = (load("neighbour"), ExportOptions::default());
    assert!(!options.skip_unsupported && pack.export(Target::JCloisterZone, &options).is_err());
    options.skip_unsupported = true;
    let losses = pack.export(Target::JCloisterZone, &options).unwrap().losses;
    assert!(losses.iter().any(|loss| loss.contains("far-keep")), "{losses:?}");
}

#[test]
fn check_finds_what_the_release_found() {
    let inputs = release().copy_of_inputs();
    for (folder, severity) in [("errors", Severity::Error), ("warnings", Severity::Warning)] {
        let report: Report = check(inputs.path().join(folder)).unwrap();
        assert_eq!(report.has_errors(), severity == Severity::Error);
        for recorded in release().answer(&format!("check-{folder}"))["diagnostics"].as_array().unwrap() {
            let is_it = |found: Finding| {
                json!([found.code, found.severity.to_string(), found.line, found.tile])
                    == json!([recorded["code"], recorded["severity"], recorded["line"], recorded["tile"]])
                    && found.severity == severity
                    && Path::new(found.file).ends_with(recorded["file"].as_str().unwrap())
            };
            assert!(report.findings().any(is_it), "{recorded}\n{report}");
        }
    }
    let missing: Error = check(inputs.path().join("no-such-folder")).unwrap_err();
    assert!(missing.report().is_none() && !missing.to_string().is_empty());
}

#[test]
fn errors_stop_a_pack_and_warnings_come_with_it() {
    let report: Report = check_bytes(MISSPELT);
    let finding: Finding<'_> = report.findings().next().unwrap();
    let Finding { code, severity, message, file, line, column, tile, help, .. } = finding.clone();
    let _: (&'static str, Severity, &str, &str, usize, usize, Option<&str>, &[String]) =
        (code, severity, message, file, line, column, tile, help);
    assert_eq!((code, column, tile), ("unknown-key", 1, Some("meadow")));
    assert!(!message.is_empty() && !help.is_empty());
    assert!(finding.to_string().starts_with(&format!("{file}:{line}:{column}: {severity}[{code}]")));
    assert!(report.to_string().contains(&finding.to_string()));

    let error: Error = Pack::from_bytes(MISSPELT).unwrap_err();
    let cause: Option<&Report> = error.report();
    assert_eq!(cause.unwrap().findings().next(), Some(finding));

    let pack = load("warnings/idle-separator.toml");
    let warnings: &Report = pack.warnings();
    assert!(!warnings.has_errors() && warnings.findings().any(|found| found.code == "idle-separator"));
    assert_eq!(Report::default().findings().len(), 0);
}
