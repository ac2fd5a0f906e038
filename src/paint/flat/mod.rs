//! The flat style: clear shapes in even colours, with walls seen from above.

mod borders;
mod city;
mod field;
mod separators;
mod sites;
mod terrain;
mod ways;

use super::courses::{self, is_walled};
use super::scene::Scene;

/// From the ground up.
pub(super) fn paint(scene: &mut Scene<'_>) {
    let (tile, layout) = (scene.tile, scene.layout);
    field::ground(scene);
    separators::seals(scene);
    courses::in_the_open(scene, ways::course);
    ways::bridges(scene, |bridge| !is_walled(tile, layout, bridge));
    separators::barriers(scene);
    city::cities(scene);
    courses::in_areas(scene, ways::course);
    ways::bridges(scene, |bridge| is_walled(tile, layout, bridge));
    city::passages(scene);
    ways::tunnels(scene);
    sites::sites(scene);
    field::props(scene);
    ways::viaducts(scene);
}
