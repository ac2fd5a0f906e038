//! Cities, and the ground of every area.

use kurbo::{BezPath, Circle, Point};

use super::borders::{band, beside};
use super::{field, terrain};
use crate::geometry::Polyline;
use crate::layout::Entrance;
use crate::model::Texture;
use crate::paint::canvas::{fill, stroke};
use crate::paint::scene::Scene;

pub(super) const HOUSES: [&str; 5] =
    ["flat/long-house", "flat/gabled-house", "flat/long-house", "flat/corner-house", "flat/tall-house"];
const TOWER: f64 = 0.047;
const BEACH: f64 = 0.03;

pub(super) fn cities(scene: &mut Scene<'_>) {
    let (tile, theme, layout) = (scene.tile, scene.theme, scene.layout);

    for city in tile.areas() {
        let is_water = tile.segments[city].terrain.traits.coat.is_some_and(|coat| coat.texture == Texture::Waves);
        for wall in &layout.segments[city].lines {
            let outside = band(scene, wall, |_| [if is_water { -BEACH } else { -0.024 }, 0.0]);
            scene.canvas.polygon(&outside, if is_water { fill(theme.colors.sand) } else { theme.shadow() });
        }
    }
    for city in tile.areas() {
        let coat = tile.segments[city].terrain.traits.coat;
        scene
            .canvas
            .region(&scene.city_ground(city), fill(coat.map_or(theme.colors.city, |coat| theme.toned(coat.color))));
    }
    for city in tile.areas() {
        scene.begin("area", city);
        match tile.segments[city].terrain.traits.coat {
            Some(coat) => terrain::declared(scene, city, coat),
            None => {
                paving(scene, city);
                for line in &layout.segments[city].lines {
                    wall(scene, city, line);
                }
                houses(scene, city);
            }
        }
    }
    for city in tile.areas().filter(|&city| tile.segments[city].terrain.traits.coat.is_none()) {
        scene.begin("towers", city);
        towers(scene, city);
    }
}

/// Whether another city lies on the outer side of a wall here.
fn is_shared(scene: &Scene<'_>, city: usize, point: Point) -> bool {
    scene.tile.areas().any(|other| other != city && scene.layout.segments[other].region.depth(point) > -0.002)
}

fn paving(scene: &mut Scene<'_>, city: usize) {
    let (theme, region) = (scene.theme, &scene.layout.segments[city].region);
    let (mut patches, mut cobbles) = (BezPath::new(), BezPath::new());
    for disc in scene.scatter(region, (region.area() * 8.0) as usize, [0.06, 0.16], 0.7, |scene, point| {
        scene.room(city, point, 0.02)
    }) {
        patches.extend(field::blob(scene, disc));
    }
    for disc in scene.scatter(region, (region.area() * 45.0) as usize, [0.008, 0.012], 3.0, |scene, point| {
        scene.room(city, point, 0.05) + 0.02
    }) {
        cobbles.move_to(disc.center - (disc.radius, 0.0));
        cobbles.line_to(disc.center + (disc.radius * 0.4, 0.0));
    }
    scene.canvas.path(&patches, fill(theme.lighter(theme.colors.city, 0.16)));
    scene
        .canvas
        .path(&cobbles, stroke(theme.darker(theme.colors.city, 0.16).mix(theme.colors.grass, theme.line_art()), 0.007));
}

fn wall(scene: &mut Scene<'_>, city: usize, line: &[Point]) {
    let theme = scene.theme;
    let width = theme.sizes.wall;
    // Each of two cities draws their shared wall astride the line, so that it is one wall.
    let shift = |point: Point| if is_shared(scene, city, point) { -width / 2.0 } else { 0.0 };
    let strip =
        |from: f64, to: f64| band(scene, line, |point| [shift(point) + from * width, shift(point) + to * width]);
    let (shade, stone, face) = (strip(0.5, 1.4), strip(0.0, 1.0), strip(0.0, 0.42));
    let [outer, mut battlements, inner] =
        [0.0, 0.24, 1.0].map(|share| beside(scene, line, |point| shift(point) + share * width));
    // The bleed must not shift the dashes.
    battlements.retain(|&point| scene.tile.shape.depth(point) > -0.9 * scene.reach);
    let canvas = &mut scene.canvas;
    canvas.polygon(&shade, theme.shadow());
    canvas.polygon(&stone, fill(theme.colors.stone));
    canvas.polygon(&face, fill(theme.darker(theme.colors.stone, 0.12)));
    let clear_of_rim = if line[0] == line[line.len() - 1] { 0.0 } else { 0.085 };
    let length = battlements.length();
    if length > 2.0 * clear_of_rim {
        let crenels = battlements.section(clear_of_rim, length - clear_of_rim, (length * 40.0) as usize + 1);
        canvas.line(
            &crenels,
            stroke(theme.colors.outline.mix(theme.colors.stone, 0.2), 0.45 * width).dashed(0.017, 0.024),
        );
    }
    canvas.line(&inner, theme.pen());
    canvas.line(&outer, stroke(theme.colors.outline, 1.5 * theme.sizes.outline));
}

fn houses(scene: &mut Scene<'_>, city: usize) {
    let (theme, region) = (scene.theme, &scene.layout.segments[city].region);
    let area = region.area();
    let largest = (0.056 + 0.055 * area).min(0.092);
    let plots = scene.scatter(region, (area * 24.0) as usize + 2, [0.045, largest], 0.82, |scene, point| {
        scene.room(city, point, 0.75 * theme.sizes.wall) + 0.008
    });
    let green = (area > 0.4).then(|| scene.index_below(plots.len().max(1)));
    for (index, plot) in plots.into_iter().enumerate() {
        let roof = match scene.rng.u8(..10) {
            0 => theme.colors.slate,
            1..4 => theme.colors.roof.mix(theme.colors.gold, 0.25),
            _ => theme.colors.roof,
        };
        let (pick, tilt) = (scene.index_below(HOUSES.len()), scene.between(-0.09, 0.09));
        if Some(index) == green {
            let crown = Circle::new(plot.center, plot.radius * 0.75);
            scene.prop("flat/tree", crown, 0.0, Some(theme.colors.bush));
        } else {
            scene.prop(HOUSES[pick], plot, tilt, Some(roof));
        }
    }
}

fn towers(scene: &mut Scene<'_>, city: usize) {
    let (theme, layout) = (scene.theme, scene.layout);
    let placed = &layout.segments[city];
    let gates: Vec<_> = layout.gates.iter().filter(|gate| placed.region.depth(gate.at).abs() < 0.01).collect();
    let openings = || gates.iter().copied().chain(&layout.mouths).chain(&layout.passages);
    for line in &placed.lines {
        let length = line.length();
        // Two walls meet on the rim where the city reaches out to it.
        if scene.tile.shape.depth(line[0]) < 1e-6 && placed.lines.iter().any(|other| other.last() == line.first()) {
            scene.prop("flat/roofed-tower", Circle::new(line[0], TOWER), 0.0, None);
        }
        let count = ((length * 2.2) as usize).min(3 * scene.tile.shape.space_count().div_ceil(2));
        for rank in 1..=count {
            let (point, heading) = line.walk(length * (rank as f64 + scene.between(-0.12, 0.12)) / (count + 1) as f64);
            let is_shared = is_shared(scene, city, point);
            let centre = point + heading.turn_90() * if is_shared { 0.0 } else { 0.031 };
            let is_clear = openings().all(|gate| gate.at.distance(point) > 0.17);
            let is_others = is_shared && (0..city).any(|other| layout.segments[other].region.depth(point) > -0.002);
            if is_clear
                && !is_others
                && scene.tile.shape.depth(centre) > TOWER + 0.03
                && scene.free_room(centre) > 0.8 * TOWER
            {
                let tower = if scene.rng.bool() { "flat/roofed-tower" } else { "flat/open-tower" };
                scene.prop(tower, Circle::new(centre, TOWER), 0.0, None);
            }
        }
    }
    for gate in gates {
        let (half_width, across) = (scene.width_at(gate.segment, gate.at) / 2.0, gate.heading.turn_90());
        let middle = gate.at + gate.heading * 0.026;
        let corner = |sideways: f64, inward: f64| middle + across * half_width * sideways + gate.heading * inward;
        scene.canvas.polygon(
            &[corner(-1.0, -0.03), corner(1.0, -0.03), corner(1.0, 0.038), corner(-1.0, 0.038)],
            theme.inked(theme.colors.stone),
        );
        let mut arch = BezPath::new();
        arch.move_to(corner(-0.7, -0.03));
        arch.curve_to(corner(-0.8, 0.034), corner(0.8, 0.034), corner(0.7, -0.03));
        scene.canvas.path(&arch, fill(theme.colors.outline));
        gate_towers(scene, gate);
    }
}

fn gate_towers(scene: &mut Scene<'_>, gate: &Entrance) {
    let across = gate.heading.turn_90() * (scene.width_at(gate.segment, gate.at) / 2.0 + 0.024);
    for hand in [-1.0, 1.0] {
        let tower = Circle::new(gate.at + gate.heading * 0.026 + across * hand, 0.036);
        scene.prop("flat/roofed-tower", tower, 0.0, None);
    }
}

/// A way that goes on through a wall passes between towers, with no door across it.
pub(super) fn passages(scene: &mut Scene<'_>) {
    let (tile, layout) = (scene.tile, scene.layout);
    for city in tile.entered_areas().iter().filter(|&city| tile.segments[city].terrain.traits.coat.is_none()) {
        for passage in
            layout.passages.iter().filter(|passage| layout.segments[city].region.depth(passage.at).abs() < 0.01)
        {
            gate_towers(scene, passage);
        }
    }
}
