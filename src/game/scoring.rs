//! Points: for completed features, for a placement, and at the end. No pack, terrain or mark is named here.
//!
//! Sums and products saturate, and [`Award::check`] refuses a result that has.

use super::award::{Award, Detail, Source};
use super::grid::Space;
use super::network::{NodeId, Player};
use super::rulebook::Circumstances;
use super::table::{Laid, Table};
use crate::model::*;

/// Collects what goes into an award. A player who weighs its moves wants only the points, and passes none.
type Details<'a> = Option<&'a mut Vec<Detail>>;

impl Table {
    pub fn state_of(&self, root: NodeId) -> State {
        if self.network.node(root).open == 0 { State::Completed } else { State::Incomplete }
    }

    /// The number of spaces that a feature occupies.
    pub fn size_of(&self, root: NodeId) -> u32 {
        let mut spaces = Vec::with_capacity(self.network.node(root).size as usize);
        spaces.extend(self.network.members(root).flat_map(|node| self.spaces_of(node)));
        spaces.sort_unstable();
        spaces.dedup();
        spaces.len() as u32
    }

    fn marks_on(&self, root: NodeId) -> Vec<&Mark> {
        self.network.members(root).flat_map(|node| &self.part(node).marks).collect()
    }

    /// Scores what the last tile completed and earned, and sends those figures home.
    pub fn settle(&mut self, player: Player) -> Vec<Award> {
        let mut awards = Vec::new();
        for index in 0..self.just_completed.len() {
            let root = self.just_completed[index];
            if !self.holders(root).is_empty() {
                awards.extend(self.awards_for(root));
                self.send_home(root);
            }
        }
        if let Some(laid) = self.tiles.last() {
            let earned = (0..self.kit.book.rules.bonus.len()).filter_map(|bonus| self.bonus(laid, bonus, player));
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
    pub(super) fn final_awards(&self) -> Vec<Award> {
        self.held_features().into_iter().flat_map(|root| self.awards_for(root)).collect()
    }

    /// The players who score a feature, each with their figures on it.
    pub fn majority(&self, root: NodeId) -> Vec<(Player, Vec<Figure>)> {
        let mut holders: Vec<_> = self.holders(root).iter().map(|player| (Player(player), Vec::new())).collect();
        for (_, meeple) in self.figures_on(root) {
            if let Some((_, figures)) = holders.iter_mut().find(|(player, _)| *player == meeple.owner) {
                figures.push(meeple.figure);
            }
        }
        let strength = |figures: &[Figure]| figures.iter().map(|figure| figure.strength()).sum::<u32>();
        let most = holders.iter().map(|(_, figures)| strength(figures)).max();
        holders.retain(|(_, figures)| Some(strength(figures)) == most);
        holders
    }

    fn awards_for(&self, root: NodeId) -> impl Iterator<Item = Award> {
        let state = self.state_of(root);
        self.majority(root).into_iter().map(move |(player, figures)| {
            let own = self.figures_on(root).filter(|(_, meeple)| meeple.owner == player);
            let oldest = own.map(|(node, _)| node).min().unwrap_or(root);
            let mut details = Vec::new();
            let points = self.reckon(root, state, &figures, Some(&mut details));
            let source = Source::Feature(self.part(root).feature, state);
            Award { player, points, source, at: self.tile_of(oldest).placement.at, details }
        })
    }

    /// What the feature that a node belongs to is worth to a player who scores it with these figures.
    pub fn value(&self, node: NodeId, state: State, figures: &[Figure]) -> u32 {
        self.reckon(self.network.root(node), state, figures, None)
    }

    fn reckon(&self, root: NodeId, state: State, figures: &[Figure], mut details: Details<'_>) -> u32 {
        let (rules, marks) = (self.rules_for(root), self.marks_on(root));
        let now = Circumstances { marks: &marks, state, figures };
        if let Some(details) = &mut details {
            for rule in rules.applying(now) {
                details
                    .extend(rule.subject.with.iter().cloned().map(Detail::Mark).chain(rule.figure.map(Detail::Figure)));
            }
        }
        let mut points = 0_u32;
        for (unit, rate) in rules.rates(now) {
            let plain = |count: u32| (count, count);
            let (count, weight) = match unit {
                Unit::Whole => plain(1),
                Unit::Space => plain(self.size_of(root)),
                Unit::Neighbour => plain(8 - self.network.node(root).open),
                Unit::Mark(mark) => plain(marks.iter().filter(|&&other| other == mark).count() as u32),
                Unit::Around(thing) => plain(self.count_having(self.spaces_of(root).flat_map(Space::around), thing)),
                Unit::Completed(feature) => self.count_supplied(root, feature, details.as_deref_mut()),
            };
            points = points.saturating_add(weight.saturating_mul(rate));
            if let Some(details) = &mut details {
                details.push(Detail::Count(unit.clone(), count));
            }
        }
        points
    }

    /// How many of some spaces hold a tile that has a mark, site or terrain.
    fn count_having(&self, spaces: impl Iterator<Item = Space>, thing: &str) -> u32 {
        let has_it = |tile: usize| self.kit[self.tiles[tile].piece].source.tile().has(thing);
        spaces.filter(|&space| self.tiles_at(space).any(has_it)).count() as u32
    }

    /// How many completed features of one kind a farm borders, and how many plain ones they count for.
    fn count_supplied(&self, farm: NodeId, kind: &Feature, mut details: Details<'_>) -> (u32, u32) {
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
            if let Some(details) = &mut details
                && affected > 0
            {
                details.push(Detail::Supply(Box::new(rule.clone()), affected));
            }
        }
        (cities.len() as u32, weights.into_iter().fold(0, u32::saturating_add))
    }

    /// What the last tile earns by one of the rulebook's bonuses.
    fn bonus(&self, laid: &Laid, index: usize, player: Player) -> Option<Award> {
        let (rules, piece) = (&self.kit.book.rules.bonus, &self.kit[laid.piece]);
        let rule = &rules[index];
        let around = || laid.placement.surroundings(piece.shape);
        let radiates = |tile: usize| self.kit[self.tiles[tile].piece].bonuses[index].radiates;
        let is_near = || around().flat_map(|space| self.tiles_at(space)).any(radiates);
        if !piece.bonuses[index].earns || (rule.near.is_some() && !is_near()) {
            return None;
        }
        let neighbours = around().filter(|&space| self.is_occupied(space)).count() as u32;
        let is_on_tile = |root| self.newest_nodes().any(|node| self.network.root(node) == root);
        let (mut points, mut details) = (0_u32, Vec::new());
        for rate in &rule.rates {
            let count = match &rate.per {
                Unit::Whole => 1,
                Unit::Space => piece.shape.space_count() as u32,
                Unit::Neighbour => neighbours,
                Unit::Around(thing) => self.count_having(around(), thing),
                Unit::Mark(mark) => piece.source.tile().all_marks().filter(|other| other.value == *mark).count() as u32,
                Unit::Completed(feature) => {
                    let alike = self.just_completed.iter().filter(|&&root| self.rules_for(root).feature == *feature);
                    alike.filter(|&&root| is_on_tile(root)).count() as u32
                }
            };
            points = points.saturating_add(count.saturating_mul(rate.points.unsigned_abs()));
            details.push(Detail::Count(rate.per.clone(), count));
        }
        if let Some(Multiplier::Neighbours) = rule.times {
            points = points.saturating_mul(neighbours);
            details.push(Detail::Neighbours(neighbours));
        }
        let first_namesake = rules.iter().position(|other| other.name == rule.name).unwrap_or(index);
        Some(Award { player, points, source: Source::Bonus(first_namesake), at: laid.placement.at, details })
    }
}
