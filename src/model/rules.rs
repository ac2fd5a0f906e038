//! A pack's rules, with every name settled. The doc comments become the descriptions in the export's schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Condition, Count, EventRule, Feature, Figure, Footprint, Rate, SiteKind, State, Subject, Tile, TileChoice,
    Unordered,
};
use crate::diag::Span;

/// The rules that one pack adds to those of the packs that it requires.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Rules {
    /// What features score. A follower may hold only what an entry names.
    pub score: Vec<ScoreRule>,
    /// Cities that count more than once, or not at all, for farms.
    pub supply: Vec<SupplyRule>,
    /// Ways out of a feature.
    pub escape: Vec<EscapeRule>,
    /// Points for whoever places a tile.
    pub bonus: Vec<BonusRule>,
    /// Tiles that may go only in certain places.
    pub place: Vec<PlaceRule>,
    /// Tiles that are held and played in place of a draw.
    pub hand: Vec<HandRule>,
    /// Each player's figures. A number replaces that of a required pack.
    pub figures: Vec<Stock>,
    /// What the builder, the pig and figures like them may join.
    pub helpers: Vec<HelperRule>,
    /// What happens at certain moments, in this order.
    pub event: Vec<EventRule>,
    /// Kinds of site that are not completed by the eight spaces around them. The last for a kind holds.
    pub complete: Vec<CompletionRule>,
    /// Tiles that are drawn before the pile, a stack at a time. A tile that two choose is in the later.
    pub stack: Vec<TileChoice>,
    /// The tiles that a game starts with, in place of a start tile.
    pub tableau: Vec<TableauTile>,
    /// The figures that the pack declares.
    pub figure_kinds: Vec<Figure>,
    /// The footprints that the pack declares.
    pub footprints: Vec<Footprint>,
    /// Rules that are only stated in words, and that no score or playtest follows.
    pub by_hand: Vec<ManualRule>,
}

/// Points for a feature. The rates of all the rules that apply add up, and none goes below zero.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct ScoreRule {
    #[serde(flatten)]
    pub subject: Subject,
    /// The one state in which it applies, if not in both.
    pub when: Option<State>,
    /// A figure that the scoring player must have on the feature.
    pub figure: Option<String>,
    /// All of these must hold.
    #[serde(rename = "if")]
    pub conditions: Unordered<Condition>,
    /// What it adds to the rates.
    pub rates: Unordered<Rate>,
    /// What the feature's whole score is multiplied by: `points` for each.
    pub times: Option<Rate>,
    /// What that is then divided by, rounding up.
    pub divide: u32,
}

/// When a kind of site is completed.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct CompletionRule {
    /// The kind.
    pub site: SiteKind,
    /// It is completed by the first tile after which all of these hold. With none, it never is.
    #[serde(rename = "if")]
    pub conditions: Unordered<Condition>,
}

/// A tile that lies on the table when a game starts.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub(crate) struct TableauTile {
    /// The id of its pack.
    pub pack: String,
    /// Its id.
    pub tile: String,
    /// Its space: x grows east and y south.
    pub at: [i32; 2],
    /// Degrees clockwise.
    pub rotation: i32,
    /// Where `at` is written.
    #[serde(skip)]
    pub span: Span,
}

impl PartialEq for TableauTile {
    fn eq(&self, other: &Self) -> bool {
        (&self.pack, &self.tile, self.at, self.rotation) == (&other.pack, &other.tile, other.at, other.rotation)
    }
}

/// A rule that players follow by themselves.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct ManualRule {
    /// What it is called.
    pub name: String,
    /// What it says.
    pub text: String,
}

/// How often a completed feature counts for the farms beside it. Several rules multiply.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub(crate) struct SupplyRule {
    #[serde(flatten)]
    pub subject: Subject,
    /// How many times it counts.
    pub times: u32,
    /// Where `times` is written.
    #[serde(skip)]
    pub span: Span,
}

impl PartialEq for SupplyRule {
    fn eq(&self, other: &Self) -> bool {
        self.subject == other.subject && self.times == other.times
    }
}

/// A way out for one figure at the end of each of its owner's turns, from a tile on which the feature has the marks.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct EscapeRule {
    #[serde(flatten)]
    pub subject: Subject,
    /// One of these must lie in a space around that tile.
    pub through: Unordered<SiteKind>,
}

/// Points for whoever places a tile.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct BonusRule {
    /// What a score sheet calls it.
    pub name: String,
    /// The tiles that earn it.
    pub tiles: TileChoice,
    /// What must already lie in a space around the tile.
    pub near: Option<TileChoice>,
    /// What is counted on the tile.
    pub rates: Unordered<Rate>,
    /// What the sum is multiplied by.
    pub times: Option<Multiplier>,
}

/// `neighbours`: the number of occupied spaces around the tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Multiplier {
    Neighbours,
}

/// Where some tiles may go.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct PlaceRule {
    /// The tiles that it is for.
    pub tiles: TileChoice,
    /// The only kind of place that they may go in.
    pub only: Restriction,
}

/// `hole`: every space beside the tile's own is occupied, by a whole tile or at least a half.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Restriction {
    Hole,
}

/// Tiles that are dealt to the players. Those left over stay out of the game.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct HandRule {
    /// The tiles that it is for.
    pub tiles: TileChoice,
    /// The tiles for each player: with one player, with two, and so on. The last holds for any more.
    #[schemars(with = "Vec<u32>")]
    pub each: [u32; 6],
}

/// How many of a figure each player has.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Stock {
    /// Which figure.
    pub figure: String,
    /// How many.
    pub count: u32,
}

/// A feature that a builder or pig may join, if its owner holds it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct HelperRule {
    /// The builder, the pig or a figure like them.
    pub figure: String,
    /// What it may join.
    pub feature: Feature,
}

impl Rules {
    pub fn extend(&mut self, more: &Self) {
        let Self {
            score,
            supply,
            escape,
            bonus,
            place,
            hand,
            figures,
            helpers,
            event,
            complete,
            stack,
            tableau,
            figure_kinds,
            footprints,
            by_hand,
        } = more.clone();
        self.score.extend(score);
        self.supply.extend(supply);
        self.escape.extend(escape);
        self.bonus.extend(bonus);
        self.place.extend(place);
        self.hand.extend(hand);
        self.figures.extend(figures);
        self.helpers.extend(helpers);
        self.event.extend(event);
        self.complete.extend(complete);
        self.stack.extend(stack);
        self.tableau.extend(tableau);
        self.figure_kinds.extend(figure_kinds);
        self.footprints.extend(footprints);
        self.by_hand.extend(by_hand);
    }

    /// Whether some rule has a count, which may look at the whole table.
    pub fn may_look_far(&self) -> bool {
        !self.event.is_empty() || !self.complete.is_empty() || self.score.iter().any(ScoreRule::has_counts)
    }
    /// Whether some rule is about something on a tile. `pack` is the id of the tile's pack.
    pub fn single_out(&self, pack: &str, tile: &Tile) -> bool {
        let is_on_tile = |subject: &Subject| {
            (subject.feature == Feature::Farm || tile.has(subject.feature.name()))
                && subject.with.iter().all(|mark| tile.has(&mark.name))
        };
        let mut subjects = (self.score.iter().map(|rule| &rule.subject))
            .chain(self.supply.iter().map(|rule| &rule.subject))
            .chain(self.escape.iter().map(|rule| &rule.subject));
        let mut choices = (self.bonus.iter().map(|rule| &rule.tiles))
            .chain(self.place.iter().map(|rule| &rule.tiles))
            .chain(self.hand.iter().map(|rule| &rule.tiles))
            .chain(self.event.iter().filter_map(|rule| rule.tile.as_ref()))
            .chain(&self.stack);
        subjects.any(is_on_tile) || choices.any(|tiles| tiles.admits(pack, tile))
    }
}

impl ScoreRule {
    pub fn counts(&self) -> impl Iterator<Item = &Count> {
        let counted = self.rates.iter().chain(&self.times).filter_map(|rate| rate.per.count());
        counted.chain(self.conditions.iter().map(|condition| &condition.count))
    }

    pub fn has_counts(&self) -> bool {
        self.counts().next().is_some()
    }

    /// Whether some feature could fall under both rules.
    pub fn overlaps(&self, other: &Self) -> bool {
        let excludes =
            |one: &Self, other: &Self| one.subject.with.iter().any(|mark| other.subject.without.contains(mark));
        self.subject.feature == other.subject.feature
            && self.when.zip(other.when).is_none_or(|(one, other)| one == other)
            && !excludes(self, other)
            && !excludes(other, self)
    }
}

impl HandRule {
    pub fn tiles_each(&self, players: usize) -> u32 {
        self.each[players.clamp(1, self.each.len()) - 1]
    }
}
