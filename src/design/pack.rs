//! A checked pack.

use std::sync::Arc;

use super::Design;
use crate::diag::Span;
use crate::language::{LanguageCode, Translation};
use crate::model::jcloisterzone::Mapping;
use crate::model::{About, Component, Fonts, Kinds, Levels, Picture, Rules, Text};
use crate::syntax::PrintSettings;
use crate::text::fold;
use crate::world::Location;

/// An expansion symbol.
#[derive(Debug, Clone)]
pub(crate) enum Symbol {
    Letters(String),
    Picture(Arc<Picture>),
}

/// One line of `[deck]`.
#[derive(Debug, Clone, serde::Serialize, schemars::JsonSchema)]
pub(crate) struct DeckEntry {
    /// The id of a required pack.
    pub pack: String,
    /// The id of one of its designs, or nothing for all of them.
    pub tile: Option<String>,
    /// The copies of that design, or the sets of that pack, that are in play.
    pub count: u32,
}

/// A pack's languages. The files that only a rulebook or a sheet needs are read when one is made.
#[derive(Debug, Clone, Default)]
pub(crate) struct Wording {
    /// The one that the pack is written in.
    pub language: LanguageCode,
    /// The names of what it declares.
    pub own: Translation,
    /// Where the paths below start.
    pub folder: Option<Location>,
    pub rulebook: Option<Text>,
    pub translations: Vec<(LanguageCode, Text)>,
}

/// A pack as far as it could be checked. Tiles with errors are left out.
#[derive(Debug, Clone, Default)]
pub(crate) struct CheckedPack {
    pub about: About,
    /// Where its id is written.
    pub id_span: Span,
    pub designs: Vec<Design>,
    /// Its counters, cards and overlays.
    pub components: Vec<Component>,
    pub kinds: Kinds,
    pub wording: Wording,
    /// Its own, without those of what it requires.
    pub rules: Rules,
    /// Everything that it requires, directly or not, each once and before whatever requires it.
    pub required: Vec<Arc<CheckedPack>>,
    /// How many of their tiles it has in play.
    pub deck: Vec<DeckEntry>,
    /// The id of the pack that it is a version of.
    pub stands_in_for: Option<String>,
    pub back: Option<Arc<Picture>>,
    pub symbol: Option<Symbol>,
    /// Its own font, and then those of what it requires.
    pub fonts: Fonts,
    /// The warnings that it allows and denies.
    pub levels: Levels,
    /// Without its `theme`, if that is a file.
    pub print: PrintSettings,
    /// Where its `[print]` table is written.
    pub print_span: Option<Span>,
    pub theme_file: Option<Location>,
    /// Its own, without what it inherits.
    pub jcloisterzone: Mapping,
    /// Whether it comes with this program.
    pub is_bundled: bool,
    /// Whether it and everything that it requires is free of errors.
    pub is_sound: bool,
}

impl CheckedPack {
    pub fn is_namesake_of(&self, other: &Self) -> bool {
        fold(&self.about.id) == fold(&other.about.id)
    }

    /// Whether it says that it stands in for the other. It cannot for one that it needs itself.
    pub fn is_version_of(&self, other: &Self) -> bool {
        self.stands_in_for.as_ref().is_some_and(|id| fold(id) == fold(&other.about.id))
            && !self.required.iter().any(|required| required.is_namesake_of(other))
    }

    /// Whether it requires, directly or not, a pack that has the other's id or that the other stands in for.
    pub fn requires(&self, other: &Self) -> bool {
        self.required.iter().any(|required| required.is_namesake_of(other) || other.is_version_of(required))
    }

    /// The number of physical tiles.
    pub fn total(&self) -> u64 {
        self.designs.iter().map(|design| u64::from(design.tile.count)).sum()
    }
}
