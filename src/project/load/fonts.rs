//! A pack's font, and the texts that would be drawn with letters that no font has.

use super::Loader;
use crate::design::{CheckedPack, Symbol};
use crate::diag::{Code, Diagnostic, Sink, Span};
use crate::model::{Component, Fonts, Levels, Text};
use crate::paint::typefaces::{missing_letters, read_font};
use crate::syntax::WrittenPack;
use crate::text::words::{self, initials};
use crate::world::{Location, MAX_FILE_BYTES, path_error};

/// How many of the missing letters a message lists.
const MOST_LISTED: usize = 5;

impl Loader {
    pub(super) fn font(&mut self, path: &Text, folder: &Location) -> Result<Fonts, Diagnostic> {
        let file = folder.file_inside(path).map_err(|fault| {
            path_error(folder, path, fault, Code::UnknownName)
                .help("`font` is the path of a .ttf or .otf file, and not the name of an installed font")
        })?;
        self.files.insert(file.identity());
        let broken = |reason: String| {
            Diagnostic::new(Code::BadValue, path.span, format!("`{}` cannot be used as a font: {reason}", path.value))
                .help("copy a whole .ttf, .otf or .ttc file of at most 64 MB into the pack's folder")
        };
        let bytes = file.read().map_err(|error| broken(error.to_string()))?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(broken("it is too large".into()));
        }
        read_font(bytes.into_owned()).map_err(|fault| broken(fault.to_string()))
    }
}

/// A warning if a text has letters that no font has. `place` says where it is drawn.
pub(super) fn missing_glyphs(text: &str, span: Span, place: &str, fonts: &Fonts) -> Option<Diagnostic> {
    let missing = missing_letters(text, fonts);
    let mut listed: Vec<String> = missing.iter().take(MOST_LISTED).map(|letter| format!("`{letter}`")).collect();
    if missing.len() > MOST_LISTED {
        listed.push(words::counted(missing.len() - MOST_LISTED, "other"));
    }
    let boxes = match missing.len() {
        0 => return None,
        1 => "a box",
        _ => "boxes",
    };
    let message = format!("no font has {}, so {place} will show {boxes}", words::or(listed));
    let help =
        "copy a font that has these letters into the pack's folder, and name it under [pack]: font = \"my-font.ttf\"";
    Some(Diagnostic::new(Code::MissingGlyph, span, message).help(help))
}

/// Checks a pack's name, its symbol and its badges. Those of a required pack are that pack's concern.
pub(super) fn check_lettering(pack: &CheckedPack, written: &WrittenPack, diagnostics: &mut Sink) {
    let mut check = |text: &str, span, place| diagnostics.extend(missing_glyphs(text, span, place, &pack.fonts));
    check(&pack.about.name, written.name.as_ref().unwrap_or(&written.id).span, "the footer of each sheet");
    if let (Some(Symbol::Letters(letters)), Some(symbol)) = (&pack.symbol, &written.symbol) {
        check(letters, symbol.span, "the symbol on each tile");
    }
    let marks = pack.kinds.marks.values().filter(|mark| mark.traits.emblem.is_a_badge());
    let sites = pack.kinds.sites.values().filter(|site| site.traits.emblem.is_a_badge());
    let badges = marks.map(|mark| (&mark.name, mark.declared)).chain(sites.map(|site| (&site.name, site.declared)));
    for (name, declared) in badges {
        let is_inherited = pack.required.iter().any(|other| {
            other.kinds.marks.get(name).is_some_and(|mark| mark.declared == declared)
                || other.kinds.sites.get(name).is_some_and(|site| site.declared == declared)
        });
        if let Some(span) = declared.filter(|_| !is_inherited) {
            check(&initials(name), span, "its badge");
        }
    }
}

/// One font mends all the ids of a pack, so only the first tile that needs one is reported.
pub(super) fn check_tile_ids(pack: &CheckedPack) -> Option<Diagnostic> {
    pack.designs.iter().map(|design| &design.tile).find_map(|tile| {
        let missing = missing_glyphs(&tile.id, tile.id.span, "its caption on a contact sheet", &pack.fonts)?;
        Levels::apply(&[&tile.levels], missing.on_tile(Some(&tile.id)))
    })
}

pub(super) fn check_components(pack: &CheckedPack) -> Vec<Diagnostic> {
    if pack.components.is_empty() {
        return Vec::new();
    }
    let language = pack.own_language();
    let check = |component: &Component| {
        let text: String = component.faces().flat_map(|face| &face.text).map(|text| language.say(text)).collect();
        missing_glyphs(&text, component.span, "this piece", &pack.fonts)
    };
    pack.components.iter().filter_map(check).collect()
}
