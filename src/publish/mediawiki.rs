//! A page as MediaWiki text. It has no title, since a wiki shows the page's name.

use super::{Alignment, Article, Block, Captioned, DataTable, Drawings, Entry, Example, Image, Inline, TableCell};
use crate::text::printable;

/// `prefix` goes before each picture's name.
pub(crate) fn write(article: &Article, drawings: &Drawings, prefix: &str) -> String {
    Writer { drawings, prefix }.blocks(&article.blocks)
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    drawings: &'a Drawings,
    prefix: &'a str,
}

impl Writer<'_> {
    fn blocks(self, blocks: &[Block]) -> String {
        Vec::from_iter(blocks.iter().filter_map(|block| self.block(block))).join("\n")
    }

    fn block(self, block: &Block) -> Option<String> {
        Some(match block {
            Block::Heading { level, text, anchor } => {
                let target = anchor.as_ref().map(|anchor| format!("<span id=\"{}\"></span>\n", escape(anchor)));
                format!("{}{1} {2} {1}\n", target.unwrap_or_default(), "=".repeat(*level), self.line(text))
            }
            Block::Paragraph(text) => self.line(text) + "\n",
            Block::List(first, items) => self.list(*first, items),
            Block::Aside(inner) => format!("<blockquote>\n{}</blockquote>\n", self.blocks(inner)),
            Block::Verbatim(text) => {
                format!("<pre>\n{}\n</pre>\n", Vec::from_iter(text.lines().map(escape)).join("\n"))
            }
            Block::Rule => "----\n".into(),
            Block::Gallery(cards) => self.gallery(cards),
            Block::Entries(entries) => {
                let entry = |Entry { image, title, text }: &Entry| {
                    format!("|-\n| {}\n| '''{}'''<br>{}\n", self.image(image), escape(title), escape(text))
                };
                format!("{{| class=\"wikitable\"\n{}|}}\n", String::from_iter(entries.iter().map(entry)))
            }
            Block::Example(Example { image, title, body, key, .. }) => {
                let key = if key.is_empty() { String::new() } else { format!("\n''{}''\n", escape(key)) };
                format!("'''{}'''\n\n{}\n\n{}{key}", escape(title), self.image(image), self.blocks(body))
            }
            Block::Table(table) => self.table(table),
            Block::Chart(_) => return None,
        })
    }

    /// The wiki's own marks hold one line to an item, and count from 1. Any other list needs tags.
    fn list(self, first: Option<u64>, items: &[Vec<Block>]) -> String {
        let marked = |item: &Vec<Block>| match (&item[..], first) {
            ([Block::Paragraph(text)], None) => Some(format!("* {}\n", self.line(text))),
            ([Block::Paragraph(text)], Some(1)) => Some(format!("# {}\n", self.line(text))),
            _ => None,
        };
        items.iter().map(marked).collect::<Option<String>>().unwrap_or_else(|| {
            let items: String = items.iter().map(|item| format!("<li>\n{}</li>\n", self.blocks(item))).collect();
            match first {
                Some(first) => format!("<ol start=\"{first}\">\n{items}</ol>\n"),
                None => format!("<ul>\n{items}</ul>\n"),
            }
        })
    }

    fn line(self, line: &[Inline]) -> String {
        self.inlines(line).trim().to_owned()
    }

    fn inlines(self, line: &[Inline]) -> String {
        let inline = |inline: &Inline| match inline {
            Inline::Text(text) => escape(text),
            // Tags nest in any order, which the wiki's apostrophes do not.
            Inline::Strong(inner) => format!("<b>{}</b>", self.inlines(inner)),
            Inline::Emphasis(inner) => format!("<i>{}</i>", self.inlines(inner)),
            Inline::Code(text) => format!("<code>{}</code>", escape(text)),
            Inline::Link(address, inner) => {
                let address = address.replace('&', "&amp;").replace("~~", "%7E%7E").replace("__", "%5F%5F");
                format!("[{address} {}]", self.line(inner))
            }
            Inline::Jump(anchor, inner) => format!("[[#{}|{}]]", escape(anchor), self.line(inner)),
            Inline::Picture(image) => self.image(image),
            Inline::Break => "<br>".into(),
        };
        line.iter().map(inline).collect()
    }

    fn image(self, image: &Image) -> String {
        let (name, width) = (image.file_name(self.prefix), self.drawings.of(image).shown.width);
        format!("[[File:{name}|{width}px|alt={}]]", escape(&image.description))
    }

    fn gallery(self, cards: &[Captioned]) -> String {
        if let [Captioned { image, caption }] = cards {
            let caption = if caption.is_empty() { String::new() } else { format!("<br>{}", escape(caption)) };
            return format!("{}{caption}\n", self.image(image));
        }
        let line = |card: &Captioned| format!("File:{}|{}\n", card.image.file_name(self.prefix), escape(&card.caption));
        format!("<gallery mode=\"packed\" heights=\"120\">\n{}</gallery>\n", String::from_iter(cards.iter().map(line)))
    }

    fn table(self, table: &DataTable) -> String {
        let alignments = table.all_alignments();
        let cell = |(cell, alignment): (&TableCell, &Alignment)| {
            let style = match alignment {
                Alignment::Start => "",
                Alignment::Center => "style=\"text-align: center\" | ",
                Alignment::End => "style=\"text-align: right\" | ",
            };
            match cell {
                TableCell::Text(line) => format!("| {style}{}\n", self.line(line)),
                TableCell::Number(number) => format!("| {style}{}\n", escape(number)),
                TableCell::Bar { .. } => "|\n".into(),
            }
        };
        let head = table.head.iter().map(|heading| format!("! {}\n", self.line(heading)));
        let rows =
            table.rows.iter().map(|row| format!("|-\n{}", String::from_iter(row.iter().zip(&alignments).map(cell))));
        format!("{{| class=\"wikitable\"\n{}|}}\n", head.chain(rows).collect::<String>())
    }
}

/// Only what could be markup becomes an entity, so that the text stays easy to edit on the wiki.
fn escape(text: &str) -> String {
    let letters: Vec<char> = printable(text).chars().collect();
    let first = letters.iter().position(|letter| !letter.is_whitespace());
    let escaped = letters.iter().enumerate().map(|(index, &letter)| {
        let is_at_end = index == 0 || index + 1 == letters.len();
        let is_markup = match letter {
            '&' | '<' | '>' | '[' | ']' | '{' | '}' | '|' | '=' => true,
            '\'' | '~' | '_' | '!' => is_at_end || letters[index + 1] == letter || letters[index - 1] == letter,
            ':' => Some(index) == first || letters.get(index + 1).is_some_and(|next| *next != ' '),
            '*' | '#' | ';' | '-' => Some(index) == first,
            _ => false,
        };
        if is_markup { format!("&#{};", u32::from(letter)) } else { letter.to_string() }
    });
    escaped.collect()
}
