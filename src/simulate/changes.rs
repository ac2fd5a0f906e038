//! What differs between the games with all the packs and those of a baseline.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Estimate, Findings};
use crate::game::Origin;
use crate::text::words::plural;

/// One measure, with and without the packs that are being tried.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Change {
    #[serde(flatten)]
    pub what: Measure,
    /// In the baseline.
    pub before: Estimate,
    /// With all the packs.
    pub after: Estimate,
    /// The one less the other.
    pub difference: Estimate,
}

/// Something that both sets of games measure.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Measure {
    /// What is measured, in words.
    #[serde(rename = "measure")]
    pub words: String,
    pub key: Quantity,
    /// The feature or bonus that it is measured for, if any.
    #[serde(flatten)]
    origin: Origin,
}

/// The key under which the findings hold a measure. `completed`, `share` and `wins` are shares, where 1 is all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Quantity {
    Turns,
    Points,
    Discards,
    DeadHoles,
    Completed,
    CompletedSize,
    Share,
    Wins,
}

impl Quantity {
    pub fn is_a_share(self) -> bool {
        matches!(self, Self::Completed | Self::Share | Self::Wins)
    }
}

type Measured = Vec<(Measure, Estimate)>;

/// `is_paired` adds the measures that say most about two versions of one pack.
pub(super) fn changes(before: &Findings, after: &Findings, is_paired: bool) -> Vec<Change> {
    let value =
        |measured: &Measured, what: &Measure| measured.iter().find(|(other, _)| other == what).map(|&(_, value)| value);
    let change = |what, before, after: Estimate| Change { what, before, after, difference: after.minus(before) };
    let now = play(after, is_paired);
    let shared = play(before, is_paired)
        .into_iter()
        .filter_map(|(what, before)| value(&now, &what).map(|after| change(what, before, after)));
    // A way of scoring that comes or goes is the greatest change of all, so it counts as 0 where it is missing.
    let sides = [points(before, is_paired), points(after, is_paired)];
    let lost = sides[0].iter().filter(|(what, _)| value(&sides[1], what).is_none());
    let points = sides[1].iter().chain(lost).map(|(what, _)| {
        let [before, after] = sides.each_ref().map(|measured| value(measured, what).unwrap_or(Estimate::NONE));
        change(what.clone(), before, after)
    });
    shared.chain(points).collect()
}

/// The changes between games on the same shuffles. `batches` are the same games in equal parts, each before and after.
pub(super) fn paired_changes(before: &Findings, after: &Findings, batches: &[[Findings; 2]]) -> Vec<Change> {
    let batches: Vec<Vec<Change>> = batches.iter().map(|[before, after]| changes(before, after, true)).collect();
    let mut all = changes(before, after, true);
    for change in &mut all {
        // What neither version scored for in a batch did not differ there. What neither had cannot be compared.
        let absent = matches!(change.what.key, Quantity::Points | Quantity::Share).then_some(0.0);
        let gap = |batch: &Vec<Change>| {
            batch.iter().find(|other| other.what == change.what).map(|other| other.difference.mean).or(absent)
        };
        change.difference = change.after.minus_paired(change.before, &Vec::from_iter(batches.iter().filter_map(gap)));
    }
    all
}

fn play(findings: &Findings, is_paired: bool) -> Measured {
    let totals = [
        ("turns", Quantity::Turns, findings.turns),
        ("points", Quantity::Points, findings.points),
        ("discards", Quantity::Discards, findings.discards),
        ("dead holes", Quantity::DeadHoles, findings.dead_holes),
    ];
    let total =
        |(name, key, value)| (Measure { words: format!("{name} a game"), key, origin: Origin::default() }, value);
    let mut measured: Measured = totals.map(total).into();
    if let Some(first) = findings.seats.first().filter(|_| is_paired && findings.seats.len() > 1) {
        let words = "games that the first player wins or ties".into();
        measured.push((Measure { words, key: Quantity::Wins, origin: Origin::default() }, first.wins));
    }
    for found in &findings.features {
        let name = &found.feature;
        let measure =
            |words, key| Measure { words, key, origin: Origin { feature: Some(name.clone()), ..Origin::default() } };
        measured.push((measure(format!("{} completed", plural(name)), Quantity::Completed), found.completed));
        if let Some(size) = found.completed_size {
            measured.push((measure(format!("size of a completed {name}"), Quantity::CompletedSize), size));
        }
    }
    measured
}

fn points(findings: &Findings, is_paired: bool) -> Measured {
    let mut measured = Measured::new();
    for found in &findings.sources {
        let measure = |words, key| Measure { words, key, origin: found.origin.clone() };
        measured.push((measure(format!("points for {}", found.source), Quantity::Points), found.points));
        if is_paired && found.origin.bonus.is_some() {
            measured.push((measure(format!("share of the points for {}", found.source), Quantity::Share), found.share));
        }
    }
    measured
}
