//! What an engine cannot hold, so that nothing is dropped silently.

use crate::design::{CheckedPack, copies_in_play};
use crate::model::{Rules, Tile};
use crate::text::words::{self, counted};

const BASE_GAME: &str = "base";

/// Something in a pack that an export does not hold.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Loss {
    /// The id of the tile, or `None` for what belongs to the whole pack.
    pub tile: Option<String>,
    pub kind: LossKind,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum LossKind {
    /// The engine cannot hold the tile at all. The text completes "left out, because ...".
    LeftOut(String),
    /// The export holds only physical tiles, and the designer has asked for none of this design.
    NoCopies,
    /// It is exported, but not all of it. The text completes "exported without ...".
    Without(String),
}

impl Loss {
    pub fn of_tile(tile: &Tile, kind: LossKind) -> Self {
        Self { tile: Some(tile.id.value.clone()), kind }
    }

    pub fn without(tile: &Tile, what: impl Into<String>) -> Self {
        Self::of_tile(tile, LossKind::Without(what.into()))
    }

    pub fn of_pack(without: impl Into<String>) -> Self {
        Self { tile: None, kind: LossKind::Without(without.into()) }
    }

    /// The id of the tile, if the export has nothing of it.
    pub fn absent_tile(&self) -> Option<&str> {
        self.tile.as_deref().filter(|_| !matches!(self.kind, LossKind::Without(_)))
    }
}

/// What a pack requires, but for the base game, which players have already. A copy of that may have been changed.
fn required_expansions(pack: &CheckedPack) -> impl Iterator<Item = &CheckedPack> {
    pack.required.iter().map(|other| &**other).filter(|other| !(other.is_bundled && other.about.id == BASE_GAME))
}

/// An export holds only the pack's own tiles, and cannot take any out of another pack.
pub(super) fn of_required_tiles(pack: &CheckedPack) -> Vec<Loss> {
    let (lineup, changes) = (pack.lineup(), pack.deck_changes());
    let is_in_play =
        |other: &CheckedPack| other.designs.iter().any(|design| copies_in_play(&lineup, other, &design.tile) > 0);
    let mut losses = Vec::new();
    for other in required_expansions(pack).filter(|other| is_in_play(other)) {
        losses.push(format!("the tiles of `{}`, which it requires: export that pack as well", other.about.id));
    }
    for of_one_pack in changes.chunk_by(|a, b| std::ptr::eq(a.owner, b.owner)) {
        let owner = of_one_pack[0].owner;
        let fewer = of_one_pack.iter().filter(|change| change.with < change.without);
        let fewer = words::and(
            fewer.map(|change| format!("{} × `{}`", change.without - change.with, change.design.tile.id.value)),
        );
        if !fewer.is_empty() {
            let what = if is_in_play(owner) { fewer.as_str() } else { "all the tiles" };
            losses.push(format!("what its `[deck]` takes out: set aside {what} of `{}` before a game", owner.about.id));
        }
    }
    losses.into_iter().map(Loss::of_pack).collect()
}

/// For an engine that has nothing but tiles.
pub(super) fn of_components(pack: &CheckedPack) -> Option<Loss> {
    let ids = words::and(pack.components.iter().map(|component| format!("`{}`", component.id)));
    (!ids.is_empty()).then(|| Loss::of_pack(format!("its pieces: {ids}")))
}

/// No engine reads our rules. They are listed with the tiles that they are about, or else for the whole pack.
pub(super) fn of_rules(pack: &CheckedPack, reason: &str) -> Vec<Loss> {
    let mut losses = Vec::new();
    for owner in required_expansions(pack).chain([pack]).filter(|owner| owner.rules != Rules::default()) {
        for rule in &owner.rules.by_hand {
            losses.push(Loss::of_pack(format!(
                "the rule \"{}\" of `{}`, which is played by hand",
                rule.name, owner.about.id
            )));
        }
        if owner.rules == (Rules { by_hand: owner.rules.by_hand.clone(), ..Rules::default() }) {
            continue;
        }
        let what = format!("the `[rules]` of `{}`: {reason}", owner.about.id);
        let tiles =
            pack.designs.iter().map(|design| &design.tile).filter(|tile| owner.rules.single_out(&pack.about.id, tile));
        let by_tile: Vec<Loss> = tiles.map(|tile| Loss::without(tile, &what)).collect();
        if by_tile.is_empty() {
            losses.push(Loss::of_pack(what));
        }
        losses.extend(by_tile);
    }
    losses
}

/// One kind of loss, and every tile that suffers it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Notice<'a> {
    pub kind: &'a LossKind,
    /// Empty if the loss is the whole pack's.
    pub tiles: Vec<&'a str>,
}

impl<'a> Notice<'a> {
    /// In the order of first mention, but with the tiles that are left out last, where a reader looks first.
    pub fn gather(losses: &'a [Loss]) -> Vec<Self> {
        let mut notices: Vec<Self> = Vec::new();
        let mut places = foldhash::HashMap::default();
        for Loss { tile, kind } in losses {
            let place = *places.entry((kind, tile.is_some())).or_insert_with(|| {
                notices.push(Self { kind, tiles: Vec::new() });
                notices.len() - 1
            });
            notices[place].tiles.extend(tile.as_deref());
        }
        for notice in &mut notices {
            notice.tiles.dedup();
        }
        notices.sort_by_key(Self::leaves_tiles_out);
        notices
    }

    /// Whether tiles that the designer wants would be missing from the game.
    pub fn leaves_tiles_out(&self) -> bool {
        matches!(self.kind, LossKind::LeftOut(_))
    }

    /// Lowercase and without a full stop, like the message of a diagnostic.
    pub fn message(&self) -> String {
        let subject = match self.tiles.len() {
            0 => "the pack is".to_owned(),
            count => format!("{} {}", counted(count, "tile"), if count == 1 { "is" } else { "are" }),
        };
        match self.kind {
            LossKind::LeftOut(reason) => format!("{subject} left out, because {reason}"),
            LossKind::NoCopies => format!("{subject} not exported, having `count = 0`"),
            LossKind::Without(what) => format!("{subject} exported without {what}"),
        }
    }
}

/// The message, and the tiles that it is about.
impl std::fmt::Display for Notice<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.tiles.is_empty() {
            return formatter.write_str(&self.message());
        }
        write!(formatter, "{}: {}", self.message(), self.tiles.join(", "))
    }
}
