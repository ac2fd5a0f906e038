//! What a table is worth to a player who tries, in points of their lead over the average rival.

use crate::game::{Deck, Effect, Event, FigureId, Game, Meeple, NodeId, Occasion, Player, Rulebook, Table};
use crate::model::*;

/// What a free follower is thought to earn over a whole game, in points.
const FOLLOWER_WORTH: f64 = 4.0;
/// The share of that which is lost by standing on something that can be completed.
const FOLLOWER_COST: f64 = 0.5;
/// The same for one who never comes back.
const FARMER_COST: f64 = 2.5;
/// A figure that has few places to go is less missed.
const SPECIALIST_SHARE: f64 = 0.5;
/// How much each open side lengthens the odds against a feature's completion.
const ODDS_PER_OPENING: f64 = 0.5;
/// About what a turn scores in the base game.
const TURN_WORTH: f64 = 2.5;
/// A counter may come to matter even where it would score nothing now.
const COUNTER_WORTH: f64 = 0.5;
/// How much of a lead in what scores at the end is thought to be lost again over a whole game.
const LEAD_DECAY: f64 = 0.5;

/// The rules that make it worth more or less to have a figure on a feature, found once for all games.
pub(super) struct Stakes {
    /// Indexes into the rulebook's events: for a feature that is completed, left open, and added to.
    completed: Vec<usize>,
    incomplete: Vec<usize>,
    extended: Vec<usize>,
    /// Those that are tried once, when the game ends.
    closing: Vec<usize>,
    /// Whether some rule tells apart features that are of one size, places that join the same features, or the turns of a
    /// tile that join the same features.
    pub minds_features: bool,
    pub minds_places: bool,
    pub minds_turning: bool,
    pile: usize,
}

impl Stakes {
    pub fn new(deck: &Deck) -> Self {
        let book: &Rulebook = &deck.kit.book;
        let needs_a_figure = |rule: &EventRule| {
            matches!(rule.audience, Audience::Holders | Audience::EachFigure) || !rule.figures.is_empty()
        };
        let those = |moments: &[Moment], wanted: &dyn Fn(&EventRule) -> bool| -> Vec<usize> {
            moments
                .iter()
                .flat_map(|&moment| book.at(moment))
                .copied()
                .filter(|&rule| wanted(&book.events[rule]))
                .collect()
        };
        let completed = those(&[Moment::Completed], &needs_a_figure);
        let incomplete = those(&[Moment::Incomplete, Moment::End], &needs_a_figure);
        let extended = those(&[Moment::Laid], &needs_a_figure);
        let closing = those(&[Moment::End], &|rule| rule.features.is_none());
        let events = || book.events.iter().filter(|rule| !rule.illegal);
        let completions =
            book.rules.complete.iter().flat_map(|rule| &rule.conditions).map(|condition| &condition.count);
        let counts: Vec<&Count> = events()
            .flat_map(EventRule::counts)
            .chain(book.rules.score.iter().flat_map(ScoreRule::counts))
            .chain(completions)
            .collect();
        let minds_rings =
            events().flat_map(EventRule::units).any(|unit| matches!(unit, Unit::Neighbour | Unit::Around(_)))
                || book.rules.score.iter().flat_map(|rule| &rule.rates).any(|rate| matches!(rate.per, Unit::Around(_)));
        let farm_units = &book.features[book.feature_index(&Feature::Farm)].units;
        Self {
            completed,
            incomplete,
            extended,
            closing,
            minds_features: book.rules.may_look_far() || farm_units.contains(&Unit::Space),
            minds_places: minds_rings || counts.iter().any(|count| matches!(count.region, Region::Footprint(_))),
            minds_turning: book.packs.iter().any(|pack| !pack.rules.footprints.is_empty())
                || counts.iter().any(|count| count.count == Counted::UTurns),
            pile: deck.pile.len(),
        }
    }
}

/// One player's view in one turn.
#[derive(Clone, Copy)]
pub(super) struct Outlook<'a> {
    pub player: Player,
    pub stakes: &'a Stakes,
    /// What a rival's point counts for.
    rival_weight: f64,
    /// The share of the pile that is still to be drawn.
    remaining: f64,
    /// The chance that a feature which lacks nothing but time is completed.
    time: f64,
}

impl<'a> Outlook<'a> {
    pub fn new(game: &Game, stakes: &'a Stakes, player: Player) -> Self {
        let remaining = game.pile().len() as f64 / stakes.pile as f64;
        let rival_weight = -1.0 / (game.players() - 1).max(1) as f64;
        Self { player, stakes, rival_weight, remaining, time: remaining.sqrt() }
    }

    pub fn weight(self, player: Player) -> f64 {
        if player == self.player { 1.0 } else { self.rival_weight }
    }

    /// Figures that go home are not counted here, but by what stays on the table.
    pub fn of_events(self, events: &[Event]) -> f64 {
        let worth = |event: &Event| match *event {
            Event::Scored(ref award) => self.weight(award.player) * award.points as f64,
            Event::Ruled { player, effect: Effect::Again, .. } => self.weight(player) * TURN_WORTH,
            Event::Ruled { player, effect: Effect::Gained { amount, .. }, .. } => {
                self.weight(player) * COUNTER_WORTH * amount as f64
            }
            _ => 0.0,
        };
        events.iter().map(worth).sum()
    }

    fn foreseen(self, table: &Table, rules: &[usize], mover: Option<Player>, feature: Option<NodeId>) -> f64 {
        if rules.is_empty() {
            return 0.0;
        }
        let mut events = Vec::new();
        for &rule in rules {
            table.foresee(Occasion { rule, mover, feature, picked: None }, &mut events);
        }
        self.of_events(&events)
    }

    /// What the rules for the end of the game promise, beside those for features.
    pub fn of_ending(self, table: &Table) -> f64 {
        self.foreseen(table, &self.stakes.closing, None, None) * (1.0 - LEAD_DECAY * self.remaining)
    }

    /// An open feature is worth something between its two scores: less, the more openings it has and the later it is.
    pub fn of_feature(self, table: &Table, root: NodeId) -> f64 {
        let (majority, node) = (table.majority(root), table.network.node(root));
        let score = |state, rules| {
            let points = majority
                .iter()
                .map(Player)
                .map(|player| self.weight(player) * f64::from(table.value(root, state, player)));
            points.sum::<f64>() + self.foreseen(table, rules, Some(self.player), Some(root))
        };
        let completed = || score(State::Completed, &self.stakes.completed);
        if node.open == 0 {
            return completed();
        }
        let growth = node
            .holders
            .iter()
            .map(|holder| self.foreseen(table, &self.stakes.extended, Some(Player(holder)), Some(root)));
        let (growth, incomplete) = (self.time * growth.sum::<f64>(), score(State::Incomplete, &self.stakes.incomplete));
        if table.rules_for(root).never_completes() {
            return growth + incomplete;
        }
        let chance = self.time / (1.0 + ODDS_PER_OPENING * f64::from(node.open));
        growth + chance * completed() + (1.0 - chance) * incomplete
    }

    /// What its owner loses by having a figure stand on a feature.
    pub fn cost(self, table: &Table, node: NodeId, figure: FigureId) -> f64 {
        let kind = table.kit.book.figure(figure);
        if kind.like.is_helper() {
            return 0.0;
        }
        let share = if table.rules_for(node).never_completes() { FARMER_COST } else { FOLLOWER_COST };
        share * FOLLOWER_WORTH * self.remaining * if kind.on.is_empty() { 1.0 } else { SPECIALIST_SHARE }
    }

    /// What all the figures on the table cost.
    pub fn costs(self, table: &Table) -> f64 {
        table
            .standing()
            .map(|(node, Meeple { owner, figure })| self.weight(owner) * self.cost(table, node, figure))
            .sum()
    }
}
