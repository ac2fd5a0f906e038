use rayon::prelude::*;

use super::*;
use crate::geometry::Polyline;
use crate::testing;

fn layout_of(tile: &str) -> Result<Layout, Diagnostic> {
    let pack = testing::load(&format!("[pack]\nid = \"p\"\n[[tile]]\nid = \"t\"\n{tile}"));
    lay_out(&pack.designs[0], Widths::default())
}

const STRAIGHT: &str = "edges = \"FRFR\"\nsegments = [{ kind = \"road\", joins = [\"E\", \"W\"] }]\n";

fn city(edges: &str, sides: &str) -> Region {
    let layout =
        layout_of(&format!("edges = \"{edges}\"\nsegments = [{{ kind = \"city\", joins = {sides} }}]")).unwrap();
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
    for design in testing::generated_designs(3, 30) {
        let (Ok(layout), shape) = (lay_out(&design, Widths::default()), design.tile.shape) else { continue };
        for (segment, placed) in
            design.tile.segments.iter().zip(&layout.segments).filter(|(segment, _)| segment.terrain.is_line())
        {
            for probe in segment
                .sides()
                .flat_map(|side| [0.0, 0.012].map(|depth| shape.side_point(side, 0.5) + shape.inward(side) * depth))
            {
                assert!(placed.lines.iter().any(|line| line.nearest(probe).1 < 1e-3), "{}", design.tile.id.value);
            }
        }
    }
}

#[test]
fn marks_hide_neither_each_other_nor_a_site() {
    let city = r#"{ kind = "city", joins = ["N", "E", "S", "W"], marks = ["pennant", "pennant", "cathedral"] }"#;
    let layout =
        layout_of(&format!("edges = \"CCCC\"\nsegments = [{city}]\nsites = [{{ id = \"house\", in = \"city:N\" }}]"))
            .unwrap();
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
    let layout = layout_of(&format!("{STRAIGHT}sites = [{{ id = \"house\", at = [0.3, 0.78], size = 0.8 }}]")).unwrap();
    assert!(layout.sites[0].disc.center.distance(Point::new(0.3, 0.78)) < 0.02);
    assert!((layout.sites[0].disc.radius - 0.8 * site_radius(SiteForm::House)).abs() < 1e-9);
    let layout = layout_of(&STRAIGHT.replace("] }", "], via = [[0.5, 0.25]] }")).unwrap();
    assert!(layout.segments[0].lines[0].nearest(Point::new(0.5, 0.25)).1 < 0.03);
}

#[test]
fn a_hint_that_would_change_the_farms_is_an_error() {
    let text = format!("[pack]\nid = \"p\"\n[[tile]]\nid = \"t\"\n{STRAIGHT}sites = [{{ id = \"lake\", size = 3 }}]");
    let report = crate::check_bytes(text.as_bytes());
    assert_eq!(report.findings().map(|finding| finding.code).collect::<Vec<_>>(), ["impossible-hint"]);
}

#[test]
fn verification_refuses_a_picture_with_other_farms() {
    let pack = testing::load(&format!("[pack]\nid = \"p\"\n[[tile]]\nid = \"t\"\n{STRAIGHT}"));
    let (design, good) = (&pack.designs[0], layout_of(STRAIGHT).unwrap());
    let with_road = |change: &dyn Fn(&Region) -> Region| {
        let mut layout = good.clone();
        layout.segments[0].region = change(&layout.segments[0].region);
        verify::cut_farms(design, &mut layout).is_some()
    };
    let spur = |to: (f64, f64)| Region::band(&[Point::new(0.5, 0.5), to.into()], 0.05);
    assert!(with_road(&Region::clone));
    assert!(!with_road(&|road| road.minus([&Region::disc(Circle::new((0.5, 0.5), 0.1))])), "a gap joins the farms");
    assert!(!with_road(&|road| Region::union([road, &spur((0.5, 0.0))])), "a spur to the rim splits one");
    assert!(!with_road(&|road| Region::union([road, &spur((0.5, 0.04))])), "a hairline is no connection");
}

#[test]
fn generated_tiles_lay_out_with_followers_on_their_own_ground() {
    let designs = testing::generated_designs(11, 120);
    let layouts: Vec<_> =
        designs.par_iter().filter_map(|design| Some((design, lay_out(design, Widths::default()).ok()?))).collect();
    assert!(layouts.len() >= 118, "{} of 120 were laid out", layouts.len());
    for (design, layout) in layouts {
        let id = &design.tile.id.value;
        assert!(layout.farms.iter().all(|farm| farm.region.contains(farm.follower)), "{id}");
        assert!(layout.segments.iter().all(|segment| segment.region.contains(segment.follower)), "{id}");
        let shields = layout.marks.iter().filter(|(mark, _)| mark.name == "pennant");
        assert!(
            shields.into_iter().all(|(_, disc)| layout
                .segments
                .iter()
                .any(|city| city.region.depth(disc.center) >= disc.radius - 1e-9)),
            "{id}"
        );
    }
}
