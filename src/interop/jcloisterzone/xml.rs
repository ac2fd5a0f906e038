//! XML text into located elements, and elements into text.

use std::fmt::Write;

use roxmltree::{Document, Error, Node, ParsingOptions};

use crate::diag::{Code, Diagnostic, FileId, Span, Spanned};
use crate::model::Text;
use crate::text::in_markup;

/// Each takes about a hundred bytes. All the tiles that the game ships come to ten thousand.
const MAX_NODES: u32 = 2_000_000;

/// An element. One that was not read from a file has empty spans, or those of the TOML that it comes from.
#[derive(Debug, Clone)]
pub(super) struct Element {
    pub name: Text,
    pub attributes: Vec<Attribute>,
    /// Its own text, split at white space.
    pub words: Vec<Text>,
    pub children: Vec<Element>,
    pub span: Span,
}

/// The span of the value takes in its quotes, as that of a TOML string does.
#[derive(Debug, Clone)]
pub(super) struct Attribute {
    pub name: Text,
    pub value: Text,
}

pub(super) fn unplaced(text: impl Into<String>) -> Text {
    Spanned::new(text.into(), Span::default())
}

pub(super) fn parse(file: FileId, text: &str) -> Result<Document<'_>, Diagnostic> {
    if let Some(at) = text.find("<!ENTITY").filter(|_| matches!(Document::parse(text), Err(Error::DtdDetected))) {
        let span = Span::new(file, at..at + "<!ENTITY".len());
        return Err(Diagnostic::new(Code::Syntax, span, "entity declarations are not read").help(
            "they can swell without bound or name other files: remove this, and write its text where it is used",
        ));
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| syntax_error(file, text, &error))
}

fn syntax_error(file: FileId, text: &str, error: &Error) -> Diagnostic {
    let at = match error {
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.trim_end().rfind('\n').map_or(0, |at| at + 1),
        _ => {
            let line: usize = text.split_inclusive('\n').take(error.pos().row as usize - 1).map(str::len).sum();
            line + text[line..].chars().take(error.pos().col as usize - 1).map(char::len_utf8).sum::<usize>()
        }
    };
    let letter = text[at..].chars().next();
    let span = Span::new(file, at..at + letter.map_or(0, char::len_utf8));
    let (message, help): (String, String) = match error {
        Error::NodesLimitReached => {
            return Diagnostic::new(Code::TooComplex, span, "this file has too many elements")
                .help("split it into several files");
        }
        _ if letter.is_some_and(|letter| "“”„‘’«»".contains(letter)) => (
            "curly quotes cannot begin or end a value".into(),
            "use straight quotes (\"); word processors curl them, so use a plain text editor".into(),
        ),
        Error::UnexpectedCloseTag(open, closed, _) => (
            format!("`</{closed}>` comes while `<{open}>` is still open"),
            format!("close that with `</{open}>` first; an element without text can end in `/>`"),
        ),
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => (
            "the file ends before all its elements are closed".into(),
            "look for a missing `</defs>`, `-->` or closing quote".into(),
        ),
        Error::NoRootNode => ("this file holds no XML".into(), "tiles go between `<defs>` and `</defs>`".into()),
        Error::DuplicatedAttribute(name, _) => (format!("`{name}` is given twice"), "remove one of the two".into()),
        Error::UnknownEntityReference(..) | Error::MalformedEntityReference(_) => {
            ("`&` begins an entity, and this is not one of XML's".into(), "write `&amp;` for the sign itself".into())
        }
        Error::UnexpectedDeclaration(_) => (
            "`<?xml ...?>` must be the very first thing in the file".into(),
            "remove whatever comes before it, even an empty line".into(),
        ),
        Error::InvalidComment(_) => {
            ("a comment cannot hold `--`".into(), "write one hyphen, and end the comment with `-->`".into())
        }
        Error::UnknownToken(_) => (
            "this is neither an element nor inside one".into(),
            "a file has one outermost element: put everything between `<defs>` and `</defs>`".into(),
        ),
        other => (
            other.to_string().replace(&format!(" at {}", other.pos()), ""),
            "look here and just before for a missing quote, `=` or `>`".into(),
        ),
    };
    Diagnostic::new(Code::Syntax, span, message).help(help)
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self::named(unplaced(name))
    }

    pub fn named(name: Text) -> Self {
        Self { span: name.span, name, attributes: Vec::new(), words: Vec::new(), children: Vec::new() }
    }

    /// Reads a node, and `depth` levels of the elements inside it.
    pub fn read(file: FileId, node: Node<'_, '_>, depth: usize) -> Self {
        let text = node.document().input_text();
        let name_at = |start: usize, name: &str| {
            Spanned::new(name.to_owned(), Span::new(file, start..text.ceil_char_boundary(start + name.len())))
        };
        let attribute = |attribute: roxmltree::Attribute<'_, '_>| {
            let whole = attribute.range();
            let quote = text[whole.clone()].find(['"', '\'']).map_or(whole.start, |at| whole.start + at);
            Attribute {
                name: name_at(whole.start, attribute.name()),
                value: Spanned::new(attribute.value().into(), Span::new(file, quote..whole.end)),
            }
        };
        let words_of = |node: Node<'_, '_>| {
            words(&Spanned::new(node.text().unwrap_or_default().into(), Span::new(file, node.range())), text)
        };
        let children = node.children().filter(|child| child.is_element() && depth > 0);
        Self {
            name: name_at(node.range().start + 1, node.tag_name().name()),
            // An attribute in a namespace is for an editor, not for the game.
            attributes: node.attributes().filter(|found| found.namespace().is_none()).map(attribute).collect(),
            words: node.children().filter(Node::is_text).flat_map(words_of).collect(),
            children: children.map(|child| Self::read(file, child, depth - 1)).collect(),
            span: Span::new(file, node.range()),
        }
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.value == name
    }

    pub fn get(&self, name: &str) -> Option<&Text> {
        self.attributes.iter().find(|attribute| attribute.name.value == name).map(|attribute| &attribute.value)
    }

    pub fn children_named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.is(name))
    }

    pub fn text(&self) -> String {
        self.words.iter().map(|word| word.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// Adds an attribute, unless there is one of that name.
    pub fn offer(&mut self, name: &Text, value: &Text) {
        if self.get(name).is_none() {
            self.attributes.push(Attribute { name: name.clone(), value: value.clone() });
        }
    }

    pub fn with(mut self, name: &str, value: impl Into<String>) -> Self {
        self.offer(&unplaced(name), &unplaced(value));
        self
    }

    pub fn holding(self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { words: words.into_iter().map(unplaced).collect(), ..self }
    }

    pub fn around(self, children: impl IntoIterator<Item = Self>) -> Self {
        Self { children: children.into_iter().collect(), ..self }
    }

    fn write(&self, formatter: &mut std::fmt::Formatter<'_>, indent: usize) -> std::fmt::Result {
        let name = &self.name.value;
        write!(formatter, "{:indent$}<{name}", "")?;
        for Attribute { name, value } in &self.attributes {
            write!(formatter, " {}=\"{}\"", name.value, in_markup(value))?;
        }
        if self.words.is_empty() && self.children.is_empty() {
            return formatter.write_str("/>");
        }
        write!(formatter, ">{}", in_markup(&self.text()))?;
        for child in &self.children {
            formatter.write_char('\n')?;
            child.write(formatter, indent + 2)?;
        }
        if !self.children.is_empty() {
            write!(formatter, "\n{:indent$}", "")?;
        }
        write!(formatter, "</{name}>")
    }
}

impl std::fmt::Display for Element {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.write(formatter, 0)
    }
}

/// Splits a text where the engine does, at ASCII white space. Each word has its own place in `file`, unless an
/// entity hides it.
pub(super) fn words(whole: &Text, file: &str) -> Vec<Text> {
    let (mut from, end) = (Some(whole.span.range().start), whole.span.range().end);
    let locate = |word: &str| {
        let start = from.and_then(|from| Some(from + file.get(from..end)?.find(word)?));
        from = start.map(|start| start + word.len());
        let span = start.zip(from).map_or(whole.span, |(start, end)| Span::new(whole.span.file, start..end));
        Spanned::new(word.to_owned(), span)
    };
    whole.split_ascii_whitespace().map(locate).collect()
}

/// Whether a text can stand as the name of an element or an attribute.
pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
        && text != "xmlns"
}
