//! One tile in the course of being painted.

use kurbo::{BezPath, Circle, Point};

use super::canvas::Canvas;
use super::list::Effect;
use super::theme::Theme;
use crate::geometry::{Polyline, Region};
use crate::layout::Layout;
use crate::model::{Fonts, Tile};
use crate::text::{checksum, fold};

/// Houses keep this far from the rim, so that any two city sides join on plain ground.
const MARGIN: f64 = 0.035;

pub(super) struct Scene<'a> {
    pub canvas: Canvas,
    pub tile: &'a Tile,
    pub layout: &'a Layout,
    pub theme: &'a Theme,
    pub fonts: &'a Fonts,
    /// How far past the rim to paint.
    pub reach: f64,
    pub rng: fastrand::Rng,
    seed: u64,
    /// What stands on the ground, each with how far south it stands.
    figures: Vec<(f64, Canvas)>,
    /// Theirs, all wound one way so that they do not darken each other.
    pub shadows: BezPath,
}

impl<'a> Scene<'a> {
    pub fn new(tile: &'a Tile, layout: &'a Layout, theme: &'a Theme, fonts: &'a Fonts, reach: f64, copy: u32) -> Self {
        // Only the tile's own keys go into the seed, so that adding a tile changes no other.
        let seed = checksum(format!("{} {} {copy}", fold(&tile.id), tile.variation).as_bytes());
        let (canvas, rng) = (Canvas::default(), fastrand::Rng::with_seed(seed));
        Self { canvas, tile, layout, theme, fonts, reach, rng, seed, figures: Vec::new(), shadows: BezPath::new() }
    }

    /// Begins a layer with random numbers of its own, so that one more tuft moves no house. `index` tells apart the
    /// layers of one name.
    pub fn begin(&mut self, layer: &str, index: usize) {
        self.rng.seed(self.seed ^ checksum(format!("{layer} {index}").as_bytes()));
    }

    fn apart(&mut self, draw: impl FnOnce(&mut Self)) -> Canvas {
        let outer = std::mem::take(&mut self.canvas);
        draw(self);
        std::mem::replace(&mut self.canvas, outer)
    }

    pub fn group(&mut self, effect: Effect, draw: impl FnOnce(&mut Self)) {
        let inner = self.apart(draw);
        self.canvas.add(effect, inner);
    }

    /// Keeps something back for [`Self::raise`].
    pub fn stand(&mut self, south: f64, draw: impl FnOnce(&mut Self)) {
        let figure = self.apart(draw);
        self.figures.push((south, figure));
    }

    /// Paints what stands, from the back to the front, over its shadows.
    pub fn raise(&mut self) {
        self.canvas.path(&std::mem::take(&mut self.shadows), self.theme.shadow());
        self.figures.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, figure) in self.figures.drain(..) {
            self.canvas.add(Effect::None, figure);
        }
    }

    /// So many things, or fewer if the theme turns decoration down.
    pub fn decorations(&self, usual: f64) -> usize {
        (usual * self.theme.sizes.decoration) as usize
    }

    /// Whether to add something that usually has this chance.
    pub fn decorates(&mut self, chance: f64) -> bool {
        self.rng.f64() < chance * self.theme.sizes.decoration
    }

    /// The width of a road or river at a point of its centre line.
    pub fn width_at(&self, segment: usize, point: Point) -> f64 {
        self.layout.segments[segment].taper.width_at(point)
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.rng.f64()
    }

    pub fn index_below(&mut self, count: usize) -> usize {
        self.rng.u64(..count as u64) as usize
    }

    pub fn point_in(&mut self, bounds: kurbo::Rect) -> Point {
        Point::new(self.between(bounds.x0, bounds.x1), self.between(bounds.y0, bounds.y1))
    }

    /// How far a point is from the marks, the sites and whatever passes above or below.
    pub fn free_room(&self, point: Point) -> f64 {
        let layout = self.layout;
        let discs = layout
            .marks
            .iter()
            .map(|(_, disc)| disc)
            .chain(layout.sites.iter().map(|site| &site.disc))
            .chain([&layout.symbol]);
        let spans = layout.segments.iter().flat_map(|segment| &segment.spans).map(|span| span.nearest(point).1 - 0.06);
        discs.map(|disc| disc.center.distance(point) - disc.radius).chain(spans).fold(f64::MAX, f64::min)
    }

    /// Up to `most` discs that keep apart, each as large as `room` allows within `radii`.
    pub fn scatter(
        &mut self,
        region: &Region,
        most: usize,
        radii: [f64; 2],
        spacing: f64,
        room: impl Fn(&Self, Point) -> f64,
    ) -> Vec<Circle> {
        let (bounds, mut discs) = (region.bounds(), Vec::<Circle>::new());
        let tries = 30 + 30 * most;
        for attempt in 0..tries {
            if discs.len() == most {
                break;
            }
            // Large ones first; small ones fill what is left.
            let radius = radii[1] - (radii[1] - radii[0]) * (1.3 * attempt as f64 / tries as f64).min(1.0);
            let point = self.point_in(bounds);
            let is_apart = discs.iter().all(|other| other.center.distance(point) > spacing * (other.radius + radius));
            if is_apart && room(self, point) >= radius && self.free_room(point) >= radius {
                discs.push(Circle::new(point, radius));
            }
        }
        discs.sort_by(|a, b| a.center.y.total_cmp(&b.center.y));
        discs
    }

    /// How far a point is inside the walls and the rim.
    pub fn room(&self, city: usize, point: Point, wall: f64) -> f64 {
        let placed = &self.layout.segments[city];
        let from_rim = self.tile.shape.depth(point) - MARGIN;
        if from_rim < 0.0 || !placed.region.contains(point) {
            return -1.0;
        }
        let ways =
            self.tile.segments.iter().zip(&self.layout.segments).filter(|(segment, _)| segment.terrain.is_line());
        let others = ways.map(|(_, way)| &way.region).chain(self.layout.separators.iter().map(|line| &line.region));
        let from_walls = placed.lines.iter().map(|line| line.nearest(point).1 - wall);
        from_walls.chain(others.map(|region| -region.depth(point))).fold(from_rim, f64::min)
    }
}
