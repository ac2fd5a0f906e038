//! The familiar shapes of city walls.

use std::f64::consts::{PI, SQRT_2, TAU};

use kurbo::{CubicBez, ParamCurve, Point, Vec2};

use super::net::{Fibre, Knot, Net, Step};
use crate::geometry::unit;
use crate::model::{HalfSide, Tile};

/// Finer than any mesh that follows the wall.
const SAMPLES: usize = 32;
/// How far a city on one side reaches in. Beside another city it is flatter, to leave grass between them.
const CAP_DEPTH: f64 = 0.28;
const CAP_DEPTH_BESIDE_CITY: f64 = 0.225;
/// How far a field on one side reaches into a city.
const BAY_DEPTH: f64 = 0.3;
/// Takes a wall between opposite corners through (0.43, 0.43).
const DIAGONAL_SAG: f64 = 0.1;
/// The largest share of the room across the tile that each of these takes, which matters on a half tile.
const CAP_SHARE: f64 = 0.38;
const BAY_SHARE: f64 = 0.42;
const SAG_SHARE: f64 = 0.2;
/// That room is measured in steps, up to one side's length.
const ROOM_STEP: f64 = 0.025;
const ROOM_STEPS: u32 = 40;
/// A step that ends on the rim is still on the tile, however it is rounded.
const ON_RIM: f64 = 1e-6;
/// Radians from square, toward its own ground, by which a wall leaves a corner or what shares its middle.
const LEAN_AT_CORNER: f64 = 0.85;
const LEAN_AT_MIDDLE: f64 = 0.7;
/// The share of its chord for which a curve keeps its heading. It makes a cove a quarter of a circle.
const ARM: f64 = 0.39;
/// An area on one half-side needs this to hold a follower.
const SHORTEST_ARM_ALONG_RIM: f64 = 0.36;
const LONGEST_ARM: f64 = 1.0;
/// A straight coast would look ruled.
const SWAY: f64 = 0.06;

/// The usual shape of a thread, if it is a wall from one point of the rim to another.
pub(super) fn familiar_wall(tile: &Tile, net: &Net, thread: &[Step]) -> Option<Vec<Point>> {
    let leaving = [thread[0], thread[thread.len() - 1].reversed()];
    let [from, to] = leaving.map(|step| net.fixed(tile, net.start(step)));
    let (from, to) = from.zip(to).filter(|(from, to)| from != to && net.fibre(thread[0]) == Fibre::Wall)?;
    let is_at_mixed_side =
        |&step: &Step| matches!(net.knots[net.start(step)], Knot::Middle(side) if tile.is_mixed(side));
    if !leaving.iter().any(is_at_mixed_side) {
        return Some(between_corners(tile, from, to));
    }
    let headings = [(leaving[0], to - from), (leaving[1], from - to)];
    Some(curve(tile, [from, to], headings.map(|(step, chord)| heading(tile, net, step).unwrap_or(unit(chord)))))
}

/// Whether a wall that leaves the rim by this step goes on in line on the next tile.
pub(super) fn is_square_to_rim(tile: &Tile, net: &Net, step: Step) -> bool {
    let Knot::Middle(side) = net.knots[net.start(step)] else { return false };
    tile.edge(side).is_shore() || (tile.is_mixed(side) && net.areas_along(step.strand).count() == 2)
}

/// The way in which a wall leaves the rim, if its city covers the rim there.
fn heading(tile: &Tile, net: &Net, step: Step) -> Option<Vec2> {
    // Knot n of the rim is where half-side n begins.
    let (after, city) = (HalfSide(net.start(step)), net.areas_along(step.strand).next()?);
    let halves = [(after, -1.0), (tile.shape.half_before(after), 1.0)];
    let (own, hand) = halves.into_iter().find(|(half, _)| tile.segments[city].halves.contains(half.0))?;
    let inward = tile.shape.inward(own.side());
    let lean = match net.knots[after.0] {
        _ if is_square_to_rim(tile, net, step) => 0.0,
        Knot::Middle(_) => LEAN_AT_MIDDLE,
        _ => LEAN_AT_CORNER,
    };
    Some(inward * libm::cos(lean) + inward.turn_90() * hand * libm::sin(lean))
}

/// A wall with an end at the middle of a mixed side. Both headings point into the tile.
fn curve(tile: &Tile, [from, to]: [Point; 2], headings: [Vec2; 2]) -> Vec<Point> {
    let chord = from.distance(to);
    let is_along_rim = tile.shape.depth(from.midpoint(to)) < ON_RIM;
    let arm = (ARM * chord).clamp(if is_along_rim { SHORTEST_ARM_ALONG_RIM } else { 0.0 }, LONGEST_ARM);
    let curve = CubicBez::new(from, from + headings[0] * arm, to + headings[1] * arm, to);
    let sway = unit(to - from).turn_90() * SWAY * (chord * chord).min(1.0);
    let point = |sample: usize| {
        let along = sample as f64 / SAMPLES as f64;
        let fade = libm::sin(PI * along);
        curve.eval(along) + sway * fade * fade * libm::sin(TAU * along * chord.round().max(1.0))
    };
    (0..=SAMPLES).map(point).collect()
}

/// The city is on its right.
fn between_corners(tile: &Tile, from: Point, to: Point) -> Vec<Point> {
    let shape = tile.shape;
    let (length, to_city) = (from.distance(to), unit(to - from).turn_90());
    let middle = from.midpoint(to);
    let room = |hand: f64| {
        let reaches = (1..=ROOM_STEPS).map(|step| f64::from(step) * ROOM_STEP);
        reaches.take_while(|&reach| shape.depth(middle + to_city * hand * reach) > -ON_RIM).last().unwrap_or(0.0)
    };
    let (city_room, field_room) = (room(1.0), room(-1.0));
    let scale = length.sqrt();
    let (depth, profile): (f64, fn(f64) -> f64) = if city_room == 0.0 {
        // Along its own side.
        let is_city_at = |end: Point| {
            shape.corners().any(|corner| {
                shape.corner_point(corner) == end
                    && shape.halves_at(corner).iter().all(|&half| tile.ground(half).is_some())
            })
        };
        let usual = if is_city_at(from) || is_city_at(to) { CAP_DEPTH_BESIDE_CITY } else { CAP_DEPTH };
        (-(usual * scale).min(CAP_SHARE * field_room), bell)
    } else if field_room == 0.0 {
        // Along a side that is not its own.
        ((BAY_DEPTH * scale).min(BAY_SHARE * city_room), parabola)
    } else {
        (DIAGONAL_SAG.min(SAG_SHARE * city_room) * (length / SQRT_2).min(1.0), parabola)
    };
    let point = |sample: usize| {
        let along = sample as f64 / SAMPLES as f64;
        from.lerp(to, along) + to_city * depth * profile(along)
    };
    (0..=SAMPLES).map(point).collect()
}

/// Leaves the corners at under 40°, so that two caps keep grass between them.
fn bell(along: f64) -> f64 {
    // Powers a little over 1 flatten a sine's feet and its top.
    const FEET: f64 = 1.2;
    const TOP: f64 = 1.15;
    1.0 - libm::pow(1.0 - libm::pow(libm::sin(PI * along), FEET), TOP)
}

/// Leaves the corners steeply, which is gently for the city.
fn parabola(along: f64) -> f64 {
    4.0 * along * (1.0 - along)
}
