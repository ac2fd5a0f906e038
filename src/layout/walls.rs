//! The familiar shapes of city walls.

use std::f64::consts::{PI, SQRT_2};

use kurbo::Point;

use crate::geometry::unit;
use crate::model::Tile;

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

/// The wall from one point of the rim to another, with its city on the right.
pub(super) fn familiar_wall(tile: &Tile, from: Point, to: Point) -> Vec<Point> {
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
                    && shape.sides_at(corner).iter().all(|&side| tile.edge(side).is_area())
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
