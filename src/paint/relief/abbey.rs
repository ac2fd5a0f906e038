//! Monasteries and abbeys.

use std::f64::consts::FRAC_PI_2;

use kurbo::{BezPath, Circle, Point, Vec2};

use super::houses::{Face, Finish, House};
use super::solids::{self, Plan, lifted, lit};
use super::towers::Tower;
use super::{ground, plants};
use crate::geometry::{Region, angle_of};
use crate::layout::SiteLayout;
use crate::paint::bleed::{outset, strip};
use crate::paint::canvas::{fill, open_line, stroke};
use crate::paint::scene::Scene;

/// How far up the page a church of the usual size reaches from the middle of its site.
const SPIRE: f64 = 0.38;
/// The width of the cloister's roof.
const CLOISTER: f64 = 0.06;

/// A church's plan, with its door toward a road that comes from the front, and the scale that fits it in its disc.
fn plan_of(scene: &mut Scene<'_>, placed: &SiteLayout) -> (Plan, f64) {
    let hand = if scene.rng.bool() { 1.0 } else { -1.0 };
    let door = placed.doors.iter().copied().filter(|door| door.y > -0.3).max_by(|a, b| a.y.total_cmp(&b.y));
    let turn = door.map(|door| angle_of(door) - FRAC_PI_2).filter(|turn| turn.abs() > 0.3).map_or(hand, f64::signum);
    // With nothing near, it may rise well above its disc.
    let above = placed.disc.center - (0.0, 1.9 * placed.disc.radius);
    let is_free = scene.layout.farms.iter().any(|farm| farm.region.depth(above) > 0.06);
    let mut scale = placed.disc.radius / if is_free { 0.175 } else { 0.21 };
    while scale > 0.5 && scene.tile.shape.depth(placed.disc.center - (0.0, SPIRE * scale)) < 0.015 {
        scale *= 0.95;
    }
    let plan = Plan::new(placed.disc.center + (0.0, 0.05 * scale), FRAC_PI_2 + turn * scene.between(0.7, 0.9));
    let aside = door.filter(|door| door.y > 0.9).map_or(0.0, |_| -0.085 * scale * plan.heading.x);
    (Plan { centre: plan.centre + (aside, -0.3 * aside.abs()), ..plan }, scale)
}

fn hall(scene: &Scene<'_>, plan: Plan, size: [f64; 2], eaves: f64) -> House {
    let colors = &scene.theme.colors;
    let walls = colors.stone.mix(colors.plaster, 0.55);
    House { plan, size, eaves, rise: 0.56 * size[1], hip: 0.0, walls, roof: colors.roof, finish: Finish::Holy }
}

fn belfry(scene: &mut Scene<'_>, plan: Plan, radius: f64, height: f64, south: f64) {
    let (theme, roof) = (scene.theme, Some((scene.theme.colors.roof, 2.0 * radius)));
    let tower = Tower { plan, radius, height, is_round: false, roof };
    tower.stand(scene, south);
    scene.stand(south, |scene| {
        let [foot, top] = [0.0, height].map(|height| plan.ring(4, 1.2 * radius, height));
        let bells: BezPath = solids::faces(&foot, &top)
            .flat_map(|(corners, _)| Face(corners).opening(0.5, 0.55 * radius, [0.72, 0.9], true))
            .collect();
        scene.canvas.path(&bells, fill(theme.colors.outline));
        let [foot, arms, top] = [0.0, 0.42, 0.62].map(|share| lifted(tower.tip(), share * radius));
        let cross: BezPath = [[foot, top], [arms - (0.2 * radius, 0.0), arms + (0.2 * radius, 0.0)]]
            .iter()
            .flat_map(|line| open_line(line))
            .collect();
        scene.canvas.path(&cross, stroke(theme.colors.outline, 0.0045));
    });
}

fn shrubs(scene: &mut Scene<'_>, placed: &SiteLayout) {
    let (disc, leaves) = (placed.disc, scene.theme.colors.bush);
    for way in placed
        .free_directions(5)
        .into_iter()
        .filter(|way| way.y < 0.6 && placed.doors.iter().all(|door| door.dot(*way) < 0.6))
    {
        let crown = Circle::new(disc.center + way * disc.radius * 0.8, disc.radius * scene.between(0.13, 0.21));
        plants::bush(scene, crown, leaves);
    }
}

pub(super) fn monastery(scene: &mut Scene<'_>, placed: &SiteLayout) {
    let (plan, scale) = plan_of(scene, placed);
    let near = plan.facing(0.0, 1.0).y.signum();
    let nave = hall(scene, plan.moved(0.025 * scale, 0.0), [0.24 * scale, 0.14 * scale], 0.095 * scale);
    belfry(scene, plan.moved(-0.125 * scale, 0.0), 0.048 * scale, 0.2 * scale, plan.centre.y - 0.02);
    nave.stand(scene);
    if scene.index_below(3) > 0 {
        let porch = plan.moved(-0.03 * scale, near * 0.1 * scale).turned();
        let porch = hall(scene, porch, [0.07 * scale, 0.085 * scale], 0.058 * scale);
        scene.stand(nave.plan.centre.y + 0.01, |scene| porch.draw(scene));
    }
    shrubs(scene, placed);
}

pub(super) fn abbey(scene: &mut Scene<'_>, placed: &SiteLayout) {
    let (plan, scale) = plan_of(scene, placed);
    let scale = scale * if scene.tile.is_abbey() && scene.tile.shape.depth(plan.centre) > 0.36 { 1.1 } else { 0.95 };
    let near = plan.facing(0.0, 1.0).y.signum();
    let part = |scene: &Scene<'_>, along: f64, across: f64, length: f64| {
        let own = plan.moved(along * scale, near * across * scale);
        hall(scene, if across == 0.0 { own } else { own.turned() }, [length * scale, 0.1 * scale], 0.075 * scale)
    };
    let south = plan.centre.y;
    for (rank, house) in [
        part(scene, -0.05, -0.095, 0.09),
        part(scene, -0.14, 0.0, 0.08),
        part(scene, 0.08, 0.0, 0.17),
        part(scene, -0.05, 0.095, 0.09),
    ]
    .into_iter()
    .enumerate()
    {
        solids::cast_shadow(scene, &house.plan.rectangle(house.size, 0.0), house.height());
        scene.stand(south + 0.001 * (rank + rank / 2) as f64, |scene| house.draw(scene));
    }
    belfry(scene, plan.moved(-0.05 * scale, 0.0), 0.056 * scale, 0.185 * scale, south + 0.002);
    shrubs(scene, placed);
}

/// An abbey's sides match anything, so a cloister closes the tile all round.
pub(super) fn precinct(scene: &mut Scene<'_>) {
    let (theme, colors, shape) = (scene.theme, &scene.theme.colors, scene.tile.shape);
    let court = Region::polygon(&outset(shape, -CLOISTER));
    scene.canvas.polygon(&outset(shape, scene.reach), fill(colors.sand));
    scene.begin("court", 0);
    ground::grain(scene, &court.border(), [theme.darker(colors.sand, 0.4), colors.plaster], 1.0);
    scene.canvas.polygon(&outset(shape, -CLOISTER), theme.streak(colors.outline, 0.05, 0.12));
    for side in shape.sides().filter(|&side| shape.inward(side).y > 0.1) {
        let [from, _, _, to] = strip(shape, side, [0.0, 1.0], [-CLOISTER, 0.0]);
        let face = Face([to + (0.0, 0.045), from + (0.0, 0.045), from, to]);
        scene.canvas.polygon(&face.0, theme.edged(lit(theme, colors.plaster, shape.inward(side))));
        let count = (face.width() / 0.045).round();
        let arches: BezPath = (0..count as usize)
            .flat_map(|rank| face.opening((rank as f64 + 0.5) / count, 0.026, [0.0, 0.72], true))
            .collect();
        scene.canvas.path(&arches, fill(colors.outline).faint(0.85));
    }
    for side in shape.sides() {
        let color = lit(theme, colors.roof, shape.inward(side) * 0.5 + Vec2::new(-0.2, 0.12));
        scene.canvas.polygon(&strip(shape, side, [0.0, 1.0], [-CLOISTER, scene.reach + 0.01]), theme.edged(color));
        let [from, _, _, to]: [Point; 4] = strip(shape, side, [0.0, 1.0], [-CLOISTER, 0.0]);
        let count = (from.distance(to) / 0.018).round();
        let eaves = (1..count as usize).map(|rank| from.lerp(to, rank as f64 / count));
        let mut joints: BezPath = eaves
            .flat_map(|point| open_line(&[point, point - shape.inward(side) * (CLOISTER + scene.reach)]))
            .collect();
        for depth in [0.33, 0.66] {
            let [from, _, _, to] = strip(shape, side, [0.0, 1.0], [-depth * CLOISTER, 0.0]);
            joints.extend(open_line(&[from, to]));
        }
        scene.canvas.path(&joints, stroke(colors.outline, 0.002).cut_square().faint(0.3));
    }
    scene.begin("orchard", 0);
    for crown in scene.scatter(&court, scene.decorations(court.area() * 12.0), [0.03, 0.045], 1.3, |scene, point| {
        (court.depth(point) - 0.04).min(scene.free_room(point) - 0.05)
    }) {
        plants::tree(scene, crown, colors.bush);
    }
}
