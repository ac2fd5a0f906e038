//! Finding the tiles in a picture, which may be one tile, loose tiles on a scanner, or a printed sheet.

use kurbo::{Affine, Rect, Size};

use super::grid::Grid;
use super::paper::{self, Pixel};
use super::piece::{Piece, block_of, patches, usual_side};
use super::{ruling, seams};
use crate::diag::Diagnostic;
use crate::geometry::rotation;
use crate::model::Picture;
use crate::picture;

/// A sheet is searched at no more than this many pixels a side, which finds an edge on A4 to within 0.2 mm.
const SEARCHED: f64 = 1600.0;
/// Cut marks are looked for within this share of a sheet around its tiles, which is 2 mm on A4.
const MARKED: f64 = 0.007;
/// A white road on white paper cuts its tile in two, so gaps up to these shares of a sheet are closed in turn.
const CLOSINGS: [f64; 4] = [0.0, 0.004, 0.01, 0.02];

/// Where one tile lies, in the picture's own pixels.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cutting {
    pub crop: Rect,
    /// The degrees clockwise that straighten it, about the middle of `crop`.
    pub rotation: f64,
    /// Whether it is no whole rectangle, as when loose tiles touch.
    pub is_ragged: bool,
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
    let ink = paper::ink(&sheet.pixels);
    let block = ink.as_ref().and_then(block_of);
    let mut tiles = match grid {
        Some(grid) => sheet.cut(block.unwrap_or(sheet.whole()), grid),
        None => sheet.search(ink, block),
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
        is_ragged: !piece.is_full(),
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

    /// `block` is the rectangle around the ink.
    fn search(&self, ink: Option<Grid<bool>>, block: Option<Piece>) -> Vec<Piece> {
        let on_paper =
            || block.and_then(|block| self.cut_at_marks(block)).or_else(|| self.tiles_on_paper(ink.as_ref()?));
        let ruled = || {
            let between_gutters =
                ruling::between_gutters(&self.pixels).map(|squares| self.squares(self.whole(), squares));
            between_gutters.or_else(|| Some(self.cut(self.whole(), seams::columns_and_rows(&self.pixels)?)))
        };
        // Without a margin, what was taken for paper may be the tiles' own frames.
        let has_a_margin = block.is_some_and(|block| block.bounds.area() < 0.96 * self.whole().bounds.area());
        let tiles = if has_a_margin { on_paper().or_else(ruled) } else { ruled().or_else(on_paper) };
        tiles.unwrap_or_else(|| vec![self.whole()])
    }

    fn longest(&self) -> f64 {
        self.whole().bounds.size().max_side()
    }

    /// Also gives what is as large as a tile and is none. `None` unless most of the ink is in tiles.
    fn tiles_on_paper(&self, ink: &Grid<bool>) -> Option<Vec<Piece>> {
        let (mut rest, mut tiles, mut strays) = (ink.clone(), Vec::new(), Vec::new());
        for reach in CLOSINGS.map(|closing| closing * self.longest()) {
            let patches = patches(&rest.grown(reach).shrunk(reach));
            let cuts = Vec::from_iter(patches.iter().map(|&(piece, _)| self.tiles_of(piece)));
            let side = usual_side(tiles.iter().chain(cuts.iter().flatten()));
            strays.clear();
            for ((piece, cells), cut) in patches.into_iter().zip(cuts) {
                if !side.is_some_and(|side| cut.iter().all(|tile| tile.fills_spaces(side))) {
                    strays.push(piece);
                    continue;
                }
                tiles.extend(cut);
                for cell in cells {
                    rest[cell] = false;
                }
            }
            if strays.is_empty() {
                break;
            }
        }
        let side = usual_side(tiles.iter())?;
        let covered: f64 = tiles.iter().map(|tile| tile.bounds.area()).sum();
        if covered < 0.6 * ink.members().count() as f64 {
            return None;
        }
        // A frame is part of a tile's picture, and a building on snow is no tile.
        let share = covered / self.whole().bounds.area();
        if tiles.len() == 1
            && (share > 0.9 || (share < 0.4 && self.whole().bounds.size().min_side() > 0.9 * self.longest()))
        {
            return Some(vec![self.whole()]);
        }
        let large = strays.into_iter().filter(|stray| stray.bounds.size().min_side() > side / 3.0);
        Some(tiles.into_iter().chain(large.map(|stray| Piece { fill: 0.0, ..stray })).collect())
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

    fn cut(&self, piece: Piece, [columns, rows]: [usize; 2]) -> Vec<Piece> {
        let size = Size::new(piece.bounds.width() / columns as f64, piece.bounds.height() / rows as f64);
        let corner = |rank: usize| ((rank % columns) as f64 * size.width, (rank / columns) as f64 * size.height);
        self.squares(piece, (0..columns * rows).map(|rank| Rect::from_origin_size(corner(rank), size)).collect())
    }

    fn cut_at_marks(&self, block: Piece) -> Option<Vec<Piece>> {
        let margin = (MARKED * self.longest()).ceil();
        let bounds = block.bounds.inflate(margin, margin).round();
        let around = Piece { bounds, ..block };
        Some(self.squares(around, ruling::at_cut_marks(&self.upright(around), margin as usize)?))
    }

    /// Those of a piece's squares that are not blank.
    fn squares(&self, piece: Piece, squares: Vec<Rect>) -> Vec<Piece> {
        let tile = |square: Rect| Piece { bounds: square + piece.bounds.origin().to_vec2(), fill: 1.0, ..piece };
        let is_blank = |tile: Piece| {
            let pixels = self.upright(tile);
            paper::is_blank(pixels.cells().step_by(7).map(|cell| pixels[cell]), 0.93)
        };
        squares.into_iter().map(tile).filter(|&tile| !is_blank(tile)).collect()
    }
}
