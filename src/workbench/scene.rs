//! A tile as things to point at.

use kurbo::Point;
use schemars::JsonSchema;
use serde::Serialize;

use super::drawing::{layer, path_data, region};
use super::edit::{Crossing, Thing};
use crate::design::Design;
use crate::geometry::{Polyline, Region};
use crate::layout::{self, Layout, Widths};
use crate::model::{Level, Spot};
use crate::publish::prose;
use crate::text::words::capitalised;

/// How wide a separator is to the pointer, in sides.
const SEPARATOR_GRIP: f64 = 0.06;
const SEPARATOR_LAYER: u8 = 3;
const MARK_LAYER: u8 = 5;

#[derive(Serialize, JsonSchema)]
pub(crate) struct Scene {
    sides: Vec<SideView>,
    corners: Vec<CornerView>,
    /// The lowest first. There are none if the tile has no picture.
    things: Vec<ThingView>,
    is_painted: bool,
}

#[derive(Serialize, JsonSchema)]
struct SideView {
    name: &'static str,
    parts: Vec<String>,
    from: [f64; 2],
    to: [f64; 2],
}

#[derive(Serialize, JsonSchema)]
struct CornerView {
    name: &'static str,
    at: [f64; 2],
}

#[derive(Serialize, JsonSchema)]
struct ThingView {
    thing: Thing,
    title: String,
    words: String,
    /// SVG path data, in thousandths of a side.
    outline: String,
    /// Where to take hold of it without a pointer.
    at: [f64; 2],
    /// Whether it has been moved or bent.
    is_moved: bool,
    /// Only for a segment.
    segment: Option<SegmentView>,
    #[serde(skip)]
    layer: u8,
}

#[derive(Serialize, JsonSchema)]
struct SegmentView {
    is_line: bool,
    is_claimable: bool,
    crossing: Option<Crossing>,
    /// How many of its ends are on the rim.
    sides: usize,
}

pub(super) fn coordinates(point: Point) -> [f64; 2] {
    [point.x, point.y]
}

pub(super) fn point_of(layout: &Layout, spot: Spot) -> Point {
    match spot {
        Spot::Segment(index) => layout.segments[index].follower,
        Spot::Site(index) => layout.sites[index].disc.center,
        Spot::Farm(index) => layout.farms[index].follower,
    }
}

impl Scene {
    pub fn of(design: &Design, widths: Widths) -> Self {
        let (tile, shape) = (&design.tile, design.tile.shape);
        let side = |side| {
            let [from, to] = shape.corners_of(side).map(|corner| coordinates(shape.corner_point(corner)));
            SideView {
                name: shape.side_name(side),
                parts: tile.edge(side).words().into_iter().map(String::from).collect(),
                from,
                to,
            }
        };
        let corner =
            |corner| CornerView { name: shape.corner_name(corner), at: coordinates(shape.corner_point(corner)) };
        let mut things =
            layout::lay_out(design, widths).map_or_else(|_| Vec::new(), |layout| things(design, &layout, widths));
        things.sort_by_key(|thing| thing.layer);
        Self {
            sides: shape.sides().map(side).collect(),
            corners: shape.corners().map(corner).collect(),
            things,
            is_painted: tile.image.is_some(),
        }
    }
}

fn things(design: &Design, layout: &Layout, widths: Widths) -> Vec<ThingView> {
    let tile = &design.tile;
    let plain = |thing, title: &str, region: &Region, at, layer| ThingView {
        thing,
        title: capitalised(title),
        words: String::new(),
        outline: path_data(region),
        at: coordinates(at),
        is_moved: false,
        segment: None,
        layer,
    };
    let mut things = Vec::new();
    for spot in design.spots() {
        let (thing, title, is_moved) = match spot {
            Spot::Segment(index) => {
                (Thing::Segment(index), tile.segments[index].terrain.name.clone(), !tile.segments[index].via.is_empty())
            }
            Spot::Site(index) => {
                (Thing::Site(index), tile.sites[index].kind.name.clone(), tile.sites[index].at.is_some())
            }
            Spot::Farm(index) => (Thing::Farm(index), format!("farm {}", index + 1), false),
        };
        let view = plain(thing, &title, &region(tile, layout, spot, widths), point_of(layout, spot), layer(tile, spot));
        let segment = if let Spot::Segment(index) = spot { Some(SegmentView::of(&tile.segments[index])) } else { None };
        things.push(ThingView { words: prose::spot_sentence(design, spot), is_moved, segment, ..view });
    }
    for (index, (separator, placed)) in tile.separators.iter().zip(&layout.separators).enumerate() {
        let on_line = placed.lines.first().map(|line| line.walk(line.length() / 2.0).0);
        let Some(at) = on_line.or_else(|| (!placed.region.is_empty()).then(|| placed.region.bounds().center())) else {
            continue;
        };
        let mut bands = Vec::from_iter(placed.lines.iter().map(|line| Region::band(line, SEPARATOR_GRIP)));
        bands.extend([placed.region.clone(), Region::disc(kurbo::Circle::new(at, SEPARATOR_GRIP / 2.0))]);
        let view =
            plain(Thing::Separator(index), separator.kind.name(), &Region::union(bands.iter()), at, SEPARATOR_LAYER);
        things.push(ThingView { is_moved: !separator.via.is_empty(), ..view });
    }
    let mut discs = Vec::from_iter(&layout.marks);
    for (index, (mark, (holder, rank))) in tile.all_marks().zip(tile.mark_holders()).enumerate() {
        let Some(found) = discs.iter().position(|(drawn, _)| *drawn == mark.value) else { continue };
        let disc = discs.remove(found).1;
        let view = plain(Thing::Mark(index), &mark.name, &Region::disc(disc), disc.center, MARK_LAYER);
        things.push(ThingView { is_moved: tile.pin(holder, rank).is_some(), ..view });
    }
    things
}

impl SegmentView {
    fn of(segment: &crate::model::Segment) -> Self {
        let crossing = match segment.level {
            Level::Tunnel => Some(Crossing::Tunnel),
            Level::Viaduct => Some(Crossing::Viaduct),
            Level::Ground if segment.through.is_some() => Some(Crossing::Through),
            Level::Ground => (!segment.bridges.is_empty()).then_some(Crossing::Bridge),
        };
        Self {
            is_line: segment.terrain.is_line(),
            is_claimable: segment.claimable,
            crossing,
            sides: segment.sides().count(),
        }
    }
}
