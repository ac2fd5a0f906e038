//! What an add-on holds besides its XML: its manifest, and the pictures of its tiles.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::definition::TileDefinition;
use super::infer::Inferred;
use super::read::Catalogue;
use crate::design::Design;
use crate::diag::{Code, Diagnostic, FileId, Sink, Span, Spanned};
use crate::model::{Picture, Text, Tile};
use crate::picture::Album;
use crate::text::quoted;
use crate::text::words::{self, capitalised};
use crate::topology;

/// Tiles from JCloisterZone, with the pictures that came with them.
#[derive(Default)]
pub(crate) struct AddOn {
    pub catalogue: Catalogue,
    /// By the ids of their tiles.
    pub(super) pictures: HashMap<String, Spanned<Arc<Picture>>>,
    /// What would stop the game, and does not matter to an import.
    pub unplayable: Vec<Diagnostic>,
}

/// One of an add-on's JSON files, which holds an object.
pub(crate) struct JsonFile {
    file: FileId,
    text: Arc<str>,
    value: Value,
}

/// The files and folders that `jcz-addon.json` names.
pub(crate) struct Manifest {
    pub expansions: Vec<Text>,
    pub artworks: Vec<Text>,
}

impl JsonFile {
    pub fn parse((file, text): (FileId, Arc<str>)) -> Result<Self, Diagnostic> {
        let value: serde_json::Map<_, _> = serde_json::from_str(&text).map_err(|error| {
            let line: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let at = text.floor_char_boundary(line + error.column().saturating_sub(1));
            let cause = error.to_string();
            let message = format!(
                "this is not the JSON that the game reads: {}",
                cause.split(" at line ").next().unwrap_or_default()
            );
            Diagnostic::new(Code::Syntax, Span::new(file, at..at), message)
                .help("look for a missing or extra comma, quote or bracket")
        })?;
        Ok(Self { file, text, value: value.into() })
    }

    /// The parser keeps no places, so this is where a text first stands.
    fn located(&self, text: &str) -> Text {
        let spelt = quoted(text);
        let span =
            self.text.find(&spelt).map_or(Span::top_of(self.file), |at| Span::new(self.file, at..at + spelt.len()));
        Spanned::new(text.to_owned(), span)
    }

    fn wrong(&self, key: &str, wanted: &str, example: &str) -> Diagnostic {
        Diagnostic::new(Code::BadValue, self.located(key).span, format!("the game needs `{key}` to be {wanted}"))
            .help(format!("write \"{key}\": {example}"))
    }

    /// A list that may be left out.
    pub fn texts(&self, key: &str, diagnostics: &mut Sink) -> Vec<Text> {
        let Some(list) = self.value.get(key) else { return Vec::new() };
        let texts =
            list.as_array().and_then(|list| list.iter().map(|entry| Some(self.located(entry.as_str()?))).collect());
        diagnostics.keep(texts.ok_or_else(|| self.wrong(key, "a list of names", "[\"name\"]"))).unwrap_or_default()
    }
}

impl Manifest {
    pub const FILE: &str = "jcz-addon.json";

    pub fn read(json: &JsonFile, add_on: &mut AddOn, diagnostics: &mut Sink) -> Self {
        let needed = [
            ("version", json.value["version"].is_u64(), "a whole number without quotes", "1"),
            ("minimumJczVersion", json.value["minimumJczVersion"].is_string(), "a version in quotes", "\"5.10.0\""),
            ("artworks", json.value.get("artworks").is_some(), "there, even if it is empty", "[]"),
        ];
        let lacking = needed.into_iter().filter(|&(_, is_right, ..)| !is_right);
        add_on.unplayable.extend(lacking.map(|(key, _, wanted, example)| json.wrong(key, wanted, example)));
        Self { expansions: json.texts("expansions", diagnostics), artworks: json.texts("artworks", diagnostics) }
    }
}

impl AddOn {
    pub fn without_pictures(catalogue: Catalogue) -> Self {
        Self { catalogue, ..Self::default() }
    }

    /// Takes in one artwork, given its `artwork.json`, the files of its tiles and its folder. As in the game, the
    /// first to have a tile keeps it.
    pub fn add_artwork(&mut self, artwork: &JsonFile, files: &[JsonFile], pictures: &Album, diagnostics: &mut Sink) {
        for (definition, _) in &self.catalogue.tiles {
            let id = definition.id.as_str();
            let alias = artwork.value["aliases"][id].as_str();
            let mut entries = files.iter().filter_map(|file| Some((file, file.value.get(alias.unwrap_or(id))?)));
            let Some((file, entry)) = entries.next().filter(|_| !self.pictures.contains_key(id)) else { continue };

            let features = definition.segments.iter().chain(definition.fields.iter().map(|field| &field.feature));
            let keys = features.map(|it| format!("{}/{}", capitalised(&it.element.name), it.location.canonical()));
            let lacking =
                words::and(keys.filter(|key| entry["features"].get(key).is_none()).map(|key| format!("`{key}`")));
            if !lacking.is_empty() {
                let message = format!("the artwork of this tile has no {lacking}, which stops the game in mid-play");
                let unknown = Diagnostic::new(Code::UnknownName, file.located(alias.unwrap_or(id)).span, message);
                self.unplayable
                    .push(unknown.help("add each to its `features`, in just this spelling").on_tile(Some(id)));
            }

            // A picture may be given for each turn, and with further keys. One that is a symbol of an SVG is no file.
            let image = entry["image"].get("@0").unwrap_or(&entry["image"]);
            let image = image.get("href").unwrap_or(image);
            let path = image.get("@0").unwrap_or(image).as_str().filter(|path| !path.contains('#'));
            let mut found = Sink::default();
            if let Some(picture) = pictures.for_tile(Some(id), &path.map(|path| file.located(path)), &mut found) {
                self.pictures.insert(id.to_owned(), picture);
            }
            diagnostics.extend(found.into_iter().map(|found| found.on_tile(Some(id))));
        }
    }

    /// The ids of the tiles for which no picture was found.
    pub fn unpictured(&self) -> impl Iterator<Item = &Text> {
        self.catalogue
            .tiles
            .iter()
            .map(|(definition, _)| &definition.id)
            .filter(|id| !self.pictures.contains_key(id.as_str()))
    }

    /// The tiles that have pictures.
    pub fn designs(&self) -> Vec<Design> {
        let design = |(definition, inferred): &(TileDefinition, Inferred)| {
            let mut tile =
                Tile { image: Some(self.pictures.get(definition.id.as_str())?.clone()), ..inferred.tile.clone() };
            for edge in &mut tile.edges {
                edge.span = definition.id.span;
            }
            Some(Design { topology: topology::derive(&tile).ok()?, tile })
        };
        self.catalogue.tiles.iter().filter_map(design).collect()
    }
}
