//! Reads each kind of output as JSON, so that one comparison serves them all.

use std::error::Error;
use std::io::{Cursor, read_to_string};

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::compare::type_name;

/// The keys of a playtest that repeat what was asked for, and so do not depend on the games.
const SETTINGS: [&str; 5] = ["format", "games", "seed", "players", "packs"];

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    #[default]
    Json,
    /// JSON whose figures and lengths may change: the type at each path of keys.
    Shape,
    Toml,
    /// The list of `explain`: each code's severity.
    Codes,
    /// The width and height of a PNG.
    Pixels,
    /// The tiles and sets of a JCloisterZone add-on.
    AddOn,
}

impl Form {
    pub fn read(self, bytes: &[u8]) -> Result<Value, Box<dyn Error>> {
        Ok(match self {
            Self::Json => serde_json::from_slice(bytes)?,
            Self::Shape => shape(&serde_json::from_slice(bytes)?),
            Self::Toml => toml::from_slice(bytes)?,
            Self::Codes => codes(str::from_utf8(bytes)?),
            Self::Pixels => pixels(bytes).ok_or("it is not a PNG")?,
            Self::AddOn => add_on(bytes)?,
        })
    }
}

fn shape(whole: &Map<String, Value>) -> Value {
    let mut paths = Map::new();
    for (key, value) in whole {
        if SETTINGS.contains(&key.as_str()) {
            paths.insert(key.clone(), value.clone());
        } else {
            add_paths(&mut paths, key, value);
        }
    }
    paths.into()
}

fn add_paths(paths: &mut Map<String, Value>, path: &str, value: &Value) {
    // Which items of a list have a null is a matter of chance, so any other type wins.
    if !value.is_null() || !paths.contains_key(path) {
        paths.insert(path.to_owned(), type_name(value).into());
    }
    for item in value.as_array().into_iter().flatten() {
        add_paths(paths, &format!("{path}[]"), item);
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        add_paths(paths, &format!("{path}.{key}"), inner);
    }
}

fn codes(list: &str) -> Value {
    let mut severities = Map::new();
    for line in list.lines() {
        if let [code, severity, ..] = line.split_whitespace().collect::<Vec<_>>()[..] {
            severities.insert(code.to_owned(), severity.into());
        }
    }
    severities.into()
}

fn pixels(png: &[u8]) -> Option<Value> {
    let header = png.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")?;
    let ([width, height, ..], _) = header.as_chunks() else { return None };
    Some(json!({ "width": u32::from_be_bytes(*width), "height": u32::from_be_bytes(*height) }))
}

fn add_on(bytes: &[u8]) -> Result<Value, Box<dyn Error>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut definitions = Map::new();
    for index in 0..archive.len() {
        let file = archive.by_index(index)?;
        if !file.enclosed_name().is_some_and(|name| name.ends_with("tiles.xml")) {
            continue;
        }
        let text = read_to_string(file)?;
        for node in roxmltree::Document::parse(&text)?.descendants() {
            if let ("tile" | "tile-set", Some(id)) = (node.tag_name().name(), node.attribute("id")) {
                definitions.insert(id.to_owned(), element(node));
            }
        }
    }
    Ok(definitions.into())
}

fn element(node: roxmltree::Node) -> Value {
    let mut object = json!({ "element": node.tag_name().name() });
    for attribute in node.attributes() {
        object[attribute.name()] = attribute.value().into();
    }
    object["holds"] = if node.first_element_child().is_some() {
        node.children().filter(roxmltree::Node::is_element).map(element).collect()
    } else {
        node.text().into()
    };
    object
}
