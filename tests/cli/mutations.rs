//! A quick, seeded version of the fuzzer in `fuzz/`: damaged files get diagnostics, and never a panic.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::exercise::{Kind, exercise};
use crate::formats::FORMATS;
use crate::generate;
use crate::harness::*;

#[rustfmt::skip]
const SCRAPS: [&str; 27] = [
    "[", "]", "{", "}", "\"", "'''", ",", "=", "\n", "\r", "\\", "#", "\0", "é", "“", "\u{feff}", "nan", "-1", "[[tile]]",
    ", in = \"inner\"", "<", "/>", "&", "&#0;", "1e9", "99999999999", "<!--",
];

/// Damaged copies of some texts, each of which has something in quotes.
fn mutants(seed: u64, texts: &[String], count: usize) -> Vec<Vec<u8>> {
    let words: Vec<&str> = texts.iter().flat_map(|text| text.split('"').skip(1).step_by(2)).collect();
    let mut rng = Rng::with_seed(seed);
    let mutant = |_| {
        // Swapping quoted words keeps the syntax, and so reaches the later stages.
        let mut pieces: Vec<&str> = rng.choice(texts).unwrap().split('"').collect();
        for _ in 0..rng.usize(..3) {
            let quoted = 2 * rng.usize(..pieces.len() / 2) + 1;
            pieces[quoted] = rng.choice(&words).unwrap();
        }
        let mut bytes = pieces.join("\"").into_bytes();
        for _ in 0..rng.usize(..3) {
            let start = rng.usize(..=bytes.len());
            let end = bytes.len().min(start + rng.usize(..4));
            let scrap = if rng.bool() { rng.choice(SCRAPS).unwrap().into() } else { vec![rng.u8(..); rng.usize(..2)] };
            bytes.splice(start..end, scrap);
        }
        bytes
    };
    (0..count).map(mutant).collect()
}

/// A pack for each tile of the test cases, and for some generated ones.
fn packs(seed: u64) -> Vec<String> {
    let generated = generate::pack(seed, 100);
    let tables = [VALID, INVALID, &generated].into_iter().flat_map(|text| text.split("[[tile]]").skip(1));
    tables.map(|table| format!("[pack]\nid = 'm'\n[[tile]]{table}")).collect()
}

/// The bundled boards, each of which names its pack.
fn boards() -> Vec<String> {
    let mut boards = Vec::new();
    for pack in BUNDLED.into_iter().chain(MODELS) {
        for file in std::fs::read_dir(format!("{}/tiles/{pack}/boards", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
            let named = format!("[board]\npacks = [\"{pack}\"]");
            boards.push(if text.contains("\npacks =") { text } else { text.replace("[board]", &named) });
        }
    }
    boards.sort();
    boards
}

/// `least_codes` shows that the damage is not all caught by the parser.
#[track_caller]
fn assert_survives(kind: Kind, texts: &[String], count: usize, least_codes: usize) {
    let mut seen = BTreeSet::new();
    for bytes in mutants(1, texts, count) {
        let outcome = std::panic::catch_unwind(|| exercise(kind, &bytes));
        let report = outcome.unwrap_or_else(|_| panic!("on this file:\n{}", String::from_utf8_lossy(&bytes)));
        seen.extend(report.iter().flat_map(|report| report.findings()).map(|finding| finding.code));
    }
    assert!(seen.len() >= least_codes, "the damage reaches only {seen:?}");
}

#[test]
fn damaged_packs_get_one_line_and_some_advice_for_each_finding() {
    assert_survives(Kind::Pack, &packs(1), 20_000, 15);
}

#[test]
fn so_do_damaged_boards() {
    assert_survives(Kind::Board, &boards(), 1500, 6);
}

#[test]
fn so_does_damaged_xml() {
    let files = [include_str!("../cases/expansion.xml").into(), include_str!("../cases/faults.xml").into()];
    assert_survives(Kind::Xml, &files, 1500, 6);
}

#[test]
fn a_damaged_painting_is_refused_or_prints() {
    assert_survives(Kind::Svg, &[include_str!("../cases/painting.svg").into()], 300, 2);
}

#[test]
fn damaged_packs_are_reported_in_every_format() {
    // Small batches, since only the first diagnostics of a run are shown with their source.
    for batch in mutants(2, &packs(2), 600).chunks(30) {
        let add = |folder: Folder, (index, bytes)| folder.and(&format!("{index}/pack.toml"), bytes);
        let folder = batch.iter().enumerate().fold(Folder::empty(), add);
        for format in FORMATS {
            let run = folder.run(&["check", "--format", format]);
            assert_eq!((run.status, run.err.as_str()), (1, ""));
            assert!(!run.out.contains("Failed to read contents"), "{}", run.out);
        }
    }
}
