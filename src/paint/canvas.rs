//! Writing SVG.

use std::fmt::Write;

use kurbo::{Affine, BezPath, Circle, PathEl, Point, Rect, Size, Vec2};

use super::document::{Document, PlacedPicture, PlacedPictures, Role};
use crate::geometry::{Region, convex, rotation};
use crate::model::{Color, Picture, Shape};

/// SVG units to a side.
pub(crate) const UNIT: f64 = 1000.0;
/// Props are drawn in their own units, in which their disc has this radius.
const PROP_RADIUS: f64 = 100.0;

/// A finished face or back. It paints a little past its bleed, and is cut when it is placed.
#[derive(Debug, Clone)]
pub(crate) struct Art {
    body: String,
    pub pictures: PlacedPictures,
    pub shape: Shape,
    pub bleed: f64,
}

impl Art {
    /// What it covers with its bleed, in sides.
    pub fn frame(&self) -> Rect {
        let reach = self.bleed + super::OVERSCAN;
        self.shape.size().to_rect().inflate(reach, reach)
    }

    /// Its whole frame.
    pub fn to_document(&self) -> Document {
        let mut canvas = Canvas::default();
        canvas.art(self);
        canvas.into_document(self.frame(), self.frame().size() * UNIT, "")
    }

    /// From the coordinates of [`Self::to_document`] to the tile's own.
    pub fn tree_to_tile(&self) -> Affine {
        Affine::translate(self.frame().origin().to_vec2()) * Affine::scale(1.0 / UNIT)
    }

    /// An SVG file of the tile without its bleed. `size` is one side's length, with `unit` after it.
    pub fn to_svg(&self, size: f64, unit: &str) -> Document {
        let frame = self.shape.size().to_rect();
        let mut canvas = Canvas::default();
        canvas.cut_out(self, "rim");
        canvas.into_document(frame, frame.size() * size, unit)
    }
}

/// How a shape is painted.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Paint {
    fill: Option<Color>,
    stroke: Option<(Color, f64)>,
    opacity: Option<f64>,
    dash: Option<[f64; 2]>,
    has_square_ends: bool,
}

pub(crate) fn fill(color: Color) -> Paint {
    Paint { fill: Some(color), ..Paint::default() }
}

pub(crate) fn stroke(color: Color, width: f64) -> Paint {
    Paint::default().edged(color, width)
}

impl Paint {
    pub fn edged(self, color: Color, width: f64) -> Self {
        Self { stroke: Some((color, width)).filter(|_| width > 0.0), ..self }
    }

    pub fn faint(self, opacity: f64) -> Self {
        Self { opacity: Some(opacity), ..self }
    }

    pub fn dashed(self, on: f64, off: f64) -> Self {
        Self { dash: Some([on, off]), ..self.cut_square() }
    }

    pub fn cut_square(self) -> Self {
        Self { has_square_ends: true, ..self }
    }
}

/// A number with no more digits than a picture can show.
fn short(number: f64, steps: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * steps).round() / steps + 0.0
}

pub(crate) fn open_line(points: &[Point]) -> BezPath {
    points
        .iter()
        .enumerate()
        .map(|(index, &point)| if index == 0 { PathEl::MoveTo(point) } else { PathEl::LineTo(point) })
        .collect()
}

pub(crate) fn closed_line(points: &[Point]) -> BezPath {
    open_line(points).into_iter().chain([PathEl::ClosePath]).collect()
}

pub(crate) fn disc_path(disc: Circle) -> BezPath {
    /// The length of handle with which a cubic curve comes closest to a quarter of a circle.
    const ARM: f64 = 0.551915024494;
    let on_disc = |offset: Vec2| disc.center + offset * disc.radius;
    let (mut path, mut from) = (BezPath::new(), Vec2::new(1.0, 0.0));
    path.move_to(on_disc(from));
    for _ in 0..4 {
        let to = from.turn_90();
        path.curve_to(on_disc(from + to * ARM), on_disc(to + from * ARM), on_disc(to));
        from = to;
    }
    path.close_path();
    path
}

pub(crate) fn region_path(region: &Region) -> BezPath {
    region.rings().flat_map(|ring| closed_line(&ring.collect::<Vec<_>>())).collect()
}

/// SVG in the making. Positions and widths are given in sides.
#[derive(Debug, Default)]
pub(crate) struct Canvas {
    svg: String,
    pictures: PlacedPictures,
}

impl Canvas {
    pub fn finish(self, shape: Shape, bleed: f64) -> Art {
        Art { body: self.svg, pictures: self.pictures, shape, bleed }
    }

    /// A whole SVG file that shows `frame` at `size`, in `unit`s such as "mm".
    pub fn into_document(self, frame: Rect, size: Size, unit: &str) -> Document {
        let [x, y, width, height] =
            [frame.x0, frame.y0, frame.width(), frame.height()].map(|length| short(length * UNIT, 1000.0));
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{}{unit}\" height=\"{}{unit}\" viewBox=\"{x} {y} {width} {height}\" stroke-linejoin=\"round\">\n{}</svg>\n",
            short(size.width, 1000.0),
            short(size.height, 1000.0),
            self.svg,
        );
        Document { svg, pictures: self.pictures, side: size.width / frame.width() }
    }

    /// Adds markup that is already escaped.
    pub fn markup(&mut self, markup: std::fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = self.svg.write_fmt(markup);
    }

    fn path_data(&mut self, path: &BezPath) {
        for element in path.elements() {
            let (letter, points): (char, &[Point]) = match *element {
                PathEl::MoveTo(to) => ('M', &[to]),
                PathEl::LineTo(to) => ('L', &[to]),
                PathEl::QuadTo(control, to) => ('Q', &[control, to]),
                PathEl::CurveTo(first, second, to) => ('C', &[first, second, to]),
                PathEl::ClosePath => ('Z', &[]),
            };
            self.svg.push(letter);
            for (index, point) in points.iter().enumerate() {
                let gap = if index == 0 { "" } else { " " };
                self.markup(format_args!("{gap}{} {}", short(point.x * UNIT, 10.0), short(point.y * UNIT, 10.0)));
            }
        }
    }

    /// Ends a `<path d="...`. `scale` turns the paint's widths into the units in force.
    fn end_path(&mut self, paint: Paint, scale: f64) {
        match paint.fill {
            Some(color) => self.markup(format_args!("\" fill=\"{color}\"")),
            None => self.svg.push_str("\" fill=\"none\""),
        }
        if let Some((color, width)) = paint.stroke {
            let cap = if paint.has_square_ends { "" } else { " stroke-linecap=\"round\"" };
            self.markup(format_args!(" stroke=\"{color}\" stroke-width=\"{}\"{cap}", short(width * scale, 10.0)));
        }
        if let Some([on, off]) = paint.dash {
            self.markup(format_args!(" stroke-dasharray=\"{} {}\"", short(on * scale, 10.0), short(off * scale, 10.0)));
        }
        if let Some(opacity) = paint.opacity {
            // Plain `opacity` would make each shape a layer of its own, which is slow.
            self.markup(format_args!(
                " {}-opacity=\"{}\"",
                if paint.fill.is_some() { "fill" } else { "stroke" },
                short(opacity, 100.0)
            ));
        }
        self.svg.push_str("/>\n");
    }

    pub fn path(&mut self, path: &BezPath, paint: Paint) {
        if !path.is_empty() && paint.opacity != Some(0.0) && (paint.fill.is_some() || paint.stroke.is_some()) {
            self.svg.push_str("<path d=\"");
            self.path_data(path);
            self.end_path(paint, UNIT);
        }
    }

    pub fn line(&mut self, points: &[Point], paint: Paint) {
        self.path(&open_line(points), paint);
    }

    pub fn polygon(&mut self, points: &[Point], paint: Paint) {
        self.path(&closed_line(points), paint);
    }

    pub fn rect(&mut self, rect: Rect, paint: Paint) {
        self.polygon(&convex::corners(rect), paint);
    }

    pub fn region(&mut self, region: &Region, paint: Paint) {
        self.path(&region_path(region), paint);
    }

    pub fn disc(&mut self, disc: Circle, paint: Paint) {
        self.path(&disc_path(disc), paint);
    }

    /// Draws with `transform`, which is in sides, applied.
    pub fn transformed(&mut self, transform: Affine, draw: impl FnOnce(&mut Self)) {
        let in_units = Affine::scale(UNIT) * transform * Affine::scale(1.0 / UNIT);
        let [a, b, c, d, e, f] = in_units.as_coeffs().map(|number| short(number, 1e6));
        self.markup(format_args!("<g transform=\"matrix({a} {b} {c} {d} {e} {f})\">\n"));
        draw(self);
        self.svg.push_str("</g>\n");
    }

    /// Draws only inside `outline`. `id` must be unique in the document, or always stand for the same outline.
    pub fn clipped(&mut self, id: &str, outline: &[Point], draw: impl FnOnce(&mut Self)) {
        self.begin_clip(id, &closed_line(outline));
        draw(self);
        self.end_clip();
    }

    pub fn begin_clip(&mut self, id: &str, outline: &BezPath) {
        self.markup(format_args!("<clipPath id=\"{id}\"><path d=\""));
        self.path_data(outline);
        self.markup(format_args!("\"/></clipPath>\n<g clip-path=\"url(#{id})\">\n"));
    }

    pub fn end_clip(&mut self) {
        self.svg.push_str("</g>\n");
    }

    /// Places a tile's art, with its bleed.
    pub fn art(&mut self, art: &Art) {
        self.svg.push_str(&art.body);
        self.pictures.extend(art.pictures.clone());
    }

    /// Places a tile's art, cut to its rim.
    pub fn cut_out(&mut self, art: &Art, id: &str) {
        self.clipped(id, &art.shape.outline(), |canvas| canvas.art(art));
    }

    /// Draws a prop to fill a disc, turned by `angle`.
    pub fn prop(&mut self, disc: Circle, angle: f64, draw: impl FnOnce(&mut Pen<'_>)) {
        let scale = disc.radius * UNIT / PROP_RADIUS;
        let transform = Affine::translate(disc.center.to_vec2()) * rotation(angle) * Affine::scale(scale);
        self.transformed(transform, |canvas| draw(&mut Pen { canvas, scale }));
    }

    /// Places a designer's picture so that it fills a frame.
    pub fn picture(&mut self, picture: &Picture, frame: Rect, role: Role) {
        let placed = PlacedPicture { picture: picture.clone(), size: frame.size(), role };
        let [x, y, width, height] =
            [frame.x0, frame.y0, frame.width(), frame.height()].map(|length| short(length * UNIT, 10.0));
        let name = placed.name();
        self.markup(format_args!(
            "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" preserveAspectRatio=\"none\" xlink:href=\"{name}\"/>\n"
        ));
        self.pictures.insert(name, placed);
    }
}

/// Draws the shapes of one prop. Line widths are still in sides, so that small props keep their outlines.
pub(crate) struct Pen<'a> {
    canvas: &'a mut Canvas,
    scale: f64,
}

impl Pen<'_> {
    /// `data` is SVG path data, from -100 to 100.
    pub fn shape(&mut self, data: &str, paint: Paint) {
        if paint.opacity != Some(0.0) {
            self.canvas.markup(format_args!("<path d=\"{data}"));
            self.canvas.end_path(paint, UNIT / self.scale.max(1e-6));
        }
    }

    pub fn oval(&mut self, [x, y]: [i32; 2], [across, down]: [i32; 2], paint: Paint) {
        let data = format!(
            "M{} {y}a{across} {down} 0 1 0 {width} 0a{across} {down} 0 1 0 -{width} 0Z",
            x - across,
            width = 2 * across
        );
        self.shape(&data, paint);
    }
}
