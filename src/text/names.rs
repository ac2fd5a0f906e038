//! Comparing names, and finding the one that was meant.

use std::borrow::Cow;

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

/// The words of a text, folded and with hyphens between them, up to so many letters. Empty if it has none.
pub(crate) fn hyphenated(text: &str, longest: usize) -> String {
    let words = Vec::from_iter(text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()));
    fold(&words.join("-")).chars().take(longest).collect()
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
