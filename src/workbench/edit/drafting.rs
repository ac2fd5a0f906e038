//! A command into the new text of one of a pack's files.

use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::command::{Command, Gesture, Points, Refusal};
use super::doubts::without_doubts;
use super::gestures::carry_out;
use super::patch::{edited, get, key_in, patch, set};
use super::sketch::Sketch;
use super::tables::{
    comments_of, headed_tiles, id_of, inline, is_made_from, pack_table, push, table_of, tiles, within,
};
use super::trial::{Sound, Trial};
use crate::design::{CheckedPack, Design};
use crate::diag::{Span, Spanned};
use crate::model::{Color, MAX_COPIES, Shape, StatedFarms};
use crate::resolve;
use crate::text::fold;

/// A pack as it was read, and the texts of the files that hold its tiles. The first is its main file.
#[derive(Clone, Copy)]
pub(crate) struct TileFiles<'a> {
    pub pack: &'a CheckedPack,
    pub texts: &'a [String],
}

/// What comes of a command.
pub(crate) struct Draft {
    /// An index into the texts.
    pub file: usize,
    pub text: String,
    /// The tile to show next.
    pub tile: Option<String>,
}

fn valid_id(id: &str, noun: &str) -> Result<String, Refusal> {
    let id = Spanned::new(id.split_whitespace().collect::<Vec<_>>().join("-"), Span::default());
    Ok(resolve::id(&id, noun).map_err(|mistake| format!("{}: use letters, digits and `-`", mistake.message))?.value)
}

impl TileFiles<'_> {
    pub fn draft(self, command: &Command) -> Result<Draft, Refusal> {
        let text = |text: &str| Some(toml::Value::from(text.trim())).filter(|_| !text.trim().is_empty());
        match command {
            Command::Credit { name, description, authors } => {
                let authors = Vec::from_iter(authors.iter().filter_map(|author| text(author)));
                let authors = (!authors.is_empty()).then(|| authors.into());
                self.set_on_pack(&[("name", text(name)), ("description", text(description)), ("authors", authors)])
            }
            Command::Add { shape } => {
                let shape = Shape::named(shape).ok_or("there is no such shape")?;
                let edges = ("edges", "F".repeat(shape.side_count()).into());
                let keys = (shape != Shape::SQUARE).then(|| ("shape", shape.name().into())).into_iter().chain([edges]);
                self.add_tile("tile", table_of(keys))
            }
            Command::Copy { tile } => {
                let (_, mut copy) = self.with_tile(tile, |table| {
                    Ok(Table::from_iter(table.iter().map(|(key, item)| (key, inline(item)))))
                })?;
                for key in ["id", "start", "jcloisterzone"] {
                    set(&mut copy, key, None);
                }
                self.add_tile(tile, copy)
            }
            Command::Mirror { tile } if self.design(tile).is_none() => Err("only a sound tile can be mirrored".into()),
            Command::Mirror { tile } => self.add_tile(
                &format!("{tile}-mirrored"),
                table_of([("from", tile.as_str().into()), ("mirror", true.into())]),
            ),
            Command::Borrow { from } => {
                self.add_tile(from.rsplit('/').next().unwrap_or(from), table_of([("from", from.as_str().into())]))
            }
            Command::Delete { tile } => self.delete(tile),
            Command::Rename { tile, id } => {
                let id = valid_id(id, "a tile's id")?;
                if fold(&id) != fold(tile) && self.ids().contains(&fold(&id).into_owned()) {
                    return Err(format!("there is a tile `{id}` already").into());
                }
                let draft = self.set(tile, &[("id", Some(id.as_str().into()))])?;
                let (text, ()) = edited::<_, Refusal>(&draft.text, |document| {
                    for table in tiles(document).into_iter().filter(|table| is_made_from(&**table, tile)) {
                        set(table, "from", Some(&id.as_str().into()));
                    }
                    Ok(())
                })?;
                Ok(Draft { text, tile: Some(id), ..draft })
            }
            Command::Describe { tile, name, note } => self.set(tile, &[("name", text(name)), ("note", text(note))]),
            Command::Count { count, .. } if *count > MAX_COPIES => {
                Err(format!("the most is {MAX_COPIES} copies").into())
            }
            Command::Count { tile, count } => self.set(tile, &[("count", Some((*count).into()))]),
            Command::RemovePainting { tile } => self.set(tile, &[("image", None)]),
            Command::Confirm { tile } => self.with_comments(tile, without_doubts),
            Command::Draw { tile, gesture } => self.draw(tile, gesture),
            Command::DeclareTerrain { id, like, color, texture, points } => {
                let texture = format!("{texture:?}").to_lowercase();
                let keys = [("like", like.as_str().into()), ("texture", texture.into())];
                self.declare("terrains", id, colored(keys, *color), |id| scores(id, "space", *points))
            }
            Command::DeclareMark { id, on, look, color, points } => {
                let keys = [("on", on.as_str().into()), ("look", look.name().into())];
                self.declare("marks", id, colored(keys, *color), |id| scores(on, id, *points))
            }
        }
        .and_then(|draft| self.with_total(draft, command))
    }

    /// The folded ids of all the tiles, broken ones included.
    fn ids(self) -> Vec<String> {
        let of_file = |text: &String| {
            let mut document: DocumentMut = text.parse().unwrap_or_default();
            Vec::from_iter(tiles(&mut document).iter().filter_map(|table| Some(fold(id_of(&**table)?).into_owned())))
        };
        self.texts.iter().flat_map(of_file).collect()
    }

    /// Changes the document that has a tile, given that tile's index in it.
    fn with_document<T>(
        self,
        id: &str,
        change: impl Fn(&mut DocumentMut, usize) -> Result<T, Refusal>,
    ) -> Result<(Draft, T), Refusal> {
        for (file, text) in self.texts.iter().enumerate() {
            let (text, outcome) = edited(text, |document| {
                let index =
                    tiles(document).iter().position(|table| id_of(&**table).is_some_and(|own| fold(own) == fold(id)));
                index.map(|index| change(document, index)).transpose()
            })?;
            if let Some(outcome) = outcome {
                return Ok((Draft { file, text, tile: Some(id.to_owned()) }, outcome));
            }
        }
        Err(format!("there is no tile `{id}` any more").into())
    }

    fn with_tile<T>(
        self,
        id: &str,
        change: impl Fn(&mut dyn TableLike) -> Result<T, Refusal>,
    ) -> Result<(Draft, T), Refusal> {
        self.with_document(id, |document, index| change(tiles(document).swap_remove(index)))
    }

    pub(super) fn set(self, id: &str, keys: &[(&str, Option<toml::Value>)]) -> Result<Draft, Refusal> {
        let change = |table: &mut dyn TableLike| {
            for (key, value) in keys {
                set(table, key, value.as_ref());
            }
            Ok(())
        };
        Ok(self.with_tile(id, change)?.0)
    }

    pub(super) fn set_on_pack(self, keys: &[(&str, Option<toml::Value>)]) -> Result<Draft, Refusal> {
        let (text, ()) = edited::<_, Refusal>(&self.texts[0], |document| {
            let pack = pack_table(document).ok_or("the text has no [pack] table: mend that first")?;
            for (key, value) in keys {
                set(pack, key, value.as_ref());
            }
            Ok(())
        })?;
        Ok(Draft { file: 0, text, tile: None })
    }

    /// Its id is `stem`, with a number if that is taken.
    pub(super) fn add_tile(self, stem: &str, keys: Table) -> Result<Draft, Refusal> {
        let (taken, stem) =
            (self.ids(), stem.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches('-'));
        let stem = if stem.is_empty() { "tile" } else { stem };
        let mut ids = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let id = ids.find(|id| !taken.contains(&fold(id).into_owned())).unwrap_or_default();
        let mut table = table_of([("id", id.as_str().into())]);
        table.extend(keys);
        let (text, ()) = edited(&self.texts[0], |document| push(document.as_item_mut(), "tile", table))?;
        Ok(Draft { file: 0, text, tile: Some(id) })
    }

    /// Changes what stands above a tile's heading, if it has one.
    pub(super) fn with_comments(self, id: &str, change: impl Fn(&str) -> String) -> Result<Draft, Refusal> {
        let (draft, ()) = self.with_document(id, |document, index| {
            if let Some(table) = headed_tiles(document).and_then(|tables| tables.get_mut(index)) {
                let above = change(comments_of(table));
                table.decor_mut().set_prefix(above);
            }
            Ok(())
        })?;
        Ok(draft)
    }

    fn delete(self, id: &str) -> Result<Draft, Refusal> {
        for mut document in self.texts.iter().filter_map(|text| text.parse::<DocumentMut>().ok()) {
            if let Some(heir) = tiles(&mut document).iter().find(|table| is_made_from(&***table, id)) {
                let heir = id_of(&**heir).unwrap_or_default();
                return Err(
                    format!("`{heir}` is made from this tile: delete that first, or give this one 0 copies").into()
                );
            }
        }
        let (draft, ()) = self.with_document(id, |document, index| {
            let key = key_in(document.as_table(), "tile");
            match &mut document[&key] {
                Item::ArrayOfTables(tables) => {
                    // A comment that an empty line parts from the tile is about more than that tile.
                    let above = tables.get(index).map_or("", comments_of);
                    let kept = above.rfind("\n\n").map_or("", |end| &above[..=end]).to_owned();
                    tables.remove(index);
                    match tables.get_mut(index).filter(|_| kept.contains('#')) {
                        Some(next) => {
                            let own = comments_of(next).to_owned();
                            next.decor_mut().set_prefix(kept + &own);
                        }
                        None if kept.contains('#') => {
                            document.set_trailing(kept + document.trailing().as_str().unwrap_or_default());
                        }
                        None => {}
                    }
                }
                other => _ = other.as_array_mut().map(|list| list.remove(index)),
            }
            Ok(())
        })?;
        Ok(Draft { tile: None, ..draft })
    }

    /// A `total` is kept true, where it stands in the same file.
    fn with_total(self, draft: Draft, command: &Command) -> Result<Draft, Refusal> {
        let count = |id: &str| self.design(id).map_or(1, |design| i64::from(design.tile.count));
        let change = match command {
            Command::Add { .. } | Command::Mirror { .. } | Command::Borrow { .. } => 1,
            Command::Copy { tile } => count(tile),
            Command::Delete { tile } => -count(tile),
            Command::Count { tile, count: new } => i64::from(*new) - count(tile),
            _ => return Ok(draft),
        };
        let (text, ()) = edited::<_, Refusal>(&draft.text, |document| {
            if let Some(pack) = pack_table(document)
                && let Some(total) = get(pack, "total").and_then(Item::as_integer)
            {
                set(pack, "total", Some(&total.saturating_add(change).into()));
            }
            Ok(())
        })?;
        Ok(Draft { text, ..draft })
    }

    pub fn design(&self, id: &str) -> Option<&Design> {
        self.pack.designs.iter().find(|design| fold(&design.tile.id) == fold(id))
    }

    fn draw(self, id: &str, gesture: &Gesture) -> Result<Draft, Refusal> {
        let design = self.design(id).ok_or("mend this tile's mistake first")?;
        let (before, kinds) = (&Sketch::of(&design.tile), &self.pack.kinds);
        let Sound { sketch, design: after } = carry_out(gesture, before, design, Trial { id: &design.tile.id, kinds })?;
        let (old, new) = (before.keys(kinds), sketch.keys(kinds));
        let change = |table: &mut dyn TableLike| {
            patch(table, &old, &new);
            // An empty list says something only where it replaces that of a source.
            for (key, _) in new
                .iter()
                .filter(|(key, list)| list.as_array().is_some_and(Vec::is_empty) && old.get(*key) != Some(list))
            {
                if get(table, "from").is_none() {
                    set(table, key, None);
                }
            }
            let farms = &after.topology.farms;
            let is_outdated = design.tile.stated.as_ref().is_some_and(|stated| match &stated.value {
                StatedFarms::Count(count) => *count != farms.len(),
                StatedFarms::List(_) => *farms != design.topology.farms || old["segments"] != new["segments"],
            });
            if is_outdated {
                set(table, "farms", Some(&(farms.len() as i64).into()));
            }
            Ok(())
        };
        Ok(self.with_tile(id, change)?.0)
    }

    fn declare(
        self,
        list: &str,
        id: &str,
        table: Table,
        rules: impl FnOnce(&str) -> Vec<Table>,
    ) -> Result<Draft, Refusal> {
        let (id, kinds) = (fold(&valid_id(id, "a name")?).into_owned(), &self.pack.kinds);
        if kinds.terrains.contains_key(&id) || kinds.sites.contains_key(&id) || kinds.marks.contains_key(&id) {
            return Err(format!("something is called `{id}` already").into());
        }
        let (text, ()) = edited::<_, Refusal>(&self.texts[0], |document| {
            let all = within(document.as_table_mut(), list)?;
            let table = if all.is_table() { table.into() } else { toml_edit::value(table.into_inline_table()) };
            all[&id] = table;
            rules(&id).into_iter().try_for_each(|rule| push(within(document.as_table_mut(), "rules")?, "score", rule))
        })?;
        Ok(Draft { file: 0, text, tile: None })
    }
}

fn colored(keys: [(&'static str, toml::Value); 2], color: Option<Color>) -> Table {
    table_of(keys.into_iter().chain(color.map(|color| ("color", color.to_string().into()))))
}

fn scores(feature: &str, unit: &str, points: Points) -> Vec<Table> {
    let rule = |(when, each): (Option<&str>, u32)| {
        let per = ("per", toml::Table::from_iter([(unit.to_owned(), each.into())]).into());
        table_of([("feature", feature.into())].into_iter().chain(when.map(|when| ("when", when.into()))).chain([per]))
    };
    let rates = match feature {
        "farm" => vec![(None, points.at_the_end)],
        _ => vec![(Some("completed"), points.completed), (Some("incomplete"), points.at_the_end)],
    };
    rates.into_iter().filter(|&(_, each)| each > 0).map(rule).collect()
}
