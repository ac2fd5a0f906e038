//! Comparing names, and putting them into sentences.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

/// A name as it is compared: without letter case or surrounding spaces, and with its accents composed.
pub(crate) fn fold(name: &str) -> Cow<'_, str> {
    let name = name.trim();
    if name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        Cow::Borrowed(name)
    } else if name.is_ascii() {
        Cow::Owned(name.to_ascii_lowercase())
    } else {
        Cow::Owned(name.to_lowercase().nfc().collect())
    }
}

/// What players also call things, with our name for each.
const OTHER_NAMES: [(&str, &str); 22] = [
    ("north", "N"),
    ("east", "E"),
    ("south", "S"),
    ("west", "W"),
    ("cloister", "monastery"),
    ("church", "monastery"),
    ("crossroads", "junction"),
    ("village", "junction"),
    ("source", "spring"),
    ("shield", "pennant"),
    ("coat-of-arms", "pennant"),
    ("grass", "field"),
    ("farm", "field"),
    ("colour", "color"),
    ("tile", "space"),
    ("tiles", "space"),
    ("finished", "completed"),
    ("closed", "completed"),
    ("end", "incomplete"),
    ("unfinished", "incomplete"),
    ("position", "at"),
    ("follower", "meeple"),
];

/// The known name that `written` is most likely a misspelling of.
pub(crate) fn closest<'a, S: AsRef<str>>(written: &str, known: &'a [S]) -> Option<&'a str> {
    // Without a bound, very many names and very many misspellings would take their product in time.
    const MOST_COMPARED: usize = 500;
    let written = fold(written);
    let usual = OTHER_NAMES.iter().find(|(other, _)| *other == written).map(|&(_, ours)| ours);
    if let Some(ours) = known.iter().map(AsRef::as_ref).find(|&name| Some(name) == usual) {
        return Some(ours);
    }
    let length = written.chars().count();
    let tolerated = length.div_ceil(3).min(3);
    known
        .iter()
        .map(AsRef::as_ref)
        .filter(|name| name.chars().count().abs_diff(length) <= tolerated)
        .take(MOST_COMPARED)
        .map(|name| (strsim::osa_distance(&written, &fold(name)), name))
        .filter(|&(distance, _)| distance <= tolerated && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// "a, b and c".
pub(crate) fn and<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    list(items, "and")
}

/// "a, b or c".
pub(crate) fn or<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    list(items, "or")
}

/// "`a`, `b` or `c`", cut short where a pack declares very many.
pub(crate) fn choices<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 24;
    let mut shown: Vec<String> = items.into_iter().take(MOST + 1).map(|item| format!("`{item}`")).collect();
    if let Some(last) = shown.get_mut(MOST) {
        *last = "another".into();
    }
    or(shown)
}

/// The plural of an English noun, as far as spelling tells.
pub(crate) fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if noun.ends_with('s') || noun.ends_with("sh") || noun.ends_with("ch") => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

/// "1 farm", "2 farms".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {}", plural(noun)) }
}

/// "once", "twice", "3 times".
pub(crate) fn times(count: u32) -> String {
    ["not at all", "once", "twice"]
        .get(count as usize)
        .map_or_else(|| format!("{count} times"), |&word| word.to_owned())
}

/// Text with its first letter as a capital.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| format!("{}{}", first.to_uppercase(), letters.as_str())).unwrap_or_default()
}

/// "a road", "an inn".
pub(crate) fn a(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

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
pub(crate) fn key(text: &str) -> String {
    let is_bare =
        !text.is_empty() && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    if is_bare { text.to_owned() } else { quoted(text) }
}

/// Keys with their numbers, as a TOML table on one line.
pub(crate) fn inline_table<S: AsRef<str>>(entries: impl IntoIterator<Item = (S, impl Display)>) -> String {
    let entries: Vec<String> =
        entries.into_iter().map(|(name, value)| format!("{} = {value}", key(name.as_ref()))).collect();
    if entries.is_empty() { "{}".into() } else { format!("{{ {} }}", entries.join(", ")) }
}

/// A path with forward slashes as part of a URL.
pub(crate) fn in_url(path: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte);
    path.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect()
}

/// An id as the stem of a file name. Windows reserves a few names, whatever follows their first dot.
pub(crate) fn file_stem(id: &str) -> String {
    let device = id.split('.').next().unwrap_or(id).to_ascii_lowercase();
    let is_numbered = |prefix| {
        device
            .strip_prefix(prefix)
            .is_some_and(|rest: &str| rest.chars().count() == 1 && rest.chars().all(char::is_numeric))
    };
    // No id holds a tilde, so this meets no other id.
    if ["con", "prn", "aux", "nul"].contains(&&*device) || is_numbered("com") || is_numbered("lpt") {
        format!("~{id}")
    } else {
        id.to_owned()
    }
}

/// Text that cannot move a terminal's cursor or break a line.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_near_names() {
        assert_eq!(closest("cuont", &["count", "note"]), Some("count"));
        assert_eq!(closest("Cloister", &["house", "monastery"]), Some("monastery"));
        assert_eq!(closest("zebra", &["count", "note"]), None);
        assert_eq!(closest("X", &["N", "E"]), None);
    }

    #[test]
    fn device_names_are_not_used_as_file_names() {
        assert_eq!(
            ["CON", "nul.1", "com3", "comet", "con-man"].map(file_stem),
            ["~CON", "~nul.1", "~com3", "comet", "con-man"]
        );
    }

    #[test]
    fn compares_only_so_many_names() {
        let mut known = vec!["zebra"; 10_000];
        known.push("count");
        assert_eq!(closest("cuont", &known), None);
    }

    #[test]
    fn folds_case_spaces_and_accents() {
        assert_eq!(fold(" CHA\u{302}TEAU "), "château");
    }
}
