//! What a page is made of, whatever it is written as.

use super::{BoardArt, paint_board};
use crate::boards::PlayedBoard;
use crate::diag::Error;
use crate::model::Tile;
use crate::paint::{Art, raster};
use crate::simulate::Estimate;

/// A picture has twice the pixels that it is shown at, for sharp screens and for print.
const DPI: f64 = 2.0 * 96.0;

pub(crate) struct Article {
    pub title: String,
    pub blocks: Vec<Block>,
}

pub(crate) enum Block {
    Heading(String),
    Subheading(String),
    Paragraph(String),
    List(Vec<String>),
    Picture(Image),
    Gallery(Vec<Captioned>),
    Table(DataTable),
    /// Only HTML draws it, so a table beside it holds its figures.
    Chart(Chart),
}

pub(crate) struct DataTable {
    /// Only plain text has tables without one.
    pub head: Vec<String>,
    pub rows: Vec<Vec<TableCell>>,
}

pub(crate) enum TableCell {
    Text(String),
    /// Set flush right.
    Number(String),
    /// A title, and paragraphs under it.
    Titled(String, Vec<String>),
    Picture(Image),
    /// A bar for a value, in a column that runs from 0 to `scale`. Only HTML draws it.
    Bar {
        value: Estimate,
        scale: f64,
    },
}

pub(crate) struct Captioned {
    pub image: Image,
    pub caption: String,
}

/// A picture. HTML embeds it, and the other formats name its file.
#[derive(Clone)]
pub(crate) struct Image {
    /// Unique on the page, and safe in a file name.
    name: String,
    /// What it shows, for a reader who cannot see it.
    pub description: String,
    pub png: Vec<u8>,
    /// The width to show it at, in pixels.
    pub width: u32,
}

/// Labelled columns of shares.
pub(crate) struct Chart {
    pub title: String,
    pub columns: Vec<(String, Option<Estimate>)>,
}

impl Article {
    /// Every picture, each once.
    pub fn images(&self) -> Vec<&Image> {
        let mut images = Vec::new();
        for block in &self.blocks {
            match block {
                Block::Picture(image) => images.push(image),
                Block::Gallery(cards) => images.extend(cards.iter().map(|card| &card.image)),
                Block::Table(table) => {
                    for cell in table.rows.iter().flatten() {
                        if let TableCell::Picture(image) = cell {
                            images.push(image);
                        }
                    }
                }
                _ => {}
            }
        }
        images.sort_by_key(|image| &image.name);
        images.dedup_by_key(|image| &image.name);
        images
    }
}

impl Image {
    /// A tile, to be shown at `size` pixels to a side.
    pub fn of_tile(art: &Art, tile: &Tile, size: u32) -> Result<Self, Error> {
        let png = raster::to_png(raster::rasterize(&art.to_svg(f64::from(2 * size), ""))?, DPI)?;
        let (name, description) = (format!("tile-{}", tile.id.value), format!("The tile {}", tile.id.value));
        Ok(Self { name, description, png, width: size * tile.shape.columns() as u32 })
    }

    /// The diagram of the example with this number. A large board gets fewer pixels to a side.
    pub fn of_board(board: &PlayedBoard, arts: &[BoardArt], number: usize, size: u32) -> Result<Self, Error> {
        const LARGEST: f64 = 1200.0;
        let (canvas, frame) = paint_board(board, arts);
        let shown = (frame.size() * f64::from(size).min(LARGEST / frame.size().max_side())).ceil();
        let png = raster::to_png(raster::rasterize(&canvas.into_document(frame, shown * 2.0, ""))?, DPI)?;
        Ok(Self {
            name: format!("example-{number}"),
            description: format!("Diagram: {}", board.name),
            png,
            width: shown.width as u32,
        })
    }

    pub fn file_name(&self, prefix: &str) -> String {
        format!("{prefix}{}.png", self.name)
    }
}

impl DataTable {
    pub fn new(head: &[&str], rows: impl IntoIterator<Item = Vec<TableCell>>) -> Self {
        Self { head: head.iter().map(|&heading| heading.to_owned()).collect(), rows: rows.into_iter().collect() }
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row.get(column), Some(TableCell::Number(_))))
    }
}

pub(super) fn text(text: impl ToString) -> TableCell {
    TableCell::Text(text.to_string())
}

pub(super) fn number(number: impl ToString) -> TableCell {
    TableCell::Number(number.to_string())
}
