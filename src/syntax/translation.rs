//! A translation's file as written. The doc comments become the descriptions in the schema.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::diag::Spanned;
use crate::language::Word;
use crate::model::{Entries, Text};

/// A pack in one further language. `tilewright translate` writes one to fill in. An empty text is left as it was.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Tilewright translation")]
pub(crate) struct TranslationFile {
    /// The version of this format: 1.
    #[schemars(range(min = 1, max = 1))]
    pub format: Option<Spanned<u32>>,
    /// The path of the rulebook in this language, from the pack's folder.
    pub rulebook: Option<Text>,
    /// Marks, sites, terrains, figures and the game's own nouns, by their ids.
    #[serde(default)]
    pub words: Entries<Word>,
    /// Pieces, counters and titles, by their ids.
    #[serde(default)]
    pub pieces: Entries<Word>,
    /// Any other text of the pack or its boards, by what it says there.
    #[serde(default)]
    pub texts: Entries<Text>,
    /// What Tilewright itself says, as Fluent patterns, by their ids.
    #[serde(default)]
    pub phrases: Entries<Text>,
}
