//! Whether sets and expansions are well formed, and whether what they name exists.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::super::attributes::{self, Additions};
use super::super::vocabulary::{self, Verb, prefix};
use super::members::{IN_A_SET, IN_AN_EXPANSION};
use crate::diag::{Code, Diagnostic, Sink};
use crate::interop::xml::{Element, values};
use crate::model::Text;
use crate::text::words::counted;

/// A set's id without its edition, and that edition.
pub(in super::super) fn name_of(set: &Element) -> (&str, Option<u8>) {
    let id = set.get("id").map_or("", |id| id);
    match id.rsplit_once(':') {
        Some((name, "1")) => (name, Some(1)),
        Some((name, "2")) => (name, Some(2)),
        _ => (id, None),
    }
}

/// Each later use of a name, with its first.
fn repeats<'a>(names: impl Iterator<Item = &'a Text>) -> impl Iterator<Item = [&'a Text; 2]> {
    let mut seen: HashMap<&str, &Text> = HashMap::new();
    names.map(move |name| [name, *seen.entry(name).or_insert(name)]).filter(|[name, first]| name.span != first.span)
}

/// The ids that the files define.
struct DefinedIds<'a> {
    tiles: BTreeSet<&'a str>,
    expansions: BTreeSet<&'a str>,
    prefixes: BTreeSet<&'a str>,
}

/// Unless `is_all_read`, a name may be defined unseen.
pub(super) fn check([tiles, sets, expansions]: [&[Element]; 3], is_all_read: bool, additions: &Additions) -> Sink {
    let mut sink = Sink::default();
    for (noun, elements) in [("tile", tiles), ("set", sets), ("expansion", expansions)] {
        for [id, first] in repeats(values(elements, "id")) {
            let message = format!("two {noun}s have the id `{}`", id.value);
            let repeat = Diagnostic::new(Code::DuplicateId, id.span, message)
                .label(first.span, "first used here")
                .help("give one of them another id: the game reads all its files together");
            sink.push(if noun == "tile" { repeat.on_tile(Some(id)) } else { repeat });
        }
    }
    let mut defined = DefinedIds {
        tiles: values(tiles, "id").map(|id| id.as_str()).collect(),
        expansions: values(expansions, "id").map(|id| id.as_str()).collect(),
        prefixes: values(tiles, "id").filter_map(|id| prefix(id)).collect(),
    };
    defined.expansions.extend(vocabulary::shipped_expansions().map(|id| -> &str { id }));
    for set in sets {
        check_form(set, &IN_A_SET, additions, &mut sink);
        check_counts(set, &mut sink);
        if is_all_read {
            check_names_in(set, &defined, &mut sink);
        }
    }
    let set_ids = sets.iter().filter(|set| set.get("id").is_some()).map(|set| name_of(set).0).collect();
    for expansion in expansions {
        check_form(expansion, &IN_AN_EXPANSION, additions, &mut sink);
        check_expansion(expansion, additions, &mut sink);
        if is_all_read {
            for set in values(expansion.children_named("ref"), "tile-set") {
                check_defined(set, "set", &set_ids, &mut sink);
            }
        }
    }
    sink
}

fn check_defined(name: &Text, noun: &str, defined: &BTreeSet<&str>, sink: &mut Sink) {
    if !defined.contains(name.as_str()) {
        let message = format!("none of the files given defines the {noun} `{}`", name.value);
        let help = || "correct the id, or give the file that defines it as well; letter case counts".into();
        sink.push(Diagnostic::new(Code::UnknownName, name.span, message).suggest(name, &Vec::from_iter(defined), help));
    }
}

fn check_form(parent: &Element, known: &[&str], additions: &Additions, sink: &mut Sink) {
    sink.extend(attributes::check(parent, additions));
    for child in &parent.children {
        if !known.contains(&child.name.as_str()) {
            sink.push(attributes::unknown_element(&child.name, &parent.name, known));
            continue;
        }
        let needed: &[&str] = match child.name.as_str() {
            "ref" if parent.is("expansion") => &["tile-set"],
            "ref" => &["tile", "count"],
            "remove" => &["tile"],
            _ => &[],
        };
        sink.extend(attributes::check_needing(child, needed, additions));
    }
}

fn check_counts(set: &Element, sink: &mut Sink) {
    for [tile, first] in repeats(values(set.children_named("ref"), "tile")) {
        let twice = Diagnostic::new(Code::DuplicateId, tile.span, format!("this set lists `{}` twice", tile.value));
        let help = "list it once, with the whole count: the engine adds the two, and the set-up screen does not";
        sink.push(twice.label(first.span, "first listed here").help(help));
    }
}

fn check_names_in(set: &Element, defined: &DefinedIds<'_>, sink: &mut Sink) {
    for expansion in values(set.children_named("requires"), "expansion") {
        check_defined(expansion, "expansion", &defined.expansions, sink);
    }
    let mut shipped: BTreeMap<&str, Vec<&Text>> = BTreeMap::new();
    for tile in values(&set.children, "tile") {
        match prefix(tile) {
            Some(prefix) if vocabulary::is_shipped_prefix(prefix) && !defined.prefixes.contains(prefix) => {
                shipped.entry(prefix).or_default().push(tile);
            }
            _ => check_defined(tile, "tile", &defined.tiles, sink),
        }
    }
    for (prefix, tiles) in shipped {
        let message = format!("this set names {} that no file given defines", counted(tiles.len(), "tile"));
        let help = format!("`{prefix}/` tiles come with the game: give their file as well, or their folder");
        sink.push(Diagnostic::new(Code::UncheckedReference, tiles[0].span, message).help(help));
    }
}

fn check_expansion(expansion: &Element, additions: &Additions, sink: &mut Sink) {
    if let Some(id) = expansion.get("id").filter(|id| vocabulary::shipped_expansions().any(|taken| taken == id.value)) {
        let message = format!("the game has an expansion `{}` of its own", id.value);
        let help = "choose another id, or the game passes over this one";
        sink.push(Diagnostic::new(Code::DuplicateId, id.span, message).help(help));
    }
    if expansion.children_named("title").next().is_none() {
        let help = "add one as its first element: without it, the game loads no expansion at all";
        sink.push(attributes::missing(expansion, "<title>").help(help));
    }
    let switches = |verb: Verb| values(expansion.children_named(verb.name()), "element");
    sink.extend(switches(Verb::Implies).filter_map(|switch| attributes::check_implied(switch, additions)));
    sink.extend(switches(Verb::Enforces).filter_map(|switch| attributes::check_switch(switch, additions)));
}
