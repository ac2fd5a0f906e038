//! A page as MediaWiki text. It has no title, since a wiki shows the page's name.

use super::{Article, Block, Captioned, DataTable, Image, TableCell};
use crate::text::printable;

/// `prefix` goes before each picture's name.
pub(crate) fn write(article: &Article, prefix: &str) -> String {
    let image = |image: &Image| {
        format!("[[File:{}|{}px|alt={}]]", image.file_name(prefix), image.width, escape(&image.description))
    };
    let mut blocks = Vec::new();
    for block in &article.blocks {
        blocks.push(match block {
            Block::Heading(heading) => format!("== {} ==\n", escape(heading)),
            Block::Subheading(heading) => format!("=== {} ===\n", escape(heading)),
            Block::Paragraph(paragraph) => escape(paragraph) + "\n",
            Block::List(items) => items.iter().map(|item| format!("* {}\n", escape(item))).collect(),
            Block::Picture(picture) => image(picture) + "\n",
            Block::Gallery(cards) => gallery(cards, prefix),
            Block::Table(rows) => table(rows, image),
            Block::Chart(_) => continue,
        });
    }
    blocks.join("\n")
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

fn table(table: &DataTable, image: impl Fn(&Image) -> String) -> String {
    let cell = |cell: &TableCell| match cell {
        TableCell::Text(text) => format!("| {}\n", escape(text)),
        TableCell::Number(number) => format!("| style=\"text-align: right\" | {}\n", escape(number)),
        TableCell::Titled(title, paragraphs) => {
            let paragraphs: String = paragraphs.iter().map(|text| format!("<br>{}", escape(text))).collect();
            format!("| '''{}'''{paragraphs}\n", escape(title))
        }
        TableCell::Picture(picture) => format!("| {}\n", image(picture)),
        TableCell::Bar { .. } => "|\n".into(),
    };
    let head = table.head.iter().map(|heading| format!("! {}\n", escape(heading)));
    let rows = table.rows.iter().map(|cells| format!("|-\n{}", cells.iter().map(cell).collect::<String>()));
    format!("{{| class=\"wikitable\"\n{}|}}\n", head.chain(rows).collect::<String>())
}
