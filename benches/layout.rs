//! How long layout takes on one thread, beside painting the same tiles, and how often it finds no picture.
//!
//! Further arguments are packs to measure as well.

#[path = "../tests/support/generate/mod.rs"]
mod generate;

use std::hint::black_box;
use std::time::Instant;

use tilewright::{Pack, Severity, Tile, check_bytes};

const GENERATED: usize = 10_000;

fn main() {
    for path in ["base".to_owned(), "fishermen".to_owned()].into_iter().chain(packs_given()) {
        measure(&path, &Pack::load(&path).expect("the pack has no errors"));
    }
    let text = generate::valid_pack(2026, GENERATED, tiles_with_errors);
    println!("generated (goal: at most 5 in {GENERATED} without a picture)");
    measure("  all shapes", &Pack::from_bytes(text.as_bytes()).expect("the tiles are valid"));

    let mixed = generate::valid_tiles_by(generate::Tile::mixed, 2026, GENERATED, tiles_with_errors);
    println!("generated with mixed sides and blocks (goal: at most 20 in {GENERATED} without a picture)");
    measure("  all shapes", &Pack::from_bytes(generate::pack_of(&mixed).as_bytes()).expect("the tiles are valid"));

    println!("giving up (goal: under 1 s each)");
    let cities: Vec<String> = (1..=16).map(|city| format!("{{ kind = 'city', id = 'k{city}', joins = [] }}")).collect();
    give_up("sixteen inner cities", &format!("edges = 'FFFF'\nsegments = [{}]", cities.join(", ")));
    let lakes: String = (1..=16).map(|lake| format!(", 'lake:{lake}'")).collect();
    give_up(
        "a river with sixteen lakes",
        &format!("edges = 'IFFF'\nsegments = [{{ kind = 'river', joins = ['N'{lakes}] }}]"),
    );
}

/// Cargo passes flags of its own.
fn packs_given() -> impl Iterator<Item = String> {
    std::env::args().skip(1).filter(|argument| !argument.starts_with('-'))
}

/// A tile is laid out only the first time that it is drawn, so the second time is the painting alone.
fn measure(name: &str, pack: &Pack) {
    let (mut layout, mut painting, mut slowest, mut failures) = (0.0, 0.0, 0.0_f64, 0);
    for tile in pack.tiles() {
        let ((first, is_drawn), (second, _)) = (draw(tile), draw(tile));
        layout += first - second;
        painting += second;
        slowest = slowest.max(first - second);
        failures += usize::from(!is_drawn);
    }
    let count = pack.tiles().len();
    println!(
        "{name}: {count} designs, {failures} without a picture; layout takes {:.2} ms each, {:.1}x painting; the slowest {:.0} ms",
        1e3 * layout / count as f64,
        layout / painting,
        1e3 * slowest,
    );
}

fn give_up(name: &str, keys: &str) {
    let pack = Pack::from_bytes(generate::pack_with(keys).as_bytes()).expect("the tile is valid");
    let (seconds, is_drawn) = draw(pack.tiles().next().expect("the pack has a tile"));
    assert!(!is_drawn, "{name} now has a picture");
    println!("  {name}: {seconds:.2} s");
}

/// The seconds that it takes, and whether there is a picture.
fn draw(tile: Tile<'_>) -> (f64, bool) {
    let start = Instant::now();
    let is_drawn = black_box(tile.to_svg(256)).is_ok();
    (start.elapsed().as_secs_f64(), is_drawn)
}

fn tiles_with_errors(text: &str) -> Vec<String> {
    let report = check_bytes(text.as_bytes());
    let errors = report.findings().filter(|finding| finding.severity == Severity::Error);
    errors.filter_map(|finding| finding.tile.map(str::to_owned)).collect()
}
