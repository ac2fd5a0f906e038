//! Checked XML into the text of a pack.

mod dress;
mod looks;
mod toml;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use std::sync::Arc;

use super::add_on::AddOn;
use super::infer::GATE;
use super::read::{Catalogue, name_of};
use super::vocabulary::{KnownAttribute, Verb, prefix};
use crate::diag::Error;
use crate::interop::imported::{ImportedPack, ImportedTile, pack_id, safe_id, unique_ids};
use crate::interop::xml::{Element, nowhere, values};
use crate::model::{Framing, MOST_FITTED, RATIO_TOLERANCE};
use crate::text::words::{self, counted};

use dress::{Dressed, Needs};

/// The game's set for what the bundled pack holds.
const BASE_GAME: (&str, &str) = ("basic", "base");

/// Which sets give the counts.
pub(crate) struct Selection<'a> {
    /// 1 or 2.
    pub edition: u8,
    /// Their ids, without an edition. None means all.
    pub sets: &'a [String],
}

/// The catalogue has no errors, but for its partial tiles. The pack is named `id`, or else after its one expansion, or
/// else `fallback`.
pub(crate) fn import(
    add_on: &AddOn,
    selection: &Selection<'_>,
    id: Option<&str>,
    fallback: &str,
) -> Result<ImportedPack, Error> {
    let catalogue = &add_on.catalogue;
    let sets = selection.of(catalogue)?;
    let counts = counts(&sets);
    let expansion = if let [only] = &catalogue.expansions[..] { Some(only) } else { None };
    let own_id = expansion.and_then(|expansion| expansion.get("id")).map_or(fallback, |id| id);
    let text_of = |child| Some(expansion?.children_named(child).next()?.text());
    let has_base_game = sets.iter().any(|set| name_of(set).0 == BASE_GAME.0);
    let mut pack = ImportedPack {
        id: id.map_or_else(|| pack_id(own_id), str::to_owned),
        name: text_of("title"),
        description: text_of("description"),
        requires: (!has_base_game).then_some(BASE_GAME.1),
        ..ImportedPack::default()
    };

    let (mut needs, unlisted) = (Needs::default(), u32::from(catalogue.sets.is_empty()));
    for ((definition, drawing), id) in catalogue.tiles.iter().zip(safe_ids(catalogue)) {
        let Dressed { mut tile, farms, extras, needs: mut own, differences } = dress::dress(definition, drawing);
        let most = definition.element.get("max").and_then(|most| most.parse().ok()).unwrap_or(u32::MAX);
        tile.count = counts.get(definition.id.as_str()).map_or(unlisted, |&count| count.min(most));
        match add_on.pictures.get(definition.id.as_str()) {
            Some(picture) if picture.misfit(tile.shape) <= MOST_FITTED => {
                let framing = Framing { is_fitted: picture.misfit(tile.shape) > RATIO_TOLERANCE, ..picture.framing };
                tile.image = Some(nowhere(Arc::new(pack.adopt(&picture.framed(framing), &id))));
            }
            Some(_) => pack.warnings.push(format!("the tile `{id}` is drawn anew, since its picture is not square")),
            None => {}
        }
        pack.warnings.extend(differences.iter().map(|difference| format!("the tile `{id}` {difference}")));
        tile.id.value = id;
        needs.marks.append(&mut own.marks);
        needs.sites.append(&mut own.sites);
        let comments = differences.iter().map(|difference| format!("This tile {difference}.")).collect();
        pack.tiles.push(ImportedTile { tile, farms, comments, jcloisterzone: toml::extras(&extras) });
    }
    let has_gates =
        pack.tiles.iter().flat_map(|imported| imported.tile.terrains()).any(|terrain| terrain.name == GATE.0);
    pack.tables = toml::declarations(&needs, &switches(catalogue), has_gates);
    pack.remarks = remarks(catalogue, &sets, &pack.tiles);
    Ok(pack)
}

impl Selection<'_> {
    fn of<'a>(&self, catalogue: &'a Catalogue) -> Result<Vec<&'a Element>, Error> {
        let names: BTreeSet<&str> = catalogue.sets.iter().map(|set| name_of(set).0).collect();
        if let Some(unknown) = self.sets.iter().find(|name| !names.contains(name.as_str())) {
            if names.is_empty() {
                return Err(Error::new("these files define no set").help("leave out --set"));
            }
            return Err(Error::unknown("set", unknown, &Vec::from_iter(names), "without `:1` or `:2`"));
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

fn switches(catalogue: &Catalogue) -> BTreeMap<String, BTreeSet<Verb>> {
    let mut switches: BTreeMap<String, BTreeSet<Verb>> = BTreeMap::new();
    for verb in Verb::ALL {
        let elements = catalogue.expansions.iter().flat_map(|expansion| expansion.children_named(verb.name()));
        for switch in values(elements, "element") {
            switches.entry(switch.value.clone()).or_default().insert(verb);
        }
    }
    switches
}

/// The copies of each tile when these sets are played together.
fn counts<'a>(sets: &[&'a Element]) -> HashMap<&'a str, u32> {
    let entries = |name| sets.iter().flat_map(move |set| set.children_named(name));
    let mut counts: HashMap<&str, u32> = HashMap::new();
    for entry in entries("ref") {
        if let Some(tile) = entry.get("tile")
            && let Some(count) = entry.get("count").and_then(|count| count.parse().ok())
        {
            counts.entry(tile).and_modify(|sum| *sum = sum.saturating_add(count)).or_insert(count);
        }
    }
    counts.extend(values(entries("remove"), "tile").map(|tile| (tile.as_str(), 0)));
    counts
}

/// An id for each tile that differs from the others in more than letter case. A prefix that all share is left out.
fn safe_ids(catalogue: &Catalogue) -> Vec<String> {
    let originals = || catalogue.tiles.iter().map(|(definition, _)| definition.id.as_str());
    let is_shared = originals().map(prefix).collect::<HashSet<_>>().len() == 1;
    let wanted = originals().map(|id| safe_id(id.split_once('/').filter(|_| is_shared).map_or(id, |(_, name)| name)));
    unique_ids(&Vec::from_iter(wanted))
}

fn remarks(catalogue: &Catalogue, sets: &[&Element], tiles: &[ImportedTile]) -> Vec<String> {
    let mut remarks = Vec::new();
    if !catalogue.partial.is_empty() {
        let (count, ids) = (counted(catalogue.partial.len(), "partial tile"), words::and(&catalogue.partial));
        remarks.push(format!("Skipped {count}, which leave out sides and only make sense as one block: {ids}"));
    }
    let unused = tiles.iter().filter(|imported| imported.tile.count == 0).count();
    if sets.is_empty() {
        remarks.push("The files define no set, so each design has one copy".into());
    } else if let count @ 2.. = sets.len() {
        remarks.push(format!("The counts are those of {count} sets played together; --set chooses among them"));
    }
    if unused > 0 {
        remarks.push(format!("Gave count = 0 to {} that the chosen sets and edition lack", counted(unused, "design")));
    }
    if !catalogue.modifiers.is_empty() {
        let scripts = counted(catalogue.modifiers.len(), "scoring script");
        remarks.push(format!("Left out {scripts} (`<modifier>`); the attributes are kept on the tiles"));
    }
    let kept = ["title", "description", "ref", "remove", "implies", "enforces", "minimumVersionForAI"];
    let of_expansions = catalogue.expansions.iter().flat_map(|expansion| &expansion.children);
    let children = of_expansions.chain(sets.iter().flat_map(|set| &set.children));
    let dropped = children.map(|child| child.name.as_str()).filter(|name| !kept.contains(name));
    let mut dropped: BTreeSet<String> = dropped.map(|name| format!("`<{name}>`")).collect();
    for owner in catalogue.expansions.iter().chain(sets.iter().copied()) {
        let elements = owner.children.iter().filter(|child| kept.contains(&child.name.as_str())).chain([owner]);
        for element in elements {
            let is_lost = |key: &str| key == "max" || KnownAttribute::find(&element.name, key).is_none();
            let lost = element.attributes.iter().filter(|(key, _)| is_lost(key));
            dropped.extend(lost.map(|(key, _)| format!("`{}`", key.value)));
        }
    }
    if !dropped.is_empty() {
        remarks.push(format!("A pack has no place for the {} of sets and expansions", words::and(&dropped)));
    }
    remarks
}
