//! A loaded pack as an engine's files.

use rayon::prelude::*;

use super::Pack;
use crate::diag::Error;
use crate::interop::bundle::{Drawn, Engine, PictureStyle, Plan};
use crate::interop::jcloisterzone::JCloisterZone;
use crate::interop::json;
use crate::interop::loss::Notice;
use crate::interop::tiled::Tiled;
use crate::interop::tts::{Address, TabletopSimulator};
use crate::layout;
use crate::paint::Theme;
use crate::text::file_stem;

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
        match target {
            Target::Json => self.export_json(),
            Target::JCloisterZone => self.export_for(&JCloisterZone, options),
            Target::TabletopSimulator { base_url } => {
                self.export_for(&TabletopSimulator { address: Address::hosted(&base_url)? }, options)
            }
            Target::Tiled => self.export_for(&Tiled, options),
        }
    }

    fn export_json(&self) -> Result<Export, Error> {
        let layouts: Vec<_> =
            self.checked.designs.par_iter().map(|design| layout::lay_out(design, Default::default())).collect();
        let layouts = layouts.into_iter().collect::<Result<Vec<_>, _>>().map_err(|fault| self.error(fault))?;
        let name = format!("{}.json", file_stem(self.id()));
        Ok(Export {
            files: vec![ExportedFile { name, bytes: json::text(&self.checked, &layouts).into() }],
            losses: Vec::new(),
        })
    }

    fn export_for(&self, engine: &dyn Engine, options: &ExportOptions) -> Result<Export, Error> {
        let (pack, theme) = (&*self.checked, Theme::default());
        let plan = Plan::new(engine, pack);
        let notices = Notice::gather(&plan.losses);
        if let Some(fatal) = notices.iter().find(|notice| notice.leaves_tiles_out() && !options.skip_unsupported) {
            return Err(Error::new(fatal.to_string()).help("`ExportOptions::skip_unsupported` exports the other tiles"));
        }
        let tiles: Vec<_> = plan.kept(engine)?.par_iter().map(|design| Drawn::new(pack, design, &theme)).collect();
        let tiles = tiles.into_iter().collect::<Result<Vec<_>, _>>().map_err(|fault| self.error(fault))?;
        let files = engine.files(pack, &tiles, PictureStyle { theme: &theme, size: engine.usual_size() })?;
        Ok(Export {
            files: files.into_iter().map(|file| ExportedFile { name: file.name, bytes: file.bytes }).collect(),
            losses: notices.iter().map(Notice::to_string).collect(),
        })
    }
}
