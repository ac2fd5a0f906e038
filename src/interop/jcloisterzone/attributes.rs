//! Whether the game knows an element's attributes, and can read their values.

use std::collections::HashSet;

use super::vocabulary::{self, BONUS_SUBJECTS, KEYS, Key, MARKERS, Marker, Role, TERRAINS, Value};
use super::xml::{Attribute, Element};
use crate::diag::{Code, Diagnostic};
use crate::model::Text;
use crate::text::{closest, fold, quoted, words};

/// What `<modifier>` elements add to the game.
#[derive(Debug, Default)]
pub(super) struct Additions {
    /// Each as its selector has it: `city[name]`.
    pub attributes: HashSet<String>,
    pub switches: HashSet<String>,
}

/// Checks a child of `<tile>`.
pub(super) fn check_feature(element: &Element, additions: &Additions) -> Vec<Diagnostic> {
    let name = &element.name;
    let mut found = match Marker::find(name) {
        Some(marker) if marker.role == Role::Unread => vec![ignored(name, &format!("`<{}>`", name.value))],
        None if !TERRAINS.contains(&name.as_str()) => {
            let known: Vec<&str> = TERRAINS.into_iter().chain(MARKERS.iter().map(|marker| marker.name)).collect();
            vec![unknown_element(name, "tile", &known)]
        }
        _ => check(element, additions),
    };
    found.extend(element.children.first().map(|child| {
        let message = format!("`<{}>` cannot hold `<{}>`", name.value, child.name.value);
        Diagnostic::new(Code::UnknownKey, child.name.span, message).help("put each element directly in its `<tile>`")
    }));
    found
}

pub(super) fn check(element: &Element, additions: &Additions) -> Vec<Diagnostic> {
    let name = element.name.as_str();
    let is_new = |attribute: &&Attribute| additions.attributes.contains(&format!("{name}[{}]", attribute.name.value));
    let given = element.attributes.iter().filter(|attribute| !is_new(attribute));
    let mut found: Vec<Diagnostic> = given.filter_map(|attribute| check_attribute(name, attribute)).collect();
    // A misspelt attribute is also a missing one, and that is one mistake.
    if !found.iter().any(Diagnostic::is_error) {
        let required = KEYS.iter().filter(|key| key.is_required && key.on.contains(&name));
        found.extend(required.filter(|key| element.get(key.name).is_none()).map(|key| {
            let help = format!("add `{}`, with {}", key.name, expected(key.value));
            Diagnostic::new(Code::BadValue, element.name.span, format!("this `<{name}>` has no `{}`", key.name))
                .help(help)
        }));
    }
    found
}

pub(super) fn check_attribute(element: &str, Attribute { name, value }: &Attribute) -> Option<Diagnostic> {
    match Key::find(element, name) {
        Some(key) if key.value == Value::Unread => Some(match key.name {
            "count" => ignored(name, "`count` on a `<tile>`").help("copies come from a `<ref>` in a `<tile-set>`"),
            _ => ignored(name, &format!("`{}` on a `<{element}>`", key.name)),
        }),
        Some(key) => check_value(key, value),
        None => Some(unknown_attribute(element, name)),
    }
}

fn ignored(name: &Text, what: &str) -> Diagnostic {
    Diagnostic::new(Code::IgnoredKey, name.span, format!("the game does not read {what}"))
        .help("remove it, unless it is meant for a newer version of the game")
}

/// A near miss is a mistake. Anything else may be meant for a newer game.
pub(super) fn unknown_element(name: &Text, parent: &str, known: &[&str]) -> Diagnostic {
    match closest(name, known) {
        Some(meant) => Diagnostic::new(Code::UnknownKey, name.span, format!("`<{parent}>` cannot hold `<{}>`", **name))
            .help(format!("did you mean `<{meant}>`?")),
        None => ignored(name, &format!("`<{}>` in a `<{parent}>`", name.value)),
    }
}

fn unknown_attribute(element: &str, name: &Text) -> Diagnostic {
    let read = || KEYS.iter().filter(|key| key.value != Value::Unread);
    let own: Vec<&str> = read().filter(|key| key.on.contains(&element)).map(|key| key.name).collect();
    let bearers: Vec<&str> = read().filter(|key| key.name == name.value).flat_map(|key| key.on).copied().collect();
    let unknown = Diagnostic::new(Code::UnknownKey, name.span, format!("`<{element}>` cannot have `{}`", name.value));
    match closest(name, &own) {
        _ if !bearers.is_empty() => {
            let bearers = words::or(bearers.iter().map(|bearer| format!("`<{bearer}>`")));
            unknown.help(format!("it does nothing here: move it to a {bearers}, or remove it"))
        }
        Some(meant) => unknown.help(format!("did you mean `{meant}`?")).replace_with(meant),
        None if Marker::find(name).is_some() => {
            unknown.help(format!("it is an element of its own: put `<{}/>` in the `<tile>`", name.value))
        }
        None => ignored(name, &format!("`{}` on a `<{element}>`", name.value)),
    }
}

fn expected(value: Value) -> String {
    match value {
        Value::Flag | Value::StrictFlag | Value::Veto => "`true` or `false`".into(),
        Value::Tally | Value::Number => "a whole number, such as `1`".into(),
        Value::OneOf(choices) => words::choices(choices),
        Value::ListOf(choices) => format!("any of {}, with spaces between them", words::choices(choices)),
        Value::Bonus => format!("points and a subject, as in `2/road`: {}", words::choices(BONUS_SUBJECTS)),
        Value::Text | Value::Unread => "a name".into(),
    }
}

fn check_value(key: &Key, value: &Text) -> Option<Diagnostic> {
    let is_number = |text: &str| text.parse::<i32>().is_ok_and(|number| number >= 0);
    let is_sound = match key.value {
        Value::Flag | Value::Veto => vocabulary::is_on(value) || vocabulary::is_off(value),
        Value::StrictFlag => ["true", "false"].contains(&value.as_str()),
        Value::Tally | Value::Number => is_number(value),
        Value::OneOf(choices) => choices.contains(&value.as_str()),
        Value::ListOf(choices) => value.split_ascii_whitespace().all(|word| choices.contains(&word)),
        Value::Bonus => {
            value.split_once('/').is_some_and(|(points, of)| is_number(points) && BONUS_SUBJECTS.contains(&of))
        }
        Value::Text | Value::Unread => true,
    };
    let message = match value.trim() {
        "" => format!("`{}` is empty", key.name),
        _ if is_sound => return None,
        _ => format!("`{}` cannot be `{}`", key.name, value.value),
    };
    let diagnostic = Diagnostic::new(Code::BadValue, value.span, message);
    let meant = match key.value {
        Value::Flag | Value::StrictFlag | Value::Veto if vocabulary::is_on(&fold(value)) => Some("true"),
        Value::Tally if vocabulary::is_on(&fold(value)) => Some("1"),
        Value::Tally | Value::Number => Some(value.trim()).filter(|text| is_number(text)),
        Value::OneOf(choices) => closest(value, choices),
        _ => None,
    };
    Some(match meant {
        Some(meant) => diagnostic.help(format!("write {}=\"{meant}\"", key.name)).replace_with(quoted(meant)),
        None if key.is_required => diagnostic.help(format!("write {}", expected(key.value))),
        None => diagnostic.help(format!("write {}, or leave `{}` out", expected(key.value), key.name)),
    })
}

pub(super) fn check_switch(switch: &Text, additions: &Additions) -> Option<Diagnostic> {
    let known = vocabulary::switches();
    (!known.contains(&switch.as_str()) && !additions.switches.contains(switch.as_str())).then(|| {
        Diagnostic::new(Code::UnknownSwitch, switch.span, format!("the game has no switch `{}`", switch.value)).suggest(
            switch,
            &known,
            || "remove it, unless it is meant for a newer version of the game".into(),
        )
    })
}
