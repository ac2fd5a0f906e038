//! A picture's file that is dropped on an open pack.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Editor, News, file_name, refusal};
use crate::diag::{Error, Span, Spanned};
use crate::interop::pictures::{self, MOST_IN_A_ROW};
use crate::model::{MOST_FITTED, Picture};
use crate::picture::Album;
use crate::text::{bulk_checksum, fold, words};
use crate::workbench::edit::{Draft, Imported, Refusal, TileFiles};
use crate::workbench::history::{Change, Store};
use crate::workbench::protocol::Target;
use crate::world::{Location, Memory};

const GUESSED: &str = "The sides are a guess, and sites and marks are for you to add.";

/// It is read from a folder of its own, since the pack gets it only if all goes well.
struct Dropped {
    folder: Location,
    path: String,
    picture: Picture,
}

/// A change to the tiles, and what the designer should know of it.
type Taken = Result<(Draft, Option<String>), Refusal>;

impl Editor {
    pub(super) fn take_picture(
        &mut self,
        onto: Target,
        name: &str,
        bytes: &str,
        store: &dyn Store,
    ) -> Result<News, Refusal> {
        let bytes = STANDARD.decode(bytes).map_err(|_| "the picture did not arrive whole")?;
        let (stem, ending) = name.rsplit_once('.').ok_or("a picture's name ends in .png, .jpg or the like")?;
        let (path, copy) = self.place_for(stem, ending, &bytes);
        let (dropped, mut notice) = (Dropped::read(path, bytes)?, None);
        let (change, tile) = self.draft(|files| {
            let (draft, words) = match onto {
                Target::Tile { tile } => dropped.as_painting(files, &tile),
                Target::Sheet { grid } if fold(stem) != "back" => dropped.as_sheet(files, grid),
                Target::Sheet { .. } | Target::Back => dropped.as_back(files),
            }?;
            notice = words;
            Ok(draft)
        })?;
        let (tile, _) = self.make(copy.into_iter().chain([change]).collect(), tile, store)?;
        Ok((tile, notice))
    }

    /// Its path in the pack, and the new file, unless the same one is there already.
    fn place_for(&self, stem: &str, ending: &str, bytes: &[u8]) -> (String, Option<Change>) {
        let (stem, ending) = (format!("art/{}", file_name(stem, "picture")), format!(".{}", file_name(ending, "png")));
        let is_same = |file: &Location| file.read().is_ok_and(|old| bulk_checksum(&old) == bulk_checksum(bytes));
        if let Some(known) = self.folder().follow(&format!("{stem}{ending}")).ok().filter(is_same) {
            return (known.path_from(&self.folder()), None);
        }
        let new = self.creating(&stem, &ending, bytes);
        (new.path.clone(), Some(new))
    }
}

impl Dropped {
    fn read(path: String, bytes: Vec<u8>) -> Result<Self, Refusal> {
        let mut memory = Memory::default();
        memory.insert(&path, bytes);
        let folder = memory.into_folder();
        let picture = Album::new(folder.clone()).load(&Spanned::new(path.clone(), Span::default()));
        Ok(Self { picture: picture.map_err(|fault| refusal(Error::from(fault)))?, folder, path })
    }

    /// Also says what was found.
    fn import(&self, grid: Option<[usize; 2]>) -> Result<(Imported, String), Refusal> {
        let settings = pictures::Settings { id: Some("dropped"), folder: &self.folder, grid, bleed: 0.0 };
        let pack = pictures::import(&[self.folder.join(&self.path)], &settings).map_err(refusal)?;
        let found = words::counted(pack.design_count(), "design");
        let notice = format!("Found {found} in {}. {GUESSED} {}", self.path, pack.warnings.join("; "));
        Ok((Imported::parse(&pack.text(&[]))?, notice))
    }

    fn as_sheet(&self, files: TileFiles<'_>, grid: Option<[usize; 2]>) -> Taken {
        if grid.is_some_and(|grid| grid.iter().any(|count| !(1..=MOST_IN_A_ROW).contains(count))) {
            return Err(format!("a sheet has 1 to {MOST_IN_A_ROW} columns, and as many rows").into());
        }
        let (imported, notice) = self.import(grid)?;
        Ok((files.adopt(&imported)?, Some(notice)))
    }

    fn as_back(&self, files: TileFiles<'_>) -> Taken {
        Ok((files.set_back(&self.path)?, Some("That is now the back of the tiles.".into())))
    }

    /// A blank tile becomes what the painting shows, and a tile in a photograph is cut out of it.
    fn as_painting(&self, files: TileFiles<'_>, id: &str) -> Taken {
        let tile = files.design(id).map(|design| &design.tile);
        let is_blank = tile.is_some_and(|tile| tile.is_blank() && tile.origin.is_none());
        // If no one tile is found, the whole picture is used, and the check says what is wrong with that.
        if (is_blank || tile.is_some_and(|tile| self.picture.misfit(tile.shape) > MOST_FITTED))
            && let Ok((imported, _)) = self.import(None)
            && let Some(draft) = files.paint_with(id, &imported, is_blank)
        {
            return Ok((draft?, is_blank.then(|| GUESSED.into())));
        }
        Ok((files.paint(id, &self.path)?, None))
    }
}
