//! Every code's wrong example gives that code alone, and its right example gives nothing.

#[path = "support/examples.rs"]
mod examples;

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use examples::{Example, blocks};

/// A checkout on Windows may have turned the pages' line ends into CRLF.
fn unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n")
}

fn explain(arguments: &[&str]) -> String {
    let run = cargo_bin_cmd!("tilewright").arg("explain").args(arguments).assert().success();
    unix_lines(&String::from_utf8_lossy(&run.get_output().stdout))
}

fn codes() -> Vec<String> {
    let list = explain(&[]);
    let codes: Vec<String> = list.lines().filter_map(|line| line.split_whitespace().next()).map(String::from).collect();
    assert!(codes.iter().any(|code| code == "syntax"), "not a list of codes:\n{list}");
    codes
}

/// The wrong example and the right one.
fn examples_of(code: &str) -> [Example; 2] {
    let page = explain(&[code]);
    let parts = page.split_once("\nWrong:\n").and_then(|(_, rest)| rest.split_once("\nRight:\n"));
    let (wrong, right) = parts.unwrap_or_else(|| panic!("{code} needs a line `Wrong:` and then a line `Right:`"));
    [wrong, right].map(|part| Example::new(&blocks(part)))
}

#[test]
fn wrong_examples_give_their_code_and_right_ones_nothing() {
    let mut faults = Vec::new();
    for code in codes() {
        let [wrong, right] = examples_of(&code).map(|example| example.check());
        if wrong.is_empty() || wrong.iter().any(|(found, _)| *found != code) {
            faults.push(format!("{code}: the wrong example gives {wrong:?}"));
        }
        if !right.is_empty() {
            faults.push(format!("{code}: the right example gives {right:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn summaries_fit_in_a_table_cell() {
    for code in codes() {
        let page = explain(&[code.as_str()]);
        // The first paragraph is the code and its level.
        let summary = page.split("\n\n").nth(1).unwrap_or_default();
        assert!(summary.ends_with('.') && !summary.contains(['|', '\n']), "{code}: {summary:?}");
    }
}

#[test]
fn the_reference_page_is_current() {
    let page = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/codes.md")).unwrap_or_default();
    assert!(unix_lines(&page) == explain(&["--all"]), "run `cargo run -q -- explain --all > docs/codes.md`");
}
