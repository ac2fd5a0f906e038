//! The fewest spaces that connect some others.

use crate::model::{Set, Shape, TileSpace};

/// The work triples with each further group.
const MOST_GROUPS: usize = 8;

/// A connected set of spaces that is wanted.
#[derive(Clone)]
pub(super) struct Wanted {
    pub shape: Shape,
    /// It holds all of these.
    pub all: Set,
    /// It holds at least one of each of these.
    pub any: Vec<Set>,
    /// It holds none of these, unless they are in `all`.
    pub barred: Set,
}

/// The connected pieces of some spaces.
pub(super) fn pieces(shape: Shape, spaces: Set) -> Vec<Set> {
    let (mut left, mut pieces) = (spaces, Vec::new());
    while let Some(seed) = left.first() {
        let (mut piece, mut added) = (Set::default(), Set::from_iter([seed]));
        while !added.is_empty() {
            piece = piece.union(added);
            let around: Set =
                added.iter().flat_map(|space| shape.beside(TileSpace(space))).map(|next| next.0).collect();
            added = around.shared(left).without(piece);
        }
        left = left.without(piece);
        pieces.push(piece);
    }
    pieces
}

impl Wanted {
    /// The smallest such set. `None` if there is none, or if too many things are apart to look for it.
    ///
    /// By Dreyfus and Wagner's method: the best tree from a space to some of the groups either forks there, or steps
    /// to a neighbour.
    pub fn fewest(&self) -> Option<Set> {
        let mut groups = pieces(self.shape, self.all);
        groups.extend(self.any.iter().filter(|group| group.shared(self.all).is_empty()));
        if groups == [self.all] {
            return Some(self.all);
        }
        if groups.len() > MOST_GROUPS {
            return None;
        }
        let closed = self.barred.without(self.all);
        let open: Vec<TileSpace> = self.shape.spaces().filter(|space| !closed.contains(space.0)).collect();
        let with = |tree: Set, space: TileSpace| tree.union(Set::from_iter([space.0]));
        let smaller = |a: Option<Set>, b: Option<Set>| a.into_iter().chain(b).min_by_key(|tree| (tree.len(), *tree));
        // By the groups that are reached, and by space: `all`, with the spaces of the best tree from there.
        let mut best = vec![[None; Set::CAPACITY]; 1 << groups.len()];
        for reached in 1..best.len() {
            let mut trees: [Option<Set>; Set::CAPACITY] = [None; Set::CAPACITY];
            for &space in &open {
                if reached.is_power_of_two() && groups[reached.ilog2() as usize].contains(space.0) {
                    trees[space.0] = Some(with(self.all, space));
                }
                for part in (1..reached).filter(|part| part & reached == *part) {
                    let halves: Option<(Set, Set)> = best[part][space.0].zip(best[reached ^ part][space.0]);
                    trees[space.0] = smaller(trees[space.0], halves.map(|(one, other)| one.union(other)));
                }
            }
            let mut before = None;
            while before.replace(trees) != Some(trees) {
                for &space in &open {
                    for next in self.shape.beside(space) {
                        trees[space.0] = smaller(trees[space.0], trees[next.0].map(|tree| with(tree, space)));
                    }
                }
            }
            best[reached] = trees;
        }
        best.last()?.iter().copied().fold(None, smaller)
    }

    /// Another set that is as small as one that was found.
    pub fn rival_of(&self, found: Set) -> Option<Set> {
        let without =
            |space: usize| Self { barred: self.barred.union(Set::from_iter([space])), ..self.clone() }.fewest();
        found.without(self.all).iter().filter_map(without).find(|other| other.len() == found.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On four by three spaces, by their bits in reading order.
    fn is_connected(bits: u32) -> bool {
        let mut reached = bits & bits.wrapping_neg();
        for _ in 0..12 {
            reached |= ((reached & 0x777) << 1 | (reached & 0xeee) >> 1 | reached << 4 | reached >> 4) & bits;
        }
        reached == bits
    }

    #[test]
    fn trying_every_set_finds_none_smaller_and_the_same_choices() {
        let (shape, rng) = (Shape::Block { width: 4, height: 3 }, &mut fastrand::Rng::with_seed(1));
        let set =
            |bits: u32| Set::from_iter((0..12).filter(|bit| bits >> bit & 1 == 1).map(|bit| bit / 4 * 6 + bit % 4));
        let mut choices = 0;
        for _ in 0..300 {
            let mut some = |most: u32| (0..rng.u32(1..=most)).fold(0, |bits, _| bits | 1 << rng.u32(..12));
            let (all, any) = (some(4), some(3));
            let fitting = (1..1 << 12).filter(|&bits| bits & all == all && bits & any != 0 && is_connected(bits));
            let least = fitting.clone().map(u32::count_ones).min();
            let smallest: Vec<Set> = fitting.filter(|bits| Some(bits.count_ones()) == least).map(set).collect();

            let wanted = Wanted { shape, all: set(all), any: vec![set(any)], barred: Set::default() };
            let found = wanted.fewest().unwrap();
            assert!(smallest.contains(&found), "{all:x} {any:x}");
            assert_eq!(wanted.rival_of(found).is_some(), smallest.len() > 1, "{all:x} {any:x}");
            choices += usize::from(smallest.len() > 1);
        }
        assert!((50..250).contains(&choices), "{choices}");
    }
}
