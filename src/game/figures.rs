//! Putting figures on the table, and taking them off.

use super::network::{Meeple, NodeId, Player};
use super::table::Table;
use crate::model::{EscapeRule, Feature, Set};
use crate::text::quoted;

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

impl Table<'_> {
    pub fn check_figure(&self, node: NodeId, meeple: Meeple) -> Result<(), Refusal> {
        let (rules, holders) = (self.rules_for(node), self.holders(node));
        let is_helper = meeple.figure.strength() == 0;
        match () {
            _ if !self.part(node).is_claimable => Err(Refusal::Unclaimable),
            _ if is_helper && !rules.helpers.contains(&meeple.figure) => Err(Refusal::WrongHelper),
            _ if is_helper && !holders.contains(meeple.owner.0) => Err(Refusal::LoneHelper),
            _ if !is_helper && !rules.can_be_held() => Err(Refusal::Worthless),
            _ if !is_helper && !holders.is_empty() => Err(Refusal::Held),
            _ => Ok(()),
        }
    }

    /// Puts down a figure that may go there.
    pub fn deploy(&mut self, node: NodeId, meeple: Meeple) {
        self.network.change(node).meeple = Some(meeple);
        self.network.change(self.network.root(node)).holders.insert(meeple.owner.0);
        self.deployed.push(node);
    }

    /// The players with a follower on the feature that a node belongs to.
    pub fn holders(&self, node: NodeId) -> Set {
        self.network.node(self.network.root(node)).holders
    }

    /// The figures on the table, oldest first.
    pub fn standing(&self) -> impl Iterator<Item = (NodeId, Meeple)> {
        self.deployed.iter().filter_map(|&node| Some((node, self.network.node(node).meeple?)))
    }

    /// The figures on the feature that a node belongs to.
    pub fn figures_on(&self, node: NodeId) -> impl Iterator<Item = (NodeId, Meeple)> {
        self.network.members(node).filter_map(|node| Some((node, self.network.node(node).meeple?)))
    }

    pub fn send_home(&mut self, root: NodeId) {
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
            let spaces = self.tile_of(part).placement.spaces(self.tile_of(part).piece.shape);
            spaces.flat_map(|space| space.around()).flat_map(|space| self.sites_at(space)).any(is_refuge)
        })
    }

    /// Where a figure stands, as a board's `escape` says it.
    pub fn departure(&self, node: NodeId) -> String {
        format!("{{ at = {}, from = {} }}", self.tile_of(node).placement.at, quoted(&self.spot_name(node)))
    }

    /// What a board calls a part of a tile.
    pub fn spot_name(&self, node: NodeId) -> String {
        self.tile_of(node).piece.source.design().spot_name(self.part(node).spot)
    }

    /// Takes one figure back. A builder or pig does not stay behind without a follower.
    pub fn withdraw(&mut self, node: NodeId, owner: Player) {
        self.network.change(node).meeple = None;
        let left: Vec<(NodeId, Meeple)> = self.figures_on(node).filter(|(_, meeple)| meeple.owner == owner).collect();
        if left.iter().all(|(_, meeple)| meeple.figure.strength() == 0) {
            left.iter().for_each(|&(helper, _)| self.network.change(helper).meeple = None);
            let root = self.network.change(self.network.root(node));
            root.holders = root.holders.without(Set::from_iter([owner.0]));
        }
    }
}
