//! The steps of a turn on the table, each with the rules that come into it.

use super::effects::Occasion;
use super::grid::Placement;
use super::moves::{Event, Laying};
use super::network::Player;
use super::piece::PieceId;
use super::regions::Scene;
use super::table::{Misfit, Table};
use crate::model::Moment;

impl Table {
    /// Whether a tile may go somewhere, as a player's or as scenery.
    pub fn check(&self, Laying { player, piece, placement }: Laying) -> Result<(), Misfit> {
        let Some(player) = player else { return self.check_fit(&self.kit[piece], placement).map(|_| ()) };
        self.check_move(&self.kit[piece], placement)?;
        let ban = self.kit[piece].may_be_banned.then(|| self.clone().ban(player, piece, placement));
        ban.flatten().map_or(Ok(()), |rule| Err(Misfit::Banned(rule)))
    }

    /// The first rule that forbids a placement which fits. The table is left as it was.
    pub(super) fn ban(&mut self, player: Player, piece: PieceId, placement: Placement) -> Option<usize> {
        self.trial(piece, placement, |table| {
            let applies = |&rule: &usize| {
                let occasion = |feature| Occasion { rule, mover: Some(player), feature, picked: None };
                table.subjects(&table.kit.book.events[rule]).into_iter().any(|feature| table.applies(occasion(feature)))
            };
            table.kit.book.bans.iter().copied().find(applies)
        })
    }

    /// Lays a tile that fits.
    pub(super) fn lay(&mut self, piece: PieceId, placement: Placement) {
        self.put(piece, placement);
        self.complete_ruled_sites();
    }

    /// Lays a tile, lets `judge` do anything but lay another, and puts everything back as it was.
    pub(super) fn trial<R>(&mut self, piece: PieceId, placement: Placement, judge: impl FnOnce(&mut Self) -> R) -> R {
        self.suppose_put(piece, placement, |table| {
            table.complete_ruled_sites();
            judge(table)
        })
    }

    /// One site's completion may be what another was waiting for, so this goes on until none is completed.
    fn complete_ruled_sites(&mut self) {
        loop {
            let known = self.just_completed.len();
            for index in 0..self.ruled_sites.len() {
                let site = self.ruled_sites[index];
                let rules = self.rules_for(site);
                if self.network.node(site).open == 0 || rules.never_completes() {
                    continue;
                }
                let (conditions, scene) =
                    (rules.completion.iter().flatten(), Scene { feature: Some(site), ..Scene::default() });
                let lacking = conditions
                    .map(|condition| condition.shortfall(self.count(&condition.count, scene)))
                    .fold(0, u32::saturating_add);
                self.network.change(site).open = lacking;
                if lacking == 0 {
                    self.just_completed.push(site);
                }
            }
            if self.just_completed.len() == known {
                return;
            }
        }
    }

    /// What comes of a player's tile before they may set a figure.
    pub fn after_laying(&mut self, player: Player, events: &mut Vec<Event>) {
        self.ledger.begin_turn(player);
        self.reach(Moment::Laid, Some(player), events);
    }

    /// Scores what the last tile completed, and sends those figures home.
    pub fn settle(&mut self, player: Player, events: &mut Vec<Event>) {
        if self.just_completed.is_empty() {
            return;
        }
        self.reach(Moment::Completed, Some(player), events);
        // An entry may count figures, and must find the same whichever feature comes first.
        for &root in &self.just_completed {
            events.extend(self.awards_for(root).map(Event::Scored));
        }
        for index in 0..self.just_completed.len() {
            let root = self.just_completed[index];
            if !self.holders(root).is_empty() {
                self.send_home(root);
            }
        }
    }

    /// Final scoring.
    pub(super) fn finish(&mut self, events: &mut Vec<Event>) {
        self.reach(Moment::Incomplete, None, events);
        events.extend(self.held_features().into_iter().flat_map(|root| self.awards_for(root)).map(Event::Scored));
        self.reach(Moment::End, None, events);
    }
}
