//! The packs that come with this program.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::{Location, Memory};
use crate::text::fold;

static TILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tiles");

/// In `requires` these always mean the bundled pack. Any other name could mean a folder before it was bundled, and
/// still does where there is one.
const RESERVED: [&str; 5] = ["base", "cathars", "fishermen", "half-abbeys", "wetlands"];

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

    /// The same, if the name can mean nothing else.
    pub fn reserved(name: &str) -> Option<Self> {
        Self::bundled(name).filter(|_| RESERVED.contains(&&*fold(name)))
    }

    /// An id for a new pack. With a reserved name for its id, it could not be played together with that pack.
    pub fn unbundled_id(wanted: String) -> String {
        if Self::reserved(&wanted).is_some() { format!("my-{wanted}") } else { wanted }
    }
}
