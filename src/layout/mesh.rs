//! A net with coordinates: each strand is a chain of points.

use kurbo::{Point, Rect};

use super::net::{Fibre, Knot, Net, Step};
use crate::geometry::{Polyline, crosses_ray};

/// The length of one piece of a chain.
const SPACING: f64 = 0.095;
/// With fewer pieces, a strand could not bend, and a ring would not be round.
const FEWEST_PIECES: usize = 2;
const FEWEST_PIECES_OF_RING: usize = 9;
/// Bounds the solver's work on a strand that has run away. Each side past a double's six allows some more.
const MOST_PIECES: usize = 40;
const PIECES_A_SIDE: usize = 8;
/// Lines that cross by less than this only meet, and rounding has done the rest.
const ROUNDING: f64 = 1e-18;

#[derive(Debug, Clone)]
pub(super) struct Mesh {
    /// The knots first, under their own numbers.
    pub points: Vec<Point>,
    pub mobility: Vec<Mobility>,
    /// By strand: its points, with the knots at both ends.
    pub chains: Vec<Vec<usize>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mobility {
    Free,
    /// On the rim.
    Fixed,
    /// A lone site that has not been given a place yet.
    Absent,
}

impl Mesh {
    /// Divides each strand into `pieces(strand)` pieces. `position` gives the points, by strand and fraction.
    pub fn divide(
        knots: (Vec<Point>, Vec<Mobility>),
        net: &Net,
        pieces: impl Fn(usize) -> usize,
        position: impl Fn(usize, f64) -> Point,
    ) -> Self {
        let mut mesh = Self { points: knots.0, mobility: knots.1, chains: Vec::new() };
        for (index, strand) in net.strands.iter().enumerate() {
            let pieces = pieces(index);
            let first = mesh.points.len();
            mesh.points.extend((1..pieces).map(|piece| position(index, piece as f64 / pieces as f64)));
            mesh.mobility
                .resize(mesh.points.len(), if strand.fibre == Fibre::Rim { Mobility::Fixed } else { Mobility::Free });
            mesh.chains
                .push([strand.ends[0]].into_iter().chain(first..mesh.points.len()).chain([strand.ends[1]]).collect());
        }
        mesh
    }

    /// The same lines with evenly spaced points, unless cutting their corners would make two cross.
    pub fn respaced(&self, net: &Net) -> Option<Self> {
        let lines: Vec<Vec<Point>> = (0..net.strands.len()).map(|strand| self.strand_line(strand)).collect();
        let lengths: Vec<f64> = lines.iter().map(|line| line.length()).collect();
        let sides = net.knots.iter().filter(|knot| matches!(knot, Knot::Middle(_))).count();
        let most = MOST_PIECES + PIECES_A_SIDE * sides.saturating_sub(6);
        let pieces = |index: usize| {
            let strand = &net.strands[index];
            let fewest = if strand.ends[0] == strand.ends[1] { FEWEST_PIECES_OF_RING } else { FEWEST_PIECES };
            match strand.fibre {
                Fibre::Rim => FEWEST_PIECES,
                _ if !net.is_line(index) => 1,
                _ => ((lengths[index] / SPACING).round() as usize).clamp(fewest, most),
            }
        };
        let knots = (self.points[..net.knots.len()].to_vec(), self.mobility[..net.knots.len()].to_vec());
        let mesh =
            Self::divide(knots, net, pieces, |strand, fraction| lines[strand].walk(lengths[strand] * fraction).0);
        let ball_stays = |(knot, kind): (usize, &Knot)| {
            if let Knot::Ball(face) = *kind { mesh.is_in_face(mesh.points[knot], face, net) } else { true }
        };
        (mesh.is_plane(net) && net.knots.iter().enumerate().all(ball_stays)).then_some(mesh)
    }

    /// The points along consecutive steps.
    pub fn indexes(&self, steps: &[Step], net: &Net) -> Vec<usize> {
        let mut indexes: Vec<usize> = steps.first().map(|&step| net.start(step)).into_iter().collect();
        for step in steps {
            let chain = self.chains[step.strand].iter().copied();
            if step.is_forward { indexes.extend(chain.skip(1)) } else { indexes.extend(chain.rev().skip(1)) }
        }
        indexes
    }

    pub fn line(&self, steps: &[Step], net: &Net) -> Vec<Point> {
        self.indexes(steps, net).into_iter().map(|index| self.points[index]).collect()
    }

    pub fn length(&self, strand: usize) -> f64 {
        self.chains[strand].windows(2).map(|pair| self.points[pair[0]].distance(self.points[pair[1]])).sum()
    }

    fn strand_line(&self, strand: usize) -> Vec<Point> {
        self.chains[strand].iter().map(|&index| self.points[index]).collect()
    }

    /// The pieces that nothing may cross, each with its strand.
    pub fn pieces<'a>(&'a self, net: &'a Net) -> impl Iterator<Item = (usize, [usize; 2])> + 'a {
        let solid = self.chains.iter().enumerate().filter(|&(strand, _)| net.strands[strand].fibre != Fibre::Tether);
        solid.flat_map(|(strand, chain)| chain.windows(2).map(move |pair| (strand, [pair[0], pair[1]])))
    }

    pub fn is_in_face(&self, point: Point, face: usize, net: &Net) -> bool {
        let pieces = net.faces[face].border.iter().flat_map(|step| self.chains[step.strand].windows(2));
        pieces.filter(|pair| crosses_ray(point, self.points[pair[0]], self.points[pair[1]])).count() % 2 == 1
    }

    fn is_plane(&self, net: &Net) -> bool {
        let bounds = |[a, b]: [usize; 2]| Rect::from_points(self.points[a], self.points[b]);
        let pieces: Vec<([usize; 2], Rect)> = self.pieces(net).map(|(_, piece)| (piece, bounds(piece))).collect();
        let straddles = |line: [usize; 2], ends: [usize; 2]| {
            let (a, b) = (self.points[line[0]], self.points[line[1]]);
            let hand = |end: usize| (b - a).cross(self.points[end] - a);
            hand(ends[0]) * hand(ends[1]) < -ROUNDING
        };
        let clash = |a: [usize; 2], b: [usize; 2]| a == b || a == [b[1], b[0]] || (straddles(a, b) && straddles(b, a));
        pieces.iter().enumerate().all(|(index, &(a, around))| {
            !pieces[..index].iter().any(|&(b, other)| around.overlaps(other) && clash(a, b))
        })
    }
}
