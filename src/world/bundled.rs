//! The packs that come with this program.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::{Location, Memory};
use crate::text::fold;

static TILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tiles");

static BUNDLED: LazyLock<Location> = LazyLock::new(|| {
    let (mut memory, mut folders) = (Memory::labelled("<bundled>"), vec![&TILES]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            memory.insert(file.path(), file.contents());
        }
    }
    memory.into_folder()
});

impl Location {
    pub fn bundled_names() -> Vec<String> {
        TILES.dirs().map(|folder| folder.path().to_string_lossy().into_owned()).collect()
    }

    /// The file of the bundled pack with this name.
    pub fn bundled(name: &str) -> Option<Self> {
        BUNDLED.join(Self::bundled_names().into_iter().find(|known| *known == fold(name))?).pack_file()
    }

    /// An id for a new pack. With a bundled pack's id, it could not be played together with that one.
    pub fn unbundled_id(wanted: String) -> String {
        if Self::bundled(&wanted).is_some() { format!("my-{wanted}") } else { wanted }
    }
}
