//! What all the objects in a saved object's file share, and the file around them.

use serde_json::{Value, json};

use super::SIDE;
use crate::language::Language;
use crate::model::{About, Tile};
use crate::text::checksum;

/// From the middle of one pile on the table to that of the next.
const PILE_SPACING: f64 = 2.5 * SIDE;

/// A `GUID` is six hexadecimal digits.
const GUIDS: u64 = 1 << 24;

/// How an object lies on the table, the right way round for the first seat.
#[derive(Clone, Copy)]
pub(super) struct Posture {
    pub is_face_down: bool,
    pub scale: f64,
}

/// `kind` is the game's name for what it is. The caller adds the keys that only that kind has.
pub(super) fn object(kind: &str, title: &str, posture: Posture) -> Value {
    json!({
        "Nickname": title,
        "Description": "",
        "GMNotes": "",
        // Y is up, and angles are in degrees.
        "Transform": {
            "posX": 0.0, "posY": 1.0, "posZ": 0.0,
            "rotX": 0.0, "rotY": 180.0, "rotZ": if posture.is_face_down { 180.0 } else { 0.0 },
            "scaleX": posture.scale, "scaleY": 1.0, "scaleZ": posture.scale,
        },
        // Its own colours are multiplied by this.
        "ColorDiffuse": { "r": 1.0, "g": 1.0, "b": 1.0 },
        // It snaps to the table's grid.
        "Grid": true,
        "Hands": false,
        "HideWhenFaceDown": false,
        "LuaScript": "",
        "Name": kind,
    })
}

/// An object that a player can hold, and whose name is a secret while it lies face down.
pub(super) fn tile(kind: &str, tile: &Tile, posture: Posture) -> Value {
    let mut object = object(kind, tile.name.as_ref().unwrap_or(&tile.id), posture);
    object["Description"] = tile.note.as_deref().unwrap_or_default().into();
    // Only the game's host sees these notes.
    object["GMNotes"] = tile.id.as_str().into();
    object["Hands"] = true.into();
    object["HideWhenFaceDown"] = true.into();
    object
}

/// The file that puts these piles on the table in a row, each with the pack's credits.
pub(super) fn save(about: &About, mut piles: Vec<Value>, language: &Language) -> Vec<u8> {
    let credits =
        Vec::from_iter(about.description.clone().into_iter().chain(about.credits().iter().map(|it| language.say(it))));
    for (index, pile) in piles.iter_mut().enumerate() {
        pile["Transform"]["posX"] = (index as f64 * PILE_SPACING).into();
        let note = pile["Description"].as_str().filter(|note| !note.is_empty());
        let lines: Vec<&str> = note.into_iter().chain(credits.iter().map(String::as_str)).collect();
        pile["Description"] = lines.join("\n").into();
    }
    identify(&mut piles, &mut (checksum(about.id.as_bytes()) % GUIDS));
    let mut save = json!({ "SaveName": about.name });
    save["ObjectStates"] = piles.into();
    format!("{save:#}\n").into_bytes()
}

/// Gives each object a `GUID`, by which the mod's computer player tells the cards in a stack apart. Each pack counts
/// on from a number of its own, since packs are shuffled together.
fn identify(objects: &mut [Value], next: &mut u64) {
    for object in objects {
        object["GUID"] = format!("{:06x}", *next % GUIDS).into();
        *next += 1;
        if let Some(Value::Array(contents)) = object.get_mut("ContainedObjects") {
            identify(contents, next);
        }
    }
}
