//! A tile's picture as a grid of colours.

use image::imageops::interpolate_bilinear;
use kurbo::{Affine, Point};

use super::grid::Grid;
use super::tint::Tint;
use crate::diag::Diagnostic;
use crate::geometry::rotation_about;
use crate::model::{Picture, Shape, Side};
use crate::picture;

/// Cells to a side. The narrowest road of the published tiles is then six wide.
pub(super) const CELLS: f64 = 128.0;
/// A scan has its frame, its bevel and its worn corners this near the rim.
const FRAME: f64 = 0.025;
/// The rim is read between these depths: inside the frame, and outside the wall of the shallowest city.
pub(super) const RIM_DEPTHS: [f64; 5] = [0.035, 0.043, 0.051, 0.059, 0.066];

pub(crate) struct Painting {
    pub(super) shape: Shape,
    pub(super) tints: Grid<Tint>,
    /// The same for every tile that shows this picture.
    pub(super) fingerprint: u64,
}

/// Quarter turns clockwise, and then a mirroring east for west.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Turn {
    pub quarters: u8,
    pub is_mirrored: bool,
}

impl Turn {
    /// Those that lay a shape on its own outline in another way, the plainest first.
    pub(super) fn all(shape: Shape) -> impl Iterator<Item = Self> {
        let all = [false, true]
            .into_iter()
            .flat_map(|is_mirrored| (0..4).map(move |quarters| Self { quarters, is_mirrored }));
        all.skip(1).filter(move |turn| match shape {
            Shape::Half => turn.quarters == 1 && turn.is_mirrored,
            Shape::Block { width, height } => width == height || turn.quarters % 2 == 0,
        })
    }

    pub(super) fn transform(self, shape: Shape) -> Affine {
        let mirror = Affine::new([-1.0, 0.0, 0.0, 1.0, shape.size().width, 0.0]);
        let turn =
            rotation_about(f64::from(self.quarters) * std::f64::consts::FRAC_PI_2, shape.size().to_rect().center());
        if self.is_mirrored { mirror * turn } else { turn }
    }
}

impl Painting {
    /// With `is_mirrored`, as [`Shape::mirror`] shows it.
    pub fn new(picture: &Picture, shape: Shape, is_mirrored: bool) -> Result<Self, Diagnostic> {
        let frame = picture.frame(shape);
        let pixels = picture::pixels(picture, frame.size() * CELLS)?;
        let mirror = if is_mirrored { shape.mirror() } else { Affine::IDENTITY };
        let pixel = |share: f64, count: u32| (share * f64::from(count) - 0.5).clamp(0.0, f64::from(count - 1)) as f32;
        let tint = |x: usize, y: usize| {
            let at = mirror * centre_of([x, y]) - frame.origin();
            let (x, y) = (pixel(at.x / frame.width(), pixels.width()), pixel(at.y / frame.height(), pixels.height()));
            interpolate_bilinear(&pixels, x, y).map(|color| Tint::of(color.0)).unwrap_or_default()
        };
        let tints = Grid::new([shape.columns(), shape.rows()].map(|sides| sides * CELLS as usize), tint);
        Ok(Self { shape, tints, fingerprint: picture.fingerprint })
    }

    pub(super) fn turned(&self, turn: Turn) -> Self {
        let back = turn.transform(self.shape).inverse();
        Self { tints: self.tints.with(|cell| self.tints[self.cell_at(back * self.point(cell))]), ..*self }
    }

    pub(super) fn point(&self, cell: usize) -> Point {
        centre_of(self.tints.place(cell))
    }

    pub(super) fn cell_at(&self, point: Point) -> usize {
        self.tints.cell_at(point.x * CELLS, point.y * CELLS)
    }

    /// The cell at a depth inside a point of the rim.
    pub(super) fn rim_cell(&self, side: Side, along: f64, depth: f64) -> usize {
        self.cell_at(self.shape.side_point(side, along) + self.shape.inward(side) * depth)
    }

    /// The cells that lie inside the frame.
    pub(super) fn interior(&self) -> Grid<bool> {
        self.tints.with(|cell| self.shape.depth(self.point(cell)) > FRAME)
    }
}

fn centre_of([x, y]: [usize; 2]) -> Point {
    Point::new((x as f64 + 0.5) / CELLS, (y as f64 + 0.5) / CELLS)
}
