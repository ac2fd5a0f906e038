//! The relief style: the land from a raised view, in one light.
//!
//! The ground is painted in plan, so that it keeps the layout's outlines. Whatever has height is a simple solid that
//! rises up the page. It waits in the scene until the ground is done, and is then painted from the back to the front.

mod abbey;
mod crossings;
mod ground;
mod houses;
mod landscapes;
mod masonry;
mod plants;
mod separators;
mod shores;
mod sites;
mod solids;
mod strokes;
mod towers;
mod town;
mod walls;
mod ways;

use super::canvas::fill;
use super::courses;
use super::scene::Scene;
use crate::model::Texture;

/// From the ground up.
pub(super) fn paint(scene: &mut Scene<'_>) {
    if scene.tile.is_abbey() {
        abbey::precinct(scene);
    } else {
        ground::field(scene);
    }
    separators::seals(scene);
    courses::in_the_open(scene, ways::course);
    areas(scene);
    courses::in_areas(scene, ways::course);
    separators::barriers(scene);
    sites::sites(scene);
    crossings::bridges(scene);
    crossings::tunnels(scene);
    ground::under_marks(scene);
    plants::in_the_fields(scene);
    scene.raise();
    walls::open_sides(scene);
    crossings::viaducts(scene);
}

fn areas(scene: &mut Scene<'_>) {
    let (tile, theme) = (scene.tile, scene.theme);
    let coat = |area: usize| tile.segments[area].terrain.traits.coat;
    for area in tile.areas() {
        scene.begin("fringe", area);
        match coat(area) {
            Some(coat) if coat.texture == Texture::Waves => shores::beach(scene, area),
            Some(coat) => landscapes::fringe(scene, area, coat),
            None => walls::foot(scene, area),
        }
    }
    for area in tile.areas() {
        let color = coat(area).map_or(theme.colors.city, |coat| theme.toned(coat.color));
        scene.canvas.region(&scene.city_ground(area), fill(color));
    }
    for area in tile.areas() {
        match coat(area) {
            Some(coat) if coat.texture == Texture::Waves => shores::sea(scene, area, coat),
            Some(coat) => landscapes::landscape(scene, area, coat),
            None => {
                town::town(scene, area);
                walls::walls(scene, area);
            }
        }
    }
}
