//! What one file knows of one language. The doc comments become the descriptions in the schemas.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unic_langid::{CharacterDirection, LanguageIdentifier};

use crate::text::fold;

const BUILT_IN: [&str; 3] = ["en", "de", "cs"];

/// A language's code, such as "en", "de", "cs" or "pt-BR".
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String")]
pub(crate) struct LanguageCode(pub(super) LanguageIdentifier);

/// What players call something.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Word {
    /// One of them, as in the middle of a sentence.
    pub name: Option<String>,
    /// Several of them.
    pub plural: Option<Plural>,
    /// What it is and does, for the rulebook.
    pub description: Option<String>,
}

/// One plural, or one for each of the language's kinds of number.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "`plural` must be text, or a table with `other` and any of `zero`, `two`, `few` and `many`\n\
        write it as in plural = \"wells\", or plural = { few = \"studny\", other = \"studen\" }"
)]
pub(crate) enum Plural {
    Only(String),
    ByNumber { zero: Option<String>, two: Option<String>, few: Option<String>, many: Option<String>, other: String },
}

/// By their folded ids.
pub(crate) type Words = BTreeMap<String, Word>;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Translation {
    pub words: Words,
    pub pieces: Words,
    /// By the [`text_key`] of what they translate.
    pub texts: BTreeMap<String, String>,
    /// Fluent patterns, by their ids.
    pub phrases: BTreeMap<String, String>,
}

/// A text is the same however its lines are broken, and in any case.
pub(crate) fn text_key(text: &str) -> String {
    fold(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}

impl Translation {
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Translation> = LazyLock::new(|| built_in(include_str!("../../languages/en.toml")));
        &ENGLISH
    }

    /// What this program knows of a language, whatever its region.
    pub fn built_in(code: &LanguageCode) -> Option<&'static Self> {
        static GERMAN: LazyLock<Translation> = LazyLock::new(|| built_in(include_str!("../../languages/de.toml")));
        static CZECH: LazyLock<Translation> = LazyLock::new(|| built_in(include_str!("../../languages/cs.toml")));
        match code.without_region() {
            "en" => Some(Self::english()),
            "de" => Some(&GERMAN),
            "cs" => Some(&CZECH),
            _ => None,
        }
    }
}

fn built_in(text: &str) -> Translation {
    toml::from_str(text).expect("the built-in languages are sound")
}

impl LanguageCode {
    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.into_iter().filter_map(|code| code.parse().ok())
    }

    pub fn without_region(&self) -> &str {
        self.0.language.as_str()
    }

    pub fn is_english(&self) -> bool {
        self.without_region() == BUILT_IN[0]
    }

    pub fn runs_leftward(&self) -> bool {
        self.0.character_direction() == CharacterDirection::RTL
    }

    /// Whether one who reads the other reads this too.
    pub fn is_like(&self, other: &Self) -> bool {
        self.0.language == other.0.language
    }
}

impl Default for LanguageCode {
    fn default() -> Self {
        Self(BUILT_IN[0].parse().unwrap_or_default())
    }
}

impl FromStr for LanguageCode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().parse::<LanguageIdentifier>() {
            Ok(code) if !code.language.is_empty() && code.language.as_str().len() <= 3 => Ok(Self(code)),
            _ => Err(format!("`{text}` is not a language's code\nwrite one such as en, de, cs, fr or pt-BR")),
        }
    }
}

impl TryFrom<String> for LanguageCode {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<LanguageCode> for String {
    fn from(code: LanguageCode) -> Self {
        code.to_string()
    }
}

impl std::fmt::Display for LanguageCode {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Plural {
    /// `category` is one of Unicode's for plurals, other than `one`.
    pub(super) fn form(&self, category: &str) -> &str {
        match self {
            Self::Only(plural) => plural,
            Self::ByNumber { zero, two, few, many, other } => {
                let forms = [("zero", zero), ("two", two), ("few", few), ("many", many)];
                forms.into_iter().find_map(|(name, form)| form.as_ref().filter(|_| name == category)).unwrap_or(other)
            }
        }
    }
}
