//! Things that are built.

use crate::model::Color;
use crate::paint::Theme;
use crate::paint::canvas::{Pen, fill, stroke};

type House = fn(&mut Pen<'_>, &Theme, Color);

/// Houses, each taking the colour of its roof.
pub(in crate::paint) const HOUSES: [House; 5] = [long_house, gabled_house, long_house, corner_house, tall_house];

fn dark(pen: &mut Pen<'_>, theme: &Theme, openings: &str) {
    pen.shape(openings, fill(theme.colors.outline));
}

fn long_house(pen: &mut Pen<'_>, theme: &Theme, roof: Color) {
    pen.shape("M-70 62l22 18h140l14-52-30-30Z", theme.shadow());
    pen.shape("M-76 8h152v56h-152Z", theme.inked(theme.colors.plaster));
    pen.shape("M-88 18l26-76h124l26 76Z", theme.inked(roof));
    pen.shape("M30-22l32-36 26 76h-42Z", theme.inked(theme.darker(roof, 0.28)));
    pen.shape("M-58-52h110l-21 25h-97Z", fill(theme.lighter(roof, 0.25)));
    dark(pen, theme, "M-14 64v-30h22v30ZM-56 32h18v16h-18ZM34 32h18v16h-18Z");
}

fn gabled_house(pen: &mut Pen<'_>, theme: &Theme, roof: Color) {
    pen.shape("M-48 76l20 16h92l22-30v-88l-30-10Z", theme.shadow());
    pen.shape("M-52 22l52-42 52 42v56h-104Z", theme.inked(theme.colors.plaster));
    pen.shape("M0-14l-64 50v-76l64-48Z", theme.inked(theme.lighter(roof, 0.16)));
    pen.shape("M0-14l64 50v-76l-64-48Z", theme.inked(theme.darker(roof, 0.24)));
    dark(pen, theme, "M-30 78v-32h22v32ZM12 44h20v17h-20ZM-8 12h16v15h-16Z");
}

fn corner_house(pen: &mut Pen<'_>, theme: &Theme, roof: Color) {
    pen.shape("M-78 68l20 16h66l10-16h72l14-50-30-30Z", theme.shadow());
    pen.shape("M-10 0h90v52h-90Z", theme.inked(theme.darker(theme.colors.plaster, 0.1)));
    pen.shape("M-30-52h100l18 62h-118Z", theme.inked(roof));
    pen.shape("M-80 22l40-34 40 34v48h-80Z", theme.inked(theme.colors.plaster));
    pen.shape("M-40-8l-50 40v-68l50-40Z", theme.inked(theme.lighter(roof, 0.18)));
    pen.shape("M-40-8l50 40v-68l-50-40Z", theme.inked(theme.darker(roof, 0.26)));
    dark(pen, theme, "M-51 70v-32h22v32ZM24 22h16v16h-16ZM52 22h16v16h-16Z");
}

fn tall_house(pen: &mut Pen<'_>, theme: &Theme, roof: Color) {
    pen.shape("M-44 80l20 14h86l20-30v-70l-34-14Z", theme.shadow());
    pen.shape("M-48-12h96v94h-96Z", theme.inked(theme.colors.plaster));
    pen.shape("M-48 36h96M-48 36l24-36M48 36l-24-36", stroke(theme.colors.wood, theme.sizes.outline * 0.8));
    pen.shape("M-62 0l56-92 28 92Z", theme.inked(theme.lighter(roof, 0.12)));
    pen.shape("M22 0l-28-92 68 86Z", theme.inked(theme.darker(roof, 0.28)));
    dark(pen, theme, "M-11 82v-32h22v32ZM-9 10h18v17h-18Z");
}

/// A round tower on a wall, seen from above.
pub(in crate::paint) fn wall_tower(pen: &mut Pen<'_>, theme: &Theme, is_roofed: bool) {
    pen.oval([16, 20], [100, 100], theme.shadow());
    pen.oval([0, 0], [100, 100], theme.inked(theme.colors.stone));
    if is_roofed {
        pen.oval([0, 0], [72, 72], theme.inked(theme.lighter(theme.colors.roof, 0.1)));
        pen.shape("M0 0l51-51a72 72 0 0 1-70 121Z", fill(theme.darker(theme.colors.roof, 0.28)));
        pen.oval([0, 0], [12, 12], fill(theme.colors.outline));
    } else {
        pen.shape(
            "M0-62v-36M54-31l31-18M54 31l31 18M0 62v36M-54 31l-31 18M-54-31l-31-18",
            stroke(theme.colors.outline, 0.011).cut_square(),
        );
        pen.oval([0, 0], [60, 60], theme.inked(theme.darker(theme.colors.stone, 0.22)));
    }
}

pub(in crate::paint) fn monastery(pen: &mut Pen<'_>, theme: &Theme) {
    let (colors, shaded) = (&theme.colors, theme.darker(theme.colors.plaster, 0.14));
    pen.shape("M-66 54l12 14h128l14-40-14-40h-100Z", theme.shadow());
    pen.shape("M-24 6h96v48h-96Z", theme.inked(colors.plaster));
    pen.shape("M-26-36h86l20 48h-106Z", theme.inked(colors.roof));
    pen.shape("M-24-33h82l6 15h-88Z", fill(theme.lighter(colors.roof, 0.22)));
    pen.shape("M6 22l22-22 22 22v40h-44Z", theme.inked(colors.plaster));
    pen.shape("M28 2l-28 27v-24l28-26Z", theme.inked(theme.lighter(colors.roof, 0.14)));
    pen.shape("M28 2l28 27v-24l-28-26Z", theme.inked(theme.darker(colors.roof, 0.26)));
    pen.shape("M-68-40h46v98h-46Z", theme.inked(colors.plaster));
    pen.shape("M-32-38h9v95h-9Z", fill(shaded));
    pen.shape("M-75-36l30-50 10 50Z", theme.inked(theme.lighter(colors.slate, 0.15)));
    pen.shape("M-35-36l-10-50 30 50Z", theme.inked(theme.darker(colors.slate, 0.25)));
    pen.shape("M-45-86v-18M-52-97h14", theme.pen());
    dark(
        pen,
        theme,
        "M19 62v-18a9 9 0 0 1 18 0v18ZM-54-8v-14a7 7 0 0 1 14 0v14ZM-52 34v-14a5 5 0 0 1 10 0v14ZM-14 42v-14a5 5 0 0 1 10 0v14ZM57 46v-10a4 4 0 0 1 8 0v10Z",
    );
    pen.oval([28, 22], [5, 5], theme.inked(colors.gold));
}

pub(in crate::paint) fn abbey(pen: &mut Pen<'_>, theme: &Theme) {
    let colors = &theme.colors;
    pen.shape("M-76 46l10 14h36v12h70v-12h46l8-60h-160Z", theme.shadow());
    pen.shape("M-78 8h156v40h-156Z", theme.inked(colors.plaster));
    pen.shape("M-85 14l14-40h142l14 40Z", theme.inked(colors.roof));
    pen.shape("M-69-23h138l4 12h-146Z", fill(theme.lighter(colors.roof, 0.22)));
    pen.shape("M-17-58h34v50h-34Z", theme.inked(colors.plaster));
    pen.shape("M-23-54l23-36 23 36Z", theme.inked(colors.slate));
    pen.shape("M0-90l23 36h-17Z", fill(theme.darker(colors.slate, 0.3)));
    pen.shape("M-30 10l30-28 30 28v54h-60Z", theme.inked(colors.plaster));
    pen.shape("M0-14l-37 34v-20l37-32Z", theme.inked(theme.lighter(colors.roof, 0.14)));
    pen.shape("M0-14l37 34v-20l-37-32Z", theme.inked(theme.darker(colors.roof, 0.26)));
    pen.shape("M0-90v-14M-6-99h12", theme.pen());
    dark(
        pen,
        theme,
        "M-11 64v-20a11 11 0 0 1 22 0v20ZM-5-36v-9a5 5 0 0 1 10 0v9ZM-68 42v-12a5 5 0 0 1 10 0v12ZM-50 42v-12a5 5 0 0 1 10 0v12ZM40 42v-12a5 5 0 0 1 10 0v12ZM58 42v-12a5 5 0 0 1 10 0v12Z",
    );
    pen.oval([0, 14], [8, 8], theme.inked(colors.gold));
}

pub(in crate::paint) fn cathedral(pen: &mut Pen<'_>, theme: &Theme) {
    let colors = &theme.colors;
    pen.shape("M-62 72l12 14h122l12-30v-80h-130Z", theme.shadow());
    pen.shape("M-82 12l10-34h144l10 34Z", theme.inked(colors.slate));
    pen.shape("M-77 12h154v40h-154Z", theme.inked(theme.darker(colors.stone, 0.14)));
    pen.shape("M-28-14v-34l28-28 28 28v34Z", theme.inked(theme.darker(colors.slate, 0.15)));
    pen.shape("M-28-8l28-32 28 32v82h-56Z", theme.inked(colors.plaster));
    pen.shape("M-60-32h33v106h-33ZM27-32h33v106h-33Z", theme.inked(colors.stone));
    pen.shape("M-64-30l20-58 21 58ZM23-30l21-58 20 58Z", theme.inked(theme.lighter(colors.slate, 0.12)));
    pen.shape("M-44-88l21 58h-16ZM44-88l20 58h-15Z", fill(theme.darker(colors.slate, 0.3)));
    pen.shape("M-60 22h33M27 22h33M0-40v-18M-6-52h12", theme.pen());
    dark(
        pen,
        theme,
        "M-13 74v-22q0-12 13-19q13 7 13 19v22ZM-49 10v-22l5-8 5 8v22ZM39 10v-22l5-8 5 8v22ZM-49 58v-18l5-7 5 7v18ZM39 58v-18l5-7 5 7v18Z",
    );
    pen.oval([0, 6], [15, 15], theme.inked(colors.gold));
    pen.shape("M-15 6h30M0-9v30M-10-4l20 20M10-4l-20 20", stroke(colors.outline, 0.003));
}

/// A half-timbered house with a tankard on its sign.
pub(in crate::paint) fn inn(pen: &mut Pen<'_>, theme: &Theme) {
    let colors = &theme.colors;
    pen.oval([0, 46], [92, 40], theme.inked(colors.sand));
    pen.shape("M-76-6h108v66h-108Z", theme.inked(colors.plaster));
    pen.shape("M-76 26h108M-48 0v26M4 0v26M-76 26l28-26M32 26l-28-26", stroke(colors.wood, 0.005));
    pen.shape("M0-78h16v30h-16Z", theme.inked(colors.stone));
    pen.shape("M-87 0l22-60h86l22 60Z", theme.inked(colors.roof));
    pen.shape("M-62-56h80l7 19h-94Z", fill(theme.lighter(colors.roof, 0.22)));
    dark(pen, theme, "M-33 60v-18a10 10 0 0 1 20 0v18ZM-64 35h15v13h-15ZM3 35h15v13h-15ZM-30 7h16v13h-16Z");
    pen.shape("M36-14h56M52-14v10M82-14v10", stroke(colors.outline, 0.007));
    pen.shape("M44-4h46v46h-46Z", theme.inked(colors.shield));
    pen.shape("M53 6h20v28h-20ZM73 12h10v15h-10v-4h6v-7h-6Z", fill(colors.gold));
}

pub(in crate::paint) fn water_tower(pen: &mut Pen<'_>, theme: &Theme) {
    let colors = &theme.colors;
    pen.oval([14, 80], [62, 17], theme.shadow());
    pen.shape("M-28 4h56l10 78q-38 14-76 0Z", theme.inked(colors.stone));
    pen.shape("M12 6h15l9 74-18 5Z", fill(theme.darker(colors.stone, 0.2)));
    pen.shape("M-48-48h96v50q-48 22-96 0Z", theme.inked(colors.wood));
    pen.shape("M-48-32q48 16 96 0M-48-10q48 18 96 0", theme.pen());
    pen.shape("M-60-44l60-54 60 54q-60 18-120 0Z", theme.inked(colors.slate));
    pen.shape("M0-96l56 51-34 7Z", fill(theme.darker(colors.slate, 0.3)));
    pen.shape("M0-34q18 22 16 30a16 15 0 0 1-32 0q-2-8 16-30Z", theme.inked(theme.lighter(colors.water, 0.3)));
    dark(pen, theme, "M-10 88v-22a10 10 0 0 1 20 0v22Z");
}

/// Two tents and a catapult, on trampled ground.
pub(in crate::paint) fn siege_camp(pen: &mut Pen<'_>, theme: &Theme) {
    let colors = &theme.colors;
    pen.oval([0, 20], [98, 62], fill(theme.darker(colors.sand, 0.14)));
    pen.shape("M-42-58v-28l28 9-28 9", theme.inked(colors.roof));
    pen.shape("M-88 14l8-32 38-42 38 42 8 32q-46 14-92 0Z", theme.inked(colors.plaster));
    pen.shape("M-42-60l-24 44-4 34 13 2 3-34ZM-42-60l12 46 3 34 13-2-4-34Z", fill(colors.roof));
    dark(pen, theme, "M-52 21l10-28 10 28Z");
    pen.shape("M-62 72l36-54 44 52Z", theme.inked(colors.plaster));
    pen.shape("M-26 18l44 52h-22Z", theme.inked(colors.roof));
    dark(pen, theme, "M-42 71l14-28 8 28Z");
    for (color, width) in [(colors.outline, 0.018), (colors.wood, 0.009)] {
        pen.shape("M18 40h70M32 40l20-52 20 52M78 14l-48-68", stroke(color, width));
    }
    pen.oval([26, -62], [12, 12], theme.inked(colors.rock));
    pen.oval([30, 46], [12, 12], theme.inked(colors.wood));
    pen.oval([76, 46], [12, 12], theme.inked(colors.wood));
}

/// The footing on which a tower may be built.
pub(in crate::paint) fn foundation(pen: &mut Pen<'_>, theme: &Theme) {
    let stone = theme.lighter(theme.colors.rock, 0.45);
    pen.shape("M-60 70l14 14h128v-130l-14-14Z", theme.shadow());
    pen.shape("M-68 48h136v24h-136Z", theme.inked(theme.colors.rock));
    pen.shape("M-68-70h136v122h-136Z", theme.inked(stone));
    pen.shape("M-38-42h76v66h-76Z", theme.inked(theme.darker(theme.colors.rock, 0.2)));
    pen.shape("M-38-42h76v18h-76Z", theme.shadow());
    pen.shape(
        "M-22-70v28M22-70v28M-22 24v28M22 24v28M-68-28h30M-68 12h30M38-28h30M38 12h30M-44 52v20M0 52v20M44 52v20",
        stroke(theme.colors.outline, 0.004),
    );
}

pub(in crate::paint) fn well(pen: &mut Pen<'_>, theme: &Theme) {
    pen.oval([0, 0], [100, 100], theme.inked(theme.lighter(theme.colors.rock, 0.4)));
    pen.oval([0, 0], [52, 52], theme.inked(theme.colors.water));
}

/// The mouth of a tunnel. The way comes from below.
pub(in crate::paint) fn portal(pen: &mut Pen<'_>, theme: &Theme) {
    let colors = &theme.colors;
    pen.shape("M-92 42l-10-46 20-52 42-38 50-8 52 26 34 44 6 40-10 34Z", theme.inked(colors.rock));
    pen.shape("M-82-56l42-38 50-8 6 24-46 10-30 28Z", fill(theme.lighter(colors.rock, 0.3)));
    pen.shape("M-82 48v-28a82 82 0 0 1 164 0v28Z", theme.inked(colors.stone));
    pen.shape("M0-62v30M-58-38l20 22M58-38l-20 22M-82 16h28M82 16h-28", theme.pen());
    pen.shape("M-54 50v-28a54 54 0 0 1 108 0v28Z", fill(theme.darker(colors.outline, 0.7)));
}
