//! The spaces of the table, and how a turned tile lies among them.

use kurbo::Affine;

use crate::model::{Shape, Side, TileSpace};

/// A square of the table. x grows east and y south.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Space {
    pub x: i32,
    pub y: i32,
}

/// Quarter turns clockwise.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Rotation(u8);

/// Where a side lies in its space.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Facing {
    North,
    East,
    South,
    West,
    /// A half tile's long side.
    Diagonal,
}

/// Where and how a tile lies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    /// Where its first space lies, about which it turns.
    pub at: Space,
    pub rotation: Rotation,
}

impl Space {
    /// The space of whatever meets a side that faces this way.
    pub fn across(self, facing: Facing) -> Self {
        let (east, south) = [(0, -1), (1, 0), (0, 1), (-1, 0), (0, 0)][facing as usize];
        Self { x: self.x + east, y: self.y + south }
    }

    /// A step east and south of it, as a tile that is turned so has those.
    pub fn step(self, [x, y]: [i32; 2], rotation: Rotation) -> Self {
        let (east, south) = [(x, y), (-y, x), (-x, -y), (y, -x)][usize::from(rotation.0)];
        Self { x: self.x + east, y: self.y + south }
    }

    pub fn beside(self) -> [Self; 4] {
        Facing::COMPASS.map(|facing| self.across(facing))
    }

    pub fn around(self) -> [Self; 8] {
        [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)]
            .map(|(east, south)| Self { x: self.x + east, y: self.y + south })
    }
}

impl From<[i32; 2]> for Space {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl std::fmt::Display for Space {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "[{}, {}]", self.x, self.y)
    }
}

impl Rotation {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn from_degrees(degrees: i32) -> Option<Self> {
        Self::ALL.into_iter().find(|rotation| rotation.degrees() == degrees)
    }

    pub fn degrees(self) -> i32 {
        i32::from(self.0) * 90
    }

    pub fn opposite(self) -> Self {
        Self((self.0 + 2) % 4)
    }
}

impl Facing {
    pub const COMPASS: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The way that a side of an unturned tile faces.
    pub fn of(shape: Shape, side: Side) -> Self {
        let faces = |facing: &Self| {
            let Space { x, y } = Space::default().across(*facing);
            shape.inward(side).dot((f64::from(x), f64::from(y)).into()) < -0.99
        };
        Self::COMPASS.into_iter().find(faces).unwrap_or(Self::Diagonal)
    }

    pub fn turned(self, rotation: Rotation) -> Self {
        if self == Self::Diagonal { self } else { Self::COMPASS[(self as usize + usize::from(rotation.0)) % 4] }
    }

    pub fn opposite(self) -> Self {
        self.turned(Rotation(2))
    }

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west", "the other half of its space"][self as usize]
    }
}

impl Placement {
    /// The placement that puts one of a tile's spaces on a space of the table.
    pub fn covering(own: TileSpace, space: Space, rotation: Rotation) -> Self {
        Self { at: Self { at: space, rotation: rotation.opposite() }.on_table(own), rotation }
    }

    pub fn on_table(self, own: TileSpace) -> Space {
        if own.0 == 0 {
            return self.at;
        }
        self.at.step([own.column() as i32, own.row() as i32], self.rotation)
    }

    pub fn spaces(self, shape: Shape) -> impl Iterator<Item = Space> + Clone {
        shape.spaces().map(move |own| self.on_table(own))
    }

    /// The ring of spaces around a tile: eight for a square, and ten for a double.
    pub fn surroundings(self, shape: Shape) -> impl Iterator<Item = Space> {
        let (first, last) = (self.at, self.on_table(TileSpace::new(shape.columns() - 1, shape.rows() - 1)));
        let [west, east] = [first.x.min(last.x) - 1, first.x.max(last.x) + 1];
        let [north, south] = [first.y.min(last.y) - 1, first.y.max(last.y) + 1];
        let rows = (west..=east).flat_map(move |x| [north, south].map(|y| Space { x, y }));
        rows.chain((north + 1..south).flat_map(move |y| [west, east].map(|x| Space { x, y })))
    }

    /// From the tile's own coordinates to the table's, in sides.
    pub fn transform(self) -> Affine {
        let Space { x, y } = Space::default().across(Facing::East.turned(self.rotation));
        let (cosine, sine) = (f64::from(x), f64::from(y));
        let middle = (f64::from(self.at.x) + 0.5, f64::from(self.at.y) + 0.5);
        Affine::translate(middle)
            * Affine::new([cosine, sine, -sine, cosine, 0.0, 0.0])
            * Affine::translate((-0.5, -0.5))
    }
}
