//! What the painted tiles show.

mod checksums;
mod masks;

use std::collections::BTreeSet;

use kurbo::Affine;
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::*;
use crate::model::Form;
use crate::testing;

const SIZE: usize = 300;

fn plain(theme: &Theme) -> Options<'_> {
    Options { theme, symbol: None, fonts: crate::model::Fonts::NONE, bleed: 0.0, overlay: false }
}

fn pixels(art: &Art) -> Pixmap {
    raster::rasterize(&art.to_svg(SIZE as f64, "")).unwrap()
}

fn index_at(picture: &Pixmap, point: Point) -> usize {
    let pixel = Affine::scale(SIZE as f64) * point;
    pixel.y as usize * picture.width() as usize + pixel.x as usize
}

fn known_designs() -> Vec<Design> {
    let texts = [
        include_str!("../../tests/cases/valid.toml"),
        include_str!("../../tiles/base/pack.toml"),
        include_str!("../../tiles/wetlands/pack.toml"),
    ];
    let designs: Vec<Design> = texts.iter().flat_map(|text| testing::load(text).designs.clone()).collect();
    assert_eq!(designs.len(), texts.concat().matches("\n[[tile]]").count(), "a tile has an error");
    designs
}

#[test]
fn matching_sides_join_without_a_step() {
    let (designs, theme) = (known_designs(), Theme::default());
    let pictures: Vec<Pixmap> =
        designs.par_iter().map(|design| pixels(&paint(design, plain(&theme)).unwrap())).collect();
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

#[test]
fn a_river_that_narrows_is_painted_as_wide_as_its_outline() {
    let theme = Theme::default();
    let design = &testing::load(&testing::generate::pack_with(testing::NARROWED_RIVER)).designs[0];
    let layout = layout::lay_out(design, theme.widths()).unwrap();
    let picture = pixels(&paint_laid_out(design, Some(&layout), plain(&theme)));
    let river = &layout.segments[0];
    assert!(!river.taper.is_even());
    let colors = |along: f64, from_bank: f64| {
        let (point, heading) = river.lines[0].walk(river.lines[0].nearest(Point::new(0.5, along)).0);
        let probe = point + heading.turn_90() * (river.taper.width_at(point) / 2.0 + from_bank);
        let pixel = picture.pixels()[index_at(&picture, probe)].demultiply();
        [pixel.red(), pixel.green(), pixel.blue()]
    };
    for along in [0.02, 0.12, 0.25] {
        let ([red, green, blue], [_, _, water]) = (colors(along, 0.012), colors(along, -0.035));
        assert!(green > red && green > blue && water > 170, "{along}: {red} {green} {blue}, {water}");
    }
}
