//! Files of another kind, given where text is wanted.

use std::io::Cursor;

use encoding_rs::Encoding;
use infer::MatcherType;
use zip::ZipArchive;

use crate::diag::{Code, Diagnostic, FileId, Span};
use crate::text::fold;

/// How much of a file is looked at to tell text from data.
const SAMPLE: usize = 1024;
/// Text may have a stray control character or two. Of compressed data, one byte in ten is one.
const MOST_CONTROLS: usize = 3;

/// What a file is, if it is no TOML and no XML for tiles.
pub(crate) enum Foreign {
    /// With the name of its format.
    Picture(String),
    Document(String),
    Archive(String),
    Zip,
    /// With all that can be said of it.
    Other(&'static str),
}

impl Foreign {
    pub fn of(name: &str, bytes: &[u8]) -> Option<Self> {
        let sample = &bytes[..bytes.len().min(SAMPLE)];
        if let Some(foreign) = Self::written_as_text(name, sample) {
            return Some(foreign);
        }
        // A signature may be two letters, with which a text could begin as well.
        let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        let is_data = sample.iter().filter(is_control).count() > MOST_CONTROLS;
        if !is_data || Encoding::for_bom(bytes).is_some() || is_unmarked_utf16(bytes) {
            return None;
        }
        let Some(kind) = infer::get(bytes) else { return Some(Self::Other("not text")) };
        Some(match (kind.matcher_type(), kind.extension()) {
            (MatcherType::Image, "jpg") => Self::Picture("JPEG".into()),
            (MatcherType::Image, "tif") => Self::Picture("TIFF".into()),
            (MatcherType::Image, "psd") => Self::Picture("Photoshop".into()),
            (MatcherType::Image, format) => Self::Picture(format.to_uppercase()),
            (MatcherType::Doc, "docx") => Self::Document("Word".into()),
            (MatcherType::Doc, "xlsx") => Self::Document("Excel".into()),
            (MatcherType::Doc, "odt" | "ods" | "odp") => Self::Document("LibreOffice".into()),
            (MatcherType::Doc, _) => Self::Document("Microsoft Office".into()),
            (_, "pdf") => Self::Document("PDF".into()),
            (_, "zip") => Self::zipped(bytes),
            (_, format @ ("7z" | "rar" | "tar" | "gz" | "bz2" | "xz" | "zst")) => Self::Archive(format.into()),
            (MatcherType::Font, _) => Self::Other("a font"),
            (MatcherType::Audio, _) => Self::Other("a sound recording"),
            (MatcherType::Video, _) => Self::Other("a video"),
            (MatcherType::App, "exe" | "elf" | "mach") => Self::Other("a program"),
            _ => Self::Other("not text"),
        })
    }

    /// Several formats are zip archives, and not every program writes their entries in the order that `infer` expects.
    fn zipped(bytes: &[u8]) -> Self {
        let Ok(archive) = ZipArchive::new(Cursor::new(bytes)) else { return Self::Zip };
        let known = [
            ("word/document.xml", Self::Document("Word".into())),
            ("xl/workbook.xml", Self::Document("Excel".into())),
            ("maindoc.xml", Self::Picture("Krita".into())),
        ];
        known.into_iter().find(|(entry, _)| archive.index_for_name(entry).is_some()).map_or(Self::Zip, |(_, kind)| kind)
    }

    fn written_as_text(name: &str, sample: &[u8]) -> Option<Self> {
        let is_markup = sample.strip_prefix("\u{feff}".as_bytes()).unwrap_or(sample).trim_ascii().starts_with(b"<");
        match fold(name).rsplit('.').next() {
            _ if sample.starts_with(b"%PDF-") => Some(Self::Document("PDF".into())),
            _ if sample.starts_with(br"{\rtf") => Some(Self::Document("rich text (RTF)".into())),
            Some("svg") if is_markup => Some(Self::Picture("SVG".into())),
            Some("html" | "htm") if is_markup => Some(Self::Other("a web page")),
            _ => None,
        }
    }

    /// It completes "this file is ...".
    pub fn noun(&self) -> String {
        match self {
            Self::Picture(format) => format!("a picture, in the {format} format"),
            Self::Document(format) => format!("a document, in the {format} format"),
            Self::Archive(format) => format!("an archive, in the {format} format"),
            Self::Zip => "a zip archive, as a JCloisterZone add-on is".into(),
            Self::Other(what) => what.to_string(),
        }
    }

    pub(super) fn diagnostic(&self, file: FileId) -> Diagnostic {
        let help = match self {
            Self::Picture(_) => {
                "to put it on a tile, name it as that tile's `image`; for that or for `import`, save it as a PNG or JPEG"
            }
            Self::Document(format) if format == "PDF" => {
                "if it shows tiles, save its pages as PNG or JPEG at 300 dpi, and give those to `import`"
            }
            Self::Document(_) => "if you wrote the tiles in it, copy its text into a plain text file",
            Self::Archive(_) => "unpack it, and give the folder that comes out",
            Self::Zip => "unpack a copy whose name ends in .zip, and give the folder that comes out",
            Self::Other(_) => "check that you have named the right file",
        };
        Diagnostic::new(Code::Syntax, Span::top_of(file), format!("this file is {}", self.noun()))
            .help("packs, boards and themes are text in .toml files, and `import` reads pictures, .xml files and .jca add-ons")
            .help(help)
    }
}

/// TOML and XML begin with ASCII, in which every other byte of UTF-16 is zero.
pub(super) fn is_unmarked_utf16(bytes: &[u8]) -> bool {
    let (&[0, first, 0, second, ..] | &[first, 0, second, 0, ..]) = bytes else { return false };
    [first, second].iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
}
