//! Where a player clicks for each feature of a tile, and where the follower then stands.

use kurbo::{Circle, Point};
use serde_json::{Map, Value, json};

use super::super::location::{SQUARE, TileLocation};
use super::super::vocabulary::{self, Marker};
use super::child::{Original, TileChild};
use crate::geometry::Region;
use crate::interop::bundle::Drawn;
use crate::layout::SegmentLayout;
use crate::model::{Level, Set, Side, Spot, TileSpace};
use crate::text::words::capitalised;

/// The game's units to a side. It rounds the scale of any other size.
const UNITS: f64 = 900.0;
/// The width of a viaduct, and the radius of what has no outline, in sides.
const FINGER: f64 = 0.11;

/// The `features` of a tile's entry. The game throws in mid-play if one is missing.
pub(super) fn features(drawn: &Drawn<'_>, children: &[TileChild]) -> Map<String, Value> {
    let Drawn { design, layout, .. } = drawn;
    let mut features = Map::new();
    for child in children {
        let name = &child.element.name;
        let kind = if child.is_terrain() {
            capitalised(name)
        } else if let Some(kind) = Marker::find(name).and_then(|marker| marker.feature) {
            kind.to_owned()
        } else {
            continue;
        };
        let feature = match &child.meaning {
            &Original::Spot(Spot::Segment(index)) => {
                let placed = &layout.segments[index];
                if child.element.get("tunnel").is_some_and(|flag| vocabulary::is_on(flag)) {
                    features.extend(child.location.rim().iter().flat_map(|side| mouth(placed, Side(side))));
                }
                let mut decks = Vec::new();
                if design.tile.segments[index].level == Level::Viaduct {
                    decks.extend(placed.spans.iter().map(|span| Region::band(span, FINGER)));
                }
                outlined(&Region::union(decks.iter().chain([&placed.region])), placed.follower)
            }
            &Original::Spot(Spot::Farm(index)) => outlined(&layout.farms[index].region, layout.farms[index].follower),
            &Original::Spot(Spot::Site(index)) => round(layout.sites[index].disc),
            meaning => {
                let mark = layout.marks.iter().find(|(mark, _)| *meaning == Original::Mark(mark.clone()));
                round(mark.map_or(Circle::new(SQUARE.centre(TileSpace::default()), FINGER), |&(_, disc)| disc))
            }
        };
        features.insert(format!("{kind}/{}", child.location.canonical()), feature);
    }
    features
}

/// While tunnels are dug, each mouth is a road of its own, and takes a token.
fn mouth(road: &SegmentLayout, side: Side) -> Vec<(String, Value)> {
    let exit = SQUARE.side_point(side, 0.5);
    let Some(stub) = road.region.clone().pieces().max_by(|a, b| a.depth(exit).total_cmp(&b.depth(exit))) else {
        return Vec::new();
    };
    let name = TileLocation::Sides(Set::from_iter([side.0])).canonical();
    let feature = outlined(&stub, stub.widest().center);
    vec![(format!("Road/{name}"), feature.clone()), (format!("Tunnel/{name}"), feature)]
}

fn units(length: f64) -> i64 {
    (length * UNITS).round() as i64
}

fn position(point: Point) -> [i64; 2] {
    [units(point.x), units(point.y)]
}

fn round(disc: Circle) -> Value {
    let [x, y] = position(disc.center);
    json!({ "clip": { "shape": "circle", "cx": x, "cy": y, "r": units(disc.radius) }, "point": [x, y] })
}

fn outlined(region: &Region, follower: Point) -> Value {
    if region.is_empty() {
        return round(Circle::new(follower, FINGER));
    }
    let ring = |points: Vec<Point>| {
        let mut corners: Vec<String> = points.into_iter().map(position).map(|[x, y]| format!("{x} {y}")).collect();
        corners.dedup();
        format!("M{}Z", corners.join("L"))
    };
    let path: String = region.rings().map(|points| ring(points.collect())).collect();
    json!({ "clip": { "shape": "path", "d": path, "fill-rule": "evenodd" }, "point": position(follower) })
}
