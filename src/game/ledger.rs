//! What the players have beside points and figures: counters, titles and further turns.

use smallvec::SmallVec;

use super::network::Player;

/// Each trial of a move keeps a copy, so the usual sizes need no allocation.
#[derive(Debug, Clone)]
pub(crate) struct Ledger {
    pub players: usize,
    /// By counter, and then by player.
    counters: SmallVec<[u32; 16]>,
    /// By counter: what a title last passed for.
    records: SmallVec<[u32; 8]>,
    /// Who has earned a further turn, and not yet begun it.
    pub again: Option<Player>,
    is_further_turn: bool,
}

impl Ledger {
    pub(super) fn new(players: usize, counters: usize) -> Self {
        let (records, counters) = (SmallVec::from_elem(0, counters), SmallVec::from_elem(0, counters * players));
        Self { players, counters, records, again: None, is_further_turn: false }
    }

    pub fn everybody(&self) -> impl Iterator<Item = Player> + use<> {
        (0..self.players).map(Player)
    }

    pub fn held(&self, player: Player, counter: usize) -> u32 {
        self.counters[counter * self.players + player.0]
    }

    /// Gives by how much the player's counters have changed.
    pub(super) fn add(&mut self, player: Player, counter: usize, amount: i64) -> i64 {
        let held = &mut self.counters[counter * self.players + player.0];
        let before = i64::from(*held);
        *held = u32::try_from((before + amount).max(0)).unwrap_or(u32::MAX);
        i64::from(*held) - before
    }

    /// Says whether the title has passed, or been won anew by its holder.
    pub(super) fn claim(&mut self, player: Player, title: usize, record: Option<u32>) -> bool {
        if let Some(record) = record {
            if record <= self.records[title] {
                return false;
            }
            self.records[title] = record;
        }
        self.counters[title * self.players..][..self.players].fill(0);
        self.add(player, title, 1);
        true
    }

    pub(super) fn begin_turn(&mut self, player: Player) {
        self.is_further_turn = self.again.take() == Some(player);
    }

    /// Says whether that is news. A further turn earns no third.
    pub(super) fn earn_turn(&mut self, player: Player) -> bool {
        !self.is_further_turn && self.again.replace(player).is_none()
    }
}
