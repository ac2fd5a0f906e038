//! The general rule as written into a resolved one.

use super::counts::{self, AtHand, Counting, no_feature};
use super::identity::{id, required_text};
use super::mistakes::bad_value;
use super::terms::{self, MAX_POINTS, MAX_TIMES, listed};
use super::vocabulary::Vocabulary;
use crate::diag::{Diagnostic, Span, Spanned};
use crate::model::*;
use crate::syntax::{ShortOrLong, WrittenEvent};
use crate::text::fold;

/// Notes the counters that an entry hands out, so that any other may count them.
pub(super) fn declare_counters(names: &mut Vocabulary<'_>, written: &WrittenEvent) {
    let title = written.title.as_ref().map(|title| fold(title).into_owned());
    names.counters.extend(written.gain.0.iter().map(|(name, _)| fold(name).into_owned()).chain(title.clone()));
    names.titles.extend(title);
}

fn is_on(switch: Option<Spanned<bool>>) -> Option<Span> {
    switch.filter(|switch| switch.value).map(|switch| switch.span)
}

pub(super) fn event(names: &Vocabulary<'_>, written: &Spanned<WrittenEvent>) -> Result<EventRule, Diagnostic> {
    let when = written.when.value;
    let mut rule = EventRule::new(required_text(&written.name, "a rule's name")?, when);
    rule.illegal = is_on(written.illegal).is_some();
    rule.features = features(names.kinds, written)?;
    rule.audience = audience(written, &rule)?;
    rule.tile = tile(names, written, &rule)?;
    if let Some(figures) = &written.figure {
        rule.features.as_ref().ok_or_else(|| no_feature(figures.span))?;
        let named = terms::at_least_one(figures, "figure")?.into_iter();
        rule.figures = named.map(|name| Ok(names.figure(name)?.name.clone())).collect::<Result<_, Diagnostic>>()?;
    }
    match written.whose {
        Some(whose) if when.is_chosen() => rule.whose = whose.value,
        Some(whose) => {
            let help = "`whose` is for when = \"recall\" or \"escape\"; `for` says whom a rule is for";
            return Err(bad_value(whose.span, "no figure is picked at this moment", help));
        }
        None => {}
    }
    let kinds = rule.features.as_ref().map(|features| features.kinds.clone());
    let at_hand = AtHand {
        feature: kinds.as_deref(),
        figure: rule.is_about_a_figure(),
        laid_tile: when.is_in_a_turn(),
        player: true,
        worth: true,
    };
    let counting = Counting { names, at_hand };
    rule.conditions = counting.conditions(&written.conditions)?;
    add_points(&mut rule, written, &counting)?;
    add_counters(&mut rule, written, &counting)?;
    add_moves(&mut rule, written, &counting)?;
    check_effects(&rule, written)?;
    Ok(rule)
}

fn features(kinds: &Kinds, written: &WrittenEvent) -> Result<Option<FeatureChoice>, Diagnostic> {
    if written.feature.is_none() && matches!(written.when.value, Moment::Laid | Moment::End) {
        let Some(marks) = written.with.as_ref().or(written.without.as_ref()) else { return Ok(None) };
        return Err(no_feature(marks.span).help("to ask what the tile just laid has, write `tile` in place of `with`"));
    }
    let named = counts::features(kinds, &written.feature, "feature")?;
    let farm = listed(&written.feature).into_iter().find(|name| fold(name) == Feature::Farm.name());
    if let Some(farm) = farm.filter(|_| written.when.value == Moment::Completed) {
        return Err(bad_value(farm.span, "a farm is never completed", "write when = \"end\" for farms"));
    }
    let with = counts::marks(kinds, &named, &written.with, "with")?;
    let without = counts::marks(kinds, &named, &written.without, "without")?;
    terms::check_apart(&with, &without, &listed(&written.without))?;
    Ok(Some(FeatureChoice { kinds: named, with, without }))
}

fn audience(written: &WrittenEvent, rule: &EventRule) -> Result<Audience, Diagnostic> {
    let Some(audience) = written.audience else {
        return Ok(match rule.when {
            Moment::End if rule.features.is_none() => Audience::EachPlayer,
            Moment::Completed | Moment::Incomplete | Moment::End if !rule.illegal => Audience::Holders,
            _ => Audience::Player,
        });
    };
    match audience.value {
        Audience::Holders | Audience::EachFigure if rule.features.is_none() => Err(no_feature(audience.span)),
        Audience::Player | Audience::OtherPlayers if !rule.when.is_in_a_turn() => Err(bad_value(
            audience.span,
            "it is nobody's turn when the game ends",
            "write \"each-player\" or \"holders\"",
        )),
        audience => Ok(audience),
    }
}

fn tile(names: &Vocabulary<'_>, written: &WrittenEvent, rule: &EventRule) -> Result<Option<TileChoice>, Diagnostic> {
    let Some(tile) = &written.tile else { return Ok(None) };
    if !rule.is_about_a_figure() && !rule.when.is_in_a_turn() {
        let help = "write for = \"each-figure\" to mean the figure's tile, or count \"tiles\" in an `if`";
        return Err(bad_value(tile.span, "no tile has just been laid when the game ends", help));
    }
    match &tile.value {
        ShortOrLong::Short(thing) => terms::tiles(names.kinds, &[Spanned::new(thing, tile.span)], None).map(Some),
        ShortOrLong::Long(table) => names.tiles(table, tile.span, false).map(Some),
    }
}

fn add_points(rule: &mut EventRule, written: &WrittenEvent, counting: &Counting<'_>) -> Result<(), Diagnostic> {
    let kinds = counting.names.kinds;
    let short = terms::rates(&written.per, written.points, |name| match counting.at_hand.feature {
        Some(features) => terms::unit_of_any(kinds, features, name),
        None if rule.when == Moment::Laid => terms::unit_on_tile(kinds, name),
        None => Err(no_feature(name.span).help("or count it in `each`")),
    })?;
    rule.rates = short.into_iter().chain(counting.terms(&written.each)?).map(|rate| rate.value).collect();
    if let Some(times) = &written.times {
        if rule.rates.is_empty() {
            return Err(bad_value(times.span, "there are no points to multiply", "add a line such as points = 1"));
        }
        rule.times = Some(counting.amount(times, MAX_TIMES)?);
    }
    Ok(())
}

fn add_counters(rule: &mut EventRule, written: &WrittenEvent, counting: &Counting<'_>) -> Result<(), Diagnostic> {
    // What is lost goes first, so that a rule can trade counters for fewer of the same kind.
    for (key, table, sign) in [("lose", &written.lose, -1), ("gain", &written.gain, 1)] {
        for (name, amount) in &table.0 {
            counts::check_length(table.0.len(), name.span, key)?;
            id(name, "a counter's name")?;
            let counter = counting.names.counter(name.borrowed()).map_err(Diagnostic::with_bare_replacement)?;
            if sign > 0 && counting.names.titles.contains(&counter) {
                let help = "hand it over with `title`, or give the counter another name";
                return Err(bad_value(name.span, format!("`{counter}` is a title, of which there is only one"), help));
            }
            let Rate { per, points } = counting.amount(amount, MAX_POINTS.unsigned_abs())?;
            if points == 0 {
                return Err(bad_value(amount.span, "this must be 1 or more", "write a greater number, or remove it"));
            }
            rule.gains.0.push(Gain { counter, per, each: sign * points });
        }
    }
    match (&written.title, &written.record) {
        (Some(title), record) => {
            let name = fold(&id(title, "a title")?).into_owned();
            rule.title =
                Some(Title { name, record: record.as_ref().map(|record| counting.count(record)).transpose()? });
        }
        (None, Some(record)) => {
            return Err(bad_value(record.span, "this record earns nothing", "add a line such as title = \"king\""));
        }
        (None, None) => {}
    }
    Ok(())
}

fn add_moves(rule: &mut EventRule, written: &WrittenEvent, counting: &Counting<'_>) -> Result<(), Diagnostic> {
    if let Some(span) = is_on(written.again) {
        if !rule.when.is_in_a_turn() || rule.audience == Audience::OtherPlayers {
            let message = "only the player whose turn it is can take a further one";
            return Err(bad_value(span, message, "remove it, or change `when` and `for`"));
        }
        rule.again = true;
    }
    if let Some(figures) = &written.send_home {
        if figures.count.value != Counted::Figures {
            return Err(bad_value(figures.count.span, "only figures can be sent home", "write \"figures\"")
                .replace_with("\"figures\""));
        }
        let numbers = [figures.every, figures.up_to].into_iter().flatten().map(|number| number.span);
        if let Some(span) = numbers.chain(figures.different.map(|different| different.span)).next() {
            let help = "remove it; for a player to pick one figure, write when = \"recall\" or \"escape\"";
            return Err(bad_value(span, "all of these figures go home", help));
        }
        rule.send_home = Some(counting.count(figures)?);
    }
    Ok(())
}

fn check_effects(rule: &EventRule, written: &Spanned<WrittenEvent>) -> Result<(), Diagnostic> {
    let has_effect = !rule.rates.is_empty()
        || !rule.gains.is_empty()
        || rule.title.is_some()
        || rule.again
        || rule.send_home.is_some();
    match is_on(written.illegal) {
        Some(span) if !matches!(rule.when, Moment::Laid | Moment::Completed) => {
            Err(bad_value(span, "only the laying of a tile can be illegal", "write when = \"laid\" or \"completed\""))
        }
        Some(span) if has_effect => Err(bad_value(
            span,
            "an illegal move is never made, so nothing else can come of it",
            "move the rest to another entry",
        )),
        None if !has_effect && !rule.when.is_chosen() => Err(bad_value(
            written.span,
            "nothing comes of this rule",
            "add `points`, `per`, `each`, `gain`, `lose`, `title`, `again`, `send-home` or `illegal`",
        )),
        _ => Ok(()),
    }
}
