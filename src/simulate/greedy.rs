//! The player that does most for its lead, looking no further than this turn.

use crate::game::{Deck, Game, Move, NodeId, Player, Table};
use crate::model::{Figure, Spot, State};

/// What a free follower is thought to earn over a whole game, in points.
const FOLLOWER_WORTH: f64 = 4.0;
/// The share of that which is lost by standing on something that can be completed.
const FOLLOWER_COST: f64 = 0.5;
/// The same for a farmer, who never comes back.
const FARMER_COST: f64 = 2.5;
/// How much each open side lengthens the odds against a feature's completion.
const ODDS_PER_OPENING: f64 = 0.5;
/// Moves whose merits differ by no more than rounding are equally good.
const TIE: f64 = 1e-9;

/// The player's view of the table, in points.
#[derive(Clone, Copy)]
pub(super) struct Greedy {
    player: Player,
    rivals: usize,
    /// The share of the pile that is still to be drawn.
    remaining: f64,
}

/// What a held feature adds to the player's lead. Most placements leave most features alone, so it is worked out once.
struct Outlook {
    root: NodeId,
    size: u32,
    open: u32,
    lead: f64,
}

impl Outlook {
    /// Whether the tile that was just laid has left it as it was. A farm also gains by what is completed beside it.
    fn still_holds(&self, table: &Table) -> bool {
        let now = table.network.node(self.root);
        let may_gain = matches!(table.part(self.root).spot, Spot::Farm(_)) && !table.just_completed.is_empty();
        (now.size, now.open) == (self.size, self.open) && !may_gain
    }
}

impl Greedy {
    pub fn new(game: &Game, deck: &Deck, player: Player) -> Self {
        Self { player, rivals: game.players() - 1, remaining: game.pile().len() as f64 / deck.pile.len() as f64 }
    }

    /// Those of some ways to lay a tile that are as good as any.
    pub fn best_layings(self, game: &mut Game, layings: Vec<Move>) -> Vec<Move> {
        let left: Vec<Figure> = game.figures_left(self.player).collect();
        let held = game.table().held_features();
        let before: Vec<Outlook> = held.into_iter().map(|root| self.outlook(game.table(), root)).collect();
        let mut merits = Vec::with_capacity(layings.len());
        for made in layings {
            if let Move::Lay(laying) = made {
                merits.push((made, game.trial(laying, |table| self.lead_after(table, &left, &before))));
            }
        }
        let most = merits.iter().map(|&(_, merit)| merit).fold(f64::MIN, f64::max);
        // Beside a huge merit, `TIE` is lost in rounding.
        merits.into_iter().filter(|&(_, merit)| merit >= most - TIE).map(|(made, _)| made).collect()
    }

    pub fn figure(self, game: &Game) -> Move {
        self.best_figure(game.table(), &Vec::from_iter(game.figures_left(self.player))).0
    }

    /// Takes back the first figure that costs more than it will bring.
    pub fn escape(self, table: &Table, moves: &[Move]) -> Move {
        let pays =
            |made: &Move| matches!(*made, Move::Escape(node) if self.worth(table, node, &[]) < self.cost(table, node));
        moves.iter().copied().find(pays).unwrap_or(Move::Pass)
    }

    /// The rivals' points count against the player's own, by their average.
    fn weight(self, player: Player) -> f64 {
        if player == self.player { 1.0 } else { -1.0 / self.rivals as f64 }
    }

    /// An open feature is worth something between its two scores: less, the more openings it has and the later it is.
    fn expected(self, table: &Table, node: NodeId, score: impl Fn(State) -> f64) -> f64 {
        if let Spot::Farm(_) = table.part(node).spot {
            return score(State::Incomplete);
        }
        let open = table.network.node(table.network.root(node)).open;
        if open == 0 {
            return score(State::Completed);
        }
        let chance = self.remaining.sqrt() / (1.0 + ODDS_PER_OPENING * f64::from(open));
        chance * score(State::Completed) + (1.0 - chance) * score(State::Incomplete)
    }

    fn worth(self, table: &Table, node: NodeId, figures: &[Figure]) -> f64 {
        self.expected(table, node, |state| table.value(node, state, figures).into())
    }

    /// What is lost by having a follower stand there.
    fn cost(self, table: &Table, node: NodeId) -> f64 {
        match table.part(node).spot {
            Spot::Farm(_) => FARMER_COST * FOLLOWER_WORTH * self.remaining,
            _ if table.state_of(table.network.root(node)) == State::Completed => 0.0,
            _ => FOLLOWER_COST * FOLLOWER_WORTH * self.remaining,
        }
    }

    /// The best thing to do with the tile that was just laid, and what it gains.
    fn best_figure(self, table: &Table, left: &[Figure]) -> (Move, f64) {
        let mut best = (Move::Pass, 0.0);
        for (node, figure) in table.deployments(self.player, left.iter().copied()) {
            let otherwise = if figure.strength() == 0 { self.worth(table, node, &[]) } else { self.cost(table, node) };
            let gain = self.worth(table, node, &[figure]) - otherwise;
            if gain > best.1 {
                best = (Move::Deploy(node, figure), gain);
            }
        }
        best
    }

    fn outlook(self, table: &Table, root: NodeId) -> Outlook {
        let (node, majority) = (table.network.node(root), table.majority(root));
        let lead = |state| {
            let leads = majority
                .iter()
                .map(|(player, figures)| self.weight(*player) * f64::from(table.value(root, state, figures)));
            leads.sum()
        };
        Outlook { root, size: node.size, open: node.open, lead: self.expected(table, root, lead) }
    }

    /// The player's lead once the tile that was just laid has had its best figure and has scored.
    fn lead_after(self, table: &mut Table, left: &[Figure], before: &[Outlook]) -> f64 {
        let (_, figure) = self.best_figure(table, left);
        let awards = table.settle(self.player);
        let scored: f64 = awards.iter().map(|award| self.weight(award.player) * f64::from(award.points)).sum();
        let held = |root| {
            let known = before.iter().find(|outlook| outlook.root == root && outlook.still_holds(table));
            known.map_or_else(|| self.outlook(table, root).lead, |outlook| outlook.lead)
        };
        let costs = table.standing().map(|(node, meeple)| self.weight(meeple.owner) * self.cost(table, node));
        figure + scored + table.held_features().into_iter().map(held).sum::<f64>() - costs.sum::<f64>()
    }
}
