//! The pictures and models that a saved object refers to.

use std::collections::BTreeMap;

use kurbo::Affine;
use rayon::prelude::*;
use resvg::tiny_skia::{self, Pixmap, PixmapPaint, Transform};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Address, LARGEST_PICTURE};
use crate::diag::Error;
use crate::interop::bundle::{File, PictureStyle};
use crate::model::Shape;
use crate::paint::{self, Art, Back, raster};
use crate::text::checksum;

/// How much of the pack's id begins each file's name.
const PREFIX_LENGTH: usize = 40;

pub(super) struct Assets<'a> {
    pub pictures: PictureStyle<'a>,
    address: &'a Address,
    prefix: String,
    files: BTreeMap<String, Vec<u8>>,
    sheet_count: u32,
}

/// What one cell of a picture shows.
#[derive(Clone, Copy)]
pub(super) enum Panel<'a> {
    Face(&'a Art),
    /// As it is seen from behind.
    Back(&'a Back),
}

impl<'a> Assets<'a> {
    pub fn new(pack_id: &str, address: &'a Address, pictures: PictureStyle<'a>) -> Self {
        // Only letters that every host and every address leaves alone.
        let unaccented: String = pack_id.nfd().filter(|&letter| !is_combining_mark(letter)).collect();
        let words = unaccented.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let prefix = words.flat_map(|word| word.chars().chain(['-'])).take(PREFIX_LENGTH).collect::<String>();
        Self { pictures, address, prefix: prefix.to_ascii_lowercase(), files: BTreeMap::new(), sheet_count: 0 }
    }

    /// Keeps a file and gives its address. The game caches by address for ever, so the name depends on the bytes.
    pub fn add(&mut self, role: &str, extension: &str, bytes: Vec<u8>) -> String {
        let name = format!("{}{role}-{:016x}.{extension}", self.prefix, checksum(&bytes));
        let address = self.address.of(&name);
        self.files.insert(name, bytes);
        address
    }

    /// Keeps a picture of cells without gaps, filled row by row, and gives its address.
    pub fn add_grid(&mut self, role: &str, shape: Shape, grid: [u32; 2], cells: &[Panel<'_>]) -> Result<String, Error> {
        let [columns, rows] = [shape.columns(), shape.rows()].map(|sides| sides as u32);
        // A large block gets fewer pixels to a side.
        let size = self.pictures.size.min(LARGEST_PICTURE / (columns * grid[0]).max(rows * grid[1]));
        let (pictures, width, height) = (PictureStyle { size, ..self.pictures }, size * columns, size * rows);
        let mut sheet = opaque(width * grid[0], height * grid[1])?;
        let drawn: Vec<Pixmap> = cells.par_iter().map(|cell| cell.draw(shape, pictures)).collect::<Result<_, _>>()?;
        for (slot, cell) in (0..).zip(drawn) {
            let [x, y] = [slot % grid[0] * width, slot / grid[0] * height].map(|pixels| pixels as i32);
            sheet.draw_pixmap(x, y, cell.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
        }
        Ok(self.add(role, "png", raster::to_png(sheet, raster::true_size_dpi(pictures.size))?))
    }

    /// Sheets count from 1, and on from one deck to the next so that no two cards share an id.
    pub fn next_sheet_number(&mut self) -> u32 {
        self.sheet_count += 1;
        self.sheet_count
    }

    pub fn into_files(self) -> Vec<File> {
        self.files.into_iter().map(|(name, bytes)| File { name, bytes }).collect()
    }
}

impl Panel<'_> {
    /// The art is not cut to its rim: the object's own outline does that, and finds no pale fringe there.
    fn draw(self, shape: Shape, PictureStyle { theme, size }: PictureStyle<'_>) -> Result<Pixmap, Error> {
        let (art, view) = match self {
            Self::Face(art) => (art, Affine::IDENTITY),
            Self::Back(back) => (
                &paint::paint_back(back, shape, theme, 0.0),
                Affine::translate((shape.size().width, 0.0)) * Affine::FLIP_X,
            ),
        };
        let mut pixels = opaque(size * shape.columns() as u32, size * shape.rows() as u32)?;
        raster::draw(art, Affine::scale(size.into()) * view, &mut pixels)?;
        Ok(pixels)
    }
}

/// The game wants RGB, so every picture begins without transparency.
fn opaque(width: u32, height: u32) -> Result<Pixmap, Error> {
    let mut pixels = raster::blank(width, height)?;
    pixels.fill(tiny_skia::Color::WHITE);
    Ok(pixels)
}
