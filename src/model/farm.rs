//! A farm, as the rules see it.

use super::HalfSide;

/// A set of numbers below 64: half-sides, segments or spaces of one tile.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Set(u64);

impl Set {
    pub const CAPACITY: usize = 64;

    pub fn insert(&mut self, member: usize) {
        self.0 |= 1 << member;
    }

    pub fn contains(self, member: usize) -> bool {
        self.0 >> member & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn shared(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    pub fn first(self) -> Option<usize> {
        self.iter().next()
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let member = std::num::NonZero::new(left)?.trailing_zeros() as usize;
            left &= left - 1;
            Some(member)
        })
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::default();
        for member in members {
            set.insert(member);
        }
        set
    }
}

/// A region of a tile outside its cities.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Farm {
    /// Its half-sides. An inner farm has none.
    pub sides: Set,
    /// The segments whose wall it lies along.
    pub cities: Set,
}

impl Farm {
    pub fn is_inner(self) -> bool {
        self.sides.is_empty()
    }

    pub fn count_inner(farms: &[Self]) -> usize {
        farms.iter().filter(|farm| farm.is_inner()).count()
    }

    pub fn half_sides(self) -> impl Iterator<Item = HalfSide> + Clone {
        self.sides.iter().map(HalfSide)
    }
}

/// Clockwise by first half-side, then the inner farms.
impl Ord for Farm {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let key = |farm: &Self| (farm.sides.0.trailing_zeros(), farm.sides, farm.cities);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Farm {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
