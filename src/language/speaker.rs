//! Saying phrases in one language.

use std::collections::{BTreeSet, HashMap};
use std::sync::{LazyLock, Mutex, PoisonError};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::pattern::{FUNCTIONS, resource};
use super::phrase::{Phrase, phrase};
use super::translation::{LanguageCode, Plural, Translation, Word, Words, text_key};
use crate::text::{fold, words};

/// Lets Fluent say which kind of number one is.
const CATEGORY: (&str, &str) =
    ("category", "{ $n ->\n[zero] zero\n[one] one\n[two] two\n[few] few\n[many] many\n*[other] other\n}");

pub(crate) struct Language {
    pub code: LanguageCode,
    bundle: FluentBundle<FluentResource>,
    /// The ids of the phrases that are not left in English.
    translated: BTreeSet<String>,
    words: HashMap<String, Entry>,
    pieces: HashMap<String, Entry>,
    texts: HashMap<String, String>,
    /// By the folded ids of the designs.
    tile_names: HashMap<String, String>,
    /// Whether the texts that nothing translates are in this language already.
    are_texts_native: bool,
    untranslated: Mutex<BTreeSet<String>>,
}

struct Entry {
    word: Word,
    /// That of its name, or else of its id.
    language: LanguageCode,
    /// The same for its description.
    described_in: LanguageCode,
}

impl Language {
    /// With what this program knows of it. `source` is the language in which a designer's texts are written.
    pub fn new(code: LanguageCode, source: &LanguageCode) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![code.0.clone()]);
        // The marks that keep a right-to-left name apart would show in a terminal and in JSON.
        bundle.set_use_isolating(false);
        for (name, function) in FUNCTIONS {
            let added = bundle.add_function(name, move |values, _| match values {
                [FluentValue::String(text)] => function(text).into(),
                _ => values.first().cloned().unwrap_or(FluentValue::Error),
            });
            added.expect("the functions have different names");
        }
        let (translated, words, pieces, texts, tile_names, untranslated) = Default::default();
        let are_texts_native = code.is_like(source);
        let mut language =
            Self { code, bundle, translated, words, pieces, texts, tile_names, are_texts_native, untranslated };
        language.add_phrase(CATEGORY.0, CATEGORY.1);
        language.learn(Translation::english(), &LanguageCode::default());
        if let Some(built_in) = Translation::built_in(&language.code).filter(|_| !language.code.is_english()) {
            language.learn(built_in, &language.code.clone());
        }
        language
    }

    /// Takes in what is written in some language. It replaces what was known.
    pub fn learn(&mut self, translation: &Translation, language: &LanguageCode) {
        add_words(&mut self.words, &translation.words, language);
        add_words(&mut self.pieces, &translation.pieces, language);
        self.texts.extend(translation.texts.clone());
        for (id, pattern) in &translation.phrases {
            self.add_phrase(id, pattern);
        }
        if language.is_like(&self.code) {
            self.translated.extend(translation.phrases.keys().cloned());
        }
    }

    pub fn name_tiles(&mut self, names: impl Iterator<Item = (String, String)>) {
        self.tile_names.extend(names);
    }

    fn add_phrase(&mut self, id: &str, pattern: &str) {
        self.bundle.add_resource_overriding(resource(id, pattern).expect("a phrase is checked when it is read"));
    }

    pub fn say(&self, phrase: &Phrase) -> String {
        match phrase {
            Phrase::Message(id, values) => {
                let value = |phrase: &Phrase| match phrase {
                    Phrase::Number(number) => FluentValue::from(*number),
                    other => self.say(other).into(),
                };
                self.message(id, values.iter().map(|(name, phrase)| (*name, value(phrase))).collect())
            }
            Phrase::Word(id, number) => self.noun(id, self.words.get(id), *number),
            Phrase::Piece(id, number) => self.noun(id, self.named_piece(id).or(self.words.get(id)), *number),
            Phrase::Counter(id, number) => match self.named_piece(id) {
                Some(entry) => self.noun(id, Some(entry), *number),
                None => self.say(&phrase!("counter-of", name = Phrase::word(id, 1), n = *number)),
            },
            Phrase::IsNamed(id) => {
                let is_named = self.words.get(id).is_some_and(|entry| entry.word.name.is_some());
                if is_named { "yes" } else { "no" }.into()
            }
            Phrase::Text(text) => self.text(text),
            Phrase::TileName(id) => self.tile_names.get(&*fold(id)).map_or_else(|| id.clone(), |name| self.text(name)),
            Phrase::Plain(text) => text.clone(),
            Phrase::Number(number) => number.to_string(),
            Phrase::List(joints, items) => {
                let mut said = items.iter().map(|item| self.say(item)).enumerate();
                let first = said.next().map(|(_, first)| first).unwrap_or_default();
                said.fold(first, |first, (index, next)| {
                    let joint = joints[usize::from(index + 1 == items.len())];
                    self.message(joint, FluentArgs::from_iter([("first", first), ("next", next)]))
                })
            }
            Phrase::Capitalised(phrase) => words::capitalised(&self.say(phrase)),
        }
    }

    pub fn sentence(&self, clause: Phrase) -> String {
        self.say(&clause.sentence())
    }

    /// A designer's text.
    pub fn text(&self, text: &str) -> String {
        if let Some(translated) = self.texts.get(&text_key(text)) {
            return translated.clone();
        }
        if !self.are_texts_native {
            self.miss(text);
        }
        text.to_owned()
    }

    pub fn word_description(&self, id: &str) -> Option<&str> {
        self.description(self.words.get(id)?)
    }

    pub fn piece_description(&self, id: &str) -> Option<&str> {
        self.description(self.pieces.get(id)?)
    }

    /// What has been said so far in another language, for lack of a translation.
    pub fn untranslated(&self) -> Vec<String> {
        self.untranslated.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    fn miss(&self, text: &str) {
        self.untranslated.lock().unwrap_or_else(PoisonError::into_inner).insert(text.to_owned());
    }

    fn description<'a>(&self, entry: &'a Entry) -> Option<&'a str> {
        let description = entry.word.description.as_deref()?;
        if !entry.described_in.is_like(&self.code) {
            self.miss(description);
        }
        Some(description)
    }

    fn named_piece(&self, id: &str) -> Option<&Entry> {
        self.pieces.get(id).filter(|entry| entry.word.name.is_some())
    }

    fn message(&self, id: &str, values: FluentArgs<'_>) -> String {
        if id != CATEGORY.0 && !self.translated.contains(id) {
            self.miss(id);
        }
        let pattern = self.bundle.get_message(id).and_then(|message| message.value());
        // A pattern that has passed `check_pattern` gives no errors.
        let text =
            self.bundle.format_pattern(pattern.expect("English has every phrase"), Some(&values), &mut Vec::new());
        text.into_owned()
    }

    fn noun(&self, id: &str, entry: Option<&Entry>, number: u32) -> String {
        let Some(Entry { word, language, .. }) = entry else {
            return if number == 1 || !self.code.is_english() { id.to_owned() } else { words::plural(id) };
        };
        let unnamed = || self.say(&phrase!("unnamed", id = &*id.replace(['-', '_'], " ")));
        let name = word.name.clone().unwrap_or_else(unnamed);
        if !language.is_like(&self.code) {
            self.miss(&name);
        }
        let category = self.message(CATEGORY.0, FluentArgs::from_iter([("n", number)]));
        match &word.plural {
            _ if category == "one" => name,
            Some(plural) => Plural::form(plural, &category).to_owned(),
            // Only English plurals can be guessed.
            None if language.is_english() => words::plural(&name),
            None => name,
        }
    }
}

fn add_words(known: &mut HashMap<String, Entry>, words: &Words, language: &LanguageCode) {
    for (id, word) in words {
        let new = || Entry { word: word.clone(), language: language.clone(), described_in: language.clone() };
        let entry = known.entry(id.clone()).or_insert_with(new);
        if word.name.is_some() {
            (entry.word.name, entry.word.plural, entry.language) = (word.name.clone(), None, language.clone());
        }
        if word.plural.is_some() {
            entry.word.plural = word.plural.clone();
        }
        if word.description.is_some() {
            (entry.word.description, entry.described_in) = (word.description.clone(), language.clone());
        }
    }
}

impl std::fmt::Display for Phrase {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        static ENGLISH: LazyLock<Language> =
            LazyLock::new(|| Language::new(LanguageCode::default(), &LanguageCode::default()));
        formatter.write_str(&ENGLISH.say(self))
    }
}

impl serde::Serialize for Phrase {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
