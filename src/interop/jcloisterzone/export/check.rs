//! Whether what a pack says about the game would make sound XML.

use std::collections::{BTreeMap, HashMap};

use super::super::attributes::{self, Additions};
use super::super::vocabulary::{TERRAINS, WAGON_MOVE};
use super::super::xml::{self, Attribute, Element};
use super::lexicon::Lexicon;
use super::translation::{self, Translation};
use crate::design::{CheckedPack, Design};
use crate::diag::{Code, Diagnostic, Spanned};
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
        own.extend(first_with_id.insert(id.clone(), span).map(|earlier| {
            Diagnostic::new(Code::DuplicateId, span, format!("two tiles have the id `{id}` in JCloisterZone"))
                .label(earlier, "also used here")
                .help("if this tile began as a copy of that one, remove its `jcloisterzone.id`")
        }));
        found.extend(own.into_iter().map(|diagnostic| (diagnostic, Some(tile))));
    }
    found
}

fn check_mapping(pack: &CheckedPack, lexicon: &Lexicon<'_>) -> Vec<Diagnostic> {
    let mapping = &pack.jcloisterzone;
    let mut found = check_switches(&mapping.switches);
    for (name, counterpart) in &mapping.sites.0 {
        found.extend(declared(&pack.kinds.sites, name, "site").err());
        found.extend(check_counterpart(counterpart, &["tile"]));
    }
    for (name, counterpart) in &mapping.marks.0 {
        let Ok(mark) = declared(&pack.kinds.marks, name, "mark").map_err(|error| found.push(error)) else { continue };
        let bearers = mark.traits.on.iter().filter_map(|bearer| match bearer {
            Bearer::Farm => Some("field"),
            Bearer::Kind(kind) if !TERRAINS.contains(&kind.as_str()) => {
                Some(lexicon.sites.get(kind)?.element.as_ref()?.as_str())
            }
            other => Some(other.name()),
        });
        found.extend(check_counterpart(counterpart, &bearers.collect::<Vec<_>>()));
    }
    found
}

fn declared<'a, T>(known: &'a BTreeMap<String, Kind<T>>, name: &Text, noun: &str) -> Result<&'a Kind<T>, Diagnostic> {
    known.get(&*fold(name)).ok_or_else(|| {
        let unknown = Diagnostic::new(Code::UnknownName, name.span, format!("there is no {noun} `{}`", name.value));
        let names: Vec<&String> = known.keys().collect();
        unknown.suggest(name, &names, || format!("declare it under [{noun}s.{}], or remove this entry", name.value))
    })
}

fn check_switches(switches: &[Text]) -> Vec<Diagnostic> {
    switches.iter().filter_map(|switch| attributes::check_switch(switch, &Additions::default())).collect()
}

/// `bearers` are the elements that get its attributes if it has no element of its own.
fn check_counterpart(counterpart: &Counterpart, bearers: &[&str]) -> Vec<Diagnostic> {
    let mut attributes = counterpart.attributes.clone();
    attributes.0.extend(counterpart.tally.iter().map(|name| (name.clone(), Spanned::new("1".into(), name.span))));
    let mut found = check_switches(&counterpart.switches);
    found.extend(match &counterpart.element {
        Some(element) => check_element(element, &attributes),
        None => {
            let findings = bearers.iter().map(|bearer| check_attributes(bearer, &attributes));
            let mut findings = findings.chain([check_names(&attributes)]);
            findings.find(|found| !found.is_empty()).unwrap_or_default()
        }
    });
    found
}

fn check_extras(lexicon: &Lexicon<'_>, design: &Design, extras: &Extras) -> Vec<Diagnostic> {
    let mut found = check_attributes("tile", &extras.attributes);
    found.extend(extras.id.iter().filter(|id| id.trim().is_empty() || id.contains(char::is_control)).map(|id| {
        Diagnostic::new(Code::BadValue, id.span, "the game cannot have this as an id")
            .help("write a prefix and a name, as in \"XY/mill\", or leave `id` out")
    }));
    found.extend(extras.elements.iter().flat_map(|extra| check_element(&extra.name, &extra.attributes)));
    if translation::obstacle(design).is_none() {
        let translation = Translation::new(lexicon, design, &mut found);
        for (name, attributes) in &extras.features.0 {
            let piece = translation.find(name).map(|index| &translation.pieces[index]);
            found.extend(piece.into_iter().flat_map(|piece| check_attributes(&piece.element.name, attributes)));
        }
    }
    found
}

fn check_element(name: &Text, attributes: &Entries<Text>) -> Vec<Diagnostic> {
    let is_derived = TERRAINS.contains(&name.as_str()) || ["tile", "tile-set", "expansion"].contains(&name.as_str());
    let mut found = Vec::from_iter(check_name(name, is_derived));
    found.extend(check_names(attributes));
    if !found.is_empty() {
        return found;
    }
    let mut element = Element::named(name.clone());
    attributes.0.iter().for_each(|(name, value)| element.offer(name, value));
    attributes::check_feature(&element, &Additions::default())
}

fn check_attributes(element: &str, attributes: &Entries<Text>) -> Vec<Diagnostic> {
    let check = |(name, value): &(Text, Text)| {
        let attribute = Attribute { name: name.clone(), value: value.clone() };
        check_attribute_name(name).or_else(|| attributes::check_attribute(element, &attribute))
    };
    // A tally's name is a value in TOML, so a fix that suits a key would unquote it.
    let without_fix = |mut diagnostic: Diagnostic| {
        diagnostic.fix.retain(|edit| edit.text.starts_with('"'));
        diagnostic
    };
    attributes.0.iter().filter_map(check).map(without_fix).collect()
}

fn check_names(attributes: &Entries<Text>) -> Vec<Diagnostic> {
    attributes.0.iter().filter_map(|(name, _)| check_attribute_name(name)).collect()
}

fn check_attribute_name(name: &Text) -> Option<Diagnostic> {
    check_name(name, ["id", "city", WAGON_MOVE].contains(&name.as_str()))
}

fn check_name(name: &Text, is_derived: bool) -> Option<Diagnostic> {
    let bad = |message, help| Diagnostic::new(Code::BadValue, name.span, message).help(help);
    match is_derived {
        true => Some(bad(
            format!("the export writes `{}` from the tile itself", name.value),
            "remove this, and change the tile; its `jcloisterzone` table takes `id`, `linked` and `unlinked`",
        )),
        false => (!xml::is_name(name)).then(|| {
            bad(
                format!("{} is not a name that XML can hold", quoted(name)),
                "begin with a letter, and use only letters, digits and `- _ .`",
            )
        }),
    }
}
