//! The strip on every page that says what it is, and shows whether it was printed at true size.

use kurbo::{Affine, Line, Point, Rect};

use super::{Label, Page};
use crate::paint::lettering::{Lettering, Weight};

/// As thick as still lets an A4 page hold six rows above it.
pub(super) const THICKNESS: f64 = 4.6;
const FONT: f64 = 2.4;
const SMALL_FONT: f64 = 1.8;
const BASELINE: f64 = 3.8;

/// Draws along `strip`, turned to read downward if that is upright. `position` is like "page 1 of 3".
pub(super) fn add_footer(page: &mut Page, strip: Rect, title: &str, position: &str) {
    let (frame, length) = match strip.width() >= strip.height() {
        true => (Affine::translate(strip.origin().to_vec2()), strip.width()),
        false => {
            (Affine::translate((strip.x1, strip.y0)) * Affine::rotate(std::f64::consts::FRAC_PI_2), strip.height())
        }
    };
    let mut label = |text: String, start: Point, size: f64| {
        let label = Label::new(text, start, size);
        page.labels.push(Label { transform: frame * label.transform, ..label });
    };
    // Small paper gets a shorter ruler, with room left for the page's number.
    let centimetres = (((length - 24.0) / 10.0) as u32).clamp(1, 10);
    let (start, end) = (0.1, 0.1 + 10.0 * f64::from(centimetres));
    let caption = Lettering::within(
        &format!("{} mm: print at 100%, not fitted to the page", 10 * centimetres),
        Weight::Regular,
        (end - 1.5) / SMALL_FONT,
    );
    label(caption.text, Point::new(start + 0.8, 2.2), SMALL_FONT);
    let room = (length - end - 3.5) / FONT;
    let number = Lettering::within(position, Weight::Regular, room);
    let name = Some(room - number.width - 1.0)
        .filter(|&room| room > 2.0)
        .map(|room| Lettering::within(title, Weight::Regular, room));
    label(
        name.map_or(number.text.clone(), |name| format!("{}, {}", name.text, number.text)),
        Point::new(end + 3.0, BASELINE),
        FONT,
    );

    let foot = THICKNESS - 0.2;
    let ticks = (0..=10 * centimetres).map(|millimetre| {
        let height = match millimetre {
            _ if millimetre == 0 || millimetre == 10 * centimetres => 3.6,
            _ if millimetre.is_multiple_of(10) => 1.7,
            _ if millimetre.is_multiple_of(5) => 1.1,
            _ => 0.6,
        };
        Line::new((start + f64::from(millimetre), foot), (start + f64::from(millimetre), foot - height))
    });
    page.lines.extend(ticks.chain([Line::new((start, foot), (end, foot))]).map(|line| frame * line));
}
