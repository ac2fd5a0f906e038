//! One labelled picture of many tiles.

use kurbo::{Affine, Point, Rect};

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
    let spaces: usize = tiles.iter().map(|(_, art)| art.shape.spaces()).sum();
    // Somewhat wider than tall, and an even number wide so that double tiles fill their rows.
    let columns = (((spaces as f64 * 1.5).sqrt() / 2.0).round() as usize).max(1) * 2;
    let (mut column, mut row, mut corners) = (0, 0, Vec::new());
    for (_, art) in tiles {
        if column + art.shape.spaces() > columns {
            (column, row) = (0, row + 1);
        }
        corners.push(Point::new(
            GAP + column as f64 * (1.0 + GAP),
            HEADING + f64::from(row) * (1.0 + CAPTION + GAP / 2.0),
        ));
        column += art.shape.spaces();
    }
    let frame = Rect::new(
        0.0,
        0.0,
        GAP + columns as f64 * (1.0 + GAP),
        HEADING + f64::from(row + 1) * (1.0 + CAPTION + GAP / 2.0),
    );
    let mut canvas = Canvas::default();
    canvas.rect(frame, fill(Color::hex(0xfbf8f1)));
    Lettering::within(title, Weight::Bold, fonts, (frame.width() - 2.0 * GAP) / 0.17).draw(
        &mut canvas,
        Point::new(GAP, 0.28),
        0.17,
        fill(INK),
    );
    for (index, ((caption, art), corner)) in tiles.iter().zip(corners).enumerate() {
        let width = art.shape.spaces() as f64;
        canvas.transformed(Affine::translate(corner.to_vec2()), |canvas| {
            canvas.cut_out(art, &format!("rim-{index}"));
            canvas.polygon(&art.shape.outline(), stroke(INK, 0.004).faint(0.5));
            let caption = Lettering::within(caption, Weight::Regular, fonts, width / 0.055);
            caption.draw_centred(
                canvas,
                Point::new(width / 2.0, 1.0 + CAPTION / 2.0),
                0.085,
                width + GAP / 2.0,
                fill(INK),
            );
        });
    }
    (canvas, frame)
}
