//! Colours.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A colour, written as `#rrggbb` or `#rgb`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", extend("pattern" = "^#([0-9a-fA-F]{3}){1,2}$"))]
pub(crate) struct Color(pub [u8; 3]);

impl Color {
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const BLACK: Self = Self::hex(0x000000);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour, moved `amount` of the way to another.
    pub fn mix(self, other: Self, amount: f64) -> Self {
        Self(std::array::from_fn(|channel| {
            (f64::from(self.0[channel]) * (1.0 - amount) + f64::from(other.0[channel]) * amount).round() as u8
        }))
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits: Option<Vec<u8>> = text
            .trim()
            .strip_prefix('#')
            .and_then(|digits| digits.chars().map(|digit| digit.to_digit(16).map(|value| value as u8)).collect());
        match digits.as_deref() {
            Some(short @ [_, _, _]) => Ok(Self(std::array::from_fn(|channel| short[channel] * 17))),
            Some(long @ [_, _, _, _, _, _]) => {
                Ok(Self(std::array::from_fn(|channel| long[2 * channel] * 16 + long[2 * channel + 1])))
            }
            _ => Err(format!("`{text}` is not a colour\nwrite `#` and six hexadecimal digits, as in \"#2f6b3a\"")),
        }
    }
}

impl Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl std::fmt::Display for Color {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}
