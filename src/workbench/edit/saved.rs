//! A text file as it was saved, so that an edit keeps its encoding and its line ends.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

pub(crate) struct Saved {
    encoding: &'static Encoding,
    /// With its byte-order mark and its own line ends.
    raw: String,
}

impl Saved {
    /// None if it is not UTF-8, or UTF-16 with a byte-order mark.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
        Some(Self { encoding, raw: encoding.decode_without_bom_handling_and_without_replacement(bytes)?.into_owned() })
    }

    /// As the stages see it.
    pub fn text(&self) -> String {
        self.body().replace("\r\n", "\n").replace('\r', "\n")
    }

    fn body(&self) -> &str {
        self.raw.strip_prefix('\u{feff}').unwrap_or(&self.raw)
    }

    /// The file with another text. The lines before and after what differs keep their very bytes.
    pub fn with_text(&self, new: &str) -> Vec<u8> {
        let old = self.text();
        let (before, after) = shared_ends(&old, new);
        let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| self.raw.contains(end)).unwrap_or("\n");
        let middle = new[before..new.len() - after].replace('\n', line_end);
        let raw =
            [&self.raw[..self.raw_offset(before)], &middle, &self.raw[self.raw_offset(old.len() - after)..]].concat();
        match self.encoding {
            encoding if encoding == UTF_16LE => raw.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => raw.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => raw.into_bytes(),
        }
    }

    fn raw_offset(&self, offset: usize) -> usize {
        let pairs = self.body().match_indices("\r\n").enumerate();
        let passed = pairs.take_while(|&(earlier, (at, _))| at - earlier < offset).count();
        self.raw.len() - self.body().len() + offset + passed
    }
}

/// How many bytes two texts share at their start, and then at their end.
pub(super) fn shared_ends(one: &str, other: &str) -> (usize, usize) {
    fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
        pairs.take_while(|(one, other)| one == other).map(|(letter, _)| letter.len_utf8()).sum()
    }
    let before = shared(one.chars().zip(other.chars()));
    (before, shared(one[before..].chars().rev().zip(other[before..].chars().rev())))
}
