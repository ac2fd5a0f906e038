//! `render`, and `theme`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use kurbo::Rect;
use rayon::prelude::*;

use super::{Session, Stop, output, paths};
use crate::design;
use crate::diag::Error;
use crate::paint::canvas::Canvas;
use crate::paint::{self, Art, Document, Style, raster};
use crate::project::{self, Progress};
use crate::publish::{self, BoardArt, BoardLabels};
use crate::reading::{Survey, Surveys};
use crate::text::file_stem;
use crate::text::words::counted;
use crate::world::Location;

/// The default size is a true-size tile at this resolution.
const DEFAULT_SIZE: u32 = 532;
pub(super) const OVERVIEW_SIZE: u32 = 256;
const MOST_PIXELS: f64 = 150e6;

/// Draw each tile of a pack as a picture, or a board as one diagram
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tilewright render fishermen -o pictures\n  tilewright render my-pack --contact --overlay -o overview.png\n  tilewright render my-pack/boards/example.toml -o example.png"
)]
pub(super) struct Render {
    /// A pack's file or folder, a bundled name, or a board's file
    #[arg(value_name = "PACK|BOARD", default_value = ".")]
    source: PathBuf,
    /// The folder for the pictures, or the one picture's file for a board or --contact [default: a name made from the source's]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The kind of picture [default: png, or what the one picture's name ends in]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Pixels to a side [default: 532, which is 300 dpi; 256 for a board or --contact]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(paint::SIZES))]
    size: Option<u32>,
    /// classic, flat, ink, winter, mask, or a theme's file [default: classic]
    #[arg(long, value_name = "NAME")]
    theme: Option<PathBuf>,
    /// Tint each farm and segment, and mark where followers stand
    #[arg(long)]
    overlay: bool,
    /// Make one labelled picture of the whole pack
    #[arg(long)]
    contact: bool,
    /// Draw only these tiles
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    only: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Png,
    Svg,
}

impl Format {
    fn extension(self) -> &'static str {
        if self == Self::Png { "png" } else { "svg" }
    }

    fn encode(self, svg: Document, size: u32) -> Result<Vec<u8>, Error> {
        match self {
            Self::Png => raster::true_size_png(&svg, size),
            Self::Svg => Ok(svg.text()?.into_bytes()),
        }
    }
}

impl Render {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        if project::is_board(&Location::on_disk(&self.source)) {
            return self.board(session);
        }
        let packs = session.packs(&[&self.source])?;
        let theme = session.theme(self.theme.as_deref())?;
        let designs = design::select(&packs, &self.only)?;
        // A mask is there to be painted over, so it shows the drawn outlines.
        let survey = (self.overlay && theme.style != Style::Mask).then(|| Survey::of(&packs[0].designs));
        let arts = session.draw_all(&designs, |(pack, design)| {
            let options = paint::Options { overlay: self.overlay, ..paint::Options::plain(&theme, pack) };
            let Some(survey) = &survey else { return paint::paint(design, options) };
            Ok(paint::paint_laid_out(design, Some(&survey.trace(design).lay_out(design, theme.widths())?), options))
        })?;
        let tiles = designs.iter().map(|(_, design)| &design.tile).zip(arts);
        if self.contact {
            let caption = |(tile, art): (&crate::model::Tile, Art)| (format!("{} ×{}", tile.id.value, tile.count), art);
            let (canvas, frame) =
                paint::contact_sheet(&packs[0].about.name, &packs[0].fonts, &tiles.map(caption).collect::<Vec<_>>());
            return self.target().write(session, "contact", canvas, frame, &counted(designs.len(), "design"));
        }
        let only_file = self.output.as_deref().filter(|path| is_picture_name(path));
        if only_file.is_some() && designs.len() != 1 {
            return Err(Error::new(format!(
                "-o names one picture, and there are {}",
                counted(designs.len(), "design")
            ))
            .help("give a folder, or add --contact for one picture of them all, or --only for one tile")
            .into());
        }
        let (format, size) = (format_of(only_file, self.format)?, self.size.unwrap_or(DEFAULT_SIZE));
        let usual_folder = || format!("{}-pictures", file_stem(&packs[0].about.id)).into();
        let folder = self.output.clone().unwrap_or_else(usual_folder);
        let (batch, step) = (session.batch(), session.stage("Writing pictures", designs.len()));
        tiles.collect::<Vec<_>>().into_par_iter().try_for_each(|(tile, art)| {
            let path = folder.join(format!("{}.{}", file_stem(&tile.id), format.extension()));
            step();
            batch.add(only_file.unwrap_or(&path), &format.encode(art.to_svg(size.into(), ""), size)?)
        })?;
        batch.commit()?;
        drop(step);
        session.say(&match only_file {
            Some(file) => format!("Wrote {}", paths::shown(file)),
            None => format!("Wrote {} to {}", counted(designs.len(), "picture"), folder.display()),
        });
        Ok(())
    }

    fn board(&self, session: &mut Session) -> Result<(), Stop> {
        if self.contact || !self.only.is_empty() {
            return Err(Error::new("--contact and --only are for a pack, and this is a board")
                .help("leave them out")
                .into());
        }
        let board = session.board(&self.source)?;
        let theme = session.theme(self.theme.as_deref())?;
        let surveys = Surveys::of(&board.designs());
        let arts = session.draw_all(&board.designs(), |tile| BoardArt::new(tile, &surveys, &theme, self.overlay))?;
        let (canvas, frame) = publish::paint_board(&board, &arts, &BoardLabels::plain(&board));
        let stem = self.source.file_stem().unwrap_or_default().to_string_lossy();
        self.target().write(session, &stem, canvas, frame, &counted(board.shown().count(), "tile"))
    }

    fn target(&self) -> Target<'_> {
        Target { output: self.output.as_deref(), format: self.format, size: self.size.unwrap_or(OVERVIEW_SIZE) }
    }
}

fn format_of(file: Option<&Path>, given: Option<Format>) -> Result<Format, Error> {
    Ok(paths::format_of(file.unwrap_or(Path::new("")), given, ".png or .svg")?.unwrap_or(Format::Png))
}

/// Where and how one picture of many tiles is written.
pub(super) struct Target<'a> {
    pub output: Option<&'a Path>,
    pub format: Option<Format>,
    /// The pixels to a side.
    pub size: u32,
}

impl Target<'_> {
    /// Writes one picture of many tiles. If the output is a folder, the file is named `stem`.
    pub fn write(
        &self,
        session: &Session,
        stem: &str,
        canvas: Canvas,
        frame: Rect,
        contents: &str,
    ) -> Result<(), Stop> {
        let given = self.output.unwrap_or(Path::new(""));
        let file = Some(given).filter(|path| is_picture_name(path));
        let format = format_of(file, self.format)?;
        let path = file.map_or_else(|| given.join(format!("{stem}.{}", format.extension())), Path::to_owned);
        let size = self.size;
        let pixels = (frame.size() * f64::from(size)).round();
        if format == Format::Png && pixels.area() > MOST_PIXELS {
            let message = format!("the picture would be {} × {} pixels", pixels.width, pixels.height);
            return Err(Error::new(message).help("give a smaller --size, or draw fewer tiles, or write SVG").into());
        }
        let batch = session.batch();
        batch.add(&path, &format.encode(canvas.into_document(frame, pixels, ""), size)?)?;
        batch.commit()?;
        session.say(&format!("Wrote {}: {contents}", paths::shown(&path)));
        Ok(())
    }
}

/// A folder's name may hold a dot, as in `tiles-1.2`, but would not end like this.
fn is_picture_name(path: &Path) -> bool {
    let ends_with = |ending: &str| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(ending));
    paths::is_standard_output(path)
        || (!path.is_dir() && ["png", "svg", "jpg", "jpeg", "pdf"].into_iter().any(ends_with))
}

/// Print a theme as a TOML file to copy and change
#[derive(Args)]
#[command(after_help = "Example:\n  tilewright theme classic > autumn.toml")]
pub(super) struct PrintTheme {
    /// classic, flat, ink, winter, mask, or a theme's file
    name: PathBuf,
}

impl PrintTheme {
    pub fn run(self, session: &mut Session) -> Result<(), Stop> {
        Ok(output::print(&session.theme(Some(&self.name))?.to_toml())?)
    }
}
