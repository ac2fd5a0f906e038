//! Roads, rivers and pools. Each is a stack of coats with wavering edges.

use kurbo::{BezPath, Circle, Point};

use super::strokes::{self, Station, Track, Wobble};
use crate::geometry::{Polyline, unit};
use crate::layout::Widths;
use crate::model::{Color, Form, Terrain, Texture};
use crate::paint::canvas::{Paint, fill, stroke};
use crate::paint::courses::{Course, is_river};
use crate::paint::scene::Scene;
use crate::paint::theme::{LIGHT, SHADOW, Theme};

/// How far a way strays from the line of the layout, which stays well within it.
const MEANDER: f64 = 0.013;
/// From a river's edge to its water.
pub(super) const BANK: f64 = 0.016;

#[derive(Clone, Copy)]
pub(super) struct Coat {
    pub paint: Paint,
    /// From the edge of the way, inward.
    pub inset: f64,
    waver: f64,
    /// Coats of one number waver together, and so keep an even line between them.
    wobble: usize,
}

fn coat(paint: Paint, inset: f64, waver: f64, wobble: usize) -> Coat {
    Coat { paint, inset, waver, wobble }
}

/// What a road or river is in its middle.
pub(super) fn surface(theme: &Theme, terrain: &Terrain) -> Color {
    match terrain.traits.coat {
        Some(coat) => theme.toned(coat.color),
        None if terrain.form() == Form::River => theme.colors.water,
        None if terrain.is_area() => theme.colors.city,
        None => theme.colors.road,
    }
}

fn verges(theme: &Theme) -> [Coat; 2] {
    [coat(theme.wash(SHADOW, 0.08), -0.036, 0.014, 2), coat(theme.wash(SHADOW, 0.14), -0.014, 0.008, 1)]
}

/// The first two are its verges.
pub(super) fn coats(theme: &Theme, terrain: &Terrain) -> Vec<Coat> {
    let (color, line) = (surface(theme, terrain), theme.sizes.outline);
    if terrain.form() == Form::River {
        return water(theme, color);
    }
    let edge = terrain
        .traits
        .coat
        .map_or(theme.darker(theme.colors.sand.mix(theme.colors.grass, 0.3), 0.62), |coat| coat.border);
    let shoulder = if terrain.traits.coat.is_some() {
        theme.darker(color, 0.18)
    } else {
        theme.darker(color.mix(theme.colors.sand, 0.6), 0.14)
    };
    let own = [
        coat(fill(theme.as_line(edge)), -0.0015, 0.005, 0),
        coat(fill(shoulder), line - 0.0015, 0.005, 0),
        coat(fill(shoulder.mix(color, 0.55)), 0.01, 0.005, 1),
        coat(fill(color), 0.018, 0.007, 2),
    ];
    [&verges(theme)[..], &own].concat()
}

pub(super) fn shallows(theme: &Theme, water: Color) -> Color {
    water.mix(theme.colors.ripple, 0.28 * theme.sizes.shading)
}

fn water(theme: &Theme, color: Color) -> Vec<Coat> {
    let (colors, line) = (&theme.colors, theme.sizes.outline);
    let deep = color.mix(colors.slate, 0.5 * theme.sizes.shading);
    let own = [
        coat(fill(theme.as_line(theme.darker(colors.grass.mix(colors.sand, 0.4), 0.4))), -0.002, 0.005, 0),
        coat(fill(theme.darker(colors.sand.mix(colors.field, 0.2), 0.1)), line - 0.002, 0.005, 0),
        coat(fill(theme.as_line(theme.darker(color, 0.4))), BANK - line, 0.011, 1),
        coat(fill(shallows(theme, color)), BANK, 0.011, 1),
        coat(fill(shallows(theme, color).mix(color, 0.5)), 0.028, 0.009, 2),
        coat(fill(color), 0.037, 0.008, 0),
        coat(fill(color.mix(deep, 0.5)), 0.052, 0.009, 1),
        coat(fill(deep), 0.068, 0.009, 2),
    ];
    [&verges(theme)[..], &own].concat()
}

/// One line of a way, ready to be painted.
struct Stretch {
    segment: usize,
    track: Track,
    wobbles: [[Wobble; 2]; 3],
}

impl Stretch {
    fn new(scene: &mut Scene<'_>, segment: usize, line: &[Point]) -> Self {
        let (run_on, last) = (scene.run_on(line), line.len() - 1);
        // It runs on under a wall, which it may meet at a slant.
        let beyond = |end: Point, before: Point, further: Point| {
            let is_at_gate = scene.layout.gates.iter().any(|gate| gate.at.distance(end) < 0.01);
            Some(further).filter(|&further| further != end).or(is_at_gate.then(|| end + unit(end - before) * 0.022))
        };
        let ends = [beyond(line[0], line[1], run_on[0]), beyond(line[last], line[last - 1], run_on[run_on.len() - 1])];
        let mut track = Track::new(scene, line, ends);
        scene.begin(&format!("way from {:.2} {:.2}", line[0].x, line[0].y), segment);
        let (wander, length, layout) = (scene.between(0.0, std::f64::consts::TAU), line.length(), scene.layout);
        for station in &mut track.0 {
            // It keeps to the layout's line wherever it meets something.
            let decks = layout.bridges.iter().map(|bridge| bridge.deck.nearest(station.point).1);
            let barriers =
                layout.separators.iter().filter(|it| !it.region.is_empty()).map(|it| -it.region.depth(station.point));
            let areas = scene.tile.areas().map(|area| layout.segments[area].region.depth(station.point).abs());
            let room =
                decks.chain(barriers).chain(areas).fold(1.0, f64::min) - scene.width_at(segment, station.point) / 2.0;
            let from_ends = station.along.min(length - station.along) - 0.02;
            let ease = (room.min(from_ends) / 0.14).clamp(0.0, 1.0);
            let sway = libm::sin(13.0 * station.along + wander) + 0.35 * libm::sin(29.0 * station.along + 2.0 * wander);
            station.point += station.aside * MEANDER * ease * ease * (3.0 - 2.0 * ease) * sway;
        }
        Self { segment, track, wobbles: [(); 3].map(|()| [(); 2].map(|()| Wobble::new(scene))) }
    }

    fn paint(&self, scene: &mut Scene<'_>, coat: Coat) {
        let terrain = &scene.tile.segments[self.segment].terrain;
        let (taper, full) = (&scene.layout.segments[self.segment].taper, scene.theme.widths().of(terrain));
        let usual = Widths::default().of(terrain);
        let reach = |station: &Station, hand: usize| {
            let width = if station.freedom > 0.0 { taper.width_at(station.point) } else { full };
            let inset = if coat.inset > BANK {
                BANK + (coat.inset - BANK) * (width - 2.0 * BANK) / (usual - 2.0 * BANK)
            } else {
                coat.inset
            };
            let swell = if terrain.form() == Form::River {
                0.014 * station.freedom * self.wobbles[2][hand].at(0.55 * station.along).max(-0.2)
            } else {
                0.0
            };
            (width / 2.0 + swell - inset
                + coat.waver * station.freedom * self.wobbles[coat.wobble][hand].at(station.along))
            .max(0.0)
        };
        let outline = self.track.band(|station| -reach(station, 0), |station| reach(station, 1));
        // The arms of a fork leave no notch between them.
        let (lines, stations) = (&scene.layout.segments[self.segment].lines, &self.track.0);
        let is_a_fork = |end: &&Station| {
            lines
                .iter()
                .filter(|line| [line[0], line[line.len() - 1]].iter().any(|it| it.distance(end.point) < 1e-6))
                .count()
                > 1
        };
        let forks = Vec::from_iter(
            [&stations[0], &stations[stations.len() - 1]]
                .into_iter()
                .filter(is_a_fork)
                .map(|end| Circle::new(end.point, reach(end, 0))),
        );
        scene.canvas.polygon(&outline, coat.paint);
        for fork in forks.into_iter().filter(|_| coat.paint.opacities()[0] == 1.0) {
            scene.canvas.disc(fork, coat.paint);
        }
    }

    /// Adds slivers that run along it, about `spacing` apart and no further than `across` from its middle.
    fn slivers(&self, scene: &mut Scene<'_>, spacing: usize, across: f64, bow: f64) -> BezPath {
        let (stations, mut path) = (&self.track.0, BezPath::new());
        for start in (1..stations.len().saturating_sub(5)).step_by(spacing) {
            let (from, to) = (stations[start], stations[start + 1 + scene.index_below(3)]);
            let aside = scene.between(-across, across) * scene.width_at(self.segment, from.point);
            if from.freedom.min(to.freedom) > 0.05 {
                strokes::dash(
                    &mut path,
                    from.point + from.aside * aside,
                    to.point + to.aside * aside,
                    bow * aside.signum(),
                );
            }
        }
        path
    }

    fn details(&self, scene: &mut Scene<'_>) {
        let (theme, terrain) = (scene.theme, &scene.tile.segments[self.segment].terrain);
        let color = surface(theme, terrain);
        if terrain.form() == Form::River {
            let ripples = self.slivers(scene, 2, 0.27, 0.004);
            scene.canvas.path(&ripples, fill(theme.colors.ripple).faint(0.75));
        } else if terrain.traits.coat.is_some_and(|coat| coat.texture == Texture::Ruts) {
            let [left, right] = self.wobbles[0];
            for hand in [-0.02, 0.02] {
                let rut = self.track.edge(|station| hand + 0.004 * station.freedom * left.at(station.along));
                scene.canvas.line(&rut, stroke(theme.as_line(theme.darker(color, 0.4)), 0.007).cut_square().faint(0.7));
            }
            let half = |station: &Station| (0.009 * station.freedom * (0.6 + right.at(2.0 * station.along))).max(0.0);
            scene.canvas.polygon(
                &self.track.band(|station| -half(station), half),
                theme.wash(theme.darker(theme.colors.grass, 0.2), 0.7),
            );
        } else {
            let ruts = self.slivers(scene, 1, 0.3, 0.0016);
            scene
                .canvas
                .path(&ruts, fill(theme.as_line(theme.darker(color.mix(theme.colors.sand, 0.7), 0.25))).faint(0.5));
        }
        let (mut grass, mut pebbles) = (BezPath::new(), BezPath::new());
        for station in self.track.0.iter().filter(|station| station.freedom > 0.4) {
            let (hand, pick) = (if scene.rng.bool() { 0.5 } else { -0.5 }, scene.rng.f64());
            let edge = station.point + station.aside * hand * (scene.width_at(self.segment, station.point) + 0.004);
            if terrain.form() == Form::River
                && pick < 0.05 * theme.sizes.decoration
                && scene.free_room(edge) > 0.05
                && scene.layout.bridges.iter().all(|it| it.deck.nearest(edge).1 > 0.11)
            {
                super::plants::reeds(scene, edge.lerp(station.point, 0.2) + (0.0, 0.008), 0.032);
            } else if pick < 0.3 * theme.sizes.decoration {
                strokes::tuft(scene, &mut grass, edge + (0.0, 0.005), 0.014);
            } else if pick > 1.0 - 0.14 * theme.sizes.decoration {
                pebbles.extend(strokes::patch(scene, Circle::new(edge.lerp(station.point, 0.14), 0.008), 5));
            }
        }
        scene.canvas.path(&grass, fill(theme.darker(theme.colors.grass, 0.12)));
        scene.canvas.path(
            &pebbles,
            fill(theme.colors.rock.mix(LIGHT, 0.3)).edged(theme.as_line(theme.darker(theme.colors.rock, 0.4)), 0.0016),
        );
    }
}

/// Coat by coat, so that the arms of a fork, and a river and its lake, run together.
pub(super) fn course(scene: &mut Scene<'_>, course: &Course<'_>) {
    let (tile, theme) = (scene.tile, scene.theme);
    let stretches = Vec::from_iter(course.lines.iter().map(|&(segment, line)| Stretch::new(scene, segment, line)));
    let own = stretches.iter().map(|it| &tile.segments[it.segment].terrain).find(|terrain| !is_river(terrain));
    for coat in own.map_or_else(|| water(theme, theme.colors.water), |terrain| coats(theme, terrain)) {
        for stretch in &stretches {
            stretch.paint(scene, coat);
        }
        for &pool in &course.pools {
            scene.begin("pool", pool);
            let disc = scene.layout.sites[pool].disc;
            let extent = super::ground::extent(scene, disc, 0.84);
            let wobbles = [(); 3].map(|()| Wobble::new(scene));
            let inset = if coat.inset > BANK { BANK + (coat.inset - BANK) * disc.radius / 0.11 } else { coat.inset };
            let radius = |angle: f64| {
                (disc.radius * extent(angle) - inset + coat.waver * wobbles[coat.wobble].around(2.0 * angle)).max(0.0)
            };
            scene.canvas.polygon(&strokes::lobed(disc.center, disc.radius, radius), coat.paint);
        }
    }
    for (rank, stretch) in stretches.iter().enumerate() {
        scene.begin(&format!("details of way {rank}"), stretch.segment);
        stretch.details(scene);
    }
}
