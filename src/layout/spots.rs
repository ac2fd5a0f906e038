//! Finds room for the marks, the expansion symbol and the followers.

use kurbo::{Circle, Point};

use super::{Layout, Widths};
use crate::design::Design;
use crate::geometry::{Polyline, Region, best_point};
use crate::model::{Look, Mark, Tile};

/// The thickness of a city's wall, which marks and followers keep off.
const WALL: f64 = 0.05;
const MARGIN: f64 = 0.018;
const SMALLEST_MARK: f64 = 0.035;
const SYMBOL: f64 = 0.05;
const FOLLOWER: f64 = 0.13;

fn usual_radius(mark: &Mark) -> f64 {
    match mark.traits.look.filter(|_| mark.traits.icon.is_none()) {
        Some(Look::Cathedral) => 0.19,
        Some(Look::SiegeCamp) => 0.15,
        Some(Look::WaterTower | Look::Inn | Look::Pigs) => 0.125,
        Some(Look::Shield | Look::Heron) | None => 0.095,
    }
}

/// The ground that is still free.
struct Ground<'a> {
    tile: &'a Tile,
    layout: &'a Layout,
    taken: Vec<Circle>,
}

/// A region, and how far inside its border things must stay.
type Plot<'a> = (&'a Region, f64);

impl Ground<'_> {
    fn room(&self, (region, inset): Plot<'_>, point: Point) -> f64 {
        let overhead = (self.tile.segments.iter().zip(&self.layout.segments))
            .filter(|(segment, _)| segment.level == crate::model::Level::Viaduct)
            .flat_map(|(_, placed)| &placed.spans)
            .map(|span| span.nearest(point).1 - 0.09);
        let taken = self.taken.iter().map(|disc| disc.center.distance(point) - disc.radius - MARGIN / 2.0);
        let inside = (region.depth(point) - inset).min(self.tile.shape.depth(point) - MARGIN);
        // Crowding is better than straying: a mark in the wrong region would be a lie.
        inside.min(taken.chain(overhead).fold(f64::MAX, f64::min).max(0.05 * inside - 0.05))
    }

    /// The best place for a disc of up to `radius`, near to whatever `distance` measures from.
    fn find(&self, plots: &[Plot<'_>], radius: f64, distance: impl Fn(Point) -> f64) -> Option<Circle> {
        const PULL: f64 = 0.12;
        // No `distance` grows faster than this.
        const STEEPEST: f64 = 3.2;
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
    let mut ground = Ground { tile, layout, taken: layout.sites.iter().map(|site| site.disc).collect() };
    let mut marks = Vec::new();
    for (index, (segment, placed)) in tile.segments.iter().zip(&layout.segments).enumerate() {
        let to_line = |point: Point| placed.lines.iter().map(|line| line.nearest(point).1).fold(1.0, f64::min);
        let middle = placed.region.bounds().center();
        // Several marks share the room that one would have.
        let share = if segment.marks.len() > 1 && segment.sides().count() < 3 { 0.75 } else { 1.0 };
        for mark in &segment.marks {
            let radius = usual_radius(mark) * share;
            let outside: Vec<Plot<'_>> =
                (0..layout.farms.len()).filter(|&farm| topology.farms[farm].cities.contains(index)).map(farm).collect();
            // Besiegers camp outside the wall, where there is ground to camp on and no other city to mistake for it.
            let is_only_city = tile.areas().count() == 1;
            let camps = mark.traits.look == Some(Look::SiegeCamp) && is_only_city && !outside.is_empty();
            let disc = match segment.terrain.is_area() {
                true if camps => ground.take(&outside, radius, |point| to_line(point) + 0.2 * point.distance(middle)),
                true => ground.take(&[(&placed.region, 0.6 * WALL)], radius, |point| 0.3 * point.distance(middle)),
                false => ground.take(&open, radius, |point| 3.0 * to_line(point) + 0.2 * point.distance(middle)),
            };
            marks.push((mark.value.clone(), disc));
        }
    }
    for (site, placed) in tile.sites.iter().zip(&layout.sites) {
        for (rank, mark) in site.marks.iter().enumerate() {
            let disc = placed.disc;
            let on_edge = disc.center + kurbo::Vec2::from_angle(0.8 - 1.3 * rank as f64) * disc.radius * 0.6;
            marks.push((mark.value.clone(), Circle::new(on_edge, (0.4 * disc.radius).max(SMALLEST_MARK))));
        }
    }
    let centre = whole.bounds().center();
    for entry in &tile.marks {
        let own = entry.farm.and_then(|name| topology.farm_named(name.value)).map(|index| [farm(index)]);
        let disc = ground.take(own.as_ref().map_or(&open[..], |own| own), usual_radius(&entry.mark), |point| {
            0.3 * point.distance(centre)
        });
        marks.push((entry.mark.value.clone(), disc));
    }

    let stand = |plot: Plot<'_>, near: Point| {
        ground.find(&[plot], FOLLOWER, |point| 0.5 * point.distance(near)).map_or(near, |disc| disc.center)
    };
    let on_farms: Vec<Point> = layout.farms.iter().map(|farm| stand((&farm.region, 0.0), farm.follower)).collect();
    let on_segments =
        tile.segments.iter().zip(&layout.segments).map(|(segment, placed)| match segment.terrain.is_area() {
            true => stand((&placed.region, 0.0), placed.region.widest().center),
            false => on_line(layout, placed, widths.of(&segment.terrain)),
        });
    let on_segments: Vec<Point> = on_segments.collect();
    let south_west = Point::new(0.1, 0.9);
    let symbol = ground.find(&open, SYMBOL + 0.02, |point| 0.3 * point.distance(south_west)).unwrap_or_default();

    layout.symbol = Circle::new(symbol.center, symbol.radius.min(SYMBOL));
    layout.marks = marks;
    layout.farms.iter_mut().zip(on_farms).for_each(|(farm, point)| farm.follower = point);
    layout.segments.iter_mut().zip(on_segments).for_each(|(segment, point)| segment.follower = point);
}

/// The middle of the longest stretch of a road or river that shows.
fn on_line(layout: &Layout, placed: &super::SegmentLayout, width: f64) -> Point {
    let shows = |point: &Point| {
        placed.region.depth(*point) > 0.3 * width
            && layout.bridges.iter().all(|bridge| bridge.deck.nearest(*point).1 > width)
    };
    let samples: Vec<Vec<Point>> = placed
        .lines
        .iter()
        .map(|line| line.section(0.0, line.length(), (line.length() / 0.025).ceil() as usize))
        .collect();
    let longest = samples.iter().flat_map(|line| line.split(|point| !shows(point))).max_by_key(|run| run.len());
    longest.and_then(|run| run.get(run.len() / 2).copied()).unwrap_or_else(|| placed.region.widest().center)
}
