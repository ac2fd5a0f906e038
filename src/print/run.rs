//! The copies that a job prints, and the distinct pictures that they need.

use super::Setup;
use crate::design::{self, CheckedPack, Design};
use crate::diag::{Diagnostic, Error};
use crate::model::{Fonts, Shape};
use crate::paint::{self, Art, Back, Theme};
use crate::syntax::Make;

/// Two thousand A4 pages.
const MOST_TILES: u64 = 48_000;

/// A picture that is painted once, however often it is printed.
pub(crate) enum Face<'a> {
    /// With the number of the copy, from 0.
    Front(&'a CheckedPack, &'a Design, u32),
    Back(Back, Shape),
}

/// One physical tile. Its sides are indexes into [`PrintRun::faces`].
#[derive(Debug, Clone, Copy)]
pub(super) struct TileCopy {
    pub shape: Shape,
    pub front: usize,
    pub back: Option<usize>,
}

pub(crate) struct PrintRun<'a> {
    pub(super) faces: Vec<Face<'a>>,
    pub(super) copies: Vec<TileCopy>,
    /// The names of the packs.
    pub title: String,
    pub(super) fonts: Fonts,
}

impl Face<'_> {
    pub fn paint(&self, theme: &Theme, bleed: f64) -> Result<Art, Diagnostic> {
        match self {
            &Self::Front(pack, design, copy) => {
                paint::paint(design, paint::Options { bleed, copy, ..paint::Options::plain(theme, pack) })
            }
            Self::Back(back, shape) => Ok(paint::paint_back(back, *shape, theme, bleed)),
        }
    }
}

impl<'a> PrintRun<'a> {
    /// `in_a_set` says how many copies of a design one set has. Those that differ do so within a set.
    pub fn new(
        designs: &[(&'a CheckedPack, &'a Design)],
        in_a_set: impl Fn(&Design) -> u32,
        sets: u32,
        has_backs: bool,
        copies_differ: bool,
    ) -> Result<Self, Error> {
        let total: u64 = designs.iter().map(|(_, design)| u64::from(in_a_set(design)) * u64::from(sets)).sum();
        if total == 0 {
            return Err(
                Error::new("there is nothing to print").help("--one-each also prints the designs that have count = 0")
            );
        }
        if total > MOST_TILES {
            return Err(Error::new(format!("this job has {total} tiles; the most is {MOST_TILES}"))
                .help("print fewer --sets, or choose tiles with --only"));
        }
        let mut packs: Vec<&CheckedPack> = designs.iter().map(|&(pack, _)| pack).collect();
        packs.dedup_by(|a, b| std::ptr::eq(*a, *b));
        let start = design::start_tile(packs.iter().copied());
        let title = packs.iter().map(|pack| pack.about.name.as_str()).collect::<Vec<_>>().join(", ");
        let fonts = Fonts::joined(packs.iter().map(|pack| &pack.fonts));
        let mut run = Self { faces: Vec::new(), copies: Vec::new(), title, fonts };
        let mut backs: Vec<usize> = Vec::new();
        for &(pack, design) in designs.iter().filter(|(_, design)| in_a_set(design) > 0) {
            let (tile, front) = (&design.tile, run.faces.len());
            let variants = if copies_differ && tile.image.is_none() { in_a_set(design) } else { 1 };
            run.faces.extend((0..variants).map(|copy| Face::Front(pack, design, copy)));
            let starts = if start.is_some_and(|start| std::ptr::eq(start, design)) { sets } else { 0 };
            for copy in 0..in_a_set(design) * sets {
                let back =
                    has_backs.then(|| run.back_face(&mut backs, Back::of(pack, tile, copy < starts), tile.shape));
                run.copies.push(TileCopy { shape: tile.shape, front: front + (copy % variants) as usize, back });
            }
        }
        Ok(run)
    }

    /// `known` holds the faces that are backs.
    fn back_face(&mut self, known: &mut Vec<usize>, back: Back, shape: Shape) -> usize {
        let is_same = |face: &usize| matches!(&self.faces[*face], Face::Back(other, its_shape) if *other == back && *its_shape == shape);
        known.iter().rev().copied().find(is_same).unwrap_or_else(|| {
            known.push(self.faces.len());
            self.faces.push(Face::Back(back, shape));
            self.faces.len() - 1
        })
    }

    /// The faces that a job's pages show. A calibration sheet has none.
    pub fn faces_for(&self, setup: &Setup) -> &[Face<'a>] {
        if setup.make == Make::Calibration { &[] } else { &self.faces }
    }

    pub fn tile_count(&self) -> usize {
        self.copies.len()
    }
}
