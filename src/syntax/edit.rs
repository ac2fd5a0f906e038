//! Edits to TOML text that keep its layout, for suggested fixes.
//!
//! Each inserts or removes a few characters, so that a fix shows only what it changes.
//! It gives `None` where the text is written in a way that it cannot safely change.

use crate::diag::{Edit, Span};

fn insertion(near: Span, at: usize, text: String) -> Edit {
    Edit { span: Span::new(near.file, at..at), text }
}

/// Whether a list or its entry is written as `[[tile.segments]]`, and not between brackets.
fn is_heading(written: &str) -> bool {
    written.starts_with("[[")
}

/// Adds `key = value` to a table, after the line that holds `after` if the table has a heading.
pub(crate) fn add_key(text: &str, table: Span, after: Span, key_and_value: &str) -> Option<Edit> {
    let written = &text[table.range()];
    if let Some(inside) = written.strip_suffix('}').filter(|_| written.starts_with('{')) {
        let inside = inside.trim_end();
        if inside.contains('#') {
            return Some(insertion(table, table.range().start + 1, format!(" {key_and_value},")));
        }
        let comma = if inside.ends_with([',', '{']) { "" } else { "," };
        return Some(insertion(table, table.range().start + inside.len(), format!("{comma} {key_and_value}")));
    }
    // A value under a heading of its own is in another table, so the new key goes straight under ours.
    let is_plain_value = text[..after.range().start].trim_end().ends_with('=');
    let end = if is_plain_value { after } else { table }.range().end;
    let line_end = text[end..].find('\n').map_or(text.len(), |length| end + length);
    written.starts_with('[').then(|| insertion(table, line_end, format!("\n{key_and_value}")))
}

/// Adds an entry to the end of a list, or to its front where a comment is in the way.
pub(crate) fn add_entry(text: &str, list: Span, entry: &str) -> Option<Edit> {
    let written = &text[list.range()];
    if !written.starts_with('[') || is_heading(written) || !written.ends_with(']') {
        return None;
    }
    let inside = written[..written.len() - 1].trim_end();
    let gap = if written.contains('\n') { "\n  " } else { " " };
    let (at, addition) = if inside.lines().last().is_some_and(|line| line.contains('#')) {
        (1, format!("{gap}{entry},"))
    } else if inside == "[" {
        (1, entry.to_owned())
    } else if inside.ends_with(',') {
        (inside.len(), format!("{gap}{entry},"))
    } else {
        (inside.len(), format!(",{gap}{entry}"))
    };
    Some(insertion(list, list.range().start + at, addition))
}

/// Adds an entry to a table's list, making the list if there is none.
pub(crate) fn add_to_list(
    text: &str,
    table: Span,
    after: Span,
    (key, list): (&str, Option<Span>),
    entry: &str,
) -> Option<Edit> {
    match list {
        Some(list) => add_entry(text, list, entry),
        None => add_key(text, table, after, &format!("{key} = [{entry}]")),
    }
}

/// Removes an entry of a list, with the comma that follows it.
pub(crate) fn remove_entry(text: &str, entry: Span) -> Option<Edit> {
    let rest = &text[entry.range().end..];
    let end = match rest.trim_start().chars().next()? {
        _ if is_heading(&text[entry.range()]) => return None,
        ',' => text.len() - rest.trim_start().len() + 1,
        ']' => entry.range().end,
        _ => return None,
    };
    Some(Edit { span: Span::new(entry.file, entry.range().start..end), text: String::new() })
}

/// Puts a value in place of a list or number, unless that is written as headings.
pub(crate) fn replace_value(text: &str, value: Span, new: String) -> Option<Edit> {
    if is_heading(&text[value.range()]) { None } else { Some(Edit { span: value, text: new }) }
}
