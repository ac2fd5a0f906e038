//! A pack's paintings, each beside its definition.

use std::sync::Arc;

use rayon::prelude::*;

use super::guess::Guesser;
use super::land::Land;
use super::painting::{Painting, Turn};
use super::palette::{Lesson, Palette};
use super::profile::Profile;
use super::sides::{Opinion, Rim};
use super::tracing::Tracing;
use super::verdict::{Dispute, Verdict};
use super::{farms, outlines};
use crate::design::{CheckedPack, Design, TileRef};
use crate::layout::Widths;
use crate::model::{Edge, Side, Tile};

/// More would teach nothing new, and these stay in memory until they are judged.
const MOST_TEACHERS: usize = 256;

/// What has been learnt from a pack's paintings.
#[derive(Default)]
pub(crate) struct Survey {
    palette: Palette,
}

/// `None` also for a picture that cannot be decoded, which is reported where it is drawn.
fn painting_of(tile: &Tile) -> Option<Painting> {
    Painting::new(tile.image.as_ref().filter(|_| !tile.is_abbey())?, tile.shape, tile.is_image_mirrored).ok()
}

fn edges_of(tile: &Tile) -> Vec<Edge> {
    tile.edges.iter().map(|edge| edge.value.clone()).collect()
}

impl Survey {
    pub fn of(designs: &[Design]) -> Self {
        let painted = Vec::from_iter(designs.iter().map(|design| &design.tile).filter(|tile| tile.image.is_some()));
        let teachers = painted.par_iter().step_by(painted.len().div_ceil(MOST_TEACHERS).max(1));
        let read: Vec<(u64, Vec<Profile>, Vec<Edge>)> = teachers
            .filter_map(|tile| painting_of(tile).map(|it| (it.fingerprint, Profile::all(&it), edges_of(tile))))
            .collect();
        let lessons = read.iter().map(|(fingerprint, sides, edges)| Lesson {
            fingerprint: *fingerprint,
            sides: sides.iter().zip(edges).collect(),
        });
        let mut palette = Palette::learn(&Vec::from_iter(lessons));
        // A road is still known for one if no tile says that it has one there.
        let guesser = Guesser::new(&Vec::from_iter(read.iter().flat_map(|(_, sides, _)| sides)));
        if read.iter().flat_map(|(.., edges)| edges).flat_map(|edge| &edge.line).all(|line| line.declared.is_none()) {
            palette.adopt_lines(
                guesser.palette(&Vec::from_iter(read.iter().map(|(painting, sides, _)| (*painting, &sides[..])))),
            );
        }
        Self { palette }
    }

    /// The verdict on each, by what they all teach.
    pub fn judge(designs: &[Design]) -> Vec<Option<Verdict>> {
        let survey = Self::of(designs);
        designs.par_iter().map(|design| survey.verdict(design)).collect()
    }

    /// `None` for a tile without a painting.
    pub fn verdict(&self, design: &Design) -> Option<Verdict> {
        design.tile.image.as_ref()?;
        let Some(painting) = painting_of(&design.tile) else {
            return Some(Verdict { is_open: true, ..Verdict::default() });
        };
        let verdict = self.compare(&painting, design);
        if verdict.disputes.is_empty() {
            return Some(verdict);
        }
        let turned = Turn::all(design.tile.shape).map(|turn| (turn, self.compare(&painting.turned(turn), design)));
        let mending =
            turned.filter(|(_, verdict)| verdict.disputes.is_empty()).min_by_key(|(_, verdict)| verdict.is_open);
        Some(Verdict { remedy: mending.map(|(turn, _)| turn), ..verdict })
    }

    fn compare(&self, painting: &Painting, design: &Design) -> Verdict {
        let (rim, edges) = (Rim::new(painting, &self.palette), edges_of(&design.tile));
        let mut verdict = Verdict::default();
        for (side, edge) in painting.shape.sides().zip(&edges) {
            let opinions = rim.opinions(side, edge);
            verdict.is_open |= opinions[1] == Opinion::Unsure || [&opinions[0], &opinions[2]] == [&Opinion::Unsure; 2];
            let Some(dispute) = other_edge(edge, opinions)
                .map(|shown| Dispute::Side(side, shown))
                .or_else(|| off_middle(&rim, side, edge))
            else {
                continue;
            };
            let along = if let Dispute::OffMiddle(_, along) = dispute { along } else { 0.5 };
            verdict
                .disputes
                .push((dispute, painting.shape.side_point(side, along) + painting.shape.inward(side) * 0.08));
        }
        if !verdict.disputes.is_empty() || verdict.is_open {
            return verdict;
        }
        let Some(land) = Land::new(&rim, &edges) else { return Verdict { is_open: true, ..verdict } };
        verdict.disputes = farms::disputes(&land, design);
        verdict.is_open = verdict.disputes.is_empty() && farms::agreement(&land, &design.topology.farms).is_none();
        verdict
    }

    pub fn trace(&self, design: &Design) -> Tracing {
        let Some(painting) = painting_of(&design.tile) else { return Tracing::default() };
        let verdict = self.compare(&painting, design);
        let outlines = || {
            let (rim, edges) = (Rim::new(&painting, &self.palette), edges_of(&design.tile));
            let land = Land::new(&rim, &edges)?;
            let (flood, pieces) = farms::agreement(&land, &design.topology.farms)?;
            outlines::trace(&land, &design.tile, &flood, &pieces)
        };
        let agrees = verdict.disputes.is_empty() && !verdict.is_open;
        Tracing {
            outlines: agrees.then(outlines).flatten(),
            disputed: verdict.disputes.into_iter().map(|(_, at)| at).collect(),
        }
    }
}

/// What a side shows, if that is surely not its edge.
fn other_edge(edge: &Edge, [left, line, right]: [Opinion; 3]) -> Option<Edge> {
    // A wall, a shield or a tree can hide one half of a plain side.
    let is_hidden = edge.plain().is_some() && [&left, &right].contains(&&Opinion::Agrees);
    let [left, right] = match [left, right] {
        _ if is_hidden => [Opinion::Agrees, Opinion::Agrees],
        [Opinion::Unsure, other] | [other, Opinion::Unsure] if edge.plain().is_some() => [other.clone(), other],
        both => both,
    };
    let part = |opinion: Opinion, declared: &Option<_>| {
        if let Opinion::Shows(shown) = opinion { shown } else { declared.clone() }
    };
    let shown =
        Edge { grounds: [part(left, &edge.grounds[0]), part(right, &edge.grounds[1])], line: part(line, &edge.line) };
    (shown != *edge).then_some(shown)
}

/// A line misses its neighbours if it hardly overlaps one of the usual width.
fn off_middle(rim: &Rim<'_>, side: Side, edge: &Edge) -> Option<Dispute> {
    let line = edge.line.as_ref().filter(|_| edge.plain().is_some())?;
    let stripe = rim.stripe_of(side, line)?;
    let most = 0.45 * (stripe.width + Widths::default().of(line));
    ((stripe.centre - 0.5).abs() > most).then_some(Dispute::OffMiddle(side, stripe.centre))
}

/// The surveys of the packs that some tiles come from.
pub(crate) struct Surveys(Vec<(Arc<CheckedPack>, Survey)>);

impl Surveys {
    pub fn of(tiles: &[TileRef]) -> Self {
        let mut surveys: Vec<(Arc<CheckedPack>, Survey)> = Vec::new();
        for TileRef { pack, .. } in tiles.iter().filter(|tile| tile.tile().image.is_some()) {
            if !surveys.iter().any(|(known, _)| Arc::ptr_eq(known, pack)) {
                surveys.push((Arc::clone(pack), Survey::of(&pack.designs)));
            }
        }
        Self(surveys)
    }

    pub fn trace(&self, tile: &TileRef) -> Tracing {
        let survey = self.0.iter().find(|(pack, _)| Arc::ptr_eq(pack, &tile.pack));
        survey.map(|(_, survey)| survey.trace(tile.design())).unwrap_or_default()
    }
}
