//! The parts of a rulebook that come from the pack itself.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::clarifications::{Audience, Clarifications, is_unusual};
use super::example::example;
use super::image::{Image, Subject};
use super::{Block, Captioned, Entry, rules, scoring};
use crate::boards::PlayedBoard;
use crate::design::{CheckedPack, TileRef};
use crate::game::Rulebook;
use crate::language::{Language, Phrase, phrase};
use crate::model::{Bearer, Component, Emblem, Kind, Kinds, Terrain, Tile, any_of};

/// One of a pack's boards.
pub(crate) struct ExampleBoard {
    /// Its path in the `boards` folder, without the ending.
    pub name: String,
    pub played: Arc<PlayedBoard>,
}

/// A pack as it is told in one language.
#[derive(Clone, Copy)]
pub(crate) struct Contents<'a> {
    pub pack: &'a Arc<CheckedPack>,
    pub book: &'a Rulebook,
    pub boards: &'a [ExampleBoard],
    pub language: &'a Language,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Tiles,
    Pieces,
    Key,
    Clarifications,
    Scoring,
    Rules,
    ByHand,
    Examples,
    Credits,
}

impl Section {
    /// In the order of a generated page, each with the name by which a rulebook places it.
    pub const ALL: [(&str, Self); 9] = [
        ("tiles", Self::Tiles),
        ("pieces", Self::Pieces),
        ("key", Self::Key),
        ("clarifications", Self::Clarifications),
        ("scoring", Self::Scoring),
        ("rules", Self::Rules),
        ("by-hand", Self::ByHand),
        ("examples", Self::Examples),
        ("credits", Self::Credits),
    ];

    pub fn heading(self) -> Phrase {
        match self {
            Self::Tiles => phrase!("heading-tiles"),
            Self::Pieces => phrase!("heading-pieces"),
            Self::Key => phrase!("heading-key"),
            Self::Clarifications => phrase!("heading-clarifications"),
            Self::Scoring => phrase!("heading-scoring"),
            Self::Rules => phrase!("heading-rules"),
            Self::ByHand => phrase!("heading-by-hand"),
            Self::Examples => phrase!("heading-examples"),
            Self::Credits => phrase!("heading-credits"),
        }
    }
}

impl Contents<'_> {
    /// It may be empty.
    pub(super) fn section(&self, section: Section) -> Vec<Block> {
        let Self { pack, book, language, .. } = *self;
        match section {
            Section::Tiles => self.distribution(),
            Section::Pieces => entries(self.components()),
            Section::Key => entries(self.novelties()),
            Section::Clarifications => entries(self.clarifications()),
            Section::Scoring => scoring::scoring(pack, book, language)
                .into_iter()
                .chain(rules::left_out(&pack.rules, language))
                .collect(),
            Section::Rules => rules::play(&pack.rules, language),
            Section::ByHand => rules::by_hand(&pack.rules, language),
            Section::Examples => (0..self.boards.len()).map(|index| self.example(index, None)).collect(),
            Section::Credits => self.credits(),
        }
    }

    pub(super) fn example(&self, index: usize, title: Option<String>) -> Block {
        Block::Example(example(&self.boards[index].played, index + 1, title, self.language))
    }

    /// The designs of which the box has a copy.
    pub fn tiles(&self) -> impl Iterator<Item = TileRef> {
        TileRef::all_of(self.pack).filter(|tile| tile.tile().count > 0)
    }

    pub fn tile_image(&self, tile: &TileRef) -> Image {
        let id = &tile.tile().id.value;
        let stem = match self.pack.required.iter().position(|required| Arc::ptr_eq(required, &tile.pack)) {
            Some(index) => format!("required-{}-{id}", index + 1),
            None => format!("tile-{id}"),
        };
        let description = self.language.say(&phrase!("picture-of-tile", name = &*self.title(tile.tile())));
        Image::new(stem, description, Subject::Tile(tile.clone()))
    }

    /// `what` tells a mark from a site with the same id.
    pub(super) fn emblem_image(&self, what: &str, id: &str, emblem: &Emblem) -> Image {
        let description = self.language.say(&Phrase::word(id, 1).capitalised());
        Image::new(format!("{what}-{id}"), description, Subject::Emblem(id.to_owned(), emblem.clone()))
    }

    pub(super) fn component_image(&self, component: &Component) -> Image {
        let description = self.language.say(&component.noun(1).capitalised());
        Image::new(format!("piece-{}", component.id), description, Subject::Component(Arc::new(component.clone())))
    }

    fn title(&self, tile: &Tile) -> String {
        self.language.text(&tile.title())
    }

    fn distribution(&self) -> Vec<Block> {
        let card = |shown: TileRef| {
            let tile = shown.tile();
            let copies = phrase!("copies", n = tile.count, what = &*self.title(tile));
            let caption = if tile.start.is_some() { phrase!("start-tile", tiles = copies) } else { copies };
            Captioned { image: self.tile_image(&shown), caption: self.language.say(&caption) }
        };
        let (cards, mut blocks) = (Vec::from_iter(self.tiles().map(card)), Vec::new());
        if !cards.is_empty() {
            let tiles = Phrase::counted(u32::try_from(self.pack.total()).unwrap_or(u32::MAX), "tile");
            let total = phrase!("tile-total", tiles = tiles, designs = Phrase::counted(cards.len() as u32, "design"));
            blocks.extend([Block::paragraph(self.language.sentence(total)), Block::Gallery(cards)]);
        }
        blocks.extend(Block::list(rules::deck(self.pack).into_iter().map(|clause| self.language.sentence(clause))));
        blocks
    }

    fn components(&self) -> Vec<Entry> {
        let entry = |component: &Component| Entry {
            image: self.component_image(component),
            title: self.language.say(&component.noun(component.count).after(component.count)),
            text: self.language.piece_description(&component.id).unwrap_or_default().to_owned(),
        };
        self.pack.components.iter().filter(|component| component.count > 0).map(entry).collect()
    }

    /// The terrains, sites and marks that the pack brings.
    fn novelties(&self) -> Vec<Entry> {
        let (pack, mut entries) = (self.pack, Vec::new());
        for kind in own_kinds(pack, |kinds| &kinds.terrains) {
            let has = |tile: &Tile| tile.segments.iter().any(|segment| segment.terrain == *kind);
            entries.extend(self.novelty(&kind.name, None, new_terrain(kind, &pack.kinds), &has));
        }
        for kind in own_kinds(pack, |kinds| &kinds.sites) {
            let has = |tile: &Tile| tile.sites.iter().any(|site| site.kind == *kind);
            entries.extend(self.novelty(&kind.name, None, phrase!("new-site"), &has));
        }
        for kind in own_kinds(pack, |kinds| &kinds.marks) {
            let has = |tile: &Tile| tile.all_marks().any(|mark| mark.value == *kind);
            let bearers = any_of(kind.traits.on.iter().map(Bearer::name), 1, "tile").one();
            let emblem = Some(&kind.traits.emblem);
            entries.extend(self.novelty(&kind.name, emblem, phrase!("new-mark", bearers = bearers), &has));
        }
        entries
    }

    /// It shows the emblem, or else the first tile that has the thing. `what` stands in for a description.
    fn novelty(&self, id: &str, emblem: Option<&Emblem>, what: Phrase, has: &dyn Fn(&Tile) -> bool) -> Option<Entry> {
        let (language, bearers) = (self.language, Vec::from_iter(self.tiles().filter(|tile| has(tile.tile()))));
        let first = bearers.first()?;
        // A painter's tile shows the mark in their own way, unless they have drawn its icon too.
        let emblem = emblem.filter(|emblem| emblem.icon.is_some() || first.tile().image.is_none());
        let image = emblem.map_or_else(|| self.tile_image(first), |emblem| self.emblem_image("mark", id, emblem));
        let what = language.word_description(id).map_or_else(|| language.sentence(what), String::from);
        let copies: usize = bearers.iter().map(|tile| tile.tile().count as usize).sum();
        let text = format!("{what} {}", language.sentence(phrase!("on-tiles", n = copies)));
        Some(Entry { image, title: language.say(&Phrase::word(id, 1).capitalised()), text })
    }

    fn clarifications(&self) -> Vec<Entry> {
        let entry = |shown: TileRef| {
            let (tile, plain) = (shown.tile(), self.tile_image(&shown));
            let Clarifications { clauses, lettered, .. } = Clarifications::of(shown.design(), Audience::Players);
            let note = tile.note.iter().map(|note| self.language.text(note));
            let sentences =
                Vec::from_iter(note.chain(clauses.into_iter().map(|clause| self.language.sentence(clause))));
            let image = if lettered.is_empty() && shown.design().topology.farms.len() < 2 {
                plain
            } else {
                let stem = format!("explained-{}", tile.id.value);
                Image::new(stem, plain.description, Subject::Explained(shown.clone(), lettered))
            };
            Entry { image, title: self.title(tile), text: sentences.join(" ") }
        };
        self.tiles().filter(|tile| is_unusual(tile.design())).map(entry).collect()
    }

    fn credits(&self) -> Vec<Block> {
        Block::list(self.pack.about.credits().iter().map(|credit| self.language.say(credit))).into_iter().collect()
    }
}

fn entries(entries: Vec<Entry>) -> Vec<Block> {
    if entries.is_empty() { Vec::new() } else { vec![Block::Entries(entries)] }
}

fn new_terrain(kind: &Terrain, kinds: &Kinds) -> Phrase {
    let terrain = if kind.is_area() { phrase!("new-area") } else { phrase!("new-line") };
    let meets = |other: &&Terrain| kind.traits.meets.contains(&other.name) || other.traits.meets.contains(&kind.name);
    let others = Vec::from_iter(kinds.terrains.values().filter(meets).map(|other| Phrase::word(&other.name, 1)));
    if others.is_empty() {
        return phrase!("matches-itself", terrain = terrain);
    }
    phrase!("matches-others", terrain = terrain, others = Phrase::or(others))
}

/// Those that neither the program nor a required pack has.
fn own_kinds<'a, T: 'a>(
    pack: &'a CheckedPack,
    list: fn(&Kinds) -> &BTreeMap<String, Kind<T>>,
) -> impl Iterator<Item = &'a Kind<T>> {
    let is_inherited = move |name| pack.required.iter().any(|required| list(&required.kinds).contains_key(name));
    list(&pack.kinds).values().filter(move |kind| kind.declared.is_some() && !is_inherited(&kind.name))
}
