//! A display list as SVG.

use std::collections::{HashMap, HashSet};
use std::fmt::{Result, Write};

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Size};

use super::list::{Effect, Paint, Step};
use crate::text::{checksum, in_markup};

/// SVG units to a side.
pub(crate) const UNIT: f64 = 1000.0;

/// A number with no more digits than a picture can show.
fn short(number: f64, steps: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * steps).round() / steps + 0.0
}

fn units(length: f64) -> f64 {
    short(length * UNIT, 10.0)
}

/// A whole file that shows `frame` at `size`. `urls` has the address of each picture, by its name.
pub(super) fn file(steps: &[Step], frame: Rect, size: Size, unit: &str, urls: &HashMap<&str, String>) -> String {
    let [x, y, width, height] =
        [frame.x0, frame.y0, frame.width(), frame.height()].map(|length| short(length * UNIT, 1000.0));
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{}{unit}\" height=\"{}{unit}\" viewBox=\"{x} {y} {width} {height}\" stroke-linejoin=\"round\">\n",
        short(size.width, 1000.0),
        short(size.height, 1000.0),
    );
    let mut writer = Writer { svg, urls, defined: HashSet::new() };
    // Writing to a string cannot fail.
    let _ = writer.steps(steps);
    writer.svg + "</svg>\n"
}

struct Writer<'a> {
    svg: String,
    urls: &'a HashMap<&'a str, String>,
    /// The ids so far. Each always stands for the same thing.
    defined: HashSet<String>,
}

impl Writer<'_> {
    fn steps(&mut self, steps: &[Step]) -> Result {
        steps.iter().try_for_each(|step| match step {
            Step::Path(path, paint) => self.path(path, paint),
            Step::Picture(name, frame) => self.picture(name, *frame),
            Step::Group(effect, steps) => self.group(effect, steps),
            Step::Remark(text) => writeln!(self.svg, "<!-- {text} -->"),
        })
    }

    fn group(&mut self, effect: &Effect, steps: &[Step]) -> Result {
        match effect {
            Effect::None => return self.steps(steps),
            Effect::Shared(id) => {
                if self.defined.insert(id.clone()) {
                    writeln!(self.svg, "<defs><g id=\"{id}\">")?;
                    self.steps(steps)?;
                    writeln!(self.svg, "</g></defs>")?;
                }
                return writeln!(self.svg, "<use xlink:href=\"#{id}\"/>");
            }
            Effect::Transform(transform) => {
                let in_units = Affine::scale(UNIT) * *transform * Affine::scale(1.0 / UNIT);
                let [a, b, c, d, e, f] = in_units.as_coeffs().map(|number| short(number, 1e6));
                writeln!(self.svg, "<g transform=\"matrix({a} {b} {c} {d} {e} {f})\">")?;
            }
            Effect::Clip(outline) => {
                let mut data = String::new();
                path_data(&mut data, outline)?;
                let id = format!("clip-{:x}", checksum(data.as_bytes()));
                if self.defined.insert(id.clone()) {
                    writeln!(self.svg, "<clipPath id=\"{id}\"><path d=\"{data}\"/></clipPath>")?;
                }
                writeln!(self.svg, "<g clip-path=\"url(#{id})\">")?;
            }
            Effect::Crisp => writeln!(self.svg, "<g shape-rendering=\"crispEdges\">")?,
            Effect::Label(text) => write!(self.svg, "<g role=\"img\" aria-label=\"{}\">", in_markup(text))?,
        }
        self.steps(steps)?;
        writeln!(self.svg, "</g>")
    }

    fn picture(&mut self, name: &str, frame: Rect) -> Result {
        let [x, y, width, height] = [frame.x0, frame.y0, frame.width(), frame.height()].map(units);
        let url = &self.urls[name];
        writeln!(
            self.svg,
            "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" preserveAspectRatio=\"none\" xlink:href=\"{url}\"/>"
        )
    }

    fn path(&mut self, path: &BezPath, paint: &Paint) -> Result {
        let svg = &mut self.svg;
        svg.push_str("<path d=\"");
        path_data(svg, path)?;
        match paint.fill {
            Some(color) => write!(svg, "\" fill=\"{color}\"")?,
            None => svg.push_str("\" fill=\"none\""),
        }
        if let Some((color, width)) = paint.stroke {
            let cap = if paint.has_square_ends { "" } else { " stroke-linecap=\"round\"" };
            write!(svg, " stroke=\"{color}\" stroke-width=\"{}\"{cap}", units(width))?;
        }
        if let Some([on, off]) = paint.dash {
            write!(svg, " stroke-dasharray=\"{} {}\"", units(on), units(off))?;
        }
        // Plain `opacity` would make each shape a layer of its own, which is slow.
        for (part, opacity) in ["fill", "stroke"].into_iter().zip(paint.opacities()).filter(|(_, it)| *it < 1.0) {
            write!(svg, " {part}-opacity=\"{opacity}\"")?;
        }
        writeln!(svg, "/>")
    }
}

fn path_data(svg: &mut String, path: &BezPath) -> Result {
    for element in path.elements() {
        let (letter, points): (char, &[Point]) = match *element {
            PathEl::MoveTo(to) => ('M', &[to]),
            PathEl::LineTo(to) => ('L', &[to]),
            PathEl::QuadTo(control, to) => ('Q', &[control, to]),
            PathEl::CurveTo(first, second, to) => ('C', &[first, second, to]),
            PathEl::ClosePath => ('Z', &[]),
        };
        svg.push(letter);
        for (index, point) in points.iter().enumerate() {
            write!(svg, "{}{} {}", if index == 0 { "" } else { " " }, units(point.x), units(point.y))?;
        }
    }
    Ok(())
}
