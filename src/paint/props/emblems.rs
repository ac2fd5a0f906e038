//! Heraldry.

use crate::model::Color;
use crate::paint::Theme;
use crate::paint::canvas::{Pen, fill, stroke};

pub(in crate::paint) fn shield(pen: &mut Pen<'_>, theme: &Theme) {
    const OUTLINE: &str = "M-66-70q66-18 132 0v66q0 62-66 94q-66-32-66-94Z";
    pen.shape("M-58-60q66-18 132 0v66q0 60-66 90q-66-30-66-90Z", theme.shadow());
    pen.shape(OUTLINE, fill(Color::WHITE).edged(theme.colors.outline, 1.3 * theme.sizes.outline));
    pen.shape("M-54-60q54-14 108 0v56q0 52-54 80q-54-28-54-80Z", fill(theme.colors.shield));
    pen.shape("M0-34l54 40q-2 14-8 24l-46-34-46 34q-6-10-8-24Z", fill(Color::WHITE));
    pen.shape("M0 18l12 17-12 17-12-17ZM-31-55l9 12-9 12-9-12ZM31-55l9 12-9 12-9-12Z", fill(theme.colors.gold));
}

/// A tower in a ring, for the back of a tile. It is all in one colour.
pub(in crate::paint) fn crest(pen: &mut Pen<'_>, color: Color, ground: Color) {
    pen.oval([0, 0], [100, 100], fill(ground).edged(color, 0.012));
    pen.oval([0, 0], [87, 87], stroke(color, 0.004));
    pen.shape("M-36-56h16v14h12v-14h16v14h12v-14h16v30l-10 10 4 50h26v20h-112v-20h26l4-50-10-10Z", fill(color));
    pen.shape("M-11 54v-24a11 11 0 0 1 22 0v24ZM-4 2v-16a4 4 0 0 1 8 0v16Z", fill(ground));
}

/// A star in a ring, for the back of the start tile.
pub(in crate::paint) fn star(pen: &mut Pen<'_>, color: Color, ground: Color) {
    pen.oval([0, 0], [100, 100], fill(ground).edged(color, 0.012));
    pen.shape(
        "M0-84l13 53 35-17-17 35 53 13-53 13 17 35-35-17-13 53-13-53-35 17 17-35-53-13 53-13-17-35 35 17Z",
        fill(color),
    );
    pen.oval([0, 0], [13, 13], fill(ground));
}
