//! The diagnostics that any part of a pack can earn.

use crate::diag::{Code, Diagnostic, Span, Spanned};
use crate::text::words::{choices, counted};

pub(super) fn bad_value(span: Span, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadValue, span, message).help(help)
}

/// A name that is none of the `known` ones.
pub(super) fn unknown(name: Spanned<&str>, message: String, known: &[&str]) -> Diagnostic {
    Diagnostic::new(Code::UnknownName, name.span, message).suggest(&name, known, || format!("write {}", choices(known)))
}

pub(super) fn too_many(span: Span, count: usize, most: usize, noun: &str) -> Diagnostic {
    let message = format!("this tile has {}; the most is {most}", counted(count, noun));
    Diagnostic::new(Code::TooComplex, span, message).help("leave some out, or spread them over several tiles")
}
