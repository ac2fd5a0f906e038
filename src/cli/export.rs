//! `export`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::{Session, Stop, output};
use crate::design::CheckedPack;
use crate::diag::Error;
use crate::interop::bundle::{Drawn, Engine, File, PictureStyle, Plan};
use crate::interop::jcloisterzone::JCloisterZone;
use crate::interop::json;
use crate::interop::loss::{Loss, Notice};
use crate::interop::tiled::Tiled;
use crate::interop::tts::{Address, TabletopSimulator};
use crate::layout;
use crate::paint::{self, Theme};
use crate::text::words::counted;
use crate::text::{file_stem, printable};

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
    /// classic, ink, mask, or a theme's file [default: classic]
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

impl Export {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        self.refuse_idle_flags()?;
        let pack = session.pack(&self.pack)?;
        let theme = session.theme(self.theme.as_deref())?;

        let destination =
            |suffix| self.output.clone().unwrap_or_else(|| format!("{}{suffix}", file_stem(&pack.about.id)).into());
        match self.to {
            Target::Json => self.write_json(session, &pack, &theme),
            Target::Jcloisterzone => self.write_add_on(session, &pack, &theme, &destination(".jca")),
            Target::Tts => {
                let folder = destination("-tts");
                let engine = TabletopSimulator { address: self.address(&folder)? };
                self.write_folder(session, &engine, &pack, &theme, &folder)?;
                session.say(&engine.next_step(&pack));
                Ok(())
            }
            Target::Tiled => self.write_folder(session, &Tiled, &pack, &theme, &destination("-tiled")),
        }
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

    fn write_json(&self, session: &mut Session, pack: &CheckedPack, theme: &Theme) -> Result<(), Stop> {
        let layouts = session.draw_all(&pack.designs, |design| layout::lay_out(design, theme.widths()))?;
        let text = json::text(pack, &layouts);
        let Some(path) = &self.output else { return Ok(output::print(&text)?) };
        let batch = session.batch();
        batch.add(path, text.as_bytes())?;
        batch.commit()?;
        session.say(&format!("Wrote {}: {}", path.display(), counted(pack.designs.len(), "design")));
        Ok(())
    }

    fn write_add_on(&self, session: &mut Session, pack: &CheckedPack, theme: &Theme, path: &Path) -> Result<(), Stop> {
        let (files, designs) = self.make(session, &JCloisterZone, pack, theme)?;
        let batch = session.batch();
        files.iter().try_for_each(|add_on| batch.add(path, &add_on.bytes))?;
        batch.commit()?;
        session.say(&format!("Wrote {}: {}", path.display(), counted(designs, "design")));
        session.say(&JCloisterZone::next_step(pack));
        Ok(())
    }

    fn write_folder(
        &self,
        session: &mut Session,
        engine: &dyn Engine,
        pack: &CheckedPack,
        theme: &Theme,
        folder: &Path,
    ) -> Result<(), Stop> {
        if folder.is_file() {
            let message = format!("`{}` is a file, and this export is a folder of files", folder.display());
            return Err(Error::new(message).help("give -o the name of a folder").into());
        }
        let (files, designs) = self.make(session, engine, pack, theme)?;
        let batch = session.batch();
        files.iter().try_for_each(|file| batch.add(&folder.join(&file.name), &file.bytes))?;
        batch.commit()?;
        let (designs, files) = (counted(designs, "design"), counted(files.len(), "file"));
        session.say(&format!("Wrote {}: {designs} in {files}", folder.display()));
        Ok(())
    }

    /// Lists what the engine cannot hold, and makes the files for the rest. Gives those and the number of designs.
    fn make(
        &self,
        session: &mut Session,
        engine: &dyn Engine,
        pack: &CheckedPack,
        theme: &Theme,
    ) -> Result<(Vec<File>, usize), Stop> {
        let plan = Plan::new(engine, pack);
        let listing = Listing::new(&plan.losses, self.skip_unsupported);
        if !session.is_quiet {
            output::tell(&listing.warnings);
        }
        if !listing.errors.is_empty() {
            output::tell(&listing.errors);
            return Err(Stop::Findings);
        }
        let tiles = session.draw_all(plan.kept(engine)?, |design| Drawn::new(pack, design, theme))?;
        let pictures = PictureStyle { theme, size: self.size.unwrap_or(engine.usual_size()) };
        Ok((engine.files(pack, &tiles, pictures)?, tiles.len()))
    }
}

/// The losses of an export, as they are printed.
#[derive(Default)]
struct Listing {
    warnings: String,
    errors: String,
}

impl Listing {
    fn new(losses: &[Loss], may_leave_out: bool) -> Self {
        let mut listing = Self::default();
        for notice in Notice::gather(losses) {
            let text = format!("{}\n{}", printable(&notice.message()), tile_lines(&notice.tiles));
            if notice.leaves_tiles_out() && !may_leave_out {
                listing.errors += &format!("error: {text}");
            } else {
                listing.warnings += &format!("warning: {text}");
            }
        }
        if !listing.errors.is_empty() {
            listing.errors += "  help: nothing was written; --skip-unsupported exports the other tiles\n";
        }
        listing
    }
}

/// Ids on indented lines that fit a terminal.
fn tile_lines(ids: &[&str]) -> String {
    const WIDTH: usize = 76;
    let mut lines: Vec<String> = Vec::new();
    for id in ids {
        match lines.last_mut().filter(|line| line.chars().count() + id.chars().count() < WIDTH) {
            Some(line) => *line += &format!(", {id}"),
            None => lines.push(format!("    {id}")),
        }
    }
    if lines.is_empty() { String::new() } else { lines.join(",\n") + "\n" }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interop::loss::LossKind;

    #[test]
    fn only_a_tile_that_is_left_out_without_leave_is_an_error() {
        let loss = |tile: &str, kind| Loss { tile: Some(tile.into()), kind };
        let (too_wide, towers) = (LossKind::LeftOut("it is too wide".into()), LossKind::Without("towers".into()));
        let losses = [
            loss("a", too_wide),
            loss("b", towers.clone()),
            loss("b", towers.clone()),
            loss("c", LossKind::NoCopies),
            loss("d", towers),
            Loss::of_pack("its rules"),
        ];
        let warnings = "warning: 2 tiles are exported without towers\n    b, d\n\
                        warning: 1 tile is not exported, having `count = 0`\n    c\n\
                        warning: the pack is exported without its rules\n";
        let left_out = "1 tile is left out, because it is too wide\n    a\n";

        let strict = Listing::new(&losses, false);
        assert_eq!(strict.warnings, warnings);
        assert!(strict.errors.starts_with(&format!("error: {left_out}  help:")), "{}", strict.errors);
        let lenient = Listing::new(&losses, true);
        assert_eq!((lenient.warnings, lenient.errors), (format!("{warnings}warning: {left_out}"), String::new()));
    }
}
