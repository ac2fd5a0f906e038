//! The player that does most for its lead, looking no further than this turn.

use super::glance::Glance;
use super::outlook::Outlook;
use crate::game::{Effect, Event, Few, FigureId, Game, Meeple, Move, NodeId, Table};
use crate::model::{Moment, Set, State};

/// Moves whose merits differ by no more than rounding are equally good.
const TIE: f64 = 1e-9;

pub(super) struct Greedy<'a> {
    outlook: Outlook<'a>,
    figures: Few<FigureId>,
    /// The features that were held before the tile was laid.
    held: Vec<Held>,
    /// What the figures on the table cost then, and what the end of the game promised.
    rest: f64,
    events: Vec<Event>,
}

/// What a held feature adds to the player's lead. Most placements leave most features alone, so it is worked out once.
#[derive(Clone, Copy)]
struct Held {
    root: NodeId,
    looks: Looks,
    lead: f64,
    /// Whether that depends on more than the feature.
    is_exposed: bool,
}

/// All that a tile can change about a feature by lying on it or beside it.
#[derive(Clone, Copy, PartialEq)]
struct Looks {
    size: u32,
    open: u32,
    supplied: Set,
}

impl Looks {
    fn of(table: &Table, root: NodeId) -> Self {
        let node = table.network.node(root);
        Self { size: node.size, open: node.open, supplied: node.supplied }
    }
}

impl<'a> Greedy<'a> {
    pub fn new(game: &Game, outlook: Outlook<'a>) -> Self {
        Self { outlook, figures: game.figures_left(outlook.player), held: Vec::new(), rest: 0.0, events: Vec::new() }
    }

    fn take_stock(&mut self, table: &Table) {
        for root in table.standing().map(|(node, _)| table.network.root(node)) {
            if self.held.iter().all(|known| known.root != root) {
                table.has_looked_far.set(false);
                let lead = self.outlook.of_feature(table, root);
                self.held.push(Held {
                    root,
                    looks: Looks::of(table, root),
                    lead,
                    is_exposed: table.has_looked_far.get(),
                });
            }
        }
        self.rest = self.outlook.of_ending(table) - self.outlook.costs(table);
    }

    /// Keeps those of some ways to lay a tile that are as good as any.
    pub fn keep_best(&mut self, game: &mut Game, layings: &mut Vec<Move>) {
        self.take_stock(game.table());
        let (mut glance, mut known) =
            (Glance::new(game.table(), self.outlook.stakes), Vec::with_capacity(layings.len()));
        let mut merit = |made: &Move| {
            let Move::Lay(laying) = *made else { return f64::MIN };
            let likeness = glance.likeness(game.table(), laying);
            if let Some(&(_, merit)) = known.iter().find(|&&(other, _)| Some(other) == likeness) {
                return merit;
            }
            let merit = game.trial(laying, |table| self.lead_after_laying(table));
            known.extend(likeness.map(|likeness| (likeness, merit)));
            merit
        };
        let merits: Vec<f64> = layings.iter().map(&mut merit).collect();
        let (most, mut merits) = (merits.iter().copied().fold(f64::MIN, f64::max), merits.into_iter());
        // Beside a huge merit, `TIE` is lost in rounding.
        layings.retain(|_| merits.next().is_some_and(|merit| merit >= most - TIE));
    }

    pub fn figure(&mut self, game: &mut Game) -> Move {
        game.suppose(|table| self.best_figure(table).0)
    }

    pub fn escape(&mut self, game: &mut Game) -> Move {
        game.suppose(|table| self.best_to_send_home(table, Moment::Escape))
            .map_or(Move::Pass, |(node, _)| Move::Escape(node))
    }

    /// The player's lead once the tile that was just laid has had its best figure and has scored.
    fn lead_after_laying(&mut self, table: &mut Table) -> f64 {
        self.events.clear();
        table.after_laying(self.outlook.player, &mut self.events);
        let (_, figure) = self.best_figure(table);
        table.settle(self.outlook.player, &mut self.events);
        figure + self.outlook.of_events(&self.events) + self.lead(table, &self.events)
    }

    /// What is on the table, after some events. It must have no new figure.
    fn lead(&self, table: &Table, events: &[Event]) -> f64 {
        let is_quiet = events.iter().all(|event| event.award().is_some()) && table.just_completed.is_empty();
        let (mut lead, mut weighed) = (0.0, Few::<NodeId>::new());
        let have_left = events.iter().any(|event| matches!(event, Event::Ruled { effect: Effect::SentHome(..), .. }));
        for held in &self.held {
            let root = table.network.root(held.root);
            if root == held.root && Looks::of(table, root) == held.looks && !held.is_exposed && !have_left {
                lead += held.lead;
            } else if !weighed.contains(&root) && !table.holders(root).is_empty() {
                weighed.push(root);
                lead += self.outlook.of_feature(table, root);
            }
        }
        lead + if is_quiet { self.rest } else { self.outlook.of_ending(table) - self.outlook.costs(table) }
    }

    /// The best thing to do with the tile that was just laid, and what it gains.
    fn best_figure(&self, table: &mut Table) -> (Move, f64) {
        let (outlook, mut best) = (self.outlook, (Move::Pass, 0.0));
        for (node, figure) in table.deployments(outlook.player, &self.figures) {
            let root = table.network.root(node);
            let before = if table.holders(root).is_empty() { 0.0 } else { outlook.of_feature(table, root) };
            let after = table.suppose_figure(node, Meeple { owner: outlook.player, figure }, |table| {
                outlook.of_feature(table, root)
            });
            let cost = if table.state_of(root) == State::Completed { 0.0 } else { outlook.cost(table, node, figure) };
            if after - before - cost > best.1 {
                best = (Move::Deploy(node, figure), after - before - cost);
            }
        }
        match self.best_to_send_home(table, Moment::Recall) {
            Some((node, gain)) if gain > best.1 => (Move::Recall(node), gain),
            _ => best,
        }
    }

    /// The figure that it pays most to send home, if any pays, and what that gains.
    fn best_to_send_home(&self, table: &mut Table, moment: Moment) -> Option<(NodeId, f64)> {
        let (outlook, mut best) = (self.outlook, None);
        for (node, occasion) in table.ways_home(moment, outlook.player) {
            let root = table.network.root(node);
            // The figures of a completed feature go home anyway.
            let costs =
                |table: &Table| if table.state_of(root) == State::Completed { 0.0 } else { outlook.costs(table) };
            let worth = |table: &Table| outlook.of_feature(table, root) + outlook.of_ending(table) - costs(table);
            let after = table.suppose(|table| {
                let mut events = Vec::new();
                table.take_home(node, occasion, &mut events);
                outlook.of_events(&events) + worth(table)
            });
            let gain = after - worth(table);
            if gain > best.map_or(TIE, |(_, most)| most) {
                best = Some((node, gain));
            }
        }
        best
    }
}
