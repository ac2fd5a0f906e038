//! How long checking takes, as ratios from one run, so that they mean the same on any machine.

#[path = "../tests/support/generate/mod.rs"]
mod generate;

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use generate::Tile;
use tilewright::{Severity, check_bytes};

const SIZES: [usize; 3] = [1_000, 10_000, 100_000];
/// Makes this program check one file and print its peak memory, which nothing else has then raised.
const PEAK_OF: &str = "--peak-of";

fn main() {
    if let Some(path) = std::env::args().skip_while(|argument| argument != PEAK_OF).nth(1) {
        black_box(check_bytes(&std::fs::read(path).expect("the pack was just written")));
        return print!("{}", peak_megabytes().map_or("unknown".into(), |peak| format!("{peak} MB")));
    }
    let tiles = generate::valid_tiles(1, SIZES[2], tiles_with_errors);
    let text = generate::pack_of(&tiles[..SIZES[1]]);
    let parsing = seconds(5, || toml::from_str::<toml::Table>(&text));
    let checking = seconds(5, || check_bytes(text.as_bytes()));
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can start");
    let alone = one_thread.install(|| seconds(5, || check_bytes(text.as_bytes())));
    println!("10,000 valid tiles, {:.1} MB; toml parses them in {parsing:.3} s", text.len() as f64 / 1e6);
    println!("  check on {} threads: {:.1}x that (goal: at most 4x)", rayon::current_num_threads(), checking / parsing);
    println!("  check on 1 thread: {:.1}x that", alone / parsing);
    println!("  peak memory: {} (goal: under 500 MB)", peak_of(&text));

    scaling("valid tiles", &tiles);
    // A wrong count is the dearest fault: the checker searches for separators that would make it right.
    let mut rng = fastrand::Rng::with_seed(1);
    let mut faulty = tiles;
    for tile in &mut faulty {
        tile.stated_farms = Some(rng.u64(1..6) as usize);
    }
    faulty.chunks_mut(SIZES[1]).for_each(spoil_right_counts);
    scaling("a wrong count of farms in every tile", &faulty);

    let bundled = include_bytes!("../tiles/fishermen/pack.toml");
    println!("fishermen, with what it requires: {:.1} ms", 1e3 * seconds(5, || check_bytes(bundled)));
}

fn spoil_right_counts(tiles: &mut [Tile]) {
    let wrong: std::collections::HashSet<String> = tiles_with_errors(&generate::pack_of(tiles)).into_iter().collect();
    for (_, tile) in tiles.iter_mut().enumerate().filter(|(index, _)| !wrong.contains(&format!("t{index}"))) {
        tile.stated_farms = tile.stated_farms.map(|count| count + 1);
    }
}

/// Whole processes, since in one process the small packs would reuse memory that the largest must ask for anew.
fn scaling(what: &str, tiles: &[Tile]) {
    println!("{what} (goal: about 10x for each step)");
    let mut previous = None;
    for size in SIZES {
        let file = tempfile::NamedTempFile::new().expect("a temporary file can be made");
        std::fs::write(&file, generate::pack_of(&tiles[..size])).expect("the file is writable");
        let check = || {
            Command::new(env!("CARGO_BIN_EXE_tilewright"))
                .args(["check", "--skip-pictures", "--format", "short"])
                .arg(file.path())
                .output()
        };
        let taken = seconds(3, || assert!(matches!(check().expect("the program can run").status.code(), Some(0 | 1))));
        let step = previous.replace(taken).map(|previous| format!(", {:.1}x", taken / previous));
        println!("  {size:>7}: {taken:.3} s{}", step.unwrap_or_default());
    }
}

/// The best of several runs, which is the one least disturbed.
fn seconds<T>(runs: usize, work: impl Fn() -> T) -> f64 {
    let run = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(run).fold(f64::INFINITY, f64::min)
}

fn tiles_with_errors(text: &str) -> Vec<String> {
    let report = check_bytes(text.as_bytes());
    let errors = report.findings().filter(|finding| finding.severity == Severity::Error);
    errors.filter_map(|finding| finding.tile.map(str::to_owned)).collect()
}

fn peak_of(text: &str) -> String {
    let measure = || {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, text)?;
        Command::new(std::env::current_exe()?).arg(PEAK_OF).arg(file.path()).output()
    };
    String::from_utf8_lossy(&measure().expect("the benchmark can run itself").stdout).into_owned()
}

/// Only Linux tells.
fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
}
