//! The ground that fills a `touch`.

use kurbo::Point;

use super::SeparatorLayout;
use super::mesh::Mesh;
use super::net::{Net, Step};
use crate::geometry::{Region, smooth, unit};
use crate::model::Tile;

/// Fills the contact of two things, so that it is never a mere point. Toward the rim it is a tapering spur.
pub(super) fn seal(tile: &Tile, net: &Net, mesh: &Mesh, mut ends: [usize; 2]) -> Region {
    /// Half its width: more than the narrowest neck of a farm, so that it plainly parts two.
    const HALF_WIDTH: f64 = 0.04;
    /// Half a spur's width at its foot and at its tip, where it must leave the half-sides beside it to their farms.
    const SPUR: (f64, f64) = (0.064, 0.022);
    /// How far it runs on into what it joins, and past the rim, so that no crack is left.
    const LAP: f64 = 0.02;
    const PAST_RIM: f64 = 0.04;
    ends.sort_by_key(|&knot| net.fixed(tile, knot).is_some());
    let [from, to] = ends.map(|knot| mesh.points[knot]);
    let (along, across) = (unit(to - from), unit(to - from).turn_90());
    let (foot, tip, beyond) =
        if net.fixed(tile, ends[1]).is_some() { (SPUR.0, SPUR.1, PAST_RIM) } else { (HALF_WIDTH, HALF_WIDTH, LAP) };
    let (from, to) = (from - along * LAP, to + along * beyond);
    Region::polygon(&[from + across * foot, to + across * tip, to - across * tip, from - across * foot])
}

/// A thin spur that finds its way between other things. At the rim it comes to a blunt point.
pub(super) fn winding_spur(tile: &Tile, net: &Net, mesh: &Mesh, strand: usize) -> SeparatorLayout {
    /// Its width at the tip, as a share, and the length over which it gets there.
    const TIP: f64 = 0.6;
    const POINTED: f64 = 0.25;
    const PIECES: usize = 3;
    let line = smooth(&mesh.line(&[Step::along(strand)], net), [None; 2], PIECES);
    let tip = net.strands[strand].ends.iter().find_map(|&knot| net.fixed(tile, knot));
    let share = |point: Point| tip.map_or(1.0, |tip| (TIP + (1.0 - TIP) * point.distance(tip) / POINTED).min(1.0));
    let region = Region::tapering_band(&line, |point| 2.0 * net.strands[strand].half_width * share(point));
    SeparatorLayout { region, lines: vec![line] }
}
