//! A serde reader for TOML trees, whose errors are located diagnostics in a designer's words.
//!
//! Keys and enum values ignore letter case. An unknown key is reported and skipped, so one run finds them all.

use std::cell::RefCell;

use serde::de::value::{StrDeserializer, U32Deserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};
use toml::de::{DeTable, DeValue};

use super::values::SHORT_OR_LONG;
use crate::diag::{Code, Diagnostic, Edit, FileId, Sink, Span, Spanned};
use crate::text::{closest, fold, words};

type Node<'a> = toml::Spanned<DeValue<'a>>;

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
        "like" => r#""city""#,
        "feature" => r#""city""#,
        "through" => r#"["monastery"]"#,
        "only" => r#""hole""#,
        "times" => "2",
        "tile" => r#""base/city-cap""#,
        "at" => "[0, 0]",
        "from" => r#""city:N""#,
        "id" | "kind" => r#""...""#,
        _ => return format!("add `{key}`"),
    };
    format!("add it, as in {key} = {example}")
}

/// Keys that mean something only in a tile, where a table that is pasted into one would leave them.
const TILE_KEYS: [&str; 4] = ["edges", "segments", "separators", "farms"];

struct Context {
    file: FileId,
    offset: usize,
    unknown_keys: RefCell<Vec<Diagnostic>>,
}

/// What a value is to the designer.
#[derive(Clone, Copy)]
enum Role<'a> {
    Whole(&'a str),
    Key(&'a str),
    ItemOf(&'a str),
}

impl std::fmt::Display for Role<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Whole(noun) => formatter.write_str(noun),
            Self::Key(key) => write!(formatter, "`{key}`"),
            Self::ItemOf(key) => write!(formatter, "this entry of `{key}`"),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    context: &'a Context,
    node: &'a Node<'a>,
    role: Role<'a>,
}

impl<'a> Reader<'a> {
    /// Reads a value, unless it has any mistake.
    pub fn read<T: DeserializeOwned>(
        file: FileId,
        offset: usize,
        node: &Node<'_>,
        noun: &str,
        diagnostics: &mut Sink,
    ) -> Option<T> {
        let context = Context { file, offset, unknown_keys: RefCell::default() };
        let reader = Reader { context: &context, node, role: Role::Whole(noun) };
        let result = T::deserialize(reader).map_err(|mistake| reader.locate(mistake));
        let unknown_keys = context.unknown_keys.take();
        let is_clean = unknown_keys.is_empty();
        diagnostics.extend(unknown_keys);
        result.map_err(|error| diagnostics.extend(error)).ok().filter(|_| is_clean)
    }

    fn span_of(&self, range: std::ops::Range<usize>) -> Span {
        Span::new(self.context.file, self.context.offset + range.start..self.context.offset + range.end)
    }

    fn bad_value(&self, message: String) -> Diagnostic {
        Diagnostic::new(Code::BadValue, self.span_of(self.node.span()), message)
    }

    /// `None` where an unknown key already accounts for the mistake.
    fn locate(&self, mistake: Mistake) -> Option<Diagnostic> {
        Some(match mistake {
            Mistake::Located(diagnostic) => diagnostic,
            Mistake::Custom(text) => match text.rsplit_once('\n') {
                Some((message, help)) => self.bad_value(message.into()).help(help),
                None => self.bad_value(text),
            },
            // A misspelt key is also a missing one, and that is one mistake.
            Mistake::Missing(_) if !self.context.unknown_keys.borrow().is_empty() => return None,
            Mistake::Missing(key) => {
                self.bad_value(format!("{} has no `{key}`", self.role)).help(advice_on_missing(key))
            }
            Mistake::Twice(key) => self
                .bad_value(format!("{} has `{key}` twice", self.role))
                .help("letter case does not count: remove one"),
        })
    }

    fn located<T>(self, read: impl FnOnce(Self) -> Result<T, Mistake>) -> Result<T, Mistake> {
        read(self).map_err(|mistake| self.locate(mistake).map_or(Mistake::Missing(""), Mistake::Located))
    }

    fn mismatch(&self, wanted: &str, example: &str) -> Mistake {
        let found = match self.node.get_ref() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) | DeValue::Float(_) => "a number",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        Mistake::Located(self.bad_value(format!("{} must be {wanted}, but is {found}", self.role)).help(example))
    }

    fn needless_quotes(&self, what: &str, bare: &str) -> Mistake {
        Mistake::Located(
            self.bad_value(format!("{} must be {what}, but the quotes make it text", self.role))
                .help(format!("write `{bare}`, without quotes"))
                .replace_with(bare),
        )
    }

    fn number(&self) -> Result<f64, Mistake> {
        let number = match self.node.get_ref() {
            DeValue::Integer(integer) => {
                i128::from_str_radix(integer.as_str(), integer.radix()).map_or(f64::INFINITY, |whole| whole as f64)
            }
            DeValue::Float(float) => float.as_str().parse().unwrap_or(f64::NAN),
            DeValue::String(text) if text.trim().replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite) => {
                let what = if text.contains(',') { "a number, with no decimal comma" } else { "a number" };
                return Err(self.needless_quotes(what, &text.trim().replace(',', ".")));
            }
            _ => return Err(self.mismatch("a number", "write it in digits, as in 2")),
        };
        if number.is_finite() {
            return Ok(number);
        }
        Err(Mistake::Located(
            self.bad_value(format!("{} must be an ordinary number, not NaN or infinite", self.role))
                .help("write it in digits, as in 0.5"),
        ))
    }

    fn whole_number(&self, least: f64, most: f64) -> Result<f64, Mistake> {
        let number = self.number()?;
        if number.fract() == 0.0 && (least..=most).contains(&number) {
            return Ok(number);
        }
        let (problem, help) = match number {
            _ if number.fract() != 0.0 => ("a whole number", "leave out the fraction"),
            _ if number < least && least == 0.0 => ("0 or more", "leave out the minus sign"),
            _ => ("much nearer to 0", "write a smaller number"),
        };
        Err(Mistake::Located(self.bad_value(format!("{} must be {problem}", self.role)).help(help)))
    }

    fn text(&self) -> Result<&'a str, Mistake> {
        self.node.get_ref().as_str().ok_or_else(|| self.mismatch("text", "put one value between double quotes"))
    }

    fn table(&self, keys: Option<&'static [&'static str]>) -> Result<Table<'a>, Mistake> {
        let table = self.node.get_ref().as_table().ok_or_else(|| {
            let example = match self.role {
                Role::Key("per") => "space",
                Role::Key("completes") => "road",
                Role::Key("expect") => "red",
                _ => keys.and_then(<[_]>::first).copied().unwrap_or("key"),
            };
            let heading = if let Role::Key(_) = self.role { ", or under a heading in single brackets" } else { "" };
            self.mismatch("a table", &format!("write it as {{ {example} = ... }}{heading}"))
        })?;
        Ok(Table { parent: *self, entries: table.iter(), keys, next_value: None })
    }

    fn unknown_key(&self, key: &toml::Spanned<toml::de::DeString<'_>>, known: &[&str], table: &DeTable<'_>) {
        let span = self.span_of(key.span());
        let key = key.get_ref();
        let diagnostic = Diagnostic::new(Code::UnknownKey, span, format!("{} cannot have the key `{key}`", self.role));
        let unused: Vec<&str> = known
            .iter()
            .copied()
            .filter(|&name| !table.keys().take(64).any(|key| fold(key.get_ref()) == name))
            .collect();
        let is_cut_off = TILE_KEYS.contains(&&*fold(key)) && !known.contains(&"edges") && !known.contains(&"joins");
        self.context.unknown_keys.borrow_mut().push(match closest(key, &unused) {
            _ if is_cut_off => diagnostic
                .help("this key is a tile's, and every heading ends the `[[tile]]` before it")
                .help("move the other heading and its lines below the tile, or begin a new `[[tile]]` here"),
            Some(meant) => {
                diagnostic.help(format!("did you mean `{meant}`?")).edits([Edit { span, text: meant.into() }])
            }
            None => {
                diagnostic.help(format!("the keys here are {}", words::and(known.iter().map(|key| format!("`{key}`")))))
            }
        });
    }
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.node.get_ref() {
            DeValue::Integer(_) | DeValue::Float(_) => self.deserialize_f64(visitor),
            DeValue::Boolean(_) => self.deserialize_bool(visitor),
            DeValue::Array(_) => self.deserialize_seq(visitor),
            DeValue::Table(_) => self.deserialize_map(visitor),
            DeValue::String(_) | DeValue::Datetime(_) => self.deserialize_string(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.node.get_ref() {
            DeValue::Boolean(switch) => visitor.visit_bool(*switch),
            DeValue::String(text) if ["true", "false"].contains(&&*fold(text)) => {
                Err(self.needless_quotes("true or false", &fold(text)))
            }
            _ => Err(self.mismatch("true or false", "write `true` or `false`, without quotes")),
        }
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_u32(self.whole_number(0.0, u32::MAX.into())? as u32)
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        // Small enough that adding and multiplying a few of them cannot overflow.
        visitor.visit_i32(self.whole_number(-1e6, 1e6)? as i32)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_str(self.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let items = self.node.get_ref().as_array().ok_or_else(|| {
            let inline = "put it between square brackets, with commas between the entries: [..., ...]";
            match (self.node.get_ref(), self.role) {
                (DeValue::Table(_), Role::Key(key)) => {
                    let help = format!("give its heading double brackets, [[ and ]], or write {key} = [{{ ... }}]");
                    self.mismatch("a list", &help)
                }
                _ => self.mismatch("a list", inline),
            }
        })?;
        let role = if let Role::Key(key) = self.role { Role::ItemOf(key) } else { self.role };
        visitor.visit_seq(Items(items.iter().map(|node| Reader { node, role, ..self })))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Mistake> {
        match self.node.get_ref().as_array().map(|items| items.len()) {
            Some(found) if found != length => {
                let cause = if found > length { ": a decimal comma splits a number in two, so write 0.5" } else { "" };
                let message = format!("{} must be {length} numbers, but has {found}", self.role);
                Err(Mistake::Located(self.bad_value(message).help(format!("write [x, y]{cause}"))))
            }
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_map(self.table(None)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        visitor.visit_map(self.table(Some(keys))?)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Mistake> {
        let span = self.span_of(self.node.span());
        match name {
            Spanned::SERDE_NAME => visitor.visit_seq(Tagged::new([span.file.0, span.start, span.end], self)),
            SHORT_OR_LONG => {
                let is_long = matches!(self.node.get_ref(), DeValue::Array(_) | DeValue::Table(_));
                visitor.visit_seq(Tagged::new([is_long.into()], self))
            }
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        values: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        let written = self.text()?;
        match values.iter().find(|&&value| value == fold(written)) {
            Some(value) => visitor.visit_enum(StrDeserializer::new(value)),
            None => Err(Mistake::Located(self.bad_value(format!("{} cannot be `{written}`", self.role)).suggest(
                written,
                values,
                || format!("write {}", words::choices(values)),
            ))),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u8 u16 u64 f32 char str bytes byte_buf unit unit_struct tuple_struct identifier
    }
}

struct Items<I>(I);

impl<'de, 'a, I: ExactSizeIterator<Item = Reader<'a>>> de::SeqAccess<'de> for Items<I> {
    type Error = Mistake;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mistake> {
        self.0.next().map(|item| item.located(|item| seed.deserialize(item))).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

/// A few numbers about a value, and then the value: how the wrappers in `values` learn what serde cannot tell them.
struct Tagged<'a, const N: usize> {
    tags: std::array::IntoIter<u32, N>,
    value: Reader<'a>,
}

impl<'a, const N: usize> Tagged<'a, N> {
    fn new(tags: [u32; N], value: Reader<'a>) -> Self {
        Self { tags: tags.into_iter(), value }
    }
}

impl<'de, const N: usize> de::SeqAccess<'de> for Tagged<'_, N> {
    type Error = Mistake;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mistake> {
        match self.tags.next() {
            Some(tag) => seed.deserialize(U32Deserializer::new(tag)).map(Some),
            None => seed.deserialize(self.value).map(Some),
        }
    }
}

struct Table<'a> {
    parent: Reader<'a>,
    entries: toml::map::Iter<'a, toml::Spanned<toml::de::DeString<'a>>, Node<'a>>,
    /// The keys of a struct. A free table has none.
    keys: Option<&'static [&'static str]>,
    next_value: Option<Reader<'a>>,
}

impl<'de> de::MapAccess<'de> for Table<'_> {
    type Error = Mistake;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mistake> {
        for (key, node) in self.entries.by_ref() {
            let name: &str = key.get_ref();
            self.next_value = Some(Reader { node, role: Role::Key(name), ..self.parent });
            let Some(keys) = self.keys else {
                let node = toml::Spanned::new(key.span(), DeValue::String(name.into()));
                return seed.deserialize(Reader { node: &node, ..self.parent }).map(Some);
            };
            let folded = fold(name);
            if let Some(known) = keys.iter().find(|&&known| known == folded) {
                return seed.deserialize(StrDeserializer::new(known)).map(Some);
            }
            if let Some(table) = self.parent.node.get_ref().as_table() {
                self.parent.unknown_key(key, keys, table);
            }
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mistake> {
        let value = self.next_value.take().ok_or(Mistake::Missing("value"))?;
        value.located(|value| seed.deserialize(value))
    }
}
