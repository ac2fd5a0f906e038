//! Where the roads, rivers and areas of a painting lie.

use super::grid::Grid;
use super::guess::built_in;
use super::land::{Flood, Land};
use super::painting::{CELLS, RIM_DEPTHS};
use super::profile::Stripe;
use crate::model::{Form, HalfSide, Set, Side, Terrain};

/// A cell is of a line's colour if it is within this share of the way to the field's or the city's.
const LINE_TOLERANCE: f64 = 0.5;
/// A road's outline and its verge are this wide at most. Further from the field, its colour is a wall's or a roof's.
const VERGE: f64 = 0.05;
/// An area is thicker than this from its middle to the field, and a hedge or a road's outline is not.
const LEAST_THICKNESS: f64 = 0.04;

pub(super) struct Parts<'a> {
    pub land: &'a Land<'a>,
    /// The field of the farms, without the green specks elsewhere.
    pub field: Grid<bool>,
    pub entries: Vec<Entry<'a>>,
    /// For each cell of a road or river, the index of the entry that is nearest along it.
    pub lines: Grid<Option<usize>>,
    /// How far each cell is from any field, road or river.
    pub thickness: Grid<f64>,
}

/// Where a road or river comes in.
pub(super) struct Entry<'a> {
    pub side: Side,
    pub terrain: &'a Terrain,
    pub cell: usize,
    /// The cells that have its colour.
    pub colored: Grid<bool>,
}

impl<'a> Parts<'a> {
    pub fn new(land: &'a Land<'a>, flood: &Flood) -> Self {
        let farms = [flood.outer(), flood.inner()].concat();
        let field = flood.pieces.with(|cell| flood.pieces[cell].is_some_and(|piece| farms.contains(&piece)));
        let inland = field.distances();
        let with_line = |side: Side| Some(Entry::new(land, side, land.edges[side.0].line.as_ref()?, &inland));
        let entries: Vec<Entry<'a>> = land.painting.shape.sides().filter_map(with_line).collect();
        // Ruts and ripples do not end a line.
        let passable = Vec::from_iter(entries.iter().map(|entry| entry.colored.grown(1.5)));
        let seeds = entries.iter().enumerate().map(|(index, entry)| (entry.cell, index));
        let lines = field
            .spread(seeds, |claim, cell| (passable[claim.owner][cell] && !field[cell]).then_some(claim.cost + 1.0))
            .owners();
        let distances = field.with(|cell| field[cell] || lines[cell].is_some()).distances();
        Self { land, thickness: field.with(|cell| distances[cell] / CELLS), field, entries, lines }
    }

    fn doorsteps(&self, areas: &[Set]) -> Vec<(usize, usize)> {
        let halves =
            areas.iter().enumerate().flat_map(|(owner, halves)| halves.iter().map(move |half| (HalfSide(half), owner)));
        halves.flat_map(|(half, owner)| self.land.doorstep(half).map(move |cell| (cell, owner))).collect()
    }

    /// The index of the area that each cell is of, given the half-sides of each.
    pub fn areas(&self, areas: &[Set]) -> Grid<Option<usize>> {
        let is_thick = |cell: usize| self.thickness[cell] > LEAST_THICKNESS;
        let cores = self.field.spread(self.doorsteps(areas), |claim, cell| is_thick(cell).then_some(claim.cost + 1.0));
        let seeds = cores.cells().filter_map(|cell| Some((cell, cores[cell]?.owner)));
        let is_wall = |cost: f64, cell: usize| cost < 2.0 * LEAST_THICKNESS * CELLS && self.thickness[cell] > 0.0;
        self.field.spread(seeds, |claim, cell| is_wall(claim.cost, cell).then_some(claim.cost + 1.0)).owners()
    }

    /// How thick the built-up ground between two stretches of the rim stays, along the best way.
    pub fn neck(&self, ends: [Set; 2]) -> f64 {
        let seeds = self.doorsteps(&ends);
        // From the deepest point of each, since an area is thin toward the corners.
        let deepest = |owner| {
            seeds
                .iter()
                .copied()
                .filter(|seed| seed.1 == owner)
                .max_by(|a, b| self.thickness[a.0].total_cmp(&self.thickness[b.0]))
        };
        let thinness = |cell: usize| (1.0 - self.thickness[cell]).max(0.0);
        let claims = self.field.spread([0, 1].into_iter().filter_map(deepest), |claim, cell| {
            (self.thickness[cell] > 0.0).then(|| claim.cost.max(thinness(cell)))
        });
        claims.meeting(f64::max).map_or(0.0, |(_, thinness)| 1.0 - thinness)
    }

    /// How much of the way between two entries lacks the colour of the first. `None` if field parts them.
    pub fn gap(&self, from: &Entry<'_>, to: &Entry<'_>) -> Option<f64> {
        const LONGEST: f64 = 0.8;
        const FIELD_COST: f64 = 4.0;
        let step = |cell: usize| match (from.colored[cell] || to.colored[cell], self.field[cell]) {
            (true, _) => 0.0,
            (false, false) => 1.0 / CELLS,
            (false, true) => FIELD_COST / CELLS,
        };
        let claims = self.field.spread([(from.cell, 0)], |claim, cell| {
            Some(claim.cost + step(cell)).filter(|&cost| cost < LONGEST && self.land.interior[cell])
        });
        claims[to.cell].map(|claim| claim.cost)
    }
}

impl<'a> Entry<'a> {
    fn new(land: &Land<'_>, side: Side, terrain: &'a Terrain, inland: &Grid<f64>) -> Self {
        let (painting, palette) = (land.painting, land.rim.palette);
        let unseen = Stripe { centre: 0.5, width: 0.0, strength: 0.0, tint: land.field };
        let Stripe { centre, width, tint, .. } = land.rim.stripe_of(side, terrain).unwrap_or(unseen);
        let looks = palette.lines(land.field);
        let typical = looks.iter().find(|look| look.terrain == terrain).map_or(tint, |look| look.tint);
        let rivals = Vec::from_iter(looks.iter().filter(|look| look.terrain != terrain).map(|look| look.tint));
        let grounds = palette.ground_tint(built_in("city")).into_iter().chain([land.field]);
        let reach = LINE_TOLERANCE * grounds.map(|ground| ground.distance(typical)).fold(f64::MAX, f64::min);
        let is_in_the_open = terrain.form() == Form::Road && land.edges[side.0].grounds == [None, None];
        let deepest = if is_in_the_open { (width / 2.0 + VERGE) * CELLS } else { inland.cells().len() as f64 };
        // A pale wall is nearly of a road's colour, and is told from it by what lies behind it.
        let built_up = inland.with(|cell| inland[cell] > deepest + VERGE * CELLS).grown(deepest + VERGE * CELLS);
        let colored = painting.tints.with(|cell| {
            let reach = if built_up[cell] { reach / 2.0 } else { reach };
            let own = painting.tints[cell];
            let distance = own.distance(tint).min(own.distance(typical));
            distance < reach
                && inland[cell] < deepest
                && land.interior[cell]
                && rivals.iter().all(|&rival| distance < own.distance(rival))
        });
        Self { side, terrain, cell: painting.rim_cell(side, centre, RIM_DEPTHS[2]), colored }
    }
}
