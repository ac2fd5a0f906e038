//! One value of a TOML tree, read as what is wanted there or refused in a designer's words.

use std::cell::RefCell;

use serde::de;
use toml::de::{DeString, DeTable, DeValue};

use crate::diag::{Code, Diagnostic, FileId, Span};
use crate::model::{MOST_ACROSS, Shape};
use crate::text::{closest, fold, words};

pub(super) type TomlKey<'a> = toml::Spanned<DeString<'a>>;
pub(super) type TomlValue<'a> = toml::Spanned<DeValue<'a>>;

/// A mistake on its way up to the value that can say where it is.
#[derive(Debug, thiserror::Error)]
pub(super) enum Mistake {
    #[error("{}", .0.message)]
    Located(Diagnostic),
    /// A message and, on a second line, the help.
    #[error("{0}")]
    Custom(String),
    #[error("missing `{0}`")]
    Missing(&'static str),
    #[error("`{0}` is given twice")]
    Twice(&'static str),
}

impl de::Error for Mistake {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self::Custom(message.to_string())
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Missing(key)
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::Twice(key)
    }
}

/// A designer who has left a key out does not know what it looks like.
fn advice_on_missing(key: &str) -> String {
    let example = match key {
        "edges" => {
            r#""CRFR": the sides clockwise from the top, as Field, Road, City, rIver or Abbey. It goes before the next heading"#
        }
        "joins" => r#"["N", "S"]"#,
        "sides" => r#"["NL", "WR"]"#,
        "on" => r#""tile""#,
        "like" | "feature" => r#""city""#,
        "through" => r#"["monastery"]"#,
        "only" => r#""hole""#,
        "times" | "points" => "2",
        "count" => r#""spaces""#,
        "when" => r#""completed""#,
        "tile" => r#""base/city-cap""#,
        "at" => "[0, 0]",
        "from" => r#""city:N""#,
        "id" | "kind" | "name" | "text" => r#""...""#,
        _ => return format!("add `{key}`"),
    };
    format!("add it, as in {key} = {example}")
}

/// For a key that only some tables need, so that reading one does not miss it.
pub(crate) fn missing_key(table: Span, noun: &str, key: &str) -> Diagnostic {
    Diagnostic::new(Code::BadValue, table, format!("{noun} has no `{key}`")).help(advice_on_missing(key))
}

/// Keys that mean something only in a tile, where a table that is pasted into one would leave them.
const TILE_KEYS: [&str; 4] = ["edges", "segments", "separators", "farms"];
/// Without a bound, a table of very many unknown keys would take their square in time.
const MOST_KEYS_SEARCHED: usize = 64;

/// What a message calls a value.
#[derive(Clone, Copy)]
pub(super) enum ValueName<'a> {
    Whole(&'a str),
    Key(&'a str),
    ItemOf(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub file: FileId,
    pub value: &'a TomlValue<'a>,
    pub called: ValueName<'a>,
    pub unknown_keys: &'a RefCell<Vec<Diagnostic>>,
}

impl<'a> Reader<'a> {
    /// A message that has this value as its subject.
    fn sentence(&self, predicate: &str) -> String {
        match self.called {
            ValueName::Whole(noun) => format!("{noun} {predicate}"),
            ValueName::Key(key) => format!("`{key}` {predicate}"),
            ValueName::ItemOf(key) => format!("this entry of `{key}` {predicate}"),
        }
    }

    fn bad_value(&self, message: String) -> Diagnostic {
        Diagnostic::new(Code::BadValue, Span::new(self.file, self.value.span()), message)
    }

    fn refusal(&self, predicate: &str, help: &str) -> Mistake {
        Mistake::Located(self.bad_value(self.sentence(predicate)).help(help))
    }

    /// Reads this value, and blames it for a mistake that has no place yet.
    pub fn located<T>(self, read: impl FnOnce(Self) -> Result<T, Mistake>) -> Result<T, Mistake> {
        read(self).map_err(|mistake| match mistake {
            Mistake::Located(_) => mistake,
            Mistake::Custom(text) => Mistake::Located(match text.rsplit_once('\n') {
                Some((message, help)) => self.bad_value(message.into()).help(help),
                None => self.bad_value(text),
            }),
            // A misspelt key is also a missing one, and that is one mistake.
            Mistake::Missing(_) if !self.unknown_keys.borrow().is_empty() => mistake,
            Mistake::Missing(key) => self.refusal(&format!("has no `{key}`"), &advice_on_missing(key)),
            Mistake::Twice(key) => {
                self.refusal(&format!("has `{key}` twice"), "letter case does not count: remove one")
            }
        })
    }

    fn mismatch(&self, wanted: &str, help: &str) -> Mistake {
        let found = match self.value.get_ref() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) | DeValue::Float(_) => "a number",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        self.refusal(&format!("must be {wanted}, but is {found}"), help)
    }

    fn needless_quotes(&self, wanted: &str, bare: &str) -> Mistake {
        let message = self.sentence(&format!("must be {wanted}, but the quotes make it text"));
        Mistake::Located(self.bad_value(message).help(format!("write `{bare}`, without quotes")).replace_with(bare))
    }

    pub fn switch(&self) -> Result<bool, Mistake> {
        match self.value.get_ref() {
            DeValue::Boolean(switch) => Ok(*switch),
            DeValue::String(text) if ["true", "false"].contains(&&*fold(text)) => {
                Err(self.needless_quotes("true or false", &fold(text)))
            }
            _ => Err(self.mismatch("true or false", "write `true` or `false`, without quotes")),
        }
    }

    pub fn number(&self) -> Result<f64, Mistake> {
        let number = match self.value.get_ref() {
            DeValue::Integer(integer) => {
                i128::from_str_radix(integer.as_str(), integer.radix()).map_or(f64::INFINITY, |whole| whole as f64)
            }
            DeValue::Float(float) => float.as_str().parse().unwrap_or(f64::NAN),
            DeValue::String(text) if text.trim().replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite) => {
                let wanted = if text.contains(',') { "a number, with no decimal comma" } else { "a number" };
                return Err(self.needless_quotes(wanted, &text.trim().replace(',', ".")));
            }
            _ => return Err(self.mismatch("a number", "write it in digits, as in 2")),
        };
        if !number.is_finite() {
            return Err(
                self.refusal("must be an ordinary number, not NaN or infinite", "write it in digits, as in 0.5")
            );
        }
        Ok(number)
    }

    pub fn whole_number(&self, least: f64, most: f64) -> Result<f64, Mistake> {
        let number = self.number()?;
        if number.fract() != 0.0 {
            return Err(self.refusal("must be a whole number", "leave out the fraction"));
        }
        if number < 0.0 && least == 0.0 {
            return Err(self.refusal("must be 0 or more", "leave out the minus sign"));
        }
        if !(least..=most).contains(&number) {
            return Err(self.refusal("must be much nearer to 0", "write a smaller number"));
        }
        Ok(number)
    }

    pub fn text(&self) -> Result<&'a str, Mistake> {
        self.value.get_ref().as_str().ok_or_else(|| self.mismatch("text", "put one value between double quotes"))
    }

    pub fn choice(&self, known: &[&'static str]) -> Result<&'static str, Mistake> {
        let written = self.text()?;
        known.iter().copied().find(|&name| name == fold(written)).ok_or_else(|| {
            let unknown = self.bad_value(self.sentence(&format!("cannot be `{written}`")));
            Mistake::Located(unknown.suggest(written, known, || format!("write {}", words::choices(known))))
        })
    }

    pub fn check_shape(&self) -> Result<(), Mistake> {
        let written = self.text()?;
        Shape::named(written).map(drop).ok_or_else(|| {
            let unknown = self.bad_value(self.sentence(&format!("cannot be `{written}`")));
            Mistake::Located(unknown.suggest(written, &Shape::NAMED.map(Shape::name), || {
                format!("write `square`, `double`, `half`, or a rectangle such as `3x2`, up to {MOST_ACROSS} each way")
            }))
        })
    }

    pub fn list(&self) -> Result<&'a [TomlValue<'a>], Mistake> {
        let help = match (self.value.get_ref(), self.called) {
            (DeValue::Array(items), _) => return Ok(items),
            (DeValue::Table(_), ValueName::Key(key)) => {
                &format!("give its heading double brackets, [[ and ]], or write {key} = [{{ ... }}]")
            }
            _ => "put it between square brackets, with commas between the entries: [..., ...]",
        };
        Err(self.mismatch("a list", help))
    }

    /// The only lists of a fixed length are coordinates.
    pub fn check_length(&self, length: usize) -> Result<(), Mistake> {
        let found = self.list()?.len();
        if found == length {
            return Ok(());
        }
        let cause = if found > length { ": a decimal comma splits a number in two, so write 0.5" } else { "" };
        Err(self.refusal(&format!("must be {length} numbers, but has {found}"), &format!("write [x, y]{cause}")))
    }

    pub fn table(&self, keys: &[&str]) -> Result<&'a DeTable<'a>, Mistake> {
        self.value.get_ref().as_table().ok_or_else(|| {
            let example = match self.called {
                ValueName::Key("per") => "space",
                ValueName::Key("completes") => "road",
                ValueName::Key("expect") => "red",
                _ => keys.first().unwrap_or(&"key"),
            };
            let heading =
                if let ValueName::Key(_) = self.called { ", or under a heading in single brackets" } else { "" };
            self.mismatch("a table", &format!("write it as {{ {example} = ... }}{heading}"))
        })
    }

    pub fn note_unknown_key(&self, key: &TomlKey<'_>, known: &[&str]) {
        let Some(table) = self.value.get_ref().as_table() else { return };
        let (span, key) = (Span::new(self.file, key.span()), key.get_ref());
        let unknown = Diagnostic::new(Code::UnknownKey, span, self.sentence(&format!("cannot have the key `{key}`")));
        let is_given = |name: &str| table.keys().take(MOST_KEYS_SEARCHED).any(|key| fold(key.get_ref()) == name);
        let unused: Vec<&str> = known.iter().copied().filter(|name| !is_given(name)).collect();
        let is_cut_off = TILE_KEYS.contains(&&*fold(key)) && !known.contains(&"edges") && !known.contains(&"joins");
        let unknown = if is_cut_off {
            unknown
                .help("this key is a tile's, and every heading ends the `[[tile]]` before it")
                .help("move the other heading and its lines below the tile, or begin a new `[[tile]]` here")
        } else if let Some(meant) = closest(key, &unused) {
            unknown.help(format!("did you mean `{meant}`?")).replace_with(meant)
        } else {
            unknown.help(format!("the keys here are {}", words::and(known.iter().map(|key| format!("`{key}`")))))
        };
        self.unknown_keys.borrow_mut().push(unknown);
    }
}
