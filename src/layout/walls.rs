//! The familiar shapes of city walls.

use std::f64::consts::PI;

use kurbo::Point;

use crate::geometry::unit;
use crate::model::Tile;

const SAMPLES: usize = 32;
const CAP_DEPTH: f64 = 0.28;
const CAP_DEPTH_BESIDE_CITY: f64 = 0.225;
const BAY_DEPTH: f64 = 0.3;
/// Takes a wall between opposite corners through (0.43, 0.43).
const DIAGONAL_SAG: f64 = 0.1;

/// The wall from one point of the rim to another, with its city on the right.
pub(super) fn familiar_wall(tile: &Tile, from: Point, to: Point) -> Vec<Point> {
    let shape = tile.shape;
    let (length, to_city) = (from.distance(to), unit(to - from).turn_90());
    let middle = from.midpoint(to);
    let room = |hand: f64| {
        (1..=40)
            .map(|step| f64::from(step) * 0.025)
            .take_while(|&reach| shape.depth(middle + to_city * hand * reach) > -1e-6)
            .last()
            .unwrap_or(0.0)
    };
    let (city_room, field_room) = (room(1.0), room(-1.0));
    let scale = length.sqrt();
    let (depth, profile): (f64, fn(f64) -> f64) = if city_room == 0.0 {
        // Along its own side. A bell leaves the corners at under 40°, so that two caps keep grass between them.
        let is_city_at = |end: Point| {
            shape.corners().any(|corner| {
                shape.corner_point(corner) == end
                    && shape.sides_at(corner).iter().all(|&side| tile.edge(side).is_area())
            })
        };
        let usual = if is_city_at(from) || is_city_at(to) { CAP_DEPTH_BESIDE_CITY } else { CAP_DEPTH };
        (-(usual * scale).min(0.38 * field_room), |along| 1.0 - (1.0 - (PI * along).sin().powf(1.2)).powf(1.15))
    } else if field_room == 0.0 {
        // Along a side that is not its own. A parabola leaves the corners steeply, which is gently for the city.
        ((BAY_DEPTH * scale).min(0.42 * city_room), |along| 4.0 * along * (1.0 - along))
    } else {
        (DIAGONAL_SAG.min(0.2 * city_room) * (length / std::f64::consts::SQRT_2).min(1.0), |along| {
            4.0 * along * (1.0 - along)
        })
    };
    let point = |sample: usize| {
        let along = sample as f64 / SAMPLES as f64;
        from.lerp(to, along) + to_city * depth * profile(along)
    };
    (0..=SAMPLES).map(point).collect()
}
