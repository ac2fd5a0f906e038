//! The rules of a pack that are in no scoring table, as a rulebook's sentences.

use super::scoring::{distinct, subject};
use super::{Block, DataTable, number, text};
use crate::model::*;
use crate::text::words::{self, a, capitalised, counted};

pub(super) fn play(rules: &Rules) -> Vec<Block> {
    let mut sentences = opening(rules);
    if !rules.figures.is_empty() {
        let stock = words::and(
            rules.figures.iter().map(|stock| counted(stock.count as usize, Figure::noun_for(&stock.figure))),
        );
        sentences.push(format!("Each player has {stock}."));
    }
    sentences.extend(rules.figure_kinds.iter().filter(|figure| !figure.like.is_helper()).map(figure));
    for figure in distinct(rules.helpers.iter().map(|rule| rule.figure.as_str())) {
        let features = rules.helpers.iter().filter(|rule| rule.figure == figure).map(|rule| rule.feature.name());
        let (helper, feature) = (capitalised(&a(figure)), a(&words::or(features)));
        sentences.push(format!("{helper} may join {feature} that its owner holds, and counts for no majority."));
    }
    for rule in &rules.place {
        let place = match rule.only {
            Restriction::Hole => "a hole: each space beside its own must hold a tile, or at least half of one",
        };
        sentences.push(format!("{} may go only in {place}.", capitalised(&rule.tiles.one())));
    }
    for rule in &rules.escape {
        let (site, marked, feature) = (a(&words::or(&rule.through)), a(&subject(&rule.subject)), &rule.subject.feature);
        sentences.push(format!(
            "If {site} lies in one of the spaces around a tile with {marked}, \
             a player may take one figure back from that {feature} at the end of each of their turns."
        ));
    }
    sentences.extend(rules.event.iter().map(|rule| format!("{}: {}.", capitalised(&rule.name), rule.sentence())));
    sentences.extend(rules.footprints.iter().map(Footprint::sentence));
    sentences.into_iter().map(Block::Paragraph).chain(rules.hand.iter().flat_map(hand)).collect()
}

pub(super) fn by_hand(rules: &Rules) -> Vec<Block> {
    let mut sentences =
        Vec::from_iter(rules.by_hand.iter().map(|rule| format!("{}: {}", capitalised(&rule.name), rule.text)));
    if !sentences.is_empty() {
        sentences.push("What is played by hand is left out of the scoring table and of the examples.".into());
    }
    sentences.into_iter().map(Block::Paragraph).collect()
}

fn opening(rules: &Rules) -> Vec<String> {
    let mut sentences = Vec::new();
    if let [first, ..] = &rules.tableau[..] {
        let place = |tile: &TableauTile| {
            let step = Footprint::step([tile.at[0] - first.at[0], tile.at[1] - first.at[1]]);
            let turned =
                if tile.rotation == 0 { String::new() } else { format!(", turned {}° clockwise", tile.rotation) };
            format!(
                "\"{}\"{}{turned}",
                tile.tile,
                step.map(|step| format!(", {step} from the first")).unwrap_or_default()
            )
        };
        let tiles = Vec::from_iter(rules.tableau.iter().map(place)).join("; ");
        sentences.push(format!("In place of a start tile, lay these out: {tiles}."));
    }
    if !rules.stack.is_empty() {
        let stacks = Vec::from_iter(rules.stack.iter().map(|tiles| format!("the {}", tiles.phrase()))).join(", then ");
        let later = if rules.stack.len() > 1 { " A tile that belongs to two stacks goes in the later." } else { "" };
        sentences.push(format!(
            "Before any other tile, draw {stacks}, from a shuffled stack{}.{later}",
            if later.is_empty() { "" } else { " each" }
        ));
    }
    sentences
}

fn figure(figure: &Figure) -> String {
    let features = |features: &[Feature]| a(&words::or(features));
    let Strength { fixed, per_space, per_mark } = &figure.strength;
    let rates = per_mark.iter().map(|(mark, each)| (mark.name.as_str(), *each)).chain([("space", *per_space)]);
    let strength = match words::and(
        rates
            .filter(|&(_, each)| each > 0)
            .map(|(unit, each)| format!("{} for each {unit}", counted(each as usize, "follower"))),
    ) {
        none if none.is_empty() => counted(*fixed as usize, "follower"),
        rates => rates + " of its feature, and with none it scores nothing",
    };
    let place = if figure.on.is_empty() { String::new() } else { format!(", but only on {}", features(&figure.on)) };
    let alone = if figure.reserves.is_empty() {
        String::new()
    } else {
        format!(" No other figure may go on {}.", features(&figure.reserves))
    };
    format!("{} is set as a follower is{place}. It counts as {strength}.{alone}", capitalised(&a(figure.noun())))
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
