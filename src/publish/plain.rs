//! A page as plain text for a terminal.

use unicode_width::UnicodeWidthStr;

use super::{Article, Block, DataTable, TableCell};
use crate::text::printable;
use crate::text::words::wrap;

const LINE_WIDTH: usize = 100;

pub(crate) fn write(article: &Article) -> String {
    let mut blocks = vec![printable(&article.title) + "\n"];
    for block in &article.blocks {
        blocks.push(match block {
            Block::Heading(heading) | Block::Subheading(heading) => {
                let heading = printable(heading);
                format!("{heading}\n{}\n", "-".repeat(heading.width()))
            }
            Block::Paragraph(paragraph) => wrapped(paragraph),
            Block::Table(table) => table_lines(table).join("\n") + "\n",
            Block::List(items) => items.iter().map(|item| list_item(item)).collect(),
            Block::Picture(_) | Block::Gallery(_) | Block::Chart(_) => continue,
        });
    }
    blocks.join("\n")
}

fn wrapped(paragraph: &str) -> String {
    wrap(&spaced(paragraph), LINE_WIDTH, "")
}

fn list_item(item: &str) -> String {
    wrap(&spaced(item), LINE_WIDTH, "  ").replacen(' ', "-", 1)
}

fn spaced(text: &str) -> String {
    printable(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn cell_text(cell: &TableCell) -> String {
    match cell {
        TableCell::Text(text) | TableCell::Number(text) => printable(text),
        TableCell::Titled(title, paragraphs) => printable(&format!("{title}: {}", paragraphs.join(" "))),
        TableCell::Picture(_) | TableCell::Bar { .. } => String::new(),
    }
}

/// A table in aligned columns. A column without text is left out.
pub(super) fn table_lines(table: &DataTable) -> Vec<String> {
    let mut rows: Vec<Vec<String>> = table.rows.iter().map(|row| row.iter().map(cell_text).collect()).collect();
    if !table.head.is_empty() {
        rows.insert(0, table.head.iter().map(|heading| printable(heading)).collect());
    }
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..rows.first().map_or(0, Vec::len) {
        let cells = rows.iter().map(|row| row.get(column).map_or("", String::as_str));
        let width = cells.clone().map(str::width).max().unwrap_or(0);
        if width == 0 {
            continue;
        }
        let is_numeric = table.is_numeric(column);
        for (line, cell) in lines.iter_mut().zip(cells) {
            let padding = &*" ".repeat(width - cell.width());
            line.extend(if is_numeric { [padding, cell, "  "] } else { [cell, padding, "  "] });
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::publish::{number, text};

    #[test]
    fn columns_line_up_by_their_width_on_screen() {
        let rows = [("修道院", 4), ("cha\u{302}teau", 12)].map(|(id, count)| vec![text(""), text(id), number(count)]);
        let lines = table_lines(&DataTable::new(&["", "Tile", "Count"], rows));
        assert_eq!(lines, ["Tile     Count", "修道院       4", "cha\u{302}teau     12"]);
    }

    #[test]
    fn lines_break_only_at_spaces() {
        let (full, id) = ("x".repeat(LINE_WIDTH - 2), "a-b/".repeat(LINE_WIDTH));
        assert_eq!(wrapped(&format!(" {full}\n y z {id}")), format!("{full} y\nz\n{id}\n"));
    }
}
