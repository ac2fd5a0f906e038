//! One tile as a pack of its own, in one text.

use toml_edit::{Array, DocumentMut, Item, Table, TableLike};

use super::command::Refusal;
use super::patch::{get, key_in, set};
use super::tables::{id_of, inline, is_made_from, pack_table, push, tiles, within};
use crate::syntax::FORMAT;

/// What is kept of `[pack]`: who made the tile, and what it needs.
const CREDITS: [&str; 6] = ["id", "name", "authors", "license", "language", "requires"];
const PICTURES: [&str; 3] = ["image", "icon", "back"];

pub(crate) struct Excerpt {
    pub text: String,
    pub lacks_pictures: bool,
}

impl Excerpt {
    /// `texts` are the pack's files, the main one first. A tile that this one is made from comes along, with no copies.
    pub fn of(texts: &[&str], tile: &str) -> Result<Self, Refusal> {
        let parsed: Result<Vec<DocumentMut>, _> = texts.iter().map(|text| text.parse()).collect();
        let mut documents = parsed.map_err(|_| "mend the mistake in the text first")?;
        let (mut excerpt, mut lacks_pictures) = (DocumentMut::new(), false);
        let mut copy = |table: &dyn TableLike| {
            let mut copy = Table::from_iter(table.iter().map(|(key, item)| (key, inline(item))));
            for key in PICTURES {
                lacks_pictures |= copy.remove(&key_in(&copy, key)).is_some();
            }
            copy
        };

        excerpt["format"] = toml_edit::value(i64::from(FORMAT));
        let pack = documents.first_mut().and_then(pack_table).ok_or("the text has no [pack] table")?;
        excerpt["pack"] =
            Table::from_iter(CREDITS.iter().filter_map(|&key| Some((key, inline(get(pack, key)?))))).into();
        // They are about a pack as a whole.
        excerpt["pack"]["allow"] = toml_edit::value(Array::from_iter(["unused-declaration", "never-completes"]));
        for list in ["terrains", "sites", "marks"] {
            let declared = documents.iter().filter_map(|document| get(document.as_table(), list)?.as_table_like());
            for (id, kind) in declared.flat_map(TableLike::iter) {
                within(excerpt.as_table_mut(), list)?[id] =
                    kind.as_table_like().map_or(Item::None, |it| copy(it).into());
            }
        }

        let mut others = Vec::from_iter(documents.iter_mut().flat_map(tiles));
        let mut next = others.iter().position(|table| id_of(&**table) == Some(tile));
        let mut count = None;
        while let Some(index) = next {
            let mut table = copy(others.remove(index));
            next = others.iter().position(|other| id_of(&**other).is_some_and(|id| is_made_from(&table, id)));
            if let Some(count) = count.replace(toml::Value::from(0)) {
                set(&mut table, "count", Some(&count));
            }
            push(excerpt.as_item_mut(), "tile", table)?;
        }
        count.ok_or_else(|| format!("there is no tile `{tile}` any more"))?;
        Ok(Self { text: excerpt.to_string(), lacks_pictures })
    }
}
