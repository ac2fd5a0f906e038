//! Separators. Each is an unbroken band from end to end, under whatever stands on it.

use kurbo::{BezPath, Circle, Point};

use super::{masonry, plants, solids};
use crate::geometry::{Polyline, Region, unit};
use crate::model::{Color, SeparatorKind};
use crate::paint::canvas::fill;
use crate::paint::rows::{row, showing};
use crate::paint::scene::Scene;
use crate::paint::theme::SHADOW;

/// The bare ground where two things touch, or where one reaches out to the rim.
pub(super) fn seals(scene: &mut Scene<'_>) {
    let (theme, layout) = (scene.theme, scene.layout);
    for (index, placed) in layout
        .separators
        .iter()
        .enumerate()
        .filter(|(index, _)| scene.tile.separators[*index].kind == SeparatorKind::Touch)
    {
        scene.begin("seal", index);
        scene.canvas.region(&placed.region.grown(0.02), theme.wash(SHADOW, 0.16));
        scene.canvas.region(&placed.region.grown(0.008), theme.edged(theme.darker(theme.colors.sand, 0.16)));
        // Left bare, it would be taken for a road.
        let loose = if placed.lines.is_empty() { (placed.region.area() * 500.0) as usize } else { 0 };
        let room = |scene: &Scene<'_>, point| {
            let others = scene.layout.segments.iter().map(|segment| -segment.region.depth(point));
            others.fold(placed.region.depth(point) + 0.01, f64::min).min(scene.tile.shape.depth(point))
        };
        for stone in scene.scatter(&placed.region, loose, [0.012, 0.03], 0.8, room) {
            solids::rock(scene, stone.center + (0.0, 0.006), stone.radius, 0.55 * stone.radius, theme.colors.rock);
        }
        for line in &placed.lines {
            for stone in row(scene, line, &placed.region, 0.026, 0.036) {
                solids::rock(scene, stone.center + (0.0, 0.006), stone.radius, 0.55 * stone.radius, theme.colors.rock);
            }
        }
    }
}

pub(super) fn barriers(scene: &mut Scene<'_>) {
    let (theme, colors) = (scene.theme, &scene.theme.colors);
    for (index, (separator, placed)) in scene.tile.separators.iter().zip(&scene.layout.separators).enumerate() {
        let ground = match separator.kind {
            SeparatorKind::Touch => continue,
            SeparatorKind::Trees | SeparatorKind::Bushes => theme.darker(colors.tree, 0.4),
            SeparatorKind::Cliff => theme.darker(colors.rock, 0.42),
            SeparatorKind::Wall => theme.darker(colors.sand, 0.5),
        };
        scene.begin("barrier", index);
        scene.canvas.region(&placed.region.grown(0.016), theme.wash(SHADOW, 0.14));
        scene
            .canvas
            .region(&placed.region.grown(0.004), fill(ground).edged(theme.as_line(ground), theme.sizes.outline));
        undergrowth(scene, &placed.region, ground);
        for line in &placed.lines {
            barrier(scene, separator.kind, line, &placed.region);
        }
    }
}

/// Roughens the edge of a band.
fn undergrowth(scene: &mut Scene<'_>, region: &Region, color: Color) {
    let mut leaves = BezPath::new();
    for ring in region.rings() {
        let ring = Vec::from_iter(ring.clone().chain(ring.take(1)));
        for point in ring.section(0.0, ring.length(), (ring.length() / 0.026).ceil().max(1.0) as usize) {
            let radius = scene.between(0.012, 0.02).min(scene.tile.shape.depth(point) - 0.006);
            if radius > 0.005 {
                leaves.extend(super::strokes::foliage(scene, Circle::new(point, radius), 5));
            }
        }
    }
    scene.canvas.path(&leaves, scene.theme.wash(scene.theme.lighter(color, 0.06), 1.0));
}

fn barrier(scene: &mut Scene<'_>, kind: SeparatorKind, line: &[Point], region: &Region) {
    let (theme, colors) = (scene.theme, &scene.theme.colors);
    let Some([from, to]) = showing(line, region) else { return };
    // Something stands right at each end, so that nothing seems to pass there.
    let shape = scene.tile.shape;
    for end in [from, to].map(|along| line.walk(along).0).into_iter().filter(|&end| shape.depth(end) > 0.05) {
        match kind {
            SeparatorKind::Trees | SeparatorKind::Bushes => plants::bush(scene, Circle::new(end, 0.034), colors.tree),
            _ => solids::rock(scene, end + (0.0, 0.008), 0.042, 0.028, colors.rock),
        }
    }
    match kind {
        SeparatorKind::Trees => {
            for crown in row(scene, line, region, 0.04, 0.04) {
                plants::bush(
                    scene,
                    Circle::new(crown.center + (0.0, 0.012), crown.radius),
                    theme.darker(colors.tree, 0.15),
                );
            }
            for (rank, crown) in row(scene, line, region, 0.058, 0.058).into_iter().enumerate() {
                let crown = Circle::new(crown.center - (0.0, 0.3 * crown.radius), crown.radius);
                if rank % 4 == 2 {
                    plants::fir(scene, crown, colors.tree)
                } else {
                    plants::tree(scene, crown, colors.tree)
                }
            }
        }
        SeparatorKind::Bushes => {
            for crown in row(scene, line, region, 0.046, 0.034) {
                plants::bush(scene, crown, theme.darker(colors.bush, 0.15));
            }
        }
        SeparatorKind::Cliff => {
            for crag in row(scene, line, region, 0.05, 0.038) {
                let height = crag.radius * scene.between(0.7, 1.25);
                solids::rock(scene, crag.center + (0.0, 0.4 * height), crag.radius, height, colors.rock);
            }
        }
        SeparatorKind::Wall | SeparatorKind::Touch => {
            let course = line.section(from, to, ((to - from) / 0.07).ceil().max(1.0) as usize);
            let course = Vec::from_iter(course.into_iter().map(|point| point + (0.0, 0.018)));
            let stone = theme.darker(colors.rock.mix(colors.stone, 0.25), 0.08);
            for pair in course.windows(2) {
                let aside = unit(pair[1] - pair[0]).turn_90();
                masonry::shadow(scene, [0, 1].map(|end| masonry::Section::across(pair[end], aside, 0.05, 0.036)));
            }
            scene.stand(course[course.len() / 2].y, |scene| {
                masonry::low_wall(scene, &course, 0.5 * theme.sizes.separator, 0.04, stone);
                coping(scene, &course, stone);
            });
        }
    }
}

/// The loose stones along the top of a dry wall.
fn coping(scene: &mut Scene<'_>, course: &[Point], stone: Color) {
    let (theme, length) = (scene.theme, course.length());
    let mut places = course.section(0.0, length, (length / 0.03).ceil().max(1.0) as usize);
    places.sort_by(|a, b| a.y.total_cmp(&b.y));
    for place in places {
        let (disc, tone) = (
            Circle::new(
                solids::lifted(place + (scene.between(-0.005, 0.005), 0.0), scene.between(0.036, 0.048)),
                scene.between(0.024, 0.036),
            ),
            scene.between(0.1, 0.45),
        );
        let outline = super::strokes::puddle(scene, disc);
        scene.canvas.path(&outline, theme.edged(theme.snow().unwrap_or(theme.lighter(stone, tone))));
    }
}
