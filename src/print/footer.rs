//! The strip on every page that says what it is, and shows whether it was printed at true size.
//!
//! Lengths are in millimetres, from the strip's top-left corner.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Line, Point, Rect};

use super::page::{Label, Page};
use crate::geometry::rotation;
use crate::language::{Language, phrase};
use crate::model::Fonts;
use crate::paint::lettering::{Lettering, Weight};
use crate::paint::shaping::isolated;

/// As thick as still lets an A4 page hold six rows above it.
pub(super) const THICKNESS: f64 = 4.6;
/// The ruler's zero, far enough in for the width of its lines.
const ZERO: Point = Point::new(0.1, THICKNESS - 0.2);
const MOST_CENTIMETRES: u32 = 10;
/// What the ruler leaves for the page's number, on small paper.
const NUMBER_ROOM: f64 = 24.0;
const END_TICK: f64 = 3.6;
const CENTIMETRE_TICK: f64 = 1.7;
const HALF_TICK: f64 = 1.1;
const SMALL_TICK: f64 = 0.6;

/// The caption stands over the ticks, and is `CAPTION_MARGINS` shorter than the ruler.
const CAPTION_START: Point = Point::new(ZERO.x + 0.8, 2.2);
const CAPTION_MARGINS: f64 = 1.5;
const CAPTION_FONT: f64 = 1.8;

const TITLE_FONT: f64 = 2.4;
const TITLE_BASELINE: f64 = 3.8;
/// Before the title and after it.
const TITLE_MARGINS: [f64; 2] = [3.0, 0.5];
/// In font sizes: the comma after a title, and the least of a title that is worth showing.
const COMMA_WIDTH: f64 = 1.0;
const LEAST_TITLE: f64 = 2.0;

/// Draws along `strip`, turned to read downward if that is upright. `position` is like "page 1 of 3".
pub(super) fn add_footer(
    page: &mut Page,
    strip: Rect,
    title: &str,
    fonts: &Fonts,
    position: &str,
    language: &Language,
) {
    let (frame, length) = if strip.width() >= strip.height() {
        (Affine::translate(strip.origin().to_vec2()), strip.width())
    } else {
        (Affine::translate((strip.x1, strip.y0)) * rotation(FRAC_PI_2), strip.height())
    };
    let millimetres = 10 * (((length - NUMBER_ROOM) / 10.0) as u32).clamp(1, MOST_CENTIMETRES);
    page.lines.extend(ruler(millimetres).into_iter().map(|line| frame * line));

    let end = ZERO.x + f64::from(millimetres);
    let caption = language.say(&phrase!("true-size", n = millimetres));
    let caption = Lettering::within(&caption, Weight::Regular, fonts, (end - CAPTION_MARGINS) / CAPTION_FONT).text;
    let [before, after] = TITLE_MARGINS;
    let title = title_within(title, fonts, position, (length - end - before - after) / TITLE_FONT);
    let title_start = Point::new(end + before, TITLE_BASELINE);
    for label in [Label::new(caption, CAPTION_START, CAPTION_FONT), Label::new(title, title_start, TITLE_FONT)] {
        page.labels.push(Label { transform: frame * label.transform, fonts: fonts.clone(), ..label });
    }
}

fn ruler(millimetres: u32) -> Vec<Line> {
    let foot = |millimetre: u32| ZERO + (f64::from(millimetre), 0.0);
    let mut lines = Vec::new();
    for millimetre in 0..=millimetres {
        let height = match millimetre % 10 {
            0 if millimetre == 0 || millimetre == millimetres => END_TICK,
            0 => CENTIMETRE_TICK,
            5 => HALF_TICK,
            _ => SMALL_TICK,
        };
        lines.push(Line::new(foot(millimetre), foot(millimetre) - (0.0, height)));
    }
    lines.push(Line::new(ZERO, foot(millimetres)));
    lines
}

/// The position, after as much of the title as fits. `room` is in font sizes.
fn title_within(title: &str, fonts: &Fonts, position: &str, room: f64) -> String {
    let position = Lettering::within(position, Weight::Regular, fonts, room);
    let left = room - position.width - COMMA_WIDTH;
    if left <= LEAST_TITLE {
        return position.text;
    }
    format!("{}, {}", isolated(&Lettering::within(title, Weight::Regular, fonts, left).text), position.text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::shaping::shape;

    #[test]
    fn the_position_reads_forward_after_a_title_that_runs_leftward() {
        for room in [40.0, 11.0] {
            let line = title_within("טירה ונהר 2", Fonts::NONE, "page 1 of 3", room);
            let runs = shape(&line, Weight::Regular, Fonts::NONE);
            assert_eq!(runs.last().unwrap().text, ", page 1 of 3", "{line}");
            assert!(runs[runs.len() - 2].text.starts_with("טירה"), "{line}");
        }
    }
}
