//! Points: for completed features, for a placement, and at the end. No pack, terrain or mark is named here.

use super::grid::Space;
use super::network::{NodeId, Player};
use super::rulebook::Circumstances;
use super::table::{Laid, Table};
use crate::model::*;
use crate::text::words::{self, counted};

/// Points for one player, with what they are for.
#[derive(Debug, Clone)]
pub(crate) struct Award<'a> {
    pub player: Player,
    pub points: u32,
    pub source: Source,
    /// A part of the feature, or of the tile that earned a bonus.
    pub at: Space,
    counts: Vec<(&'a Unit, u32)>,
    remarks: Vec<Remark<'a>>,
}

/// What earns points, by its index in the rulebook.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Source {
    Feature(usize, State),
    /// Bonuses that share a name are one source, under the first of them.
    Bonus(usize),
}

/// What earns points, for a script: either a feature in a state, or a bonus.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, schemars::JsonSchema)]
pub(crate) struct Origin {
    /// The kind of feature, such as "city" or "farm".
    pub feature: Option<String>,
    /// The feature's state. A farm is always incomplete.
    pub state: Option<State>,
    /// The name of the bonus.
    pub bonus: Option<String>,
}

/// Something that changed the points.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Remark<'a> {
    Mark(&'a Mark),
    Figure(Figure),
    /// This many of a farm's cities fall under the rule.
    Supply(&'a SupplyRule, u32),
    Neighbours(u32),
}

impl<'a> Table<'a> {
    pub fn state_of(&self, root: NodeId) -> State {
        if self.network.node(root).open == 0 { State::Completed } else { State::Incomplete }
    }

    /// The number of spaces that a feature occupies.
    pub fn size_of(&self, root: NodeId) -> u32 {
        let mut spaces: Vec<Space> = self.network.members(root).flat_map(|node| self.spaces_of(node)).collect();
        spaces.sort_unstable();
        spaces.dedup();
        spaces.len() as u32
    }

    fn marks_on(&self, root: NodeId) -> Vec<&'a Mark> {
        self.network.members(root).flat_map(|node| &self.part(node).marks).collect()
    }

    /// Scores what the last tile completed and earned, and sends those figures home.
    pub fn settle(&mut self, player: Player) -> Vec<Award<'a>> {
        let mut awards = Vec::new();
        for index in 0..self.just_completed.len() {
            let root = self.just_completed[index];
            if !self.holders(root).is_empty() {
                awards.extend(self.awards_for(root, State::Completed));
                self.send_home(root);
            }
        }
        if let Some(laid) = self.tiles.last() {
            let earned = (0..laid.piece.bonuses.len()).filter_map(|bonus| self.bonus(laid, bonus, player));
            awards.extend(earned.filter(|award| award.points > 0));
        }
        awards
    }

    /// The roots of the features that have figures on them, in the order of their oldest.
    pub fn held_features(&self) -> Vec<NodeId> {
        let mut seen = foldhash::HashSet::default();
        self.standing().map(|(node, _)| self.network.root(node)).filter(|&root| seen.insert(root)).collect()
    }

    /// Scores every figure that still stands.
    pub fn final_awards(&self) -> Vec<Award<'a>> {
        self.held_features().into_iter().flat_map(|root| self.awards_for(root, self.state_of(root))).collect()
    }

    /// What a feature gives each player of its majority.
    pub fn awards_for(&self, root: NodeId, state: State) -> Vec<Award<'a>> {
        let meeples: Vec<_> = self.figures_on(root).collect();
        let own = |player| meeples.iter().filter(move |(_, meeple)| meeple.owner == player);
        let strength = |player| own(player).map(|(_, meeple)| meeple.figure.strength()).sum::<u32>();
        let players = self.holders(root).iter().map(Player);
        let most = players.clone().map(strength).max();
        let award = |player| {
            let figures: Vec<Figure> = own(player).map(|(_, meeple)| meeple.figure).collect();
            let oldest = own(player).map(|&(node, _)| node).min().unwrap_or(root);
            self.value(oldest, state, player, &figures)
        };
        players.filter(|&player| Some(strength(player)) == most).map(award).collect()
    }

    /// What the feature that a node belongs to is worth to a player who scores it with these figures.
    pub fn value(&self, node: NodeId, state: State, player: Player, figures: &[Figure]) -> Award<'a> {
        let (rules, root) = (self.rules_for(node), self.network.root(node));
        let marks = self.marks_on(root);
        let now = Circumstances { marks: &marks, state, figures };
        let mut award = Award::new(player, Source::Feature(self.part(node).feature, state), self.tile_of(node));
        for rule in rules.applying(now) {
            let remarks = rule.subject.with.iter().map(Remark::Mark).chain(rule.figure.map(Remark::Figure));
            remarks.for_each(|remark| award.remark(remark));
        }
        for (unit, rate) in rules.rates(now) {
            let count = match unit {
                Unit::Whole => 1,
                Unit::Space => self.size_of(root),
                Unit::Neighbour => 8 - self.network.node(root).open,
                Unit::Mark(mark) => marks.iter().filter(|&&other| other == mark).count() as u32,
                Unit::Around(thing) => self.count_having(self.spaces_of(root).flat_map(Space::around), thing),
                Unit::Completed(feature) => {
                    self.count_supplied(root, unit, feature, rate, &mut award);
                    continue;
                }
            };
            award.count(unit, count, count, rate);
        }
        award
    }

    /// How many of some spaces hold a tile that has a mark, site or terrain.
    fn count_having(&self, spaces: impl Iterator<Item = Space>, thing: &str) -> u32 {
        spaces.filter(|&space| self.tiles_at(space).any(|tile| self.tiles[tile].piece.source.tile().has(thing))).count()
            as u32
    }

    /// Counts the completed features of one kind that a farm borders.
    fn count_supplied(&self, farm: NodeId, unit: &'a Unit, kind: &Feature, rate: u32, award: &mut Award<'a>) {
        let bordered = |node| self.part(node).borders.iter().map(move |part| self.tile_of(node).node(part));
        let mut cities: Vec<NodeId> = (self.network.members(farm).flat_map(bordered))
            .map(|city| self.network.root(city))
            .filter(|&city| self.state_of(city) == State::Completed && self.rules_for(city).feature == *kind)
            .collect();
        cities.sort_unstable();
        cities.dedup();
        let mut weights = vec![1_u32; cities.len()];
        for rule in cities.first().into_iter().flat_map(|&city| &self.rules_for(city).supply) {
            let mut affected = 0;
            for (&city, weight) in cities.iter().zip(&mut weights) {
                if rule.subject.admits(&self.marks_on(city)) {
                    *weight = weight.saturating_mul(rule.times);
                    affected += 1;
                }
            }
            award.remarks.extend((affected > 0).then_some(Remark::Supply(rule, affected)));
        }
        award.count(unit, cities.len() as u32, weights.into_iter().fold(0, u32::saturating_add), rate);
    }

    fn bonus(&self, laid: &Laid<'a>, index: usize, player: Player) -> Option<Award<'a>> {
        let rule = &self.book.rules.bonus[index];
        let around = || laid.placement.surroundings(laid.piece.shape);
        let radiates = |tile: usize| self.tiles[tile].piece.bonuses[index].radiates;
        let is_near = || around().flat_map(|space| self.tiles_at(space)).any(radiates);
        if !laid.piece.bonuses[index].earns || (rule.near.is_some() && !is_near()) {
            return None;
        }
        let neighbours = around().filter(|&space| self.is_occupied(space)).count() as u32;
        let first_namesake = self.book.rules.bonus.iter().position(|other| other.name == rule.name).unwrap_or(index);
        let mut award = Award::new(player, Source::Bonus(first_namesake), laid);
        for Rate { per: unit, points } in &rule.rates {
            let is_on_tile = |root| laid.nodes().any(|node| self.network.root(node) == root);
            let count = match unit {
                Unit::Whole => 1,
                Unit::Space => laid.piece.shape.spaces(),
                Unit::Neighbour => neighbours as usize,
                Unit::Around(thing) => self.count_having(around(), thing) as usize,
                Unit::Mark(mark) => laid.piece.source.tile().all_marks().filter(|other| other.value == *mark).count(),
                Unit::Completed(feature) => (self.just_completed.iter())
                    .filter(|&&root| self.rules_for(root).feature == *feature && is_on_tile(root))
                    .count(),
            };
            award.count(unit, count as u32, count as u32, points.unsigned_abs());
        }
        if let Some(Multiplier::Neighbours) = rule.times {
            award.points = award.points.saturating_mul(neighbours);
            award.remark(Remark::Neighbours(neighbours));
        }
        Some(award)
    }
}

impl<'a> Award<'a> {
    fn new(player: Player, source: Source, laid: &Laid<'_>) -> Self {
        Self { player, points: 0, source, at: laid.placement.at, counts: Vec::new(), remarks: Vec::new() }
    }

    /// Adds `count` things that together weigh as much as `weight` plain ones.
    fn count(&mut self, unit: &'a Unit, count: u32, weight: u32, rate: u32) {
        self.points = self.points.saturating_add(weight.saturating_mul(rate));
        self.counts.extend((count > 0 && *unit != Unit::Whole).then_some((unit, count)));
    }

    fn remark(&mut self, remark: Remark<'a>) {
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    /// "city, 2 spaces and 1 pennant, besieged".
    pub fn reason(&self, book: &super::Rulebook) -> String {
        let counts = words::and(self.counts.iter().map(|&(unit, count)| counted(count as usize, &unit.noun())));
        let remarks = self.remarks.iter().map(|remark| match *remark {
            Remark::Mark(mark) => mark.to_string(),
            Remark::Figure(figure) => figure.noun().to_owned(),
            Remark::Supply(rule, count) => {
                let which = words::and(&rule.subject.with) + if rule.subject.with.is_empty() { "" } else { " and " };
                format!("{count} {which}counted {}", words::times(rule.times))
            }
            Remark::Neighbours(count) => format!("times {}", counted(count as usize, "neighbour")),
        });
        let phrases = [self.source.name(book), counts].into_iter().chain(remarks);
        phrases.filter(|phrase| !phrase.is_empty()).collect::<Vec<_>>().join(", ")
    }
}

impl Source {
    pub fn origin(self, book: &super::Rulebook) -> Origin {
        match self {
            Self::Feature(index, state) => {
                Origin { feature: Some(book.features[index].feature.to_string()), state: Some(state), bonus: None }
            }
            Self::Bonus(index) => Origin { bonus: Some(book.rules.bonus[index].name.clone()), ..Origin::default() },
        }
    }

    /// "city", "incomplete city", "farm", or a bonus's name.
    pub fn name(self, book: &super::Rulebook) -> String {
        match self {
            Self::Feature(index, state) => match &book.features[index].feature {
                feature if state == State::Incomplete && *feature != Feature::Farm => format!("incomplete {feature}"),
                feature => feature.to_string(),
            },
            Self::Bonus(index) => book.rules.bonus[index].name.clone(),
        }
    }
}
