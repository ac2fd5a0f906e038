//! Outlines and a theme into a picture.
//!
//! A picture is a display `list`, which becomes `svg`, `pixels` or part of a PDF. A `scene` is painted in one of
//! three styles: `relief`, `flat` or `mask`. Texture is made of shapes, never filters, which are slow and turn a PDF
//! into bitmaps.

mod back;
mod bleed;
pub(crate) mod canvas;
mod component;
mod contact;
mod courses;
mod document;
mod flat;
pub(crate) mod lettering;
mod list;
mod marks;
mod mask;
mod overlay;
mod painted;
mod pixels;
mod props;
pub(crate) mod raster;
mod relief;
mod rows;
mod scene;
pub(crate) mod shaping;
mod svg;
#[cfg(test)]
mod tests;
mod theme;
pub(crate) mod typefaces;

pub(crate) use back::{Back, paint_back};
pub(crate) use bleed::outset;
pub(crate) use canvas::Art;
pub(crate) use component::ComponentStyle;
pub(crate) use contact::contact_sheet;
pub(crate) use document::{Detail, Document, PlacedPicture, Role, each_picture};
pub(crate) use list::{Effect, Step};
pub(crate) use marks::{lone_emblem, sample};
pub(crate) use svg::UNIT;
pub(crate) use theme::{Style, Theme, ThemeFile};

use crate::design::{CheckedPack, Design, Symbol};
use crate::diag::Diagnostic;
use crate::layout::{self, Layout};
use crate::model::{Fonts, Picture, Tile};
use canvas::Canvas;
use scene::Scene;

/// The pixels to a side that a tile may be drawn with.
pub(crate) const SIZES: std::ops::RangeInclusive<i64> = 8..=8192;

/// Everything is painted this far past where it will be cut, so that no edge is left half covered.
const OVERSCAN: f64 = 0.01;

/// How to paint a tile's face.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    pub theme: &'a Theme,
    pub symbol: Option<&'a Symbol>,
    pub fonts: &'a Fonts,
    /// How far the terrain runs on past the rim, in sides.
    pub bleed: f64,
    /// Whether to tint the farms and segments, and mark where followers stand.
    pub overlay: bool,
    /// Each copy, from 0, is decorated in its own way.
    pub copy: u32,
}

impl<'a> Options<'a> {
    /// As a tile of this pack lies on the table.
    pub fn plain(theme: &'a Theme, pack: &'a CheckedPack) -> Self {
        Self { theme, symbol: pack.symbol.as_ref(), fonts: &pack.fonts, bleed: 0.0, overlay: false, copy: 0 }
    }
}

/// Paints a tile. It fails only if the tile cannot be laid out.
pub(crate) fn paint(design: &Design, options: Options<'_>) -> Result<Art, Diagnostic> {
    let needs_layout = options.overlay || own_image(&design.tile, options.theme).is_none();
    let layout = if needs_layout { Some(layout::lay_out(design, options.theme.widths())?) } else { None };
    Ok(paint_laid_out(design, layout.as_ref(), options))
}

/// Paints a tile whose layout has the theme's widths. Without a layout, only the designer's own picture shows.
pub(crate) fn paint_laid_out(design: &Design, layout: Option<&Layout>, options: Options<'_>) -> Art {
    let Options { theme, symbol, fonts, bleed, overlay, copy } = options;
    let tile = &design.tile;
    let reach = bleed + OVERSCAN;
    let mut canvas = Canvas::default();
    let image = own_image(tile, theme);
    match image {
        Some(image) if tile.is_image_mirrored => {
            canvas.transformed(tile.shape.mirror(), |canvas| painted::paint(canvas, image, tile.shape, bleed))
        }
        Some(image) => painted::paint(&mut canvas, image, tile.shape, bleed),
        None => {}
    }
    if let Some(layout) = layout {
        let mut scene = Scene::new(tile, layout, theme, fonts, reach, copy);
        match theme.style {
            _ if image.is_some() => {}
            Style::Mask => mask::paint(&mut scene),
            Style::Flat => flat::paint(&mut scene),
            Style::Relief => relief::paint(&mut scene),
        }
        if image.is_none() && theme.style != Style::Mask {
            marks::marks(&mut scene, symbol);
        }
        if overlay {
            overlay::paint(&mut scene, design);
        }
        canvas.add(Effect::None, scene.canvas);
    }
    canvas.finish(tile.shape, bleed)
}

/// The designer's picture, if the theme shows it in place of a drawn one.
fn own_image<'a>(tile: &'a Tile, theme: &Theme) -> Option<&'a Picture> {
    tile.image.as_ref().filter(|_| theme.style != Style::Mask).map(|image| &*image.value)
}
