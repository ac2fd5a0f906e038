//! Resolved tiles into diagnostics and a checked pack.

mod advice;
mod amendment;
mod connections;
mod drawing;
mod farms;
mod likeness;
mod marks;
mod pack;
mod pictures;

pub(crate) use pack::check_pack;
pub(crate) use pictures::check_back;

use crate::design::Design;
use crate::diag::{Diagnostic, Sink, Stage};
use crate::model::Tile;
use crate::topology;

/// Checks one tile, stage by stage. `text` is its file, and `diagnostics` holds what is already known about it.
pub(crate) fn check_tile(tile: Tile, text: &str, diagnostics: &mut Sink) -> Option<Design> {
    let passed =
        |diagnostics: &[Diagnostic], stage| diagnostics.iter().all(|found| found.code.stage() > stage).then_some(());
    connections::check(&tile, text, diagnostics);
    passed(diagnostics, Stage::Limits)?;
    let topology =
        topology::derive(&tile).map_err(|fault| diagnostics.push(drawing::explain(&tile, text, &fault))).ok()?;
    let design = Design { tile, topology };
    diagnostics.extend(farms::check(&design, text));
    marks::check(&design, diagnostics);
    pictures::check(&design.tile, diagnostics);
    passed(diagnostics, Stage::Pictures)?;
    diagnostics.extend(pictures::check_hints(&design));
    passed(diagnostics, Stage::Pictures)?;
    advice::check(&design, text, diagnostics);
    Some(design)
}
