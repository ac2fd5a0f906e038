//! What is said to players, in their language.
//!
//! A stage that has something to say builds a [`Phrase`], which is in no language yet. A [`Language`] says it, from
//! [`Translation`]s: those in `languages/`, and those of the packs. On its own a phrase displays in English, with
//! ids for names, which is what diagnostics and JSON hold.

mod pattern;
mod phrase;
mod speaker;
#[cfg(test)]
mod tests;
mod translation;

pub(crate) use pattern::check_pattern;
pub(crate) use phrase::{Phrase, phrase};
pub(crate) use speaker::Language;
pub(crate) use translation::{LanguageCode, Plural, Translation, Word, Words, text_key};
