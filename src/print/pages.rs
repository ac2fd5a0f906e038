//! A run into pages, with the backs behind the fronts. Lengths are in millimetres.

use kurbo::{Affine, Line, Rect, Size, Vec2};

use super::calibration::calibration;
use super::cut_marks::cut_marks;
use super::footer::add_footer;
use super::grid::Rows;
use super::imprint::{Imprint, overlap};
use super::plan::PagePlan;
use super::run::Cutout;
use super::{Page, PrintRun, Setup, label_stock};
use crate::diag::Error;
use crate::language::{Language, phrase};
use crate::syntax::{Duplex, Make};

const MOST_PAGES: usize = 2000;
/// Keeps the width of a cut mark inside the printable area.
const MARK_INSET: f64 = 0.1;
/// The dashes that mark the fold beside one tile.
const FOLD_DASHES: u32 = 8;
/// Where a dash begins and ends after its place, as shares of the tile's width.
const DASH: [f64; 2] = [0.03, 0.09];
/// Lines nearer to each other than this differ only by rounding.
const SAME_LINE: f64 = 0.01;

/// Every page of a job, in the order of printing.
pub(crate) fn pages(run: &PrintRun<'_>, setup: &Setup, language: &Language) -> Result<Vec<Page>, Error> {
    let Setup { paper, margins, .. } = *setup;
    let mut printable = Rect::new(margins.x0, margins.y0, paper.width - margins.x1, paper.height - margins.y1);
    if setup.duplex != Duplex::Off && printable.width() > 0.0 && printable.height() > 0.0 {
        // The backs lie mirrored and move by the offset, and must stay printable too.
        let mirror = Affine::translate(-setup.back_offset) * flip(setup, setup.paper);
        printable = printable.intersect(mirror.transform_rect_bbox(printable));
        printable = printable.inflate(-setup.back_offset.x.abs(), -setup.back_offset.y.abs());
    }
    let mut pages = match setup.make {
        Make::Singles => {
            count_pages(run.copies.len(), setup)?;
            run.copies.iter().flat_map(|&copy| single(copy, setup)).collect()
        }
        Make::Calibration => calibration(setup, printable, language)?,
        Make::Sheets | Make::FoldOver | Make::Stickers => sheets(run, setup, printable, language)?,
    };
    if setup.gutter == 0.0 {
        for page in &mut pages {
            overlap(&mut page.imprints);
        }
    }
    Ok(pages)
}

/// The pages on so many pieces of paper, unless they are too many.
fn count_pages(sheets: usize, setup: &Setup) -> Result<usize, Error> {
    let count = if setup.duplex == Duplex::Off { sheets } else { 2 * sheets };
    if count > MOST_PAGES {
        return Err(Error::new(format!("this job has {count} pages; the most is {MOST_PAGES}"))
            .help("print fewer --sets, choose tiles with --only, or use larger paper"));
    }
    Ok(count)
}

fn sheets(run: &PrintRun<'_>, setup: &Setup, printable: Rect, language: &Language) -> Result<Vec<Page>, Error> {
    let (blocks, frame, area, footer) = match setup.stock {
        Some(stock) => {
            let (blocks, footer) = label_stock::arrange(&run.copies, stock, setup)?;
            (blocks, Affine::IDENTITY, setup.paper.to_rect(), footer)
        }
        None => {
            let (plan, blocks) = PagePlan::best(run, setup, printable)?;
            let frame = plan.frame(&blocks);
            (blocks, frame, plan.tiles, Some(plan.footer))
        }
    };
    let (count, mut pages) = (count_pages(blocks.len(), setup)?, Vec::new());
    for block in &blocks {
        let is_mixed = block.slots.iter().any(|slot| slot.copy.blank != block.slots[0].copy.blank);
        let mut add = |mut page: Page, footer: Option<Rect>| {
            let mut position = phrase!("page-of", page = pages.len() + 1, pages = count);
            if is_mixed && setup.stock.is_none() {
                position = phrase!("rows-first", page = position);
            }
            if let Some(footer) = footer {
                add_footer(&mut page, footer, &run.title, &run.fonts, &language.say(&position), language);
            }
            pages.push(page);
        };
        let [front, back] = sheet(block, frame, area, setup);
        add(front, footer);
        if setup.duplex != Duplex::Off {
            add(back, footer.map(|footer| flip(setup, setup.paper).transform_rect_bbox(footer)));
        }
    }
    Ok(pages)
}

/// From a place on the front of the paper to the place behind it.
fn flip(setup: &Setup, paper: Size) -> Affine {
    // A print shop's pages turn like a book's, whatever the tile's shape.
    let is_upright = paper.height >= paper.width || setup.make == Make::Singles;
    let axis = if (setup.duplex == Duplex::Long) == is_upright { Vec2::new(0.0, 1.0) } else { Vec2::new(1.0, 0.0) };
    Affine::translate(setup.back_offset) * Affine::reflect(paper.to_rect().center(), axis)
}

/// A front and its back. The back has no marks: they would show on tiles wherever the printer drifts.
fn sheet(block: &Rows, frame: Affine, area: Rect, setup: &Setup) -> [Page; 2] {
    let (mut front, mut back) = (Page::blank(setup.paper), Page::blank(setup.paper));
    let mut dashes: Vec<Line> = Vec::new();
    for slot in &block.slots {
        let cell = frame.transform_rect_bbox(slot.cell);
        let face = Imprint::new(slot.copy.front, slot.copy.blank, frame * slot.transform, cell, setup);
        match (slot.copy.back, slot.fold) {
            (Some(reverse), Some(fold)) => {
                let fold = frame * Line::new((slot.cell.x0, fold), (slot.cell.x1, fold));
                front.imprints.push(face.behind(reverse, Affine::reflect(fold.p0, fold.p1 - fold.p0)));
                dashes.extend(dashed(fold));
            }
            (Some(reverse), None) => back.imprints.push(face.behind(reverse, flip(setup, setup.paper))),
            (None, _) => {}
        }
        front.imprints.push(face);
    }
    front.lines = cut_marks(setup.marks, &front.imprints, area.inflate(-MARK_INSET, -MARK_INSET), setup.bleed);
    // The edges along a fold are not cut until the strip is glued, so their marks would mislead.
    front.lines.retain(|&mark| !dashes.iter().any(|&dash| runs_beside(mark, dash, setup.core / 2.0)));
    front.lines.extend(dashes);
    [front, back]
}

fn dashed(line: Line) -> impl Iterator<Item = Line> {
    (0..FOLD_DASHES).map(move |index| {
        let [from, to] = DASH.map(|share| line.p0.lerp(line.p1, f64::from(index) / f64::from(FOLD_DASHES) + share));
        Line::new(from, to)
    })
}

/// Whether a line is parallel to another, and no more than `gap` to its side.
fn runs_beside(line: Line, other: Line, gap: f64) -> bool {
    let across = (other.p1 - other.p0).normalize().turn_90();
    across.dot(line.p1 - line.p0).abs() < SAME_LINE
        && [line.p0, line.p1].iter().all(|&end| across.dot(end - other.p0).abs() < gap + SAME_LINE)
}

/// A page that is one tile and its bleed, and then its back if there is one.
fn single(copy: Cutout, setup: &Setup) -> Vec<Page> {
    let size = copy.blank.size() * setup.scale(copy.blank);
    let trim_box = Rect::from_origin_size((setup.bleed, setup.bleed), size);
    let whole = trim_box.inflate(setup.bleed, setup.bleed);
    let transform = Affine::translate(trim_box.origin().to_vec2()) * Affine::scale(setup.scale(copy.blank));
    let page = |imprint| Page { imprints: vec![imprint], trim_box: Some(trim_box), ..Page::blank(whole.size()) };
    let front = Imprint::new(copy.front, copy.blank, transform, whole, setup);
    let Some(reverse) = copy.back else { return vec![page(front)] };
    let back = front.behind(reverse, Affine::translate(-setup.back_offset) * flip(setup, whole.size()));
    vec![page(front), page(back)]
}
