//! How many of each design are in play, once packs have had their say in `[deck]`.

use std::collections::HashSet;

use super::{CheckedPack, Design};
use crate::model::Tile;
use crate::text::fold;

/// The last pack of `lineup` that speaks of a design decides, and its line for the design goes before that for the pack.
pub(crate) fn copies_in_play(lineup: &[&CheckedPack], owner: &CheckedPack, tile: &Tile) -> u32 {
    let is_owner = |id: &str| {
        [Some(&owner.about.id), owner.stands_in_for.as_ref()].into_iter().flatten().any(|own| fold(own) == fold(id))
    };
    let says = |pack: &&CheckedPack| {
        let mut entries = pack.deck.iter().filter(|entry| is_owner(&entry.pack));
        let of_design = entries.clone().find(|entry| entry.tile.as_ref().is_some_and(|id| fold(id) == fold(&tile.id)));
        let sets = || entries.find(|entry| entry.tile.is_none()).map(|entry| entry.count.saturating_mul(tile.count));
        of_design.map(|entry| entry.count).or_else(sets)
    };
    lineup.iter().rev().find_map(says).unwrap_or(tile.count)
}

/// What one pack's `[deck]` does to a design of a pack that it requires.
pub(crate) struct DeckChange<'a> {
    pub owner: &'a CheckedPack,
    pub design: &'a Design,
    pub without: u32,
    pub with: u32,
}

impl CheckedPack {
    /// What it requires, and then itself.
    pub fn lineup(&self) -> Vec<&Self> {
        self.required.iter().map(AsRef::as_ref).chain([self]).collect()
    }

    pub fn deck_changes(&self) -> Vec<DeckChange<'_>> {
        let lineup = self.lineup();
        let required = if self.deck.is_empty() { &[] } else { &lineup[..self.required.len()] };
        let designs = required.iter().flat_map(|&owner| owner.designs.iter().map(move |design| (owner, design)));
        let changes = designs.map(|(owner, design)| {
            let [without, with] = [required, &lineup].map(|packs| copies_in_play(packs, owner, &design.tile));
            DeckChange { owner, design, without, with }
        });
        changes.filter(|change| change.with != change.without).collect()
    }

    /// The pack as it is printed or exported along with `others`, if a `[deck]` makes that differ from what it lists.
    ///
    /// Its counts are those in play. It also has the copies that it adds to a pack which is not among the others.
    pub fn boxed(&self, others: &[&Self]) -> Option<Self> {
        let mut lineup: Vec<&Self> = Vec::new();
        for pack in others.iter().copied().chain([self]).flat_map(Self::lineup) {
            if !lineup.iter().any(|known| std::ptr::eq(*known, pack)) {
                lineup.push(pack);
            }
        }
        if lineup.iter().all(|pack| pack.deck.is_empty()) {
            return None;
        }
        let mut boxed = self.clone();
        for Design { tile, .. } in &mut boxed.designs {
            tile.count = copies_in_play(&lineup, self, tile);
        }
        let mut ids: HashSet<String> = self.designs.iter().map(|design| fold(&design.tile.id).into_owned()).collect();
        for DeckChange { owner, design, without, with } in self.deck_changes() {
            if with > without && !others.iter().any(|other| other.is_namesake_of(owner) || other.is_version_of(owner)) {
                let mut added = design.clone();
                let tile = &mut added.tile;
                (tile.count, tile.start) = (with - without, None);
                while !ids.insert(fold(&tile.id).into_owned()) {
                    tile.id.value = format!("{}-{}", owner.about.id, tile.id.value);
                }
                // That id is the original's alone.
                if let Some(extras) = &mut tile.jcloisterzone {
                    extras.id = None;
                }
                boxed.designs.push(added);
            }
        }
        Some(boxed)
    }
}
