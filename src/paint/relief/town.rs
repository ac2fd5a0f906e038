//! What lies within a city's walls: knots of houses, with lanes and a square between them.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{BezPath, Circle, Point};

use super::houses::House;
use super::solids::{Plan, lifted};
use super::{ground, plants, strokes};
use crate::geometry::{Polyline, angle_of, direction};
use crate::paint::canvas::fill;
use crate::paint::scene::Scene;
use crate::paint::theme::LIGHT;

/// The lengths of houses.
const LENGTHS: [f64; 2] = [0.07, 0.125];
/// Houses for each square side of ground.
const DENSITY: f64 = 42.0;
const KNOT: usize = 4;
/// The least gap between two knots.
const LANE: f64 = 0.03;
/// A city with less ground than this has no square.
const LEAST_WITH_SQUARE: f64 = 0.38;
const SQUARE: f64 = 0.07;
const AROUND_SQUARE: usize = 3;

struct Town {
    city: usize,
    houses: Vec<House>,
    lanes: Vec<Vec<Point>>,
    square: Option<Point>,
    /// Just inside each gate.
    gates: Vec<Point>,
}

pub(super) fn town(scene: &mut Scene<'_>, city: usize) {
    let (theme, region) = (scene.theme, &scene.layout.segments[city].region);
    ground::grain_of(scene, city, theme.colors.city, 1.3);
    scene.begin("town", city);
    let wanted = usize::from(region.area() > LEAST_WITH_SQUARE);
    let squares = scene.scatter(region, wanted, [SQUARE; 2], 1.0, |scene, point| scene.room(city, point, 0.1) - 0.05);
    let mut town = Town {
        city,
        houses: Vec::new(),
        lanes: Vec::new(),
        gates: Vec::new(),
        square: squares.first().map(|it| it.center),
    };
    town.lay_lanes(scene);
    let most = (region.area() * DENSITY) as usize + 3;
    for attempt in 0..10 * most {
        if town.houses.len() >= most {
            break;
        }
        // Large ones first; small ones fill what is left.
        let longest = LENGTHS[1] - (LENGTHS[1] - LENGTHS[0]) * attempt as f64 / (10 * most) as f64;
        let plan = match town.square.filter(|_| attempt < AROUND_SQUARE) {
            Some(square) => {
                let angle = TAU * attempt as f64 / AROUND_SQUARE as f64 + 0.4;
                Plan::new(square + direction(angle) * (SQUARE + 0.06), angle + FRAC_PI_2)
            }
            None => Plan::new(
                scene.point_in(region.bounds()),
                scene.between(0.35, 1.2) + FRAC_PI_2 * scene.index_below(2) as f64,
            ),
        };
        town.knot(scene, plan, longest);
    }
    for house in &town.houses {
        let trodden =
            strokes::patch(scene, Circle::new(house.plan.centre + (0.004, 0.008), 0.9 * house.size[0].min(0.1)), 9);
        if scene.room(city, house.plan.centre, 0.0) > 0.05 {
            scene.canvas.path(&trodden, theme.wash(theme.darker(theme.colors.city, 0.6), 0.2));
        }
    }
    paving(scene, city);
    for house in &town.houses {
        house.stand(scene);
    }
    scene.begin("gardens", city);
    let room = |scene: &Scene<'_>, point: Point| {
        let gap =
            town.houses.iter().map(|house| house.plan.centre.distance(point) - 0.4 * house.size[0]).fold(1.0, f64::min);
        if gap > 0.05 { 0.0 } else { scene.room(city, point, 0.09).min(gap + 0.012).min(town.clearance(point)) }
    };
    for crown in scene.scatter(region, scene.decorations(region.area() * 5.0), [0.02, 0.032], 3.0, room) {
        plants::tree(scene, crown, theme.colors.bush);
    }
}

/// Patches of cobbles, which in line art are what tells a city's ground from a field.
fn paving(scene: &mut Scene<'_>, city: usize) {
    let (theme, region, mut cobbles) = (scene.theme, &scene.layout.segments[city].region, BezPath::new());
    let most = (region.area() * 40.0) as usize + 4;
    for patch in scene.scatter(region, most, [0.016, 0.026], 1.5, |scene, point| scene.room(city, point, 0.04) + 0.02) {
        for _ in 0..4 {
            let at = patch.center + (scene.between(-0.6, 0.6) * patch.radius, scene.between(-0.5, 0.5) * patch.radius);
            strokes::dash(&mut cobbles, at - (0.006, 0.0), at + (0.006, 0.0), 0.0028);
        }
    }
    scene.canvas.path(&cobbles, fill(theme.as_line(theme.darker(theme.colors.city, 0.5))).faint(0.6));
}

impl Town {
    /// From each gate toward the square, as far as the city goes.
    fn lay_lanes(&mut self, scene: &mut Scene<'_>) {
        let (theme, region) = (scene.theme, &scene.layout.segments[self.city].region);
        for gate in scene.layout.gates.iter().filter(|gate| region.depth(gate.at).abs() < 0.01) {
            let inside = gate.at + gate.heading * 0.16;
            self.gates.push(gate.at + gate.heading * (0.06 + 0.05 * gate.heading.y.max(0.0)));
            let way = [gate.at + gate.heading * 0.04, inside, self.square.unwrap_or(inside)];
            let steps = way.section(0.0, way.length(), 10).into_iter();
            self.lanes.push(steps.take_while(|&point| scene.room(self.city, point, 0.0) > 0.02).collect());
        }
        self.lanes.retain(|lane| lane.len() > 1);
        for lane in &self.lanes {
            for width in [0.06, 0.036] {
                scene.canvas.line(lane, theme.streak(LIGHT, width, 0.16));
            }
        }
        for (square, share) in self.square.into_iter().flat_map(|square| [1.7, 1.3, 0.9].map(|share| (square, share))) {
            let paving = strokes::patch(scene, Circle::new(square, SQUARE * share), 12);
            scene.canvas.path(&paving, theme.wash(LIGHT, 0.16));
        }
    }

    /// How far a point is from the gates, the lanes and the square.
    fn clearance(&self, point: Point) -> f64 {
        let lanes = self.lanes.iter().map(|lane| lane.nearest(point).1 - 0.015);
        let gates = self.gates.iter().map(|gate| gate.distance(point) - 0.07);
        lanes.chain(gates).chain(self.square.map(|square| square.distance(point) - SQUARE)).fold(1.0, f64::min)
    }

    /// A house, and others that lean on it or on each other.
    fn knot(&mut self, scene: &mut Scene<'_>, plan: Plan, longest: f64) {
        let first = self.houses.len();
        let length = longest * scene.between(0.85, 1.0);
        if !self.build(House::any(scene, plan, length), first, scene) {
            return;
        }
        for _ in 0..4 * KNOT {
            if self.houses.len() - first == KNOT {
                break;
            }
            let neighbour = self.houses[first + scene.index_below(self.houses.len() - first)];
            let (length, is_turned) = (scene.between(LENGTHS[0], longest), scene.index_below(5) < 2);
            let angle =
                angle_of(neighbour.plan.heading) + scene.between(-0.2, 0.2) + if is_turned { FRAC_PI_2 } else { 0.0 };
            let mut house = House::any(scene, Plan::new(neighbour.plan.centre, angle % PI), length);
            let (axis, hand) = (scene.index_below(2), if scene.rng.bool() { 0.58 } else { -0.58 });
            let mut step = [scene.between(-0.02, 0.02); 2];
            step[axis] = hand * (neighbour.size[axis] + house.size[axis ^ usize::from(is_turned)]);
            house.plan.centre = neighbour.plan.at(step[0], step[1], 0.0);
            if scene.index_below(12) == 0 && self.houses.iter().all(|other| other.hip < 1.0) {
                (house.size, house.eaves, house.hip) = ([0.062; 2], 0.115, 1.0);
                house.roof = scene.theme.colors.slate;
            }
            self.build(house, first, scene);
        }
    }

    /// Whether there was room for it. Its own knot begins with the house at `first`.
    fn build(&mut self, house: House, first: usize, scene: &Scene<'_>) -> bool {
        let (centre, radius) = (house.plan.centre, (house.size[0] + house.size[1]) / 4.0);
        let is_apart = self.houses.iter().enumerate().all(|(index, other)| {
            let (step, both) = (other.plan.centre - centre, radius + (other.size[0] + other.size[1]) / 4.0);
            libm::hypot(step.x, step.y / super::solids::SQUASH)
                > if index < first { 1.15 * both + LANE } else { 0.98 * both }
        });
        let [middle, ridge] = [0.5, 1.0].map(|share| lifted(centre, share * house.height()));
        // A wall to the north stands back by its height, and one to the south may hide a house's foot.
        let corners = [0.0, house.eaves].into_iter().flat_map(|height| house.plan.rectangle(house.size, height));
        let keeps_off_the_rim = corners.into_iter().all(|corner| scene.tile.shape.depth(corner) > 0.022);
        // Seen end on, a house is a sliver of roof.
        let fits = is_apart
            && keeps_off_the_rim
            && house.plan.heading.x.abs() > 0.3
            && self.clearance(centre).min(self.clearance(ridge) + 0.02) > 0.8 * radius
            && scene.free_room(middle) > 1.05 * radius
            && scene.room(self.city, centre, 0.055) > 0.55 * radius
            && scene.room(self.city, ridge, 0.03) > 0.0
            && scene.room(self.city, middle, 0.0) > 0.6 * radius;
        if fits {
            self.houses.push(house);
        }
        fits
    }
}
