//! What is counted in each game, added up. Its size does not depend on the number of games.

use std::collections::BTreeMap;

use super::Deck;
use super::estimate::{PerGame, Ratio};
use super::openings::Pattern;
use super::playout::{Move, Observer, Playout};
use crate::game::scoring::{Award, Source};
use crate::model::{Feature, Shape, State};

/// A game is cut into this many stretches, by how much of the pile has been drawn.
pub(super) const STAGES: usize = 10;

#[derive(Default)]
pub(super) struct Tally {
    pub games: u64,
    pub turns: PerGame,
    pub points: PerGame,
    pub discards: PerGame,
    pub seats: Vec<SeatTally>,
    /// For each card: the copies discarded, of those drawn.
    pub cards: Vec<Ratio>,
    /// For each kind of feature.
    pub features: Vec<FeatureTally>,
    /// The points, and their share of all the points.
    pub sources: Vec<(Source, PerGame, Ratio)>,
    pub dead_holes: PerGame,
    pub holes: BTreeMap<Pattern, PerGame>,
    pub hands: Vec<HandTally>,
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
struct Game {
    points: Vec<u64>,
    sources: BTreeMap<Source, u64>,
    laid: Vec<u64>,
    discarded: Vec<u64>,
    stage_turns: [u64; STAGES],
    /// For each hand: the first turn with a place for one of its tiles, and such turns in each stage.
    hands: Vec<(Option<u64>, [u64; STAGES])>,
}

impl Game {
    fn score(&mut self, awards: &[Award<'_>]) {
        for award in awards {
            self.points[award.player.0] += u64::from(award.points);
            *self.sources.entry(award.source).or_default() += u64::from(award.points);
        }
    }
}

impl Observer for Game {
    fn before_turn(&mut self, game: &Playout<'_>) {
        let stage = (game.deck.pile.len() - game.pile.len()) * STAGES / game.deck.pile.len();
        self.stage_turns[stage] += 1;
        for (hand, (first, playable)) in game.deck.hands.iter().zip(&mut self.hands) {
            if hand.designs.iter().any(|&card| game.placements(card).next().is_some()) {
                first.get_or_insert(game.turn as u64 + 1);
                playable[stage] += 1;
            }
        }
    }

    fn discarded(&mut self, card: usize) {
        self.discarded[card] += 1;
    }

    fn moved(&mut self, _: &Playout<'_>, made: Move, awards: &[Award<'_>]) {
        self.laid[made.card] += u64::from(made.player.is_some());
        self.score(awards);
    }
}

fn merge_each<T>(ours: &mut [T], theirs: &[T], merge: impl Fn(&mut T, &T)) {
    ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| merge(ours, theirs));
}

impl Tally {
    pub fn new(deck: &Deck<'_>, players: usize) -> Self {
        let book = deck.book;
        let held = (0..book.features.len()).filter(|&feature| book.features[feature].can_be_held());
        let features =
            held.flat_map(|feature| [State::Completed, State::Incomplete].map(|state| Source::Feature(feature, state)));
        let sources = features.chain((0..book.rules.bonus.len()).map(Source::Bonus));
        Self {
            seats: vec![SeatTally::default(); players],
            cards: vec![Ratio::default(); deck.cards.len()],
            features: vec![FeatureTally::default(); book.features.len()],
            sources: sources.map(|source| (source, PerGame::default(), Ratio::default())).collect(),
            hands: vec![HandTally::default(); deck.hands.len()],
            ..Self::default()
        }
    }

    pub fn add_game(&mut self, mut playout: Playout<'_>) {
        let deck = playout.deck;
        let mut game = Game {
            points: vec![0; self.seats.len()],
            sources: BTreeMap::new(),
            laid: vec![0; deck.cards.len()],
            discarded: vec![0; deck.cards.len()],
            stage_turns: [0; STAGES],
            hands: vec![Default::default(); deck.hands.len()],
        };
        playout.play(&mut game);
        game.score(&playout.table.final_awards());
        self.games += 1;
        self.turns.add(playout.turn as u64);
        self.discards.add(game.discarded.iter().sum());
        for (card, sums) in self.cards.iter_mut().enumerate() {
            sums.add(game.discarded[card], game.discarded[card] + game.laid[card]);
        }
        self.add_points(&game);
        self.add_features(&playout);
        self.add_holes(&playout);
        self.add_hands(&playout, &game);
    }

    fn add_points(&mut self, game: &Game) {
        let (total, most) = (game.points.iter().sum(), game.points.iter().max());
        self.points.add(total);
        for (seat, points) in self.seats.iter_mut().zip(&game.points) {
            seat.points.add(*points);
            seat.wins.add(u64::from(Some(points) == most));
        }
        for (source, points, share) in &mut self.sources {
            let scored = game.sources.get(source).copied().unwrap_or_default();
            points.add(scored);
            share.add(scored, total);
        }
    }

    fn add_features(&mut self, Playout { table, .. }: &Playout<'_>) {
        // For each kind, completed and not: how many, and their spaces.
        let mut counts = vec![[(0, 0); 2]; self.features.len()];
        for root in table.network.roots() {
            let (kind, rules) = (table.part(root).feature, table.rules_for(root));
            if matches!(rules.feature, Feature::Site(_)) && !rules.can_be_held() || rules.feature == Feature::Farm {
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

    fn add_holes(&mut self, playout: &Playout<'_>) {
        let squares = || playout.deck.playable().filter(|card| card.piece.shape == Shape::Square);
        let mut is_fillable = |wants: Pattern| {
            let fits = || squares().flat_map(|card| card.patterns).any(|[pattern, _]| pattern.matches(wants));
            *self.fillable.entry(wants).or_insert_with(fits)
        };
        let dead = playout.openings.iter().filter(|opening| opening.is_empty && !is_fillable(opening.wants));
        let mut dead: Vec<Pattern> = dead.map(|opening| opening.wants.upright()).collect();
        dead.sort_unstable();
        self.dead_holes.add(dead.len() as u64);
        for alike in dead.chunk_by(PartialEq::eq) {
            self.holes.entry(alike[0]).or_default().add(alike.len() as u64);
        }
    }

    fn add_hands(&mut self, playout: &Playout<'_>, game: &Game) {
        for ((hand, sums), (first, playable)) in playout.deck.hands.iter().zip(&mut self.hands).zip(&game.hands) {
            let played = hand.designs.iter().map(|&card| game.laid[card]).sum();
            let kept = playout.held.iter().flatten().filter(|card| hand.designs.contains(card)).count();
            sums.played.add(played, played + kept as u64);
            sums.ever_playable.add(first.is_some().into());
            sums.first_turn.add(first.unwrap_or_default(), first.is_some().into());
            (0..STAGES).for_each(|stage| sums.playable[stage].add(playable[stage], game.stage_turns[stage]));
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.games += other.games;
        self.turns.merge(&other.turns);
        self.points.merge(&other.points);
        self.discards.merge(&other.discards);
        self.dead_holes.merge(&other.dead_holes);
        other.holes.iter().for_each(|(&pattern, sums)| self.holes.entry(pattern).or_default().merge(sums));
        merge_each(&mut self.cards, &other.cards, Ratio::merge);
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
            theirs.sizes.iter().for_each(|(&size, count)| *ours.sizes.entry(size).or_default() += count);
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
