//! Tints each farm and segment, marks where followers stand, and rings where a painting differs from its tile.

use kurbo::{Circle, Point};

use super::canvas::{fill, stroke};
use super::lettering::{Lettering, Weight};
use super::scene::Scene;
use crate::design::Design;
use crate::geometry::Region;
use crate::model::Color;

/// Far apart in both hue and lightness, and unlike grass.
const FARM_TINTS: [u32; 8] = [0xffe119, 0xff32ff, 0x00ffe5, 0x7a1fd0, 0xff2050, 0x2b4bff, 0x008080, 0xff8c1a];
const SEGMENT_TINTS: [u32; 4] = [0x202020, 0x7a3300, 0x001f7a, 0x5c005c];

const DISPUTED: Color = Color::hex(0xe00000);

pub(super) fn paint(scene: &mut Scene<'_>, design: &Design) {
    let layout = scene.layout;
    let farm_tint = |index: usize| Color::hex(FARM_TINTS[index % FARM_TINTS.len()]);
    let segment_tint = |index: usize| Color::hex(SEGMENT_TINTS[index % SEGMENT_TINTS.len()]);
    let mut tint = |region: &Region, color: Color, strength: f64| {
        scene.canvas.region(region, fill(color).faint(strength).edged(color, 0.008))
    };
    for (index, farm) in layout.farms.iter().enumerate() {
        tint(&farm.region, farm_tint(index), 0.42);
    }
    for (index, segment) in layout.segments.iter().enumerate() {
        tint(&segment.region, segment_tint(index), 0.3);
    }
    for site in &layout.sites {
        tint(&site.region, Color::WHITE, 0.3);
    }
    for line in layout.separators.iter().flat_map(|separator| &separator.lines) {
        scene.canvas.line(line, stroke(Color::WHITE, 0.014).dashed(0.03, 0.02));
    }
    for (index, (farm, placed)) in design.topology.farms.iter().zip(&layout.farms).enumerate() {
        let name = farm.half_sides().next().map_or("in".into(), |half| scene.tile.shape.half_side_name(half));
        peg(scene, placed.follower, farm_tint(index), &name);
    }
    for (index, (segment, placed)) in
        scene.tile.segments.iter().zip(&layout.segments).enumerate().filter(|(_, (segment, _))| segment.claimable)
    {
        let name = segment.sides().next().map_or("•".into(), |side| scene.tile.side_label(index, side));
        peg(scene, placed.follower, segment_tint(index), &name);
    }
    for &place in &layout.disputed {
        for paint in [stroke(Color::WHITE, 0.034), stroke(DISPUTED, 0.018)] {
            scene.canvas.disc(Circle::new(place, 0.085), paint);
        }
    }
}

/// A follower's place, labelled with the name that `farms` or `joins` would use.
fn peg(scene: &mut Scene<'_>, at: Point, color: Color, name: &str) {
    const RADIUS: f64 = 0.048;
    scene.canvas.disc(Circle::new(at, RADIUS), fill(Color::WHITE).edged(color, 0.012));
    Lettering::new(name, Weight::Bold, scene.fonts).draw_centred(
        &mut scene.canvas,
        at,
        RADIUS,
        1.45 * RADIUS,
        fill(Color::BLACK),
    );
}
