//! Themes: the colours and widths that tiles are painted with.

use std::fmt::Write;

use schemars::JsonSchema;
use serde::Deserialize;

use super::canvas::{Paint, fill};
use crate::diag::{Code, Diagnostic, Sink, Spanned};
use crate::layout::Widths;
use crate::model::Color;
use crate::text::fold;

/// `illustrated` draws everything; `mask` draws only what is on the ground, in five flat colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Style {
    Illustrated,
    Mask,
}

/// A bundled theme: `classic`, `ink` or `mask`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Bundled {
    #[default]
    Classic,
    Ink,
    Mask,
}

/// One table gives a setting its field, its key in a theme file, its description and its bundled values.
macro_rules! settings {
    ($(#[$about:meta])* $name:ident, $written:ident: $kind:ty, $show:literal {
        $(#[doc = $doc:literal] $key:ident = $classic:expr, $ink:expr;)*
    }) => {
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub(crate) struct $name { $(pub $key: $kind),* }

        $(#[$about])*
        #[derive(Debug, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        struct $written { $(#[doc = $doc] $key: Option<Spanned<$kind>>),* }

        impl $name {
            const CLASSIC: Self = Self { $($key: $classic),* };
            const INK: Self = Self { $($key: $ink),* };

            fn changed_by(self, written: &$written) -> Self {
                Self { $($key: written.$key.map_or(self.$key, |value| value.value)),* }
            }

            fn write_toml(&self, toml: &mut String) {
                $(let _ = writeln!(toml, "{:<26}#{}", format!(concat!(stringify!($key), " = ", $show), self.$key), $doc);)*
            }
        }
    };
}

const fn hex(rgb: u32) -> Color {
    Color::hex(rgb)
}

const PAPER: Color = Color::WHITE;
const INK: Color = hex(0x1c1c1c);

settings! {
    /// The colours, as "#rrggbb".
    Colors, WrittenColors: Color, "\"{}\"" {
        /// Farmland.
        field = hex(0xa9cc5c), PAPER;
        /// Tufts of grass, and reeds.
        grass = hex(0x76a33c), hex(0x8a8a8a);
        /// The ground inside a city.
        city = hex(0xc99757), PAPER;
        /// Roofs.
        roof = hex(0xc4502e), PAPER;
        /// The roofs of churches and towers.
        slate = hex(0x5a7593), PAPER;
        /// The walls of houses.
        plaster = hex(0xf6ead0), PAPER;
        /// City walls, towers and bridges.
        stone = hex(0xe2d6bb), PAPER;
        /// Cliffs, boulders and portals.
        rock = hex(0x9a958c), PAPER;
        /// The lines around everything.
        outline = hex(0x4a3b2c), INK;
        /// Roads.
        road = hex(0xf7f2e4), PAPER;
        /// Yards, squares and river banks.
        sand = hex(0xe6d5a0), PAPER;
        /// Rivers and lakes.
        water = hex(0x4a90cc), PAPER;
        /// Ripples on the water.
        ripple = hex(0xc4e2f6), hex(0x555555);
        /// The ground of a marsh.
        marsh = hex(0x74a683), PAPER;
        /// Trees.
        tree = hex(0x3d7d3a), PAPER;
        /// Bushes and hedges.
        bush = hex(0x5f9a3c), PAPER;
        /// Timber.
        wood = hex(0x9a6a3a), PAPER;
        /// Shields and badges.
        shield = hex(0x2b56a8), INK;
        /// Hay, flowers and emblems.
        gold = hex(0xf2c94c), PAPER;
        /// Pigs.
        pig = hex(0xf0aea4), PAPER;
        /// The back of a tile.
        back = hex(0xd9c79c), PAPER;
        /// The back of the start tile.
        start = hex(0x3f4f63), hex(0xcfcfcf);
    }
}

settings! {
    /// The widths, in side lengths, and the strength of the shading.
    Sizes, WrittenSizes: f64, "{}" {
        /// A road, from 0.04 to 0.14.
        road = 0.085, 0.085;
        /// A river with its banks, from 0.08 to 0.24.
        river = 0.18, 0.18;
        /// A line of trees or other separator, from 0.05 to 0.12.
        separator = 0.085, 0.085;
        /// A city wall, from 0.02 to 0.07.
        wall = 0.05, 0.05;
        /// The lines around everything, from 0 to 0.02.
        outline = 0.0055, 0.005;
        /// Shadows, highlights and a pack's own colours, from 0 (line art) to 1.
        shading = 1.0, 0.0;
    }
}

/// The colours and widths that tiles are painted with.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Tilewright theme")]
pub(crate) struct ThemeFile {
    /// The version of this format: 1.
    #[schemars(range(min = 1, max = 1))]
    pub format: Option<Spanned<u32>>,
    /// The bundled theme that supplies whatever this file leaves out: `classic` unless given.
    like: Option<Bundled>,
    /// The colours, as "#rrggbb".
    #[serde(default)]
    colors: WrittenColors,
    /// The widths, in side lengths, and the strength of the shading.
    #[serde(default)]
    widths: WrittenSizes,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Theme {
    like: Bundled,
    pub style: Style,
    pub colors: Colors,
    pub sizes: Sizes,
}

impl Default for Theme {
    fn default() -> Self {
        Self::of(Bundled::Classic)
    }
}

impl Theme {
    pub const NAMES: [&str; 3] = ["classic", "ink", "mask"];

    fn of(like: Bundled) -> Self {
        match like {
            Bundled::Classic => {
                Self { like, style: Style::Illustrated, colors: Colors::CLASSIC, sizes: Sizes::CLASSIC }
            }
            Bundled::Ink => Self { like, style: Style::Illustrated, colors: Colors::INK, sizes: Sizes::INK },
            Bundled::Mask => Self { like, style: Style::Mask, colors: Colors::CLASSIC, sizes: Sizes::CLASSIC },
        }
    }

    pub fn bundled(name: &str) -> Option<Self> {
        let index = Self::NAMES.iter().position(|&known| known == fold(name))?;
        Some(Self::of([Bundled::Classic, Bundled::Ink, Bundled::Mask][index]))
    }

    pub fn from_file(file: &ThemeFile, diagnostics: &mut Sink) -> Self {
        let widths = &file.widths;
        let limits = [
            (widths.road, 0.04, 0.14),
            (widths.river, 0.08, 0.24),
            (widths.separator, 0.05, 0.12),
            (widths.wall, 0.02, 0.07),
            (widths.outline, 0.0, 0.02),
            (widths.shading, 0.0, 1.0),
        ];
        for (width, least, most) in limits {
            if let Some(width) = width
                && !(least..=most).contains(&width.value)
            {
                let message = format!("this must be between {least} and {most}");
                diagnostics.push(
                    Diagnostic::new(Code::BadValue, width.span, message)
                        .help("widths are in side lengths: 0.1 is 4.5 mm"),
                );
            }
        }
        let base = Self::of(file.like.unwrap_or_default());
        Self { colors: base.colors.changed_by(&file.colors), sizes: base.sizes.changed_by(widths), ..base }
    }

    /// A theme file that gives this theme, with every key explained.
    pub fn to_toml(&self) -> String {
        let mut toml = format!("format = 1\nlike = \"{}\"\n\n[colors]\n", Self::NAMES[self.like as usize]);
        self.colors.write_toml(&mut toml);
        toml.push_str("\n[widths]\n");
        self.sizes.write_toml(&mut toml);
        toml
    }

    pub fn widths(&self) -> Widths {
        Widths { road: self.sizes.road, river: self.sizes.river, separator: self.sizes.separator }
    }

    /// A colour with the usual line around it.
    pub fn inked(&self, color: Color) -> Paint {
        fill(color).edged(self.colors.outline, self.sizes.outline)
    }

    pub fn pen(&self) -> Paint {
        super::canvas::stroke(self.colors.outline, self.sizes.outline)
    }

    pub fn darker(&self, color: Color, amount: f64) -> Color {
        color.mix(hex(0x2a1a14), amount * self.sizes.shading)
    }

    pub fn lighter(&self, color: Color, amount: f64) -> Color {
        color.mix(hex(0xfff6d8), amount * self.sizes.shading)
    }

    pub fn shadow(&self) -> Paint {
        fill(SHADOW).faint(0.22 * self.sizes.shading)
    }

    /// A colour from a pack, paled to a tint in line art.
    pub fn toned(&self, color: Color) -> Color {
        color.mix(PAPER, 0.88 * (1.0 - self.sizes.shading))
    }

    /// How strongly to draw the lines that stand in for colour in line art.
    pub fn line_art(&self) -> f64 {
        1.0 - self.sizes.shading
    }
}

pub(super) const SHADOW: Color = hex(0x23280f);
