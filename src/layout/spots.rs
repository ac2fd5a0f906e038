//! Finds room for the marks, the expansion symbol and the followers.

use kurbo::{Circle, Point};

use super::{Layout, SegmentLayout};
use crate::design::Design;
use crate::diag::{Code, Diagnostic};
use crate::geometry::{Border, Polyline, Region, best_point, direction};
use crate::model::{Level, Look, Part, Tile};

/// The thickness of a city's wall, which marks and followers keep off.
const WALL: f64 = 0.05;
/// A mark in a city may overlap the inner part of the wall, or a cap would have no room for one.
const INSIDE_WALL: f64 = 0.6 * WALL;
/// Where a city has the room, its mark keeps this much further in, clear of towers and gates.
const BEHIND_WALL: f64 = 0.12;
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

/// A road's mark keeps this much further from any other road than from its own.
const RIVALRY: f64 = 0.09;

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

/// The ground that is still free.
struct FreeGround<'a> {
    viaducts: Vec<&'a [Point]>,
    taken: Vec<Circle>,
    /// The centre lines of what the mark that is being placed could be taken to belong to.
    rivals: Vec<&'a [Point]>,
    /// Its own centre lines.
    own: &'a [Vec<Point>],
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
        inside.min(self.clearance(point).max(CROWDING * inside - CROWDING)).min(self.plainness(point))
    }

    /// As room, how much nearer a point is to the mark's own line than to its rivals. It changes no faster than room.
    fn plainness(&self, point: Point) -> f64 {
        let Some(own) = self.own.iter().map(|line| line.nearest(point).1).reduce(f64::min) else { return f64::MAX };
        let lead = self.rivals.iter().map(|line| line.nearest(point).1 - own).fold(f64::MAX, f64::min);
        lead / 2.0 + RIVALRY / 2.0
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

    /// A `pin` is followed if the mark is plainly in its place there.
    fn take(&mut self, plots: &[Plot<'_>], radius: f64, wish: Wish<'_>, pin: Option<Point>) -> Circle {
        let pinned = pin.filter(|&at| self.plainness(at) > RIVALRY / 2.0).and_then(|at| {
            let room = plots.iter().map(|(border, _)| border.depth(at)).reduce(f64::max)?;
            (room >= SMALLEST_MARK).then(|| Circle::new(at, room.min(radius)))
        });
        let disc = pinned.or_else(|| self.find(plots, radius, wish)).unwrap_or_default();
        self.taken.push(disc);
        disc
    }

    fn shrink_last(&mut self, radius: f64) -> Option<Circle> {
        let last = self.taken.last_mut()?;
        last.radius = last.radius.min(radius);
        Some(*last)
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
    let pinned = tile.pins.iter().map(|pin| Circle::new(pin.at.value, 2.0 * SMALLEST_MARK));
    let mut ground = FreeGround {
        viaducts: raised.flat_map(|(_, placed)| &placed.spans).map(Vec::as_slice).collect(),
        taken: layout.sites.iter().map(|site| site.disc).chain(pinned).collect(),
        rivals: Vec::new(),
        own: &[],
    };
    let pin = |holder, rank| tile.pin(holder, rank).map(|at| at.value);
    let mut marks = Vec::new();
    for (index, (segment, placed)) in tile.segments.iter().zip(&layout.segments).enumerate() {
        let middle = of_segments[index].bounds().center();
        let along_lines = |weight: f64| Wish { point: (middle, ALONG_LINE), lines: (&placed.lines, weight) };
        let share = if segment.marks.len() > 1 && segment.sides().count() < ROOMY_SIDES { SHARED_SIZE } else { 1.0 };
        let alike = tile.segments.iter().zip(&layout.segments).filter(|(other, _)| other.terrain == segment.terrain);
        let rivals = alike.filter(|&(_, other)| segment.terrain.is_line() && !std::ptr::eq(other, placed));
        (ground.own, ground.rivals) =
            (&placed.lines, rivals.flat_map(|(_, it)| &it.lines).map(Vec::as_slice).collect());
        for (rank, mark) in segment.marks.iter().enumerate() {
            let pin = pin(Some(Part::Segment(index)), rank);
            let radius = mark.traits.emblem.radius() * share;
            let outside: Vec<Plot<'_>> =
                (0..layout.farms.len()).filter(|&farm| topology.farms[farm].cities.contains(index)).map(farm).collect();
            // Besiegers camp outside the wall, where there is ground to camp on and no other city to mistake for it.
            let is_only_city = tile.areas().count() == 1;
            let camps = mark.traits.emblem.shown_look() == Some(Look::SiegeCamp) && is_only_city && !outside.is_empty();
            let disc = if let Some(area) = tile.area_enclosing(index) {
                ground.take(&[(&of_segments[area], MARGIN)], radius, along_lines(TO_ROAD), pin)
            } else if !segment.terrain.is_area() {
                ground.take(&open, radius, along_lines(TO_ROAD), pin)
            } else if camps {
                ground.take(&outside, radius, along_lines(1.0), pin)
            } else {
                let spare = if segment.marks.len() == 1 { BEHIND_WALL } else { 0.0 };
                let place = ground.take(
                    &[(&of_segments[index], INSIDE_WALL)],
                    radius + spare,
                    Wish::near(middle, TO_HOME),
                    pin,
                );
                ground.shrink_last(radius).unwrap_or(place)
            };
            marks.push(disc);
        }
    }
    ground.own = &[];
    for (index, (site, placed)) in tile.sites.iter().zip(&layout.sites).enumerate() {
        for rank in 0..site.marks.len() {
            let disc = placed.disc;
            let outward = direction(SITE_MARK_START - SITE_MARK_TURN * rank as f64);
            let on_edge = disc.center + outward * disc.radius * SITE_MARK_OFFSET;
            let pinned = pin(Some(Part::Site(index)), rank).filter(|at| at.distance(disc.center) <= disc.radius);
            marks.push(Circle::new(pinned.unwrap_or(on_edge), (SITE_MARK_SIZE * disc.radius).max(SMALLEST_MARK)));
        }
    }
    let centre = whole.bounds().center();
    for (rank, entry) in tile.marks.iter().enumerate() {
        let own = entry.farm.and_then(|name| topology.farm_named(name.value)).map(|index| [farm(index)]);
        let plots = own.as_ref().map_or(&open[..], |own| own);
        marks.push(ground.take(plots, entry.mark.traits.emblem.radius(), Wish::near(centre, TO_HOME), pin(None, rank)));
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

/// An error for the first mark that is not where its `at` asks, given the places of all.
pub(super) fn check_pins(tile: &Tile, places: &[Circle]) -> Result<(), Diagnostic> {
    for ((mark, (holder, rank)), place) in tile.all_marks().zip(tile.mark_holders()).zip(places) {
        let Some(at) = tile.pin(holder, rank).filter(|at| at.value != place.center) else { continue };
        let bearer = holder.map_or("its farm or tile".into(), |part| tile.phrase(part));
        let message = format!("here, the mark `{}` would not plainly belong to {bearer}", mark.name);
        let help =
            format!("move it toward [{:.2}, {:.2}], where it would, or remove `at`", place.center.x, place.center.y);
        return Err(Diagnostic::new(Code::ImpossibleHint, at.span, message).help(help).on_tile(Some(&tile.id)));
    }
    Ok(())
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
