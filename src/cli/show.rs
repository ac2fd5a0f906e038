//! `show`.

use std::path::PathBuf;

use clap::Args;

use super::{Session, Stop, output};
use crate::publish::summary;
use crate::world::Location;
use crate::{design, project};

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
        let packs = [session.loader.load(&project::locate(&Location::on_disk(&self.pack))?)?];
        let findings = session.show_findings();
        let Some(id) = self.tile else {
            return findings.and_then(|()| Ok(output::print(&summary::of_pack(&packs[0]))?));
        };
        // A tile that has its farms is shown in spite of any mistake, since that helps to mend it.
        match design::select(&packs, &[id]) {
            Ok(chosen) => {
                output::print(&String::from_iter(chosen.into_iter().map(|(_, design)| summary::of_tile(design))))?
            }
            Err(unknown) if findings.is_ok() => return Err(unknown.into()),
            Err(_) => {}
        }
        findings
    }
}
