//! Telling at a glance which placements of a tile come to the same, so that only one of each sort is tried.
//!
//! Most places differ only in which bare field they touch. A wrong likeness costs a player a good move, and can break
//! no rule.

use super::outlook::Stakes;
use crate::game::{Facing, Few, Laying, NodeId, Space, Table};
use crate::model::{Feature, Set, Spot};

/// Takes a number into a hash, by a folded multiplication.
fn mix(hash: u64, number: u64) -> u64 {
    let product = u128::from(hash ^ number ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// What a part of a tile would join, or all that it would.
#[derive(Clone, Copy, Default)]
struct Met {
    root: Option<NodeId>,
    /// The same for features that are as good as each other. It is 0 for a farm that only `supplied` sets apart.
    likeness: u64,
    supplied: Set,
}

/// What lies around one empty space.
#[derive(Default)]
struct Surroundings {
    space: Option<Space>,
    /// By facing: the line, and the grounds at the left and right of the side that would be laid there.
    met: [Option<[Met; 3]>; 4],
    /// All that matters however the tile is turned.
    likeness: u64,
}

pub(super) struct Glance<'a> {
    stakes: &'a Stakes,
    held_sites: Few<Space>,
    /// The placements in one space come together.
    around: Surroundings,
    /// For each part of the tile.
    joins: Vec<Met>,
}

impl<'a> Glance<'a> {
    pub fn new(table: &Table, stakes: &'a Stakes) -> Self {
        let sites = table.standing().filter(|&(node, _)| matches!(table.part(node).spot, Spot::Site(_)));
        let held_sites = sites.flat_map(|(node, _)| table.spaces_of(node)).collect();
        Self { stakes, held_sites, around: Surroundings::default(), joins: Vec::new() }
    }

    /// The same for placements that are worth the same. None for one that must be tried.
    pub fn likeness(&mut self, table: &Table, Laying { piece: id, placement, .. }: Laying) -> Option<u64> {
        let piece = &table.kit[id];
        if !piece.is_simple || self.stakes.minds_turning {
            return None;
        }
        if self.around.space != Some(placement.at) {
            self.survey(table, placement.at);
        }
        let mut likeness = mix(self.around.likeness, id.0 as u64);
        self.joins.clear();
        self.joins.resize(piece.parts.len(), Met::default());
        for side in &piece.sides {
            let Some(met) = &self.around.met[side.facing.turned(placement.rotation) as usize] else { continue };
            for (own, met) in [side.line, side.grounds[0], side.grounds[1]].into_iter().zip(met) {
                // An abbey has no parts there, and closes what it meets.
                let Some(own) = own else {
                    likeness = likeness.wrapping_add(met.likeness);
                    continue;
                };
                let joined = &mut self.joins[own];
                // Meeting a farm twice changes nothing, and meeting a road twice closes a ring.
                let is_again = std::mem::replace(&mut joined.root, met.root) == met.root;
                if !is_again || own < piece.site_parts.start {
                    joined.likeness = joined.likeness.wrapping_add(met.likeness << u32::from(is_again));
                }
                joined.supplied = joined.supplied.union(met.supplied);
            }
        }
        if piece.parts[piece.site_parts.clone()].iter().any(|site| table.kit.book.features[site.feature].can_be_held) {
            likeness = mix(
                likeness,
                placement.at.around().into_iter().filter(|&space| table.is_occupied(space)).count() as u64,
            );
        }
        for (part, joined) in piece.parts.iter().zip(&self.joins) {
            // Parts that look alike may change places, as when a straight road is turned about.
            let look =
                [part.feature, part.sides as usize, part.marks.len(), part.links.len(), usize::from(part.is_claimable)];
            let look = look.into_iter().fold(0, |look, number| look << 8 | number as u64);
            likeness = likeness.wrapping_add(mix(mix(look, joined.likeness), joined.supplied.bits()));
        }
        Some(likeness)
    }

    fn survey(&mut self, table: &Table, space: Space) {
        let is_near = |site: &&Space| (site.x - space.x).abs() <= 1 && (site.y - space.y).abs() <= 1;
        let places = self.held_sites.iter().filter(is_near).chain(self.stakes.minds_places.then_some(&space));
        self.around.likeness =
            places.fold(0, |hash, place| mix(hash, (place.x as u64) << 32 ^ u64::from(place.y as u32)));
        self.around.space = Some(space);
        for facing in Facing::COMPASS {
            self.around.met[facing as usize] = table.side_met(space, facing).map(|met| {
                let laid = &table.tiles[met.tile as usize];
                let side = &table.kit[laid.piece].sides[usize::from(met.side)];
                let describe =
                    |part: Option<usize>| part.map(|part| self.describe(table, laid.node(part))).unwrap_or_default();
                [describe(side.line), describe(side.grounds[1]), describe(side.grounds[0])]
            });
        }
    }

    #[inline]
    fn describe(&self, table: &Table, node: NodeId) -> Met {
        let root = table.network.root(node);
        let (feature, kind) = (table.network.node(root), &table.rules_for(root).feature);
        // Completing an area also changes the farms beside it.
        let is_singular =
            !feature.holders.is_empty() || feature.is_marked || self.stakes.minds_features || kind.is_area();
        let likeness = match kind {
            _ if is_singular => mix(0, root.0.into()),
            Feature::Farm => 0,
            _ => mix(feature.size.into(), u64::from(feature.open) << 32),
        };
        Met { root: Some(root), likeness, supplied: feature.supplied }
    }
}
