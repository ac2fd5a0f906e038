//! A designer's Markdown into blocks, with what it refers to in place.

use std::iter::Peekable;
use std::ops::Range;

use pulldown_cmark::{BrokenLink, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

use super::links::Links;
use super::references::{Manuscript, Placed, follow};
use super::{Alignment, Block, Captioned, Contents, DataTable, Inline, Line, Prominence, TableCell, words_of};
use crate::diag::{Code, Diagnostic, Sink, Span};
use crate::model::Text;
use crate::syntax::merge_conflict;

/// Of lists, quotes and emphasis. A page has no room for more.
const DEEPEST: usize = 16;
const MOST_PICTURES: usize = 1000;
/// A section may be long, and there are only nine.
const MOST_SECTIONS: usize = 30;

type Located<'a> = (Event<'a>, Range<usize>);

struct Reader<'a> {
    events: Peekable<std::vec::IntoIter<Located<'a>>>,
    manuscript: &'a Manuscript,
    contents: Contents<'a>,
    diagnostics: &'a mut Sink,
    links: Links,
    headings_read: usize,
    /// Added to the level of each heading, so that the highest stand just below the title.
    demotion: usize,
}

/// Gives the title, if the text begins with its only heading of the first level, and all the rest.
pub(super) fn read(
    manuscript: &Manuscript,
    contents: Contents<'_>,
    diagnostics: &mut Sink,
) -> (Option<String>, Vec<Block>) {
    let mut undefined = Vec::new();
    let note_undefined = |link: BrokenLink<'_>| {
        // Words in one pair of square brackets are just words.
        if link.link_type == LinkType::Reference {
            undefined.push((link.reference.to_string(), link.span));
        }
        None
    };
    let parser = Parser::new_with_broken_link_callback(&manuscript.text, Options::ENABLE_TABLES, Some(note_undefined));
    let events: Vec<Located<'_>> = TextMergeWithOffset::new(parser.into_offset_iter()).collect();
    if diagnostics.keep(check_merged(manuscript).and_then(|()| check_size(&events, manuscript))).is_none() {
        return (None, Vec::new());
    }
    diagnostics.extend(events.windows(2).filter_map(|pair| lost_cells(pair, manuscript)));
    for (name, range) in undefined {
        let message = format!("nothing says what `[{name}]` leads to");
        let undefined = Diagnostic::new(Code::UnknownName, Span::new(manuscript.file, range), message);
        diagnostics.push(undefined.help("give the address in round brackets, as in ![A mill](art/mill.png)"));
    }
    let is_top =
        |(event, _): &&Located<'_>| matches!(event, Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }));
    let tops = events.iter().filter(is_top).count();
    let has_title = tops == 1 && events.first().as_ref().is_some_and(is_top);
    let links = Links::new(events.iter().map(|(event, _)| event));
    let (events, demotion) = (events.into_iter().peekable(), usize::from(tops > 0 && !has_title));
    let mut blocks = Reader { events, manuscript, contents, diagnostics, links, headings_read: 0, demotion }.blocks();
    match blocks.first() {
        // A title that has a picture, or that a link leads to, stays a heading so that neither is lost.
        Some(Block::Heading { text, anchor: None, .. }) if has_title && !has_picture(text) => {
            let title = words_of(text);
            blocks.remove(0);
            (Some(title).filter(|title| !title.trim().is_empty()), blocks)
        }
        _ => (None, blocks),
    }
}

/// Markdown drops the cells of a row that has more of them than the table's head.
fn lost_cells(pair: &[Located<'_>], manuscript: &Manuscript) -> Option<Diagnostic> {
    let [(Event::End(TagEnd::TableCell), cell), (Event::End(TagEnd::TableRow), row)] = pair else { return None };
    let rest = manuscript.text.get(cell.end..row.end)?.trim_end();
    if rest.chars().all(|letter| letter == '|' || letter.is_whitespace()) {
        return None;
    }
    let span = Span::new(manuscript.file, cell.end..cell.end + rest.len());
    let lost = Diagnostic::new(Code::Syntax, span, "this row has more cells than the head of its table");
    Some(lost.help("add a column to the head and to the dashes under it; a bar within a cell is written \\|"))
}

fn has_picture(line: &Line) -> bool {
    line.iter().any(|inline| matches!(inline, Inline::Picture(_)))
}

/// Markdown would take Git's marks for a heading and quotes.
fn check_merged(manuscript: &Manuscript) -> Result<(), Diagnostic> {
    let Manuscript { file, text, .. } = manuscript;
    let mut starts = text.match_indices("<<<<<<< ").filter(|&(at, _)| at == 0 || text[..at].ends_with('\n'));
    starts.find_map(|(at, mark)| merge_conflict(Span::new(*file, at..at + mark.len()), mark)).map_or(Ok(()), Err)
}

fn check_size(events: &[Located<'_>], manuscript: &Manuscript) -> Result<(), Diagnostic> {
    let (mut depth, mut pictures, mut sections) = (0, 0, 0);
    for (event, range) in events {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        if let Event::Start(Tag::Image { dest_url, .. }) = event {
            pictures += 1;
            sections += usize::from(dest_url.to_lowercase().starts_with("pack"));
        }
        let excess = if depth > DEEPEST {
            format!("this lies within more than {DEEPEST} lists, quotes and other things")
        } else if pictures > MOST_PICTURES {
            format!("the rulebook has more than {MOST_PICTURES} pictures and references")
        } else if sections > MOST_SECTIONS {
            format!("the rulebook places more than {MOST_SECTIONS} of the pack's sections")
        } else {
            continue;
        };
        let start = Span::new(manuscript.file, range.start..range.start);
        return Err(Diagnostic::new(Code::TooComplex, start, excess).help("use fewer"));
    }
    Ok(())
}

fn is_inline((event, _): &Located<'_>) -> bool {
    match event {
        Event::Start(tag) => matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }),
        Event::End(_) | Event::Rule => false,
        _ => true,
    }
}

fn is_blank(inline: &Inline) -> bool {
    match inline {
        Inline::Text(text) => text.trim().is_empty(),
        other => matches!(other, Inline::Break),
    }
}

fn is_only_pictures(line: &Line) -> bool {
    has_picture(line) && line.iter().all(|inline| is_blank(inline) || matches!(inline, Inline::Picture(_)))
}

fn with_pictures(line: Line, prominence: Prominence) -> Line {
    let resized = |inline| match inline {
        Inline::Picture(image) => Inline::Picture(image.shown_as(prominence)),
        other => other,
    };
    line.into_iter().map(resized).collect()
}

/// A paragraph, taken line by line: one that has nothing but pictures shows them large.
#[derive(Default)]
struct Paragraph {
    blocks: Vec<Block>,
    /// Whether the last of those may take the next line.
    is_open: bool,
    line: Line,
    captions: Vec<String>,
}

impl Paragraph {
    fn end_line(&mut self) {
        let (line, captions) = (std::mem::take(&mut self.line), std::mem::take(&mut self.captions));
        let last = self.blocks.last_mut().filter(|_| self.is_open);
        if is_only_pictures(&line) {
            let images = with_pictures(line, Prominence::Full).into_iter().filter_map(|inline| match inline {
                Inline::Picture(image) => Some(image),
                _ => None,
            });
            let cards = images.zip(captions).map(|(image, caption)| Captioned { image, caption });
            match last {
                Some(Block::Gallery(gallery)) => gallery.extend(cards),
                _ => self.blocks.push(Block::Gallery(cards.collect())),
            }
        } else if line.iter().all(is_blank) {
            return;
        } else if let Some(Block::Paragraph(text)) = last {
            if !matches!(text.last(), Some(Inline::Break)) {
                text.push(Inline::Text(" ".into()));
            }
            text.extend(line);
        } else {
            self.blocks.push(Block::Paragraph(line));
        }
        self.is_open = true;
    }
}

impl<'a> Reader<'a> {
    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.manuscript.file, range)
    }

    /// Reads up to the end of what holds them, and past that.
    fn blocks(&mut self) -> Vec<Block> {
        let mut blocks = Vec::new();
        loop {
            // The text of a list's item need not be marked as a paragraph.
            blocks.extend(self.paragraph());
            match self.events.next().map(|(event, _)| event) {
                Some(Event::Start(Tag::Heading { level, .. })) => {
                    let anchor = self.links.take_anchor(self.headings_read);
                    self.headings_read += 1;
                    let level = (level as usize + self.demotion).clamp(2, 6);
                    blocks.push(Block::Heading { level, text: self.line(), anchor });
                }
                Some(Event::Start(Tag::BlockQuote(_))) => blocks.push(Block::Aside(self.blocks())),
                Some(Event::Start(Tag::CodeBlock(_))) => blocks.push(Block::Verbatim(self.verbatim())),
                Some(Event::Start(Tag::List(first))) => blocks.push(Block::List(first, self.each(Self::blocks))),
                Some(Event::Start(Tag::Table(alignments))) => blocks.push(Block::Table(self.table(&alignments))),
                Some(Event::Start(_)) => blocks.extend(self.blocks()),
                Some(Event::Rule) => blocks.push(Block::Rule),
                _ => return blocks,
            }
        }
    }

    /// Reads the items of a list, or the rows of a table, or their cells.
    fn each<T>(&mut self, read: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        while let Some((Event::Start(_), _)) = self.events.next() {
            items.push(read(self));
        }
        items
    }

    fn verbatim(&mut self) -> String {
        let mut text = String::new();
        while let Some((Event::Text(more), _)) = self.events.next() {
            text += &more;
        }
        text.trim_end().to_owned()
    }

    fn table(&mut self, alignments: &[pulldown_cmark::Alignment]) -> DataTable {
        let cell = |reader: &mut Self| {
            let line = reader.line();
            if is_only_pictures(&line) { with_pictures(line, Prominence::Cell) } else { line }
        };
        let mut rows = self.each(|row| row.each(cell)).into_iter();
        let alignment = |written: &pulldown_cmark::Alignment| match written {
            pulldown_cmark::Alignment::Center => Alignment::Center,
            pulldown_cmark::Alignment::Right => Alignment::End,
            _ => Alignment::Start,
        };
        DataTable {
            head: rows.next().unwrap_or_default(),
            alignments: alignments.iter().map(alignment).collect(),
            rows: rows.map(|cells| cells.into_iter().map(TableCell::Text).collect()).collect(),
        }
    }

    fn paragraph(&mut self) -> Vec<Block> {
        let mut paragraph = Paragraph::default();
        while let Some((event, range)) = self.events.next_if(is_inline) {
            match event {
                Event::SoftBreak => paragraph.end_line(),
                Event::HardBreak => {
                    paragraph.line.push(Inline::Break);
                    paragraph.end_line();
                }
                Event::Start(Tag::Image { dest_url, .. }) => match self.reference(&dest_url, range) {
                    Some((Placed::Picture(image), label)) => {
                        paragraph.line.push(Inline::Picture(image));
                        paragraph.captions.push(label);
                    }
                    Some((Placed::Blocks(blocks), _)) => {
                        paragraph.end_line();
                        paragraph.blocks.extend(blocks);
                        paragraph.is_open = false;
                    }
                    None => {}
                },
                other => paragraph.line.extend(self.inline(other, range)),
            }
        }
        paragraph.end_line();
        paragraph.blocks
    }

    /// Reads up to the end of what holds it, and past that.
    fn line(&mut self) -> Line {
        let mut line = Vec::new();
        while let Some((event, range)) = self.events.next().filter(is_inline) {
            line.extend(self.inline(event, range));
        }
        line
    }

    fn inline(&mut self, event: Event<'a>, range: Range<usize>) -> Option<Inline> {
        Some(match event {
            Event::Text(text) => {
                self.diagnostics.extend(self.broken_heading(range.clone()).or(self.broken_reference(range)));
                Inline::Text(text.to_string())
            }
            Event::Html(text) | Event::InlineHtml(text) => Inline::Text(text.replace('\n', " ")),
            Event::Code(text) => Inline::Code(text.to_string()),
            Event::HardBreak => Inline::Break,
            Event::Start(Tag::Emphasis) => Inline::Emphasis(self.line()),
            Event::Start(Tag::Strong) => Inline::Strong(self.line()),
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                let text = self.line();
                self.diagnostics.keep(self.links.link(link_type, &dest_url, text, self.span(range)))?
            }
            Event::Start(Tag::Image { dest_url, .. }) => match self.reference(&dest_url, range.clone())?.0 {
                Placed::Picture(image) => Inline::Picture(image),
                Placed::Blocks(_) => {
                    let message = "this is too large for a heading, a table, a link or emphasis";
                    let misplaced = Diagnostic::new(Code::BadValue, self.span(range), message);
                    self.diagnostics.push(misplaced.help("put it on a line of its own"));
                    return None;
                }
            },
            _ => Inline::Text(" ".into()),
        })
    }

    /// Gives what an address stands for, and its label.
    fn reference(&mut self, address: &str, range: Range<usize>) -> Option<(Placed, String)> {
        let (label, address) = (words_of(&self.line()), Text::new(address.to_owned(), self.span(range)));
        let placed = match self.diagnostics.keep(follow(&address, &label, self.manuscript, self.contents))? {
            Placed::Picture(mut image) => {
                if !label.trim().is_empty() {
                    image.description = label.clone();
                }
                Placed::Picture(image.shown_as(Prominence::Letter))
            }
            blocks => blocks,
        };
        Some((placed, label))
    }

    /// What was meant as a heading. On a Mac, the keys for `#` and then a space easily give a no-break space.
    fn broken_heading(&self, range: Range<usize>) -> Option<Diagnostic> {
        let (before, from) = self.manuscript.text.split_at(range.start);
        let after = from.strip_prefix('#')?.trim_start_matches('#');
        if !after.starts_with('\u{a0}') || !(before.is_empty() || before.ends_with('\n')) {
            return None;
        }
        let broken = Diagnostic::new(Code::Syntax, self.span(range), "this heading has a no-break space after its `#`");
        Some(broken.help("type an ordinary space in its place"))
    }

    /// What was meant as a picture, and is only text.
    fn broken_reference(&self, range: Range<usize>) -> Option<Diagnostic> {
        let source = &self.manuscript.text;
        let start = range.start + source[range.clone()].find("![")?;
        let after = source[start..range.end].split_once(']')?.1;
        if source[..start].ends_with('\\') || !after.trim_start().starts_with('(') {
            return None;
        }
        Some(
            Diagnostic::new(Code::Syntax, self.span(start..range.end), "this picture would be printed as text")
                .help("write it without spaces, as in ![A market](tile:market)")
                .help("a path with spaces goes in angle brackets, as in ![A mill](<art/old mill.png>)"),
        )
    }
}
