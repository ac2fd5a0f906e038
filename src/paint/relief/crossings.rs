//! Bridges, tunnels and viaducts.

use std::f64::consts::PI;

use kurbo::{BezPath, Circle, Point, Vec2};

use super::solids::{self, Plan, lit};
use super::{masonry, plants, ways};
use crate::geometry::{Polyline, direction, unit};
use crate::model::{Form, Level, Terrain};
use crate::paint::canvas::{closed_line, fill, open_line, stroke};
use crate::paint::scene::Scene;
use crate::paint::theme::{DARK, SHADOW};

const PARAPET: f64 = 0.026;
/// The width of a city where it spans something.
const CITY_SPAN: f64 = 0.11;

/// A line in straight pieces, with a way on it.
struct Deck {
    line: Vec<Point>,
    width: f64,
    /// Where its piers go, for each length of their height. It leans so that they show whichever way it runs.
    down: Vec2,
    /// 1 if the piers show on its right, and -1 on its left.
    hand: f64,
}

impl Deck {
    fn new(line: &[Point], width: f64) -> Self {
        let (length, across) = (line.length(), unit(line[line.len() - 1] - line[0]).turn_90());
        let hand = if across.dot(Vec2::new(0.25, 1.0)) > 0.0 { 1.0 } else { -1.0 };
        let down = unit(across * hand + Vec2::new(0.0, 0.9));
        Self { line: line.section(0.0, length, (length / 0.06).ceil().max(2.0) as usize), width, down, hand }
    }

    /// A point of its edge, on the hand that shows or on the other, and some way below it.
    fn at(&self, share: f64, hand: f64, drop: f64) -> Point {
        let along = share * self.line.length();
        let heading = unit(self.line.walk(along + 0.03).0 - self.line.walk(along - 0.03).0);
        self.line.walk(along).0 + heading.turn_90() * self.hand * hand * (self.width + PARAPET) / 2.0 + self.down * drop
    }

    fn edge(&self, hand: f64, drop: impl Fn(f64) -> f64) -> Vec<Point> {
        let pieces = self.line.len() - 1;
        (0..=pieces).map(|piece| piece as f64 / pieces as f64).map(|share| self.at(share, hand, drop(share))).collect()
    }

    /// Its side, with the ground showing through each arch. `drop` is how far that is below each point of it.
    fn arches(&self, scene: &mut Scene<'_>, count: usize, [from, to]: [f64; 2], drop: impl Fn(f64) -> f64) {
        let (theme, pier) = (scene.theme, 0.016 / self.line.length());
        let mut side = open_line(&Vec::from_iter(self.edge(1.0, |_| 0.0).into_iter().rev()));
        side.line_to(self.at(0.0, 1.0, drop(0.0)));
        for arch in 0..count {
            let bay = |rank: usize| from + (to - from) * rank as f64 / count as f64;
            let (start, end) = (bay(arch) + pier, bay(arch + 1) - pier);
            side.line_to(self.at(start, 1.0, drop(start)));
            let crown = 0.02 - drop((start + end) / 2.0) / 3.0;
            side.curve_to(self.at(start, 1.0, crown), self.at(end, 1.0, crown), self.at(end, 1.0, drop(end)));
        }
        side.line_to(self.at(1.0, 1.0, drop(1.0)));
        side.close_path();
        scene.canvas.path(&side, theme.edged(theme.darker(lit(theme, theme.colors.stone, self.down), 0.08)));
    }

    fn shadow(&self, scene: &mut Scene<'_>, drop: impl Fn(f64) -> f64) {
        let far = self.edge(1.0, drop).into_iter().rev().map(|point| point + (0.012, 0.004));
        scene
            .canvas
            .polygon(&Vec::from_iter(self.edge(1.0, |_| 0.0).into_iter().chain(far)), scene.theme.wash(SHADOW, 0.36));
    }

    /// The way and its parapets. The way runs on by `ramps` at each end, to hide the ends of the stones.
    fn top(&self, scene: &mut Scene<'_>, terrain: &Terrain, ramps: [f64; 2]) {
        let (theme, surface) = (scene.theme, ways::surface(scene.theme, terrain));
        let [start, end] = [0.0, self.line.length()].map(|along| self.line.walk(along));
        let way = [&[start.0 - start.1 * ramps[0]], &self.line[..], &[end.0 + end.1 * ramps[1]]].concat();
        scene.canvas.line(&self.line, stroke(theme.darker(surface, 0.2), self.width + PARAPET).cut_square());
        scene.canvas.line(&way, stroke(theme.darker(surface, 0.07), self.width - 0.014).cut_square());
        scene.canvas.line(&way, stroke(surface, self.width - 0.036).cut_square());
        let mut cobbles = BezPath::new();
        for rank in (0..(self.line.length() / 0.012) as usize).filter(|_| terrain.form() != Form::River) {
            let (point, heading) = self.line.walk(0.012 * rank as f64);
            let middle = point + heading.turn_90() * self.width * scene.between(-0.28, 0.28);
            cobbles.extend(open_line(&[middle - heading.turn_90() * 0.008, middle + heading.turn_90() * 0.008]));
        }
        scene.canvas.path(&cobbles, theme.streak(DARK, 0.002, 0.25));
        for hand in [-1.0, 1.0] {
            masonry::low_wall(scene, &self.edge(hand, |_| 0.0), PARAPET, 0.022, theme.darker(theme.colors.stone, 0.16));
            for end in [0.0, 1.0] {
                let [foot, top] = [0.0, 0.03]
                    .map(|height| Plan::new(self.at(end, hand, 0.0) + (0.0, 0.004), 0.6).rectangle([0.028; 2], height));
                solids::solid(scene, &foot, &top, theme.colors.stone);
                scene.canvas.polygon(&top, theme.edged(theme.lighter(theme.colors.stone, 0.4)));
            }
        }
    }
}

pub(super) fn bridges(scene: &mut Scene<'_>) {
    for (index, bridge) in scene.layout.bridges.iter().enumerate() {
        scene.begin("bridge", index);
        let deck = Deck::new(
            &bridge.deck,
            bridge.deck.iter().map(|&point| scene.width_at(bridge.upper, point)).fold(0.0, f64::max),
        );
        let drop = |share: f64| 0.034 + 0.018 * (2.0 * libm::sin(PI * share)).min(1.0);
        deck.shadow(scene, drop);
        let footing = (0.045 / deck.line.length()).min(0.25);
        deck.arches(scene, 1, [footing, 1.0 - footing], drop);
        deck.top(scene, &scene.tile.segments[bridge.upper].terrain, [0.01; 2]);
    }
}

pub(super) fn viaducts(scene: &mut Scene<'_>) {
    let (tile, layout) = (scene.tile, scene.layout);
    for (index, (segment, placed)) in
        tile.segments.iter().zip(&layout.segments).enumerate().filter(|(_, it)| it.0.level == Level::Viaduct)
    {
        scene.begin("viaduct", index);
        let is_a_city = segment.terrain.is_area();
        let width = if is_a_city { CITY_SPAN } else { placed.taper.narrow().min(0.11) * 0.9 };
        let decks = Vec::from_iter(placed.spans.iter().map(|span| Deck::new(span, width)));
        for deck in &decks {
            let length = deck.line.length();
            let ramp = (0.1 / length).min(0.3);
            let drop = |share: f64| 0.012 + 0.062 * (share.min(1.0 - share) / ramp).min(1.0);
            // Its shadow lies apart from it, so that the ground is seen to pass beneath.
            scene.canvas.line(&deck.edge(1.0, |share| 0.85 * drop(share)), scene.theme.streak(SHADOW, 0.034, 0.22));
            deck.arches(
                scene,
                ((length - 2.0 * ramp * length) / 0.13).round().max(1.0) as usize,
                [0.7 * ramp, 1.0 - 0.7 * ramp],
                drop,
            );
        }
        for deck in &decks {
            let ramp = if is_a_city { 0.0 } else { 0.025 };
            deck.top(scene, &segment.terrain, [ramp, if decks.len() == 1 { ramp } else { 0.0 }]);
        }
        // Where arms meet, no parapet stands across another's way.
        for deck in decks.iter().filter(|_| decks.len() > 1) {
            scene.canvas.line(&deck.line, stroke(ways::surface(scene.theme, &segment.terrain), width - 0.024));
        }
    }
}

pub(super) fn tunnels(scene: &mut Scene<'_>) {
    let (tile, theme, layout) = (scene.tile, scene.theme, scene.layout);
    for (segment, placed) in tile.segments.iter().zip(&layout.segments).filter(|(it, _)| it.level == Level::Tunnel) {
        let color = theme.as_line(theme.darker(ways::surface(theme, &segment.terrain), 0.12));
        for span in &placed.spans {
            scene.canvas.line(span, theme.streak(SHADOW, 0.05, 0.1));
            scene.canvas.line(span, theme.streak(SHADOW, 0.018, 0.35).dashed(0.02, 0.026));
            scene.canvas.line(span, stroke(color, 0.011).dashed(0.02, 0.026).faint(0.9));
        }
    }
    for (index, mouth) in
        layout.mouths.iter().enumerate().filter(|(_, it)| tile.segments[it.segment].level == Level::Tunnel)
    {
        scene.begin("portal", index);
        portal(scene, mouth.at, mouth.heading, scene.width_at(mouth.segment, mouth.at) / 2.0);
    }
}

/// An arch in a knoll, open toward the way that comes in with `heading`.
fn portal(scene: &mut Scene<'_>, at: Point, heading: Vec2, half_width: f64) {
    let (theme, colors) = (scene.theme, &scene.theme.colors);
    let depth = half_width.min(0.055);
    let point = |turn: f64, more: f64| {
        let spoke = direction(PI * turn);
        at - heading * 0.022
            + heading.turn_90() * spoke.x * (half_width - 0.006 + more)
            + heading * spoke.y * (depth + more)
    };
    let arch = |more: f64| Vec::from_iter((0..=12).map(|step| point(f64::from(step) / 12.0, more)));
    scene.canvas.polygon(&arch(0.046), theme.wash(SHADOW, 0.25));
    for turn in [0.06, 0.2, 0.35, 0.5, 0.65, 0.8, 0.94] {
        let (foot, radius) = (point(turn, 0.036) + (0.0, 0.008), scene.between(0.028, 0.038));
        match scene.index_below(4) {
            _ if scene.tile.shape.depth(foot) < 0.05 => {}
            0 => plants::bush(scene, Circle::new(foot, radius), colors.bush),
            _ => solids::rock(scene, foot, radius, 0.8 * radius, colors.rock),
        }
    }
    scene.stand(at.y + half_width + 0.1, |scene| {
        scene.canvas.polygon(
            &[point(0.0, 0.0), point(1.0, 0.0), point(1.0, 0.0) - heading * 0.02, point(0.0, 0.0) - heading * 0.02],
            theme.wash(DARK, 0.3),
        );
        scene.canvas.polygon(&arch(0.022), theme.edged(colors.stone));
        let joints: BezPath = (1..7)
            .map(|rank| f64::from(rank) / 7.0)
            .flat_map(|turn| open_line(&[point(turn, 0.0), point(turn, 0.022)]))
            .collect();
        scene.canvas.path(&joints, stroke(colors.outline, 0.002).faint(0.6));
        scene.canvas.path(&closed_line(&arch(0.0)), fill(theme.darker(colors.outline, 0.5)));
    });
}

/// Planks on posts, from a shore out over the water.
pub(super) fn jetty(scene: &mut Scene<'_>, shore: Point, heading: Vec2, length: f64) {
    let (theme, wood) = (scene.theme, scene.theme.lighter(scene.theme.colors.wood, 0.22));
    let at = |along: f64, hand: f64| shore + heading * along + heading.turn_90() * hand * 0.03;
    let planks = [at(-0.03, -1.0), at(length, -1.0), at(length, 1.0), at(-0.03, 1.0)];
    scene.canvas.polygon(&planks.map(|point| point + (0.008, 0.012)), theme.wash(SHADOW, 0.35));
    scene.canvas.polygon(&planks, theme.edged(wood));
    let alongs = (1..((length + 0.03) / 0.013) as usize).map(|rank| 0.013 * rank as f64 - 0.03);
    let gaps: BezPath = alongs.flat_map(|along| open_line(&[at(along, -1.0), at(along, 1.0)])).collect();
    scene.canvas.path(&gaps, stroke(theme.colors.outline, 0.002).cut_square().faint(0.55));
    for post in [at(length - 0.005, -1.0), at(length - 0.005, 1.0), at(0.0, -1.0), at(0.0, 1.0)] {
        scene
            .canvas
            .line(&[post + (0.0, 0.01), post - (0.0, 0.012)], stroke(theme.as_line(theme.darker(wood, 0.5)), 0.008));
    }
}
