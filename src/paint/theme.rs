//! Themes: the colours and widths that tiles are painted with.

use std::fmt::Write;

use schemars::JsonSchema;
use serde::Deserialize;

use super::canvas::{Paint, fill};
use crate::diag::{Code, Diagnostic, Sink, Spanned};
use crate::layout::Widths;
use crate::model::Color;
use crate::text::fold;

/// How a tile is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// From a raised view, in one light.
    Relief,
    Flat,
    /// Only what is on the ground, in five colours.
    Mask,
}

/// A bundled theme: `classic`, `flat`, `ink`, `winter` or `mask`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Bundled {
    #[default]
    Classic,
    Flat,
    Ink,
    Winter,
    Mask,
}

/// One table gives a setting its field, its key in a theme file, its description, and its values in `classic`, `flat`,
/// `ink` and `winter`.
macro_rules! settings {
    ($(#[$about:meta])* $name:ident, $written:ident: $kind:ty, $show:literal {
        $(#[doc = $doc:literal] $key:ident = $classic:expr, $flat:expr, $ink:expr, $winter:expr;)*
    }) => {
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub(crate) struct $name { $(pub $key: $kind),* }

        $(#[$about])*
        #[derive(Debug, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        struct $written { $(#[doc = $doc] $key: Option<Spanned<$kind>>),* }

        impl $name {
            const CLASSIC: Self = Self { $($key: $classic),* };
            const FLAT: Self = Self { $($key: $flat),* };
            const INK: Self = Self { $($key: $ink),* };
            const WINTER: Self = Self { $($key: $winter),* };

            #[allow(dead_code, reason = "only colours are asked for")]
            fn values(&self) -> Vec<$kind> {
                vec![$(self.$key),*]
            }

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
        field = hex(0x8aac38), hex(0xa9cc5c), PAPER, hex(0xeef3f8);
        /// Tufts of grass, and reeds.
        grass = hex(0x4c7322), hex(0x76a33c), hex(0x8a8a8a), hex(0x9db3cc);
        /// The ground inside a city.
        city = hex(0xcb955a), hex(0xc99757), PAPER, hex(0xbfa07c);
        /// Roofs.
        roof = hex(0xc43f22), hex(0xc4502e), PAPER, hex(0xb8432f);
        /// The roofs of churches and towers.
        slate = hex(0x47699b), hex(0x5a7593), PAPER, hex(0x44618c);
        /// The walls of houses.
        plaster = hex(0xf3e3c2), hex(0xf6ead0), PAPER, hex(0xeddcbb);
        /// City walls, towers and bridges.
        stone = hex(0xe6cd9c), hex(0xe2d6bb), PAPER, hex(0xd3c5a8);
        /// Cliffs, boulders and portals.
        rock = hex(0x9b958a), hex(0x9a958c), PAPER, hex(0x8f929c);
        /// The lines around everything.
        outline = hex(0x3d2a1a), hex(0x4a3b2c), INK, hex(0x3a3029);
        /// Roads.
        road = hex(0xf5f0e2), hex(0xf7f2e4), PAPER, hex(0xa58d70);
        /// Yards, squares and river banks.
        sand = hex(0xd4b276), hex(0xe6d5a0), PAPER, hex(0xc4b295);
        /// Rivers and lakes.
        water = hex(0x478dbf), hex(0x4a90cc), PAPER, hex(0x5f9fcf);
        /// Ripples on the water.
        ripple = hex(0xdff1fb), hex(0xc4e2f6), hex(0x555555), hex(0xeaf5fc);
        /// The ground of a marsh.
        marsh = hex(0x4f6d5a), hex(0x74a683), PAPER, hex(0x9db5ac);
        /// Trees.
        tree = hex(0x35702c), hex(0x3d7d3a), PAPER, hex(0x2f5f45);
        /// Bushes and hedges.
        bush = hex(0x4f8a2c), hex(0x5f9a3c), PAPER, hex(0x5b7f68);
        /// Timber.
        wood = hex(0x8f5f33), hex(0x9a6a3a), PAPER, hex(0x7d5836);
        /// Shields and badges.
        shield = hex(0x2b56a8), hex(0x2b56a8), INK, hex(0x2b56a8);
        /// Hay, flowers and emblems.
        gold = hex(0xf2c94c), hex(0xf2c94c), PAPER, hex(0xf2c94c);
        /// Pigs.
        pig = hex(0xf0aea4), hex(0xf0aea4), PAPER, hex(0xf0aea4);
        /// The back of a tile.
        back = hex(0xd9c79c), hex(0xd9c79c), PAPER, hex(0xcfdbe6);
        /// The back of the start tile.
        start = hex(0x3f4f63), hex(0x3f4f63), hex(0xcfcfcf), hex(0x3f4f63);
    }
}

settings! {
    /// The widths, in side lengths, and the strength of the shading.
    Sizes, WrittenSizes: f64, "{}" {
        /// A road, from 0.04 to 0.14.
        road = 0.085, 0.085, 0.085, 0.085;
        /// A river with its banks, from 0.08 to 0.24.
        river = 0.18, 0.18, 0.18, 0.18;
        /// A line of trees or other separator, from 0.05 to 0.12.
        separator = 0.085, 0.085, 0.085, 0.085;
        /// A city wall, from 0.02 to 0.07.
        wall = 0.05, 0.05, 0.05, 0.05;
        /// The lines around everything, from 0 to 0.02.
        outline = 0.0037, 0.0055, 0.0036, 0.0034;
        /// Shadows, highlights and a pack's own colours, from 0 (line art) to 1.
        shading = 1.0, 1.0, 0.0, 1.0;
        /// The shrubs, stones and flowers that mean nothing, from 0 (none) to 1.
        decoration = 1.0, 1.0, 1.0, 1.0;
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
    pub const NAMES: [&str; 5] = ["classic", "flat", "ink", "winter", "mask"];

    fn of(like: Bundled) -> Self {
        let (style, colors, sizes) = match like {
            Bundled::Classic => (Style::Relief, Colors::CLASSIC, Sizes::CLASSIC),
            Bundled::Flat => (Style::Flat, Colors::FLAT, Sizes::FLAT),
            Bundled::Ink => (Style::Relief, Colors::INK, Sizes::INK),
            Bundled::Winter => (Style::Relief, Colors::WINTER, Sizes::WINTER),
            Bundled::Mask => (Style::Mask, Colors::FLAT, Sizes::FLAT),
        };
        Self { like, style, colors, sizes }
    }

    pub fn bundled(name: &str) -> Option<Self> {
        let index = Self::NAMES.iter().position(|&known| known == fold(name))?;
        Some(Self::of([Bundled::Classic, Bundled::Flat, Bundled::Ink, Bundled::Winter, Bundled::Mask][index]))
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
            (widths.decoration, 0.0, 1.0),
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
        color.mix(DARK, amount * self.sizes.shading)
    }

    pub fn lighter(&self, color: Color, amount: f64) -> Color {
        color.mix(LIGHT, amount * self.sizes.shading)
    }

    pub fn shadow(&self) -> Paint {
        self.wash(SHADOW, if self.style == Style::Relief { 0.3 } else { 0.22 })
    }

    /// A colour from a pack, paled to a tint in line art.
    pub fn toned(&self, color: Color) -> Color {
        color.mix(PAPER, 0.88 * (1.0 - self.sizes.shading))
    }

    /// A mark's tint. It tells marks apart, so line art keeps more of it.
    pub fn as_tint(&self, color: Color) -> Color {
        color.mix(PAPER, 0.45 * self.line_art())
    }

    /// A line's colour, which in line art is the pen's.
    pub fn as_line(&self, color: Color) -> Color {
        color.mix(self.colors.outline, self.line_art())
    }

    /// A colour with a line around it in a darker shade of itself.
    pub fn edged(&self, color: Color) -> Paint {
        fill(color).edged(color.mix(self.colors.outline, 0.7 + 0.3 * self.line_art()), self.sizes.outline)
    }

    /// A thin coat, which line art leaves out.
    pub fn wash(&self, color: Color, opacity: f64) -> Paint {
        fill(color).faint(opacity * self.sizes.shading)
    }

    /// The same as a line.
    pub fn streak(&self, color: Color, width: f64, opacity: f64) -> Paint {
        super::canvas::stroke(color, width).faint(opacity * self.sizes.shading)
    }

    /// What a colour in a prop's file stands for.
    pub fn for_prop(&self, color: Color) -> Color {
        let key = Colors::FLAT.values().iter().position(|&flat| flat == color);
        key.map_or_else(|| self.toned(color), |key| self.colors.values()[key])
    }

    /// The colour of what lies on roofs and trees.
    pub fn snow(&self) -> Option<Color> {
        (self.like == Bundled::Winter).then_some(self.colors.field)
    }

    /// How strongly to draw the lines that stand in for colour in line art.
    pub fn line_art(&self) -> f64 {
        1.0 - self.sizes.shading
    }
}

pub(super) const SHADOW: Color = hex(0x23280f);
pub(super) const DARK: Color = hex(0x2a1a14);
pub(super) const LIGHT: Color = hex(0xfff6d8);
