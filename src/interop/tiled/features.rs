//! What is on a tile, as Tiled's objects: polygons for its ground, and a point where a follower stands.

use std::collections::BTreeMap;

use kurbo::{Point, Rect};

use super::xml::{Element, Properties};
use crate::design::Design;
use crate::geometry::Region;
use crate::interop::bundle::Drawn;
use crate::model::{Part, Side, Spot};
use crate::topology::wagon_links;

/// A hole narrower than this, in sides, is rounding error.
const NARROWEST_HOLE: f64 = 1e-4;

/// A segment, site, separator or farm. All its objects have its name and its properties.
struct Feature<'a> {
    name: &'a str,
    class: &'a str,
    ground: &'a Region,
    follower: Option<Point>,
    properties: Properties,
}

/// A name for each feature of a tile, as a board would write it. A separator is named by its kind, with `#2` and so on after a repeat.
struct Names {
    parts: BTreeMap<Part, String>,
    farms: Vec<String>,
}

impl Names {
    fn new(design @ Design { tile, topology }: &Design) -> Self {
        let mut uses: BTreeMap<String, usize> = BTreeMap::new();
        let mut unique = |name: String| match *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("{name}#{count}"),
        };
        let of_part = |part| match part {
            Part::Segment(index) => design.spot_name(Spot::Segment(index)),
            Part::Site(index) => design.spot_name(Spot::Site(index)),
            Part::Separator(index) => tile.separators[index].kind.name().to_owned(),
        };

        let parts = tile.parts().map(|part| (part, unique(of_part(part)))).collect();
        Self { parts, farms: (0..topology.farms.len()).map(|farm| design.spot_name(Spot::Farm(farm))).collect() }
    }
}

/// The objects of one tile, in pixels from its top-left corner.
pub(super) fn object_group(drawn: &Drawn<'_>, size: u32) -> Element {
    let names = Names::new(drawn.design);
    let pixels =
        |point: Point| [point.x, point.y].map(|length| (length * f64::from(size) * 100.0).round() / 100.0 + 0.0);
    let mut objects = Vec::new();
    for feature in farms(drawn, &names).chain(parts(drawn, &names)) {
        let mut add = |class: &str, [x, y]: [f64; 2], shape: Element| {
            let object = Element::new("object").with("id", objects.len() + 1).with("name", feature.name);
            let object = object.with("type", class).with("x", x).with("y", y);
            objects.push(object.children(feature.properties.clone().into_element()).child(shape));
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

fn farms<'a>(Drawn { design, layout, .. }: &'a Drawn<'a>, names: &'a Names) -> impl Iterator<Item = Feature<'a>> {
    design.topology.farms.iter().zip(&layout.farms).enumerate().map(move |(index, (farm, placed))| {
        let properties = Properties::default()
            .list("sides", design.tile.half_side_names(farm.sides))
            .list("cities", farm.cities.iter().map(|city| &names.parts[&Part::Segment(city)]))
            .list("marks", design.marks_at(Spot::Farm(index)));
        let follower = Some(placed.follower);
        Feature { name: &names.farms[index], class: "farm", ground: &placed.region, follower, properties }
    })
}

fn parts<'a>(Drawn { design, layout, .. }: &'a Drawn<'a>, names: &'a Names) -> impl Iterator<Item = Feature<'a>> {
    let tile = &design.tile;
    let links = wagon_links(tile);
    names.parts.iter().map(move |(&part, name)| {
        let linked = links.iter().filter(|pair| pair.contains(&part)).flatten().filter(|&&other| other != part);
        let properties = Properties::default()
            .list("marks", tile.marks_of(part).iter().map(|mark| &mark.name))
            .list("links", linked.map(|other| &names.parts[other]));
        match part {
            Part::Segment(index) => {
                let (segment, placed) = (&tile.segments[index], &layout.segments[index]);
                let properties = properties
                    .list("sides", segment.side_set().iter().map(|side| tile.shape.side_name(Side(side))))
                    .flag("claimable", segment.claimable)
                    .text("level", segment.level.name())
                    .list("bridges", segment.bridges.iter().map(|lower| &names.parts[&Part::Segment(lower.segment)]));
                let follower = segment.claimable.then_some(placed.follower);
                Feature { name, class: &segment.terrain.name, ground: &placed.region, follower, properties }
            }
            Part::Site(index) => {
                let (class, placed) = (&tile.sites[index].kind.name, &layout.sites[index]);
                Feature { name, class, ground: &placed.region, follower: Some(placed.disc.center), properties }
            }
            Part::Separator(index) => {
                let (class, ground) = (tile.separators[index].kind.name(), &layout.separators[index].region);
                Feature { name, class, ground, follower: None, properties }
            }
        }
    })
}

/// Rings that together cover a region exactly. Tiled's polygons have no holes, so one with a hole is cut through it.
fn without_holes(region: Region) -> Vec<Vec<Point>> {
    let mut rings = Vec::new();
    for piece in region.pieces() {
        let mut spans = piece
            .rings()
            .skip(1)
            .map(|hole| hole.fold((f64::MAX, f64::MIN), |(west, east), point| (west.min(point.x), east.max(point.x))));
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
