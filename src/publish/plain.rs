//! A page as plain text for a terminal.

use unicode_width::UnicodeWidthStr;

use super::{Alignment, Article, Block, DataTable, TableCell, words_of};
use crate::text::printable;
use crate::text::words::wrap;

const LINE_WIDTH: usize = 100;

pub(crate) fn write(article: &Article) -> String {
    let mut blocks = vec![printable(&article.title) + "\n"];
    blocks.extend(article.blocks.iter().filter_map(block));
    blocks.join("\n")
}

/// Reports have only these kinds.
fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Heading { text, .. } => {
            let heading = printable(&words_of(text));
            format!("{heading}\n{}\n", "-".repeat(heading.width()))
        }
        Block::Paragraph(text) => wrapped(&words_of(text)),
        Block::Table(table) => table_lines(table).join("\n") + "\n",
        Block::List(_, items) => items.iter().flatten().filter_map(self::block).map(|item| list_item(&item)).collect(),
        _ => return None,
    })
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
        TableCell::Text(line) => printable(&words_of(line)),
        TableCell::Number(text) => printable(text),
        TableCell::Bar { .. } => String::new(),
    }
}

/// A table in aligned columns. A column without text is left out.
pub(super) fn table_lines(table: &DataTable) -> Vec<String> {
    let mut rows: Vec<Vec<String>> = table.rows.iter().map(|row| row.iter().map(cell_text).collect()).collect();
    if !table.head.is_empty() {
        rows.insert(0, table.head.iter().map(|heading| printable(&words_of(heading))).collect());
    }
    let mut lines = vec![String::new(); rows.len()];
    for (column, alignment) in table.all_alignments().into_iter().enumerate() {
        let cells = rows.iter().map(|row| row.get(column).map_or("", String::as_str));
        let width = cells.clone().map(str::width).max().unwrap_or(0);
        if width == 0 {
            continue;
        }
        for (line, cell) in lines.iter_mut().zip(cells) {
            let padding = &*" ".repeat(width - cell.width());
            line.extend(if alignment == Alignment::End { [padding, cell, "  "] } else { [cell, padding, "  "] });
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
