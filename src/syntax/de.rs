//! Serde's side of reading a TOML tree. What a designer is told about a wrong value is in `reader`.
//!
//! Keys and enum values ignore letter case. An unknown key is reported and skipped, so one run finds them all.

use serde::de::value::{StrDeserializer, U32Deserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};
use toml::de::DeValue;

use super::reader::{Mistake, Reader, TomlKey, TomlValue, ValueName};
use super::values::SHORT_OR_LONG;
use crate::diag::{FileId, Sink, Span, Spanned};
use crate::model::Shape;
use crate::text::fold;

/// Reads a value, unless it has any mistake. `noun` is what messages call it.
pub(super) fn read<T: DeserializeOwned>(
    file: FileId,
    value: &TomlValue<'_>,
    noun: &str,
    diagnostics: &mut Sink,
) -> Option<T> {
    let unknown_keys = Default::default();
    let reader = Reader { file, value, called: ValueName::Whole(noun), unknown_keys: &unknown_keys };
    let result = reader.located(T::deserialize);
    let mut mistakes = unknown_keys.take();
    match result {
        Ok(value) if mistakes.is_empty() => return Some(value),
        Err(Mistake::Located(mistake)) => mistakes.push(mistake),
        _ => {}
    }
    diagnostics.extend(mistakes);
    None
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.value.get_ref() {
            DeValue::Integer(_) | DeValue::Float(_) => self.deserialize_f64(visitor),
            DeValue::Boolean(_) => self.deserialize_bool(visitor),
            DeValue::Array(_) => self.deserialize_seq(visitor),
            DeValue::Table(_) => self.deserialize_map(visitor),
            DeValue::String(_) | DeValue::Datetime(_) => self.deserialize_string(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_bool(self.switch()?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_u32(self.whole_number(0.0, u32::MAX.into())? as u32)
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        // Small enough that adding and multiplying a few of them cannot overflow.
        visitor.visit_i32(self.whole_number(-1e6, 1e6)? as i32)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        // Every whole number up to here is exact as a float.
        visitor.visit_i64(self.whole_number(-1e15, 1e15)? as i64)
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
        let called = if let ValueName::Key(key) = self.called { ValueName::ItemOf(key) } else { self.called };
        visitor.visit_seq(Items(self.list()?.iter().map(|value| Reader { value, called, ..self })))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Mistake> {
        self.check_length(length)?;
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_map(Fields::of(self, None)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        visitor.visit_map(Fields::of(self, Some(keys))?)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Mistake> {
        let span = Span::new(self.file, self.value.span());
        match name {
            Spanned::SERDE_NAME => visitor.visit_seq(Tagged::new([span.file.0, span.start, span.end], self)),
            Shape::SERDE_NAME => self.check_shape().and_then(|()| visitor.visit_newtype_struct(self)),
            SHORT_OR_LONG => {
                let is_long = matches!(self.value.get_ref(), DeValue::Array(_) | DeValue::Table(_));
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
        visitor.visit_enum(StrDeserializer::new(self.choice(values)?))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 u8 u16 u64 f32 char str bytes byte_buf unit unit_struct tuple_struct identifier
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

struct Fields<'a> {
    parent: Reader<'a>,
    entries: toml::map::Iter<'a, TomlKey<'a>, TomlValue<'a>>,
    /// The keys of a struct. A free table has none.
    keys: Option<&'static [&'static str]>,
    next_value: Option<Reader<'a>>,
}

impl<'a> Fields<'a> {
    fn of(parent: Reader<'a>, keys: Option<&'static [&'static str]>) -> Result<Self, Mistake> {
        Ok(Self { parent, entries: parent.table(keys.unwrap_or_default())?.iter(), keys, next_value: None })
    }
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Mistake;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mistake> {
        for (key, value) in self.entries.by_ref() {
            let name: &str = key.get_ref();
            self.next_value = Some(Reader { value, called: ValueName::Key(name), ..self.parent });
            let Some(keys) = self.keys else {
                let value = TomlValue::new(key.span(), DeValue::String(name.into()));
                return seed.deserialize(Reader { value: &value, ..self.parent }).map(Some);
            };
            let folded = fold(name);
            if let Some(known) = keys.iter().find(|&&known| known == folded) {
                return seed.deserialize(StrDeserializer::new(known)).map(Some);
            }
            self.parent.note_unknown_key(key, keys);
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mistake> {
        let value = self.next_value.take().ok_or(Mistake::Missing("value"))?;
        value.located(|value| seed.deserialize(value))
    }
}
