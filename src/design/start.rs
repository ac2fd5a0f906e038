//! Which tile a game starts with.

use super::{CheckedPack, Design, copies_in_play};

/// The start tile of some packs that are played or printed together.
///
/// A pack's start tile replaces those of the packs that it requires. Of any that are left, the last pack's is taken.
pub(crate) fn start_tile<'a>(packs: impl Iterator<Item = &'a CheckedPack>) -> Option<&'a Design> {
    let packs: Vec<&CheckedPack> = packs.collect();
    let own_start = |pack: &'a CheckedPack| {
        let start = pack.designs.iter().find(|design| design.tile.start.is_some());
        start.filter(|design| copies_in_play(&packs, pack, &design.tile) > 0)
    };
    let starters: Vec<&CheckedPack> = packs.iter().copied().filter(|pack| own_start(pack).is_some()).collect();
    let is_replaced = |pack: &CheckedPack| starters.iter().any(|other| other.requires(pack) && !pack.requires(other));
    own_start(starters.iter().rfind(|pack| !is_replaced(pack))?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::load;

    #[test]
    fn a_start_tile_replaces_a_required_one_and_otherwise_the_last_is_taken() {
        let pack = |id: &str, requires: &str, start: bool| {
            load(&format!(
                "pack = {{ id = '{id}', requires = [{requires}] }}\ntile = [{{ id = '{id}', edges = 'FFFF', start = {start} }}]"
            ))
        };
        let (river, island, plain) =
            (pack("river", "'base'", true), pack("island", "", true), pack("plain", "'base'", false));
        let base = &river.required[0];
        let start =
            |packs: &[&CheckedPack]| start_tile(packs.iter().copied()).map(|design| design.tile.id.value.clone());

        assert_eq!(start(&[&river, base]).as_deref(), Some("river"));
        assert_eq!(start(&[base, &river]).as_deref(), Some("river"));
        assert_eq!(start(&[&river, &island, base]).as_deref(), Some("island"));
        assert_eq!(start(&[&island, &river, &plain]).as_deref(), Some("river"));
        assert_eq!(start(&[&plain]), None);
    }
}
