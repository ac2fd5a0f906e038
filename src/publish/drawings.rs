//! The pictures of a page, drawn for a screen or for paper.

use std::collections::BTreeMap;

use kurbo::{Rect, Size};

use super::image::{Image, Prominence, Subject};
use super::{BoardArt, labels, paint_board};
use crate::design::TileRef;
use crate::diag::{Diagnostic, Error};
use crate::language::Language;
use crate::model::Fonts;
use crate::paint::canvas::Canvas;
use crate::paint::{self, Art, ComponentStyle, Detail, Role, Theme, raster};
use crate::reading::Surveys;

// Pixels to a side, as shown.
const TILE_SIDE: f64 = 120.0;
const BOARD_SIDE: f64 = 100.0;
const EMBLEM_SIDE: f64 = 72.0;
/// A counter is small, and its text must be read.
const COMPONENT_SIDE: f64 = 150.0;

// In pixels, as shown.
const LARGEST: Size = Size::new(1200.0, 1200.0);
const LARGEST_FILE: Size = Size::new(760.0, 760.0);
const LARGEST_COMPONENT: Size = Size::new(240.0, 240.0);
const LARGEST_IN_A_CELL: Size = Size::new(128.0, 64.0);
const LARGEST_LETTER: Size = Size::new(96.0, 24.0);

/// How many pixels a picture has for each that it is shown at.
const SCREEN_DENSITY: f64 = 2.0;
const PAPER_DENSITY: f64 = 3.0;
const SCREEN_DPI: f64 = 96.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    /// As PNG.
    Screen,
    /// As SVG.
    Paper,
}

pub(crate) struct Drawing {
    pub bytes: Vec<u8>,
    /// In whole pixels.
    pub shown: Size,
}

/// By the names of their images.
#[derive(Default)]
pub(crate) struct Drawings(pub BTreeMap<String, Drawing>);

impl Drawings {
    pub(super) fn of(&self, image: &Image) -> &Drawing {
        &self.0[&image.name()]
    }
}

/// All that it takes to draw a page's pictures.
pub(crate) struct Studio<'a> {
    pub theme: &'a Theme,
    pub fonts: &'a Fonts,
    pub language: &'a Language,
    /// Of the tiles that are [`Image::traced_tiles`].
    pub surveys: &'a Surveys,
    /// One for each of the [`Image::board_tiles`].
    pub board_arts: &'a [BoardArt],
    pub medium: Medium,
}

impl Image {
    /// The tiles on which something is placed.
    pub fn traced_tiles(&self) -> Vec<TileRef> {
        if let Subject::Explained(tile, _) = &self.subject { vec![tile.clone()] } else { self.board_tiles() }
    }

    pub fn board_tiles(&self) -> Vec<TileRef> {
        if let Subject::Board(board, _) = &self.subject { board.designs() } else { Vec::new() }
    }
}

impl Studio<'_> {
    /// The outer error is a tile without a layout.
    pub fn draw(&self, image: &Image) -> Result<Result<Drawing, Error>, Diagnostic> {
        let (canvas, frame) = self.paint(&image.subject)?;
        let shown = shown_size(image, frame.size());
        let bytes = match self.medium {
            Medium::Screen => raster::rasterize(&canvas.into_document(frame, shown * SCREEN_DENSITY, ""))
                .and_then(|pixels| raster::to_png(pixels, SCREEN_DPI * SCREEN_DENSITY)),
            Medium::Paper => {
                let detail = Detail::Vectors(PAPER_DENSITY * shown.width / frame.width());
                Ok(canvas.into_document(frame, shown, "").text_with(detail)?.into_bytes())
            }
        };
        Ok(bytes.map(|bytes| Drawing { bytes, shown }))
    }

    /// Gives a picture and its frame, in sides.
    fn paint(&self, subject: &Subject) -> Result<(Canvas, Rect), Diagnostic> {
        let Self { theme, fonts, language, .. } = *self;
        Ok(match subject {
            Subject::Tile(tile) => cut_out(&paint::paint(tile.design(), paint::Options::plain(theme, &tile.pack))?),
            Subject::Explained(tile, parts) => cut_out(&labels::explained(tile, parts, self.surveys, theme)?),
            Subject::Emblem(id, emblem) => cut_out(&paint::lone_emblem(emblem, id, theme, fonts)),
            Subject::Component(component) => {
                let art = ComponentStyle { theme, fonts, language, bleed: 0.0 }.front(component);
                labels::outlined(&art)
            }
            Subject::Board(board, labels) => paint_board(board, self.board_arts, labels),
            Subject::File(picture) => {
                let (mut canvas, frame) = (Canvas::default(), (picture.size / TILE_SIDE).to_rect());
                canvas.picture(picture, frame, Role::Painting);
                (canvas, frame)
            }
        })
    }
}

fn cut_out(art: &Art) -> (Canvas, Rect) {
    let mut canvas = Canvas::default();
    canvas.cut_out(art);
    (canvas, art.blank.size().to_rect())
}

fn shown_size(image: &Image, sides: Size) -> Size {
    let (side, largest) = match image.subject {
        Subject::Tile(_) | Subject::Explained(..) => (TILE_SIDE, LARGEST),
        Subject::Emblem(..) => (EMBLEM_SIDE, LARGEST),
        Subject::Component(_) => (COMPONENT_SIDE, LARGEST_COMPONENT),
        Subject::Board(..) => (BOARD_SIDE, LARGEST),
        Subject::File(_) => (TILE_SIDE, LARGEST_FILE),
    };
    let largest = match image.prominence {
        Prominence::Full => largest,
        Prominence::Cell => LARGEST_IN_A_CELL,
        Prominence::Letter => LARGEST_LETTER,
    };
    let side = side.min(largest.width / sides.width).min(largest.height / sides.height);
    (sides * side).round().max(Size::new(1.0, 1.0))
}
