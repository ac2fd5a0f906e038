//! The form of a saved object's file.

use std::collections::BTreeMap;

use serde::Serialize;

use super::SIDE;
use crate::model::{About, Tile};

/// From the middle of one pile on the table to that of the next.
const PILE_SPACING: f64 = 2.5 * SIDE;

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Save<'a> {
    save_name: &'a str,
    object_states: Vec<Object>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct Object {
    pub nickname: String,
    pub description: String,
    /// The id of the design, which only the game's host sees.
    #[serde(rename = "GMNotes")]
    pub gm_notes: String,
    pub transform: Transform,
    pub color_diffuse: Tint,
    /// Whether it snaps to the table's grid.
    pub grid: bool,
    /// Whether it can be held in a player's hand.
    pub hands: bool,
    /// Whether its name is a secret while it lies face down.
    pub hide_when_face_down: bool,
    pub lua_script: String,
    #[serde(flatten)]
    pub body: Body,
}

/// What an object is. The game calls that its `Name`.
#[derive(Clone, Serialize)]
#[serde(tag = "Name")]
pub(super) enum Body {
    DeckCustom {
        /// One for each of `cards`.
        #[serde(rename = "DeckIDs")]
        ids: Vec<u32>,
        #[serde(rename = "CustomDeck")]
        sheets: BTreeMap<u32, Sheet>,
        #[serde(rename = "ContainedObjects")]
        cards: Vec<Object>,
    },
    /// A card in a deck.
    Card {
        #[serde(rename = "CardID")]
        id: u32,
        #[serde(rename = "CustomDeck")]
        sheets: BTreeMap<u32, Sheet>,
    },
    /// A card on its own.
    CardCustom {
        #[serde(rename = "CardID")]
        id: u32,
        #[serde(rename = "CustomDeck")]
        sheets: BTreeMap<u32, Sheet>,
    },
    Bag {
        #[serde(rename = "ContainedObjects")]
        tiles: Vec<Object>,
    },
    #[serde(rename = "Custom_Model")]
    Model {
        #[serde(rename = "CustomMesh")]
        mesh: Mesh,
    },
}

/// A picture of the faces of many cards.
#[derive(Clone, Serialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct Sheet {
    #[serde(rename = "FaceURL")]
    pub face_url: String,
    #[serde(rename = "BackURL")]
    pub back_url: String,
    pub num_width: u32,
    pub num_height: u32,
    pub back_is_hidden: bool,
    pub unique_back: bool,
    pub r#type: u8,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct Mesh {
    #[serde(rename = "MeshURL")]
    pub mesh_url: String,
    #[serde(rename = "DiffuseURL")]
    pub diffuse_url: String,
    #[serde(rename = "ColliderURL")]
    pub collider_url: String,
    pub convex: bool,
    pub material_index: u8,
}

/// Y is up, and angles are in degrees.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Transform {
    pos_x: f64,
    pos_y: f64,
    pos_z: f64,
    rot_x: f64,
    rot_y: f64,
    rot_z: f64,
    scale_x: f64,
    scale_y: f64,
    scale_z: f64,
}

/// A colour that an object's own colours are multiplied by.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Tint {
    r: f64,
    g: f64,
    b: f64,
}

impl Tint {
    const NONE: Self = Self { r: 1.0, g: 1.0, b: 1.0 };
}

impl Transform {
    /// Face up on the table, the right way round for the first seat.
    pub fn upright() -> Self {
        Self { pos_y: 1.0, rot_y: 180.0, scale_x: 1.0, scale_y: 1.0, scale_z: 1.0, ..Self::default() }
    }

    pub fn face_down(scale: f64) -> Self {
        Self { rot_z: 180.0, scale_x: scale, scale_z: scale, ..Self::upright() }
    }
}

impl Object {
    pub fn pile(body: Body, title: String, transform: Transform) -> Self {
        Self {
            nickname: title,
            description: String::new(),
            gm_notes: String::new(),
            transform,
            color_diffuse: Tint::NONE,
            grid: true,
            hands: false,
            hide_when_face_down: false,
            lua_script: String::new(),
            body,
        }
    }

    pub fn tile(body: Body, tile: &Tile, transform: Transform, lua_script: String) -> Self {
        Self {
            description: tile.note.clone().unwrap_or_default(),
            gm_notes: tile.id.value.clone(),
            hands: true,
            hide_when_face_down: true,
            lua_script,
            ..Self::pile(body, tile.name.as_ref().unwrap_or(&tile.id).clone(), transform)
        }
    }
}

/// The file that puts these piles on the table in a row, each with the pack's credits.
pub(super) fn save(about: &About, mut piles: Vec<Object>) -> Vec<u8> {
    let authors = (!about.authors.is_empty()).then(|| format!("By {}", crate::text::words::and(&about.authors)));
    let labelled = |label, text: &Option<String>| text.as_ref().map(|text| format!("{label} {text}"));
    let credits =
        [about.description.clone(), authors, labelled("Version", &about.version), labelled("Licence:", &about.license)];
    for (index, pile) in piles.iter_mut().enumerate() {
        pile.transform.pos_x = index as f64 * PILE_SPACING;
        let own = Some(&pile.description).filter(|note| !note.is_empty());
        pile.description = own.into_iter().chain(credits.iter().flatten()).cloned().collect::<Vec<_>>().join("\n");
    }
    // Only maps with keys that are neither text nor numbers can fail to become JSON.
    let text = serde_json::to_string_pretty(&Save { save_name: &about.name, object_states: piles }).unwrap_or_default();
    (text + "\n").into_bytes()
}
