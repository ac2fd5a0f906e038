//! What a page is made of, whatever it is written as.

use super::Image;
use crate::language::LanguageCode;
use crate::simulate::Estimate;

pub(crate) struct Article {
    pub title: String,
    pub language: LanguageCode,
    pub blocks: Vec<Block>,
}

pub(crate) enum Block {
    /// The title has level 1, so these run from 2 to 6. Links lead to the `anchor`.
    Heading {
        level: usize,
        text: Line,
        anchor: Option<String>,
    },
    Paragraph(Line),
    /// With the number of the first item, if they are numbered.
    List(Option<u64>, Vec<Vec<Block>>),
    /// A remark that stands out from the text.
    Aside(Vec<Block>),
    Verbatim(String),
    Rule,
    Gallery(Vec<Captioned>),
    Entries(Vec<Entry>),
    Example(Example),
    Table(DataTable),
    /// Only HTML draws it, so a table beside it holds its figures.
    Chart(Chart),
}

/// Running text.
pub(crate) type Line = Vec<Inline>;

pub(crate) enum Inline {
    Text(String),
    Strong(Line),
    Emphasis(Line),
    Code(String),
    /// To a web address in which every space, quote, bracket and bar is percent-encoded.
    Link(String, Line),
    /// To the heading with this anchor.
    Jump(String, Line),
    Picture(Image),
    Break,
}

pub(crate) struct Captioned {
    pub image: Image,
    /// It may be empty.
    pub caption: String,
}

/// A picture, and what there is to say of it.
pub(crate) struct Entry {
    pub image: Image,
    pub title: String,
    pub text: String,
}

/// A board's diagram, and what happens on it.
pub(crate) struct Example {
    pub image: Image,
    pub title: String,
    pub is_forbidden: bool,
    pub body: Vec<Block>,
    /// How to read the diagram. It may be empty.
    pub key: String,
}

pub(crate) struct DataTable {
    /// Only plain text has tables without one.
    pub head: Vec<Line>,
    /// Of the first columns. Of the others, those with numbers are flush right.
    pub alignments: Vec<Alignment>,
    pub rows: Vec<Vec<TableCell>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alignment {
    Start,
    Center,
    End,
}

pub(crate) enum TableCell {
    Text(Line),
    Number(String),
    /// A bar for a value, in a column that runs from 0 to `scale`. Only HTML draws it.
    Bar {
        value: Estimate,
        scale: f64,
    },
}

/// Labelled columns of shares.
pub(crate) struct Chart {
    pub title: String,
    pub columns: Vec<(String, Option<Estimate>)>,
}

impl Article {
    /// Every picture, as often as it is shown.
    pub fn images(&self) -> Vec<&Image> {
        let mut images = Vec::new();
        images_in(&self.blocks, &mut images);
        images
    }
}

fn images_in<'a>(blocks: &'a [Block], images: &mut Vec<&'a Image>) {
    for block in blocks {
        match block {
            Block::Heading { text, .. } | Block::Paragraph(text) => images_on(text, images),
            Block::List(_, items) => {
                for item in items {
                    images_in(item, images);
                }
            }
            Block::Aside(inner) => images_in(inner, images),
            Block::Gallery(cards) => images.extend(cards.iter().map(|card| &card.image)),
            Block::Entries(entries) => images.extend(entries.iter().map(|entry| &entry.image)),
            Block::Example(example) => images.push(&example.image),
            Block::Table(table) => {
                let cells = table.rows.iter().flatten().filter_map(TableCell::line);
                for line in table.head.iter().chain(cells) {
                    images_on(line, images);
                }
            }
            Block::Verbatim(_) | Block::Rule | Block::Chart(_) => {}
        }
    }
}

fn images_on<'a>(line: &'a Line, images: &mut Vec<&'a Image>) {
    for inline in line {
        match inline {
            Inline::Picture(image) => images.push(image),
            Inline::Strong(inner) | Inline::Emphasis(inner) | Inline::Link(_, inner) | Inline::Jump(_, inner) => {
                images_on(inner, images)
            }
            Inline::Text(_) | Inline::Code(_) | Inline::Break => {}
        }
    }
}

/// The words alone.
pub(super) fn words_of(line: &[Inline]) -> String {
    let words = |inline: &Inline| match inline {
        Inline::Text(text) | Inline::Code(text) => text.clone(),
        Inline::Strong(inner) | Inline::Emphasis(inner) | Inline::Link(_, inner) | Inline::Jump(_, inner) => {
            words_of(inner)
        }
        Inline::Picture(_) => String::new(),
        Inline::Break => " ".into(),
    };
    line.iter().map(words).collect()
}

pub(super) fn line(text: impl Into<String>) -> Line {
    vec![Inline::Text(text.into())]
}

impl Block {
    pub(super) fn heading(text: impl Into<String>) -> Self {
        Self::Heading { level: 2, text: line(text), anchor: None }
    }

    pub(super) fn paragraph(text: impl Into<String>) -> Self {
        Self::Paragraph(line(text))
    }

    /// A designer's plain text, in which an empty line begins a new paragraph.
    pub(super) fn paragraphs(text: &str) -> Vec<Self> {
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        paragraphs.map(|lines| Self::paragraph(lines.join(" "))).collect()
    }

    /// None without items.
    pub(super) fn list(items: impl IntoIterator<Item = String>) -> Option<Self> {
        let items = Vec::from_iter(items.into_iter().map(|item| vec![Self::paragraph(item)]));
        (!items.is_empty()).then_some(Self::List(None, items))
    }
}

impl DataTable {
    pub fn new(head: &[&str], rows: impl IntoIterator<Item = Vec<TableCell>>) -> Self {
        let head = head.iter().copied().map(line).collect();
        Self { head, alignments: Vec::new(), rows: rows.into_iter().collect() }
    }

    /// One for each column.
    pub fn all_alignments(&self) -> Vec<Alignment> {
        let alignment = |column: usize| match self.alignments.get(column) {
            Some(&given) => given,
            None if self.rows.iter().any(|row| matches!(row.get(column), Some(TableCell::Number(_)))) => Alignment::End,
            None => Alignment::Start,
        };
        (0..self.rows.first().map_or(self.head.len(), Vec::len)).map(alignment).collect()
    }
}

impl TableCell {
    fn line(&self) -> Option<&Line> {
        if let Self::Text(line) = self { Some(line) } else { None }
    }
}

pub(super) fn text(text: impl ToString) -> TableCell {
    TableCell::Text(line(text.to_string()))
}

pub(super) fn number(number: impl ToString) -> TableCell {
    TableCell::Number(number.to_string())
}
