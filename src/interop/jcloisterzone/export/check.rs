//! Whether what a pack says about the game would make sound XML.

use std::collections::{BTreeMap, HashMap};

use super::super::attributes::{self, Additions};
use super::super::vocabulary::{DERIVED, KnownAttribute, TERRAINS};
use super::lexicon::Lexicon;
use super::translation::{self, Translation};
use crate::design::{CheckedPack, Design};
use crate::diag::{Code, Diagnostic, Sink, Spanned};
use crate::interop::xml::{self, Element};
use crate::model::jcloisterzone::{Counterpart, Extras};
use crate::model::{Bearer, Entries, Kind, Text, Tile};
use crate::text::{fold, quoted};

/// The diagnostics, each with the tile whose `allow` and `deny` apply to it.
pub(crate) fn check_settings(pack: &CheckedPack) -> Vec<(Diagnostic, Option<&Tile>)> {
    let lexicon = Lexicon::of(pack);
    let mut found: Vec<_> = check_mapping(pack, &lexicon).into_iter().map(|diagnostic| (diagnostic, None)).collect();
    if pack.designs.iter().all(|design| design.tile.jcloisterzone.is_none()) {
        return found;
    }
    let mut first_with_id = HashMap::new();
    for design @ Design { tile, .. } in &pack.designs {
        let extras = tile.jcloisterzone.as_deref();
        let mut own = extras.map(|extras| check_extras(&lexicon, design, extras)).unwrap_or_default();
        let id = lexicon.tile_id(tile);
        let span = extras.and_then(|extras| extras.id.as_ref()).unwrap_or(&tile.id).span;
        if let Some(earlier) = first_with_id.insert(id.clone(), span) {
            let message = format!("two tiles have the id `{id}` in JCloisterZone");
            let help = "if this tile began as a copy of that one, remove its `jcloisterzone.id`";
            own.push(Diagnostic::new(Code::DuplicateId, span, message).label(earlier, "also used here").help(help));
        }
        found.extend(own.into_iter().map(|diagnostic| (diagnostic, Some(tile))));
    }
    found
}

fn check_mapping(pack: &CheckedPack, lexicon: &Lexicon<'_>) -> Sink {
    let mapping = &pack.jcloisterzone;
    let mut sink = Sink::default();
    check_switches(&mapping.switches, &mut sink);
    check_switches(&mapping.enforces, &mut sink);
    sink.extend(mapping.implies.iter().filter_map(|switch| attributes::check_implied(switch, &Additions::default())));
    for (name, counterpart) in &mapping.sites.0 {
        sink.keep(declared(&pack.kinds.sites, name, "site"));
        check_counterpart(counterpart, &["tile"], &mut sink);
    }
    for (name, counterpart) in &mapping.marks.0 {
        let Some(mark) = sink.keep(declared(&pack.kinds.marks, name, "mark")) else { continue };
        let bearers = mark.traits.on.iter().filter_map(|bearer| match bearer {
            Bearer::Farm => Some("field"),
            Bearer::Kind(kind) if !TERRAINS.contains(&kind.as_str()) => {
                Some(lexicon.sites.get(kind)?.element.as_ref()?.as_str())
            }
            other => Some(other.name()),
        });
        check_counterpart(counterpart, &bearers.collect::<Vec<_>>(), &mut sink);
    }
    sink
}

fn declared<'a, T>(known: &'a BTreeMap<String, Kind<T>>, name: &Text, noun: &str) -> Result<&'a Kind<T>, Diagnostic> {
    known.get(&*fold(name)).ok_or_else(|| {
        let unknown = Diagnostic::new(Code::UnknownName, name.span, format!("there is no {noun} `{}`", name.value));
        let names: Vec<&String> = known.keys().collect();
        unknown.suggest(name, &names, || format!("declare it under [{noun}s.{}], or remove this entry", name.value))
    })
}

fn check_switches(switches: &[Text], sink: &mut Sink) {
    sink.extend(switches.iter().filter_map(|switch| attributes::check_switch(switch, &Additions::default())));
}

/// `bearers` are the elements that get its attributes if it has no element of its own.
fn check_counterpart(counterpart: &Counterpart, bearers: &[&str], sink: &mut Sink) {
    check_switches(&counterpart.switches, sink);
    let mut attributes = counterpart.attributes.clone();
    if let Some(name) = &counterpart.tally {
        attributes.0.push((name.clone(), Spanned::new("1".into(), name.span)));
    }
    if let Some(element) = &counterpart.element {
        return sink.extend(check_element(element, &attributes));
    }
    let first = bearers.iter().map(|bearer| check_attributes(bearer, &attributes)).find(|found| !found.is_empty());
    sink.extend(first.unwrap_or_else(|| check_names("tile", &attributes)));
}

fn check_extras(lexicon: &Lexicon<'_>, design: &Design, extras: &Extras) -> Sink {
    let mut sink = Sink::default();
    sink.extend(check_attributes("tile", &extras.attributes));
    if let Some(id) = &extras.id
        && (id.trim().is_empty() || id.contains(char::is_control))
    {
        let help = "write a prefix and a name, as in \"XY/mill\", or leave `id` out";
        sink.push(Diagnostic::new(Code::BadValue, id.span, "the game cannot have this as an id").help(help));
    }
    sink.extend(extras.elements.iter().flat_map(|extra| check_element(&extra.name, &extra.attributes)));
    if translation::obstacle(design).is_some() {
        return sink;
    }
    let translation = Translation::new(lexicon, design, &mut sink);
    for (name, attributes) in &extras.features.0 {
        if let Ok(index) = translation.find(name) {
            sink.extend(check_attributes(&translation.children[index].element.name, attributes));
        }
    }
    sink
}

fn check_element(name: &Text, attributes: &Entries<Text>) -> Vec<Diagnostic> {
    let derived = [&TERRAINS[..], &["tile", "tile-set", "expansion"]].concat();
    let found: Vec<Diagnostic> = check_name(name, &derived).into_iter().chain(check_names(name, attributes)).collect();
    if !found.is_empty() {
        return found;
    }

    let element = Element { attributes: attributes.0.clone(), ..Element::named(name.clone()) };
    attributes::check_feature(&element, &Additions::default())
}

fn check_attributes(element: &str, attributes: &Entries<Text>) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for attribute @ (name, _) in &attributes.0 {
        if let Some(mut fault) =
            check_name(name, &derived_on(element)).or_else(|| attributes::check_attribute(element, attribute))
        {
            // A tally's name is a value in TOML, so a fix that suits a key would unquote it.
            fault.fix.retain(|edit| edit.text.starts_with('"'));
            found.push(fault);
        }
    }
    found
}

fn check_names(element: &str, attributes: &Entries<Text>) -> Vec<Diagnostic> {
    attributes.0.iter().filter_map(|(name, _)| check_name(name, &derived_on(element))).collect()
}

fn derived_on(element: &str) -> Vec<&'static str> {
    DERIVED.into_iter().filter(|key| KnownAttribute::find(element, key).is_some()).collect()
}

fn check_name(name: &Text, derived: &[&str]) -> Option<Diagnostic> {
    if derived.contains(&name.as_str()) {
        let message = format!("the export writes `{}` from the tile itself", name.value);
        let help = "remove this, and change the tile; its `jcloisterzone` table takes `id`, `linked` and `unlinked`";
        return Some(Diagnostic::new(Code::BadValue, name.span, message).help(help));
    }
    if xml::is_name(name) {
        return None;
    }
    let fault = Diagnostic::new(Code::BadValue, name.span, format!("{} is not a name that XML can hold", quoted(name)));
    Some(fault.help("begin with a letter, and use only letters, digits and `- _ .`"))
}
