//! A page as Markdown, with tables as GitHub writes them.

use super::{Article, Block, Captioned, DataTable, Image, TableCell};
use crate::text::{in_url, printable};

const GALLERY_COLUMNS: usize = 4;

/// `pictures` goes before each picture's name to make its path.
pub(crate) fn write(article: &Article, pictures: &str) -> String {
    let image = |image: &Image| format!("![{}]({})", escape(&image.description), in_url(&image.file_name(pictures)));
    let mut blocks = vec![format!("# {}\n", escape(&article.title))];
    for block in &article.blocks {
        blocks.push(match block {
            Block::Heading(heading) => format!("## {}\n", escape(heading)),
            Block::Subheading(heading) => format!("### {}\n", escape(heading)),
            Block::Paragraph(paragraph) => escape(paragraph) + "\n",
            Block::List(items) => items.iter().map(|item| format!("- {}\n", escape(item))).collect(),
            Block::Picture(picture) => image(picture) + "\n",
            Block::Gallery(cards) => gallery(cards, image),
            Block::Table(rows) => table(rows, image),
            Block::Chart(_) => continue,
        });
    }
    blocks.join("\n")
}

fn escape(text: &str) -> String {
    let (text, mut escaped) = (printable(text), String::new());
    for letter in text.trim().chars() {
        // These begin a list or underline a heading, at the start of a line.
        let begins_block = match letter {
            '-' | '+' | '=' => escaped.is_empty(),
            '.' | ')' => !escaped.is_empty() && escaped.bytes().all(|digit| digit.is_ascii_digit()),
            _ => false,
        };
        if begins_block || "\\`*_[]<>|#&~$".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

fn row(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
}

fn gallery(cards: &[Captioned], image: impl Fn(&Image) -> String) -> String {
    let columns = cards.len().min(GALLERY_COLUMNS);
    let rows = cards.chunks(GALLERY_COLUMNS).flat_map(|cards| {
        [row(cards.iter().map(|card| image(&card.image))), row(cards.iter().map(|card| escape(&card.caption)))]
    });
    let head = ["", ":-:"].map(|cell| row(std::iter::repeat_n(cell.to_owned(), columns)));
    head.into_iter().chain(rows).collect()
}

fn table(table: &DataTable, image: impl Fn(&Image) -> String) -> String {
    let cell = |cell: &TableCell| match cell {
        TableCell::Text(text) | TableCell::Number(text) => escape(text),
        TableCell::Titled(title, paragraphs) => format!("**{}**: {}", escape(title), escape(&paragraphs.join(" "))),
        TableCell::Picture(picture) => image(picture),
        TableCell::Bar { .. } => String::new(),
    };
    let rule = row((0..table.head.len()).map(|column| if table.is_numeric(column) { "--:" } else { "---" }.to_owned()));
    let rows = table.rows.iter().map(|cells| row(cells.iter().map(cell)));
    [row(table.head.iter().map(|heading| escape(heading))), rule].into_iter().chain(rows).collect()
}
