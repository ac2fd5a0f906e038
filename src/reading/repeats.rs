//! Whether two paintings are copies of one design.

use kurbo::Point;

use super::grid::Grid;
use super::painting::{CELLS, Painting, Turn};
use super::tint::Tint;
use crate::model::Shape;

/// Patches to a side. A pennant fills one, and a cut that is a little off changes none by much.
const PATCHES: usize = 10;
/// Any patch of two copies differs by less than this share of the painting's own contrast, within these bounds.
const TOLERANCE: (f64, [f64; 2]) = (0.2, [1.0, 3.0]);

/// What is kept of a painting to compare it with others.
pub(crate) struct Likeness {
    shape: Shape,
    patches: Grid<Tint>,
    tolerance: f64,
}

impl Likeness {
    pub fn of(painting: &Painting) -> Self {
        let (shape, interior, step) = (painting.shape, painting.interior(), CELLS / PATCHES as f64);
        let mut cells = Grid::new([shape.columns() * PATCHES, shape.rows() * PATCHES], |_, _| Vec::new());
        for cell in interior.members() {
            let [x, y] = interior.place(cell).map(|place| (place as f64 + 0.5) / step);
            let patch = cells.cell_at(x, y);
            cells[patch].push(painting.tints[cell]);
        }
        let patches = cells.with(|patch| Tint::mean(&cells[patch]));
        let contrast = patches.cells().map(|patch| patches[patch].distance(patches[0])).fold(0.0, f64::max);
        let (share, [least, most]) = TOLERANCE;
        Self { shape, patches, tolerance: (share * contrast).clamp(least, most) }
    }

    /// Copies may lie on a sheet in any of the four ways.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let turns = Turn::all(self.shape).filter(|turn| !turn.is_mirrored).map(|turn| turn.transform(self.shape));
        self.shape == other.shape
            && [kurbo::Affine::IDENTITY].into_iter().chain(turns).any(|turn| {
                self.patches.cells().all(|patch| {
                    let [x, y] = self.patches.place(patch).map(|place| (place as f64 + 0.5) / PATCHES as f64);
                    let at = (turn * Point::new(x, y)).to_vec2() * PATCHES as f64;
                    self.patches[patch].distance(other.patches[other.patches.cell_at(at.x, at.y)]) < self.tolerance
                })
            })
    }
}
