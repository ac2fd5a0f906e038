//! Rectangles of ink on a sheet, in the pixels that are searched.

use kurbo::{Point, Rect};

use super::grid::Grid;
use crate::geometry::rotation;

/// A tile fills this share of its rectangle, despite round corners.
const FULL: f64 = 0.93;
/// The share by which a tile's lengths may be off, with its shadow.
const OFF_SQUARE: f64 = 0.07;
const LEAST_PIXELS: f64 = 32.0;

#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// After `angle` has turned the whole sheet about its origin.
    pub bounds: Rect,
    pub angle: f64,
    /// The share of `bounds` that is ink.
    pub fill: f64,
}

impl Piece {
    pub fn is_full(&self) -> bool {
        self.fill > FULL
    }

    /// Whether it is a tile or a block, where a space has this side.
    pub fn fills_spaces(&self, side: f64) -> bool {
        let is_whole = |length: f64| (length / side / (length / side).round() - 1.0).abs() < OFF_SQUARE;
        self.is_full() && is_whole(self.bounds.width()) && is_whole(self.bounds.height())
    }
}

/// The rectangle around all the tiles, without a title or a footer.
pub(super) fn block_of(ink: &Grid<bool>) -> Option<Piece> {
    let (pieces, sizes) = ink.pieces();
    let largest = *sizes.iter().max()?;
    enclosing(ink, ink.members().filter(|&cell| pieces[cell].is_some_and(|piece| 20 * sizes[piece] > largest)))
}

/// The connected patches that are large enough for a tile, each with its cells.
pub(super) fn patches(ink: &Grid<bool>) -> Vec<(Piece, Vec<usize>)> {
    let (numbers, sizes) = ink.pieces();
    let mut patches = vec![Vec::new(); sizes.len()];
    for (cell, patch) in numbers.cells().filter_map(|cell| Some((cell, numbers[cell]?))) {
        patches[patch].push(cell);
    }
    let large = patches.into_iter().filter(|cells| cells.len() as f64 > LEAST_PIXELS * LEAST_PIXELS / 2.0);
    let pieces = large.filter_map(|cells| Some((enclosing(ink, cells.iter().copied())?, cells)));
    pieces.filter(|(piece, _)| piece.bounds.size().min_side() >= LEAST_PIXELS).collect()
}

/// The side of the squares and doubles that cover the most.
pub(super) fn usual_side<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Option<f64> {
    let is_a_tile = |piece: &&Piece| {
        let size = piece.bounds.size();
        piece.fills_spaces(size.min_side()) && size.max_side() < 2.5 * size.min_side()
    };
    let sides = Vec::from_iter(pieces.filter(is_a_tile).map(|piece| piece.bounds.size().min_side()));
    let cover =
        |side: f64| side * side * sides.iter().filter(|&other| (other / side - 1.0).abs() < OFF_SQUARE).count() as f64;
    sides.iter().copied().max_by(|&a, &b| cover(a).total_cmp(&cover(b)))
}

/// The smallest rectangle around some cells, which come in reading order.
fn enclosing<T>(grid: &Grid<T>, cells: impl Iterator<Item = usize>) -> Option<Piece> {
    let places = Vec::from_iter(cells.map(|cell| grid.place(cell)));
    let ends = places.chunk_by(|a, b| a[1] == b[1]).flat_map(|row| [row[0], row[row.len() - 1]]);
    let ends = Vec::from_iter(ends.map(|[x, y]| Point::new(x as f64 + 0.5, y as f64 + 0.5)));
    let at = |tenths: i32| {
        let angle = (f64::from(tenths) / 10.0).to_radians();
        let turn = rotation(angle);
        let bounds =
            ends.iter().map(|&end| Rect::from_center_size(turn * end, (1.0, 1.0))).reduce(|a, b| a.union(b))?;
        Some(Piece { bounds, angle, fill: places.len() as f64 / bounds.area() })
    };
    // What is straight but for a pixel of noise stays straight.
    let worth =
        |piece: &Piece| piece.fill * if piece.angle == 0.0 { 1.0 + 2.0 / piece.bounds.size().min_side() } else { 1.0 };
    (-200..=200).filter_map(at).max_by(|a, b| worth(a).total_cmp(&worth(b)))
}
