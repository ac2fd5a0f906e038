//! A piece as written. The doc comments become the descriptions in the schema.

use schemars::JsonSchema;
use serde::Deserialize;

use super::ShortOrLong;
use crate::diag::Spanned;
use crate::language::Plural;
use crate::model::{Color, ComponentKind, ComponentShape, Look, Text};

/// A counter, card or overlay.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Piece")]
pub(crate) struct WrittenComponent {
    /// What it is, which gives it a usual shape, size and back: a counter unless given.
    pub kind: Option<ComponentKind>,
    /// What players call one.
    pub name: Option<String>,
    /// What they call several.
    pub plural: Option<Plural>,
    /// What it is and does, for the rulebook.
    pub description: Option<String>,
    /// The number of copies: one unless given, or for a counter that rules collect as many as they seem to need.
    pub count: Option<Spanned<u32>>,
    /// Unless given, a counter with one number for its size is round, and any other piece a rectangle.
    pub shape: Option<Spanned<ComponentShape>>,
    /// In millimetres: one number, or [width, height].
    pub size: Option<Spanned<ShortOrLong<f64, [f64; 2]>>>,
    /// Your own picture for its whole face.
    pub image: Option<Text>,
    /// The colour of its ground.
    pub color: Option<Color>,
    /// Your own picture, to stand on that ground.
    pub icon: Option<Text>,
    /// One of the stock pictures, which `tilewright looks` shows.
    pub look: Option<Look>,
    /// A number or a few words, under the picture if there is one.
    pub text: Option<Text>,
    /// Its other side. Unless given, a card has the back of the tiles, and any other piece its face again.
    pub back: Option<WrittenFace>,
}

/// The back of a piece.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "PieceBack")]
pub(crate) struct WrittenFace {
    /// Your own picture for all of it.
    pub image: Option<Text>,
    /// The colour of its ground.
    pub color: Option<Color>,
    /// Your own picture, to stand on that ground.
    pub icon: Option<Text>,
    /// One of the stock pictures, which `tilewright looks` shows.
    pub look: Option<Look>,
    /// A number or a few words, under the picture if there is one.
    pub text: Option<Text>,
}

impl WrittenComponent {
    pub fn front(&self) -> WrittenFace {
        let Self { image, color, icon, look, text, .. } = self;
        WrittenFace { image: image.clone(), color: *color, icon: icon.clone(), look: *look, text: text.clone() }
    }
}
