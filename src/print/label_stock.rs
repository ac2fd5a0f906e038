//! Places copies on a sheet of labels, one on each. Lengths are in millimetres.

use kurbo::{Affine, Point, Rect, Size};

use super::footer::THICKNESS;
use super::grid::{GridSlot, Rows};
use super::run::Cutout;
use super::setup::{LabelStock, MARGIN, ROUNDING, Setup};
use crate::diag::Error;

/// Gives each page's slots in the page's own frame, and a strip for the footer if the labels leave one.
pub(super) fn arrange(copies: &[Cutout], stock: LabelStock, setup: &Setup) -> Result<(Vec<Rows>, Option<Rect>), Error> {
    let (label, Setup { paper, margins, .. }) = (setup.tile - 2.0 * setup.crop, setup);
    let across = places([margins.x0, paper.width - margins.x1], paper.width, stock.start[0], stock.pitch.width, label);
    let down = places([margins.y0, paper.height - margins.y1], paper.height, stock.start[1], stock.pitch.height, label);
    let (Some(right), Some(bottom)) = (across.last(), down.last()) else {
        return Err(Error::new(format!("no label of {label} mm fits between these margins"))
            .help("use larger --paper, or smaller margins"));
    };
    let size_of = |copy: &Cutout| copy.blank.size() * setup.scale(copy.blank);
    if let Some(size) = copies.iter().map(size_of).find(|size| size.max_side() > setup.tile + ROUNDING) {
        return Err(Error::new(format!("something of {} × {} mm does not fit on one label", size.width, size.height))
            .help("choose the tiles and pieces that fit with --only, and print the others without a pitch"));
    }
    let middles = Vec::from_iter(down.iter().flat_map(|&y| across.iter().map(move |&x| Point::new(x, y))));
    // Bleed stops half way to the next label.
    let cell = stock.pitch.min(Size::new(label, label) + Size::new(2.0, 2.0) * setup.bleed);
    let slot = |(&copy, &middle): (&Cutout, &Point)| {
        let corner = Rect::from_center_size(middle, size_of(&copy)).origin();
        let transform = Affine::translate(corner.to_vec2()) * Affine::scale(setup.scale(copy.blank));
        GridSlot { copy, transform, cell: Rect::from_center_size(middle, cell), fold: None }
    };
    let page =
        |copies: &[Cutout]| Rows { slots: copies.iter().zip(&middles).map(slot).collect(), height: paper.height };

    let reach = paper.to_rect().inset(-MARGIN);
    let below = Rect { y0: reach.y1 - THICKNESS, ..reach };
    let beside = Rect { x0: reach.x1 - THICKNESS, ..reach };
    let clear = [(below, below.y0 >= bottom + cell.height / 2.0), (beside, beside.x0 >= right + cell.width / 2.0)];
    let footer = clear.into_iter().find_map(|(strip, is_clear)| is_clear.then_some(strip));
    Ok((copies.chunks(middles.len()).map(page).collect(), footer))
}

/// The middles of as many labels as fit between two places on an edge of this `length`.
fn places([from, to]: [f64; 2], length: f64, start: Option<f64>, pitch: f64, label: f64) -> Vec<f64> {
    let room = if start.is_some() { to - from } else { length - 2.0 * from.max(length - to) };
    let count = ((room - label + pitch + ROUNDING) / pitch) as u32;
    let first = start.unwrap_or((length - label - pitch * (f64::from(count) - 1.0)) / 2.0);
    (0..count).map(|index| first + label / 2.0 + pitch * f64::from(index)).collect()
}
