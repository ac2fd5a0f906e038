//! The width of a road or river. On a crowded tile it narrows, but never at the rim, where it must meet its neighbour.

use kurbo::Point;

/// It has its full width this far from where it enters, and has done narrowing this far.
const FULL_UNTIL: f64 = 0.04;
const NARROW_FROM: f64 = 0.22;
/// Sites and gaps shrink first. Ways follow only below this scale.
const NARROWING_SCALE: f64 = 0.7;
/// Any narrower, a river would be taken for a road, and a road for a line.
const LEAST_SHARE: f64 = 0.55;
const NARROWEST: f64 = 0.06;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Taper {
    /// Where it crosses the rim.
    exits: Vec<Point>,
    full: f64,
    narrow: f64,
}

impl Taper {
    pub(super) fn new(full: f64, scale: f64, exits: Vec<Point>) -> Self {
        let share = (scale / NARROWING_SCALE).max(LEAST_SHARE);
        Self { exits, full, narrow: (full * share).max(NARROWEST).min(full) }
    }

    /// Its width away from the rim.
    pub fn narrow(&self) -> f64 {
        self.narrow
    }

    pub fn is_even(&self) -> bool {
        self.narrow == self.full
    }

    /// Its width at a point of its centre line.
    pub fn width_at(&self, point: Point) -> f64 {
        if self.is_even() {
            return self.full;
        }
        let from_exit = self.exits.iter().map(|exit| exit.distance(point)).fold(NARROW_FROM, f64::min);
        let along = ((from_exit - FULL_UNTIL) / (NARROW_FROM - FULL_UNTIL)).max(0.0);
        self.full + (self.narrow - self.full) * along * along * (3.0 - 2.0 * along)
    }
}
