//! What a pack says about itself.

use crate::diag::{Code, Diagnostic, Severity};
use crate::language::{Phrase, phrase};

/// A pack's identity and credits.
#[derive(Debug, Clone, Default, serde::Serialize, schemars::JsonSchema)]
pub(crate) struct About {
    /// The name by which boards and other packs refer to it.
    pub id: String,
    /// Its title.
    pub name: String,
    /// The designer's own version number.
    pub version: Option<String>,
    /// What it is, with its credits and notes.
    pub description: Option<String>,
    /// Who made it.
    pub authors: Vec<String>,
    /// The terms on which others may use it.
    pub license: Option<String>,
}

impl About {
    /// Its authors, version and licence, as far as it has them.
    pub fn credits(&self) -> Vec<Phrase> {
        let authors = Phrase::and(self.authors.iter().map(|author| author.as_str().into()));
        let by = (!self.authors.is_empty()).then(|| phrase!("by", authors = authors));
        let version = self.version.as_deref().map(|version| phrase!("version", version = version));
        let licence = self.license.as_deref().map(|licence| phrase!("licence", licence = licence));
        [by, version, licence].into_iter().flatten().collect()
    }
}

/// The warnings that a tile, a pack or a run silences or turns into errors.
#[derive(Debug, Clone, Default)]
pub(crate) struct Levels {
    pub allow: Vec<Code>,
    pub deny: Vec<Code>,
}

impl Levels {
    /// Settles a warning by the first of `scopes` that mentions it. `None` means that it is allowed.
    pub fn apply(scopes: &[&Self], mut diagnostic: Diagnostic) -> Option<Diagnostic> {
        for scope in scopes {
            if scope.deny.contains(&diagnostic.code) {
                diagnostic.severity = Severity::Error;
                return Some(diagnostic.help("this warning counts as an error, since it is denied"));
            }
            if scope.allow.contains(&diagnostic.code) {
                return None;
            }
        }
        Some(diagnostic)
    }
}
