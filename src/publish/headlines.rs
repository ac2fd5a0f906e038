//! The findings of a playtest that matter most, in sentences.
//!
//! Each candidate has a weight: about 1 for what a designer must hear, and about 0.1 for what only fills the list.

use crate::simulate::{Change, Findings, Quantity, Simulation, Strategy};
use crate::text::words::{self, a, capitalised, plural};

const HEADLINES: usize = 5;
/// Below this share, something is "almost never" done.
const RARE: f64 = 0.1;

type Weighed = (f64, String);

pub(super) fn headlines(simulation: &Simulation) -> Vec<String> {
    let findings = &simulation.findings;
    let mut all: Vec<Weighed> = Vec::new();
    // No more than two of a sort, so that one sort does not crowd out the others.
    let sorts = [
        players(simulation),
        bonuses(findings),
        unused(findings),
        completion(simulation),
        tiles(findings),
        holes(findings),
    ];
    for mut sort in sorts {
        sort.sort_by(|one, other| other.0.total_cmp(&one.0));
        all.extend(sort.into_iter().take(2));
    }
    all.extend(changes(simulation));
    all.extend(overview(findings));
    all.sort_by(|one, other| other.0.total_cmp(&one.0));
    all.into_iter().take(HEADLINES).map(|(_, sentence)| sentence).collect()
}

fn percent(share: f64) -> String {
    match 100.0 * share.abs() {
        0.0 => "0%".into(),
        ..0.5 => "under 1%".into(),
        percent => format!("{percent:.0}%"),
    }
}

fn rounded(amount: f64) -> String {
    let decimals = match amount.abs() {
        0.0 | 20.0.. => 0,
        ..1.0 => 2,
        _ => 1,
    };
    words::decimal(amount, decimals, "")
}

fn players(Simulation { settings, findings, .. }: &Simulation) -> Vec<Weighed> {
    if settings.players.iter().all(|&strategy| strategy == Strategy::Random) {
        return vec![(
            3.0,
            "These players move at random, so they show how tiles fit, and little about points.".into(),
        )];
    }
    let is_even = settings.players.iter().all(|&strategy| strategy == settings.players[0]);
    let seats = || findings.seats.iter().map(|seat| seat.wins).zip(1..);
    let best = seats().max_by(|one, other| one.0.mean.total_cmp(&other.0.mean));
    let worst = seats().min_by(|one, other| one.0.mean.total_cmp(&other.0.mean));
    let gap = best.zip(worst).filter(|(best, worst)| is_even && best.0.minus(worst.0).is_significant());
    Vec::from_iter(gap.map(|((most, first), (least, last))| {
        let [high, low] = [most.mean, least.mean].map(percent);
        (
            2.5 * (most.mean - least.mean),
            format!("The seat matters: player {first} wins or ties {high} of the games, and player {last} {low}."),
        )
    }))
}

fn bonuses(findings: &Findings) -> Vec<Weighed> {
    let named = findings.sources.iter().filter(|source| source.origin.bonus.is_some());
    let sentence = |name: &str, share: f64, points: f64| {
        let (share_of, points) = (percent(share), rounded(points.abs()));
        if share < 0.0 {
            return format!("\"{name}\" takes away {share_of} of all points, {points} in a game.");
        }
        format!("\"{name}\" gives {share_of} of all points, {points} in a game.")
    };
    named
        .map(|source| {
            (0.45 + 3.0 * source.share.mean.abs(), sentence(&source.source, source.share.mean, source.points.mean))
        })
        .collect()
}

fn unused(findings: &Findings) -> Vec<Weighed> {
    let mut found = Vec::new();
    for rule in &findings.rules {
        let (name, count) = (&rule.name, rule.count.mean);
        if count == 0.0 {
            found.push((1.2, format!("Nothing came of \"{name}\" in any game.")));
        } else if count < RARE {
            found.push((0.9, format!("\"{name}\" almost never applies: once in {:.0} games.", 1.0 / count)));
        } else if findings.sources.iter().all(|source| source.source != *name) {
            found.push((0.4, format!("\"{name}\" applies in {} turns of a game.", rounded(count))));
        }
    }
    for figure in findings.figures.iter().filter(|figure| figure.count.mean < RARE) {
        found.push((
            0.9,
            format!("The {} is almost never set: {} times in a game.", figure.name, rounded(figure.count.mean)),
        ));
    }
    for hand in &findings.hands {
        let Some(played) = hand.played.filter(|played| played.mean < 0.75) else { continue };
        found.push((
            1.2 - played.mean,
            format!("Only {} of the {} that are dealt get played.", percent(played.mean), hand.name),
        ));
    }
    found
}

fn completion(Simulation { findings, baseline, .. }: &Simulation) -> Vec<Weighed> {
    let mut found = Vec::new();
    for feature in findings.features.iter().filter(|feature| feature.can_complete) {
        let (name, share) = (&feature.feature, feature.completed.mean);
        let is_new = baseline.as_ref().is_some_and(|baseline| baseline.features.iter().all(|old| old.feature != *name));
        if share < RARE {
            found.push((
                1.0 - share,
                format!("{} is almost never completed: {} of them are.", capitalised(&a(name)), percent(share)),
            ));
        } else {
            let sentence = format!("{} of the {} are completed.", percent(share), plural(name));
            found.push((if is_new { 0.55 - 0.3 * share } else { 0.2 - 0.1 * share }, sentence));
        }
    }
    found
}

fn tiles(findings: &Findings) -> Vec<Weighed> {
    let Some(worst) = findings.tiles.first() else { return Vec::new() };
    let share = worst.discarded.mean;
    if share == 0.0 {
        return vec![(0.05, "Every tile that was drawn found a place.".into())];
    }
    vec![(
        (0.1 + 4.0 * share).min(1.5),
        format!("The tile {} fits nowhere in {} of its draws, the most of any.", worst.tile, percent(share)),
    )]
}

fn holes(findings: &Findings) -> Vec<Weighed> {
    let Some(hole) = findings.holes.first() else {
        return vec![(0.04, "No game ended with a hole that no tile could fill.".into())];
    };
    let sides = words::and(hole.sides.iter().map(|side| side.as_deref().unwrap_or("any")));
    let sentence = format!(
        "A tile with the edges {sides}, clockwise, would fill the commonest dead hole: a game ends with {} of those.",
        rounded(hole.count.mean)
    );
    vec![(0.25 + 0.4 * hole.count.mean.min(2.0), sentence)]
}

fn changes(Simulation { settings, findings, baseline, changes, .. }: &Simulation) -> Vec<Weighed> {
    let Some(baseline) = baseline else { return Vec::new() };
    let (against, weight, most) = match settings.paired {
        true => ("the other version".to_owned(), 1.6, 3),
        false => (format!("{} alone", words::and(&baseline.packs)), 0.3, 1),
    };
    // What a change is worth beside the whole game, so that a rare thing which doubles does not come first.
    let size = |change: &Change| match change.what.key {
        Quantity::Points => change.difference.mean.abs() / findings.points.mean.abs().max(1.0),
        Quantity::Turns | Quantity::Discards | Quantity::DeadHoles => {
            0.5 * change.difference.mean.abs() / findings.turns.mean.max(1.0)
        }
        Quantity::CompletedSize => 0.5 * change.difference.mean.abs() / change.before.mean.max(1.0),
        Quantity::Completed | Quantity::Share | Quantity::Wins => change.difference.mean.abs(),
    };
    let mut clear: Vec<&Change> = changes.iter().filter(|change| change.difference.is_significant()).collect();
    clear.sort_by(|one, other| size(other).total_cmp(&size(one)));
    if clear.is_empty() {
        return vec![(weight, format!("No measure differs clearly from {against}."))];
    }
    let sentence = |change: &Change| {
        let [before, after] =
            [change.before.mean, change.after.mean].map(if change.what.key.is_a_share() { percent } else { rounded });
        format!("{}: {after}, against {before} with {against}.", capitalised(&change.what.words))
    };
    clear.into_iter().take(most).map(|change| (weight + size(change).min(0.5), sentence(change))).collect()
}

fn overview(findings: &Findings) -> Vec<Weighed> {
    let mut shares: Vec<(&str, f64)> = Vec::new();
    for source in &findings.sources {
        let Some(feature) = &source.origin.feature else { continue };
        match shares.iter_mut().find(|(known, _)| known == feature) {
            Some((_, share)) => *share += source.share.mean,
            None => shares.push((feature, source.share.mean)),
        }
    }
    shares.sort_by(|one, other| other.1.total_cmp(&one.1));
    let each = rounded(findings.points.mean / findings.seats.len() as f64);
    let sources = words::and(
        shares.iter().take(6).map(|&(feature, share)| format!("{} from {}", percent(share), plural(feature))),
    );
    let sources = if sources.is_empty() { sources } else { format!(": {sources}") };
    vec![
        (0.6, format!("A player scores {each} points{sources}.")),
        (0.03, format!("A game takes {} turns.", rounded(findings.turns.mean))),
    ]
}
