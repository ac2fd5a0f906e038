//! A pack as written into a pack with every name and default settled.

mod edges;
mod kinds;
mod names;

mod rules;
mod segment;
mod tile;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub(crate) use kinds::{declare, inherit};
pub(crate) use rules::rules;
pub(crate) use tile::tile;

use crate::diag::{Code, Diagnostic, Severity, Sink, Spanned};
use crate::model::{About, Levels, Text};
use crate::syntax::WrittenPack;
use crate::text::{fold, words};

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
    Err(Diagnostic::new(Code::BadValue, written.span, format!("{what} {problem}"))
        .help("use a few letters, digits and `- _ . +`, as in \"mill-by-the-river\"; free text goes in `name`"))
}

pub(crate) fn about(written: &WrittenPack, diagnostics: &mut Sink) -> About {
    let id = id(&written.id, "a pack's id").map_err(|error| diagnostics.push(error));
    let id = id.map(|id| id.value).unwrap_or_default();
    About {
        name: free_text(&written.name).unwrap_or_else(|| id.clone()),
        id,
        version: free_text(&written.version),
        description: free_text(&written.description),
        authors: written.authors.iter().map(|author| author.trim().to_owned()).collect(),
        license: free_text(&written.license),
    }
}

pub(crate) fn free_text(written: &Option<String>) -> Option<String> {
    written.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(|text| text.nfc().collect())
}

pub(crate) fn levels(allow: &[Text], deny: &[Text], diagnostics: &mut Sink) -> Levels {
    let mut codes = |written: &[Text]| -> Vec<Code> {
        written.iter().flat_map(|name| warnings(name).map_err(|error| diagnostics.push(error))).flatten().collect()
    };
    let mut levels = Levels { allow: codes(allow), deny: codes(deny) };
    // "Deny all warnings but this one" is the usual reason to write both lists.
    let names = |list: &[Text], code: Code| list.iter().any(|name| Code::named(name) == Some(code));
    levels.deny.retain(|&code| names(deny, code) || !names(allow, code));
    levels
}

/// The warning that a name stands for, or all of them for `warnings`.
pub(crate) fn warnings(name: &Text) -> Result<Vec<Code>, Diagnostic> {
    let all = Code::all().filter(|code| code.severity() == Severity::Warning);
    match Code::named(name) {
        Some(code) if code.severity() == Severity::Warning => Ok(vec![code]),
        None if fold(name) == "warnings" => Ok(all.collect()),
        Some(code) => Err(Diagnostic::new(Code::BadValue, name.span, format!("`{}` is an error", code.name()))
            .help("only warnings can be allowed or denied: remove it from this list")),
        None => {
            let known: Vec<&str> = all.map(Code::name).chain(["warnings"]).collect();
            let unknown =
                Diagnostic::new(Code::UnknownName, name.span, format!("there is no warning `{}`", name.value));
            Err(unknown.suggest(name, &known, || format!("write {}", words::choices(&known))))
        }
    }
}
