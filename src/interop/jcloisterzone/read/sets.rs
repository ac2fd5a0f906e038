//! Whether sets and expansions are well formed, and whether what they name exists.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::super::attributes::{self, Additions};
use super::super::vocabulary::{self, prefix};
use super::super::xml::Element;
use crate::diag::{Code, Diagnostic};
use crate::model::Text;
use crate::text::words::{self, counted};

const IN_A_SET: [&str; 3] = ["ref", "remove", "requires"];
const IN_AN_EXPANSION: [&str; 10] =
    ["title", "ref", "implies", "enforces", "icon", "description", "link", "group", "maxSets", "minimumVersionForAI"];

/// A set's id without its edition, and that edition.
pub(in super::super) fn edition_of(set_id: &str) -> (&str, Option<u8>) {
    [1, 2]
        .into_iter()
        .find_map(|edition| Some((set_id.strip_suffix(&format!(":{edition}"))?, Some(edition))))
        .unwrap_or((set_id, None))
}

/// Each later use of a name, with its first.
pub(super) fn repeats<'a>(names: impl Iterator<Item = &'a Text>) -> Vec<[&'a Text; 2]> {
    let mut seen: HashMap<&str, &Text> = HashMap::new();
    let pairs = names.map(|name| [name, *seen.entry(name).or_insert(name)]);
    pairs.filter(|[name, first]| name.span != first.span).collect()
}

pub(super) fn repeated_id([id, first]: [&Text; 2], noun: &str) -> Diagnostic {
    Diagnostic::new(Code::DuplicateId, id.span, format!("two {} have the id `{}`", words::plural(noun), id.value))
        .label(first.span, "first used here")
        .help("give one of them another id: the game reads all its files together")
}

fn ids(elements: &[Element]) -> impl Iterator<Item = &Text> {
    elements.iter().filter_map(|element| element.get("id"))
}

/// The names that the files define.
struct Known<'a> {
    tiles: Names<'a>,
    sets: Names<'a>,
    expansions: Names<'a>,
    prefixes: BTreeSet<&'a str>,
}

struct Names<'a> {
    noun: &'static str,
    sorted: Vec<&'a str>,
}

impl<'a> Names<'a> {
    fn new(noun: &'static str, names: impl Iterator<Item = &'a str>) -> Self {
        Self { noun, sorted: names.collect::<BTreeSet<_>>().into_iter().collect() }
    }

    fn check(&self, name: &Text) -> Option<Diagnostic> {
        self.sorted.binary_search(&name.as_str()).err()?;
        let message = format!("none of the files given defines the {} `{}`", self.noun, name.value);
        Some(Diagnostic::new(Code::UnknownName, name.span, message).suggest(name, &self.sorted, || {
            "correct the id, or give the file that defines it as well; letter case counts".into()
        }))
    }
}

/// `tile_ids` is `None` if a file could not be read, so that a name may be defined unseen.
pub(super) fn check(
    tile_ids: Option<Vec<&str>>,
    sets: &[Element],
    expansions: &[Element],
    additions: &Additions,
) -> Vec<Diagnostic> {
    let known = tile_ids.map(|tiles| Known {
        prefixes: tiles.iter().copied().filter_map(prefix).collect(),
        tiles: Names::new("tile", tiles.into_iter()),
        sets: Names::new("set", ids(sets).map(|id| edition_of(id).0)),
        expansions: Names::new(
            "expansion",
            ids(expansions).map(|id| id.as_str()).chain(vocabulary::shipped_expansions().map(|id| -> &str { id })),
        ),
    });
    let mut found: Vec<Diagnostic> = repeats(ids(sets)).into_iter().map(|pair| repeated_id(pair, "set")).collect();
    found.extend(repeats(ids(expansions)).into_iter().map(|pair| repeated_id(pair, "expansion")));
    for set in sets {
        found.extend(check_form(set, &IN_A_SET, additions));
        found.extend(check_counts(set));
        found.extend(known.iter().flat_map(|known| check_tiles_of(set, known)));
    }
    for expansion in expansions {
        found.extend(check_form(expansion, &IN_AN_EXPANSION, additions));
        found.extend(check_expansion(expansion, additions));
        let named = expansion.children_named("ref").filter_map(|entry| entry.get("tile-set"));
        found.extend(named.filter_map(|set| known.as_ref()?.sets.check(set)));
    }
    found
}

fn check_form(parent: &Element, known: &[&str], additions: &Additions) -> Vec<Diagnostic> {
    let check_child = |child: &Element| {
        if !known.contains(&child.name.as_str()) {
            return vec![attributes::unknown_element(&child.name, &parent.name, known)];
        }
        let found = attributes::check(child, additions);
        let needed: &[&str] = match child.name.as_str() {
            _ if !found.is_empty() => return found,
            "ref" if parent.is("expansion") => &["tile-set"],
            "ref" => &["tile", "count"],
            "remove" => &["tile"],
            _ => &[],
        };
        let lacks = |key: &&str| {
            let message = format!("this `<{}>` has no `{key}`", child.name.value);
            Diagnostic::new(Code::BadValue, child.name.span, message).help(match *key {
                "count" => "add count=\"1\": without it, the set-up screen shows a tile that is never drawn".into(),
                _ => format!("add {key}=\"...\", with the id of the {key}"),
            })
        };
        needed.iter().filter(|key| child.get(key).is_none()).map(lacks).collect()
    };
    attributes::check(parent, additions).into_iter().chain(parent.children.iter().flat_map(check_child)).collect()
}

fn check_counts(set: &Element) -> Vec<Diagnostic> {
    let listed = set.children_named("ref").filter_map(|entry| entry.get("tile"));
    let twice = |[tile, first]: [&Text; 2]| {
        Diagnostic::new(Code::DuplicateId, tile.span, format!("this set lists `{}` twice", tile.value))
            .label(first.span, "first listed here")
            .help("list it once, with the whole count: the engine adds the two, and the set-up screen does not")
    };
    repeats(listed).into_iter().map(twice).collect()
}

fn check_tiles_of(set: &Element, known: &Known<'_>) -> Vec<Diagnostic> {
    let required = set.children_named("requires").filter_map(|entry| entry.get("expansion"));
    let mut found: Vec<Diagnostic> = required.filter_map(|name| known.expansions.check(name)).collect();
    let mut shipped: BTreeMap<&str, Vec<&Text>> = BTreeMap::new();
    for tile in set.children.iter().filter_map(|entry| entry.get("tile")) {
        match prefix(tile).filter(|prefix| vocabulary::is_shipped_prefix(prefix) && !known.prefixes.contains(prefix)) {
            Some(prefix) => shipped.entry(prefix).or_default().push(tile),
            None => found.extend(known.tiles.check(tile)),
        }
    }
    found.extend(shipped.into_iter().map(|(prefix, tiles)| {
        let message = format!("this set names {} that no file given defines", counted(tiles.len(), "tile"));
        Diagnostic::new(Code::UncheckedReference, tiles[0].span, message)
            .help(format!("`{prefix}/` tiles come with the game: give their file as well, or their folder"))
    }));
    found
}

fn check_expansion(expansion: &Element, additions: &Additions) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    if let Some(id) = expansion.get("id").filter(|id| vocabulary::shipped_expansions().any(|taken| taken == id.value)) {
        found.push(
            Diagnostic::new(Code::DuplicateId, id.span, format!("the game has an expansion `{}` of its own", id.value))
                .help("choose another id, or the game passes over this one"),
        );
    }
    if expansion.children_named("title").next().is_none() {
        found.push(
            Diagnostic::new(Code::BadValue, expansion.name.span, "this `<expansion>` has no `<title>`")
                .help("add one as its first element: without it, the game loads no expansion at all"),
        );
    }
    for child in expansion.children.iter().filter(|child| child.is("implies") || child.is("enforces")) {
        let Some(switch) = child.get("element") else { continue };
        let is_idle = child.is("implies") && !vocabulary::is_offered(switch);
        found.extend(attributes::check_switch(switch, additions).or_else(|| {
            is_idle.then(|| {
                let message = format!("the set-up screen has no switch `{}` to turn on", switch.value);
                Diagnostic::new(Code::UnknownSwitch, switch.span, message).help("write `<enforces>` for `<implies>`")
            })
        }));
    }
    found
}
