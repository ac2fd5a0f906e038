//! A pack's rules as a rulebook's tables and sentences.

use super::{Block, DataTable, TableCell, number, text};
use crate::design::CheckedPack;
use crate::game::{Circumstances, FeatureRules, Rulebook};
use crate::model::*;
use crate::text::words::{self, a, capitalised, counted};

/// With more conditions than this, a table shows those of each rule rather than every mix of them.
const MOST_MIXED: usize = 4;

/// Something that changes what a feature scores.
#[derive(Clone, Copy, PartialEq)]
enum Condition<'a> {
    Mark(&'a Mark),
    Figure(Figure),
}

/// What the features that the pack has rules for score, with the rules of what it requires taken in.
pub(super) fn scoring(pack: &CheckedPack, book: &Rulebook) -> Vec<Block> {
    let indexes = distinct(pack.rules.score.iter().map(|rule| book.feature_index(&rule.subject.feature)));
    let mut table = DataTable::new(&["Feature", "Completed", "At the end of the game"], []);
    let mut sites = Vec::new();
    for rules in indexes.into_iter().map(|index| &book.features[index]) {
        table.rows.extend(cases(rules).iter().map(|case| row(rules, case)));
        if let Feature::Site(_) = rules.feature {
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
    blocks.extend(pack.rules.supply.iter().map(supply).map(Block::Paragraph));
    blocks.extend(pack.rules.bonus.iter().map(bonus).map(Block::Paragraph));
    blocks
}

fn needs(rule: &ScoreRule) -> Vec<Condition<'_>> {
    rule.subject.with.iter().map(Condition::Mark).chain(rule.figure.map(Condition::Figure)).collect()
}

/// The sets of conditions that get a row, the plainest first.
fn cases(rules: &FeatureRules) -> Vec<Vec<Condition<'_>>> {
    let barred = || rules.score.iter().flat_map(|rule| &rule.subject.without).map(Condition::Mark);
    let all = distinct(rules.score.iter().flat_map(needs).chain(barred()));
    if all.len() > MOST_MIXED {
        return distinct(
            [Vec::new()].into_iter().chain(rules.score.iter().map(needs)).chain(barred().map(|mark| vec![mark])),
        );
    }
    let mix = |bits: usize| (0..all.len()).filter(|index| bits >> index & 1 == 1).map(|index| all[index]).collect();
    (0..1 << all.len()).map(mix).collect()
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

fn row(rules: &FeatureRules, case: &[Condition<'_>]) -> Vec<TableCell> {
    let (mut marks, mut figures, mut name) = (Vec::new(), Vec::new(), capitalised(rules.feature.name()));
    for &condition in case {
        match condition {
            Condition::Mark(mark) => {
                marks.push(mark);
                name += &format!(", {mark}");
            }
            Condition::Figure(figure) => {
                figures.push(figure);
                name += &format!(", own {}", figure.noun());
            }
        }
    }
    let points = |state| match (&rules.feature, state) {
        (Feature::Farm, State::Completed) => "Never".into(),
        _ => worth(&rules.feature, state, &rules.rates(Circumstances { marks: &marks, state, figures: &figures })),
    };
    vec![text(name), text(points(State::Completed)), text(points(State::Incomplete))]
}

/// "2 for each space and pennant". A site has one space, and when completed eight neighbours, so those are added up.
fn worth(feature: &Feature, state: State, rates: &[(&Unit, u32)]) -> String {
    let fixed_count = |unit: &Unit| match (unit, feature) {
        (Unit::Whole, _) | (Unit::Space, Feature::Site(_)) => Some(1),
        (Unit::Neighbour, Feature::Site(_)) if state == State::Completed => Some(8),
        _ => None,
    };
    let fixed = rates.iter().filter_map(|&(unit, rate)| Some(fixed_count(unit)? * u64::from(rate))).sum();
    let phrase = sum_in_words(fixed, rates.iter().copied().filter(|(unit, _)| fixed_count(unit).is_none()));
    if *feature == Feature::Farm && phrase.contains("completed") { phrase + " beside it" } else { phrase }
}

fn sum_in_words<'a>(fixed: u64, rates: impl Iterator<Item = (&'a Unit, u32)> + Clone) -> String {
    let each = |points: u32| {
        let nouns = rates.clone().filter(|&(_, rate)| rate == points).map(|(unit, _)| unit.noun());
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
fn subject(Subject { feature, with, without }: &Subject) -> String {
    let mut conditions = Vec::new();
    for (how, marks) in [("marked", with), ("not marked", without)] {
        if !marks.is_empty() {
            conditions.push(format!(" {how} {}", words::and(marks.iter().map(|mark| format!("\"{mark}\"")))));
        }
    }
    format!("{feature}{}", conditions.join(" and"))
}

/// "a half abbey tile".
fn one_of(tiles: &TileChoice) -> String {
    a(tiles.phrase().trim_end_matches('s'))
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
    let near = rule.near.as_ref().map(|near| format!(" in a space around {}", one_of(near))).unwrap_or_default();
    let rates = rule.rates.iter().map(|rate| (&rate.per, rate.points.unsigned_abs()));
    let fixed = rates.clone().filter(|(unit, _)| **unit == Unit::Whole).map(|(_, points)| u64::from(points)).sum();
    let counts = |wanted: fn(&Unit) -> bool| rule.rates.iter().any(|rate| wanted(&rate.per));
    let is_about_completing = counts(|unit| matches!(unit, Unit::Completed(_)));
    let place = if is_about_completing || counts(|unit| matches!(unit, Unit::Mark(_))) { " on it" } else { "" };
    format!(
        "{}: whoever places {}{near} scores {}{place}{}.{}",
        capitalised(&rule.name),
        one_of(&rule.tiles),
        sum_in_words(fixed, rates.filter(|(unit, _)| **unit != Unit::Whole)),
        if rule.times.is_some() { ", times the number of occupied spaces around it" } else { "" },
        if is_about_completing { " A feature counts if that placement completes it, held or not." } else { "" },
    )
}

/// The rules that are not about points.
pub(super) fn play(rules: &Rules) -> Vec<Block> {
    let mut sentences = Vec::new();
    if !rules.figures.is_empty() {
        let stock = words::and(rules.figures.iter().map(|stock| counted(stock.count as usize, stock.figure.noun())));
        sentences.push(format!("Each player has {stock}."));
    }
    for figure in distinct(rules.helpers.iter().map(|rule| rule.figure)) {
        let features = rules.helpers.iter().filter(|rule| rule.figure == figure).map(|rule| rule.feature.name());
        let (helper, feature) = (figure.noun(), a(&words::or(features)));
        sentences.push(format!("A {helper} may join {feature} that its owner holds, and counts for no majority."));
    }
    for rule in &rules.place {
        let place = match rule.only {
            Restriction::Hole => "a hole: each space beside its own must hold a tile, or at least half of one",
        };
        sentences.push(format!("{} may go only in {place}.", capitalised(&one_of(&rule.tiles))));
    }
    for rule in &rules.escape {
        let (site, marked, feature) = (a(&words::or(&rule.through)), a(&subject(&rule.subject)), &rule.subject.feature);
        sentences.push(format!(
            "If {site} lies in one of the spaces around a tile with {marked}, \
             a player may take one figure back from that {feature} at the end of each of their turns."
        ));
    }
    sentences.into_iter().map(Block::Paragraph).chain(rules.hand.iter().flat_map(hand)).collect()
}

fn hand(rule: &HandRule) -> [Block; 2] {
    let all: Vec<usize> = (2..=rule.each.len()).collect();
    let rows = all.chunk_by(|&one, &next| rule.tiles_each(one) == rule.tiles_each(next)).map(|alike| {
        let players = match *alike {
            [first, ..] if alike.last() == all.last() => format!("{first} or more"),
            [first, .., last] => format!("{first} to {last}"),
            _ => words::or(alike),
        };
        vec![text(players), number(rule.tiles_each(alike[0]))]
    });
    let sentence =
        format!("The {} are dealt before the game. A player may play one in place of a draw.", rule.tiles.phrase());
    [Block::Paragraph(sentence), Block::Table(DataTable::new(&["Players", "Tiles for each"], rows))]
}
