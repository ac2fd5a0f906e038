//! `export`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{Session, Stop, output};
use crate::diag::words::counted;
use crate::interop::json;
use crate::layout::{self, Widths};

/// Write a pack for a game engine
#[derive(Args)]
#[command(after_help = "Example:\n  tilewright export fishermen --to json -o fishermen.json")]
pub(super) struct Export {
    /// A pack's file or folder, or a bundled name
    pack: PathBuf,
    /// The format to write
    #[arg(long, value_enum, ignore_case = true)]
    to: Target,
    /// Where to write it [default: the standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// Everything resolved, with outlines and follower points
    Json,
}

impl Export {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let pack = session.pack(&self.pack)?;
        let layouts = session.draw_all(&pack.designs, |design| layout::lay_out(design, Widths::default()))?;
        let text = match self.to {
            // Only maps with keys that are not text can fail to become JSON.
            Target::Json => serde_json::to_string(&json::export(&pack, &layouts)).unwrap_or_default() + "\n",
        };
        let Some(path) = self.output else { return Ok(output::print(&text)?) };
        let batch = session.batch();
        batch.add(&path, text.as_bytes())?;
        batch.commit()?;
        session.say(&format!("Wrote {}: {}", path.display(), counted(pack.designs.len(), "design")));
        Ok(())
    }
}
