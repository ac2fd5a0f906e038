//! A plane drawing as strands between knots, with each city opened out into its walls and each road into its length.

use kurbo::Point;

use super::taper::Taper;
use crate::model::{Corner, Side, Tile};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Knot {
    Corner(Corner),
    Middle(Side),
    /// A place along a wall, road or separator where something else meets it.
    Joint,
    /// Where three or more arms of one road or separator meet.
    Fork,
    Bridge {
        upper: usize,
        lower: usize,
    },
    Mouth(usize),
    Site(usize),
    /// An unseen disc that keeps a face open.
    Ball(usize),
}

impl Knot {
    /// Whether something round stands there.
    pub fn is_disc(self) -> bool {
        matches!(self, Self::Site(_) | Self::Mouth(_))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fibre {
    Rim,
    Wall,
    Course(usize),
    Barrier(usize),
    Touch(usize),
    Tether,
}

impl Fibre {
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Wall | Self::Course(_) | Self::Barrier(_))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Strand {
    pub ends: [usize; 2],
    pub fibre: Fibre,
    /// Away from the rim.
    pub half_width: f64,
    /// The length that a `touch` has, and the least that any other strand needs to be seen.
    pub rest_length: f64,
}

/// A strand, travelled one way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Step {
    pub strand: usize,
    pub is_forward: bool,
}

impl Step {
    pub fn along(strand: usize) -> Self {
        Self { strand, is_forward: true }
    }

    pub fn reversed(self) -> Self {
        Self { is_forward: !self.is_forward, ..self }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct NetFace {
    /// The segment, if this is a city, one end of one, or a piece of one between lines.
    pub city: Option<usize>,
    /// Clockwise.
    pub border: Vec<Step>,
}

/// A place where a road or river meets the wall of an area.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Gate {
    pub knot: usize,
    /// The step from there into the open.
    pub outward: Step,
    /// Whether the line goes on inside.
    pub is_passage: bool,
}

/// A site that no strand reaches.
#[derive(Debug, PartialEq)]
pub(super) struct LoneSite {
    pub site: usize,
    pub knot: usize,
    /// The faces that it may stand in.
    pub faces: Vec<usize>,
}

/// The contacts that may wind their way like thin barriers, where their ends cannot be brought together.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Winding {
    #[default]
    None,
    ToRim,
    All,
}

/// How one attempt tries to fit things on the tile.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Fit {
    /// How much sites and gaps are shrunk.
    pub scale: f64,
    /// How much more briskly than usual things part at corners and contacts.
    pub parting: f64,
    pub winding: Winding,
    /// Seeds an uneven start, which may open a tangle that the even one leaves shut.
    pub shake: Option<u64>,
    /// Whether segments are held in their spaces.
    pub keeps_to_spaces: bool,
}

/// For a tile with room to spare.
impl Default for Fit {
    fn default() -> Self {
        Self { scale: 1.0, parting: 1.0, winding: Winding::None, shake: None, keeps_to_spaces: true }
    }
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Net {
    pub knots: Vec<Knot>,
    /// By knot: how far what is drawn there reaches.
    pub radii: Vec<f64>,
    /// By knot: the steps that leave it.
    pub spokes: Vec<Vec<Step>>,
    pub strands: Vec<Strand>,
    /// By segment.
    pub tapers: Vec<Taper>,
    /// The farms in their order, then the cities.
    pub faces: Vec<NetFace>,
    /// Each city or end of one as a whole, whatever lies in it.
    pub areas: Vec<NetFace>,
    pub gates: Vec<Gate>,
    /// Strands that continue each other smoothly. Every line is in one.
    pub threads: Vec<Vec<Step>>,
    /// By thread: the usual shape of a wall between two places on the rim.
    pub familiar_walls: Vec<Option<Vec<Point>>>,
    pub lone_sites: Vec<LoneSite>,
    pub fit: Fit,
}

impl Net {
    pub fn start(&self, step: Step) -> usize {
        self.strands[step.strand].ends[usize::from(!step.is_forward)]
    }

    pub fn end(&self, step: Step) -> usize {
        self.start(step.reversed())
    }

    pub fn leaving(&self, knot: usize) -> impl Iterator<Item = Step> + '_ {
        self.spokes[knot].iter().copied()
    }

    /// The knots at the far ends of a knot's contacts.
    pub fn touched_by(&self, knot: usize) -> impl Iterator<Item = usize> + '_ {
        self.leaving(knot).filter(|&step| matches!(self.fibre(step), Fibre::Touch(_))).map(|step| self.end(step))
    }

    /// Whether a line ends at a knot, or touches it.
    pub fn meets(&self, knot: usize, fibre: Fibre) -> bool {
        let has = |knot: usize| self.leaving(knot).any(|step| self.fibre(step) == fibre);
        has(knot) || self.touched_by(knot).any(|other| !matches!(self.knots[other], Knot::Site(_)) && has(other))
    }

    pub fn half_width_at(&self, strand: usize, point: Point) -> f64 {
        match self.strands[strand].fibre {
            Fibre::Course(segment) => self.tapers[segment].width_at(point) / 2.0,
            _ => self.strands[strand].half_width,
        }
    }

    pub fn fibre(&self, step: Step) -> Fibre {
        self.strands[step.strand].fibre
    }

    /// The cities that have a strand in their border.
    pub fn areas_along(&self, strand: usize) -> impl Iterator<Item = usize> + '_ {
        let along = self.areas.iter().filter(move |area| area.border.iter().any(|step| step.strand == strand));
        along.filter_map(|area| area.city)
    }

    pub fn has_wall(&self, knot: usize) -> bool {
        self.leaving(knot).any(|step| self.fibre(step) == Fibre::Wall)
    }

    /// Where a knot on the rim is.
    pub fn fixed(&self, tile: &Tile, knot: usize) -> Option<Point> {
        match self.knots.get(knot)? {
            Knot::Corner(corner) => Some(tile.shape.corner_point(*corner)),
            Knot::Middle(side) => Some(tile.shape.side_point(*side, 0.5)),
            _ => None,
        }
    }

    pub fn reaches_rim(&self, strand: usize) -> bool {
        self.strands[strand].ends.iter().any(|&knot| matches!(self.knots[knot], Knot::Corner(_) | Knot::Middle(_)))
    }

    /// Whether a strand is a contact that winds.
    pub fn is_winding(&self, strand: usize) -> bool {
        let may_wind =
            self.fit.winding == Winding::All || (self.fit.winding == Winding::ToRim && self.reaches_rim(strand));
        may_wind && matches!(self.strands[strand].fibre, Fibre::Touch(_))
    }

    /// Whether a strand has a course of its own, which bends and may be long.
    pub fn is_line(&self, strand: usize) -> bool {
        self.strands[strand].fibre.is_drawn() || self.is_winding(strand)
    }

    /// Gathers the lines into threads.
    pub fn spin_threads(&mut self) {
        for strand in 0..self.strands.len() {
            if self.is_line(strand) && !self.threads.iter().flatten().any(|step| step.strand == strand) {
                let backward = Step::along(strand).reversed();
                let first = self.follow(backward).last().unwrap_or(backward).reversed();
                self.threads.push(self.follow(first).collect());
            }
        }
    }

    /// The steps from `first` on, until the line ends, forks or comes round.
    fn follow(&self, first: Step) -> impl Iterator<Item = Step> + '_ {
        std::iter::successors(Some(first), move |&step| self.onward(step).filter(|&next| next != first))
    }

    fn onward(&self, step: Step) -> Option<Step> {
        let knot = self.end(step);
        let is_alike = |&next: &Step| next != step.reversed() && self.fibre(next) == self.fibre(step);
        let alike: Vec<Step> = self.leaving(knot).filter(is_alike).collect();
        match (self.knots[knot], &alike[..]) {
            (Knot::Joint | Knot::Bridge { .. }, &[next]) => Some(next),
            _ => None,
        }
    }
}
