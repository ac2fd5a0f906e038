//! Finds the best point of the plane, by dividing only the cells that might hold a better one.

use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use kurbo::{Point, Rect};

/// The point with the highest score, or near enough. `score` gives that of a point, and a bound on it within some
/// reach of there. A good `guess` saves time.
pub(crate) fn best_point(bounds: Rect, guess: Point, score: impl Fn(Point, f64) -> (f64, f64)) -> Point {
    const PRECISION: f64 = 0.006;
    // Cells wait in the order of the best score that they might hold.
    let mut cells = vec![(bounds.center(), bounds.width().max(bounds.height()) / 2.0)];
    let mut waiting = BinaryHeap::from([(i64::MAX, 0)]);
    let mut best = (score(guess, 0.0).0, guess);
    while let Some((hope, cell)) = waiting.pop() {
        if (hope as f64) * 1e-9 <= best.0 + PRECISION {
            break;
        }
        let (centre, half) = (cells[cell].0, cells[cell].1 / 2.0);
        for offset in [(-half, -half), (half, -half), (-half, half), (half, half)] {
            let point = centre + offset;
            let (value, bound) = score(point, half * SQRT_2);
            if value > best.0 {
                best = (value, point);
            }
            if bound > best.0 + PRECISION {
                waiting.push(((bound * 1e9) as i64, cells.len()));
                cells.push((point, half));
            }
        }
    }
    best.1
}
