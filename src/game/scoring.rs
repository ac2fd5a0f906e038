//! What features and rates come to. No pack, terrain or mark is named here.
//!
//! Sums and products saturate, and [`Award::check`] refuses a result that has.

use smallvec::SmallVec;

use super::award::{Award, Detail, Source};
use super::features::{Few, distinct};
use super::grid::Space;
use super::network::{Meeple, NodeId, Player};
use super::regions::Scene;
use super::table::Table;
use super::tariff::{FeatureRules, ScoreEntry};
use crate::model::*;

/// Collects what goes into an award. A player who weighs its moves wants only the points, and passes none.
pub(super) type Details<'a> = Option<&'a mut Vec<Detail>>;

impl Table {
    /// For each player who has the majority on a feature.
    pub(super) fn awards_for(&self, root: NodeId) -> impl Iterator<Item = Award> {
        let state = self.state_of(root);
        self.majority(root).iter().map(Player).map(move |player| {
            let own = self.figures_on(root).filter(|(_, meeple)| meeple.owner == player);
            let oldest = own.map(|(node, _)| node).min().unwrap_or(root);
            let mut details = Vec::new();
            let points = self.reckon(root, state, player, self.wanted(&mut details)).into();
            let source = Source::Feature(self.part(root).feature, state);
            Award { player, points, source, at: self.tile_of(oldest).placement.at, details }
        })
    }

    /// Nobody reads the reasons for what is only tried.
    pub(super) fn wanted<'d>(&self, details: &'d mut Vec<Detail>) -> Details<'d> {
        (!self.network.is_in_trial()).then_some(details)
    }

    /// What a feature would be worth to a player who scored it in some state.
    pub fn value(&self, root: NodeId, state: State, player: Player) -> u32 {
        self.reckon(root, state, player, None)
    }

    fn reckon(&self, root: NodeId, state: State, owner: Player, mut details: Details<'_>) -> u32 {
        let (rules, scene) =
            (self.rules_for(root), Scene { player: Some(owner), feature: Some(root), ..Scene::default() });
        let mut entries: SmallVec<[&ScoreEntry; 4]> = SmallVec::new();
        for entry @ ScoreEntry { rule, figure, .. } in &rules.score {
            if rule.when.is_none_or(|when| when == state)
                && figure.is_none_or(|figure| self.has_on(root, Meeple { owner, figure }))
                && rule.subject.admits(|mark| self.bears(root, mark))
                && (rule.conditions.is_empty() || self.holds(&rule.conditions, scene))
            {
                entries.push(entry);
            }
        }
        if let Some(details) = &mut details {
            for ScoreEntry { rule, .. } in &entries {
                details.extend(rule.subject.with.iter().cloned().map(Detail::Mark));
                details.extend(rule.figure.clone().map(Detail::Figure));
                details.extend(rule.conditions.iter().cloned().map(Box::new).map(Detail::Condition));
            }
        }
        let mut points = 0_u32;
        rules.rates(&entries, |unit, rate| {
            points = points.saturating_add(self.measure(unit, scene, details.as_deref_mut()).saturating_mul(rate));
        });
        for times in entries.iter().filter_map(|entry| entry.rule.times.as_ref()) {
            points = points.saturating_mul(self.factor(times, scene, details.as_deref_mut()));
        }
        for divisor in entries.iter().map(|entry| entry.rule.divide).filter(|&divisor| divisor > 1) {
            points = if points == u32::MAX { points } else { points.div_ceil(divisor) };
            if let Some(details) = &mut details {
                details.push(Detail::Divided(divisor));
            }
        }
        points
    }

    pub(super) fn factor(&self, times: &Rate, scene: Scene, details: Details<'_>) -> u32 {
        let factor = self.measure(&times.per, scene, None).saturating_mul(times.points.unsigned_abs());
        if let Some(details) = details {
            details.push(Detail::Times(times.per.clone(), factor));
        }
        factor
    }

    /// How many of a unit the scene's feature has, or without one the tile that was just laid.
    pub(super) fn measure(&self, unit: &Unit, scene: Scene, mut details: Details<'_>) -> u32 {
        let number = match (unit, scene.feature) {
            (Unit::Whole, _) => 1,
            (Unit::Count(count), _) => self.count(count, scene),
            (Unit::Completed(kind), Some(farm)) => return self.supplied(farm, unit, kind, details),
            (Unit::Space, Some(root)) => self.size_of(root),
            (Unit::Mark(mark), Some(root)) => self.count_marks(root, mark),
            (Unit::Neighbour, Some(site)) if self.is_ringed(site) => 8 - self.network.node(site).open,
            (Unit::Neighbour, _) => {
                self.ring(scene).into_iter().filter(|&space| self.is_occupied(space)).count() as u32
            }
            (Unit::Around(thing), _) => {
                let has_it = |tile: usize| self.kit[self.tiles[tile].piece].has(thing);
                self.ring(scene).into_iter().filter(|&space| self.tiles_at(space).any(has_it)).count() as u32
            }
            (Unit::Space, None) => self.tiles.last().map_or(0, |laid| laid.spaces().count() as u32),
            (Unit::Mark(mark), None) => {
                let marks =
                    self.tiles.last().into_iter().flat_map(|laid| self.kit[laid.piece].source.tile().all_marks());
                marks.filter(|other| other.value == *mark).count() as u32
            }
            (Unit::Completed(kind), None) => {
                let is_on_tile = |root| self.newest_nodes().any(|node| self.network.root(node) == root);
                self.just_completed
                    .iter()
                    .filter(|&&root| self.rules_for(root).feature == *kind && is_on_tile(root))
                    .count() as u32
            }
        };
        if let Some(details) = &mut details {
            details.push(Detail::Count(unit.clone(), number));
        }
        number
    }

    /// Whether a feature is a site that the spaces around it complete, so that it keeps count of them.
    fn is_ringed(&self, root: NodeId) -> bool {
        matches!(self.rules_for(root), FeatureRules { feature: Feature::Site(_), completion: None, .. })
    }

    /// The spaces around the scene's site, or without a feature around the tile that was just laid.
    fn ring(&self, scene: Scene) -> Few<Space> {
        match (scene.feature, self.tiles.last()) {
            (Some(site), _) if matches!(self.part(site).spot, Spot::Site(_)) => {
                self.has_looked_far.set(true);
                self.spaces_of(site).next().map(|space| Few::from_slice(&space.around())).unwrap_or_default()
            }
            (None, Some(laid)) => laid.placement.surroundings(laid.shape).collect(),
            _ => Few::new(),
        }
    }

    /// The completed areas that a farm borders.
    fn bordered(&self, farm: NodeId) -> Few<NodeId> {
        if self.completed_areas.len() <= Set::CAPACITY {
            return self.network.node(farm).supplied.iter().map(|number| self.completed_areas[number]).collect();
        }
        let bordered = |node| self.part(node).borders.iter().map(move |part| self.tile_of(node).node(part));
        let areas = self.network.members(farm).flat_map(bordered).map(|area| self.network.root(area));
        distinct(areas.filter(|&area| self.state_of(area) == State::Completed))
    }

    /// How many plain ones the completed areas of one kind that a farm borders count for.
    fn supplied(&self, farm: NodeId, unit: &Unit, kind: &Feature, mut details: Details<'_>) -> u32 {
        if details.is_none()
            && self.completed_areas.len() <= Set::CAPACITY
            && self.network.node(farm).supplied.is_empty()
        {
            return 0;
        }
        let mut areas = self.bordered(farm);
        areas.retain(|area| self.rules_for(*area).feature == *kind);
        let mut weights: Few<u32> = Few::from_elem(1, areas.len());
        for rule in areas.first().into_iter().flat_map(|&area| &self.rules_for(area).supply) {
            let mut affected = 0;
            for (&area, weight) in areas.iter().zip(&mut weights) {
                if rule.subject.admits(|mark| self.bears(area, mark)) {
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
        if let Some(details) = details {
            details.push(Detail::Count(unit.clone(), areas.len() as u32));
        }
        weights.into_iter().fold(0, u32::saturating_add)
    }
}
