//! Colours, in a space where the distance between two says how unlike their terrains are.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

/// Shadows and highlights change the lightness of one terrain more than terrains differ in it.
const LIGHTNESS_WEIGHT: f64 = 0.4;
/// Colourfulness is given as it would be at this lightness, so that a shadow keeps it.
const USUAL_LIGHTNESS: f64 = 75.0;
/// Below this lightness, hue is mostly noise, and is not magnified further.
const DARKEST: f64 = 40.0;

/// Oklab's lightness, redness and yellowness, weighted. Grass and a city are about 13 apart.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Tint([f64; 3]);

/// The grounds of the published tiles, whatever the edition.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Usual {
    Grass,
    Snow,
    Town,
    Water,
}

impl Tint {
    pub fn of(srgb: [u8; 3]) -> Self {
        static LINEAR: LazyLock<[f64; 256]> = LazyLock::new(|| {
            let linear =
                |level: f64| if level <= 0.04045 { level / 12.92 } else { libm::pow((level + 0.055) / 1.055, 2.4) };
            std::array::from_fn(|level| linear(level as f64 / 255.0))
        });
        const TO_CONES: [[f64; 3]; 3] = [[0.4122, 0.5363, 0.0515], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]];
        const TO_OKLAB: [[f64; 3]; 3] = [[21.05, 79.36, -0.41], [197.80, -242.86, 45.06], [2.59, 78.28, -80.87]];
        let light = srgb.map(|level| LINEAR[usize::from(level)]);
        let cones = TO_CONES.map(|row| libm::cbrt(dot(row, light)));
        let [lightness, red, yellow] = TO_OKLAB.map(|row| dot(row, cones));
        let gain = USUAL_LIGHTNESS / lightness.max(DARKEST);
        Self([lightness * LIGHTNESS_WEIGHT, red * gain, yellow * gain])
    }

    /// Of each part on its own.
    pub fn median(tints: impl IntoIterator<Item = Self>) -> Option<Self> {
        let tints = Vec::from_iter(tints);
        let part = |index: usize| quantile(tints.iter().map(|tint| tint.0[index]), 0.5);
        Some(Self([part(0)?, part(1)?, part(2)?]))
    }

    pub fn mean(tints: &[Self]) -> Self {
        Self([0, 1, 2].map(|part| tints.iter().map(|tint| tint.0[part]).sum::<f64>() / tints.len().max(1) as f64))
    }

    fn minus(self, other: Self) -> [f64; 3] {
        [self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]]
    }

    pub fn distance(self, other: Self) -> f64 {
        let step = self.minus(other);
        dot(step, step).sqrt()
    }

    /// How far it lies along the way from one tint to another: 0 at the first, and 1 at the second.
    pub fn progress(self, from: Self, to: Self) -> f64 {
        let way = to.minus(from);
        dot(self.minus(from), way) / dot(way, way)
    }

    /// From 0 to 100.
    pub fn lightness(self) -> f64 {
        self.0[0] / LIGHTNESS_WEIGHT
    }

    pub fn chroma(self) -> f64 {
        libm::hypot(self.0[1], self.0[2])
    }

    /// Whether it is the other's own colour in shade, as a printed symbol or a bush is.
    pub fn is_shade_of(self, other: Self) -> bool {
        let [_, red, yellow] = self.minus(other);
        self.lightness() < other.lightness() && libm::hypot(red, yellow) < 0.6 * other.chroma()
    }

    fn has(self, least_chroma: f64, hues: RangeInclusive<f64>) -> bool {
        self.chroma() > least_chroma && hues.contains(&libm::atan2(self.0[2], self.0[1]).to_degrees().rem_euclid(360.0))
    }

    /// In the published editions, the hues of cities end at about 95° and those of grass begin at about 110°.
    pub fn usual(self) -> Option<Usual> {
        let ranges = [(Usual::Grass, 102.0..=185.0), (Usual::Town, 10.0..=102.0), (Usual::Water, 195.0..=300.0)];
        let colored = ranges.into_iter().find(|(_, hues)| self.has(2.5, hues.clone()));
        colored.map(|(usual, _)| usual).or((self.lightness() > 90.0).then_some(Usual::Snow))
    }

    /// The same for grass and towns alone, with a margin.
    pub fn clearly_usual(self) -> Option<Usual> {
        let ranges = [(Usual::Grass, 110.0..=175.0), (Usual::Town, 25.0..=92.0)];
        ranges.into_iter().find(|(_, hues)| self.has(3.0, hues.clone())).map(|(usual, _)| usual)
    }
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The value below which this share of them lies.
pub(super) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values = Vec::from_iter(values);
    let rank = (values.len().checked_sub(1)? as f64 * share).round() as usize;
    Some(*values.select_nth_unstable_by(rank, f64::total_cmp).1)
}
