//! A pack's rules as a rulebook's tables and sentences.

use super::{Block, Cell, Table, number, text};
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
    let mut features: Vec<&FeatureRules> = Vec::new();
    for rule in &pack.rules.score {
        let rules = &book.features[book.feature_index(&rule.subject.feature)];
        features.extend(features.iter().all(|known| known.feature != rules.feature).then_some(rules));
    }
    let rows = features.iter().flat_map(|&rules| cases(rules).into_iter().map(move |case| row(rules, &case)));
    let table = Table::new(&["Feature", "Completed", "At the end of the game"], rows);
    let sites = features.iter().filter(|rules| matches!(rules.feature, Feature::Site(_)));
    let sites = Some(words::or(sites.map(|rules| rules.feature.name()))).filter(|names| !names.is_empty());
    let completion = sites
        .map(|names| format!("{} is completed when the eight spaces around it are occupied.", capitalised(&a(&names))));
    let sentences =
        completion.into_iter().chain(pack.rules.supply.iter().map(supply)).chain(pack.rules.bonus.iter().map(bonus));
    let table = (!features.is_empty()).then_some(Block::Table(table));
    table.into_iter().chain(sentences.map(Block::Paragraph)).collect()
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
    items.fold(Vec::new(), |mut kept, item| {
        kept.extend((!kept.contains(&item)).then_some(item));
        kept
    })
}

fn row(rules: &FeatureRules, case: &[Condition<'_>]) -> Vec<Cell> {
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
    let fixed = (fixed > 0 || amounts.is_empty()).then(|| fixed.to_string());
    fixed.into_iter().chain(amounts.into_iter().map(each)).collect::<Vec<_>>().join(", plus ")
}

/// `city marked "besieged"`.
fn subject(Subject { feature, with, without }: &Subject) -> String {
    let marked = |how: &str, marks: &[Mark]| {
        (!marks.is_empty()).then(|| format!(" {how} {}", words::and(marks.iter().map(|mark| format!("\"{mark}\"")))))
    };
    let conditions: Vec<String> = marked("marked", with).into_iter().chain(marked("not marked", without)).collect();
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
    let stock = words::and(rules.figures.iter().map(|stock| counted(stock.count as usize, stock.figure.noun())));
    let helpers = distinct(rules.helpers.iter().map(|rule| rule.figure)).into_iter().map(|figure| {
        let features = rules.helpers.iter().filter(|rule| rule.figure == figure).map(|rule| rule.feature.name());
        let features = a(&words::or(features));
        format!("A {} may join {features} that its owner holds, and counts for no majority.", figure.noun())
    });
    let places = rules.place.iter().map(|rule| match rule.only {
        Restriction::Hole => {
            let tile = capitalised(&one_of(&rule.tiles));
            format!(
                "{tile} may go only in a hole: each space beside its own must hold a tile, or at least half of one."
            )
        }
    });
    let escapes = rules.escape.iter().map(|rule| {
        format!(
            "If {} lies in one of the spaces around a tile with {}, a player may take one figure back from that {} at the end of each of their turns.",
            a(&words::or(&rule.through)),
            a(&subject(&rule.subject)),
            rule.subject.feature
        )
    });
    let stock = (!stock.is_empty()).then(|| format!("Each player has {stock}."));
    let sentences = stock.into_iter().chain(helpers).chain(places).chain(escapes);
    sentences.map(Block::Paragraph).chain(rules.hand.iter().flat_map(hand)).collect()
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
    [Block::Paragraph(sentence), Block::Table(Table::new(&["Players", "Tiles for each"], rows))]
}
