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
use crate::model::{Blank, Shape};
use crate::paint::{self, Art, Back, Theme, raster};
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
    Back(&'a Back, Shape),
    /// The same for a piece.
    Reverse(&'a Art),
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
    pub fn add_grid(&mut self, role: &str, blank: Blank, grid: [u32; 2], cells: &[Panel<'_>]) -> Result<String, Error> {
        let sides = blank.size();
        // A large block gets fewer pixels to a side.
        let longest = f64::max(sides.width * f64::from(grid[0]), sides.height * f64::from(grid[1]));
        let size = self.pictures.size.min((f64::from(LARGEST_PICTURE) / longest) as u32);
        let [width, height] = [sides.width, sides.height].map(|sides| ((sides * f64::from(size)) as u32).max(1));
        let (pictures, mut sheet) =
            (PictureStyle { size, ..self.pictures }, opaque(width * grid[0], height * grid[1])?);
        let draw = |cell: &Panel<'_>| cell.draw([width, height], pictures.theme);
        let drawn: Vec<Pixmap> = cells.par_iter().map(draw).collect::<Result<_, _>>()?;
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
    fn draw(self, [width, height]: [u32; 2], theme: &Theme) -> Result<Pixmap, Error> {
        let art = match self {
            Self::Face(art) | Self::Reverse(art) => art,
            Self::Back(back, shape) => &paint::paint_back(back, shape, theme, 0.0),
        };
        let sides = art.blank.size();
        let view = match self {
            Self::Face(_) => Affine::IDENTITY,
            Self::Back(..) | Self::Reverse(_) => Affine::translate((sides.width, 0.0)) * Affine::FLIP_X,
        };
        let scale = Affine::scale_non_uniform(f64::from(width) / sides.width, f64::from(height) / sides.height);
        let mut pixels = opaque(width, height)?;
        raster::draw(art, scale * view, &mut pixels)?;
        Ok(pixels)
    }
}

/// The game wants RGB, so every picture begins without transparency.
fn opaque(width: u32, height: u32) -> Result<Pixmap, Error> {
    let mut pixels = raster::blank(width, height)?;
    pixels.fill(tiny_skia::Color::WHITE);
    Ok(pixels)
}
