//! A two-sided page that shows how far a printer puts the back from the front.

use kurbo::{Line, Point, Rect, Vec2};

use super::{Label, Page, Setup};

const SCALE: i32 = 6;
const FONT: f64 = 3.2;
/// The room that the scales and the instructions need.
pub(super) const LEAST_SIDE: f64 = 110.0;

/// The front and the back, without footers. The cross is at the middle, which either flip leaves in place.
pub(super) fn calibration(setup: &Setup) -> [Page; 2] {
    let middle = Rect::from_origin_size(Point::ZERO, setup.paper).center();
    let blank = || Page { size: setup.paper, ..Page::default() };
    let text = |page: &mut Page, lines: &[&str]| {
        let start = |row: usize| middle + (-50.0, -46.0 + 1.5 * FONT * row as f64);
        page.labels.extend(lines.iter().enumerate().map(|(row, line)| Label::new(*line, start(row), FONT)));
    };

    let mut front = blank();
    text(&mut front, &["Print both sides as you will print the tiles, and turn over."]);
    front.lines.extend([Vec2::new(22.0, 0.0), Vec2::new(0.0, 22.0)].map(|arm| Line::new(middle - arm, middle + arm)));

    let mut back = blank();
    let offset = format!("This page was made with --back-offset {},{}", setup.back_offset.x, setup.back_offset.y);
    let steps = [
        "Hold this side toward you, against the light. Read where",
        "the cross on the other side meets each scale, and add",
        "those two numbers to X and Y of the offset.",
    ];
    text(&mut back, &[&steps[..], &[&offset]].concat());
    let origin = middle + setup.back_offset;
    for (name, along, across) in
        [("X", Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)), ("Y", Vec2::new(0.0, 1.0), Vec2::new(1.0, 0.0))]
    {
        for halves in -2 * SCALE..=2 * SCALE {
            let foot = origin + along * f64::from(halves) / 2.0 + across * 12.0;
            let length = [4.0, 1.2, 2.5, 1.2][halves.rem_euclid(4) as usize];
            back.lines.push(Line::new(foot, foot + across * length));
            if halves % 4 == 0 {
                let centring = if halves < 0 { -0.7 } else { -0.45 };
                back.labels.push(Label::new((halves / 2).to_string(), foot + across * 5.5 + (centring, 0.5), 1.4));
            }
        }
        back.labels.push(Label::new(name, origin + across * 25.0 + (-1.0, 1.1), FONT));
    }
    [front, back]
}
