//! Text into a TOML tree, of which as much is kept as a syntax error allows.

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use super::de;
use super::explain::{single_brackets, syntax_error};
use super::reader::TomlValue;
use super::recovery::recover;
use crate::diag::{Code, Diagnostic, FileId, Sink, Span, Spanned};
use crate::text::fold;

/// The version of the format that this release reads and writes.
pub(crate) const FORMAT: u32 = 1;

/// A parsed file that is mostly a list of entries of one kind, such as `[[tile]]`.
///
/// Each entry is read on its own, so that a mistake in one hides nothing in the others.
pub(crate) struct Document<'a> {
    file: FileId,
    /// Everything but the entries, and but the tables that have syntax errors.
    head: Option<TomlValue<'a>>,
    entries: Vec<TomlValue<'a>>,
    /// Whether no table is missing from the head.
    pub is_head_whole: bool,
    /// The mistakes that kept some of the file out of the tree.
    pub errors: Sink,
}

impl<'a> Document<'a> {
    pub fn parse(file: FileId, text: &'a str, entry_key: &str) -> Self {
        let document = match DeTable::parse(text) {
            Ok(table) => Self::new(file, table.into_inner(), entry_key),
            Err(error) => {
                let recovered = recover(file, text, entry_key);
                if recovered.errors.is_empty() {
                    return Self::unread(syntax_error(file, text, 0, &error));
                }
                let mut document = Self::new(file, recovered.table, entry_key);
                document.is_head_whole = recovered.is_head_whole;
                document.errors.extend(recovered.errors);
                document
            }
        };
        // A newer file may mean anything, so nothing else is said about it.
        document.newer_format().map_or(document, Self::unread)
    }

    fn new(file: FileId, table: DeTable<'a>, entry_key: &str) -> Self {
        let (mut head, mut entries, mut errors) = (DeTable::new(), Vec::new(), Sink::default());
        for (key, value) in table {
            if fold(key.get_ref()) != entry_key {
                head.insert(key, value);
                continue;
            }
            let span = Span::new(file, value.span());
            match value.into_inner() {
                DeValue::Array(more) => entries.extend(more),
                _ => errors.push(single_brackets(span, entry_key)),
            }
        }
        // `[[Tile]]` and `[[tile]]` are two lists to TOML, and one to us.
        if !entries.is_sorted_by_key(|entry| entry.span().start) {
            entries.sort_by_key(|entry| entry.span().start);
        }
        Self { file, head: Some(TomlValue::new(0..0, DeValue::Table(head))), entries, is_head_whole: true, errors }
    }

    fn unread(cause: Diagnostic) -> Self {
        let (file, mut errors) = (cause.span.file, Sink::default());
        errors.push(cause);
        Self { file, head: None, entries: Vec::new(), is_head_whole: false, errors }
    }

    fn newer_format(&self) -> Option<Diagnostic> {
        let written = lookup(self.head.as_ref()?, "format")?;
        let format: u64 = written.get_ref().as_integer()?.as_str().parse().ok()?;
        if format <= FORMAT.into() {
            return None;
        }
        let span = Span::new(self.file, written.span());
        let message = format!("this file has format {format}, and this release of tilewright reads format {FORMAT}");
        Some(Diagnostic::new(Code::NewerFormat, span, message).help("install a newer release of tilewright"))
    }

    /// Reads everything but the entries.
    pub fn head<T: DeserializeOwned>(&self, diagnostics: &mut Sink) -> Option<T> {
        de::read(self.file, self.head.as_ref()?, "this file", diagnostics)
    }

    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    pub fn entry_span(&self, index: usize) -> Span {
        Span::new(self.file, self.entries[index].span())
    }

    /// Reads one entry. `noun` is what messages call it.
    pub fn entry<T: DeserializeOwned>(&self, index: usize, noun: &str, diagnostics: &mut Sink) -> Option<Spanned<T>> {
        de::read(self.file, &self.entries[index], noun, diagnostics)
    }

    /// The `id` of an entry, which for a borrowed tile may be that of its source.
    pub fn entry_id(&self, index: usize) -> Option<Spanned<&str>> {
        let of_source = || self.entry_text(index, "from").map(|from| Spanned::new(source_id(from.value), from.span));
        self.entry_text(index, "id").or_else(of_source)
    }

    /// One text of an entry, even of one that cannot be read whole.
    pub fn entry_text(&self, index: usize, key: &str) -> Option<Spanned<&str>> {
        let value = lookup(&self.entries[index], key)?;
        Some(Spanned::new(value.get_ref().as_str()?.trim(), Span::new(self.file, value.span())))
    }
}

fn lookup<'n, 'a>(table: &'n TomlValue<'a>, key: &str) -> Option<&'n TomlValue<'a>> {
    table.get_ref().as_table()?.iter().find(|(written, _)| fold(written.get_ref()) == key).map(|(_, value)| value)
}

/// The id of the tile in `pack/tile` or `tile`.
pub(crate) fn source_id(from: &str) -> &str {
    from.split_once('/').map_or(from, |(_, id)| id).trim()
}
