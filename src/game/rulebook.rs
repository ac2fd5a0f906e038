//! The packs of one game, and their rules taken together.

use std::sync::Arc;

use super::sides::SideKinds;
use crate::design::CheckedPack;
use crate::diag::{Code, Diagnostic, Sink};
use crate::model::*;
use crate::resolve;

/// Everything that one game is played with.
#[derive(Debug)]
pub(crate) struct Rulebook {
    /// Each once, and before whatever requires it.
    pub packs: Vec<Arc<CheckedPack>>,

    pub sides: SideKinds,
    /// The rules of all the packs, in their order.
    pub rules: Rules,
    /// Every kind of feature that the packs know.
    pub features: Vec<FeatureRules>,
}

/// The rules for one kind of feature, set apart so that scoring need not search for them.
#[derive(Debug)]
pub(crate) struct FeatureRules {
    pub feature: Feature,
    /// Empty if nobody may hold it.
    pub score: Vec<ScoreRule>,
    pub supply: Vec<SupplyRule>,
    pub escape: Vec<EscapeRule>,
    pub helpers: Vec<Figure>,
}

/// What decides which rules apply to a feature.
#[derive(Clone, Copy)]
pub(crate) struct Circumstances<'m, 'a> {
    pub marks: &'m [&'a Mark],
    pub state: State,
    /// Those that the scoring player has on it.
    pub figures: &'m [Figure],
}

impl Rulebook {
    /// Puts sound packs and what they require together. A pack that is named may stand in for a required one.
    pub fn new(named: &[Arc<CheckedPack>]) -> Result<Self, Diagnostic> {
        let mut lineup = Lineup { named, begun: Vec::new(), packs: Vec::new() };
        for pack in named {
            lineup.add(pack)?;
        }
        let packs = lineup.packs;
        let (mut kinds, mut conflicts) = (Kinds::built_in().clone(), Sink::default());
        for pack in &packs {
            resolve::inherit(&mut kinds, &pack.kinds, pack.id_span, &mut conflicts);
        }
        if let Some(conflict) = conflicts.into_iter().next() {
            return Err(conflict.help("until then, the two packs cannot be played together"));
        }
        let rules = Rules {
            score: gather(&packs, |rules| &rules.score),
            supply: gather(&packs, |rules| &rules.supply),
            escape: gather(&packs, |rules| &rules.escape),
            bonus: gather(&packs, |rules| &rules.bonus),
            place: gather(&packs, |rules| &rules.place),
            // Of these the last holds, so one that repeats an earlier one still counts.
            hand: packs.iter().flat_map(|pack| pack.rules.hand.clone()).collect(),
            figures: packs.iter().flat_map(|pack| pack.rules.figures.clone()).collect(),
            helpers: gather(&packs, |rules| &rules.helpers),
        };
        let segments = kinds.segment_terrains().cloned().map(Feature::Segment);
        let features = segments.chain(kinds.sites.values().cloned().map(Feature::Site)).chain([Feature::Farm]);
        let features = features.map(|feature| FeatureRules::new(feature, &rules)).collect();
        Ok(Self { sides: SideKinds::new(&kinds, &packs), packs, rules, features })
    }

    /// Each pack that has most of the tile ids of a pack that another requires, with that one. It is probably a copy
    /// that was meant to stand in.
    pub fn copies(&self) -> Vec<[&CheckedPack; 2]> {
        let mut copies = Vec::new();
        for original in self.packs.iter().filter(|pack| self.packs.iter().any(|other| other.requires(pack))) {
            let ids: foldhash::HashSet<&str> = original.designs.iter().map(|design| design.tile.id.as_str()).collect();
            for pack in self.packs.iter().filter(|pack| !pack.is_namesake_of(original)) {
                let shared = pack
                    .designs
                    .iter()
                    .filter(|design| design.tile.origin.is_none())
                    .filter(|design| ids.contains(design.tile.id.as_str()))
                    .count();
                if 2 * shared > ids.len()
                    && !pack.is_version_of(original)
                    && !pack.requires(original)
                    && !original.requires(pack)
                {
                    copies.push([&**pack, &**original]);
                }
            }
        }
        copies
    }

    /// Where a kind of feature is in [`Self::features`]. The kinds of every pack in the game are there.
    pub fn feature_index(&self, feature: &Feature) -> usize {
        self.features.iter().position(|rules| rules.feature == *feature).unwrap_or_default()
    }
}

/// The packs of a game, being put in order.
struct Lineup<'a> {
    named: &'a [Arc<CheckedPack>],
    /// Stand-ins can require each other in a circle, which must be followed only once.
    begun: Vec<&'a Arc<CheckedPack>>,
    packs: Vec<Arc<CheckedPack>>,
}

impl<'a> Lineup<'a> {
    fn add(&mut self, pack: &'a Arc<CheckedPack>) -> Result<(), Diagnostic> {
        if self.begun.iter().any(|known| Arc::ptr_eq(known, pack)) {
            return Ok(());
        }
        self.begun.push(pack);
        for required in &pack.required {
            // A pack cannot stand in for one that it needs itself.
            let stands_in = |named: &&Arc<CheckedPack>| named.is_namesake_of(required) && !named.requires(required);
            let version = || self.named.iter().find(|named| named.is_version_of(required));
            self.add(self.named.iter().find(stands_in).or_else(version).unwrap_or(required))?;
        }
        if let Some(namesake) = self.packs.iter().find(|other| other.is_namesake_of(pack)) {
            return Err(same_id(namesake, pack));
        }
        self.packs.push(Arc::clone(pack));
        Ok(())
    }
}

fn same_id(first: &CheckedPack, second: &CheckedPack) -> Diagnostic {
    let message = format!("two packs of this game have the id `{}`", second.about.id);
    Diagnostic::new(Code::DuplicateId, second.id_span, message)
        .label(first.id_span, "the other pack")
        .help("give one of them another id, or leave one out")
}

/// One list of rules from all the packs. Where two unrelated packs state the same rule, it counts once.
fn gather<T: Clone + PartialEq>(packs: &[Arc<CheckedPack>], list: impl Fn(&Rules) -> &Vec<T>) -> Vec<T> {
    let mut all = Vec::new();
    for (index, pack) in packs.iter().enumerate() {
        let is_unrelated = |other: &&Arc<CheckedPack>| !pack.requires(other);
        let is_new =
            |rule: &&T| !packs[..index].iter().filter(is_unrelated).any(|other| list(&other.rules).contains(rule));
        all.extend(list(&pack.rules).iter().filter(is_new).cloned());
    }
    all
}

impl FeatureRules {
    fn new(feature: Feature, rules: &Rules) -> Self {
        Self {
            score: rules.score.iter().filter(|rule| rule.subject.feature == feature).cloned().collect(),
            supply: rules.supply.iter().filter(|rule| rule.subject.feature == feature).cloned().collect(),
            escape: rules.escape.iter().filter(|rule| rule.subject.feature == feature).cloned().collect(),
            helpers: rules.helpers.iter().filter(|rule| rule.feature == feature).map(|rule| rule.figure).collect(),
            feature,
        }
    }

    pub fn can_be_held(&self) -> bool {
        !self.score.is_empty()
    }

    pub fn applying<'r>(&'r self, now: Circumstances<'_, '_>) -> impl Iterator<Item = &'r ScoreRule> {
        self.score.iter().filter(move |rule| {
            rule.when.is_none_or(|state| state == now.state)
                && rule.figure.is_none_or(|figure| now.figures.contains(&figure))
                && rule.subject.admits(now.marks)
        })
    }

    /// The points for each unit: those of the rules that apply, added up and never below zero.
    pub fn rates(&self, now: Circumstances<'_, '_>) -> Vec<(&Unit, u32)> {
        let mut sums: Vec<(&Unit, i64)> = Vec::new();
        for rate in self.applying(now).flat_map(|rule| &rule.rates) {
            match sums.iter_mut().find(|(unit, _)| **unit == rate.per) {
                Some((_, sum)) => *sum += i64::from(rate.points),
                None => sums.push((&rate.per, rate.points.into())),
            }
        }
        sums.into_iter().map(|(unit, sum)| (unit, u32::try_from(sum.max(0)).unwrap_or(u32::MAX))).collect()
    }
}
