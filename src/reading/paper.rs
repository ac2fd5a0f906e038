//! Telling the tiles of a sheet from the paper behind them.

use super::grid::Grid;
use super::tint::quantile;

/// Paper differs from its own usual colour by less than the first, or by a few times its own noise, up to the second.
const TOLERANCES: [f64; 2] = [12.0, 40.0];
/// A scanner lights its glass unevenly, by up to this much.
const MOST_UNEVEN: f64 = 20.0;
/// Cut marks and lettering are thinner than this share of a sheet, from their middle.
const HAIRLINE: f64 = 0.003;

pub(super) type Pixel = [u8; 3];

pub(super) fn difference(a: Pixel, b: Pixel) -> f64 {
    f64::from(a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2])))
}

/// The white, grey or black of some pixels, and how near to it this share of them is.
fn neutral_color(pixels: &[Pixel], share: f64) -> Option<(Pixel, f64)> {
    let middle =
        |channel: usize| quantile(pixels.iter().map(|pixel| f64::from(pixel[channel])), 0.5).map(|level| level as u8);
    let color = [middle(0)?, middle(1)?, middle(2)?];
    let noise = quantile(pixels.iter().map(|&pixel| difference(pixel, color)), share)?;
    (difference(color, [color[1], color[2], color[0]]) < 3.0 * TOLERANCES[0]).then_some((color, noise))
}

/// Whether this share of the pixels is of one white, grey or black.
pub(super) fn is_blank(pixels: impl Iterator<Item = Pixel>, share: f64) -> bool {
    neutral_color(&Vec::from_iter(pixels), share).is_some_and(|(_, noise)| noise <= TOLERANCES[0])
}

/// What is not paper, without its hairlines. `None` unless most of the border is blank.
pub(super) fn ink(pixels: &Grid<Pixel>) -> Option<Grid<bool>> {
    let border = Vec::from_iter(pixels.cells().filter(|&cell| pixels.beside(cell).count() < 4));
    let (paper, noise) = neutral_color(&Vec::from_iter(border.iter().map(|&cell| pixels[cell])), 0.6)
        .filter(|&(_, noise)| noise <= MOST_UNEVEN)?;
    let tolerance = (3.0 * noise).clamp(TOLERANCES[0], TOLERANCES[1]);
    // Only paper that reaches the border counts, since a tile may have white in it.
    let (pieces, sizes) = pixels.with(|cell| difference(pixels[cell], paper) <= tolerance).pieces();
    let mut is_outside = vec![false; sizes.len()];
    for piece in border.iter().filter_map(|&cell| pieces[cell]) {
        is_outside[piece] = true;
    }
    let thin = (HAIRLINE * pixels.width.max(pixels.height) as f64).max(1.5);
    let ink = pixels.with(|cell| pieces[cell].is_none_or(|piece| !is_outside[piece]));
    let thick = ink.shrunk(thin).grown(1.5 * thin);
    Some(ink.with(|cell| ink[cell] && thick[cell]))
}
