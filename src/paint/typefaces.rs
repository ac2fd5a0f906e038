//! The faces that text can be set in, and which letters each has.

use std::sync::LazyLock;

use rustybuzz::ttf_parser::{RawFace, Tag};
use rustybuzz::{Face, Variation};

use crate::model::Fonts;

/// The tables whose damage would garble letters or make the shaper panic. Editors often leave the other sums stale.
const SUMMED_TABLES: [&[u8; 4]; 11] =
    [b"cmap", b"glyf", b"loca", b"hmtx", b"CFF ", b"CFF2", b"GDEF", b"GSUB", b"GPOS", b"morx", b"kerx"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

/// Why a file cannot be used as a font.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FontFault {
    #[error("it is a WOFF font, which is packed for web pages")]
    Woff,
    #[error("it is not a TrueType or OpenType font, or is damaged")]
    NotAFont,
    #[error("it is cut short")]
    CutShort,
    #[error("it is damaged")]
    Damaged,
    #[error("it has no outlines of letters")]
    NoOutlines,
}

/// The bundled faces, and then those of the packs.
pub(super) struct Typefaces<'a> {
    bundled: [&'static Face<'static>; 2],
    brought: Vec<Face<'a>>,
}

impl<'a> Typefaces<'a> {
    pub fn new(weight: Weight, fonts: &'a Fonts) -> Self {
        static BUNDLED: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
            [dejavu::sans::regular(), dejavu::sans::bold()]
                .map(|bytes| Face::from_slice(bytes, 0).expect("the bundled font is whole"))
        });
        let [regular, bold] = &*BUNDLED;
        // Each weight has some letters that the other lacks.
        let (bundled, value) = if weight == Weight::Bold { ([bold, regular], 700.0) } else { ([regular, bold], 400.0) };
        let mut brought: Vec<Face<'a>> = fonts.iter().filter_map(|font| Face::from_slice(&font.bytes, 0)).collect();
        for face in &mut brought {
            // A variable font is often at its thinnest unless it is told otherwise.
            face.set_variations(&[Variation { tag: Tag::from_bytes(b"wght"), value }]);
        }
        Self { bundled, brought }
    }

    pub fn get(&self, index: usize) -> &Face<'a> {
        self.bundled.get(index).copied().unwrap_or_else(|| &self.brought[index - self.bundled.len()])
    }

    /// The index of the first face that has all of a text's letters.
    pub fn having(&self, text: &str) -> Option<usize> {
        let has = |face: &Face<'_>, letter| {
            face.glyph_index(letter).is_some_and(|glyph| glyph.0 != 0 && face.glyph_bounding_box(glyph).is_some())
        };
        let mut indexes = 0..self.bundled.len() + self.brought.len();
        indexes.find(|&index| text.chars().all(|letter| is_unseen(letter) || has(self.get(index), letter)))
    }
}

/// Whether a character leaves no ink: a space, or one that only steers joining, direction or the choice of a variant.
pub(super) fn is_unseen(letter: char) -> bool {
    letter.is_whitespace()
        || letter.is_control()
        || matches!(letter,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180b}'..='\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}

/// The letters of a text that no font has, each once. They are drawn as boxes.
pub(crate) fn missing_letters(text: &str, fonts: &Fonts) -> Vec<char> {
    if text.is_ascii() {
        return Vec::new();
    }
    let (faces, mut seen) = (Typefaces::new(Weight::Regular, fonts), foldhash::HashSet::default());
    let is_missing = |letter: &char| seen.insert(*letter) && faces.having(letter.encode_utf8(&mut [0; 4])).is_none();
    text.chars().filter(is_missing).collect()
}

/// Takes a font file. Of a collection, the first face is used.
pub(crate) fn read_font(bytes: Vec<u8>) -> Result<Fonts, FontFault> {
    if bytes.starts_with(b"wOF") {
        return Err(FontFault::Woff);
    }
    for record in RawFace::parse(&bytes, 0).map_err(|_| FontFault::NotAFont)?.table_records {
        let table = bytes.get(record.offset as usize..).and_then(|rest| rest.get(..record.length as usize));
        let table = table.ok_or(FontFault::CutShort)?;
        if SUMMED_TABLES.contains(&&record.tag.to_bytes()) && table_sum(table) != record.check_sum {
            return Err(FontFault::Damaged);
        }
    }
    let face = Face::from_slice(&bytes, 0).filter(|face| face.tables().cmap.is_some()).ok_or(FontFault::NotAFont)?;
    let tables = face.tables();
    if tables.glyf.is_none() && tables.cff.is_none() && tables.cff2.is_none() {
        return Err(FontFault::NoOutlines);
    }
    Ok(Fonts::of_file(bytes))
}

/// OpenType's checksum.
fn table_sum(table: &[u8]) -> u32 {
    let (words, rest) = table.as_chunks();
    let mut last = [0; 4];
    last[..rest.len()].copy_from_slice(rest);
    words.iter().chain([&last]).map(|&word| u32::from_be_bytes(word)).fold(0, u32::wrapping_add)
}
