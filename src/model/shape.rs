//! The shapes of tiles, and the places on their rims.

use std::borrow::Cow;
use std::sync::LazyLock;

use kurbo::{Affine, Point, Rect, Size, Vec2};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::rim::Rim;
use crate::text::fold;

/// The side of a published tile.
pub(crate) const TILE_MM: f64 = 45.0;
pub(crate) const MM_PER_INCH: f64 = 25.4;
/// The most spaces that a block has each way.
pub(crate) const MOST_ACROSS: usize = 6;

/// The outline of a tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "ShapeName")]
pub(crate) enum Shape {
    /// A rectangle of spaces. The square and the double tile are the smallest.
    Block { width: u8, height: u8 },
    /// A square cut along its diagonal.
    Half,
}

/// A side, numbered clockwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Side(pub usize);

/// The corner at which the side with the same number begins. On a block it may be the joint of two sides in line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Corner(pub usize);

/// Half of a side, numbered clockwise: left before right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct HalfSide(pub usize);

/// One of the board spaces that a tile covers. They are numbered in rows of [`MOST_ACROSS`], whatever the shape.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TileSpace(pub usize);

impl Shape {
    pub const SQUARE: Self = Self::Block { width: 1, height: 1 };
    pub const DOUBLE: Self = Self::Block { width: 2, height: 1 };
    /// By this the reader of packs knows a shape, and can advise on a wrong one.
    pub const SERDE_NAME: &str = "$shape";
    /// The shapes that have a word for a name.
    pub const NAMED: [Self; 3] = [Self::SQUARE, Self::DOUBLE, Self::Half];

    pub fn all() -> impl Iterator<Item = Self> {
        let lengths = || 1..=MOST_ACROSS as u8;
        lengths().flat_map(move |height| lengths().map(move |width| Self::Block { width, height })).chain([Self::Half])
    }

    pub fn named(written: &str) -> Option<Self> {
        let name = fold(written).replace('×', "x").replace(' ', "");
        Self::all().find(|shape| match *shape {
            Self::Block { width, height } => name == shape.name() || name == format!("{width}x{height}"),
            Self::Half => name == shape.name(),
        })
    }

    fn rim(self) -> &'static Rim {
        static RIMS: LazyLock<Vec<Rim>> = LazyLock::new(|| Shape::all().map(Shape::new_rim).collect());
        &RIMS[match self {
            Self::Block { width, height } => usize::from(height - 1) * MOST_ACROSS + usize::from(width - 1),
            Self::Half => MOST_ACROSS * MOST_ACROSS,
        }]
    }

    fn new_rim(self) -> Rim {
        if self == Self::Half { Rim::of_half() } else { Rim::of_block(self.columns(), self.rows()) }
    }

    pub fn name(self) -> &'static str {
        &self.rim().name
    }

    pub fn side_count(self) -> usize {
        if self == Self::Half { 3 } else { 2 * (self.columns() + self.rows()) }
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

    pub fn side_names(self) -> Vec<&'static str> {
        self.rim().sides.iter().map(String::as_str).collect()
    }

    pub fn side_name(self, side: Side) -> &'static str {
        &self.rim().sides[side.0]
    }

    pub fn corner_name(self, corner: Corner) -> &'static str {
        match (self, corner.0) {
            (Self::DOUBLE, 1) => "NM",
            (Self::DOUBLE, 4) => "SM",
            _ => &self.rim().corners[corner.0],
        }
    }

    pub fn half_side_name(self, half: HalfSide) -> String {
        format!("{}{}", self.side_name(half.side()), ["L", "R"][half.0 % 2])
    }

    pub fn side_named(self, name: &str) -> Option<Side> {
        let name = name.trim();
        self.rim().sides.iter().position(|known| known.eq_ignore_ascii_case(name)).map(Side)
    }

    pub fn corner_named(self, name: &str) -> Option<Corner> {
        let names = |corner: Corner| [self.corner_name(corner), &self.rim().corners[corner.0]];
        self.corners().find(|&corner| names(corner).iter().any(|known| known.eq_ignore_ascii_case(name.trim())))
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

    /// The next half-side against the clock.
    pub fn half_before(self, half: HalfSide) -> HalfSide {
        HalfSide(half.0.checked_sub(1).unwrap_or(2 * self.side_count() - 1))
    }

    /// Clockwise, with both ends.
    pub fn halves_between(self, first: HalfSide, last: HalfSide) -> impl Iterator<Item = HalfSide> {
        let halves = 2 * self.side_count();
        (0..=(last.0 + halves - first.0) % halves).map(move |step| HalfSide((first.0 + step) % halves))
    }

    pub fn corners_of(self, side: Side) -> [Corner; 2] {
        [Corner(side.0), Corner(self.after(side).0)]
    }

    /// The side that ends at a corner, and the one that begins there.
    pub fn sides_at(self, corner: Corner) -> [Side; 2] {
        [Side((corner.0 + self.side_count() - 1) % self.side_count()), Side(corner.0)]
    }

    /// The half-side that ends at a corner, and the one that begins there.
    pub fn halves_at(self, corner: Corner) -> [HalfSide; 2] {
        let [before, after] = self.sides_at(corner);
        [before.halves()[1], after.halves()[0]]
    }

    /// By how many sides the tile can be turned and still fit its own outline.
    pub fn turns(self) -> impl Iterator<Item = usize> {
        let symmetry = match self {
            Self::Block { width, height } if width == height => 4,
            Self::Block { .. } => 2,
            Self::Half => 1,
        };
        (0..self.side_count()).step_by(self.side_count() / symmetry)
    }

    /// Lays the tile on its own outline with east for west. A half tile is then turned, so that N and W change places.
    pub fn mirror(self) -> Affine {
        match self {
            Self::Block { width, .. } => Affine::new([-1.0, 0.0, 0.0, 1.0, width.into(), 0.0]),
            Self::Half => Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]),
        }
    }

    /// Where [`Self::mirror`] takes a half-side.
    pub fn mirrored(self, half: HalfSide) -> HalfSide {
        let halves = 2 * self.side_count();
        let along_top = if self == Self::Half { 0 } else { 2 * self.columns() };
        HalfSide((halves + along_top - 1 - half.0) % halves)
    }

    pub fn corner_point(self, corner: Corner) -> Point {
        self.rim().points[corner.0]
    }

    pub fn outline(self) -> Vec<Point> {
        self.rim().points.clone()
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
        let far = match self {
            Self::Block { width, height } => (f64::from(width) - point.x).min(f64::from(height) - point.y),
            Self::Half => (1.0 - point.x - point.y) * std::f64::consts::FRAC_1_SQRT_2,
        };
        // Unlike `min`, this keeps a coordinate that is not a number.
        if point.is_nan() { f64::NAN } else { far.min(point.x).min(point.y) }
    }

    pub fn columns(self) -> usize {
        if let Self::Block { width, .. } = self { width.into() } else { 1 }
    }

    pub fn rows(self) -> usize {
        if let Self::Block { height, .. } = self { height.into() } else { 1 }
    }

    /// Of its bounding box, in side lengths.
    pub fn size(self) -> Size {
        Size::new(self.columns() as f64, self.rows() as f64)
    }

    /// The number of board spaces that the tile lies in.
    pub fn space_count(self) -> usize {
        self.columns() * self.rows()
    }

    /// In reading order.
    pub fn spaces(self) -> impl Iterator<Item = TileSpace> + Clone {
        let columns = self.columns();
        (0..self.space_count()).map(move |rank| TileSpace::new(rank % columns, rank / columns))
    }

    /// The place of a space in [`Self::spaces`].
    pub fn rank_of(self, space: TileSpace) -> usize {
        space.row() * self.columns() + space.column()
    }

    /// The tile's spaces that share a side with this one.
    pub fn beside(self, space: TileSpace) -> impl Iterator<Item = TileSpace> {
        let (column, row) = (space.column(), space.row());
        let all = [(column.wrapping_sub(1), row), (column + 1, row), (column, row.wrapping_sub(1)), (column, row + 1)];
        all.into_iter().filter(move |&(x, y)| x < self.columns() && y < self.rows()).map(|(x, y)| TileSpace::new(x, y))
    }

    pub fn space_at(self, point: Point) -> TileSpace {
        TileSpace::new((point.x as usize).min(self.columns() - 1), (point.y as usize).min(self.rows() - 1))
    }

    pub fn space_of(self, side: Side) -> TileSpace {
        self.space_at(self.side_point(side, 0.5))
    }

    /// The middle of the ground that the tile has in one space.
    pub fn centre(self, space: TileSpace) -> Point {
        if self == Self::Half { Point::new(1.0 / 3.0, 1.0 / 3.0) } else { space.square().center() }
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::SQUARE
    }
}

/// Its name in serde is [`Shape::SERDE_NAME`].
#[derive(Deserialize)]
#[serde(rename = "$shape")]
struct ShapeName(String);

impl TryFrom<ShapeName> for Shape {
    type Error = &'static str;

    fn try_from(ShapeName(name): ShapeName) -> Result<Self, Self::Error> {
        Self::named(&name).ok_or("there is no such shape")
    }
}

impl Serialize for Shape {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name().serialize(serializer)
    }
}

impl JsonSchema for Shape {
    fn schema_name() -> Cow<'static, str> {
        "Shape".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let names: Vec<&str> = Self::all().map(Self::name).chain(["1x1", "2x1"]).collect();
        json_schema!({
            "description": "The outline of a tile: `square`, `double` (two squares side by side), `half` (a square cut \
                along its diagonal), or a block of spaces, width by height, such as `3x2`.",
            "type": "string",
            "enum": names,
        })
    }
}

impl TileSpace {
    /// Counted from 0 at the north-west.
    pub fn new(column: usize, row: usize) -> Self {
        Self(row * MOST_ACROSS + column)
    }

    pub fn column(self) -> usize {
        self.0 % MOST_ACROSS
    }

    pub fn row(self) -> usize {
        self.0 / MOST_ACROSS
    }

    /// As a pack writes it.
    pub fn numbers(self) -> [usize; 2] {
        [self.column() + 1, self.row() + 1]
    }

    pub fn square(self) -> Rect {
        Rect::from_origin_size((self.column() as f64, self.row() as f64), (1.0, 1.0))
    }
}

impl std::fmt::Display for TileSpace {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{:?}", self.numbers())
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
