//! A tile's layout in characters.

use std::collections::BTreeSet;

use kurbo::{Point, Vec2};

use crate::geometry::Polyline;
use crate::layout::Layout;
use crate::model::{Form, Tile};

/// Cells to a side. A character is about twice as tall as it is wide.
const CELLS: [usize; 2] = [27, 13];
const SMALL_CELLS: [usize; 2] = [15, 7];
/// The columns and rows around the tile, for the names of its half-sides.
const BORDER: [usize; 2] = [4, 1];
/// How many columns and rows outside its side the middle of such a name stands.
const NAME_OFFSET: Vec2 = Vec2::new(2.2, 0.6);
/// Thin things are widened to a little more than a cell, so that they are never broken.
const REACH: f64 = 0.55;

pub(super) fn farm_label(index: usize) -> char {
    char::from_digit(index as u32 + 1, 36).unwrap_or('?')
}

/// The character at a point of the tile, with what it stands for.
fn glyph(tile: &Tile, layout: &Layout, point: Point, reach: f64) -> (char, String) {
    let is_near = |lines: &[Vec<Point>]| lines.iter().any(|line| line.nearest(point).1 < reach);
    let of_segment = |index: usize| {
        let terrain = &tile.segments[index].terrain;
        let glyph = match terrain.form() {
            _ if terrain.declared.is_some() => '%',
            Form::City => '#',
            Form::River => '~',
            _ => '=',
        };
        (glyph, terrain.name.clone())
    };
    if let Some((site, _)) = tile.sites.iter().zip(&layout.sites).find(|(_, placed)| placed.region.contains(point)) {
        return (site.kind.name.to_uppercase().chars().next().unwrap_or('?'), site.kind.name.clone());
    }
    if let Some(bridge) = layout.bridges.iter().find(|bridge| is_near(std::slice::from_ref(&bridge.deck))) {
        return of_segment(bridge.upper);
    }
    // A line shows in the area that it runs through, and wherever a small cell would miss it.
    let is_small = reach > REACH / CELLS[1] as f64;
    let is_on_line = |index: usize| {
        layout.segments[index].region.contains(point) || (is_small && is_near(&layout.segments[index].lines))
    };
    let line = (0..tile.segments.len()).find(|&index| tile.segments[index].terrain.is_line() && is_on_line(index));
    if let Some(index) = line.or_else(|| tile.areas().find(|&index| layout.segments[index].region.contains(point))) {
        return of_segment(index);
    }
    for (separator, placed) in tile.separators.iter().zip(&layout.separators) {
        if placed.region.contains(point) || is_near(&placed.lines) {
            return ('^', separator.kind.name().into());
        }
    }
    match layout.segments.iter().position(|placed| is_near(&placed.spans)) {
        Some(index) => (':', tile.segments[index].level.name().into()),
        None if tile.is_abbey() => ('+', "abbey".into()),
        None => ('.', "field".into()),
    }
}

/// The tile with its half-sides named around it and its farms numbered, and then a key.
pub(super) fn diagram(tile: &Tile, layout: &Layout) -> Vec<String> {
    let shape = tile.shape;
    // A wide block is drawn smaller, so that it fits a terminal.
    let [across, down] = if shape.columns() > 2 { SMALL_CELLS } else { CELLS };
    let (columns, rows) = (shape.columns() * across, shape.rows() * down);
    let (across, down) = (across as f64, down as f64);
    let mut grid = vec![vec![' '; columns + 2 * BORDER[0]]; rows + 2 * BORDER[1]];
    let mut key = BTreeSet::new();
    for row in 0..rows {
        for column in 0..columns {
            let point = Point::new((column as f64 + 0.5) / across, (row as f64 + 0.5) / down);
            if shape.depth(point) > 0.0 {
                let entry = glyph(tile, layout, point, REACH / down);
                grid[row + BORDER[1]][column + BORDER[0]] = entry.0;
                key.insert(entry);
            }
        }
    }
    let mut write = |centre: Point, text: &str| {
        let row = (centre.y * down + BORDER[1] as f64) as usize;
        let first = (centre.x * across + BORDER[0] as f64 - (text.len() - 1) as f64 / 2.0) as usize;
        for (cell, letter) in grid[row.min(rows + 1)].iter_mut().skip(first).zip(text.chars()) {
            *cell = letter;
        }
    };
    for half in shape.half_sides() {
        let inward = shape.inward(half.side());
        let outside = Vec2::new(inward.x * NAME_OFFSET.x / across, inward.y * NAME_OFFSET.y / down);
        write(shape.side_point(half.side(), half.along()) - outside, &shape.half_side_name(half));
    }
    for (index, farm) in layout.farms.iter().enumerate() {
        write(farm.follower, &farm_label(index).to_string());
    }
    let key: Vec<String> = key.iter().map(|(glyph, meaning)| format!("{glyph} {meaning}")).collect();
    grid.into_iter().map(String::from_iter).chain([format!("    {}", key.join("   "))]).collect()
}
