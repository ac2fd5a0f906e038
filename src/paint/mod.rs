//! Outlines and a theme into a picture.
//!
//! A picture is a piece of SVG, [`canvas::UNIT`] units to a side. Texture is made of shapes, never filters, which
//! are slow and turn a PDF into bitmaps.

mod back;
mod bleed;
mod borders;
pub(crate) mod canvas;
mod city;
mod contact;
mod document;
mod field;
pub(crate) mod lettering;
mod marks;
mod mask;
mod overlay;
mod painted;
mod props;
pub(crate) mod raster;
mod separators;
pub(crate) mod shaping;
mod sites;
mod terrain;
#[cfg(test)]
mod tests;
mod theme;
pub(crate) mod typefaces;
mod ways;

use kurbo::{Circle, Point};

pub(crate) use back::{Back, paint_back};
pub(crate) use bleed::outset;
pub(crate) use canvas::Art;
pub(crate) use contact::contact_sheet;
pub(crate) use document::{Detail, Document, PlacedPicture, Role};
pub(crate) use marks::initials;
pub(crate) use theme::{Style, Theme, ThemeFile};

use crate::design::{CheckedPack, Design, Symbol};
use crate::diag::Diagnostic;
use crate::geometry::{Polyline, Region};
use crate::layout::{self, Layout};
use crate::model::{Fonts, Picture, Tile};
use crate::text::{checksum, fold};
use canvas::Canvas;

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
}

impl<'a> Options<'a> {
    /// As a tile of this pack lies on the table.
    pub fn plain(theme: &'a Theme, pack: &'a CheckedPack) -> Self {
        Self { theme, symbol: pack.symbol.as_ref(), fonts: &pack.fonts, bleed: 0.0, overlay: false }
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
    let Options { theme, symbol, fonts, bleed, overlay } = options;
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
        // The decoration is seeded by the id alone, so that adding a tile changes no other.
        let rng = fastrand::Rng::with_seed(checksum(fold(&tile.id).as_bytes()));
        let mut scene = Scene { canvas, tile, layout, theme, fonts, reach, rng };
        match theme.style {
            _ if image.is_some() => {}
            Style::Mask => mask::paint(&mut scene),
            Style::Illustrated => scene.illustrate(symbol),
        }
        if overlay {
            overlay::paint(&mut scene, design);
        }
        canvas = scene.canvas;
    }
    canvas.finish(tile.shape, bleed)
}

/// The designer's picture, if the theme shows it in place of a drawn one.
fn own_image<'a>(tile: &'a Tile, theme: &Theme) -> Option<&'a Picture> {
    tile.image.as_ref().filter(|_| theme.style != Style::Mask).map(|image| &*image.value)
}

/// One tile in the course of being painted.
struct Scene<'a> {
    canvas: Canvas,
    tile: &'a Tile,
    layout: &'a Layout,
    theme: &'a Theme,
    fonts: &'a Fonts,
    /// How far past the rim to paint.
    reach: f64,
    rng: fastrand::Rng,
}

impl Scene<'_> {
    /// From the ground up.
    fn illustrate(&mut self, symbol: Option<&Symbol>) {
        field::ground(self);
        separators::seals(self);
        ways::in_the_open(self);
        separators::barriers(self);
        city::cities(self);
        ways::in_areas(self);
        city::passages(self);
        ways::tunnels(self);
        sites::sites(self);
        field::props(self);
        ways::viaducts(self);
        marks::marks(self, symbol);
    }

    /// The width of a road or river at a point of its centre line.
    fn width_at(&self, segment: usize, point: Point) -> f64 {
        self.layout.segments[segment].taper.width_at(point)
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.rng.f64()
    }

    fn index_below(&mut self, count: usize) -> usize {
        self.rng.u64(..count as u64) as usize
    }

    fn point_in(&mut self, bounds: kurbo::Rect) -> Point {
        Point::new(self.between(bounds.x0, bounds.x1), self.between(bounds.y0, bounds.y1))
    }

    /// How far a point is from the marks, the sites and whatever passes above or below.
    fn free_room(&self, point: Point) -> f64 {
        let layout = self.layout;
        let discs = layout
            .marks
            .iter()
            .map(|(_, disc)| disc)
            .chain(layout.sites.iter().map(|site| &site.disc))
            .chain([&layout.symbol]);
        let spans = layout.segments.iter().flat_map(|segment| &segment.spans).map(|span| span.nearest(point).1 - 0.06);
        discs.map(|disc| disc.center.distance(point) - disc.radius).chain(spans).fold(f64::MAX, f64::min)
    }

    /// Up to `most` discs that keep apart, each as large as `room` allows within `radii`.
    fn scatter(
        &mut self,
        region: &Region,
        most: usize,
        radii: [f64; 2],
        spacing: f64,
        room: impl Fn(&Self, Point) -> f64,
    ) -> Vec<Circle> {
        let (bounds, mut discs) = (region.bounds(), Vec::<Circle>::new());
        let tries = 30 + 30 * most;
        for attempt in 0..tries {
            if discs.len() == most {
                break;
            }
            // Large ones first; small ones fill what is left.
            let radius = radii[1] - (radii[1] - radii[0]) * (1.3 * attempt as f64 / tries as f64).min(1.0);
            let point = self.point_in(bounds);
            let is_apart = discs.iter().all(|other| other.center.distance(point) > spacing * (other.radius + radius));
            if is_apart && room(self, point) >= radius && self.free_room(point) >= radius {
                discs.push(Circle::new(point, radius));
            }
        }
        discs.sort_by(|a, b| a.center.y.total_cmp(&b.center.y));
        discs
    }
}
