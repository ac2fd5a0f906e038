//! Packs into pages to print.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::{Failure, Progress, draw_all};
use crate::design::{self, CheckedPack};
use crate::diag::Error;
use crate::language::Language;
use crate::model::Component;
use crate::paint::{Art, Theme};
use crate::print::{self, Page, PrintRun, Selection, Setup};
use crate::syntax::{Make, PrintSettings};
use crate::text::fold;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SheetFormat {
    /// One file. The others are a file for each page.
    Pdf,
    Png,
    Svg,
    /// SVG for a cutting machine.
    Cuts,
}

pub(crate) struct SheetSettings {
    pub format: SheetFormat,
    pub theme: Theme,
    /// The tiles and pieces to print, if not all.
    pub only: Vec<String>,
    pub sets: u32,
    /// Whether a set has one of each design, whatever its count.
    pub one_each: bool,
    /// Whether each copy of a drawn design is decorated in its own way.
    pub vary_copies: bool,
    /// These go before the packs' own `[print]` tables.
    pub print: PrintSettings,
}

/// What a job has printed.
pub(crate) struct Printed {
    pub setup: Setup,
    pub tiles: usize,
    pub components: usize,
    pub pages: usize,
}

/// Takes each file with its number, from 1, in any order. Only a few pages are ever in memory.
/// A PDF comes in pieces, in their order, which all have the number 1.
type Outlet<'a> = &'a (dyn Fn(usize, Vec<u8>) -> Result<(), Error> + Sync);

impl SheetSettings {
    /// Everything once, as the packs say.
    pub fn pdf(theme: Theme) -> Self {
        let print = PrintSettings::default();
        Self { format: SheetFormat::Pdf, theme, only: Vec::new(), sets: 1, one_each: false, vary_copies: false, print }
    }
}

pub(crate) fn sheet(
    packs: &[Arc<CheckedPack>],
    settings: &SheetSettings,
    language: &Language,
    progress: &dyn Progress,
    outlet: Outlet<'_>,
) -> Result<Printed, Failure> {
    let setup = Setup::new(&packs.iter().fold(settings.print.clone(), |print, pack| print.or(&pack.print)))?;
    setup.refuse_idle_flags(&settings.print)?;
    let named: Vec<&CheckedPack> = packs.iter().map(Arc::as_ref).collect();
    let boxed: Vec<_> =
        packs.iter().map(|pack| pack.boxed(&named).map_or_else(|| Arc::clone(pack), Arc::new)).collect();
    let run = print_run(&boxed, settings, &setup, language)?;
    let mut pages = print::pages(&run, &setup, language)?;
    match settings.format {
        SheetFormat::Png => print::png::check_size(&pages, setup.tile, setup.dpi)?,
        // The backs are cut with their fronts.
        SheetFormat::Cuts if setup.has_backs() => pages = pages.into_iter().step_by(2).collect(),
        _ => {}
    }
    let faces = if settings.format == SheetFormat::Cuts { &[] } else { run.faces_for(&setup) };
    let arts = draw_all(faces, progress, |face| face.paint(&settings.theme, language, &setup))?;

    let step = progress.stage("Writing pages", pages.len());
    let put = |index: usize, bytes: Vec<u8>| outlet(index + 1, bytes).inspect(|()| step());
    let numbered = pages.par_iter().enumerate();
    match settings.format {
        SheetFormat::Pdf => {
            let pdf = print::pdf::document(&pages, &arts, &run.title, setup.side_pixels(), &step)?;
            let step = progress.stage("Writing paintings", pdf.painting_count());
            pdf.write(&|piece| outlet(1, piece), &step)?;
        }
        SheetFormat::Svg => numbered
            .try_for_each(|(index, page)| put(index, print::svg::page(page, &arts, setup.side_pixels())?.into()))?,
        SheetFormat::Cuts => numbered.try_for_each(|(index, page)| put(index, print::svg::cuts(page).into()))?,
        SheetFormat::Png => png_pages(&pages, &arts, setup.dpi, &put)?,
    }
    let [tiles, components] = run.counts();
    Ok(Printed { tiles, components, pages: pages.len(), setup })
}

/// The same for a PDF that is wanted whole.
pub(crate) fn sheet_in_memory(
    packs: &[Arc<CheckedPack>],
    settings: &SheetSettings,
    language: &Language,
    progress: &dyn Progress,
) -> Result<Vec<u8>, Failure> {
    let pdf = Mutex::new(Vec::new());
    sheet(packs, settings, language, progress, &|_, piece| {
        pdf.lock().unwrap_or_else(PoisonError::into_inner).extend(piece);
        Ok(())
    })?;
    Ok(pdf.into_inner().unwrap_or_else(PoisonError::into_inner))
}

fn print_run<'a>(
    packs: &'a [Arc<CheckedPack>],
    settings: &SheetSettings,
    setup: &Setup,
    language: &Language,
) -> Result<PrintRun<'a>, Error> {
    if settings.format == SheetFormat::Cuts && matches!(setup.make, Make::FoldOver | Make::Calibration) {
        return Err(Error::new("fold-over and calibration sheets are not cut by machine")
            .help("leave out --cutter, or give --make sheets"));
    }
    PrintRun::new(&select(packs, settings)?, settings.sets, setup.has_backs(), settings.vary_copies, language)
}

fn select<'a>(packs: &'a [Arc<CheckedPack>], settings: &SheetSettings) -> Result<Selection<'a>, Error> {
    let only = &settings.only;
    let names = |name: &String, pack: &CheckedPack, component: &Component| {
        [component.id.clone(), format!("{}/{}", fold(&pack.about.id), component.id)].contains(&fold(name).into_owned())
    };
    let all = packs.iter().flat_map(|pack| pack.components.iter().map(move |component| (&**pack, component)));
    let is_wanted =
        |&(pack, component): &(_, _)| only.is_empty() || only.iter().any(|name| names(name, pack, component));
    let components = Vec::from_iter(all.filter(is_wanted));
    let is_only_a_piece = |name: &&String| {
        components.iter().any(|&(pack, component)| names(name, pack, component))
            && design::select(packs, std::slice::from_ref(name)).is_err()
    };
    let tiles = Vec::from_iter(only.iter().filter(|name| !is_only_a_piece(name)).cloned());
    let designs = if tiles.is_empty() && !only.is_empty() { Vec::new() } else { design::select(packs, &tiles)? };
    // What is out of the run is still printed once if it is asked for by name.
    let in_a_set = |count: u32| if settings.one_each { 1 } else { count.max(u32::from(!only.is_empty())) };
    Ok(Selection {
        designs: designs.into_iter().map(|(pack, design)| (pack, design, in_a_set(design.tile.count))).collect(),
        components: components.into_iter().map(|(pack, it)| (pack, it, in_a_set(it.count))).collect(),
    })
}

/// Works on as many pages at once as the pixels of their tiles allow. `put` takes each page's index.
fn png_pages(pages: &[Page], arts: &[Art], dpi: f64, put: Outlet<'_>) -> Result<(), Error> {
    let mut done = 0;
    while done < pages.len() {
        let group = &pages[done..done + print::png::group_length(&pages[done..], dpi)];
        let sprites = print::png::Sprites::draw(group, arts, dpi)?;
        group.par_iter().enumerate().try_for_each(|(index, page)| {
            put(done + index, sprites.page(page).map_err(|error| Error::new(format!("cannot make a PNG: {error}")))?)
        })?;
        done += group.len();
    }
    Ok(())
}
