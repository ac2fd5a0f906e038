//! An imported pack as TOML, set out as a designer would write it. A key whose value is `Item::None` is not written.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::{Array, DocumentMut, Item, Key, Table, Value, value};

use super::super::infer::GATE;
use super::super::vocabulary::{Verb, usual_verb};
use super::ImportedPack;
use super::dress::{Dressed, Needs, NewMark};
use crate::diag::{Diagnostic, Spanned};
use crate::model::jcloisterzone::{Counterpart, ExtraElement, Extras};
use crate::model::{Entries, Farm, Level, Place, Segment, Separator, Text, Tile, TileMark};
use crate::syntax::FORMAT;
use crate::text::quoted;

/// A warning that more tiles than this give is allowed for the whole pack.
const MOST_EXCEPTIONS: usize = 3;

impl ImportedPack {
    /// The pack's file, which allows these warnings: on their tiles, unless those are many.
    pub fn text(&self, warnings: &[Diagnostic]) -> String {
        let mut places: BTreeMap<&str, BTreeSet<Option<&str>>> = BTreeMap::new();
        for warning in warnings {
            places.entry(warning.code.name()).or_default().insert(warning.tile.as_deref());
        }
        for tiles in places.values_mut().filter(|tiles| tiles.len() > MOST_EXCEPTIONS) {
            *tiles = BTreeSet::from([None]);
        }
        let allowed = |id| texts(places.iter().filter(|(_, tiles)| tiles.contains(&id)).map(|(code, _)| code));
        let about = [
            ("id", text(&self.id)),
            ("name", optional(self.name.as_deref())),
            ("description", optional(self.description.as_deref())),
            ("requires", texts(self.requires)),
            ("total", value(self.total as i64)),
            ("allow", allowed(None)),
        ];
        let Needs { marks, sites } = &self.needs;
        let declared = |mark: &NewMark| inline([("on", text(&mark.on)), ("look", optional(mark.look))]);
        let new_marks = marks.iter().map(|(name, mark)| (name, declared(mark)));
        let mapped_marks = marks.iter().map(|(name, mark)| (name, counterpart(&mark.counterpart)));
        let (usual, unusual): (Vec<_>, Vec<_>) =
            self.switches.iter().partition(|(switch, verbs)| verbs.iter().all(|&verb| verb == usual_verb(switch)));
        let chosen = |verb| texts(unusual.iter().filter(|(_, verbs)| verbs.contains(&verb)).map(|(switch, _)| switch));
        let mapping = [
            ("switches", texts(usual.iter().map(|(switch, _)| switch))),
            (Verb::Implies.name(), chosen(Verb::Implies)),
            (Verb::Enforces.name(), chosen(Verb::Enforces)),
            ("marks", section("# What each mark is in the game.\n", mapped_marks)),
            ("sites", section("", sites.iter().map(|(name, site)| (name, counterpart(site))))),
        ];
        let tiles = self.tiles.iter().map(|dressed| tile(dressed, allowed(Some(&dressed.tile.id))));
        let has_gates =
            self.tiles.iter().flat_map(|dressed| dressed.tile.terrains()).any(|terrain| terrain.name == GATE.0);
        let gate = has_gates.then(|| (GATE.0, inline([("like", text("road")), ("meets", texts(GATE.1))])));
        let document = Table::from_iter([
            ("format", value(i64::from(FORMAT))),
            ("pack", section("", about)),
            ("terrains", section("", gate)),
            ("marks", section("# A mark shows its initials until you give it an `icon`.\n", new_marks)),
            ("sites", section("", sites.keys().map(|name| (name, inline([("like", text("house"))]))))),
            ("jcloisterzone", section("", mapping)),
            ("tile", Item::ArrayOfTables(tiles.collect())),
        ]);
        DocumentMut::from(document).to_string()
    }
}

fn counterpart(Counterpart { element, attributes: own, tally, .. }: &Counterpart) -> Item {
    let [element, tally] = [element, tally].map(|name| optional(name.as_ref().map(|name| name.as_str())));
    inline([("element", element), ("attributes", attributes(own)), ("tally", tally)])
}

fn tile(Dressed { tile, farms, extras: own, differences, .. }: &Dressed, allowed: Item) -> Table {
    // Where something had to be added to get the farms, their number alone would not hold it to account.
    let is_plain = tile.separators.is_empty() && tile.segments.iter().all(|segment| segment.level == Level::Ground);
    let listed_farms = lines(farms.iter().map(|&entry| farm(tile, entry)));
    let mut table = Table::from_iter([
        ("id", text(&tile.id)),
        ("count", if tile.count == 1 { Item::None } else { value(i64::from(tile.count)) }),
        ("edges", text(&tile.edge_letters())),
        ("segments", lines(tile.segments.iter().map(|entry| segment(tile, entry)))),
        ("sites", lines((0..tile.sites.len()).map(|index| site(tile, index)))),
        ("separators", lines(tile.separators.iter().map(|entry| separator(tile, entry)))),
        ("marks", list(tile.marks.iter().map(|entry| tile_mark(tile, entry)))),
        ("farms", if is_plain || farms.is_empty() { value(farms.len() as i64) } else { listed_farms }),
        ("allow", allowed),
        ("jcloisterzone", extras(own)),
    ]);
    let comments: String = differences.iter().map(|difference| format!("# This tile {difference}.\n")).collect();
    table.decor_mut().set_prefix(format!("\n{comments}"));
    table
}

fn segment(tile: &Tile, segment: &Segment) -> Item {
    inline([
        ("kind", text(&segment.terrain.name)),
        ("id", optional(segment.id.as_deref())),
        ("joins", even_if_empty(texts(segment.ends.iter().map(|end| tile.end_name(end.value))))),
        ("marks", texts(segment.marks.iter().map(|mark| &mark.name))),
        ("bridges", texts(segment.bridges.iter().map(|lower| tile.stretch_name(lower.value)))),
        (segment.level.name(), if segment.level == Level::Ground { Item::None } else { value(true) }),
        ("claimable", if segment.claimable { Item::None } else { value(false) }),
        ("in", place(tile, segment.place)),
    ])
}

/// Nothing, for a site that its name in a `joins` says all about.
fn site(tile: &Tile, index: usize) -> Item {
    let site = &tile.sites[index];
    if site.marks.is_empty() && tile.segments.iter().flat_map(Segment::sites).any(|end| end == index) {
        return Item::None;
    }
    let marks = texts(site.marks.iter().map(|mark| &mark.name));
    inline([("id", text(&tile.site_name(index))), ("marks", marks), ("in", place(tile, site.place))])
}

fn separator(tile: &Tile, separator: &Separator) -> Item {
    let joins = texts(separator.joins.iter().map(|anchor| tile.anchor_name(anchor.value)));
    inline([("kind", text(separator.kind.name())), ("joins", joins), ("in", place(tile, separator.place))])
}

fn tile_mark(tile: &Tile, TileMark { mark, farm }: &TileMark) -> Item {
    let Some(farm) = farm else { return text(&mark.name) };
    inline([("id", text(&mark.name)), ("in", text(&tile.farm_name(farm.value)))])
}

fn farm(tile: &Tile, farm: Farm) -> Item {
    let [sides, cities] = [tile.half_side_names(farm.sides), tile.city_names(farm.cities)].map(texts);
    let cities = if tile.areas().next().is_some() { even_if_empty(cities) } else { Item::None };
    inline([("sides", even_if_empty(sides)), ("cities", cities)])
}

fn place(tile: &Tile, place: Option<Spanned<Place>>) -> Item {
    match place.map(|place| place.value) {
        Some(Place::Farm(name)) => text(&tile.farm_name(name)),
        Some(Place::City(city)) => text(&tile.stretch_name(city)),
        None => Item::None,
    }
}

fn extras(extras: &Extras) -> Item {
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

/// A table with a comment above its heading. Neither is written if it has no key.
fn section(comment: &str, entries: impl IntoIterator<Item = (impl Into<Key>, Item)>) -> Item {
    let mut table = Table::from_iter(entries);
    table.set_implicit(true);
    table.decor_mut().set_prefix(format!("\n{comment}"));
    table.into()
}

/// A table without a heading, whose name begins each of its keys.
fn dotted(entries: impl IntoIterator<Item = (impl Into<Key>, Item)>) -> Item {
    let mut table = Table::from_iter(entries);
    table.set_dotted(true);
    table.into()
}

/// A table on one line, or nothing if it is empty.
fn inline<'a>(entries: impl IntoIterator<Item = (&'a str, Item)>) -> Item {
    let table = Table::from_iter(entries);
    if table.is_empty() { Item::None } else { value(table.into_inline_table()) }
}

/// A list on one line, or nothing if it is empty.
fn list(entries: impl Iterator<Item = Item>) -> Item {
    let list: Array = entries.filter_map(|entry| entry.into_value().ok()).collect();
    if list.is_empty() { Item::None } else { value(list) }
}

fn even_if_empty(list: Item) -> Item {
    if list.is_none() { value(Array::new()) } else { list }
}

/// A list with an entry on each line, unless it has only one.
fn lines(entries: impl Iterator<Item = Item>) -> Item {
    let mut item = list(entries);
    if let Some(list) = item.as_array_mut().filter(|list| list.len() > 1) {
        for entry in list.iter_mut() {
            entry.decor_mut().set_prefix("\n  ");
        }
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    item
}

/// Always in double quotes and on one line, where `toml_edit` would choose among four forms.
fn text(text: &str) -> Item {
    value(quoted(text).parse().unwrap_or_else(|_| Value::from(text)))
}

fn optional(words: Option<&str>) -> Item {
    words.map_or(Item::None, text)
}

fn texts(items: impl IntoIterator<Item = impl AsRef<str>>) -> Item {
    list(items.into_iter().map(|item| text(item.as_ref())))
}
