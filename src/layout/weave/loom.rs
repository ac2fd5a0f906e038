//! A net in the making, with what each dart of the drawing has become.

use crate::layout::Widths;
use crate::layout::net::{Fibre, Fit, Knot, Net, Step, Strand};
use crate::layout::taper::Taper;
use crate::model::{Corner, Segment, Tile};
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
        let taper = |segment: &Segment| {
            let exits = segment.sides().map(|side| tile.shape.side_point(side, 0.5)).collect();
            Taper::new(widths.of(&segment.terrain), fit.scale, exits)
        };
        let net = Net { fit, tapers: tile.segments.iter().map(taper).collect(), ..Net::default() };
        let mut loom = Self::over(tile, drawing, widths, net);
        for side in tile.shape.sides() {
            loom.knot(Knot::Corner(Corner(side.0)), 0.0);
            loom.knot(Knot::Middle(side), 0.0);
        }
        for half in tile.shape.half_sides() {
            loom.strand([half.0, (half.0 + 1) % (2 * tile.shape.side_count())], Fibre::Rim);
        }
        loom
    }

    fn over(tile: &'a Tile, drawing: &'a PlaneDrawing, widths: Widths, net: Net) -> Self {
        let darts = (0..2 * drawing.link_count()).map(Dart);
        let along = |dart: Dart| match drawing.kind(dart) {
            LinkKind::Rim(Some(half)) => Some(vec![Step::along(half.0)]),
            LinkKind::Rim(None) | LinkKind::Spoke(_) => Some(Vec::new()),
            _ => None,
        };
        let (along, before) = (darts.clone().map(along).collect(), vec![Vec::new(); darts.len()]);
        let mut loom = Self { tile, drawing, widths, net, ports: Vec::new(), along, before };
        loom.ports = darts.map(|dart| loom.rim_knot(drawing.origin(dart))).collect();
        loom
    }

    /// Takes the net into an area. The rim of `drawing` becomes the area's `border`, cut where the lines come in.
    pub fn enter(&mut self, drawing: &'a PlaneDrawing, border: &[Step]) -> Self {
        let mut inside = Self::over(self.tile, drawing, self.widths, std::mem::take(&mut self.net));
        for dart in (0..2 * drawing.link_count()).map(Dart) {
            if let GraphNode::Passage(link) = drawing.nodes[drawing.origin(dart)] {
                inside.ports[dart.0] = Some(self.port(Dart::along(link).reversed()));
            }
        }
        for dart in (0..drawing.link_count()).map(Dart::along).filter(|&dart| drawing.kind(dart) == LinkKind::Rim(None))
        {
            let (from, to) = (inside.port(dart), inside.port(dart.reversed()));
            let mut steps = border.to_vec();
            steps.rotate_left(border.iter().position(|&step| inside.net.start(step) == from).unwrap_or(0));
            steps.truncate(steps.iter().position(|&step| inside.net.end(step) == to).map_or(0, |last| last + 1));
            inside.along[dart.0] = Some(steps);
        }
        inside
    }

    pub fn port(&self, dart: Dart) -> usize {
        self.ports[dart.0].unwrap_or_default()
    }

    pub fn rim_knot(&self, node: usize) -> Option<usize> {
        match self.drawing.nodes[node] {
            GraphNode::Corner(corner) => Some(2 * corner.0),
            GraphNode::Middle(side) => Some(2 * side.0 + 1),
            _ => None,
        }
    }

    /// As the border of something that fills the tile.
    pub fn whole_rim(&self) -> Vec<Step> {
        self.tile.shape.half_sides().map(|half| Step::along(half.0)).collect()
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
        self.strand([from, to].map(|dart| self.port(dart)), fibre_of(self.drawing.kind(from)))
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
