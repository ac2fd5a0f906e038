//! Where on a tile a feature is, in the game's words.

use crate::model::{HalfSide, Set, Shape, Side};

pub(super) const SQUARE: Shape = Shape::SQUARE;
/// The names of the features of one kind that touch no side. The game has no more.
pub(super) const INNER_NAMES: [&str; 4] = ["I", "II", "III", "IV"];
/// The name of each set of sides, by its bits: N is 1, E 2, S 4 and W 8.
const SIDE_SETS: [&str; 16] =
    ["", "N", "E", "NE", "S", "NS", "SE", "_W", "W", "NW", "WE", "_S", "SW", "_E", "_N", "NWSE"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TileLocation {
    Sides(Set),
    HalfSides(Set),
    /// An index into [`INNER_NAMES`].
    Inner(usize),
}

impl TileLocation {
    /// Reads one word: a side, a half-side, an inner name, or the canonical name of several.
    pub fn named(word: &str) -> Option<Self> {
        if let Some(index) = INNER_NAMES.iter().position(|&name| name == word) {
            return Some(Self::Inner(index));
        }
        if let Some(bits) = SIDE_SETS.iter().position(|&name| name == word).filter(|&bits| bits > 0) {
            return Some(Self::Sides((0..4).filter(|side| bits >> side & 1 == 1).collect()));
        }
        let half = |name: &str| SQUARE.half_sides().position(|half| SQUARE.half_side_name(half) == name);
        word.split('.').map(half).collect::<Option<_>>().map(Self::HalfSides)
    }

    /// Its sides or half-sides.
    pub fn rim(self) -> Set {
        match self {
            Self::Sides(rim) | Self::HalfSides(rim) => rim,
            Self::Inner(_) => Set::default(),
        }
    }

    pub fn contains(self, other: Self) -> bool {
        match (self, other) {
            (Self::Sides(all), Self::Sides(some)) | (Self::HalfSides(all), Self::HalfSides(some)) => {
                some.without(all).is_empty()
            }
            _ => self == other,
        }
    }

    /// One word for each side or half-side, which is all that the game's set-up screen understands.
    pub fn words(self) -> Vec<String> {
        match self {
            Self::Sides(sides) => sides.iter().map(|side| SQUARE.side_name(Side(side)).to_owned()).collect(),
            Self::HalfSides(halves) => halves.iter().map(|half| SQUARE.half_side_name(HalfSide(half))).collect(),
            Self::Inner(index) => vec![INNER_NAMES[index].to_owned()],
        }
    }

    /// Enough to tell its feature from the others of that kind.
    pub fn first_word(self) -> String {
        self.words().into_iter().next().unwrap_or_default()
    }

    /// The one spelling under which the game looks up a feature's artwork.
    pub fn canonical(self) -> String {
        match self {
            Self::Sides(sides) => SIDE_SETS[sides.iter().map(|side| 1 << side).sum::<usize>()].to_owned(),
            _ => self.words().join("."),
        }
    }
}

/// Whether two things that reach these places on the rim have to cross.
pub(super) fn interleave(a: Set, b: Set) -> bool {
    let owners: Vec<bool> = a.union(b).iter().map(|place| a.contains(place)).collect();
    owners.windows(2).filter(|pair| pair[0] != pair[1]).count() > 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canonical_names_stand_for_their_sides() {
        for (name, words) in [("_S", "N E W"), ("WE", "E W"), ("SW", "S W"), ("NL.WR", "NL WR"), ("II", "II")] {
            let location = TileLocation::named(name).unwrap();
            assert_eq!((location.canonical().as_str(), location.words().join(" ").as_str()), (name, words));
        }
        assert_eq!(["", "V", "n", "NL.", "EW"].map(TileLocation::named), [None; 5]);
    }
}
