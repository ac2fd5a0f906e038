//! A page as one HTML file that needs no other.

use base64::Engine;

use super::{Alignment, Article, Block, Captioned, DataTable, Drawings, Entry, Example, Image, Inline, TableCell};
use super::{chart, words_of};
use crate::text::in_markup;

const STYLE: &str = include_str!("article.css");

pub(crate) fn write(article: &Article, drawings: &Drawings) -> String {
    let (title, body, language) = (in_markup(&article.title), blocks(&article.blocks, drawings), &article.language);
    let direction = if language.runs_leftward() { " dir=\"rtl\"" } else { "" };
    format!(
        "<!DOCTYPE html>\n<html lang=\"{language}\"{direction}>\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n<h1>{title}</h1>\n{body}</main>\n</body>\n</html>\n"
    )
}

pub(crate) fn blocks(blocks: &[Block], drawings: &Drawings) -> String {
    Writer(drawings).blocks(blocks)
}

#[derive(Clone, Copy)]
struct Writer<'a>(&'a Drawings);

impl Writer<'_> {
    fn blocks(self, blocks: &[Block]) -> String {
        blocks.iter().map(|block| self.block(block)).collect()
    }

    fn block(self, block: &Block) -> String {
        match block {
            Block::Heading { level, text, anchor } => {
                let id = anchor.as_ref().map(|anchor| format!(" id=\"{}\"", in_markup(anchor))).unwrap_or_default();
                format!("<h{level}{id}>{}</h{level}>\n", self.line(text))
            }
            Block::Paragraph(text) => format!("<p>{}</p>\n", self.line(text)),
            Block::List(first, items) => {
                let items: String = items.iter().map(|item| format!("<li>{}</li>\n", self.item(item))).collect();
                match first {
                    Some(first) => format!("<ol start=\"{first}\">\n{items}</ol>\n"),
                    None => format!("<ul>\n{items}</ul>\n"),
                }
            }
            Block::Aside(inner) => format!("<blockquote>\n{}</blockquote>\n", self.blocks(inner)),
            Block::Verbatim(text) => format!("<pre>{}</pre>\n", Vec::from_iter(text.lines().map(in_markup)).join("\n")),
            Block::Rule => "<hr>\n".into(),
            Block::Gallery(cards) => {
                let class = if cards.len() > 1 { "gallery" } else { "picture" };
                format!(
                    "<div class=\"{class}\">\n{}</div>\n",
                    String::from_iter(cards.iter().map(|card| self.card(card)))
                )
            }
            Block::Entries(entries) => {
                format!(
                    "<div class=\"entries\">\n{}</div>\n",
                    String::from_iter(entries.iter().map(|it| self.entry(it)))
                )
            }
            Block::Example(example) => self.example(example),
            Block::Table(table) => self.table(table),
            Block::Chart(columns) => chart::columns(columns),
        }
    }

    fn item(self, item: &[Block]) -> String {
        match item {
            [Block::Paragraph(text), rest @ ..] => self.line(text) + &self.blocks(rest),
            _ => self.blocks(item),
        }
    }

    fn line(self, line: &[Inline]) -> String {
        let inline = |inline: &Inline| match inline {
            Inline::Text(text) => in_markup(text),
            Inline::Strong(inner) => format!("<b>{}</b>", self.line(inner)),
            Inline::Emphasis(inner) => format!("<i>{}</i>", self.line(inner)),
            Inline::Code(text) => format!("<code>{}</code>", in_markup(text)),
            Inline::Link(address, inner) => format!("<a href=\"{}\">{}</a>", in_markup(address), self.line(inner)),
            Inline::Jump(anchor, inner) => format!("<a href=\"#{}\">{}</a>", in_markup(anchor), self.line(inner)),
            Inline::Picture(image) => self.image(image),
            Inline::Break => "<br>".into(),
        };
        line.iter().map(inline).collect()
    }

    fn image(self, image: &Image) -> String {
        let (drawing, description) = (self.0.of(image), in_markup(&image.description));
        let data = base64::engine::general_purpose::STANDARD.encode(&drawing.bytes);
        format!("<img alt=\"{description}\" width=\"{}\" src=\"data:image/png;base64,{data}\">", drawing.shown.width)
    }

    fn card(self, Captioned { image, caption }: &Captioned) -> String {
        format!("<figure>{}<figcaption>{}</figcaption></figure>\n", self.image(image), in_markup(caption))
    }

    fn entry(self, Entry { image, title, text }: &Entry) -> String {
        format!("<div>{}<p><b>{}</b><br>{}</p></div>\n", self.image(image), in_markup(title), in_markup(text))
    }

    fn example(self, Example { image, title, is_forbidden, body, key }: &Example) -> String {
        let class = if *is_forbidden { "example forbidden" } else { "example" };
        format!(
            "<section class=\"{class}\">{}<div>\n<p class=\"title\">{}</p>\n{}<p class=\"key\">{}</p>\n</div></section>\n",
            self.image(image),
            in_markup(title),
            self.blocks(body),
            in_markup(key)
        )
    }

    fn table(self, table: &DataTable) -> String {
        let class = |alignment: Alignment| match alignment {
            Alignment::Start => "",
            Alignment::Center => " class=\"centred\"",
            Alignment::End => " class=\"number\"",
        };
        let classes = Vec::from_iter(table.all_alignments().into_iter().map(class));
        let columns = || table.head.iter().zip(&classes);
        let head: String =
            columns().map(|(heading, class)| format!("<th{class}>{}</th>", self.line(heading))).collect();
        let row = |row: &Vec<TableCell>| {
            let cells = row.iter().zip(columns()).map(|(cell, (heading, class))| self.cell(cell, heading, class));
            format!("<tr>{}</tr>\n", String::from_iter(cells))
        };
        let rows: String = table.rows.iter().map(row).collect();
        format!("<div class=\"table\"><table>\n<thead><tr>{head}</tr></thead>\n{rows}</table></div>\n")
    }

    /// A narrow window puts the cells of a row under each other, and then each shows its own heading.
    fn cell(self, cell: &TableCell, heading: &[Inline], class: &str) -> String {
        let label = format!("data-heading=\"{}\"", in_markup(&words_of(heading)));
        match cell {
            TableCell::Text(line) if matches!(line[..], [Inline::Picture(_)]) => {
                format!("<td class=\"drawing\">{}</td>", self.line(line))
            }
            TableCell::Text(line) => format!("<td {label}{class}>{}</td>", self.line(line)),
            TableCell::Number(number) => format!("<td {label}{class}>{}</td>", figure(number)),
            TableCell::Bar { value, scale } => format!("<td class=\"drawing\">{}</td>", chart::bar(*value, *scale)),
        }
    }
}

/// Where room is short, a number's interval goes under it in one piece.
fn figure(number: &str) -> String {
    match number.split_once(" (") {
        Some((value, interval)) => format!("{} <span>({}</span>", in_markup(value), in_markup(interval)),
        None => in_markup(number).to_string(),
    }
}
