//! Changing values in TOML so that all else stays as it was written.

use toml_edit::{Array, DocumentMut, InlineTable, Item, TableLike, Value};

use super::saved::shared_ends;
use crate::text::fold;

/// A list of several tables gets a line for each.
const INDENT: &str = "\n  ";

/// The text after some change to its document.
pub(super) fn edited<T, E: From<String>>(
    text: &str,
    change: impl FnOnce(&mut DocumentMut) -> Result<T, E>,
) -> Result<(String, T), E> {
    let mut document: DocumentMut = text.parse().map_err(|_| "mend the mistake in the text first".to_owned())?;
    let before = document.to_string();
    let outcome = change(&mut document)?;
    let after = document.to_string();
    // The library gathers dotted keys that stand apart. Only what the change did is taken from it.
    let (start, end) = shared_ends(&before, &after);
    let is_in_place =
        text.len() == before.len() && text.get(start..text.len() - end) == before.get(start..before.len() - end);
    let text = if is_in_place {
        [&text[..start], &after[start..after.len() - end], &text[text.len() - end..]].concat()
    } else {
        after
    };
    Ok((text, outcome))
}

/// A key as it is written in a table, since letter case does not count.
pub(super) fn key_in(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(written, _)| written).find(|written| fold(written) == fold(key)).unwrap_or(key).to_owned()
}

pub(super) fn get<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Item> {
    table.get(&key_in(table, key))
}

pub(super) fn get_mut<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut Item> {
    table.get_mut(&key_in(table, key))
}

pub(super) fn written(value: &toml::Value) -> Value {
    match value {
        toml::Value::Table(table) => {
            InlineTable::from_iter(table.iter().map(|(key, value)| (key, written(value)))).into()
        }
        toml::Value::Array(items) => {
            let mut list = Array::from_iter(items.iter().map(written));
            lay_out(&mut list);
            list.into()
        }
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => (*number).into(),
        toml::Value::Float(number) => (*number).into(),
        toml::Value::Boolean(flag) => (*flag).into(),
        toml::Value::Datetime(moment) => moment.to_string().into(),
    }
}

/// For a list that has no comment to keep.
fn lay_out(list: &mut Array) {
    list.fmt();
    if list.len() > 1 && list.iter().all(Value::is_inline_table) {
        for item in list.iter_mut() {
            item.decor_mut().set_prefix(INDENT);
        }
        list.set_trailing("\n");
        list.set_trailing_comma(true);
    }
}

/// Gives a key a value, or removes it. A comment beside an old value stays.
pub(super) fn set(table: &mut dyn TableLike, key: &str, value: Option<&toml::Value>) {
    let key = key_in(table, key);
    match (table.get_mut(&key), value.map(written)) {
        (Some(Item::Value(old)), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (_, Some(new)) => {
            table.remove(&key);
            table.insert(&key, Item::Value(new));
        }
        (_, None) => _ = table.remove(&key),
    }
}

/// Changes in a table what differs between two others, of which `old` says what it means now.
pub(super) fn patch(table: &mut dyn TableLike, old: &toml::Table, new: &toml::Table) {
    let keys = new.keys().chain(old.keys().filter(|key| !new.contains_key(*key)));
    for key in keys.filter(|key| old.get(*key) != new.get(*key)) {
        let written = key_in(table, key);
        let is_patched = match (table.get_mut(&written), old.get(key), new.get(key)) {
            (Some(item), Some(toml::Value::Array(old)), Some(toml::Value::Array(new))) => patch_list(item, old, new),
            _ => false,
        };
        if !is_patched {
            set(table, key, new.get(key));
        }
        // `half` is another way to write it.
        if key == "space" || key == "at" {
            set(table, "half", None);
            set(table, "space", new.get("space"));
        }
    }
}

/// For each new entry, the old one that it is or has come from.
fn pair_up(old: &[toml::Value], new: &[toml::Value]) -> Vec<Option<usize>> {
    let (mut sources, mut free) = (vec![None; new.len()], Vec::from_iter(0..old.len()));
    let is_akin = |one: &toml::Value, other: &toml::Value| {
        one.is_table() && ["kind", "id"].iter().all(|key| one.get(key) == other.get(key))
    };
    for matches in [toml::Value::eq, is_akin] {
        for (source, entry) in sources.iter_mut().zip(new).filter(|(source, _)| source.is_none()) {
            *source = free.iter().position(|&index| matches(&old[index], entry)).map(|rank| free.remove(rank));
        }
    }
    sources
}

/// Keeps the entries that stay, with their comments. False if the list is not written entry for entry.
fn patch_list(item: &mut Item, old: &[toml::Value], new: &[toml::Value]) -> bool {
    let id = |table: Option<&dyn TableLike>| Some(fold(get(table?, "id")?.as_str()?).into_owned());
    let wanted = |entry: &toml::Value| entry.get("id").and_then(toml::Value::as_str).map(String::from);
    let mend = |table: &mut dyn TableLike, source: usize, entry: &toml::Value| {
        if let (Some(old), Some(new)) = (old[source].as_table(), entry.as_table()) {
            patch(table, old, new);
        }
    };
    let sources = pair_up(old, new).into_iter().zip(new);
    match item {
        Item::ArrayOfTables(tables) if tables.len() == old.len() && !new.is_empty() => {
            let entry = |(source, entry): (Option<usize>, &toml::Value)| {
                let mut table = source.and_then(|index| tables.get(index)).cloned().unwrap_or_default();
                match source {
                    Some(source) => mend(&mut table, source, entry),
                    None => patch(&mut table, &toml::Table::new(), entry.as_table().unwrap_or(&toml::Table::new())),
                }
                table
            };
            *tables = sources.map(entry).collect();
        }
        Item::Value(Value::Array(list)) if list.len() == old.len() => {
            let is_in_step = |(value, entry): (&Value, &toml::Value)| {
                value.as_inline_table().is_none_or(|table| id(Some(table)) == wanted(entry) || !entry.is_table())
            };
            if !list.iter().zip(old).all(is_in_step) {
                return false;
            }
            let has_lines = list.to_string().trim().lines().count() > 1;
            let (entries, comments) = (Vec::from_iter(list.iter().cloned()), comments_of(list));
            list.clear();
            let mut pending = String::new();
            for (source, entry) in sources {
                let mut value = source.map_or_else(|| written(entry), |index| entries[index].clone());
                if let (Some(source), Some(table)) = (source, value.as_inline_table_mut()) {
                    mend(table, source, entry);
                    if old[source] != *entry && !table.to_string().trim().contains('\n') {
                        table.fmt();
                    }
                }
                let (above, beside) =
                    source.map(|index| comments[index].clone()).unwrap_or_else(|| (INDENT.into(), String::new()));
                value.decor_mut().set_prefix(on_new_line(std::mem::replace(&mut pending, beside), &above));
                value.decor_mut().set_suffix("");
                list.push_formatted(value);
            }
            list.set_trailing(on_new_line(pending, comments.last().map_or("", |last| &last.0)));
            list.set_trailing_comma(!list.is_empty());
            if !has_lines {
                lay_out(list);
            }
        }
        _ => return false,
    }
    true
}

/// A comment runs to the end of its line, so what follows one must begin another.
fn on_new_line(comment: String, gap: &str) -> String {
    if comment.contains('#') && !gap.starts_with('\n') { format!("{comment}\n{gap}") } else { comment + gap }
}

/// For each entry, what stands above it and what follows it on its line. One more pair holds what ends the list.
fn comments_of(list: &Array) -> Vec<(String, String)> {
    let raw = |text: Option<&toml_edit::RawString>| text.and_then(|text| text.as_str()).unwrap_or_default().to_owned();
    let mut gaps = Vec::new();
    let mut after = String::new();
    for value in list {
        gaps.push(std::mem::replace(&mut after, raw(value.decor().suffix())) + &raw(value.decor().prefix()));
    }
    gaps.push(after + &raw(Some(list.trailing())));
    let split = |gap: &str| gap.find('\n').unwrap_or(0);
    let above = |index: usize| gaps[index][if index == 0 { 0 } else { split(&gaps[index]) }..].to_owned();
    let beside = |index: usize| gaps.get(index + 1).map(|gap| gap[..split(gap)].to_owned()).unwrap_or_default();
    (0..gaps.len()).map(|index| (above(index), beside(index))).collect()
}
