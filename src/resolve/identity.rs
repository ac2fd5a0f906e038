//! What things are called: ids, free text, and a pack's account of itself.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::mistakes::bad_value;
use crate::diag::{Diagnostic, Sink, Spanned};
use crate::model::{About, Text};
use crate::syntax::WrittenPack;

/// Ids become file names, which most systems limit to 255 bytes.
const MAX_ID_BYTES: usize = 200;

/// Checks the spelling of an id, a label or the name of a new kind, and composes its accents.
pub(crate) fn id(written: &Text, what: &str) -> Result<Spanned<String>, Diagnostic> {
    let trimmed = written.trim();
    let id: String = if trimmed.is_ascii() { trimmed.to_owned() } else { trimmed.nfc().collect() };
    let is_allowed = |letter: char| letter.is_alphanumeric() || is_combining_mark(letter) || "-_.+".contains(letter);
    let problem = match id.chars().find(|&letter| !is_allowed(letter)) {
        Some(' ') => "cannot hold a space".into(),
        Some(letter) => format!("cannot hold `{}`", letter.escape_debug()),
        None if id.is_empty() => "cannot be empty".into(),
        None if id.starts_with('.') => "cannot begin with `.`".into(),
        None if id.len() > MAX_ID_BYTES => "is too long".into(),
        None => return Ok(Spanned::new(id, written.span)),
    };
    let help = "use a few letters, digits and `- _ . +`, as in \"mill-by-the-river\"; free text goes in `name`";
    Err(bad_value(written.span, format!("{what} {problem}"), help))
}

pub(crate) fn free_text(written: &Option<String>) -> Option<String> {
    written.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(|text| text.nfc().collect())
}

pub(crate) fn about(written: &WrittenPack, diagnostics: &mut Sink) -> About {
    let id = diagnostics.keep(id(&written.id, "a pack's id")).map(|id| id.value).unwrap_or_default();
    About {
        name: free_text(&written.name.as_ref().map(|name| name.value.clone())).unwrap_or_else(|| id.clone()),
        id,
        version: free_text(&written.version),
        description: free_text(&written.description),
        authors: written.authors.iter().map(|author| author.trim().to_owned()).collect(),
        license: free_text(&written.license),
    }
}

/// Free text that cannot be left empty.
pub(super) fn required_text(written: &Text, what: &str) -> Result<String, Diagnostic> {
    let text = free_text(&Some(written.value.clone()));
    text.ok_or_else(|| bad_value(written.span, format!("{what} cannot be empty"), "write a few words"))
}
