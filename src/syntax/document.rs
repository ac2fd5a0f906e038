//! Text into a TOML tree, of which as much is kept as a syntax error allows.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use super::de;
use super::explain::syntax_error;
use super::reader::{TomlValue, TreeOrigin};
use crate::diag::{Code, Diagnostic, FileId, Sink, Span, Spanned};
use crate::text::fold;

/// The version of the format that this release reads and writes.
pub(crate) const FORMAT: u32 = 1;

/// A parsed file that is mostly a list of entries of one kind, such as `[[tile]]`.
///
/// Each entry is read on its own, so that a mistake in one hides nothing in the others.
pub(crate) struct Document<'a> {
    file: FileId,
    /// Everything but the entries, unless a syntax error spoils it.
    head: Option<TomlValue<'a>>,
    entries: Vec<(TreeOrigin, TomlValue<'a>)>,
    /// The mistakes that kept some of the file out of the tree.
    pub errors: Sink,
}

impl<'a> Document<'a> {
    pub fn parse(file: FileId, text: &'a str, entry_key: &str) -> Self {
        let mut document = Self { file, head: None, entries: Vec::new(), errors: Sink::default() };
        match DeTable::parse(text) {
            Ok(table) => document.head = Some(document.take_entries(table.into_inner(), 0, entry_key)),
            Err(error) => {
                document.parse_in_pieces(text, entry_key);
                if document.errors.is_empty() {
                    document.errors.push(syntax_error(file, text, 0, &error));
                    document.entries.clear();
                    document.head = None;
                }
            }
        }
        if let Some(newer) = document.newer_format() {
            // A newer file may mean anything, so nothing else is said about it.
            document = Self { file, head: None, entries: Vec::new(), errors: Sink::default() };
            document.errors.push(newer);
        }
        document
    }

    /// One unclosed bracket swallows the rest of a file, so a broken file is parsed one entry at a time.
    fn parse_in_pieces(&mut self, text: &'a str, entry_key: &str) {
        let mut head_text_is_whole = true;
        for piece in pieces(text, entry_key) {
            let piece_text = &text[piece.clone()];
            match DeTable::parse(piece_text) {
                Ok(table) => {
                    let rest = self.take_entries(table.into_inner(), piece.start, entry_key);
                    if piece.start == 0 {
                        self.head = Some(rest);
                    } else if rest.get_ref().as_table().is_some_and(|rest| !rest.is_empty()) {
                        head_text_is_whole = false;
                    }
                }
                Err(error) => {
                    let tile = if entry_key == "tile" && piece.start > 0 { id_in(piece_text) } else { None };
                    self.errors.push(syntax_error(self.file, text, piece.start, &error).on_tile(tile.as_deref()));
                }
            }
        }
        if !head_text_is_whole {
            self.head = None;
        }
    }

    fn take_entries(&mut self, table: DeTable<'a>, offset: usize, entry_key: &str) -> TomlValue<'a> {
        let origin = TreeOrigin { file: self.file, offset };
        let mut rest = DeTable::new();
        for (key, value) in table {
            if fold(key.get_ref()) != entry_key {
                rest.insert(key, value);
                continue;
            }
            let span = origin.span(value.span());
            match value.into_inner() {
                DeValue::Array(entries) => self.entries.extend(entries.into_iter().map(|entry| (origin, entry))),
                _ => self.errors.push(single_brackets(span, entry_key)),
            }
        }
        // `[[Tile]]` and `[[tile]]` are two lists to TOML, and one to us.
        let start = |(origin, entry): &(TreeOrigin, TomlValue<'_>)| origin.offset + entry.span().start;
        if !self.entries.is_sorted_by_key(start) {
            self.entries.sort_by_key(start);
        }
        toml::Spanned::new(0..0, DeValue::Table(rest))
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
        de::read(TreeOrigin { file: self.file, offset: 0 }, self.head.as_ref()?, "this file", diagnostics)
    }

    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    pub fn entry_span(&self, index: usize) -> Span {
        let (origin, entry) = &self.entries[index];
        origin.span(entry.span())
    }

    /// Reads one entry. `noun` is what messages call it.
    pub fn entry<T: DeserializeOwned>(&self, index: usize, noun: &str, diagnostics: &mut Sink) -> Option<Spanned<T>> {
        let (origin, entry) = &self.entries[index];
        de::read(*origin, entry, noun, diagnostics)
    }

    /// The `id` of an entry, even of one that cannot be read whole.
    pub fn entry_id(&self, index: usize) -> Option<Spanned<&str>> {
        let (origin, entry) = &self.entries[index];
        let id = lookup(entry, "id")?;
        Some(Spanned::new(id.get_ref().as_str()?.trim(), origin.span(id.span())))
    }
}

fn lookup<'n, 'a>(table: &'n TomlValue<'a>, key: &str) -> Option<&'n TomlValue<'a>> {
    table.get_ref().as_table()?.iter().find(|(written, _)| fold(written.get_ref()) == key).map(|(_, value)| value)
}

/// The text before the first entry, and then each entry's.
fn pieces(text: &str, entry_key: &str) -> Vec<Range<usize>> {
    let mut starts = vec![0];
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        let header = line.split('#').next().unwrap_or_default().trim();
        if header.starts_with('[') && fold(header.trim_matches(['[', ']'])) == entry_key && offset > 0 {
            starts.push(offset);
        }
        offset += line.len();
    }
    starts.push(text.len());
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// The id of a tile whose text does not parse, if the line that holds it does.
fn id_in(piece: &str) -> Option<String> {
    piece.lines().filter(|line| fold(line).starts_with("id")).find_map(|line| {
        let table = toml::Spanned::new(0..0, DeValue::Table(DeTable::parse(line).ok()?.into_inner()));
        Some(lookup(&table, "id")?.get_ref().as_str()?.trim().to_owned())
    })
}

fn single_brackets(span: Span, key: &str) -> Diagnostic {
    Diagnostic::new(Code::Syntax, span, format!("each {key} begins with `[[{key}]]`, in double brackets"))
        .help(format!("write `[[{key}]]`: single brackets, as in `[{key}]`, are for a table that occurs once"))
}
