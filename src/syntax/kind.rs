//! What a TOML file is meant to be, by the tables at its top level.

use toml::de::{DeTable, DeValue};

use crate::text::fold;
use crate::world::MAX_FILE_BYTES;

/// Most files say what they are this early, which saves parsing a large pack twice.
const OPENING_BYTES: usize = 4096;
/// Of a line that is parsed on its own, only the key matters.
const LINE_BYTES: usize = 100;

pub(crate) fn is_pack(bytes: &[u8]) -> bool {
    has_table(bytes, &["pack"])
}

pub(crate) fn is_board(bytes: &[u8]) -> bool {
    !is_pack(bytes) && has_table(bytes, &["board", "turn"])
}

/// Whether a file has one of these tables, even if it also has mistakes.
pub(crate) fn has_table(bytes: &[u8], names: &[&str]) -> bool {
    let is_in = |file: &DeTable<'_>| {
        let mut tables = file.iter().filter(|(_, value)| is_table(value.get_ref()));
        tables.any(|(key, _)| names.contains(&&*fold(key.get_ref())))
    };
    // Without its zeros, UTF-16 that lacks a byte-order mark is still known, and gets its message.
    let decode = |bytes| encoding_rs::UTF_8.decode(bytes).0.replace('\0', "").replace('\r', "\n");
    let opening = decode(&bytes[..bytes.len().min(OPENING_BYTES)]);
    if is_in(DeTable::parse_recoverable(&opening).0.get_ref()) {
        return true;
    }
    let text = decode(bytes);
    if bytes.len() <= MAX_FILE_BYTES
        && let Ok(file) = DeTable::parse(&text)
    {
        return is_in(file.get_ref());
    }
    // One unclosed bracket swallows the rest of a file, so in a broken one each line speaks for itself.
    let starts = text.lines().map(|line| &line[..line.floor_char_boundary(LINE_BYTES)]);
    let mut likely = starts.filter(|start| names.iter().any(|name| start.to_ascii_lowercase().contains(name)));
    likely.any(|start| is_in(DeTable::parse_recoverable(start).0.get_ref()))
}

fn is_table(value: &DeValue<'_>) -> bool {
    value.is_table() || value.as_array().and_then(|items| items.first()).is_some_and(|first| first.get_ref().is_table())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_its_tables_however_they_are_written() {
        let late = format!("{}[pack]", "[[tile]]\nid = 'a'\n".repeat(1000));
        let packs =
            ["[ Pack ]", "['pack']", "pack = {\nid = 'a' }", "pack.name = 'A'", "a = [\n[pack]\r[[turn]]", &late];
        for text in packs {
            assert_eq!((is_pack(text.as_bytes()), is_board(text.as_bytes())), (true, false), "{text}");
        }
        for text in ["[board]\ndescription = '''\n[pack]\n'''", "turn = [{}]", "```\n[[turn]]\n```"] {
            assert_eq!((is_pack(text.as_bytes()), is_board(text.as_bytes())), (false, true), "{text}");
        }
        for text in ["", "pack = 'a'", "[tool]\npack = { id = 'a' }", "[package]"] {
            assert_eq!((is_pack(text.as_bytes()), is_board(text.as_bytes())), (false, false), "{text}");
        }
    }
}
