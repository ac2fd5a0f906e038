//! City walls. All of a wall's height lies over its own city, so that it hides no farm and no road.

use kurbo::{Circle, Point, Vec2};

use super::masonry::{self, Section};
use super::solids::{self, Plan, lifted};
use super::strokes::{Track, Wobble};
use super::towers::{self, Tower};
use super::{ground, plants};
use crate::geometry::{Border, Polyline, Region, angle_of, simplified, unit};
use crate::layout::Entrance;
use crate::model::Form;
use crate::paint::bleed::{ON_RIM, outset, strip};
use crate::paint::canvas::{fill, region_path, stroke};
use crate::paint::list::Effect;
use crate::paint::scene::Scene;
use crate::paint::theme::{DARK, SHADOW};

const HEIGHT: f64 = 0.078;
/// A straight run strays no further than this from the layout's curve.
const STRAY: f64 = 0.011;
/// A wall rises from the rim over this length. In a corner it begins with this share of its height.
const RAMP: f64 = 0.24;
const IN_A_CORNER: f64 = 0.28;
/// It covers no more than this of the side that it ends on.
const ON_THE_SIDE: f64 = 0.11;
const LONGEST_RUN: f64 = 0.24;
const TOWER: f64 = 0.04;
/// The least distance between two towers.
const SPACING: f64 = 0.19;

/// The grass is darker at the foot of a wall.
pub(super) fn foot(scene: &mut Scene<'_>, city: usize) {
    let (theme, wobble) = (scene.theme, Wobble::new(scene));
    for line in &scene.layout.segments[city].lines {
        let track = Track::of_border(scene, line);
        for (width, opacity) in [(0.046, 0.07), (0.028, 0.09), (0.012, 0.14)] {
            scene.canvas.polygon(&track.margin(scene, -width, 0.4 * width, wobble), theme.wash(SHADOW, opacity));
        }
    }
}

/// Clears a hair of each city side of whatever a crowded tile has pushed onto it, so that any two join on plain ground.
pub(super) fn open_sides(scene: &mut Scene<'_>) {
    const DEPTH: f64 = 0.008;
    /// A wall may end this near the middle of a side that has a line, or two areas.
    const AT_THE_MIDDLE: f64 = 0.16;
    let (tile, corner) = (scene.tile, ON_THE_SIDE + 0.015);
    for half in tile.shape.half_sides().filter(|&half| tile.ground(half).is_some_and(|it| it.traits.coat.is_none())) {
        let side = half.side();
        let middle = if tile.is_mixed(side) || tile.edge(side).line.is_some() { AT_THE_MIDDLE } else { -DEPTH };
        let stretch = if half == side.halves()[0] { [corner, 0.5 - middle] } else { [0.5 + middle, 1.0 - corner] };
        scene.canvas.polygon(&strip(tile.shape, side, stretch, [-DEPTH, DEPTH]), fill(scene.theme.colors.city));
    }
}

struct Wall<'a> {
    city: usize,
    ground: Border,
    openings: Vec<&'a Entrance>,
    thickness: f64,
    /// Where towers stand so far.
    towers: Vec<Point>,
}

pub(super) fn walls(scene: &mut Scene<'_>, city: usize) {
    let (tile, layout) = (scene.tile, scene.layout);
    scene.begin("walls", city);
    let ground = layout.segments[city].region.border();
    let is_own = |entrance: &&Entrance| ground.depth(entrance.at).abs() < 0.01;
    let [gates, passages] = [&layout.gates, &layout.passages].map(|all| Vec::from_iter(all.iter().filter(is_own)));
    let openings = [&gates[..], &passages[..]].concat();
    let mut wall = Wall { city, ground, openings, thickness: 0.86 * scene.theme.sizes.wall, towers: Vec::new() };
    for gate in gates {
        wall.gate(scene, gate, true);
    }
    for passage in passages {
        wall.gate(scene, passage, false);
    }
    // Two cities that touch share the wall of the first.
    let earlier = tile.areas().filter(|&other| other < city && tile.segments[other].terrain.traits.coat.is_none());
    let earlier = Vec::from_iter(earlier.map(|other| layout.segments[other].region.border()));
    let off_the_rim = layout.segments[city].region.within(&Region::simple(&outset(tile.shape, -0.008)));
    for line in &layout.segments[city].lines {
        let (track, wobble) = (Track::of_border(scene, line), Wobble::new(scene));
        scene.group(Effect::Clip(region_path(&off_the_rim)), |scene| {
            for width in [0.1, 0.075] {
                scene.canvas.polygon(&track.margin(scene, width, 0.012, wobble), scene.theme.wash(DARK, 0.1));
            }
        });
        let length = line.length();
        let points = line.section(0.0, length, (length / 0.01).ceil().max(1.0) as usize);
        let is_left_out = |point: &Point| {
            wall.openings.iter().any(|it| it.at.distance(*point) < scene.width_at(it.segment, it.at) / 2.0 + 0.012)
                || (tile.shape.depth(*point) > 0.02 && earlier.iter().any(|other| other.depth(*point) > -0.002))
        };
        for stretch in Vec::from_iter(points.split(is_left_out).filter(|stretch| stretch.len() > 3)) {
            wall.stretch(scene, stretch);
        }
        // Two walls meet on the rim where the city reaches out to it.
        if tile.shape.depth(line[0]) < ON_RIM
            && layout.segments[city].lines.iter().any(|other| other.last() == line.first())
        {
            let plan = Plan::new(line[0] + (0.0, 0.012), 0.0);
            Tower { plan, radius: 0.04, height: 0.024, is_round: true, roof: None }
                .stand(scene, line[0].y + LONGEST_RUN);
        }
    }
}

/// The points at which a stretch bends or changes its height.
fn bends(scene: &Scene<'_>, stretch: &[Point]) -> Vec<Point> {
    let mut bends = vec![stretch[0]];
    for pair in simplified(stretch, STRAY).windows(2) {
        let is_at_rim = pair.iter().any(|&end| scene.tile.shape.depth(end) < ON_RIM);
        let pieces =
            (pair[0].distance(pair[1]) / if is_at_rim { 0.8 * LONGEST_RUN } else { LONGEST_RUN }).ceil().max(1.0);
        bends.extend((1..=pieces as usize).map(|piece| pair[0].lerp(pair[1], piece as f64 / pieces)));
    }
    bends
}

impl Wall<'_> {
    /// As much of its height as the city has room for behind a point of the wall.
    fn height_at(&self, scene: &Scene<'_>, point: Point, inward: Vec2) -> f64 {
        let has_room = |height: &f64| {
            let behind = point + inward * (self.thickness + height * inward.y.abs());
            self.ground.contains(behind) && scene.tile.shape.depth(behind) > 0.03 + 0.8 * (height - 0.4 * HEIGHT)
        };
        [1.0, 0.8, 0.6, 0.4].map(|share| share * HEIGHT).into_iter().find(has_room).unwrap_or(IN_A_CORNER * HEIGHT)
    }

    fn stretch(&mut self, scene: &mut Scene<'_>, stretch: &[Point]) {
        let (shape, stone) = (scene.tile.shape, scene.theme.colors.stone);
        let bends = bends(scene, stretch);
        let (last, is_ring) = (bends.len() - 1, stretch[0].distance(stretch[stretch.len() - 1]) < ON_RIM);
        let tips = Vec::from_iter([bends[0], bends[last]].into_iter().filter(|&end| shape.depth(end) < ON_RIM));
        let is_a_corner = |tip: Point| shape.corners().any(|corner| shape.corner_point(corner).distance(tip) < ON_RIM);
        let section = |index: usize| {
            let point = bends[index];
            let before = if index == 0 && is_ring { bends[last - 1] } else { bends[index.saturating_sub(1)] };
            let after = if index == last && is_ring { bends[1] } else { bends[last.min(index + 1)] };
            let way = |from: Point, to: Point| if from == to { Vec2::ZERO } else { unit(to - from) };
            let heading = match scene.wall_beyond(point) {
                Some(beyond) => way(beyond, point) * if index == 0 { 1.0 } else { -1.0 },
                None => way(before, point) + way(point, after),
            };
            let inward = unit(heading).turn_90();
            // Where the next tile carries it on, which may lie any way round, it has no height.
            let ramp = |&tip: &Point| tip.distance(point) / RAMP + if is_a_corner(tip) { IN_A_CORNER } else { 0.0 };
            let height = self.height_at(scene, point, inward).min(HEIGHT * tips.iter().map(ramp).fold(1.0, f64::min));
            let (height, thickness) = match (tips.contains(&point), scene.wall_beyond(point)) {
                (true, Some(_)) => (height, self.thickness),
                (true, None) => {
                    // However flatly it leaves a corner, it covers little of the side. Elsewhere it comes to a point.
                    let next = if index == 0 { after } else { before };
                    let most = ON_THE_SIDE * shape.depth(next) / next.distance(point);
                    let share = if is_a_corner(point) { (most / (self.thickness + height)).min(1.0) } else { 0.02 };
                    (share * height, share * self.thickness)
                }
                (false, _) => {
                    (height, self.thickness.min((shape.depth(point) - height - 0.012).max(0.3 * self.thickness)))
                }
            };
            let foot = point + inward * height * inward.y.max(0.0);
            (Section { feet: [foot, foot + inward * thickness], height }, inward)
        };
        let sections = Vec::from_iter((0..=last).map(section));

        let mut souths = vec![f64::MIN; last + 1];
        for index in 0..last {
            let run = [sections[index].0, sections[index + 1].0];
            // The houses are before a wall that has the city to its south, and otherwise behind it.
            let [a, b] = run.map(|section| section.middle().y);
            let south = if sections[index].1.y + sections[index + 1].1.y > 0.0 { a.min(b) } else { a.max(b) };
            (souths[index], souths[index + 1]) = (souths[index].max(south), south);
            masonry::shadow(scene, run);
            scene.stand(south, |scene| masonry::run(scene, run, stone, true));
        }
        for (index, hand) in [(0, -1.0), (last, 1.0)] {
            if !is_a_corner(bends[index]) && scene.wall_beyond(bends[index]).is_none() {
                continue;
            }
            let (section, inward) = sections[index];
            let further = Section {
                feet: section.feet.map(|foot| foot - inward.turn_90() * hand * (1.5 * scene.reach + 0.06)),
                ..section
            };
            scene.stand(souths[index] - 1e-6, |scene| {
                masonry::run(scene, if index == 0 { [further, section] } else { [section, further] }, stone, false)
            });
        }
        for (index, &(section, inward)) in sections.iter().enumerate() {
            let is_clear = self.towers.iter().all(|other| other.distance(bends[index]) > SPACING)
                && scene.layout.mouths.iter().all(|mouth| mouth.at.distance(bends[index]) > 0.15)
                && shape.depth(section.middle()) > TOWER + 0.045
                && scene.free_room(section.middle()) > 0.6 * TOWER;
            if is_clear && section.height > 0.35 * HEIGHT {
                let (centre, radius) = (section.feet[0] + inward * 0.022, TOWER * scene.between(0.88, 1.18));
                self.tower(
                    scene,
                    Circle::new(centre, radius),
                    inward,
                    section.height.max(0.6 * HEIGHT),
                    souths[index].max(centre.y) + 1e-6,
                );
                self.towers.push(bends[index]);
            }
        }
    }

    /// Whether something may reach a point: in the city, or in a farm that goes on well beyond it.
    fn may_cover(&self, scene: &Scene<'_>, point: Point) -> bool {
        let is_spare = |point: Point| {
            self.ground.contains(point) || scene.layout.farms.iter().any(|farm| farm.region.contains(point))
        };
        let beyond = [(0.0, -0.08), (-0.06, -0.03), (0.06, -0.03), (0.0, -0.04)].map(|step| point + step);
        scene.tile.shape.depth(point) > 0.02
            && scene.free_room(point) > -0.01
            && (self.ground.contains(point) || (is_spare(point) && beyond.into_iter().all(is_spare)))
    }

    fn tower(&self, scene: &mut Scene<'_>, foot: Circle, inward: Vec2, wall: f64, south: f64) {
        let colors = &scene.theme.colors;
        let is_round = scene.index_below(3) > 0;
        let roof = [colors.slate, colors.slate, colors.roof][scene.index_below(3)];
        let roof = (scene.index_below(4) > 0).then_some((roof, foot.radius * scene.between(1.3, 1.7)));
        let plan = Plan::new(foot.center, angle_of(inward) + scene.between(-0.3, 0.3));
        let tall = Tower { plan, radius: foot.radius, height: wall + scene.between(0.018, 0.04), is_round, roof };
        let low = Tower { height: wall + 0.012, ..tall };
        let tower = [tall, low].into_iter().find(|tower| self.may_cover(scene, tower.tip()));
        tower
            .unwrap_or(Tower { roof: None, height: wall + 0.008, radius: 0.9 * foot.radius, ..tall })
            .stand(scene, south);
        let shrub = Circle::new(foot.center - inward * 0.022 + inward.turn_90() * (foot.radius + 0.012), 0.02);
        let has_room = self.may_cover(scene, shrub.center - inward * 0.11) && self.may_cover(scene, shrub.center);
        if scene.decorates(0.4) && inward.y < -0.3 && has_room {
            scene.stand(south + LONGEST_RUN, |scene| plants::crown(scene, shrub, colors.bush));
        }
    }

    /// Two towers, and between them a gatehouse unless the way goes on through.
    fn gate(&mut self, scene: &mut Scene<'_>, gate: &Entrance, has_hall: bool) {
        let lines = scene.layout.segments[self.city].lines.iter();
        let Some(line) = lines.min_by(|a, b| a.nearest(gate.at).1.total_cmp(&b.nearest(gate.at).1)) else { return };
        let (along, width) = (line.nearest(gate.at).0, scene.width_at(gate.segment, gate.at));
        let inward = unit(line.walk(along + 0.06).0 - line.walk(along - 0.06).0).turn_90();
        let height = self.height_at(scene, gate.at, inward).max(0.6 * HEIGHT);
        let centre = gate.at + inward * (0.018 + height * inward.y.max(0.0));
        let south = centre.y + if inward.y > 0.0 { 0.0 } else { LONGEST_RUN / 2.0 };
        if has_hall {
            // Where its arch cannot be seen from the road, trodden ground shows that the road ends here.
            if inward.y > -0.8 && scene.tile.segments[gate.segment].terrain.form() == Form::Road {
                ground::yard(
                    scene,
                    Circle::new(gate.at + inward * 0.01, 0.6 * width + 0.01),
                    0.9,
                    scene.theme.colors.sand,
                );
            }
            // The road goes on as far as the hall, which stands back if the city is to the south of it.
            let surface = super::ways::surface(scene.theme, &scene.tile.segments[gate.segment].terrain);
            scene.canvas.line(&[gate.at - gate.heading * 0.01, centre], stroke(surface, width - 0.02).cut_square());
            solids::cast_shadow(
                scene,
                &Plan::new(centre, angle_of(inward)).rectangle([0.06, width + 0.05], 0.0),
                height,
            );
            scene
                .stand(south + 0.01, |scene| towers::gatehouse(scene, centre, -inward, width, height + 0.004, surface));
        }
        let (roof, is_round) = (scene.theme.colors.slate, scene.index_below(3) > 0);
        for hand in [-1.0, 1.0] {
            let step = inward.turn_90() * hand * (width / 2.0 + 0.042);
            let plan =
                Plan::new(centre + step + (0.0, 0.03 * step.y.signum().max(0.0) * inward.x.abs()), angle_of(inward));
            let hides_the_arch = step.y > 0.05;
            let height = if hides_the_arch { 0.6 * height } else { height + 0.022 };
            let tower = Tower { plan, radius: 0.033, height, is_round, roof: Some((roof, 0.052)) };
            let is_roofed = !hides_the_arch && self.may_cover(scene, lifted(tower.tip(), -0.015));
            Tower { roof: tower.roof.filter(|_| is_roofed), ..tower }.stand(scene, south + 0.03 + step.y);
            self.towers.push(gate.at + step);
        }
    }
}
