//! `sheet`.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::PrintFlags;
use super::ledger::Ledger;
use super::{Session, Stop, paths};
use crate::diag::Error;
use crate::language::LanguageCode;
use crate::print;
use crate::project::{self, SheetFormat, SheetSettings};
use crate::syntax::{Make, PrintSettings};
use crate::text::file_stem;
use crate::text::words::counted;
use crate::world::Location;

/// How far into a page its signature lies, at most.
const SIGNATURE_BYTES: u64 = 512;

/// Lay out print-and-play sheets at true size
#[derive(Args)]
#[command(about = "Lay out print-and-play sheets at true size", long_about = None, after_help = "Examples:
  tilewright sheet fishermen -o fishermen.pdf
  tilewright sheet base cathars --paper letter --duplex long -o game.pdf
  tilewright sheet my-pack --only market,orchard --sets 2 --theme ink -o draft.png")]
pub(super) struct Sheet {
    /// Packs' files or folders, or bundled names
    #[arg(value_name = "PACK", default_value = ".")]
    packs: Vec<PathBuf>,
    /// NAME.pdf, or NAME.png or NAME.svg for NAME-1, NAME-2 and so on [default: the first pack's id, as a PDF]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print only these tiles and pieces
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    only: Vec<String>,
    /// Print everything this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    sets: u32,
    /// Print one of each design, whatever its count
    #[arg(long)]
    one_each: bool,
    /// Give each copy of a design its own houses, trees and grass
    #[arg(long)]
    vary_copies: bool,
    /// Write the cuts of the same pages, as SVG for a cutting machine
    #[arg(long)]
    cutter: bool,
    /// The language of the pieces and the footers, such as de [default: the first pack's]
    #[arg(long, value_name = "CODE")]
    language: Option<LanguageCode>,
    #[command(flatten)]
    flags: PrintFlags,
}

impl Sheet {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let packs = session.packs(&self.packs)?;
        let output = self.output.clone().unwrap_or_else(|| format!("{}.pdf", file_stem(&packs[0].about.id)).into());
        let format = self.format(&output)?;
        let other = if format == SheetFormat::Cuts { print::SIGNATURE } else { print::CUTS_SIGNATURE };
        let first_page = page_path(&output, 1);
        if format != SheetFormat::Pdf && bears(&first_page, other) {
            let message =
                format!("`{}` exists, and pages and their cuts would replace each other", first_page.display());
            return Err(Error::new(message)
                .help("give each its own name, such as -o pages.svg and -o cuts.svg")
                .into());
        }
        let print = PrintSettings::from(self.flags);
        let theme = session.print_theme(print.theme.as_ref().map(Path::new), &packs)?;
        let language = session.loader.language(&packs, self.language.as_ref())?;
        let language = session.loaded(language)?;
        let settings = SheetSettings {
            format,
            theme,
            only: self.only,
            sets: self.sets,
            one_each: self.one_each,
            vary_copies: self.vary_copies,
            print,
        };

        let path_of = |number| if format == SheetFormat::Pdf { output.clone() } else { page_path(&output, number) };
        let batch = session.batch();
        let printed = project::sheet(&packs, &settings, &language, session, &|number, bytes| {
            batch.append(&path_of(number), &bytes)
        });
        let printed = printed.and_then(move |printed| Ok(batch.commit().map(|()| printed)?));
        let printed = session.outcome(printed)?;

        let (first, last) = (path_of(1), path_of(printed.pages));
        let files =
            if first == last { paths::shown(&first) } else { format!("{} to {}", first.display(), last.display()) };
        let tiles = match printed.setup.make {
            Make::Calibration => "a calibration sheet".into(),
            _ if printed.tiles == 0 => counted(printed.components, "piece"),
            _ => {
                let tiles = format!("{} of {} mm", counted(printed.tiles, "tile"), printed.setup.tile);
                if printed.components == 0 {
                    tiles
                } else {
                    format!("{tiles} and {}", counted(printed.components, "piece"))
                }
            }
        };
        session.say(&format!("Wrote {files}: {tiles} on {}. Print at 100%.", counted(printed.pages, "page")));
        session.tell_untranslated(&language);
        if format != SheetFormat::Pdf {
            remove_older_pages(session, &output, printed.pages)?;
        }
        Ok(())
    }

    fn format(&self, output: &Path) -> Result<SheetFormat, Error> {
        match (output.extension().map(|end| end.to_string_lossy().to_lowercase()).as_deref(), self.cutter) {
            (Some("svg"), true) => Ok(SheetFormat::Cuts),
            (_, true) => Err(Error::new("a cutting machine takes SVG").help("add -o cuts.svg")),
            (Some("pdf"), _) => Ok(SheetFormat::Pdf),
            (None, _) if paths::is_standard_output(output) => Ok(SheetFormat::Pdf),
            (Some("png"), _) => Ok(SheetFormat::Png),
            (Some("svg"), _) => Ok(SheetFormat::Svg),
            _ => Err(Error::new(format!("`{}` does not say which format to write", output.display()))
                .help("end the name with .pdf, .png or .svg")),
        }
    }
}

fn page_path(output: &Path, number: usize) -> PathBuf {
    let mut name = output.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}."));
    name.push(output.extension().unwrap_or_default());
    output.with_file_name(name)
}

/// Removes the later pages of an earlier, longer job, so that they are not printed as part of this one.
fn remove_older_pages(session: &Session, output: &Path, pages: usize) -> Result<(), Error> {
    let folder = paths::folder_of(output);
    let number = |entry: std::fs::DirEntry| {
        let number =
            entry.path().file_stem()?.to_str()?.rsplit_once('-')?.1.parse().ok().filter(|&number| number > pages)?;
        (page_path(output, number).file_name()? == entry.file_name()).then_some(number)
    };
    let mut older: Vec<usize> = std::fs::read_dir(folder).into_iter().flatten().flatten().filter_map(number).collect();
    older.sort_unstable();
    let ledger = Ledger::open();
    let is_ours = |path: &PathBuf| ledger.is_own(path) && !session.loader.has_read(&Location::on_disk(path));
    let (ours, foreign): (Vec<PathBuf>, Vec<PathBuf>) =
        older.into_iter().map(|number| page_path(output, number)).partition(is_ours);
    for path in &ours {
        std::fs::remove_file(path).map_err(|error| Error::io("remove the older page", path, &error))?;
    }
    if !ours.is_empty() {
        session.say(&format!("Removed {} of an earlier, longer job", counted(ours.len(), "page")));
    }
    for path in foreign {
        session.say(&format!("{} is not part of this job, and was left as it is", path.display()));
    }
    Ok(())
}

fn bears(path: &Path, signature: &str) -> bool {
    let mut start = Vec::new();
    let is_read = path.is_file()
        && std::fs::File::open(path).and_then(|file| file.take(SIGNATURE_BYTES).read_to_end(&mut start)).is_ok();
    is_read && String::from_utf8_lossy(&start).contains(signature)
}
