//! A designer's own picture in place of a drawn one.

use kurbo::{Affine, Rect};

use super::canvas::{Canvas, Fit, fill};
use super::{OVERSCAN, outset};
use crate::model::{Color, Picture, Shape};

/// Paints a picture that covers the tile's bounding box. Its bleed is its own mirror image, which continues
/// whatever meets a side squarely.
pub(super) fn paint(canvas: &mut Canvas, picture: &Picture, shape: Shape, bleed: f64) {
    let frame = Rect::new(0.0, 0.0, shape.spaces() as f64, 1.0);
    // On a page the paper is behind it, and a white ground would show as a line between butted tiles.
    if bleed == 0.0 {
        canvas.polygon(&outset(shape, OVERSCAN), fill(Color::WHITE));
        return canvas.picture(picture, frame, Fit::Fill);
    }
    // Ids come from the content, so one that is repeated in a document always stands for the same thing.
    let id = format!("painted-{}-{:x}", shape.name(), picture.fingerprint);
    canvas.markup(format_args!("<defs><g id=\"{id}\">"));

    match shape {
        Shape::Half => canvas
            .clipped(&format!("{id}-rim"), &outset(shape, 0.002), |canvas| canvas.picture(picture, frame, Fit::Fill)),
        Shape::Square | Shape::Double => canvas.picture(picture, frame, Fit::Fill),
    }
    canvas.markup(format_args!("</g></defs>\n"));
    // The mirrors stand a little inside the rim, so that the copies overlap and no seam shows between them.
    let mirror =
        |side| Affine::reflect(shape.side_point(side, 0.0) + shape.inward(side) * 0.005, shape.inward(side).turn_90());
    let mut copies: Vec<Affine> = Vec::new();
    for corner in shape.corners() {
        // Mirroring back and forth about a corner's two sides fills the whole turn around it.
        let [a, b] = shape.sides_at(corner).map(mirror);
        for copy in [a * b * a * b, a * b * a, b * a * b, a * b, b * a, a, b] {
            let is_like =
                |other: &Affine| other.as_coeffs().iter().zip(copy.as_coeffs()).all(|(a, b)| (a - b).abs() < 1e-6);
            if !is_like(&Affine::IDENTITY) && !copies.iter().any(is_like) {
                copies.push(copy);
            }
        }
    }
    for copy in copies.into_iter().chain([Affine::IDENTITY]) {
        canvas.transformed(copy, |canvas| canvas.markup(format_args!("<use xlink:href=\"#{id}\"/>")));
    }
}

/// Paints `times` copies of a picture side by side, with bleed around them all.
pub(super) fn repeat(canvas: &mut Canvas, picture: &Picture, shape: Shape, times: usize, bleed: f64) {
    for copy in 0..times {
        canvas.transformed(Affine::translate((copy as f64, 0.0)), |canvas| paint(canvas, picture, shape, bleed));
    }
    // Each copy's bleed has covered the one before.
    for copy in 1..times {
        canvas.picture(picture, Rect::new(copy as f64 - 1.0, 0.0, copy as f64, 1.0), Fit::Fill);
    }
}
