//! What to print and how. One type is both the flags of `sheet` and a pack's `[print]` table.

use std::str::FromStr;

use clap::{Args, ValueEnum};
use kurbo::{Size, Vec2};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{MM_PER_INCH, TILE_MM};
use crate::Error;
use crate::diag::words::{self, fold};

/// How the pack is printed, unless a flag of `tilewright sheet` says otherwise. Lengths are in millimetres.
#[derive(Debug, Clone, Default, PartialEq, Args, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct PrintSettings {
    /// a4, letter, a3, a5, legal, tabloid, or any size such as 200x280 or 12x18in [default: a4]
    #[arg(long)]
    paper: Option<Paper>,
    /// Which way up the paper is [default: as the paper is given]
    #[arg(long, value_enum, ignore_case = true)]
    orientation: Option<Orientation>,
    /// The edge of the paper that the printer cannot reach [default: 5]
    #[arg(long, value_name = "MM")]
    margin: Option<Within<0, 200>>,
    /// The side of a tile [default: 45]
    #[arg(long, value_name = "MM")]
    tile_size: Option<Within<15, 500>>,
    /// How far the terrain runs on past the cut [default: 1]
    #[arg(long, value_name = "MM")]
    bleed: Option<Within<0, 10>>,
    /// White space between the tiles, beyond their bleed [default: 0]
    #[arg(long, value_name = "MM")]
    gutter: Option<Within<0, 100>>,
    /// The style of the cut marks [default: ticks]
    #[arg(long, value_enum, ignore_case = true)]
    cut_marks: Option<CutMarks>,
    /// What to make [default: sheets]
    #[arg(long, value_enum, ignore_case = true)]
    make: Option<Make>,
    /// Follow each page with its backs, for a printer that flips on this edge [default: off]
    #[arg(long, value_enum, ignore_case = true, value_name = "EDGE")]
    duplex: Option<Duplex>,
    /// Move the backs right and down by this much, as a calibration page shows [default: 0,0]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    back_offset: Option<Offset>,
    /// The side of a sticker [default: 1 less than the tile]
    #[arg(long, value_name = "MM")]
    sticker_size: Option<Within<10, 500>>,
    /// The thickness of the card that a fold-over sheet wraps [default: 2]
    #[arg(long, value_name = "MM")]
    core: Option<Within<0, 20>>,
    /// The resolution of PNG pages [default: 300]
    #[arg(long, value_name = "N")]
    dpi: Option<Within<30, 1200>>,
    /// classic, ink, mask, or a theme's file [default: classic]
    #[arg(long, value_name = "NAME")]
    pub theme: Option<String>,
}

/// A number between two limits.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(inline, with = "f64", extend("minimum" = LEAST, "maximum" = MOST))]
struct Within<const LEAST: i32, const MOST: i32>(f64);

impl<const LEAST: i32, const MOST: i32> TryFrom<f64> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let fits = (LEAST.into()..=MOST.into()).contains(&number);
        fits.then_some(Self(number))
            .ok_or_else(|| format!("{number} is out of range\ngive a number from {LEAST} to {MOST}"))
    }
}

impl<const LEAST: i32, const MOST: i32> FromStr for Within<LEAST, MOST> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        number(text)?.try_into()
    }
}

fn number(text: &str) -> Result<f64, String> {
    let digits = text.trim().trim_end_matches("mm").trim();
    digits
        .parse()
        .map_err(|_| format!("`{text}` is not a number\nwrite digits, with a decimal point and not a comma, as in 1.5"))
}

/// A named paper, or a width and a height such as "200x280" (millimetres) or "12x18in".
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
struct Paper(Size);

const PAPERS: [(&str, Size); 6] = [
    ("a4", Size::new(210.0, 297.0)),
    ("letter", Size::new(215.9, 279.4)),
    ("a3", Size::new(297.0, 420.0)),
    ("a5", Size::new(148.0, 210.0)),
    ("legal", Size::new(215.9, 355.6)),
    ("tabloid", Size::new(279.4, 431.8)),
];

impl FromStr for Paper {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = fold(text);
        if let Some(&(_, size)) = PAPERS.iter().find(|(known, _)| *known == name) {
            return Ok(Self(size));
        }
        let (sizes, unit) = name.strip_suffix("in").map_or((&*name, 1.0), |inches| (inches, MM_PER_INCH));
        let (width, height) = sizes.split_once(['x', '×']).ok_or_else(|| {
            let names = words::choices(PAPERS.map(|(name, _)| name));
            format!("there is no paper `{text}`\ngive {names}, or a size such as 200x280 or 12x18in")
        })?;
        let side = |text: &str| Within::<20, 1200>::try_from(number(text)? * unit).map(|side| side.0);
        Ok(Self(Size::new(side(width)?, side(height)?)))
    }
}

impl TryFrom<String> for Paper {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// [right, down], in millimetres.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
struct Offset([Within<-10, 10>; 2]);

impl FromStr for Offset {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (x, y) = text.split_once(',').ok_or("give two numbers, as in 0.5,-1")?;
        Ok(Self([x.parse()?, y.parse()?]))
    }
}

/// Which way up the paper is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Orientation {
    Portrait,
    Landscape,
}

/// The style of the cut marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum CutMarks {
    /// Short lines around the edge of the page
    Ticks,
    /// A cross at every corner, which survives the first cut
    Crosses,
    /// Lines across the whole page
    Lines,
    /// A line around each tile
    Outlines,
    /// No marks
    None,
}

/// What to make.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Make {
    /// Rows of tiles to cut out
    Sheets,
    /// Fronts and backs on one side of the paper, to fold around a card
    FoldOver,
    /// Cropped pictures to stick on blank tiles
    Stickers,
    /// One page for each tile, with bleed, for a print shop
    Singles,
    /// A two-sided page that measures the printer's drift
    Calibration,
}

/// The edge on which the printer turns the paper over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Duplex {
    /// Like a book, for upright paper
    Long,
    /// Like a notepad, for upright paper
    Short,
    /// No backs
    Off,
}

/// Settings with every default filled in, and known to agree with each other.
#[derive(Debug, Clone)]
pub(crate) struct Job {
    pub(super) paper: Size,
    pub(super) margin: f64,
    pub(crate) tile: f64,
    pub(super) bleed: f64,
    pub(super) gutter: f64,
    pub(super) marks: CutMarks,
    pub(crate) make: Make,
    pub(super) duplex: Duplex,
    pub(super) back_offset: Vec2,
    /// How far inside its rim each tile is cut.
    pub(super) crop: f64,
    pub(super) core: f64,
    pub(crate) dpi: f64,
}

impl PrintSettings {
    /// These settings, with `others` for whatever they leave out.
    pub fn or(self, others: &Self) -> Self {
        // A flag that asks for something without backs sets aside the pack's wish for them.
        let has_no_backs = matches!(self.make, Some(Make::FoldOver | Make::Stickers));
        Self {
            paper: self.paper.or(others.paper),
            orientation: self.orientation.or(others.orientation),
            margin: self.margin.or(others.margin),
            tile_size: self.tile_size.or(others.tile_size),
            bleed: self.bleed.or(others.bleed),
            gutter: self.gutter.or(others.gutter),
            cut_marks: self.cut_marks.or(others.cut_marks),
            make: self.make.or(others.make),
            duplex: self.duplex.or(others.duplex.filter(|_| !has_no_backs)),
            back_offset: self.back_offset.or(others.back_offset),
            sticker_size: self.sticker_size.or(others.sticker_size),
            core: self.core.or(others.core),
            dpi: self.dpi.or(others.dpi),
            theme: self.theme.or_else(|| others.theme.clone()),
        }
    }

    /// Refuses flags that would do nothing in a job. A pack's table may keep settings for other jobs.
    pub fn refuse_idle_flags(&self, job: &Job) -> Result<(), Error> {
        let flags = [
            ("--sticker-size", self.sticker_size.is_some() && job.make != Make::Stickers, "--make stickers"),
            ("--core", self.core.is_some() && job.make != Make::FoldOver, "--make fold-over"),
            ("--back-offset", self.back_offset.is_some() && job.duplex == Duplex::Off, "--duplex"),
        ];
        flags.into_iter().find(|&(_, is_idle, _)| is_idle).map_or(Ok(()), |(flag, _, needed)| {
            Err(Error::new(format!("{flag} does nothing without {needed}")).help("add that, or leave it out"))
        })
    }

    pub fn settle(&self) -> Result<Job, Error> {
        let paper = self.paper.map_or(PAPERS[0].1, |paper| paper.0);
        let (tile, make) = (self.tile_size.map_or(TILE_MM, |size| size.0), self.make.unwrap_or(Make::Sheets));
        let duplex = self.duplex.unwrap_or(if make == Make::Calibration { Duplex::Long } else { Duplex::Off });
        if duplex != Duplex::Off && matches!(make, Make::FoldOver | Make::Stickers) {
            return Err(
                Error::new("fold-over sheets and stickers are printed on one side").help("set `duplex` to `off`")
            );
        }
        let crop =
            if make == Make::Stickers { self.sticker_size.map_or(0.5, |size| (tile - size.0) / 2.0) } else { 0.0 };
        if !(0.0..=tile / 8.0).contains(&crop) {
            return Err(Error::new("a sticker is the tile's picture with a little cropped off")
                .help(format!("set `sticker-size` to a number from {} to {tile}", 0.75 * tile)));
        }
        Ok(Job {
            paper: match self.orientation {
                None => paper,
                Some(Orientation::Portrait) => Size::new(paper.min_side(), paper.max_side()),
                Some(Orientation::Landscape) => Size::new(paper.max_side(), paper.min_side()),
            },
            margin: self.margin.map_or(5.0, |margin| margin.0),
            tile,
            bleed: self.bleed.map_or(1.0, |bleed| bleed.0),
            gutter: self.gutter.map_or(0.0, |gutter| gutter.0),
            marks: self.cut_marks.unwrap_or(CutMarks::Ticks),
            make,
            duplex,
            back_offset: self
                .back_offset
                .filter(|_| duplex != Duplex::Off)
                .map_or(Vec2::ZERO, |Offset([x, y])| Vec2::new(x.0, y.0)),
            crop,
            core: self.core.map_or(2.0, |core| core.0),
            dpi: self.dpi.map_or(300.0, |dpi| dpi.0),
        })
    }
}

impl Job {
    pub fn has_backs(&self) -> bool {
        self.duplex != Duplex::Off || self.make == Make::FoldOver
    }

    /// How far past its rim a picture must be painted, in sides. Butted tiles need a little, to overlap by.
    pub fn art_bleed(&self) -> f64 {
        self.bleed.max(super::pages::OVERLAP) / self.tile
    }
}
