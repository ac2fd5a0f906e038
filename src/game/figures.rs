//! Putting figures on the table, and taking them off.

use super::network::{Meeple, NodeId, Player};
use super::table::Table;
use crate::model::{EscapeRule, Feature, Figure, Set};

/// Why a figure cannot go on a feature.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// No rule scores that kind of feature.
    Worthless,
    Unclaimable,
    Held,
    /// A builder or pig, on a kind of feature that it does not join.
    WrongHelper,
    /// A builder or pig, where its owner has no follower.
    LoneHelper,
}

impl Table {
    pub(super) fn check_figure(&self, node: NodeId, meeple: Meeple) -> Result<(), Refusal> {
        if !self.part(node).is_claimable {
            return Err(Refusal::Unclaimable);
        }
        let (rules, holders) = (self.rules_for(node), self.holders(node));
        if meeple.figure.strength() == 0 {
            if !rules.helpers.contains(&meeple.figure) {
                return Err(Refusal::WrongHelper);
            }
            return if holders.contains(meeple.owner.0) { Ok(()) } else { Err(Refusal::LoneHelper) };
        }
        if !rules.can_be_held() {
            return Err(Refusal::Worthless);
        }
        if holders.is_empty() { Ok(()) } else { Err(Refusal::Held) }
    }

    /// Where each of some figures may go on the tile that was laid last.
    pub fn deployments(
        &self,
        owner: Player,
        figures: impl Iterator<Item = Figure> + Clone,
    ) -> impl Iterator<Item = (NodeId, Figure)> {
        let choices = self.newest_nodes().flat_map(move |node| figures.clone().map(move |figure| (node, figure)));
        choices.filter(move |&(node, figure)| self.check_figure(node, Meeple { owner, figure }).is_ok())
    }

    /// Puts down a figure that may go there.
    pub(super) fn deploy(&mut self, node: NodeId, meeple: Meeple) {
        self.network.change(node).meeple = Some(meeple);
        self.network.change(self.network.root(node)).holders.insert(meeple.owner.0);
        self.deployed.push(node);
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

    pub(super) fn send_home(&mut self, root: NodeId) {
        for (node, _) in self.figures_on(root).collect::<Vec<_>>() {
            self.network.change(node).meeple = None;
        }
        self.network.change(root).holders = Set::default();
    }

    /// The rules that would let a figure leave a feature, each with a part of it that has the marks.
    pub fn exits(&self, node: NodeId) -> impl Iterator<Item = (&EscapeRule, NodeId)> {
        self.rules_for(node).escape.iter().flat_map(move |rule| {
            let has_marks = |&part: &NodeId| rule.subject.with.iter().all(|mark| self.part(part).marks.contains(mark));
            self.network.members(node).filter(has_marks).map(move |part| (rule, part))
        })
    }

    pub fn has_way_out(&self, node: NodeId) -> bool {
        self.exits(node).any(|(rule, part)| {
            let is_refuge =
                |site| matches!(&self.rules_for(site).feature, Feature::Site(kind) if rule.through.contains(kind));
            let spaces = self.tile_of(part).spaces();
            spaces.flat_map(|space| space.around()).flat_map(|space| self.sites_at(space)).any(is_refuge)
        })
    }

    /// What a board calls a part of a tile.
    pub fn spot_name(&self, node: NodeId) -> String {
        self.kit[self.tile_of(node).piece].source.design().spot_name(self.part(node).spot)
    }

    /// Takes one figure back. A builder or pig does not stay behind without a follower.
    pub(super) fn withdraw(&mut self, node: NodeId, owner: Player) {
        self.network.change(node).meeple = None;
        let left: Vec<(NodeId, Meeple)> = self.figures_on(node).filter(|(_, meeple)| meeple.owner == owner).collect();
        if left.iter().all(|(_, meeple)| meeple.figure.strength() == 0) {
            for (helper, _) in left {
                self.network.change(helper).meeple = None;
            }
            let root = self.network.change(self.network.root(node));
            root.holders = root.holders.without(Set::from_iter([owner.0]));
        }
    }
}
