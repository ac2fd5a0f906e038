//! Tiles in rows and columns, told by the cut marks around them or the gutters between them.

use std::ops::Range;

use kurbo::Rect;

use super::grid::Grid;
use super::paper::{self, Pixel, difference};
use super::seams::{LEAST_PITCH, SQUARENESS};
use super::tint::quantile;

/// A hairline differs from the paper by this much, even where it falls between two pixels.
const FAINTEST: f64 = 25.0;
/// A mark is no more pixels wide than this.
const WIDEST: usize = 6;
/// With their bleed and gutters left out, tiles still take up this share of their block.
const LEAST_COVER: f64 = 0.8;

/// The squares that the marks cut out. `pixels` has a block of tiles, and the marks within `margin` of its edges.
pub(super) fn at_cut_marks(pixels: &Grid<Pixel>, margin: usize) -> Option<Vec<Rect>> {
    let (width, height) = (pixels.width, pixels.height);
    // A footer may lie along one edge, and a short last row has no marks at the other.
    let columns = [0, height - margin]
        .into_iter()
        .find_map(|top| marked_spans(width, margin, |along, depth| pixels[(top + depth) * width + along]))?;
    let rows = [0, width - margin]
        .into_iter()
        .find_map(|left| marked_spans(height, margin, |along, depth| pixels[along * width + left + depth]))?;
    squares(&columns, &rows)
}

/// The squares between the lines of pixels that are blank from edge to edge.
pub(super) fn between_gutters(pixels: &Grid<Pixel>) -> Option<Vec<Rect>> {
    let (width, height) = (pixels.width, pixels.height);
    let spans = |length: usize, depth: usize, cell: &dyn Fn(usize, usize) -> usize| {
        let is_gutter = |along: usize| paper::is_blank((0..depth).map(|depth| pixels[cell(along, depth)]), 0.97);
        let lines = Vec::from_iter((0..length).map(|along| (along, is_gutter(along))));
        let inked = lines.chunk_by(|a, b| a.1 == b.1).filter(|run| !run[0].1 && run.len() >= LEAST_PITCH);
        Vec::from_iter(inked.map(|run| run[0].0 as f64..(run[0].0 + run.len()) as f64))
    };
    let (columns, rows) = (spans(width, height, &|x, y| y * width + x), spans(height, width, &|y, x| y * width + x));
    // Two white roads that cross would make four squares of one tile.
    squares(&columns, &rows).filter(|_| columns.len().max(rows.len()) > 2 && columns.len().min(rows.len()) > 0)
}

fn squares(columns: &[Range<f64>], rows: &[Range<f64>]) -> Option<Vec<Rect>> {
    let square = |x: &Range<f64>, y: &Range<f64>| Rect::new(x.start, y.start, x.end, y.end);
    let squares = Vec::from_iter(rows.iter().flat_map(|y| columns.iter().map(move |x| square(x, y))));
    squares.iter().all(|square| (square.width() / square.height() - 1.0).abs() < SQUARENESS).then_some(squares)
}

/// The stretches between the marks on one strip of paper, without the narrow ones, which are bleed.
fn marked_spans(length: usize, depth: usize, pixel: impl Fn(usize, usize) -> Pixel) -> Option<Vec<Range<f64>>> {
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
