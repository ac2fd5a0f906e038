//! What is counted in each game, added up. Its size does not depend on the number of games.

use std::collections::BTreeMap;

use super::estimate::{PerGame, Ratio};
use super::playout::Playout;
use crate::diag::Diagnostic;
use crate::game::{Deck, Event, Game, Laying, Pattern, Phase, Player, Rulebook, Source, Table};
use crate::model::{Feature, State};

/// A game is cut into this many stretches, by how much of the pile has been drawn.
pub(super) const STAGES: usize = 10;

#[derive(Default)]
pub(super) struct Tally {
    pub games: u64,
    /// Why the points of a game could not be counted, for the first such game.
    pub failure: Option<Diagnostic>,
    pub turns: PerGame,
    pub points: PerGame,
    pub discards: PerGame,
    pub seats: Vec<SeatTally>,
    /// For each piece: the copies discarded, of those drawn.
    pub pieces: Vec<Ratio>,
    /// For each kind of feature.
    pub features: Vec<FeatureTally>,
    /// The points, and their share of all that are gained.
    pub sources: Vec<(Source, PerGame, Ratio)>,
    pub dead_holes: PerGame,
    pub holes: BTreeMap<Pattern, PerGame>,
    pub hands: Vec<HandTally>,
    /// For each of the rulebook's events, the turns in which one with its name did something.
    pub rules: Vec<PerGame>,
    /// For each kind of figure, how often one was set.
    pub figures: Vec<PerGame>,
    /// Whether any square tile fits a pattern, as far as that has been asked.
    fillable: foldhash::HashMap<Pattern, bool>,
}

#[derive(Clone, Default)]
pub(super) struct SeatTally {
    pub points: PerGame,
    pub wins: PerGame,
}

#[derive(Clone, Default)]
pub(super) struct FeatureTally {
    pub count: PerGame,
    pub completed: Ratio,
    pub completed_size: Ratio,
    pub incomplete_size: Ratio,
    /// How many were completed at each size.
    pub sizes: BTreeMap<u32, u64>,
}

#[derive(Clone, Default)]
pub(super) struct HandTally {
    pub played: Ratio,
    pub ever_playable: PerGame,
    pub first_turn: Ratio,
    pub playable: [Ratio; STAGES],
}

/// One game's counts.
struct Counts {
    points: Vec<i64>,
    sources: BTreeMap<Source, i64>,
    /// For each event: the turns in which it did something, and the last of them.
    rules: Vec<(u64, usize)>,
    figures: Vec<u64>,
    /// The tiles on the table. Final scoring counts as one more.
    turn: usize,
    /// For each piece, the copies that players laid.
    laid: Vec<u64>,
    discarded: Vec<u64>,
    stage_turns: [u64; STAGES],
    /// For each hand: the first turn with a place for one of its tiles, and such turns in each stage.
    hands: Vec<(Option<u64>, [u64; STAGES])>,
}

impl Counts {
    fn before_turn(&mut self, deck: &Deck, game: &Game) {
        let Phase::Choose(player) = game.phase() else { return };
        let stage = (deck.pile.len() - game.pile().len()) * STAGES / deck.pile.len();
        self.stage_turns[stage] += 1;
        let is_past_stacks = deck.pile.len() - game.pile().len() >= deck.stacked();
        for (hand, (first, playable)) in deck.hands.iter().zip(&mut self.hands) {
            if is_past_stacks && hand.designs.iter().any(|&piece| game.has_room_for(player, piece)) {
                first.get_or_insert(self.stage_turns.iter().sum());
                playable[stage] += 1;
            }
        }
    }

    fn add(&mut self, event: &Event, book: &Rulebook) {
        match *event {
            Event::Discarded(piece) => self.discarded[piece.0] += 1,
            Event::Laid(Laying { player, piece, .. }) => {
                self.turn += 1;
                self.laid[piece.0] += u64::from(player.is_some());
            }
            Event::Ended => self.turn += 1,
            Event::Deployed(_, figure) => self.figures[figure.0] += 1,
            Event::Scored(ref award) => {
                self.points[award.player.0] += award.points;
                *self.sources.entry(award.source).or_default() += award.points;
                if let Source::Bonus(rule) = award.source {
                    self.note_rule(rule);
                }
            }
            Event::Picked { rule, .. } | Event::Ruled { rule, .. } => self.note_rule(book.first_namesake(rule)),
        }
    }

    fn note_rule(&mut self, rule: usize) {
        let (turns, last) = &mut self.rules[rule];
        *turns += u64::from(std::mem::replace(last, self.turn) != self.turn);
    }
}

fn merge_each<T, U>(ours: &mut [T], theirs: &[U], merge: impl Fn(&mut T, &U)) {
    for (ours, theirs) in ours.iter_mut().zip(theirs) {
        merge(ours, theirs);
    }
}

impl Tally {
    pub fn new(deck: &Deck, players: usize) -> Self {
        let book = &deck.kit.book;
        let held = (0..book.features.len()).filter(|&feature| book.features[feature].can_be_held);
        let features =
            held.flat_map(|feature| [State::Completed, State::Incomplete].map(|state| Source::Feature(feature, state)));
        let sources = features.chain((0..book.events.len()).map(Source::Bonus));
        Self {
            seats: vec![SeatTally::default(); players],
            pieces: vec![Ratio::default(); deck.kit.ids().len()],
            features: vec![FeatureTally::default(); book.features.len()],
            sources: sources.map(|source| (source, PerGame::default(), Ratio::default())).collect(),
            hands: vec![HandTally::default(); deck.hands.len()],
            rules: vec![PerGame::default(); book.events.len()],
            figures: vec![PerGame::default(); book.figures.len()],
            ..Self::default()
        }
    }

    pub fn add_game(&mut self, deck: &Deck, playout: Playout<'_>) {
        let mut counts = Counts {
            points: vec![0; self.seats.len()],
            sources: BTreeMap::new(),
            rules: vec![(0, 0); self.rules.len()],
            figures: vec![0; self.figures.len()],
            turn: 0,
            laid: vec![0; self.pieces.len()],
            discarded: vec![0; self.pieces.len()],
            stage_turns: [0; STAGES],
            hands: vec![Default::default(); deck.hands.len()],
        };
        let game = playout.play(|game| counts.before_turn(deck, game));
        for event in game.history() {
            counts.add(event, &deck.kit.book);
            if let (Some(award), None) = (event.award(), &self.failure) {
                self.failure = award.check(&deck.kit.book).err();
            }
        }
        self.games += 1;
        self.turns.add(counts.laid.iter().sum::<u64>());
        self.discards.add(counts.discarded.iter().sum::<u64>());
        for (piece, sums) in self.pieces.iter_mut().enumerate() {
            sums.add(counts.discarded[piece], counts.discarded[piece] + counts.laid[piece]);
        }
        merge_each(&mut self.rules, &counts.rules, |sums, &(turns, _)| sums.add(turns));
        merge_each(&mut self.figures, &counts.figures, |sums, &set| sums.add(set));
        self.add_points(&counts);
        self.add_features(game.table());
        self.add_holes(deck, &game);
        self.add_hands(deck, &game, &counts);
    }

    fn add_points(&mut self, counts: &Counts) {
        let most = counts.points.iter().max();
        let gained = counts.sources.values().map(|&points| points.max(0).unsigned_abs()).sum();
        self.points.add(counts.points.iter().sum::<i64>());
        for (seat, points) in self.seats.iter_mut().zip(&counts.points) {
            seat.points.add(*points);
            seat.wins.add(u64::from(Some(points) == most));
        }
        for (source, points, share) in &mut self.sources {
            let scored = counts.sources.get(source).copied().unwrap_or_default();
            points.add(scored);
            share.add(scored, gained);
        }
    }

    fn add_features(&mut self, table: &Table) {
        // For each kind, completed and not: how many, and their spaces.
        let mut counts = vec![[(0_u64, 0_u64); 2]; self.features.len()];
        for root in table.network.roots() {
            let (kind, rules) = (table.part(root).feature, table.rules_for(root));
            if matches!(rules.feature, Feature::Site(_)) && !rules.can_be_held || rules.feature == Feature::Farm {
                continue;
            }
            let (state, size) = (table.state_of(root), table.size_of(root));
            let (count, spaces) = &mut counts[kind][state as usize];
            (*count, *spaces) = (*count + 1, *spaces + u64::from(size));
            if state == State::Completed {
                *self.features[kind].sizes.entry(size).or_default() += 1;
            }
        }
        for (sums, [(completed, completed_spaces), (open, open_spaces)]) in self.features.iter_mut().zip(counts) {
            sums.count.add(completed + open);
            sums.completed.add(completed, completed + open);
            sums.completed_size.add(completed_spaces, completed);
            sums.incomplete_size.add(open_spaces, open);
        }
    }

    fn add_holes(&mut self, deck: &Deck, game: &Game) {
        let mut is_fillable = |wants: Pattern| {
            let fits = || deck.playable.iter().any(|&id| deck.kit[id].fills(wants, &deck.kit.book.sides));
            *self.fillable.entry(wants).or_insert_with(fits)
        };
        let dead = game.openings().filter(|opening| opening.is_empty && !is_fillable(opening.wants));
        let mut dead: Vec<Pattern> = dead.map(|opening| opening.wants.upright()).collect();
        dead.sort_unstable();
        self.dead_holes.add(dead.len() as u64);
        for alike in dead.chunk_by(PartialEq::eq) {
            self.holes.entry(alike[0]).or_default().add(alike.len() as u64);
        }
    }

    fn add_hands(&mut self, deck: &Deck, game: &Game, counts: &Counts) {
        for ((hand, sums), (first, playable)) in deck.hands.iter().zip(&mut self.hands).zip(&counts.hands) {
            let played: u64 = hand.designs.iter().map(|piece| counts.laid[piece.0]).sum();
            let held = (0..game.players()).flat_map(|player| game.hand(Player(player)));
            let kept = held.filter(|piece| hand.designs.contains(piece)).count();
            sums.played.add(played, played + kept as u64);
            sums.ever_playable.add(first.is_some());
            sums.first_turn.add(first.unwrap_or_default(), first.is_some().into());
            for (stage, sums) in sums.playable.iter_mut().enumerate() {
                sums.add(playable[stage], counts.stage_turns[stage]);
            }
        }
    }

    pub fn merged(mut self, other: &Self) -> Self {
        self.games += other.games;
        self.failure = self.failure.or_else(|| other.failure.clone());
        self.turns.merge(&other.turns);
        self.points.merge(&other.points);
        self.discards.merge(&other.discards);
        self.dead_holes.merge(&other.dead_holes);
        for (&pattern, sums) in &other.holes {
            self.holes.entry(pattern).or_default().merge(sums);
        }
        merge_each(&mut self.rules, &other.rules, PerGame::merge);
        merge_each(&mut self.figures, &other.figures, PerGame::merge);
        merge_each(&mut self.pieces, &other.pieces, Ratio::merge);
        merge_each(&mut self.seats, &other.seats, |ours, theirs| {
            ours.points.merge(&theirs.points);
            ours.wins.merge(&theirs.wins);
        });
        merge_each(&mut self.sources, &other.sources, |ours, theirs| {
            ours.1.merge(&theirs.1);
            ours.2.merge(&theirs.2);
        });
        merge_each(&mut self.features, &other.features, |ours, theirs| {
            ours.count.merge(&theirs.count);
            ours.completed.merge(&theirs.completed);
            ours.completed_size.merge(&theirs.completed_size);
            ours.incomplete_size.merge(&theirs.incomplete_size);
            for (&size, count) in &theirs.sizes {
                *ours.sizes.entry(size).or_default() += count;
            }
        });
        merge_each(&mut self.hands, &other.hands, |ours, theirs| {
            ours.played.merge(&theirs.played);
            ours.ever_playable.merge(&theirs.ever_playable);
            ours.first_turn.merge(&theirs.first_turn);
            merge_each(&mut ours.playable, &theirs.playable, Ratio::merge);
        });
        self
    }
}
