//! A two-sided page that shows how far a printer puts the back from the front. Lengths are in millimetres.

use kurbo::{Line, Point, Rect, Vec2};

use super::Setup;
use super::footer::add_footer;
use super::page::{Label, Page};
use super::plan::PagePlan;
use crate::diag::Error;
use crate::language::Language;
use crate::model::Fonts;

/// The room that the scales and the instructions need.
const LEAST_SIDE: f64 = 110.0;
const FONT: f64 = 3.2;
const LINE_SPACING: f64 = 1.5 * FONT;
/// Where the instructions begin, from the middle of the page.
const TEXT_START: Vec2 = Vec2::new(-50.0, -46.0);
/// Long enough to pass through the scales.
const CROSS_ARM: f64 = 22.0;

/// How far a scale reads to either side of 0.
const RANGE: i32 = 6;
/// From the middle of the page to a scale's ticks, and to its name.
const TICKS_OUT: f64 = 12.0;
const NAME_OUT: f64 = 25.0;
/// The lengths of the ticks, which stand half a millimetre apart. The longest has a number.
const TICKS: [f64; 4] = [4.0, 1.2, 2.5, 1.2];
/// From the foot of a tick to its number.
const NUMBER_OUT: f64 = 5.5;
const NUMBER_FONT: f64 = 1.4;
/// From the middle of each kind of lettering to the start of its baseline.
const NAME_START: Vec2 = Vec2::new(-1.0, 1.1);
const DIGIT_START: Vec2 = Vec2::new(-0.45, 0.5);
const MINUS_START: Vec2 = Vec2::new(-0.7, 0.5);

/// The front and the back. The cross is at the middle, which either flip leaves in place.
pub(super) fn calibration(setup: &Setup, printable: Rect, language: &Language) -> Result<Vec<Page>, Error> {
    if printable.size().min_side() < LEAST_SIDE {
        return Err(
            Error::new("a calibration page does not fit on this paper").help("use larger paper, or a smaller --margin")
        );
    }
    let middle = setup.paper.to_rect().center();
    let (right, down) = (Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0));

    let mut front = Page::blank(setup.paper);
    add_text(&mut front, middle, &["Print both sides as you will print the tiles, and turn over."]);
    for arm in [right * CROSS_ARM, down * CROSS_ARM] {
        front.lines.push(Line::new(middle - arm, middle + arm));
    }

    let mut back = Page::blank(setup.paper);
    let instructions = [
        "Hold this side toward you, against the light. Read where",
        "the cross on the other side meets each scale, and add",
        "those two numbers to X and Y of the offset.",
        &format!("This page was made with --back-offset {},{}", setup.back_offset.x, setup.back_offset.y),
    ];
    add_text(&mut back, middle, &instructions);
    add_scale(&mut back, "X", middle + setup.back_offset, right, down);
    add_scale(&mut back, "Y", middle + setup.back_offset, down, right);

    let strip = PagePlan::footer_below(printable).footer;
    add_footer(&mut front, strip, "Calibration", Fonts::NONE, "front", language);
    add_footer(&mut back, strip, "Calibration", Fonts::NONE, "back", language);
    Ok(vec![front, back])
}

fn add_text(page: &mut Page, middle: Point, lines: &[&str]) {
    for (row, line) in lines.iter().enumerate() {
        let start = TEXT_START + Vec2::new(0.0, LINE_SPACING * row as f64);
        page.labels.push(Label::new(*line, middle + start, FONT));
    }
}

fn add_scale(page: &mut Page, name: &str, origin: Point, along: Vec2, across: Vec2) {
    for halves in -2 * RANGE..=2 * RANGE {
        let foot = origin + along * f64::from(halves) / 2.0 + across * TICKS_OUT;
        let tick = halves.rem_euclid(TICKS.len() as i32) as usize;
        page.lines.push(Line::new(foot, foot + across * TICKS[tick]));
        if tick == 0 {
            let start = foot + across * NUMBER_OUT + if halves < 0 { MINUS_START } else { DIGIT_START };
            page.labels.push(Label::new((halves / 2).to_string(), start, NUMBER_FONT));
        }
    }
    page.labels.push(Label::new(name, origin + across * NAME_OUT + NAME_START, FONT));
}
