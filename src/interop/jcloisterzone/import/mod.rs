//! Checked XML into the text of a pack.

mod dress;
mod text;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::read::{Catalogue, edition_of};
use super::vocabulary::prefix;
use super::xml::Element;
use crate::diag::{Diagnostic, Error};
use crate::syntax::FORMAT;
use crate::text::words::{self, counted};
use crate::text::{fold, quoted, quoted_list};
use crate::world::Location;
use dress::{Dressed, Needs};

/// Ids become file names. This many letters fit in one, whatever their script.
const LONGEST_ID: usize = 48;
/// A warning that more tiles than this give is allowed for the whole pack.
const MOST_EXCEPTIONS: usize = 3;
/// The game's set for what the bundled pack holds.
const BASE_GAME: (&str, &str) = ("basic", "base");

/// Which sets give the counts.
pub(crate) struct Selection<'a> {
    /// 1 or 2.
    pub edition: u8,
    /// Their ids, without an edition. None means all.
    pub sets: &'a [String],
}

/// A pack that is ready to be written.
pub(crate) struct Import {
    /// The lines of the `[pack]` table.
    about: Vec<String>,
    declarations: Vec<String>,
    tiles: Vec<Dressed>,
    pub total: u64,
    /// What the designer should know about what was and was not taken.
    pub remarks: Vec<String>,
}

impl Import {
    /// The catalogue has no errors, but for its partial tiles. The pack is named `id`, or else after its one
    /// expansion, or else `fallback`.
    pub fn new(
        catalogue: &Catalogue,
        selection: &Selection<'_>,
        id: Option<&str>,
        fallback: &str,
    ) -> Result<Self, Error> {
        let sets = selection.of(catalogue)?;
        let counts = counts(&sets);
        let mut tiles: Vec<Dressed> =
            catalogue.tiles.iter().map(|(tile, drawing)| dress::dress(tile, drawing)).collect();
        let mut needs = Needs::default();
        for ((dressed, id), (definition, _)) in tiles.iter_mut().zip(safe_ids(catalogue)).zip(&catalogue.tiles) {
            let most = definition.element.get("max").and_then(|most| most.parse().ok()).unwrap_or(u32::MAX);
            let unlisted = u32::from(catalogue.sets.is_empty());
            dressed.tile.count = counts.get(definition.id.as_str()).map_or(unlisted, |&count| count.min(most));
            dressed.tile.id.value = id;
            needs.marks.append(&mut dressed.needs.marks);
            needs.sites.append(&mut dressed.needs.sites);
        }
        let total = tiles.iter().map(|dressed| u64::from(dressed.tile.count)).sum();

        let expansion = catalogue.expansions.first().filter(|_| catalogue.expansions.len() == 1);
        let own_id = expansion.and_then(|expansion| expansion.get("id")).map_or(fallback, |id| id);
        let id = id.map_or_else(|| Location::unbundled_id(safe_id(&fold(own_id)).replace('_', "-")), str::to_owned);
        let mut about = vec![format!("id = {}", quoted(&id))];
        for (key, child) in [("name", "title"), ("description", "description")] {
            let child = expansion.and_then(|expansion| expansion.children_named(child).next());
            about.extend(child.map(|child| format!("{key} = {}", quoted(&child.text()))));
        }
        if !sets.iter().any(|set| name_of(set).0 == BASE_GAME.0) {
            about.push(format!("requires = {}", quoted_list([BASE_GAME.1])));
        }
        about.push(format!("total = {total}"));

        let children = catalogue.expansions.iter().flat_map(|expansion| &expansion.children);
        let switches: BTreeSet<String> =
            children.filter_map(|child| Some(child.get("element")?.value.clone())).collect();
        let declarations = text::declarations(&needs, &Vec::from_iter(switches));
        Ok(Self { about, declarations, total, remarks: remarks(catalogue, &sets, &tiles), tiles })
    }

    pub fn design_count(&self) -> usize {
        self.tiles.len()
    }

    /// The pack's file, which allows these warnings: on their tiles, unless those are many.
    pub fn text(&self, warnings: &[Diagnostic]) -> String {
        let mut places: BTreeMap<&str, BTreeSet<Option<&str>>> = BTreeMap::new();
        for warning in warnings {
            places.entry(warning.code.name()).or_default().insert(warning.tile.as_deref());
        }
        for tiles in places.values_mut().filter(|tiles| tiles.len() > MOST_EXCEPTIONS) {
            *tiles = BTreeSet::from([None]);
        }
        let allow = |tile: Option<&str>| {
            let codes = places.iter().filter(|(_, tiles)| tiles.contains(&tile));
            text::texts("allow", codes.map(|(&code, _)| code.into()).collect())
        };
        let about: Vec<String> = self.about.iter().cloned().chain(allow(None)).collect();
        let tiles = self.tiles.iter().map(|dressed| text::tile(dressed, allow(Some(&dressed.tile.id))));
        let body: Vec<String> = self.declarations.iter().cloned().chain(tiles).collect();
        format!("format = {FORMAT}\n\n[pack]\n{}\n\n{}\n", about.join("\n"), body.join("\n\n"))
    }
}

fn name_of(set: &Element) -> (&str, Option<u8>) {
    edition_of(set.get("id").map_or("", |id| id))
}

impl Selection<'_> {
    fn of<'a>(&self, catalogue: &'a Catalogue) -> Result<Vec<&'a Element>, Error> {
        let names: BTreeSet<&str> = catalogue.sets.iter().map(|set| name_of(set).0).collect();
        if let Some(unknown) = self.sets.iter().find(|name| !names.contains(name.as_str())) {
            return Err(match names.is_empty() {
                true => Error::new("these files define no set").help("leave out --set"),
                false => Error::unknown("set", unknown, &Vec::from_iter(names), "without `:1` or `:2`"),
            });
        }
        let all: HashSet<(&str, Option<u8>)> = catalogue.sets.iter().map(name_of).collect();
        let is_chosen = |set: &&Element| {
            let (name, edition) = name_of(set);
            // A set that only the other edition has is better than none.
            let fits = edition.is_none_or(|own| own == self.edition || !all.contains(&(name, Some(self.edition))));
            fits && (self.sets.is_empty() || self.sets.iter().any(|wanted| wanted == name))
        };
        Ok(catalogue.sets.iter().filter(is_chosen).collect())
    }
}

/// The copies of each tile when these sets are played together.
fn counts<'a>(sets: &[&'a Element]) -> HashMap<&'a str, u32> {
    let entries = |name| sets.iter().flat_map(move |set| set.children_named(name));
    let mut counts: HashMap<&str, u32> = HashMap::new();
    for (tile, count) in
        entries("ref").filter_map(|entry| Some((entry.get("tile")?, entry.get("count")?.parse().ok()?)))
    {
        counts.entry(tile).and_modify(|sum| *sum = sum.saturating_add(count)).or_insert(count);
    }
    counts.extend(entries("remove").filter_map(|entry| Some((entry.get("tile")?.as_str(), 0))));
    counts
}

fn safe_id(text: &str) -> String {
    let safe = |letter: char| match letter {
        _ if letter.is_alphanumeric() || "-.+".contains(letter) => letter,
        '/' | ' ' => '-',
        _ => '_',
    };
    let id: String = text.nfc().map(safe).skip_while(|&letter| letter == '.').take(LONGEST_ID).collect();
    if id.is_empty() { "tile".into() } else { id }
}

/// An id for each tile that differs from the others in more than letter case. A prefix that all share is left out.
fn safe_ids(catalogue: &Catalogue) -> Vec<String> {
    let originals = || catalogue.tiles.iter().map(|(definition, _)| definition.id.as_str());
    let is_shared = originals().map(prefix).collect::<HashSet<_>>().len() == 1;
    let wanted = originals().map(|id| safe_id(id.split_once('/').filter(|_| is_shared).map_or(id, |(_, name)| name)));
    let wanted: Vec<String> = wanted.collect();
    let reserved: HashSet<String> = wanted.iter().map(|id| fold(id).into_owned()).collect();
    let mut last_number: HashMap<String, usize> = HashMap::new();
    let unique = |id: &String| {
        let number = last_number.entry(fold(id).into_owned()).or_default();
        *number += 1;
        while *number > 1 && reserved.contains(&*fold(&format!("{id}-{number}"))) {
            *number += 1;
        }
        if *number == 1 { id.clone() } else { format!("{id}-{number}") }
    };
    wanted.iter().map(unique).collect()
}

fn remarks(catalogue: &Catalogue, sets: &[&Element], tiles: &[Dressed]) -> Vec<String> {
    let mut remarks = Vec::new();
    if !catalogue.partial.is_empty() {
        let (count, ids) = (counted(catalogue.partial.len(), "partial tile"), words::and(&catalogue.partial));
        remarks.push(format!("Skipped {count}, which leave out sides and only make sense as one block: {ids}"));
    }
    let unused = tiles.iter().filter(|dressed| dressed.tile.count == 0).count();
    match sets.len() {
        0 => remarks.push("The files define no set, so each design has one copy".into()),
        1 => {}
        count => {
            remarks.push(format!("The counts are those of {count} sets played together; --set chooses among them"))
        }
    }
    if unused > 0 {
        remarks.push(format!("Gave count = 0 to {} that the chosen sets and edition lack", counted(unused, "design")));
    }
    if !catalogue.modifiers.is_empty() {
        let scripts = counted(catalogue.modifiers.len(), "scoring script");
        remarks.push(format!("Left out {scripts} (`<modifier>`); the attributes are kept on the tiles"));
    }
    let is_kept = |name: &&str| {
        ["title", "description", "ref", "remove", "implies", "enforces", "minimumVersionForAI"].contains(name)
    };
    let of_expansions = catalogue.expansions.iter().flat_map(|expansion| &expansion.children);
    let children = of_expansions.chain(sets.iter().flat_map(|set| &set.children));
    let dropped: BTreeSet<&str> = children.map(|child| child.name.as_str()).filter(|name| !is_kept(name)).collect();
    if !dropped.is_empty() {
        let dropped = words::and(dropped.iter().map(|name| format!("`<{name}>`")));
        remarks.push(format!("A pack has no place for the {dropped} of sets and expansions"));
    }
    remarks
}
