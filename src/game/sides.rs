//! Every kind of side in a game, numbered, so that comparing two is comparing two numbers.

use std::sync::Arc;

use foldhash::HashMap;

use crate::design::CheckedPack;
use crate::model::{Edge, Form, Kinds};

/// A kind of side, by its number. An abbey's side has none, and meets anything.
pub(crate) type SideKind = Option<u32>;

#[derive(Debug)]
pub(crate) struct SideKinds {
    /// A plain side for each terrain, and then the mixed ones.
    all: Vec<Edge>,
    numbers: HashMap<String, u32>,
    /// Whether some terrain `meets` another, so that sides which differ may still fit.
    pub is_lenient: bool,
}

impl SideKinds {
    pub(super) fn new(kinds: &Kinds, packs: &[Arc<CheckedPack>]) -> Self {
        let edges = packs.iter().flat_map(|pack| &pack.designs).flat_map(|design| &design.tile.edges);
        let mixed = edges.filter(|edge| edge.plain().is_none()).flat_map(|edge| [edge.value.clone(), edge.mirrored()]);
        let (mut all, mut numbers) = (Vec::new(), HashMap::default());
        for edge in kinds.terrains.values().map(Edge::of).chain(mixed) {
            numbers.entry(edge.to_string()).or_insert_with(|| {
                all.push(edge);
                all.len() as u32 - 1
            });
        }
        Self { all, numbers, is_lenient: kinds.terrains.values().any(|terrain| !terrain.traits.meets.is_empty()) }
    }

    pub(super) fn of(&self, edge: &Edge) -> SideKind {
        let is_abbey = edge.terrains().any(|terrain| terrain.form() == Form::Abbey);
        self.numbers.get(&edge.to_string()).copied().filter(|_| !is_abbey)
    }

    pub fn name(&self, kind: SideKind) -> Option<String> {
        Some(self.all[kind? as usize].to_string())
    }

    /// Whether a side may lie where another kind is `wanted`.
    pub(super) fn fits(&self, own: SideKind, wanted: SideKind) -> bool {
        let (Some(own), Some(wanted)) = (own, wanted) else { return true };
        own == wanted || (self.is_lenient && self.all[own as usize].may_replace(&self.all[wanted as usize]))
    }
}
