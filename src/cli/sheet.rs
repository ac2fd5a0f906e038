//! `sheet`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use rayon::prelude::*;

use super::flags::PrintFlags;
use super::{Session, Stop, session};
use crate::design::CheckedPack;
use crate::diag::Error;
use crate::paint::Art;
use crate::print::{self, Page, PrintRun, Setup};
use crate::syntax::{Make, PrintSettings};
use crate::text::file_stem;
use crate::text::words::counted;
use crate::world::Location;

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
    /// Print only these tiles
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    only: Vec<String>,
    /// Print everything this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    sets: u32,
    /// Print one of each design, whatever its count
    #[arg(long)]
    one_each: bool,
    /// Write the cuts of the same pages, as SVG for a cutting machine
    #[arg(long)]
    cutter: bool,
    #[command(flatten)]
    flags: PrintFlags,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Pdf,
    Png,
    Svg,
    Cuts,
}

impl Sheet {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        let packs = session.packs(&self.packs)?;
        let output = self.output.clone().unwrap_or_else(|| format!("{}.pdf", file_stem(&packs[0].about.id)).into());
        let format = self.format(&output)?;
        let signatures = [print::SIGNATURE, print::CUTS_SIGNATURE];
        let [own, other] = if format == Format::Cuts { [signatures[1], signatures[0]] } else { signatures };
        if bears(&page_path(&output, 1), other) {
            return Err(Error::new(format!(
                "`{}` exists, and pages and their cuts would replace each other",
                page_path(&output, 1).display()
            ))
            .help("give each its own name, such as -o pages.svg and -o cuts.svg")
            .into());
        }
        let flags = PrintSettings::from(self.flags.clone());
        let settings = packs.iter().fold(flags.clone(), |settings, pack| settings.or(&pack.print));
        let setup = Setup::new(&settings)?;
        setup.refuse_idle_flags(&flags)?;
        let theme = session.theme(settings.theme.as_deref().map(Path::new))?;
        let run = self.print_run(&packs, &setup)?;
        let mut pages = print::pages(&run, &setup)?;
        match format {
            Format::Png => print::png::check_size(&pages, setup.tile, setup.dpi)?,
            // The backs are cut with their fronts.
            Format::Cuts if setup.has_backs() => pages = pages.into_iter().step_by(2).collect(),
            _ => {}
        }
        let faces = if format == Format::Cuts { &[] } else { run.faces_for(&setup) };
        let arts = session.draw_all(faces, |face| face.paint(&theme, setup.art_bleed()))?;
        write(session, &output, format, &pages, &arts, &run.title, setup.dpi)?;

        let files = match (format, pages.len()) {
            (Format::Pdf, _) => output.display().to_string(),
            (_, 1) => page_path(&output, 1).display().to_string(),
            (_, last) => format!("{} to {}", page_path(&output, 1).display(), page_path(&output, last).display()),
        };
        let tiles = if setup.make == Make::Calibration {
            "a calibration sheet".into()
        } else {
            format!("{} of {} mm", counted(run.tile_count(), "tile"), setup.tile)
        };
        session.say(&format!("Wrote {files}: {tiles} on {}. Print at 100%.", counted(pages.len(), "page")));
        if format != Format::Pdf {
            remove_older_pages(session, &output, pages.len(), own)?;
        }
        Ok(())
    }

    fn format(&self, output: &Path) -> Result<Format, Error> {
        match (output.extension().map(|end| end.to_string_lossy().to_lowercase()).as_deref(), self.cutter) {
            (Some("svg"), true) => Ok(Format::Cuts),
            (_, true) => Err(Error::new("a cutting machine takes SVG").help("add -o cuts.svg")),
            (Some("pdf"), _) => Ok(Format::Pdf),
            (Some("png"), _) => Ok(Format::Png),
            (Some("svg"), _) => Ok(Format::Svg),
            _ => Err(Error::new(format!("`{}` does not say which format to write", output.display()))
                .help("end the name with .pdf, .png or .svg")),
        }
    }

    fn print_run<'a>(&self, packs: &'a [Arc<CheckedPack>], setup: &Setup) -> Result<PrintRun<'a>, Error> {
        if self.cutter && matches!(setup.make, Make::FoldOver | Make::Calibration) {
            return Err(Error::new("fold-over and calibration sheets are not cut by machine")
                .help("leave out --cutter, or give --make sheets"));
        }
        // A design that is out of the run is still printed once if it is asked for by name.
        let least = u32::from(!self.only.is_empty());
        let in_a_set = |design: &crate::design::Design| if self.one_each { 1 } else { design.tile.count.max(least) };
        PrintRun::new(&session::select(packs, &self.only)?, in_a_set, self.sets, setup.has_backs())
    }
}

fn page_path(output: &Path, number: usize) -> PathBuf {
    let mut name = output.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}."));
    name.push(output.extension().unwrap_or_default());
    output.with_file_name(name)
}

fn write(
    session: &Session,
    output: &Path,
    format: Format,
    pages: &[Page],
    arts: &[Art],
    title: &str,
    dpi: f64,
) -> Result<(), Error> {
    let (batch, progress) = (session.batch(), session.progress("Writing pages", pages.len()));
    match format {
        Format::Pdf => batch.add(output, &print::pdf::document(pages, arts, title, || progress.inc(1))?)?,
        Format::Svg | Format::Cuts => pages.par_iter().enumerate().try_for_each(|(index, page)| {
            let svg = if format == Format::Cuts { print::svg::cuts(page) } else { print::svg::page(page, arts) };
            progress.inc(1);
            batch.add(&page_path(output, index + 1), svg.as_bytes())
        })?,
        Format::Png => {
            let mut done = 0;
            while done < pages.len() {
                let group = &pages[done..done + print::png::group_length(&pages[done..], dpi)];
                let sprites = print::png::Sprites::draw(group, arts, dpi)?;
                group.par_iter().enumerate().try_for_each(|(index, page)| {
                    let bytes =
                        sprites.page(page).map_err(|error| Error::new(format!("cannot make a PNG: {error}")))?;
                    progress.inc(1);
                    batch.add(&page_path(output, done + index + 1), &bytes)
                })?;
                done += group.len();
            }
        }
    }
    batch.commit()
}

/// Removes the later pages of an earlier, longer job, so that they are not printed as part of this one.
fn remove_older_pages(session: &Session, output: &Path, pages: usize, signature: &str) -> Result<(), Error> {
    let folder = super::output::folder_of(output);
    let number = |entry: std::fs::DirEntry| {
        let number =
            entry.path().file_stem()?.to_str()?.rsplit_once('-')?.1.parse().ok().filter(|&number| number > pages)?;
        (page_path(output, number).file_name()? == entry.file_name()).then_some(number)
    };
    let mut older: Vec<usize> = std::fs::read_dir(folder).into_iter().flatten().flatten().filter_map(number).collect();
    older.sort_unstable();
    let is_ours = |path: &PathBuf| bears(path, signature) && !session.loader.has_read(&Location::Disk(path.clone()));
    let (ours, foreign): (Vec<PathBuf>, Vec<PathBuf>) =
        older.into_iter().map(|number| page_path(output, number)).partition(is_ours);
    ours.iter().try_for_each(|path| {
        std::fs::remove_file(path).map_err(|error| Error::io("remove the older page", path, &error))
    })?;
    if !ours.is_empty() {
        session.say(&format!("Removed {} of an earlier, longer job", counted(ours.len(), "page")));
    }
    foreign
        .iter()
        .for_each(|path| session.say(&format!("{} is not part of this job, and was left as it is", path.display())));
    Ok(())
}

fn bears(path: &Path, signature: &str) -> bool {
    let mut start = Vec::new();
    let is_read =
        path.is_file() && std::fs::File::open(path).and_then(|file| file.take(512).read_to_end(&mut start)).is_ok();
    is_read && String::from_utf8_lossy(&start).contains(signature)
}
