//! Declaring a terrain or mark with its points, changing it, and deleting it.

use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::command::Refusal;
use super::files::{Draft, TileFiles, valid_id};
use super::invention::{Invention, Sort};
use super::patch::{edited, get, key_in, patch, set};
use super::tables::{child, entries, push, remove_entry, remove_table, table_of, within};
use crate::model::Tile;
use crate::text::fold;

const CONDITIONS: [&str; 4] = ["with", "without", "figure", "if"];

impl TileFiles<'_> {
    pub(super) fn declare(self, invention: &Invention) -> Result<Draft, Refusal> {
        let (id, kinds) = (fold(&valid_id(&invention.id, "a name")?).into_owned(), &self.pack.kinds);
        if kinds.terrains.contains_key(&id) || kinds.sites.contains_key(&id) || kinds.marks.contains_key(&id) {
            return Err(format!("something is called `{id}` already").into());
        }
        let (invention, mut table) = (Invention { id, ..invention.clone() }, Table::new());
        patch(&mut table, &toml::Table::new(), &invention.keys());
        let (text, ()) = edited::<_, Refusal>(&self.texts[0], |document| {
            let all = within(document.as_table_mut(), invention.list())?;
            all[&invention.id] =
                if all.is_table() { table.into() } else { toml_edit::value(table.into_inline_table()) };
            for (when, each) in invention.rates().into_iter().filter(|&(_, each)| each > 0) {
                add_rule(document, &invention, when, each)?;
            }
            Ok(())
        })?;
        Ok(Draft { file: 0, text, tile: None })
    }

    pub(super) fn redeclare(self, new: &Invention) -> Result<Draft, Refusal> {
        self.with_declaration(new, |document, old| {
            if let Some(table) = declaration(document, old) {
                let (before, after) = (old.keys(), new.keys());
                patch(table, &before, &after);
                // An icon would hide the look.
                if before.get("look") != after.get("look") {
                    set(table, "icon", None);
                }
            }
            for ((when, was), (_, each)) in old.rates().into_iter().zip(new.rates()).filter(|(old, new)| old != new) {
                match rates_of(document, old, when) {
                    Some(per) => set(per, old.scored_as().1, Some(&each.into())),
                    None if was == 0 => add_rule(document, old, when, each)?,
                    None => return Err("its rule is shared, or in another file: change the points in the text".into()),
                }
            }
            Ok(())
        })
    }

    pub(super) fn undeclare(self, invention: &Invention) -> Result<Draft, Refusal> {
        let (id, is_a_mark) = (&invention.id, matches!(invention.sort, Sort::Mark { .. }));
        let has_it = |tile: &&Tile| {
            if is_a_mark {
                tile.all_marks().any(|mark| mark.name == *id)
            } else {
                tile.segments.iter().any(|segment| segment.terrain.name == *id)
            }
        };
        if let Some(tile) = self.pack.designs.iter().map(|design| &design.tile).find(has_it) {
            return Err(format!("it is on the tile `{}`: take it off first", tile.id.value).into());
        }
        let mut marks = self.pack.kinds.marks.values().filter(|_| !is_a_mark);
        if let Some(mark) = marks.find(|mark| mark.traits.on.iter().any(|bearer| bearer.name() == id)) {
            return Err(format!("the mark `{mark}` goes on it: delete that first").into());
        }
        self.with_declaration(invention, |document, old| {
            let mut spent = Vec::new();
            for (index, rule) in score_rules(document).into_iter().enumerate() {
                let is_spent = if is_a_mark { stop_counting(rule, id) } else { says(rule, "feature", Some(id)) };
                if is_spent {
                    spent.push(index);
                }
            }
            for index in spent.into_iter().rev() {
                remove_entry(document, &["rules", "score"], index);
            }
            remove_table(document, old.list(), id);
            Ok(())
        })
    }

    /// Changes the document that declares something, given what that is now.
    fn with_declaration(
        self,
        wanted: &Invention,
        change: impl Fn(&mut DocumentMut, &Invention) -> Result<(), Refusal>,
    ) -> Result<Draft, Refusal> {
        let is_gone = || format!("there is no such `{}` any more", wanted.id);
        let is_it = |it: &Invention| (&it.id, it.list(), it.basis()) == (&wanted.id, wanted.list(), wanted.basis());
        let old = Invention::all_of(self.pack).into_iter().find(is_it).ok_or_else(is_gone)?;
        let found = self
            .with_first(|document| declaration(document, &old).is_some().then(|| change(document, &old)).transpose())?;
        Ok(found.ok_or_else(is_gone)?.0)
    }
}

fn declaration<'a>(document: &'a mut DocumentMut, invention: &Invention) -> Option<&'a mut dyn TableLike> {
    child(child(document.as_table_mut(), invention.list())?, &invention.id)
}

fn score_rules(document: &mut DocumentMut) -> Vec<&mut dyn TableLike> {
    child(document.as_table_mut(), "rules").map(|rules| entries(rules, "score")).unwrap_or_default()
}

fn says(rule: &dyn TableLike, key: &str, word: Option<&str>) -> bool {
    get(rule, key).and_then(Item::as_str).map(fold).as_deref() == word
}

/// The `per` of the rule that gives it its points.
fn rates_of<'a>(
    document: &'a mut DocumentMut,
    invention: &Invention,
    when: Option<&str>,
) -> Option<&'a mut dyn TableLike> {
    let (feature, unit) = invention.scored_as();
    let is_plain = |rule: &dyn TableLike| {
        says(rule, "feature", Some(feature))
            && says(rule, "when", when)
            && CONDITIONS.iter().all(|key| get(rule, key).is_none())
    };
    let rules = score_rules(document).into_iter().filter(|rule| is_plain(&**rule));
    rules.filter_map(|rule| child(rule, "per")).find(|per| get(&**per, unit).is_some())
}

fn add_rule(document: &mut DocumentMut, invention: &Invention, when: Option<&str>, each: u32) -> Result<(), Refusal> {
    let (feature, unit) = invention.scored_as();
    let per = ("per", toml::Table::from_iter([(unit.to_owned(), each.into())]).into());
    let keys = [("feature", feature.into())].into_iter().chain(when.map(|when| ("when", when.into()))).chain([per]);
    push(within(document.as_table_mut(), "rules")?, "score", table_of(keys))
}

/// Takes a mark out of a rule's `per`. True if the rule then gives nothing.
fn stop_counting(rule: &mut dyn TableLike, mark: &str) -> bool {
    let Some(per) = child(rule, "per") else { return false };
    if per.remove(&key_in(per, mark)).is_none() {
        return false;
    }
    per.fmt();
    if per.is_empty() {
        set(rule, "per", None);
    }
    ["per", "around", "each", "points", "times", "divide"].iter().all(|key| get(rule, key).is_none())
}
