//! `show`.

use crate::harness::*;

#[test]
fn a_pack_is_shown_as_its_distribution() {
    let table = Folder::empty().ok(&["show", "base"]).out;
    let row = table.lines().find(|line| line.starts_with("city-and-road ")).unwrap();
    assert_eq!(Vec::from_iter(row.split_whitespace()), ["city-and-road", "4", "square", "CRFR", "2", "start"]);
    assert!(table.contains("Total: 72 tiles in 24 designs\nSides: 79 city, 94 road, 115 field"), "{table}");
}

#[test]
fn a_tile_is_told_as_a_rulebook_would() {
    let folder = Folder::with("pack.toml", VALID);
    for (tile, sentence) in [
        ("trees-between-road-and-river", "The trees, the river and the road separate the farms into four areas."),
        ("wagon-bridge", "The river is continuous under the bridge."),
        ("wagon-bridge", "No follower may be placed on the road; a wagon may cross it."),
        ("wagon-bridge", "  city:N and city:S"),
        ("lake-at-the-wall", "The lake meets the city."),
        ("lake-at-the-wall", "The river at E and the river at W are separate, and each ends at the lake."),
        ("underground-river", "All the farmland on this tile is one farm."),
        ("underground-river", "The river is continuous through the tunnel, and farms pass above it."),
        ("half-abbey", "Its sides match any terrain and close whatever meets them; it has no farm."),
        ("Monastery-In-The-City", "The monastery lies inside the city."),
    ] {
        let shown = folder.ok(&["show", ".", tile]).out;
        assert!(shown.lines().any(|line| line == sentence), "no `{sentence}` in:\n{shown}");
    }
}

#[test]
fn the_diagram_numbers_every_farm() {
    let shown = Folder::with("pack.toml", VALID).ok(&["show", ".", "trees-between-road-and-river"]).out;
    let diagram = shown.split("\n\n").nth(1).unwrap();
    assert_eq!(['1', '2', '3', '4'].map(|farm| diagram.matches(farm).count()), [1; 4], "{diagram}");
}

#[test]
fn farms_pass_above_a_tunnel_unless_something_parts_them_there() {
    let words = |tile| Folder::with("pack.toml", VALID).ok(&["show", "pack.toml", tile]).out;
    let cliff = words("cliff");
    assert!(cliff.contains("separate the farms into two areas") && !cliff.contains("farms pass"), "{cliff}");
    assert!(cliff.contains("The river is continuous through the tunnel."), "{cliff}");
    let open = Folder::with(
        "pack.toml",
        pack("edges = 'IFIF'\nsegments = [{ kind = 'river', joins = ['N', 'S'], tunnel = true }]"),
    );
    assert!(open.ok(&["show", "pack.toml", "a"]).out.contains("through the tunnel, and farms pass above it."));
}
