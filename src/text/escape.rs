//! Keeping a designer's text as text, wherever it goes.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// Text that cannot move a terminal's cursor or break a line.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

/// Text for an XML attribute or element. Characters that XML cannot hold become spaces.
pub(crate) fn in_markup(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], " ");
    quick_xml::escape::escape(text).into_owned()
}

/// A path with forward slashes as part of a URL.
pub(crate) fn in_url(path: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    utf8_percent_encode(path, RESERVED).to_string()
}
