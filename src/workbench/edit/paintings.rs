//! Paintings into a pack, with what an import has read in them.

use toml_edit::{DocumentMut, Item, Table};

use super::command::Refusal;
use super::files::{Draft, TileFiles, push_tile};
use super::patch::{edited, set};
use super::tables::{comments_of, headed_tiles, id_of, inline, pack_table, within};

/// The file that an import has drafted.
pub(crate) struct Imported {
    tiles: Vec<Table>,
    terrains: Option<Item>,
}

impl Imported {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let mut document: DocumentMut = text.parse().map_err(|_| "the tiles could not be read")?;
        let tiles = headed_tiles(&mut document).iter().flat_map(|tables| tables.iter().cloned()).collect();
        Ok(Self { tiles, terrains: document.remove("terrains") })
    }

    /// Its tile, if it has just one, of that shape.
    fn only(&self, shape: &str) -> Option<&Table> {
        let [tile] = &self.tiles[..] else { return None };
        let own = tile.get("shape").and_then(Item::as_str).unwrap_or("square");
        (own == shape && !tile.contains_key("count")).then_some(tile)
    }
}

impl TileFiles<'_> {
    /// Adds the tiles, each with an id that is free.
    pub fn adopt(self, imported: &Imported) -> Result<Draft, Refusal> {
        let (mut taken, mut first) = (self.ids(), None);
        let (text, ()) = edited::<_, Refusal>(&self.with_terrains(&self.texts[0], imported)?, |document| {
            for found in &imported.tiles {
                let mut keys = found.clone();
                keys.remove("id");
                let id = push_tile(document, id_of(found).unwrap_or_default(), keys, &mut taken)?;
                first.get_or_insert(id);
            }
            if let Some(pack) = pack_table(document) {
                set(pack, "total", None);
            }
            Ok(())
        })?;
        Ok(Draft { file: 0, text, tile: first })
    }

    pub fn set_back(self, path: &str) -> Result<Draft, Refusal> {
        self.set_on_pack(&[("back", Some(path.into()))])
    }

    /// Gives a tile a whole picture file.
    pub fn paint(self, id: &str, path: &str) -> Result<Draft, Refusal> {
        self.set(id, &[("image", Some(path.into()))])
    }

    /// Gives a tile the one that was found in a picture: its crop, and if it `is_blank` its sides and all else.
    pub fn paint_with(self, id: &str, imported: &Imported, is_blank: bool) -> Option<Result<Draft, Refusal>> {
        let found = imported.only(self.design(id)?.tile.shape.name())?;
        Some(if is_blank { self.redraw(id, found, imported) } else { self.copy_keys(id, found, &["image"]) })
    }

    fn redraw(self, id: &str, found: &Table, imported: &Imported) -> Result<Draft, Refusal> {
        let Draft { file, text, .. } =
            self.copy_keys(id, found, &["image", "edges", "segments", "sites", "separators", "farms"])?;
        let mut texts = self.texts.to_vec();
        texts[file] = self.with_terrains(&text, imported)?;
        TileFiles { texts: &texts, ..self }.with_comments(id, |own| own.to_owned() + comments_of(found).trim_start())
    }

    fn copy_keys(self, id: &str, source: &Table, keys: &[&str]) -> Result<Draft, Refusal> {
        let value = |key: &str| inline(source.get(key)?).to_string().trim().parse::<toml::Value>().ok();
        self.set(id, &Vec::from_iter(keys.iter().filter_map(|&key| Some((key, Some(value(key)?))))))
    }

    /// Declares those that the tiles need and the pack lacks.
    fn with_terrains(self, text: &str, imported: &Imported) -> Result<String, Refusal> {
        let terrains = imported.terrains.iter().filter_map(Item::as_table_like).flat_map(|all| all.iter());
        let (text, ()) = edited::<_, Refusal>(text, |document| {
            for (id, terrain) in terrains.filter(|(id, _)| !self.pack.kinds.terrains.contains_key(*id)) {
                within(document.as_table_mut(), "terrains")?[id] = inline(terrain);
            }
            Ok(())
        })?;
        Ok(text)
    }
}
