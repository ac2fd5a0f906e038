//! The texts that were read, and positions in them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// One text in [`Sources`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FileId(pub u32);

/// A range of bytes in a decoded text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Offsets fit in 32 bits because files are limited to 64 MB.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    /// The very beginning, for what concerns a file as a whole.
    pub fn top_of(file: FileId) -> Self {
        Self::new(file, 0..0)
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Debug)]
pub(crate) struct SourceFile {
    /// The path as it is shown to the user.
    pub name: String,
    pub text: Arc<str>,
    index: OnceLock<PositionIndex>,
}

/// Makes finding a position cheap, even in a file that is one long line.
#[derive(Debug)]
struct PositionIndex {
    line_starts: Vec<usize>,
    /// The number of characters before each block of [`BLOCK`] bytes.
    characters_before: Vec<usize>,
}

const BLOCK: usize = 256;

fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

impl SourceFile {
    fn index(&self) -> &PositionIndex {
        self.index.get_or_init(|| {
            let mut characters_before = vec![0];
            for block in self.text.as_bytes().chunks(BLOCK) {
                characters_before.push(characters_before[characters_before.len() - 1] + count_characters(block));
            }
            let line_starts = std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect();
            PositionIndex { line_starts, characters_before }
        })
    }

    /// The line and column of a byte offset. Both count from 1, and columns count characters.
    pub fn position(&self, offset: u32) -> (usize, usize) {
        let index = self.index();
        let offset = (offset as usize).min(self.text.len());
        let characters = |to: usize| {
            index.characters_before[to / BLOCK] + count_characters(&self.text.as_bytes()[to / BLOCK * BLOCK..to])
        };
        let line = index.line_starts.partition_point(|&start| start <= offset);
        (line, characters(offset) - characters(index.line_starts[line - 1]) + 1)
    }
}

/// Every text of one run.
#[derive(Debug, Clone, Default)]
pub(crate) struct Sources(Vec<Arc<SourceFile>>);

impl Sources {
    pub fn add(&mut self, name: String, text: Arc<str>) -> FileId {
        self.0.push(Arc::new(SourceFile { name, text, index: OnceLock::new() }));
        FileId(self.0.len() as u32 - 1)
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.0[id.0 as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_on_long_lines() {
        let text = format!("a\n{}x", "é".repeat(1000));
        let mut sources = Sources::default();
        let file = sources.add("pack.toml".into(), text.as_str().into());
        assert_eq!(sources.file(file).position(text.len() as u32 - 1), (2, 1001));
        assert_eq!(sources.file(file).position(0), (1, 1));
    }
}
