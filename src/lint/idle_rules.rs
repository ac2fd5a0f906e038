//! Rules that can never apply.

use crate::design::{CheckedPack, Design, copies_in_play};
use crate::diag::{Code, Diagnostic, Spanned};
use crate::model::*;
use crate::text::words::a;

/// Why a rule never applies: a clause, and the mend.
type Reason = (String, &'static str);

const ADD_TILES: &str = "add such a tile, or a pack with one to `requires`; or change the rule";

/// `entries` has what came of each entry of the pack's rules.
pub(crate) fn idle_rules(pack: &CheckedPack, entries: &[Spanned<Rules>]) -> Vec<Diagnostic> {
    if entries.is_empty() {
        return Vec::new();
    }
    let game = Lineup::new(pack);
    let warning = |entry: &Spanned<Rules>| {
        // An entry with a list of features has become several rules, and is of use if one of them is.
        let reasons: Option<Vec<Reason>> = game.verdicts(entry).into_iter().map(Result::err).collect();
        let (why, help) = reasons?.into_iter().next()?;
        Some(Diagnostic::new(Code::IdleRule, entry.span, format!("this rule can never apply, since {why}")).help(help))
    };
    entries.iter().filter_map(warning).collect()
}

/// A pack with what it requires.
struct Lineup<'a> {
    rules: Vec<&'a Rules>,
    /// Those in play, each with the id of its pack.
    designs: Vec<(&'a str, &'a Design)>,
    /// A base game, or a pack of rules alone, may provide for tiles and rules that others bring.
    is_open: bool,
}

fn unless(holds: bool, why: impl FnOnce() -> String, help: &'static str) -> Result<(), Reason> {
    if holds { Ok(()) } else { Err((why(), help)) }
}

/// Fails with the first reason, if all of them fail.
fn any(mut verdicts: impl Iterator<Item = Result<(), Reason>>) -> Result<(), Reason> {
    match verdicts.next() {
        Some(Err(reason)) if verdicts.all(|verdict| verdict.is_err()) => Err(reason),
        _ => Ok(()),
    }
}

impl<'a> Lineup<'a> {
    fn new(pack: &'a CheckedPack) -> Self {
        let lineup = pack.lineup();
        let all = lineup.iter().flat_map(|&owner| owner.designs.iter().map(move |design| (owner, design)));
        let in_play = all.filter(|(owner, design)| copies_in_play(&lineup, owner, &design.tile) > 0);
        Self {
            designs: in_play.map(|(owner, design)| (owner.about.id.as_str(), design)).collect(),
            rules: lineup.iter().map(|pack| &pack.rules).collect(),
            is_open: pack.required.is_empty() || pack.designs.is_empty(),
        }
    }

    fn verdicts(&self, entry: &Rules) -> Vec<Result<(), Reason>> {
        (entry.score.iter().map(|rule| self.score(rule)))
            .chain(entry.supply.iter().map(|rule| self.supply(rule)))
            .chain(entry.escape.iter().map(|rule| self.escape(rule)))
            .chain(
                entry
                    .bonus
                    .iter()
                    .map(|rule| rule.near.iter().chain([&rule.tiles]).try_for_each(|tiles| self.tiles(tiles))),
            )
            .chain(entry.place.iter().map(|rule| self.tiles(&rule.tiles)))
            .chain(entry.hand.iter().map(|rule| self.tiles(&rule.tiles)))
            .chain(entry.stack.iter().map(|tiles| self.tiles(tiles)))
            .chain(entry.event.iter().map(|rule| self.event(rule)))
            .chain(entry.complete.iter().map(|rule| self.thing(&rule.site.name).and(self.conditions(&rule.conditions))))
            .collect()
    }

    fn thing(&self, name: &str) -> Result<(), Reason> {
        let is_there = || name == Feature::Farm.name() || self.designs.iter().any(|(_, design)| design.tile.has(name));
        unless(self.is_open || is_there(), || format!("no tile in play has {}", a(name)), ADD_TILES)
    }

    fn tiles(&self, choice: &TileChoice) -> Result<(), Reason> {
        let is_there = self.designs.iter().any(|(pack, design)| choice.admits(pack, &design.tile));
        unless(
            is_there || (self.is_open && choice.pack.is_none()),
            || format!("there are no {} in play", choice.phrase()),
            ADD_TILES,
        )
    }

    fn feature(&self, feature: &Feature, with: &[Mark]) -> Result<(), Reason> {
        self.thing(feature.name())?;
        with.iter().try_for_each(|mark| {
            let bears = |design: &Design| {
                design.spots().any(|spot| design.feature_at(spot) == *feature && design.marks_at(spot).contains(&mark))
            };
            let is_there = self.is_open || self.designs.iter().any(|(_, design)| bears(design));
            unless(is_there, || format!("no {feature} in play has {}", a(&mark.name)), ADD_TILES)
        })
    }

    fn scores(&self) -> impl Iterator<Item = &ScoreRule> {
        self.rules.iter().flat_map(|rules| &rules.score)
    }

    fn held(&self, feature: &Feature) -> Result<(), Reason> {
        let is_scored = self.rules.len() == 1 && self.designs.is_empty()
            || self.scores().any(|rule| rule.subject.feature == *feature);
        unless(
            is_scored,
            || format!("no follower may hold {}", a(feature.name())),
            "give it points under [[rules.score]]",
        )
    }

    fn completed(&self, feature: &Feature) -> Result<(), Reason> {
        let rule = self.rules.iter().flat_map(|rules| &rules.complete).rfind(|rule| rule.site.name == feature.name());
        let why = || format!("{} is never completed", a(feature.name()));
        unless(rule.is_none_or(|rule| !rule.conditions.is_empty()), why, "change `when`, or its [[rules.complete]]")
    }

    fn figure(&self, name: &str, feature: &Feature) -> Result<(), Reason> {
        let mut declared = self.rules.iter().flat_map(|rules| &rules.figure_kinds);
        let mut helpers =
            self.rules.iter().flat_map(|rules| &rules.helpers).filter(|rule| rule.figure == name).peekable();
        let may_go = match declared.find(|figure| figure.name == name) {
            Some(figure) => feature.is_among(&figure.on),
            None => helpers.peek().is_none() || helpers.any(|rule| rule.feature == *feature),
        };
        let why = || format!("{} never stands on {}", a(Figure::noun_for(name)), a(feature.name()));
        unless(may_go, why, "name another figure or feature, or add to the figure's `on` or to [rules.helpers]")
    }

    fn count(&self, count: &Count) -> Result<(), Reason> {
        count.with.iter().chain(count.marked.iter().map(|mark| &mark.name)).try_for_each(|name| self.thing(name))?;
        any(count.on.iter().map(|feature| self.thing(feature.name())))?;
        any(count.of.iter().filter(|_| count.count == Counted::Marks).map(|name| self.thing(name)))
    }

    fn conditions(&self, conditions: &[Condition]) -> Result<(), Reason> {
        for needed in conditions.iter().filter(|condition| condition.at_least > 0) {
            let excludes = |other: &Condition| {
                other.count == needed.count && other.at_most.is_some_and(|most| most < needed.at_least)
            };
            unless(
                !conditions.iter().any(excludes),
                || "its conditions exclude each other".into(),
                "write one entry for each case",
            )?;
            self.count(&needed.count)?;
        }
        Ok(())
    }

    fn score(&self, rule: &ScoreRule) -> Result<(), Reason> {
        let feature = &rule.subject.feature;
        self.feature(feature, &rule.subject.with)?;
        if rule.when == Some(State::Completed) {
            self.completed(feature)?;
        }
        rule.figure.iter().try_for_each(|figure| self.figure(figure, feature))?;
        self.conditions(&rule.conditions)
    }

    fn supply(&self, SupplyRule { subject, .. }: &SupplyRule) -> Result<(), Reason> {
        self.feature(&subject.feature, &subject.with)?;
        let unit = Unit::Completed(subject.feature.clone());
        let is_counted = self.is_open || self.scores().flat_map(|rule| &rule.rates).any(|rate| rate.per == unit);
        let why = || format!("no farm scores for {}", a(subject.feature.name()));
        unless(is_counted, why, "add a [[rules.score]] for \"farm\" that has it in `per`")
    }

    fn escape(&self, EscapeRule { subject, through }: &EscapeRule) -> Result<(), Reason> {
        self.feature(&subject.feature, &subject.with)?;
        self.held(&subject.feature)?;
        any(through.iter().map(|site| self.thing(&site.name)))
    }

    fn event(&self, rule: &EventRule) -> Result<(), Reason> {
        rule.tile.iter().try_for_each(|tiles| self.tiles(tiles))?;
        self.conditions(&rule.conditions)?;
        let Some(FeatureChoice { kinds, with, .. }) = &rule.features else { return Ok(()) };
        with.iter().try_for_each(|mark| self.thing(&mark.name))?;
        any(kinds.iter().map(|feature| {
            self.feature(feature, with)?;
            if rule.is_about_a_figure() || rule.audience == Audience::Holders || !rule.figures.is_empty() {
                self.held(feature)?;
            }
            if rule.when == Moment::Completed {
                self.completed(feature)?;
            }
            any(rule.figures.iter().map(|figure| self.figure(figure, feature)))
        }))
    }
}
