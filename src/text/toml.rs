//! Values as TOML, for advice and for fixes.

use std::fmt::Display;

/// Text as a TOML string.
pub(crate) fn quoted(text: &str) -> String {
    // JSON's escapes are all valid in TOML, which also wants DEL escaped.
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007F")
}

/// Texts as a TOML list.
pub(crate) fn quoted_list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| quoted(item.as_ref())).collect();
    format!("[{}]", items.join(", "))
}

/// Text as a TOML key.
pub(crate) fn toml_key(text: &str) -> String {
    let is_bare =
        !text.is_empty() && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    if is_bare { text.to_owned() } else { quoted(text) }
}

/// Keys with their numbers, as a TOML table on one line.
pub(crate) fn inline_table<S: AsRef<str>>(entries: impl IntoIterator<Item = (S, impl Display)>) -> String {
    let entries: Vec<String> =
        entries.into_iter().map(|(name, value)| format!("{} = {value}", toml_key(name.as_ref()))).collect();
    if entries.is_empty() { "{}".into() } else { format!("{{ {} }}", entries.join(", ")) }
}
