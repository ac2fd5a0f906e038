//! A file that does not parse, cut at its headings.
//!
//! One unclosed bracket swallows the rest of a file, so the parser cannot say where the next table begins.

use std::collections::HashMap;
use std::ops::Range;

use crate::text::fold;

/// No table of ours has more keys in its heading.
const MOST_KEYS: usize = 4;
const LONG_QUOTES: [&str; 2] = ["\"\"\"", "'''"];

/// A heading and the lines under it. The first section of a file is what stands above all headings.
pub(super) struct Section {
    pub range: Range<usize>,
    /// The folded keys of its heading, as far as they can be made out.
    pub keys: Vec<String>,
    /// Whether its heading has double brackets.
    pub repeats: bool,
    /// The outermost section that it lies in, as `[tile.edges]` does in the last `[[tile]]`; or else itself.
    pub owner: usize,
}

pub(super) fn sections(text: &str) -> Vec<Section> {
    let mut sections = vec![Section { range: 0..text.len(), keys: Vec::new(), repeats: false, owner: 0 }];
    let mut owners: HashMap<Vec<String>, usize> = HashMap::new();
    let (mut start, mut text_ends, mut awaits_value) = (0, 0, false);
    for line in text.split_inclusive('\n') {
        if start >= text_ends {
            if let Some(keys) = heading(line, awaits_value) {
                let index = sections.len();
                let owner = (1..keys.len()).find_map(|length| owners.get(&keys[..length])).copied().unwrap_or(index);
                owners.insert(keys.clone(), owner);
                sections[index - 1].range.end = start;
                let repeats = line.trim_start().starts_with("[[");
                sections.push(Section { range: start..text.len(), keys, repeats, owner });
            } else if let Some(length) = long_text(line, &text[start..]) {
                text_ends = start + length;
            }
        }
        awaits_value = line.trim_end().ends_with(['=', '[', ',']);
        start += line.len();
    }
    sections
}

/// The keys of a line that is meant as a heading, even a misspelt one. A list on a line of its own is none.
fn heading(line: &str, awaits_value: bool) -> Option<Vec<String>> {
    let inside = line.trim_start().strip_prefix('[')?.trim_start_matches(['[', ' ', '\t']);
    let (inside, after) = inside.split_once([']', '#']).unwrap_or((inside, ""));
    let is_quoted = inside.starts_with(['"', '\'']);
    let is_key = inside.starts_with(char::is_alphabetic) || (is_quoted && !awaits_value);
    if !is_key || (is_quoted && (inside.contains(',') || after.trim_start().starts_with([',', '}']))) {
        return None;
    }
    let keys = inside.split('.').take(MOST_KEYS);
    Some(keys.map(|key| fold(key.trim().trim_matches(['"', '\''])).into_owned()).collect())
}

/// Where a text in triple quotes ends, if `line` begins one that is closed. `rest` starts with that line.
fn long_text(line: &str, rest: &str) -> Option<usize> {
    let begins_value = |before: &str| before.trim_end_matches([' ', '\t']).ends_with('=');
    let opening = |quotes| line.find(quotes).map(|at| (at, quotes));
    let (at, quotes) = LONG_QUOTES.into_iter().filter_map(opening).min()?;
    if !begins_value(&line[..at]) || line[..at].contains('#') {
        return None;
    }
    let inside = at + quotes.len();
    let end = inside + rest[inside..].find(quotes)?;
    // If these quotes begin another text, this one was never closed.
    (!begins_value(&rest[inside..end])).then_some(end + quotes.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(text: &str) -> Vec<(String, usize)> {
        sections(text)[1..].iter().map(|section| (section.keys.join("."), section.owner)).collect()
    }

    #[test]
    fn a_table_belongs_to_the_last_heading_that_its_own_extends() {
        let text = "[[Tile]]\n[marks.a]\n[ tile . 'edges' ]\n[[tile]\n[[tile.sites]] # c\n[marks.b\n";
        let expected = [("tile", 1), ("marks.a", 2), ("tile.edges", 1), ("tile", 4), ("tile.sites", 4), ("marks.b", 6)];
        assert_eq!(outline(text), expected.map(|(keys, owner)| (keys.to_owned(), owner)));
    }

    #[test]
    fn lists_and_long_texts_hold_no_headings() {
        for lines in ["via = [\n[0.5, 0.5],\n[1]\n]", "joins =\n['N']", "joins\n['N', 'S']", "note = '''\n[pack]\n'''"]
        {
            assert_eq!(outline(&format!("[a]\n{lines}\n[b]")).len(), 2, "{lines}");
        }
        assert_eq!(outline("[a]\nnote = '''never closed\n[b]\nnote = '''closed'''\n[c]").len(), 3);
    }
}
