//! `init`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Session, Stop};
use crate::diag::Error;
use crate::project::{Model, NewPack};
use crate::text::words;
use crate::world::{Location, PACK_FILE};

/// Start a new pack, with a rulebook, an example board, schemas for your editor and a CI workflow
#[derive(Args)]
#[command(after_help = "Examples:\n  tilewright init my-pack\n  tilewright init my-rivers --from fishermen")]
pub(super) struct Init {
    /// The folder for the pack, whose name becomes its id. No file in it is ever replaced
    folder: PathBuf,
    /// Start from a copy of a bundled pack: base, fishermen, cathars, wetlands, half-abbeys, river, family-feud,
    /// watchtowers or traders-and-builders
    #[arg(long, value_name = "PACK")]
    from: Option<String>,
}

impl Init {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let pack = NewPack::named(&self.name());
        let model = self.from.clone().map_or(Model::Starter, Model::Bundled);
        write_pack(&self.folder, &pack.files(&model)?, session)?;
        let folder = self.folder.display().to_string();
        let folder = if folder.contains(' ') { format!("\"{folder}\"") } else { folder };
        let file = self.folder.join(PACK_FILE);
        session.say(&format!("Made the pack `{}`. To design its tiles in your browser, run:", pack.id));
        session.say(&format!("  tilewright edit {folder}"));
        session.say(&format!("Or open {} in a text editor, and run:", file.display()));
        session.say(&format!("  tilewright preview {folder}"));
        Ok(())
    }

    /// From the folder's name, which for `.` is that of the current one.
    fn name(&self) -> String {
        let whole = self.folder.canonicalize().unwrap_or_else(|_| self.folder.clone());
        words::capitalised(whole.file_name().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ").trim())
    }
}

/// Writes all of a new pack's files, or none.
pub(super) fn write_pack(path: &Path, files: &[(String, String)], session: &Session) -> Result<(), Error> {
    refuse_to_replace(path, files)?;
    let batch = session.batch();
    for (name, text) in files {
        batch.add_source(&path.join(name), text.as_bytes())?;
    }
    batch.commit()
}

fn refuse_to_replace(place: &Path, files: &[(String, String)]) -> Result<(), Error> {
    if place.is_file() {
        return Err(Error::new(format!("`{}` is a file", place.display())).help("give the name of a folder"));
    }
    let folder = Location::on_disk(place);
    let is_taken = |path: &&String| folder.follow(path).is_ok() || place.join(path).is_symlink();
    let Some(taken) = files.iter().map(|(path, _)| path).find(is_taken) else { return Ok(()) };
    let message = format!("`{}` exists already, so nothing was written", place.join(taken).display());
    Err(Error::new(message).help("give the name of a new folder"))
}
