//! Which cells of a painting are field, and which half-sides that field connects.

use kurbo::Point;

use super::grid::Grid;
use super::guess::built_in;
use super::painting::{CELLS, Painting, RIM_DEPTHS};
use super::profile::{GROUNDS, LEAST_CONTRAST, along, steps};
use super::sides::Rim;
use super::tint::Tint;
use crate::model::{Edge, HalfSide, Kinds, Set};

/// Below this strangeness a cell is surely field. The three leave room for shadows, bushes and blurred outlines.
pub(super) const SURELY: f64 = 0.42;
pub(super) const LIKELY: f64 = 0.53;
/// Above this it surely is not.
pub(super) const POSSIBLY: f64 = 0.68;
/// The levels at which a painting's farms are read, the most trusted first.
pub(super) const LEVELS: [f64; 5] = [LIKELY, SURELY, POSSIBLY, 0.33, 0.8];
/// What a colour counts that is as far from the field as a city is, but toward no terrain.
const UNKNOWN_COLOR: f64 = 0.6;
/// What is darker than the field by this share counts as another terrain. Trees get about halfway.
const DEEPEST_SHADE: f64 = 0.55;
/// How far the cities of the published tiles are from their fields.
const USUAL_CONTRAST: f64 = 13.0;
/// Field that reaches no side is a garden or a gap between houses if it is smaller than this.
const LEAST_INNER_FARM: f64 = 0.015;

pub(super) struct Land<'a> {
    pub rim: &'a Rim<'a>,
    pub painting: &'a Painting,
    pub edges: &'a [Edge],
    pub field: Tint,
    /// 0 for the field's own tint, and 1 for that of another terrain.
    pub strangeness: Grid<f64>,
    pub interior: Grid<bool>,
}

/// The connected pieces of field.
pub(super) struct Flood {
    pub pieces: Grid<Option<usize>>,
    /// In square sides.
    pub areas: Vec<f64>,
    /// The half-sides that each reaches.
    pub halves: Vec<Set>,
}

impl<'a> Land<'a> {
    /// `None` if one of the tile's terrains cannot be told from its field.
    pub fn new(rim: &'a Rim<'a>, edges: &'a [Edge]) -> Option<Self> {
        let (painting, palette) = (rim.painting, rim.palette);
        let (open, covered): (Vec<HalfSide>, Vec<HalfSide>) =
            painting.shape.half_sides().partition(|&half| edges[half.side().0].ground(half).is_none());
        let field =
            Tint::median(open.iter().map(|&half| rim.tint(half))).or_else(|| palette.ground_tint(Kinds::field()))?;

        let lines = palette.lines(field);
        let mut own: Vec<Tint> = Vec::new();
        for terrain in edges.iter().flat_map(Edge::terrains) {
            let halves = covered.iter().filter(|&&half| edges[half.side().0].ground(half) == Some(terrain));
            let line = lines.iter().find(|look| look.terrain == terrain).map(|look| look.tint);
            let tint = Tint::median(halves.map(|&half| rim.tint(half))).or(line)?;
            if !own.contains(&tint) {
                own.push(tint);
            }
        }
        let is_distinct = |tint: &Tint| tint.distance(field) > LEAST_CONTRAST;
        if !own.iter().all(is_distinct) {
            return None;
        }
        let city = palette.ground_tint(built_in("city")).filter(is_distinct);
        let road = lines.iter().find(|look| look.terrain == built_in("road")).map(|look| look.tint).filter(is_distinct);
        let others = Vec::from_iter(own.into_iter().chain(city).chain(road));
        let contrast = city.or(others.first().copied()).map_or(USUAL_CONTRAST, |other| other.distance(field));
        // Pale pictures have pale shadows.
        let deepest = DEEPEST_SHADE * field.lightness() * (contrast / USUAL_CONTRAST).clamp(0.6, 1.0);
        let strangeness = |tint: Tint| {
            let unknown =
                (UNKNOWN_COLOR * tint.distance(field) / contrast).max((field.lightness() - tint.lightness()) / deepest);
            others.iter().map(|&other| tint.progress(field, other)).fold(unknown, f64::max).min(1.2)
        };
        let strangeness = painting.tints.with(|cell| strangeness(painting.tints[cell])).calmed().calmed();
        Some(Self { rim, painting, edges, field, strangeness, interior: painting.interior() })
    }

    pub fn open_halves(&self) -> impl Iterator<Item = HalfSide> {
        self.painting.shape.half_sides().filter(|&half| self.edges[half.side().0].ground(half).is_none())
    }

    /// The cells at which the ground of a half-side is read.
    pub fn doorstep(&self, half: HalfSide) -> impl Iterator<Item = usize> {
        let across = move |step| RIM_DEPTHS.map(|depth| self.painting.rim_cell(half.side(), along(step), depth));
        steps(&GROUNDS[half.0 % 2]).flat_map(across)
    }

    pub fn field_below(&self, level: f64) -> Grid<bool> {
        self.interior.with(|cell| self.interior[cell] && self.strangeness[cell] < level)
    }

    /// Each half-side of field goes to the piece that has most of its doorstep.
    pub fn flood(&self, field: &Grid<bool>) -> Flood {
        let (pieces, sizes) = field.pieces();
        let mut halves = vec![Set::default(); sizes.len()];
        for half in self.open_halves() {
            let mut met = Vec::from_iter(self.doorstep(half).filter_map(|cell| pieces[cell]));
            met.sort();
            if let Some(most) = met.chunk_by(|a, b| a == b).max_by_key(|run| run.len()) {
                halves[most[0]].insert(half.0);
            }
        }
        Flood { pieces, areas: sizes.iter().map(|&size| size as f64 / (CELLS * CELLS)).collect(), halves }
    }

    /// The point of these cells that is furthest from all others and from the rim, and how far that is.
    pub fn roomiest(&self, cells: &Grid<bool>) -> Option<(Point, f64)> {
        let room = cells.inverse().distances();
        let measure = |cell: usize| {
            let point = self.painting.point(cell);
            (point, (room[cell] / CELLS).min(self.painting.shape.depth(point)))
        };
        // A road is equally wide all along, and its follower then keeps away from the next tile's.
        let worth = |&(point, room): &(Point, f64)| room + 0.1 * self.painting.shape.depth(point).min(0.3);
        cells.members().map(measure).max_by(|a, b| worth(a).total_cmp(&worth(b)))
    }
}

impl Flood {
    pub fn piece_at(&self, half: HalfSide) -> Option<usize> {
        self.halves.iter().position(|halves| halves.contains(half.0))
    }

    /// The pieces that reach a half-side, clockwise.
    pub fn outer(&self) -> Vec<usize> {
        let mut outer = Vec::from_iter((0..self.halves.len()).filter(|&piece| !self.halves[piece].is_empty()));
        outer.sort_by_key(|&piece| self.halves[piece].first());
        outer
    }

    /// Those that reach none and could be farms, the largest first.
    pub fn inner(&self) -> Vec<usize> {
        let is_inner = |&piece: &usize| self.halves[piece].is_empty() && self.areas[piece] > LEAST_INNER_FARM;
        let mut inner = Vec::from_iter((0..self.halves.len()).filter(is_inner));
        inner.sort_by(|&a, &b| self.areas[b].total_cmp(&self.areas[a]));
        inner
    }
}
