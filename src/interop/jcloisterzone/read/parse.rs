//! XML text into located elements.

use roxmltree::{Document, Error, Node, ParsingOptions};

use crate::diag::{Code, Diagnostic, FileId, Span, Spanned};
use crate::interop::xml::Element;
use crate::model::Text;

/// Each takes about a hundred bytes. All the tiles that the game ships come to ten thousand.
const MAX_NODES: u32 = 2_000_000;

pub(super) fn document(file: FileId, text: &str) -> Result<Document<'_>, Diagnostic> {
    if let Some(at) = text.find("<!ENTITY")
        && matches!(Document::parse(text), Err(Error::DtdDetected))
    {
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
    if matches!(error, Error::NodesLimitReached) {
        return Diagnostic::new(Code::TooComplex, span, "this file has too many elements")
            .help("split it into several files");
    }
    if letter.is_some_and(|letter| "“”„‘’«»".contains(letter)) {
        return Diagnostic::new(Code::Syntax, span, "curly quotes cannot begin or end a value")
            .help("use straight quotes (\"); word processors curl them, so use a plain text editor");
    }
    let (message, help): (String, String) = match error {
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

/// Reads a node, and `depth` levels of the elements inside it.
pub(super) fn element(file: FileId, node: Node<'_, '_>, depth: usize) -> Element {
    let text = node.document().input_text();
    let name_at = |start: usize, name: &str| {
        Spanned::new(name.to_owned(), Span::new(file, start..text.ceil_char_boundary(start + name.len())))
    };
    let attribute = |attribute: roxmltree::Attribute<'_, '_>| {
        let whole = attribute.range();
        let quote = text[whole.clone()].find(['"', '\'']).map_or(whole.start, |at| whole.start + at);
        let value = Spanned::new(attribute.value().into(), Span::new(file, quote..whole.end));
        (name_at(whole.start, attribute.name()), value)
    };
    let words_of = |node: Node<'_, '_>| {
        words(&Spanned::new(node.text().unwrap_or_default().into(), Span::new(file, node.range())), text)
    };
    let children = node.children().filter(|child| child.is_element() && depth > 0);
    Element {
        name: name_at(node.range().start + 1, node.tag_name().name()),
        // An attribute in a namespace is for an editor, not for the game.
        attributes: node.attributes().filter(|found| found.namespace().is_none()).map(attribute).collect(),
        words: node.children().filter(Node::is_text).flat_map(words_of).collect(),
        children: children.map(|child| element(file, child, depth - 1)).collect(),
        span: Span::new(file, node.range()),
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
