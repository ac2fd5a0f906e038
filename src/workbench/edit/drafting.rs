//! A command into the new text of one of a pack's files.

use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::command::{Command, Gesture, Refusal};
use super::doubts::without_doubts;
use super::files::{Draft, TileFiles, valid_id};
use super::gestures::carry_out;
use super::patch::{edited, get, patch, set};
use super::sketch::Sketch;
use super::tables::{id_of, inline, is_made_from, pack_table, remove_entry, table_of, tiles};
use super::trial::{Sound, Trial};
use crate::model::{MAX_COPIES, Shape, StatedFarms};
use crate::text::fold;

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
                if fold(&id) != fold(tile) && self.ids().contains(&*fold(&id)) {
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
            Command::Declare { invention } => self.declare(invention),
            Command::Redeclare { invention } => self.redeclare(invention),
            Command::Undeclare { invention } => self.undeclare(invention),
        }
        .and_then(|draft| self.with_total(draft, command))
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
            remove_entry(document, &["tile"], index);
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
}
