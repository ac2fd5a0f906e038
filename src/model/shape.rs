//! The shapes of tiles, and the places on their rims.

use kurbo::{Point, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The side of a published tile.
pub(crate) const TILE_MM: f64 = 45.0;
pub(crate) const MM_PER_INCH: f64 = 25.4;

/// The outline of a tile: `square`, `double` (two squares side by side) or `half` (a square cut along its diagonal).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shape {
    #[default]
    Square,
    Double,
    Half,
}

/// A side, numbered clockwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Side(pub usize);

/// The corner at which the side with the same number begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Corner(pub usize);

/// Half of a side, numbered clockwise: left before right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct HalfSide(pub usize);

/// One of the board spaces that a tile covers, counted eastward from 0. Only a double tile has a second.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TileSpace(pub usize);

struct Rim {
    name: &'static str,
    sides: &'static [&'static str],
    /// Names and positions, in side lengths with y down.
    corners: &'static [(&'static str, (f64, f64))],
    /// How many turns of the tile fit its own outline.
    symmetry: usize,
}

const SQUARE: Rim = Rim {
    name: "square",
    sides: &["N", "E", "S", "W"],
    corners: &[("NW", (0.0, 0.0)), ("NE", (1.0, 0.0)), ("SE", (1.0, 1.0)), ("SW", (0.0, 1.0))],
    symmetry: 4,
};

const DOUBLE: Rim = Rim {
    name: "double",
    sides: &["N1", "N2", "E", "S2", "S1", "W"],
    corners: &[
        ("NW", (0.0, 0.0)),
        ("NM", (1.0, 0.0)),
        ("NE", (2.0, 0.0)),
        ("SE", (2.0, 1.0)),
        ("SM", (1.0, 1.0)),
        ("SW", (0.0, 1.0)),
    ],
    symmetry: 2,
};

const HALF: Rim = Rim {
    name: "half",
    sides: &["N", "D", "W"],
    corners: &[("NW", (0.0, 0.0)), ("NE", (1.0, 0.0)), ("SW", (0.0, 1.0))],
    symmetry: 1,
};

impl Shape {
    pub const ALL: [Self; 3] = [Self::Square, Self::Double, Self::Half];

    fn rim(self) -> &'static Rim {
        match self {
            Self::Square => &SQUARE,
            Self::Double => &DOUBLE,
            Self::Half => &HALF,
        }
    }

    pub fn name(self) -> &'static str {
        self.rim().name
    }

    pub fn side_count(self) -> usize {
        self.rim().sides.len()
    }

    pub fn sides(self) -> impl Iterator<Item = Side> + Clone {
        (0..self.side_count()).map(Side)
    }

    pub fn corners(self) -> impl Iterator<Item = Corner> + Clone {
        (0..self.side_count()).map(Corner)
    }

    pub fn half_sides(self) -> impl Iterator<Item = HalfSide> + Clone {
        (0..2 * self.side_count()).map(HalfSide)
    }

    pub fn side_names(self) -> &'static [&'static str] {
        self.rim().sides
    }

    pub fn side_name(self, side: Side) -> &'static str {
        self.rim().sides[side.0]
    }

    pub fn corner_name(self, corner: Corner) -> &'static str {
        self.rim().corners[corner.0].0
    }

    pub fn half_side_name(self, half: HalfSide) -> String {
        format!("{}{}", self.side_name(half.side()), ["L", "R"][half.0 % 2])
    }

    pub fn side_named(self, name: &str) -> Option<Side> {
        self.sides().find(|&side| self.side_name(side).eq_ignore_ascii_case(name.trim()))
    }

    pub fn corner_named(self, name: &str) -> Option<Corner> {
        self.corners().find(|&corner| self.corner_name(corner).eq_ignore_ascii_case(name.trim()))
    }

    pub fn half_side_named(self, name: &str) -> Option<HalfSide> {
        let name = name.trim();
        let (side, hand) = match name.strip_suffix(['L', 'l']) {
            Some(side) => (side, 0),
            None => (name.strip_suffix(['R', 'r'])?, 1),
        };
        Some(self.side_named(side)?.halves()[hand])
    }

    /// The next side clockwise.
    pub fn after(self, side: Side) -> Side {
        Side((side.0 + 1) % self.side_count())
    }

    pub fn corners_of(self, side: Side) -> [Corner; 2] {
        [Corner(side.0), Corner(self.after(side).0)]
    }

    /// The side that ends at a corner, and the one that begins there.
    pub fn sides_at(self, corner: Corner) -> [Side; 2] {
        [Side((corner.0 + self.side_count() - 1) % self.side_count()), Side(corner.0)]
    }

    /// By how many sides the tile can be turned and still fit its own outline.
    pub fn turns(self) -> impl Iterator<Item = usize> {
        (0..self.side_count()).step_by(self.side_count() / self.rim().symmetry)
    }

    pub fn corner_point(self, corner: Corner) -> Point {
        self.rim().corners[corner.0].1.into()
    }

    pub fn outline(self) -> Vec<Point> {
        self.corners().map(|corner| self.corner_point(corner)).collect()
    }

    /// The point at fraction `along` of a side, going clockwise.
    pub fn side_point(self, side: Side, along: f64) -> Point {
        let [from, to] = self.corners_of(side).map(|corner| self.corner_point(corner));
        from.lerp(to, along)
    }

    /// The unit vector that points from a side into the tile.
    pub fn inward(self, side: Side) -> Vec2 {
        let [from, to] = self.corners_of(side).map(|corner| self.corner_point(corner));
        (to - from).normalize().turn_90()
    }

    /// How far inside the rim a point lies; negative outside it.
    pub fn depth(self, point: Point) -> f64 {
        self.sides()
            .map(|side| (point - self.corner_point(Corner(side.0))).dot(self.inward(side)))
            .fold(f64::MAX, f64::min)
    }

    /// The number of board spaces that the tile lies in, which is also its width in side lengths.
    pub fn spaces(self) -> usize {
        self.rim().corners.iter().map(|(_, (x, _))| *x as usize).max().unwrap_or(1)
    }

    pub fn space_at(self, point: Point) -> TileSpace {
        TileSpace((point.x.max(0.0) as usize).min(self.spaces() - 1))
    }

    pub fn space_of(self, side: Side) -> TileSpace {
        self.space_at(self.side_point(side, 0.5))
    }

    /// The middle of the ground that the tile has in one space.
    pub fn centre(self, space: TileSpace) -> Point {
        let corners: Vec<Point> =
            self.outline().into_iter().filter(|corner| (corner.x - space.0 as f64 - 0.5).abs() < 1.0).collect();
        (corners.iter().map(|corner| corner.to_vec2()).sum::<Vec2>() / corners.len() as f64).to_point()
    }
}

impl Side {
    pub fn halves(self) -> [HalfSide; 2] {
        [HalfSide(2 * self.0), HalfSide(2 * self.0 + 1)]
    }
}

impl HalfSide {
    pub fn side(self) -> Side {
        Side(self.0 / 2)
    }

    /// Where its middle lies along its side.
    pub fn along(self) -> f64 {
        [0.25, 0.75][self.0 % 2]
    }
}
