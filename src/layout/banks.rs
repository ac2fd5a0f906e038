//! An area beside a line. In the net it reaches the line's centre, and on the tile only its edge.

use kurbo::Point;

use super::SegmentLayout;
use super::mesh::Mesh;
use super::net::{Fibre, Net, Step};
use crate::geometry::{Polyline, Region};
use crate::model::Tile;

/// A wall that leaves the rim beside a line is clear of it by this far along.
const PARTING: f64 = 0.4;
/// The two still overlap by this, so that no crack is left between them.
const LAP: f64 = 0.002;
/// An edge of an outline that lies less deep than this is on the rim.
const ON_RIM: f64 = 1e-5;

/// Takes the lines that run beside a city out of it, and leads its walls along them.
pub(super) fn give_way(
    tile: &Tile,
    net: &Net,
    mesh: &Mesh,
    city: usize,
    border: &[Step],
    segments: &mut [SegmentLayout],
) {
    let mut banks = Vec::new();
    for side in tile.segments[city].sides().filter(|&side| tile.area_across(side).is_none()) {
        let Some(line) = tile.line_at(side) else { continue };
        let (middle, placed) = (side.halves()[1].0, &segments[line]);
        let Some(first) = net.leaving(middle).find(|&step| net.fibre(step) == Fibre::Course(line)) else { continue };
        let is_along_line = |step: &Step| net.fibre(*step) == Fibre::Course(line);
        let mut shared = border.split(|step| !is_along_line(step));
        let length = match shared.find(|run| run.iter().any(|step| step.strand == first.strand)) {
            Some(run) => mesh.line(run, net).length() + placed.taper.narrow(),
            None => (mesh.length(first.strand) - placed.taper.narrow()).min(PARTING),
        };
        let bank = start_of(&placed.lines, mesh.points[middle], length);
        banks.extend(bank.map(|bank| Region::tapering_band(&bank, |point| placed.taper.width_at(point) - 2.0 * LAP)));
    }
    if !banks.is_empty() {
        let region = segments[city].region.minus(&banks);
        (segments[city].lines, segments[city].region) = (walls_of(tile, &region), region);
    }
}

/// The first `length` of the line that has an end at `from`.
fn start_of(lines: &[Vec<Point>], from: Point, length: f64) -> Option<Vec<Point>> {
    let mut line = lines.iter().find(|line| line[0] == from || line[line.len() - 1] == from)?.clone();
    if line[0] != from {
        line.reverse();
    }
    line.truncate((2..line.len()).find(|&count| line[..count].length() >= length).unwrap_or(line.len()));
    Some(line)
}

/// The parts of an outline that are not on the rim.
fn walls_of(tile: &Tile, region: &Region) -> Vec<Vec<Point>> {
    let is_on_rim = |[from, to]: &[Point; 2]| tile.shape.depth(from.midpoint(*to)) < ON_RIM;
    let mut walls = Vec::new();
    for ring in region.rings() {
        let mut edges: Vec<[Point; 2]> = ring.clone().zip(ring.cycle().skip(1)).map(Into::into).collect();
        let first = edges.iter().position(is_on_rim).unwrap_or(0);
        edges.rotate_left(first);
        for run in edges.split(is_on_rim).filter(|run| !run.is_empty()) {
            walls.push([run[0][0]].into_iter().chain(run.iter().map(|edge| edge[1])).collect());
        }
    }
    walls
}
