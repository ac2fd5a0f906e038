//! The colours along one side of a painting.

use std::ops::Range;

use super::painting::{CELLS, Painting, RIM_DEPTHS};
use super::tint::Tint;
use crate::model::Side;

/// Where the two grounds are read: clear of the walls that end in the corners, and of a road in the middle.
pub(super) const GROUNDS: [Range<f64>; 2] = [0.16..0.38, 0.62..0.84];
/// A line is looked for between these. What runs on past them is a wall or a shadow.
const SEARCHED: Range<f64> = 0.12..0.88;
/// A stripe that lies this near the middle is taken before a stronger one elsewhere.
const CENTRAL: f64 = 0.1;
/// Tints that are nearer than this cannot be told apart on a scan.
pub(super) const LEAST_CONTRAST: f64 = 2.5;

pub(super) struct Profile {
    tints: Vec<Tint>,
    /// Left and right.
    pub grounds: [Tint; 2],
}

/// Something that crosses the rim between the grounds. Lengths are shares of the side.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stripe {
    pub centre: f64,
    pub width: f64,
    /// Its width, less what is doubtful of it.
    pub strength: f64,
    pub tint: Tint,
}

impl Stripe {
    pub fn is_central(self) -> bool {
        (self.centre - 0.5).abs() < CENTRAL
    }
}

pub(super) fn steps(along: &Range<f64>) -> Range<usize> {
    (along.start * CELLS) as usize..(along.end * CELLS).ceil() as usize
}

pub(super) fn along(step: usize) -> f64 {
    (step as f64 + 0.5) / CELLS
}

impl Profile {
    pub fn all(painting: &Painting) -> Vec<Self> {
        painting.shape.sides().map(|side| Self::new(painting, side)).collect()
    }

    fn new(painting: &Painting, side: Side) -> Self {
        let across = |step| RIM_DEPTHS.map(|depth| painting.tints[painting.rim_cell(side, along(step), depth)]);
        let tints: Vec<Tint> = steps(&(0.0..1.0)).filter_map(|step| Tint::median(across(step))).collect();
        let grounds = GROUNDS.map(|ground| Tint::median(tints[steps(&ground)].iter().copied()).unwrap_or_default());
        Self { tints, grounds }
    }

    pub fn middle(&self) -> Tint {
        Tint::median(self.tints[steps(&(0.3..0.7))].iter().copied()).unwrap_or_default()
    }

    /// From the nearer of its grounds.
    pub fn contrast(&self, tint: Tint) -> f64 {
        tint.distance(self.grounds[0]).min(tint.distance(self.grounds[1]))
    }

    /// The stripe of a line whose colour is known.
    pub fn stripe_of(&self, line: Tint) -> Option<Stripe> {
        self.stripe(|tint| (self.contrast(tint) - tint.distance(line)) / self.contrast(line))
    }

    /// What stands out most in the middle, whatever its colour, unless that is only the ground in shade.
    pub fn middle_stripe(&self) -> Option<Stripe> {
        let contrast = |tint: Tint| if tint.is_shade_of(self.grounds[0]) { 0.0 } else { self.contrast(tint) };
        let middle = &self.tints[steps(&(0.5 - CENTRAL..0.5 + CENTRAL))];
        let peak = middle.iter().map(|&tint| contrast(tint)).fold(LEAST_CONTRAST, f64::max);
        let stripe = self.stripe(|tint| 2.0 * contrast(tint).min(peak) / peak - 1.0)?;
        (stripe.is_central() && stripe.width > 0.03 && self.contrast(stripe.tint) > LEAST_CONTRAST).then_some(stripe)
    }

    /// `likeness` runs from -1 for the ground to 1 for the line.
    fn stripe(&self, likeness: impl Fn(Tint) -> f64) -> Option<Stripe> {
        let scores: Vec<f64> = self.tints.iter().map(|&tint| likeness(tint)).collect();
        let searched = steps(&SEARCHED);
        // A ripple or a rut of two cells does not end a stripe.
        let is_in = |step: usize| scores[step - 1..=step + 1].iter().any(|&score| score > 0.0);
        let all = Vec::from_iter(searched.clone());
        let runs = all.chunk_by(|&a, &b| is_in(a) == is_in(b)).map(|run| run[0] + 1..run[run.len() - 1]);
        let inside =
            runs.filter(|run| is_in(run.start - 1) && run.start > searched.start + 1 && run.end < searched.end - 1);
        let stripes = inside.filter_map(|run| {
            Some(Stripe {
                tint: Tint::median(self.tints.get(run.clone())?.iter().copied())?,
                centre: (run.start + run.end) as f64 / 2.0 / CELLS,
                width: run.len() as f64 / CELLS,
                strength: scores[run].iter().map(|score| score.max(0.0)).sum::<f64>() / CELLS,
            })
        });
        let worth = |stripe: &Stripe| stripe.strength * if stripe.is_central() { 4.0 } else { 1.0 };
        stripes.max_by(|a, b| worth(a).total_cmp(&worth(b)))
    }
}
