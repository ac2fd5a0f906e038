//! The copies that a job prints, and the distinct pictures that they need.

use super::Setup;
use crate::design::{self, CheckedPack, Design};
use crate::diag::{Diagnostic, Error};
use crate::language::Language;
use crate::model::{Blank, Component, Fonts, Shape};
use crate::paint::{self, Art, Back, ComponentStyle, Theme};
use crate::syntax::Make;

/// Two thousand A4 pages.
const MOST_TILES: u64 = 48_000;

/// A picture that is painted once, however often it is printed.
pub(crate) enum Face<'a> {
    /// With the number of the copy, from 0.
    Front(&'a CheckedPack, &'a Design, u32),
    Back(Back, Shape),
    ComponentFront(&'a CheckedPack, &'a Component),
    ComponentBack(&'a CheckedPack, &'a Component),
}

/// What one set of a job holds, each thing with its pack and its number of copies.
#[derive(Default)]
pub(crate) struct Selection<'a> {
    pub designs: Vec<(&'a CheckedPack, &'a Design, u32)>,
    pub components: Vec<(&'a CheckedPack, &'a Component, u32)>,
}

/// One physical tile or piece. Its sides are indexes into [`PrintRun::faces`].
#[derive(Debug, Clone, Copy)]
pub(super) struct Cutout {
    pub blank: Blank,
    pub front: usize,
    pub back: Option<usize>,
}

pub(crate) struct PrintRun<'a> {
    pub(super) faces: Vec<Face<'a>>,
    pub(super) copies: Vec<Cutout>,
    /// The names of the packs.
    pub title: String,
    pub(super) fonts: Fonts,
}

impl Face<'_> {
    pub fn paint(&self, theme: &Theme, language: &Language, setup: &Setup) -> Result<Art, Diagnostic> {
        let style = |fonts, component: &Component| ComponentStyle {
            theme,
            fonts,
            language,
            bleed: setup.art_bleed(component.blank()),
        };
        match self {
            &Self::Front(pack, design, copy) => {
                let bleed = setup.art_bleed(design.tile.shape.into());
                paint::paint(design, paint::Options { bleed, copy, ..paint::Options::plain(theme, pack) })
            }
            &Self::Back(ref back, shape) => Ok(paint::paint_back(back, shape, theme, setup.art_bleed(shape.into()))),
            Self::ComponentFront(pack, component) => Ok(style(&pack.fonts, component).front(component)),
            Self::ComponentBack(pack, component) => Ok(style(&pack.fonts, component).back(component)),
        }
    }
}

impl<'a> PrintRun<'a> {
    /// Copies that differ do so within a set.
    pub fn new(
        selection: &Selection<'a>,
        sets: u32,
        has_backs: bool,
        copies_differ: bool,
        language: &Language,
    ) -> Result<Self, Error> {
        let Selection { designs, components } = selection;
        let counts =
            || designs.iter().map(|entry| (entry.0, entry.2)).chain(components.iter().map(|entry| (entry.0, entry.2)));
        let total: u64 = counts().map(|(_, count)| u64::from(count) * u64::from(sets)).sum();
        if total == 0 {
            return Err(
                Error::new("there is nothing to print").help("--one-each also prints the designs that have count = 0")
            );
        }
        if total > MOST_TILES {
            return Err(Error::new(format!("this job has {total} tiles; the most is {MOST_TILES}"))
                .help("print fewer --sets, or choose tiles with --only"));
        }
        let mut packs: Vec<&CheckedPack> = Vec::new();
        for (pack, _) in counts() {
            if !packs.iter().any(|&known| std::ptr::eq(known, pack)) {
                packs.push(pack);
            }
        }
        let start = design::start_tile(packs.iter().copied());
        let title = Vec::from_iter(packs.iter().map(|pack| language.text(&pack.about.name))).join(", ");
        let fonts = Fonts::joined(packs.iter().map(|pack| &pack.fonts));
        let mut run = Self { faces: Vec::new(), copies: Vec::new(), title, fonts };
        let mut backs: Vec<usize> = Vec::new();
        for &(pack, design, count) in designs.iter().filter(|entry| entry.2 > 0) {
            let (tile, front) = (&design.tile, run.faces.len());
            let variants = if copies_differ && tile.image.is_none() { count } else { 1 };
            run.faces.extend((0..variants).map(|copy| Face::Front(pack, design, copy)));
            let starts = if start.is_some_and(|start| std::ptr::eq(start, design)) { sets } else { 0 };
            for copy in 0..count * sets {
                let back =
                    has_backs.then(|| run.back_face(&mut backs, Back::of(pack, tile, copy < starts), tile.shape));
                run.copies.push(Cutout { blank: tile.shape.into(), front: front + (copy % variants) as usize, back });
            }
        }
        for &(pack, component, count) in components.iter().filter(|entry| entry.2 > 0) {
            let front = run.faces.len();
            run.faces.push(Face::ComponentFront(pack, component));
            run.faces.extend(has_backs.then_some(Face::ComponentBack(pack, component)));
            let cutout = Cutout { blank: component.blank(), front, back: has_backs.then_some(front + 1) };
            run.copies.extend(std::iter::repeat_n(cutout, (count * sets) as usize));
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

    /// How many tiles it has, and how many pieces.
    pub fn counts(&self) -> [usize; 2] {
        let tiles = self.copies.iter().filter(|copy| matches!(copy.blank, Blank::Tile(_))).count();
        [tiles, self.copies.len() - tiles]
    }
}
