//! The tiles in one picture, each with its shape.

use crate::diag::Diagnostic;
use crate::model::{Framing, MOST_FITTED, Picture, RATIO_TOLERANCE, Shape};
use crate::reading::{self, Cutting};

use crate::world::Location;

/// How the pictures are to be taken.
pub(crate) struct Settings<'a> {
    pub id: Option<&'a str>,
    /// The pack's folder. Pictures that lie in it stay where they are.
    pub folder: &'a Location,
    /// The columns and rows of every picture, if they are not to be found.
    pub grid: Option<[usize; 2]>,
    /// The millimetres around each tile that are not part of it.
    pub bleed: f64,
}

pub(super) struct Found {
    pub id: String,
    /// What its file is called in the pack, without an ending.
    pub file_name: String,
    pub picture: Picture,
    pub shape: Shape,
}

/// Also says what was found that is no tile.
pub(super) fn tiles_in(
    whole: &Picture,
    name: &str,
    settings: &Settings<'_>,
) -> Result<(Vec<Found>, Vec<String>), Diagnostic> {
    let cuttings = reading::find_tiles(whole, settings.grid)?;
    // The side of a square tile, by which a larger piece is known for a block.
    let mut sides = Vec::from_iter(cuttings.iter().map(|cutting| cutting.crop.size().min_side()));
    sides.sort_by(f64::total_cmp);
    let (mut tiles, mut strays) = (Vec::new(), Vec::new());
    for &Cutting { crop, rotation, is_ragged } in &cuttings {
        let is_all = crop.size() == whole.size.trunc() && rotation == 0.0;
        let framing =
            Framing { crop: (!is_all).then_some(crop), rotation, bleed: settings.bleed, ..Framing::default() };
        let picture = whole.framed(framing);
        let across = (crop.size().min_side() / sides[sides.len() / 2]).round() as usize;
        // On its own, an oblong of any other proportions is likelier a sheet whose seams were missed.
        let could_be = |shape: &Shape| {
            !is_ragged
                && *shape != Shape::Half
                && shape.columns().min(shape.rows()) == across
                && (cuttings.len() > 1 || shape.space_count() <= 2)
        };
        let Some(shape) = Shape::all().filter(could_be).find(|&shape| picture.misfit(shape) <= MOST_FITTED) else {
            let place = if is_all { String::new() } else { format!(" at {}, {}", crop.x0, crop.y0) };
            let cause =
                if is_ragged { "are no whole tile, or several that touch" } else { "have the proportions of no tile" };
            strays.push(format!("{} × {} pixels{place} are left out, which {cause}", crop.width(), crop.height()));
            continue;
        };
        let picture = whole.framed(Framing { is_fitted: picture.misfit(shape) > RATIO_TOLERANCE, ..framing });
        let id = if cuttings.len() > 1 { format!("{name}-{}", tiles.len() + 1) } else { name.to_owned() };
        tiles.push(Found { id, file_name: name.to_owned(), picture, shape });
    }
    Ok((tiles, strays))
}
