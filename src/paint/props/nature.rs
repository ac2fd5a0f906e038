//! Things that grow, graze or lie about.

use crate::model::{Color, Texture};
use crate::paint::Theme;
use crate::paint::canvas::{Pen, fill, stroke};

const CROWN: &str = "M-52-58a44 44 0 0 1 72-22a42 42 0 0 1 56 46a42 42 0 0 1 0 68a42 42 0 0 1-58 46a42 42 0 0 1-68-14a42 42 0 0 1-32-60a40 40 0 0 1 30-64Z";

pub(in crate::paint) fn tree(pen: &mut Pen<'_>, theme: &Theme, leaves: Color) {
    pen.oval([14, 22], [92, 86], theme.shadow());
    pen.shape(
        CROWN,
        fill(leaves).edged(theme.darker(leaves, 0.6).mix(theme.colors.outline, theme.line_art()), theme.sizes.outline),
    );
    pen.shape(
        "M-58-20a30 30 0 0 1 22-30a32 32 0 0 1 52-8a28 28 0 0 1 20 42a30 30 0 0 1-44 28a30 30 0 0 1-50-32Z",
        fill(theme.lighter(leaves, 0.2)),
    );
    pen.shape(
        "M-34 38q16 16 34 6M24 30q22 0 28-20",
        stroke(theme.darker(leaves, 0.35).mix(theme.colors.outline, theme.line_art()), 0.004),
    );
}

pub(in crate::paint) fn bush(pen: &mut Pen<'_>, theme: &Theme, leaves: Color) {
    pen.shape(
        CROWN,
        fill(leaves).edged(theme.darker(leaves, 0.6).mix(theme.colors.outline, theme.line_art()), theme.sizes.outline),
    );
    pen.oval([-16, -20], [44, 38], fill(theme.lighter(leaves, 0.22)));
    pen.shape("M-38 14h1M8-38h1M34 22h1", stroke(theme.colors.gold.mix(theme.colors.outline, theme.line_art()), 0.011));
}

pub(in crate::paint) fn fruit_tree(pen: &mut Pen<'_>, theme: &Theme) {
    pen.oval([22, 86], [62, 18], theme.shadow());
    pen.shape("M-10 20h20l5 68h-30Z", theme.inked(theme.colors.wood));
    pen.shape("M-50-62a40 40 0 0 1 64-22a36 36 0 0 1 46 34a36 36 0 0 1 0 64a40 40 0 0 1-60 22a40 40 0 0 1-60-22a42 42 0 0 1 10-76Z", theme.inked(theme.colors.bush));
    pen.oval([-16, -42], [36, 28], fill(theme.lighter(theme.colors.bush, 0.22)));
    pen.shape("M-40-8h1M4-50h1M40-20h1M6 6h1", stroke(theme.colors.roof, 0.012));
}

pub(in crate::paint) fn sheep(pen: &mut Pen<'_>, theme: &Theme) {
    pen.oval([8, 48], [62, 14], theme.shadow());
    pen.shape("M-28 20v28M26 20v28", stroke(theme.colors.outline, 0.007));
    pen.shape("M-44-18a22 22 0 0 1 32-16a22 22 0 0 1 36 2a22 22 0 0 1 24 32a22 22 0 0 1-26 28a24 24 0 0 1-38 2a24 24 0 0 1-28-48Z", fill(Color::WHITE).edged(theme.colors.outline, 0.004));
    pen.oval([-58, -4], [19, 15], fill(theme.colors.outline));
}

pub(in crate::paint) fn haystack(pen: &mut Pen<'_>, theme: &Theme) {
    pen.oval([18, 50], [68, 20], theme.shadow());
    pen.shape("M0-56v-24", theme.pen());
    pen.shape(
        "M-58 46q-4-82 58-106q62 24 58 106q-58 22-116 0Z",
        fill(theme.colors.gold).edged(theme.colors.outline, 0.004),
    );
    pen.shape("M4-56q54 26 51 100l-26 8q6-60-25-108Z", fill(theme.darker(theme.colors.gold, 0.18)));
    pen.shape(
        "M-30 4l-5 26M-10-26l-5 24M0 16v26",
        stroke(theme.colors.wood.mix(theme.colors.outline, theme.line_art()), 0.003),
    );
}

pub(in crate::paint) fn wheat(pen: &mut Pen<'_>, theme: &Theme) {
    let straw = theme.colors.gold.mix(theme.colors.field, 0.3);
    pen.shape(
        "M-92-26l124-40 62 88-130 46Z",
        fill(straw).edged(theme.darker(straw, 0.2).mix(theme.colors.grass, theme.line_art()), 0.004),
    );
    pen.shape(
        "M-60-24l42 72M-34-32l44 70M-8-41l44 70M18-49l45 69",
        stroke(theme.darker(straw, 0.2).mix(theme.colors.grass, theme.line_art()), 0.005),
    );
}

pub(in crate::paint) fn boulder(pen: &mut Pen<'_>, theme: &Theme, rock: Color) {
    pen.shape("M-92 30l16-76 62-42 72 22 36 68-22 62-96 18Z", theme.inked(rock));
    pen.shape("M-70-42l58-38 64 20-26 52-70 14Z", fill(theme.lighter(rock, 0.4)));
}

pub(in crate::paint) fn reeds(pen: &mut Pen<'_>, theme: &Theme) {
    let stalk = theme.darker(theme.colors.tree, 0.2).mix(theme.colors.outline, theme.line_art());
    pen.shape(
        "M0 70v-130M-12 70q-4-60-30-104M12 70q6-60 32-96M-22 70q-16-40-50-56M22 70q18-36 50-50",
        stroke(stalk, 0.005),
    );
    pen.shape(
        "M0-52v-36M-38-28l-14-28M40-20l14-26",
        stroke(theme.darker(theme.colors.wood, 0.3).mix(theme.colors.outline, theme.line_art()), 0.012),
    );
}

/// Ripples and a rowing boat.
pub(in crate::paint) fn lake_life(pen: &mut Pen<'_>, theme: &Theme) {
    pen.shape(
        "M-80-30q14-12 28 0t28 0M10-64q12-10 24 0t24 0M-52 66q12-10 24 0t24 0M36 52q12-10 24 0",
        stroke(theme.colors.ripple, 0.006),
    );
    pen.shape("M-44 22q30-50 100-40q-14 62-88 62Z", theme.inked(theme.colors.wood));
    pen.shape("M-30 23q26-34 70-32q-14 40-63 42Z", fill(theme.lighter(theme.colors.wood, 0.4)));
    pen.shape("M-10 4l14 24M14-6l10 20", theme.pen());
}

pub(in crate::paint) fn garden(pen: &mut Pen<'_>, theme: &Theme) {
    let colors = &theme.colors;
    pen.shape("M10-84a84 84 0 0 1 74 74h-74ZM84 10a84 84 0 0 1-74 74v-74ZM-10 84a84 84 0 0 1-74-74h74ZM-84-10a84 84 0 0 1 74-74v74Z", theme.inked(colors.bush));
    pen.shape(
        "M30-60h1M56-32h1M-32 58h1M-60 30h1M48-52h1M-50 48h1",
        stroke(colors.pig.mix(colors.outline, theme.line_art()), 0.017),
    );
    pen.shape(
        "M-32-60h1M-58-30h1M30 58h1M58 30h1M-50-50h1M48 50h1",
        stroke(colors.gold.mix(colors.outline, theme.line_art()), 0.017),
    );
    pen.oval([0, 0], [30, 30], theme.inked(colors.stone));
    pen.oval([0, 0], [17, 17], theme.inked(colors.water));
}

pub(in crate::paint) fn pigs(pen: &mut Pen<'_>, theme: &Theme) {
    let colors = &theme.colors;
    pen.oval([0, 8], [96, 72], fill(theme.darker(colors.sand, 0.25)));
    for [x, y] in [[-28, -22], [34, 2], [-18, 42]] {
        pen.shape(&format!("M{} {}v14m30 0v-14m14-18q14-2 8-12", x - 14, y + 12), stroke(colors.outline, 0.006));
        pen.oval([x, y], [31, 20], theme.inked(colors.pig));
        pen.oval([x - 30, y + 2], [8, 8], theme.inked(theme.darker(colors.pig, 0.15)));
        pen.shape(&format!("M{} {}h1m3-12l6 9", x - 19, y - 5), stroke(colors.outline, 0.006));
    }
}

pub(in crate::paint) fn heron(pen: &mut Pen<'_>, theme: &Theme) {
    let colors = &theme.colors;
    pen.oval([0, 72], [62, 20], fill(colors.water.mix(colors.marsh, 0.25)).edged(colors.ripple, 0.004));
    pen.shape("M2 22v52M14 20l16 22-24 8", theme.pen());
    pen.shape("M-38-78l-40 14 42 0Z", theme.inked(colors.gold));
    pen.shape(
        "M-40-72q6-20 24-12q14 10 0 30q-10 16 4 22q46-6 76 52q-60 14-86-12q-22-26-8-56q8-14-10-16Z",
        fill(Color::WHITE).edged(colors.outline, 0.005),
    );
    pen.shape("M-6-18q38-6 62 34q-48 4-62-34Z", fill(theme.lighter(colors.slate, 0.3)).edged(colors.outline, 0.003));
}

/// One element of a declared terrain's ground.
pub(in crate::paint) fn texture(pen: &mut Pen<'_>, theme: &Theme, texture: Texture, color: Color) {
    let line = stroke(theme.lighter(color, 0.35).mix(theme.colors.outline, theme.line_art()), 0.007);
    match texture {
        Texture::Plain => {}
        Texture::Trees => tree(pen, theme, color),
        Texture::Rocks => boulder(pen, theme, color),
        Texture::Waves => pen.shape("M-80 0q20-30 40 0t40 0t40 0t40 0", line),
        Texture::Crops => pen.shape("M0 70v-140M0-20l-34-36M0-20l34-36M0 24l-34-36M0 24l34-36", line),
    }
}
