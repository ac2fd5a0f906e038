//! `doc`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use rayon::prelude::*;

use super::{Session, Stop, output};
use crate::boards::PlayedBoard;
use crate::design::CheckedPack;
use crate::diag::Error;
use crate::paint::{self, Theme};
use crate::project;
use crate::publish::{self, BoardArt, Image};
use crate::text::file_stem;
use crate::text::words::counted;
use crate::world::Location;

/// Pixels to a side, as shown.
const TILE_SIZE: u32 = 120;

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
    /// classic, ink, mask, or a theme's file [default: classic]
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
        let theme = session.theme(self.theme.as_deref())?;
        let boards = boards(session, &project::locate(&self.pack)?)?;
        let book = session.rulebook(std::slice::from_ref(&pack))?;
        let arts =
            session.draw_all(&pack.designs, |design| paint::paint(design, paint::Options::plain(&theme, &pack)))?;
        let picture = |(art, design): (_, &crate::design::Design)| Image::of_tile(art, &design.tile, TILE_SIZE);
        let tiles = arts.par_iter().zip(&pack.designs).map(picture).collect::<Result<Vec<_>, _>>()?;
        let diagrams = diagrams(session, &boards, &theme)?;
        let page = publish::pack_article(&pack, &book, tiles, boards.iter().zip(diagrams));

        // A wiki keeps all its pictures in one place, so each name says whose it is.
        let prefix = format!("{}-", file_stem(&pack.about.id));
        let folder = format!("{}-pictures", path.file_stem().unwrap_or_default().to_string_lossy());
        let text = match format {
            Format::Html => publish::html::write(&page),
            Format::Markdown => publish::markdown::write(&page, &format!("{folder}/{prefix}")),
            Format::Mediawiki => publish::mediawiki::write(&page, &prefix),
        };
        let (batch, folder) = (session.batch(), path.with_file_name(folder));
        let pictures = if format == Format::Html { Vec::new() } else { page.images() };
        pictures.iter().try_for_each(|image| batch.add(&folder.join(image.file_name(&prefix)), &image.png))?;
        batch.add(&path, text.as_bytes())?;
        batch.commit()?;
        let contents = [counted(pack.designs.len(), "design"), counted(boards.len(), "example")].join(" and ");
        session.say(&format!("Wrote {}: {contents}", path.display()));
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
        if output::names_a_file(given) {
            return Ok((
                given.to_owned(),
                output::format_of(given, self.format, ".html, .md or .wiki")?.unwrap_or(Format::Html),
            ));
        }
        let format = self.format.unwrap_or(Format::Html);
        Ok((given.join(format!("{}.{}", file_stem(&pack.about.id), format.extension())), format))
    }
}

fn boards(session: &mut Session, pack_file: &Location) -> Result<Vec<PlayedBoard>, Stop> {
    let play = |file| session.loader.board_of(pack_file, &file).transpose();
    let boards = project::boards_of(pack_file).into_iter().filter_map(play).collect::<Result<_, _>>()?;
    session.show_findings()?;
    Ok(boards)
}

fn diagrams(session: &mut Session, boards: &[PlayedBoard], theme: &Theme) -> Result<Vec<Image>, Stop> {
    let mut seen = foldhash::HashSet::default();
    let designs: Vec<_> =
        boards.iter().flat_map(PlayedBoard::designs).filter(|tile| seen.insert(tile.clone())).collect();
    let arts = session.draw_all(&designs, |tile| BoardArt::new(tile, theme, false))?;
    let diagram = |(index, board)| Image::of_board(board, &arts, index + 1, TILE_SIZE);
    Ok(boards.par_iter().enumerate().map(diagram).collect::<Result<_, _>>()?)
}
