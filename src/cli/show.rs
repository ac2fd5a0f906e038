//! `show`.

use std::path::PathBuf;

use clap::Args;

use super::{Session, Stop, output};
use crate::design;
use crate::publish::summary;

/// Show a pack's tiles as a table, or one tile in words
#[derive(Args)]
#[command(after_help = "Examples:\n  tilewright show base\n  tilewright show fishermen wagon-bridge")]
pub(super) struct Show {
    /// A pack's file or folder, or a bundled name
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// A tile's id
    tile: Option<String>,
}

impl Show {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let packs = session.packs(&[&self.pack])?;
        let text = match self.tile {
            None => summary::of_pack(&packs[0]),
            Some(id) => {
                design::select(&packs, &[id])?.into_iter().map(|(_, design)| summary::of_tile(design)).collect()
            }
        };
        Ok(output::print(&text)?)
    }
}
