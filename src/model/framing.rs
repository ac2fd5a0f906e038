//! Which part of a file is a tile's picture, and which way up.

use kurbo::{Affine, Rect, Size};

use crate::geometry::rotation;
use crate::text::{inline_table, quoted};

/// Proportions that are this far off are a pixel or two of rounding, which nobody sees.
pub(crate) const RATIO_TOLERANCE: f64 = 0.01;
/// A picture that is stretched by more than this looks it.
pub(crate) const MOST_FITTED: f64 = 0.08;

pub(crate) const MOST_BLEED_MM: f64 = 10.0;

/// A picture is cropped, then turned, and then mirrored.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Framing {
    /// In the pixels of the upright file.
    pub crop: Option<Rect>,
    /// Degrees clockwise. What is more or less than quarter turns straightens the file under the crop.
    pub rotation: f64,
    pub is_mirrored: bool,
    /// The millimetres of it that lie outside the tile, all round.
    pub bleed: f64,
    /// Whether it may be stretched to the tile's proportions.
    pub is_fitted: bool,
}

impl Framing {
    /// Whether it shows the file's own pixels, all of them.
    pub fn is_whole(&self) -> bool {
        self.crop.is_none() && self.rotation == 0.0 && !self.is_mirrored
    }

    pub fn is_askew(&self) -> bool {
        self.rotation % 90.0 != 0.0
    }

    /// Of the result, given that of the file.
    pub fn size(&self, whole: Size) -> Size {
        let size = self.crop.map_or(whole, |crop| crop.size());
        if (self.rotation / 90.0).round() % 2.0 == 0.0 { size } else { Size::new(size.height, size.width) }
    }

    /// From the file's pixels to those of the result.
    pub fn transform(&self, whole: Size) -> Affine {
        let mirror = Affine::scale_non_uniform(if self.is_mirrored { -1.0 } else { 1.0 }, 1.0);
        let centre = self.crop.unwrap_or(whole.to_rect()).center().to_vec2();
        let turned = mirror * rotation(self.rotation.to_radians()) * Affine::translate(-centre);
        turned.then_translate(self.size(whole).to_vec2() / 2.0)
    }

    /// With the result turned further, and then perhaps mirrored.
    pub fn turned(self, degrees: f64, is_mirrored: bool) -> Self {
        let sum = self.rotation + if self.is_mirrored { -degrees } else { degrees };
        // From -45 to 315, so that a small correction stays a small number.
        let rotation = (((sum + 45.0).rem_euclid(360.0) - 45.0) * 1000.0).round() / 1000.0 + 0.0;
        Self { rotation, is_mirrored: self.is_mirrored != is_mirrored, ..self }
    }

    /// As the value of `image`.
    pub fn written(&self, file: &str) -> String {
        if *self == Self::default() {
            return quoted(file);
        }
        let crop = |crop: Rect| format!("[{}, {}, {}, {}]", crop.x0, crop.y0, crop.width(), crop.height());
        let unless_zero = |number: f64| (number != 0.0).then(|| number.to_string());
        let keys = [
            ("file", Some(quoted(file))),
            ("crop", self.crop.map(crop)),
            ("rotation", unless_zero(self.rotation)),
            ("mirror", self.is_mirrored.then(|| "true".into())),
            ("bleed", unless_zero(self.bleed)),
            ("fit", self.is_fitted.then(|| "true".into())),
        ];
        inline_table(keys.into_iter().filter_map(|(key, value)| Some((key, value?))))
    }
}
