//! What the painted tiles show.

mod checksums;
mod masks;

use std::collections::{BTreeMap, BTreeSet};

use kurbo::{Affine, Point};
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::*;
use crate::geometry::Polyline;
use crate::model::Anchor;
use crate::testing;

const SIZE: usize = 300;

fn plain(theme: &Theme) -> Options<'_> {
    Options { theme, symbol: None, fonts: crate::model::Fonts::NONE, bleed: 0.0, overlay: false, copy: 0 }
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
        include_str!("../../tests/cases/sides.toml"),
        include_str!("../../tiles/base/pack.toml"),
        include_str!("../../tiles/wetlands/pack.toml"),
    ];
    let designs: Vec<Design> = texts.iter().flat_map(|text| testing::load(text).designs.clone()).collect();
    assert_eq!(designs.len(), texts.concat().matches("\n[[tile]]").count(), "a tile has an error");
    designs
}

#[test]
fn matching_sides_join_without_a_step() {
    let known = known_designs();
    let (designs, theme) = ([known.clone(), testing::mixed_designs(8, 60)].concat(), Theme::default());
    let pictures: Vec<Pixmap> =
        designs.par_iter().map(|design| pixels(&paint(design, plain(&theme)).unwrap())).collect();
    // The colours just inside a side, clockwise. The corners are where walls end.
    let offsets = [0.018, 0.058, 0.11, 0.2, 0.3, 0.36];
    let offsets = Vec::from_iter(offsets.iter().rev().map(|offset| -offset).chain(offsets));
    let mut models: BTreeMap<String, Vec<[u8; 3]>> = BTreeMap::new();
    let (mut compared, mut steps) = (BTreeSet::new(), Vec::new());
    for (index, (Design { tile, .. }, picture)) in
        designs.iter().zip(&pictures).enumerate().filter(|(_, (design, _))| !design.tile.is_abbey())
    {
        // On a crowded tile, a wall comes to the rim at a flatter angle, with its shadow.
        let is_crowded = index >= known.len();
        // What touches the middle of a field side shows there.
        let is_reached =
            |side| tile.separators.iter().flat_map(|it| &it.joins).any(|end| end.value == Anchor::Middle(side));
        for side in tile.shape.sides().filter(|&side| !is_reached(side)) {
            let (middle, inward, edge) = (tile.shape.side_point(side, 0.5), tile.shape.inward(side), tile.edge(side));
            // Two walls end at the middle, or beside the line, of a side that two areas share, as they do at a corner.
            let is_shared =
                tile.is_mixed(side) && !edge.is_shore() && (edge.line.is_none() || edge.grounds[0] == edge.grounds[1]);
            let beside_line = edge.line.as_ref().map_or(0.0, |line| theme.widths().of(line) / 2.0);
            let line_width = if edge.line.is_some() { 0.1 } else { 0.05 };
            let color = |offset: &f64| {
                let is_near_a_wall = (is_shared && (beside_line..0.2).contains(&offset.abs()))
                    || (is_crowded && offset.abs() > line_width);
                let offset = if is_near_a_wall { 0.2 * offset.signum() } else { *offset };
                let pixel = picture.pixels()[index_at(picture, middle + inward * 0.004 - inward.turn_90() * offset)];
                [pixel.red(), pixel.green(), pixel.blue()]
            };
            let colors: Vec<[u8; 3]> = offsets.iter().map(color).collect();
            let coats = Vec::from_iter(edge.terrains().map(|terrain| terrain.traits.coat));
            let mirrored = Vec::from_iter(coats.iter().rev());
            let from_across = colors.iter().rev().copied().collect();
            for (kind, colors) in
                [(format!("{edge} {coats:?}"), colors), (format!("{} {mirrored:?}", edge.mirrored()), from_across)]
            {
                let model = models.entry(kind).or_insert_with(|| colors.clone());
                let step = model.iter().flatten().zip(colors.iter().flatten()).map(|(a, b)| a.abs_diff(*b)).max();
                let name = tile.shape.side_name(side);
                if step > Some(30) {
                    steps.push(format!("side {name} of {}, {edge}: {colors:?} against {model:?}", tile.id.value));
                }
            }
            compared.insert((edge.to_string(), tile.shape));
        }
    }
    assert!(steps.is_empty(), "{}", steps.join("\n"));
    assert!(compared.len() >= 60, "{compared:?}");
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
