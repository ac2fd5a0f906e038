//! What `check` prints, and how it exits.

use serde_json::json;

use crate::harness::*;

pub const FORMATS: [&str; 5] = ["human", "short", "json", "github", "sarif"];
const MISCOUNTED: &str = "edges = \"FFFF\"\nfarms = 2";

#[test]
fn every_format_has_the_three_exit_codes() {
    let folder = Folder::with("warned.toml", pack(IDLE)).and("wrong.toml", pack(MISCOUNTED));
    for format in FORMATS {
        let status = |arguments: &[&str]| folder.run(&[&["check", "--format", format], arguments].concat()).status;
        assert_eq!([status(&["base"]), status(&["warned.toml"])], [0, 0], "{format}");
        assert_eq!([status(&["wrong.toml"]), status(&["warned.toml", "--deny", "warnings"])], [1, 1], "{format}");
        assert_eq!([status(&["absent.toml"]), status(&["--no-such-flag"])], [2, 2], "{format}");
    }
}

#[test]
fn a_folder_without_a_pack_is_no_success() {
    let run = Folder::with("Cargo.toml", "[package]").run(&["check"]);
    assert_eq!(run.status, 2);
    assert!(run.err.contains("there is no pack"), "{run:?}");
}

#[test]
fn every_format_gives_the_same_place() {
    let folder = Folder::with("pack.toml", pack(MISCOUNTED));
    let print = |format| folder.run(&["check", "--format", format]);
    let message = "this tile has 1 farm, but `farms` says 2";
    assert!(print("human").out.contains("[pack.toml:8:9]"));
    assert_eq!(print("short").out, format!("pack.toml:8:9: error[farm-count]: {message} (tile a)\n"));
    let command = format!("::error file=pack.toml,line=8,col=9,endColumn=10,title=farm-count::tile a: {message}%0A");
    assert!(print("github").out.starts_with(&command));

    let found = print("json").json();
    let contract = json!({ "code": "farm-count", "severity": "error", "message": message,
        "file": "pack.toml", "line": 8, "column": 9, "tile": "a" });
    for (key, value) in contract.as_object().unwrap() {
        assert_eq!(&found["diagnostics"][0][key], value, "{key}");
    }

    let log = print("sarif").json();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    assert_eq!([&log["version"], &result["ruleId"], &result["level"]], ["2.1.0", "farm-count", "error"]);
    assert_eq!(run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"], "farm-count");
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    assert!(rules.iter().all(|rule| rule["fullDescription"]["text"].as_str().is_some_and(|text| !text.is_empty())));
    let region = json!({ "startLine": 8, "startColumn": 9, "endLine": 8, "endColumn": 10 });
    let place = json!({ "artifactLocation": { "uri": "pack.toml" }, "region": region });
    assert_eq!(result["locations"][0]["physicalLocation"], place);
}

#[test]
fn a_clean_pack_gives_empty_reports() {
    let folder = Folder::empty();
    let print = |format| folder.ok(&["check", "base", "--format", format]);
    let boards = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tiles/base/boards")).unwrap().count();
    assert_eq!(print("human").out, format!("Checked 1 pack and {boards} boards, with 72 tiles: all is well\n"));
    assert_eq!([print("short").out, print("github").out], ["", ""]);
    assert_eq!(print("json").json(), json!({ "diagnostics": [] }));
    assert_eq!(print("sarif").json()["runs"][0]["results"], json!([]));
}

#[test]
fn a_fault_of_the_whole_pack_has_no_tile() {
    let found = check(pack_with("total = 2", "edges = \"FFFF\""));
    assert_eq!((codes(&found), &found[0].tile), (vec!["total-mismatch"], &None));
}

#[test]
fn the_order_depends_on_neither_arguments_nor_threads() {
    let folder = Folder::with("b/pack.toml", crate::generate::pack(1, 200)).and("a.toml", INVALID);
    for format in FORMATS {
        let print = |paths: &[&str]| folder.run(&[&["check", "--format", format], paths].concat()).out;
        assert!(print(&[]) == print(&["b", "a.toml", "b/pack.toml"]), "{format}");
    }
    let found = folder.check(&[]);
    assert_eq!([&found[0].file, &found[found.len() - 1].file], ["a.toml", "b/pack.toml"]);
    assert!(found.is_sorted_by_key(|found| (found.file.clone(), found.line, found.column)));
}

#[test]
fn a_pipe_gets_no_escape_codes_even_from_the_pack() {
    let folder = Folder::with("escaped.toml", pack("edges = \"FFFF\"\n\"\\u001b[31m\" = 1"))
        .and("raw.toml", pack("edges = \"FFF\" # \u{9b}31m"))
        .and("broken.toml", pack("edges = \u{1b}[31m"))
        .and("invalid.toml", INVALID);
    for format in ["human", "short", "github"] {
        let run = folder.run(&["check", "--format", format]);
        assert_eq!(run.status, 1);
        assert!(!run.out.contains(|letter: char| letter.is_control() && letter != '\n'), "{:?}", run.out);
    }
}

#[test]
fn odd_names_are_escaped_for_github_and_sarif() {
    let folder = Folder::with("50%, é.toml", pack("edges = \"FFFF\"\n\"100%\\r\\n::notice::[a](b)\" = 1"));
    let commands = folder.run(&["check", "--format", "github"]).out;
    assert_eq!(commands.lines().count(), 1);
    assert!(commands.starts_with("::error file=50%25%2C é.toml,"), "{commands}");
    assert!(commands.contains("100%25%0D%0A::notice::"), "{commands}");

    let log = folder.run(&["check", "--format", "sarif"]).json();
    let result = &log["runs"][0]["results"][0];
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "50%25%2C%20%C3%A9.toml");
    assert!(result["message"]["text"].as_str().unwrap().contains("a\\](b)"));
}

#[test]
fn braces_are_doubled_in_sarif() {
    let log = Folder::with("pack.toml", pack("edges = 'FFFF'\n'{0}' = 1")).run(&["check", "--format", "sarif"]).json();
    assert!(log["runs"][0]["results"][0]["message"]["text"].as_str().unwrap().contains("`{{0}}`"), "{log}");
}

#[test]
fn a_pack_with_errors_is_not_exported() {
    let folder = Folder::with("pack.toml", pack(MISCOUNTED));
    let run = folder.run(&["export", ".", "--to", "json", "-o", "out.json"]);
    assert_eq!((run.status, run.out.as_str()), (1, ""));
    assert!(run.err.contains("farm-count") && !folder.path().join("out.json").exists(), "{run:?}");
}
