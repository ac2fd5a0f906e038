//! A pack's translations and rulebooks, which are read only when something is said to players.

use std::collections::HashSet;
use std::sync::Arc;

use super::fonts::missing_glyphs;
use super::{Loader, check_format, settle};
use crate::design::CheckedPack;
use crate::diag::{Code, Diagnostic, Error, FileId, Sink, Span};
use crate::language::{Language, LanguageCode, Translation, text_key};
use crate::model::Text;
use crate::paint::typefaces::missing_letters;
use crate::picture::Album;
use crate::publish::{ExampleBoard, Manuscript};
use crate::resolve;
use crate::syntax::{Document, Foreign, TranslationFile};
use crate::text::{closest, fold, words};
use crate::world::{Location, path_error};

/// About eighty pages.
const LONGEST_RULEBOOK: usize = 256 * 1024;

/// One of a pack's `[translations]`.
pub(super) struct Translated {
    written: TranslationFile,
    translation: Translation,
}

impl Loader {
    /// The language with this code, or else the first pack's own. None if a translation has errors.
    pub fn language(
        &mut self,
        packs: &[Arc<CheckedPack>],
        code: Option<&LanguageCode>,
    ) -> Result<Option<Language>, Error> {
        let source = packs.first().map(|pack| pack.wording.language.clone()).unwrap_or_default();
        let code = code.unwrap_or(&source);
        let lineup = Vec::from_iter(packs.iter().flat_map(|pack| pack.lineup()));
        let known = Vec::from_iter(LanguageCode::built_in().chain(lineup.iter().flat_map(|pack| pack.languages())));
        if !known.iter().any(|other| other.is_like(code)) {
            let codes = std::collections::BTreeSet::from_iter(known.iter().map(LanguageCode::to_string));
            return Err(Error::new(format!("there is no translation into `{code}`")).help(format!(
                "give {}, or begin one with `tilewright translate --language {code}`",
                words::choices(codes)
            )));
        }
        let mut language = Language::new(code.clone(), &source);
        for pack in lineup {
            pack.teach(&mut language);
            if let Some(path) = pack.translation_into(code) {
                let Some(translated) = self.translated(pack, path) else { return Ok(None) };
                language.learn(&translated.translation, code);
            }
        }
        Ok(Some(language))
    }

    /// The path of a pack's rulebook in a language or else in its own, and whether it is in that language.
    pub fn rulebook_path(&mut self, pack: &CheckedPack, code: &LanguageCode) -> Option<(Text, bool)> {
        let translated = pack.translation_into(code).and_then(|path| self.translated(pack, path));
        match translated.and_then(|translated| translated.written.rulebook.clone()) {
            Some(path) if !path.trim().is_empty() => Some((path, true)),
            _ => Some((pack.wording.rulebook.clone()?, code.is_like(&pack.wording.language))),
        }
    }

    /// None if it cannot be read.
    pub fn manuscript(&mut self, pack: &CheckedPack, path: &Text) -> Option<Manuscript> {
        let folder = pack.wording.folder.as_ref()?;
        let read = self.read_manuscript(folder, path);
        let (file, text, location) = self.other.keep(read)?;
        if let Some(&letter) = missing_letters(&text, &pack.fonts).first() {
            let at = text.find(letter).unwrap_or_default();
            let missing = missing_glyphs(&text, Span::new(file, at..at + letter.len_utf8()), "the PDF", &pack.fonts);
            self.other.extend(missing.and_then(|missing| settle(&[&pack.levels, &self.levels], missing)));
        }
        let within = location.folder().path_from(folder);
        let beside = if within.is_empty() { within } else { within + "/" };
        Some(Manuscript { file, text, beside, pictures: Album::new(folder.clone()) })
    }

    /// Keeps the pictures that it has turned out to name from being written over.
    pub fn note_pictures_of(&mut self, manuscript: &Manuscript) {
        self.files.extend(manuscript.pictures.files());
    }

    /// A text file that belongs to no pack yet.
    pub fn text_of(&mut self, file: &Location) -> Result<Option<(FileId, Arc<str>)>, Error> {
        let id = crate::syntax::add_text(&mut self.sources, file.name(), &file.read_or_fail()?);
        Ok(self.other.keep(id).map(|id| (id, Arc::clone(&self.sources.file(id).text))))
    }

    fn read_manuscript(&mut self, folder: &Location, path: &Text) -> Result<(FileId, Arc<str>, Location), Diagnostic> {
        let (location, bytes) = read_inside(folder, path)?;
        if let Some(foreign) = Foreign::of(&location.name(), &bytes) {
            let message = format!("`{}` is {}, and not Markdown", path.value, foreign.noun());
            return Err(Diagnostic::new(Code::BadValue, path.span, message)
                .help("copy its text into a plain text file, such as rules.md"));
        }
        let (file, text) = self.add_text(&location, &bytes)?;
        if text.trim().is_empty() {
            return Err(Diagnostic::new(Code::BadValue, path.span, format!("`{}` is empty", path.value))
                .help("write your rules in it, or remove this line to get generated ones"));
        }
        if text.len() > LONGEST_RULEBOOK {
            return Err(Diagnostic::new(Code::TooComplex, path.span, "this rulebook has more than 256 KB of text")
                .help("shorten it, and keep its pictures in files of their own"));
        }
        Ok((file, text, location))
    }

    /// Each file is read once. None if it has errors.
    fn translated(&mut self, pack: &CheckedPack, path: &Text) -> Option<Arc<Translated>> {
        if let Some((_, known)) = self.translations.iter().find(|(span, _)| *span == path.span) {
            return known.clone();
        }
        let mut errors = Sink::default();
        let translated = self.read_translation(pack, path, &mut errors).filter(|_| errors.is_empty()).map(Arc::new);
        self.other.extend(errors);
        self.translations.push((path.span, translated.clone()));
        translated
    }

    fn read_translation(&mut self, pack: &CheckedPack, path: &Text, errors: &mut Sink) -> Option<Translated> {
        let (location, bytes) = errors.keep(read_inside(pack.wording.folder.as_ref()?, path))?;
        let (file, text) = errors.keep(self.add_text(&location, &bytes))?;
        let mut document = Document::parse(file, &text, "");
        errors.extend(document.errors.take());
        let written: TranslationFile = document.head(errors)?;
        check_format(written.format, errors);
        Some(Translated { translation: resolve::translation(&written, errors), written })
    }

    /// Warns of what a pack's translations translate and the pack does not say.
    pub fn check_translations(&mut self, pack: &CheckedPack, boards: &[ExampleBoard]) {
        if pack.wording.translations.is_empty() {
            return;
        }
        let lineup = pack.lineup();
        let of_boards = boards.iter().flat_map(|board| board.played.texts().cloned());
        let texts = lineup.iter().flat_map(|pack| pack.texts()).chain(of_boards).map(|text| text_key(&text));
        let own_words = lineup.iter().flat_map(|pack| pack.wording.own.words.keys());
        let words = own_words.chain(Translation::english().words.keys()).cloned();
        let pieces = lineup.iter().flat_map(|pack| &pack.components).map(|component| component.id.clone());
        let [texts, words, pieces]: [Vec<String>; 3] = [texts.collect(), words.collect(), pieces.collect()];
        for (_, path) in &pack.wording.translations {
            // A pack without tiles may hold a language for others.
            let Some(translated) = self.translated(pack, path).filter(|_| !pack.designs.is_empty()) else { continue };
            let written = &translated.written;
            let filled = written.texts.0.iter().filter(|(_, text)| !text.trim().is_empty());
            let mut found = unused(filled.map(|(key, _)| key), &texts, "the pack has no such text");
            found.extend(unused(written.words.0.iter().map(|(id, _)| id), &words, "nothing has this id"));
            found.extend(unused(written.pieces.0.iter().map(|(id, _)| id), &pieces, "no piece has this id"));
            self.other.extend(found.into_iter().filter_map(|found| settle(&[&pack.levels, &self.levels], found)));
        }
    }
}

fn unused<'a>(keys: impl Iterator<Item = &'a Text>, known: &[String], cause: &str) -> Vec<Diagnostic> {
    /// Comparing long texts is slow, and after this many the cause is a wrong file.
    const MOST: usize = 50;
    let all: HashSet<&String> = known.iter().collect();
    let warning = |key: &Text| {
        let help = match closest(&fold(key), known) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "if the original has changed, `tilewright translate` adds the new one; then remove this".into(),
        };
        Diagnostic::new(Code::UnusedTranslation, key.span, format!("this translates nothing, since {cause}")).help(help)
    };
    keys.filter(|key| !all.contains(&text_key(key))).take(MOST).map(warning).collect()
}

fn read_inside(folder: &Location, path: &Text) -> Result<(Location, Vec<u8>), Diagnostic> {
    let file = folder.file_inside(path).map_err(|fault| path_error(folder, path, fault, Code::MissingInclude))?;
    let unreadable =
        |error| Diagnostic::new(Code::MissingInclude, path.span, format!("cannot read `{}`: {error}", path.value));
    let bytes = file.read().map_err(|error| unreadable(error).help("check that it may be read"))?.into_owned();
    Ok((file, bytes))
}
