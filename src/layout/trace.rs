//! A settled mesh into smooth lines and outlines.

use std::f64::consts::{PI, TAU};

use kurbo::{Circle, Point, Vec2};

use super::mesh::Mesh;
use super::net::{Fibre, Knot, Net, Step};
use super::{Bridge, Layout, Opening, SegmentLayout, SeparatorLayout, SiteLayout, Widths};
use crate::geometry::{Polyline, Region, smooth, unit};
use crate::model::{Level, SiteForm, Tile};

const WANDER: f64 = 0.013;
/// A road is dead straight this far from the rim, so that it meets its neighbour without a kink.
const STRAIGHT_START: f64 = 0.035;
const WALL_JITTER: f64 = 0.008;
/// The turret where a city reaches out to a point of the rim.
const TURRET: f64 = 0.04;
const SEAL: f64 = 0.08;

/// A stretch of a tunnel or viaduct that is off the ground.
pub(super) struct Span {
    pub segment: usize,
    pub line: Vec<Point>,
}

/// Everything but the farms and the spots for marks and followers.
pub(super) fn trace(tile: &Tile, net: &Net, mesh: &Mesh, widths: Widths, rng: &mut fastrand::Rng) -> Layout {
    let mut mesh = mesh.clone();
    roughen_walls(net, &mut mesh, rng);
    let mesh = &mesh;
    let mut segments = vec![SegmentLayout::default(); tile.segments.len()];
    let mut separators = vec![SeparatorLayout::default(); tile.separators.len()];
    let mut add_band = |region: &mut Region, lines: &mut Vec<Vec<Point>>, thread: &[Step]| {
        let line = centre_line(tile, net, mesh, thread, rng);
        *region = Region::union([&*region, &Region::band(&line, 2.0 * net.strands[thread[0].strand].half_width)]);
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
    for (strand, chain) in net.strands.iter().zip(&mesh.chains) {
        if let Fibre::Touch(index) = strand.fibre {
            separators[index].region = seal(tile, net, mesh, [chain[0], chain[chain.len() - 1]]);
        }
    }
    for face in &net.faces {
        let Some(city) = face.city else { continue };
        // Anything that lies inside the city is tethered on after its own border.
        let border: Vec<Step> =
            face.border.iter().copied().take_while(|&step| net.fibre(step) != Fibre::Tether).collect();
        add_city(tile, net, mesh, &border, &mut segments[city]);
    }
    spans(tile, net, mesh).into_iter().for_each(|span| segments[span.segment].spans.push(span.line));

    let mut layout = Layout {
        segments,
        sites: Vec::new(),
        separators,
        farms: Vec::new(),
        crumbs: Region::default(),
        gates: Vec::new(),
        mouths: Vec::new(),
        bridges: Vec::new(),
        marks: Vec::new(),
        symbol: Circle::default(),
    };
    (0..net.knots.len()).for_each(|knot| add_knot(tile, net, mesh, knot, widths, &mut layout, rng));
    layout
}

/// Masons build in straight runs, so walls keep the mesh's corners and get a little unevenness.
fn roughen_walls(net: &Net, mesh: &mut Mesh, rng: &mut fastrand::Rng) {
    for (chain, _) in mesh.chains.iter().zip(&net.strands).filter(|(_, strand)| strand.fibre == Fibre::Wall) {
        for index in 2..chain.len().saturating_sub(2) {
            let across = unit(mesh.points[chain[index + 1]] - mesh.points[chain[index - 1]]).turn_90();
            mesh.points[chain[index]] += across * WALL_JITTER * net.scale * (2.0 * rng.f64() - 1.0);
        }
    }
}

fn centre_line(tile: &Tile, net: &Net, mesh: &Mesh, thread: &[Step], rng: &mut fastrand::Rng) -> Vec<Point> {
    let is_course = matches!(net.fibre(thread[0]), Fibre::Course(_));
    let ends = [net.start(thread[0]), net.end(thread[thread.len() - 1])];
    let inward = ends.map(|knot| {
        if let (Knot::Middle(side), true) = (net.knots[knot], is_course) { Some(tile.shape.inward(side)) } else { None }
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
            let swing =
                (PI * along).sin().powi(2) * (phase + along * length * 9.0).sin() * (length / 0.7).min(1.3).powi(2);
            points[index] += unit(original[index + 1] - original[index - 1]).turn_90() * WANDER * net.scale * swing;
        }
        first += pieces;
    }
    for (end, inward) in inward.iter().enumerate() {
        let Some(inward) = *inward else { continue };
        let index = if end == 0 { 0 } else { points.len() - 1 };
        let first_piece = points[index].distance(points[if end == 0 { 1 } else { index - 1 }]);
        points[index] += inward * STRAIGHT_START.min(first_piece / 2.0);
    }
    let mut line = smooth(&points, [inward[0], inward[1].map(|inward| -inward)], 3);
    if inward[0].is_some() {
        line.insert(0, mesh.points[ends[0]]);
    }
    line.extend(inward[1].map(|_| mesh.points[ends[1]]));
    line
}

/// Fills the contact of two things, so that it is never a mere point. Toward the rim it is a tapering spur.
fn seal(tile: &Tile, net: &Net, mesh: &Mesh, mut ends: [usize; 2]) -> Region {
    ends.sort_by_key(|&knot| net.fixed(tile, knot).is_some());
    let [from, to] = ends.map(|knot| mesh.points[knot]);
    let (along, across) = (unit(to - from), unit(to - from).turn_90());
    let (foot, tip, beyond) =
        if net.fixed(tile, ends[1]).is_some() { (0.8 * SEAL, 0.022, 0.04) } else { (SEAL / 2.0, SEAL / 2.0, 0.02) };
    let (from, to) = (from - along * 0.02, to + along * beyond);
    Region::polygon(&[from + across * foot, to + across * tip, to - across * tip, from - across * foot])
}

fn add_city(tile: &Tile, net: &Net, mesh: &Mesh, border: &[Step], city: &mut SegmentLayout) {
    let mut parts = vec![std::mem::take(&mut city.region), Region::polygon(&mesh.line(border, net)[1..])];
    let is_on_rim = |step: &Step| net.fixed(tile, net.start(*step)).is_some();
    let mut border = border.to_vec();
    let first = border.iter().position(is_on_rim).unwrap_or(0);
    border.rotate_left(first);
    for run in border.chunk_by(|_, next| !is_on_rim(next)).filter(|run| net.fibre(run[0]) == Fibre::Wall) {
        city.lines.push(mesh.line(run, net));
    }
    for (index, step) in border.iter().enumerate().filter(|(_, step)| is_on_rim(step)) {
        if [*step, border[(index + border.len() - 1) % border.len()]].iter().all(|&step| net.fibre(step) == Fibre::Wall)
        {
            parts.push(Region::disc(Circle::new(mesh.points[net.start(*step)], TURRET)));
        }
    }
    city.region = Region::union(&parts);
}

fn heading_from(net: &Net, mesh: &Mesh, step: Step) -> Vec2 {
    let line = mesh.line(&[step], net);
    unit(line[1] - line[0])
}

fn add_knot(
    tile: &Tile,
    net: &Net,
    mesh: &Mesh,
    knot: usize,
    widths: Widths,
    layout: &mut Layout,
    rng: &mut fastrand::Rng,
) {
    let at = mesh.points[knot];
    let courses = net.leaving(knot).filter_map(|step| {
        if let Fibre::Course(segment) = net.fibre(step) { Some((segment, heading_from(net, mesh, step))) } else { None }
    });
    let openings: Vec<Opening> = courses.map(|(segment, heading)| Opening { segment, at, heading: -heading }).collect();
    match net.knots[knot] {
        Knot::Site(index) => {
            let disc = Circle::new(at, net.radii[knot]);
            let region = site_outline(disc, tile.sites[index].kind.traits.form, rng);
            // Sites' knots are made in the order of the sites.
            layout.sites.push(SiteLayout {
                region,
                disc,
                doors: openings.iter().map(|opening| -opening.heading).collect(),
            });
        }
        Knot::Joint if net.leaving(knot).any(|step| net.fibre(step) == Fibre::Wall) => layout.gates.extend(openings),
        Knot::Mouth(segment) => {
            let region = &mut layout.segments[segment].region;
            *region = Region::union([&*region, &Region::disc(Circle::new(at, net.radii[knot]))]);
            layout.mouths.extend(openings);
        }
        Knot::Bridge { upper, lower } => {
            let reach = widths.of(&tile.segments[lower].terrain) / 2.0 + 0.055;
            let on_line = layout.segments[upper].lines.iter().map(|line| (line, line.nearest(at)));
            if let Some((line, (along, _))) = on_line.min_by(|a, b| a.1.1.total_cmp(&b.1.1)) {
                layout.bridges.push(Bridge { upper, deck: line.section(along - reach, along + reach, 8) });
            }
        }
        _ => {}
    }
}

/// Built ground is round; water and marsh have a shore that wanders.
fn site_outline(disc: Circle, form: SiteForm, rng: &mut fastrand::Rng) -> Region {
    const POINTS: usize = 36;
    let unevenness = if matches!(form, SiteForm::Lake | SiteForm::Marsh) { 0.055 } else { 0.012 };
    let phases = [rng.f64() * TAU, rng.f64() * TAU];
    let point = |index: usize| {
        let angle = TAU * index as f64 / POINTS as f64;
        let wave = (3.0 * angle + phases[0]).sin() + 0.5 * (5.0 * angle + phases[1]).sin();
        disc.center + Vec2::from_angle(angle) * disc.radius * (1.0 + unevenness * wave)
    };
    Region::polygon(&(0..POINTS).map(point).collect::<Vec<_>>())
}

/// The courses of tunnels and viaducts between the places where they leave the ground.
pub(super) fn spans(tile: &Tile, net: &Net, mesh: &Mesh) -> Vec<Span> {
    let mut spans = Vec::new();
    for (index, segment) in tile.segments.iter().enumerate().filter(|(_, segment)| segment.level != Level::Ground) {
        let mouths = (0..net.knots.len()).filter(|&knot| net.knots[knot] == Knot::Mouth(index)).filter_map(|knot| {
            let approach = net.leaving(knot).find(|&step| net.fibre(step) == Fibre::Course(index))?;
            Some((mesh.points[knot], -heading_from(net, mesh, approach)))
        });
        let city_ends = (segment.sides().filter(|_| segment.terrain.is_area()))
            .map(|side| (tile.shape.side_point(side, 0.5) + tile.shape.inward(side) * 0.13, tile.shape.inward(side)));
        let ends: Vec<(Point, Vec2)> = mouths.chain(city_ends).collect();
        let via = segment.via.iter().map(|point| point.value);
        let mut add =
            |points: Vec<Point>, headings| spans.push(Span { segment: index, line: smooth(&points, headings, 14) });
        if let [(from, leaving), (to, entering)] = ends[..] {
            add([from].into_iter().chain(via).chain([to]).collect(), [Some(leaving), Some(-entering)]);
        } else {
            let middle = (ends.iter().map(|(at, _)| at.to_vec2()).sum::<Vec2>() / ends.len() as f64).to_point();
            let meeting: Vec<Point> = if segment.via.is_empty() { vec![middle] } else { via.collect() };
            ends.iter().for_each(|&(from, leaving)| add([&[from], &meeting[..]].concat(), [Some(leaving), None]));
        }
    }
    spans
}
