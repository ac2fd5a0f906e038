//! Counters, cards and overlays, which a pack calls its pieces. The doc comments become descriptions in the schemas.

use std::sync::Arc;

use kurbo::Size;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Blank, Color, Look, Picture, TILE_MM};
use crate::diag::Span;
use crate::language::Phrase;

/// A `counter`, which is small and round; a `card`, which has a secret face; or an `overlay`, which lies on a tile.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ComponentKind {
    #[default]
    Counter,
    Card,
    Overlay,
}

/// The outline of a piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ComponentShape {
    Round,
    Rectangle,
}

/// Something that is printed and is no tile.
#[derive(Debug, Clone)]
pub(crate) struct Component {
    pub id: String,
    pub kind: ComponentKind,
    pub count: u32,
    pub shape: ComponentShape,
    /// In millimetres.
    pub size: Size,
    pub front: ComponentFace,
    /// None for the back that tiles have.
    pub back: Option<ComponentFace>,
    /// Whether a rule hands it out as a title.
    pub is_a_title: bool,
    /// Where it is declared, or the rule that collects it is.
    pub span: Span,
}

/// One side of a component: a painting or a colour, and on that an emblem and a text.
#[derive(Debug, Clone, Default)]
pub(crate) struct ComponentFace {
    pub image: Option<Arc<Picture>>,
    pub color: Option<Color>,
    pub icon: Option<Arc<Picture>>,
    /// With its tint.
    pub look: Option<(Look, Option<Color>)>,
    pub text: Option<Phrase>,
}

impl Component {
    pub fn blank(&self) -> Blank {
        match self.shape {
            ComponentShape::Round => Blank::Round(self.size.width / TILE_MM),
            ComponentShape::Rectangle => Blank::Rectangle(self.size / TILE_MM),
        }
    }

    /// "wine counters".
    pub fn noun(&self, number: u32) -> Phrase {
        match self.kind {
            ComponentKind::Counter if !self.is_a_title => Phrase::Counter(self.id.clone(), number),
            _ => Phrase::Piece(self.id.clone(), number),
        }
    }

    pub fn faces(&self) -> impl Iterator<Item = &ComponentFace> {
        [&self.front].into_iter().chain(&self.back)
    }
}
