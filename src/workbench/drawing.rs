//! One design, and whether it has a picture, kept from save to save.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;

use super::key::Key;
use crate::design::{Design, Symbol, TileRef};
use crate::diag::{Diagnostic, Span, Spanned};
use crate::geometry::Region;
use crate::layout::{self, Layout, Widths};
use crate::model::{Fonts, Level, Spot, Tile};
use crate::paint::UNIT;
use crate::paint::{self, Options, Style, Theme};
use crate::publish::{clarifications, prose};
use crate::reading::{Survey, Tracing};

/// The length of a side, for a browser that is given a picture on its own.
pub(super) const SIDE_PIXELS: f64 = 512.0;

/// The widths that a design was laid out with, and the failure if there was one.
type Verdict = (Widths, Option<Diagnostic>);

pub(crate) struct Drawing {
    pub key: Key,
    /// A copy, so that the rest of the pack that it was read with can be freed.
    design: Design,
    symbol: Option<Symbol>,
    fonts: Fonts,
    survey: Arc<Survey>,
    /// With the widths of the theme that prints. The layouts themselves are remembered by `layout`.
    verdict: Mutex<Option<Verdict>>,
}

/// A tile in words.
#[derive(Serialize)]
pub(crate) struct Words {
    sentences: Vec<String>,
    spots: Vec<SpotInWords>,
    wagon: Vec<String>,
}

#[derive(Serialize)]
struct SpotInWords {
    /// What a board calls it.
    name: String,
    words: String,
    /// SVG path data, in the units of the picture.
    outline: String,
    /// Where two outlines overlap, the one on the higher layer is what the pointer is on.
    layer: u8,
}

/// The places in a file that a failed layout can point to.
pub(super) fn places_of(tile: &Tile) -> Vec<Span> {
    [tile.id.span].into_iter().chain(tile.hints()).chain(tile.parts().map(|part| tile.span_of(part))).collect()
}

impl Drawing {
    pub fn new(key: Key, tile: &TileRef, survey: &Arc<Survey>) -> Self {
        Self {
            key,
            survey: Arc::clone(survey),
            design: tile.design().clone(),
            symbol: tile.pack.symbol.clone(),
            fonts: tile.pack.fonts.clone(),
            verdict: Mutex::default(),
        }
    }

    fn verdict(&self) -> MutexGuard<'_, Option<Verdict>> {
        self.verdict.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn lay_out(&self, widths: Widths) {
        let failure = layout::lay_out(&self.design, widths).err();
        *self.verdict() = Some((widths, failure));
    }

    pub fn is_laid_out(&self, widths: Widths) -> bool {
        self.verdict().as_ref().is_some_and(|(known, _)| *known == widths)
    }

    /// Why it has no picture, if that is known yet. `places` are those of the tile where it now stands in its file.
    pub fn failure(&self, widths: Widths, places: &[Span]) -> Option<Diagnostic> {
        let (_, failure) = self.verdict().clone().filter(|(known, _)| *known == widths)?;
        let mut failure = failure.filter(|_| self.design.tile.image.is_none())?;
        let first_places = places_of(&self.design.tile);
        let moved = |span: Span| first_places.iter().zip(places).find(|(old, _)| **old == span).map(|(_, new)| *new);
        failure.span = moved(failure.span).or(places.first().copied()).unwrap_or_default();
        let labels = std::mem::take(&mut failure.labels).into_iter();
        failure.labels = labels.filter_map(|label| Some(Spanned::new(label.value, moved(label.span)?))).collect();
        Some(failure)
    }

    pub fn svg(&self, theme: &Theme, overlay: bool) -> Result<String, Diagnostic> {
        let options = Options { theme, symbol: self.symbol.as_ref(), fonts: &self.fonts, bleed: 0.0, overlay, copy: 0 };
        let shows_own_image = self.design.tile.image.is_some() && theme.style != Style::Mask;
        let tracing = if shows_own_image && overlay { self.survey.trace(&self.design) } else { Tracing::default() };
        match tracing.lay_out(&self.design, theme.widths()) {
            Err(failure) if !shows_own_image => Err(failure),
            layout => paint::paint_laid_out(&self.design, layout.as_ref().ok(), options).to_svg(SIDE_PIXELS, "").text(),
        }
    }

    pub fn words(&self, widths: Widths) -> Words {
        let design = &self.design;
        let layout = self.survey.trace(design).lay_out(design, widths).ok();
        let in_words = |spot| SpotInWords {
            name: design.spot_name(spot),
            words: prose::spot_sentence(design, spot),
            outline: layout
                .as_ref()
                .map(|layout| path_data(&region(&design.tile, layout, spot, widths)))
                .unwrap_or_default(),
            layer: layer(&design.tile, spot),
        };
        let spots = design.spots().map(in_words).collect();
        Words { sentences: clarifications::for_designer(design), spots, wagon: prose::wagon_moves(&design.tile) }
    }
}

/// A segment's region takes in its bridges, tunnels and viaducts, so that it lights up as one thing.
pub(super) fn region(tile: &Tile, layout: &Layout, spot: Spot, widths: Widths) -> Region {
    match spot {
        Spot::Farm(index) => layout.farms[index].region.clone(),
        Spot::Site(index) => layout.sites[index].region.clone(),
        Spot::Segment(index) => {
            let (placed, width) = (&layout.segments[index], widths.of(&tile.segments[index].terrain));
            let decks = layout.bridges.iter().filter(|bridge| bridge.upper == index).map(|bridge| &bridge.deck);
            let bands: Vec<Region> = placed.spans.iter().chain(decks).map(|line| Region::band(line, width)).collect();
            Region::union(bands.iter().chain([&placed.region]))
        }
    }
}

pub(super) fn layer(tile: &Tile, spot: Spot) -> u8 {
    match spot {
        Spot::Farm(_) => 0,
        Spot::Segment(index) => match &tile.segments[index] {
            raised if raised.level == Level::Viaduct || !raised.bridges.is_empty() => 3,
            area if area.terrain.is_area() => 1,
            _ => 2,
        },
        Spot::Site(_) => 4,
    }
}

pub(super) fn path_data(region: &Region) -> String {
    let point = |point: kurbo::Point| format!("{:.0} {:.0}", point.x * UNIT, point.y * UNIT);
    region.rings().map(|ring| format!("M{}Z", ring.map(point).collect::<Vec<_>>().join(" "))).collect()
}
