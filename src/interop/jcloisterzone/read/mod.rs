//! The game's XML files into checked tiles, sets and expansions.

mod farms;
mod half_sides;
mod members;
mod old_format;
mod parse;
mod sets;
mod tile;

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

pub(super) use sets::name_of;

use super::attributes::Additions;
use super::definition::TileDefinition;
use super::infer::Inferred;
use super::vocabulary::TERRAINS;
use crate::diag::{Code, Diagnostic, FileId, Sink, Span};
use crate::interop::xml::{Element, values};

/// What a group of files defines. The game reads all its files together, so each may name what another defines.
#[derive(Default)]
pub(crate) struct Catalogue {
    /// The tiles without errors.
    pub(super) tiles: Vec<(TileDefinition, Inferred)>,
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
    has("tile-set")
        || (has("defs") && has("expansion"))
        || (has("tile") && TERRAINS.into_iter().chain(["farm"]).any(has))
}

impl Catalogue {
    /// A file is `None` if it could not be decoded.
    pub fn read(files: &[Option<(FileId, Arc<str>)>]) -> Self {
        let mut catalogue = Self::default();
        // Beside each tile is the text of its file.
        let (mut tiles, mut texts): (Vec<Element>, Vec<&str>) = Default::default();
        let mut is_all_read = files.iter().all(Option::is_some);
        for (file, text) in files.iter().flatten() {
            match catalogue.gather(*file, text) {
                Ok(found) => {
                    tiles.extend(found);
                    texts.resize(tiles.len(), text);
                }
                Err(error) => {
                    catalogue.diagnostics.push(error);
                    is_all_read = false;
                }
            }
        }
        let added = |key| values(&catalogue.modifiers, key).map(|value| value.value.clone()).collect();
        let additions = Additions { attributes: added("selector"), switches: added("enabled-by") };
        let found = sets::check([&tiles, &catalogue.sets, &catalogue.expansions], is_all_read, &additions);
        catalogue.diagnostics.extend(found);
        catalogue.check_tiles(&tiles, &texts, &additions);
        catalogue
    }

    /// Forgets what was found in the partial tiles, for a job that passes over them.
    pub fn excuse_partial_tiles(&mut self) {
        self.diagnostics.retain(|found| found.tile.as_ref().is_none_or(|id| !self.partial.contains(id)));
    }

    /// Takes in a file's sets, expansions and modifiers, and gives its tiles. Like the game, it looks at any depth.
    fn gather(&mut self, file: FileId, text: &str) -> Result<Vec<Element>, Diagnostic> {
        let document = parse::document(file, text)?;
        old_format::check(file, &document)?;
        // A tile or a modifier is read whole. A set or an expansion may hold further definitions.
        let (mut tiles, mut read_to, mut owned_to) = (Vec::new(), 0, 0);
        for node in document.descendants().filter(roxmltree::Node::is_element) {
            let Range { start, end } = node.range();
            if start < read_to {
                continue;
            }
            match node.tag_name().name() {
                name @ ("tile" | "modifier") => {
                    let list = if name == "tile" { &mut tiles } else { &mut self.modifiers };
                    list.push(parse::element(file, node, 2));
                    read_to = end;
                }
                name @ ("tile-set" | "expansion") => {
                    let list = if name == "tile-set" { &mut self.sets } else { &mut self.expansions };
                    list.push(members::gather(file, node, &mut self.diagnostics));
                    owned_to = owned_to.max(end);
                }
                _ if start < owned_to => {}
                _ => self.diagnostics.extend(stray_child(file, node)),
            }
        }
        if read_to.max(owned_to) == 0 && !self.diagnostics.iter().any(|found| found.span.file == file) {
            let message = "this file defines nothing for JCloisterZone";
            return Err(Diagnostic::new(Code::BadValue, Span::top_of(file), message)
                .help("such a file holds `<tile>`, `<tile-set>` or `<expansion>` elements"));
        }
        Ok(tiles)
    }

    fn check_tiles(&mut self, tiles: &[Element], texts: &[&str], additions: &Additions) {
        let checked = tiles.par_iter().zip(texts).map(|(tile, text)| check_tile(tile, text, additions));
        let mut cut_short = HashSet::new();
        for (element, (definition, inferred, sink)) in tiles.iter().zip(checked.collect::<Vec<_>>()) {
            let id = element.get("id").map(|id| id.as_str());
            self.diagnostics.extend(sink.into_iter().map(|found| found.on_tile(id)));
            let Some(definition) = definition else { continue };
            if let Some(inferred) = inferred {
                self.tiles.push((definition, inferred));
            } else if half_sides::lacks_whole_corners(&definition) {
                cut_short.insert(definition.id.value);
            }
        }
        self.tile_count = tiles.len();
        // One such tile has a field forgotten. A set of nothing else is a block that the game lays out itself.
        for set in &self.sets {
            let members: Vec<&String> = values(set.children_named("ref"), "tile").map(|id| &id.value).collect();
            if members.len() > 1 && members.iter().all(|&id| cut_short.contains(id)) {
                self.partial.extend(members.into_iter().cloned());
            }
        }
    }
}

/// A tile's definition and its drawing, as far as its faults allow.
fn check_tile(tile: &Element, text: &str, additions: &Additions) -> (Option<TileDefinition>, Option<Inferred>, Sink) {
    let mut sink = Sink::default();
    let Some(definition) = tile::read(tile, text, additions, &mut sink) else { return (None, None, sink) };
    let faults = half_sides::check(&definition);
    let inferred = if faults.is_empty() { farms::check(&definition, &mut sink) } else { None };
    sink.extend(faults);
    (Some(definition), inferred, sink)
}

/// Reports an element that holds what only a tile or a set can, since the game would pass over all of it.
fn stray_child(file: FileId, parent: roxmltree::Node<'_, '_>) -> Option<Diagnostic> {
    let (child, owner) = parent.children().find_map(|child| match child.tag_name().name() {
        "ref" => Some((child, "tile-set")),
        name => TERRAINS.contains(&name).then_some((child, "tile")),
    })?;
    let [parent, child] = [parent, child].map(|node| parse::element(file, node, 0).name);
    Some(
        Diagnostic::new(Code::UnknownKey, child.span, format!("this `<{}>` is in no `<{owner}>`", child.value))
            .label(parent.span, "it is in this")
            .help(format!("move it into a `<{owner}>`, or correct the name of the element around it")),
    )
}
