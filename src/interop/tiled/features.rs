//! What is on a tile, as Tiled's objects: polygons for its ground, and a point where a follower stands.

use std::collections::BTreeMap;

use kurbo::{Point, Rect};

use super::properties::{self, list, property, text};
use crate::design::Design;
use crate::geometry::Region;
use crate::interop::bundle::Drawn;
use crate::interop::xml::Element;
use crate::model::{Part, Side, Spot};
use crate::topology::wagon_links;

/// A hole narrower than this, in sides, is rounding error.
const NARROWEST_HOLE: f64 = 1e-4;

/// A segment, site, separator or farm. All its objects have its name and its properties.
struct MapFeature<'a> {
    name: String,
    class: &'a str,
    ground: &'a Region,
    follower: Option<Point>,
    properties: Vec<Element>,
}

/// Each part's name as a board would write it. A separator is named by its kind, with `#2` and so on after a repeat.
fn part_names(design: &Design) -> BTreeMap<Part, String> {
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    let mut names = BTreeMap::new();
    for part in design.tile.parts() {
        let name = match part {
            Part::Segment(index) => design.spot_name(Spot::Segment(index)),
            Part::Site(index) => design.spot_name(Spot::Site(index)),
            Part::Separator(index) => design.tile.separators[index].kind.name().to_owned(),
        };
        let count = uses.entry(name.clone()).or_default();
        *count += 1;
        names.insert(part, if *count == 1 { name } else { format!("{name}#{count}") });
    }
    names
}

/// The objects of one tile, in pixels from its top-left corner.
pub(super) fn object_group(drawn: &Drawn<'_>, size: u32) -> Element {
    let names = part_names(drawn.design);
    let pixels =
        |point: Point| [point.x, point.y].map(|length| (length * f64::from(size) * 100.0).round() / 100.0 + 0.0);
    let mut objects = Vec::new();
    let farms = (0..drawn.layout.farms.len()).map(|index| farm(drawn, &names, index));
    for feature in farms.chain(names.keys().map(|&one| part(drawn, &names, one))) {
        let mut add = |class: &str, [x, y]: [f64; 2], shape: Element| {
            let object = Element::new("object").with("id", objects.len() + 1).with("name", &feature.name);
            let object = object.with("type", class).with("x", x).with("y", y);
            objects.push(object.children(properties::element(feature.properties.clone())).child(shape));
        };
        for ring in without_holes(feature.ground.clone()) {
            let mut corners: Vec<String> = ring.into_iter().map(pixels).map(|[x, y]| format!("{x},{y}")).collect();
            corners.dedup();
            if corners.len() > 2 {
                add(feature.class, [0.0, 0.0], Element::new("polygon").with("points", corners.join(" ")));
            }
        }
        if let Some(point) = feature.follower {
            add("follower", pixels(point), Element::new("point"));
        }
    }
    Element::new("objectgroup").with("draworder", "index").children(objects)
}

fn farm<'a>(drawn: &'a Drawn<'_>, names: &BTreeMap<Part, String>, index: usize) -> MapFeature<'a> {
    let (design, spot) = (drawn.design, Spot::Farm(index));
    let (farm, placed) = (design.topology.farms[index], &drawn.layout.farms[index]);
    let properties = vec![
        list("sides", design.tile.half_side_names(farm.sides)),
        list("cities", farm.cities.iter().map(|city| &names[&Part::Segment(city)])),
        list("marks", design.marks_at(spot)),
    ];
    let follower = Some(placed.follower);
    MapFeature { name: design.spot_name(spot), class: "farm", ground: &placed.region, follower, properties }
}

fn part<'a>(drawn: &'a Drawn<'_>, names: &BTreeMap<Part, String>, part: Part) -> MapFeature<'a> {
    let (tile, layout) = (&drawn.design.tile, &drawn.layout);
    let linked = wagon_links(tile).into_iter().filter(|pair| pair.contains(&part)).flatten();
    let mut properties = vec![
        list("marks", tile.marks_of(part).iter().map(|mark| &mark.name)),
        list("links", linked.filter(|&other| other != part).map(|other| &names[&other])),
    ];
    let (class, ground, follower): (&str, _, _) = match part {
        Part::Segment(index) => {
            let (segment, placed) = (&tile.segments[index], &layout.segments[index]);
            let on_mixed = segment.halves.iter().filter(|&half| tile.is_mixed(Side(half / 2)));
            properties.extend([
                list("sides", segment.side_set().iter().map(|side| tile.shape.side_name(Side(side)))),
                list("half-sides", tile.half_side_names(on_mixed.collect())),
                property("claimable", "bool", segment.claimable),
                text("level", segment.level.name()),
                list("bridges", segment.bridges.iter().map(|lower| &names[&Part::Segment(lower.segment)])),
            ]);
            (&segment.terrain.name, &placed.region, segment.claimable.then_some(placed.follower))
        }
        Part::Site(index) => {
            (&tile.sites[index].kind.name, &layout.sites[index].region, Some(layout.sites[index].disc.center))
        }
        Part::Separator(index) => (tile.separators[index].kind.name(), &layout.separators[index].region, None),
    };
    MapFeature { name: names[&part].clone(), class, ground, follower, properties }
}

/// Rings that together cover a region exactly. Tiled's polygons have no holes, so one with a hole is cut through it.
fn without_holes(region: Region) -> Vec<Vec<Point>> {
    let mut rings = Vec::new();
    for piece in region.pieces() {
        let widen = |(west, east): (f64, f64), point: Point| (west.min(point.x), east.max(point.x));
        let mut spans = piece.rings().skip(1).map(|hole| hole.fold((f64::MAX, f64::MIN), widen));
        let Some((west, east)) = spans.find(|(west, east)| east - west > NARROWEST_HOLE) else {
            rings.extend(piece.rings().next().map(Iterator::collect));
            continue;
        };
        let (bounds, cut) = (piece.bounds().inflate(1.0, 1.0), west.midpoint(east));
        for Rect { x0, y0, x1, y1 } in [Rect { x1: cut, ..bounds }, Rect { x0: cut, ..bounds }] {
            let hand = Region::polygon(&[(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from));
            rings.extend(without_holes(piece.within(&hand)));
        }
    }
    rings
}
