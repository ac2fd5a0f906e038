//! Lettering as outlines, so that a picture needs no font wherever it is opened.

use kurbo::{Affine, BezPath, Point, Shape};

use super::canvas::{Canvas, Paint};
use super::list::Effect;
use super::shaping::shape;
pub(crate) use super::typefaces::Weight;
use crate::model::Fonts;

/// With their accents, no more characters than this fit in a length of one font size.
const MOST_IN_AN_EM: f64 = 8.0;
/// The height of a capital, as a share of the font size.
const CAP_HEIGHT: f64 = 0.73;

/// One line of text at font size 1, with its baseline starting at the origin.
#[derive(Debug, Clone)]
pub(crate) struct Lettering {
    pub text: String,
    pub outline: BezPath,
    pub width: f64,
}

impl Lettering {
    pub fn new(text: &str, weight: Weight, fonts: &Fonts) -> Self {
        let outline: BezPath = shape(text, weight, fonts).into_iter().flat_map(|run| run.outline).collect();
        Self { text: text.to_owned(), width: outline.bounding_box().x1.max(1e-3), outline }
    }

    /// The same, cut short with an ellipsis if it is wider than `width` font sizes.
    pub fn within(text: &str, weight: Weight, fonts: &Fonts, width: f64) -> Self {
        let mut kept: Vec<char> = text.chars().take((MOST_IN_AN_EM * width) as usize + 1).collect();
        let mut lettering = Self::new(&String::from_iter(&kept), weight, fonts);
        while lettering.width > width && !kept.is_empty() {
            kept.truncate(((kept.len() as f64 * width / lettering.width) as usize).min(kept.len() - 1));
            lettering = Self::new(&format!("{}…", String::from_iter(&kept)), weight, fonts);
        }
        lettering
    }

    /// Draws it with its baseline starting at `start`.
    pub fn draw(&self, canvas: &mut Canvas, start: Point, size: f64, paint: Paint) {
        let outline = Affine::translate(start.to_vec2()) * Affine::scale(size) * &self.outline;
        canvas.group(Effect::Label(self.text.clone()), |canvas| canvas.path(&outline, paint));
    }

    /// Draws it centred on `middle`, at `size` or as much smaller as keeps it within `width`.
    pub fn draw_centred(&self, canvas: &mut Canvas, middle: Point, size: f64, width: f64, paint: Paint) {
        let size = size.min(width / self.width);
        let left = self.outline.bounding_box().x0;
        self.draw(canvas, middle + (-size * (self.width + left) / 2.0, size * CAP_HEIGHT / 2.0), size, paint);
    }
}
