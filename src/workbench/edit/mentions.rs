//! Where a pack's boards and rulebooks name one of its tiles or boards.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};
use toml_edit::Item;

use super::command::Refusal;
use super::patch::{edited, get, set};
use super::tables::entries;
use crate::text::fold;

pub(crate) struct Renaming<'a> {
    pub pack: &'a str,
    pub old: &'a str,
    pub new: &'a str,
}

impl Renaming<'_> {
    /// For the tile's old name, with its pack's id or without.
    fn renamed(&self, name: &str) -> Option<String> {
        let (pack, id) = name.split_at(name.find('/').map_or(0, |slash| slash + 1));
        let is_ours = pack.strip_suffix('/').is_none_or(|pack| fold(pack.trim()) == fold(self.pack));
        (is_ours && fold(id.trim()) == fold(self.old)).then(|| format!("{pack}{}", self.new))
    }

    /// None if it is no TOML.
    pub fn in_board(&self, text: &str) -> Option<String> {
        let edit = edited::<_, Refusal>(text, |document| {
            for turn in entries(document.as_table_mut(), "turn") {
                if let Some(new) = get(turn, "tile").and_then(Item::as_str).and_then(|name| self.renamed(name)) {
                    set(turn, "tile", Some(&new.into()));
                }
            }
            Ok(())
        });
        edit.ok().map(|(text, ())| text)
    }

    pub fn in_rulebook(&self, text: &str) -> String {
        let mut changed = text.to_owned();
        for (place, name) in references(text, "tile:").into_iter().rev() {
            let within = text[place.clone()].rfind(&name).map(|at| place.start + at);
            if let Some((at, new)) = within.zip(self.renamed(&name)) {
                changed.replace_range(at..at + name.len(), &new);
            }
        }
        changed
    }
}

/// A rulebook that no longer shows a board.
pub(crate) fn without_board(text: &str, board: &str) -> String {
    let mut changed = text.to_owned();
    for (place, name) in references(text, "board:").into_iter().rev() {
        if fold(name.trim().trim_end_matches(".toml")) == fold(board) {
            let is_paragraph = changed[..place.start].ends_with("\n\n") && changed[place.end..].starts_with('\n');
            changed.replace_range(if is_paragraph { place.start - 1..place.end + 1 } else { place }, "");
        }
    }
    changed
}

/// Each picture whose address has a scheme, with the rest of that address. One within another's caption is left out.
fn references(text: &str, scheme: &str) -> Vec<(Range<usize>, String)> {
    let mut found: Vec<(Range<usize>, String)> = Vec::new();
    for (event, place) in Parser::new(text).into_offset_iter() {
        if let Event::Start(Tag::Image { dest_url, .. }) = event
            && let Some(name) = dest_url.strip_prefix(scheme)
            && found.last().is_none_or(|(last, _)| last.end <= place.start)
        {
            found.push((place, name.to_owned()));
        }
    }
    found
}
