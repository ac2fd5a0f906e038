//! How fast whole processes play games and score boards. GNU `time` tells their processor time and memory.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const GAMES: u32 = 10_000;
const GREEDY_GAMES: u32 = 2_000;

/// What one run of the program took.
#[derive(Clone, Copy)]
struct Cost {
    wall_seconds: f64,
    /// Summed over its threads. Unlike the time on the clock, other programs hardly change it.
    cpu_seconds: f64,
    megabytes: f64,
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    let simulate = |games: u32, flags: &[&str]| {
        measure(folder.path(), &[&["simulate", "base", "fishermen", "--games", &games.to_string()], flags].concat())
    };
    println!(
        "simulate base fishermen, on {} threads (goal: 2,000 random games a second on 2)",
        rayon::current_num_threads()
    );
    let runs: [(&str, u32, &[&str]); 3] = [
        ("random, with as many games of the baseline", GAMES, &["--strategy", "random"]),
        ("random, without the baseline", GAMES, &["--no-baseline", "--strategy", "random"]),
        ("greedy, without the baseline", GREEDY_GAMES, &["--no-baseline", "--strategy", "greedy"]),
    ];
    for (what, games, flags) in runs {
        let cost = best_of(3, || simulate(games, flags));
        let [on_the_clock, on_one_core] = [cost.wall_seconds, cost.cpu_seconds].map(|time| f64::from(games) / time);
        println!("  {what}: {on_the_clock:.0} games a second, {on_one_core:.0} a second of processor time");
    }
    println!("peak memory (goal: flat)");
    for games in [GAMES / 10, GAMES * 5] {
        println!("  {games:>6} games: {:.1} MB", simulate(games, &["--no-baseline", "--strategy", "random"]).megabytes);
    }

    println!("score (goal: about 10x for each step)");
    let mut previous: Option<f64> = None;
    for tiles in [1_000, 10_000, 100_000] {
        std::fs::write(folder.path().join("board.toml"), board(tiles)).expect("the folder is writable");
        let cost = best_of(7, || measure(folder.path(), &["score", "board.toml", "--format", "json"]));
        let step =
            previous.replace(cost.wall_seconds).map(|previous| format!(", {:.1}x", cost.wall_seconds / previous));
        println!("  {tiles:>6} tiles: {:.3} s{}", cost.wall_seconds, step.unwrap_or_default());
    }
}

/// A strip five tiles high, in which cities and monasteries keep scoring while one road and its farms grow without end.
fn board(tiles: usize) -> String {
    let mut text = String::from("[board]\npacks = [\"base\"]\nplayers = [\"red\", \"blue\"]\n");
    for index in 0..tiles {
        let (x, y) = (index / 5, index % 5);
        let (tile, rotation, meeple) = match y {
            0 => ("city-cap", 180, (x == 0).then_some("farm:SL")),
            1 => ("city-cap", 0, Some("city:N")),
            2 => ("monastery", 0, Some("monastery")),
            3 => ("city-cap", 180, (x == 0).then_some("farm:SL")),
            _ => ("city-and-road", 0, Some(if x == 0 { "road:E" } else { "city:N" })),
        };
        let player = ["red", "blue"][index % 2];
        let meeple = meeple.map(|name| format!("meeple = \"{name}\"\n")).unwrap_or_default();
        let turn =
            format!("player = \"{player}\"\ntile = \"{tile}\"\nat = [{x}, {y}]\nrotation = {rotation}\n{meeple}");
        writeln!(text, "\n[[turn]]\n{turn}").expect("a string is writable");
    }
    text
}

/// The fastest of several runs is the one least disturbed.
fn best_of(runs: usize, run: impl Fn() -> Cost) -> Cost {
    (0..runs).map(|_| run()).min_by(|one, other| one.wall_seconds.total_cmp(&other.wall_seconds)).expect("it ran")
}

/// Without GNU `time`, the processor time and the memory are not numbers.
fn measure(folder: &Path, arguments: &[&str]) -> Cost {
    const GNU_TIME: &str = "/usr/bin/time";
    let program = env!("CARGO_BIN_EXE_tilewright");
    let has_time = cfg!(target_os = "linux") && Path::new(GNU_TIME).exists();
    let mut command = Command::new(if has_time { GNU_TIME } else { program });
    command.args(["--format", "%U %S %M", program].into_iter().filter(|_| has_time));
    command.args(arguments).current_dir(folder).stdout(Stdio::null());
    let start = Instant::now();
    let output = command.output().expect("the program can run");
    let wall_seconds = start.elapsed().as_secs_f64();
    let told = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{told}");
    let figures: Vec<f64> = told.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    let [user, system, kilobytes] = figures.try_into().unwrap_or([f64::NAN; 3]);
    Cost { wall_seconds, cpu_seconds: user + system, megabytes: kilobytes / 1024.0 }
}
