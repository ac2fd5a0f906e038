//! A quick, seeded version of the fuzzer in `fuzz/`: damaged packs get diagnostics, and never a panic.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::formats::FORMATS;
use crate::generate;
use crate::harness::*;

const SCRAPS: [&str; 20] = [
    "[",
    "]",
    "{",
    "}",
    "\"",
    "'''",
    ",",
    "=",
    "\n",
    "\r",
    "\\",
    "#",
    "\0",
    "é",
    "“",
    "\u{feff}",
    "nan",
    "-1",
    "[[tile]]",
    ", in = \"inner\"",
];

fn mutants(seed: u64, count: usize) -> Vec<Vec<u8>> {
    let generated = generate::pack(seed, 100);
    let tables: Vec<&str> =
        [VALID, INVALID, &generated].iter().flat_map(|text| text.split("[[tile]]").skip(1)).collect();
    let words: Vec<&str> = tables.iter().flat_map(|table| table.split('"').skip(1).step_by(2)).collect();
    let mut rng = Rng::with_seed(seed);
    let mutant = |_| {
        // Swapping quoted words keeps the syntax, and so reaches the later stages.
        let mut pieces: Vec<&str> = rng.choice(&tables).unwrap().split('"').collect();
        for _ in 0..rng.usize(..3) {
            let quoted = 2 * rng.usize(..pieces.len() / 2) + 1;
            pieces[quoted] = rng.choice(&words).unwrap();
        }
        let mut bytes = format!("[pack]\nid = \"m\"\n[[tile]]{}", pieces.join("\"")).into_bytes();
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

#[test]
fn damaged_packs_get_one_line_and_some_advice_for_each_finding() {
    let mut seen = BTreeSet::new();
    for bytes in mutants(1, 20_000) {
        let (report, text) = (tilewright::check_bytes(&bytes), String::from_utf8_lossy(&bytes));
        assert_eq!(report.to_string().lines().count(), report.findings().len(), "{text}");
        for finding in report.findings() {
            assert!(!finding.message.is_empty() && !finding.help.is_empty(), "{finding}\n{text}");
            seen.insert(finding.code);
        }
    }
    assert!(seen.len() >= 15, "the damage reaches only {seen:?}");
}

#[test]
fn damaged_packs_are_reported_in_every_format() {
    // Small batches, since only the first diagnostics of a run are shown with their source.
    for batch in mutants(2, 600).chunks(30) {
        let add = |folder: Folder, (index, bytes)| folder.and(&format!("{index}/pack.toml"), bytes);
        let folder = batch.iter().enumerate().fold(Folder::empty(), add);
        for format in FORMATS {
            let run = folder.run(&["check", "--format", format]);
            assert_eq!((run.status, run.err.as_str()), (1, ""));
            assert!(!run.out.contains("Failed to read contents"), "{}", run.out);
        }
    }
}
