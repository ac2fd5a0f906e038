//! A run into pages: where the rows and the footer go, and the backs behind the fronts.

use kurbo::{Affine, Line, Point, Rect, Size, Vec2};

use super::calibration::{self, calibration};
use super::footer::{THICKNESS, add_footer};
use super::grid::{self, Rows};
use super::run::Copy;
use super::setup::OVERLAP;
use super::{Imprint, Page, PrintRun, Setup, cut_marks};
use crate::diag::Error;
use crate::geometry::convex;
use crate::model::Shape;
use crate::paint::outset;
use crate::syntax::{Duplex, Make};

const MOST_PAGES: usize = 2000;

/// One way of dividing the printable area.
#[derive(Clone, Copy)]
struct Plan {
    tiles: Rect,
    footer: Rect,
    /// Whether the rows run down the page.
    is_turned: bool,
}

/// Every page of a job, in the order of printing.
pub(crate) fn pages(run: &PrintRun<'_>, setup: &Setup) -> Result<Vec<Page>, Error> {
    // The backs move by the offset, and must stay printable too.
    let printable = setup
        .paper
        .to_rect()
        .inflate(-setup.margin - setup.back_offset.x.abs(), -setup.margin - setup.back_offset.y.abs());
    let sides = if setup.duplex == Duplex::Off { 1 } else { 2 };
    let check_count = |sheets: usize| {
        let message = format!("this job has {} pages; the most is {MOST_PAGES}", sheets * sides);
        (sheets * sides <= MOST_PAGES).then_some(()).ok_or_else(|| {
            Error::new(message).help("print fewer --sets, choose tiles with --only, or use larger paper")
        })
    };
    let mut pages = Vec::new();
    match setup.make {
        Make::Singles => {
            check_count(run.copies.len())?;
            pages.extend(run.copies.iter().flat_map(|&copy| single(copy, setup)));
        }
        Make::Calibration if printable.size().min_side() < calibration::LEAST_SIDE => {
            return Err(Error::new("a calibration page does not fit on this paper")
                .help("use larger paper, or a smaller --margin"));
        }
        Make::Calibration => {
            let strip = plans(printable)[0].footer;
            pages.extend(calibration(setup));
            pages
                .iter_mut()
                .zip(["front", "back"])
                .for_each(|(page, side)| add_footer(page, strip, "Calibration", side));
        }
        Make::Sheets | Make::FoldOver | Make::Stickers => {
            let (plan, blocks) = best_plan(run, setup, printable)?;
            check_count(blocks.len())?;
            let frame = frame(plan, &blocks);
            for block in &blocks {
                let is_mixed = block.slots.iter().any(|slot| slot.copy.shape != block.slots[0].copy.shape);
                let advice = if is_mixed { ", cut into rows first" } else { "" };
                let position =
                    |offset: usize| format!("page {} of {}{advice}", pages.len() + offset, blocks.len() * sides);
                let [mut front, mut back] = sheet(block, frame, plan, setup);
                add_footer(&mut front, plan.footer, &run.title, &position(1));
                if setup.duplex != Duplex::Off {
                    add_footer(
                        &mut back,
                        flip(setup, setup.paper).transform_rect_bbox(plan.footer),
                        &run.title,
                        &position(2),
                    );
                }
                pages.extend([front, back].into_iter().take(sides));
            }
        }
    }
    if setup.gutter == 0.0 {
        pages.iter_mut().for_each(|page| overlap(&mut page.imprints));
    }
    Ok(pages)
}

fn plans(printable: Rect) -> [Plan; 4] {
    let below =
        (Rect { y1: printable.y1 - THICKNESS, ..printable }, Rect { y0: printable.y1 - THICKNESS, ..printable });
    let beside =
        (Rect { x1: printable.x1 - THICKNESS, ..printable }, Rect { x0: printable.x1 - THICKNESS, ..printable });
    [(below, false), (beside, false), (below, true), (beside, true)].map(|((tiles, footer), is_turned)| Plan {
        tiles,
        footer,
        is_turned,
    })
}

fn turned(size: Size, is_turned: bool) -> Size {
    if is_turned { Size::new(size.height, size.width) } else { size }
}

/// What the rows of all the pages fill.
fn extent(blocks: &[Rows]) -> Size {
    let cells = blocks.iter().flat_map(|block| &block.slots);
    cells.fold(Size::ZERO, |size, slot| {
        size.max(Size::new(slot.cell.x1, slot.fold.map_or(slot.cell.y1, |fold| 2.0 * fold - slot.cell.y0)))
    })
}

/// The plan with the fewest pages; then one with upright tiles, room for ticks, and a footer long enough to read.
fn best_plan(run: &PrintRun<'_>, setup: &Setup, printable: Rect) -> Result<(Plan, Vec<Rows>), Error> {
    let mut too_large = Shape::Square;
    let arranged = plans(printable).into_iter().filter_map(|plan| {
        let area = turned(plan.tiles.size(), plan.is_turned);
        let blocks = grid::arrange(&run.copies, setup, area).map_err(|shape| too_large = shape).ok()?;
        let is_cramped = (area - extent(&blocks)).min_side() < 3.0;
        let has_short_footer = plan.footer.size().max_side() < 150.0;
        Some(((blocks.len(), has_short_footer, plan.is_turned, is_cramped), plan, blocks))
    });
    arranged.min_by_key(|(rank, ..)| *rank).map(|(_, plan, blocks)| (plan, blocks)).ok_or_else(|| {
        let Setup { tile, paper, margin, .. } = *setup;
        Error::new(format!(
            "a {} tile with {tile} mm sides does not fit on {} × {} mm paper with a {margin} mm margin",
            too_large.name(),
            paper.width,
            paper.height
        ))
        .help("tiles are never shrunk to fit: use larger --paper, or a smaller --margin, --bleed or --tile-size")
    })
}

/// From a block to the page. It is the same for every page, so that a stack of them can be cut at once.
fn frame(plan: Plan, blocks: &[Rows]) -> Affine {
    let extent = extent(blocks);
    let spare = plan.tiles.size() - turned(extent, plan.is_turned);
    // A job of a few tiles stays at the top, which leaves the rest of the paper for something else.
    let corner = plan.tiles.origin() + Vec2::new((spare.width / 2.0).min(12.0), (spare.height / 2.0).min(12.0));
    let turn = if plan.is_turned { Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, extent.width]) } else { Affine::IDENTITY };
    Affine::translate(corner.to_vec2()) * turn
}

fn imprint(face: usize, shape: Shape, transform: Affine, cell: Rect, setup: &Setup) -> Imprint {
    let outline = |outward: f64| {
        outset(shape, outward / setup.tile).into_iter().map(|point| transform * point).collect::<Vec<_>>()
    };
    Imprint {
        face,
        transform,
        trim: outline(-setup.crop),
        clip: convex::within(outline(setup.bleed - setup.crop), cell),
    }
}

/// The same imprint as another face, moved by a mirroring.
fn behind(front: &Imprint, face: usize, mirror: Affine) -> Imprint {
    let moved = |outline: &[Point]| outline.iter().map(|&point| mirror * point).collect();
    Imprint { face, transform: mirror * front.transform, trim: moved(&front.trim), clip: moved(&front.clip) }
}

/// From a place on the front of the paper to the place behind it.
fn flip(setup: &Setup, paper: Size) -> Affine {
    // A print shop's pages turn like a book's, whatever the tile's shape.
    let is_upright = paper.height >= paper.width || setup.make == Make::Singles;
    let axis = if (setup.duplex == Duplex::Long) == is_upright { Vec2::new(0.0, 1.0) } else { Vec2::new(1.0, 0.0) };
    Affine::translate(setup.back_offset) * Affine::reflect(paper.to_rect().center(), axis)
}

/// A front and its back. The back has no marks: they would show on tiles wherever the printer drifts.
fn sheet(block: &Rows, frame: Affine, plan: Plan, setup: &Setup) -> [Page; 2] {
    let [mut front, mut back] = [(); 2].map(|()| Page { size: setup.paper, ..Page::default() });
    let mut folds: Vec<Line> = Vec::new();
    for slot in &block.slots {
        let face = imprint(
            slot.copy.front,
            slot.copy.shape,
            frame * slot.transform,
            frame.transform_rect_bbox(slot.cell),
            setup,
        );
        match (slot.copy.back, slot.fold) {
            (Some(reverse), Some(fold)) => {
                let line = frame * Line::new((slot.cell.x0, fold), (slot.cell.x1, fold));
                front.imprints.push(behind(&face, reverse, Affine::reflect(line.p0, line.p1 - line.p0)));
                let dash = |index: u32| {
                    Line::new(
                        line.p0.lerp(line.p1, f64::from(index) / 8.0 + 0.03),
                        line.p0.lerp(line.p1, f64::from(index) / 8.0 + 0.09),
                    )
                };
                folds.extend((0..8).map(dash));
            }
            (Some(reverse), None) => back.imprints.push(behind(&face, reverse, flip(setup, setup.paper))),
            (None, _) => {}
        }
        front.imprints.push(face);
    }
    front.lines = cut_marks::cut_marks(setup.marks, &front.imprints, plan.tiles.inflate(-0.1, -0.1), setup.bleed);
    if setup.make == Make::FoldOver {
        // The edges along the fold are not cut until the strip is glued, so their marks would mislead.
        let is_beside_fold = |line: &Line, dash: &Line| {
            let across = (dash.p1 - dash.p0).normalize().turn_90();
            [line.p0, line.p1].iter().all(|&end| across.dot(end - dash.p0).abs() < setup.core / 2.0 + 0.01)
                && across.dot(line.p1 - line.p0).abs() < 0.01
        };
        front.lines.retain(|line| !folds.iter().any(|dash| is_beside_fold(line, dash)));
        front.lines.extend(folds);
    }
    [front, back]
}

/// A page that is one tile and its bleed, and then its back if there is one.
fn single(copy: Copy, setup: &Setup) -> Vec<Page> {
    let trim_box =
        Rect::from_origin_size((setup.bleed, setup.bleed), Size::new(copy.shape.spaces() as f64, 1.0) * setup.tile);
    let whole = trim_box.inflate(setup.bleed, setup.bleed);
    let transform = Affine::translate(trim_box.origin().to_vec2()) * Affine::scale(setup.tile);
    let front = imprint(copy.front, copy.shape, transform, whole, setup);
    let back =
        copy.back.map(|face| behind(&front, face, Affine::translate(-setup.back_offset) * flip(setup, whole.size())));
    let page =
        |imprint| Page { size: whole.size(), imprints: vec![imprint], trim_box: Some(trim_box), ..Page::default() };
    [Some(front), back].into_iter().flatten().map(page).collect()
}

/// Lets each imprint run on under the later ones that it meets.
fn overlap(imprints: &mut [Imprint]) {
    let bounds: Vec<Rect> = imprints.iter().map(|imprint| convex::bounds(&imprint.clip)).collect();
    for index in 0..imprints.len() {
        let is_covered = |point: Point| {
            let mut later = (index + 1..imprints.len()).filter(|&other| bounds[other].contains(point));
            later.any(|other| {
                convex::edges(&imprints[other].clip).all(|(edge, inward)| inward.dot(point - edge.p0) > 0.0)
            })
        };
        let moved = convex::edges(&imprints[index].clip).map(|(edge, inward)| {
            let is_hidden =
                [0.1, 0.5, 0.9].iter().all(|&along| is_covered(edge.p0.lerp(edge.p1, along) - inward * 0.01));
            (edge.midpoint() - inward * if is_hidden { OVERLAP } else { 0.0 }, inward)
        });
        let moved: Vec<(Point, Vec2)> = moved.collect();
        // A moved diagonal stays within the imprint's bounds, or its tips would show beside it.
        let reach = moved.iter().fold(bounds[index], |reach, &(middle, _)| reach.union_pt(middle));
        imprints[index].clip = moved
            .into_iter()
            .fold(convex::corners(reach), |outline, (middle, inward)| convex::cut(&outline, middle, inward));
    }
}
