//! A page as one HTML file that needs no other.

use base64::Engine;

use super::{Article, Block, Captioned, DataTable, Image, TableCell, chart};
use crate::text::in_markup;

const STYLE: &str = include_str!("article.css");

pub(crate) fn write(article: &Article) -> String {
    let (title, body) = (in_markup(&article.title), blocks(&article.blocks));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n<h1>{title}</h1>\n{body}</main>\n</body>\n</html>\n"
    )
}

pub(crate) fn blocks(blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Heading(heading) => format!("<h2>{}</h2>\n", in_markup(heading)),
        Block::Paragraph(paragraph) => format!("<p>{}</p>\n", in_markup(paragraph)),
        Block::Subheading(heading) => format!("<h3>{}</h3>\n", in_markup(heading)),
        Block::List(items) => format!(
            "<ul>\n{}</ul>\n",
            items.iter().map(|item| format!("<li>{}</li>\n", in_markup(item))).collect::<String>()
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
        in_markup(&image.description),
        image.width
    )
}

fn card(card: &Captioned) -> String {
    format!("<figure>{}<figcaption>{}</figcaption></figure>\n", image(&card.image), in_markup(&card.caption))
}

fn table(table: &DataTable) -> String {
    let heading = |(column, heading): (usize, &String)| {
        format!("<th{}>{}</th>", if table.is_numeric(column) { " class=\"number\"" } else { "" }, in_markup(heading))
    };
    let head: String = table.head.iter().enumerate().map(heading).collect();
    let cells = |row: &[TableCell]| {
        row.iter().zip(&table.head).map(|(content, heading)| cell(content, heading)).collect::<String>()
    };
    let rows = table.rows.iter().map(|row| format!("<tr>{}</tr>\n", cells(row)));
    format!(
        "<div class=\"table\"><table>\n<thead><tr>{head}</tr></thead>\n{}</table></div>\n",
        rows.collect::<String>()
    )
}

/// A narrow window puts the cells of a row under each other, and then each shows its own heading.
fn cell(cell: &TableCell, heading: &str) -> String {
    let label = format!("data-heading=\"{}\"", in_markup(heading));
    match cell {
        TableCell::Text(text) => format!("<td {label}>{}</td>", in_markup(text)),
        TableCell::Number(number) => format!("<td {label} class=\"number\">{}</td>", figure(number)),
        TableCell::Titled(title, paragraphs) => {
            let paragraphs: String = paragraphs.iter().map(|text| format!("<br>{}", in_markup(text))).collect();
            format!("<td><b>{}</b>{paragraphs}</td>", in_markup(title))
        }
        TableCell::Picture(picture) => format!("<td class=\"drawing\">{}</td>", image(picture)),
        TableCell::Bar { value, scale } => format!("<td class=\"drawing\">{}</td>", chart::bar(*value, *scale)),
    }
}

/// Where room is short, a number's interval goes under it in one piece.
fn figure(number: &str) -> String {
    match number.split_once(" (") {
        Some((value, interval)) => format!("{} <span>({}</span>", in_markup(value), in_markup(interval)),
        None => in_markup(number).to_string(),
    }
}
