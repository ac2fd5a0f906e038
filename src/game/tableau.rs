//! What lies on the table when a game starts: a tableau, or else the start tile.

use std::sync::Arc;

use super::grid::{Placement, Rotation};
use super::piece::{Kit, PieceId};
use super::rulebook::Rulebook;
use super::table::{Misfit, Table};
use crate::design::{self, CheckedPack, TileRef};
use crate::diag::{Code, Diagnostic, Span};
use crate::model::TableauTile;
use crate::text::{fold, words};

/// A tile that a game starts with.
pub(super) struct Starter {
    pub tile: TileRef,
    pub placement: Placement,
    span: Span,
}

/// The last pack that has a tableau or a start tile decides. Of its own two, the tableau is laid.
pub(super) fn starters(book: &Rulebook) -> Result<Vec<Starter>, Diagnostic> {
    let start = design::start_tile(book.packs.iter().map(Arc::as_ref));
    for pack in book.packs.iter().rev() {
        if !pack.rules.tableau.is_empty() {
            return pack.rules.tableau.iter().map(|entry| starter(book, entry)).collect();
        }
        if let Some(tile) =
            TileRef::all_of(pack).find(|tile| start.is_some_and(|start| std::ptr::eq(tile.design(), start)))
        {
            return Ok(vec![Starter { tile, placement: Placement::default(), span: pack.id_span }]);
        }
    }
    Ok(Vec::new())
}

fn starter(book: &Rulebook, entry: &TableauTile) -> Result<Starter, Diagnostic> {
    let is_meant = |pack: &&Arc<CheckedPack>| {
        [Some(&pack.about.id), pack.stands_in_for.as_ref()]
            .into_iter()
            .flatten()
            .any(|id| fold(id) == fold(&entry.pack))
    };
    let mut tiles = book.packs.iter().filter(is_meant).flat_map(TileRef::all_of);
    let tile = tiles.find(|tile| fold(&tile.tile().id) == fold(&entry.tile)).ok_or_else(|| {
        let message = format!("the pack that stands in for `{}` has no tile `{}`", entry.pack, entry.tile);
        Diagnostic::new(Code::UnknownName, entry.span, message).help("give it that tile, or play without it")
    })?;
    let placement =
        Placement { at: entry.at.into(), rotation: Rotation::from_degrees(entry.rotation).unwrap_or_default() };
    Ok(Starter { tile, placement, span: entry.span })
}

/// Whether the tiles that a game starts with fit together, and there are enough of each.
pub(crate) fn check_tableau(book: Rulebook) -> Result<(), Diagnostic> {
    let starters = starters(&book)?;
    let lineup: Vec<_> = book.packs.iter().map(Arc::as_ref).collect();
    for (index, Starter { tile, span, .. }) in starters.iter().enumerate() {
        let copies = design::copies_in_play(&lineup, &tile.pack, tile.tile()) as usize;
        if starters[..index].iter().filter(|earlier| earlier.tile == *tile).count() >= copies {
            let message =
                format!("the tableau needs more of `{tile}` than the {} in play", words::counted(copies, "copy"));
            return Err(
                Diagnostic::new(Code::BadValue, *span, message).help("raise its `count`, or lay another tile here")
            );
        }
    }
    let kit = Kit::new(book, starters.iter().map(|starter| starter.tile.clone()));
    check_fit(Arc::new(kit), &starters, PieceId)
}

/// `piece` gives the id in `kit` of the starter with an index.
pub(super) fn check_fit(
    kit: Arc<Kit>,
    starters: &[Starter],
    piece: impl Fn(usize) -> PieceId,
) -> Result<(), Diagnostic> {
    let mut table = Table::new(Arc::clone(&kit), 0);
    for (index, Starter { tile, placement, span }) in starters.iter().enumerate() {
        let fits = |rotation| table.check_fit(&kit[piece(index)], Placement { rotation, ..*placement });
        let (problem, other) = match fits(placement.rotation) {
            Err(Misfit::Overlap { tile, .. }) => ("lies on", &starters[tile as usize]),
            Err(Misfit::Mismatch { other, .. }) => ("does not match", &starters[other.tile as usize]),
            _ => {
                table.lay(piece(index), *placement);
                continue;
            }
        };
        let help = match words::or(
            Rotation::ALL.into_iter().filter(|&rotation| fits(rotation).is_ok()).map(Rotation::degrees),
        ) {
            none if none.is_empty() => "lay it elsewhere, or lay another tile".into(),
            fitting => format!("it fits here with rotation = {fitting}"),
        };
        let message = format!("in the tableau, `{tile}` {problem} `{}`", other.tile);
        return Err(Diagnostic::new(Code::IllegalMove, *span, message).label(other.span, "laid here").help(help));
    }
    Ok(())
}
