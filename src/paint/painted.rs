//! A designer's own picture in place of a drawn one.

use kurbo::{Affine, Rect};

use super::canvas::{Canvas, fill};
use super::document::Role;
use super::list::Effect;
use super::{OVERSCAN, outset};
use crate::geometry::convex;
use crate::model::{Color, Picture, PictureFormat, Shape};

/// The mirrors stand this far inside the rim, so that the copies overlap and no seam shows between them.
const MIRROR_INSET: f64 = 0.005;
/// Where it has mirror images, an SVG is cut this far inside its page. What lies beyond then tinges no pixel.
const PAGE_INSET: f64 = 0.002;

/// Paints a picture that covers the tile's bounding box. The bleed that it lacks is its own mirror image, which
/// continues whatever meets a side squarely.
pub(super) fn paint(canvas: &mut Canvas, picture: &Picture, shape: Shape, bleed: f64) {
    let frame = picture.frame(shape);
    // On a page the paper is behind it, and a white ground would show as a line between butted tiles.
    if bleed == 0.0 {
        canvas.polygon(&outset(shape, OVERSCAN), fill(Color::WHITE));
        return within_its_page(canvas, picture, frame, Role::Painting, 0.0);
    }
    // Ids come from the content, so one that is repeated in a document always stands for the same thing.
    let id = format!("painted-{}-{:x}", shape.name(), picture.fingerprint);
    let mut face = Canvas::default();

    let original = |canvas: &mut Canvas| within_its_page(canvas, picture, frame, Role::Painting, PAGE_INSET);
    let has_bleed = picture.framing.bleed > 0.0;
    if has_bleed || shape == Shape::Half {
        face.clipped(&outset(shape, 0.002), original);
    } else {
        original(&mut face);
    }
    let face = face.finish(shape, bleed);

    let mirror = |side| {
        Affine::reflect(shape.side_point(side, 0.0) + shape.inward(side) * MIRROR_INSET, shape.inward(side).turn_90())
    };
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
        canvas.transformed(copy, |canvas| canvas.art(Effect::Shared(id.clone()), &face));
    }
    if has_bleed {
        original(canvas);
    }
}

/// Paints a square picture on each space, with bleed around them all.
pub(super) fn on_each_space(canvas: &mut Canvas, picture: &Picture, shape: Shape, bleed: f64) {
    // Between two copies there is no bleed, which would show through a clear picture. Each only runs under the next.
    let reach = |rank: usize, count: usize| {
        (if rank == 0 { -1.0 } else { 0.0 }, if rank + 1 == count { 2.0 } else { 1.0 + MIRROR_INSET })
    };
    for space in shape.spaces() {
        let ((left, right), (top, bottom)) = (reach(space.column(), shape.columns()), reach(space.row(), shape.rows()));
        canvas.transformed(Affine::translate(space.square().origin().to_vec2()), |canvas| {
            cut_to(canvas, Rect::new(left, top, right, bottom), |canvas| paint(canvas, picture, Shape::SQUARE, bleed))
        });
    }
}

/// Paints an icon as large as fits in a frame.
pub(super) fn icon(canvas: &mut Canvas, picture: &Picture, frame: Rect) {
    let scale = (frame.width() / picture.size.width).min(frame.height() / picture.size.height);
    within_its_page(canvas, picture, Rect::from_center_size(frame.center(), picture.size * scale), Role::Icon, 0.0);
}

/// Not every renderer hides what an SVG has outside its page, so it is cut `inset` inside that.
fn within_its_page(canvas: &mut Canvas, picture: &Picture, frame: Rect, role: Role, inset: f64) {
    match picture.format {
        PictureFormat::Raster => canvas.picture(picture, frame, role),
        PictureFormat::Svg => cut_to(canvas, frame.inset(-inset), |canvas| canvas.picture(picture, frame, role)),
    }
}

fn cut_to(canvas: &mut Canvas, frame: Rect, draw: impl FnOnce(&mut Canvas)) {
    canvas.clipped(&convex::corners(frame), draw);
}
