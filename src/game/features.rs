//! What a whole feature is like: its state, size, marks and holders.

use smallvec::SmallVec;

use super::grid::Space;
use super::network::{FigureId, Meeple, NodeId, Player};
use super::table::Table;
use crate::model::{Mark, Set, Shape, State, Strength};

/// A list that is usually short, in a place that is asked very often.
pub(crate) type Few<T> = SmallVec<[T; 16]>;

pub(super) fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Few<T> {
    let mut all = Few::new();
    // `for_each` runs nested iterators as plain loops, and `collect` does not.
    items.for_each(|item| all.push(item));
    all.sort_unstable();
    all.dedup();
    all
}

impl Table {
    pub fn state_of(&self, root: NodeId) -> State {
        if self.network.node(root).open == 0 { State::Completed } else { State::Incomplete }
    }

    pub(super) fn spaces_under(&self, nodes: impl Iterator<Item = NodeId>) -> Few<Space> {
        distinct(nodes.flat_map(|node| self.spaces_of(node)))
    }

    pub(super) fn tiles_under(&self, nodes: impl Iterator<Item = NodeId>) -> Few<usize> {
        distinct(nodes.map(|node| self.network.node(node).tile as usize))
    }

    /// The number of spaces that a feature occupies.
    pub fn size_of(&self, root: NodeId) -> u32 {
        if self.network.node(root).size == 1 {
            return self.part(root).spaces.len() as u32;
        }
        let mut spaces = Few::new();
        for node in self.network.members(root) {
            match self.tile_of(node) {
                laid if laid.shape == Shape::SQUARE => spaces.push(laid.placement.at),
                _ => spaces.extend(self.spaces_of(node)),
            }
        }
        spaces.sort_unstable();
        spaces.chunk_by(PartialEq::eq).count() as u32
    }

    pub(super) fn marks_on(&self, root: NodeId) -> impl Iterator<Item = &Mark> {
        self.network.members(root).flat_map(|node| &self.part(node).marks)
    }

    #[inline]
    pub(super) fn bears(&self, root: NodeId, mark: &Mark) -> bool {
        self.network.node(root).is_marked && self.marks_on(root).any(|other| other == mark)
    }

    pub(super) fn count_marks(&self, root: NodeId, mark: &Mark) -> u32 {
        if self.network.node(root).is_marked {
            self.marks_on(root).filter(|&other| other == mark).count() as u32
        } else {
            0
        }
    }

    /// The players with a follower on the feature that a node belongs to.
    pub fn holders(&self, node: NodeId) -> Set {
        self.network.node(self.network.root(node)).holders
    }

    pub fn meeple_at(&self, node: NodeId) -> Option<Meeple> {
        if node < self.network.next_id() { self.network.node(node).meeple } else { None }
    }

    /// The figures on the table, oldest first.
    pub fn standing(&self) -> impl Iterator<Item = (NodeId, Meeple)> {
        self.deployed.iter().filter_map(|&node| Some((node, self.network.node(node).meeple?)))
    }

    /// The figures on the feature that a node belongs to.
    pub fn figures_on(&self, node: NodeId) -> impl Iterator<Item = (NodeId, Meeple)> {
        self.network.members(node).filter_map(|node| Some((node, self.network.node(node).meeple?)))
    }

    pub(super) fn has_on(&self, root: NodeId, meeple: Meeple) -> bool {
        (meeple.figure == FigureId::default() || self.network.node(root).has_had_others)
            && self.figures_on(root).any(|(_, other)| other == meeple)
    }

    /// The roots of the features that have figures on them, in the order of their oldest.
    pub fn held_features(&self) -> Vec<NodeId> {
        let mut seen = foldhash::HashSet::default();
        self.standing().map(|(node, _)| self.network.root(node)).filter(|&root| seen.insert(root)).collect()
    }

    /// The players who score a feature.
    pub fn majority(&self, root: NodeId) -> Set {
        let node = self.network.node(root);
        if node.holders.len() <= 1 && !node.has_had_others {
            return node.holders;
        }
        let mut strengths: Few<u64> = Few::from_elem(0, self.ledger.players);
        for (_, Meeple { owner: Player(owner), figure }) in self.figures_on(root) {
            strengths[owner] += self.strength(root, &self.kit.book.figure(figure).strength);
        }
        let most = strengths.iter().copied().max().filter(|&most| most > 0);
        node.holders.iter().filter(|&player| Some(strengths[player]) == most).collect()
    }

    fn strength(&self, root: NodeId, strength: &Strength) -> u64 {
        let spaces = if strength.per_space == 0 { 0 } else { self.size_of(root) };
        let marks = strength.per_mark.iter().map(|(mark, each)| (self.count_marks(root, mark), *each));
        let terms = marks.chain([(1, strength.fixed), (spaces, strength.per_space)]);
        terms.map(|(count, each)| u64::from(count) * u64::from(each)).sum()
    }
}
