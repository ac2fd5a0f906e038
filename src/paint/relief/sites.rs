//! Sites. Each stands on ground that reaches all that it joins, so that it visibly parts the farms that it parts.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{BezPath, Circle, Point};

use super::houses::{Face, House};
use super::solids::{self, Plan, faces};
use super::{abbey, crossings, ground, masonry, plants, strokes};
use crate::geometry::{angle_of, convex, direction, unit};
use crate::layout::SiteLayout;
use crate::model::{Form, Part, SiteForm};
use crate::paint::canvas::{disc_path, fill, stroke};
use crate::paint::courses::is_pool;
use crate::paint::marks;
use crate::paint::scene::Scene;

pub(super) fn sites(scene: &mut Scene<'_>) {
    let (tile, theme) = (scene.tile, scene.theme);
    for (index, (site, placed)) in tile.sites.iter().zip(&scene.layout.sites).enumerate() {
        scene.begin("site", index);
        let (form, disc, is_pool) = (site.kind.traits.form, placed.disc, is_pool(scene, index));
        if is_pool {
            jetties(scene, index);
        } else if !tile.is_abbey() {
            let (least, color) = match form {
                SiteForm::Marsh => (0.72, theme.colors.marsh),
                SiteForm::Bushes => (0.85, theme.darker(theme.colors.tree, 0.5)),
                SiteForm::End => (0.9, theme.colors.sand.mix(theme.colors.road, 0.4)),
                SiteForm::Junction => (0.8, theme.colors.sand),
                _ => (if placed.doors.is_empty() { 0.66 } else { 0.78 }, theme.colors.sand),
            };
            let ends_a_river =
                tile.segments.iter().any(|it| it.terrain.form() == Form::River && it.sites().any(|end| end == index));
            ground::yard(scene, disc, if ends_a_river { 0.86 } else { least }, color);
        }
        if site.kind.declared.is_some() {
            let picture =
                Circle::new(disc.center, disc.radius * if site.kind.traits.emblem.is_a_badge() { 0.82 } else { 1.05 });
            scene.stand(disc.center.y + disc.radius, |scene| {
                marks::emblem(scene, picture, &site.kind.traits.emblem, &site.kind.name)
            });
            continue;
        }
        match form {
            SiteForm::Monastery => abbey::monastery(scene, placed),
            SiteForm::Abbey => abbey::abbey(scene, placed),
            SiteForm::House => farmhouse(scene, placed),
            SiteForm::Garden => garden(scene, disc),
            SiteForm::Tower => foundation(scene, disc),
            SiteForm::Junction if is_pool => island(scene, disc),
            SiteForm::Junction => hamlet(scene, index),
            SiteForm::Spring => spring(scene, placed),
            SiteForm::Lake => lake(scene, placed),
            SiteForm::Marsh => marsh(scene, disc),
            SiteForm::End => {
                let beyond = placed.doors.first().map_or(disc.center, |&door| disc.center - door * 0.3 * disc.radius);
                solids::rock(scene, beyond + (0.0, 0.012), 0.036, 0.03, theme.colors.rock);
                solids::rock(scene, beyond + (0.028, 0.03), 0.02, 0.014, theme.colors.rock);
            }
            SiteForm::Bushes => {
                for angle in [4.7, 3.4, 6.0, 2.2, 0.9] {
                    let crown = Circle::new(
                        disc.center + direction(angle) * disc.radius * scene.between(0.4, 0.72),
                        disc.radius * scene.between(0.5, 0.62),
                    );
                    plants::bush(scene, crown, theme.darker(theme.colors.bush, 0.15));
                }
            }
        }
    }
}

/// A road that ends at water ends on a jetty.
fn jetties(scene: &mut Scene<'_>, site: usize) {
    let (tile, layout) = (scene.tile, scene.layout);
    let disc = layout.sites[site].disc;
    let roads = tile
        .segments
        .iter()
        .zip(&layout.segments)
        .filter(|(it, _)| it.terrain.form() == Form::Road && it.sites().any(|end| end == site));
    let crosses = |pair: &&[Point]| {
        (pair[0].distance(disc.center) < 0.95 * disc.radius) != (pair[1].distance(disc.center) < 0.95 * disc.radius)
    };
    for pair in roads.flat_map(|(_, placed)| &placed.lines).flat_map(|line| line.windows(2)).filter(crosses) {
        let inward = unit(disc.center - pair[0].midpoint(pair[1]));
        crossings::jetty(scene, disc.center - inward * 0.93 * disc.radius, inward, 0.36 * disc.radius);
    }
}

/// An angle at which two of a building's walls show.
pub(super) fn slant(scene: &mut Scene<'_>) -> f64 {
    scene.between(0.35, 0.75) * if scene.rng.bool() { 1.0 } else { -1.0 }
}

/// It stands back from its road, which ends in its yard.
fn farmhouse(scene: &mut Scene<'_>, placed: &SiteLayout) {
    let back =
        placed.doors.iter().fold(kurbo::Vec2::ZERO, |sum, &door| sum - door) * 0.3 / placed.doors.len().max(1) as f64;
    let disc = Circle::new(placed.disc.center + back * placed.disc.radius, 0.92 * placed.disc.radius);
    let (plan, length) = (Plan::new(disc.center + (0.0, 0.36 * disc.radius), slant(scene)), 1.3 * disc.radius);
    let house = House { hip: 0.0, eaves: 0.42 * length, ..House::any(scene, plan, length) };
    let shed = House::any(scene, plan.moved(0.66 * length, 0.0), 0.42 * length);
    House { roof: scene.theme.colors.wood, ..shed }.stand(scene);
    house.stand(scene);
}

/// How far a point is from all that a site has nothing to do with.
fn clearance(scene: &Scene<'_>, site: usize, point: Point) -> f64 {
    let (tile, layout) = (scene.tile, scene.layout);
    let holder = tile.holder_of(Part::Site(site));
    let is_foreign =
        |&(index, _): &(usize, _)| holder != Some(index) && tile.segments[index].sites().all(|end| end != site);
    let segments = layout.segments.iter().enumerate().filter(is_foreign).map(|(_, placed)| &placed.region);
    let sites = layout.sites.iter().enumerate().filter(|&(other, _)| other != site).map(|(_, placed)| &placed.region);
    let all = segments.chain(sites).chain(layout.separators.iter().map(|placed| &placed.region));
    let marks = layout.marks.iter().map(|(_, disc)| disc.center.distance(point) - disc.radius);
    all.filter(|region| !region.is_empty())
        .map(|region| -region.depth(point))
        .chain(marks)
        .fold(tile.shape.depth(point), f64::min)
}

/// Houses between the roads. They reach out where the farm has room, and draw in where they would close it.
fn hamlet(scene: &mut Scene<'_>, site: usize) {
    let (placed, colors) = (&scene.layout.sites[site], &scene.theme.colors);
    let Circle { center, radius } = placed.disc;
    for way in placed.free_directions(placed.doors.len().clamp(3, 5) + 1) {
        if placed.doors.iter().any(|door| (*door - way).length() < 0.6) {
            continue;
        }
        let room = clearance(scene, site, center + way * radius);
        let (out, size) = if room > 0.16 { (scene.between(0.82, 1.0), 1.0) } else { (0.5, 0.72) };
        let (centre, length) =
            (center + way * radius * out + (0.0, 0.24 * size * radius), size * radius * scene.between(0.72, 0.92));
        let angle = slant(scene) + FRAC_PI_2 * scene.index_below(2) as f64;
        House { eaves: 0.42 * length, ..House::any(scene, Plan::new(centre, angle), length) }.stand(scene);
        if room > 0.22 && scene.decorates(0.7) {
            let plan = Plan::new(
                centre + (way * 0.52 + way.turn_90() * scene.between(-0.25, 0.25)) * radius,
                angle + FRAC_PI_2,
            );
            House { roof: colors.wood.mix(colors.gold, 0.3), ..House::any(scene, plan, 0.55 * length) }.stand(scene);
        }
        if room > 0.16 && scene.decorates(0.8) {
            plants::bush(
                scene,
                Circle::new(centre + direction(angle_of(way) + 1.1) * 0.45 * radius, 0.18 * radius),
                colors.bush,
            );
        }
    }
}

/// Where rivers end at a junction, a fisherman's hut stands between them.
fn island(scene: &mut Scene<'_>, disc: Circle) {
    ground::yard(scene, Circle::new(disc.center, 0.55 * disc.radius), 0.85, scene.theme.colors.sand);
    let plan = Plan::new(disc.center + (0.0, 0.16 * disc.radius), slant(scene));
    let colors = &scene.theme.colors;
    House { roof: colors.gold.mix(colors.wood, 0.45), ..House::any(scene, plan, 0.68 * disc.radius) }.stand(scene);
}

/// Four beds and a basin, within a clipped hedge.
fn garden(scene: &mut Scene<'_>, disc: Circle) {
    let (theme, colors, side) = (scene.theme, &scene.theme.colors, 1.45 * disc.radius);
    let plan = Plan::new(disc.center, slant(scene));
    scene.canvas.polygon(&plan.rectangle([1.12 * side; 2], 0.0), theme.edged(colors.sand.mix(colors.road, 0.5)));
    for (rank, (along, across)) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].into_iter().enumerate() {
        let bed = plan.moved(0.29 * side * along, 0.29 * side * across);
        scene.stand(bed.centre.y, |scene| {
            let [foot, top] = [0.0, 0.016].map(|height| bed.rectangle([0.42 * side; 2], height));
            solids::solid(scene, &foot, &top, colors.tree);
            scene.canvas.polygon(&top, theme.edged(theme.snow().unwrap_or(colors.bush)));
            let mut blooms = BezPath::new();
            for _ in 0..9 {
                blooms.extend(disc_path(Circle::new(
                    bed.at(side * scene.between(-0.15, 0.15), side * scene.between(-0.15, 0.15), 0.018),
                    0.0052,
                )));
            }
            scene
                .canvas
                .path(&blooms, fill(theme.as_line([colors.pig, colors.gold, colors.roof, colors.plaster][rank])));
        });
    }
    scene.stand(disc.center.y + 0.01, |scene| {
        solids::solid(scene, &plan.ring(10, 0.17 * side, 0.0), &plan.ring(10, 0.17 * side, 0.018), colors.stone);
        scene.canvas.polygon(&plan.ring(10, 0.12 * side, 0.018), theme.edged(colors.water));
    });
}

/// The footing on which a tower may be built.
fn foundation(scene: &mut Scene<'_>, disc: Circle) {
    let (theme, side, height) = (scene.theme, 1.25 * disc.radius, 0.26 * disc.radius);
    let (plan, stone) = (
        Plan::new(disc.center + (0.0, height / 2.0), slant(scene) / 2.0),
        theme.colors.stone.mix(theme.colors.rock, 0.35),
    );
    let [foot, top] = [0.0, height].map(|height| plan.rectangle([side; 2], height));
    solids::cast_shadow(scene, &foot, height);
    scene.stand(disc.center.y, |scene| {
        solids::solid(scene, &foot, &top, stone);
        for (corners, _) in faces(&foot, &top) {
            masonry::stones(scene, &Face(corners));
        }
        scene.canvas.polygon(&top, theme.edged(theme.snow().unwrap_or(theme.lighter(stone, 0.35))));
        let well = plan.rectangle([0.66 * side; 2], height);
        scene.canvas.polygon(&well, theme.edged(theme.darker(stone, 0.45)));
        let floor = convex::edges(&well)
            .fold(plan.rectangle([0.66 * side; 2], 0.0), |floor, (edge, inward)| convex::cut(&floor, edge.p0, inward));
        scene.canvas.polygon(&floor, theme.edged(theme.darker(theme.colors.sand, 0.22)));
    });
    for way in [0.6, 2.4, 3.3].map(direction) {
        solids::rock(scene, disc.center + way * 0.86 * disc.radius, 0.12 * disc.radius, 0.1 * disc.radius, stone);
    }
}

fn spring(scene: &mut Scene<'_>, placed: &SiteLayout) {
    let (theme, disc) = (scene.theme, placed.disc);
    for share in [0.12, 0.26, 0.42] {
        let ring = Plan::new(disc.center, 0.0).ring(16, disc.radius * share, 0.0);
        scene.canvas.polygon(&ring, stroke(theme.colors.ripple, 0.006 - 0.007 * share));
    }
    for way in placed.free_directions(9).into_iter().filter(|way| placed.doors.iter().all(|door| door.dot(*way) < 0.5))
    {
        // The rocks behind it are the tall ones.
        let radius = disc.radius * scene.between(0.24, 0.32) * (1.0 - 0.3 * way.y);
        solids::rock(
            scene,
            disc.center + way * disc.radius * 0.76 + (0.0, 0.3 * radius),
            radius,
            radius * (0.8 - 0.3 * way.y),
            theme.colors.rock,
        );
    }
}

fn lake(scene: &mut Scene<'_>, placed: &SiteLayout) {
    let (theme, disc, mut ripples) = (scene.theme, placed.disc, BezPath::new());
    for rank in 0..(disc.radius * 45.0) as usize {
        let at = spiral(disc, 0.55, rank, disc.radius * 45.0);
        strokes::dash(&mut ripples, at - (0.02, 0.0), at + (scene.between(0.01, 0.03), 0.0), 0.004);
    }
    scene.canvas.path(&ripples, fill(theme.colors.ripple).faint(0.75));
    for way in placed.free_directions(3).into_iter().filter(|way| way.y > -0.7) {
        for turn in [-0.2, 0.0, 0.24] {
            plants::reeds(
                scene,
                disc.center + direction(angle_of(way) + turn) * disc.radius * 0.76 + (0.0, 0.012),
                0.045,
            );
        }
    }
}

/// A sunflower's spiral spreads things evenly over a share of a disc.
fn spiral(disc: Circle, share: f64, rank: usize, count: f64) -> Point {
    disc.center + direction(2.4 * rank as f64 % TAU) * disc.radius * share * ((rank as f64 + 0.5) / count).sqrt()
}

fn marsh(scene: &mut Scene<'_>, disc: Circle) {
    let puddles = Vec::from_iter(
        (0..7).map(|rank| Circle::new(spiral(disc, 0.64, rank, 7.0), disc.radius * scene.between(0.24, 0.52))),
    );
    super::landscapes::puddles(scene, &puddles, scene.theme.colors.marsh);
    let count = disc.radius * 120.0;
    for rank in 0..count as usize {
        let (root, height) = (disc.center - (spiral(disc, 0.95, rank, count) - disc.center), scene.between(0.04, 0.06));
        plants::reeds(scene, root + (0.0, 0.015), height.min(0.36 * disc.radius));
    }
}
