//! The declared terrains that cover ground, each with an edge of its own kind.

use std::f64::consts::TAU;

use kurbo::{BezPath, Circle, Point};

use super::solids::{self, Plan, lifted};
use super::strokes::{self, Track, Wobble};
use super::{ground, plants};
use crate::geometry::{Polyline, Region, direction};
use crate::model::{Coat, Color, Form, Texture};
use crate::paint::canvas::{fill, open_line, region_path, stroke};
use crate::paint::list::Effect;
use crate::paint::scene::Scene;
use crate::paint::theme::{DARK, SHADOW};

/// Where its ground frays into the field.
pub(super) fn fringe(scene: &mut Scene<'_>, area: usize, coat: Coat) {
    let (theme, wobbles) = (scene.theme, [(); 2].map(|()| Wobble::new(scene)));
    let color = theme.toned(coat.color);
    let halo = if coat.texture == Texture::Dunes { theme.wash(color, 0.3) } else { theme.wash(SHADOW, 0.1) };
    for line in &scene.layout.segments[area].lines {
        let track = Track::of_border(scene, line);
        scene.canvas.polygon(&track.margin(scene, -0.04, 0.018, wobbles[0]), halo);
        scene.canvas.polygon(&track.margin(scene, -0.022, 0.014, wobbles[1]), halo);
        let edge = if coat.texture == Texture::Dunes { color } else { theme.toned(coat.border) };
        scene.canvas.polygon(&track.margin(scene, -0.011, 0.008, wobbles[1]), fill(theme.as_line(edge)));
        scene.canvas.polygon(&track.margin(scene, -0.007, 0.008, wobbles[1]), fill(color));
    }
}

pub(super) fn landscape(scene: &mut Scene<'_>, area: usize, coat: Coat) {
    let (theme, region) = (scene.theme, &scene.layout.segments[area].region);
    let color = theme.toned(coat.color);
    ground::grain_of(scene, area, color, if coat.texture == Texture::Dunes { 0.6 } else { 1.2 });
    scene.begin("landscape", area);
    match coat.texture {
        Texture::Trees => forest(scene, area, color),
        Texture::Rocks => mountains(scene, area, color),
        Texture::Reeds => marsh(scene, area, color),
        Texture::Dunes => desert(scene, area, color),
        Texture::Crops => crops(scene, area, color),
        Texture::Plain | Texture::Ruts | Texture::Waves => {
            let mut tufts = BezPath::new();
            for clump in all_over(scene, area, 70.0, [0.014, 0.02], 1.2) {
                strokes::tuft(scene, &mut tufts, clump.center + (0.0, 0.007), clump.radius);
            }
            scene.canvas.path(&tufts, fill(theme.as_line(coat.border)).faint(0.6));
        }
    }
    // A road that ends here stops at a pair of stones.
    for gate in scene.layout.gates.iter().filter(|gate| region.depth(gate.at).abs() < 0.01) {
        let reach = gate.heading.turn_90() * (scene.width_at(gate.segment, gate.at) / 2.0 + 0.008);
        for post in [gate.at + reach, gate.at - reach]
            .into_iter()
            .filter(|_| scene.tile.segments[gate.segment].terrain.form() == Form::Road)
        {
            solids::rock(scene, post + (0.0, 0.008), 0.016, 0.03, theme.colors.stone);
        }
    }
}

/// Discs along its borders, a little inside them, where they hide no way and reach no rim.
fn along_the_edge(scene: &mut Scene<'_>, area: usize, radii: [f64; 2], spacing: f64) -> Vec<Circle> {
    let (layout, mut discs) = (scene.layout, Vec::new());
    for line in &layout.segments[area].lines {
        let mut along = 0.0;
        while along < line.length() {
            let ((point, heading), radius) = (line.walk(along), scene.between(radii[0], radii[1]));
            let centre = point + heading.turn_90() * radius * scene.between(0.1, 0.9);
            let radius = radius.min(scene.tile.shape.depth(centre) - 0.008).min(scene.free_room(centre));
            let ways = scene.tile.segments.iter().zip(&layout.segments).filter(|(it, _)| it.terrain.is_line());
            if radius > 0.4 * radii[0] && ways.into_iter().all(|(_, way)| way.region.depth(centre) < -0.8 * radius) {
                discs.push(Circle::new(centre, radius));
            }
            along += spacing * radius.max(0.5 * radii[0]) * scene.between(0.8, 1.25);
        }
    }
    discs
}

/// Discs all over it, which come nearer to the rim than houses do.
fn all_over(scene: &mut Scene<'_>, area: usize, density: f64, radii: [f64; 2], spacing: f64) -> Vec<Circle> {
    let region = &scene.layout.segments[area].region;
    scene.scatter(region, (region.area() * density) as usize + 1, radii, spacing, |scene, point| {
        match scene.room(area, point, 0.02) {
            room @ 0.0.. => (room + 0.024).min(scene.tile.shape.depth(point) - 0.01),
            outside => outside,
        }
    })
}

fn forest(scene: &mut Scene<'_>, area: usize, color: Color) {
    scene.canvas.region(&scene.city_ground(area), scene.theme.wash(DARK, 0.2));
    let crowns =
        [all_over(scene, area, 120.0, [0.026, 0.078], 0.64), along_the_edge(scene, area, [0.03, 0.056], 1.05)].concat();
    let undergrowth: BezPath = crowns
        .iter()
        .flat_map(|crown| strokes::patch(scene, Circle::new(crown.center + (0.0, 0.3 * crown.radius), crown.radius), 6))
        .collect();
    scene.canvas.path(&undergrowth, scene.theme.wash(DARK, 0.2));
    for crown in crowns {
        let leaves = scene.theme.lighter(color, scene.between(0.0, 0.12));
        let is_free = scene.room(area, crown.center + (0.0, 1.1 * crown.radius), -0.03) > 0.0 && crown.radius > 0.036;
        match scene.index_below(4) {
            0 if is_free && scene.tile.shape.depth(crown.center) > 1.5 * crown.radius => {
                plants::fir(scene, crown, leaves)
            }
            _ if is_free => plants::tree(scene, crown, leaves),
            _ => plants::bush(scene, crown, leaves),
        }
    }
}

fn mountains(scene: &mut Scene<'_>, area: usize, color: Color) {
    for disc in all_over(scene, area, 24.0, [0.05, 0.24], 0.42) {
        peak(scene, disc, color);
    }
    for boulder in
        [all_over(scene, area, 22.0, [0.012, 0.026], 2.0), along_the_edge(scene, area, [0.014, 0.034], 1.7)].concat()
    {
        solids::rock(scene, boulder.center + (0.0, 0.3 * boulder.radius), boulder.radius, 0.7 * boulder.radius, color);
    }
}

/// It fills the disc, with ridges that run down from its summit.
fn peak(scene: &mut Scene<'_>, disc: Circle, color: Color) {
    let (theme, radius) = (scene.theme, disc.radius);
    let plan = Plan::new(disc.center + (0.0, 0.32 * radius), scene.between(0.0, TAU));
    let summit = lifted(plan.centre, radius * scene.between(0.85, 1.25)) + (radius * scene.between(-0.35, 0.35), 0.0);
    let foot = Vec::from_iter(
        plan.ring(9, radius, 0.0).into_iter().map(|point| plan.centre.lerp(point, scene.between(0.65, 1.05))),
    );
    let shoulders = Vec::from_iter(
        foot.iter()
            .map(|point| point.lerp(summit, scene.between(0.42, 0.78)) + (radius * scene.between(-0.13, 0.13), 0.0)),
    );
    solids::cast_shadow(scene, &foot, 0.6 * radius);
    scene.stand(plan.centre.y, |scene| {
        let cap = if radius > 0.15 || theme.snow().is_some() {
            color.mix(Color::WHITE, 0.85)
        } else {
            theme.lighter(color, 0.15)
        };
        let mut ridges = BezPath::new();
        for (lower, upper, color) in [(&foot, &shoulders, color), (&shoulders, &vec![summit; 9], cap)] {
            for (corners, facing) in solids::faces(lower, upper) {
                let color = solids::lit(theme, color, facing * 1.15);
                scene.canvas.polygon(&corners, fill(color).edged(color, 0.001));
                ridges.extend(open_line(&[corners[0].lerp(corners[3], 0.25), corners[3]]));
            }
        }
        scene
            .canvas
            .path(&ridges, stroke(theme.colors.outline, 0.7 * theme.sizes.outline).faint(0.5 + 0.5 * theme.line_art()));
        let ends = |hand: f64| (0..9).max_by(|&a, &b| (hand * foot[a].x).total_cmp(&(hand * foot[b].x))).unwrap_or(0);
        let [left, right] = [-1.0, 1.0].map(ends);
        scene
            .canvas
            .line(&[foot[left], shoulders[left], summit, shoulders[right], foot[right]], theme.edged(color).hollow());
    });
}

pub(super) fn puddles(scene: &mut Scene<'_>, discs: &[Circle], ground: Color) {
    let theme = scene.theme;
    let water: BezPath = discs.iter().flat_map(|&disc| strokes::puddle(scene, disc)).collect();
    scene.canvas.path(&water, stroke(theme.as_line(theme.darker(ground, 0.45)), 2.0 * theme.sizes.outline));
    scene.canvas.path(&water, fill(theme.colors.water.mix(ground, 0.35).mix(theme.colors.ripple, 0.3)));
    let mut glints = BezPath::new();
    for disc in discs {
        strokes::dash(
            &mut glints,
            disc.center - (0.4 * disc.radius, 0.0),
            disc.center + (0.25 * disc.radius, 0.0),
            0.003,
        );
    }
    scene.canvas.path(&glints, fill(theme.colors.ripple).faint(0.6));
}

fn marsh(scene: &mut Scene<'_>, area: usize, color: Color) {
    let pools = all_over(scene, area, 24.0, [0.035, 0.15], 0.5);
    puddles(scene, &pools, color);
    for clump in
        [all_over(scene, area, 80.0, [0.02, 0.034], 0.95), along_the_edge(scene, area, [0.02, 0.03], 1.5)].concat()
    {
        plants::reeds(scene, clump.center + (0.0, 0.8 * clump.radius), 1.9 * clump.radius);
    }
}

fn desert(scene: &mut Scene<'_>, area: usize, color: Color) {
    let theme = scene.theme;
    for dune in all_over(scene, area, 34.0, [0.05, 0.24], 0.42) {
        let [mut lee, mut windward, mut crests, mut ripples] = [(); 4].map(|()| BezPath::new());
        let at = |x: f64, y: f64| dune.center + (x * dune.radius, y * dune.radius);
        let (start, end) = (at(-0.95, scene.between(0.1, 0.3)), at(0.95, scene.between(0.0, 0.25)));
        for path in [&mut lee, &mut windward, &mut crests] {
            path.move_to(start);
            path.curve_to(at(-0.25, 0.25), at(0.0, -0.5), end);
        }
        lee.curve_to(at(0.25, -0.05), at(0.0, 0.5), start);
        windward.curve_to(at(0.1, -0.62), at(-0.4, -0.2), start);
        for drop in [0.42, 0.56] {
            strokes::dash(&mut ripples, at(drop - 0.9, drop + 0.05), at(drop - 0.1, drop), 0.0016);
        }
        scene.canvas.path(&windward, fill(theme.lighter(color, 0.3)));
        scene.canvas.path(&lee, fill(theme.darker(color.mix(theme.colors.roof, 0.07), 0.16)));
        scene.canvas.path(&crests, stroke(theme.as_line(theme.darker(color, 0.35)), 0.0025));
        scene.canvas.path(&ripples, fill(theme.as_line(theme.darker(color, 0.3))));
    }
    let mut scrub = BezPath::new();
    for clump in along_the_edge(scene, area, [0.012, 0.024], 2.0) {
        strokes::tuft(scene, &mut scrub, clump.center, clump.radius);
    }
    scene.canvas.path(&scrub, fill(theme.colors.grass.mix(theme.colors.wood, 0.4)));
}

/// Strips that are each ploughed along their length, within a headland and a fence.
fn crops(scene: &mut Scene<'_>, area: usize, color: Color) {
    let (theme, placed) = (scene.theme, &scene.layout.segments[area]);
    let (sown, along) =
        (placed.region.grown(-0.012), direction(scene.between(0.3, 1.2) * if scene.rng.bool() { 1.0 } else { -1.0 }));
    let (middle, reach) = (sown.bounds().center(), sown.bounds().size().to_vec2().length() / 2.0);
    let at = |length: f64, across: f64| middle + along * length + along.turn_90() * across;
    let (mut from, mut furrows) = (-reach, BezPath::new());
    while from < reach {
        let (width, cut) = (0.022 * (4 + scene.index_below(4)) as f64, scene.between(-0.5, 0.5) * reach);
        for [start, end] in [[-reach, cut - 0.006], [cut + 0.006, reach]] {
            let strip =
                Region::polygon(&[at(start, from), at(end, from), at(end, from + width), at(start, from + width)])
                    .within(&sown);
            let tone = [
                theme.lighter(color, 0.25),
                theme.darker(color, 0.1),
                color.mix(theme.colors.wood, 0.3),
                color.mix(theme.colors.gold, 0.5),
            ];
            let tone = tone[scene.index_below(4)];
            scene.canvas.region(&strip, fill(tone).faint(0.7));
            for across in (0..(width / 0.022).round() as usize).map(|rank| from + 0.022 * (rank as f64 + 0.5)) {
                let lengths = (0..=8).map(|step| start + (end - start) * f64::from(step) / 8.0);
                furrows.extend(open_line(&Vec::from_iter(
                    lengths.map(|length| at(length, across + 0.007 * libm::sin(9.0 * length + 30.0 * from))),
                )));
            }
        }
        from += width + 0.012;
    }
    scene.group(Effect::Clip(region_path(&sown)), |scene| {
        scene
            .canvas
            .path(&furrows, stroke(theme.as_line(theme.darker(color, 0.45)), 0.008).dashed(0.0035, 0.0045).faint(0.5));
    });
    let posts = Vec::from_iter(along_the_edge(scene, area, [0.012, 0.013], 3.6).into_iter().map(|post| post.center));
    let mut fence: BezPath =
        posts.iter().flat_map(|&post: &Point| open_line(&[post + (0.0, 0.008), lifted(post, 0.018)])).collect();
    for pair in posts.windows(2).filter(|pair| pair[0].distance(pair[1]) < 0.07) {
        for height in [0.001, 0.011] {
            fence.extend(open_line(&[lifted(pair[0], height), lifted(pair[1], height)]));
        }
    }
    scene.canvas.path(&fence, stroke(theme.as_line(theme.darker(theme.colors.wood, 0.35)), 0.004));
}
