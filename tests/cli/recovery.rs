//! A syntax error costs only the table that it is in.

use crate::harness::*;

const HEAD: &str = "[pack]\nid = 'p'\n";
const MEADOW: &str = "[[tile]]\nid = 'meadow'\nedges = 'FFFF'\n";
const BROKEN: &str = "[[tile]]\nid = 'broken'\nedges = 'FRFR'\nsegments = [{ kind = 'road' joins = ['E', 'W'] }]\n";
const FOREST: &str = "[terrains.forest]\nlike = 'city'\n";
const GLADE: &str = "[[tile]]\nid = 'glade'\nedges = 'forest F F F'\nsegments = [{ kind = 'forest', joins = ['N'] }]\n";

/// Each finding as its code, line and tile.
fn blamed(found: &[Diagnostic]) -> Vec<String> {
    let tile = |found: &Diagnostic| found.tile.clone().unwrap_or("-".into());
    found.iter().map(|found| format!("{} {} {}", found.code, found.line, tile(found))).collect()
}

#[track_caller]
fn assert_blamed(parts: &[&str], expected: &[&str]) {
    assert_eq!(blamed(&check(parts.concat())), expected, "{}", parts.concat());
}

#[test]
fn an_error_in_another_table_is_not_the_tiles_above_it() {
    assert_blamed(&[HEAD, MEADOW, FOREST, "color = #3f7d3f\n"], &["syntax 8 -"]);
    assert_blamed(&[HEAD, MEADOW, "[terrains.forest\nlike = 'city'\n"], &["syntax 6 -"]);
    assert_blamed(&[HEAD, MEADOW, "[[rules.score]]\nfeature = city\n[rules.score.per]\nspace = 1"], &["syntax 7 -"]);
    assert_blamed(&[HEAD, FOREST, MEADOW, FOREST], &["syntax 8 -"]);
}

#[test]
fn a_colour_without_quotes_is_offered_them() {
    let found = check([HEAD, FOREST, "color = #3f7d3f # moss"].concat());
    assert_only(&found, "syntax", "a colour must be in quotes");
    assert_eq!((found[0].fix[0].text.as_str(), found[0].fix[0].end_column), ("\"#3f7d3f\"", 16));
}

#[test]
fn tables_after_a_broken_tile_are_kept_and_checked() {
    assert_blamed(&[HEAD, BROKEN, FOREST, GLADE], &["syntax 6 broken"]);
    assert_blamed(&[BROKEN, GLADE, FOREST, HEAD], &["syntax 4 broken"]);
    let typo = GLADE.replace("kind = 'forest'", "kind = 'frost'");
    assert_blamed(&[HEAD, BROKEN, FOREST, &typo], &["syntax 6 broken", "unknown-name 12 glade"]);
}

#[test]
fn what_a_broken_table_declares_is_not_called_unknown() {
    let forest = FOREST.replace("'city'", "city");
    assert_blamed(&[HEAD, &forest, "[marks.owl]\non = 'forest'\n", GLADE], &["syntax 4 -"]);
    assert_blamed(&["[pack]\nid = p\n", MEADOW], &["syntax 2 -"]);
    let folder =
        Folder::with("pack.toml", format!("{HEAD}include = ['kinds.toml']\n{GLADE}")).and("kinds.toml", forest);
    assert_eq!(blamed(&folder.check(&["pack.toml"])), ["syntax 2 -"]);
}

#[test]
fn a_tiles_own_headings_stay_with_it() {
    let lane = "[[tile]]\nid = 'lane'\nedges = 'FRFR'\n";
    let road = "[[tile.segments]]\nid = 'high'\nkind = 'road'\njoins = ['E', 'W']\n";
    assert_blamed(&[HEAD, BROKEN, lane, FOREST, road], &["syntax 6 broken"]);
    assert_blamed(&[HEAD, lane, FOREST, &road.replace("'road'", "road")], &["syntax 10 lane"]);
    assert_blamed(&[HEAD, MEADOW, BROKEN, road], &["syntax 9 broken"]);
}

#[test]
fn a_heading_inside_a_text_is_text() {
    assert_blamed(&[HEAD, "description = '''\n[[tile]]\n[credits]\n'''\n", BROKEN], &["syntax 10 broken"]);
}

#[test]
fn a_tile_that_begins_an_included_file_is_named() {
    let folder = Folder::with("pack.toml", format!("{HEAD}include = ['more.toml']")).and("more.toml", BROKEN);
    assert_eq!(blamed(&folder.check(&["pack.toml"])), ["syntax 4 broken"]);
}
