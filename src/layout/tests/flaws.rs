//! Each flaw is noticed. Most cases spoil a good layout in one way.

use kurbo::{Circle, Point, Rect};

use super::{STRAIGHT, design, laid_out};
use crate::geometry::{Region, convex};
use crate::layout::attempts::best_attempt;
use crate::layout::flaw::Flaw;
use crate::layout::net::{Fit, Knot, Net};
use crate::layout::solver::Effort;
use crate::layout::{Layout, Widths, relax, verify, weave};
use crate::model::{HalfSide, Part};
use crate::topology;

const CAP: &str = "edges = \"CFFF\"\nsegments = [{ kind = \"city\", joins = [\"N\"] }]\n";
const KEEP: &str = r#"{ kind = "city", id = "keep", joins = [] }"#;
const DOUBLE: &str = "shape = \"double\"\nedges = \"FFFFFF\"\n";

fn flaw_after(tile: &str, spoil: impl FnOnce(&mut Layout)) -> Flaw {
    let design = design(tile);
    let mut layout = laid_out(&design);
    assert_eq!(verify::verify(&design, &mut layout.clone()), Ok(()));
    spoil(&mut layout);
    verify::verify(&design, &mut layout).expect_err("the spoilt layout passed")
}

fn rect(x0: f64, y0: f64, x1: f64, y1: f64) -> Region {
    Region::polygon(&convex::corners(Rect::new(x0, y0, x1, y1)))
}

fn flaw_with_road(change: impl FnOnce(&Region) -> Region) -> Flaw {
    flaw_after(STRAIGHT, |layout| layout.segments[0].region = change(&layout.segments[0].region))
}

/// Moves only the disc of the last site, so that the farms stay as they are.
fn flaw_with_site_at(tile: &str, sites: &str, to: (f64, f64)) -> Flaw {
    flaw_after(&format!("{tile}sites = [{sites}]"), |layout| layout.sites.last_mut().unwrap().disc.center = to.into())
}

#[test]
fn a_gap_joins_two_farms_and_a_spur_splits_one() {
    let flaw = flaw_with_road(|road| road.minus([&Region::disc(Circle::new((0.5, 0.5), 0.1))]));
    assert!(matches!(&flaw, Flaw::OtherFarms(farms) if farms.len() == 1), "{flaw}");
    let flaw = flaw_with_road(|road| Region::union([road, &rect(0.475, 0.0, 0.525, 0.5)]));
    assert!(matches!(&flaw, Flaw::OtherFarms(farms) if farms.len() == 3), "{flaw}");
}

#[test]
fn a_hairline_is_no_connection() {
    let flaw = flaw_with_road(|road| Region::union([road, &rect(0.475, 0.015, 0.525, 0.5)]));
    assert!(matches!(flaw, Flaw::PinchedFarm(at) if at.y < 0.5), "{flaw}");
}

#[test]
fn a_farm_must_hold_a_follower() {
    let flaw = flaw_with_road(|_| rect(0.0, 0.45, 1.0, 0.94));
    assert!(matches!(flaw, Flaw::NarrowFarm(at) if at.y > 0.94), "{flaw}");
}

#[test]
fn a_farm_has_all_of_a_half_side_or_none() {
    let flaw = flaw_with_road(|road| Region::union([road, &rect(0.72, 0.0, 0.78, 0.1)]));
    assert_eq!(flaw, Flaw::DoubtfulHalfSide(HalfSide(1)));
}

#[test]
fn a_farm_borders_a_city_with_more_than_a_tip() {
    let flaw = flaw_after(&format!("{CAP}sites = [{{ id = \"house\" }}]"), |layout| {
        layout.segments[0].region = rect(0.0, 0.0, 1.0, 0.05);
        layout.sites[0].region = rect(0.0, 0.04, 1.0, 0.15).minus([&rect(0.484, 0.0, 0.516, 0.2)]);
    });
    assert!(matches!(flaw, Flaw::DoubtfulBorder { city: 0, .. }), "{flaw}");
}

#[test]
fn a_city_may_not_graze_a_farm_that_it_does_not_border() {
    let tile = "edges = \"CRFR\"\nsegments = [{ kind = \"city\", joins = [\"N\"] }, { kind = \"road\", joins = [\"E\", \"W\"] }]";
    let flaw = flaw_after(tile, |layout| {
        layout.segments[1].region = rect(0.0, 0.46, 1.0, 0.54);
        layout.segments[0].region = Region::union([&layout.segments[0].region, &rect(0.49, 0.1, 0.51, 0.541)]);
    });
    assert!(matches!(flaw, Flaw::DoubtfulBorder { farm, city: 0 } if farm.y > 0.54), "{flaw}");
}

#[test]
fn hints_are_obeyed() {
    let flaw = flaw_with_site_at(STRAIGHT, r#"{ id = "house", at = [0.3, 0.78] }"#, (0.4, 0.78));
    assert_eq!(flaw, Flaw::MissedHint { part: Part::Site(0), rank: 0 });
    let flaw = flaw_after(&STRAIGHT.replace("] }", "], via = [[0.5, 0.25]] }"), |layout| {
        layout.segments[0].lines = vec![vec![Point::new(0.0, 0.5), Point::new(1.0, 0.5)]];
    });
    assert_eq!(flaw, Flaw::MissedHint { part: Part::Segment(0), rank: 0 });
}

#[test]
fn a_site_is_where_the_tile_says() {
    assert_eq!(flaw_with_site_at(CAP, r#"{ id = "house" }"#, (0.5, 0.9)), Flaw::SiteAtRim(0));
    assert_eq!(flaw_with_site_at(STRAIGHT, r#"{ id = "house", in = "NL" }"#, (0.5, 0.85)), Flaw::SiteOutOfPlace(0));
    assert_eq!(flaw_with_site_at(CAP, r#"{ id = "house", in = "city:N" }"#, (0.5, 0.7)), Flaw::SiteOutOfPlace(0));
    assert_eq!(flaw_with_site_at(DOUBLE, r#"{ id = "house" }"#, (1.5, 0.5)), Flaw::WrongSpace(Part::Site(0)));
}

#[test]
fn a_site_lies_on_no_road_and_no_other_site() {
    let flaw = flaw_with_site_at(STRAIGHT, r#"{ id = "house" }"#, (0.5, 0.5));
    assert_eq!(flaw, Flaw::Overlap(Part::Site(0), Part::Segment(0)));
    let flaw = flaw_with_site_at(CAP, r#"{ id = "house", at = [0.3, 0.7] }, { id = "tower" }"#, (0.4, 0.7));
    assert_eq!(flaw, Flaw::Overlap(Part::Site(1), Part::Site(0)));
}

#[test]
fn a_city_is_on_its_own_half_and_on_no_other_city() {
    let flaw = flaw_after(&format!("{DOUBLE}segments = [{KEEP}]"), |layout| {
        layout.segments[0].region = rect(1.3, 0.3, 1.7, 0.7);
    });
    assert_eq!(flaw, Flaw::WrongSpace(Part::Segment(0)));
    let flaw = flaw_after(&CAP.replace("}]", &format!("}}, {KEEP}]")), |layout| {
        layout.segments[1].region = rect(0.4, 0.1, 0.6, 0.6);
    });
    assert_eq!(flaw, Flaw::Overlap(Part::Segment(1), Part::Segment(0)));
}

#[test]
fn an_inner_city_is_more_than_a_speck() {
    let flaw = flaw_after(&format!("edges = \"FFFF\"\nsegments = [{KEEP}]"), |layout| {
        layout.segments[0].region = rect(0.46, 0.46, 0.54, 0.54);
    });
    assert_eq!(flaw, Flaw::TinyCity(0));
}

#[test]
fn a_spoilt_net_does_not_relax() {
    let design = design(&format!("{STRAIGHT}sites = [{{ id = \"house\" }}]"));
    let flaw_of = |spoil: fn(&mut Net)| {
        let rng = &mut fastrand::Rng::with_seed(1);

        let mut net = weave::weave(&design.tile, &design.topology.drawing(rng), Widths::default(), Fit::default(), rng);
        spoil(&mut net);
        relax::relax(&design.tile, &net, &mut Effort::for_shape(design.tile.shape)).err()
    };
    assert_eq!(flaw_of(|_| {}), None);
    assert_eq!(flaw_of(|net| net.lone_sites[0].faces.clear()), Some(Flaw::NoGround(0)));
    assert_eq!(flaw_of(|net| net.knots.push(Knot::Joint)), Some(Flaw::Unsolvable));
}

#[test]
fn a_huge_net_is_given_up_at_once() {
    // More segments than a pack may give a tile.
    let mut design = design(&format!("edges = \"FFFF\"\nsegments = [{KEEP}]"));
    design.tile.segments = vec![design.tile.segments[0].clone(); 60];
    design.topology = topology::derive(&design.tile).unwrap();
    let flaws = best_attempt(&design, Widths::default()).unwrap_err().flaws;
    assert!(matches!(flaws[..], [Flaw::TooManyStrands(_)]), "{flaws:?}");
}
