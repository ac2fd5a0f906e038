//! A page as MediaWiki text. It has no title, since a wiki shows the page's name.

use super::{Article, Block, Captioned, Cell, Image, Table};
use crate::text::printable;

/// `prefix` goes before each picture's name.
pub(crate) fn write(article: &Article, prefix: &str) -> String {
    let image = |image: &Image| {
        format!("[[File:{}|{}px|alt={}]]", image.file_name(prefix), image.width, escape(&image.description))
    };
    let block = |block: &Block| match block {
        Block::Heading(heading) => Some(format!("== {} ==\n", escape(heading))),
        Block::Subheading(heading) => Some(format!("=== {} ===\n", escape(heading))),
        Block::Paragraph(paragraph) => Some(escape(paragraph) + "\n"),
        Block::List(items) => Some(items.iter().map(|item| format!("* {}\n", escape(item))).collect()),
        Block::Picture(picture) => Some(image(picture) + "\n"),
        Block::Gallery(cards) => Some(gallery(cards, prefix)),
        Block::Table(rows) => Some(table(rows, image)),
        Block::Chart(_) => None,
    };
    article.blocks.iter().filter_map(block).collect::<Vec<_>>().join("\n")
}

/// Only what could be markup becomes an entity, so that the text stays easy to edit on the wiki.
fn escape(text: &str) -> String {
    let letters: Vec<char> = printable(text).trim().chars().collect();
    let escaped = letters.iter().enumerate().map(|(index, &letter)| {
        let is_at_end = index == 0 || index + 1 == letters.len();
        let is_markup = match letter {
            '&' | '<' | '>' | '[' | ']' | '{' | '}' | '|' | '=' => true,
            '\'' | '~' | '_' | '!' => is_at_end || letters[index + 1] == letter || letters[index - 1] == letter,
            ':' => index == 0 || letters.get(index + 1).is_some_and(|next| *next != ' '),
            '*' | '#' | ';' | '-' => index == 0,
            _ => false,
        };
        if is_markup { format!("&#{};", u32::from(letter)) } else { letter.to_string() }
    });
    escaped.collect()
}

fn gallery(cards: &[Captioned], prefix: &str) -> String {
    let lines = cards.iter().map(|card| format!("File:{}|{}\n", card.image.file_name(prefix), escape(&card.caption)));
    format!("<gallery mode=\"packed\" heights=\"120\">\n{}</gallery>\n", lines.collect::<String>())
}

fn table(table: &Table, image: impl Fn(&Image) -> String) -> String {
    let cell = |cell: &Cell| match cell {
        Cell::Text(text) => format!("| {}\n", escape(text)),
        Cell::Number(number) => format!("| style=\"text-align: right\" | {}\n", escape(number)),
        Cell::Titled(title, paragraphs) => {
            format!(
                "| '''{}'''{}\n",
                escape(title),
                paragraphs.iter().map(|text| format!("<br>{}", escape(text))).collect::<String>()
            )
        }
        Cell::Picture(picture) => format!("| {}\n", image(picture)),
        Cell::Bar { .. } => "|\n".into(),
    };
    let head = table.head.iter().map(|heading| format!("! {}\n", escape(heading)));
    let rows = table.rows.iter().map(|cells| format!("|-\n{}", cells.iter().map(cell).collect::<String>()));
    format!("{{| class=\"wikitable\"\n{}|}}\n", head.chain(rows).collect::<String>())
}
