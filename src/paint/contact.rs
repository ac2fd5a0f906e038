//! One labelled picture of many tiles.

use kurbo::{Affine, Point, Rect, Size};

use super::Art;
use super::canvas::{Canvas, fill, stroke};
use super::lettering::{Lettering, Weight};
use crate::model::{Color, Fonts};

const GAP: f64 = 0.12;
const CAPTION: f64 = 0.2;
const HEADING: f64 = 0.42;
const INK: Color = Color::hex(0x3b3026);

/// Lays captioned tiles out in rows. Gives the picture and its frame, in sides.
pub(crate) fn contact_sheet(title: &str, fonts: &Fonts, tiles: &[(String, Art)]) -> (Canvas, Rect) {
    let spaces: usize = tiles.iter().map(|(_, art)| art.blank.size().area() as usize).sum();
    let widest = tiles.iter().map(|(_, art)| art.blank.size().width as usize).max().unwrap_or(1);
    // Somewhat wider than tall, and an even number wide so that double tiles fill their rows.
    let columns = (((spaces as f64 * 1.5).sqrt() / 2.0).round() as usize).max(widest.div_ceil(2)) * 2;
    let (mut column, mut top, mut bottom, mut corners) = (0, HEADING, HEADING, Vec::new());
    for (_, art) in tiles {
        if column + art.blank.size().width as usize > columns {
            (column, top) = (0, bottom);
        }
        corners.push(Point::new(GAP + column as f64 * (1.0 + GAP), top));
        column += art.blank.size().width as usize;
        bottom = bottom.max(top + art.blank.size().height + CAPTION + GAP / 2.0);
    }
    let frame = Rect::new(0.0, 0.0, GAP + columns as f64 * (1.0 + GAP), bottom);
    let mut canvas = Canvas::default();
    canvas.rect(frame, fill(Color::hex(0xfbf8f1)));
    Lettering::within(title, Weight::Bold, fonts, (frame.width() - 2.0 * GAP) / 0.17).draw(
        &mut canvas,
        Point::new(GAP, 0.28),
        0.17,
        fill(INK),
    );
    for ((caption, art), corner) in tiles.iter().zip(corners) {
        let Size { width, height } = art.blank.size();
        canvas.transformed(Affine::translate(corner.to_vec2()), |canvas| {
            canvas.cut_out(art);
            canvas.polygon(&art.blank.outline(), stroke(INK, 0.004).faint(0.5));
            let caption = Lettering::within(caption, Weight::Regular, fonts, width / 0.055);
            caption.draw_centred(
                canvas,
                Point::new(width / 2.0, height + CAPTION / 2.0),
                0.085,
                width + GAP / 2.0,
                fill(INK),
            );
        });
    }
    (canvas, frame)
}
