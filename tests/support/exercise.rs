//! What the fuzzer and its seeded twin do with some bytes. Nothing may panic or hang, and what passes must print.

use std::fs;

use tilewright::{Pack, Report};

const PAINTED: &str = "[pack]\nid = 'm'\n[[tile]]\nid = 'a'\nedges = 'FFFF'\nimage = 'a.svg'";

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Pack,
    Board,
    Xml,
    Svg,
}

/// Checks the bytes as a file of that kind. Gives nothing if the file is refused as a whole.
pub fn exercise(kind: Kind, bytes: &[u8]) -> Option<Report> {
    let report = match kind {
        Kind::Pack => tilewright::check_bytes(bytes),
        Kind::Board => check_file("board.toml", bytes)?,
        Kind::Xml => check_file("tiles.xml", bytes)?,
        Kind::Svg => check_painting(bytes),
    };
    assert_eq!(report.to_string().lines().count(), report.findings().len());
    for finding in report.findings() {
        assert!(!finding.message.is_empty() && !finding.help.is_empty(), "{finding}");
    }
    Some(report)
}

fn check_file(name: &str, bytes: &[u8]) -> Option<Report> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    tilewright::check(folder.path().join(name)).ok()
}

fn check_painting(svg: &[u8]) -> Report {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pack.toml"), PAINTED).unwrap();
    fs::write(folder.path().join("a.svg"), svg).unwrap();
    let report = tilewright::check(folder.path()).unwrap();
    if !report.has_errors() {
        Pack::load(folder.path()).unwrap().tile("a").unwrap().to_png(16).unwrap();
    }
    report
}
