//! The `mask` style: only what is on the ground, in five flat colours.

use kurbo::Circle;

use super::bleed::{self, outset};
use super::canvas::{fill, stroke};
use super::list::Effect;
use super::scene::Scene;
use crate::geometry::Region;
use crate::model::{Color, Form, HalfSide, Terrain};

pub(super) const FARM: Color = Color::hex(0x00ff00);
pub(super) const CITY: Color = Color::hex(0xff0000);
const ROAD: Color = Color::BLACK;
const RIVER: Color = Color::hex(0x0000ff);
const OTHER: Color = Color::WHITE;
/// A tip of farm thinner than twice this would break up into stray pixels, so it is left out.
const HAIRLINE: f64 = 0.006;
/// The share of an area that is all of it, but for rounding.
const ALL: f64 = 0.99;

fn color_of(terrain: &Terrain) -> Color {
    match terrain.form() {
        Form::City => CITY,
        Form::River => RIVER,
        _ => ROAD,
    }
}

pub(super) fn paint(scene: &mut Scene<'_>) {
    scene.group(Effect::Crisp, ground);
}

fn ground(scene: &mut Scene<'_>) {
    let (tile, layout) = (scene.tile, scene.layout);
    let shape = tile.shape;
    scene.canvas.polygon(&outset(shape, scene.reach), fill(OTHER));
    let is_field = |half: &HalfSide| tile.ground(*half).is_none();
    for side in shape.sides() {
        let stretch = match side.halves().each_ref().map(is_field) {
            [true, true] => [0.0, 1.0],
            [true, false] => [0.0, 0.5],
            [false, true] => [0.5, 1.0],
            [false, false] => continue,
        };
        scene.canvas.polygon(&bleed::strip(shape, side, stretch, [0.0, scene.reach]), fill(FARM));
    }
    let whole = Region::simple(&shape.outline());
    for farm in &layout.farms {
        // A corner of the tile is no hairline, if the farm has all of it.
        let corners = shape.corners().filter(|&corner| shape.halves_at(corner).iter().all(is_field));
        let mut open_corners: Vec<Region> =
            corners.map(|corner| Region::disc(Circle::new(shape.corner_point(corner), 3.0 * HAIRLINE))).collect();
        open_corners.retain(|disc| disc.within(&farm.region).area() > ALL * disc.within(&whole).area());
        let body = farm.region.grown(-HAIRLINE).grown(1.2 * HAIRLINE);
        let kept = farm.region.within(&Region::union(open_corners.iter().chain([&body])));
        if let Some(largest) = kept.pieces().max_by(|a, b| a.area().total_cmp(&b.area())) {
            scene.canvas.region(&largest, fill(FARM));
        }
    }
    let mut order: Vec<usize> = (0..tile.segments.len()).collect();
    order.sort_by_key(|&index| !tile.segments[index].terrain.is_area());
    for index in order {
        let (terrain, placed) = (&tile.segments[index].terrain, &layout.segments[index]);
        if terrain.is_area() {
            scene.canvas.region(&scene.city_ground(index), fill(CITY));
            continue;
        }
        scene.canvas.region(&placed.region, fill(color_of(terrain)));
        for side in tile.segments[index].sides() {
            let exit = [0.001, -scene.reach].map(|depth| shape.side_point(side, 0.5) + shape.inward(side) * depth);
            scene.canvas.line(&exit, stroke(color_of(terrain), scene.theme.widths().of(terrain)).cut_square());
        }
    }
    for bridge in &layout.bridges {
        let terrain = &tile.segments[bridge.upper].terrain;
        let deck = Region::band(&bridge.deck, 1.2 * scene.theme.widths().of(terrain));
        scene.canvas.region(&layout.segments[bridge.upper].region.within(&deck), fill(color_of(terrain)));
    }
    for barrier in layout.separators.iter().filter(|separator| !separator.lines.is_empty()) {
        scene.canvas.region(&barrier.region, fill(OTHER));
    }
    for site in &layout.sites {
        scene.canvas.region(&site.region, fill(OTHER));
    }
}
