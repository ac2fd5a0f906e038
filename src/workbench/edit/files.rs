//! The files that hold a pack's tiles, and the plain changes that commands are made of.

use std::collections::HashSet;

use toml_edit::{DocumentMut, Table, TableLike};

use super::command::Refusal;
use super::patch::{edited, set};
use super::tables::{comments_of, headed_tiles, id_of, pack_table, push, table_of, tiles};
use crate::design::{CheckedPack, Design};
use crate::diag::{Span, Spanned};
use crate::resolve;
use crate::text::fold;

/// A pack as it was read, and the texts of the files that hold its tiles. The first is its main file.
#[derive(Clone, Copy)]
pub(crate) struct TileFiles<'a> {
    pub pack: &'a CheckedPack,
    pub texts: &'a [String],
}

/// What comes of a command.
pub(crate) struct Draft {
    /// An index into the texts.
    pub file: usize,
    pub text: String,
    /// The tile to show next.
    pub tile: Option<String>,
}

pub(super) fn valid_id(id: &str, noun: &str) -> Result<String, Refusal> {
    let id = Spanned::new(id.split_whitespace().collect::<Vec<_>>().join("-"), Span::default());
    Ok(resolve::id(&id, noun).map_err(|mistake| format!("{}: use letters, digits and `-`", mistake.message))?.value)
}

/// `stem`, with a number if that is taken.
fn free_id(stem: &str, taken: &HashSet<String>) -> String {
    let stem = stem.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches('-');
    let stem = if stem.is_empty() { "tile" } else { stem };
    let mut ids = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
    ids.find(|id| !taken.contains(&*fold(id))).unwrap_or_default()
}

/// Adds a tile under an id that is not yet `taken`, and gives that id. `keys` may have comments above them.
pub(super) fn push_tile(
    document: &mut DocumentMut,
    stem: &str,
    keys: Table,
    taken: &mut HashSet<String>,
) -> Result<String, Refusal> {
    let id = free_id(stem, taken);
    let mut table = table_of([("id", id.as_str().into())]);
    *table.decor_mut() = keys.decor().clone();
    table.extend(keys);
    push(document.as_item_mut(), "tile", table)?;
    taken.insert(fold(&id).into_owned());
    Ok(id)
}

impl TileFiles<'_> {
    pub fn design(&self, id: &str) -> Option<&Design> {
        self.pack.designs.iter().find(|design| fold(&design.tile.id) == fold(id))
    }

    /// The folded ids of all the tiles, broken ones included.
    pub(super) fn ids(self) -> HashSet<String> {
        let of_file = |text: &String| {
            let mut document: DocumentMut = text.parse().unwrap_or_default();
            Vec::from_iter(tiles(&mut document).iter().filter_map(|table| Some(fold(id_of(&**table)?).into_owned())))
        };
        self.texts.iter().flat_map(of_file).collect()
    }

    /// Changes the first document for which `change` has an outcome.
    pub(super) fn with_first<T>(
        self,
        change: impl Fn(&mut DocumentMut) -> Result<Option<T>, Refusal>,
    ) -> Result<Option<(Draft, T)>, Refusal> {
        for (file, text) in self.texts.iter().enumerate() {
            if let (text, Some(outcome)) = edited(text, &change)? {
                return Ok(Some((Draft { file, text, tile: None }, outcome)));
            }
        }
        Ok(None)
    }

    /// Changes the document that has a tile, given that tile's index in it.
    pub(super) fn with_document<T>(
        self,
        id: &str,
        change: impl Fn(&mut DocumentMut, usize) -> Result<T, Refusal>,
    ) -> Result<(Draft, T), Refusal> {
        let found = self.with_first(|document| {
            let index =
                tiles(document).iter().position(|table| id_of(&**table).is_some_and(|own| fold(own) == fold(id)));
            index.map(|index| change(document, index)).transpose()
        })?;
        let (draft, outcome) = found.ok_or_else(|| format!("there is no tile `{id}` any more"))?;
        Ok((Draft { tile: Some(id.to_owned()), ..draft }, outcome))
    }

    pub(super) fn with_tile<T>(
        self,
        id: &str,
        change: impl Fn(&mut dyn TableLike) -> Result<T, Refusal>,
    ) -> Result<(Draft, T), Refusal> {
        self.with_document(id, |document, index| change(tiles(document).swap_remove(index)))
    }

    pub(super) fn set(self, id: &str, keys: &[(&str, Option<toml::Value>)]) -> Result<Draft, Refusal> {
        let change = |table: &mut dyn TableLike| {
            for (key, value) in keys {
                set(table, key, value.as_ref());
            }
            Ok(())
        };
        Ok(self.with_tile(id, change)?.0)
    }

    pub(super) fn set_on_pack(self, keys: &[(&str, Option<toml::Value>)]) -> Result<Draft, Refusal> {
        let (text, ()) = edited::<_, Refusal>(&self.texts[0], |document| {
            let pack = pack_table(document).ok_or("the text has no [pack] table: mend that first")?;
            for (key, value) in keys {
                set(pack, key, value.as_ref());
            }
            Ok(())
        })?;
        Ok(Draft { file: 0, text, tile: None })
    }

    pub(super) fn add_tile(self, stem: &str, keys: Table) -> Result<Draft, Refusal> {
        let (text, id) = edited(&self.texts[0], |document| push_tile(document, stem, keys, &mut self.ids()))?;
        Ok(Draft { file: 0, text, tile: Some(id) })
    }

    /// Changes what stands above a tile's heading, if it has one.
    pub(super) fn with_comments(self, id: &str, change: impl Fn(&str) -> String) -> Result<Draft, Refusal> {
        let (draft, ()) = self.with_document(id, |document, index| {
            if let Some(table) = headed_tiles(document).and_then(|tables| tables.get_mut(index)) {
                let above = change(comments_of(table));
                table.decor_mut().set_prefix(above);
            }
            Ok(())
        })?;
        Ok(draft)
    }
}
