//! Lettering as outlines, so that a picture needs no font wherever it is opened.

use kurbo::{Affine, BezPath, Point, Shape};
use resvg::tiny_skia::PathSegment;
use resvg::usvg;

use super::canvas::{Canvas, Paint};
use crate::picture::svg_options;
use crate::text::in_markup;

/// The font size at which outlines are taken.
const EM: f64 = 100.0;
/// The height of a capital, as a share of the font size.
const CAP_HEIGHT: f64 = 0.73;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

/// One line of text at font size 1, with its baseline starting at the origin.
#[derive(Debug, Clone)]
pub(crate) struct Lettering {
    pub text: String,
    pub outline: BezPath,
    pub width: f64,
}

impl Lettering {
    pub fn new(text: &str, weight: Weight) -> Self {
        let weight = if weight == Weight::Bold { "bold" } else { "normal" };
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"1\" height=\"1\"><text font-size=\"{EM}\" font-weight=\"{weight}\">{}</text></svg>",
            in_markup(text)
        );
        let mut outline = BezPath::new();
        if let Ok(tree) = usvg::Tree::from_str(&svg, &svg_options()) {
            gather(tree.root(), &mut outline);
        }
        Self { text: text.to_owned(), width: outline.bounding_box().x1.max(1e-3), outline }
    }

    /// The same, cut short with an ellipsis if it is wider than `width` font sizes.
    pub fn within(text: &str, weight: Weight, width: f64) -> Self {
        // No letter is narrower than a quarter of the font size.
        let mut kept: Vec<char> = text.chars().take((4.0 * width) as usize + 1).collect();
        let mut lettering = Self::new(&String::from_iter(&kept), weight);
        while lettering.width > width && !kept.is_empty() {
            kept.truncate(((kept.len() as f64 * width / lettering.width) as usize).min(kept.len() - 1));
            lettering = Self::new(&format!("{}…", String::from_iter(&kept)), weight);
        }
        lettering
    }

    /// Draws it with its baseline starting at `start`.
    pub fn draw(&self, canvas: &mut Canvas, start: Point, size: f64, paint: Paint) {
        canvas.markup(format_args!("<g role=\"img\" aria-label=\"{}\">", in_markup(&self.text)));
        canvas.path(&(Affine::translate(start.to_vec2()) * Affine::scale(size) * &self.outline), paint);
        canvas.markup(format_args!("</g>\n"));
    }

    /// Draws it centred on `middle`, at `size` or as much smaller as keeps it within `width`.
    pub fn draw_centred(&self, canvas: &mut Canvas, middle: Point, size: f64, width: f64, paint: Paint) {
        let size = size.min(width / self.width);
        let left = self.outline.bounding_box().x0;
        self.draw(canvas, middle + (-size * (self.width + left) / 2.0, size * CAP_HEIGHT / 2.0), size, paint);
    }
}

fn gather(group: &usvg::Group, outline: &mut BezPath) {
    let point = |point: resvg::tiny_skia::Point| Point::new(f64::from(point.x) / EM, f64::from(point.y) / EM);
    for node in group.children() {
        match node {
            usvg::Node::Group(group) => gather(group, outline),
            usvg::Node::Text(text) => gather(text.flattened(), outline),
            usvg::Node::Path(path) => {
                for segment in path.data().segments() {
                    match segment {
                        PathSegment::MoveTo(to) => outline.move_to(point(to)),
                        PathSegment::LineTo(to) => outline.line_to(point(to)),
                        PathSegment::QuadTo(control, to) => outline.quad_to(point(control), point(to)),
                        PathSegment::CubicTo(first, second, to) => {
                            outline.curve_to(point(first), point(second), point(to))
                        }
                        PathSegment::Close => outline.close_path(),
                    }
                }
            }
            usvg::Node::Image(_) => {}
        }
    }
}
