//! Finding, adding and removing the tables of a pack's file, however they are written.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::command::Refusal;
use super::patch::{get, get_mut, key_in, patch};
use crate::text::fold;

pub(super) fn tiles(document: &mut DocumentMut) -> Vec<&mut dyn TableLike> {
    entries(document.as_table_mut(), "tile")
}

pub(super) fn child<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    get_mut(table, key)?.as_table_like_mut()
}

pub(super) fn entries<'a>(table: &'a mut dyn TableLike, key: &str) -> Vec<&'a mut dyn TableLike> {
    match get_mut(table, key) {
        Some(Item::ArrayOfTables(tables)) => tables.iter_mut().map(|table| table as &mut dyn TableLike).collect(),
        Some(Item::Value(Value::Array(list))) => {
            list.iter_mut().filter_map(Value::as_inline_table_mut).map(|table| table as &mut dyn TableLike).collect()
        }
        _ => Vec::new(),
    }
}

/// The tiles, if each has a heading of its own.
pub(super) fn headed_tiles(document: &mut DocumentMut) -> Option<&mut ArrayOfTables> {
    get_mut(document.as_table_mut(), "tile")?.as_array_of_tables_mut()
}

/// The lines above a heading.
pub(super) fn comments_of(table: &Table) -> &str {
    table.decor().prefix().and_then(|above| above.as_str()).unwrap_or_default()
}

/// A borrowed tile without an id has that of its source.
pub(super) fn id_of(table: &dyn TableLike) -> Option<&str> {
    get(table, "id").and_then(Item::as_str).or_else(|| get(table, "from")?.as_str()?.rsplit('/').next())
}

pub(super) fn is_made_from(table: &dyn TableLike, source: &str) -> bool {
    get(table, "from").and_then(Item::as_str).is_some_and(|from| fold(from) == fold(source))
}

pub(super) fn table_of(entries: impl IntoIterator<Item = (&'static str, toml::Value)>) -> Table {
    let mut table = Table::new();
    patch(&mut table, &toml::Table::new(), &entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect());
    table
}

/// The table under a key, which is made if there is none.
pub(super) fn within<'a>(table: &'a mut dyn TableLike, key: &str) -> Result<&'a mut Item, Refusal> {
    let mut unseen = Table::new();
    unseen.set_implicit(true);
    let item = table.entry(&key_in(table, key)).or_insert(unseen.into());
    if item.is_table_like() { Ok(item) } else { Err(format!("`{key}` is not a table: mend the text first").into()) }
}

/// Adds to a list of tables, however that is written.
pub(super) fn push(parent: &mut Item, key: &str, table: Table) -> Result<(), Refusal> {
    let empty = if parent.is_table() { ArrayOfTables::new().into() } else { toml_edit::value(toml_edit::Array::new()) };
    let parent = parent.as_table_like_mut().ok_or("mend the text first")?;
    match parent.entry(&key_in(parent, key)).or_insert(empty) {
        Item::ArrayOfTables(tables) => tables.push(table),
        Item::Value(Value::Array(list)) => list.push(table.into_inline_table()),
        _ => return Err(format!("`{key}` is not a list: mend the text first").into()),
    }
    Ok(())
}

pub(super) fn pack_table(document: &mut DocumentMut) -> Option<&mut dyn TableLike> {
    child(document.as_table_mut(), "pack")
}

/// Removes one of a list of tables, which some keys lead to.
pub(super) fn remove_entry(document: &mut DocumentMut, keys: &[&str], index: usize) {
    let list = keys.iter().try_fold(document.as_item_mut(), |item, key| get_mut(item.as_table_like_mut()?, key));
    match list {
        Some(Item::ArrayOfTables(tables)) => {
            let removed = tables.remove(index);
            keep_wider_comments(document, &removed);
        }
        Some(Item::Value(Value::Array(list))) => _ = list.remove(index),
        _ => {}
    }
}

pub(super) fn remove_table(document: &mut DocumentMut, parent: &str, key: &str) {
    let removed = child(document.as_table_mut(), parent).and_then(|parent| parent.remove(&key_in(parent, key)));
    if let Some(Item::Table(removed)) = removed {
        keep_wider_comments(document, &removed);
    }
}

/// A comment that an empty line parts from a table is about more than that table.
fn keep_wider_comments(document: &mut DocumentMut, removed: &Table) {
    let above = comments_of(removed);
    let Some(kept) = above.rfind("\n\n").map(|end| &above[..=end]).filter(|kept| kept.contains('#')) else { return };
    match next_heading(document.as_table_mut(), removed.position()) {
        Some(next) => {
            let both = format!("{kept}{}", comments_of(next));
            next.decor_mut().set_prefix(both);
        }
        None => document.set_trailing(format!("{kept}{}", document.trailing().as_str().unwrap_or_default())),
    }
}

fn next_heading(table: &mut Table, after: Option<isize>) -> Option<&mut Table> {
    if !table.is_implicit() && !table.is_dotted() && table.position() > after {
        return Some(table);
    }
    let children = table.iter_mut().flat_map(|(_, item)| match item {
        Item::Table(table) => vec![table],
        Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
        _ => Vec::new(),
    });
    children.filter_map(|child| next_heading(child, after)).min_by_key(|table| table.position())
}

/// Without headings of its own, which would keep their place in the file.
pub(super) fn inline(item: &Item) -> Item {
    item.clone().into_value().map_or(Item::None, Item::Value)
}
