//! Names for pictures, made from everything that shows in them and from nothing else.
//!
//! Above all, no place in a file goes into a key: a new line at the top would otherwise redraw every tile.

use std::fmt::Debug;
use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};
use std::sync::{Arc, LazyLock};

use crate::boards::PlayedBoard;
use crate::design::{Design, Symbol, TileRef};
use crate::diag::Spanned;
use crate::model::{
    Edge, Emblem, Fonts, Kind, Kinds, Mark, MarkTraits, Picture, Segment, Separator, Site, SiteTraits, Terrain,
    TerrainTraits, Tile, TileMark,
};

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, schemars::JsonSchema)]
#[schemars(with = "String")]
pub(crate) struct Key(u64);

/// Browsers keep a picture by its key, and another release may draw it differently, so each run has its own keys.
static THIS_RUN: LazyLock<RandomState> = LazyLock::new(RandomState::new);

impl Key {
    pub fn of(value: impl Hash) -> Self {
        Self(THIS_RUN.hash_one(value))
    }

    pub fn of_tile(tile: &TileRef) -> Self {
        let mut digest = Digest(THIS_RUN.build_hasher());
        digest.tile(tile.tile());
        digest.plain(&tile.design().topology.farms);
        digest.fonts(&tile.pack.fonts);
        match &tile.pack.symbol {
            Some(Symbol::Letters(letters)) => digest.plain(letters),
            Some(Symbol::Picture(picture)) => digest.picture(Some(picture)),
            None => {}
        }
        Self(digest.0.finish())
    }

    pub fn of_board(board: &PlayedBoard) -> Self {
        let mut digest = Digest(THIS_RUN.build_hasher());
        digest.plain((&board.players, &board.totals));
        digest.fonts(&board.fonts);
        for turn in board.shown() {
            let figure = turn
                .figure
                .as_ref()
                .map(|played| (played.spot, &played.figure.name, played.figure.like, played.lasted));
            let refused = turn.refusal.as_ref().map(|refused| refused.step);
            digest.plain((Self::of_tile(&turn.tile), turn.placement, turn.player, figure, refused));
        }
        Self(digest.0.finish())
    }

    /// Of each painting, with what its sides are said to be.
    pub fn of_lessons(designs: &[Design]) -> Self {
        let mut digest = Digest(THIS_RUN.build_hasher());
        for Design { tile, .. } in designs.iter().filter(|design| design.tile.image.is_some()) {
            digest.picture(tile.image.as_deref());
            digest.plain((tile.shape, tile.is_image_mirrored));
            digest.edges(&tile.edges);
        }
        Self(digest.0.finish())
    }

    pub fn of_emblems(kinds: &Kinds) -> Self {
        let mut digest = Digest(THIS_RUN.build_hasher());
        let of_sites = kinds.sites.values().map(|site| &site.traits.emblem);
        for emblem in of_sites.chain(kinds.marks.values().map(|mark| &mark.traits.emblem)) {
            digest.emblem(emblem);
        }
        Self(digest.0.finish())
    }

    pub fn parse(text: &str) -> Option<Self> {
        u64::from_str_radix(text, 16).ok().map(Self)
    }
}

impl serde::Serialize for Key {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:016x}", self.0))
    }
}

impl<'de> serde::Deserialize<'de> for Key {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).ok_or_else(|| serde::de::Error::custom("this is no key"))
    }
}

/// Each type is taken apart in full, so that whoever adds a field must say whether it shows.
struct Digest(DefaultHasher);

fn values<'a, T: 'a>(written: impl IntoIterator<Item = &'a Spanned<T>>) -> Vec<&'a T> {
    written.into_iter().map(|spanned| &spanned.value).collect()
}

impl Digest {
    /// Adds a value that holds no span and no picture. Lengths have no `Hash`, but they do print exactly.
    fn plain(&mut self, value: impl Debug) {
        format!("{value:?}").hash(&mut self.0);
    }

    fn picture(&mut self, picture: Option<&Arc<Picture>>) {
        self.plain(picture.map(|picture| picture.fingerprint));
    }

    fn fonts(&mut self, fonts: &Fonts) {
        self.plain(Vec::from_iter(fonts.iter().map(|font| font.fingerprint)));
    }

    fn name<T>(&mut self, kind: &Kind<T>) {
        self.plain((&kind.name, kind.declared.is_some()));
    }

    fn terrain(&mut self, terrain: &Terrain) {
        let TerrainTraits { form, coat, letter: _, meets: _ } = &terrain.traits;
        self.name(terrain);
        self.plain((form, coat));
    }

    fn edges(&mut self, edges: &[Spanned<Edge>]) {
        for edge in edges {
            self.plain(edge.words());
            for terrain in edge.terrains() {
                self.terrain(terrain);
            }
        }
    }

    fn mark(&mut self, mark: &Mark) {
        let MarkTraits { emblem, on: _ } = &mark.traits;
        self.name(mark);
        self.emblem(emblem);
    }

    fn emblem(&mut self, Emblem { icon, look, color }: &Emblem) {
        self.plain((look, color));
        self.picture(icon.as_ref());
    }

    fn tile(&mut self, tile: &Tile) {
        #[rustfmt::skip]
        let Tile {
            id, shape, edges, segments, sites, separators, marks, pins, variation, image, is_image_mirrored,
            origin: _, name: _, note: _, count: _, stated: _, start: _, back: _, levels: _, jcloisterzone: _, places: _,
        } = tile;
        self.plain((&id.value, shape, variation, is_image_mirrored));
        self.plain(Vec::from_iter(pins.iter().map(|pin| (pin.holder, pin.rank, pin.at.value))));
        self.picture(image.as_deref());
        self.edges(edges);
        for Segment {
            terrain,
            id,
            ends,
            marks,
            claimable,
            level,
            bridges,
            place,
            halves,
            through,
            occupancy,
            via,
            span: _,
        } in segments
        {
            self.plain((halves, values(through), occupancy.spaces));
            self.terrain(terrain);
            self.plain((id, values(&ends.value), claimable, level, values(bridges), values(place), values(via)));
            for mark in marks {
                self.mark(mark);
            }
        }
        for Site { kind, label, marks, place, space, size, at, span: _ } in sites {
            let SiteTraits { form, emblem } = &kind.traits;
            self.name(kind);
            self.emblem(emblem);
            self.plain((form, label, values(place), space, values(size), values(at)));
            for mark in marks {
                self.mark(mark);
            }
        }
        for Separator { kind, joins, place, via, span: _ } in separators {
            self.plain((kind, values(joins), values(place), values(via)));
        }
        for TileMark { mark, farm } in marks {
            self.plain(values(farm));
            self.mark(mark);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    const VALID: &str = include_str!("../../tests/cases/valid.toml");

    fn keys(text: &str) -> Vec<Key> {
        TileRef::all_of(&crate::testing::load(text)).map(|tile| Key::of_tile(&tile)).collect()
    }

    #[test]
    fn moving_tiles_in_their_file_changes_no_key() {
        let before = keys(VALID);
        assert!(before.len() > 10 && HashSet::<&Key>::from_iter(&before).len() == before.len());
        assert_eq!(before, keys(&format!("# A new first line.\n{}", VALID.replace(" = ", "  =  "))));
    }

    #[test]
    fn a_key_follows_what_shows_and_nothing_else() {
        let pack = "[pack]\nid = 'p'\nsymbol = 'A'\n\
            [terrains.canal]\nlike = 'river'\ncolor = '#112233'\n\
            [[tile]]\nid = 'a'\ncount = 1\nedges = { N = 'canal', E = 'field', S = 'road', W = 'field' }\n\
            segments = [{ kind = 'canal', joins = ['N', 'house'] }, { kind = 'road', joins = ['S', 'house'], marks = [] }]\n\
            sites = [{ id = 'house', size = 1.0 }]";
        let changes = [
            ("'A'", "'B'", true),
            ("#112233", "#112234", true),
            ("id = 'a'", "id = 'b'", true),
            ("marks = []", "marks = ['inn']", true),
            ("marks = []", "claimable = false", true),
            ("1.0", "0.9", true),
            ("count = 1", "count = 2\nname = 'Lock'\nnote = 'A lock.'", false),
        ];
        for (from, to, shows) in changes {
            assert_eq!(keys(pack)[0] != keys(&pack.replace(from, to))[0], shows, "{to}");
        }
    }
}
