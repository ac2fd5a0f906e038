//! Cut marks. They lie on the cuts or continue them, and never enter a tile. Lengths are in millimetres.

use kurbo::{Line, Point, Rect, Vec2};

use super::imprint::Imprint;
use crate::geometry::{angle_of, convex};
use crate::syntax::CutMarks;

/// How far a tick reaches past the bleed.
const TICK: f64 = 5.0;
/// From the middle of a cross to its tips.
const ARM: f64 = 1.5;
/// A tick stops this far from its tile, so that a cut that is a little off leaves none of it there.
const STAND_OFF: f64 = 0.3;
/// Tells a line that runs along a tile's edge from one that runs inside it.
const HAIR: f64 = 1e-3;
/// A shorter mark would print as a dot.
const SHORTEST: f64 = 0.1;
/// Marks are compared in steps of this size, so that rounding does not part them.
const GRAIN: f64 = 0.01;

/// What lies beyond one end of a cut.
struct Beyond {
    corner: Point,
    heading: Vec2,
    /// The distance to the inside of a tile, if one is in the way.
    blocked: Option<f64>,
    /// The distance to the edge of the area.
    edge: f64,
    /// Whether no other tile even lies along the way.
    is_open: bool,
}

impl Beyond {
    fn new(corner: Point, heading: Vec2, imprints: &[Imprint], area: &[Point]) -> Self {
        let meets = |depth: f64, past: f64| {
            let outlines = imprints.iter().map(|it| if it.straight.is_empty() { &it.trim } else { &it.straight });
            let passages = outlines.filter_map(move |outline| convex::passage(outline, corner, heading, depth));
            passages.filter(move |&[_, leaves]| leaves > past).map(|[enters, _]| enters.max(0.0))
        };
        Self {
            corner,
            heading,
            blocked: meets(HAIR, 0.0).reduce(f64::min),
            edge: convex::passage(area, corner, heading, -HAIR).map_or(0.0, |[_, leaves]| leaves),
            is_open: meets(-HAIR, SHORTEST).next().is_none(),
        }
    }

    /// The part of the line between two distances from the corner, as far as there is room.
    fn line(&self, from: f64, to: f64) -> Option<Line> {
        let to = to.min(self.edge).min(self.blocked.unwrap_or(f64::MAX));
        if to <= from + SHORTEST {
            return None;
        }
        Some(Line::new(self.corner + self.heading * from, self.corner + self.heading * to))
    }

    /// The line, or where it has no room, a short one back along the cut.
    fn tick(&self, from: f64, to: f64) -> Option<Line> {
        self.line(from, to).or_else(|| self.line(-ARM, 0.0))
    }
}

/// The marks for a page's imprints, all inside `area`.
pub(super) fn cut_marks(style: CutMarks, imprints: &[Imprint], area: Rect, bleed: f64) -> Vec<Line> {
    let area = convex::corners(area);
    let mut lines: Vec<Line> = Vec::new();
    for (cut, _) in imprints.iter().flat_map(|imprint| convex::edges(&imprint.straight)) {
        let heading = (cut.p1 - cut.p0).normalize();
        let ends = || [Beyond::new(cut.p0, -heading, imprints, &area), Beyond::new(cut.p1, heading, imprints, &area)];
        let is_diagonal = (heading.x * heading.y).abs() > HAIR;
        match style {
            CutMarks::None | CutMarks::Outlines => {}
            CutMarks::Lines if is_diagonal => lines.push(cut),
            CutMarks::Lines => {
                lines.push(cut);
                lines.extend(ends().iter().filter_map(|end| end.line(0.0, f64::MAX)));
            }
            CutMarks::Crosses => lines.extend(ends().iter().filter_map(|end| end.line(-ARM, ARM))),
            CutMarks::Ticks => {
                let ends = ends();
                // A cut that parts only its own row, or a pair of halves, is not marked at both edges of the page.
                let is_local = is_diagonal || ends.iter().any(|end| end.blocked.is_some());
                for end in ends {
                    if end.is_open && !is_diagonal {
                        lines.extend(end.tick(STAND_OFF, bleed + TICK));
                    } else if is_local {
                        lines.extend(end.tick(0.0, bleed));
                    }
                }
            }
        }
    }
    let mut curves = Vec::new();
    for Imprint { trim, straight, .. } in imprints.iter().filter(|_| style != CutMarks::None) {
        for (cut, _) in convex::edges(trim) {
            let lies_along = |(side, inward): (Line, Vec2)| inward.dot(cut.midpoint() - side.p0).abs() < HAIR;
            if !convex::edges(straight).any(lies_along) {
                // No tick can show where a curve runs, so it is drawn.
                curves.push(cut);
            } else if style == CutMarks::Outlines {
                lines.push(cut);
            }
        }
    }
    merged(lines).into_iter().chain(curves).collect()
}

/// A mark, as a stretch of the endless line through it.
struct TrackedMark {
    line: Line,
    /// The angle of the endless line and its distance from the origin, in grains.
    track: [i64; 2],
    from: f64,
    to: f64,
}

impl TrackedMark {
    fn new(line: Line) -> Self {
        let grains = |numbers: [f64; 2]| numbers.map(|number| (number * GRAIN.recip()).round() as i64);
        let line = if grains([line.p0.x, line.p0.y]) > grains([line.p1.x, line.p1.y]) { line.reversed() } else { line };
        let heading = (line.p1 - line.p0).normalize();
        let [from, to] = [line.p0, line.p1].map(|end| heading.dot(end.to_vec2()));
        Self { line, track: grains([angle_of(heading), heading.cross(line.p0.to_vec2())]), from, to }
    }
}

/// Joins marks that overlap along one line, since a line drawn twice prints heavier.
fn merged(lines: Vec<Line>) -> Vec<Line> {
    let mut marks: Vec<TrackedMark> = lines.into_iter().map(TrackedMark::new).collect();
    marks.sort_by(|a, b| a.track.cmp(&b.track).then(a.from.total_cmp(&b.from)));
    let mut joined: Vec<TrackedMark> = Vec::new();
    for mark in marks {
        match joined.last_mut() {
            Some(last) if last.track == mark.track && mark.from <= last.to + GRAIN => {
                if mark.to > last.to {
                    (last.to, last.line.p1) = (mark.to, mark.line.p1);
                }
            }
            _ => joined.push(mark),
        }
    }
    joined.into_iter().map(|mark| mark.line).collect()
}
