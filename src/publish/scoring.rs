//! What a pack's features and bonuses score, as a rulebook's tables and sentences.

use super::{Block, DataTable, TableCell, text};
use crate::design::CheckedPack;
use crate::game::{FeatureRules, Rulebook, ScoreEntry};
use crate::model::*;
use crate::text::words::{self, a, capitalised};

/// With more conditions than this, a table shows those of each rule rather than every mix of them.
const MOST_MIXED: usize = 4;

/// Something that changes what a feature scores.
#[derive(Clone, Copy, PartialEq)]
enum Case<'a> {
    Mark(&'a Mark),
    Figure(&'a str),
    /// The whole of an entry's `if`.
    If(&'a [Condition]),
}

/// A row is about its feature.
const IT: Referents<'static> = Referents { feature: "it" };

/// What the features that the pack has rules for score, with the rules of what it requires taken in.
pub(super) fn scoring(pack: &CheckedPack, book: &Rulebook) -> Vec<Block> {
    let indexes = distinct(pack.rules.score.iter().map(|rule| book.feature_index(&rule.subject.feature)));
    let mut table = DataTable::new(&["Feature", "Completed", "At the end of the game"], []);
    let mut sites = Vec::new();
    for rules in indexes.into_iter().map(|index| &book.features[index]) {
        table.rows.extend(cases(rules).iter().map(|case| row(rules, case)));
        if let (Feature::Site(_), None) = (&rules.feature, &rules.completion) {
            sites.push(rules.feature.name());
        }
    }
    let mut blocks = Vec::new();
    if !table.rows.is_empty() {
        blocks.push(Block::Table(table));
    }
    if !sites.is_empty() {
        let site = capitalised(&a(&words::or(sites)));
        blocks.push(Block::Paragraph(format!("{site} is completed when the eight spaces around it are occupied.")));
    }
    blocks.extend(pack.rules.complete.iter().map(completion).map(Block::Paragraph));
    blocks.extend(pack.rules.supply.iter().map(supply).map(Block::Paragraph));
    blocks.extend(pack.rules.bonus.iter().map(bonus).map(Block::Paragraph));
    blocks
}

fn needs(ScoreEntry { rule, .. }: &ScoreEntry) -> Vec<Case<'_>> {
    let conditions = (!rule.conditions.is_empty()).then_some(Case::If(&rule.conditions));
    rule.subject.with.iter().map(Case::Mark).chain(rule.figure.as_deref().map(Case::Figure)).chain(conditions).collect()
}

/// The sets of conditions that get a row, the plainest first.
fn cases(rules: &FeatureRules) -> Vec<Vec<Case<'_>>> {
    let barred = || rules.score.iter().flat_map(|entry| &entry.rule.subject.without).map(Case::Mark);
    let all = distinct(rules.score.iter().flat_map(needs).chain(barred()));
    if all.len() > MOST_MIXED {
        return distinct(
            [Vec::new()].into_iter().chain(rules.score.iter().map(needs)).chain(barred().map(|mark| vec![mark])),
        );
    }
    let mix = |bits: usize| (0..all.len()).filter(|index| bits >> index & 1 == 1).map(|index| all[index]).collect();
    (0..1 << all.len()).map(mix).collect()
}

pub(super) fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

fn clauses(conditions: &[Condition]) -> String {
    words::and(conditions.iter().map(|condition| condition.clause(IT)))
}

fn row(rules: &FeatureRules, case: &[Case<'_>]) -> Vec<TableCell> {
    let mut name = capitalised(rules.feature.name());
    for &condition in case {
        name += &match condition {
            Case::Mark(mark) => format!(", {mark}"),
            Case::Figure(figure) => format!(", own {}", Figure::noun_for(figure)),
            Case::If(conditions) => format!(", if {}", clauses(conditions)),
        };
    }
    let points = |state| {
        let applies = |entry: &&ScoreEntry| {
            entry.rule.when.is_none_or(|when| when == state)
                && needs(entry).iter().all(|need| case.contains(need))
                && entry.rule.subject.admits(|mark| case.contains(&Case::Mark(mark)))
        };
        worth(rules, state, &Vec::from_iter(rules.score.iter().filter(applies)))
    };
    let completed = if rules.never_completes() { "Never".into() } else { points(State::Completed) };
    vec![text(name), text(completed), text(points(State::Incomplete))]
}

/// "2 for each space and pennant". A site has one space, and when surrounded eight neighbours, so those are added up.
fn worth(rules: &FeatureRules, state: State, entries: &[&ScoreEntry]) -> String {
    let fixed_count = |unit: &Unit| match (unit, &rules.feature) {
        (Unit::Whole, _) | (Unit::Space, Feature::Site(_)) => Some(1),
        (Unit::Neighbour, Feature::Site(_)) if state == State::Completed && rules.completion.is_none() => Some(8),
        _ => None,
    };
    let mut rates: Vec<(&Unit, u32)> = Vec::new();
    rules.rates(entries, |unit, points| rates.push((unit, points)));
    let fixed = rates.iter().filter_map(|&(unit, rate)| Some(fixed_count(unit)? * u64::from(rate))).sum();
    let mut phrase = sum_in_words(
        rules.feature == Feature::Farm,
        fixed,
        rates.iter().copied().filter(|(unit, _)| fixed_count(unit).is_none()),
    );
    for times in entries.iter().filter_map(|entry| entry.rule.times.as_ref()) {
        phrase += &format!("; all times {}", times.factor(IT));
    }
    for divisor in entries.iter().map(|entry| entry.rule.divide).filter(|&divisor| divisor > 1) {
        phrase += &format!("; all divided by {divisor}, rounding up");
    }
    phrase
}

fn completion(CompletionRule { site, conditions }: &CompletionRule) -> String {
    let site = capitalised(&a(&site.name));
    if conditions.is_empty() {
        format!("{site} is never completed.")
    } else {
        format!("{site} is completed when {}.", clauses(conditions))
    }
}

fn sum_in_words<'a>(is_farm: bool, fixed: u64, rates: impl Iterator<Item = (&'a Unit, u32)> + Clone) -> String {
    let each = |points: u32| {
        let nouns = rates.clone().filter(|&(_, rate)| rate == points).map(|(unit, _)| match unit {
            Unit::Count(count) => count.phrase(false, IT),
            Unit::Completed(_) if is_farm => unit.noun() + " beside it",
            _ => unit.noun(),
        });
        format!("{points} for each {}", words::and(nouns))
    };
    let amounts = distinct(rates.clone().map(|(_, rate)| rate).filter(|&rate| rate > 0));
    let mut terms: Vec<String> = amounts.into_iter().map(each).collect();
    if fixed > 0 || terms.is_empty() {
        terms.insert(0, fixed.to_string());
    }
    terms.join(", plus ")
}

/// `city marked "besieged"`.
pub(super) fn subject(Subject { feature, with, without }: &Subject) -> String {
    let mut conditions = Vec::new();
    for (how, marks) in [("marked", with), ("not marked", without)] {
        if !marks.is_empty() {
            conditions.push(format!(" {how} {}", words::and(marks.iter().map(|mark| format!("\"{mark}\"")))));
        }
    }
    format!("{feature}{}", conditions.join(" and"))
}

fn supply(rule: &SupplyRule) -> String {
    match rule.times {
        0 => format!("Farms do not count a completed {}.", subject(&rule.subject)),
        times => {
            format!("A completed {} counts {} for the farms beside it.", subject(&rule.subject), words::times(times))
        }
    }
}

fn bonus(rule: &BonusRule) -> String {
    let near = rule.near.as_ref().map(|near| format!(" in a space around {}", near.one())).unwrap_or_default();
    let rates = rule.rates.iter().map(|rate| (&rate.per, rate.points.unsigned_abs()));
    let fixed = rates.clone().filter(|(unit, _)| **unit == Unit::Whole).map(|(_, points)| u64::from(points)).sum();
    let counts = |wanted: fn(&Unit) -> bool| rule.rates.iter().any(|rate| wanted(&rate.per));
    let is_about_completing = counts(|unit| matches!(unit, Unit::Completed(_)));
    let place = if is_about_completing || counts(|unit| matches!(unit, Unit::Mark(_))) { " on it" } else { "" };
    format!(
        "{}: whoever places {}{near} scores {}{place}{}.{}",
        capitalised(&rule.name),
        rule.tiles.one(),
        sum_in_words(false, fixed, rates.filter(|(unit, _)| **unit != Unit::Whole)),
        if rule.times.is_some() { ", times the number of occupied spaces around it" } else { "" },
        if is_about_completing { " A feature counts if that placement completes it, held or not." } else { "" },
    )
}
