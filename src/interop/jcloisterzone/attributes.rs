//! Whether the game knows an element's attributes, and can read their values.

use std::collections::HashSet;

use super::vocabulary::{
    self, ATTRIBUTES, BONUS_SUBJECTS, KnownAttribute, MARKERS, Marker, MarkerRole, TERRAINS, ValueForm,
};
use crate::diag::{Code, Diagnostic};
use crate::interop::xml::{Attribute, Element};
use crate::model::Text;
use crate::text::{closest, fold, quoted, words};

const REMOVE_IT: &str = "remove it, unless it is meant for a newer version of the game";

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
        Some(marker) if marker.role == MarkerRole::Unread => vec![ignored(name, &format!("`<{}>`", name.value))],
        None if !TERRAINS.contains(&name.as_str()) => {
            let known: Vec<&str> = TERRAINS.into_iter().chain(MARKERS.iter().map(|marker| marker.name)).collect();
            vec![unknown_element(name, "tile", &known)]
        }
        _ => check(element, additions),
    };
    if let Some(child) = element.children.first() {
        let message = format!("`<{}>` cannot hold `<{}>`", name.value, child.name.value);
        let help = "put each element directly in its `<tile>`";
        found.push(Diagnostic::new(Code::UnknownKey, child.name.span, message).help(help));
    }
    found
}

pub(super) fn check(element: &Element, additions: &Additions) -> Vec<Diagnostic> {
    check_needing(element, &[], additions)
}

/// `needed` are the attributes that the element cannot do without in this place, besides those that it always needs.
pub(super) fn check_needing(element: &Element, needed: &[&str], additions: &Additions) -> Vec<Diagnostic> {
    let name = element.name.as_str();
    let is_needed = |key: &&KnownAttribute| key.on.contains(&name) && (key.is_required || needed.contains(&key.name));
    let mut lacking = Vec::from_iter(ATTRIBUTES.iter().filter(is_needed).filter(|key| element.get(key.name).is_none()));
    let mut found = Vec::new();
    for attribute @ (written, _) in &element.attributes {
        if additions.attributes.contains(&format!("{name}[{}]", written.value)) {
            continue;
        }
        // A misspelt attribute is also a missing one, and that is one mistake.
        let meant = meant_attribute(name, written);
        lacking.retain(|key| meant.is_none_or(|meant| meant.name != key.name));
        found.extend(check_attribute(name, attribute));
    }
    for key in lacking {
        found.push(missing(element, key.name).help(match key.name {
            "count" => "add count=\"1\": without it, the set-up screen shows a tile that is never drawn".into(),
            "tile" | "tile-set" => format!("add {0}=\"...\", with the id of the {0}", key.name),
            _ => format!("add `{}`, with {}", key.name, expected(key.value)),
        }));
    }
    found
}

pub(super) fn check_attribute(element: &str, (name, value): &Attribute) -> Option<Diagnostic> {
    let Some(key) = KnownAttribute::find(element, name) else { return Some(unknown_attribute(element, name)) };
    if key.value != ValueForm::Unread {
        return check_value(key, value);
    }
    Some(match key.name {
        "count" => ignored(name, "`count` on a `<tile>`").help("copies come from a `<ref>` in a `<tile-set>`"),
        _ => ignored(name, &format!("`{}` on a `<{element}>`", key.name)),
    })
}

pub(super) fn missing(element: &Element, key: &str) -> Diagnostic {
    Diagnostic::new(Code::BadValue, element.name.span, format!("this `<{}>` has no `{key}`", element.name.value))
}

fn unread(name: &Text, what: &str) -> Diagnostic {
    Diagnostic::new(Code::IgnoredKey, name.span, format!("the game does not read {what}"))
}

fn ignored(name: &Text, what: &str) -> Diagnostic {
    unread(name, what).help(REMOVE_IT)
}

/// A near miss is a mistake. Anything else may be meant for a newer game.
pub(super) fn unknown_element(name: &Text, parent: &str, known: &[&str]) -> Diagnostic {
    match closest(name, known) {
        Some(meant) => Diagnostic::new(Code::UnknownKey, name.span, format!("`<{parent}>` cannot hold `<{}>`", **name))
            .help(format!("did you mean `<{meant}>`?")),
        None => ignored(name, &format!("`<{}>` in a `<{parent}>`", name.value)),
    }
}

/// A near miss of one of the element's own is a mistake. Anything else may be meant for a newer game.
fn unknown_attribute(element: &str, name: &Text) -> Diagnostic {
    if let Some(meant) = meant_attribute(element, name) {
        let misspelt =
            Diagnostic::new(Code::UnknownKey, name.span, format!("`<{element}>` cannot have `{}`", name.value));
        return misspelt.help(format!("did you mean `{}`?", meant.name)).replace_with(meant.name);
    }
    let bearers = readable().filter(|key| key.name == name.value).flat_map(|key| key.on);
    let bearers: Vec<String> = bearers.map(|bearer| format!("`<{bearer}>`")).collect();
    unread(name, &format!("`{}` on a `<{element}>`", name.value)).help(if !bearers.is_empty() {
        format!("it reads it on {}: move it there, or {REMOVE_IT}", words::and(&bearers))
    } else if Marker::find(name).is_some() {
        format!("it is an element of its own: put `<{}/>` in the `<tile>`", name.value)
    } else {
        REMOVE_IT.into()
    })
}

fn readable() -> impl Iterator<Item = &'static KnownAttribute> {
    ATTRIBUTES.iter().filter(|key| key.value != ValueForm::Unread)
}

/// The element's attribute that this name misspells. A name that the game knows somewhere is no misspelling.
fn meant_attribute(element: &str, name: &str) -> Option<&'static KnownAttribute> {
    if readable().any(|key| key.name == name) {
        return None;
    }
    let own: Vec<&str> = readable().filter(|key| key.on.contains(&element)).map(|key| key.name).collect();
    KnownAttribute::find(element, closest(name, &own)?)
}

fn expected(value: ValueForm) -> String {
    match value {
        ValueForm::Flag | ValueForm::StrictFlag | ValueForm::Veto => "`true` or `false`".into(),
        ValueForm::Tally | ValueForm::Number => "a whole number, such as `1`".into(),
        ValueForm::OneOf(choices) => words::choices(choices),
        ValueForm::ListOf(choices) => format!("any of {}, with spaces between them", words::choices(choices)),
        ValueForm::Bonus => format!("points and a subject, as in `2/road`: {}", words::choices(BONUS_SUBJECTS)),
        ValueForm::Text | ValueForm::Unread => "a name".into(),
    }
}

fn check_value(key: &KnownAttribute, value: &Text) -> Option<Diagnostic> {
    let is_number = |text: &str| text.parse::<i32>().is_ok_and(|number| number >= 0);
    let is_sound = match key.value {
        ValueForm::Flag | ValueForm::Veto => vocabulary::is_on(value) || vocabulary::is_off(value),
        ValueForm::StrictFlag => ["true", "false"].contains(&value.as_str()),
        ValueForm::Tally | ValueForm::Number => is_number(value),
        ValueForm::OneOf(choices) => choices.contains(&value.as_str()),
        ValueForm::ListOf(choices) => value.split_ascii_whitespace().all(|word| choices.contains(&word)),
        ValueForm::Bonus => {
            value.split_once('/').is_some_and(|(points, of)| is_number(points) && BONUS_SUBJECTS.contains(&of))
        }
        ValueForm::Text | ValueForm::Unread => true,
    };
    let is_empty = value.trim().is_empty();
    if is_sound && !is_empty {
        return None;
    }
    let fault = if is_empty { "is empty".into() } else { format!("cannot be `{}`", value.value) };
    let diagnostic = Diagnostic::new(Code::BadValue, value.span, format!("`{}` {fault}", key.name));
    let meant = match key.value {
        ValueForm::Flag | ValueForm::StrictFlag | ValueForm::Veto if vocabulary::is_on(&fold(value)) => Some("true"),
        ValueForm::Tally if vocabulary::is_on(&fold(value)) => Some("1"),
        ValueForm::Tally | ValueForm::Number => Some(value.trim()).filter(|text| is_number(text)),
        ValueForm::OneOf(choices) => closest(value, choices),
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
    if known.contains(&switch.as_str()) || additions.switches.contains(switch.as_str()) {
        return None;
    }
    let unknown =
        Diagnostic::new(Code::UnknownSwitch, switch.span, format!("the game has no switch `{}`", switch.value));
    Some(unknown.suggest(switch, &known, || REMOVE_IT.into()))
}

pub(super) fn check_implied(switch: &Text, additions: &Additions) -> Option<Diagnostic> {
    if vocabulary::is_offered(switch) {
        return None;
    }
    let message = format!("the set-up screen has no switch `{}` to turn on", switch.value);
    let idle = Diagnostic::new(Code::UnknownSwitch, switch.span, message).help("write `enforces` for `implies`");
    check_switch(switch, additions).or(Some(idle))
}
