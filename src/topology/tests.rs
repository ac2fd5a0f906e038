//! Properties that the farms of every tile have, on generated tiles.

mod naive;

use std::collections::{BTreeMap, BTreeSet};

use super::wagon_links;
use crate::design::Design;
use crate::model::Part;
use crate::project::Loader;
use crate::testing::generate::{self, Symmetry, Terrain};
use crate::testing::{generated_designs, load, mixed_designs};

/// A farm in terms that do not depend on the order of entries: each city is given by its half-sides.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct PlainFarm {
    half_sides: BTreeSet<usize>,
    cities: BTreeSet<BTreeSet<usize>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Derivation {
    /// Sorted.
    Farms(Vec<PlainFarm>),
    NoDrawing,
    Ambiguous,
    /// The format does not let it be said.
    Refused,
}

impl Derivation {
    fn farms(farms: impl IntoIterator<Item = PlainFarm>) -> Self {
        let mut farms = Vec::from_iter(farms);
        farms.sort();
        Self::Farms(farms)
    }

    fn of(Design { tile, topology }: &Design) -> Self {
        Self::farms(topology.farms.iter().map(|farm| PlainFarm {
            half_sides: farm.sides.iter().collect(),
            cities: farm.cities.iter().map(|city| tile.segments[city].halves.iter().collect()).collect(),
        }))
    }

    fn transformed(&self, symmetry: Symmetry) -> Self {
        let Self::Farms(farms) = self else { return self.clone() };
        let city = |halves: &BTreeSet<usize>| halves.iter().map(|&half| symmetry.half_side(half)).collect();
        Self::farms(farms.iter().map(|farm| PlainFarm {
            half_sides: farm.half_sides.iter().map(|&half| symmetry.half_side(half)).collect(),
            cities: farm.cities.iter().map(city).collect(),
        }))
    }
}

fn has_a_line_in_an_area(tile: &generate::Tile) -> bool {
    let is_flanked = |side: usize| tile.edges[side][1] != Terrain::Field && tile.area_across(side).is_some();
    (0..tile.edges.len()).any(is_flanked) || tile.segments.iter().any(|line| line.through.is_some())
}

/// As many with plain sides as with mixed ones.
fn tiles(seed: u64, count: usize) -> Vec<generate::Tile> {
    [generate::tiles(seed, count), generate::tiles_by(generate::Tile::mixed, seed, count)].concat()
}

fn outcome(tile: &generate::Tile) -> Derivation {
    let text = generate::pack_of(std::slice::from_ref(tile));
    let mut loader = Loader::default();
    if let Some(design) = loader.load_bytes(text.as_bytes()).designs.first() {
        return Derivation::of(design);
    }
    let report = loader.report();
    match report.findings().map(|finding| finding.code).collect::<Vec<_>>()[..] {
        ["crossing" | "impossible-bridge"] => Derivation::NoDrawing,
        ["ambiguous-layout"] => Derivation::Ambiguous,
        ["bad-value", ..] if has_a_line_in_an_area(tile) => Derivation::Refused,
        _ => panic!("a generated tile is malformed:\n{text}\n{report}"),
    }
}

fn design(tile: &str) -> Design {
    let text = generate::pack_with(tile);
    load(&text).designs.first().cloned().unwrap_or_else(|| panic!("{}", crate::check_bytes(text.as_bytes())))
}

#[test]
fn turning_or_mirroring_a_tile_does_the_same_to_its_farms() {
    let mut with_farms = 0;
    for tile in tiles(1, 1_000) {
        let original = outcome(&tile);
        with_farms += usize::from(matches!(original, Derivation::Farms(_)));
        for symmetry in tile.shape.symmetries() {
            let found = outcome(&tile.transformed(symmetry));
            assert_eq!(found, original.transformed(symmetry), "{symmetry:?}{}", tile.to_toml("a"));
        }
    }
    assert!(with_farms > 1_200, "only {with_farms} had farms to compare");
}

#[test]
fn the_order_of_entries_changes_nothing() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut changed = 0;
    for tile in tiles(2, 3_000) {
        let (shuffled, original) = (tile.shuffled(&mut rng), outcome(&tile));
        assert_eq!(outcome(&shuffled), original, "{}{}", tile.to_toml("a"), shuffled.to_toml("b"));
        changed += usize::from(matches!(original, Derivation::Farms(_)) && shuffled.to_toml("a") != tile.to_toml("a"));
    }
    assert!(changed > 3_000, "only {changed} had farms and were in another order");
}

#[test]
fn every_field_half_side_is_in_exactly_one_farm() {
    for Design { tile, topology } in [generated_designs(3, 2_000), mixed_designs(3, 2_000)].concat() {
        for half in tile.shape.half_sides() {
            let holders = topology.farms.iter().filter(|farm| farm.sides.contains(half.0)).count();
            assert_eq!(holders, usize::from(tile.ground(half).is_none()), "{half:?} of {}", tile.id.value);
        }
    }
}

#[test]
fn trying_every_rotation_system_gives_the_same_farms() {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for tile in tiles(4, 5_000) {
        let found = outcome(&tile);
        let Some(expected) = naive::outcome(&tile).filter(|_| found != Derivation::Refused) else { continue };
        assert_eq!(found, expected, "{}", tile.to_toml("a"));
        let has_farms = matches!(expected, Derivation::Farms(_));
        let kinds = [
            ("farms", has_farms),
            ("no drawing", expected == Derivation::NoDrawing),
            ("ambiguous", expected == Derivation::Ambiguous),
            ("bridged", tile.segments.iter().any(|segment| !segment.bridges.is_empty())),
            ("a line in an area", has_farms && has_a_line_in_an_area(&tile)),
            ("through", has_farms && tile.segments.iter().any(|line| line.through.is_some())),
            ("a block", has_farms && matches!(tile.shape, generate::Shape::Block(..))),
        ];
        for (kind, is_one) in kinds {
            *counts.entry(kind).or_default() += usize::from(is_one);
        }
    }
    assert!(counts["farms"] > 5_000 && counts.values().all(|&count| count > 10), "too few were compared: {counts:?}");
}

#[test]
fn segments_that_end_at_one_site_are_linked_with_it_and_each_other() {
    let inn = design(
        r#"edges = "RFRC"
        segments = [
          { kind = "road", joins = ["N", "monastery"] },
          { kind = "road", joins = ["S", "monastery"] },
          { kind = "city", joins = ["W"] },
        ]"#,
    );
    let [north, south, monastery] = [Part::Segment(0), Part::Segment(1), Part::Site(0)];
    assert_eq!(wagon_links(&inn.tile), [[north, south], [north, monastery], [south, monastery]]);
}

#[test]
fn a_gate_links_but_a_bridge_or_a_contact_does_not() {
    let gate = design(
        r#"edges = "CIRI"
        segments = [
          { kind = "city", joins = ["N"] },
          { kind = "river", joins = ["E", "W"] },
          { kind = "road", joins = ["S", "city:N"], bridges = ["river:E"] },
        ]
        separators = [{ kind = "touch", joins = ["river:E", "city:N"] }]"#,
    );
    assert_eq!(wagon_links(&gate.tile), [[Part::Segment(0), Part::Segment(2)]]);
}

#[test]
fn a_wagon_crosses_a_chain_of_unclaimable_segments() {
    let chain = design(
        r#"edges = "CFCF"
        segments = [
          { kind = "city", joins = ["N"] },
          { kind = "city", joins = ["S"] },
          { kind = "road", joins = ["city:N", "garden"], claimable = false },
          { kind = "road", joins = ["garden", "city:S"], claimable = false },
        ]"#,
    );
    let [north, south, garden] = [Part::Segment(0), Part::Segment(1), Part::Site(0)];
    assert_eq!(wagon_links(&chain.tile), [[north, south], [north, garden], [south, garden]]);
}

/// Seven houses alone have 40,320 drawings, so sixteen would pass the cap on steps if they were enumerated.
#[test]
fn houses_along_a_road_are_not_enumerated() {
    for count in [7, 16] {
        let houses: String = (0..count).map(|house| format!(", \"house:{house}\"")).collect();
        let street =
            design(&format!("edges = \"RFRF\"\nsegments = [{{ kind = \"road\", joins = [\"N\", \"S\"{houses}] }}]"));
        assert_eq!((street.tile.sites.len(), street.topology.farms.len()), (count, 2));
    }
}

#[test]
fn a_tile_with_countless_drawings_is_refused() {
    let hedges = r#"{ kind = "trees", joins = ["road:N", "road:S"] },"#.repeat(12);
    let text = generate::pack_with(&format!(
        r#"edges = "RFRF"
        segments = [{{ kind = "road", joins = ["N", "end"] }}, {{ kind = "road", joins = ["S", "end"] }}]
        separators = [{hedges}]"#
    ));
    let report = crate::check_bytes(text.as_bytes());
    assert_eq!(report.findings().map(|finding| finding.code).collect::<Vec<_>>(), ["too-complex"]);
}
