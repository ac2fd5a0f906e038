//! What can be kept of a file with syntax errors: every table that has none.

use std::collections::HashSet;
use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::explain::{single_brackets, syntax_error};
use super::reader::TomlValue;
use super::sections::{Section, sections};
use crate::diag::{Diagnostic, FileId, Span};
use crate::text::fold;

pub(super) struct Recovered<'a> {
    /// With the spans of the whole file.
    pub table: DeTable<'a>,
    /// One for each broken section.
    pub errors: Vec<Diagnostic>,
    /// Whether only entries were lost.
    pub is_head_whole: bool,
}

pub(super) fn recover<'a>(file: FileId, text: &'a str, entry_key: &str) -> Recovered<'a> {
    let sections = sections(text);
    let is_entry = |section: &Section| section.keys == [entry_key];
    let read = |section: &Section| {
        let (start, own) = (section.range.start, &text[section.range.clone()]);
        let table = DeTable::parse(own).map_err(|error| syntax_error(file, text, start, &error))?;
        if is_entry(section) && !section.repeats {
            let heading = own.find('[').unwrap_or(0)..own.find(']').map_or(0, |at| at + 1);
            return Err(single_brackets(Span::new(file, shifted(heading, start)), entry_key));
        }
        Ok(table.into_inner())
    };
    let mut parsed: Vec<Result<DeTable<'a>, Diagnostic>> = sections.iter().map(read).collect();

    // Sections that are sound on their own can still clash, as when a heading is given twice.
    let mut contested = HashSet::new();
    for clash in DeTable::parse_recoverable(&sound_text(text, &sections, &parsed)).1 {
        let Some(span) = clash.span() else { continue };
        let index = sections.partition_point(|section| section.range.start <= span.start) - 1;
        if parsed[index].is_ok() {
            parsed[index] = Err(syntax_error(file, text, 0, &clash));
            contested.insert(&sections[index].keys);
        }
    }

    let is_lost = lost(&sections, &parsed);
    let mut recovered = Recovered { table: DeTable::new(), errors: Vec::new(), is_head_whole: true };
    let mut ids = vec![None; sections.len()];
    for (section, parsed) in sections.iter().zip(parsed) {
        let owner = &sections[section.owner];
        match parsed {
            Ok(_) if is_lost[section.owner] => {}
            // The first of two headings may hold only half of what was meant.
            Ok(_) if !is_entry(owner) && contested.contains(&owner.keys) => {}
            Ok(table) => merge(&mut recovered.table, moved(table, section.range.start)),
            Err(error) if is_entry(owner) && entry_key == "tile" => {
                let id = ids[section.owner].get_or_insert_with(|| id_in(&text[owner.range.clone()]));
                recovered.errors.push(error.in_tile(id.as_deref(), Span::new(file, owner.range.clone())));
            }
            Err(error) => {
                recovered.is_head_whole &= is_entry(owner);
                recovered.errors.push(error);
            }
        }
    }
    recovered
}

/// For each section, whether it owns one that is broken. Half of a table would only give further errors.
fn lost(sections: &[Section], parsed: &[Result<DeTable<'_>, Diagnostic>]) -> Vec<bool> {
    let mut is_lost = vec![false; sections.len()];
    for (section, parsed) in sections.iter().zip(parsed) {
        is_lost[section.owner] |= parsed.is_err();
    }
    is_lost
}

/// The text with blanks in place of what is lost, so that the rest keeps its offsets.
fn sound_text(text: &str, sections: &[Section], parsed: &[Result<DeTable<'_>, Diagnostic>]) -> String {
    let is_lost = lost(sections, parsed);
    let mut sound = String::with_capacity(text.len());
    for section in sections {
        if is_lost[section.owner] {
            sound.extend(std::iter::repeat_n(' ', section.range.len()));
        } else {
            sound.push_str(&text[section.range.clone()]);
        }
    }
    sound
}

fn shifted(range: Range<usize>, offset: usize) -> Range<usize> {
    range.start + offset..range.end + offset
}

/// A table that was parsed from the text at `offset`, with the spans that it has in the file.
fn moved(table: DeTable<'_>, offset: usize) -> DeTable<'_> {
    let mut moved = DeTable::new();
    for (key, value) in table {
        moved.insert(toml::Spanned::new(shifted(key.span(), offset), key.into_inner()), moved_value(value, offset));
    }
    moved
}

fn moved_value(value: TomlValue<'_>, offset: usize) -> TomlValue<'_> {
    let span = shifted(value.span(), offset);
    let value = match value.into_inner() {
        DeValue::Table(table) => DeValue::Table(moved(table, offset)),
        DeValue::Array(items) => DeValue::Array(items.into_iter().map(|item| moved_value(item, offset)).collect()),
        plain => plain,
    };
    TomlValue::new(span, value)
}

/// Adds a later section as TOML does: a list grows, and a table within a list goes to its last entry.
fn merge<'a>(earlier: &mut DeTable<'a>, later: DeTable<'a>) {
    for (key, value) in later {
        match earlier.get_mut(&key) {
            Some(known) => merge_value(known.get_mut(), value.into_inner()),
            None => drop(earlier.insert(key, value)),
        }
    }
}

fn merge_value<'a>(earlier: &mut DeValue<'a>, later: DeValue<'a>) {
    match (earlier, later) {
        (DeValue::Table(earlier), DeValue::Table(later)) => merge(earlier, later),
        (DeValue::Array(earlier), DeValue::Array(later)) => {
            for entry in later {
                earlier.push(entry);
            }
        }
        (DeValue::Array(earlier), later) => {
            if let Some(last) = earlier.last_mut() {
                merge_value(last.get_mut(), later);
            }
        }
        // Anything else is a clash, which has been reported.
        _ => {}
    }
}

/// The id of a tile whose text does not parse, if the line that holds it does.
fn id_in(tile: &str) -> Option<String> {
    let is_id = |line: &&str| fold(line.split(['=', ':']).next().unwrap_or_default()) == "id";
    let table = DeTable::parse(tile.lines().find(is_id)?).ok()?;
    Some(table.get_ref().values().next()?.get_ref().as_str()?.trim().to_owned())
}
