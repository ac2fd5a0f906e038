//! A plane drawing into a net.

mod cities;
mod lines;
mod loom;

use super::Widths;
use super::lengths::rest_length;
use super::net::{Fibre, Fit, Knot, LoneSite, Net, NetFace, Step};
use super::sizes::site_radius;
use super::walls::familiar_wall;
use crate::model::{Side, Tile};
use crate::topology::{Dart, GraphNode, Ground, PlaneDrawing};
use kurbo::Point;
use loom::Loom;

/// How far a portal or abutment stands out on each hand of its road.
const MOUTH_SHOULDER: f64 = 0.035;
/// Half the width of a contact that winds.
const WINDING_SPUR: f64 = 0.02;
/// The radius kept open in each face for a follower, and the least that passes verification when squeezed.
const BALL: (f64, f64) = (0.085, 0.056);
/// The same in an inner city, which has nothing else to give it a size.
const BALL_OF_INNER_CITY: (f64, f64) = (0.175, 0.07);

/// `rng` orders the things that meet a road from its two banks.
pub(super) fn weave(tile: &Tile, drawing: &PlaneDrawing, widths: Widths, fit: Fit, rng: &mut fastrand::Rng) -> Net {
    let mut loom = Loom::new(tile, drawing, widths, fit);
    let (mut cities, mut plain_runs) = (Vec::new(), Vec::new());
    for (index, &node) in drawing.nodes.iter().enumerate() {
        let knot = match node {
            GraphNode::Corner(_) | GraphNode::Middle(_) | GraphNode::Front { .. } => continue,
            GraphNode::City(segment) => {
                let border = cities::open_city(&mut loom, &drawing.around(index));
                cities.push((index, NetFace { city: Some(segment), border }));
                continue;
            }
            GraphNode::Stretch(_) | GraphNode::Separator(_) => {
                match drawing.around(index)[..] {
                    [a, b] => plain_runs.push([a, b]),
                    ref darts => lines::open_line(&mut loom, darts, rng),
                }
                continue;
            }
            GraphNode::Mouth(segment) => {
                loom.knot(Knot::Mouth(segment), loom.half_width(Fibre::Course(segment)) + MOUTH_SHOULDER)
            }
            GraphNode::Bridge { upper, lower } => loom.knot(Knot::Bridge { upper, lower }, 0.0),
            GraphNode::Site(site) => loom.knot(Knot::Site(site), site_radius(tile, site, &loom.net)),
        };
        for dart in drawing.around(index) {
            loom.ports[dart.0] = Some(knot);
        }
    }
    // A stretch that nothing meets needs no knot: one strand runs through it.
    for [a, b] in plain_runs {
        let step = loom.span(a.reversed(), b.reversed());
        loom.set_along(a, Vec::new(), vec![step]);
        loom.set_along(b, Vec::new(), vec![step.reversed()]);
    }
    for dart in (0..drawing.link_count()).map(Dart::along) {
        if loom.along[dart.0].is_none() {
            let step = loom.span(dart, dart.reversed());
            loom.set_along(dart, vec![step], vec![step.reversed()]);
        }
    }
    add_faces(&mut loom, cities);
    add_balls(&mut loom);
    let mut net = loom.net;
    net.spin_threads();
    for strand in 0..net.strands.len() {
        if net.is_winding(strand) {
            net.strands[strand].half_width = WINDING_SPUR;
        }
        net.strands[strand].rest_length = rest_length(&net, strand);
    }
    net.familiar_walls = net.threads.iter().map(|thread| usual_shape(tile, &net, thread)).collect();
    net
}

fn usual_shape(tile: &Tile, net: &Net, thread: &[Step]) -> Option<Vec<Point>> {
    let from = net.fixed(tile, net.start(thread[0]))?;
    let to = net.fixed(tile, net.end(thread[thread.len() - 1]))?;
    (net.fibre(thread[0]) == Fibre::Wall && from != to).then(|| familiar_wall(tile, from, to))
}

/// Lists the faces, and those that each lone site may stand in. Each city comes with its node.
fn add_faces(loom: &mut Loom<'_>, cities: Vec<(usize, NetFace)>) {
    let drawing = loom.drawing;
    let (city_nodes, cities): (Vec<usize>, Vec<NetFace>) = cities.into_iter().unzip();
    let face_of = |city: usize| Some(drawing.farms.len() + city_nodes.iter().position(|&node| node == city)?);
    let farms = drawing.farms.iter().map(|&dart| NetFace { city: None, border: loom.walk(dart) });
    let mut faces: Vec<NetFace> = farms.chain(cities).collect();
    for &(host, dart) in &drawing.islands {
        let Some(face) = face_of(host) else { continue };
        let (border, island) = (&mut faces[face].border, loom.walk(dart));
        let tether = loom.strand([loom.net.start(border[0]), loom.net.start(island[0])], Fibre::Tether);
        border.extend([tether].into_iter().chain(island).chain([tether.reversed()]));
    }
    if faces.is_empty() {
        faces.push(NetFace { city: None, border: loom.front(Side(0), loom.tile.shape.side_count()) });
    }
    loom.net.faces = faces;
    for &(site, ground) in &drawing.lone_sites {
        let Some(knot) = loom.net.knots.iter().position(|&knot| knot == Knot::Site(site)) else { continue };
        let faces = match ground {
            Ground::Farms(farms) => farms.iter().collect(),
            Ground::City(host) => Vec::from_iter(face_of(host)),
            Ground::Abbey => vec![0],
        };
        loom.net.lone_sites.push(LoneSite { site, knot, faces });
    }
}

fn add_balls(loom: &mut Loom<'_>) {
    for face in 0..loom.net.faces.len() {
        let NetFace { city, border } = &loom.net.faces[face];
        let is_rim = |&step: &Step| loom.net.fibre(step) == Fibre::Rim;
        if !border.iter().all(is_rim) {
            let is_inner_city = city.is_some() && !border.iter().any(is_rim);
            let (radius, least) = if is_inner_city { BALL_OF_INNER_CITY } else { BALL };
            loom.knot(Knot::Ball(face), (radius * loom.net.fit.scale).max(least));
        }
    }
}
