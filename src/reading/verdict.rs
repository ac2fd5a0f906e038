//! How a painting and its tile differ.

use kurbo::Point;

use super::painting::Turn;
use crate::model::{Edge, HalfSide, Side};

#[derive(Debug, Clone, Default)]
pub(crate) struct Verdict {
    /// Only those that are certain. If the sides differ, the farms are not compared.
    pub disputes: Vec<(Dispute, Point)>,
    /// What would make the painting agree.
    pub remedy: Option<Turn>,
    /// Whether something could be neither confirmed nor disputed.
    pub is_open: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum Dispute {
    /// With what the painting has there.
    Side(Side, Edge),
    /// How far along the side its line crosses it.
    OffMiddle(Side, f64),
    /// The painting has field all the way between two farms, given by their indexes.
    Joins([usize; 2]),
    /// It has none between two half-sides of one farm.
    Divides([HalfSide; 2]),
    /// It has a field that reaches no side, and the tile has no such farm.
    InnerField,
    /// The other way round.
    NoInnerField,
    /// It shows two of the tile's areas as one.
    Merges([usize; 2]),
    /// It shows two sides of one area apart.
    Splits(usize, [Side; 2]),
}

impl Dispute {
    pub fn is_of_a_side(&self) -> bool {
        matches!(self, Self::Side(..) | Self::OffMiddle(..))
    }
}
