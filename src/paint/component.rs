//! The sides of counters, cards and overlays.

use kurbo::{Affine, Circle, Point, Rect, Shape as _, Size};

use super::canvas::{Canvas, fill, stroke};
use super::document::Role;
use super::lettering::{Lettering, Weight};
use super::marks::draw_look;
use super::{Art, OVERSCAN, Theme, back, painted};
use crate::language::Language;
use crate::model::{Blank, Color, Component, ComponentFace, Fonts, Picture, TILE_MM};

/// From the rim to the line that frames a plain ground, and from that to what stands on it, in sides.
const FRAME_INSET: f64 = 1.6 / TILE_MM;
const PADDING: f64 = 0.9 / TILE_MM;
/// Of the height, where a picture has a text under it.
const PICTURE_SHARE: f64 = 0.62;
/// In font sizes.
const LINE_HEIGHT: f64 = 1.22;
/// A text with more words than this is read as a sentence: regular, and no larger than `SENTENCE_FONT`.
const MOST_LABEL_WORDS: usize = 3;
const SENTENCE_FONT: f64 = 3.8 / TILE_MM;
const SHRINKING: f64 = 0.94;
/// Mirror images overlap their picture by this much, so that no seam shows.
const SEAM: f64 = 0.004;

#[derive(Clone, Copy)]
pub(crate) struct ComponentStyle<'a> {
    pub theme: &'a Theme,
    pub fonts: &'a Fonts,
    pub language: &'a Language,
    /// How far the ground runs on past the rim, in sides.
    pub bleed: f64,
}

impl ComponentStyle<'_> {
    pub fn front(self, component: &Component) -> Art {
        self.side(component.blank(), Some(&component.front)).finish(component.blank(), self.bleed)
    }

    /// As a tile's back is, it must be placed with a transform that mirrors.
    pub fn back(self, component: &Component) -> Art {
        let (blank, mut canvas) = (component.blank(), Canvas::default());
        let unmirror = Affine::translate((blank.size().width, 0.0)) * Affine::FLIP_X;
        canvas.add(super::Effect::Transform(unmirror), self.side(blank, component.back.as_ref()));
        canvas.finish(blank, self.bleed)
    }

    fn side(self, blank: Blank, face: Option<&ComponentFace>) -> Canvas {
        let (mut canvas, whole) = (Canvas::default(), blank.size().to_rect());
        let Some(face) = face else {
            back::on_card(&mut canvas, whole.size(), self.theme, self.bleed);
            return canvas;
        };
        let colors = &self.theme.colors;
        let ground = face.color.map_or(colors.plaster, |color| self.theme.as_tint(color));
        let ink = if is_dark(ground) { Color::WHITE } else { colors.outline };
        canvas.rect(whole.inset(self.bleed + OVERSCAN), fill(ground));
        match &face.image {
            Some(image) => self.cover(&mut canvas, image, whole),
            None => canvas.polygon(&blank.outset(-FRAME_INSET), stroke(ground.mix(ink, 0.45), 0.007)),
        }
        let room = whole.inset(-FRAME_INSET - PADDING);
        let text = face.text.as_ref().map(|text| self.language.say(text));
        let has_picture = face.icon.is_some() || face.look.is_some();
        // In a circle, a box of this share of the diameter keeps its corners inside.
        let within = |share: f64| match blank {
            Blank::Round(_) => Rect::from_center_size(room.center(), room.size() * share),
            _ => room,
        };
        let (mut for_picture, mut for_text) = (within(0.9), within(0.76));
        if has_picture && text.is_some() {
            let border = for_text.y0 + f64::min(PICTURE_SHARE * for_text.height(), 0.8 * for_text.width());
            (for_picture.y1, for_text.y0) = (border, border);
        }
        match (&face.icon, face.look) {
            (Some(icon), _) => painted::icon(&mut canvas, icon, within(0.8).intersect(for_picture)),
            (None, Some((look, tint))) => {
                let disc = Circle::new(for_picture.center(), for_picture.size().min_side() / 2.0);
                draw_look(&mut canvas, self.theme, look, disc, tint);
            }
            (None, None) => {}
        }
        if let Some(text) = text {
            self.letter(&mut canvas, &text, for_text, ink, face.image.as_ref().map(|_| ground));
        }
        canvas
    }

    /// A painting over all of a face, with its mirror images for bleed.
    fn cover(self, canvas: &mut Canvas, image: &Picture, whole: Rect) {
        let mut face = Canvas::default();
        face.clipped(&crate::geometry::convex::corners(whole), |face| face.picture(image, whole, Role::Painting));
        let face = face.finish(Blank::Rectangle(whole.size()), 0.0);
        let id = format!("piece-{:x}-{:.4}-{:.4}", image.fingerprint, whole.width(), whole.height());
        let mirrors = |length: f64| [(-1.0, 2.0 * SEAM), (-1.0, 2.0 * (length - SEAM)), (1.0, 0.0)];
        let first = if self.bleed > 0.0 { 0 } else { 2 };
        for (across, x) in &mirrors(whole.width())[first..] {
            for (down, y) in &mirrors(whole.height())[first..] {
                let placed = |canvas: &mut Canvas| canvas.art(super::Effect::Shared(id.clone()), &face);
                canvas.transformed(Affine::new([*across, 0.0, 0.0, *down, *x, *y]), placed);
            }
        }
    }

    /// Centred lines, as large as fit. On a painting they get a `halo`.
    fn letter(self, canvas: &mut Canvas, text: &str, room: Rect, ink: Color, halo: Option<Color>) {
        let is_sentence = text.split_whitespace().count() > MOST_LABEL_WORDS;
        let weight = if is_sentence { Weight::Regular } else { Weight::Bold };
        let set = |line: &str| Lettering::new(line, weight, self.fonts);
        let widest = text.lines().map(|line| set(line).width).fold(0.0, f64::max);
        let columns = text.lines().map(textwrap::core::display_width).max().unwrap_or(1) as f64;
        let largest = f64::min(room.height() / LINE_HEIGHT, 0.5 * room.width() + 0.1);
        let mut size = if is_sentence { largest.min(SENTENCE_FONT) } else { largest };
        let lines = loop {
            let fitting = (room.width() / size * columns / widest) as usize;
            // A word that is too long makes the text smaller, but in a script without spaces it must be broken.
            let options = textwrap::Options::new(fitting.max(1)).break_words(text.chars().any(is_wide));
            let lines = Vec::from_iter(textwrap::wrap(text, options).iter().map(|line| set(line)));
            let needed =
                Size::new(lines.iter().map(|line| line.width).fold(0.0, f64::max), lines.len() as f64 * LINE_HEIGHT);
            if needed.width * size <= room.width() && needed.height * size <= room.height() {
                break lines;
            }
            size *= SHRINKING;
        };
        let top = room.center().y - size * LINE_HEIGHT * (lines.len() as f64 - 1.0) / 2.0;
        for paint in halo.map(|halo| stroke(halo, 0.22 * size)).into_iter().chain([fill(ink)]) {
            for (row, line) in lines.iter().enumerate().filter(|(_, line)| line.outline.bounding_box().area() > 0.0) {
                let middle = Point::new(room.center().x, top + size * LINE_HEIGHT * row as f64);
                line.draw_centred(canvas, middle, size, room.width(), paint);
            }
        }
    }
}

fn is_wide(letter: char) -> bool {
    unicode_width::UnicodeWidthChar::width(letter) == Some(2)
}

fn is_dark(Color([red, green, blue]): Color) -> bool {
    299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) < 125_000
}
