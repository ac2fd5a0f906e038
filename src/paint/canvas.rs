//! Putting a display list together.

use kurbo::{Affine, BezPath, Circle, PathEl, Point, Rect, Size, Vec2};

use super::document::{Document, PlacedPicture, PlacedPictures, Role};
use super::list::{Effect, Step, Steps};
pub(crate) use super::list::{Paint, fill, stroke};
use crate::geometry::{Region, convex};
use crate::model::{Blank, Picture};

/// A finished face or back. It paints a little past its bleed, and is cut when it is placed.
#[derive(Debug, Clone)]
pub(crate) struct Art {
    pub steps: Steps,
    pub pictures: PlacedPictures,
    pub blank: Blank,
    pub bleed: f64,
}

impl Art {
    /// What it covers with its bleed, in sides.
    pub fn frame(&self) -> Rect {
        let reach = self.bleed + super::OVERSCAN;
        self.blank.size().to_rect().inflate(reach, reach)
    }

    /// The tile without its bleed. `size` is one side's length, with `unit` after it.
    pub fn to_svg(&self, size: f64, unit: &'static str) -> Document {
        let frame = self.blank.size().to_rect();
        let mut canvas = Canvas::default();
        canvas.cut_out(self);
        canvas.into_document(frame, frame.size() * size, unit)
    }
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

/// A picture in the making. Positions and widths are given in sides.
#[derive(Debug, Default)]
pub(crate) struct Canvas {
    steps: Vec<Step>,
    pictures: PlacedPictures,
}

impl Canvas {
    pub fn finish(self, blank: impl Into<Blank>, bleed: f64) -> Art {
        Art { steps: self.steps.into(), pictures: self.pictures, blank: blank.into(), bleed }
    }

    /// A whole file that shows `frame` at `size`, in `unit`s such as "mm".
    pub fn into_document(self, frame: Rect, size: Size, unit: &'static str) -> Document {
        Document { steps: self.steps, pictures: self.pictures, frame, size, unit }
    }

    pub fn remark(&mut self, text: &'static str) {
        self.steps.push(Step::Remark(text));
    }

    pub fn path(&mut self, path: &BezPath, paint: Paint) {
        if !path.is_empty() && paint.shows() {
            self.steps.push(Step::Path(path.clone(), paint));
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

    pub fn group(&mut self, effect: Effect, draw: impl FnOnce(&mut Self)) {
        let mut inner = Self::default();
        draw(&mut inner);
        self.add(effect, inner);
    }

    /// Lays another canvas over this one.
    pub fn add(&mut self, effect: Effect, other: Self) {
        match effect {
            Effect::None => self.steps.extend(other.steps),
            effect => self.steps.push(Step::Group(effect, other.steps.into())),
        }
        self.pictures.extend(other.pictures);
    }

    pub fn transformed(&mut self, transform: Affine, draw: impl FnOnce(&mut Self)) {
        self.group(Effect::Transform(transform), draw);
    }

    /// Draws only inside `outline`.
    pub fn clipped(&mut self, outline: &[Point], draw: impl FnOnce(&mut Self)) {
        self.group(Effect::Clip(closed_line(outline)), draw);
    }

    /// Places art, with its bleed.
    pub fn art(&mut self, effect: Effect, art: &Art) {
        self.steps.push(Step::Group(effect, art.steps.clone()));
        self.pictures.extend(art.pictures.clone());
    }

    /// Places a tile's art, cut to its rim.
    pub fn cut_out(&mut self, art: &Art) {
        self.art(Effect::Clip(closed_line(&art.blank.outline())), art);
    }

    /// Places a designer's picture so that it fills a frame.
    pub fn picture(&mut self, picture: &Picture, frame: Rect, role: Role) {
        let placed = PlacedPicture { picture: picture.clone(), size: frame.size(), role };
        self.steps.push(Step::Picture(placed.name(), frame));
        self.pictures.insert(placed.name(), placed);
    }
}
