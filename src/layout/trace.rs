//! A settled mesh into smooth lines and outlines.

use std::f64::consts::{PI, TAU};

use kurbo::{Circle, Point, Vec2};

use super::banks::give_way;
use super::mesh::Mesh;
use super::net::{Fibre, Knot, Net, Step};
use super::seals::{seal, winding_spur};
use super::walls::is_square_to_rim;
use super::{Bridge, Entrance, Layout, SegmentLayout, SeparatorLayout, SiteLayout};
use crate::geometry::{Polyline, Region, direction, smooth, unit};
use crate::model::{Level, SiteForm, Tile};

/// How far a line swings aside, so that it does not look ruled.
const WANDER: f64 = 0.013;
/// Radians of that swing to a side's length: about one bend each way.
const WANDER_RATE: f64 = 9.0;
/// The length of strand that swings by `WANDER`. Short ones have no room to, and long ones stop at `MOST_WANDER`.
const WANDER_LENGTH: f64 = 0.7;
const MOST_WANDER: f64 = 1.3;
/// A road is dead straight this far from the rim, so that it meets its neighbour without a kink.
const STRAIGHT_START: f64 = 0.035;
/// Far less than the narrowest gap, so that it closes none.
const WALL_JITTER: f64 = 0.008;
/// The turret where a city reaches out to a point of the rim.
const TURRET: f64 = 0.04;
/// The least width of the tongue that leads there. A thinner one would not show, and its two farms would look like one.
const TONGUE: f64 = 0.016;
/// How far a bridge runs on past each bank, to rest on it.
const BRIDGE_FOOTING: f64 = 0.055;
/// How far in from its side a city's viaduct starts, which is well inside its wall.
const CITY_SPAN_INSET: f64 = 0.13;
/// Enough pieces for a curve to look smooth: between two points of the mesh, over a bridge, and along a span.
const LINE_PIECES: usize = 3;
const DECK_PIECES: usize = 8;
const SPAN_PIECES: usize = 14;

/// A stretch of a tunnel or viaduct that is off the ground.
pub(super) struct SpanLine {
    pub segment: usize,
    pub line: Vec<Point>,
}

/// Everything but the farms and the spots for marks and followers.
pub(super) fn trace(tile: &Tile, net: &Net, mesh: &Mesh, rng: &mut fastrand::Rng) -> Layout {
    let mut mesh = mesh.clone();
    roughen_walls(net, &mut mesh, rng);
    square_shores(tile, net, &mut mesh);
    let mesh = &mesh;
    let mut segments: Vec<SegmentLayout> =
        net.tapers.iter().map(|taper| SegmentLayout { taper: taper.clone(), ..SegmentLayout::default() }).collect();
    let mut separators = vec![SeparatorLayout::default(); tile.separators.len()];
    let mut add_band = |region: &mut Region, lines: &mut Vec<Vec<Point>>, thread: &[Step]| {
        let line = centre_line(tile, net, mesh, thread, rng);
        let band = Region::tapering_band(&line, |point| 2.0 * net.half_width_at(thread[0].strand, point));
        *region = Region::union([&*region, &band]);
        lines.push(line);
    };
    for thread in &net.threads {
        match net.fibre(thread[0]) {
            Fibre::Course(index) => {
                let SegmentLayout { region, lines, .. } = &mut segments[index];
                add_band(region, lines, thread);
            }
            Fibre::Barrier(index) => {
                let SeparatorLayout { region, lines } = &mut separators[index];
                add_band(region, lines, thread);
            }
            _ => {}
        }
    }
    for (index, strand) in net.strands.iter().enumerate() {
        let Fibre::Touch(separator) = strand.fibre else { continue };
        if net.is_winding(index) {
            separators[separator] = winding_spur(tile, net, mesh, index);
        } else {
            separators[separator].region = seal(tile, net, mesh, strand.ends);
        }
    }
    for area in &net.areas {
        let Some(city) = area.city else { continue };
        add_city(tile, net, mesh, &area.border, &mut segments[city]);
        give_way(tile, net, mesh, city, &area.border, &mut segments);
    }
    for span in spans(tile, net, mesh) {
        segments[span.segment].spans.push(span.line);
    }

    let mut layout = Layout { segments, separators, ..Layout::default() };
    let mut knots: Vec<usize> = (0..net.knots.len()).collect();
    knots.sort_by_key(|&knot| if let Knot::Site(site) = net.knots[knot] { site } else { usize::MAX });
    for knot in knots {
        add_knot(tile, net, mesh, knot, &mut layout, rng);
    }
    for gate in &net.gates {
        let Fibre::Course(segment) = net.fibre(gate.outward) else { continue };
        let entrance =
            Entrance { segment, at: mesh.points[gate.knot], heading: -heading_from(net, mesh, gate.outward) };
        if gate.is_passage { &mut layout.passages } else { &mut layout.gates }.push(entrance);
    }
    layout
}

/// Masons build in straight runs, so walls keep the mesh's corners and get a little unevenness.
fn roughen_walls(net: &Net, mesh: &mut Mesh, rng: &mut fastrand::Rng) {
    for (chain, _) in mesh.chains.iter().zip(&net.strands).filter(|(_, strand)| strand.fibre == Fibre::Wall) {
        for index in 2..chain.len().saturating_sub(2) {
            let across = unit(mesh.points[chain[index + 1]] - mesh.points[chain[index - 1]]).turn_90();
            mesh.points[chain[index]] += across * WALL_JITTER * net.fit.scale * (2.0 * rng.f64() - 1.0);
        }
    }
}

/// A wall that goes on across the rim meets it exactly square, which a goal only comes near to.
fn square_shores(tile: &Tile, net: &Net, mesh: &mut Mesh) {
    for side in tile.shape.sides().filter(|&side| tile.is_mixed(side)) {
        let (middle, inward) = (tile.shape.side_point(side, 0.5), tile.shape.inward(side));
        let walls = net.leaving(side.halves()[1].0).filter(|&step| net.fibre(step) == Fibre::Wall);
        for step in walls.filter(|&step| is_square_to_rim(tile, net, step)) {
            let next = mesh.indexes(&[step], net)[1];
            mesh.points[next] = middle + inward * inward.dot(mesh.points[next] - middle);
        }
    }
}

fn centre_line(tile: &Tile, net: &Net, mesh: &Mesh, thread: &[Step], rng: &mut fastrand::Rng) -> Vec<Point> {
    let is_course = matches!(net.fibre(thread[0]), Fibre::Course(_));
    let ends = [net.start(thread[0]), net.end(thread[thread.len() - 1])];
    let inward = ends.map(|knot| match net.knots[knot] {
        Knot::Middle(side) if is_course => Some(tile.shape.inward(side)),
        _ => None,
    });
    let mut points = mesh.line(thread, net);
    // Wander between the knots, where it can spoil no joint.
    let mut first = 0;
    for &step in thread {
        let pieces = mesh.chains[step.strand].len() - 1;
        let (length, phase) = (points[first..=first + pieces].length(), rng.f64() * TAU);
        let original = points.clone();
        for piece in 1..pieces {
            let (index, along) = (first + piece, piece as f64 / pieces as f64);
            let (fade, size) = (libm::sin(PI * along), (length / WANDER_LENGTH).min(MOST_WANDER));
            let swing = fade * fade * libm::sin(phase + along * length * WANDER_RATE) * (size * size);
            points[index] += unit(original[index + 1] - original[index - 1]).turn_90() * WANDER * net.fit.scale * swing;
        }
        first += pieces;
    }
    for (end, inward) in inward.iter().enumerate() {
        let Some(inward) = *inward else { continue };
        let index = if end == 0 { 0 } else { points.len() - 1 };
        let first_piece = points[index].distance(points[if end == 0 { 1 } else { index - 1 }]);
        points[index] += inward * STRAIGHT_START.min(first_piece / 2.0);
    }
    let mut line = smooth(&points, [inward[0], inward[1].map(|inward| -inward)], LINE_PIECES);
    if inward[0].is_some() {
        line.insert(0, mesh.points[ends[0]]);
    }
    if inward[1].is_some() {
        line.push(mesh.points[ends[1]]);
    }
    line
}

fn add_city(tile: &Tile, net: &Net, mesh: &Mesh, border: &[Step], city: &mut SegmentLayout) {
    let mut parts = vec![std::mem::take(&mut city.region), Region::polygon(&mesh.line(border, net)[1..])];
    let is_on_rim = |step: &Step| net.fixed(tile, net.start(*step)).is_some();
    let mut border = border.to_vec();
    let first = border.iter().position(is_on_rim).unwrap_or(0);
    border.rotate_left(first);
    for run in border.chunk_by(|_, next| !is_on_rim(next)).filter(|run| net.fibre(run[0]) != Fibre::Rim) {
        city.lines.push(mesh.line(run, net));
    }
    for (index, step) in border.iter().enumerate().filter(|(_, step)| is_on_rim(step)) {
        let previous = border[(index + border.len() - 1) % border.len()];
        // Where something else ends too, a turret would stick out through it into the farm beyond.
        let is_alone = net.leaving(net.start(*step)).filter(|&other| net.fibre(other) != Fibre::Rim).count() == 2;
        if net.fibre(previous) != Fibre::Wall || net.fibre(*step) != Fibre::Wall {
            continue;
        }
        if is_alone {
            parts.push(Region::disc(Circle::new(mesh.points[net.start(*step)], TURRET)));
        }
        let tip = mesh.points[net.start(*step)];
        let [wall, other] =
            [<[_]>::first, <[_]>::last].map(|end| city.lines.iter().find(|line| end(line) == Some(&tip)));
        parts.extend(wall.zip(other).and_then(|(wall, other)| tongue(wall, other)));
    }
    city.region = Region::union(&parts);
}

/// Widens the start of a wall, if another runs too close beside it there.
fn tongue(wall: &[Point], other: &[Point]) -> Option<Region> {
    let steps = wall.section(0.0, wall.length() / 2.0, (wall.length() / TURRET).ceil() as usize);
    let thin = steps.iter().take_while(|&&point| other.nearest(point).1 < TONGUE).count();
    (thin > 2).then(|| Region::band(&steps[..thin], TONGUE))
}

fn heading_from(net: &Net, mesh: &Mesh, step: Step) -> Vec2 {
    let line = mesh.line(&[step], net);
    unit(line[1] - line[0])
}

fn add_knot(tile: &Tile, net: &Net, mesh: &Mesh, knot: usize, layout: &mut Layout, rng: &mut fastrand::Rng) {
    let at = mesh.points[knot];
    let courses = net.leaving(knot).filter_map(|step| {
        if let Fibre::Course(segment) = net.fibre(step) { Some((segment, heading_from(net, mesh, step))) } else { None }
    });
    let entrances: Vec<Entrance> =
        courses.map(|(segment, heading)| Entrance { segment, at, heading: -heading }).collect();
    match net.knots[knot] {
        Knot::Site(index) => {
            let disc = Circle::new(at, net.radii[knot]);
            let region = site_outline(disc, tile.sites[index].kind.traits.form, rng);
            let doors = entrances.iter().map(|entrance| -entrance.heading).collect();
            // The knots come in the order of the sites.
            layout.sites.push(SiteLayout { region, disc, doors });
        }

        Knot::Mouth(segment) => {
            let region = &mut layout.segments[segment].region;
            *region = Region::union([&*region, &Region::disc(Circle::new(at, net.radii[knot]))]);
            layout.mouths.extend(entrances);
        }
        Knot::Bridge { upper, lower } => {
            let reach = net.tapers[lower].width_at(at) / 2.0 + BRIDGE_FOOTING;
            let on_line = layout.segments[upper].lines.iter().map(|line| (line, line.nearest(at)));
            if let Some((line, (along, _))) = on_line.min_by(|a, b| a.1.1.total_cmp(&b.1.1)) {
                layout.bridges.push(Bridge { upper, deck: line.section(along - reach, along + reach, DECK_PIECES) });
            }
        }
        _ => {}
    }
}

/// Built ground is round; water and marsh have a shore that wanders.
fn site_outline(disc: Circle, form: SiteForm, rng: &mut fastrand::Rng) -> Region {
    const POINTS: usize = 36;
    /// The height of the waves, as a share of the radius.
    const SHORE: f64 = 0.055;
    const YARD: f64 = 0.012;
    /// How many times each wave goes round, and its strength. The counts share no factor, so no stretch repeats.
    const WAVES: [(f64, f64); 2] = [(3.0, 1.0), (5.0, 0.5)];
    let unevenness = if matches!(form, SiteForm::Lake | SiteForm::Marsh) { SHORE } else { YARD };
    let phases = [rng.f64() * TAU, rng.f64() * TAU];
    let point = |index: usize| {
        let angle = TAU * index as f64 / POINTS as f64;
        let wave: f64 = WAVES
            .iter()
            .zip(phases)
            .map(|((count, strength), phase)| strength * libm::sin(count * angle + phase))
            .sum();
        disc.center + direction(angle) * disc.radius * (1.0 + unevenness * wave)
    };
    Region::simple(&(0..POINTS).map(point).collect::<Vec<_>>())
}

/// The courses of tunnels and viaducts between the places where they leave the ground.
pub(super) fn spans(tile: &Tile, net: &Net, mesh: &Mesh) -> Vec<SpanLine> {
    let mut spans = Vec::new();
    for (index, segment) in tile.segments.iter().enumerate().filter(|(_, segment)| segment.level != Level::Ground) {
        let mouths = (0..net.knots.len()).filter(|&knot| net.knots[knot] == Knot::Mouth(index)).filter_map(|knot| {
            let approach = net.leaving(knot).find(|&step| net.fibre(step) == Fibre::Course(index))?;
            Some((mesh.points[knot], -heading_from(net, mesh, approach)))
        });
        let city_ends = (segment.sides().filter(|_| segment.terrain.is_area())).map(|side| {
            (tile.shape.side_point(side, 0.5) + tile.shape.inward(side) * CITY_SPAN_INSET, tile.shape.inward(side))
        });
        let ends: Vec<(Point, Vec2)> = mouths.chain(city_ends).collect();
        let via = segment.via.iter().map(|point| point.value);
        let mut add = |points: Vec<Point>, headings| {
            spans.push(SpanLine { segment: index, line: smooth(&points, headings, SPAN_PIECES) })
        };
        if let [(from, leaving), (to, entering)] = ends[..] {
            add([from].into_iter().chain(via).chain([to]).collect(), [Some(leaving), Some(-entering)]);
        } else {
            let middle = (ends.iter().map(|(at, _)| at.to_vec2()).sum::<Vec2>() / ends.len() as f64).to_point();
            let meeting: Vec<Point> = if segment.via.is_empty() { vec![middle] } else { via.collect() };
            for (from, leaving) in ends {
                add([&[from], &meeting[..]].concat(), [Some(leaving), None]);
            }
        }
    }
    spans
}
