//! Resolved tiles into diagnostics and a checked pack.

mod advice;
mod amendment;
mod connections;
mod drawing;
mod farms;
mod idle_rules;
mod likeness;
mod lookalikes;
mod marks;
mod pack;
mod paintings;
mod passages;
mod pictures;
mod reconcile;
mod spaces;

pub(crate) use idle_rules::idle_rules;
pub(crate) use pack::check_pack;
pub(crate) use paintings::{Comparison, Origin, compare_paintings};
pub(crate) use pictures::{check_back, decode_pictures};

pub(crate) use spaces::strays;

use crate::design::Design;
use crate::diag::{Sink, Stage};
use crate::model::Tile;
use crate::{layout, topology};

/// Checks one tile, stage by stage. `text` is its file, and `diagnostics` holds what is already known about it.
pub(crate) fn check_tile(tile: Tile, text: &str, diagnostics: &mut Sink) -> Option<Design> {
    connections::check(&tile, text, diagnostics);
    if !diagnostics.has_passed(Stage::Limits) {
        return None;
    }
    diagnostics.keep(passages::check(&tile))?;
    let topology = diagnostics.keep(topology::derive(&tile).map_err(|fault| drawing::explain(&tile, text, &fault)))?;
    let design = Design { tile, topology };
    if diagnostics.keep(farms::check(&design, text)).is_none() {
        // What it says of its farms is wrong, but it can be shown with those that it has.
        return Some(design).filter(|design| is_otherwise_sound(design, text));
    }
    marks::check(&design, diagnostics);
    pictures::check(&design.tile, text, diagnostics);
    // A hint can ask for a picture with other farms, which only laying the tile out shows.
    if diagnostics.has_passed(Stage::Pictures) && (design.tile.hints().next().is_some() || !design.tile.pins.is_empty())
    {
        diagnostics.keep(layout::lay_out(&design, layout::Widths::default()));
    }
    if !diagnostics.has_passed(Stage::Pictures) {
        return None;
    }
    advice::check(&design, text, diagnostics);
    diagnostics.extend(spaces::choices(&design.tile, text));
    Some(design)
}

fn is_otherwise_sound(design: &Design, text: &str) -> bool {
    let mut later = Sink::default();
    marks::check(design, &mut later);
    pictures::check(&design.tile, text, &mut later);
    !later.has_errors()
}
