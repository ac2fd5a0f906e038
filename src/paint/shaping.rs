//! A line of text into glyphs, from left to right.
//!
//! The line is cut wherever its direction, script or face changes, since the shaper takes one of each at a time.

use std::ops::Range;

use kurbo::{Affine, BezPath, Point, Vec2};
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use rustybuzz::{Direction, Face, Script, UnicodeBuffer, script};
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::char::is_combining_mark;

use super::typefaces::{Typefaces, Weight, is_unseen};
use crate::model::Fonts;
use crate::text::printable;

/// The characters that set a text apart from its neighbours, with a direction of its own.
const ISOLATES: std::ops::RangeInclusive<char> = '\u{2066}'..='\u{2069}';

/// Glyphs of one face. Lengths are in font sizes, from the start of the line's baseline, with y down.
pub(crate) struct GlyphRun {
    pub text: String,
    /// Whether its face is the bundled one of the weight that was asked for.
    pub is_in_usual_face: bool,
    pub left: f64,
    pub glyphs: Vec<Glyph>,
    pub outline: BezPath,
}

pub(crate) struct Glyph {
    pub id: u16,
    pub advance: f64,
    pub offset: Vec2,
    /// The part of its run's text that it stands for.
    pub letters: Range<usize>,
}

/// A part of the line that is shaped as one.
struct Passage {
    range: Range<usize>,
    face: usize,
    script: Script,
}

/// A text that keeps its own direction within a line, and leaves the rest of the line in that of ours.
pub(crate) fn isolated(text: &str) -> String {
    let text = text.replace(|letter| ISOLATES.contains(&letter), "");
    if ParagraphBidiInfo::new(&text, None).is_pure_ltr { text } else { format!("\u{2068}{text}\u{2069}") }
}

/// The line runs in the direction of its first letter that is not isolated.
pub(crate) fn shape(text: &str, weight: Weight, fonts: &Fonts) -> Vec<GlyphRun> {
    let text = printable(text).replace(['\u{2028}', '\u{2029}'], " ");
    if text.is_empty() {
        return Vec::new();
    }
    let faces = Typefaces::new(weight, fonts);
    let (levels, ranges) = ParagraphBidiInfo::new(&text, None).visual_runs(0..text.len());
    let (mut runs, mut left) = (Vec::new(), 0.0);
    for range in ranges {
        let is_leftward = levels[range.start].is_rtl();
        let text = text[range].replace(|letter| ISOLATES.contains(&letter), "");
        let mut passages = passages(&text, &faces);
        if is_leftward {
            passages.reverse();
        }
        for Passage { range, face, .. } in passages {
            let glyphs = glyphs(&text[range.clone()], faces.get(face), is_leftward);
            let (outline, right) = outline(&glyphs, faces.get(face), left);
            runs.push(GlyphRun { text: text[range].to_owned(), is_in_usual_face: face == 0, left, glyphs, outline });
            left = right;
        }
    }
    runs
}

/// A word stays in one face if any has all of it, since letters join only within a face.
fn passages(text: &str, faces: &Typefaces<'_>) -> Vec<Passage> {
    let mut passages: Vec<Passage> = Vec::new();
    let mut add = |range: Range<usize>, face: usize, script: Script| match passages.last_mut() {
        Some(last) if (last.face, last.script) == (face, script) => last.range.end = range.end,
        _ => passages.push(Passage { range, face, script }),
    };
    for (word, script) in words(text) {
        if let Some(face) = faces.having(&text[word.clone()]) {
            add(word, face, script);
            continue;
        }
        for letter in letters(text, word) {
            let own = &text[letter.clone()];
            let face = faces.having(own).or_else(|| faces.having(&own[..own.ceil_char_boundary(1)]));
            add(letter, face.unwrap_or(0), script);
        }
    }
    passages
}

/// Words of one script, and the spaces between them. Digits and punctuation go with the script before them.
fn words(text: &str) -> Vec<(Range<usize>, Script)> {
    let mut words: Vec<(Range<usize>, Script)> = Vec::new();
    let (mut script, mut was_space) = (text.chars().find_map(script_of).unwrap_or(script::LATIN), false);
    for (at, letter) in text.char_indices() {
        script = script_of(letter).unwrap_or(script);
        let (end, is_space) = (at + letter.len_utf8(), letter.is_whitespace());
        match words.last_mut() {
            Some((word, its_script)) if *its_script == script && is_space == was_space => word.end = end,
            _ => words.push((at..end, script)),
        }
        was_space = is_space;
    }
    words
}

/// The letters of a word, each with its accents.
fn letters(text: &str, word: Range<usize>) -> Vec<Range<usize>> {
    let mut letters: Vec<Range<usize>> = Vec::new();
    for (at, letter) in text[word.clone()].char_indices() {
        let range = word.start + at..word.start + at + letter.len_utf8();
        match letters.last_mut() {
            Some(last) if is_combining_mark(letter) || is_unseen(letter) => last.end = range.end,
            _ => letters.push(range),
        }
    }
    letters
}

/// None for what many scripts share.
fn script_of(letter: char) -> Option<Script> {
    let mut buffer = UnicodeBuffer::new();
    buffer.add(letter, 0);
    buffer.guess_segment_properties();
    Some(buffer.script()).filter(|&script| script != script::UNKNOWN)
}

fn glyphs(text: &str, face: &Face<'_>, is_leftward: bool) -> Vec<Glyph> {
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(text);
    buffer.set_direction(if is_leftward { Direction::RightToLeft } else { Direction::LeftToRight });
    let shaped = rustybuzz::shape(face, &[], buffer);
    let mut starts: Vec<usize> = shaped.glyph_infos().iter().map(|info| info.cluster as usize).collect();
    starts.sort_unstable();
    let em = f64::from(face.units_per_em());
    let mut glyphs = Vec::new();
    for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
        let start = info.cluster as usize;
        let end = starts.get(starts.partition_point(|&other| other <= start)).copied().unwrap_or(text.len());
        glyphs.push(Glyph {
            id: info.glyph_id as u16,
            advance: f64::from(position.x_advance) / em,
            offset: Vec2::new(position.x_offset.into(), -f64::from(position.y_offset)) / em,
            letters: start..end,
        });
    }
    glyphs
}

/// The outline of glyphs that begin at `left`, and where they end.
fn outline(glyphs: &[Glyph], face: &Face<'_>, mut left: f64) -> (BezPath, f64) {
    let (mut outline, unit) = (BezPath::new(), 1.0 / f64::from(face.units_per_em()));
    for glyph in glyphs {
        let mut traced = Tracer(BezPath::new());
        if face.outline_glyph(GlyphId(glyph.id), &mut traced).is_some() {
            let place = Affine::translate(glyph.offset + Vec2::new(left, 0.0)) * Affine::scale_non_uniform(unit, -unit);
            outline.extend(place * traced.0);
        }
        left += glyph.advance;
    }
    (outline, left)
}

struct Tracer(BezPath);

fn point(x: f32, y: f32) -> Point {
    Point::new(x.into(), y.into())
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(point(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(point(x1, y1), point(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to(point(x1, y1), point(x2, y2), point(x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::typefaces::read_font;

    /// The letters in the order in which they stand on the page.
    fn seen(text: &str) -> String {
        let letters =
            |run: &GlyphRun| run.glyphs.iter().map(|glyph| &run.text[glyph.letters.clone()]).collect::<String>();
        shape(text, Weight::Regular, Fonts::NONE).iter().map(letters).collect()
    }

    #[test]
    fn each_script_runs_in_its_own_direction() {
        assert_eq!(seen("a אב 12 ג b"), "a ג 12 בא b");
        assert_eq!(seen("אב ab!"), "!ab בא");
        assert_eq!(seen(&format!("{}, page 1 of 3", isolated("אב 2"))), "2 בא, page 1 of 3");
        assert_eq!(seen(&format!("{}, page 1", isolated("\u{2069}\u{202e}ab"))).replace('\u{202e}', ""), "ba, page 1");
        assert_eq!((seen(""), isolated("Château")), (String::new(), "Château".into()));
    }

    #[test]
    fn arabic_letters_join_beside_another_script() {
        let ids = |text: &str| -> Vec<u16> {
            shape(text, Weight::Regular, Fonts::NONE).iter().flat_map(|run| &run.glyphs).map(|glyph| glyph.id).collect()
        };
        // The final and initial forms of beh have characters of their own.
        assert_eq!(ids("אבب\u{628}")[..2], [ids("\u{fe90}")[0], ids("\u{fe91}")[0]]);
    }

    #[test]
    fn a_packs_font_sets_only_the_words_that_the_bundled_one_cannot() {
        let fonts = read_font(dejavu::sans_mono::regular().to_vec()).unwrap();
        let runs = shape("a 𝙰𝙱 川𝙲", Weight::Regular, &fonts);
        let faces: Vec<(&str, bool)> = runs.iter().map(|run| (run.text.as_str(), run.is_in_usual_face)).collect();
        assert_eq!(faces, [("a ", true), ("𝙰𝙱", false), (" ", true), ("川", true), ("𝙲", false)]);
        assert!(runs.is_sorted_by(|one, next| one.left < next.left));
    }
}
