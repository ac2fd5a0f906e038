//! A net in the making, with what each dart of the drawing has become.

use crate::layout::Widths;
use crate::layout::net::{Fibre, Fit, Knot, Net, Step, Strand};
use crate::layout::taper::Taper;
use crate::model::{Corner, Segment, Side, Tile};
use crate::topology::{Dart, GraphNode, LinkKind, PlaneDrawing};

/// A separator that shrinks to less than this share no longer reads as a barrier.
const THINNEST_BARRIER: f64 = 0.6;

pub(super) struct Loom<'a> {
    pub tile: &'a Tile,
    pub drawing: &'a PlaneDrawing,
    widths: Widths,
    pub net: Net,
    /// By dart: the knot at which it leaves its node.
    pub ports: Vec<Option<usize>>,
    /// By dart: the steps that it becomes, once they are known.
    pub along: Vec<Option<Vec<Step>>>,
    /// By dart: the steps within its node that lead up to it around its face.
    pub before: Vec<Vec<Step>>,
}

impl<'a> Loom<'a> {
    /// The rim alone. Knot 2n is corner n and knot 2n + 1 the middle of side n. Strand n is half-side n.
    pub fn new(tile: &'a Tile, drawing: &'a PlaneDrawing, widths: Widths, fit: Fit) -> Self {
        let darts = 2 * drawing.link_count();
        let (ports, along, before) = (vec![None; darts], vec![None; darts], vec![Vec::new(); darts]);
        let taper = |segment: &Segment| {
            let exits = segment.sides().map(|side| tile.shape.side_point(side, 0.5)).collect();
            Taper::new(widths.of(&segment.terrain), fit.scale, exits)
        };
        let net = Net { fit, tapers: tile.segments.iter().map(taper).collect(), ..Net::default() };
        let mut loom = Self { tile, drawing, widths, net, ports, along, before };
        for side in tile.shape.sides() {
            loom.knot(Knot::Corner(Corner(side.0)), 0.0);
            loom.knot(Knot::Middle(side), 0.0);
        }
        for half in tile.shape.half_sides() {
            loom.strand([half.0, (half.0 + 1) % (2 * tile.shape.side_count())], Fibre::Rim);
        }
        for dart in (0..darts).map(Dart) {
            loom.ports[dart.0] = loom.rim_knot(drawing.origin(dart));
            loom.along[dart.0] = match drawing.kind(dart) {
                LinkKind::Rim(Some(half)) => Some(vec![Step::along(half.0)]),
                LinkKind::Rim(None) | LinkKind::Spoke(_) => Some(Vec::new()),
                _ => None,
            };
        }
        loom
    }

    pub fn rim_knot(&self, node: usize) -> Option<usize> {
        match self.drawing.nodes[node] {
            GraphNode::Corner(corner) => Some(2 * corner.0),
            GraphNode::Middle(side) => Some(2 * side.0 + 1),
            _ => None,
        }
    }

    /// The rim along some consecutive sides.
    pub fn front(&self, first: Side, sides: usize) -> Vec<Step> {
        let halves = 2 * self.tile.shape.side_count();
        (0..2 * sides).map(|half| Step::along((2 * first.0 + half) % halves)).collect()
    }

    /// The border of the face on the right of a dart.
    pub fn walk(&self, first: Dart) -> Vec<Step> {
        let steps = |dart: Dart| self.before[dart.0].iter().chain(self.along[dart.0].iter().flatten()).copied();
        self.drawing.face(first).flat_map(steps).collect()
    }

    pub fn set_along(&mut self, dart: Dart, forward: Vec<Step>, backward: Vec<Step>) {
        (self.along[dart.0], self.along[dart.reversed().0]) = (Some(forward), Some(backward));
    }

    /// A strand between the ports of two darts.
    pub fn span(&mut self, from: Dart, to: Dart) -> Step {
        self.strand([from, to].map(|dart| self.ports[dart.0].unwrap_or_default()), fibre_of(self.drawing.kind(from)))
    }

    pub fn knot(&mut self, knot: Knot, radius: f64) -> usize {
        self.net.knots.push(knot);
        self.net.radii.push(radius);
        self.net.spokes.push(Vec::new());
        self.net.knots.len() - 1
    }

    pub fn strand(&mut self, ends: [usize; 2], fibre: Fibre) -> Step {
        let (half_width, step) = (self.half_width(fibre), Step::along(self.net.strands.len()));
        self.net.strands.push(Strand { ends, fibre, half_width, rest_length: 0.0 });
        for (knot, leaving) in ends.into_iter().zip([step, step.reversed()]) {
            let reach =
                self.net.fixed(self.tile, knot).map_or(half_width, |at| self.net.half_width_at(step.strand, at));
            self.net.radii[knot] = self.net.radii[knot].max(reach);
            self.net.spokes[knot].push(leaving);
        }
        step
    }

    pub fn half_width(&self, fibre: Fibre) -> f64 {
        match fibre {
            Fibre::Course(segment) => self.net.tapers[segment].narrow() / 2.0,
            Fibre::Barrier(_) => self.widths.separator / 2.0 * self.net.fit.scale.max(THINNEST_BARRIER),
            Fibre::Rim | Fibre::Wall | Fibre::Touch(_) | Fibre::Tether => 0.0,
        }
    }
}

pub(super) fn fibre_of(kind: LinkKind) -> Fibre {
    match kind {
        LinkKind::Course(segment) => Fibre::Course(segment),
        LinkKind::Barrier(separator) => Fibre::Barrier(separator),
        LinkKind::Touch(separator) => Fibre::Touch(separator),
        LinkKind::Rim(_) | LinkKind::Spoke(_) | LinkKind::Tether => Fibre::Tether,
    }
}
