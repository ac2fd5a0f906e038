//! What a pack calls things, in its own language and in others.

use super::identity::free_text;
use super::mistakes::bad_value;
use crate::diag::{Code, Diagnostic, Sink};
use crate::language::{LanguageCode, Plural, Translation, Word, Words, check_pattern, text_key};
use crate::model::{Entries, Text};
use crate::syntax::{PackFile, ShortOrLong, TranslationFile};
use crate::text::fold;

fn word(name: &Option<String>, plural: &Option<Plural>, description: &Option<String>) -> Word {
    let is_given = |plural: &&Plural| match plural {
        Plural::Only(other) | Plural::ByNumber { other, .. } => !other.trim().is_empty(),
    };
    Word {
        name: free_text(name),
        plural: plural.as_ref().filter(is_given).cloned(),
        description: free_text(description),
    }
}

/// Adds the words of what a file declares.
pub(crate) fn declare_words(known: &mut Translation, file: &PackFile) {
    let mut add = |id: &Text, word: Word| {
        // A mark and a site may share an id, and then the one that says something speaks for both.
        let entry = known.words.entry(fold(id).into_owned()).or_default();
        if word != Word::default() {
            *entry = word;
        }
    };
    for (id, terrain) in &file.terrains.0 {
        add(id, word(&terrain.name, &terrain.plural, &terrain.description));
    }
    for (id, site) in &file.sites.0 {
        add(id, word(&site.name, &site.plural, &site.description));
    }
    for (id, mark) in &file.marks.0 {
        add(id, word(&mark.name, &mark.plural, &mark.description));
    }
    for (id, figure) in file.rules.iter().flat_map(|rules| &rules.figures.0) {
        if let ShortOrLong::Long(figure) = &figure.value {
            add(id, word(&figure.name, &figure.plural, &None));
        }
    }
    for (id, piece) in &file.pieces.0 {
        known.pieces.insert(fold(id).into_owned(), word(&piece.name, &piece.plural, &piece.description));
    }
}

/// The languages of a pack's `[translations]`, each with the path of its file.
pub(crate) fn translation_files(written: &Entries<Text>, diagnostics: &mut Sink) -> Vec<(LanguageCode, Text)> {
    let mut files: Vec<(LanguageCode, Text)> = Vec::new();
    for (key, path) in &written.0 {
        match key.parse::<LanguageCode>() {
            Ok(code) if files.iter().any(|(known, _)| *known == code) => {
                diagnostics.push(bad_value(key.span, format!("`{code}` is given twice"), "remove one of the two"));
            }
            Ok(code) => files.push((code, path.clone())),
            Err(fault) => {
                let (message, help) = fault.rsplit_once('\n').unwrap_or_default();
                diagnostics.push(bad_value(key.span, message, help));
            }
        }
    }
    files
}

pub(crate) fn translation(written: &TranslationFile, diagnostics: &mut Sink) -> Translation {
    let words = |table: &Entries<Word>| -> Words {
        let entry = |(id, it): &(Text, Word)| (fold(id).into_owned(), word(&it.name, &it.plural, &it.description));
        table.0.iter().map(entry).filter(|(_, word)| *word != Word::default()).collect()
    };
    let text = |(source, text): &(Text, Text)| Some((text_key(source), free_text(&Some(text.value.clone()))?));
    let phrases = written.phrases.0.iter().filter_map(|(id, pattern)| diagnostics.keep(phrase(id, pattern)));
    Translation {
        phrases: phrases.flatten().collect(),
        words: words(&written.words),
        pieces: words(&written.pieces),
        texts: written.texts.0.iter().filter_map(text).collect(),
    }
}

fn phrase(id: &Text, pattern: &Text) -> Result<Option<(String, String)>, Diagnostic> {
    let known = &Translation::english().phrases;
    let Some((id, english)) = known.get_key_value(&*fold(id)) else {
        let unknown = Diagnostic::new(Code::UnknownKey, id.span, format!("there is no phrase `{}`", id.value));
        let help = || "`tilewright translate` lists them; a text of your own goes under [texts]".into();
        return Err(unknown.suggest(id, &Vec::from_iter(known.keys()), help).with_bare_replacement());
    };
    let Some(text) = free_text(&Some(pattern.value.clone())) else { return Ok(None) };
    match check_pattern(&text, english) {
        Ok(()) => Ok(Some((id.clone(), text))),
        Err(fault) => Err(bad_value(pattern.span, fault, format!("in English it is: {}", english.replace('\n', " ")))),
    }
}
