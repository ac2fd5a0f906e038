//! Cut marks. They lie on the cuts or continue them, and never enter a tile.

use kurbo::{Line, Point, Rect, Vec2};

use super::Imprint;
use crate::geometry::convex;
use crate::syntax::CutMarks;

const TICK: f64 = 5.0;
const ARM: f64 = 1.5;
/// A tick stops this far from its tile, so that a cut that is a little off leaves none of it there.
const STAND_OFF: f64 = 0.3;
const HAIR: f64 = 1e-3;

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
            let passages =
                imprints.iter().filter_map(move |imprint| convex::passage(&imprint.trim, corner, heading, depth));
            passages.filter(move |&[_, leaves]| leaves > past).map(|[enters, _]| enters.max(0.0))
        };
        Self {
            corner,
            heading,
            blocked: meets(HAIR, 0.0).reduce(f64::min),
            edge: convex::passage(area, corner, heading, -HAIR).map_or(0.0, |[_, leaves]| leaves),
            is_open: meets(-HAIR, 0.1).next().is_none(),
        }
    }

    /// The part of the line between two distances from the corner, as far as there is room.
    fn line(&self, from: f64, to: f64) -> Option<Line> {
        let to = to.min(self.edge).min(self.blocked.unwrap_or(f64::MAX));
        (to > from + 0.1).then(|| Line::new(self.corner + self.heading * from, self.corner + self.heading * to))
    }
}

/// The marks for a page's imprints, all inside `area`.
pub(super) fn cut_marks(style: CutMarks, imprints: &[Imprint], area: Rect, bleed: f64) -> Vec<Line> {
    let area = convex::corners(area);
    let mut lines: Vec<Line> = Vec::new();
    for (cut, _) in imprints.iter().flat_map(|imprint| convex::edges(&imprint.trim)) {
        let heading = (cut.p1 - cut.p0).normalize();
        let ends = || [Beyond::new(cut.p0, -heading, imprints, &area), Beyond::new(cut.p1, heading, imprints, &area)];
        let is_diagonal = (heading.x * heading.y).abs() > HAIR;
        match style {
            CutMarks::None => {}
            CutMarks::Outlines => lines.push(cut),
            CutMarks::Lines if is_diagonal => lines.push(cut),
            CutMarks::Lines => {
                lines.extend([cut].into_iter().chain(ends().iter().filter_map(|end| end.line(0.0, f64::MAX))))
            }
            CutMarks::Crosses => lines.extend(ends().iter().filter_map(|end| end.line(-ARM, ARM))),
            CutMarks::Ticks => {
                let ends = ends();
                // A cut that parts only its own row, or a pair of halves, is not marked at both edges of the page.
                let is_local = is_diagonal || ends.iter().any(|end| end.blocked.is_some());
                lines.extend(ends.iter().filter_map(|end| match end.is_open && !is_diagonal {
                    true => end.line(STAND_OFF, bleed + TICK).or_else(|| end.line(-ARM, 0.0)),
                    false if is_local => end.line(0.0, bleed).or_else(|| end.line(-ARM, 0.0)),
                    false => None,
                }));
            }
        }
    }
    merged(lines)
}

/// Joins marks that overlap along one line, since a line drawn twice prints heavier.
fn merged(lines: Vec<Line>) -> Vec<Line> {
    let key = |number: f64| (number * 100.0).round() as i64;
    let mut runs: Vec<((i64, i64), [f64; 2], Line)> =
        (lines.into_iter())
            .map(|line| {
                if (key(line.p0.x), key(line.p0.y)) > (key(line.p1.x), key(line.p1.y)) { line.reversed() } else { line }
            })
            .map(|line| {
                let heading = (line.p1 - line.p0).normalize();
                (
                    (key(heading.angle()), key(heading.cross(line.p0.to_vec2()))),
                    [line.p0, line.p1].map(|end| heading.dot(end.to_vec2())),
                    line,
                )
            })
            .collect();
    runs.sort_by(|a, b| a.0.cmp(&b.0).then(a.1[0].total_cmp(&b.1[0])));
    runs.dedup_by(|next, run| {
        let overlaps = next.0 == run.0 && next.1[0] <= run.1[1] + 0.01;
        if overlaps && next.1[1] > run.1[1] {
            (run.1[1], run.2.p1) = (next.1[1], next.2.p1);
        }
        overlaps
    });
    runs.into_iter().map(|(_, _, line)| line).collect()
}
