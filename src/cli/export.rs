//! `export`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::{Session, Stop, output, paths};
use crate::diag::Error;
use crate::interop::bundle::Engine;
use crate::interop::jcloisterzone::JCloisterZone;
use crate::interop::loss::Notice;
use crate::interop::tiled::Tiled;
use crate::interop::tts::{Address, TabletopSimulator};
use crate::paint;
use crate::project::ExportJob;
use crate::text::words::{counted, wrap};
use crate::text::{file_stem, printable};

/// The columns that a list of ids may fill.
const LIST_WIDTH: usize = 78;

/// Write a pack for a game engine
#[derive(Args)]
#[command(after_help = "Examples:
  tilewright export fishermen --to json -o fishermen.json
  tilewright export cathars --to jcloisterzone
  tilewright export my-pack --to tts --base-url https://example.org/my-pack
  tilewright export my-pack --to tiled --size 128")]
pub(super) struct Export {
    /// A pack's file or folder, or a bundled name
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// The format to write
    #[arg(long, alias = "format", value_enum, ignore_case = true)]
    to: Target,
    /// Where to write it [default: the standard output for json, else a name made from the pack's id]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// classic, flat, ink, winter, mask, or a theme's file [default: classic]
    #[arg(long, value_name = "NAME")]
    theme: Option<PathBuf>,
    /// Pixels to a side [default: 512; 256 for tiled]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(paint::SIZES))]
    size: Option<u32>,
    /// For tts: the web folder that you will upload the files to [default: they stay on this computer]
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// Go on without the tiles that the engine cannot hold
    #[arg(long)]
    skip_unsupported: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Target {
    /// Everything resolved, with outlines and follower points
    Json,
    /// An add-on for JCloisterZone and FanCloisterZone, as one .jca file
    #[value(alias = "jcz", alias = "fancloisterzone")]
    Jcloisterzone,
    /// A saved object for Tabletop Simulator, with its pictures
    #[value(alias = "tabletop-simulator")]
    Tts,
    /// A tileset for the Tiled map editor, with its pictures
    Tiled,
}

impl Target {
    /// What follows the pack's id in the usual name.
    fn suffix(self) -> &'static str {
        match self {
            Self::Json => ".json",
            Self::Jcloisterzone => ".jca",
            Self::Tts => "-tts",
            Self::Tiled => "-tiled",
        }
    }
}

impl Export {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        self.refuse_idle_flags()?;
        let pack = session.pack(&self.pack)?;
        let theme = session.theme(self.theme.as_deref())?;
        let path = self.output.clone().unwrap_or_else(|| (file_stem(&pack.about.id) + self.to.suffix()).into());
        let tts;
        let (engine, next_step): (Option<&dyn Engine>, _) = match self.to {
            Target::Json => (None, None),
            Target::Jcloisterzone => (Some(&JCloisterZone), Some(JCloisterZone::next_step(&pack))),
            Target::Tts => {
                tts = TabletopSimulator { address: self.address(&path)? };
                (Some(&tts), Some(tts.next_step(&pack)))
            }
            Target::Tiled => (Some(&Tiled), None),
        };
        let is_folder = matches!(self.to, Target::Tts | Target::Tiled);
        if is_folder {
            paths::refuse_standard_output(&path, "a folder of files")?;
        }
        if is_folder && path.is_file() {
            let message = format!("`{}` is a file, and this export is a folder of files", path.display());
            return Err(Error::new(message).help("give -o the name of a folder").into());
        }

        let job = ExportJob::new(&pack, engine);
        let (refusals, warnings) = job.notices(self.skip_unsupported);
        if !session.is_quiet {
            output::tell(&listing("warning", &warnings));
        }
        if !refusals.is_empty() {
            output::tell(&listing("error", &refusals));
            output::tell("  help: nothing was written; --skip-unsupported exports the other tiles\n");
            return Err(Stop::Findings);
        }
        let made = job.run(&theme, self.size, session);
        let exported = session.outcome(made)?;
        if self.to == Target::Json && self.output.is_none() {
            return Ok(output::print(&String::from_utf8_lossy(&exported.files[0].bytes))?);
        }

        let batch = session.batch();
        for file in &exported.files {
            batch.add(&if is_folder { path.join(&file.name) } else { path.clone() }, &file.bytes)?;
        }
        batch.commit()?;
        let files = if is_folder { format!(" in {}", counted(exported.files.len(), "file")) } else { String::new() };
        session.say(&format!("Wrote {}: {}{files}", paths::shown(&path), counted(exported.designs, "design")));
        if let Some(next_step) = next_step {
            session.say(&next_step);
        }
        Ok(())
    }

    fn refuse_idle_flags(&self) -> Result<(), Error> {
        if self.base_url.is_some() && self.to != Target::Tts {
            return Err(Error::new("--base-url is only for --to tts").help("leave it out"));
        }
        if self.size.is_some() && self.to == Target::Json {
            return Err(Error::new("--size is for pictures, and the JSON holds none").help("leave it out"));
        }
        Ok(())
    }

    /// Where Tabletop Simulator will find the files that are written to `folder`.
    fn address(&self, folder: &Path) -> Result<Address, Error> {
        match &self.base_url {
            Some(url) => Address::hosted(url),
            None => Address::local(&std::path::absolute(folder).map_err(|error| Error::io("find", folder, &error))?),
        }
    }
}

/// Each notice, with the ids of its tiles on indented lines.
fn listing(severity: &str, notices: &[Notice<'_>]) -> String {
    let mut text = String::new();
    for notice in notices {
        text += &format!("{severity}: {}\n", printable(&notice.message()));
        if !notice.tiles.is_empty() {
            text += &wrap(&notice.tiles.join(", "), LIST_WIDTH, "    ");
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interop::loss::{Loss, LossKind};

    #[test]
    fn losses_are_listed_by_kind_with_their_tiles() {
        let loss = |tile: &str, kind| Loss { tile: Some(tile.into()), kind };
        let (too_wide, towers) = (LossKind::LeftOut("it is too wide".into()), LossKind::Without("towers".into()));
        let long = "a-tower-".repeat(10);
        let losses = [
            loss("a", too_wide),
            loss("b", towers.clone()),
            loss("b", towers.clone()),
            loss("c", LossKind::NoCopies),
            loss("d", towers.clone()),
            loss(&long, towers),
            Loss::of_pack("its rules"),
        ];
        let expected = format!(
            "warning: 3 tiles are exported without towers\n    b, d,\n    {long}\n\
             warning: 1 tile is not exported, having `count = 0`\n    c\n\
             warning: the pack is exported without its rules\n\
             warning: 1 tile is left out, because it is too wide\n    a\n"
        );
        assert_eq!(listing("warning", &Notice::gather(&losses)), expected);
    }
}
