//! Blocks, and the spaces that a segment occupies on them and on doubles.

use serde_json::{Value, json};

use crate::harness::*;

const BASE: &str = "requires = ['base']";
const DIAGONAL: &str = "shape = '2x2'\nedges = 'R F F F R F F F'\nsegments = [{ kind = 'road', joins = ['N1', 'S2'] }]";

fn with_tile(tile: &str) -> Folder {
    Folder::with("pack.toml", pack_with(BASE, tile))
}

fn stating(spaces: &str) -> String {
    DIAGONAL.replace("'S2']", &format!("'S2'], spaces = {spaces}"))
}

/// The least and greatest x of a segment's outline.
fn reach(segment: &Value) -> [f64; 2] {
    let xs = segment["outline"][0][0].as_array().unwrap().iter().map(|point| point[0].as_f64().unwrap());
    xs.fold([f64::MAX, f64::MIN], |[least, most], x| [least.min(x), most.max(x)])
}

#[test]
fn a_road_occupies_the_space_of_its_gate() {
    let tile = "shape = 'double'\nedges = 'F F C F F R'\n\
                segments = [{ kind = 'city', joins = ['E'] }, { kind = 'road', joins = ['W', 'city:E'] }]";
    let board = solo_board("'pack.toml'", "road", &[("a", [0, 0], 0), ("monastery-road", [-1, 0], 270)]);
    assert_eq!(with_tile(tile).total(board), 3);
}

#[test]
fn a_site_in_a_city_is_drawn_and_counted_in_the_space_of_that_city() {
    let folder = with_tile(
        "shape = 'double'\nedges = 'F F C F F F'\nsegments = [{ kind = 'city', joins = ['E'] }]\n\
         sites = [{ id = 'monastery', in = 'city:E' }]",
    );
    let tile = folder.exported(".")["tiles"][0].take();
    assert_eq!([&tile["segments"][0]["halves"], &tile["sites"][0]["half"]], [&json!([2]), &json!(2)]);
    assert!(reach(&tile["segments"][0])[0] >= 1.0);
    assert_eq!(folder.total(solo_board("'pack.toml'", "city", &[("a", [0, 0], 0), ("city-cap", [2, 0], 270)])), 4);
}

#[test]
fn a_choice_of_spaces_is_a_warning_whose_fix_states_them() {
    let text = pack_with(BASE, DIAGONAL);
    let found = check(&text);
    assert_only(&found, "unclear-spaces", "spaces = ");
    assert_eq!(check(crate::fixes::apply(&text, &found)), []);
}

#[test]
fn stated_spaces_are_scored_and_drawn() {
    let folder = with_tile(&stating("[[1, 1], [1, 2], [2, 2]]"));
    let road = folder.exported(".")["tiles"][0]["segments"][0].take();
    assert_eq!([&road["spaces"], &road["halves"]], [&json!([[1, 1], [1, 2], [2, 2]]), &json!([1, 3, 4])]);
    let mut points = road["outline"][0][0].as_array().unwrap().iter();
    assert!(!points.any(|point| point[0].as_f64().unwrap() > 1.0 && point[1].as_f64().unwrap() < 1.0));
    assert_eq!(folder.total(solo_board("'pack.toml'", "road", &[("a", [0, 0], 0)])), 3);
}

#[test]
fn spaces_that_cannot_be_are_refused() {
    for (spaces, words) in [
        ("[[1, 1], [1, 2]]", "leaves out [2, 2]"),
        ("[[1, 1], [2, 2]]", "do not connect"),
        ("[[1, 1], [3, 1]]", "has no space [3, 1]"),
    ] {
        assert_only(&check(pack(&stating(spaces))), "bad-value", words);
    }
}

#[test]
fn a_block_is_a_rectangle_of_at_most_six_by_six() {
    let meadow = |shape: &str, sides| check(pack(&format!("shape = '{shape}'\nedges = '{}'", "F".repeat(sides))));
    assert_eq!([meadow("6x6", 24), meadow("1x2", 6), meadow("1x1", 4)], [[], [], []]);
    for shape in ["7x1", "0x2", "L"] {
        assert_only(&meadow(shape, 16), "bad-value", "6");
    }
    let double = with_tile("shape = '2x1'\nedges = 'FFFFFF'").exported(".");
    assert_eq!(double["tiles"][0]["shape"], "double");
}

#[test]
fn a_block_turns_around_its_first_space() {
    let tile = "shape = '3x2'\nedges = 'F F F F R F F F F F'\nsites = [{ id = 'house', space = [3, 2] }]\n\
                segments = [{ kind = 'road', joins = ['E2', 'house'] }]";
    for (turn, at, rotation) in [(0, [3, 1], 90), (90, [-1, 3], 180), (180, [-3, -1], 270), (270, [1, -3], 0)] {
        let board = solo_board("'pack.toml'", "road", &[("a", [0, 0], turn), ("monastery-road", at, rotation)]);
        assert_eq!(with_tile(tile).total(board), 2, "{turn}");
    }
}

#[test]
fn a_block_that_does_not_fit_the_paper_says_so() {
    let folder = with_tile(&format!("shape = '5x5'\nedges = '{}'", "F".repeat(20)));
    let refusal = folder.run(&["sheet", "."]);
    assert!(refusal.status != 0 && refusal.err.contains("--paper"), "{refusal:?}");
    folder.ok(&["sheet", ".", "--paper", "a3"]);
}
