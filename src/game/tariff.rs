//! The rules for one kind of feature, set apart so that scoring need not search for them.

use smallvec::SmallVec;

use super::network::FigureId;
use crate::model::*;

#[derive(Debug)]
pub(crate) struct FeatureRules {
    pub feature: Feature,
    /// Whether some rule scores it.
    pub can_be_held: bool,
    pub score: Vec<ScoreEntry>,
    /// What its entries count, each once.
    pub units: Vec<Unit>,
    pub supply: Vec<SupplyRule>,
    /// The figures that may go on it.
    pub figures: Vec<FigureId>,
    /// For a site that is not completed by the spaces around it.
    pub completion: Option<Unordered<Condition>>,
}

#[derive(Debug)]
pub(crate) struct ScoreEntry {
    pub rule: ScoreRule,
    pub figure: Option<FigureId>,
    /// The points for each unit, once, by its index in [`FeatureRules::units`].
    rates: Vec<(usize, i32)>,
}

impl FeatureRules {
    pub(super) fn new(feature: Feature, rules: &Rules, figures: &[Figure]) -> Self {
        let mut units: Vec<Unit> = Vec::new();
        let mut rate = |rate: &Rate| {
            let known = units.iter().position(|unit| *unit == rate.per);
            if known.is_none() {
                units.push(rate.per.clone());
            }
            (known.unwrap_or(units.len() - 1), rate.points)
        };
        let entry = |rule: &ScoreRule| ScoreEntry {
            // A pack that stands in for another may lack a figure, which then is one that nobody has.
            figure: rule
                .figure
                .as_ref()
                .map(|name| FigureId(figures.iter().take_while(|figure| figure.name != *name).count())),
            rates: summed(rule.rates.iter().map(&mut rate)).into_vec(),
            rule: rule.clone(),
        };
        let score: Vec<ScoreEntry> =
            rules.score.iter().filter(|rule| rule.subject.feature == feature).map(entry).collect();
        let is_reserved = figures.iter().any(|figure| figure.reserves.contains(&feature));
        let may_go = |figure: &Figure| {
            if figure.like.is_helper() {
                return rules.helpers.iter().any(|rule| rule.figure == figure.name && rule.feature == feature);
            }
            !score.is_empty() && feature.is_among(&figure.on) && is_reserved == figure.reserves.contains(&feature)
        };
        let completion =
            rules.complete.iter().rfind(|rule| matches!(&feature, Feature::Site(kind) if *kind == rule.site));
        Self {
            can_be_held: !score.is_empty(),
            figures: (0..figures.len()).filter(|&index| may_go(&figures[index])).map(FigureId).collect(),
            supply: rules.supply.iter().filter(|rule| rule.subject.feature == feature).cloned().collect(),
            completion: completion.map(|rule| rule.conditions.clone()),
            score,
            units,
            feature,
        }
    }

    pub fn never_completes(&self) -> bool {
        self.feature == Feature::Farm || self.completion.as_ref().is_some_and(|conditions| conditions.is_empty())
    }

    /// Gives `each` unit that some entries count, with its points: theirs added up, and never below zero.
    #[inline]
    pub fn rates<'r>(&'r self, entries: &[&ScoreEntry], mut each: impl FnMut(&'r Unit, u32)) {
        let mut give = |unit: usize, points: i32| each(&self.units[unit], points.max(0).unsigned_abs());
        if let [only] = entries {
            for &(unit, points) in &only.rates {
                give(unit, points);
            }
            return;
        }
        for (unit, points) in summed(entries.iter().flat_map(|entry| entry.rates.iter().copied())) {
            give(unit, points);
        }
    }
}

/// The points for each unit, in the order in which the units first come.
fn summed(rates: impl Iterator<Item = (usize, i32)>) -> SmallVec<[(usize, i32); 4]> {
    let mut sums = SmallVec::<[(usize, i32); 4]>::new();
    for (unit, points) in rates {
        match sums.iter_mut().find(|(known, _)| *known == unit) {
            Some((_, sum)) => *sum = sum.saturating_add(points),
            None => sums.push((unit, points)),
        }
    }
    sums
}
