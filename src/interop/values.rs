//! TOML set out as a designer would write it. A key whose value is `Item::None` is not written.

use toml_edit::{Array, Item, Key, Table, Value, value};

use crate::text::quoted;

/// A table with a comment above its heading. Neither is written if it has no key.
pub(super) fn section(comment: &str, entries: impl IntoIterator<Item = (impl Into<Key>, Item)>) -> Item {
    let mut table = Table::from_iter(entries);
    table.set_implicit(true);
    table.decor_mut().set_prefix(format!("\n{comment}"));
    table.into()
}

/// A table without a heading, whose name begins each of its keys.
pub(super) fn dotted(entries: impl IntoIterator<Item = (impl Into<Key>, Item)>) -> Item {
    let mut table = Table::from_iter(entries);
    table.set_dotted(true);
    table.into()
}

/// A table on one line, or nothing if it is empty.
pub(super) fn inline<'a>(entries: impl IntoIterator<Item = (&'a str, Item)>) -> Item {
    let table = Table::from_iter(entries);
    if table.is_empty() { Item::None } else { value(table.into_inline_table()) }
}

/// A list on one line, or nothing if it is empty.
pub(super) fn list(entries: impl Iterator<Item = Item>) -> Item {
    let list: Array = entries.filter_map(|entry| entry.into_value().ok()).collect();
    if list.is_empty() { Item::None } else { value(list) }
}

pub(super) fn even_if_empty(list: Item) -> Item {
    if list.is_none() { value(Array::new()) } else { list }
}

/// A list with an entry on each line, unless it has only one.
pub(super) fn lines(entries: impl Iterator<Item = Item>) -> Item {
    let mut item = list(entries);
    if let Some(list) = item.as_array_mut().filter(|list| list.len() > 1) {
        for entry in list.iter_mut() {
            entry.decor_mut().set_prefix("\n  ");
        }
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    item
}

/// Always in double quotes and on one line, where `toml_edit` would choose among four forms.
pub(super) fn text(text: &str) -> Item {
    spelt(&quoted(text))
}

/// A value that is already TOML.
pub(super) fn spelt(toml: &str) -> Item {
    value(toml.parse().unwrap_or_else(|_| Value::from(toml)))
}

pub(super) fn optional(words: Option<&str>) -> Item {
    words.map_or(Item::None, text)
}

pub(super) fn texts(items: impl IntoIterator<Item = impl AsRef<str>>) -> Item {
    list(items.into_iter().map(|item| text(item.as_ref())))
}
