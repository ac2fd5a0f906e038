//! The rules of a pack that are in no scoring table, as a rulebook's sentences.

use super::scoring::{distinct, named_rule, subject};
use super::{Block, DataTable, Inline, line, number, text};
use crate::design::{CheckedPack, DeckEntry};
use crate::language::{Language, Phrase, phrase};
use crate::model::*;

pub(super) fn play(rules: &Rules, language: &Language) -> Vec<Block> {
    let mut paragraphs = opening(rules);
    if !rules.figures.is_empty() {
        let stock = rules.figures.iter().map(|stock| Phrase::counted(stock.count, &stock.figure));
        paragraphs.push(vec![phrase!("stock", figures = Phrase::and(stock))]);
    }
    paragraphs.extend(rules.figure_kinds.iter().filter(|figure| !figure.like.is_helper()).map(figure));
    for figure in distinct(rules.helpers.iter().map(|rule| rule.figure.as_str())) {
        let features = rules.helpers.iter().filter(|rule| rule.figure == figure).map(|rule| rule.feature.name());
        let (figure, features) = (Phrase::word(figure, 1).one(), any_of(features, 1, "feature").one());
        paragraphs.push(vec![phrase!("helper", figure = figure, features = features)]);
    }
    for rule in &rules.place {
        paragraphs.push(vec![match rule.only {
            Restriction::Hole => phrase!("only-in-a-hole", tile = rule.tiles.one()),
        }]);
    }
    for EscapeRule { subject: from, through } in &rules.escape {
        let sites = any_of(through.iter().map(|site| site.name.as_str()), 1, "feature").one();
        let (way, feature) = (subject(from).one(), Phrase::word(from.feature.name(), 1));
        paragraphs.push(vec![phrase!("escape", sites = sites, way = way, feature = feature)]);
    }
    let paragraph = |clauses: Vec<Phrase>| {
        Block::paragraph(Vec::from_iter(clauses.into_iter().map(|clause| language.sentence(clause))).join(" "))
    };
    let mut blocks = Vec::from_iter(paragraphs.into_iter().map(paragraph));
    blocks.extend(rules.event.iter().map(|rule| named_rule(&rule.name, &language.sentence(rule.wording()), language)));
    blocks.extend(rules.footprints.iter().map(|footprint| paragraph(vec![footprint.explanation()])));
    blocks.extend(rules.hand.iter().flat_map(|rule| hand(rule, language)));
    blocks
}

pub(super) fn by_hand(rules: &Rules, language: &Language) -> Vec<Block> {
    rules.by_hand.iter().map(|rule| named_rule(&rule.name, &language.text(&rule.text), language)).collect()
}

/// A remark that the table and the examples know nothing of the rules that are played by hand.
pub(super) fn left_out(rules: &Rules, language: &Language) -> Option<Block> {
    let names = Phrase::and(rules.by_hand.iter().map(|rule| Phrase::text(&rule.name)));
    let remark =
        || Block::Paragraph(vec![Inline::Emphasis(line(language.sentence(phrase!("left-out", rules = names))))]);
    (!rules.by_hand.is_empty()).then(remark)
}

/// Paragraphs, each as its clauses.
fn opening(rules: &Rules) -> Vec<Vec<Phrase>> {
    let mut paragraphs = Vec::new();
    if let [first, ..] = &rules.tableau[..] {
        let place = |tile: &TableauTile| {
            let mut parts = vec![phrase!("quoted", text = Phrase::TileName(tile.tile.clone()))];
            if tile.at != first.at {
                let step = Footprint::step([tile.at[0] - first.at[0], tile.at[1] - first.at[1]]);
                parts.push(phrase!("tableau-step", step = step));
            }
            if tile.rotation != 0 {
                parts.push(phrase!("tableau-turned", degrees = i64::from(tile.rotation)));
            }
            Phrase::joined("comma", parts)
        };
        paragraphs.push(vec![phrase!("tableau", tiles = Phrase::joined("semicolon", rules.tableau.iter().map(place)))]);
    }
    if !rules.stack.is_empty() {
        let stack = |tiles: &TileChoice| phrase!("the-part", noun = tiles.noun(Phrase::SEVERAL));
        let stacks = Phrase::joined("then", rules.stack.iter().map(stack));
        let mut clauses = vec![phrase!("stacks", n = rules.stack.len(), stacks = stacks)];
        if rules.stack.len() > 1 {
            clauses.push(phrase!("stacks-overlap"));
        }
        paragraphs.push(clauses);
    }
    paragraphs
}

fn figure(figure: &Figure) -> Vec<Phrase> {
    let (noun, features) = (Phrase::word(&figure.name, 1).one(), |kinds| kinds_of_feature(kinds, 1).one());
    let mut clauses = vec![match &figure.on[..] {
        [] => phrase!("figure-anywhere", figure = noun),
        on => phrase!("figure-only-on", figure = noun, features = features(on)),
    }];
    let Strength { fixed, per_space, per_mark } = &figure.strength;
    let rate = |(unit, each): (&str, u32)| {
        phrase!("for-each", amount = Phrase::counted(each, "follower"), thing = Phrase::word(unit, 1))
    };
    let rates = per_mark.iter().map(|(mark, each)| (mark.name.as_str(), *each)).chain([("space", *per_space)]);
    let rates = Vec::from_iter(rates.filter(|&(_, each)| each > 0).map(rate));
    clauses.push(match rates.is_empty() {
        true => phrase!("figure-strength", followers = Phrase::counted(*fixed, "follower")),
        false => phrase!("figure-strength-counted", followers = Phrase::and(rates)),
    });
    if !figure.reserves.is_empty() {
        clauses.push(phrase!("figure-reserves", features = features(&figure.reserves)));
    }
    clauses
}

fn hand(rule: &HandRule, language: &Language) -> [Block; 2] {
    let all: Vec<usize> = (2..=rule.each.len().max(2)).collect();
    let rows = all.chunk_by(|&one, &next| rule.tiles_each(one) == rule.tiles_each(next)).map(|alike| {
        let players = match *alike {
            [first, ..] if alike.last() == all.last() => phrase!("or-more", n = first),
            [first, .., last] => phrase!("range", first = first, last = last),
            _ => alike[0].into(),
        };
        vec![text(language.say(&players)), number(rule.tiles_each(alike[0]))]
    });
    let [players, each] = [phrase!("column-players"), phrase!("column-each")].map(|heading| language.say(&heading));
    let sentence = language.sentence(phrase!("hand", tiles = rule.tiles.noun(Phrase::SEVERAL)));
    [Block::paragraph(sentence), Block::Table(DataTable::new(&[&players, &each], rows))]
}

/// What a pack's `[deck]` says, a clause for each line.
pub(super) fn deck(pack: &CheckedPack) -> Vec<Phrase> {
    let clause = |entry: &DeckEntry| {
        let owner = pack.required.iter().find(|required| required.about.id == entry.pack);
        let name = Phrase::text(owner.map_or(&entry.pack, |owner| &owner.about.name));
        let has_exceptions = pack.deck.iter().any(|other| other.pack == entry.pack && other.tile.is_some());
        match &entry.tile {
            Some(tile) => phrase!("deck-copies", n = entry.count, tile = Phrase::TileName(tile.clone()), pack = name),
            None if has_exceptions => phrase!("deck-other-sets", n = entry.count, pack = name),
            None => phrase!("deck-sets", n = entry.count, pack = name),
        }
    };
    let (of_designs, of_packs): (Vec<_>, Vec<_>) = pack.deck.iter().partition(|entry| entry.tile.is_some());
    of_designs.into_iter().chain(of_packs).map(clause).collect()
}
