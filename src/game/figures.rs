//! Putting figures on the table, and taking them off.

use super::features::Few;
use super::network::{FigureId, Meeple, NodeId, Player};
use super::table::Table;
use crate::model::Set;

/// Why a figure cannot go on a feature.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// No rule scores that kind of feature.
    Worthless,
    Unclaimable,
    Held,
    /// That kind of feature is not for that kind of figure.
    WrongFigure,
    /// A builder or pig, where its owner has no follower.
    LoneHelper,
}

impl Table {
    pub fn is_helper(&self, figure: FigureId) -> bool {
        self.kit.book.figure(figure).like.is_helper()
    }

    pub(super) fn check_figure(&self, node: NodeId, meeple: Meeple) -> Result<(), Refusal> {
        let (rules, holders, is_helper) = (self.rules_for(node), self.holders(node), self.is_helper(meeple.figure));
        if !self.part(node).is_claimable {
            Err(Refusal::Unclaimable)
        } else if !is_helper && !rules.can_be_held {
            Err(Refusal::Worthless)
        } else if !rules.figures.contains(&meeple.figure) {
            Err(Refusal::WrongFigure)
        } else if is_helper && !holders.contains(meeple.owner.0) {
            Err(Refusal::LoneHelper)
        } else if !is_helper && !holders.is_empty() {
            Err(Refusal::Held)
        } else {
            Ok(())
        }
    }

    /// Where each of some figures may go on the tile that was laid last.
    pub fn deployments(&self, owner: Player, figures: &[FigureId]) -> Few<(NodeId, FigureId)> {
        let mut choices = Few::new();
        for node in self.newest_nodes() {
            for &figure in figures.iter().filter(|&&figure| self.check_figure(node, Meeple { owner, figure }).is_ok()) {
                choices.push((node, figure));
            }
        }
        choices
    }

    /// Puts down a figure that may go there.
    pub(super) fn deploy(&mut self, node: NodeId, meeple: Meeple) {
        self.network.change(node).meeple = Some(meeple);
        let root = self.network.change(self.network.root(node));
        root.holders.insert(meeple.owner.0);
        root.has_had_others |= meeple.figure != FigureId::default();
        self.deployed.push(node);
    }

    /// Shows `judge` the table with a figure on it that may go there.
    pub fn suppose_figure<R>(&mut self, node: NodeId, meeple: Meeple, judge: impl FnOnce(&Self) -> R) -> R {
        let checkpoint = self.network.begin_trial();
        self.deploy(node, meeple);
        let verdict = judge(self);
        self.deployed.pop();
        self.network.take_back(checkpoint);
        verdict
    }

    pub(super) fn send_home(&mut self, root: NodeId) {
        for (node, _) in self.figures_on(root).collect::<Few<_>>() {
            self.network.change(node).meeple = None;
        }
        self.network.change(root).holders = Set::default();
    }

    /// What a board calls a part of a tile.
    pub fn spot_name(&self, node: NodeId) -> String {
        self.kit[self.tile_of(node).piece].source.design().spot_name(self.part(node).spot)
    }

    /// Takes one figure back, if it is still there. A builder or pig does not stay behind without a follower.
    pub(super) fn withdraw(&mut self, node: NodeId) -> Option<Meeple> {
        let taken = self.network.change(node).meeple.take()?;
        let left: Few<(NodeId, Meeple)> =
            self.figures_on(node).filter(|(_, meeple)| meeple.owner == taken.owner).collect();
        if left.iter().all(|(_, meeple)| self.is_helper(meeple.figure)) {
            for (helper, _) in left {
                self.network.change(helper).meeple = None;
            }
            let root = self.network.change(self.network.root(node));
            root.holders = root.holders.without(Set::from_iter([taken.owner.0]));
        }
        Some(taken)
    }
}
