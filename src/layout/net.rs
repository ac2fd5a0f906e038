//! A plane drawing as strands between knots, with each city opened out into its walls and each road into its length.

use kurbo::Point;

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

#[derive(Debug, Clone, Copy)]
pub(super) struct Strand {
    pub ends: [usize; 2],
    pub fibre: Fibre,
    pub half_width: f64,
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

#[derive(Debug, Clone)]
pub(super) struct NetFace {
    /// The segment, if this is a city or one end of one.
    pub city: Option<usize>,
    /// Clockwise.
    pub border: Vec<Step>,
}

/// A site that no strand reaches.
#[derive(Debug)]
pub(super) struct LoneSite {
    pub site: usize,
    pub knot: usize,
    /// The faces that it may stand in.
    pub faces: Vec<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Net {
    pub knots: Vec<Knot>,
    /// By knot: how far what is drawn there reaches.
    pub radii: Vec<f64>,
    pub strands: Vec<Strand>,
    /// The farms in their order, then the cities.
    pub faces: Vec<NetFace>,
    /// Strands that continue each other smoothly. Every wall, course and barrier is in one.
    pub threads: Vec<Vec<Step>>,
    pub lone_sites: Vec<LoneSite>,
    /// How much sites and gaps are shrunk.
    pub scale: f64,
}

impl Net {
    pub fn start(&self, step: Step) -> usize {
        self.strands[step.strand].ends[usize::from(!step.is_forward)]
    }

    pub fn end(&self, step: Step) -> usize {
        self.start(step.reversed())
    }

    pub fn leaving(&self, knot: usize) -> impl Iterator<Item = Step> + '_ {
        let steps =
            (0..self.strands.len()).flat_map(|strand| [true, false].map(|is_forward| Step { strand, is_forward }));
        steps.filter(move |&step| self.start(step) == knot)
    }

    pub fn fibre(&self, step: Step) -> Fibre {
        self.strands[step.strand].fibre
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

    /// Gathers the walls, courses and barriers into threads.
    pub fn spin_threads(&mut self) {
        for strand in 0..self.strands.len() {
            if self.strands[strand].fibre.is_drawn() && !self.threads.iter().flatten().any(|step| step.strand == strand)
            {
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
