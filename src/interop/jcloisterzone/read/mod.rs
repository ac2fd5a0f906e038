//! The game's XML files into checked tiles, sets and expansions.

mod definition;
mod farms;
mod half_sides;
mod sets;

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

pub(super) use definition::{Definition, Feature, Field};
pub(super) use sets::edition_of;

use super::attributes::Additions;
use super::infer::Inferred;
use super::vocabulary::TERRAINS;
use super::xml::{self, Element};
use crate::diag::{Code, Diagnostic, FileId, Span};

/// What a group of files defines. The game reads all its files together, so each may name what another defines.
#[derive(Default)]
pub(crate) struct Catalogue {
    /// The tiles without errors.
    pub(super) tiles: Vec<(Definition, Inferred)>,
    pub(super) sets: Vec<Element>,
    pub(super) expansions: Vec<Element>,
    pub(super) modifiers: Vec<Element>,
    /// The ids of the tiles that are pieces of one fixed picture, and not whole tiles.
    pub(super) partial: BTreeSet<String>,
    /// The number of `<tile>` elements.
    pub tile_count: usize,
    pub diagnostics: Vec<Diagnostic>,
}

/// Whether an XML file that nobody named is the game's. Judged by its text, so that a broken one is still found.
pub(crate) fn looks_like_tiles(text: &str) -> bool {
    let has = |name: &str| {
        let start = format!("<{name}");
        let ends_name = |letter: char| letter == '>' || letter.is_whitespace();
        text.match_indices(&start).any(|(at, _)| text[at + start.len()..].starts_with(ends_name))
    };
    has("tile-set") || (has("defs") && has("expansion")) || (has("tile") && TERRAINS.into_iter().any(has))
}

impl Catalogue {
    /// A file is `None` if it could not be decoded.
    pub fn read(files: &[Option<(FileId, Arc<str>)>]) -> Self {
        let mut catalogue = Self::default();
        let mut tiles: Vec<(Element, &str)> = Vec::new();
        let mut is_all_read = files.iter().all(Option::is_some);
        for (file, text) in files.iter().flatten() {
            match catalogue.gather(*file, text) {
                Ok(found) => tiles.extend(found.into_iter().map(|tile| (tile, &**text))),
                Err(error) => {
                    catalogue.diagnostics.push(error);
                    is_all_read = false;
                }
            }
        }
        let of_modifiers = |key| catalogue.modifiers.iter().filter_map(move |it| Some(it.get(key)?.value.clone()));
        let additions = Additions {
            attributes: of_modifiers("selector").collect(),
            switches: of_modifiers("enabled-by").collect(),
        };
        let ids = || tiles.iter().filter_map(|(tile, _)| tile.get("id"));
        let repeated = sets::repeats(ids()).into_iter();
        catalogue.diagnostics.extend(repeated.map(|pair| sets::repeated_id(pair, "tile").on_tile(Some(pair[0]))));
        let known = is_all_read.then(|| ids().map(|id| id.as_str()).collect());
        catalogue.diagnostics.extend(sets::check(known, &catalogue.sets, &catalogue.expansions, &additions));
        catalogue.check_tiles(&tiles, &additions);
        catalogue
    }

    /// Forgets what was found in the partial tiles, for a job that passes over them.
    pub fn excuse_partial_tiles(&mut self) {
        self.diagnostics.retain(|found| found.tile.as_ref().is_none_or(|id| !self.partial.contains(id)));
    }

    /// Takes in a file's sets, expansions and modifiers, and gives its tiles. Like the game, it looks at any depth.
    fn gather(&mut self, file: FileId, text: &str) -> Result<Vec<Element>, Diagnostic> {
        let document = xml::parse(file, text)?;
        let (mut tiles, mut read_to) = (Vec::new(), 0);
        for node in document.descendants().filter(roxmltree::Node::is_element) {
            if node.range().start < read_to {
                continue;
            }
            let list = match node.tag_name().name() {
                "tile" => &mut tiles,
                "tile-set" => &mut self.sets,
                "expansion" => &mut self.expansions,
                "modifier" => &mut self.modifiers,
                _ => {
                    if let Some(stray) = stray_child(file, node) {
                        self.diagnostics.push(stray);
                    }
                    continue;
                }
            };
            list.push(Element::read(file, node, 2));
            read_to = node.range().end;
        }
        if read_to == 0 && !self.diagnostics.iter().any(|found| found.span.file == file) {
            return Err(Diagnostic::new(
                Code::BadValue,
                Span::top_of(file),
                "this file defines nothing for JCloisterZone",
            )
            .help("such a file holds `<tile>`, `<tile-set>` or `<expansion>` elements"));
        }
        Ok(tiles)
    }

    fn check_tiles(&mut self, tiles: &[(Element, &str)], additions: &Additions) {
        let check = |(tile, text): &(Element, &str)| {
            let mut found = Vec::new();
            let definition = Definition::read(tile, text, additions, &mut found);
            let faults = definition.as_ref().map(half_sides::check).unwrap_or_default();
            let inferred =
                definition.as_ref().filter(|_| faults.is_empty()).and_then(|it| farms::check(it, &mut found));
            let id = tile.get("id").map(|id| id.as_str());
            (definition, inferred, found.into_iter().chain(faults).map(|found| found.on_tile(id)).collect())
        };
        let checked: Vec<(_, _, Vec<Diagnostic>)> = tiles.par_iter().map(check).collect();
        let mut cut_short = HashSet::new();
        for (definition, inferred, found) in checked {
            self.diagnostics.extend(found);
            match (definition, inferred) {
                (Some(definition), Some(inferred)) => self.tiles.push((definition, inferred)),
                (Some(it), None) if half_sides::lacks_whole_corners(&it) => drop(cut_short.insert(it.id.value)),
                _ => {}
            }
        }
        self.tile_count = tiles.len();
        // One such tile has a field forgotten. A set of nothing else is a block that the game lays out itself.
        for set in &self.sets {
            let members: Vec<&String> =
                set.children_named("ref").filter_map(|it| Some(&it.get("tile")?.value)).collect();
            if members.len() > 1 && members.iter().all(|&id| cut_short.contains(id)) {
                self.partial.extend(members.into_iter().cloned());
            }
        }
    }
}

/// Reports an element that holds what only a tile or a set can, since the game would pass over all of it.
fn stray_child(file: FileId, parent: roxmltree::Node<'_, '_>) -> Option<Diagnostic> {
    let (child, owner) = parent.children().find_map(|child| match child.tag_name().name() {
        "ref" => Some((child, "tile-set")),
        name => TERRAINS.contains(&name).then_some((child, "tile")),
    })?;
    let [parent, child] = [parent, child].map(|node| Element::read(file, node, 0).name);
    Some(
        Diagnostic::new(Code::UnknownKey, child.span, format!("this `<{}>` is in no `<{owner}>`", child.value))
            .label(parent.span, "it is in this")
            .help(format!("move it into a `<{owner}>`, or correct the name of the element around it")),
    )
}
