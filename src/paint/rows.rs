//! Things in a row along a separator.

use kurbo::{Circle, Point};

use super::scene::Scene;
use crate::geometry::{Polyline, Region};

/// The part of a line that is not under the things at its ends.
pub(super) fn showing(line: &[Point], region: &Region) -> Option<[f64; 2]> {
    let length = line.length();
    let mut shown =
        (0..=40).map(|step| length * f64::from(step) / 40.0).filter(|&along| region.contains(line.walk(along).0));
    let first = shown.next()?;
    Some([first, shown.next_back().unwrap_or(first)])
}

/// Overlapping discs along a line, smaller where the rim is near.
pub(super) fn row(scene: &mut Scene<'_>, line: &[Point], region: &Region, radius: f64, spacing: f64) -> Vec<Circle> {
    let Some([from, to]) = showing(line, region) else { return Vec::new() };
    let inset = (0.55 * radius).min((to - from) / 2.0);
    let gaps = (((to - from - 2.0 * inset) / spacing).ceil() as usize).max(1);
    let scale = scene.theme.sizes.separator / 0.085;
    let place = |rank: usize| {
        let (point, heading) = line.walk(from + inset + (to - from - 2.0 * inset) * rank as f64 / gaps as f64);
        let centre = point + heading.turn_90() * if rank.is_multiple_of(2) { 0.008 } else { -0.008 };
        Circle::new(centre, (radius * scale * scene.between(0.88, 1.05)).min(scene.tile.shape.depth(centre).max(0.025)))
    };
    (0..=gaps).map(place).collect()
}
