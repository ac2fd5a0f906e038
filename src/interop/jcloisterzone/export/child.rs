//! One child of an exported `<tile>`, and its name in a tile's extras.

use super::super::location::{INNER_NAMES, TileLocation};
use crate::interop::xml::Element;
use crate::model::{Mark, Spot};
use crate::text::fold;

pub(super) struct TileChild {
    pub element: Element,
    pub location: TileLocation,
    pub meaning: Original,
}

/// What a child stands for.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Original {
    Spot(Spot),
    Mark(Mark),
    Extras,
}

impl TileChild {
    /// As the keys of `jcloisterzone.features` begin.
    fn kind(&self) -> &str {
        if self.element.is("field") { "farm" } else { &self.element.name }
    }

    pub fn is_terrain(&self) -> bool {
        matches!(self.meaning, Original::Spot(Spot::Segment(_) | Spot::Farm(_)))
    }

    pub fn is_wagon_stop(&self) -> bool {
        matches!(self.meaning, Original::Spot(Spot::Segment(_))) || self.element.is("monastery")
    }

    pub fn name(&self) -> String {
        if self.is_terrain() { format!("{}:{}", self.kind(), self.location.first_word()) } else { self.kind().into() }
    }

    pub fn is_called(&self, name: &str) -> bool {
        let (kind, place) = name.split_once(':').unwrap_or((name, INNER_NAMES[0]));
        fold(kind) == fold(self.kind())
            && TileLocation::named(&place.trim().to_uppercase()).is_some_and(|place| self.location.contains(place))
    }
}
