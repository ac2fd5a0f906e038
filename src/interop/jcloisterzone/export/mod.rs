//! A checked pack into an add-on.

mod artwork;
mod check;
mod child;
mod lexicon;
mod sides;
mod translation;

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde_json::{Map, Value, json};

pub(crate) use check::check_settings;

use super::vocabulary::{self, Verb};
use crate::design::CheckedPack;
use crate::diag::{Error, Sink};
use crate::interop::bundle::{Drawn, Engine, File, PictureStyle};
use crate::interop::loss::{self, Loss, LossKind};
use crate::interop::xml::{Dialect, Element};
use crate::model::About;
use crate::text::file_stem;
use lexicon::Lexicon;
use translation::Translation;

const TILES_FILE: &str = "tiles.xml";
const DIALECT: Dialect = Dialect { encoding: "utf-8", indent: 2, line_break: " " };
/// A bare name: the game installs an artwork given by any other path, and never shows it.
const ARTWORK: &str = "art";
const ENTRIES_FILE: &str = "tiles.json";
/// The oldest versions that can play an add-on: the original game, and the fork.
const ANY_GAME: &str = "5.10.0";
const THE_FORK: &str = "6.0.0";

pub(crate) struct JCloisterZone;

impl Engine for JCloisterZone {
    fn name(&self) -> &'static str {
        "JCloisterZone"
    }

    fn outlines(&self) -> Option<&'static str> {
        Some("click shapes")
    }

    fn losses(&self, pack: &CheckedPack) -> Vec<Loss> {
        let lexicon = Lexicon::of(pack);
        let mut losses = Vec::new();
        for design in &pack.designs {
            if let Some(reason) = translation::obstacle(design) {
                losses.push(Loss::of_tile(&design.tile, LossKind::LeftOut(reason)));
                continue;
            }
            for what in Translation::new(&lexicon, design, &mut Sink::default()).losses {
                losses.push(Loss::without(&design.tile, what));
            }
        }
        if pack.back.is_some() {
            losses.push(Loss::of_pack(translation::NO_BACKS));
        }
        losses.extend(loss::of_components(pack));
        losses.extend(loss::of_required_tiles(pack));
        losses.extend(loss::of_rules(pack, "the game has its own, which its switches turn on"));
        losses
    }

    fn files(&self, pack: &CheckedPack, tiles: &[Drawn<'_>], pictures: PictureStyle<'_>) -> Result<Vec<File>, Error> {
        let lexicon = Lexicon::of(pack);
        let file = |name: &str, bytes| File { name: format!("{}/{name}", file_stem(&lexicon.name)), bytes };
        let json_file = |name: &str, value: Value| file(name, format!("{value:#}\n").into_bytes());
        let picture_name = |drawn: &Drawn<'_>| format!("{}.png", file_stem(&drawn.design.tile.id));

        let mut switches: BTreeSet<String> = lexicon.switches.iter().map(|&switch| switch.into()).collect();
        switches.extend(lexicon.verbs.iter().map(|&(switch, _)| switch.into()));
        let (mut entries, mut definitions) = (Map::new(), Vec::new());
        for drawn in tiles {
            let mut translation = Translation::new(&lexicon, drawn.design, &mut Sink::default());
            let entry =
                json!({ "image": picture_name(drawn), "features": artwork::features(drawn, &translation.children) });
            entries.insert(lexicon.tile_id(&drawn.design.tile), entry);
            switches.append(&mut translation.switches);
            definitions.push(translation.into_element());
        }
        let defs = Element::new("defs").children([
            expansion(&lexicon, &pack.about, &switches),
            Element::new("tiles").children(definitions),
            Element::new("sets").child(set(&lexicon, tiles)),
        ]);
        let needs_the_fork = switches.iter().any(|switch| vocabulary::needs_the_fork(switch));
        let manifest = json!({
            "title": pack.about.name,
            "version": version_number(pack.about.version.as_deref()),
            "minimumJczVersion": if needs_the_fork { THE_FORK } else { ANY_GAME },
            "expansions": [TILES_FILE],
            "artworks": [ARTWORK],
        });
        let artist = pack.about.authors.join(", ");
        let artwork = json!({ "title": pack.about.name, "artist": artist, "tilesInclude": [ENTRIES_FILE] });
        let mut files = vec![
            json_file("jcz-addon.json", manifest),
            file(TILES_FILE, defs.to_document(&DIALECT)?),
            json_file(&format!("{ARTWORK}/artwork.json"), artwork),
            json_file(&format!("{ARTWORK}/{ENTRIES_FILE}"), entries.into()),
        ];
        let picture = |drawn| Ok(file(&format!("{ARTWORK}/{}", picture_name(drawn)), pictures.png(&drawn.art)?));
        files.extend(tiles.par_iter().map(picture).collect::<Result<Vec<File>, Error>>()?);
        Ok(vec![File {
            name: format!("{}.jca", file_stem(&pack.about.id)),
            bytes: crate::interop::bundle::archive(&files)?,
        }])
    }
}

impl JCloisterZone {
    /// What to do with the add-on.
    pub fn next_step(pack: &CheckedPack) -> String {
        let kept = pack.designs.iter().filter_map(|design| design.tile.jcloisterzone.as_ref()?.id.as_ref());
        let clash = kept.filter_map(|id| vocabulary::prefix(id)).find(|prefix| vocabulary::is_shipped_prefix(prefix));
        let mut step = String::from("Install it in the game's settings, under add-ons.");
        let (name, id) = (Lexicon::of(pack).name, &pack.about.id);
        if name != *id {
            step += &format!(" Its id there is `{name}`, since `{id}` is taken.");
        }
        if let Some(prefix) = clash {
            step += &format!(
                " The game has `{prefix}/` tiles of its own: to play beside them, remove `jcloisterzone.id` from yours."
            );
        }
        step
    }
}

fn expansion(lexicon: &Lexicon<'_>, about: &About, switches: &BTreeSet<String>) -> Element {
    let mut children = vec![Element::new("title").holding([&about.name])];
    if let Some(text) = &about.description {
        children.push(Element::new("description").holding(text.split_whitespace()));
    }
    children.push(Element::new("ref").with("tile-set", lexicon.set_id()));
    for switch in switches {
        let is_chosen = |verb: &Verb| lexicon.verbs.contains(&(switch, *verb));
        let mut verbs = Vec::from_iter(Verb::ALL.into_iter().filter(is_chosen));
        if verbs.is_empty() {
            verbs.push(vocabulary::usual_verb(switch));
        }
        children.extend(verbs.into_iter().map(|verb| Element::new(verb.name()).with("element", switch)));
    }
    // Without this, the fork hides the expansion in games against the computer.
    children.push(Element::new("minimumVersionForAI").holding([THE_FORK]));
    Element::new("expansion").with("id", lexicon::expansion_id(&lexicon.name)).children(children)
}

fn set(lexicon: &Lexicon<'_>, tiles: &[Drawn<'_>]) -> Element {
    let in_deck = tiles.iter().map(|drawn| &drawn.design.tile).filter(|tile| tile.count > 0);
    let entries = in_deck.map(|tile| Element::new("ref").with("tile", lexicon.tile_id(tile)).with("count", tile.count));
    Element::new("tile-set").with("id", lexicon.set_id()).children(entries)
}

/// The game wants a whole number that grows with each release: "1.2.3" is 10203.
fn version_number(version: Option<&str>) -> u32 {
    let parts = version.unwrap_or_default().split(|letter: char| !letter.is_ascii_digit());
    let numbers = parts.filter_map(|part| part.parse::<u32>().ok());
    let weighed =
        numbers.zip([(9999, 10_000), (99, 100), (99, 1)]).map(|(number, (most, weight))| number.min(most) * weight);
    weighed.sum::<u32>().max(1)
}

#[cfg(test)]
mod tests {
    use super::version_number;

    #[test]
    fn later_versions_get_larger_numbers() {
        let numbers =
            ["", "0.2", "v1", "1.0.1", "1.2.3", "1.10", "2 beta", "20261225"].map(|text| version_number(Some(text)));
        assert!(numbers.is_sorted_by(|a, b| a < b), "{numbers:?}");
        assert_eq!((numbers[0], numbers[4]), (1, 10203));
    }
}
