//! Which parts of the laid tiles form one feature: a union-find whose changes can be taken back.

use crate::model::{Figure, Set};

/// One part of one laid tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub u32);

/// A player, by their place in the order of play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Player(pub usize);

/// A player's figure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Meeple {
    pub owner: Player,
    pub figure: Figure,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Node {
    /// The laid tile that it is a part of.
    pub tile: u32,
    pub meeple: Option<Meeple>,
    /// At a root: the sides that meet nothing yet, or the empty spaces around a site. A farm's never reaches 0.
    pub open: u32,
    /// At a root: the players with a follower on the feature.
    pub holders: Set,
    /// At a root: the number of nodes.
    pub size: u32,
    parent: NodeId,
    /// The nodes of a feature form a ring, so that two are joined in one step and scored in one walk.
    next: NodeId,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Network {
    nodes: Vec<Node>,
    /// During a trial: the old values of what it has changed.
    journal: Option<Vec<(NodeId, Node)>>,
}

impl Network {
    pub fn next_id(&self) -> NodeId {
        NodeId(self.nodes.len() as u32)
    }

    pub fn add(&mut self, tile: u32, open: u32) {
        let id = self.next_id();
        self.nodes.push(Node { tile, meeple: None, open, holders: Set::default(), parent: id, size: 1, next: id });
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    pub fn change(&mut self, id: NodeId) -> &mut Node {
        let node = &mut self.nodes[id.0 as usize];
        if let Some(journal) = &mut self.journal {
            journal.push((id, *node));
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
        roots.sort_by_key(|&root| self.node(root).size);
        let ([small, large], absorbed) = (roots, *self.node(roots[0]));
        let root = self.change(large);
        root.size += absorbed.size;
        root.open += absorbed.open;
        root.holders = root.holders.union(absorbed.holders);
        let next = std::mem::replace(&mut root.next, absorbed.next);
        *self.change(small) = Node { parent: large, next, ..absorbed };
    }

    /// Notes that one opening of a feature has been filled, and says whether it was the last.
    pub fn close_one(&mut self, id: NodeId) -> bool {
        let root = self.change(self.root(id));
        root.open -= 1;
        root.open == 0
    }

    /// Begins a trial, which [`Self::take_back`] ends.
    pub fn begin_trial(&mut self) -> NodeId {
        self.journal = Some(Vec::with_capacity(64));
        self.next_id()
    }

    pub fn take_back(&mut self, first_new: NodeId) {
        for (id, node) in self.journal.take().into_iter().flatten().rev() {
            self.nodes[id.0 as usize] = node;
        }
        self.nodes.truncate(first_new.0 as usize);
    }
}
