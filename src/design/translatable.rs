//! What a pack says to players, and in which language.

use super::CheckedPack;
use crate::language::{Language, LanguageCode, Phrase};
use crate::model::Text;
use crate::text::fold;

impl CheckedPack {
    /// Its own, and then those that it has a translation for.
    pub fn languages(&self) -> Vec<LanguageCode> {
        let others =
            self.wording.translations.iter().map(|(code, _)| code).filter(|code| **code != self.wording.language);
        [&self.wording.language].into_iter().chain(others).cloned().collect()
    }

    /// The path of its translation into a language: for that region, or else for any.
    pub fn translation_into(&self, code: &LanguageCode) -> Option<&Text> {
        let all = || self.wording.translations.iter();
        let other_region = || all().find(|(other, _)| other.is_like(code) && *code != self.wording.language);
        all().find(|(other, _)| other == code).or_else(other_region).map(|(_, path)| path)
    }

    /// Its own language, without any translation's file.
    pub fn own_language(&self) -> Language {
        let mut language = Language::new(self.wording.language.clone(), &self.wording.language);
        for pack in self.lineup() {
            pack.teach(&mut language);
        }
        language
    }

    /// Tells a language what the pack calls things.
    pub fn teach(&self, language: &mut Language) {
        let mut own = self.wording.own.clone();
        for component in &self.components {
            own.words.entry(component.id.clone()).or_default();
        }
        language.learn(&own, &self.wording.language);
        language
            .name_tiles(self.designs.iter().map(|design| (fold(&design.tile.id).into_owned(), design.tile.title())));
    }

    /// What of its own a translation's `[texts]` can translate.
    pub fn texts(&self) -> Vec<String> {
        let mut texts = vec![self.about.name.clone()];
        texts.extend(self.about.description.clone());
        for tile in self.designs.iter().map(|design| &design.tile).filter(|tile| tile.count > 0) {
            texts.extend([tile.title()].into_iter().chain(tile.note.clone()));
        }
        for face in self.components.iter().flat_map(|component| component.faces()) {
            if let Some(Phrase::Text(text)) = &face.text {
                texts.push(text.clone());
            }
        }
        let rules = &self.rules;
        texts.extend(rules.bonus.iter().map(|rule| rule.name.clone()));
        texts.extend(rules.event.iter().map(|rule| rule.name.clone()));
        texts.extend(rules.footprints.iter().map(|footprint| footprint.name.clone()));
        texts.extend(rules.by_hand.iter().flat_map(|rule| [rule.name.clone(), rule.text.clone()]));
        texts
    }
}
