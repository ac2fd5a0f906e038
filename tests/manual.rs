//! The tiles that the manual shows check clean.

#[path = "support/examples.rs"]
mod examples;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use examples::{Example, blocks};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The page of codes is left out: half of its examples are wrong on purpose.
fn pages() -> Vec<PathBuf> {
    let root = Path::new(ROOT);
    let mut pages: Vec<PathBuf> = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()).collect();
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md") && !page.ends_with("codes.md"));
    pages.push(root.join("README.md"));
    pages.sort();
    pages
}

#[test]
fn every_tile_in_the_manual_checks_clean() {
    let (mut checked, mut faults) = (0, Vec::new());
    for page in pages() {
        let markdown = fs::read_to_string(&page).unwrap_or_else(|error| panic!("{}: {error}", page.display()));
        for block in blocks(&markdown).iter().filter(|block| block.is_pack_file() && block.text.contains("[[tile]]")) {
            checked += 1;
            let found = Example::new(std::slice::from_ref(block)).check();
            if !found.is_empty() {
                faults.push(format!("{} gives {found:?} for\n{}", page.display(), block.text));
            }
        }
    }
    assert!(checked > 0, "the manual has no examples");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_example_packs_check_clean() {
    cargo_bin_cmd!("tilewright")
        .current_dir(ROOT)
        .args(["check", "docs/examples", "--deny", "warnings"])
        .assert()
        .success();
}
