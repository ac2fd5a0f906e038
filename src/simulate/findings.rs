//! What the games showed. The doc comments become the descriptions in the schema.

use schemars::JsonSchema;
use serde::Serialize;

use super::Estimate;
use super::tally::{FeatureTally, Tally};
use crate::game::{Deck, FeatureRules, Origin, PieceId};
use crate::model::Feature;

/// What the games with one set of packs showed.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Findings {
    /// The ids of the packs in play.
    pub packs: Vec<String>,
    /// The start tile, or the first of a tableau, as `pack/tile`. Null where a game starts with the first tile drawn.
    pub start: Option<String>,
    /// The tiles that lie on the table when a game starts.
    pub start_tiles: usize,
    /// The tiles that are drawn from stacks before the pile.
    pub stacked_tiles: usize,
    /// The names of the rules that are played by hand, and that these games do not follow.
    pub left_out: Vec<String>,
    /// The tiles that players lay in a game.
    pub turns: Estimate,
    /// All the players' points in a game.
    pub points: Estimate,
    /// The tiles discarded in a game, because they fit nowhere.
    pub discards: Estimate,
    /// The empty spaces at the end of a game that no square tile of the packs could fill.
    pub dead_holes: Estimate,
    /// The players, in the order of play.
    pub seats: Vec<Seat>,
    /// Each design of the pile, the most often discarded first.
    pub tiles: Vec<TileFindings>,
    /// Each terrain, and each kind of site that can be held.
    pub features: Vec<FeatureFindings>,
    /// Where the points come from, the greatest first.
    pub sources: Vec<SourceFindings>,
    /// The kinds of dead hole, the commonest first.
    pub holes: Vec<Hole>,
    /// The tiles that are held in hand, by the rule that deals them.
    pub hands: Vec<HandFindings>,
    /// Each bonus, escape and event by its name, with the turns in which it does something. Final scoring is one turn.
    pub rules: Vec<Usage>,
    /// Each kind of figure that the players have, with how often one is set.
    pub figures: Vec<Usage>,
}

/// How often something is used.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Usage {
    /// Its name.
    pub name: String,
    /// The times in a game, for all the players together.
    pub count: Estimate,
}

/// One place in the order of play.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Seat {
    /// Its points in a game.
    pub points: Estimate,
    /// The share of games that it wins, alone or tied.
    pub wins: Estimate,
}

/// One design.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct TileFindings {
    /// `pack/tile`.
    pub tile: String,
    /// The share of its draws that fit nowhere.
    pub discarded: Estimate,
}

/// One kind of feature, held or not.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct FeatureFindings {
    /// Its name.
    pub feature: String,
    /// How many a game ends with.
    pub count: Estimate,
    /// Whether the rules let one be completed at all.
    #[serde(skip)]
    pub can_complete: bool,
    /// The share of those that are completed.
    pub completed: Estimate,
    /// The spaces of a completed one. Null for a site, or if none was.
    pub completed_size: Option<Estimate>,
    /// The spaces of an incomplete one. Null for a site, or if none was.
    pub incomplete_size: Option<Estimate>,
    /// The sizes at which they were completed, smallest first. Empty for a site.
    pub sizes: Vec<SizeCount>,
}

/// The completed features of one size.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct SizeCount {
    /// Their spaces.
    pub size: u32,
    /// How many there were over all the games.
    pub count: u64,
}

/// One way of scoring.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct SourceFindings {
    /// What it is, in words.
    pub source: String,
    #[serde(flatten)]
    pub origin: Origin,
    /// Its points in a game. They may be negative.
    pub points: Estimate,
    /// Its share of all the points that are gained. Negative for a penalty.
    pub share: Estimate,
}

/// Empty spaces that ask for the same terrains, up to rotation.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Hole {
    /// The terrain that each side asks for, clockwise. Null where any will do.
    pub sides: [Option<String>; 4],
    /// How many a game ends with.
    pub count: Estimate,
}

/// The tiles that one rule deals.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct HandFindings {
    /// What a sentence calls them.
    pub name: String,
    /// Each as `pack/tile`.
    pub tiles: Vec<String>,
    /// The share of those dealt that are played. Null if there are too few to deal.
    pub played: Option<Estimate>,
    /// The share of games in which one has a legal place at some time.
    pub ever_playable: Estimate,
    /// The first such turn, in those games.
    pub first_turn: Option<Estimate>,
    /// The share of turns in which one has a legal place, for each tenth of the pile.
    pub playable: Vec<Option<Estimate>>,
}

fn greatest_first<T>(mut list: Vec<T>, key: impl Fn(&T) -> Estimate) -> Vec<T> {
    list.sort_by(|one, other| key(other).mean.total_cmp(&key(one).mean));
    list
}

impl Findings {
    pub(super) fn new(deck: &Deck, tally: &Tally) -> Self {
        let (book, games) = (&deck.kit.book, tally.games);
        let name = |piece: PieceId| deck.kit[piece].source.to_string();
        let drawn = deck.kit.ids().filter(|piece| deck.pile.contains(piece));
        let tiles = drawn
            .filter_map(|piece| Some(TileFindings { tile: name(piece), discarded: tally.pieces[piece.0].share()? }));
        let sources =
            tally.sources.iter().filter(|(_, points, _)| !points.is_zero()).filter_map(|(source, points, share)| {
                Some(SourceFindings {
                    source: source.name(book),
                    origin: source.origin(book),
                    points: points.mean(games),
                    share: share.share()?,
                })
            });

        let holes = tally.holes.iter().map(|(pattern, count)| Hole {
            sides: pattern.edges().map(|kind| book.sides.name(kind)),
            count: count.mean(games),
        });
        let hands = deck.hands.iter().zip(&tally.hands).map(|(hand, sums)| HandFindings {
            name: hand.rule.tiles.phrase(),
            tiles: hand.designs.iter().copied().map(name).collect(),
            played: sums.played.share(),
            ever_playable: sums.ever_playable.share(games),
            first_turn: sums.first_turn.mean(),
            playable: sums.playable.iter().map(|stage| stage.share()).collect(),
        });
        let is_reported = |&rule: &usize| {
            let name = &book.events[rule].name;
            book.first_namesake(rule) == rule && book.events.iter().any(|other| other.name == *name && !other.illegal)
        };
        let rules = (0..book.events.len())
            .filter(is_reported)
            .map(|rule| Usage { name: book.events[rule].name.clone(), count: tally.rules[rule].mean(games) });
        let figures = deck
            .figures
            .iter()
            .map(|&(id, _)| Usage { name: book.figure(id).name.clone(), count: tally.figures[id.0].mean(games) });
        Self {
            packs: book.packs.iter().map(|pack| pack.about.id.clone()).collect(),
            start: deck.start.first().map(|laying| name(laying.piece)),
            start_tiles: deck.start.len().max(1),
            stacked_tiles: deck.stacked(),
            left_out: book.rules.by_hand.iter().map(|rule| rule.name.clone()).collect(),
            turns: tally.turns.mean(games),
            points: tally.points.mean(games),
            discards: tally.discards.mean(games),
            dead_holes: tally.dead_holes.mean(games),
            seats: (tally.seats.iter())
                .map(|seat| Seat { points: seat.points.mean(games), wins: seat.wins.share(games) })
                .collect(),
            tiles: greatest_first(tiles.collect(), |tile| tile.discarded),
            features: (book.features.iter().zip(&tally.features))
                .filter_map(|(rules, sums)| FeatureFindings::new(rules, sums, games))
                .collect(),
            sources: greatest_first(sources.collect(), |source| source.points),
            holes: greatest_first(holes.collect(), |hole| hole.count),
            hands: hands.collect(),
            rules: rules.collect(),
            figures: figures.collect(),
        }
    }
}

impl FeatureFindings {
    fn new(rules: &FeatureRules, sums: &FeatureTally, games: u64) -> Option<Self> {
        let has_size = matches!(rules.feature, Feature::Segment(_));
        Some(Self {
            feature: rules.feature.to_string(),
            can_complete: !rules.never_completes(),
            count: sums.count.mean(games),
            completed: sums.completed.share()?,
            completed_size: sums.completed_size.mean().filter(|_| has_size),
            incomplete_size: sums.incomplete_size.mean().filter(|_| has_size),
            sizes: sums.sizes.iter().filter(|_| has_size).map(|(&size, &count)| SizeCount { size, count }).collect(),
        })
    }
}
