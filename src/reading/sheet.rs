//! Finding the tiles in a picture, which may be one tile, loose tiles on a scanner, or a printed sheet.

use kurbo::{Affine, Point, Rect, Size};

use super::grid::Grid;
use super::seams::{self, Pixel, difference};
use super::ticks;
use super::tint::quantile;
use crate::diag::Diagnostic;
use crate::geometry::rotation;
use crate::model::Picture;
use crate::picture;

/// A sheet is searched at no more than this many pixels a side, which finds an edge on A4 to within 0.2 mm.
const SEARCHED: f64 = 1600.0;
/// Paper differs from its own usual colour by less than this, or by a few times its own noise.
const LEAST_TOLERANCE: f64 = 12.0;
/// Cut marks and lettering are thinner than this share of a sheet, from their middle.
const HAIRLINE: f64 = 0.003;
/// Cut marks are looked for within this share of a sheet around its tiles, which is 2 mm on A4.
const MARKED: f64 = 0.007;
/// A white road on white paper cuts its tile in two, so gaps up to these shares of a sheet are closed in turn.
const CLOSINGS: [f64; 4] = [0.0, 0.004, 0.01, 0.02];
/// A piece fills this share of its rectangle, despite round corners.
const FULL: f64 = 0.93;
const LEAST_PIXELS: f64 = 32.0;

/// Where one tile lies, in the picture's own pixels.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cutting {
    pub crop: Rect,
    /// The degrees clockwise that straighten it, about the middle of `crop`.
    pub rotation: f64,
}

/// A rectangle of something that is not paper, in the pixels that are searched.
#[derive(Clone, Copy)]
struct Piece {
    /// After `angle` has turned the whole sheet about its origin.
    bounds: Rect,
    angle: f64,
    fill: f64,
}

struct Sheet {
    pixels: Grid<Pixel>,
}

/// The tiles in reading order. `grid` gives the columns and rows, if they are known. A picture in which nothing
/// is found is one cutting.
pub(crate) fn find_tiles(picture: &Picture, grid: Option<[usize; 2]>) -> Result<Vec<Cutting>, Diagnostic> {
    let image = picture::pixels(picture, picture.size * (SEARCHED / picture.size.max_side()))?;
    let size = [image.width(), image.height()].map(|length| length as usize);
    let sheet = Sheet { pixels: Grid::new(size, |x, y| image.get_pixel(x as u32, y as u32).0) };
    let ink = sheet.ink();
    let block = ink.as_ref().and_then(block_of);
    let mut tiles = match grid {
        Some(grid) => sheet.cut(block.unwrap_or(sheet.whole()), grid),
        None => (block.and_then(|block| sheet.cut_at_marks(block)))
            .or_else(|| sheet.tiles_on_paper(&ink?))
            .unwrap_or_else(|| sheet.tiles_of(sheet.whole())),
    };
    let centre = |piece: &Piece| rotation(-piece.angle) * piece.bounds.center();
    tiles.sort_by(|a, b| centre(a).y.total_cmp(&centre(b).y));
    for row in tiles.chunk_by_mut(|a, b| centre(b).y - centre(a).y < a.bounds.height() / 3.0) {
        row.sort_by(|a, b| centre(a).x.total_cmp(&centre(b).x));
    }
    let scale = Affine::scale_non_uniform(picture.size.width / size[0] as f64, picture.size.height / size[1] as f64);
    let cutting = |piece: &Piece| Cutting {
        crop: scale
            .transform_rect_bbox(Rect::from_center_size(centre(piece), piece.bounds.size()))
            .round()
            .intersect(picture.size.to_rect().trunc()),
        rotation: (piece.angle.to_degrees() * 10.0).round() / 10.0,
    };
    Ok(tiles.iter().map(cutting).collect())
}

impl Sheet {
    fn whole(&self) -> Piece {
        Piece {
            bounds: Size::new(self.pixels.width as f64, self.pixels.height as f64).to_rect(),
            angle: 0.0,
            fill: 1.0,
        }
    }

    fn longest(&self) -> f64 {
        self.whole().bounds.size().max_side()
    }

    /// What is not paper, without its hairlines. `None` unless most of the border is one white, grey or black.
    fn ink(&self) -> Option<Grid<bool>> {
        let pixels = &self.pixels;
        let border =
            Vec::from_iter(pixels.cells().filter(|&cell| pixels.beside(cell).count() < 4).map(|cell| pixels[cell]));
        let (paper, noise) = plain_color(&border, 0.6)?;
        let is_paper = pixels.with(|cell| difference(pixels[cell], paper) <= LEAST_TOLERANCE.max(3.0 * noise));
        // Only paper that reaches the border counts, since a tile may have white in it.
        let (pieces, sizes) = is_paper.pieces();
        let mut is_outside = vec![false; sizes.len()];
        for piece in pixels.cells().filter(|&cell| pixels.beside(cell).count() < 4).filter_map(|cell| pieces[cell]) {
            is_outside[piece] = true;
        }
        let thin = (HAIRLINE * self.longest()).max(1.5);
        let ink = pixels.with(|cell| pieces[cell].is_none_or(|piece| !is_outside[piece]));
        let thick = ink.shrunk(thin).grown(1.5 * thin);
        Some(ink.with(|cell| ink[cell] && thick[cell]))
    }

    /// `None` unless nearly all the ink is in tiles.
    fn tiles_on_paper(&self, ink: &Grid<bool>) -> Option<Vec<Piece>> {
        CLOSINGS.into_iter().find_map(|closing| {
            let reach = closing * self.longest();
            let closed = if reach > 0.0 { ink.grown(reach).shrunk(reach) } else { ink.clone() };
            let (numbers, sizes) = closed.pieces();
            let largest = *sizes.iter().max()?;
            let mut cells = vec![Vec::new(); sizes.len()];
            for (cell, piece) in numbers.cells().filter_map(|cell| Some((cell, numbers[cell]?))) {
                cells[piece].push(cell);
            }
            cells.retain(|cells| 100 * cells.len() > largest);
            let pieces = cells.iter().filter_map(|cells| enclosing(ink, cells.iter().copied()));
            let pieces = Vec::from_iter(pieces.filter(|piece| piece.bounds.size().min_side() >= LEAST_PIXELS));
            let tiles =
                Vec::from_iter(pieces.iter().flat_map(|&piece| self.tiles_of(piece)).filter(|tile| tile.fill > FULL));
            let covered: f64 = tiles.iter().map(|tile| tile.bounds.area()).sum();
            let is_shaped = |tile: &Piece| {
                [1.0, 2.0].iter().any(|ratio| {
                    (tile.bounds.size().max_side() / tile.bounds.size().min_side() / ratio - 1.0).abs() < 0.08
                })
            };
            if covered < 0.9 * sizes.iter().sum::<usize>() as f64
                || 2 * tiles.iter().filter(|tile| is_shaped(tile)).count() <= tiles.len()
            {
                return None;
            }
            // A frame is part of a tile's picture, and a building on snow is no tile.
            let share = covered / self.whole().bounds.area();
            let is_one_tile = tiles.len() == 1
                && (share > 0.9 || (share < 0.4 && self.whole().bounds.size().min_side() > 0.9 * self.longest()));
            Some(if is_one_tile { vec![self.whole()] } else { tiles })
        })
    }

    fn upright(&self, piece: Piece) -> Grid<Pixel> {
        let (back, size) = (rotation(-piece.angle), piece.bounds.size());
        Grid::new([size.width, size.height].map(|length| (length.round() as usize).max(1)), |x, y| {
            let at = back * (piece.bounds.origin() + (x as f64 + 0.5, y as f64 + 0.5));
            self.pixels[self.pixels.cell_at(at.x, at.y)]
        })
    }

    fn tiles_of(&self, piece: Piece) -> Vec<Piece> {
        seams::columns_and_rows(&self.upright(piece)).map_or(vec![piece], |grid| self.cut(piece, grid))
    }

    /// Leaves out the places that are blank.
    fn cut(&self, piece: Piece, [columns, rows]: [usize; 2]) -> Vec<Piece> {
        let size = Size::new(piece.bounds.width() / columns as f64, piece.bounds.height() / rows as f64);
        let tiles = (0..columns * rows).map(|rank| {
            let corner =
                piece.bounds.origin() + ((rank % columns) as f64 * size.width, (rank / columns) as f64 * size.height);
            Piece { bounds: Rect::from_origin_size(corner, size), fill: 1.0, ..piece }
        });
        tiles.filter(|tile| !self.is_blank(*tile)).collect()
    }

    fn cut_at_marks(&self, block: Piece) -> Option<Vec<Piece>> {
        let margin = (MARKED * self.longest()).ceil();
        let bounds = block.bounds.inflate(margin, margin).round();
        let squares = ticks::squares(&self.upright(Piece { bounds, ..block }), margin as usize)?;
        let tile = |square: Rect| Piece { bounds: square + bounds.origin().to_vec2(), fill: 1.0, ..block };
        Some(squares.into_iter().map(tile).filter(|&tile| !self.is_blank(tile)).collect())
    }

    fn is_blank(&self, tile: Piece) -> bool {
        let pixels = self.upright(tile);
        plain_color(&Vec::from_iter(pixels.cells().step_by(7).map(|cell| pixels[cell])), 0.93).is_some()
    }
}

/// The rectangle around all the tiles, without a title or a footer.
fn block_of(ink: &Grid<bool>) -> Option<Piece> {
    let (pieces, sizes) = ink.pieces();
    let largest = *sizes.iter().max()?;
    enclosing(ink, ink.members().filter(|&cell| pieces[cell].is_some_and(|piece| 20 * sizes[piece] > largest)))
}

/// The white, grey or black that this share of the pixels has, and by how much those vary.
fn plain_color(pixels: &[Pixel], share: f64) -> Option<(Pixel, f64)> {
    let middle =
        |channel: usize| quantile(pixels.iter().map(|pixel| f64::from(pixel[channel])), 0.5).map(|level| level as u8);
    let color = [middle(0)?, middle(1)?, middle(2)?];
    let noise = quantile(pixels.iter().map(|&pixel| difference(pixel, color)), share)?;
    let is_neutral = difference(color, [color[1], color[2], color[0]]) < 3.0 * LEAST_TOLERANCE;
    (is_neutral && noise <= LEAST_TOLERANCE).then_some((color, noise))
}

/// The smallest rectangle around some cells, which come in reading order.
fn enclosing<T>(grid: &Grid<T>, cells: impl Iterator<Item = usize>) -> Option<Piece> {
    let places = Vec::from_iter(cells.map(|cell| grid.place(cell)));
    let ends = places.chunk_by(|a, b| a[1] == b[1]).flat_map(|row| [row[0], row[row.len() - 1]]);
    let ends = Vec::from_iter(ends.map(|[x, y]| Point::new(x as f64 + 0.5, y as f64 + 0.5)));
    let at = |tenths: i32| {
        let angle = (f64::from(tenths) / 10.0).to_radians();
        let turn = rotation(angle);
        let bounds =
            ends.iter().map(|&end| Rect::from_center_size(turn * end, (1.0, 1.0))).reduce(|a, b| a.union(b))?;
        Some(Piece { bounds, angle, fill: places.len() as f64 / bounds.area() })
    };
    // What is straight but for a pixel of noise stays straight.
    let worth =
        |piece: &Piece| piece.fill * if piece.angle == 0.0 { 1.0 + 2.0 / piece.bounds.size().min_side() } else { 1.0 };
    (-200..=200).filter_map(at).max_by(|a, b| worth(a).total_cmp(&worth(b)))
}
