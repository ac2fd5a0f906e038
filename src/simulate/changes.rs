//! What differs between the games with all the packs and those with the required ones alone.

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
    /// With the required packs alone.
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

/// The key under which the findings hold a measure. `completed` is a share, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Quantity {
    Turns,
    Points,
    Discards,
    DeadHoles,
    Completed,
    CompletedSize,
}

type Measured = Vec<(Measure, Estimate)>;

pub(super) fn changes(before: &Findings, after: &Findings) -> Vec<Change> {
    let value =
        |measured: &Measured, what: &Measure| measured.iter().find(|(other, _)| other == what).map(|&(_, value)| value);
    let change = |what, before, after: Estimate| Change { what, before, after, difference: after.minus(before) };
    let now = play(after);
    let shared = play(before)
        .into_iter()
        .filter_map(|(what, before)| value(&now, &what).map(|after| change(what, before, after)));
    // A way of scoring that comes or goes is the greatest change of all, so it counts as 0 where it is missing.
    let sides = [points(before), points(after)];
    let lost = sides[0].iter().filter(|(what, _)| value(&sides[1], what).is_none());
    let points = sides[1].iter().chain(lost).map(|(what, _)| {
        let [before, after] = sides.each_ref().map(|measured| value(measured, what).unwrap_or(Estimate::NONE));
        change(what.clone(), before, after)
    });
    shared.chain(points).collect()
}

fn play(findings: &Findings) -> Measured {
    let totals = [
        ("turns", Quantity::Turns, findings.turns),
        ("points", Quantity::Points, findings.points),
        ("discards", Quantity::Discards, findings.discards),
        ("dead holes", Quantity::DeadHoles, findings.dead_holes),
    ];
    let total =
        |(name, key, value)| (Measure { words: format!("{name} a game"), key, origin: Origin::default() }, value);
    let mut measured: Measured = totals.map(total).into();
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

fn points(findings: &Findings) -> Measured {
    let sources = findings.sources.iter().map(|found| {
        let words = format!("points for {}", found.source);
        (Measure { words, key: Quantity::Points, origin: found.origin.clone() }, found.points)
    });
    sources.collect()
}
