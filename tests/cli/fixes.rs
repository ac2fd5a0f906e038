//! Applying the `fix` of a diagnostic clears it.

use std::collections::BTreeSet;

use crate::generate::{self, Tile};
use crate::harness::*;

pub fn valid_tiles(seed: u64, count: usize) -> Vec<Tile> {
    generate::valid_tiles(seed, count, |text| errors(text).into_iter().filter_map(|error| error.tile).collect())
}

fn errors(text: &str) -> Vec<Diagnostic> {
    check(text).into_iter().filter(|found| found.severity == "error").collect()
}

pub fn apply(text: &str, found: &[Diagnostic]) -> String {
    let starts: Vec<usize> = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let offset = |line: usize, column: usize| {
        starts[line - 1] + text[starts[line - 1]..].chars().take(column - 1).map(char::len_utf8).sum::<usize>()
    };
    let mut edits: Vec<&Edit> = found.iter().flat_map(|diagnostic| &diagnostic.fix).collect();
    edits.sort_by_key(|edit| (edit.line, edit.column));
    let mut mended = text.to_owned();
    for edit in edits.into_iter().rev() {
        mended.replace_range(offset(edit.line, edit.column)..offset(edit.end_line, edit.end_column), &edit.text);
    }
    mended
}

/// Applies the fix of each tile that has just one error, asserts that no error is left there, and gives those mended.
fn mend(text: &str) -> Vec<Diagnostic> {
    let found = errors(text);
    let is_alone = |error: &&Diagnostic| found.iter().filter(|other| other.tile == error.tile).count() == 1;
    let fixed: Vec<Diagnostic> = found.iter().filter(|error| !error.fix.is_empty()).filter(is_alone).cloned().collect();
    let mended = apply(text, &fixed);
    for left in errors(&mended) {
        let id = format!("id = {:?}\n", left.tile.as_deref().unwrap());
        let table = mended.split("[[tile]]").find(|table| table.contains(&id)).unwrap();
        let before = fixed.iter().find(|error| error.tile == left.tile);
        assert!(before.is_none(), "{before:#?}\nleft {table}\nwith {left:#?}");
    }
    fixed
}

fn count(found: &[Diagnostic], code: &str) -> usize {
    found.iter().filter(|diagnostic| diagnostic.code == code).count()
}

/// The derived farms of each tile as a `farms` key, taken from the advice on a count that is far too high.
fn statements(tiles: &[Tile]) -> Vec<String> {
    let overstated: Vec<Tile> = tiles.iter().map(|tile| Tile { stated_farms: Some(99), ..tile.clone() }).collect();
    let found = errors(&generate::pack_of(&overstated));
    assert_eq!(count(&found, "farm-count"), tiles.len());
    let list =
        |error: &Diagnostic| format!("farms = {}\n", error.help.last().unwrap().split_once("they are ").unwrap().1);
    found.iter().map(list).collect()
}

fn pack_stating(tiles: &[Tile], statements: &[String]) -> String {
    let tables = tiles.iter().zip(statements).enumerate();
    let tables: String = tables.map(|(index, (tile, farms))| tile.to_toml(&format!("t{index}")) + farms).collect();
    format!("{}{tables}", generate::HEADER)
}

#[test]
fn the_invalid_cases_are_mended() {
    let fixed = mend(INVALID);
    let expected = [
        "ambiguous-layout",
        "crossing",
        "dangling-end",
        "edge-mismatch",
        "farm-city-mismatch",
        "farm-count",
        "farm-mismatch",
        "impossible-bridge",
        "unconnected-side",
        "unknown-key",
        "unknown-name",
    ];
    assert_eq!(BTreeSet::from_iter(codes(&fixed)), BTreeSet::from(expected));
}

#[test]
fn crossings_and_ambiguities_are_mended() {
    let fixed = mend(&generate::pack(1, 3_000));
    assert!(count(&fixed, "crossing") > 200 && count(&fixed, "ambiguous-layout") > 5);
}

#[test]
fn the_farms_that_a_message_lists_can_be_pasted() {
    let tiles = valid_tiles(2, 1_000);
    assert_eq!(errors(&pack_stating(&tiles, &statements(&tiles))), []);
}

#[test]
fn a_forgotten_separator_is_suggested() {
    let mut tiles = valid_tiles(3, 1_000);
    let statements = statements(&tiles);
    tiles.iter_mut().for_each(|tile| drop(tile.separators.pop()));
    let text = pack_stating(&tiles, &statements);
    let fixed = mend(&text);
    assert_eq!(count(&fixed, "farm-count"), count(&errors(&text), "farm-count"));
    let added = fixed.iter().filter(|error| error.fix[0].text.contains("joins")).count();
    assert!(added * 10 > count(&fixed, "farm-count") * 8, "only {added} of {} add a separator", fixed.len());
}

#[test]
fn every_wrong_count_of_farms_is_mended() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut tiles = valid_tiles(4, 1_000);
    tiles.iter_mut().for_each(|tile| tile.stated_farms = Some(rng.usize(..6)));
    let text = generate::pack_of(&tiles);
    let fixed = mend(&text);
    assert!(fixed.len() > 500);
    assert_eq!(fixed.len(), errors(&text).len());
}

#[test]
fn swapped_half_sides_are_mended() {
    let tiles = valid_tiles(5, 500);
    let swap = |farms: &String| farms.replace("\"WL\"", "?").replace("\"WR\"", "\"WL\"").replace('?', "\"WR\"");
    let swapped: Vec<String> = statements(&tiles).iter().map(swap).collect();
    assert!(count(&mend(&pack_stating(&tiles, &swapped)), "farm-mismatch") > 100);
}

#[test]
fn a_forgotten_end_is_mended() {
    let mut tiles = valid_tiles(6, 1_000);
    // The end that the fix supplies is a guess, which other parts of the tile could contradict.
    tiles.retain(|tile| tile.segments.len() == 1 && tile.separators.is_empty());
    tiles.iter_mut().for_each(|tile| tile.segments[0].joins.truncate(1));
    let fixed = mend(&generate::pack_of(&tiles));
    assert!(count(&fixed, "dangling-end") > 5 && count(&fixed, "unconnected-side") > 5);
}

#[test]
fn stating_the_farms_clears_the_warning_about_an_inner_one() {
    let text = generate::pack_of(&valid_tiles(7, 300));
    let warnings: Vec<Diagnostic> =
        check(&text).into_iter().filter(|found| found.code == "unstated-inner-farm").collect();
    assert!(warnings.len() > 10);
    let left = check(apply(&text, &warnings));
    assert!(left.iter().all(|found| found.severity == "warning" && found.code != "unstated-inner-farm"), "{left:#?}");
}

#[test]
fn fixes_suit_every_way_of_writing_a_list() {
    let [city, river] = ["kind = \"city\"\njoins = [\"N\"]", "kind = \"river\"\njoins = [\"E\", \"W\"]"];
    let inline = format!("segments = [{{ {city} }}, {{ {river} }}]").replace('\n', ", ");
    for lists in [
        inline.clone(),
        format!("{inline} # é, and a comment"),
        format!("{inline}\nseparators = []"),
        format!("{inline}\nseparators = [\n  # none yet\n]"),
        format!("{inline}\nseparators = [{{ kind = \"wall\", joins = [\"house\", \"S\"] }} # idle\n]"),
        format!("[[tile.segments]]\n{city}\n[[tile.segments]]\n{river}"),
    ] {
        let text = pack(&format!("edges = \"CIFI\"\nfarms = 3\n{lists}"));
        assert_only(&mend(&text), "farm-count", "to `separators`");
    }
}

#[test]
fn a_farm_error_says_why_and_what_to_add() {
    let found = check(pack(
        r#"edges = "CIFI"
        segments = [{ kind = "city", joins = ["N"] }, { kind = "river", joins = ["E", "W"] }]
        farms = 3"#,
    ));
    assert_only(&found, "farm-count", "EL and WR are one farm, since nothing lies between the river and the city");
    assert_only(&found, "farm-count", r#"add { kind = "touch", joins = ["river:E", "city:N"] }"#);
}
