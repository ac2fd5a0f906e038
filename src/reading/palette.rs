//! What each terrain looks like in one pack, learnt from the sides of its paintings.
//!
//! Some definitions are wrong, so everything here goes by majorities, and no painting vouches for its own grounds.

use super::profile::{Profile, Stripe};
use super::tint::{Tint, Usual, quantile};
use crate::model::{Edge, Kinds, Terrain};

/// How many of the nearest samples set the reach of a vote. One painting gives up to eight that are alike.
const NEIGHBOURS: usize = 10;
/// The share of the vote that leaves no doubt.
const MAJORITY: f64 = 0.8;
/// A ground must be on this many other paintings to be known.
const LEAST_TEACHERS: usize = 2;
/// Among so few, most may be wrong: a painter brings the first paintings, and says what is on them later.
const FEW_TEACHERS: usize = 6;
/// A line is taken to look as on this many sides, of those whose grounds are most alike.
const LINE_SAMPLES: usize = 15;

/// The sides of one painting, with what they are said to be.
pub(super) struct Lesson<'a> {
    pub fingerprint: u64,
    pub sides: Vec<(&'a Profile, &'a Edge)>,
}

#[derive(Default)]
pub(super) struct Palette {
    /// The samples of each terrain, each with the fingerprint of its painting.
    grounds: Vec<(Terrain, Vec<(u64, Tint)>)>,
    /// The stripes of each terrain, each with the ground beside it.
    lines: Vec<(Terrain, Vec<(Tint, Stripe)>)>,
    /// Whether its fields and cities are green and brown, be they named rightly or not.
    pub has_usual_colors: bool,
    /// Whether those colours count for more than what its few definitions say.
    goes_by_usual_colors: bool,
}

/// How a road or river looks.
#[derive(Clone, Copy)]
pub(super) struct LineLook<'a> {
    pub terrain: &'a Terrain,
    pub tint: Tint,
    pub width: f64,
}

fn samples_of<'a, T>(all: &'a mut Vec<(Terrain, Vec<T>)>, terrain: &Terrain) -> &'a mut Vec<T> {
    let known = all.iter().position(|(known, _)| known == terrain).unwrap_or(all.len());
    if known == all.len() {
        all.push((terrain.clone(), Vec::new()));
    }
    &mut all[known].1
}

/// Whether that would be a green city or a brown field.
fn is_unusual(terrain: &Terrain, tint: Tint) -> bool {
    let wrong = if terrain.is_area() { Usual::Grass } else { Usual::Town };
    terrain.declared.is_none() && tint.clearly_usual() == Some(wrong)
}

impl Palette {
    pub fn learn(lessons: &[Lesson<'_>]) -> Self {
        let mut palette = Self::default();
        for Lesson { fingerprint, sides } in lessons {
            for (profile, edge) in sides {
                for (ground, &tint) in edge.grounds.iter().zip(&profile.grounds) {
                    samples_of(&mut palette.grounds, ground.as_ref().unwrap_or(Kinds::field()))
                        .push((*fingerprint, tint));
                }
                if let Some((line, stripe)) = edge.line.as_ref().and_then(|line| Some((line, profile.middle_stripe()?)))
                {
                    samples_of(&mut palette.lines, line).push((profile.grounds[0], stripe));
                }
            }
        }
        let built_in = palette.grounds.iter().filter(|(terrain, _)| terrain.declared.is_none());
        let seen: Vec<Option<Usual>> =
            built_in.flat_map(|(_, samples)| samples).map(|(_, tint)| tint.usual()).collect();
        let share = |usual| seen.iter().filter(|&&other| other == Some(usual)).count() as f64 / seen.len() as f64;
        // A whole pack in brown is a desert, and no heap of cities.
        let has_grass = share(Usual::Grass) > 0.1 || lessons.len() <= LEAST_TEACHERS + 1;
        palette.has_usual_colors = share(Usual::Grass) + share(Usual::Town) > 0.85 && has_grass;
        palette.goes_by_usual_colors = palette.has_usual_colors && lessons.len() <= FEW_TEACHERS;
        for (terrain, samples) in palette.grounds.iter_mut().filter(|_| palette.goes_by_usual_colors) {
            samples.retain(|&(_, tint)| !is_unusual(terrain, tint));
        }
        palette
    }

    /// Takes over the lines that only the other has seen.
    pub fn adopt_lines(&mut self, other: Self) {
        let is_new = |line: &Terrain| self.lines.iter().all(|(known, _)| known != line);
        self.lines.extend(Vec::from_iter(other.lines.into_iter().filter(|(line, _)| is_new(line))));
    }

    pub fn ground_tint(&self, terrain: &Terrain) -> Option<Tint> {
        Tint::median(self.grounds.iter().find(|(known, _)| known == terrain)?.1.iter().map(|&(_, tint)| tint))
    }

    /// How far a tint is from each sample of a ground on the other paintings, if enough of those have it.
    fn distances(&self, terrain: &Terrain, tint: Tint, painting: u64) -> Option<Vec<f64>> {
        let (_, samples) = self.grounds.iter().find(|(known, _)| known == terrain)?;
        let others = samples.chunk_by(|a, b| a.0 == b.0).filter(|of_one| of_one[0].0 != painting);
        others.clone().nth(LEAST_TEACHERS - 1)?;
        Some(others.flatten().map(|(_, sample)| sample.distance(tint)).collect())
    }

    /// The ground that the other paintings show in this tint, if they agree.
    pub fn ground(&self, tint: Tint, painting: u64) -> Option<&Terrain> {
        let known =
            self.grounds.iter().filter_map(|(terrain, _)| Some((terrain, self.distances(terrain, tint, painting)?)));
        let known = Vec::from_iter(known);
        let all = Vec::from_iter(known.iter().flat_map(|(_, distances)| distances).copied());
        // With few samples, the nearest tenth are all that can be of one kind.
        let reach = 1.0 + 1.5 * quantile(all.iter().copied(), (NEIGHBOURS as f64 / all.len() as f64).min(0.1))?;
        let votes = |distances: &[f64]| distances.iter().map(|distance| (1.0 - distance / reach).max(0.0)).sum::<f64>();
        let &(terrain, _) = known.iter().find(|(_, own)| votes(own) > MAJORITY * votes(&all))?;
        Some(terrain).filter(|terrain| !self.goes_by_usual_colors || !is_unusual(terrain, tint))
    }

    /// Whether a tint is far more like one ground than like another. `None` if one of them is not known.
    pub fn tells_apart(&self, tint: Tint, painting: u64, [like, unlike]: [&Terrain; 2]) -> Option<bool> {
        let distance = |terrain| quantile(self.distances(terrain, tint, painting)?, 0.35);
        Some(distance(unlike)? > 1.5 * distance(like)? + 1.0)
    }

    /// Each road and river, as it looks on a ground like this.
    pub fn lines(&self, ground: Tint) -> Vec<LineLook<'_>> {
        let looks = self.lines.iter().filter_map(|(terrain, samples)| {
            let mut nearest = Vec::from_iter(samples);
            nearest.sort_by(|a, b| a.0.distance(ground).total_cmp(&b.0.distance(ground)));
            let stripes = nearest.iter().take(LINE_SAMPLES).map(|(_, stripe)| stripe);
            let tint = Tint::median(stripes.clone().map(|stripe| stripe.tint))?;
            Some(LineLook { terrain, tint, width: quantile(stripes.map(|stripe| stripe.width), 0.5)? })
        });
        looks.collect()
    }
}
