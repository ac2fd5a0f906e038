//! What an imported pack says for the game alone, as TOML.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::{Item, Key};

use super::super::infer::GATE;
use super::super::vocabulary::{Verb, usual_verb};
use super::dress::Needs;
use crate::interop::values::{dotted, inline, lines, list, optional, section, text, texts};
use crate::model::jcloisterzone::{Counterpart, ExtraElement, Extras};
use crate::model::{Entries, Look, Text};
use crate::text::quoted;

/// The new kinds, and what they are in the game. Each switch comes with the ways in which it is turned on.
pub(super) fn declarations(
    Needs { marks, sites }: &Needs,
    switches: &BTreeMap<String, BTreeSet<Verb>>,
    has_gates: bool,
) -> Vec<(&'static str, Item)> {
    let names = Vec::from_iter(marks.keys().chain(sites.keys()));
    let declared = |name: &str, first: (&'static str, Item)| {
        let (look, color) = super::looks::dress_of(name, &names);
        let color = color.map(|color| color.to_string());
        inline([first, ("look", optional(look.map(Look::name))), ("color", optional(color.as_deref()))])
    };
    let new_marks = marks.iter().map(|(name, mark)| (name, declared(name, ("on", text(&mark.on)))));
    let mapped_marks = marks.iter().map(|(name, mark)| (name, counterpart(&mark.counterpart)));
    let (usual, unusual): (Vec<_>, Vec<_>) =
        switches.iter().partition(|(switch, verbs)| verbs.iter().all(|&verb| verb == usual_verb(switch)));
    let chosen = |verb| texts(unusual.iter().filter(|(_, verbs)| verbs.contains(&verb)).map(|(switch, _)| switch));
    let mapping = [
        ("switches", texts(usual.iter().map(|(switch, _)| switch))),
        (Verb::Implies.name(), chosen(Verb::Implies)),
        (Verb::Enforces.name(), chosen(Verb::Enforces)),
        ("marks", section("# What each mark is in the game.\n", mapped_marks)),
        ("sites", section("", sites.iter().map(|(name, site)| (name, counterpart(site))))),
    ];
    let gate = has_gates.then(|| (GATE.0, inline([("like", text("road")), ("meets", texts(GATE.1))])));
    vec![
        ("terrains", section("", gate)),
        (
            "marks",
            section(
                "# `tilewright looks` shows the other pictures. Without a `look` or an `icon`, a mark shows its initials.\n",
                new_marks,
            ),
        ),
        ("sites", section("", sites.keys().map(|name| (name, declared(name, ("like", text("house"))))))),
        ("jcloisterzone", section("", mapping)),
    ]
}

fn counterpart(Counterpart { element, attributes: own, tally, .. }: &Counterpart) -> Item {
    let [element, tally] = [element, tally].map(|name| optional(name.as_ref().map(|name| name.as_str())));
    inline([("element", element), ("attributes", attributes(own)), ("tally", tally)])
}

pub(super) fn extras(extras: &Extras) -> Item {
    // Most names of features need quotes, so all have them.
    let key = |name: &str| quoted(name).parse().unwrap_or_else(|_| Key::new(name));
    let element = |ExtraElement { name, text: words, attributes: own }: &ExtraElement| {
        inline([("name", text(name)), ("text", optional(words.as_deref())), ("attributes", attributes(own))])
    };
    let group = |names: &Vec<Text>| list(names.iter().map(|name| text(name)));
    dotted([
        ("id", optional(extras.id.as_ref().map(|id| id.as_str()))),
        ("attributes", attributes(&extras.attributes)),
        ("features", dotted(extras.features.0.iter().map(|(name, own)| (key(name), attributes(own))))),
        ("elements", lines(extras.elements.iter().map(element))),
        ("linked", lines(extras.linked.iter().map(group))),
        ("unlinked", lines(extras.unlinked.iter().map(group))),
    ])
}

fn attributes(attributes: &Entries<Text>) -> Item {
    inline(attributes.0.iter().map(|(name, value)| (name.as_str(), text(value))))
}
