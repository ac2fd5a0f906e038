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
mod spots;

use std::sync::Arc;

pub(crate) use pack::check_pack;
pub(crate) use pictures::check_back;

use crate::diag::words::fold;
use crate::diag::{Diagnostic, Span, Stage};
use crate::model::{About, Kinds, Picture, Rules, Tile};
use crate::topology::{self, Topology};

/// A tile that has passed every check, with what was derived from it.
#[derive(Debug, Clone)]
pub(crate) struct Design {
    pub tile: Tile,
    pub topology: Topology,
}

/// An expansion symbol.
#[derive(Debug, Clone)]
pub(crate) enum Symbol {
    Letters(String),
    Picture(Arc<Picture>),
}

/// A pack as far as it could be checked. Tiles with errors are left out.
#[derive(Debug, Default)]
pub(crate) struct CheckedPack {
    pub about: About,
    /// Where its id is written.
    pub id_span: Span,
    pub designs: Vec<Design>,
    pub kinds: Kinds,
    /// Its own, without those of what it requires.
    pub rules: Rules,
    /// Everything that it requires, directly or not, each once and before whatever requires it.
    pub required: Vec<Arc<CheckedPack>>,
    pub back: Option<Arc<Picture>>,
    pub symbol: Option<Symbol>,
    /// Its `theme`, if that is a file, is a path from the current folder.
    pub print: crate::print::PrintSettings,
    /// Its own, without what it inherits.
    pub jcloisterzone: crate::source::jcloisterzone::Mapping,
    /// Whether it and everything that it requires is free of errors.
    pub is_sound: bool,
}

impl CheckedPack {
    pub fn is_namesake_of(&self, other: &Self) -> bool {
        fold(&self.about.id) == fold(&other.about.id)
    }

    /// Whether it requires a pack with the other's id, directly or not.
    pub fn requires(&self, other: &Self) -> bool {
        self.required.iter().any(|required| required.is_namesake_of(other))
    }

    /// The number of physical tiles.
    pub fn total(&self) -> u64 {
        self.designs.iter().map(|design| u64::from(design.tile.count)).sum()
    }
}

/// Checks one tile, stage by stage. `text` is its file, and `diagnostics` holds what is already known about it.
pub(crate) fn check_tile(tile: Tile, text: &str, diagnostics: &mut Vec<Diagnostic>) -> Option<Design> {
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
