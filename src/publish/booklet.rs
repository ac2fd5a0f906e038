//! A page as a PDF booklet, set by Typst.
//!
//! The template is fixed, and reads the article as JSON, so no designer's text is ever parsed as markup.

use std::collections::HashMap;

use kurbo::Size;
use serde_json::{Value, json};
use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::syntax::{FileId, Source};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World};
use typst_layout::PagedDocument;

use super::{Alignment, Article, Block, DataTable, Drawings, Image, Inline, TableCell};
use crate::diag::Error;
use crate::model::Fonts;
use crate::paint::typefaces::missing_letters;
use crate::text::printable;

const TEMPLATE: &str = include_str!("booklet.typ");

/// A smaller page has no room for a diagram beside its text.
pub(crate) const LEAST_PAPER_MM: f64 = 120.0;

pub(crate) struct Booklet {
    pub bytes: Vec<u8>,
    pub pages: usize,
    /// The letters that no font has.
    pub missing: Vec<char>,
}

/// `cover` decorates the title. The paper is in millimetres.
pub(crate) fn write(
    article: &Article,
    cover: &[Image],
    drawings: &Drawings,
    paper: Size,
    fonts: &Fonts,
) -> Result<Booklet, Error> {
    let writer = Writer(drawings);
    let data = json!({
        "title": printable(&article.title),
        "language": article.language.without_region(),
        "leftward": article.language.runs_leftward(),
        "paper": [paper.width, paper.height],
        "cover": Value::from_iter(cover.iter().map(|image| writer.image(image))),
        "blocks": writer.blocks(&article.blocks),
    })
    .to_string();
    let missing = missing_letters(&data, fonts);
    let pictures = drawings.0.iter().map(|(name, drawing)| (file_name(name), Bytes::new(drawing.bytes.clone())));
    let press = Press::new(pictures.chain([("article.json".into(), Bytes::new(data))]).collect(), fonts);
    let document: PagedDocument = typst::compile(&press).output.map_err(|faults| failure(&faults))?;
    let bytes = typst_pdf::pdf(&document, &Default::default()).map_err(|faults| failure(&faults))?;
    Ok(Booklet { bytes, pages: document.pages().len(), missing })
}

fn failure(faults: &[SourceDiagnostic]) -> Error {
    let causes = Vec::from_iter(faults.iter().map(|fault| fault.message.as_str()));
    Error::new(format!("cannot set the rulebook: {}", causes.join("; "))).help("the other formats may still hold it")
}

fn file_name(picture: &str) -> String {
    format!("{:016x}.svg", crate::text::checksum(picture.as_bytes()))
}

/// All that the typesetter can see.
struct Press {
    library: LazyHash<Library>,
    book: LazyHash<FontBook>,
    fonts: Vec<Font>,
    template: Source,
    files: HashMap<String, Bytes>,
}

impl Press {
    fn new(files: HashMap<String, Bytes>, brought: &Fonts) -> Self {
        use dejavu::{sans, sans_mono, serif_condensed as serif};
        let bundled = [
            serif::regular(),
            serif::bold(),
            serif::italic(),
            serif::bold_italic(),
            sans::regular(),
            sans::bold(),
            sans_mono::regular(),
        ];
        let faces =
            bundled.into_iter().map(Bytes::new).chain(brought.iter().map(|font| Bytes::new(font.bytes.clone())));
        let fonts = Vec::from_iter(faces.filter_map(|bytes| Font::new(bytes, 0)));
        let (library, book) =
            (LazyHash::new(<Library as LibraryExt>::default()), LazyHash::new(FontBook::from_fonts(&fonts)));
        Self { library, book, fonts, template: Source::detached(TEMPLATE), files }
    }
}

impl World for Press {
    fn library(&self) -> &LazyHash<Library> {
        &self.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.book
    }

    fn main(&self) -> FileId {
        self.template.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        if id == self.main() { Ok(self.template.clone()) } else { Err(FileError::AccessDenied) }
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        self.files.get(id.vpath().get_without_slash()).cloned().ok_or(FileError::AccessDenied)
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.get(index).cloned()
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}

/// Gives the template its data.
#[derive(Clone, Copy)]
struct Writer<'a>(&'a Drawings);

impl Writer<'_> {
    fn blocks(self, blocks: &[Block]) -> Value {
        blocks.iter().filter_map(|block| self.block(block)).collect()
    }

    fn block(self, block: &Block) -> Option<Value> {
        Some(match block {
            Block::Heading { level, text, anchor } => {
                json!({ "is": "heading", "level": level - 1, "text": self.line(text), "anchor": anchor })
            }
            Block::Paragraph(text) => json!({ "is": "paragraph", "text": self.line(text) }),
            Block::List(first, items) => {
                json!({ "is": "list", "first": first, "items": Value::from_iter(items.iter().map(|item| self.blocks(item))) })
            }
            Block::Aside(inner) => json!({ "is": "aside", "blocks": self.blocks(inner) }),
            Block::Verbatim(text) => {
                json!({ "is": "verbatim", "text": Vec::from_iter(text.lines().map(printable)).join("\n") })
            }
            Block::Rule => json!({ "is": "rule" }),
            Block::Gallery(cards) => {
                let cards = cards
                    .iter()
                    .map(|card| json!({ "picture": self.image(&card.image), "caption": printable(&card.caption) }));
                json!({ "is": "gallery", "cards": Value::from_iter(cards) })
            }
            Block::Entries(entries) => {
                let entries = entries.iter().map(|entry| {
                    json!({ "picture": self.image(&entry.image), "title": printable(&entry.title), "text": printable(&entry.text) })
                });
                json!({ "is": "entries", "entries": Value::from_iter(entries) })
            }
            Block::Example(example) => json!({
                "is": "example",
                "picture": self.image(&example.image),
                "title": printable(&example.title),
                "forbidden": example.is_forbidden,
                "blocks": self.blocks(&example.body),
                "key": printable(&example.key),
            }),
            Block::Table(table) => self.table(table),
            Block::Chart(_) => return None,
        })
    }

    fn table(self, table: &DataTable) -> Value {
        let cell = |cell: &TableCell| match cell {
            TableCell::Text(line) => self.line(line),
            TableCell::Number(number) => json!([number]),
            TableCell::Bar { .. } => json!([]),
        };
        let alignment = |alignment| match alignment {
            Alignment::Start => "start",
            Alignment::Center => "center",
            Alignment::End => "end",
        };
        json!({
            "is": "table",
            "head": Value::from_iter(table.head.iter().map(|heading| self.line(heading))),
            "alignments": Value::from_iter(table.all_alignments().into_iter().map(alignment)),
            "cells": Value::from_iter(table.rows.iter().flatten().map(cell)),
        })
    }

    fn line(self, line: &[Inline]) -> Value {
        let inline = |inline: &Inline| match inline {
            Inline::Text(text) => printable(text).into(),
            Inline::Strong(inner) => json!({ "is": "strong", "text": self.line(inner) }),
            Inline::Emphasis(inner) => json!({ "is": "emphasis", "text": self.line(inner) }),
            Inline::Code(text) => json!({ "is": "code", "text": printable(text) }),
            Inline::Link(address, inner) => json!({ "is": "link", "to": address, "text": self.line(inner) }),
            Inline::Jump(anchor, inner) => json!({ "is": "jump", "to": anchor, "text": self.line(inner) }),
            Inline::Picture(image) => json!({ "is": "picture", "picture": self.image(image) }),
            Inline::Break => json!({ "is": "break" }),
        };
        line.iter().map(inline).collect()
    }

    fn image(self, image: &Image) -> Value {
        let (Size { width, height }, description) = (self.0.of(image).shown, printable(&image.description));
        json!({ "file": file_name(&image.name()), "width": width, "height": height, "description": description })
    }
}
