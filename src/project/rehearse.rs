//! Trying what printing and exporting will try, so that a pack which passes `check` can be printed.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Loader, Progress};
use crate::design::{self, CheckedPack, Design};
use crate::diag::{Code, Diagnostic, Error};
use crate::layout::{self, Widths};
use crate::lint;
use crate::print::{self, PrintRun, Selection, Setup};

/// Notes what stands between a pack without errors and its sheets or exports.
pub(super) fn rehearse(loader: &mut Loader, pack: &Arc<CheckedPack>, progress: &dyn Progress) -> Result<(), Error> {
    let printed = loader.print_theme(std::slice::from_ref(pack))?.map(|theme| theme.widths());
    let printed = printed.filter(|&widths| widths != Widths::default());
    let step = progress.stage("Drawing tiles", pack.designs.len());
    let attempt = |design| {
        step();
        try_layouts(design, printed)
    };
    for (design, outcome) in pack.designs.iter().zip(pack.designs.par_iter().map(attempt).collect::<Vec<_>>()) {
        match outcome {
            Ok(warnings) => loader.note_on(pack, &design.tile, warnings),
            Err(fault) => loader.note([fault]),
        }
    }
    loader.note(try_print_table(pack));
    Ok(())
}

/// `printed` are the widths of the theme in `[print]`, if they are not the usual ones. Gives the warnings.
fn try_layouts(design: &Design, printed: Option<Widths>) -> Result<Vec<Diagnostic>, Diagnostic> {
    let layout = layout::lay_out(design, Widths::default()).map_err(|fault| match design.tile.image {
        Some(_) => fault.help("its `image` prints, but exports need the outlines"),
        None => fault,
    })?;
    // A painting takes the place of the theme's drawing.
    if let Some(widths) = printed.filter(|_| design.tile.image.is_none()) {
        layout::lay_out(design, widths)
            .map_err(|fault| fault.help("it fits at the usual widths, but not at those of the theme in [print]"))?;
    }
    Ok(lint::strays(&design.tile, &layout))
}

/// Arranges one tile of each shape, and one of each piece. How many make too long a job is for `sheet` to say.
fn try_print_table(pack: &Arc<CheckedPack>) -> Option<Diagnostic> {
    let table = pack.print_span?;
    let error = arrange(pack).err()?;
    // The advice names the flags of `sheet`, and the table's keys have the same names.
    let advice = error.advice().unwrap_or_default().replace("--", "");
    Some(Diagnostic::new(Code::BadValue, table, error.to_string()).help(advice))
}

fn arrange(pack: &Arc<CheckedPack>) -> Result<(), Error> {
    let setup = Setup::new(&pack.print)?;
    let mut designs = design::select(std::slice::from_ref(pack), &[])?;
    let mut shapes = Vec::new();
    designs.retain(|(_, design)| {
        let is_new = design.tile.count > 0 && !shapes.contains(&design.tile.shape);
        shapes.extend(is_new.then_some(design.tile.shape));
        is_new
    });
    let components = pack.components.iter().filter(|component| component.count > 0);
    let mut selection = Selection {
        designs: designs.into_iter().map(|(pack, design)| (pack, design, 1)).collect(),
        components: components.map(|component| (&**pack, component, 1)).collect(),
    };
    // On label stock, what is too large for a label is printed in another job.
    if pack.print.pitch.is_some() {
        selection.designs.retain(|(_, design, _)| design.tile.shape.space_count() == 1);
        selection.components.clear();
    }
    if selection.designs.is_empty() && selection.components.is_empty() {
        return Ok(());
    }
    let language = pack.own_language();
    let pages = print::pages(&PrintRun::new(&selection, 1, setup.has_backs(), false, &language)?, &setup, &language)?;
    // A table that gives a resolution may mean to make PNG pages.
    if pack.print.dpi.is_some() {
        print::png::check_size(&pages, setup.tile, setup.dpi)?;
    }
    Ok(())
}
