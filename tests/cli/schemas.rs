//! The JSON Schemas, and the export that one of them describes.

use std::path::Path;

use serde_json::{Value, json};

use crate::harness::*;

fn read(path: &str) -> String {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
    text.unwrap_or_else(|error| panic!("{path}: {error}")).replace("\r\n", "\n")
}

fn validator(name: &str) -> jsonschema::Validator {
    jsonschema::validator_for(&Folder::empty().ok(&["schema", name]).json()).unwrap()
}

fn complaints(validator: &jsonschema::Validator, value: &Value) -> Vec<String> {
    validator.iter_errors(value).map(|error| format!("{}: {error}", error.instance_path)).collect()
}

#[test]
fn the_published_schemas_are_current() {
    for name in ["pack", "board", "theme", "translation", "check", "export", "score", "simulation"] {
        let path = format!("schemas/{name}.schema.json");
        let is_current = read(&path) == Folder::empty().ok(&["schema", name]).out;
        assert!(is_current, "run: cargo run -- schema {name} > {path}");
    }
}

#[test]
fn right_packs_validate_and_a_misspelt_key_does_not() {
    let schema = validator("pack");
    let bundled = BUNDLED.into_iter().chain(MODELS).map(|name| read(&format!("tiles/{name}/pack.toml")));
    for text in bundled.chain([VALID.into(), crate::generate::pack(1, 200)]) {
        assert_eq!(complaints(&schema, &toml::from_str(&text).unwrap()), CLEAN);
    }
    assert!(!schema.is_valid(&toml::from_str(&pack("edges = \"FFFF\"\ncuont = 2")).unwrap()));
}

#[test]
fn exports_validate() {
    let (schema, folder) = (validator("export"), Folder::with("valid.toml", VALID));
    for name in BUNDLED.into_iter().chain(MODELS).chain(["valid.toml"]) {
        assert_eq!(complaints(&schema, &folder.ok(&["export", name, "--to", "json"]).json()), CLEAN, "{name}");
    }
    assert!(!schema.is_valid(&json!({ "format": 1 })));
}

/// Later releases may add keys, so objects need only hold the expected ones.
fn holds(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (_, Value::Object(keys)) => keys.iter().all(|(key, value)| holds(&found[key], value)),
        (Value::Array(found), Value::Array(items)) => {
            found.len() == items.len() && found.iter().zip(items).all(|(found, item)| holds(found, item))
        }
        _ => found == expected,
    }
}

#[test]
fn the_export_keeps_its_contract() {
    let text = pack_with(
        "name = \"Riverside\"\nrequires = [\"base\"]",
        r#"count = 4
        edges = "CRFR"
        segments = [{ kind = "city", joins = ["N"], marks = ["pennant"] }, { kind = "road", joins = ["E", "W"] }]"#,
    );
    let export = Folder::with("pack.toml", text).ok(&["export", ".", "--to", "json"]).json();
    let contract = json!({ "format": 1, "pack": { "id": "test", "name": "Riverside" }, "tiles": [{
        "id": "a", "count": 4, "shape": "square",
        "edges": { "N": "city", "E": "road", "S": "field", "W": "road" },
        "segments": [
            { "kind": "city", "sides": ["N"], "marks": ["pennant"], "claimable": true },
            { "kind": "road", "sides": ["E", "W"], "marks": [], "claimable": true }],
        "farms": [{ "sides": ["EL", "WR"], "cities": [0] }, { "sides": ["ER", "SL", "SR", "WL"], "cities": [] }],
        "sites": [], "links": [], "marks": [] }] });
    assert!(holds(&export, &contract), "{export}");
    for part in ["segments", "farms"].iter().flat_map(|key| export["tiles"][0][key].as_array().unwrap()) {
        assert!(part["outline"][0][0].as_array().unwrap().len() >= 3);
        assert!([0, 1].iter().all(|&axis| (0.0..1.0).contains(&part["point"][axis].as_f64().unwrap())));
    }
}
