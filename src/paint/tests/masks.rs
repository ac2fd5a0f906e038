//! Reads farms and cities off a mask as a painter's bucket would, sharing no code with the layout's own verification.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use kurbo::Point;
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::{index_at, known_designs, pixels, plain};
use crate::design::Design;
use crate::geometry::{Region, direction};
use crate::layout::{Layout, Widths, lay_out};
use crate::model::{Color, HalfSide, Level, Set, Side, Tile};
use crate::paint::canvas::{Canvas, stroke};
use crate::paint::{Theme, mask, paint_laid_out};
use crate::testing;

/// A farm borders a city if more pairs of pixels than this meet.
const GLANCING: usize = 6;
/// Fewer pixels than this, cut off by a wall, are a turret or the tip of a corner, and no city of their own.
const SMALLEST_CITY: usize = 500;

/// Who borders whom. A farm is named by its half-sides, as a city is, so that the inner ones have no name,
/// and are told apart by their neighbours.
#[derive(Debug, PartialEq)]
struct Borders {
    farms: Vec<(Set, Vec<Set>)>,
    cities: Vec<(Set, Vec<Set>)>,
}

impl Borders {
    fn new(farms: &[Set], cities: &[Set], meet: impl Fn(usize, usize) -> bool) -> Self {
        fn list(names: &[Set], others: &[Set], meet: impl Fn(usize, usize) -> bool) -> Vec<(Set, Vec<Set>)> {
            let neighbours = |own| sorted((0..others.len()).filter(|&other| meet(own, other)).map(|at| others[at]));
            sorted(names.iter().enumerate().map(|(own, &name)| (name, neighbours(own))))
        }
        Self { farms: list(farms, cities, &meet), cities: list(cities, farms, |city, farm| meet(farm, city)) }
    }

    fn derived(Design { tile, topology }: &Design) -> Self {
        let areas: Vec<usize> = tile.areas().collect();
        let farms: Vec<Set> = topology.farms.iter().map(|farm| farm.sides).collect();
        let cities: Vec<Set> = areas.iter().map(|&city| tile.segments[city].halves).collect();
        Self::new(&farms, &cities, |farm, city| topology.farms[farm].cities.contains(areas[city]))
    }

    fn drawn(design: &Design, layout: &Layout) -> Self {
        let (tile, shape) = (&design.tile, design.tile.shape);
        let paint_mask =
            |layout: &Layout| pixels(&paint_laid_out(design, Some(layout), plain(&Theme::bundled("mask").unwrap())));
        let picture = paint_mask(layout);
        // A line leaves the area that it runs in whole, so there the bucket goes on beneath it.
        let mut bare = layout.clone();
        for (line, area) in
            (0..tile.segments.len()).flat_map(|line| tile.areas_entered_by(line).iter().map(move |area| (line, area)))
        {
            bare.segments[line].region = bare.segments[line].region.minus([&layout.segments[area].region]);
        }
        let under_lines = (!tile.entered_areas().is_empty()).then(|| paint_mask(&bare));
        let (is_farm, is_city) =
            (having(&picture, mask::FARM), having(under_lines.as_ref().unwrap_or(&picture), mask::CITY));
        let farms = Patches::fill(&is_farm, picture.width() as usize, 0);
        // Cities that share a wall are one patch in the mask, so the bucket stops at walls at first.
        let is_within_walls: Vec<bool> = (is_city.iter().zip(walls(tile, layout).pixels()))
            .map(|(&is_city, wall)| is_city && wall.alpha() == 0)
            .collect();
        let mut cities = Patches::fill(&is_within_walls, picture.width() as usize, SMALLEST_CITY);
        cities.spread((0..is_city.len()).filter(|&pixel| cities.at[pixel].is_some()).collect(), &is_city);
        cities.join_viaducts(tile, &picture);

        let mut contacts: BTreeMap<(usize, usize), usize> = BTreeMap::new();
        for (pixel, farm) in farms.at.iter().enumerate().filter_map(|(pixel, farm)| Some((pixel, (*farm)?))) {
            for city in farms.neighbours(pixel).filter_map(|next| cities.at[next]) {
                *contacts.entry((farm, city)).or_default() += 1;
            }
        }
        let half_sides = |patches: &Patches, patch| {
            let is_in = |half: &HalfSide| {
                patches.at[index_at(&picture, just_inside(tile, half.side(), half.along()))] == Some(patch)
            };
            shape.half_sides().filter(is_in).map(|half| half.0).collect()
        };
        let (farm_numbers, city_numbers) = (farms.numbers(), cities.numbers());
        let farm_names: Vec<Set> = farm_numbers.iter().map(|&farm| half_sides(&farms, farm)).collect();
        let city_names: Vec<Set> = city_numbers.iter().map(|&city| half_sides(&cities, city)).collect();
        Self::new(&farm_names, &city_names, |farm, city| {
            contacts.get(&(farm_numbers[farm], city_numbers[city])).is_some_and(|&count| count > GLANCING)
        })
    }
}

/// The connected patches of a picture. Each is numbered by its first pixel.
struct Patches {
    at: Vec<Option<usize>>,
    width: usize,
}

impl Patches {
    fn fill(is_open: &[bool], width: usize, smallest: usize) -> Self {
        let (mut patches, mut specks) = (Self { at: vec![None; is_open.len()], width }, Vec::new());
        for seed in 0..is_open.len() {
            if is_open[seed] && patches.at[seed].is_none() {
                patches.at[seed] = Some(seed);
                if patches.spread(VecDeque::from([seed]), is_open) < smallest {
                    specks.push(seed);
                }
            }
        }
        for speck in specks {
            patches.renumber(Some(speck), None);
        }
        patches
    }

    /// Gives each open pixel to the patch that reaches it first, and counts the pixels.
    fn spread(&mut self, mut waiting: VecDeque<usize>, is_open: &[bool]) -> usize {
        let mut count = 0;
        while let Some(pixel) = waiting.pop_front() {
            count += 1;
            for next in self.neighbours(pixel) {
                if is_open[next] && self.at[next].is_none() {
                    self.at[next] = self.at[pixel];
                    waiting.push_back(next);
                }
            }
        }
        count
    }

    /// A mask does not show what is overhead, so the tile must say which ends are one city.
    fn join_viaducts(&mut self, tile: &Tile, picture: &Pixmap) {
        for city in tile.areas().map(|city| &tile.segments[city]).filter(|city| city.level != Level::Ground) {
            let ends: Vec<usize> = city.sides().map(|side| index_at(picture, just_inside(tile, side, 0.5))).collect();
            for &end in &ends {
                self.renumber(self.at[end], self.at[ends[0]]);
            }
        }
    }

    fn renumber(&mut self, old: Option<usize>, new: Option<usize>) {
        for patch in self.at.iter_mut().filter(|patch| **patch == old) {
            *patch = new;
        }
    }

    fn numbers(&self) -> Vec<usize> {
        self.at.iter().flatten().copied().collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn neighbours(&self, pixel: usize) -> impl Iterator<Item = usize> + use<> {
        let (count, width) = (self.at.len(), self.width);
        let (left, right) = (pixel.checked_sub(1), Some(pixel + 1));
        let in_row = [left, right].into_iter().flatten().filter(move |next| next / width == pixel / width);
        in_row.chain(pixel.checked_sub(width)).chain([pixel + width]).filter(move |&next| next < count)
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items
}

fn just_inside(tile: &Tile, side: Side, along: f64) -> Point {
    tile.shape.side_point(side, along) + tile.shape.inward(side) * 0.008
}

fn having(picture: &Pixmap, Color(color): Color) -> Vec<bool> {
    let pixels = picture.pixels().iter().map(|pixel| pixel.demultiply());
    pixels.map(|pixel| pixel.alpha() > 0 && [pixel.red(), pixel.green(), pixel.blue()] == color).collect()
}

/// The lines along which walls are painted, with nothing to say whose they are.
fn walls(tile: &Tile, layout: &Layout) -> Pixmap {
    let mut canvas = Canvas::default();
    for wall in tile.areas().flat_map(|city| &layout.segments[city].lines) {
        canvas.line(wall, stroke(Color::BLACK, 0.004));
    }
    pixels(&canvas.finish(tile.shape, 0.0))
}

/// The ids of the tiles that cannot be laid out. It panics if any other is drawn wrong.
fn compare_masks(designs: &[Design]) -> Vec<&str> {
    let compare = |design: &Design| {
        Some((Borders::drawn(design, &lay_out(design, Widths::default()).ok()?), Borders::derived(design)))
    };
    let outcomes: Vec<_> = designs.par_iter().map(|design| (design.tile.id.as_str(), compare(design))).collect();
    let wrong = Vec::from_iter(
        outcomes.iter().filter(|(_, pair)| pair.as_ref().is_some_and(|(drawn, derived)| drawn != derived)),
    );
    assert!(wrong.is_empty(), "drawn and derived: {wrong:?}");
    outcomes.iter().filter(|(_, pair)| pair.is_none()).map(|&(id, _)| id).collect()
}

#[test]
fn masks_show_the_derived_farms() {
    assert_eq!(compare_masks(&known_designs()), [""; 0]);
    assert_eq!(compare_masks(&testing::generated_designs(5, 60)), [""; 0]);
    assert_eq!(compare_masks(&testing::mixed_designs(5, 60)), [""; 0]);
}

#[test]
fn crowded_tiles_have_pictures_with_the_derived_farms() {
    let text = include_str!("../../../tests/cases/crowded.toml");
    let designs = &testing::load(text).designs;
    assert_eq!(designs.len(), text.matches("[[tile]]").count());
    assert_eq!(compare_masks(designs), [""; 0]);
}

/// A thousand, or as many as `GENERATED_TILES` says. One in `rarity` may lack a picture.
fn compare_many(generate: fn(u64, usize) -> Vec<Design>, rarity: usize) {
    let count = std::env::var("GENERATED_TILES").map_or(1000, |count| count.parse().unwrap());
    let designs = generate(2026, count);
    let failed = compare_masks(&designs);
    println!("{} of {} laid out; not {failed:?}", designs.len() - failed.len(), designs.len());
    assert!(failed.len() <= count.div_ceil(rarity));
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn many_generated_tiles_lay_out_and_none_is_drawn_wrong() {
    compare_many(testing::generated_designs, 2000);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn many_mixed_tiles_lay_out_and_none_is_drawn_wrong() {
    compare_many(testing::mixed_designs, 500);
}

/// In each case one farm borders both cities, and still borders the first after it is cut off from the second.
#[test]
fn a_farm_that_misses_one_of_its_cities_is_noticed() {
    let cases = [
        ("CFCF", r#"{ kind = "city", joins = ["N"] }, { kind = "city", joins = ["S"] }"#, ""),
        ("CFFF", r#"{ kind = "city", joins = ["N"] }, { kind = "city", id = "keep", joins = [] }"#, ""),
        (
            "CCFF",
            r#"{ kind = "city", joins = ["N"] }, { kind = "city", joins = ["E"] }"#,
            r#"{ kind = "touch", joins = ["city:N", "city:E"] }"#,
        ),
        ("CCFC", r#"{ kind = "city", joins = ["N"] }, { kind = "city", joins = ["E", "W"], viaduct = true }"#, ""),
    ];
    for (edges, segments, separators) in cases {
        let tile = format!("edges = \"{edges}\"\nsegments = [{segments}]\nseparators = [{separators}]");
        let design = &testing::load(&testing::generate::pack_with(&tile)).designs[0];
        let mut layout = lay_out(design, Widths::default()).unwrap();
        assert_eq!(Borders::drawn(design, &layout), Borders::derived(design), "{tile}");

        layout.farms[0].region = layout.farms[0].region.minus([&layout.segments[1].region.grown(0.02)]);
        let doctored = Borders::drawn(design, &layout);
        let first_city = design.tile.segments[0].halves;
        assert_eq!(doctored.farms, [(design.topology.farms[0].sides, vec![first_city])], "{tile}");
        assert_ne!(doctored, Borders::derived(design), "{tile}");
    }
}

#[test]
fn a_thin_spur_into_a_corner_leaves_no_stray_pixel() {
    let design = &testing::load(&testing::generate::pack_with("edges = \"FFFF\"")).designs[0];
    for step in 0..12 {
        let mut layout = lay_out(design, Widths::default()).unwrap();
        let corner = Point::new(1.0, 1.0);
        let spur = Region::band(&[corner, corner - direction(0.3 + 0.02 * f64::from(step)) * 0.15], 0.024);
        layout.farms[0].region = layout.farms[0].region.minus([&spur]);
        assert_eq!(Borders::drawn(design, &layout), Borders::derived(design), "{step}");
    }
}
