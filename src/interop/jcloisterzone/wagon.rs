//! Wagon links as pairs, which is how tiles have them, and as groups, which is how the game writes them.

use std::collections::BTreeSet;

use crate::model::Set;

/// Pairs of features, each with the smaller index first.
pub(super) type Pairs = BTreeSet<[usize; 2]>;

pub(super) fn pairs_in(group: Set) -> impl Iterator<Item = [usize; 2]> {
    group.iter().flat_map(move |a| group.iter().filter(move |&b| a < b).map(move |b| [a, b]))
}

/// A few groups that have exactly these pairs in them.
pub(super) fn groups(pairs: &Pairs) -> Vec<Set> {
    let mut groups: Vec<Set> = Vec::new();
    for &[a, b] in pairs {
        if groups.iter().any(|group| group.contains(a) && group.contains(b)) {
            continue;
        }
        let mut group = Set::from_iter([a, b]);
        for &other in pairs.iter().flatten() {
            let grown = group.union(Set::from_iter([other]));
            if pairs_in(grown).all(|pair| pairs.contains(&pair)) {
                group = grown;
            }
        }
        groups.push(group);
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_add_no_pair_and_lose_none() {
        let all: Vec<[usize; 2]> = pairs_in((0..5).collect()).collect();
        for chosen in 0..1 << all.len() {
            let pairs: Pairs = (0..all.len()).filter(|bit| chosen >> bit & 1 == 1).map(|bit| all[bit]).collect();
            assert_eq!(groups(&pairs).into_iter().flat_map(pairs_in).collect::<Pairs>(), pairs);
        }
        assert_eq!(groups(&all.into_iter().collect()).len(), 1);
    }
}
