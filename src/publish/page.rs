//! What a page is made of, whatever it is written as.

use crate::Error;
use crate::game::simulate::Estimate;
use crate::model::Tile;
use crate::paint::{Art, raster};

pub(crate) struct Page {
    pub title: String,
    pub blocks: Vec<Block>,
}

pub(crate) enum Block {
    Heading(String),
    Paragraph(String),
    Table(Table),
    /// Only HTML draws it, so a table beside it holds its figures.
    Chart(Chart),
}

pub(crate) struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

pub(crate) enum Cell {
    Text(String),
    /// Set flush right.
    Number(String),
    Picture(Image),
    /// A bar for a value, in a column that runs from 0 to `scale`. Only HTML draws it.
    Bar {
        value: Estimate,
        scale: f64,
    },
}

/// A picture that HTML embeds.
#[derive(Clone)]
pub(crate) struct Image {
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

impl Image {
    /// A tile, to be shown at `size` pixels to a side. It has twice as many, for sharp screens and for print.
    pub fn of_tile(art: &Art, tile: &Tile, size: u32) -> Result<Self, Error> {
        let png = raster::to_png(raster::rasterize(&art.to_svg(f64::from(2 * size), ""))?, 192.0)?;
        Ok(Self { description: tile.id.value.clone(), png, width: size * tile.shape.spaces() as u32 })
    }
}

impl Table {
    pub fn new(head: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self { head: head.iter().map(|&heading| heading.to_owned()).collect(), rows: rows.into_iter().collect() }
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row.get(column), Some(Cell::Number(_))))
    }
}

pub(super) fn text(text: impl ToString) -> Cell {
    Cell::Text(text.to_string())
}

pub(super) fn number(number: impl ToString) -> Cell {
    Cell::Number(number.to_string())
}
