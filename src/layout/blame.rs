//! What stands in the way of a picture, as the failed attempts show it.

use std::collections::BTreeMap;

use super::flaw::Flaw;
use super::net::{Fibre, Knot, Net};
use super::relax::Relaxed;
use crate::diag::{Code, Diagnostic, Span};
use crate::model::{Part, Tile};
use crate::text::words;

/// A longer list would not be read.
const MOST_NAMED: usize = 4;
/// Past the first two, a thing is named if it has this share of the blame of the first.
const SHARE_TO_BE_NAMED: f64 = 0.25;
/// A gap that is short by this much is as telling as a flaw that names its parts.
const TELLING_STRAIN: f64 = 0.02;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Culprit {
    Part(Part),
    Rim,
}

/// Why a tile has no layout. It holds no place in a file, so it is true of any tile that is drawn alike.
#[derive(Debug, Clone)]
pub(super) struct Impasse {
    /// Of each attempt.
    pub flaws: Vec<Flaw>,
    /// The most to blame come first.
    culprits: Vec<Culprit>,
}

pub(super) struct Blame<'a> {
    tile: &'a Tile,
    flaws: Vec<Flaw>,
    shares: BTreeMap<Culprit, f64>,
}

impl<'a> Blame<'a> {
    pub fn new(tile: &'a Tile) -> Self {
        Self { tile, flaws: Vec::new(), shares: BTreeMap::new() }
    }

    pub fn add_flaw(&mut self, flaw: Flaw) {
        let site = |site: usize| Culprit::Part(Part::Site(site));
        let named = match flaw {
            Flaw::TooManyStrands(_) => self.tile.parts().map(Culprit::Part).collect(),
            Flaw::NoGround(index) | Flaw::SiteOutOfPlace(index) => vec![site(index)],
            Flaw::SiteAtRim(index) => vec![site(index), Culprit::Rim],
            Flaw::MissedHint { part, .. } | Flaw::WrongSpace(part) => vec![Culprit::Part(part)],
            Flaw::DoubtfulBorder { city, .. } | Flaw::TinyCity(city) => vec![Culprit::Part(Part::Segment(city))],
            Flaw::DoubtfulHalfSide(_) => vec![Culprit::Rim],
            Flaw::Overlap(a, b) => vec![Culprit::Part(a), Culprit::Part(b)],
            Flaw::Unsolvable | Flaw::NarrowFarm(_) | Flaw::PinchedFarm(_) | Flaw::OtherFarms(_) => Vec::new(),
        };
        for culprit in named {
            *self.shares.entry(culprit).or_default() += 1.0;
        }
        self.flaws.push(flaw);
    }

    /// Blames each thing by the worst strain between it and another.
    pub fn add_strains(&mut self, net: &Net, relaxed: &Relaxed) {
        let mut owners: Vec<Option<Culprit>> = vec![None; relaxed.mesh.points.len()];
        for (strand, chain) in relaxed.mesh.chains.iter().enumerate() {
            for &point in chain {
                owners[point] = owners[point].or(owner_of(net, strand));
            }
        }
        for (owner, knot) in owners.iter_mut().zip(&net.knots) {
            if let Knot::Site(site) = *knot {
                *owner = Some(Culprit::Part(Part::Site(site)));
            }
        }
        let mut worst: BTreeMap<Culprit, f64> = BTreeMap::new();
        for &([a, b], strain) in relaxed.strains.iter().filter(|&&([a, b], _)| owners[a] != owners[b]) {
            for culprit in [owners[a], owners[b]].into_iter().flatten() {
                let worst = worst.entry(culprit).or_default();
                *worst = worst.max(strain);
            }
        }
        for (culprit, strain) in worst {
            *self.shares.entry(culprit).or_default() += strain / TELLING_STRAIN;
        }
    }

    pub fn finish(mut self) -> Impasse {
        if self.shares.is_empty() {
            self.shares.extend(self.tile.parts().map(|part| (Culprit::Part(part), 1.0)));
        }
        let mut shares = Vec::from_iter(self.shares);
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let least = shares.first().map_or(0.0, |(_, share)| share * SHARE_TO_BE_NAMED);
        let named = shares.iter().enumerate().take_while(|&(rank, &(_, share))| rank < 2 || share >= least);
        Impasse { flaws: self.flaws, culprits: named.map(|(_, &(culprit, _))| culprit).collect() }
    }
}

fn owner_of(net: &Net, strand: usize) -> Option<Culprit> {
    let part = match net.strands[strand].fibre {
        Fibre::Rim => return Some(Culprit::Rim),
        Fibre::Touch(_) | Fibre::Tether => return None,
        Fibre::Course(segment) => Part::Segment(segment),
        Fibre::Barrier(separator) => Part::Separator(separator),
        Fibre::Wall => Part::Segment(net.areas_along(strand).next()?),
    };
    Some(Culprit::Part(part))
}

impl Impasse {
    /// Points at a hint if the tile has one, and labels the things that are in each other's way.
    pub fn diagnostic(&self, tile: &Tile) -> Diagnostic {
        let (named, unnamed) = self.culprits.split_at(self.culprits.len().min(MOST_NAMED));
        let phrase = |culprit: &Culprit| match *culprit {
            Culprit::Part(part) => tile.phrase(part),
            Culprit::Rim => "the rim".to_owned(),
        };
        let mut phrases: Vec<String> = named.iter().map(phrase).collect();
        if !unnamed.is_empty() {
            phrases.push(format!("{} more", unnamed.len()));
        }
        let cause = match &phrases[..] {
            [only] => format!("there is no room for {only}"),
            _ => format!("{} are in each other's way", words::and(&phrases)),
        };
        let parts =
            named.iter().filter_map(|&culprit| if let Culprit::Part(part) = culprit { Some(part) } else { None });

        let missed = self.flaws.iter().rev().find_map(|flaw| match *flaw {
            Flaw::MissedHint { part, rank } => hints_of(tile, part).get(rank).copied(),
            _ => None,
        });
        let hint = missed.or(parts.clone().flat_map(|part| hints_of(tile, part)).next()).or(tile.hints().next());
        let mut diagnostic = match hint {
            None => Diagnostic::new(Code::NoLayout, tile.id.span, format!("no picture shows this tile's farms: {cause}"))
                .help("put less on the tile, or steer it with `at` and `size` on its sites and `via` on its segments and separators"),
            Some(hint) => {
                let message = format!("no picture that follows this hint has the tile's farms: {cause}");
                Diagnostic::new(Code::ImpossibleHint, hint, message)
                    .help("move it away from the rim and from what lies near, make the site smaller, or remove the hint")
            }
        };
        for part in parts {
            diagnostic = diagnostic.label(tile.span_of(part), format!("too little room for {}", tile.phrase(part)));
        }
        for other in tile.hints().filter(|&other| Some(other) != hint) {
            diagnostic = diagnostic.label(other, "or this hint is in the way");
        }
        diagnostic.on_tile(Some(&tile.id))
    }
}

/// Where a part's points are written, and then its size.
fn hints_of(tile: &Tile, part: Part) -> Vec<Span> {
    match part {
        Part::Segment(index) => tile.segments[index].via.iter().map(|point| point.span).collect(),
        Part::Separator(index) => tile.separators[index].via.iter().map(|point| point.span).collect(),
        Part::Site(index) => {
            let site = &tile.sites[index];
            site.at.map(|at| at.span).into_iter().chain(site.size.map(|size| size.span)).collect()
        }
    }
}
