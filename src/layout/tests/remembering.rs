//! A design is laid out once, and never mistaken for another.

use std::cell::Cell;

use super::{STRAIGHT, design, layout_of};
use crate::layout::Widths;
use crate::layout::memory::Memory;

const TILE: &str = r#"
edges = "CRFR"
segments = [{ kind = "city", joins = ["N"], marks = ["pennant"] }, { kind = "road", joins = ["E", "W"], via = [[0.5, 0.5]] }]
sites = [{ id = "house", in = "SL", at = [0.5, 0.78], size = 0.8 }]
separators = [{ kind = "trees", joins = ["house", "road:E"] }]
"#;

#[test]
fn a_layout_is_made_again_only_if_something_that_shapes_it_changes() {
    let changes = [
        ("edges", "name = \"Moved down\"\ncount = 3\nedges", false),
        ("via =", "claimable = false, via =", false),
        ("pennant", "cathedral", true),
        ("[[0.5, 0.5]]", "[[0.5, 0.48]]", true),
        ("0.78", "0.79", true),
        ("0.8 }", "0.7 }", true),
        ("house", "tower", true),
        ("trees", "cliff", true),
    ];
    let memory = Memory::new(100);
    let is_new = |tile: &str, widths: Widths| {
        let is_made = Cell::new(false);
        memory.recall(&design(tile).tile, widths, || is_made.set(true));
        is_made.get()
    };
    assert!(is_new(TILE, Widths::default()));
    assert!(is_new(TILE, Widths { road: 0.1, ..Widths::default() }));
    for (from, to, matters) in changes {
        assert_eq!(is_new(&TILE.replace(from, to), Widths::default()), matters, "{to}");
    }
}

#[test]
fn only_the_latest_layouts_are_held() {
    let (memory, tile) = (Memory::new(2), design(STRAIGHT).tile);
    let recall = |road: f64, fresh: u8| memory.recall(&tile, Widths { road, ..Widths::default() }, || fresh);
    assert_eq!([recall(0.05, 1), recall(0.06, 2), recall(0.05, 3), recall(0.07, 4)], [1, 2, 1, 4]);
    assert_eq!([recall(0.06, 5), recall(0.05, 6)], [2, 6]);
}

#[test]
fn a_remembered_layout_bears_the_marks_of_the_tile_that_asks() {
    for name in ["wine", "cloth"] {
        let city =
            format!("edges = \"CFFF\"\nsegments = [{{ kind = \"city\", joins = [\"N\"], marks = [\"{name}\"] }}]");
        let layout = layout_of(&format!("{city}\n[marks.{name}]\non = [\"city\"]"));
        assert_eq!(layout.marks[0].0.name, name);
    }
}
