//! JCloisterZone: linting its XML, importing it, and exporting add-ons.

mod add_ons;
mod export;
mod import;
mod lint;
mod reader;
mod settings;
mod shipped;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use serde_json::Value;

use crate::harness::*;
use reader::Defs;

/// Sound tiles with something of everything that an import has to carry.
const SAMPLE: &str = include_str!("../../cases/expansion.xml");
const CAP: &str = r#"<city>N</city><field city="N">EL ER SL SR WL WR</field>"#;

/// A file with the one tile `X/a`.
fn one_tile(children: &str) -> String {
    format!("<defs>\n<tile id=\"X/a\">\n{children}\n</tile>\n</defs>\n")
}

fn lint(xml: impl AsRef<[u8]>) -> Vec<Diagnostic> {
    Folder::with("tiles.xml", xml).check(&["tiles.xml"])
}

fn read(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

/// An exported `.jca`, unpacked.
struct AddOn {
    /// The name of its one folder.
    id: String,
    /// By their paths in that folder.
    files: BTreeMap<String, Vec<u8>>,
    /// What the export said.
    said: String,
}

impl AddOn {
    #[track_caller]
    fn export(folder: &Folder, pack: &str, flags: &[&str]) -> Self {
        let run =
            folder.ok(&[&["export", pack, "--to", "jcloisterzone", "--size", "16", "-o", "out.jca"], flags].concat());
        Self::open(folder, run.err)
    }

    /// Of `out.jca`.
    fn open(folder: &Folder, said: String) -> Self {
        let mut zip = zip::ZipArchive::new(std::fs::File::open(folder.path().join("out.jca")).unwrap()).unwrap();
        let (mut ids, mut files) = (Vec::new(), BTreeMap::new());
        for index in 0..zip.len() {
            let (mut entry, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
            entry.read_to_end(&mut bytes).unwrap();
            let name = String::from_utf8(entry.name_raw().to_vec()).unwrap();
            let (id, path) = name.split_once('/').unwrap();
            ids.push(id.to_owned());
            files.insert(path.to_owned(), bytes);
        }
        ids.dedup();
        assert_eq!(ids.len(), 1, "the game takes an add-on with exactly one folder");
        Self { id: ids.remove(0), files, said }
    }

    fn json(&self, path: &str) -> Value {
        serde_json::from_slice(&self.files[path]).unwrap()
    }

    fn xml(&self) -> &str {
        std::str::from_utf8(&self.files[self.json("jcz-addon.json")["expansions"][0].as_str().unwrap()]).unwrap()
    }

    fn defs(&self) -> Defs {
        Defs::read(self.xml())
    }

    /// Each tile's entry in the artwork, found as the game finds it.
    fn artwork(&self) -> Value {
        let manifest = self.json("jcz-addon.json");
        let folder = manifest["artworks"][0].as_str().unwrap();
        let artwork = self.json(&format!("{folder}/artwork.json"));
        let entries = self.json(&format!("{folder}/{}", artwork["tilesInclude"][0].as_str().unwrap()));
        for entry in entries.as_object().unwrap().values() {
            let picture = &self.files[&format!("{folder}/{}", entry["image"].as_str().unwrap())];
            assert_eq!(image::load_from_memory(picture).unwrap().width(), 16);
        }
        entries
    }

    /// Asserts that each feature has a shape under its canonical key, and that its follower's point is in that shape
    /// and in no other.
    fn assert_every_feature_is_clickable(&self) {
        let artwork = self.artwork();
        for (id, tile) in &self.defs().tiles {
            let (features, keys) = (&artwork[id]["features"], tile.artwork_keys());
            // A tunnel's mouths are offered in place of the tunnel, and never beside it.
            let has_tunnel = tile.children.iter().any(|child| child.get("tunnel").is_some());
            let is_road = |key: &str| has_tunnel && key.starts_with("Road/");
            for key in &keys {
                assert!(features[key].is_object(), "{id} has no {key}");
                let point = [0, 1].map(|axis| features[key]["point"][axis].as_f64().unwrap());
                assert!(point.iter().all(|length| (0.0..=900.0).contains(length)), "{id}: {key}");
                let rivals = keys.iter().filter(|other| *other == key || !(is_road(key) && is_road(other)));
                let hit: BTreeSet<&String> = rivals.filter(|other| holds(&features[other]["clip"], point)).collect();
                assert_eq!(hit, BTreeSet::from([key]), "{id}: a click on the follower of {key}");
            }
        }
    }
}

fn holds(clip: &Value, [x, y]: [f64; 2]) -> bool {
    let number = |key: &str| clip[key].as_f64().unwrap();
    match clip["d"].as_str() {
        Some(path) => kurbo::Shape::winding(&kurbo::BezPath::from_svg(path).unwrap(), (x, y).into()) % 2 != 0,
        None => (number("cx") - x).hypot(number("cy") - y) < number("r"),
    }
}

/// Asserts that the tiles are the same, and that the wagon links are wherever the source states any.
fn assert_same_tiles(source: &Defs, returned: &Defs) {
    assert_eq!(Vec::from_iter(source.tiles.keys()), Vec::from_iter(returned.tiles.keys()));
    for (id, tile) in &source.tiles {
        let other = &returned.tiles[id];
        assert_eq!((id, &tile.attributes, tile.features()), (id, &other.attributes, other.features()));
        if let Some(links) = tile.wagon_links() {
            assert_eq!((id, links), (id, other.wagon_links().unwrap_or_default()));
        }
    }
}
