//! What a pack's features and bonuses score, as a rulebook's tables and sentences.

use super::{Block, DataTable, Inline, TableCell, line, text};
use crate::design::CheckedPack;
use crate::game::{FeatureRules, Rulebook, ScoreEntry};
use crate::language::{Language, Phrase, phrase};
use crate::model::*;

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

/// What the features that the pack has rules for score, with the rules of what it requires taken in.
pub(super) fn scoring(pack: &CheckedPack, book: &Rulebook, language: &Language) -> Vec<Block> {
    let indexes = distinct(pack.rules.score.iter().map(|rule| book.feature_index(&rule.subject.feature)));
    let (mut rows, mut sites) = (Vec::new(), Vec::new());
    for rules in indexes.into_iter().map(|index| &book.features[index]) {
        rows.extend(cases(rules).iter().map(|case| row(rules, case, language)));
        if let (Feature::Site(_), None) = (&rules.feature, &rules.completion) {
            sites.push(rules.feature.name());
        }
    }
    let mut blocks = Vec::new();
    if !rows.is_empty() {
        let head = [phrase!("column-feature"), phrase!("column-completed"), phrase!("column-end")];
        let [feature, completed, end] = head.map(|heading| language.say(&heading));
        blocks.push(Block::Table(DataTable::new(&[&feature, &completed, &end], rows)));
    }
    let mut clauses = Vec::new();
    if !sites.is_empty() {
        clauses.push(phrase!("site-completed", site = any_of(sites, 1, "feature").one()));
    }
    clauses.extend(pack.rules.complete.iter().map(completion));
    for rule in &pack.rules.supply {
        clauses.push(phrase!("supply", n = rule.times, city = subject(&rule.subject)));
    }
    blocks.extend(clauses.into_iter().map(|clause| Block::paragraph(language.sentence(clause))));
    blocks
        .extend(pack.rules.bonus.iter().map(|rule| named_rule(&rule.name, &language.sentence(bonus(rule)), language)));
    blocks
}

/// A paragraph that begins with a rule's name.
pub(super) fn named_rule(name: &str, text: &str, language: &Language) -> Block {
    let name = language.sentence(Phrase::text(name));
    Block::Paragraph(vec![Inline::Strong(line(name)), Inline::Text(format!(" {text}"))])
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

fn clauses(conditions: &[Condition], feature: &Phrase) -> Phrase {
    Phrase::and(conditions.iter().map(|condition| condition.clause(feature)))
}

fn row(rules: &FeatureRules, case: &[Case<'_>], language: &Language) -> Vec<TableCell> {
    let feature = Phrase::word(rules.feature.name(), 1);
    let condition = |&condition: &Case<'_>| match condition {
        Case::Mark(mark) => Phrase::word(&mark.name, 1),
        Case::Figure(figure) => phrase!("owned", whose = Whose::Own.name(), figures = Phrase::word(figure, 1)),
        Case::If(conditions) => phrase!("row-if", conditions = clauses(conditions, &feature)),
    };
    let name = Phrase::joined("comma", [feature.clone()].into_iter().chain(case.iter().map(condition))).capitalised();
    let points = |state| {
        let applies = |entry: &&ScoreEntry| {
            entry.rule.when.is_none_or(|when| when == state)
                && needs(entry).iter().all(|need| case.contains(need))
                && entry.rule.subject.admits(|mark| case.contains(&Case::Mark(mark)))
        };
        worth(rules, state, &Vec::from_iter(rules.score.iter().filter(applies)))
    };
    let completed = if rules.never_completes() { phrase!("never") } else { points(State::Completed) };
    [name, completed, points(State::Incomplete)].map(|cell| text(language.say(&cell))).into()
}

/// "2 for each space and pennant". A site has one space, and when surrounded eight neighbours, so those are added up.
fn worth(rules: &FeatureRules, state: State, entries: &[&ScoreEntry]) -> Phrase {
    let fixed_count = |unit: &Unit| match (unit, &rules.feature) {
        (Unit::Whole, _) | (Unit::Space, Feature::Site(_)) => Some(1),
        (Unit::Neighbour, Feature::Site(_)) if state == State::Completed && rules.completion.is_none() => Some(8),
        _ => None,
    };
    let mut rates: Vec<(&Unit, u32)> = Vec::new();
    rules.rates(entries, |unit, points| rates.push((unit, points)));
    let fixed = rates.iter().filter_map(|&(unit, rate)| Some(fixed_count(unit)? * u64::from(rate))).sum();
    rates.retain(|(unit, _)| fixed_count(unit).is_none());
    let feature = Phrase::word(rules.feature.name(), 1);
    let thing = |unit: &&Unit| match unit {
        Unit::Count(count) => count.phrase(1, &feature),
        Unit::Completed(_) if rules.feature == Feature::Farm => phrase!("beside-it", cities = unit.noun(1)),
        _ => unit.noun(1),
    };
    let mut points = sum(fixed, &rates, |units| each_of(units.iter().map(thing)));
    for times in entries.iter().filter_map(|entry| entry.rule.times.as_ref()) {
        points = phrase!("times", points = points, factor = times.factor(&feature));
    }
    for divisor in entries.iter().map(|entry| entry.rule.divide).filter(|&divisor| divisor > 1) {
        points = phrase!("divided", points = points, n = divisor);
    }
    points
}

fn completion(CompletionRule { site, conditions }: &CompletionRule) -> Phrase {
    let site = Phrase::word(&site.name, 1);
    if conditions.is_empty() {
        return phrase!("site-never-completed", site = site.one());
    }
    phrase!("site-completed-if", conditions = clauses(conditions, &site), site = site.one())
}

fn each_of(things: impl IntoIterator<Item = Phrase>) -> Phrase {
    Phrase::List(["comma", "each-and"], things.into_iter().collect())
}

/// "1, plus 2 for each space and pennant". `things` names the units that have one rate.
fn sum(fixed: u64, rates: &[(&Unit, u32)], things: impl Fn(&[&Unit]) -> Phrase) -> Phrase {
    let each = |points: u32| {
        let units = Vec::from_iter(rates.iter().filter(|&&(_, rate)| rate == points).map(|&(unit, _)| unit));
        phrase!("rate", points = points, thing = things(&units))
    };
    let amounts = distinct(rates.iter().map(|&(_, rate)| rate).filter(|&rate| rate > 0));
    let mut terms = Vec::from_iter(amounts.into_iter().map(each));
    if fixed > 0 || terms.is_empty() {
        terms.insert(0, Phrase::Plain(fixed.to_string()));
    }
    Phrase::joined("plus", terms)
}

/// "city with a siege".
pub(super) fn subject(Subject { feature, with, without }: &Subject) -> Phrase {
    marked(Phrase::word(feature.name(), 1), with, without)
}

fn bonus(rule: &BonusRule) -> Phrase {
    let mut rates = Vec::from_iter(rule.rates.iter().map(|rate| (&rate.per, rate.points.unsigned_abs())));
    let fixed = rates.extract_if(.., |(unit, _)| **unit == Unit::Whole).map(|(_, points)| u64::from(points)).sum();
    let things = |units: &[&Unit]| {
        let (mut completed, mut marks, mut things) = (Vec::new(), Vec::new(), Vec::new());
        for unit in units {
            match unit {
                Unit::Completed(feature) => completed.push(Phrase::word(feature.name(), 1)),
                Unit::Mark(_) => marks.push(unit.noun(1)),
                _ => things.push(unit.phrase(&Phrase::word("feature", 1), phrase!("centre-laid"))),
            }
        }
        if !marks.is_empty() {
            things.push(phrase!("counted-on", things = each_of(marks), centre = phrase!("centre-laid")));
        }
        if !completed.is_empty() {
            things.push(phrase!("bonus-completes", feature = each_of(completed)));
        }
        each_of(things)
    };
    let mut points = sum(fixed, &rates, things);
    if rule.times.is_some() {
        let spaces = Phrase::word("occupied-space", Phrase::SEVERAL);
        let around = phrase!("counted-around", things = spaces, centre = phrase!("centre-laid"));
        points = phrase!("times", points = points, factor = phrase!("number-of", things = around));
    }
    match &rule.near {
        Some(near) => phrase!("bonus-near", tile = rule.tiles.one(), other = near.one(), points = points),
        None => phrase!("bonus", tile = rule.tiles.one(), points = points),
    }
}
