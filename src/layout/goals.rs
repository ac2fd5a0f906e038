//! What a good layout looks like: smooth short roads, familiar walls, sites near the middle, hints obeyed.

use kurbo::{Point, Vec2};

use super::mesh::{Mesh, Mobility};
use super::net::{Fibre, Knot, Net, Step};
use super::solver::Goal;
use super::spaces;
use super::walls::is_square_to_rim;

use crate::diag::Spanned;
use crate::geometry::{Polyline, TINY, unit};
use crate::model::{Level, Tile, TileSpace};

// Stiffnesses. Only their ratios matter; a road's resistance to bending is 1.
/// What the designer asks for outweighs everything else.
const HINT: f64 = 20_000.0;
/// So does lying in the right space, which decides scores.
const OWN_SPACE: f64 = 20_000.0;
/// Things that touch must be seen to.
const CONTACT: f64 = 5000.0;
/// A road must meet its neighbour without a kink.
const SQUARE_TO_RIM: f64 = 4000.0;
/// A contact with the rim may stretch, since a spur fills it.
const SPUR: f64 = 700.0;
/// A wall keeps its usual shape until something needs the room.
const FAMILIAR_WALL: f64 = 260.0;
/// Whatever pulls at its middle, a wall leaves its corners at the familiar angle: there it is this much stiffer.
const FIRMNESS_AT_CORNER: f64 = 12.0;
/// The pull to the middle, which several sites cannot all have.
const ONLY_SITE: f64 = 40.0;
const ONE_OF_SITES: f64 = 8.0;

// Resistance to bending and to stretching. Roads sweep, walls may turn corners, and separators lie between.
const COURSE: (f64, f64) = (1.0, 1.5);
const BARRIER: (f64, f64) = (0.6, 0.8);
const WALL_WITH_MODEL: (f64, f64) = (0.5, 1.0);
const FREE_WALL: (f64, f64) = (0.25, 1.0);

/// How far a tunnel or viaduct runs on the ground.
const APPROACH: f64 = 0.2;
/// The length of piece that `SQUARE_TO_RIM` is meant for. A shorter one is held harder, to keep the same angle.
const USUAL_PIECE: f64 = 0.1;
/// Even a small thing keeps this far from the next space, so that its own is plain.
const OFF_MIDDLE: f64 = 0.08;
/// A knot that is within this of that limit is still held, or it would slide back.
const MIDDLE_HOLD: f64 = 0.02;
/// From farther than this, the nearest piece of a line may be the wrong one to pull to a `via`.
const NEAR_VIA: f64 = 0.05;

/// Two against stretching, two against bending and one for a familiar wall.
const GOALS_A_POINT: usize = 5;
const AXES: [Vec2; 2] = [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)];

pub(super) fn goals(tile: &Tile, net: &Net, mesh: &Mesh) -> Vec<Goal> {
    let mut goals = Goals { tile, net, mesh, list: Vec::with_capacity(GOALS_A_POINT * mesh.points.len()) };
    for (thread, wall) in net.threads.iter().zip(&net.familiar_walls) {
        goals.thread(thread, wall.as_deref());
    }
    for (index, strand) in net.strands.iter().enumerate() {
        if matches!(strand.fibre, Fibre::Touch(_)) && !net.is_winding(index) {
            let stiffness = if net.reaches_rim(index) { SPUR } else { CONTACT } * pliancy(net);
            goals.list.push(Goal::Distance { ends: strand.ends, length: strand.rest_length, stiffness });
        }
    }
    for knot in (0..net.knots.len()).filter(|&knot| mesh.mobility[knot] == Mobility::Free) {
        goals.knot(knot);
    }
    for (index, segment) in tile.segments.iter().enumerate() {
        let is_its_wall = |thread: &[Step]| net.areas_along(thread[0].strand).any(|city| city == index);
        if segment.level == Level::Ground {
            goals.via(&segment.via, |thread| net.fibre(thread[0]) == Fibre::Course(index) || is_its_wall(thread));
        }
    }
    for (index, separator) in tile.separators.iter().enumerate() {
        goals.via(&separator.via, |thread| net.fibre(thread[0]) == Fibre::Barrier(index));
    }
    goals.list.extend(spaces::goals(tile, net, mesh));
    goals.list
}

/// On a crowded tile, looks give way to keeping things apart.
fn pliancy(net: &Net) -> f64 {
    net.fit.scale * net.fit.scale
}

/// Where each point of a line would lie on a familiar wall, and the heading there.
fn places_on(wall: &[Point], spacings: &[f64]) -> Vec<(Point, Vec2)> {
    let stretch = wall.length() / spacings.iter().sum::<f64>();
    let (mut places, mut rest, mut along) = (vec![wall.walk(0.0)], wall, 0.0);
    for spacing in spacings {
        along += spacing * stretch;
        while rest.len() > 2 && along > rest[0].distance(rest[1]) {
            (along, rest) = (along - rest[0].distance(rest[1]), &rest[1..]);
        }
        places.push(rest.walk(along));
    }
    places
}

struct Goals<'a> {
    tile: &'a Tile,
    net: &'a Net,
    mesh: &'a Mesh,
    list: Vec<Goal>,
}

impl Goals<'_> {
    /// Asks that a weighted sum of points be `target`, as seen along each of `axes`.
    fn linear(&mut self, terms: &[(usize, f64)], target: Vec2, axes: &[Vec2], stiffness: f64) {
        let weight = stiffness.sqrt();
        let points = std::array::from_fn(|index| {
            terms.get(index).map_or((terms[0].0, 0.0), |&(point, factor)| (point, factor * weight))
        });
        self.list.extend(axes.iter().map(|&axis| Goal::Linear { points, axis, value: weight * axis.dot(target) }));
    }

    fn pull(&mut self, point: usize, to: Point, stiffness: f64) {
        self.linear(&[(point, 1.0)], to.to_vec2(), &AXES, stiffness);
    }

    fn thread(&mut self, thread: &[Step], familiar_wall: Option<&[Point]>) {
        let (net, mesh) = (self.net, self.mesh);
        let fibre = net.fibre(thread[0]);
        let mut points = mesh.indexes(thread, net);
        // Each strand's pieces should be equal, and are weighted by the length that they have or need.
        let mut spacings: Vec<f64> = Vec::new();
        for &step in thread {
            let pieces = mesh.chains[step.strand].len() - 1;
            let length = mesh.length(step.strand).max(net.strands[step.strand].rest_length);
            spacings.extend(std::iter::repeat_n(length / pieces as f64, pieces));
        }
        let ends = [points[0], points[points.len() - 1]];
        let model = familiar_wall.map(|wall| places_on(wall, &spacings));
        let rest = |index: usize| model.as_ref().map_or(Vec2::ZERO, |model| model[index].0.to_vec2());
        let (bending, tension) = match fibre {
            Fibre::Course(_) => COURSE,
            Fibre::Wall if model.is_some() => WALL_WITH_MODEL,
            Fibre::Wall => FREE_WALL,
            _ => BARRIER,
        };
        let (bending, tension) = (bending * pliancy(net), tension * pliancy(net));
        for (index, &spacing) in spacings.iter().enumerate() {
            self.linear(
                &[(points[index + 1], 1.0), (points[index], -1.0)],
                rest(index + 1) - rest(index),
                &AXES,
                tension / spacing,
            );
        }
        for (index, &(place, heading)) in model.iter().flatten().enumerate().skip(1) {
            let firmness = if index == 1 || index + 1 == spacings.len() { FIRMNESS_AT_CORNER } else { 1.0 };
            self.linear(
                &[(points[index], 1.0)],
                place.to_vec2(),
                &[heading.turn_90()],
                firmness * FAMILIAR_WALL * pliancy(net) * spacings[index - 1],
            );
        }
        let goes_on = |step: Step| match fibre {
            Fibre::Wall => is_square_to_rim(self.tile, net, step),
            _ => matches!(fibre, Fibre::Course(_)),
        };
        let [first_goes_on, last_goes_on] = [thread[0], thread[thread.len() - 1].reversed()].map(goes_on);
        if first_goes_on {
            self.square_to_rim(ends[0], points[1], spacings[0]);
        }
        if last_goes_on {
            self.square_to_rim(ends[1], points[points.len() - 2], spacings[spacings.len() - 1]);
        }
        if ends[0] == ends[1] && net.knots[ends[0]] == Knot::Joint {
            points.push(points[1]);
            spacings.push(spacings[0]);
        }
        for index in 1..points.len() - 1 {
            let [before, after] = [spacings[index - 1], spacings[index]];
            let factors = [1.0 / before, -1.0 / before - 1.0 / after, 1.0 / after];
            let terms: [(usize, f64); 3] = std::array::from_fn(|term| (points[index + term - 1], factors[term]));
            let target: Vec2 = (0..3).map(|term| rest(index + term - 1) * factors[term]).sum();
            // A joint is held only across the line, so that it can slide along it.
            let across = [unit(mesh.points[points[index + 1]] - mesh.points[points[index - 1]]).turn_90()];
            let axes: &[Vec2] = if points[index] < net.knots.len() { &across } else { &AXES };
            self.linear(&terms, target, axes, bending * 2.0 / (before + after));
        }
    }

    fn square_to_rim(&mut self, end: usize, next: usize, spacing: f64) {
        if let Knot::Middle(side) = self.net.knots[end] {
            let (inward, shortness) = (self.tile.shape.inward(side), USUAL_PIECE / spacing);
            self.linear(
                &[(next, 1.0), (end, -1.0)],
                Vec2::ZERO,
                &[inward.turn_90()],
                SQUARE_TO_RIM * (shortness * shortness),
            );
            self.linear(&[(next, 1.0), (end, -1.0)], inward * spacing, &[inward], 1.0 / (spacing * spacing));
        }
    }

    fn knot(&mut self, knot: usize) {
        let (tile, net) = (self.tile, self.net);
        let here = self.mesh.points[knot];
        match net.knots[knot] {
            Knot::Site(index) => {
                let site = &tile.sites[index];
                let company = tile.sites.iter().filter(|other| other.space == site.space).count();
                let to_middle = if company == 1 { ONLY_SITE } else { ONE_OF_SITES };
                if let Some(at) = site.at {
                    // It may stand on the very middle of a double tile.
                    return self.pull(knot, at.value, HINT);
                }
                self.pull(knot, tile.shape.centre(site.space), to_middle);
                self.keep_in_space(knot, site.space);
            }
            Knot::Ball(face) => {
                let city = net.faces[face].city.map(|city| &tile.segments[city]);
                if let Some(city) = city.filter(|city| city.ends.is_empty() && city.via.is_empty()) {
                    let heart = spaces::heart(city);
                    self.pull(knot, tile.shape.centre(heart), ONE_OF_SITES);
                    self.keep_in_space(knot, heart);
                }
            }
            Knot::Mouth(segment) => {
                let approach = net.leaving(knot).find(|&step| net.fibre(step) == Fibre::Course(segment));
                if let Some(Knot::Middle(side)) = approach.map(|step| net.knots[net.end(step)]) {
                    self.pull(knot, tile.shape.side_point(side, 0.5) + tile.shape.inward(side) * APPROACH, ONLY_SITE);
                }
            }
            Knot::Fork | Knot::Bridge { .. } if tile.shape.space_count() == 1 => {
                self.pull(knot, tile.shape.centre(tile.shape.space_at(here)), ONE_OF_SITES)
            }
            _ => {}
        }
        for step in net.leaving(knot) {
            let Fibre::Course(segment) = net.fibre(step) else { continue };
            let segment = &tile.segments[segment];
            if segment.sides().next().is_none() && segment.occupancy.spaces.len() == 1 {
                self.keep_in_space(knot, spaces::heart(segment));
                break;
            }
        }
    }

    /// Holds a knot that strays near another space in its own.
    fn keep_in_space(&mut self, knot: usize, space: TileSpace) {
        let shape = self.tile.shape;
        for other in shape.beside(space) {
            let outward = shape.centre(other) - shape.centre(space);
            let limit = shape.centre(space) + outward * (0.5 - self.net.radii[knot].max(OFF_MIDDLE));
            if (limit - self.mesh.points[knot]).dot(outward) < MIDDLE_HOLD {
                self.linear(&[(knot, 1.0)], limit.to_vec2(), &[outward], OWN_SPACE);
            }
        }
    }

    /// Pulls a line through its `via` points, each by the piece that is at the same fraction of the way or nearest.
    fn via(&mut self, hints: &[Spanned<Point>], is_its: impl Fn(&[Step]) -> bool) {
        let mesh = self.mesh;
        let threads = self.net.threads.iter().filter(|thread| !hints.is_empty() && is_its(thread));
        let threads: Vec<Vec<usize>> = threads.map(|thread| mesh.indexes(thread, self.net)).collect();
        let line = |thread: &[usize]| thread.iter().map(|&point| mesh.points[point]).collect::<Vec<_>>();
        for (index, hint) in hints.iter().enumerate() {
            let off = |thread: &&Vec<usize>| line(thread).nearest(hint.value).1;
            let Some(thread) = threads.iter().min_by(|a, b| off(a).total_cmp(&off(b))) else { continue };
            let line = line(thread);
            let (mut along, off) = line.nearest(hint.value);
            if threads.len() == 1 && off > NEAR_VIA {
                let route = |from: Point, to: Point| {
                    [from].into_iter().chain(hints.iter().map(|hint| hint.value)).chain([to]).collect::<Vec<_>>()
                };
                let [forward, backward] = [route(line[0], line[line.len() - 1]), route(line[line.len() - 1], line[0])];
                let fraction = |route: &[Point]| route[..index + 2].length() / route.length().max(TINY);
                let share =
                    if forward.length() <= backward.length() { fraction(&forward) } else { 1.0 - fraction(&backward) };
                along = line.length() * share;
            }
            let piece =
                (0..line.len() - 1).find(|&piece| line[..piece + 2].length() >= along).unwrap_or(line.len() - 2);
            let fraction =
                ((along - line[..=piece].length()) / line[piece].distance(line[piece + 1]).max(TINY)).clamp(0.0, 1.0);
            self.linear(&[(thread[piece], 1.0 - fraction), (thread[piece + 1], fraction)], hint.to_vec2(), &AXES, HINT);
        }
    }
}
