//! A phrase as a translator writes it, in Fluent's syntax.

use std::collections::BTreeSet;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

use crate::text::words;

type Function = fn(&str) -> String;

/// `A` puts an English article before a noun, and `CAPITAL` begins it with a capital.
pub(super) const FUNCTIONS: [(&str, Function); 2] = [("A", words::a), ("CAPITAL", words::capitalised)];
/// Fluent stops at a hundred in one phrase, and its parser recurses.
const MOST_BRACES: usize = 60;

pub(super) fn resource(id: &str, pattern: &str) -> Option<FluentResource> {
    if pattern.matches('{').count() > MOST_BRACES {
        return None;
    }
    // Indented, no line of it can begin another message.
    FluentResource::try_new(format!("{id} = {}\n", pattern.trim().replace('\n', "\n "))).ok()
}

/// Says what is wrong with the translation of a phrase, as a clause.
pub(crate) fn check_pattern(pattern: &str, english: &str) -> Result<(), String> {
    let known = variables(english)?;
    match variables(pattern)?.difference(&known).next() {
        Some(unknown) => Err(format!("this phrase has no variable `${unknown}`")),
        None => Ok(()),
    }
}

pub(super) fn variables(pattern: &str) -> Result<BTreeSet<String>, String> {
    let resource = resource("phrase", pattern).ok_or("this is not a Fluent pattern")?;
    let mut found = BTreeSet::new();
    for entry in resource.entries() {
        match entry {
            Entry::Message(message) if message.attributes.is_empty() => {
                message.value.iter().try_for_each(|value| in_pattern(value, &mut found))?;
            }
            _ => return Err("no line of a phrase can begin with a full stop".into()),
        }
    }
    Ok(found)
}

fn in_pattern(pattern: &Pattern<&str>, found: &mut BTreeSet<String>) -> Result<(), String> {
    for element in &pattern.elements {
        if let PatternElement::Placeable { expression } = element {
            in_expression(expression, found)?;
        }
    }
    Ok(())
}

fn in_expression(expression: &Expression<&str>, found: &mut BTreeSet<String>) -> Result<(), String> {
    match expression {
        Expression::Inline(inline) => in_inline(inline, found),
        Expression::Select { selector, variants } => {
            in_inline(selector, found)?;
            variants.iter().try_for_each(|variant| in_pattern(&variant.value, found))
        }
    }
}

fn in_inline(inline: &InlineExpression<&str>, found: &mut BTreeSet<String>) -> Result<(), String> {
    match inline {
        InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
        InlineExpression::VariableReference { id } => _ = found.insert(id.name.to_owned()),
        InlineExpression::Placeable { expression } => in_expression(expression, found)?,
        InlineExpression::FunctionReference { id, arguments } => match &arguments.positional[..] {
            [only] if FUNCTIONS.iter().any(|(name, _)| *name == id.name) => in_inline(only, found)?,
            _ => return Err("the only functions are `A` and `CAPITAL`, and each takes one value".into()),
        },
        InlineExpression::MessageReference { id, .. } | InlineExpression::TermReference { id, .. } => {
            return Err(format!("`{0}` is no variable, as `${0}` would be", id.name));
        }
    }
    Ok(())
}
