//! How far apart things must stay: unrelated ones by a strip of farm, and joined ones by what their `slack` allows.

use kurbo::{Point, Vec2};

use super::lengths::gap;
use super::mesh::{Mesh, Mobility};
use super::net::{Fibre, Knot, Net};
use super::slack::{NetPosition, Slack};
use crate::geometry::nearest_fraction;

/// The stiffness of an ordinary gap: more than any goal of looks.
pub(super) const FIRM: f64 = 1500.0;
/// A farm that is squeezed shut is a wrong picture, where a narrow gap is only a poor one.
const UNYIELDING: f64 = 12_000.0;
/// The least ground around a site, whose shore may wander into it.
const AROUND_SITE: f64 = 0.06;
/// Sites like a little more room than they need.
const ELBOW_ROOM: f64 = 0.1;
const SOFT: f64 = 25.0;
/// Distance apart for each unit of distance along the net, for a site and a line that it does not meet. It is what
/// one right angle between them leaves.
const STRANGERS_OPENING: f64 = 0.75;

/// A point keeps its distance from a piece of line, or from another point if the piece's ends are the same.
#[derive(Debug, Clone, Copy)]
pub(super) struct Clearance {
    pub point: usize,
    pub piece: [usize; 2],
    pub distance: f64,
    pub stiffness: f64,
}

impl Clearance {
    /// The fraction along the piece that is nearest, and the offset of the point from there.
    #[inline]
    pub fn measure(&self, points: &[Point]) -> (f64, Vec2) {
        let (point, a, b) = (points[self.point], points[self.piece[0]], points[self.piece[1]]);
        let fraction = nearest_fraction(point, a, b);
        (fraction, point - a.lerp(b, fraction))
    }
}

/// A point that keeps away from things.
pub(super) struct Subject {
    pub point: usize,
    /// The most that it may want between itself and the edge of an obstacle.
    pub reach: f64,
    radius: f64,
    knot: Option<Knot>,
    position: NetPosition,
}

/// A piece of a strand, or else the disc of a site or a mouth.
pub(super) struct Obstacle {
    pub piece: [usize; 2],
    pub radius: f64,
    /// Its strand, and how many pieces of that come before it.
    within: Option<(usize, usize)>,
}

/// The clearances of a mesh as it is now, to be worked out only for the pairs that come near.
pub(super) struct Rules<'a> {
    net: &'a Net,
    mesh: Mesh,
    /// By strand: the length of each of its pieces.
    spacings: Vec<f64>,
    slack: Slack,
    pub subjects: Vec<Subject>,
    pub obstacles: Vec<Obstacle>,
}

impl<'a> Rules<'a> {
    pub fn new(net: &'a Net, mesh: &Mesh) -> Self {
        let lengths: Vec<f64> =
            (0..net.strands.len()).map(|strand| mesh.length(strand).max(net.strands[strand].rest_length)).collect();
        let spacings = lengths.iter().zip(&mesh.chains).map(|(length, chain)| length / (chain.len() - 1) as f64);
        let (spacings, slack) = (spacings.collect(), Slack::new(net, &lengths));
        let mut rules = Self { net, mesh: mesh.clone(), spacings, slack, subjects: Vec::new(), obstacles: Vec::new() };
        for (point, &knot) in net.knots.iter().enumerate() {
            if mesh.mobility[point] == Mobility::Absent {
                continue;
            }
            let radius = net.radii[point];
            let reach = radius + gap(net) + if matches!(knot, Knot::Site(_)) { ELBOW_ROOM } else { 0.0 };
            rules.subjects.push(Subject { point, reach, radius, knot: Some(knot), position: at_knot(point) });
            if knot.is_disc() {
                rules.obstacles.push(Obstacle { piece: [point; 2], radius, within: None });
            }
        }
        for (strand, chain) in mesh.chains.iter().enumerate() {
            if net.strands[strand].fibre == Fibre::Tether {
                continue;
            }
            for (rank, pair) in chain.windows(2).enumerate() {
                let (point, [a, b]) = (pair[0], [mesh.points[pair[0]], mesh.points[pair[1]]]);
                let radius = net.half_width_at(strand, a.midpoint(b));
                rules.obstacles.push(Obstacle { piece: [pair[0], pair[1]], radius, within: Some((strand, rank)) });
                if rank > 0 {
                    let (radius, position) = (net.half_width_at(strand, a), rules.along(strand, rank as f64));
                    rules.subjects.push(Subject { point, reach: radius + gap(net), radius, knot: None, position });
                }
            }
        }
        rules
    }

    /// The clearances that keep each piece of a line long enough.
    pub fn lengths(&self) -> impl Iterator<Item = Clearance> {
        (0..self.net.strands.len()).filter(|&strand| self.net.is_line(strand)).flat_map(|strand| {
            let (strand, chain) = (&self.net.strands[strand], &self.mesh.chains[strand]);
            let distance = strand.rest_length / (chain.len() - 1) as f64;
            chain.windows(2).map(move |pair| Clearance {
                point: pair[0],
                piece: [pair[1]; 2],
                distance,
                stiffness: FIRM,
            })
        })
    }

    /// Gives `keep` the clearances of one pair, if it has any.
    pub fn between(&self, subject: &Subject, obstacle: &Obstacle, mut keep: impl FnMut(Clearance)) {
        let (net, point, piece) = (self.net, subject.point, obstacle.piece);
        let is_fixed = |end: usize| self.mesh.mobility[end] != Mobility::Free;
        if piece[0] == point || piece[1] == point || (is_fixed(point) && is_fixed(piece[0]) && is_fixed(piece[1])) {
            return;
        }
        let (is_site, is_ball) =
            (matches!(subject.knot, Some(Knot::Site(_))), matches!(subject.knot, Some(Knot::Ball(_))));
        let is_disc = subject.knot.is_some_and(Knot::is_disc);
        let edges = subject.radius + obstacle.radius;
        let firm = Clearance { point, piece, distance: edges + gap(net), stiffness: FIRM };
        if is_ball {
            return keep(Clearance { distance: edges, stiffness: UNYIELDING, ..firm });
        }
        let position = match obstacle.within {
            Some((strand, rank)) => self.along(strand, rank as f64 + firm.measure(&self.mesh.points).0),
            None if is_disc && piece[0] < point => at_knot(piece[0]),
            None => return,
        };
        let (along, mut slack) = self.slack.between(&subject.position, &position);
        let mut stiffness = FIRM;
        // However closely the net joins them, a site stays wholly on the tile, and off whatever it does not meet.
        match obstacle.within.map(|(strand, _)| net.strands[strand].fibre) {
            Some(Fibre::Rim) if is_site => (slack, stiffness) = (slack.max(edges + AROUND_SITE), UNYIELDING),
            Some(fibre) if is_disc && fibre.is_drawn() && !net.meets(point, fibre) => {
                slack = slack.max((edges + AROUND_SITE).min(STRANGERS_OPENING * along));
            }
            None if !net.touched_by(point).any(|other| other == piece[0]) => slack = slack.max(edges + AROUND_SITE),
            _ => {}
        }
        keep(Clearance { distance: firm.distance.min(slack), stiffness, ..firm });
        if is_site && slack > firm.distance {
            keep(Clearance { distance: (firm.distance + ELBOW_ROOM).min(slack), stiffness: SOFT, ..firm });
        }
    }

    /// The place that is some pieces along a strand.
    fn along(&self, strand: usize, pieces: f64) -> NetPosition {
        let ([a, b], spacing) = (self.net.strands[strand].ends, self.spacings[strand]);
        let left = (self.mesh.chains[strand].len() - 1) as f64 - pieces;
        NetPosition { strand: Some(strand), ends: [(a, spacing * pieces), (b, spacing * left)] }
    }
}

fn at_knot(knot: usize) -> NetPosition {
    NetPosition { strand: None, ends: [(knot, 0.0); 2] }
}
