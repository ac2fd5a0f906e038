//! Forms of value that serde does not have: located ones, ones with a short and a long spelling, and ordered tables.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::diag::{FileId, Span, Spanned};

/// Names that no Rust type can have, by which the reader knows these wrappers.
pub(super) const SPANNED: &str = "$spanned";
pub(super) const SHORT_OR_LONG: &str = "$short-or-long";

/// A value written either as one text or number, or as a list or table.
#[derive(Debug, Clone)]
pub(crate) enum ShortOrLong<S, L> {
    Short(S),
    Long(L),
}

/// One name, or a list of them.
pub(crate) type Names = Spanned<ShortOrLong<String, Vec<Spanned<String>>>>;

impl Names {
    pub fn list(&self) -> Vec<Spanned<&str>> {
        match &self.value {
            ShortOrLong::Short(name) => vec![Spanned::new(name, self.span)],
            ShortOrLong::Long(names) => names.iter().map(|name| Spanned::new(name.as_str(), name.span)).collect(),
        }
    }
}

/// A table whose keys the designer chooses, in the order written.
#[derive(Debug, Clone)]
pub(crate) struct Entries<T>(pub Vec<(Spanned<String>, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

struct Reading<T>(PhantomData<T>);

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(parts: &mut A) -> Result<T, A::Error> {
    parts.next_element()?.ok_or_else(|| de::Error::custom("a value is missing"))
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Reading<Spanned<T>> {
    type Value = Spanned<T>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a located value")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
        let span = Span { file: FileId(next(&mut parts)?), start: next(&mut parts)?, end: next(&mut parts)? };
        Ok(Spanned::new(next(&mut parts)?, span))
    }
}

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Visitor<'de> for Reading<ShortOrLong<S, L>> {
    type Value = ShortOrLong<S, L>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a value in either spelling")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
        let is_long: u32 = next(&mut parts)?;
        if is_long == 0 { next(&mut parts).map(ShortOrLong::Short) } else { next(&mut parts).map(ShortOrLong::Long) }
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Reading<Entries<T>> {
    type Value = Entries<T>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| table.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Spanned<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_newtype_struct(SPANNED, Reading::<Self>(PhantomData))
    }
}

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Deserialize<'de> for ShortOrLong<S, L> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_newtype_struct(SHORT_OR_LONG, Reading::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_map(Reading::<Self>(PhantomData))
    }
}

impl<T: JsonSchema> JsonSchema for Spanned<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

impl<S: JsonSchema, L: JsonSchema> JsonSchema for ShortOrLong<S, L> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{}_or_{}", S::schema_name(), L::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<S>(), generator.subschema_for::<L>()] })
    }
}

impl<T: JsonSchema> JsonSchema for Entries<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Table_of_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
    }
}
