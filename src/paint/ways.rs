//! Roads and rivers, with their bridges, tunnels and viaducts.

use kurbo::{BezPath, Circle, Point, Vec2};

use super::canvas::{fill, open_line, region_path, stroke};
use super::theme::SHADOW;
use super::{Scene, Theme, props};
use crate::geometry::{Polyline, Region, angle_of};
use crate::layout::{Layout, Taper};
use crate::model::{Color, Form, Level, Part, SiteForm, Terrain, Tile};
use crate::text::checksum;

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

/// Whether a site is part of the water that runs into it.
pub(super) fn is_pool(scene: &Scene<'_>, site: usize) -> bool {
    let tile = scene.tile;
    let is_on_river =
        || tile.segments.iter().any(|segment| is_river(&segment.terrain) && segment.sites().any(|end| end == site));
    match tile.sites[site].kind.traits.form {
        SiteForm::Lake | SiteForm::Spring => true,
        SiteForm::Junction | SiteForm::End => is_on_river(),
        _ => false,
    }
}

pub(super) fn is_river(terrain: &Terrain) -> bool {
    terrain.form() == Form::River && terrain.traits.coat.is_none()
}

/// Whether a point lies well inside an area.
fn is_walled(tile: &Tile, layout: &Layout, point: Point) -> bool {
    tile.areas().any(|city| layout.segments[city].region.depth(point) > 0.02)
}

/// Whether a line lies inside an area without coming from its edge or from the rim.
fn is_cut_off(tile: &Tile, layout: &Layout, segment: usize, line: &[Point]) -> bool {
    tile.areas_entered_by(segment).is_empty() && is_walled(tile, layout, line[line.len() / 2])
}

/// Paints the ways and pools that the areas are then painted over.
pub(super) fn in_the_open(scene: &mut Scene<'_>) {
    let (tile, layout) = (scene.tile, scene.layout);
    on_ground(scene, |segment, line| !is_cut_off(tile, layout, segment, line), |pool| !is_walled(tile, layout, pool));
    bridges(scene, |bridge| !is_walled(tile, layout, bridge));
}

/// Paints what lies inside the areas, and what runs through them once more, within their walls.
pub(super) fn in_areas(scene: &mut Scene<'_>) {
    let (tile, layout) = (scene.tile, scene.layout);
    on_ground(scene, |segment, line| is_cut_off(tile, layout, segment, line), |pool| is_walled(tile, layout, pool));
    for area in tile.entered_areas().iter() {
        // Past its shadow or its beach, which would otherwise lie across the line.
        let ground = scene.city_ground(area).grown(0.032);
        let outline = region_path(&ground);
        scene.canvas.begin_clip(&format!("area-{:x}", checksum(outline.to_svg().as_bytes())), &outline);
        on_ground(scene, |segment, _| tile.areas_entered_by(segment).contains(area), |pool| ground.contains(pool));
        scene.canvas.end_clip();
    }
    bridges(scene, |bridge| is_walled(tile, layout, bridge));
}

/// `has_line` is given a segment and one of its lines, and `has_pool` the middle of a pool.
fn on_ground(scene: &mut Scene<'_>, has_line: impl Fn(usize, &[Point]) -> bool, has_pool: impl Fn(Point) -> bool) {
    let (tile, layout) = (scene.tile, scene.layout);
    for group in connected_ways(scene) {
        let (mut lines, mut pools) = (Vec::new(), Vec::new());
        for part in group {
            match part {
                Part::Segment(index) => lines.extend(layout.segments[index].lines.iter().map(|line| (index, line))),
                Part::Site(index) => pools.push(&layout.sites[index]),
                Part::Separator(_) => {}
            }
        }
        lines.retain(|&(segment, line)| has_line(segment, line));
        pools.retain(|pool| has_pool(pool.disc.center));
        // Layer by layer, so that the arms of a fork, and a river and its lake, run together.
        for (layer, (water, width)) in water_layers(scene.theme, scene.theme.sizes.river).into_iter().enumerate() {
            for &(segment, line) in &lines {
                let taper = &layout.segments[segment].taper;
                way_layer(scene, &scene.run_on(line), &tile.segments[segment].terrain, taper, layer);
            }
            for pool in &pools {
                scene.canvas.region(&pool.region.grown((width - scene.theme.sizes.river) / 2.0), fill(water));
            }
        }
        for (segment, line) in lines {
            if is_river(&tile.segments[segment].terrain) {
                ripples(scene, line, layout.segments[segment].taper.narrow());
            }
        }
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

/// The ways and pools, in groups that flow into each other, with the water first. Things that only touch are in
/// different groups, so that each keeps its edge.
fn connected_ways(scene: &Scene<'_>) -> Vec<Vec<Part>> {
    let tile = scene.tile;
    let mut groups: Vec<Vec<Part>> =
        (0..tile.sites.len()).filter(|&site| is_pool(scene, site)).map(|site| vec![Part::Site(site)]).collect();
    let mut dry = Vec::new();
    for (index, segment) in tile.segments.iter().enumerate().filter(|(_, segment)| segment.terrain.is_line()) {
        if is_river(&segment.terrain) {
            let fed = groups.extract_if(.., |group| segment.sites().any(|site| group.contains(&Part::Site(site))));
            let joined = fed.flatten().chain([Part::Segment(index)]).collect();
            groups.push(joined);
        } else {
            dry.push(vec![Part::Segment(index)]);
        }
    }
    [groups, dry].concat()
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
fn bridges(scene: &mut Scene<'_>, is_wanted: impl Fn(Point) -> bool) {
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
        scene
            .canvas
            .prop(Circle::new(mouth.at, radius), angle_of(mouth.heading.turn_90()), |pen| props::portal(pen, theme));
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
            scene.canvas.prop(abutment, angle_of(mouth.heading.turn_90()), |pen| {
                pen.shape("M-100 0a100 100 0 0 1 200 0v45h-200Z", theme.inked(theme.colors.stone))
            });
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
