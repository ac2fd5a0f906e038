//! One picture on a page: where it is cut, and how far it is painted.

use kurbo::{Affine, Point, Rect};

use super::setup::{OVERLAP, Setup};
use crate::geometry::convex;
use crate::model::Blank;

/// How far beyond an edge a neighbour is looked for, in millimetres.
const PROBE: f64 = 0.01;

/// A face or a back on a page.
#[derive(Debug, Clone)]
pub(crate) struct Imprint {
    /// An index into the run's faces.
    pub face: usize,
    /// From the tile's own frame, in sides, to the page.
    pub transform: Affine,
    /// Where it is cut.
    pub trim: Vec<Point>,
    /// The same before its corners are rounded. A disc has no straight cut.
    pub straight: Vec<Point>,
    /// How far it is painted: the trim and the bleed.
    pub clip: Vec<Point>,
}

impl Imprint {
    /// `cell` is what its bleed may fill.
    pub(super) fn new(face: usize, blank: Blank, transform: Affine, cell: Rect, setup: &Setup) -> Self {
        let outline = |outward: f64| moved(&blank.outset(outward / setup.scale(blank)), transform);
        // Only a tile's sticker must stay clear of a rim.
        let crop = if matches!(blank, Blank::Tile(_)) { setup.crop } else { 0.0 };
        let (trim, straight) = match (blank, outline(-crop)) {
            (Blank::Round(_), disc) => (disc, Vec::new()),
            (_, sharp) if setup.corner_radius == 0.0 => (sharp.clone(), sharp),
            (_, sharp) => (convex::rounded(&sharp, setup.corner_radius), sharp),
        };
        Self { face, transform, trim, straight, clip: convex::within(outline(setup.bleed - crop), cell) }
    }

    /// Another face with the same outlines, moved by a mirroring.
    pub(super) fn behind(&self, face: usize, mirror: Affine) -> Self {
        Self {
            face,
            transform: mirror * self.transform,
            trim: moved(&self.trim, mirror),
            straight: moved(&self.straight, mirror),
            clip: moved(&self.clip, mirror),
        }
    }

    fn covers(&self, point: Point) -> bool {
        convex::edges(&self.clip).all(|(edge, inward)| inward.dot(point - edge.p0) > 0.0)
    }
}

pub(super) fn moved(outline: &[Point], transform: Affine) -> Vec<Point> {
    outline.iter().map(|&point| transform * point).collect()
}

/// Lets each imprint run on under the later ones that it meets.
pub(super) fn overlap(imprints: &mut [Imprint]) {
    let bounds: Vec<Rect> = imprints.iter().map(|imprint| convex::bounds(&imprint.clip)).collect();
    for index in 0..imprints.len() {
        let is_covered = |point| {
            (index + 1..imprints.len()).any(|later| bounds[later].contains(point) && imprints[later].covers(point))
        };
        // A moved diagonal stays within the imprint's bounds, or its tips would show beside it.
        let (mut reach, mut edges) = (bounds[index], Vec::new());
        for (edge, inward) in convex::edges(&imprints[index].clip) {
            let is_hidden =
                [0.1, 0.5, 0.9].iter().all(|&along| is_covered(edge.p0.lerp(edge.p1, along) - inward * PROBE));
            let middle = if is_hidden { edge.midpoint() - inward * OVERLAP } else { edge.midpoint() };
            reach = reach.union_pt(middle);
            edges.push((middle, inward));
        }
        let mut clip = convex::corners(reach);
        for (middle, inward) in edges {
            clip = convex::cut(&clip, middle, inward);
        }
        imprints[index].clip = clip;
    }
}
