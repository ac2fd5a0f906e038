//! The small pictures that are drawn once, which are the SVG files in `art/`.
//!
//! Each fills a disc of radius 100 about the origin. It is painted in the colours of the `flat` theme, which stand for
//! the same keys of any other, and in `currentColor`, which a tint replaces. What is translucent is shading.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, include_dir};
use kurbo::{Affine, BezPath, Circle, PathEl, Point};
use resvg::tiny_skia::{self, PathSegment};
use resvg::usvg;

use super::canvas::{Canvas, Paint, fill};
use super::scene::Scene;
use super::theme::Theme;
use crate::geometry::rotation;
use crate::model::Color;

const RADIUS: f64 = 100.0;
/// Stands for `currentColor` while a file is parsed.
const TINT: Color = Color::hex(0x010203);
/// A line that is thinner than this is a pen's, and keeps its width at any size. Of that width, `OUTLINE` is the theme's.
const WIDEST_PEN: f64 = 8.0;
const OUTLINE: f64 = 5.5;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/art");

pub(super) struct Prop {
    /// What `currentColor` is unless it is tinted.
    own_tint: Color,
    shapes: Vec<Shape>,
}

struct Shape {
    outline: BezPath,
    /// Each with its opacity.
    fill: Option<(Color, f64)>,
    stroke: Option<(Color, f64)>,
    width: f64,
}

impl Prop {
    /// By its path in `art/`, without the ending.
    pub fn named(name: &str) -> Option<&'static Self> {
        type Entry = (&'static str, OnceLock<Option<Prop>>);
        static ALL: LazyLock<HashMap<String, Entry>> = LazyLock::new(|| {
            let entry = |file: &'static include_dir::File<'_>| {
                let name = file.path().with_extension("").to_string_lossy().replace('\\', "/");
                Some((name, (file.contents_utf8()?, OnceLock::new())))
            };
            FILES.dirs().flat_map(Dir::files).filter_map(entry).collect()
        });
        let (text, prop) = ALL.get(name)?;
        prop.get_or_init(|| Self::parse(text)).as_ref()
    }

    fn parse(text: &str) -> Option<Self> {
        let marked = text.replace("currentColor", &TINT.to_string());
        let document = roxmltree::Document::parse(&marked).ok()?;
        let own_tint = Color::try_from(document.root_element().attribute("color")?.to_owned()).ok()?;
        let mut shapes = Vec::new();
        collect(usvg::Tree::from_xmltree(&document, &usvg::Options::default()).ok()?.root(), &mut shapes)?;
        Some(Self { own_tint, shapes })
    }

    /// Fills a disc, turned by `angle`.
    pub fn draw(&self, canvas: &mut Canvas, theme: &Theme, disc: Circle, angle: f64, tint: Option<Color>) {
        let scale = disc.radius / RADIUS;
        let place = Affine::translate(disc.center.to_vec2()) * rotation(angle) * Affine::scale(scale);
        let tint = tint.unwrap_or_else(|| theme.for_prop(self.own_tint));
        let color = |own: Color| if own == TINT { tint } else { theme.for_prop(own) };
        let shaded =
            |paint: Paint, opacity: f64| if opacity < 1.0 { paint.faint(opacity * theme.sizes.shading) } else { paint };
        for Shape { outline, fill: inside, stroke, width } in &self.shapes {
            let mut paint = inside.map_or(Paint::default(), |(own, opacity)| shaded(fill(color(own)), opacity));
            if let Some((own, opacity)) = *stroke {
                paint = if *width < WIDEST_PEN {
                    paint.edged(theme.as_line(color(own)), theme.sizes.outline * width / OUTLINE)
                } else {
                    paint.edged(color(own), width * scale)
                };
                paint = if inside.is_none() { shaded(paint, opacity) } else { paint };
            }
            canvas.path(&(place * outline), paint);
        }
    }
}

/// `None` for anything but shapes in plain colours.
fn collect(group: &usvg::Group, shapes: &mut Vec<Shape>) -> Option<()> {
    for node in group.children() {
        let path = match node {
            usvg::Node::Group(group) => {
                collect(group, shapes)?;
                continue;
            }
            usvg::Node::Path(path) => path,
            _ => return None,
        };
        let plain = |paint: &usvg::Paint, opacity: usvg::Opacity| match paint {
            usvg::Paint::Color(color) => Some((Color([color.red, color.green, color.blue]), f64::from(opacity.get()))),
            _ => None,
        };
        shapes.push(Shape {
            outline: outline(&path.data().clone().transform(path.abs_transform())?),
            fill: path.fill().and_then(|fill| plain(fill.paint(), fill.opacity())),
            stroke: path.stroke().and_then(|stroke| plain(stroke.paint(), stroke.opacity())),
            width: path.stroke().map_or(0.0, |stroke| stroke.width().get().into()),
        });
    }
    Some(())
}

fn outline(path: &tiny_skia::Path) -> BezPath {
    // The parser moves the corner of the view box to the origin. Its arcs differ from system to system in the last digit.
    let at = |point: tiny_skia::Point| {
        let [x, y] = [point.x, point.y].map(|length| (f64::from(length) * 20.0).round() / 20.0 - RADIUS);
        Point::new(x, y)
    };
    let element = |segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(at(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(at(to)),
        PathSegment::QuadTo(by, to) => PathEl::QuadTo(at(by), at(to)),
        PathSegment::CubicTo(first, second, to) => PathEl::CurveTo(at(first), at(second), at(to)),
        PathSegment::Close => PathEl::ClosePath,
    };
    path.segments().map(element).collect()
}

/// Draws a prop that the program names itself. The tests see that each is there.
pub(super) fn draw(canvas: &mut Canvas, theme: &Theme, name: &str, disc: Circle, angle: f64, tint: Option<Color>) {
    let prop = Prop::named(name);
    debug_assert!(prop.is_some(), "there is no prop `{name}`");
    if let Some(prop) = prop {
        prop.draw(canvas, theme, disc, angle, tint);
    }
}

impl Scene<'_> {
    pub(super) fn prop(&mut self, name: &str, disc: Circle, angle: f64, tint: Option<Color>) {
        draw(&mut self.canvas, self.theme, name, disc, angle, tint);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Look;

    #[test]
    fn every_file_is_a_prop_that_keeps_to_its_disc() {
        for file in FILES.dirs().flat_map(Dir::files) {
            let prop = Prop::parse(file.contents_utf8().unwrap()).unwrap_or_else(|| panic!("{:?}", file.path()));
            let ends = prop.shapes.iter().flat_map(|shape| shape.outline.iter()).filter_map(|it| it.end_point());
            let reach = ends.map(|end| end.to_vec2().length()).fold(0.0, f64::max);
            assert!((0.6 * RADIUS..1.35 * RADIUS).contains(&reach), "{:?} reaches {reach}", file.path());
        }
    }

    #[test]
    fn each_look_has_a_file_with_something_to_tint() {
        for look in Look::ALL {
            let prop = Prop::named(&format!("looks/{}", look.name())).unwrap_or_else(|| panic!("{look:?}"));
            assert!(prop.shapes.iter().any(|shape| shape.fill.is_some_and(|(color, _)| color == TINT)), "{look:?}");
        }
        assert_eq!(FILES.get_dir("looks").unwrap().files().count(), Look::ALL.len());
    }
}
