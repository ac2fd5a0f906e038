//! A page as one HTML file that needs no other.

use base64::Engine;

use super::{Block, Card, Cell, Image, Page, Table, chart};
use crate::paint::canvas::escape;

const STYLE: &str = include_str!("page.css");

pub(crate) fn write(page: &Page) -> String {
    let (title, body) = (escape(&page.title), blocks(&page.blocks));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n<h1>{title}</h1>\n{body}</main>\n</body>\n</html>\n"
    )
}

pub(crate) fn blocks(blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Heading(heading) => format!("<h2>{}</h2>\n", escape(heading)),
        Block::Paragraph(paragraph) => format!("<p>{}</p>\n", escape(paragraph)),
        Block::Subheading(heading) => format!("<h3>{}</h3>\n", escape(heading)),
        Block::List(items) => format!(
            "<ul>\n{}</ul>\n",
            items.iter().map(|item| format!("<li>{}</li>\n", escape(item))).collect::<String>()
        ),
        Block::Picture(picture) => format!("<figure>{}</figure>\n", image(picture)),
        Block::Gallery(cards) => {
            format!("<div class=\"gallery\">\n{}</div>\n", cards.iter().map(card).collect::<String>())
        }
        Block::Table(rows) => table(rows),
        Block::Chart(columns) => chart::columns(columns),
    };
    blocks.iter().map(block).collect()
}

fn image(image: &Image) -> String {
    let data = base64::engine::general_purpose::STANDARD.encode(&image.png);
    format!(
        "<img alt=\"{}\" width=\"{}\" src=\"data:image/png;base64,{data}\">",
        escape(&image.description),
        image.width
    )
}

fn card(card: &Card) -> String {
    format!("<figure>{}<figcaption>{}</figcaption></figure>\n", image(&card.image), escape(&card.caption))
}

fn table(table: &Table) -> String {
    let heading = |(column, heading): (usize, &String)| {
        format!("<th{}>{}</th>", if table.is_numeric(column) { " class=\"number\"" } else { "" }, escape(heading))
    };
    let cell = |cell: &Cell| match cell {
        Cell::Text(text) => format!("<td>{}</td>", escape(text)),
        Cell::Number(number) => format!("<td class=\"number\">{}</td>", escape(number)),
        Cell::Titled(title, paragraphs) => {
            let paragraphs: String = paragraphs.iter().map(|text| format!("<br>{}", escape(text))).collect();
            format!("<td><b>{}</b>{paragraphs}</td>", escape(title))
        }
        Cell::Picture(picture) => format!("<td>{}</td>", image(picture)),
        Cell::Bar { value, scale } => format!("<td>{}</td>", chart::bar(*value, *scale)),
    };
    let head: String = table.head.iter().enumerate().map(heading).collect();
    let rows = table.rows.iter().map(|row| format!("<tr>{}</tr>\n", row.iter().map(cell).collect::<String>()));
    format!(
        "<div class=\"table\"><table>\n<thead><tr>{head}</tr></thead>\n{}</table></div>\n",
        rows.collect::<String>()
    )
}
