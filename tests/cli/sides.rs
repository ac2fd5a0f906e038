//! Mixed sides, lines in areas, and terrains that meet others.

use serde_json::json;

use crate::harness::*;

const KINDS: &str = "requires = ['base']\n[terrains.sea]\nlike = 'city'\n[terrains.wood]\nlike = 'city'";

fn sides() -> Folder {
    Folder::with("pack.toml", SIDES)
}

#[test]
fn every_case_checks_and_draws() {
    let folder = sides();
    assert_eq!(folder.check(&["pack.toml"]), []);
    folder.ok(&["render", "pack.toml", "--size", "32", "-o", "out"]);
    assert_eq!(folder.names("out").len(), SIDES.matches("[[tile]]").count());
}

#[test]
fn the_export_gives_the_parts_of_each_side() {
    let export = sides().exported("pack.toml");
    let tile = tile_in(&export, "wood-beside-the-road");
    assert_eq!(tile["edges"], json!({ "N": "mixed", "E": "field", "S": "road", "W": "forest" }));
    assert_eq!(tile["edge_parts"]["N"], json!(["forest", "road", "field"]));
    assert_eq!(tile["edge_parts"]["W"], json!(["forest", null, "forest"]));
    assert_eq!(tile["segments"][0]["sides"], json!(["N", "W"]));
    assert_eq!(tile["segments"][0]["half_sides"], json!(["NL", "WL", "WR"]));
    assert_eq!(tile_in(&export, "two-cities-on-a-side")["edges"]["N"], "city");
    assert_eq!(tile_in(&export, "deep-wood")["segments"][1]["through"], json!([0]));
}

#[test]
fn a_side_fits_only_its_mirror_image() {
    let beside = |rotation| {
        let board = solo_board("'pack.toml'", "farm", &[("straight-coast", [0, 0], 0), ("cove", [1, 0], rotation)]);
        sides().and("board.toml", board).check(&["board.toml"])
    };
    assert_eq!(beside(0), []);
    assert_only(&beside(270), "illegal-move", "sea");
}

#[test]
fn a_gate_fits_a_road_or_a_field_but_no_city() {
    let below = |tile, rotation| {
        let board = solo_board("'pack.toml'", "city", &[("gated-city", [0, 0], 0), (tile, [0, 1], rotation)]);
        sides().and("board.toml", board).check(&["board.toml"])
    };
    assert_eq!([below("base/straight", 90), below("base/straight", 0)], [[], []]);
    assert_only(&below("base/city-cap", 0), "illegal-move", "gate");
}

#[test]
fn each_mistake_with_a_mixed_side_is_named_with_its_mend() {
    let edges = |north: &str| format!("edges = {{ N = {north}, E = 'field', S = 'road', W = 'field' }}\n");
    let sea = |joins: &str| {
        format!("segments = [{{ kind = 'sea', joins = [{joins}] }}, {{ kind = 'road', joins = ['S', 'house'] }}]\n")
    };
    let half = edges("['sea', 'field']");
    for (tile, code, words) in [
        (edges("['sea']") + "", "unconnected-side", "no sea joins"),
        (edges("['sea', 'road']"), "bad-value", "cannot cover half of a side"),
        (edges("['sea', 'city', 'field']"), "bad-value", "cannot run between two grounds"),
        (edges("['sea', 'road', 'road', 'sea']"), "bad-value", "cannot have 4 parts"),
        (half.clone() + &sea("'NR'"), "edge-mismatch", "did you mean \"NL\""),
        (edges("'sea'") + &sea("'NL'"), "unconnected-side", "NR"),
        (half + &sea("'N'") + "separators = [{ kind = 'trees', joins = ['N', 'house'] }]", "edge-mismatch", "sea:"),
    ] {
        let found = check(pack_with(KINDS, &tile));
        assert_only(&found[..found.len().min(1)], code, words);
    }
}

#[test]
fn a_side_that_two_cities_share_does_not_name_one() {
    let tile = "edges = 'CFRF'\nsegments = [{ kind = 'city', joins = ['NL'] }, { kind = 'city', joins = ['NR'] }, \
                { kind = 'road', joins = ['S', 'city:N'] }]";
    assert_only(&check(pack(tile)), "bad-value", "`city:NL` or `city:NR`");
    assert_eq!(check(pack(&tile.replace("city:N", "city:NL"))), []);
}

#[test]
fn lines_in_one_area_cross_only_by_a_bridge() {
    let crossing = |bridge: &str| {
        let [road, river] = ["road", "river"].map(|line| format!("['wood', '{line}', 'wood']"));
        let tile = format!(
            "edges = {{ N = {road}, E = {river}, S = {road}, W = {river} }}\nfarms = 0\nsegments = [\
             {{ kind = 'wood', joins = ['N', 'E', 'S', 'W'] }}, {{ kind = 'river', joins = ['E', 'W'] }}, \
             {{ kind = 'road', joins = ['N', 'S']{bridge} }}]"
        );
        check(pack_with(&format!("allow = ['warnings']\n{KINDS}"), &tile))
    };
    assert_only(&crossing(""), "crossing", "bridges");
    assert_eq!(crossing(", bridges = ['river:E']"), []);
}

#[test]
fn what_has_no_plain_reading_is_refused() {
    let tile = |road: &str, rest: &str| {
        let edges = "edges = { N = ['wood', 'road', 'wood'], E = 'field', S = 'road', W = 'field' }";
        let segments = format!("segments = [{{ kind = 'wood', joins = ['N'] }}, {{ kind = 'road', {road} }}]");
        check(pack_with(KINDS, &format!("{edges}\n{segments}\n{rest}")))
    };
    assert_only(&tile("joins = ['N', 'S'], through = ['wood:N']", ""), "bad-value", "remove `through`");
    assert_only(&tile("joins = ['N', 'S', 'wood:N']", ""), "bad-value", "cannot end at its gate");
    assert_only(&tile("joins = ['N', 'S'], tunnel = true", ""), "bad-value", "keep it on the ground");
    let hidden =
        "sites = [{ id = 'garden', in = 'wood:N' }]\nseparators = [{ kind = 'trees', joins = ['garden', 'SE'] }]";
    assert_only(&tile("joins = ['N', 'S']", hidden), "bad-value", "no farm to divide");
}

#[test]
fn a_name_that_a_pack_declares_wins_over_a_side_of_a_block() {
    let tile = "edges = 'RFFF'\nsegments = [{ kind = 'road', joins = ['N', 'e1'] }]";
    let export = Folder::with("pack.toml", pack_with("[sites.e1]", tile)).exported(".");
    assert_eq!(export["tiles"][0]["sites"][0]["kind"], "e1");
}

#[test]
fn show_puts_the_new_things_in_words() {
    let folder = sides();
    let shown = ["strait", "two-cities-on-a-side", "out-of-the-wood", "gated-city", "market-town"]
        .map(|tile| folder.ok(&["show", "pack.toml", tile]).out);
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn a_coast_that_cannot_be_closed_is_told_that_a_corner_would_do() {
    let coast = "edges = { N = 'sea', E = ['sea', 'field'], S = 'field', W = ['field', 'sea'] }\n\
        segments = [{ kind = 'sea', joins = ['N', 'E', 'W'] }]";
    let folder = Folder::with("pack.toml", pack_with("[terrains.sea]\nlike = 'city'", coast));
    assert_says(&folder.ok(&["check"]).out, &["never-completes", "a sea fills only one corner"]);
}
