//! Text into a TOML tree, with syntax errors that name their cause.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use super::de::Reader;
use crate::diag::{Code, Diagnostic, FileId, Sink, Span, Spanned};
use crate::text::{fold, quoted};

/// The version of the format that this release reads and writes.
pub(crate) const FORMAT: u32 = 1;

type Node<'a> = toml::Spanned<DeValue<'a>>;

/// A parsed file that is mostly a list of entries of one kind, such as `[[tile]]`.
///
/// Each entry is read on its own, so that a mistake in one hides nothing in the others.
pub(crate) struct Document<'a> {
    file: FileId,
    /// Everything but the entries, unless a syntax error spoils it.
    head: Option<Node<'a>>,
    /// Each with the offset of the piece of text that it was parsed from.
    entries: Vec<(usize, Node<'a>)>,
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
                    let tile = (entry_key == "tile" && piece.start > 0).then(|| id_in(piece_text)).flatten();
                    self.errors.push(syntax_error(self.file, text, piece.start, &error).on_tile(tile.as_deref()));
                }
            }
        }
        if !head_text_is_whole {
            self.head = None;
        }
    }

    fn take_entries(&mut self, table: DeTable<'a>, offset: usize, entry_key: &str) -> Node<'a> {
        let mut rest = DeTable::new();
        for (key, value) in table {
            if fold(key.get_ref()) != entry_key {
                rest.insert(key, value);
                continue;
            }
            let span = Span::new(self.file, offset + value.span().start..offset + value.span().end);
            match value.into_inner() {
                DeValue::Array(entries) => self.entries.extend(entries.into_iter().map(|entry| (offset, entry))),
                _ => self.errors.push(single_brackets(span, entry_key)),
            }
        }
        // `[[Tile]]` and `[[tile]]` are two lists to TOML, and one to us.
        if !self.entries.is_sorted_by_key(|(offset, entry)| offset + entry.span().start) {
            self.entries.sort_by_key(|(offset, entry)| offset + entry.span().start);
        }
        toml::Spanned::new(0..0, DeValue::Table(rest))
    }

    fn newer_format(&self) -> Option<Diagnostic> {
        let node = lookup(self.head.as_ref()?, "format")?;
        let format =
            node.get_ref().as_integer()?.as_str().parse().ok().filter(|&format: &u64| format > FORMAT.into())?;
        let message = format!("this file has format {format}, and this release of tilewright reads format {FORMAT}");
        Some(
            Diagnostic::new(Code::NewerFormat, Span::new(self.file, node.span()), message)
                .help("install a newer release of tilewright"),
        )
    }

    /// Reads everything but the entries.
    pub fn head<T: DeserializeOwned>(&self, diagnostics: &mut Sink) -> Option<T> {
        Reader::read(self.file, 0, self.head.as_ref()?, "this file", diagnostics)
    }

    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    pub fn entry_span(&self, index: usize) -> Span {
        let (offset, node) = &self.entries[index];
        Span::new(self.file, offset + node.span().start..offset + node.span().end)
    }

    /// Reads one entry. `noun` is what messages call it.
    pub fn entry<T: DeserializeOwned>(&self, index: usize, noun: &str, diagnostics: &mut Sink) -> Option<Spanned<T>> {
        let (offset, node) = &self.entries[index];
        Reader::read(self.file, *offset, node, noun, diagnostics)
    }

    /// The `id` of an entry, even of one that cannot be read whole.
    pub fn entry_id(&self, index: usize) -> Option<Spanned<&str>> {
        let (offset, node) = &self.entries[index];
        let id = lookup(node, "id")?;
        let span = Span::new(self.file, offset + id.span().start..offset + id.span().end);
        Some(Spanned::new(id.get_ref().as_str()?.trim(), span))
    }
}

fn lookup<'n, 'a>(table: &'n Node<'a>, key: &str) -> Option<&'n Node<'a>> {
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

/// The parser says what it expected. A designer needs to hear what went wrong, which the line usually shows.
fn syntax_error(file: FileId, text: &str, offset: usize, error: &toml::de::Error) -> Diagnostic {
    let range = error.span().map_or(offset..offset, |span| offset + span.start..offset + span.end);
    let range = text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end);
    let line_start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let (before, after) = line.split_at((range.start - line_start).min(line.len()));
    let at_letter = |(at, letter): (usize, &str)| Span::new(file, line_start + at..line_start + at + letter.len());
    let found = |letters: &[char]| outside_strings(line, letters).map(at_letter);
    let span = Span::new(file, range.clone());
    let expected = error.message();
    let syntax = |span, message: &str| Diagnostic::new(Code::Syntax, span, message);

    if line.trim_start().starts_with("```") {
        return syntax(at_letter((0, line)), "this line fences off an example in a web page or chat, and is not TOML")
            .help("delete it")
            .replace_with("");
    }
    if let Some(quote) = found(&['“', '”', '„', '‘', '’', '«', '»']) {
        return syntax(quote, "curly quotes cannot begin or end a text")
            .help("use straight quotes (\"); word processors curl them, so write packs in a plain text editor");
    }
    if let Some(space) = found(&['\u{a0}', '\u{202f}', '\u{2009}', '\u{200b}', '\u{3000}', '\u{feff}']) {
        return syntax(space, "this is a no-break or invisible space, as web pages and word processors insert")
            .help("delete it, and type an ordinary space");
    }
    if before.ends_with('\\') || expected.contains("escape") || expected.contains("unicode") {
        return syntax(span, "a backslash between double quotes begins an escape")
            .help("in a path, write forward slashes, as in \"art/mill.png\"; they work on Windows too");
    }
    if let Some(at) = decimal_comma(line) {
        return syntax(at_letter((at, ",")), "this number has a decimal comma")
            .help("write a decimal point, as in 1.5")
            .replace_with(".");
    }
    if let Some(colon) = found(&[':']).filter(|_| expected.contains("`=`")) {
        return syntax(colon, "a key and its value have `=` between them, not a colon")
            .help("write `=`, as in count = 2");
    }
    if expected.contains("unquoted key")
        && let Some(key) = foreign_key(line, before.len())
    {
        let quoted = quoted(key.1);
        return syntax(at_letter(key), "a name with letters beyond A to Z must be in quotes here")
            .help(format!("write {quoted}"))
            .replace_with(quoted);
    }
    if let Some(bracket) = found(&['(']) {
        return syntax(bracket, "round brackets mean nothing here").help("a list has square ones, as in at = [0, -1]");
    }
    if expected.contains("recurs") {
        return syntax(span, "brackets are nested too deeply").help("no list or table of a pack is nested this far");
    }
    if expected.contains("duplicate key") && before.trim_start().starts_with('[') {
        return syntax(
            span,
            &format!("the heading `{}` is given twice", line.split('#').next().unwrap_or(line).trim()),
        )
        .help("a heading that can repeat, such as `[[rules.score]]`, has double brackets every time")
        .help("any other stands once: move these lines under the first, or give this one another name");
    }
    if expected.contains("duplicate key") {
        return syntax(span, &format!("`{}` is given twice", &text[range]))
            .help("remove one of the two; if a new tile begins here, put `[[tile]]` on the line before it");
    }
    let word = after.split([',', ']', '}', '#']).next().unwrap_or_default().trim_end();
    if before.trim_end().ends_with(['=', '[', ','])
        && word.starts_with(char::is_alphabetic)
        && !word.contains(['=', '"'])
    {
        let span = at_letter((before.len(), word));
        let (message, mended) = match word.to_lowercase().as_str() {
            "true" | "yes" => ("a switch is `true` or `false`, in small letters", "true".into()),
            "false" | "no" => ("a switch is `true` or `false`, in small letters", "false".into()),
            _ => ("text must be in quotes", quoted(word)),
        };
        return syntax(span, message).help(format!("write `{mended}`")).replace_with(mended);
    }
    syntax(span, &expected.replace('\n', "; "))
        .help("look here and just before for a missing comma, quote or closing bracket")
}

/// The first of `letters` that is neither in a comment nor in a properly closed string.
fn outside_strings<'a>(line: &'a str, letters: &[char]) -> Option<(usize, &'a str)> {
    let mut skip_to = 0;
    for (at, letter) in line.char_indices() {
        match letter {
            _ if at < skip_to => {}
            '#' => break,
            '"' | '\'' => skip_to = line[at + 1..].find(letter).map_or(0, |length| at + length + 2),
            _ if letters.contains(&letter) => return Some((at, &line[at..at + letter.len_utf8()])),
            _ => {}
        }
    }
    None
}

/// The word at an offset, and where it begins, if it has a letter that a bare key cannot.
fn foreign_key(line: &str, offset: usize) -> Option<(usize, &str)> {
    let is_in_word = |letter: char| !letter.is_ascii() || letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let start = line[..offset].trim_end_matches(is_in_word).len();
    let end = line.len() - line[offset..].trim_start_matches(is_in_word).len();
    Some((start, &line[start..end])).filter(|(_, word)| !word.is_ascii())
}

/// The comma of `= 1,5`.
fn decimal_comma(line: &str) -> Option<usize> {
    line.match_indices(',').map(|(at, _)| at).find(|&at| {
        let before_digits = line[..at].trim_end_matches(|letter: char| letter.is_ascii_digit());
        before_digits.len() < at
            && before_digits.trim_end_matches([' ', '-']).ends_with('=')
            && line[at + 1..].starts_with(|letter: char| letter.is_ascii_digit())
    })
}
