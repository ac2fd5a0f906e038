//! The cut marks around the tiles of a printed page.

use std::ops::Range;

use kurbo::Rect;

use super::grid::Grid;
use super::seams::{LEAST_PITCH, Pixel, SQUARENESS, difference};
use super::tint::quantile;

/// A hairline differs from the paper by this much, even where it falls between two pixels.
const FAINTEST: f64 = 25.0;
/// A mark is no more pixels wide than this.
const WIDEST: usize = 6;
/// With their bleed and gutters left out, tiles still take up this share of their block.
const LEAST_COVER: f64 = 0.8;

/// The squares that the marks cut out. `pixels` has a block of tiles, and the marks within `margin` of its edges.
pub(super) fn squares(pixels: &Grid<Pixel>, margin: usize) -> Option<Vec<Rect>> {
    let (width, height) = (pixels.width, pixels.height);
    // A footer may lie along one edge, and a short last row has no marks at the other.
    let columns = [0, height - margin]
        .into_iter()
        .find_map(|top| spans(width, margin, |along, depth| pixels[(top + depth) * width + along]))?;
    let rows = [0, width - margin]
        .into_iter()
        .find_map(|left| spans(height, margin, |along, depth| pixels[along * width + left + depth]))?;
    let square = |x: &Range<f64>, y: &Range<f64>| Rect::new(x.start, y.start, x.end, y.end);
    let squares = Vec::from_iter(rows.iter().flat_map(|y| columns.iter().map(move |x| square(x, y))));
    squares.iter().all(|square| (square.width() / square.height() - 1.0).abs() < SQUARENESS).then_some(squares)
}

/// The stretches between the marks on one strip of paper, without the narrow ones, which are bleed.
fn spans(length: usize, depth: usize, pixel: impl Fn(usize, usize) -> Pixel) -> Option<Vec<Range<f64>>> {
    let paper = pixel(0, depth / 2);
    let ink = |along: usize| quantile((0..depth).map(|depth| difference(pixel(along, depth), paper)), 0.5);
    let inks: Vec<(usize, f64)> = (0..length).filter_map(|along| Some((along, ink(along)?))).collect();
    let runs = inks.chunk_by(|a, b| (a.1 > FAINTEST) == (b.1 > FAINTEST));
    let middle = |run: &[(usize, f64)]| {
        let moment: f64 = run.iter().map(|&(along, ink)| (along as f64 + 0.5) * ink).sum();
        moment / run.iter().map(|&(_, ink)| ink).sum::<f64>()
    };
    let marks = Vec::from_iter(runs.filter(|run| run[0].1 > FAINTEST && run.len() <= WIDEST).map(middle));
    let between = marks.windows(2).map(|pair| pair[0]..pair[1]);
    let spans = Vec::from_iter(between.filter(|span| span.end - span.start >= LEAST_PITCH as f64));
    let covered: f64 = spans.iter().map(|span| span.end - span.start).sum();
    (covered > LEAST_COVER * length as f64).then_some(spans)
}
