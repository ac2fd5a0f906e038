//! Finds room for the marks, the expansion symbol and the followers.

use kurbo::{Circle, Point};

use super::{Layout, SegmentLayout};
use crate::design::Design;
use crate::geometry::{Border, Polyline, Region, best_point, direction};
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
    viaducts: Vec<&'a [Point]>,
    taken: Vec<Circle>,
}

/// A region's border, and how far inside it things must stay.
type Plot<'a> = (&'a Border, f64);

/// What a thing would like to be near, with the weight of each.
#[derive(Clone, Copy)]
struct Wish<'a> {
    point: (Point, f64),
    lines: (&'a [Vec<Point>], f64),
}

impl Wish<'_> {
    fn near(point: Point, weight: f64) -> Self {
        Self { point: (point, weight), lines: (&[], 0.0) }
    }

    /// The room that is given up for being at a point.
    fn cost(&self, at: Point) -> f64 {
        let to_line = self.lines.0.iter().map(|line| line.nearest(at).1).fold(1.0, f64::min);
        PULL * (self.point.1 * at.distance(self.point.0) + self.lines.1 * to_line)
    }

    /// The cost changes no faster than this.
    fn slope(&self) -> f64 {
        PULL * (self.point.1 + self.lines.1)
    }
}

impl FreeGround<'_> {
    /// How far a point is from whatever is taken or hidden.
    fn clearance(&self, point: Point) -> f64 {
        let overhead = self.viaducts.iter().map(|span| span.nearest(point).1 - UNDER_VIADUCT);
        let taken = self.taken.iter().map(|disc| disc.center.distance(point) - disc.radius - MARGIN / 2.0);
        taken.chain(overhead).fold(f64::MAX, f64::min)
    }

    fn room(&self, (border, inset): Plot<'_>, point: Point) -> f64 {
        let inside = border.depth(point) - inset;
        inside.min(self.clearance(point).max(CROWDING * inside - CROWDING))
    }

    /// The best place for a disc of up to `radius`.
    fn find(&self, plots: &[Plot<'_>], radius: f64, wish: Wish<'_>) -> Option<Circle> {
        let mut best: Option<(f64, Circle)> = None;
        for &plot in plots {
            let (border, to_beat) = (plot.0, best.map_or(f64::NEG_INFINITY, |(score, _)| score));
            let score = |point: Point, reach: f64| {
                let (room, cost) = (self.room(plot, point), wish.cost(point));
                let bound = (room + reach).min(radius) - cost + wish.slope() * reach;
                (room.min(radius) - cost, if bound > to_beat { bound } else { f64::NEG_INFINITY })
            };
            let mut point = best_point(border.bounds(), wish.point.0, score);
            if score(point, 0.0).0 <= to_beat {
                continue;
            }
            if !border.contains(point) {
                point = border.widest().center;
            }
            let fitted = self.room(plot, point).clamp(SMALLEST_MARK, radius.max(SMALLEST_MARK));
            if score(point, 0.0).0 > to_beat {
                best = Some((score(point, 0.0).0, Circle::new(point, fitted.min(border.depth(point)))));
            }
        }
        best.map(|(_, disc)| disc)
    }

    fn take(&mut self, plots: &[Plot<'_>], radius: f64, wish: Wish<'_>) -> Circle {
        let disc = self.find(plots, radius, wish).unwrap_or_default();
        self.taken.push(disc);
        disc
    }

    /// A follower stands at the widest place of its region, unless something else is there.
    fn stand(&self, border: &Border, widest: Point) -> Point {
        if self.clearance(widest) >= border.depth(widest).min(FOLLOWER) {
            return widest;
        }
        self.find(&[(border, 0.0)], FOLLOWER, Wish::near(widest, TO_WIDEST)).map_or(widest, |disc| disc.center)
    }
}

/// Places the symbol and the followers, and gives the places of the marks in the order of `Tile::all_marks`.
pub(super) fn place(Design { tile, topology }: &Design, layout: &mut Layout) -> Vec<Circle> {
    let whole = Region::simple(&tile.shape.outline()).border();
    let of_farms: Vec<Border> = layout.farms.iter().map(|farm| farm.region.border()).collect();
    let of_segments: Vec<Border> = (0..tile.segments.len()).map(|index| own_ground(tile, layout, index)).collect();
    let farm = |index: usize| (&of_farms[index], MARGIN);
    let farms: Vec<Plot<'_>> = (0..layout.farms.len()).map(farm).collect();
    let open = if farms.is_empty() { vec![(&whole, WALL)] } else { farms };
    let raised = tile.segments.iter().zip(&layout.segments).filter(|(segment, _)| segment.level == Level::Viaduct);
    let mut ground = FreeGround {
        viaducts: raised.flat_map(|(_, placed)| &placed.spans).map(Vec::as_slice).collect(),
        taken: layout.sites.iter().map(|site| site.disc).collect(),
    };
    let mut marks = Vec::new();
    for (index, (segment, placed)) in tile.segments.iter().zip(&layout.segments).enumerate() {
        let middle = of_segments[index].bounds().center();
        let along_lines = |weight: f64| Wish { point: (middle, ALONG_LINE), lines: (&placed.lines, weight) };
        let share = if segment.marks.len() > 1 && segment.sides().count() < ROOMY_SIDES { SHARED_SIZE } else { 1.0 };
        for mark in &segment.marks {
            let radius = usual_radius(mark) * share;
            let outside: Vec<Plot<'_>> =
                (0..layout.farms.len()).filter(|&farm| topology.farms[farm].cities.contains(index)).map(farm).collect();
            // Besiegers camp outside the wall, where there is ground to camp on and no other city to mistake for it.
            let is_only_city = tile.areas().count() == 1;
            let camps = mark.traits.look == Some(Look::SiegeCamp) && is_only_city && !outside.is_empty();
            let disc = if let Some(area) = tile.area_enclosing(index) {
                ground.take(&[(&of_segments[area], MARGIN)], radius, along_lines(TO_ROAD))
            } else if !segment.terrain.is_area() {
                ground.take(&open, radius, along_lines(TO_ROAD))
            } else if camps {
                ground.take(&outside, radius, along_lines(1.0))
            } else {
                ground.take(&[(&of_segments[index], INSIDE_WALL)], radius, Wish::near(middle, TO_HOME))
            };
            marks.push(disc);
        }
    }
    for (site, placed) in tile.sites.iter().zip(&layout.sites) {
        for rank in 0..site.marks.len() {
            let disc = placed.disc;
            let outward = direction(SITE_MARK_START - SITE_MARK_TURN * rank as f64);
            let on_edge = disc.center + outward * disc.radius * SITE_MARK_OFFSET;
            marks.push(Circle::new(on_edge, (SITE_MARK_SIZE * disc.radius).max(SMALLEST_MARK)));
        }
    }
    let centre = whole.bounds().center();
    for entry in &tile.marks {
        let own = entry.farm.and_then(|name| topology.farm_named(name.value)).map(|index| [farm(index)]);
        let plots = own.as_ref().map_or(&open[..], |own| own);
        marks.push(ground.take(plots, usual_radius(&entry.mark), Wish::near(centre, TO_HOME)));
    }

    let on_farms: Vec<Point> =
        layout.farms.iter().zip(&of_farms).map(|(farm, border)| ground.stand(border, farm.follower)).collect();
    let mut on_segments = Vec::new();
    for ((segment, placed), border) in tile.segments.iter().zip(&layout.segments).zip(&of_segments) {
        on_segments.push(if segment.terrain.is_area() {
            ground.stand(border, border.widest().center)
        } else {
            on_line(tile, layout, placed, border)
        });
    }
    let symbol = ground
        .find(&open, SYMBOL + SYMBOL_MARGIN, Wish::near(SYMBOL_HOME + (0.0, tile.shape.size().height - 1.0), TO_HOME))
        .unwrap_or_default();

    layout.symbol = Circle::new(symbol.center, symbol.radius.min(SYMBOL));

    for (farm, point) in layout.farms.iter_mut().zip(on_farms) {
        farm.follower = point;
    }
    for (segment, point) in layout.segments.iter_mut().zip(on_segments) {
        segment.follower = point;
    }
    marks
}

/// A segment without the lines that run in it.
fn own_ground(tile: &Tile, layout: &Layout, index: usize) -> Border {
    let region = &layout.segments[index].region;
    if !tile.entered_areas().contains(index) {
        return region.border();
    }
    let lines = (0..tile.segments.len()).filter(|&line| tile.areas_entered_by(line).contains(index));
    region.minus(lines.map(|line| &layout.segments[line].region)).border()
}

/// The middle of the longest stretch of a road or river that shows.
fn on_line(tile: &Tile, layout: &Layout, placed: &SegmentLayout, border: &Border) -> Point {
    /// Short enough to find the stub of road between a gate and a site.
    const STEP: f64 = 0.025;
    /// A centre line is half the width deep. At less than this share, something is about to cover it.
    const SHOWING: f64 = 0.3;
    let viaducts = tile.segments.iter().zip(&layout.segments).filter(|(segment, _)| segment.level == Level::Viaduct);
    let overhead = viaducts.filter(|&(_, other)| !std::ptr::eq(other, placed)).flat_map(|(_, other)| &other.spans);
    let shows = |point: &Point| {
        let width = placed.taper.width_at(*point);
        border.depth(*point) > SHOWING * width
            && layout.bridges.iter().all(|bridge| bridge.deck.nearest(*point).1 > width)
            && overhead.clone().all(|span| span.nearest(*point).1 > UNDER_VIADUCT)
    };
    let samples: Vec<Vec<Point>> = placed
        .lines
        .iter()
        .map(|line| line.section(0.0, line.length(), (line.length() / STEP).ceil() as usize))
        .collect();
    let longest = samples.iter().flat_map(|line| line.split(|point| !shows(point))).max_by_key(|run| run.len());
    longest.and_then(|run| run.get(run.len() / 2).copied()).unwrap_or_else(|| border.widest().center)
}
