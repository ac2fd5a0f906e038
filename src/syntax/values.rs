//! Values that have a short and a long spelling.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use crate::diag::Spanned;
use crate::model::Text;

/// A name that no Rust type can have, by which the reader knows [`ShortOrLong`].
pub(super) const SHORT_OR_LONG: &str = "$short-or-long";

/// A value written either as one text or number, or as a list or table.
#[derive(Debug, Clone)]
pub(crate) enum ShortOrLong<S, L> {
    Short(S),
    Long(L),
}

/// One name, or a list of them.
pub(crate) type NameList = Spanned<ShortOrLong<String, Vec<Text>>>;

impl NameList {
    pub fn list(&self) -> Vec<Spanned<&str>> {
        match &self.value {
            ShortOrLong::Short(name) => vec![Spanned::new(name, self.span)],
            ShortOrLong::Long(names) => names.iter().map(Text::borrowed).collect(),
        }
    }
}

struct SpellingVisitor<S, L>(PhantomData<(S, L)>);

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(parts: &mut A) -> Result<T, A::Error> {
    parts.next_element()?.ok_or_else(|| de::Error::custom("a value is missing"))
}

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Visitor<'de> for SpellingVisitor<S, L> {
    type Value = ShortOrLong<S, L>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a value in either spelling")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
        let is_long: u32 = next(&mut parts)?;
        if is_long == 0 { next(&mut parts).map(ShortOrLong::Short) } else { next(&mut parts).map(ShortOrLong::Long) }
    }
}

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Deserialize<'de> for ShortOrLong<S, L> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_newtype_struct(SHORT_OR_LONG, SpellingVisitor(PhantomData))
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
