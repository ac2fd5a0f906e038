//! How the printable area is divided between the rows and the footer. Lengths are in millimetres.

use kurbo::{Affine, Rect, Size, Vec2};

use super::footer::THICKNESS;
use super::grid::{self, Rows};
use super::{PrintRun, Setup};
use crate::diag::Error;
use crate::model::{Blank, Shape};

/// With less room than this beside the rows, their ticks are hard to see.
const TICK_ROOM: f64 = 3.0;
/// A shorter footer cuts its title short.
const GOOD_FOOTER: f64 = 150.0;
/// A job of a few tiles stays near the top, which leaves the rest of the paper for something else.
const MOST_INDENT: f64 = 12.0;

#[derive(Clone, Copy)]
pub(super) struct PagePlan {
    pub tiles: Rect,
    pub footer: Rect,
    /// Whether the rows run down the page.
    is_turned: bool,
}

impl PagePlan {
    pub fn footer_below(printable: Rect) -> Self {
        let y = printable.y1 - THICKNESS;
        Self { tiles: Rect { y1: y, ..printable }, footer: Rect { y0: y, ..printable }, is_turned: false }
    }

    fn footer_beside(printable: Rect) -> Self {
        let x = printable.x1 - THICKNESS;
        Self { tiles: Rect { x1: x, ..printable }, footer: Rect { x0: x, ..printable }, is_turned: false }
    }

    /// The plan with the fewest pages; then one with a footer long enough to read, upright tiles, and room for ticks.
    pub fn best(run: &PrintRun<'_>, setup: &Setup, printable: Rect) -> Result<(Self, Vec<Rows>), Error> {
        let upright = [Self::footer_below(printable), Self::footer_beside(printable)];
        let turned = upright.map(|plan| Self { is_turned: true, ..plan });
        let (mut fitting, mut too_large) = (Vec::new(), Blank::Tile(Shape::SQUARE));
        for plan in upright.into_iter().chain(turned) {
            match grid::arrange(&run.copies, setup, plan.turned(plan.tiles.size())) {
                Ok(blocks) => fitting.push((plan, blocks)),
                Err(blank) => too_large = blank,
            }
        }
        let best = fitting.into_iter().min_by_key(|(plan, blocks)| {
            let has_short_footer = plan.footer.size().max_side() < GOOD_FOOTER;
            let is_cramped = (plan.turned(plan.tiles.size()) - extent(blocks)).min_side() < TICK_ROOM;
            (blocks.len(), has_short_footer, plan.is_turned, is_cramped)
        });
        best.ok_or_else(|| does_not_fit(too_large, setup))
    }

    /// From a block to the page. It is the same for every page, so that a stack of them can be cut at once.
    pub fn frame(self, blocks: &[Rows]) -> Affine {
        let extent = extent(blocks);
        let spare = self.tiles.size() - self.turned(extent);
        let indent = Vec2::new((spare.width / 2.0).min(MOST_INDENT), (spare.height / 2.0).min(MOST_INDENT));
        let turn =
            if self.is_turned { Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, extent.width]) } else { Affine::IDENTITY };
        Affine::translate(self.tiles.origin().to_vec2() + indent) * turn
    }

    fn turned(self, size: Size) -> Size {
        if self.is_turned { Size::new(size.height, size.width) } else { size }
    }
}

/// What the rows of all the pages fill.
fn extent(blocks: &[Rows]) -> Size {
    let mut extent = Size::ZERO;
    for slot in blocks.iter().flat_map(|block| &block.slots) {
        let bottom = slot.fold.map_or(slot.cell.y1, |fold| 2.0 * fold - slot.cell.y0);
        extent = extent.max(Size::new(slot.cell.x1, bottom));
    }
    extent
}

fn does_not_fit(blank: Blank, setup: &Setup) -> Error {
    let Setup { tile, paper: Size { width, height }, margins, .. } = *setup;
    let (size, sides) = (blank.size() * setup.scale(blank), [margins.x0, margins.y0, margins.x1, margins.y1]);
    let what = match blank {
        Blank::Tile(shape) => format!("a {} tile with {tile} mm sides", shape.name()),
        _ => format!("a piece of {:.0} × {:.0} mm", size.width, size.height),
    };
    let margins = if sides == [margins.x0; 4] { format!("a {} mm margin", margins.x0) } else { "these margins".into() };
    Error::new(format!("{what} does not fit on {width} × {height} mm paper with {margins}"))
        .help("nothing is shrunk to fit: use larger --paper, or a smaller --margin, --bleed or --tile-size")
}
