use std::collections::BTreeSet;

use kurbo::Affine;
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::*;
use crate::model::{Color, Form, Set};
use crate::testing;

const SIZE: usize = 300;

fn pixels(design: &Design, theme: &str) -> Option<Pixmap> {
    let theme = Theme::bundled(theme).unwrap();
    let art = paint(design, Options { theme: &theme, symbol: None, bleed: 0.0, overlay: false }).ok()?;
    Some(raster::rasterize(&art.to_svg(SIZE as f64, "")).unwrap())
}

fn index_at(picture: &Pixmap, point: Point) -> usize {
    let pixel = Affine::scale(SIZE as f64) * point;
    pixel.y as usize * picture.width() as usize + pixel.x as usize
}

/// Reads the farms off a mask as a painter's bucket would: each one's half-sides, and whether it meets a city.
fn flood_fill(picture: &Pixmap, shape: Shape) -> Vec<(Set, bool)> {
    let width = picture.width() as usize;
    let is = |index: usize, Color([red, green, blue]): Color| {
        let pixel = picture.pixels()[index].demultiply();
        pixel.alpha() > 0 && [pixel.red(), pixel.green(), pixel.blue()] == [red, green, blue]
    };
    let mut area_of = vec![None; picture.pixels().len()];
    let mut walls: Vec<usize> = Vec::new();
    for seed in 0..area_of.len() {
        if area_of[seed].is_some() || !is(seed, mask::FARM) {
            continue;
        }
        let (area, mut waiting) = (walls.len(), vec![seed]);
        walls.push(0);
        area_of[seed] = Some(area);
        while let Some(index) = waiting.pop() {
            let neighbours = [
                (index % width > 0).then(|| index - 1),
                (index % width + 1 < width).then_some(index + 1),
                index.checked_sub(width),
                Some(index + width),
            ];
            for next in neighbours.into_iter().flatten().filter(|&next| next < width * SIZE) {
                walls[area] += usize::from(is(next, mask::CITY));
                if is(next, mask::FARM) && area_of[next].replace(area).is_none() {
                    waiting.push(next);
                }
            }
        }
    }
    let probe = |half: crate::model::HalfSide| {
        area_of[index_at(picture, shape.side_point(half.side(), half.along()) + shape.inward(half.side()) * 0.008)]
    };
    let sides = |area| shape.half_sides().filter(|&half| probe(half) == Some(area)).map(|half| half.0).collect();
    let mut farms: Vec<(Set, bool)> = walls.iter().enumerate().map(|(area, &wall)| (sides(area), wall > 6)).collect();
    farms.sort();
    farms
}

/// The ids of the tiles that cannot be laid out. It panics if any other is drawn wrong.
fn compare_masks(designs: &[Design]) -> Vec<&str> {
    let compare = |design: &Design| {
        let Some(picture) = pixels(design, "mask") else { return true };
        let mut derived: Vec<(Set, bool)> =
            design.topology.farms.iter().map(|farm| (farm.sides, !farm.cities.is_empty())).collect();
        derived.sort();
        assert_eq!(flood_fill(&picture, design.tile.shape), derived, "{}", design.tile.id.value);
        false
    };
    designs.par_iter().filter(|design| compare(design)).map(|design| design.tile.id.as_str()).collect()
}

fn known_designs() -> Vec<Design> {
    let texts = [
        include_str!("../../tests/cases/valid.toml"),
        include_str!("../../tiles/base/pack.toml"),
        include_str!("../../tiles/wetlands/pack.toml"),
    ];
    texts.iter().flat_map(|text| testing::load(text).designs.clone()).collect()
}

#[test]
fn masks_show_the_derived_farms() {
    assert_eq!(compare_masks(&known_designs()), [""; 0]);
    assert!(compare_masks(&testing::generated_designs(5, 60)).len() <= 1);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_thousand_generated_tiles_lay_out_and_none_is_drawn_wrong() {
    let designs = testing::generated_designs(2026, 1000);
    let failed = compare_masks(&designs);
    println!("{} of 1000 laid out; not {failed:?}", 1000 - failed.len());
    assert!(failed.len() <= 10);
}

#[test]
fn matching_sides_join_without_a_step() {
    let designs = known_designs();
    let pictures: Vec<Pixmap> = designs.par_iter().map(|design| pixels(design, "classic").unwrap()).collect();
    let mut compared = BTreeSet::new();
    for form in [Form::Field, Form::Road, Form::River, Form::City] {
        // The colours just inside a side, by distance from its middle. The corners are where walls end.
        let profile = |tile: &Tile, picture: &Pixmap, side: Side, hand: f64| -> Vec<[u8; 3]> {
            let (middle, inward) = (tile.shape.side_point(side, 0.5), tile.shape.inward(side));
            let color = |offset: f64| {
                picture.pixels()[index_at(picture, middle + inward * 0.006 + inward.turn_90() * hand * offset)]
                    .demultiply()
            };
            [0.0, 0.018, 0.058, 0.11, 0.2, 0.3, 0.36]
                .map(color)
                .map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
                .to_vec()
        };
        let mut first: Option<Vec<[u8; 3]>> = None;
        for (Design { tile, .. }, picture) in designs.iter().zip(&pictures) {
            for (side, hand) in tile
                .shape
                .sides()
                .filter(|&side| tile.edge(side).form() == form)
                .flat_map(|side| [(side, 1.0), (side, -1.0)])
            {
                let colors = profile(tile, picture, side, hand);
                let model = first.get_or_insert_with(|| colors.clone());
                let step = model.iter().flatten().zip(colors.iter().flatten()).map(|(a, b)| a.abs_diff(*b)).max();
                assert!(
                    step <= Some(30),
                    "side {} of {}: {colors:?} against {model:?}",
                    tile.shape.side_name(side),
                    tile.id.value
                );
                compared.insert((form as u8, tile.shape));
            }
        }
    }
    assert!(compared.len() >= 9, "{compared:?}");
}
