//! A page as plain text for a terminal.

use super::{Article, Block, Cell, Table};
use crate::text::printable;

const LINE_WIDTH: usize = 100;

pub(crate) fn write(article: &Article) -> String {
    let blocks = article.blocks.iter().filter_map(|block| match block {
        Block::Heading(heading) | Block::Subheading(heading) => {
            Some(format!("{}\n{}\n", printable(heading), "-".repeat(heading.chars().count())))
        }
        Block::Paragraph(paragraph) => Some(wrapped(paragraph)),
        Block::Table(table) => Some(columns(table)),
        Block::List(items) => Some(items.iter().map(|item| wrapped(&format!("- {item}"))).collect()),
        Block::Picture(_) | Block::Gallery(_) | Block::Chart(_) => None,
    });
    [printable(&article.title) + "\n"].into_iter().chain(blocks).collect::<Vec<_>>().join("\n")
}

fn wrapped(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in printable(paragraph).split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < LINE_WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n") + "\n"
}

fn columns(table: &Table) -> String {
    let words = |cell: &Cell| match cell {
        Cell::Text(words) | Cell::Number(words) => printable(words),
        Cell::Titled(title, paragraphs) => printable(&format!("{title}: {}", paragraphs.join(" "))),
        Cell::Picture(_) | Cell::Bar { .. } => String::new(),
    };
    let head = table.head.iter().map(|heading| printable(heading)).collect();
    let rows: Vec<Vec<String>> =
        [head].into_iter().chain(table.rows.iter().map(|row| row.iter().map(words).collect())).collect();
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let formats: Vec<(usize, bool)> =
        (0..table.head.len()).map(|column| (width(column).unwrap_or(0), table.is_numeric(column))).collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&formats).filter(|(_, (width, _))| *width > 0).map(|(cell, &(width, is_numeric))| {
                // The standard padding stops at 65,535 columns.
                let padding = " ".repeat(width - cell.chars().count());
                if is_numeric { padding + cell } else { format!("{cell}{padding}") }
            });
        format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}
