//! Arranges copies in rows, so that straight cuts part first the rows and then the tiles of each.

use std::collections::VecDeque;
use std::f64::consts::{FRAC_PI_2, PI, SQRT_2};

use kurbo::{Affine, Rect, Size};

use super::run::Cutout;
use super::setup::{ROUNDING, Setup};
use crate::geometry::{rotation, rotation_about};
use crate::model::{Blank, Shape};
use crate::syntax::Make;

/// A copy in its place, measured from the top-left corner of the rows.
#[derive(Debug, Clone, Copy)]
pub(super) struct GridSlot {
    pub copy: Cutout,
    /// From the tile's own frame, in sides.
    pub transform: Affine,
    /// What its bleed may fill.
    pub cell: Rect,
    /// How far down its row is folded, on a fold-over sheet.
    pub fold: Option<f64>,
}

/// One page's rows.
#[derive(Debug, Clone, Default)]
pub(super) struct Rows {
    pub slots: Vec<GridSlot>,
    pub height: f64,
}

struct Packer<'a> {
    setup: &'a Setup,
    area: Size,
    squares: VecDeque<Cutout>,
    halves: VecDeque<Cutout>,
    /// The copies of each larger shape, the largest first.
    larger: Vec<VecDeque<Cutout>>,
    /// The tallest first.
    components: VecDeque<Cutout>,
}

/// Fills pages with room for `area`. `Err` is a shape that does not fit at all.
pub(super) fn arrange(copies: &[Cutout], setup: &Setup, area: Size) -> Result<Vec<Rows>, Blank> {
    let of = |shape| copies.iter().copied().filter(|copy| copy.blank == Blank::Tile(shape)).collect();
    let mut shapes: Vec<Shape> = Shape::all().filter(|shape| shape.space_count() > 1).collect();
    shapes.sort_by_key(|shape| std::cmp::Reverse(shape.space_count()));
    let larger = shapes.into_iter().map(of).filter(|copies: &VecDeque<_>| !copies.is_empty()).collect();
    let mut components = Vec::from_iter(copies.iter().copied().filter(|copy| !matches!(copy.blank, Blank::Tile(_))));
    components.sort_by(|one, other| other.blank.size().height.total_cmp(&one.blank.size().height));
    let (squares, halves) = (of(Shape::SQUARE), of(Shape::Half));
    let mut packer = Packer { setup, area, squares, halves, larger, components: components.into() };
    let mut blocks = Vec::new();
    while let Some(next) = packer.next_blank() {
        let block = packer.page();
        if block.slots.is_empty() {
            return Err(next);
        }
        blocks.push(block);
    }
    Ok(blocks)
}

impl Packer<'_> {
    fn next_blank(&self) -> Option<Blank> {
        let mut all = self.larger.iter().chain([&self.halves, &self.squares, &self.components]);
        all.find_map(|copies| Some(copies.front()?.blank))
    }

    /// The length that so many sides take up, with their bleed and one gutter.
    fn pitch(&self, sides: f64) -> f64 {
        sides * self.setup.tile + 2.0 * self.setup.bleed + self.setup.gutter
    }

    fn row_pitch(&self, sides: f64) -> f64 {
        let back = if self.setup.make == Make::FoldOver { sides * self.setup.tile + self.setup.core } else { 0.0 };
        self.pitch(sides) + back
    }

    /// How many of something fit in a length. The last needs no gutter.
    fn fitting(&self, length: f64, pitch: f64) -> usize {
        ((length + self.setup.gutter + ROUNDING) / pitch) as usize
    }

    fn page(&mut self) -> Rows {
        let mut block = Rows::default();
        for group in 0..self.larger.len() {
            let Some(size) = self.larger[group].front().map(|copy| copy.blank.size()) else { continue };
            let (turned, lying) = self.rows_for(self.larger[group].len(), size, self.area.height - block.height);
            for row in 0..turned + lying {
                self.add_larger(&mut block, group, size, row < turned);
            }
        }
        while self.fitting(self.area.height - block.height, self.row_pitch(1.0)) > 0 {
            if !self.add_row(&mut block) {
                break;
            }
        }
        while self.add_components(&mut block) {}
        block
    }

    /// A row of pieces, as high as the first. False if none is left, or none fits.
    fn add_components(&mut self, block: &mut Rows) -> bool {
        let (mut x, mut height) = (0.0, 0.0);
        while let Some(index) = self.next_component(Size::new(self.area.width - x, self.area.height - block.height))
            && let Some(copy) = self.components.remove(index)
        {
            let (sides, scale) = (self.sides_of(copy), self.setup.scale(copy.blank) / self.setup.tile);
            // On a fold-over sheet, all of a row must end at its fold.
            if x > 0.0 && self.setup.make == Make::FoldOver && sides.height != height {
                self.components.insert(index, copy);
                break;
            }
            block.slots.push(self.slot(block, copy, x, sides, Affine::scale(scale)));
            (x, height) = (x + self.pitch(sides.width), f64::max(height, sides.height));
        }
        if x > 0.0 {
            block.height += self.row_pitch(height);
        }
        x > 0.0
    }

    /// The tallest piece for which the page has room, if the row has too.
    fn next_component(&self, room: Size) -> Option<usize> {
        let is_low_enough = |&copy: &Cutout| self.fitting(room.height, self.row_pitch(self.sides_of(copy).height)) > 0;
        let index = self.components.partition_point(|copy| !is_low_enough(copy));
        let copy = *self.components.get(index)?;
        (self.fitting(room.width, self.pitch(self.sides_of(copy).width)) > 0).then_some(index)
    }

    /// Its size in sides of this job's tiles.
    fn sides_of(&self, copy: Cutout) -> Size {
        copy.blank.size() * (self.setup.scale(copy.blank) / self.setup.tile)
    }

    /// The rows of turned and of lying tiles of one size that hold the most of `count`, in the least height.
    fn rows_for(&self, count: usize, size: Size, height: f64) -> (usize, usize) {
        let in_row = [size.height, size.width].map(|sides| self.fitting(self.area.width, self.pitch(sides)));
        let choices = (0..=self.fitting(height, self.row_pitch(size.width))).map(|turned| {
            let used = turned as f64 * self.row_pitch(size.width);
            let left = count.saturating_sub(turned * in_row[0]);
            let wanted = if in_row[1] == 0 { 0 } else { left.div_ceil(in_row[1]) };
            let lying = wanted.min(self.fitting(height - used, self.row_pitch(size.height)));
            let rows = turned * size.width as usize + lying * size.height as usize;
            (left.saturating_sub(lying * in_row[1]), rows, turned, lying)
        });
        choices.min().map_or((0, 0), |(_, _, turned, lying)| (turned, lying))
    }

    /// A slot whose tile fills `sides` from the cell's corner at `x` in the block's next row.
    fn slot(&self, block: &Rows, copy: Cutout, x: f64, sides: Size, turn: Affine) -> GridSlot {
        let Setup { tile, bleed, core, .. } = *self.setup;
        let face = Rect::from_origin_size((x + bleed, block.height + bleed), sides * tile);
        let fold = (self.setup.make == Make::FoldOver).then_some(face.y1 + core / 2.0);
        let mut cell = face.inflate(bleed, bleed);
        cell.y1 = cell.y1.min(fold.unwrap_or(f64::MAX));
        GridSlot {
            copy,
            transform: Affine::translate(face.origin().to_vec2()) * Affine::scale(tile) * turn,
            cell,
            fold,
        }
    }

    fn add_larger(&mut self, block: &mut Rows, group: usize, size: Size, is_turned: bool) {
        let (sides, turn) = if is_turned {
            (Size::new(size.height, size.width), Affine::translate((size.height, 0.0)) * rotation(FRAC_PI_2))
        } else {
            (size, Affine::IDENTITY)
        };
        for column in 0..self.fitting(self.area.width, self.pitch(sides.width)) {
            let Some(copy) = self.larger[group].pop_front() else { break };
            block.slots.push(self.slot(block, copy, column as f64 * self.pitch(sides.width), sides, turn));
        }
        block.height += self.row_pitch(sides.height);
    }

    /// A row of pairs of halves and of squares. False if none is left, or none fits.
    fn add_row(&mut self, block: &mut Rows) -> bool {
        let square = Size::new(1.0, 1.0);
        // Sliding a pair apart along the row gives its long sides their bleed, and keeps the row's cuts straight.
        let slide = SQRT_2 * self.pitch(0.0);
        let mut x = 0.0;
        while self.fitting(self.area.width - x, self.pitch(1.0) + slide) > 0
            && let Some(first) = self.halves.pop_front()
        {
            block.slots.push(self.slot(block, first, x, square, Affine::IDENTITY));
            if let Some(second) = self.halves.pop_front() {
                block.slots.push(self.slot(block, second, x + slide, square, rotation_about(PI, (0.5, 0.5).into())));
            }
            x += self.pitch(1.0) + slide;
        }
        // A half tile alone needs no slide, so it can end a row that has no room for a pair.
        while self.fitting(self.area.width - x, self.pitch(1.0)) > 0
            && let Some(copy) = self.squares.pop_front().or_else(|| self.halves.pop_front())
        {
            block.slots.push(self.slot(block, copy, x, square, Affine::IDENTITY));
            x += self.pitch(1.0);
        }
        if x > 0.0 {
            block.height += self.row_pitch(1.0);
        }
        x > 0.0
    }
}
