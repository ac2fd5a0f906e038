//! `[rules.figures]` and `[rules.helpers]` as written into resolved rules.

use super::counts;
use super::identity::id;
use super::mistakes::bad_value;
use super::terms::{self, listed};
use super::vocabulary::Vocabulary;
use crate::diag::{Code, Diagnostic, Spanned};
use crate::model::*;
use crate::syntax::{ShortOrLong, WrittenFigure, WrittenHelpers};
use crate::text::{fold, words};

/// Each kind is offered for each part of each tile that a player tries.
const MAX_KINDS: usize = 32;
const MAX_STRENGTH: u32 = 100;

/// Takes in one key of `[rules.figures]`: a number of figures that are known, or a new kind.
pub(super) fn stock(
    names: &mut Vocabulary<'_>,
    rules: &mut Rules,
    name: &Text,
    written: &ShortOrLong<u32, WrittenFigure>,
) -> Result<(), Diagnostic> {
    let stock = match written {
        ShortOrLong::Short(count) => {
            let as_key = |mut unknown: Diagnostic| {
                unknown.code = Code::UnknownKey;
                unknown.with_bare_replacement()
            };
            Stock { figure: names.figure(name.borrowed()).map_err(as_key)?.name.clone(), count: *count }
        }
        ShortOrLong::Long(table) => {
            let figure = declaration(names, name, table)?;
            if figure.like.is_helper() {
                let joins = |feature: &Feature| HelperRule { figure: figure.name.clone(), feature: feature.clone() };
                rules.helpers.extend(figure.on.iter().map(joins));
            }
            names.figures.push(figure.clone());
            rules.figure_kinds.push(figure.clone());
            Stock { figure: figure.name, count: table.count.unwrap_or(1) }
        }
    };
    rules.figures.push(stock);
    Ok(())
}

fn declaration(names: &Vocabulary<'_>, name: &Text, written: &WrittenFigure) -> Result<Figure, Diagnostic> {
    let folded = fold(&id(name, "a figure's name")?).into_owned();
    if let Some(earlier) = names.figures.iter().find(|known| known.name == folded) {
        let taken =
            Diagnostic::new(Code::ConflictingDeclaration, name.span, format!("there is a figure `{folded}` already"))
                .help(format!(
                    "choose another name, or give only their number, as in {folded} = 1 under [rules.figures]"
                ));
        return Err(earlier.declared.into_iter().fold(taken, |taken, span| taken.label(span, "first declared here")));
    }
    if names.figures.len() >= MAX_KINDS {
        let message = format!("there are more than {MAX_KINDS} kinds of figure");
        return Err(Diagnostic::new(Code::TooComplex, name.span, message).help("leave some out"));
    }
    let mut figure = Figure { name: folded, declared: Some(name.span), ..written.like.unwrap_or_default().figure() };
    figure.on = counts::features(names.kinds, &written.on, "on")?;
    figure.reserves = counts::features(names.kinds, &written.reserves, "reserves")?;
    if let Some(stray) = figure.reserves.iter().position(|feature| !feature.is_among(&figure.on)) {
        let message = format!("{} may not go on this itself", words::a(&figure.name));
        return Err(bad_value(listed(&written.reserves)[stray].span, message, "add it to `on`"));
    }
    if figure.like.is_helper() {
        let needless = written.strength.as_ref().map(|strength| strength.span);
        if let Some(span) = needless.or(written.reserves.as_ref().map(|reserves| reserves.span)) {
            let message = format!("a figure like the {} holds nothing", figure.like.name());
            return Err(bad_value(span, message, "remove this, or remove `like`"));
        }
        if figure.on.is_empty() {
            return Err(bad_value(
                name.span,
                "this does not say what the figure may join",
                "add a line such as on = \"road\"",
            ));
        }
    }
    if let Some(written) = &written.strength {
        figure.strength = strength(names.kinds, &figure.on, written)?;
    }
    Ok(figure)
}

fn strength(
    kinds: &Kinds,
    on: &[Feature],
    written: &Spanned<ShortOrLong<u32, Entries<Spanned<u32>>>>,
) -> Result<Strength, Diagnostic> {
    let bounded = |number: Spanned<u32>| match number.value {
        ..=MAX_STRENGTH => Ok(number.value),
        _ => Err(bad_value(
            number.span,
            "this is too many followers",
            format!("write a number from 0 to {MAX_STRENGTH}"),
        )),
    };
    let mut strength = Strength::default();
    match &written.value {
        ShortOrLong::Short(fixed) => strength.fixed = bounded(Spanned::new(*fixed, written.span))?,
        ShortOrLong::Long(rates) => {
            for (name, each) in &rates.0 {
                if fold(name) == "space" {
                    strength.per_space = bounded(*each)?;
                    continue;
                }
                let mark = terms::mark_on_any(kinds, on, name.borrowed()).map_err(Diagnostic::with_bare_replacement)?;
                strength.per_mark.0.push((mark, bounded(*each)?));
            }
        }
    }
    Ok(strength)
}

pub(super) fn helpers(kinds: &Kinds, rules: &mut Rules, written: &WrittenHelpers) -> Result<(), Diagnostic> {
    for (form, features) in [(FigureForm::Builder, &written.builder), (FigureForm::Pig, &written.pig)] {
        for name in listed(features) {
            rules.helpers.push(HelperRule { figure: form.name().into(), feature: terms::feature(kinds, name)? });
        }
    }
    Ok(())
}
