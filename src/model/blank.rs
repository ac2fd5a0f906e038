//! What a picture is cut to. Lengths are in sides of a tile of the usual size.

use kurbo::{Point, Size};

use super::Shape;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Blank {
    Tile(Shape),
    /// With its diameter.
    Round(f64),
    Rectangle(Size),
}

impl From<Shape> for Blank {
    fn from(shape: Shape) -> Self {
        Self::Tile(shape)
    }
}

impl Blank {
    /// No corner of a circle with this many shows, even on a coaster.
    const ROUND_CORNERS: u32 = 96;

    pub fn size(self) -> Size {
        match self {
            Self::Tile(shape) => shape.size(),
            Self::Round(diameter) => Size::new(diameter, diameter),
            Self::Rectangle(size) => size,
        }
    }

    pub fn outline(self) -> Vec<Point> {
        if let Self::Tile(shape) = self { shape.outline() } else { self.outset(0.0) }
    }

    /// The rim, clockwise, moved outward by `distance`.
    pub fn outset(self, distance: f64) -> Vec<Point> {
        match self {
            Self::Tile(shape) => {
                let moved = |corner| {
                    let [a, b] = shape.sides_at(corner).map(|side| shape.inward(side));
                    shape.corner_point(corner) - (a + b) * distance / (1.0 + a.dot(b))
                };
                shape.corners().map(moved).collect()
            }
            Self::Round(diameter) => {
                let (middle, radius) = (Point::new(diameter / 2.0, diameter / 2.0), diameter / 2.0 + distance);
                let angle = |index| std::f64::consts::TAU * f64::from(index) / f64::from(Self::ROUND_CORNERS);
                (0..Self::ROUND_CORNERS)
                    .map(|index| middle + crate::geometry::direction(angle(index)) * radius)
                    .collect()
            }
            Self::Rectangle(size) => crate::geometry::convex::corners(size.to_rect().inset(distance)),
        }
    }
}
