//! The stock of small pictures for marks and sites.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, Picture};

/// How a mark or a declared site is shown: by its icon, or else its look, or else a badge with its initials.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Emblem {
    pub icon: Option<Arc<Picture>>,
    pub look: Option<Look>,
    /// For the look or the badge.
    pub color: Option<Color>,
}

impl Emblem {
    /// The look, unless an icon takes its place.
    pub fn shown_look(&self) -> Option<Look> {
        self.look.filter(|_| self.icon.is_none())
    }

    pub fn is_a_badge(&self) -> bool {
        self.icon.is_none() && self.look.is_none()
    }

    /// The radius that it would like as a mark, in sides.
    pub fn radius(&self) -> f64 {
        self.shown_look().map_or(EMBLEM, Look::radius)
    }
}

// A building needs more room than a shield to be told from the houses around it.
const EMBLEM: f64 = 0.095;
const SMALL: f64 = 0.125;
const LARGE: f64 = 0.15;
const GRAND: f64 = 0.19;

macro_rules! looks {
    ($($look:ident $name:literal $radius:ident,)*) => {
        /// A small picture that every theme can draw. `tilewright looks` shows them all.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        pub(crate) enum Look { $(#[serde(rename = $name)] $look),* }

        impl Look {
            pub const ALL: &[Self] = &[$(Self::$look),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$look => $name),* }
            }

            fn radius(self) -> f64 {
                match self { $(Self::$look => $radius),* }
            }
        }
    };
}

looks! {
    Acrobats "acrobats" SMALL,
    Anchor "anchor" EMBLEM,
    Barn "barn" SMALL,
    Barrel "barrel" EMBLEM,
    Beehive "beehive" EMBLEM,
    BigTop "big-top" LARGE,
    Boat "boat" SMALL,
    Campfire "campfire" EMBLEM,
    Castle "castle" LARGE,
    Cathedral "cathedral" GRAND,
    Cave "cave" SMALL,
    Chapel "chapel" SMALL,
    Chest "chest" EMBLEM,
    Cloth "cloth" EMBLEM,
    CompassRose "compass-rose" SMALL,
    Cow "cow" SMALL,
    CropCircle "crop-circle" SMALL,
    Crown "crown" EMBLEM,
    Dragon "dragon" LARGE,
    Fair "fair" SMALL,
    Fish "fish" EMBLEM,
    Frog "frog" EMBLEM,
    Gem "gem" EMBLEM,
    Glider "glider" SMALL,
    Gold "gold" EMBLEM,
    Grain "grain" EMBLEM,
    Heron "heron" EMBLEM,
    Hill "hill" LARGE,
    Hut "hut" SMALL,
    Inn "inn" SMALL,
    Key "key" EMBLEM,
    Labyrinth "labyrinth" SMALL,
    Lighthouse "lighthouse" SMALL,
    Market "market" SMALL,
    Mill "mill" LARGE,
    Mushroom "mushroom" EMBLEM,
    Orchard "orchard" SMALL,
    Pigs "pigs" SMALL,
    Portal "portal" SMALL,
    Sheep "sheep" SMALL,
    Shield "shield" EMBLEM,
    Ship "ship" SMALL,
    Shrine "shrine" SMALL,
    SiegeCamp "siege-camp" LARGE,
    Skull "skull" EMBLEM,
    Star "star" EMBLEM,
    Swan "swan" EMBLEM,
    Sword "sword" EMBLEM,
    Vineyard "vineyard" SMALL,
    Volcano "volcano" LARGE,
    Watchtower "watchtower" SMALL,
    WaterTower "water-tower" SMALL,
    Well "well" EMBLEM,
    WizardHat "wizard-hat" EMBLEM,
    Wolf "wolf" SMALL,
}
