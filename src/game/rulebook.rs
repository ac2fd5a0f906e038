//! The packs of one game, and their rules taken together.

use std::sync::Arc;

use super::network::FigureId;
use super::sides::SideKinds;
use super::tariff::FeatureRules;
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
    /// The built-in figures, and then those of the packs.
    pub figures: Vec<Figure>,
    /// The bonuses, the escapes and the general rules, all as general rules.
    pub events: Vec<EventRule>,
    /// The indexes of those that make a move illegal.
    pub bans: Vec<usize>,
    /// The indexes of the others, by their moment.
    by_moment: [Vec<usize>; Moment::COUNT],
    /// The names of the counters and titles.
    pub counters: Vec<String>,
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
            event: gather(&packs, |rules| &rules.event),
            complete: packs.iter().flat_map(|pack| pack.rules.complete.clone()).collect(),
            stack: gather(&packs, |rules| &rules.stack),
            by_hand: gather(&packs, |rules| &rules.by_hand),
            // Only one pack's tableau is laid, and each count has its footprint with it.
            ..Rules::default()
        };
        let figures = figures_of(&packs)?;
        let segments = kinds.segment_terrains().cloned().map(Feature::Segment);
        let features = segments.chain(kinds.sites.values().cloned().map(Feature::Site)).chain([Feature::Farm]);
        let features = features.map(|feature| FeatureRules::new(feature, &rules, &figures)).collect();
        let events: Vec<EventRule> = (rules.bonus.iter().map(BonusRule::event))
            .chain(rules.escape.iter().map(|rule| rule.event(&figures)))
            .chain(rules.event.clone())
            .collect();
        let (mut bans, mut by_moment) = (Vec::new(), [const { Vec::new() }; Moment::COUNT]);
        for (index, rule) in events.iter().enumerate() {
            let list = if rule.illegal { &mut bans } else { &mut by_moment[rule.when as usize] };
            list.push(index);
        }
        let mut counters: Vec<String> = events.iter().flat_map(EventRule::counters).cloned().collect();
        counters.sort();
        counters.dedup();
        let sides = SideKinds::new(&kinds, &packs);
        Ok(Self { sides, packs, rules, features, figures, events, bans, by_moment, counters })
    }

    /// The indexes of the [`Self::events`] that have an effect at a moment.
    pub fn at(&self, moment: Moment) -> &[usize] {
        &self.by_moment[moment as usize]
    }

    /// Rules that share a name are reported as one, under the first of them.
    pub fn first_namesake(&self, rule: usize) -> usize {
        self.events.iter().position(|other| other.name == self.events[rule].name).unwrap_or(rule)
    }

    pub fn figure(&self, id: FigureId) -> &Figure {
        &self.figures[id.0]
    }

    pub fn figure_named(&self, name: &str) -> Option<FigureId> {
        self.figures.iter().position(|figure| figure.name == name).map(FigureId)
    }

    /// Where a counter is in [`Self::counters`]. A pack that stands in for another may hand out fewer.
    pub fn counter_named(&self, name: &str) -> Option<usize> {
        self.counters.iter().position(|counter| counter == name)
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

fn figures_of(packs: &[Arc<CheckedPack>]) -> Result<Vec<Figure>, Diagnostic> {
    let mut figures = FigureForm::ALL.map(FigureForm::figure).to_vec();
    for figure in packs.iter().flat_map(|pack| &pack.rules.figure_kinds) {
        match figures.iter().find(|known| known.name == figure.name) {
            None => figures.push(figure.clone()),
            Some(known) if known == figure => {}
            Some(known) => {
                let message = format!("`{}` already has another meaning", figure.name);
                return Err(Diagnostic::new(
                    Code::ConflictingDeclaration,
                    figure.declared.unwrap_or_default(),
                    message,
                )
                .label(known.declared.unwrap_or_default(), "first declared here")
                .help("rename one of the two; until then, the two packs cannot be played together"));
            }
        }
    }
    Ok(figures)
}
