//! Where tiles that lie edge to edge on a sheet meet.

use super::grid::Grid;
use super::paper::{Pixel, difference};

/// A tile has at least this many pixels a side, which keeps what is square on one tile from passing for tiles.
pub(super) const LEAST_PITCH: usize = 56;
/// How far off square the tiles of a sheet may be.
pub(super) const SQUARENESS: f64 = 0.05;
/// A step in colour counts no more than this, so that a short black line does not outweigh a long seam.
const FULL_STEP: f64 = 60.0;
/// The share of the edges between tiles that must show. Where two fields meet, none may.
const LEAST_SHOWN: f64 = 0.36;
/// With fewer edges than this, one straight wall would be too large a share, so most must show.
const FEW_EDGES: usize = 13;

/// The columns and rows of square tiles that fill these pixels, if their seams show.
pub(super) fn columns_and_rows(pixels: &Grid<Pixel>) -> Option<[usize; 2]> {
    let (width, height) = (pixels.width as f64, pixels.height as f64);
    let grids = (1..=pixels.width / LEAST_PITCH).filter_map(|columns| {
        let rows = (height / width * columns as f64).round();
        let is_square = (height / rows / (width / columns as f64) - 1.0).abs() < SQUARENESS;
        (is_square && columns * rows as usize > 1).then_some([columns, rows as usize])
    });
    let shown = Vec::from_iter(grids.filter_map(|grid| Some((grid, share_shown(pixels, grid)?))));
    // Half as many tiles would have seams that show as well, and twice as many only half as well.
    let best = shown.iter().map(|&(_, share)| share).fold(0.0, f64::max);
    shown.into_iter().rfind(|&(_, share)| share > 0.7 * best).map(|(grid, _)| grid)
}

fn share_shown(pixels: &Grid<Pixel>, counts: [usize; 2]) -> Option<f64> {
    let pitches = [pixels.width as f64 / counts[0] as f64, pixels.height as f64 / counts[1] as f64];
    let (mut shown, mut all) = (0, 0);
    for [axis, other] in [[0, 1], [1, 0]] {
        let pixel = |across: f64, along: f64| {
            pixels[if axis == 0 { pixels.cell_at(across, along) } else { pixels.cell_at(along, across) }]
        };
        for (seam, tile) in (1..counts[axis]).flat_map(|seam| (0..counts[other]).map(move |tile| (seam, tile))) {
            const SAMPLES: u32 = 48;
            let step_at = |across: f64| {
                let alongs = (0..SAMPLES)
                    .map(|sample| (tile as f64 + (f64::from(sample) + 0.5) / f64::from(SAMPLES)) * pitches[other]);
                alongs
                    .map(|along| difference(pixel(across - 1.0, along), pixel(across + 1.0, along)).min(FULL_STEP))
                    .sum::<f64>()
                    / f64::from(SAMPLES)
            };
            let (at, pitch) = (seam as f64 * pitches[axis], pitches[axis]);
            let slack = (0.012 * pitch + 1.0) as i32;
            let peak = (-slack..=slack).map(|offset| step_at(at + f64::from(offset))).fold(0.0, f64::max);
            let around = [-0.07, -0.055, -0.04, 0.04, 0.055, 0.07].map(|offset| step_at(at + offset * pitch));
            shown += usize::from(peak > 2.0 * around.iter().sum::<f64>() / around.len() as f64 + 6.0);
            all += 1;
        }
    }
    let share = shown as f64 / all as f64;
    (share >= if all < FEW_EDGES { 2.0 * LEAST_SHOWN } else { LEAST_SHOWN }).then_some(share)
}
