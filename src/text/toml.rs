//! Values as TOML, for advice and for fixes. Each is one line, with its texts in double quotes.

use std::fmt::Display;

use toml_edit::{Array, InlineTable, Key, Value};
use toml_writer::{ToTomlValue, TomlStringBuilder};

/// Text as a TOML string.
pub(crate) fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

/// Texts as a TOML list.
pub(crate) fn quoted_list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    Array::from_iter(items.into_iter().map(|item| as_spelt::<Value>(quoted(item.as_ref())))).to_string()
}

/// Text as a TOML key.
pub(crate) fn toml_key(text: &str) -> String {
    if Key::new(text).display_repr() == text { text.to_owned() } else { quoted(text) }
}

/// Keys with their values, which are numbers or already TOML, as a table.
pub(crate) fn inline_table<S: AsRef<str>>(entries: impl IntoIterator<Item = (S, impl Display)>) -> String {
    let mut table = InlineTable::new();
    for (key, value) in entries {
        table.insert_formatted(&as_spelt(toml_key(key.as_ref())), as_spelt(value.to_string()));
    }
    table.to_string()
}

/// A key or value that keeps its spelling, as only a parsed one does.
fn as_spelt<T: std::str::FromStr + From<String>>(toml: String) -> T {
    toml.parse().unwrap_or_else(|_| toml.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everything_is_one_line_in_double_quotes() {
        assert_eq!(quoted("a \"b\"\n\\ \0\u{7f}é"), r#""a \"b\"\n\\ \u0000\u007Fé""#);
        assert_eq!(quoted_list(["N", "a\\b", ""]), r#"["N", "a\\b", ""]"#);
        assert_eq!(["pig-herd", "", "é", "\""].map(toml_key), ["pig-herd", r#""""#, r#""é""#, r#""\"""#]);
        assert_eq!(inline_table([("red", "3"), ("a\"", r#"["N", "S"]"#)]), r#"{ red = 3, "a\"" = ["N", "S"] }"#);
        assert_eq!([quoted_list([""; 0]), inline_table([("", 0); 0])], ["[]", "{}"]);
    }
}
