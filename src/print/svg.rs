//! Pages as SVG, in millimetres.

use kurbo::{Affine, BezPath, Point};

use super::imprint::moved;
use super::page::{CUTS_SIGNATURE, LINE_MM, Page, SIGNATURE};
use crate::diag::Diagnostic;
use crate::geometry::convex;
use crate::model::Color;
use crate::paint::canvas::{Canvas, fill, stroke};
use crate::paint::{Art, Detail, Effect};

/// The canvas counts in sides. On a page, one of its sides is this many millimetres.
const SIDE_MM: f64 = 100.0;

/// A page that holds each of its designs once, and its lettering as outlines.
pub(crate) fn page(page: &Page, arts: &[Art], side_pixels: f64) -> Result<String, Diagnostic> {
    let (mut canvas, to_canvas) = (Canvas::default(), Affine::scale(1.0 / SIDE_MM));
    let frame = to_canvas.transform_rect_bbox(page.size.to_rect());
    canvas.remark(SIGNATURE);
    canvas.polygon(&convex::corners(frame), fill(Color::WHITE));
    for imprint in &page.imprints {
        canvas.clipped(&moved(&imprint.clip, to_canvas), |canvas| {
            canvas.transformed(to_canvas * imprint.transform, |canvas| {
                canvas.art(Effect::Shared(format!("face-{}", imprint.face)), &arts[imprint.face])
            });
        });
    }
    let mut lines = BezPath::new();
    for line in &page.lines {
        lines.move_to(to_canvas * line.p0);
        lines.line_to(to_canvas * line.p1);
    }
    canvas.path(&lines, stroke(Color::BLACK, LINE_MM / SIDE_MM).cut_square());
    for label in &page.labels {
        let lettering = label.lettering();
        let transform = to_canvas * label.transform * to_canvas.inverse();
        canvas.transformed(transform, |canvas| {
            lettering.draw(canvas, Point::ZERO, label.size / SIDE_MM, fill(Color::BLACK))
        });
    }
    canvas.into_document(frame, page.size, "mm").text_with(Detail::Vectors(side_pixels))
}

/// A page's cuts for a cutting machine: closed, unfilled paths on the same origin, one unit to the millimetre.
pub(crate) fn cuts(page: &Page) -> String {
    let kurbo::Size { width, height } = page.size;
    let path = |outline: &[Point]| {
        let points: Vec<String> = outline.iter().map(|point| format!("{:.3} {:.3}", point.x, point.y)).collect();
        format!("<path d=\"M{}Z\" fill=\"none\" stroke=\"#ff0000\" stroke-width=\"0.1\"/>\n", points.join("L"))
    };
    let paths: String = page.imprints.iter().map(|imprint| path(&imprint.trim)).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.3}mm\" height=\"{height:.3}mm\" \
         viewBox=\"0 0 {width:.3} {height:.3}\">\n<!-- {CUTS_SIGNATURE} -->\n{paths}</svg>\n"
    )
}
