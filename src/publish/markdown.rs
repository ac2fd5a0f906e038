//! A page as Markdown, with tables as GitHub writes them.

use super::{Alignment, Article, Block, Captioned, DataTable, Entry, Example, Image, Inline, TableCell};
use crate::text::{in_url, printable};

const GALLERY_COLUMNS: usize = 4;

/// `pictures` goes before each picture's name to make its path.
pub(crate) fn write(article: &Article, pictures: &str) -> String {
    format!("# {}\n\n{}", alone(&article.title), Writer { pictures, is_in_a_table: false }.blocks(&article.blocks))
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    pictures: &'a str,
    is_in_a_table: bool,
}

impl Writer<'_> {
    fn blocks(self, blocks: &[Block]) -> String {
        Vec::from_iter(blocks.iter().filter_map(|block| self.block(block))).join("\n")
    }

    fn block(self, block: &Block) -> Option<String> {
        Some(match block {
            Block::Heading { level, text, .. } => {
                format!("{} {}\n", "#".repeat(*level), self.line(text).replace("\\\n", " "))
            }
            Block::Paragraph(text) => self.line(text) + "\n",
            Block::List(first, items) => {
                let marker = |index: u64| first.map_or("- ".into(), |first| format!("{}. ", first + index));
                items.iter().zip(0..).map(|(item, index)| hanging(&marker(index), &self.blocks(item))).collect()
            }
            Block::Aside(inner) => {
                self.blocks(inner).lines().map(|line| format!("> {line}").trim_end().to_owned() + "\n").collect()
            }
            Block::Verbatim(text) => {
                let (fence, lines) = (fence(text, 3), Vec::from_iter(text.lines().map(printable)));
                format!("{fence}\n{}\n{fence}\n", lines.join("\n"))
            }
            Block::Rule => "***\n".into(),
            Block::Gallery(cards) => self.gallery(cards),
            Block::Entries(entries) => {
                let entry = |Entry { image, title, text }: &Entry| {
                    row([self.image(image), format!("**{}** {}", alone(title), alone(text))].into_iter())
                };
                format!("|  |  |\n| --- | --- |\n{}", String::from_iter(entries.iter().map(entry)))
            }
            Block::Example(Example { image, title, body, key, .. }) => {
                let key = if key.is_empty() { String::new() } else { format!("\n*{}*\n", alone(key)) };
                format!("**{}**\n\n{}\n\n{}{key}", alone(title), self.image(image), self.blocks(body))
            }
            Block::Table(table) => Self { is_in_a_table: true, ..self }.table(table),
            Block::Chart(_) => return None,
        })
    }

    fn line(self, line: &[Inline]) -> String {
        let mut written = String::new();
        self.add(line, &mut written);
        written.trim_end_matches("\\\n").trim().to_owned()
    }

    fn add(self, line: &[Inline], written: &mut String) {
        for inline in line {
            let (before, inner, after) = match inline {
                Inline::Text(text) => {
                    escape(text, written);
                    continue;
                }
                Inline::Strong(inner) => ("**".into(), &inner[..], "**".into()),
                Inline::Emphasis(inner) => ("*".into(), &inner[..], "*".into()),
                Inline::Link(address, inner) => {
                    ("[".into(), &inner[..], format!("](<{}>)", address.replace('&', "\\&")))
                }
                Inline::Jump(anchor, inner) => ("[".into(), &inner[..], format!("](#{anchor})")),
                Inline::Code(text) => (self.code(text), &[][..], String::new()),
                Inline::Picture(image) => (self.image(image), &[][..], String::new()),
                Inline::Break => ("\\\n".into(), &[][..], String::new()),
            };
            // Before a bracket, it would make a picture of a link.
            if before == "[" && written.ends_with('!') {
                written.insert(written.len() - 1, '\\');
            }
            *written += &before;
            self.add(inner, written);
            *written += &after;
        }
    }

    fn code(self, text: &str) -> String {
        let (fence, text) = (fence(text, 1), printable(text));
        let padding = if fence.len() > 1 { " " } else { "" };
        let text = if self.is_in_a_table { text.replace('|', "\\|") } else { text };
        format!("{fence}{padding}{text}{padding}{fence}")
    }

    fn image(self, image: &Image) -> String {
        format!("![{}]({})", alone(&image.description), in_url(&image.file_name(self.pictures)))
    }

    fn gallery(self, cards: &[Captioned]) -> String {
        if cards.iter().all(|card| card.caption.is_empty()) {
            return Vec::from_iter(cards.iter().map(|card| self.image(&card.image))).join(" ") + "\n";
        }
        let columns = cards.len().min(GALLERY_COLUMNS);
        let rows = cards.chunks(GALLERY_COLUMNS).flat_map(|cards| {
            [row(cards.iter().map(|card| self.image(&card.image))), row(cards.iter().map(|card| alone(&card.caption)))]
        });
        let head = ["", ":-:"].map(|cell| row(std::iter::repeat_n(cell.to_owned(), columns)));
        head.into_iter().chain(rows).collect()
    }

    fn table(self, table: &DataTable) -> String {
        let cell = |cell: &TableCell| match cell {
            TableCell::Text(line) => self.line(line),
            TableCell::Number(text) => alone(text),
            TableCell::Bar { .. } => String::new(),
        };
        let dashes = |alignment| match alignment {
            Alignment::Start => "---".into(),
            Alignment::Center => ":-:".into(),
            Alignment::End => "--:".into(),
        };
        let head = [
            row(table.head.iter().map(|heading| self.line(heading))),
            row(table.all_alignments().into_iter().map(dashes)),
        ];
        head.into_iter().chain(table.rows.iter().map(|cells| row(cells.iter().map(cell)))).collect()
    }
}

/// A text that nothing comes before.
fn alone(text: &str) -> String {
    let mut written = String::new();
    escape(printable(text).trim(), &mut written);
    written
}

fn escape(text: &str, written: &mut String) {
    for letter in printable(text).chars() {
        let line = || written[written.rfind('\n').map_or(0, |end| end + 1)..].trim_start();
        // These begin a list or underline a heading, at the start of a line.
        let begins_block = match letter {
            '-' | '+' | '=' => line().is_empty(),
            '.' | ')' => !line().is_empty() && line().bytes().all(|digit| digit.is_ascii_digit()),
            _ => false,
        };
        if begins_block || "\\`*_[]<>|#&~$".contains(letter) {
            written.push('\\');
        }
        written.push(letter);
    }
}

/// More backticks than stand together in a text.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|letter| letter != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

fn hanging(marker: &str, text: &str) -> String {
    let indented = textwrap::indent(text, &" ".repeat(marker.len()));
    format!("{marker}{}\n", indented.trim())
}

fn row(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
}
