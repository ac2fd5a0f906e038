//! `sheet base`, from TOML to files, beside `rsvg-convert` given our finished SVG pages. Then packs of paintings.
//!
//! It needs `rsvg-convert`, and GNU `time` for processor time and peak memory.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

const RUNS: usize = 7;
const PAINTING_PIXELS: u32 = 1500;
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

/// The seconds of processor time that a command takes, and its peak memory in MB.
fn cost(folder: &Path, arguments: &str) -> (f64, f64) {
    let mut time = Command::new("time");
    let output = time.args(["-f", "%U %S %M", TILEWRIGHT]).args(arguments.split(' ')).current_dir(folder).output();
    let said = String::from_utf8_lossy(&output.expect("GNU time is installed").stderr).into_owned();
    let numbers: Result<Vec<f64>, _> = said.split_whitespace().map(str::parse).collect();
    let Ok(&[user, system, kilobytes]) = numbers.as_deref() else { panic!("{arguments}: {said}") };
    (user + system, kilobytes / 1024.0)
}

fn peak(folder: &Path, arguments: &str) -> String {
    format!("{:.0} MB", cost(folder, arguments).1)
}

/// A PNG of about 3 MB: soft shapes with a grain.
fn painting() -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    let wave = |at: u32, length: u32| ((at % length).abs_diff(length / 2) * 300 / length) as u8;
    let pixels = image::RgbImage::from_fn(PAINTING_PIXELS, PAINTING_PIXELS, |x, y| {
        [wave(x + y, 170), wave(x + 3 * y, 410), wave(2 * x + y, 290)].map(|level| level + rng.u8(..7)).into()
    });
    let mut bytes = std::io::Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, image::ImageFormat::Png).expect("memory can be written");
    bytes.into_inner()
}

/// The larger pack takes 3 GB of the disk.
fn paintings(folder: &Path) {
    let painting = painting();
    println!("paintings of {PAINTING_PIXELS} pixels and {:.1} MB:", painting.len() as f64 / 1e6);
    for count in [100, 1000] {
        let mut pack = String::from("[pack]\nid = \"painted\"\n");
        for index in 0..count {
            // With other bytes after its end, each file counts as another picture.
            let bytes = [&painting, index.to_string().as_bytes()].concat();
            std::fs::write(folder.join(format!("{index}.png")), bytes).expect("the folder is writable");
            pack += &format!("[[tile]]\nid = \"t{index}\"\nedges = \"FFFF\"\nimage = \"{index}.png\"\n");
        }
        std::fs::write(folder.join("painted.toml"), pack).expect("the folder is writable");
        let (checking, check_memory) = cost(folder, "check -q painted.toml");
        let (printing, memory) = cost(folder, "sheet -q painted.toml -o painted.pdf");
        let size = std::fs::metadata(folder.join("painted.pdf")).expect("the PDF was written").len() >> 20;
        println!("  {count}: check {checking:.1} s of processor time, {check_memory:.0} MB");
        println!(
            "  {count}: PDF of {size} MB in {printing:.1} s, {:.1}x the check, {memory:.0} MB",
            printing / checking
        );
    }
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
    paintings(folder);
}
