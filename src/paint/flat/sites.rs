//! Sites. Each stands on ground that fills its outline, so that it visibly parts the farms that it parts.

use std::f64::consts::TAU;

use kurbo::{BezPath, Circle};

use super::city::HOUSES;
use super::field;
use crate::geometry::{Region, direction};
use crate::layout::SiteLayout;
use crate::model::SiteForm;
use crate::paint::bleed::outset;
use crate::paint::canvas::{fill, stroke};
use crate::paint::scene::Scene;
use crate::paint::{courses, marks};

pub(super) fn sites(scene: &mut Scene<'_>) {
    let (tile, theme) = (scene.tile, scene.theme);
    if tile.is_abbey() {
        precinct(scene);
    }
    for (index, (site, placed)) in tile.sites.iter().zip(&scene.layout.sites).enumerate() {
        let (form, disc) = (site.kind.traits.form, placed.disc);
        let scaled = |share: f64| Circle::new(disc.center, disc.radius * share);
        let is_pool = courses::is_pool(scene, index);
        if !is_pool && !tile.is_abbey() {
            yard(scene, placed, form);
        }
        if site.kind.declared.is_some() {
            marks::emblem(scene, scaled(0.82), &site.kind.traits.emblem, &site.kind.name);
            continue;
        }
        scene.begin("site", index);
        match form {
            SiteForm::Monastery => scene.prop("flat/monastery", scaled(0.9), 0.0, None),
            SiteForm::Abbey => scene.prop("flat/abbey", scaled(if tile.is_abbey() { 1.05 } else { 0.9 }), 0.0, None),
            SiteForm::House => scene.prop(HOUSES[0], scaled(0.82), 0.0, Some(theme.colors.roof)),
            SiteForm::Garden => scene.prop("flat/garden", disc, 0.0, None),
            SiteForm::Tower => scene.prop("flat/foundation", scaled(0.85), 0.0, None),
            SiteForm::End => scene.prop(
                "flat/boulder",
                Circle::new(disc.center, disc.radius.min(0.06) * 0.7),
                0.0,
                Some(theme.colors.rock),
            ),
            SiteForm::Junction if is_pool => island(scene, disc),
            SiteForm::Junction => hamlet(scene, placed),
            SiteForm::Spring => spring(scene, placed),
            SiteForm::Lake => scene.prop("flat/lake", scaled(0.62), 0.0, None),
            SiteForm::Marsh => marsh(scene, placed),
            SiteForm::Bushes => {
                for angle in [4.7, 3.4, 6.0, 2.2, 0.9] {
                    let bush = Circle::new(disc.center + direction(angle) * disc.radius * 0.5, disc.radius * 0.58);
                    scene.prop("flat/bush", bush, 0.0, Some(theme.colors.bush));
                }
            }
        }
    }
}

fn yard(scene: &mut Scene<'_>, placed: &SiteLayout, form: SiteForm) {
    let (theme, colors) = (scene.theme, &scene.theme.colors);
    let ground = match form {
        SiteForm::Marsh => colors.marsh,
        SiteForm::Bushes => theme.darker(colors.bush, 0.35),
        SiteForm::End => colors.road,
        _ => colors.sand,
    };
    scene.canvas.region(&placed.region, theme.inked(ground));
    if matches!(form, SiteForm::Monastery | SiteForm::Abbey) {
        // A hedge all round, but for a gap at each door.
        let disc = placed.disc;
        let shrubs = (disc.radius * 170.0) as usize;
        for direction in (0..shrubs).map(|shrub| direction(TAU * shrub as f64 / shrubs as f64)) {
            if placed.doors.iter().all(|door| (*door - direction).length() * disc.radius > 0.055) {
                let shrub = Circle::new(disc.center + direction * (disc.radius - 0.017), 0.021);
                scene.canvas.disc(
                    shrub,
                    fill(colors.bush)
                        .edged(theme.darker(colors.tree, 0.3).mix(colors.outline, theme.line_art()), 0.004),
                );
            }
        }
    }
}

fn hamlet(scene: &mut Scene<'_>, placed: &SiteLayout) {
    let (theme, disc) = (scene.theme, placed.disc);
    scene.prop("flat/fountain", Circle::new(disc.center, disc.radius * 0.2), 0.0, None);
    for direction in placed.free_directions(placed.doors.len().clamp(3, 5)) {
        let house = HOUSES[scene.index_below(2)];
        scene.prop(
            house,
            Circle::new(disc.center + direction * disc.radius * 0.68, disc.radius * 0.42),
            0.0,
            Some(theme.colors.roof),
        );
    }
}

/// Where rivers end at a junction, a fisherman's hut stands between them.
fn island(scene: &mut Scene<'_>, disc: Circle) {
    let theme = scene.theme;
    scene.canvas.disc(Circle::new(disc.center, disc.radius * 0.6), theme.inked(theme.colors.sand));
    scene.prop(HOUSES[0], Circle::new(disc.center, disc.radius * 0.5), 0.0, Some(theme.colors.wood));
}

fn spring(scene: &mut Scene<'_>, placed: &SiteLayout) {
    let (theme, disc) = (scene.theme, placed.disc);
    for share in [0.14, 0.34] {
        scene.canvas.disc(Circle::new(disc.center, disc.radius * share), stroke(theme.colors.ripple, 0.006));
    }
    for direction in placed
        .free_directions(7)
        .into_iter()
        .filter(|direction| placed.doors.iter().all(|door| door.dot(*direction) < 0.55))
    {
        let rock = Circle::new(disc.center + direction * disc.radius * 0.74, disc.radius * scene.between(0.3, 0.38));
        scene.prop("flat/boulder", rock, 0.0, Some(theme.colors.rock));
    }
}

fn marsh(scene: &mut Scene<'_>, placed: &SiteLayout) {
    let (theme, disc) = (scene.theme, placed.disc);
    // A sunflower's spiral spreads things evenly over a disc.
    let turn = scene.between(0.0, TAU);
    let spot = |rank: usize, count: usize| {
        disc.center
            + direction(turn + 2.4 * rank as f64) * disc.radius * 0.72 * ((rank as f64 + 0.5) / count as f64).sqrt()
    };
    let pools: BezPath =
        (0..5).flat_map(|rank| field::blob(scene, Circle::new(spot(rank, 6), disc.radius * 0.36))).collect();
    scene.canvas.path(&pools, fill(theme.colors.water.mix(theme.colors.marsh, 0.25)).edged(theme.colors.ripple, 0.004));
    let count = (disc.radius * 45.0) as usize;
    let mut clumps: Vec<_> = (0..count).map(|rank| disc.center - (spot(rank, count - 1) - disc.center)).collect();
    clumps.sort_by(|a, b| a.y.total_cmp(&b.y));
    for clump in clumps {
        scene.prop("flat/reeds", Circle::new(clump, 0.045_f64.min(disc.radius * 0.3)), 0.0, None);
    }
}

/// An abbey's sides match anything, so a cloister's roof closes the tile all round.
fn precinct(scene: &mut Scene<'_>) {
    const ROOF: f64 = 0.055;
    let (theme, shape) = (scene.theme, scene.tile.shape);
    let inset = |distance: f64| outset(shape, -distance);
    scene.canvas.polygon(&inset(-scene.reach), fill(theme.colors.roof));
    scene
        .canvas
        .polygon(&inset(ROOF / 2.0), fill(theme.darker(theme.colors.roof, 0.2)).edged(theme.colors.outline, 0.003));
    scene.canvas.polygon(&inset(ROOF), theme.inked(theme.colors.plaster));
    scene.canvas.polygon(&inset(ROOF + 0.012), stroke(theme.colors.outline, 0.012).dashed(0.014, 0.022));
    scene.canvas.polygon(&inset(ROOF + 0.022), theme.inked(theme.colors.sand));
    let court = Region::polygon(&inset(ROOF + 0.03));
    for disc in
        scene.scatter(&court, (court.area() * 26.0) as usize, [0.025, 0.055], 1.1, |_, point| court.depth(point))
    {
        scene.prop("flat/tree", disc, 0.0, Some(theme.colors.bush));
    }
}
