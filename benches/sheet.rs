//! `sheet base`, from TOML to files, beside `rsvg-convert` given our finished SVG pages.
//!
//! It needs `rsvg-convert`, and GNU `time` for the peak memory.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

const RUNS: usize = 7;
const TILEWRIGHT: &str = env!("CARGO_BIN_EXE_tilewright");

fn run(folder: &Path, program: &str, arguments: &str) -> String {
    let output = Command::new(program).args(arguments.split(' ')).current_dir(folder).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{program} {arguments}: {said}");
    said
}

/// The median time of each job. They take turns, so that a busy moment slows all of them alike.
fn medians<const N: usize>(jobs: [&dyn Fn(); N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..RUNS {
        for (job, times) in jobs.iter().zip(&mut times) {
            let start = Instant::now();
            job();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[RUNS / 2]
    })
}

fn peak(folder: &Path, arguments: &str) -> String {
    let output =
        Command::new("time").args(["-f", "%M", TILEWRIGHT]).args(arguments.split(' ')).current_dir(folder).output();
    let kilobytes = output.ok().and_then(|output| String::from_utf8_lossy(&output.stderr).trim().parse::<u64>().ok());
    kilobytes.map_or("unknown".into(), |kilobytes| format!("{} MB", kilobytes / 1024))
}

/// The base game ten times over, with each design under ten ids, so that all 240 are drawn.
fn ten_times_the_designs() -> String {
    let base = include_str!("../tiles/base/pack.toml");
    let tiles = base[base.find("[[tile]]").expect("base has tiles")..].replace("start = true\n", "");
    let copies = (0..10).map(|copy| tiles.replace("[[tile]]\nid = \"", &format!("[[tile]]\nid = \"{copy}-")));
    format!("[pack]\nid = \"large\"\nallow = [\"duplicate-tile\"]\n{}", copies.collect::<String>())
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    let folder = folder.path();
    std::fs::write(folder.join("large.toml"), ten_times_the_designs()).expect("the folder is writable");
    run(folder, TILEWRIGHT, "sheet base -o page.svg");
    let rsvg_png = || {
        (1..=3).for_each(|page| {
            drop(run(folder, "rsvg-convert", &format!("-d 300 -p 300 page-{page}.svg -o rsvg-{page}.png")))
        })
    };
    let rsvg_pdf = || drop(run(folder, "rsvg-convert", "-f pdf page-1.svg page-2.svg page-3.svg -o rsvg.pdf"));
    for (format, rsvg, goal) in [("png", &rsvg_png as &dyn Fn(), 6), ("pdf", &rsvg_pdf, 2)] {
        let [base, sets, designs] =
            ["base", "base --sets 10", "large.toml"].map(|what| format!("sheet -q {what} -o out.{format}"));
        let ours = |arguments: &str| drop(run(folder, TILEWRIGHT, arguments));
        let [theirs, once, more_sets, more_designs] =
            medians([rsvg, &|| ours(&base), &|| ours(&sets), &|| ours(&designs)]);
        println!(
            "{format}: {once:.3} s against {theirs:.3} s: {:.1}x the speed (goal: {goal}x), {}",
            theirs / once,
            peak(folder, &base)
        );
        println!("  ten times the copies: {:.1}x the time, {}", more_sets / once, peak(folder, &sets));
        println!("  ten times the designs: {:.1}x the time, {}", more_designs / once, peak(folder, &designs));
    }
}
