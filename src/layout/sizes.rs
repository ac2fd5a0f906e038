//! How large sites are drawn.

use std::f64::consts::PI;

use super::net::Net;
use crate::geometry::Region;
use crate::model::{SiteForm, Tile};

/// Below this radius a site cannot be made out.
const SMALLEST_SITE: f64 = 0.03;
/// A site is this much wider than what ends in it, or the end would not show.
const SHOULDER: f64 = 0.025;
/// A dead end is hardly more than its road.
const SHOULDER_OF_END: f64 = 0.01;
/// Sites that cover more of the open ground than this crowd the walls and each other.
const SHARE_FOR_SITES: f64 = 0.24;
/// The open ground that one city side takes away.
const AREA_OF_A_CAP: f64 = 0.17;
/// Crowding alone shrinks no site to less than this share.
const LEAST_ROOMINESS: f64 = 0.65;

/// The radius that a site gets in this net.
pub(super) fn site_radius(tile: &Tile, index: usize, net: &Net) -> f64 {
    let site = &tile.sites[index];
    let form = site.kind.traits.form;
    let share = site.size.map_or_else(|| net.fit.scale.min(roominess(tile)), |size| size.value);
    let shoulder = if form == SiteForm::End { SHOULDER_OF_END } else { SHOULDER };
    let ending = tile.segments.iter().zip(&net.tapers).filter(|(segment, _)| segment.sites().any(|end| end == index));
    let least = ending.map(|(_, taper)| taper.narrow() / 2.0 + shoulder).fold(SMALLEST_SITE, f64::max);
    (usual_radius(form) * share).max(least)
}

/// The more there is to draw on a site, the larger it is.
pub(super) fn usual_radius(form: SiteForm) -> f64 {
    match form {
        SiteForm::Abbey | SiteForm::Marsh => 0.21,
        SiteForm::Monastery | SiteForm::Lake => 0.2,
        SiteForm::Junction => 0.15,
        SiteForm::Garden | SiteForm::Tower => 0.13,
        SiteForm::Spring => 0.125,
        SiteForm::House => 0.115,
        SiteForm::Bushes => 0.095,
        SiteForm::End => 0.06,
    }
}

/// How large sites can be, as a share of their usual size.
fn roominess(tile: &Tile) -> f64 {
    if tile.is_abbey() {
        return 1.0;
    }
    let area = Region::simple(&tile.shape.outline()).area();
    let open =
        area - AREA_OF_A_CAP * tile.edges.iter().flat_map(|edge| edge.grounds.iter().flatten()).count() as f64 / 2.0;
    let radii = tile.sites.iter().map(|site| usual_radius(site.kind.traits.form));
    let wanted: f64 = radii.map(|radius| PI * (radius * radius)).sum();
    // By the fourth root, a half tile's sites are only a little smaller than a square's.
    (SHARE_FOR_SITES * open.max(0.0) / wanted).sqrt().clamp(LEAST_ROOMINESS, libm::pow(area.min(2.0), 0.25))
}
