//! Finds room for the marks, the expansion symbol and the followers.

use kurbo::{Circle, Point};

use super::{Layout, SegmentLayout, Widths};
use crate::design::Design;
use crate::geometry::{Polyline, Region, best_point, direction};
use crate::model::{Level, Look, Mark, Tile};

/// The thickness of a city's wall, which marks and followers keep off.
const WALL: f64 = 0.05;
/// A mark in a city may overlap the inner part of the wall, or a cap would have no room for one.
const INSIDE_WALL: f64 = 0.6 * WALL;
/// Bare ground around a mark, so that it is plain which region it is in.
const MARGIN: f64 = 0.018;
/// How far from its centre line a viaduct hides the ground.
const UNDER_VIADUCT: f64 = 0.09;
/// Crowding is better than straying, since a mark in the wrong region would be a lie. So a taken place is only this
/// much worse than a free one with no room.
const CROWDING: f64 = 0.05;

/// Below this radius a mark cannot be made out.
const SMALLEST_MARK: f64 = 0.035;
/// Several marks on a segment with fewer sides than `ROOMY_SIDES` shrink to this share, to fit where one would.
const SHARED_SIZE: f64 = 0.75;
const ROOMY_SIDES: usize = 3;
/// A site's marks leave its middle showing. These are shares of its radius.
const SITE_MARK_SIZE: f64 = 0.4;
const SITE_MARK_OFFSET: f64 = 0.6;
/// They start at the lower right, and go round by enough radians not to overlap.
const SITE_MARK_START: f64 = 0.8;
const SITE_MARK_TURN: f64 = 1.3;
/// The symbol's radius. It looks for more room than that, so as not to seem part of anything.
const SYMBOL: f64 = 0.05;
const SYMBOL_MARGIN: f64 = 0.02;
/// The same corner on every tile, so that it is quickly found.
const SYMBOL_HOME: Point = Point::new(0.1, 0.9);
/// The radius that a follower would like free.
const FOLLOWER: f64 = 0.13;

/// The room that is given up to be one unit of distance nearer. The factors below weigh the distances.
const PULL: f64 = 0.12;
/// A road's mark must be plainly that road's, so this is the strongest.
const TO_ROAD: f64 = 3.0;
/// A follower stays by the widest place unless a mark is there.
const TO_WIDEST: f64 = 0.5;
/// Among places with room enough, the nearest to the middle or to the symbol's corner.
const TO_HOME: f64 = 0.3;
/// Settles ties along a road or wall.
const ALONG_LINE: f64 = 0.2;
/// No weighted distance grows faster than this.
const STEEPEST: f64 = TO_ROAD + ALONG_LINE;

/// A building needs more room than a shield to be told from the houses around it.
fn usual_radius(mark: &Mark) -> f64 {
    match mark.traits.look.filter(|_| mark.traits.icon.is_none()) {
        Some(Look::Cathedral) => 0.19,
        Some(Look::SiegeCamp) => 0.15,
        Some(Look::WaterTower | Look::Inn | Look::Pigs) => 0.125,
        Some(Look::Shield | Look::Heron) | None => 0.095,
    }
}

/// The ground that is still free.
struct FreeGround<'a> {
    tile: &'a Tile,
    layout: &'a Layout,
    taken: Vec<Circle>,
}

/// A region, and how far inside its border things must stay.
type Plot<'a> = (&'a Region, f64);

impl FreeGround<'_> {
    fn room(&self, (region, inset): Plot<'_>, point: Point) -> f64 {
        let overhead = (self.tile.segments.iter().zip(&self.layout.segments))
            .filter(|(segment, _)| segment.level == Level::Viaduct)
            .flat_map(|(_, placed)| &placed.spans)
            .map(|span| span.nearest(point).1 - UNDER_VIADUCT);
        let taken = self.taken.iter().map(|disc| disc.center.distance(point) - disc.radius - MARGIN / 2.0);
        let inside = (region.depth(point) - inset).min(self.tile.shape.depth(point) - MARGIN);
        inside.min(taken.chain(overhead).fold(f64::MAX, f64::min).max(CROWDING * inside - CROWDING))
    }

    /// The best place for a disc of up to `radius`, near to whatever `distance` measures from.
    fn find(&self, plots: &[Plot<'_>], radius: f64, distance: impl Fn(Point) -> f64) -> Option<Circle> {
        let found = plots.iter().map(|&plot| {
            let score = |point: Point, reach: f64| {
                let (room, cost) = (self.room(plot, point), PULL * distance(point));
                (room.min(radius) - cost, (room + reach).min(radius) - cost + STEEPEST * PULL * reach)
            };
            let point = best_point(plot.0.bounds(), score);
            let point = if plot.0.contains(point) { point } else { plot.0.widest().center };
            let fitted =
                self.room(plot, point).clamp(SMALLEST_MARK, radius.max(SMALLEST_MARK)).min(plot.0.depth(point));
            (score(point, 0.0).0, Circle::new(point, fitted))
        });
        found.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, disc)| disc)
    }

    fn take(&mut self, plots: &[Plot<'_>], radius: f64, distance: impl Fn(Point) -> f64) -> Circle {
        let disc = self.find(plots, radius, distance).unwrap_or_default();
        self.taken.push(disc);
        disc
    }
}

pub(super) fn place(Design { tile, topology }: &Design, layout: &mut Layout, widths: Widths) {
    let whole = Region::polygon(&tile.shape.outline());
    let farm = |index: usize| (&layout.farms[index].region, MARGIN);
    let farms: Vec<Plot<'_>> = (0..layout.farms.len()).map(farm).collect();
    let open = if farms.is_empty() { vec![(&whole, WALL)] } else { farms };
    let mut ground = FreeGround { tile, layout, taken: layout.sites.iter().map(|site| site.disc).collect() };
    let mut marks = Vec::new();
    for (index, (segment, placed)) in tile.segments.iter().zip(&layout.segments).enumerate() {
        let to_line = |point: Point| placed.lines.iter().map(|line| line.nearest(point).1).fold(1.0, f64::min);
        let middle = placed.region.bounds().center();
        let share = if segment.marks.len() > 1 && segment.sides().count() < ROOMY_SIDES { SHARED_SIZE } else { 1.0 };
        for mark in &segment.marks {
            let radius = usual_radius(mark) * share;
            let outside: Vec<Plot<'_>> =
                (0..layout.farms.len()).filter(|&farm| topology.farms[farm].cities.contains(index)).map(farm).collect();
            // Besiegers camp outside the wall, where there is ground to camp on and no other city to mistake for it.
            let is_only_city = tile.areas().count() == 1;
            let camps = mark.traits.look == Some(Look::SiegeCamp) && is_only_city && !outside.is_empty();
            let disc = if !segment.terrain.is_area() {
                ground.take(&open, radius, |point| TO_ROAD * to_line(point) + ALONG_LINE * point.distance(middle))
            } else if camps {
                ground.take(&outside, radius, |point| to_line(point) + ALONG_LINE * point.distance(middle))
            } else {
                ground.take(&[(&placed.region, INSIDE_WALL)], radius, |point| TO_HOME * point.distance(middle))
            };
            marks.push((mark.value.clone(), disc));
        }
    }
    for (site, placed) in tile.sites.iter().zip(&layout.sites) {
        for (rank, mark) in site.marks.iter().enumerate() {
            let disc = placed.disc;
            let outward = direction(SITE_MARK_START - SITE_MARK_TURN * rank as f64);
            let on_edge = disc.center + outward * disc.radius * SITE_MARK_OFFSET;
            marks.push((mark.value.clone(), Circle::new(on_edge, (SITE_MARK_SIZE * disc.radius).max(SMALLEST_MARK))));
        }
    }
    let centre = whole.bounds().center();
    for entry in &tile.marks {
        let own = entry.farm.and_then(|name| topology.farm_named(name.value)).map(|index| [farm(index)]);
        let disc = ground.take(own.as_ref().map_or(&open[..], |own| own), usual_radius(&entry.mark), |point| {
            TO_HOME * point.distance(centre)
        });
        marks.push((entry.mark.value.clone(), disc));
    }

    let stand = |plot: Plot<'_>, near: Point| {
        ground.find(&[plot], FOLLOWER, |point| TO_WIDEST * point.distance(near)).map_or(near, |disc| disc.center)
    };
    let on_farms: Vec<Point> = layout.farms.iter().map(|farm| stand((&farm.region, 0.0), farm.follower)).collect();
    let mut on_segments = Vec::new();
    for (segment, placed) in tile.segments.iter().zip(&layout.segments) {
        on_segments.push(if segment.terrain.is_area() {
            stand((&placed.region, 0.0), placed.region.widest().center)
        } else {
            on_line(tile, layout, placed, widths.of(&segment.terrain))
        });
    }
    let symbol =
        ground.find(&open, SYMBOL + SYMBOL_MARGIN, |point| TO_HOME * point.distance(SYMBOL_HOME)).unwrap_or_default();

    layout.symbol = Circle::new(symbol.center, symbol.radius.min(SYMBOL));
    layout.marks = marks;
    for (farm, point) in layout.farms.iter_mut().zip(on_farms) {
        farm.follower = point;
    }
    for (segment, point) in layout.segments.iter_mut().zip(on_segments) {
        segment.follower = point;
    }
}

/// The middle of the longest stretch of a road or river that shows.
fn on_line(tile: &Tile, layout: &Layout, placed: &SegmentLayout, width: f64) -> Point {
    /// Short enough to find the stub of road between a gate and a site.
    const STEP: f64 = 0.025;
    /// A centre line is half the width deep. At less than this share, something is about to cover it.
    const SHOWING: f64 = 0.3;
    let viaducts = tile.segments.iter().zip(&layout.segments).filter(|(segment, _)| segment.level == Level::Viaduct);
    let overhead = viaducts.filter(|&(_, other)| !std::ptr::eq(other, placed)).flat_map(|(_, other)| &other.spans);
    let shows = |point: &Point| {
        placed.region.depth(*point) > SHOWING * width
            && layout.bridges.iter().all(|bridge| bridge.deck.nearest(*point).1 > width)
            && overhead.clone().all(|span| span.nearest(*point).1 > UNDER_VIADUCT)
    };
    let samples: Vec<Vec<Point>> = placed
        .lines
        .iter()
        .map(|line| line.section(0.0, line.length(), (line.length() / STEP).ceil() as usize))
        .collect();
    let longest = samples.iter().flat_map(|line| line.split(|point| !shows(point))).max_by_key(|run| run.len());
    longest.and_then(|run| run.get(run.len() / 2).copied()).unwrap_or_else(|| placed.region.widest().center)
}
