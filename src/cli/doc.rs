//! `doc`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::{Session, Stop, paths};
use crate::design::CheckedPack;
use crate::diag::Error;
use crate::language::LanguageCode;
use crate::project::{self, DocFormat};
use crate::publish::booklet::LEAST_PAPER_MM;
use crate::syntax::Paper;
use crate::text::file_stem;
use crate::text::words::counted;

/// Write a pack's rulebook: your own, or one made from its tiles, scoring and examples
#[derive(Args)]
#[command(after_help = "Examples:
  tilewright doc fishermen -o fishermen.pdf
  tilewright doc my-pack --language de --paper letter -o regeln.pdf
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
    /// en, de, cs, or any that the pack has a translation for [default: the pack's own]
    #[arg(long, value_name = "CODE")]
    language: Option<LanguageCode>,
    /// For a PDF: a4, letter, a5, or any size such as 200x280 [default: a4, or letter if [print] has that]
    #[arg(long)]
    paper: Option<Paper>,
    /// classic, flat, ink, winter, mask, or a theme's file [default: the one in [print], or classic]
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
    /// A booklet to print
    Pdf,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Markdown => "md",
            Self::Mediawiki => "wiki",
            Self::Pdf => "pdf",
        }
    }
}

impl Doc {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let pack = session.pack(&self.pack)?;
        let (path, format) = self.destination(&pack)?;
        if matches!(format, Format::Markdown | Format::Mediawiki) {
            paths::refuse_standard_output(&path, "a page and its folder of pictures")?;
        }
        let paper = self.paper(&pack, format)?;
        let theme = session.print_theme(self.theme.as_deref(), std::slice::from_ref(&pack))?;
        let boards = session.examples(&self.pack)?;
        let edition = session.edition(&pack, &boards, self.language.as_ref())?;

        let folder = format!("{}-pictures", path.file_stem().unwrap_or_default().to_string_lossy());
        let kind = match format {
            Format::Html => Some(DocFormat::Html),
            Format::Markdown => Some(DocFormat::Markdown(&folder)),
            Format::Mediawiki => Some(DocFormat::Mediawiki),
            Format::Pdf => None,
        };
        let (bytes, pictures, extent) = if let Some(kind) = kind {
            let made = project::doc(&pack, &edition, kind, &theme, session);
            let (text, pictures) = session.outcome(made)?;
            (text.into_bytes(), pictures, counted(edition.article.images().len(), "picture"))
        } else {
            let made = project::booklets(&pack, &edition, &[paper], &theme, session);
            let booklet = session.outcome(made)?.swap_remove(0);
            session.tell_missing(&booklet.missing);
            (booklet.bytes, Vec::new(), counted(booklet.pages, "page"))
        };
        let (batch, folder) = (session.batch(), path.with_file_name(folder));
        for picture in pictures {
            batch.add(&folder.join(picture.name), &picture.bytes)?;
        }
        batch.add(&path, &bytes)?;
        batch.commit()?;
        session.say(&format!("Wrote {}: the rules in `{}`, with {extent}", paths::shown(&path), edition.language.code));
        match format {
            Format::Html | Format::Pdf => {}
            Format::Markdown => session.say(&format!("Keep the folder {} beside it.", folder.display())),
            Format::Mediawiki => {
                session.say(&format!("Upload the pictures in {} under their names.", folder.display()))
            }
        }
        session.tell_untranslated(&edition.language);
        Ok(())
    }

    fn paper(&self, pack: &CheckedPack, format: Format) -> Result<Paper, Error> {
        match self.paper {
            Some(_) if format != Format::Pdf => Err(Error::new("--paper is only for a PDF").help("leave it out")),
            Some(paper) if paper.0.min_side() < LEAST_PAPER_MM => {
                Err(Error::new("this paper is too small for a rulebook")
                    .help(format!("give one of at least {LEAST_PAPER_MM} mm each way")))
            }
            // Any other paper in that table is for the tiles alone.
            given => Ok(given.or(pack.print.paper.filter(|&paper| paper == Paper::LETTER)).unwrap_or(Paper::A4)),
        }
    }

    fn destination(&self, pack: &CheckedPack) -> Result<(PathBuf, Format), Error> {
        let given = self.output.as_deref().unwrap_or(Path::new(""));
        if paths::names_a_file(given) {
            return Ok((
                given.to_owned(),
                paths::format_of(given, self.format, ".pdf, .html, .md or .wiki")?.unwrap_or(Format::Html),
            ));
        }
        let format = self.format.unwrap_or(Format::Html);
        // `sheet` has the plain name of a PDF.
        let rules = if format == Format::Pdf { "-rules" } else { "" };
        let code = self.language.as_ref().map(|code| format!("-{code}")).unwrap_or_default();
        Ok((given.join(format!("{}{rules}{code}.{}", file_stem(&pack.about.id), format.extension())), format))
    }
}
