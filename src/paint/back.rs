//! The backs of tiles. They have no border, so that a printer's drift marks no tile.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Circle, Point, Size};

use super::canvas::{Canvas, closed_line, fill};
use super::{Art, OVERSCAN, Theme, outset, painted, props};
use crate::design::CheckedPack;
use crate::model::{Picture, Shape, Tile};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Back {
    Plain,
    Start,
    /// On each space. A half tile shows half of it.
    Painted(Arc<Picture>),
    /// Over all of a larger tile.
    Spanning(Arc<Picture>),
}

impl Back {
    /// The back of one copy of a tile. An expansion is shuffled into what it requires, so it shares that pack's back.
    pub fn of(pack: &CheckedPack, tile: &Tile, is_start_copy: bool) -> Self {
        let shared = || pack.back.as_ref().or(pack.required.iter().rev().find_map(|required| required.back.as_ref()));
        match &tile.back {
            Some(own) if tile.shape.space_count() > 1 => Self::Spanning(own.value.clone()),
            Some(own) => Self::Painted(own.value.clone()),
            None if is_start_copy => Self::Start,
            None => shared().cloned().map_or(Self::Plain, Self::Painted),
        }
    }
}

/// Paints a back for `shape` as it is seen from behind, which is mirrored. The artwork itself is not mirrored.
///
/// The result is given in the tile's own frame, so it must be placed with a transform that mirrors.
pub(crate) fn paint_back(back: &Back, shape: Shape, theme: &Theme, bleed: f64) -> Art {
    let mut canvas = Canvas::default();
    let colors = &theme.colors;
    let unmirror = Affine::translate((shape.size().width, 0.0)) * Affine::FLIP_X;
    let (ground, ink) = match back {
        Back::Painted(picture) => {
            canvas.transformed(unmirror, |canvas| painted::on_each_space(canvas, picture, shape, bleed));
            return canvas.finish(shape, bleed);
        }
        Back::Spanning(picture) => {
            canvas.transformed(unmirror, |canvas| painted::paint(canvas, picture, shape, bleed));
            return canvas.finish(shape, bleed);
        }
        Back::Plain => (colors.back, colors.back.mix(colors.outline, 0.6)),
        Back::Start => (colors.start, colors.gold.mix(colors.outline, theme.line_art())),
    };
    canvas.polygon(&outset(shape, 2.5 * bleed + OVERSCAN), fill(ground));
    canvas.path(&lozenges(shape.size(), bleed), fill(ground.mix(ink, 0.2)));
    for space in shape.spaces() {
        let centre = shape.centre(space);
        let disc = Circle::new(unmirror * centre, 0.58 * shape.depth(centre).clamp(0.3, 0.5));
        let emblem = if *back == Back::Start { "backs/star" } else { "backs/crest" };
        canvas.transformed(unmirror, |canvas| props::draw(canvas, theme, emblem, disc, 0.0, Some(ink)));
    }
    canvas.finish(shape, bleed)
}

/// The plain back of the tiles, on a card of any size.
pub(super) fn on_card(canvas: &mut Canvas, size: Size, theme: &Theme, bleed: f64) {
    let (ground, ink) = (theme.colors.back, theme.colors.back.mix(theme.colors.outline, 0.6));
    canvas.rect(size.to_rect().inset(bleed + OVERSCAN), fill(ground));
    canvas.path(&lozenges(size, bleed), fill(ground.mix(ink, 0.2)));
    let disc = Circle::new(size.to_rect().center(), 0.29 * size.min_side());
    props::draw(canvas, theme, "backs/crest", disc, 0.0, Some(ink));
}

/// A diaper that runs on past the rim.
fn lozenges(size: Size, bleed: f64) -> BezPath {
    const PITCH: f64 = 0.1;
    let beyond = (2.5 * bleed / PITCH).ceil() as i32;
    let across = |sides: f64| -beyond..=(10.0 * sides).ceil() as i32 + beyond;
    let cells = across(size.width).flat_map(|x| across(size.height).map(move |y| (x, y)));
    let lozenge = |(x, y): (i32, i32)| {
        let centre = Point::new(f64::from(x) * PITCH, f64::from(y) * PITCH);
        closed_line(&[(0.0, -0.026), (0.026, 0.0), (0.0, 0.026), (-0.026, 0.0)].map(|offset| centre + offset))
    };
    cells.filter(|(x, y)| (x + y) % 2 == 0).flat_map(lozenge).collect()
}
