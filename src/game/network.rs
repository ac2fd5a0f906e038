//! Which parts of the laid tiles form one feature: a union-find whose changes can be taken back.

use crate::model::Set;

/// One part of one laid tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub u32);

/// A player, by their place in the order of play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Player(pub usize);

/// A kind of figure, by its place in the rulebook. The first is the follower.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct FigureId(pub usize);

/// A player's figure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Meeple {
    pub owner: Player,
    pub figure: FigureId,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Node {
    /// The laid tile that it is a part of.
    pub tile: u32,
    /// An index into the rulebook's features.
    pub feature: u32,
    pub meeple: Option<Meeple>,
    /// At a root: the sides that meet nothing yet, or what a site still lacks. A farm's never reaches 0.
    pub open: u32,
    /// At a root: the players with a follower on the feature.
    pub holders: Set,
    /// At a root: whether any figure but a plain follower has stood on the feature.
    pub has_had_others: bool,
    /// At a root: whether the feature bears any mark.
    pub is_marked: bool,
    /// At a farm's root: which of the table's first completed areas it borders.
    pub supplied: Set,
    /// At a root: the number of nodes.
    pub size: u32,
    parent: NodeId,
    /// The nodes of a feature form a ring, so that two are joined in one step and scored in one walk.
    next: NodeId,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Network {
    nodes: Vec<Node>,
    /// The old values of what the trials under way have changed.
    journal: Vec<(NodeId, Node)>,
    trials: usize,
}

/// What a network goes back to when a trial ends.
pub(super) struct Checkpoint {
    nodes: usize,
    journal: usize,
}

impl Network {
    pub fn next_id(&self) -> NodeId {
        NodeId(self.nodes.len() as u32)
    }

    pub fn add(&mut self, tile: u32, feature: usize, open: u32, is_marked: bool) {
        let (id, feature, none) = (self.next_id(), feature as u32, Set::default());
        self.nodes.push(Node {
            tile,
            feature,
            meeple: None,
            open,
            holders: none,
            has_had_others: false,
            is_marked,
            supplied: none,
            parent: id,
            size: 1,
            next: id,
        });
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    pub fn change(&mut self, id: NodeId) -> &mut Node {
        let node = &mut self.nodes[id.0 as usize];
        if self.trials > 0 {
            self.journal.push((id, *node));
        }
        node
    }

    /// The node that stands for a whole feature. Paths are never shortened; joining by size keeps them short.
    pub fn root(&self, mut id: NodeId) -> NodeId {
        while self.node(id).parent != id {
            id = self.node(id).parent;
        }
        id
    }

    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        (0..self.next_id().0).map(NodeId).filter(|&id| self.node(id).parent == id)
    }

    /// Every node of the feature that `first` belongs to.
    pub fn members(&self, first: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(Some(first), move |&id| Some(self.node(id).next).filter(|&next| next != first))
    }

    pub fn join(&mut self, one: NodeId, other: NodeId) {
        let mut roots = [self.root(one), self.root(other)];
        if roots[0] == roots[1] {
            return;
        }
        if self.node(roots[0]).size > self.node(roots[1]).size {
            roots.reverse();
        }
        let ([small, large], absorbed) = (roots, *self.node(roots[0]));
        let root = self.change(large);
        root.size += absorbed.size;
        root.open += absorbed.open;
        root.holders = root.holders.union(absorbed.holders);
        root.is_marked |= absorbed.is_marked;
        root.has_had_others |= absorbed.has_had_others;
        root.supplied = root.supplied.union(absorbed.supplied);
        let next = std::mem::replace(&mut root.next, absorbed.next);
        *self.change(small) = Node { parent: large, next, ..absorbed };
    }

    /// Notes that one opening of a feature has been filled, and says whether it was the last.
    pub fn close_one(&mut self, id: NodeId) -> bool {
        let root = self.change(self.root(id));
        root.open -= 1;
        root.open == 0
    }

    /// Begins a trial, which [`Self::take_back`] ends. One may lie within another.
    pub(super) fn begin_trial(&mut self) -> Checkpoint {
        self.trials += 1;
        Checkpoint { nodes: self.nodes.len(), journal: self.journal.len() }
    }

    pub fn is_in_trial(&self) -> bool {
        self.trials > 0
    }

    pub(super) fn take_back(&mut self, checkpoint: Checkpoint) {
        for (id, node) in self.journal.drain(checkpoint.journal..).rev() {
            self.nodes[id.0 as usize] = node;
        }
        self.nodes.truncate(checkpoint.nodes);
        self.trials -= 1;
    }
}
