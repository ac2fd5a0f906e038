//! A loaded pack as an engine's files.

use super::Pack;
use crate::diag::Error;
use crate::interop::bundle::Engine;
use crate::interop::jcloisterzone::JCloisterZone;
use crate::interop::tiled::Tiled;
use crate::interop::tts::{Address, TabletopSimulator};
use crate::paint::Theme;
use crate::project::{ExportJob, Unwatched};

/// What a pack can be exported for.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// One file with everything resolved, as `tilewright schema export` describes it.
    Json,
    /// One `.jca` add-on.
    JCloisterZone,
    /// A saved object with its pictures.
    TabletopSimulator {
        /// The web folder from which the game will fetch the files.
        base_url: String,
    },
    /// A tileset with its pictures.
    Tiled,
}

/// How to export. Start from the default, and set what you need.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// Whether to go on without the tiles that the target cannot hold at all. [`Export::losses`] then lists them.
    pub skip_unsupported: bool,
}

/// The files of an export. Nothing has been written.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Export {
    /// They belong in one folder.
    pub files: Vec<ExportedFile>,
    /// What the target does not get: one sentence for each kind of loss, with the ids of its tiles.
    pub losses: Vec<String>,
}

/// One file of an [`Export`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ExportedFile {
    /// Its relative path, with `/` after each folder. It is a valid name on every system.
    pub name: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

impl Pack {
    /// Makes the files that `tilewright export` writes.
    ///
    /// # Errors
    ///
    /// If a tile is too crowded to be drawn, or the target cannot hold one and the options do not allow skipping it.
    pub fn export(&self, target: Target, options: &ExportOptions) -> Result<Export, Error> {
        let engine: Option<&dyn Engine> = match target {
            Target::Json => None,
            Target::JCloisterZone => Some(&JCloisterZone),
            Target::TabletopSimulator { base_url } => Some(&TabletopSimulator { address: Address::hosted(&base_url)? }),
            Target::Tiled => Some(&Tiled),
        };
        let job = ExportJob::new(&self.checked, engine);
        let (refusals, losses) = job.notices(options.skip_unsupported);
        if let Some(first) = refusals.first() {
            return Err(Error::new(first.to_string()).help("`ExportOptions::skip_unsupported` exports the other tiles"));
        }
        let exported = job.run(&Theme::default(), None, &Unwatched).map_err(|failure| self.failure(failure))?;
        Ok(Export {
            files: exported.files.into_iter().map(|file| ExportedFile { name: file.name, bytes: file.bytes }).collect(),
            losses: losses.iter().map(ToString::to_string).collect(),
        })
    }
}
