//! A plane drawing into a net.

mod cities;
mod lines;
mod loom;

use super::Widths;
use super::lengths::rest_length;
use super::net::{Fibre, Fit, Knot, LoneSite, Net, NetFace, Step};
use super::sizes::site_radius;
use super::walls::familiar_wall;
use crate::model::Tile;
use crate::topology::{Dart, GraphNode, Ground, PlaneDrawing};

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
    let cities = weave_parts(&mut loom, rng);
    add_faces(&mut loom, &cities, rng);
    add_balls(&mut loom);
    let mut net = loom.net;
    net.spin_threads();
    for strand in 0..net.strands.len() {
        if net.is_winding(strand) {
            net.strands[strand].half_width = WINDING_SPUR;
        }
        net.strands[strand].rest_length = rest_length(&net, strand);
    }
    net.familiar_walls = net.threads.iter().map(|thread| familiar_wall(tile, &net, thread)).collect();
    net
}

/// Makes the knots and strands of a drawing. Gives each city's node and face.
fn weave_parts(loom: &mut Loom<'_>, rng: &mut fastrand::Rng) -> Vec<(usize, NetFace)> {
    let (tile, drawing) = (loom.tile, loom.drawing);
    let (mut cities, mut plain_runs) = (Vec::new(), Vec::new());
    for (index, &node) in drawing.nodes.iter().enumerate() {
        let knot = match node {
            GraphNode::Corner(_) | GraphNode::Middle(_) | GraphNode::Front { .. } | GraphNode::Passage(_) => continue,
            GraphNode::City(segment) => {
                let contacts = drawing.around(index).into_iter().map(|dart| cities::contact(loom, dart));
                cities.push((index, segment, Vec::from_iter(contacts)));
                continue;
            }
            GraphNode::Stretch(_) | GraphNode::Separator(_) => {
                match drawing.around(index)[..] {
                    [a, b] => plain_runs.push([a, b]),
                    ref darts => lines::open_line(loom, darts, rng),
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
    let face = |(node, city, contacts): (_, _, Vec<_>)| {
        (node, NetFace { city: Some(city), border: cities::close(loom, &contacts) })
    };
    cities.into_iter().map(face).collect()
}

/// Lists the faces, and those that each lone site may stand in. Each city comes with its node.
fn add_faces(loom: &mut Loom<'_>, cities: &[(usize, NetFace)], rng: &mut fastrand::Rng) {
    let drawing = loom.drawing;
    add_open_faces(loom, None);
    for (node, area) in cities {
        match drawing.interiors.iter().find(|&&(entered, _)| Some(entered) == area.city) {
            Some((_, interior)) => {
                let mut inside = loom.enter(interior, &area.border);
                weave_parts(&mut inside, rng);
                add_open_faces(&mut inside, area.city);
                loom.net = inside.net;
            }
            None => add_city_face(loom, *node, area.clone()),
        }
        loom.net.areas.push(area.clone());
    }
    if loom.net.faces.is_empty() {
        let border = loom.whole_rim();
        loom.net.faces.push(NetFace { city: None, border });
        add_lone_sites(loom, |ground| (ground == Ground::Abbey).then(|| vec![0]));
    }
}

/// The farms, or else the pieces of the `city` whose interior is on the loom.
fn add_open_faces(loom: &mut Loom<'_>, city: Option<usize>) {
    let first = loom.net.faces.len();
    for &dart in &loom.drawing.farms {
        let border = loom.walk(dart);
        loom.net.faces.push(NetFace { city, border });
    }
    add_lone_sites(loom, |ground| match ground {
        Ground::Farms(farms) => Some(farms.iter().map(|farm| first + farm).collect()),
        Ground::City(_) | Ground::Abbey => None,
    });
}

fn add_city_face(loom: &mut Loom<'_>, node: usize, mut face: NetFace) {
    for &(_, dart) in loom.drawing.islands.iter().filter(|&&(host, _)| host == node) {
        let island = loom.walk(dart);
        let tether = loom.strand([loom.net.start(face.border[0]), loom.net.start(island[0])], Fibre::Tether);
        face.border.extend([tether].into_iter().chain(island).chain([tether.reversed()]));
    }
    let index = loom.net.faces.len();
    loom.net.faces.push(face);
    add_lone_sites(loom, |ground| (ground == Ground::City(node)).then(|| vec![index]));
}

/// Lists those whose ground `faces_of` knows.
fn add_lone_sites(loom: &mut Loom<'_>, faces_of: impl Fn(Ground) -> Option<Vec<usize>>) {
    for &(site, ground) in &loom.drawing.lone_sites {
        let knot = loom.net.knots.iter().position(|&knot| knot == Knot::Site(site));
        loom.net.lone_sites.extend(knot.zip(faces_of(ground)).map(|(knot, faces)| LoneSite { site, knot, faces }));
    }
}

fn add_balls(loom: &mut Loom<'_>) {
    for face in 0..loom.net.faces.len() {
        let NetFace { city, border } = &loom.net.faces[face];
        let is_rim = |&step: &Step| loom.net.fibre(step) == Fibre::Rim;
        if !border.iter().all(is_rim) {
            let is_inner_city =
                city.is_some_and(|city| !loom.tile.entered_areas().contains(city)) && !border.iter().any(is_rim);
            let (radius, least) = if is_inner_city { BALL_OF_INNER_CITY } else { BALL };
            loom.knot(Knot::Ball(face), (radius * loom.net.fit.scale).max(least));
        }
    }
}
