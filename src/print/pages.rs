//! A deck into pages: where the rows and the footer go, and the backs behind the fronts.

use kurbo::{Affine, Line, Point, Rect, Size, Vec2};

use super::calibration::{self, calibration};
use super::deck::Copy;
use super::footer::{THICKNESS, add_footer};
use super::grid::{self, Block};
use super::settings::Duplex;
use super::{Deck, Job, Make, Page, Piece, convex, cut_marks};
use crate::Error;
use crate::model::Shape;
use crate::paint::outset;

const MOST_PAGES: usize = 2000;
/// A butted tile runs this far under the next, since a viewer shows paper between two edges that merely meet.
pub(super) const OVERLAP: f64 = 0.25;

/// One way of dividing the printable area.
#[derive(Clone, Copy)]
struct Plan {
    tiles: Rect,
    footer: Rect,
    /// Whether the rows run down the page.
    is_turned: bool,
}

/// Every page of a job, in the order of printing.
pub(crate) fn pages(deck: &Deck<'_>, job: &Job) -> Result<Vec<Page>, Error> {
    // The backs move by the offset, and must stay printable too.
    let printable =
        job.paper.to_rect().inflate(-job.margin - job.back_offset.x.abs(), -job.margin - job.back_offset.y.abs());
    let sides = if job.duplex == Duplex::Off { 1 } else { 2 };
    let check_count = |sheets: usize| {
        let message = format!("this job has {} pages; the most is {MOST_PAGES}", sheets * sides);
        (sheets * sides <= MOST_PAGES).then_some(()).ok_or_else(|| {
            Error::new(message).help("print fewer --sets, choose tiles with --only, or use larger paper")
        })
    };
    let mut pages = Vec::new();
    match job.make {
        Make::Singles => {
            check_count(deck.copies.len())?;
            pages.extend(deck.copies.iter().flat_map(|&copy| single(copy, job)));
        }
        Make::Calibration if printable.size().min_side() < calibration::LEAST_SIDE => {
            return Err(Error::new("a calibration page does not fit on this paper")
                .help("use larger paper, or a smaller --margin"));
        }
        Make::Calibration => {
            let strip = plans(printable)[0].footer;
            pages.extend(calibration(job));
            pages
                .iter_mut()
                .zip(["front", "back"])
                .for_each(|(page, side)| add_footer(page, strip, "Calibration", side));
        }
        Make::Sheets | Make::FoldOver | Make::Stickers => {
            let (plan, blocks) = best_plan(deck, job, printable)?;
            check_count(blocks.len())?;
            let frame = frame(plan, &blocks);
            for block in &blocks {
                let is_mixed = block.slots.iter().any(|slot| slot.copy.shape != block.slots[0].copy.shape);
                let advice = if is_mixed { ", cut into rows first" } else { "" };
                let position =
                    |offset: usize| format!("page {} of {}{advice}", pages.len() + offset, blocks.len() * sides);
                let [mut front, mut back] = sheet(block, frame, plan, job);
                add_footer(&mut front, plan.footer, &deck.title, &position(1));
                if job.duplex != Duplex::Off {
                    add_footer(
                        &mut back,
                        flip(job, job.paper).transform_rect_bbox(plan.footer),
                        &deck.title,
                        &position(2),
                    );
                }
                pages.extend([front, back].into_iter().take(sides));
            }
        }
    }
    if job.gutter == 0.0 {
        pages.iter_mut().for_each(|page| overlap(&mut page.pieces));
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
fn extent(blocks: &[Block]) -> Size {
    let cells = blocks.iter().flat_map(|block| &block.slots);
    cells.fold(Size::ZERO, |size, slot| {
        size.max(Size::new(slot.cell.x1, slot.fold.map_or(slot.cell.y1, |fold| 2.0 * fold - slot.cell.y0)))
    })
}

/// The plan with the fewest pages; then one with upright tiles, room for ticks, and a footer long enough to read.
fn best_plan(deck: &Deck<'_>, job: &Job, printable: Rect) -> Result<(Plan, Vec<Block>), Error> {
    let mut too_large = Shape::Square;
    let arranged = plans(printable).into_iter().filter_map(|plan| {
        let area = turned(plan.tiles.size(), plan.is_turned);
        let blocks = grid::arrange(&deck.copies, job, area).map_err(|shape| too_large = shape).ok()?;
        let is_cramped = (area - extent(&blocks)).min_side() < 3.0;
        let has_short_footer = plan.footer.size().max_side() < 150.0;
        Some(((blocks.len(), has_short_footer, plan.is_turned, is_cramped), plan, blocks))
    });
    arranged.min_by_key(|(rank, ..)| *rank).map(|(_, plan, blocks)| (plan, blocks)).ok_or_else(|| {
        let Job { tile, paper, margin, .. } = *job;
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
fn frame(plan: Plan, blocks: &[Block]) -> Affine {
    let extent = extent(blocks);
    let spare = plan.tiles.size() - turned(extent, plan.is_turned);
    // A job of a few tiles stays at the top, which leaves the rest of the paper for something else.
    let corner = plan.tiles.origin() + Vec2::new((spare.width / 2.0).min(12.0), (spare.height / 2.0).min(12.0));
    let turn = if plan.is_turned { Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, extent.width]) } else { Affine::IDENTITY };
    Affine::translate(corner.to_vec2()) * turn
}

fn piece(face: usize, shape: Shape, transform: Affine, cell: Rect, job: &Job) -> Piece {
    let outline =
        |outward: f64| outset(shape, outward / job.tile).into_iter().map(|point| transform * point).collect::<Vec<_>>();
    Piece { face, transform, trim: outline(-job.crop), clip: convex::within(outline(job.bleed - job.crop), cell) }
}

/// The same piece as another face, moved by a mirroring.
fn behind(front: &Piece, face: usize, mirror: Affine) -> Piece {
    let moved = |outline: &[Point]| outline.iter().map(|&point| mirror * point).collect();
    Piece { face, transform: mirror * front.transform, trim: moved(&front.trim), clip: moved(&front.clip) }
}

/// From a place on the front of the paper to the place behind it.
fn flip(job: &Job, paper: Size) -> Affine {
    // A print shop's pages turn like a book's, whatever the tile's shape.
    let is_upright = paper.height >= paper.width || job.make == Make::Singles;
    let axis = if (job.duplex == Duplex::Long) == is_upright { Vec2::new(0.0, 1.0) } else { Vec2::new(1.0, 0.0) };
    Affine::translate(job.back_offset) * Affine::reflect(paper.to_rect().center(), axis)
}

/// A front and its back. The back has no marks: they would show on tiles wherever the printer drifts.
fn sheet(block: &Block, frame: Affine, plan: Plan, job: &Job) -> [Page; 2] {
    let [mut front, mut back] = [(); 2].map(|()| Page { size: job.paper, ..Page::default() });
    let mut folds: Vec<Line> = Vec::new();
    for slot in &block.slots {
        let face =
            piece(slot.copy.front, slot.copy.shape, frame * slot.transform, frame.transform_rect_bbox(slot.cell), job);
        match (slot.copy.back, slot.fold) {
            (Some(reverse), Some(fold)) => {
                let line = frame * Line::new((slot.cell.x0, fold), (slot.cell.x1, fold));
                front.pieces.push(behind(&face, reverse, Affine::reflect(line.p0, line.p1 - line.p0)));
                let dash = |index: u32| {
                    Line::new(
                        line.p0.lerp(line.p1, f64::from(index) / 8.0 + 0.03),
                        line.p0.lerp(line.p1, f64::from(index) / 8.0 + 0.09),
                    )
                };
                folds.extend((0..8).map(dash));
            }
            (Some(reverse), None) => back.pieces.push(behind(&face, reverse, flip(job, job.paper))),
            (None, _) => {}
        }
        front.pieces.push(face);
    }
    front.lines = cut_marks::cut_marks(job.marks, &front.pieces, plan.tiles.inflate(-0.1, -0.1), job.bleed);
    if job.make == Make::FoldOver {
        // The edges along the fold are not cut until the strip is glued, so their marks would mislead.
        let is_beside_fold = |line: &Line, dash: &Line| {
            let across = (dash.p1 - dash.p0).normalize().turn_90();
            [line.p0, line.p1].iter().all(|&end| across.dot(end - dash.p0).abs() < job.core / 2.0 + 0.01)
                && across.dot(line.p1 - line.p0).abs() < 0.01
        };
        front.lines.retain(|line| !folds.iter().any(|dash| is_beside_fold(line, dash)));
        front.lines.extend(folds);
    }
    [front, back]
}

/// A page that is one tile and its bleed, and then its back if there is one.
fn single(copy: Copy, job: &Job) -> Vec<Page> {
    let trim_box =
        Rect::from_origin_size((job.bleed, job.bleed), Size::new(copy.shape.spaces() as f64, 1.0) * job.tile);
    let whole = trim_box.inflate(job.bleed, job.bleed);
    let transform = Affine::translate(trim_box.origin().to_vec2()) * Affine::scale(job.tile);
    let front = piece(copy.front, copy.shape, transform, whole, job);
    let back =
        copy.back.map(|face| behind(&front, face, Affine::translate(-job.back_offset) * flip(job, whole.size())));
    let page = |piece| Page { size: whole.size(), pieces: vec![piece], trim_box: Some(trim_box), ..Page::default() };
    [Some(front), back].into_iter().flatten().map(page).collect()
}

/// Lets each piece run on under the later ones that it meets.
fn overlap(pieces: &mut [Piece]) {
    let bounds: Vec<Rect> = pieces.iter().map(|piece| convex::bounds(&piece.clip)).collect();
    for index in 0..pieces.len() {
        let is_covered = |point: Point| {
            let mut later = (index + 1..pieces.len()).filter(|&other| bounds[other].contains(point));
            later
                .any(|other| convex::edges(&pieces[other].clip).all(|(edge, inward)| inward.dot(point - edge.p0) > 0.0))
        };
        let moved = convex::edges(&pieces[index].clip).map(|(edge, inward)| {
            let is_hidden =
                [0.1, 0.5, 0.9].iter().all(|&along| is_covered(edge.p0.lerp(edge.p1, along) - inward * 0.01));
            (edge.midpoint() - inward * if is_hidden { OVERLAP } else { 0.0 }, inward)
        });
        let moved: Vec<(Point, Vec2)> = moved.collect();
        // A moved diagonal stays within the piece's bounds, or its tips would show beside it.
        let reach = moved.iter().fold(bounds[index], |reach, &(middle, _)| reach.union_pt(middle));
        pieces[index].clip = moved
            .into_iter()
            .fold(convex::corners(reach), |outline, (middle, inward)| convex::cut(&outline, middle, inward));
    }
}
