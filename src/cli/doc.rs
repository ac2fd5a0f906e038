//! `doc`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::{Session, Stop, paths};
use crate::design::CheckedPack;
use crate::diag::Error;
use crate::project::{self, DocFormat};
use crate::text::file_stem;
use crate::text::words::counted;
use crate::world::Location;

/// Write the page that a pack is published with: its tiles, clarifications, scoring and examples
#[derive(Args)]
#[command(after_help = "Examples:
  tilewright doc fishermen -o fishermen.html
  tilewright doc my-pack -o site/my-pack.md
  tilewright doc my-pack -o my-pack.txt --format mediawiki")]
pub(super) struct Doc {
    /// A pack's file or folder, or a bundled name
    #[arg(default_value = ".")]
    pack: PathBuf,
    /// The page's file, or a folder for it [default: a name made from the pack's id]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The kind of page [default: html, or what the output's name ends in]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// classic, flat, ink, winter, mask, or a theme's file [default: classic]
    #[arg(long, value_name = "NAME")]
    theme: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// One file with everything in it
    #[value(alias = "htm")]
    Html,
    /// Markdown, with a folder of pictures beside it
    #[value(alias = "md")]
    Markdown,
    /// Text for a wiki, with a folder of pictures to upload
    #[value(alias = "wiki", alias = "wikitext")]
    Mediawiki,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Markdown => "md",
            Self::Mediawiki => "wiki",
        }
    }
}

impl Doc {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let pack = session.pack(&self.pack)?;
        let (path, format) = self.destination(&pack)?;
        if format != Format::Html {
            paths::refuse_standard_output(&path, "a page and its folder of pictures")?;
        }
        let theme = session.theme(self.theme.as_deref())?;
        let pack_file = project::locate(&Location::on_disk(&self.pack))?;
        let mut boards = Vec::new();
        for file in project::boards_of(&pack_file) {
            boards.extend(session.loader.board_of(&pack_file, &file)?);
        }
        session.show_findings()?;

        let folder = format!("{}-pictures", path.file_stem().unwrap_or_default().to_string_lossy());
        let kind = match format {
            Format::Html => DocFormat::Html,
            Format::Markdown => DocFormat::Markdown(&folder),
            Format::Mediawiki => DocFormat::Mediawiki,
        };
        let made = project::doc(&pack, &boards, kind, &theme, session);
        let (text, pictures) = session.outcome(made)?;
        let (batch, folder) = (session.batch(), path.with_file_name(folder));
        for picture in pictures {
            batch.add(&folder.join(picture.name), &picture.bytes)?;
        }
        batch.add(&path, text.as_bytes())?;
        batch.commit()?;
        let contents = [counted(pack.designs.len(), "design"), counted(boards.len(), "example")].join(" and ");
        session.say(&format!("Wrote {}: {contents}", paths::shown(&path)));
        match format {
            Format::Html => {}
            Format::Markdown => session.say(&format!("Keep the folder {} beside it.", folder.display())),
            Format::Mediawiki => {
                session.say(&format!("Upload the pictures in {} under their names.", folder.display()))
            }
        }
        Ok(())
    }

    fn destination(&self, pack: &CheckedPack) -> Result<(PathBuf, Format), Error> {
        let given = self.output.as_deref().unwrap_or(Path::new(""));
        if paths::names_a_file(given) {
            return Ok((
                given.to_owned(),
                paths::format_of(given, self.format, ".html, .md or .wiki")?.unwrap_or(Format::Html),
            ));
        }
        let format = self.format.unwrap_or(Format::Html);
        Ok((given.join(format!("{}.{}", file_stem(&pack.about.id), format.extension())), format))
    }
}
