//! Roads and rivers, with their bridges, tunnels and viaducts.

use kurbo::{BezPath, Circle, Point, Vec2};

use crate::geometry::{Polyline, Region, angle_of};
use crate::layout::Taper;
use crate::model::{Color, Form, Level, Terrain};
use crate::paint::canvas::{fill, open_line, stroke};
use crate::paint::courses::{Course, is_river};
use crate::paint::scene::Scene;
use crate::paint::theme::{SHADOW, Theme};

pub(super) const BANK: f64 = 0.017;
const PARAPET: f64 = 0.024;
/// The width of a city where it spans something.
const CITY_SPAN: f64 = 0.11;

/// The strokes that make a way, from the widest to the narrowest.
fn layers(theme: &Theme, terrain: &Terrain, width: f64) -> [(Color, f64); 4] {
    let (colors, line) = (&theme.colors, theme.sizes.outline);
    match (terrain.traits.coat, terrain.form()) {
        (Some(coat), _) => {
            let (color, inside) = (theme.toned(coat.color), width - 2.0 * line - 0.02);
            [
                (colors.outline, width),
                (theme.toned(coat.border), width - 2.0 * line),
                (color, inside),
                (theme.lighter(color, 0.1), inside / 2.0),
            ]
        }
        (None, Form::River) => water_layers(theme, width),
        (None, _) => {
            let inside = width - 2.8 * line;
            [
                (colors.outline, width),
                (colors.road.mix(colors.sand, 0.7), inside),
                (colors.road, inside - 0.016),
                (colors.road, 0.0),
            ]
        }
    }
}

fn water_layers(theme: &Theme, width: f64) -> [(Color, f64); 4] {
    let (colors, line) = (&theme.colors, theme.sizes.outline);
    let edge = colors.outline.mix(colors.grass, 0.6 * theme.sizes.shading);
    let water = width - 2.0 * BANK - 2.0 * line;
    let shallows = theme.darker(colors.water, 0.22).mix(colors.outline, theme.line_art());
    [(edge, width), (colors.sand, width - 1.6 * line), (shallows, water + 2.0 * line), (colors.water, water)]
}

/// Layer by layer, so that the arms of a fork, and a river and its lake, run together.
pub(super) fn course(scene: &mut Scene<'_>, course: &Course<'_>) {
    let (tile, layout) = (scene.tile, scene.layout);
    for (layer, (water, width)) in water_layers(scene.theme, scene.theme.sizes.river).into_iter().enumerate() {
        for &(segment, line) in &course.lines {
            way_layer(
                scene,
                &scene.run_on(line),
                &tile.segments[segment].terrain,
                &layout.segments[segment].taper,
                layer,
            );
        }
        for &pool in &course.pools {
            scene.canvas.region(&layout.sites[pool].region.grown((width - scene.theme.sizes.river) / 2.0), fill(water));
        }
    }
    for &(segment, line) in course.lines.iter().filter(|&&(segment, _)| is_river(&tile.segments[segment].terrain)) {
        scene.begin("ripples", segment);
        ripples(scene, line, layout.segments[segment].taper.narrow());
    }
}

/// One of the strokes of a way. Where the way narrows, its edges and banks keep their widths.
fn way_layer(scene: &mut Scene<'_>, line: &[Point], terrain: &Terrain, taper: &Taper, layer: usize) {
    let theme = scene.theme;
    let (color, width) = layers(theme, terrain, taper.narrow())[layer];
    if taper.is_even() || width <= 0.0 {
        return scene.canvas.line(line, stroke(color, width));
    }
    let band = Region::tapering_band(line, |point| layers(theme, terrain, taper.width_at(point))[layer].1);
    scene.canvas.region(&band, fill(color));
}

fn ripples(scene: &mut Scene<'_>, line: &[Point], width: f64) {
    let (length, mut path) = (line.length(), BezPath::new());
    let (mut along, mut hand) = (scene.between(0.035, 0.06), 1.0);
    while along < length - 0.1 {
        let (across, run) = (hand * width * scene.between(0.05, 0.23), scene.between(0.045, 0.075));
        let [from, control, to] = [(0.0, 0.0), (0.5, 0.012), (1.0, 0.0)].map(|(share, bow)| {
            let (point, heading) = line.walk(along + run * share);
            point + heading.turn_90() * (across + bow * hand)
        });
        path.move_to(from);
        path.quad_to(control, to);
        (along, hand) = (along + scene.between(0.05, 0.1), -hand);
    }
    scene.canvas.path(&path, stroke(scene.theme.colors.ripple, 0.006));
}

fn shifted(line: &[Point], by: Vec2) -> Vec<Point> {
    line.iter().map(|&point| point + by).collect()
}

/// Stone parapets with a way between them.
fn deck(scene: &mut Scene<'_>, lines: &[Vec<Point>], width: f64) {
    let theme = scene.theme;
    let outer = width + 2.0 * PARAPET;
    let path: BezPath = lines.iter().flat_map(|line| open_line(line)).collect();
    scene.canvas.path(&path, stroke(theme.colors.outline, outer).cut_square());
    scene
        .canvas
        .path(&path, stroke(theme.darker(theme.colors.stone, 0.14), outer - 2.0 * theme.sizes.outline).cut_square());
    scene.canvas.path(&path, stroke(theme.colors.outline, outer).dashed(0.7 * theme.sizes.outline, 0.036));
}

/// `is_wanted` is given the middle of a bridge.
pub(super) fn bridges(scene: &mut Scene<'_>, is_wanted: impl Fn(Point) -> bool) {
    let theme = scene.theme;
    for bridge in scene.layout.bridges.iter().filter(|bridge| is_wanted(bridge.deck[bridge.deck.len() / 2])) {
        let terrain = &scene.tile.segments[bridge.upper].terrain;
        let width = bridge.deck.iter().map(|&point| scene.width_at(bridge.upper, point)).fold(0.0, f64::max);
        let shade = stroke(SHADOW, width + 2.0 * PARAPET).cut_square().faint(0.28 * theme.sizes.shading);
        scene.canvas.line(&shifted(&bridge.deck, Vec2::new(0.014, 0.016)), shade);
        deck(scene, std::slice::from_ref(&bridge.deck), width);
        // The surface runs a hair past the stones, to hide their ends.
        let ends = [0.0, bridge.deck.length()].map(|along| bridge.deck.walk(along));
        let surface = [&[ends[0].0 - ends[0].1 * 0.008], &bridge.deck[..], &[ends[1].0 + ends[1].1 * 0.008]].concat();
        for (color, width) in layers(theme, terrain, width) {
            scene.canvas.line(&surface, stroke(color, width).cut_square());
        }
        for ((end, heading), hand) in ends.into_iter().flat_map(|end| [(end, -1.0), (end, 1.0)]) {
            let post = Circle::new(end + heading.turn_90() * hand * (width + PARAPET) / 2.0, 0.017);
            scene.canvas.disc(post, theme.inked(theme.colors.stone));
        }
    }
}

pub(super) fn tunnels(scene: &mut Scene<'_>) {
    let (tile, theme, layout) = (scene.tile, scene.theme, scene.layout);
    for (segment, placed) in
        tile.segments.iter().zip(&layout.segments).filter(|(segment, _)| segment.level == Level::Tunnel)
    {
        let color = if is_river(&segment.terrain) {
            theme.darker(theme.colors.water, 0.1).mix(theme.colors.outline, theme.line_art())
        } else {
            theme.colors.outline
        };
        for span in &placed.spans {
            scene.canvas.line(span, stroke(color, 0.013).dashed(0.014, 0.026).faint(0.55));
        }
    }
    for mouth in layout.mouths.iter().filter(|mouth| tile.segments[mouth.segment].level == Level::Tunnel) {
        let radius = scene.width_at(mouth.segment, mouth.at) / 2.0 + 0.04;
        scene.prop("flat/portal", Circle::new(mouth.at, radius), angle_of(mouth.heading.turn_90()), None);
    }
}

pub(super) fn viaducts(scene: &mut Scene<'_>) {
    let (tile, theme, layout) = (scene.tile, scene.theme, scene.layout);
    for (index, (segment, placed)) in tile.segments.iter().zip(&layout.segments).enumerate() {
        if segment.level != Level::Viaduct {
            continue;
        }
        let terrain = &segment.terrain;
        let width = if terrain.is_area() { CITY_SPAN } else { placed.taper.narrow().min(0.11) * 0.8 };
        for span in &placed.spans {
            arches(scene, span, width / 2.0 + PARAPET);
        }
        for mouth in layout.mouths.iter().filter(|mouth| mouth.segment == index) {
            let abutment = Circle::new(mouth.at, placed.taper.width_at(mouth.at) / 2.0 + 0.035);
            scene.prop("flat/abutment", abutment, angle_of(mouth.heading.turn_90()), None);
        }
        deck(scene, &placed.spans, width);
        let surface = match terrain.traits.coat {
            Some(coat) => theme.toned(coat.color),
            None if terrain.is_area() => theme.colors.city,
            None => layers(theme, terrain, width)[3].0,
        };
        let path: BezPath = placed.spans.iter().flat_map(|span| open_line(span)).collect();
        scene.canvas.path(&path, stroke(theme.colors.outline, width).cut_square());
        let surface_width = width - 2.0 * theme.sizes.outline;
        for span in &placed.spans {
            let (start, heading) = span.walk(0.0);
            let (end, leaving) = span.walk(span.length());
            let ramp = if terrain.is_area() { 0.0 } else { 0.06 };
            let mut line = [&[start - heading * ramp], &span[..]].concat();
            if placed.spans.len() == 1 {
                line.push(end + leaving * ramp);
            }
            scene.canvas.line(&line, stroke(surface, surface_width));
        }
    }
}

/// The side of a viaduct as a row of piers, with the ground showing between them and its shadow lying apart.
fn arches(scene: &mut Scene<'_>, span: &[Point], half_width: f64) {
    const HEIGHT: f64 = 0.058;
    let (theme, length) = (scene.theme, span.length());
    let inset = 0.09_f64.min(length / 3.0);
    let bays = (((length - 2.0 * inset) / 0.17).round() as usize).max(1);
    let hand = if span.walk(length / 2.0).1.turn_90().dot(Vec2::new(0.6, 1.0)) > 0.0 { 1.0 } else { -1.0 };
    let at = |along: f64, drop: f64| {
        let (point, heading) = span.walk(along);
        point + heading.turn_90() * hand * (half_width + drop)
    };
    let shade: Vec<Point> =
        (0..=12).map(|step| at(inset + (length - 2.0 * inset) * f64::from(step) / 12.0, 0.012)).collect();
    scene.canvas.line(&shade, stroke(SHADOW, 0.05).faint(0.16 * theme.sizes.shading));
    let pier = |bay: usize| inset + (length - 2.0 * inset) * bay as f64 / bays as f64;
    let mut side = BezPath::new();
    side.move_to(at(pier(0) - 0.016, -0.02));
    for bay in 0..=bays {
        side.line_to(at(pier(bay) - 0.016, HEIGHT));
        side.line_to(at(pier(bay) + 0.016, HEIGHT));
        if bay < bays {
            side.curve_to(
                at(pier(bay) + 0.02, -0.008),
                at(pier(bay + 1) - 0.02, -0.008),
                at(pier(bay + 1) - 0.016, HEIGHT),
            );
        }
    }
    for step in (0..=8).rev() {
        side.line_to(at(pier(0) - 0.016 + (pier(bays) - pier(0) + 0.032) * f64::from(step) / 8.0, -0.02));
    }
    scene.canvas.path(&side, theme.inked(theme.darker(theme.colors.stone, 0.25)));
}
