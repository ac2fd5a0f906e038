//! Where a player clicks for each feature of a tile, and where the follower then stands.

use kurbo::{Circle, Point};
use serde_json::{Map, Value, json};

use super::super::location::{SQUARE, TileLocation};
use super::super::vocabulary::{self, Marker};
use super::child::{Original, TileChild};
use crate::geometry::Region;
use crate::interop::bundle::Drawn;
use crate::model::{Level, Set, Side, Spot};
use crate::text::words::capitalised;

/// The game's units to a side. It rounds the scale of any other size.
const UNITS: f64 = 900.0;
/// The width of a viaduct, and the radius of what has no outline, in sides.
const FINGER: f64 = 0.11;
/// A follower keeps this far inside its shape, so that rounding cannot put it outside.
const LEAST_DEPTH: f64 = 0.005;

/// What hides what, from the top down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Mark,
    Deck,
    Site,
    Bridge,
    Ground,
    Farm,
}

/// A part of the shape of one child.
struct Patch {
    child: usize,
    layer: Layer,
    region: Region,
}

/// Where a child is clicked, and where its follower would like to stand.
#[derive(Default)]
struct Target {
    region: Region,
    follower: Point,
    /// The region, if that is round and all of it shows.
    disc: Option<Circle>,
}

/// The `features` of a tile's entry. The game throws in mid-play if one is missing.
pub(super) fn features(drawn: &Drawn<'_>, children: &[TileChild]) -> Map<String, Value> {
    let (kinds, children): (Vec<String>, Vec<&TileChild>) =
        children.iter().filter_map(|child| Some((kind_of(child)?, child))).unzip();
    let mut features = Map::new();
    for ((kind, child), target) in kinds.iter().zip(&children).zip(targets(drawn, &children)) {
        if child.element.is("road") && child.element.get("tunnel").is_some_and(|flag| vocabulary::is_on(flag)) {
            features.extend(child.location.rim().iter().flat_map(|side| mouth(&target.region, Side(side))));
        }
        let feature = target.disc.map_or_else(|| outlined(&target.region, target.follower), round);
        features.insert(format!("{kind}/{}", child.location.canonical()), feature);
    }
    features
}

/// `None` for what no figure stands on.
fn kind_of(child: &TileChild) -> Option<String> {
    let name = &child.element.name;
    if child.is_terrain() { Some(capitalised(name)) } else { Some(Marker::find(name)?.feature?.to_owned()) }
}

/// Shapes that do not overlap. The game stacks them in no order of ours, so one that lay under another might never
/// get a click.
fn targets(drawn: &Drawn<'_>, children: &[&TileChild]) -> Vec<Target> {
    let (mut targets, mut patches) = whole_shapes(drawn, children);
    patches.sort_by_key(|patch| patch.layer);
    for (index, patch) in patches.iter().enumerate() {
        let above = patches[..index].iter().filter(|other| other.child != patch.child);
        let showing = patch.region.minus(above.map(|other| &other.region));
        let target = &mut targets[patch.child];
        if showing.area() < patch.region.area() - LEAST_DEPTH * LEAST_DEPTH {
            target.disc = None;
        }
        target.region = Region::union([&target.region, &showing]);
    }
    for target in &mut targets {
        if !target.region.is_empty() && target.region.depth(target.follower) < LEAST_DEPTH {
            target.follower = target.region.widest().center;
        }
    }
    targets
}

/// A target for each child, with no region yet, and the parts of those regions before any hides another.
fn whole_shapes(Drawn { design, layout, .. }: &Drawn<'_>, children: &[&TileChild]) -> (Vec<Target>, Vec<Patch>) {
    let (mut targets, mut patches, mut unpictured) = (Vec::new(), Vec::new(), Vec::new());
    let around = |disc: Circle| Target { follower: disc.center, disc: Some(disc), ..Target::default() };
    for (child, TileChild { meaning, .. }) in children.iter().enumerate() {
        let mut add = |layer, region| patches.push(Patch { child, layer, region });
        let mark = layout.marks.iter().find(|(mark, _)| *meaning == Original::Mark(mark.clone()));
        targets.push(match (meaning, mark) {
            (&Original::Spot(Spot::Segment(index)), _) => {
                let (segment, placed) = (&design.tile.segments[index], &layout.segments[index]);
                add(if segment.bridges.is_empty() { Layer::Ground } else { Layer::Bridge }, placed.region.clone());
                for span in placed.spans.iter().filter(|_| segment.level == Level::Viaduct) {
                    add(Layer::Deck, Region::band(span, FINGER));
                }
                Target { follower: placed.follower, ..Target::default() }
            }
            (&Original::Spot(Spot::Farm(index)), _) => {
                add(Layer::Farm, layout.farms[index].region.clone());
                Target { follower: layout.farms[index].follower, ..Target::default() }
            }
            (&Original::Spot(Spot::Site(index)), _) => {
                add(Layer::Site, Region::disc(layout.sites[index].disc));
                around(layout.sites[index].disc)
            }
            (_, Some(&(_, disc))) => {
                add(Layer::Mark, Region::disc(disc));
                around(disc)
            }
            (_, None) => {
                unpictured.push(child);
                Target::default()
            }
        });
    }
    // What is not in the picture takes the place that is furthest from every follower.
    for child in unpictured {
        let taken = Vec::from_iter(targets.iter().map(|it| Region::disc(Circle::new(it.follower, FINGER))));
        let free = Region::polygon(&SQUARE.outline()).minus(&taken).widest();
        let disc = Circle::new(free.center, free.radius.min(FINGER));
        patches.push(Patch { child, layer: Layer::Mark, region: Region::disc(disc) });
        targets[child] = around(disc);
    }
    (targets, patches)
}

/// While tunnels are dug, each mouth is a road of its own, and takes a token.
fn mouth(road: &Region, side: Side) -> Vec<(String, Value)> {
    let exit = SQUARE.side_point(side, 0.5);
    let Some(stub) = road.clone().pieces().max_by(|a, b| a.depth(exit).total_cmp(&b.depth(exit))) else {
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
