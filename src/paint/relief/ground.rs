//! The grain of the ground. It keeps off the rim, so that no patch is cut in two where tiles meet.

use kurbo::{BezPath, Circle, Point};

use super::strokes::{self, Wobble};
use crate::geometry::{Border, Polyline, Region, direction, unit};
use crate::model::{Color, Part};
use crate::paint::bleed::outset;
use crate::paint::canvas::{disc_path, fill, stroke};
use crate::paint::scene::Scene;
use crate::paint::theme::LIGHT;

/// Flecks leave a strip this wide on each hand of the rim, which is too narrow to be seen.
const SEAM: f64 = 0.011;

/// Mottles, dabs and flecks, in a darker and a lighter tone.
pub(super) fn grain(scene: &mut Scene<'_>, ground: &Border, [dark, light]: [Color; 2], strength: f64) {
    let (theme, shape) = (scene.theme, scene.tile.shape);
    // Every point is drawn from the whole tile and its bleed, so that the bleed changes nothing within the rim.
    let bounds = shape.size().to_rect().inflate(0.03, 0.03);
    let count = |density: f64| if theme.sizes.shading > 0.0 { (density * bounds.area()) as usize } else { 0 };
    let room = |point: Point| (shape.depth(point) - SEAM).min(ground.depth(point) + 0.015);
    let mut coats = [(); 8].map(|()| BezPath::new());
    for rank in 0..count(34.0) {
        let (centre, wanted) = (scene.point_in(bounds), scene.between(0.07, 0.24));
        let radius = wanted.min(room(centre));
        for (coat, share) in [1.0, 0.62].into_iter().enumerate().filter(|_| radius > 0.04) {
            coats[2 * coat + rank % 2].extend(strokes::patch(scene, Circle::new(centre, radius * share), 13));
        }
    }
    for rank in 0..count(300.0) {
        let dab = Circle::new(scene.point_in(bounds), scene.between(0.008, 0.036));
        if room(dab.center) > dab.radius {
            coats[4 + rank % 2].extend(strokes::patch(scene, dab, 5));
        }
    }
    for rank in 0..count(1400.0) {
        let (at, lean, size) = (scene.point_in(bounds), scene.between(-0.004, 0.005), scene.between(0.002, 0.0045));
        if shape.depth(at).abs() > SEAM && ground.contains(at) {
            let flecks = &mut coats[6 + usize::from(rank % 5 > 2)];
            flecks.move_to(at - (size, -0.002));
            flecks.line_to(at + (lean, -0.005));
            flecks.line_to(at + (size, 0.003));
        }
    }
    for (index, (coat, opacity)) in coats.iter().zip([0.15, 0.12, 0.15, 0.12, 0.2, 0.19, 0.5, 0.42]).enumerate() {
        scene.canvas.path(coat, theme.wash([dark, light][index % 2], opacity * strength));
    }
}

/// The usual grain of a ground in this colour.
pub(super) fn grain_of(scene: &mut Scene<'_>, area: usize, color: Color, strength: f64) {
    scene.begin("grain of an area", area);
    let tones = [scene.theme.darker(color, 0.42), scene.theme.lighter(color, 0.5)];
    grain(scene, &scene.city_ground(area).border(), tones, strength);
}

/// Rank grass and dry grass, in drifts of short strokes.
fn swathes(scene: &mut Scene<'_>, tones: [Color; 2]) {
    let mut blades = [BezPath::new(), BezPath::new()];
    for (index, farm) in scene.layout.farms.iter().enumerate().filter(|_| scene.theme.sizes.shading > 0.0) {
        scene.begin("swathes", index);
        let (border, most) = (farm.region.border(), (farm.region.area() * 15.0) as usize + 1);
        for (rank, drift) in scene
            .scatter(&farm.region, most, [0.03, 0.14], 0.7, |_, point| border.depth(point) - 0.02)
            .into_iter()
            .enumerate()
        {
            for _ in 0..(drift.radius * 420.0) as usize {
                let way = direction(scene.between(0.0, std::f64::consts::TAU)) * drift.radius * scene.rng.f64();
                let (root, height) = (drift.center + (way.x, 0.55 * way.y), scene.between(0.008, 0.017));
                let path = &mut blades[usize::from(rank % 3 == 1)];
                path.move_to(root - (0.0035, 0.0));
                path.line_to(root + (height * scene.between(-0.2, 0.6), -height));
                path.line_to(root + (0.0035, 0.001));
            }
        }
    }
    for (path, tone) in blades.iter().zip(tones) {
        scene.canvas.path(path, scene.theme.wash(tone, 0.42));
    }
}

pub(super) fn field(scene: &mut Scene<'_>) {
    let (tile, theme, layout) = (scene.tile, scene.theme, scene.layout);
    let (colors, whole) = (&theme.colors, outset(tile.shape, scene.reach));
    scene.canvas.polygon(&whole, fill(colors.field));
    scene.begin("grain", 0);
    let areas = Vec::from_iter(tile.areas().map(|area| scene.city_ground(area)));
    let light = theme.snow().map_or(colors.field.mix(colors.gold, 0.35).mix(LIGHT, 0.35), |_| Color::WHITE);
    grain(scene, &Region::simple(&whole).minus(&areas).border(), [colors.grass, light], 1.0);
    scene.canvas.region(&layout.crumbs, fill(theme.darker(colors.sand, 0.15)));

    swathes(scene, [colors.grass, light]);

    scene.begin("tufts", 0);
    let (mut tufts, mut flowers) = (BezPath::new(), BezPath::new());
    for farm in &layout.farms {
        let (border, most) = (farm.region.border(), scene.decorations(farm.region.area() * 26.0 + 0.9));
        for disc in scene.scatter(&farm.region, most, [0.012, 0.022], 2.0, |_, point| border.depth(point) - 0.02) {
            let has_flowers = scene.index_below(6) == 0 && theme.snow().is_none();
            for _ in 0..2 + scene.index_below(3) {
                let at = disc.center + (scene.between(-0.022, 0.022), scene.between(-0.01, 0.012));
                if has_flowers {
                    flowers.extend(disc_path(Circle::new(at, 0.0034)));
                } else {
                    strokes::tuft(scene, &mut tufts, at, 0.75 * disc.radius);
                }
            }
        }
    }
    scene.canvas.path(&tufts, fill(colors.grass).faint(0.85));
    scene.canvas.path(&flowers, fill(theme.as_line(colors.plaster)).faint(0.9));
}

/// For each angle, the share of its radius that a site's ground fills. That wanders down to `least`, but is all of it
/// toward whatever the site touches.
pub(super) fn extent<'a>(scene: &mut Scene<'a>, disc: Circle, least: f64) -> impl Fn(f64) -> f64 + use<'a> {
    let (wobble, separators) = (Wobble::new(scene), &scene.layout.separators);
    move |angle| {
        let edge = disc.center + direction(angle) * disc.radius;
        let gap =
            separators.iter().filter(|it| !it.region.is_empty()).map(|it| -it.region.depth(edge)).fold(1.0, f64::min);
        let free = least + (1.04 - least) * (0.5 + 0.62 * wobble.around(angle)).max(0.0);
        free + (1.02 - free).max(0.0) * (1.5 - gap / 0.05).clamp(0.0, 1.0)
    }
}

/// Bare earth with a soft edge.
pub(super) fn yard(scene: &mut Scene<'_>, disc: Circle, least: f64, color: Color) {
    let (theme, extent, wobble) = (scene.theme, extent(scene, disc, least), Wobble::new(scene));
    let ring = |more: f64, fray: f64| {
        strokes::lobed(disc.center, 1.6 * disc.radius, |angle| {
            disc.radius * extent(angle) + more + fray * wobble.around(3.0 * angle)
        })
    };
    scene.canvas.polygon(&ring(0.024, 0.012), theme.wash(theme.darker(color, 0.4), 0.2));
    scene.canvas.polygon(&ring(0.011, 0.009), theme.wash(theme.darker(color, 0.2), 0.55));
    scene.canvas.polygon(&ring(0.0, 0.003), fill(color).edged(theme.as_line(color), 0.7 * theme.sizes.outline));
    scene.canvas.polygon(&ring(-0.3 * disc.radius, 0.01), theme.wash(LIGHT, 0.22));
    let mut grit = BezPath::new();
    for _ in 0..(disc.radius * disc.radius * 1800.0) as usize {
        let at = scene.point_in(kurbo::Shape::bounding_box(&disc));
        if at.distance(disc.center) < least * disc.radius {
            grit.extend(strokes::patch(scene, Circle::new(at, 0.006), 3));
        }
    }
    scene.canvas.path(&grit, theme.wash(theme.darker(color, 0.5), 0.4));
}

/// Sets each mark off from the ground, and leads a path to it from its road.
pub(super) fn under_marks(scene: &mut Scene<'_>) {
    let (tile, theme, layout) = (scene.tile, scene.theme, scene.layout);
    for ((_, disc), (holder, _)) in layout.marks.iter().zip(tile.mark_holders()) {
        let Some(Part::Segment(index)) = holder else { continue };
        if tile.segments[index].terrain.is_area() {
            for share in [1.1, 0.98, 0.84].into_iter().filter(|_| layout.segments[index].region.contains(disc.center)) {
                let radius = (disc.radius * share).min(tile.shape.depth(disc.center) - SEAM);
                scene.canvas.disc(Circle::new(disc.center, radius), theme.wash(LIGHT, 0.3));
            }
            continue;
        }
        let door = disc.center + (0.0, 0.45 * disc.radius);
        let nearest = layout.segments[index].lines.iter().map(|line| line.walk(line.nearest(door).0).0);
        let Some(start) = nearest.min_by(|a, b| a.distance(door).total_cmp(&b.distance(door))) else { continue };
        let verge = start.lerp(door, (scene.width_at(index, start) / 2.0 - 0.006) / start.distance(door));
        // With the mark, a path would seem to close a narrow farm.
        let behind = disc.center + unit(disc.center - start) * disc.radius;
        let has_room = layout.farms.iter().any(|farm| farm.region.depth(behind) > 0.08);
        if has_room
            && verge.distance(door) < 2.0 * disc.radius
            && !layout.bridges.iter().any(|it| it.deck.nearest(start).1 < 0.01)
        {
            scene
                .canvas
                .line(&[verge, door], theme.streak(theme.darker(theme.colors.sand, 0.3), 0.046, 0.5).cut_square());
            scene.canvas.line(&[verge, door], stroke(theme.colors.sand, 0.032).cut_square());
        }
    }
}
