//! Where things are put on a tile.

mod failures;
mod flaws;
mod remembering;

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::flaw::Flaw;
use super::*;
use crate::diag::Spanned;
use crate::geometry::Polyline;
use crate::model::SiteForm;
use crate::testing::{self, generate};

fn design(tile: &str) -> Design {
    let text = generate::pack_with(tile);
    testing::load(&text).designs.first().cloned().unwrap_or_else(|| panic!("{}", crate::check_bytes(text.as_bytes())))
}

/// It panics with the flaws of the attempts if there is no layout.
fn laid_out(design: &Design) -> Layout {
    lay_out(design, Widths::default()).unwrap_or_else(|_| {
        let flaws = attempts::best_attempt(design, Widths::default()).unwrap_err().flaws;
        panic!("{} has no layout: {:#?}", design.tile.id.value, BTreeSet::from_iter(flaws.iter().map(Flaw::to_string)))
    })
}

/// Generated designs with their layouts. Every one must have a layout.
fn generated(seed: u64, count: usize) -> Vec<(Design, Layout)> {
    let designs = [testing::generated_designs(seed, count), testing::mixed_designs(seed, count / 2)].concat();
    let layouts: Vec<Layout> = designs.par_iter().map(laid_out).collect();
    designs.into_iter().zip(layouts).collect()
}

fn layout_of(tile: &str) -> Layout {
    laid_out(&design(tile))
}

const STRAIGHT: &str = "edges = \"FRFR\"\nsegments = [{ kind = \"road\", joins = [\"E\", \"W\"] }]\n";

fn city(edges: &str, sides: &str) -> Region {
    let layout = layout_of(&format!("edges = \"{edges}\"\nsegments = [{{ kind = \"city\", joins = {sides} }}]"));
    layout.segments[0].region.clone()
}

#[test]
fn familiar_cities_have_their_familiar_walls() {
    let on_wall = |city: Region, x: f64, y: f64| city.depth(Point::new(x, y)).abs() < 0.015;
    assert!(on_wall(city("CFFF", r#"["N"]"#), 0.5, 0.28));
    assert!(on_wall(city("CFFC", r#"["N", "W"]"#), 0.43, 0.43));
    assert!(on_wall(city("FCFC", r#"["E", "W"]"#), 0.5, 0.3));
    assert!(on_wall(city("CCFC", r#"["N", "E", "W"]"#), 0.5, 0.7));
}

#[test]
fn roads_and_rivers_leave_each_side_squarely_from_its_middle() {
    let mut exits = 0;
    for (Design { tile, .. }, layout) in generated(3, 30) {
        for (segment, placed) in tile.segments.iter().zip(&layout.segments) {
            for side in segment.sides().filter(|_| segment.terrain.is_line()) {
                for depth in [0.0, 0.012] {
                    let probe = tile.shape.side_point(side, 0.5) + tile.shape.inward(side) * depth;
                    assert!(placed.lines.iter().any(|line| line.nearest(probe).1 < 1e-3), "{}", tile.id.value);
                }
                exits += 1;
            }
        }
    }
    assert!(exits > 30, "only {exits} were compared");
}

#[test]
fn marks_hide_neither_each_other_nor_a_site() {
    let city = r#"{ kind = "city", joins = ["N", "E", "S", "W"], marks = ["pennant", "pennant", "cathedral"] }"#;
    let layout =
        layout_of(&format!("edges = \"CCCC\"\nsegments = [{city}]\nsites = [{{ id = \"house\", in = \"city:N\" }}]"));
    let discs: Vec<Circle> = layout.marks.iter().map(|(_, disc)| *disc).chain([layout.sites[0].disc]).collect();
    assert_eq!(discs.len(), 4);
    for (index, disc) in discs.iter().enumerate() {
        assert!(
            discs[..index].iter().all(|other| other.center.distance(disc.center) >= other.radius + disc.radius),
            "{discs:?}"
        );
    }
}

#[test]
fn hints_steer_sites_and_roads() {
    let layout = layout_of(&format!("{STRAIGHT}sites = [{{ id = \"house\", at = [0.3, 0.78], size = 0.8 }}]"));
    assert!(layout.sites[0].disc.center.distance(Point::new(0.3, 0.78)) < 0.02);
    assert!((layout.sites[0].disc.radius - 0.8 * sizes::usual_radius(SiteForm::House)).abs() < 1e-9);
    let layout = layout_of(&STRAIGHT.replace("] }", "], via = [[0.5, 0.25]] }"));
    assert!(layout.segments[0].lines[0].nearest(Point::new(0.5, 0.25)).1 < 0.03);
}

#[test]
fn a_hint_that_would_change_the_farms_is_an_error() {
    let text = generate::pack_with(&format!("{STRAIGHT}sites = [{{ id = \"lake\", size = 3 }}]"));
    let report = crate::check_bytes(text.as_bytes());
    assert_eq!(report.findings().map(|finding| finding.code).collect::<Vec<_>>(), ["impossible-hint"]);
}

#[test]
fn generated_tiles_lay_out_with_followers_and_pennants_on_their_own_ground() {
    let mut pennants = 0;
    for (Design { tile, topology }, layout) in generated(11, 120) {
        let id = &tile.id.value;
        assert_eq!((layout.farms.len(), layout.segments.len()), (topology.farms.len(), tile.segments.len()), "{id}");
        assert!(layout.farms.iter().all(|farm| farm.region.contains(farm.follower)), "{id}");
        for (segment, placed) in tile.segments.iter().zip(&layout.segments) {
            assert!(placed.region.contains(placed.follower), "{id}");
            let is_inside = |disc: &Circle| placed.region.depth(disc.center) >= disc.radius - 1e-9;
            let drawn = layout.marks.iter().filter(|(mark, disc)| mark.name == "pennant" && is_inside(disc)).count();
            assert_eq!(drawn, segment.marks.iter().filter(|mark| mark.name == "pennant").count(), "{id}");
            pennants += drawn;
        }
    }
    assert!(pennants > 10, "only {pennants} were compared");
}

#[test]
fn a_site_or_an_inner_city_may_be_put_in_the_middle_of_a_double_tile() {
    let double = "shape = \"double\"\nedges = \"FFFFFF\"\n";
    for half in ["", ", half = 1", ", half = 2"] {
        let layout = layout_of(&format!("{double}sites = [{{ id = \"monastery\", at = [1.0, 0.5]{half} }}]"));
        assert!(layout.sites[0].disc.center.distance(Point::new(1.0, 0.5)) < 0.005, "{half}");
    }
    let via = "[[0.75, 0.5], [1.0, 0.25], [1.25, 0.5], [1.0, 0.75]]";
    let layout =
        layout_of(&format!("{double}segments = [{{ kind = \"city\", id = \"keep\", joins = [], via = {via} }}]"));
    assert!(layout.segments[0].region.depth(Point::new(1.0, 0.5)) > 0.15);

    let astray = generate::pack_with(&format!("{double}sites = [{{ id = \"house\", at = [1.2, 0.5], half = 1 }}]"));
    let report = crate::check_bytes(astray.as_bytes());
    assert_eq!(report.findings().map(|finding| finding.code).collect::<Vec<_>>(), ["impossible-hint"]);
}

#[test]
fn a_crowded_river_narrows_but_not_at_the_rim() {
    let layout = layout_of(testing::NARROWED_RIVER);
    let (river, full) = (&layout.segments[0], Widths::default().river);
    let (exit, line) = (Point::new(0.5, 0.0), &river.lines[0]);
    let across = |offset: f64| river.region.contains(exit + (offset, 0.005));
    assert_eq!([-0.51, -0.49, 0.49, 0.51].map(|share| across(share * full)), [false, true, true, false]);
    let width = 2.0 * river.region.depth(line.walk(line.length() / 2.0).0);
    assert!((0.5 * full..0.9 * full).contains(&width), "{width}");
}

#[test]
fn an_id_changes_neither_the_verdict_nor_the_outlines() {
    let mut verdicts = BTreeSet::new();
    for size in [1.0, 1.96, 2.6] {
        // Checked without the hint, so that a design that fails is kept.
        let mut design = design(&format!("{STRAIGHT}sites = [{{ id = \"lake\" }}]"));
        design.tile.sites[0].size = Some(Spanned::new(size, design.tile.id.span));
        let outcomes = ["t0", "t1", "t2"].map(|id| {
            design.tile.id.value = id.into();
            lay_out_afresh(&design, Widths::default())
        });
        assert_eq!(BTreeSet::from_iter(outcomes.iter().map(|outcome| format!("{outcome:?}"))).len(), 1, "{size}");
        verdicts.insert((size.to_string(), outcomes[0].is_ok()));
    }
    assert_eq!(verdicts.into_iter().map(|(_, is_ok)| is_ok).collect::<Vec<_>>(), [true, true, false]);
}
