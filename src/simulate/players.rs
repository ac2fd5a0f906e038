//! How the simulated players choose their moves.

use super::playout::{Move, Playout};
use crate::game::grid::Placement;
use crate::game::network::{Meeple, Node, NodeId, Player};
use crate::game::scoring::Award;
use crate::game::table::Table;
use crate::model::{Figure, Spot, State};

/// How a simulated player plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Strategy {
    /// Any legal move, each as likely as another
    Random,
    /// The move that does most for its lead, looking no further than this turn
    Greedy,
}

impl Strategy {
    pub fn name(self) -> &'static str {
        if self == Self::Random { "random" } else { "greedy" }
    }
}

/// What the greedy player thinks a free follower will earn over a whole game, in points.
const FOLLOWER_WORTH: f64 = 4.0;
/// A farmer never comes back, so it costs this many times as much.
const FARMER_COST: f64 = 2.5;

/// The figures that may go on the tile that was just laid, among those that the player has left.
fn deployments(table: &Table<'_>, owner: Player, left: &[Figure]) -> impl Iterator<Item = (NodeId, Meeple)> {
    (table.tiles.last().into_iter().flat_map(|laid| laid.nodes()))
        .flat_map(move |node| left.iter().map(move |&figure| (node, Meeple { owner, figure })))
        .filter(|&(node, meeple)| table.check_figure(node, meeple).is_ok())
}

fn pick<T: Copy>(rng: &mut fastrand::Rng, choices: &[T]) -> T {
    // `usize` would draw other numbers on a 32-bit machine.
    choices[rng.u32(..choices.len() as u32) as usize]
}

impl Playout<'_> {
    fn strategy(&self) -> Strategy {
        self.settings.players[self.player().0]
    }

    /// The kinds of figure that the player still has.
    fn figures_left(&self) -> Vec<Figure> {
        let out = |figure| {
            self.table.standing().filter(|&(_, other)| other == Meeple { owner: self.player(), figure }).count()
        };
        self.deck
            .figures
            .iter()
            .filter(|stock| out(stock.figure) < stock.count as usize)
            .map(|stock| stock.figure)
            .collect()
    }

    /// Chooses among the legal placements of some tiles. There is at least one.
    pub(super) fn choose_placement(&mut self, options: &[(usize, Placement)]) -> Move {
        let (card, placement) = match self.strategy() {
            Strategy::Random => pick(&mut self.rng, options),
            Strategy::Greedy => {
                let (left, judge) = (self.figures_left(), self.judge());
                let before = judge.outlooks(&self.table);
                let try_out = |&(card, placement): &(usize, Placement)| {
                    let piece = &self.deck.cards[card].piece;
                    self.table.trial(piece, placement, |table| judge.placement(table, &left, &before))
                };
                let merits: Vec<f64> = options.iter().map(try_out).collect();
                let most = merits.iter().copied().fold(f64::MIN, f64::max);
                let best: Vec<_> = options.iter().zip(merits).filter(|&(_, merit)| merit > most - 1e-9).collect();
                *pick(&mut self.rng, &best).0
            }
        };
        Move { player: Some(self.player()), card, placement, figure: None, escape: None }
    }

    /// Chooses a figure for the tile that was just laid, or none.
    pub(super) fn choose_figure(&mut self) -> Option<(NodeId, Meeple)> {
        let left = self.figures_left();
        match self.strategy() {
            Strategy::Random => {
                let choices: Vec<_> = deployments(&self.table, self.player(), &left).map(Some).chain([None]).collect();
                pick(&mut self.rng, &choices)
            }
            Strategy::Greedy => self.judge().best_figure(&self.table, &left).map(|(choice, _)| choice),
        }
    }

    /// Chooses a figure to take back at the end of the turn, or none.
    pub(super) fn choose_escape(&mut self) -> Option<NodeId> {
        let (table, player) = (&self.table, self.player());
        let may_leave = |&(node, meeple): &(NodeId, Meeple)| meeple.owner == player && table.has_way_out(node);
        let free: Vec<NodeId> = table.standing().filter(may_leave).map(|(node, _)| node).collect();
        free.first()?;
        match self.strategy() {
            Strategy::Random => pick(&mut self.rng, &free.into_iter().map(Some).chain([None]).collect::<Vec<_>>()),
            Strategy::Greedy => {
                let judge = self.judge();
                free.into_iter().find(|&node| judge.worth(table, node, &[]) < judge.cost(table, node))
            }
        }
    }

    /// Whether to play a tile from the hand in place of a draw. Both players spread theirs over the turns that are left.
    pub(super) fn prefers_hand(&mut self, tiles_in_hand: usize) -> bool {
        // Only those draws count after which the turn comes round again.
        let draws_left = (self.pile.len() - 1) / self.settings.players.len();
        self.rng.u32(..(draws_left + tiles_in_hand) as u32) < tiles_in_hand as u32
    }

    fn judge(&self) -> Judge {
        let remaining = self.pile.len() as f64 / self.deck.pile.len() as f64;
        Judge { player: self.player(), rivals: self.settings.players.len() - 1, remaining }
    }
}

/// The greedy player's view of the table, in points.
#[derive(Clone, Copy)]
struct Judge {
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
    fn still_holds(&self, table: &Table<'_>) -> bool {
        let now = table.network.node(self.root);
        let may_gain = matches!(table.part(self.root).spot, Spot::Farm(_)) && !table.just_completed.is_empty();
        (now.size, now.open) == (self.size, self.open) && !may_gain
    }
}

impl Judge {
    /// The rivals' points count against the player's own, by their average.
    fn weight(self, player: Player) -> f64 {
        if player == self.player { 1.0 } else { -1.0 / self.rivals as f64 }
    }

    /// An open feature is worth something between its two scores: less, the more openings it has and the later it is.
    fn expected(self, table: &Table<'_>, node: NodeId, score: impl Fn(State) -> f64) -> f64 {
        let open = table.network.node(table.network.root(node)).open;
        match table.part(node).spot {
            Spot::Farm(_) => score(State::Incomplete),
            _ if open == 0 => score(State::Completed),
            _ => {
                let chance = self.remaining.sqrt() / (1.0 + 0.5 * f64::from(open));
                chance * score(State::Completed) + (1.0 - chance) * score(State::Incomplete)
            }
        }
    }

    fn worth(self, table: &Table<'_>, node: NodeId, figures: &[Figure]) -> f64 {
        self.expected(table, node, |state| table.value(node, state, self.player, figures).points.into())
    }

    /// What is lost by having a follower stand there.
    fn cost(self, table: &Table<'_>, node: NodeId) -> f64 {
        match table.part(node).spot {
            Spot::Farm(_) => FARMER_COST * FOLLOWER_WORTH * self.remaining,
            _ if table.state_of(table.network.root(node)) == State::Completed => 0.0,
            _ => 0.5 * FOLLOWER_WORTH * self.remaining,
        }
    }

    fn best_figure(self, table: &Table<'_>, left: &[Figure]) -> Option<((NodeId, Meeple), f64)> {
        let gain = |(node, meeple): (NodeId, Meeple)| match meeple.figure.strength() {
            0 => self.worth(table, node, &[meeple.figure]) - self.worth(table, node, &[]),
            _ => self.worth(table, node, &[meeple.figure]) - self.cost(table, node),
        };
        let gains = deployments(table, self.player, left).map(|choice| (choice, gain(choice)));
        gains.filter(|&(_, gain)| gain > 0.0).reduce(|best, other| if other.1 > best.1 { other } else { best })
    }

    fn lead(self, awards: &[Award<'_>]) -> f64 {
        awards.iter().map(|award| self.weight(award.player) * f64::from(award.points)).sum()
    }

    fn outlook(self, table: &Table<'_>, root: NodeId) -> Outlook {
        let &Node { size, open, .. } = table.network.node(root);
        Outlook {
            root,
            size,
            open,
            lead: self.expected(table, root, |state| self.lead(&table.awards_for(root, state))),
        }
    }

    fn outlooks(self, table: &Table<'_>) -> Vec<Outlook> {
        table.held_features().into_iter().map(|root| self.outlook(table, root)).collect()
    }

    /// The player's lead once the tile that was just laid has had its best figure and has scored.
    fn placement(self, table: &mut Table<'_>, left: &[Figure], before: &[Outlook]) -> f64 {
        let figure = self.best_figure(table, left).map_or(0.0, |(_, gain)| gain);
        let scored = self.lead(&table.settle(self.player));
        let held = |root| {
            let known = before.iter().find(|outlook| outlook.root == root && outlook.still_holds(table));
            known.map_or_else(|| self.outlook(table, root).lead, |outlook| outlook.lead)
        };
        let costs = table.standing().map(|(node, meeple)| self.weight(meeple.owner) * self.cost(table, node));
        figure + scored + table.held_features().into_iter().map(held).sum::<f64>() - costs.sum::<f64>()
    }
}
