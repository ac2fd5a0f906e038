//! What to print and how, as a pack's `[print]` table or the flags of `sheet` say it.

use std::str::FromStr;

use kurbo::Size;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::model::MM_PER_INCH;
use crate::text::{fold, words};

/// How the pack is printed, unless a flag of `tilewright sheet` says otherwise. Lengths are in millimetres.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct PrintSettings {
    /// a4, letter, a3, a5, legal, tabloid, or any size such as 200x280 or 12x18in [default: a4]
    pub paper: Option<Paper>,
    /// Which way up the paper is [default: as the paper is given]
    pub orientation: Option<Orientation>,
    /// The edge of the paper that the printer cannot reach [default: 5]
    pub margin: Option<Within<0, 200>>,
    /// The same on the left alone. With a pitch, where the first label begins [default: the margin]
    pub margin_left: Option<Within<0, 200>>,
    /// The same at the top [default: the margin]
    pub margin_top: Option<Within<0, 200>>,
    /// The same on the right [default: the margin]
    pub margin_right: Option<Within<0, 200>>,
    /// The same at the bottom [default: the margin]
    pub margin_bottom: Option<Within<0, 200>>,
    /// The side of a tile [default: 45]
    pub tile_size: Option<Within<15, 500>>,
    /// How far the terrain runs on past the cut [default: 1]
    pub bleed: Option<Within<0, 10>>,
    /// White space between the tiles, beyond their bleed [default: 0]
    pub gutter: Option<Within<0, 100>>,
    /// From one label to the next, across and down, for printing on label stock
    pub pitch: Option<Pitch>,
    /// Round the corners of the cuts by this much [default: 0]
    pub corner_radius: Option<Within<0, 50>>,
    /// The style of the cut marks [default: ticks, or with a pitch none]
    pub cut_marks: Option<CutMarks>,
    /// What to make [default: sheets]
    pub make: Option<Make>,
    /// Follow each page with its backs, for a printer that flips on this edge [default: off]
    pub duplex: Option<Duplex>,
    /// Move the backs right and down by this much, as a calibration page shows [default: 0,0]
    pub back_offset: Option<Offset>,
    /// The side of a sticker [default: 1 less than the tile]
    pub sticker_size: Option<Within<10, 500>>,
    /// The thickness of the card that a fold-over sheet wraps [default: 2]
    pub core: Option<Within<0, 20>>,
    /// The resolution of PNG pages, and of paintings in every format [default: 300]
    pub dpi: Option<Within<30, 1200>>,
    /// classic, flat, ink, winter, mask, or a theme's file [default: classic]
    pub theme: Option<String>,
}

/// A number between two limits.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(inline, with = "f64", extend("minimum" = LEAST, "maximum" = MOST))]
pub(crate) struct Within<const LEAST: i32, const MOST: i32>(pub f64);

impl<const LEAST: i32, const MOST: i32> TryFrom<f64> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if !(LEAST.into()..=MOST.into()).contains(&number) {
            return Err(format!("{number} is out of range\ngive a number from {LEAST} to {MOST}"));
        }
        Ok(Self(number))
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
pub(crate) struct Paper(pub Size);

const PAPERS: [(&str, Size); 6] = [
    ("a4", Paper::A4.0),
    ("letter", Paper::LETTER.0),
    ("a3", Size::new(297.0, 420.0)),
    ("a5", Size::new(148.0, 210.0)),
    ("legal", Size::new(215.9, 355.6)),
    ("tabloid", Size::new(279.4, 431.8)),
];

impl Paper {
    pub const A4: Self = Self(Size::new(210.0, 297.0));
    pub const LETTER: Self = Self(Size::new(215.9, 279.4));
}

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
pub(crate) struct Offset(pub [Within<-10, 10>; 2]);

impl FromStr for Offset {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (x, y) = text.split_once(',').ok_or("give two numbers, as in 0.5,-1")?;
        Ok(Self([x.parse()?, y.parse()?]))
    }
}

/// One number, or [across, down], in millimetres.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "`pitch` must be one number or two, each from 8 to 600\nwrite it as in pitch = 47.5, or pitch = [47.5, 48]"
)]
pub(crate) enum Pitch {
    Even(Within<8, 600>),
    Each([Within<8, 600>; 2]),
}

impl Pitch {
    pub fn size(self) -> Size {
        match self {
            Self::Even(both) => Size::new(both.0, both.0),
            Self::Each([across, down]) => Size::new(across.0, down.0),
        }
    }
}

impl FromStr for Pitch {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(match text.split_once([',', 'x', '×']) {
            Some((across, down)) => Self::Each([across.parse()?, down.parse()?]),
            None => Self::Even(text.parse()?),
        })
    }
}

/// Which way up the paper is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Orientation {
    Portrait,
    Landscape,
}

/// The style of the cut marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum CutMarks {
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Duplex {
    /// Like a book, for upright paper
    Long,
    /// Like a notepad, for upright paper
    Short,
    /// No backs
    Off,
}

impl PrintSettings {
    /// These settings, with `others` for whatever they leave out.
    pub fn or(self, others: &Self) -> Self {
        // A flag that asks for something without backs sets aside the pack's wish for them.
        let has_no_backs = matches!(self.make, Some(Make::FoldOver | Make::Stickers));
        // One margin for all sides goes before the pack's for each.
        let side = |margin: Option<Within<0, 200>>| margin.filter(|_| self.margin.is_none());
        Self {
            paper: self.paper.or(others.paper),
            orientation: self.orientation.or(others.orientation),
            margin: self.margin.or(others.margin),
            margin_left: self.margin_left.or(side(others.margin_left)),
            margin_top: self.margin_top.or(side(others.margin_top)),
            margin_right: self.margin_right.or(side(others.margin_right)),
            margin_bottom: self.margin_bottom.or(side(others.margin_bottom)),
            pitch: self.pitch.or(others.pitch),
            corner_radius: self.corner_radius.or(others.corner_radius),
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
}
